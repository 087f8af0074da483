/*
 * The instruction sets. A file in meson's `simd_sources` is compiled once for each, with the
 * vectors of compiler/simd/vector.h, and names what it exports with ISA_NAME():
 *
 *    ISA_DECLARE(void, fill, (union row *row));    in a header
 *    void ISA_NAME(fill)(union row *row) {...}     in that file
 *    ISA_CHOOSE(fill)(row);                        anywhere else
 */
#ifndef RUNTIME_ISA_H
#define RUNTIME_ISA_H

enum isa { ISA_BASELINE, ISA_AVX2, ISA_AVX512, ISA_COUNT };

/* The widest that the CPU has and ARBSL_ISA allows. It never changes. */
enum isa isa_in_use(void);

#define ISA_PASTE(name, suffix) name##_##suffix
#define ISA_JOIN(name, suffix) ISA_PASTE(name, suffix)
#define ISA_NAME(name) ISA_JOIN(name, ISA_SUFFIX)

#define ISA_DECLARE(result, name, parameters) \
   result name##_baseline parameters, name##_avx2 parameters, name##_avx512 parameters

#ifdef __SSE2__
#define ISA_CHOOSE(name)                       \
   (isa_in_use() == ISA_AVX512 ? name##_avx512 \
    : isa_in_use() == ISA_AVX2 ? name##_avx2   \
                               : name##_baseline)
#else
#define ISA_CHOOSE(name) name##_baseline
#endif

#endif
