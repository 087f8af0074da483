#ifndef UTIL_MACROS_H
#define UTIL_MACROS_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN2(a, b) ((a) < (b) ? (a) : (b))
#define MAX2(a, b) ((a) > (b) ? (a) : (b))

/* Declares `index` as the number of each set bit in turn. */
#define FOREACH_BIT(index, mask)                                                    \
   for (unsigned index, rest_ = (mask); rest_ && (index = __builtin_ctz(rest_), 1); \
        rest_ &= rest_ - 1)

/* What always holds here. The static analyser believes it, and UBSan checks it. */
#define INVARIANT(condition) ((condition) ? (void)0 : __builtin_unreachable())

#ifndef PRINTF_STYLE
#define PRINTF_STYLE printf
#endif
#define PRINTF_LIKE(string, first) __attribute__((format(PRINTF_STYLE, string, first)))
/* Keeps a large frame out of a recursive function. */
#define NOINLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))

#endif
