/*
 * The machine's vectors, and all that depends on its instruction set. Emitted C embeds this file.
 * It leaves <immintrin.h> alone, which takes longer to parse than a kernel takes to compile.
 */
#ifndef COMPILER_SIMD_VECTOR_H
#define COMPILER_SIMD_VECTOR_H

#if !defined(VECTOR_LANES) && defined(__AVX512DQ__)
#define VECTOR_LANES 16
#elif !defined(VECTOR_LANES) && defined(__AVX2__) && defined(__FMA__)
#define VECTOR_LANES 8
#elif !defined(VECTOR_LANES)
#define VECTOR_LANES 4
#endif

#define VECTOR_INLINE static inline __attribute__((always_inline, unused))
#define VECTOR_OF(type) type __attribute__((vector_size(sizeof(type) * VECTOR_LANES)))

typedef VECTOR_OF(float) vfloat;
typedef VECTOR_OF(int) vint;
typedef VECTOR_OF(unsigned) vuint;

#define EACH_LANE(lane) for (int lane = 0; (lane) < VECTOR_LANES; (lane)++)

#if VECTOR_LANES == 16
#define EACH_QUAD(X, ...) \
   X(0, __VA_ARGS__), X(4, __VA_ARGS__), X(8, __VA_ARGS__), X(12, __VA_ARGS__)
#elif VECTOR_LANES == 8
#define EACH_QUAD(X, ...) X(0, __VA_ARGS__), X(4, __VA_ARGS__)
#else
#define EACH_QUAD(X, ...) X(0, __VA_ARGS__)
#endif

#define QUAD_LANES(first, a, b, c, d) (first) + (a), (first) + (b), (first) + (c), (first) + (d)
#define QUAD_COPIES(first, value) value, value, value, value

/* Gives the lanes of each quad the values of its lanes a, b, c and d. */
#ifdef __clang__
#define QUAD_SHUFFLE(v, ...) __builtin_shufflevector(v, v, EACH_QUAD(QUAD_LANES, __VA_ARGS__))
#else
#define QUAD_SHUFFLE(v, ...) __builtin_shuffle(v, (vint){EACH_QUAD(QUAD_LANES, __VA_ARGS__)})
#endif

VECTOR_INLINE vfloat splat(float value)
{
   return (vfloat){EACH_QUAD(QUAD_COPIES, value)};
}

VECTOR_INLINE vint splat_int(int value)
{
   return (vint){EACH_QUAD(QUAD_COPIES, value)};
}

VECTOR_INLINE vint lane_numbers(void)
{
   return (vint){EACH_QUAD(QUAD_LANES, 0, 1, 2, 3)};
}

VECTOR_INLINE vfloat to_float(vint a)
{
   return __builtin_convertvector(a, vfloat);
}

VECTOR_INLINE vfloat vabs(vfloat a)
{
   return (vfloat)((vint)a & 0x7fffffff);
}

/*
 * Each instruction set gives the rest:
 *
 *    vbool                 a truth value for each lane; &, | and ^ work on it
 *    any()                 whether some lane is true
 *    choose(c, a, b)       c ? a : b
 *    lesser(), greater()   a < b ? a : b and a > b ? a : b, so the second if either is NaN
 *    vmin(), vmax()        as fminf() and fmaxf(), so the other if one is NaN
 *    mad(a, b, c)          a * b + c, rounded once where the machine can
 *    small_floor()         as vfloor() within the range of an int, and anything beyond it
 *    to_int()              towards zero; INT_MIN if out of range
 *    gather(words, index)  words[index]
 */
#if VECTOR_LANES == 16

typedef unsigned short vbool;

enum { COMPARE_EQ = 0, COMPARE_LT = 1, COMPARE_GE = 13, ROUND_AS_SET = 4, ROUND_DOWN = 9 };

#define is_less(a, b) __builtin_ia32_cmpps512_mask(a, b, COMPARE_LT, 0xffff, ROUND_AS_SET)
#define is_at_least(a, b) __builtin_ia32_cmpps512_mask(a, b, COMPARE_GE, 0xffff, ROUND_AS_SET)
#define is_equal(a, b) __builtin_ia32_cmpps512_mask(a, b, COMPARE_EQ, 0xffff, ROUND_AS_SET)
#define is_less_int(a, b) __builtin_ia32_cmpd512_mask(a, b, COMPARE_LT, 0xffff)
#define is_equal_int(a, b) __builtin_ia32_cmpd512_mask(a, b, COMPARE_EQ, 0xffff)
#define vnot(a) __builtin_ia32_knothi(a)
#define any(a) ((vbool)(a) != 0)
#define mad(a, b, c) __builtin_ia32_vfmaddps512_mask(a, b, c, -1, ROUND_AS_SET)
#define vfloor(a) __builtin_ia32_rndscaleps_mask(a, ROUND_DOWN, splat(0), -1, ROUND_AS_SET)
#define small_floor vfloor
#define vmin(a, b) __builtin_ia32_rangeps512_mask(a, b, 4, splat(0), -1, ROUND_AS_SET)
#define vmax(a, b) __builtin_ia32_rangeps512_mask(a, b, 5, splat(0), -1, ROUND_AS_SET)
#define to_int(a) __builtin_ia32_cvttps2dq512_mask(a, splat_int(0), -1, ROUND_AS_SET)
#define gather(words, index) __builtin_ia32_gathersiv16si(splat_int(0), words, index, -1, 4)
#ifdef __clang__
#define choose(c, a, b) __builtin_ia32_selectps_512(c, a, b)
#define lesser(a, b) __builtin_ia32_minps512(a, b, ROUND_AS_SET)
#define greater(a, b) __builtin_ia32_maxps512(a, b, ROUND_AS_SET)
#define vsqrt(a) __builtin_ia32_sqrtps512(a, ROUND_AS_SET)
#else
#define choose(c, a, b) __builtin_ia32_blendmps_512_mask(b, a, c)
#define lesser(a, b) __builtin_ia32_minps512_mask(a, b, splat(0), -1, ROUND_AS_SET)
#define greater(a, b) __builtin_ia32_maxps512_mask(a, b, splat(0), -1, ROUND_AS_SET)
#define vsqrt(a) __builtin_ia32_sqrtps512_mask(a, splat(0), -1, ROUND_AS_SET)
#endif

