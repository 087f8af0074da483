/* Old programs unmask the x87's exceptions, as Delphi does, or shorten its precision. */
#include <stdalign.h>
#include <stdatomic.h>

#include "util/float_mode.h"

enum { DEFAULT_X87_CONTROL = 0x37f, DENORMALS_ARE_ZERO = 0x40 };

/* The first Pentium 4s fault on DENORMALS_ARE_ZERO. FXSAVE tells which bits there are. */
static unsigned shader_mxcsr(void)
{
   enum { MASK_WORD = 7 };
   static atomic_uint known;
   if (!known) {
      alignas(16) unsigned state[128] = {0};
      __asm__("fxsave %0" : "+m"(state));
      known = _MM_MASK_MASK | _MM_FLUSH_ZERO_ON | (state[MASK_WORD] & DENORMALS_ARE_ZERO);
   }
   return known;
}

/* An exception that was noted while it was masked would trap once it no longer is. */
static void set_x87_control(unsigned short control)
{
   __asm__ volatile("fnclex; fldcw %0" : : "m"(control));
}

float_mode float_mode_enter(void)
{
   float_mode before = {.sse = _mm_getcsr()};
   __asm__ volatile("fnstcw %0" : "=m"(before.x87));
   if (before.x87 != DEFAULT_X87_CONTROL)
      set_x87_control(DEFAULT_X87_CONTROL);
   if ((before.sse & ~_MM_EXCEPT_MASK) != shader_mxcsr())
      _mm_setcsr(shader_mxcsr());
   return before;
}

void float_mode_leave(float_mode before)
{
   if (before.x87 != DEFAULT_X87_CONTROL)
      set_x87_control(before.x87);
   if (_mm_getcsr() != before.sse)
      _mm_setcsr(before.sse);
}
