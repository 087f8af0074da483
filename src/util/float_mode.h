/*
 * Shaders round to nearest and never trap, whatever the caller has set. On x86 they also take
 * denormal numbers as zero, since those are slow there.
 */
#ifndef UTIL_FLOAT_MODE_H
#define UTIL_FLOAT_MODE_H

#include <fenv.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#ifdef __x86_64__

typedef unsigned float_mode;

enum { SHADER_MXCSR = _MM_MASK_MASK | _MM_FLUSH_ZERO_ON | 0x40 /* denormals are zero */ };

/* Returns the mode to put back. */
static inline float_mode float_mode_enter(void)
{
   float_mode before = _mm_getcsr();
   if ((before & ~_MM_EXCEPT_MASK) != SHADER_MXCSR)
      _mm_setcsr(SHADER_MXCSR);
   return before;
}

static inline void float_mode_leave(float_mode before)
{
   if (_mm_getcsr() != before)
      _mm_setcsr(before);
}

#elif defined(__i386__)

typedef struct {
   unsigned sse;
   unsigned short x87; /* floats are returned through it, and the C library computes with it */
} float_mode;

float_mode float_mode_enter(void);
void float_mode_leave(float_mode before);

#else

typedef fenv_t float_mode;

static inline float_mode float_mode_enter(void)
{
   float_mode before;
   fegetenv(&before);
   fesetenv(FE_DFL_ENV);
   return before;
}

static inline void float_mode_leave(float_mode before)
{
   fesetenv(&before);
}

#endif

/* The compiler's mode is C's default, which keeps denormal numbers. It reaches the C library too.
 */
struct exact_mode {
   float_mode own;
   fenv_t library;
};

static inline void exact_mode_enter(struct exact_mode *before)
{
   before->own = float_mode_enter();
   fegetenv(&before->library);
   fesetenv(FE_DFL_ENV);
#ifdef __SSE2__
   _mm_setcsr(_MM_MASK_MASK); /* MinGW's fesetenv() leaves it alone */
#endif
}

static inline void exact_mode_leave(const struct exact_mode *before)
{
   fesetenv(&before->library);
   float_mode_leave(before->own);
}

#endif