#else

typedef vint vbool;

#define is_less(a, b) ((a) < (b))
#define is_at_least(a, b) ((a) >= (b))
#define is_equal(a, b) ((a) == (b))
#define is_less_int is_less
#define is_equal_int is_equal
#define vnot(a) (~(a))

#if VECTOR_LANES == 8

#define any(a) (__builtin_ia32_movmskps256((vfloat)(a)) != 0)
#define choose(c, a, b) __builtin_ia32_blendvps256(b, a, (vfloat)(c))
#define lesser __builtin_ia32_minps256
#define greater __builtin_ia32_maxps256
#define mad __builtin_ia32_vfmaddps256
#define vfloor(a) __builtin_ia32_roundps256(a, 9)
#define small_floor vfloor
#define vsqrt __builtin_ia32_sqrtps256
#define to_int __builtin_ia32_cvttps2dq256
#ifdef __clang__
#define gather(words, index) \
   __builtin_ia32_gatherd_d256(splat_int(0), words, index, splat_int(-1), 4)
#else
#define gather(words, index) \
   __builtin_ia32_gathersiv8si(splat_int(0), words, index, splat_int(-1), 4)
#endif

#else

#define mad(a, b, c) ((a) * (b) + (c))

VECTOR_INLINE vfloat choose(vbool c, vfloat a, vfloat b)
{
   return (vfloat)((c & (vint)a) | (~c & (vint)b));
}

VECTOR_INLINE vint gather(const int *words, vint index)
{
   return (vint){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
}

#ifdef __SSE2__

#define any(a) (__builtin_ia32_movmskps((vfloat)(a)) != 0)
#define lesser __builtin_ia32_minps
#define greater __builtin_ia32_maxps
#define vsqrt __builtin_ia32_sqrtps
#define to_int __builtin_ia32_cvttps2dq

#else

VECTOR_INLINE int any(vbool a)
{
   return (a[0] | a[1] | a[2] | a[3]) != 0;
}

VECTOR_INLINE vfloat lesser(vfloat a, vfloat b)
{
   return choose(a < b, a, b);
}

VECTOR_INLINE vfloat greater(vfloat a, vfloat b)
{
   return choose(a > b, a, b);
}

VECTOR_INLINE vfloat vsqrt(vfloat a)
{
   EACH_LANE (lane)
      a[lane] = __builtin_sqrtf(a[lane]);
   return a;
}

VECTOR_INLINE vint to_int(vfloat a)
{
   return __builtin_convertvector(choose(vabs(a) < 0x1p31f, a, splat(-0x1p31f)), vint);
}

#endif

VECTOR_INLINE vfloat small_floor(vfloat a)
{
   vfloat whole = to_float(to_int(a));
   return whole + to_float(a < whole);
}

/* A number that no int holds is whole, and taking 1 from it changes nothing. */
VECTOR_INLINE vfloat vfloor(vfloat a)
{
   return greater(lesser(small_floor(a), a), a - 1);
}

#endif

VECTOR_INLINE vfloat vmin(vfloat a, vfloat b)
{
   return choose(is_equal(b, b), lesser(a, b), a); /* NOLINT(misc-redundant-expression) */
}

VECTOR_INLINE vfloat vmax(vfloat a, vfloat b)
{
   return choose(is_equal(b, b), greater(a, b), a); /* NOLINT(misc-redundant-expression) */
}

#endif

VECTOR_INLINE vint choose_int(vbool c, vint a, vint b)
{
   return (vint)choose(c, (vfloat)a, (vfloat)b);
}

/* NaN gives `low`. */
VECTOR_INLINE vfloat clamp(vfloat a, vfloat low, vfloat high)
{
   return lesser(greater(a, low), high);
}

VECTOR_INLINE vfloat saturate(vfloat a)
{
   return clamp(a, splat(0), splat(1));
}

VECTOR_INLINE vfloat ddx(vfloat a)
{
   return QUAD_SHUFFLE(a, 1, 1, 3, 3) - QUAD_SHUFFLE(a, 0, 0, 2, 2);
}

VECTOR_INLINE vfloat ddy(vfloat a)
{
   return QUAD_SHUFFLE(a, 2, 3, 2, 3) - QUAD_SHUFFLE(a, 0, 1, 0, 1);
}

/* The vector of a row that starts at that lane. */
#define ROW_AT(row, lane) (*(vfloat *)&(row).f[lane])

#endif
