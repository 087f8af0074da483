/* The instruction tables of all six specifications. */
#ifndef ASSEMBLER_OPCODES_H
#define ASSEMBLER_OPCODES_H

#include <stdint.h>

/* Parts of the grammar. An option brings those that it builds on, too. */
enum language {
   VP = 1 << 0,
   VP2 = 1 << 1, /* NV_vertex_program2 */
   VP3 = 1 << 2, /* NV_vertex_program3 */
   FP = 1 << 3,
   FP1 = 1 << 4, /* NV_fragment_program */
   FP2 = 1 << 5, /* NV_fragment_program2 */
   SHADOW = 1 << 6,
   DRAW_BUFFERS = 1 << 7,
   POSITION_INVARIANT = 1 << 8,
   PRECISION_HINT = 1 << 9,
   FOG = 1 << 10,
   ARB = VP | FP,
   NV = VP2 | FP1,
};

/* The components of a source that the result's w, z, y and x depend on, a digit for each. */
enum { EACH = 0x8421, FIRST = 0x1111, FIRST2 = 0x3333, FIRST3 = 0x7777, ALL = 0xffff };

/*
 * The name; the languages; the operands; the suffixes that NV_fragment_program allows, in lower
 * case if they need NV_fragment_program2; component `i` of the result, from the sources `a`, `b`
 * and `c`; and what it reads of each.
 *
 * Operands: r result, A address result, v vector, s scalar, x extended swizzle, t texture,
 * a address, p parameter, l label, c condition, ? optional condition, k vector or condition.
 */
/* clang-format off */
#define ARITHMETIC_OPCODES(X)                                                                      \
   X(ABS,  ARB,       "rv",   "RHXCS", fabs(a[i]),                         EACH)                   \
   X(ADD,  ARB,       "rvv",  "RHXCS", a[i] + b[i],                        EACH, EACH)             \
   X(ARA,  VP2,       "Aa",   "",      a[i % 2] + a[i % 2 + 2],            0xa5a5)                 \
   X(ARL,  VP,        "As",   "",      floor(a[i]),                        EACH)                   \
   X(ARR,  VP2,       "Av",   "",      nearbyint(a[i]),                    EACH)                   \
   X(CMP,  FP,        "rvvv", "cS",    a[i] < 0 ? b[i] : c[i],             EACH)                   \
   X(COS,  FP | VP2,  "rs",   "RHCS",  cos(a[0]),                          FIRST)                  \
   X(DIV,  FP2,       "rvs",  "RHCS",  a[i] / b[0],                        EACH, FIRST)            \
   X(DP2,  FP2,       "rvv",  "RHXCS", dot(a, b, 2),                       FIRST2, FIRST2)         \
   X(DP2A, FP2,       "rvvv", "RHXCS", dot(a, b, 2) + c[0],                FIRST2, FIRST2, FIRST)  \
   X(DP3,  ARB,       "rvv",  "RHXCS", dot(a, b, 3),                       FIRST3, FIRST3)         \
   X(DP4,  ARB,       "rvv",  "RHXCS", dot(a, b, 4),                       ALL, ALL)               \
   X(DPH,  ARB,       "rvv",  "RHXCS", dot(a, b, 3) + b[3],                FIRST3, ALL)            \
   X(DST,  ARB,       "rvv",  "RHCS",  PICK(1, a[1] * b[1], a[2], b[3]),   0x0420, 0x8020)         \
   X(EX2,  ARB,       "rs",   "RHCS",  exp2(a[0]),                         FIRST)                  \
   X(EXP,  VP,        "rs",   "",      exponential(a[0], i),               0x0111)                 \
   X(FLR,  ARB,       "rv",   "RHXCS", floor(a[i]),                        EACH)                   \
   X(FRC,  ARB,       "rv",   "RHXCS", a[i] - floor(a[i]),                 EACH)                   \
   X(LG2,  ARB,       "rs",   "RHCS",  log2(a[0]),                         FIRST)                  \
   X(LIT,  ARB,       "rv",   "RHCS",  lighting(a, i),                     0x0b10)                 \
   X(LOG,  VP,        "rs",   "",      logarithm(fabs(a[0]), i),           0x0111)                 \
   X(LRP,  FP,        "rvvv", "RHXCS", a[i] * b[i] + (1 - a[i]) * c[i],    EACH, EACH, EACH)       \
   X(MAD,  ARB,       "rvvv", "RHXCS", a[i] * b[i] + c[i],                 EACH, EACH, EACH)       \
   X(MAX,  ARB,       "rvv",  "RHXCS", fmax(a[i], b[i]),                   EACH, EACH)             \
   X(MIN,  ARB,       "rvv",  "RHXCS", fmin(a[i], b[i]),                   EACH, EACH)             \
   X(MOV,  ARB,       "rv",   "RHXCS", a[i],                               EACH)                   \
   X(MUL,  ARB,       "rvv",  "RHXCS", a[i] * b[i],                        EACH, EACH)             \
   X(NRM,  FP2,       "rv",   "RHCS",  a[i] / sqrt(dot(a, a, 3)),          FIRST3)                 \
   X(POW,  ARB,       "rss",  "RHCS",  a[0] < 0 ? NAN : pow(a[0], b[0]),   FIRST, FIRST)           \
   X(RCC,  VP2,       "rs",   "",      clamp_magnitude(1 / a[0]),          FIRST)                  \
   X(RCP,  ARB,       "rs",   "RHCS",  1 / a[0],                           FIRST)                  \
   X(RFL,  FP1,       "rvv",  "RHCS",  reflection(a, b, i),                FIRST3, FIRST3)         \
   X(RSQ,  ARB,       "rs",   "RHCS",  1 / sqrt(fabs(a[0])),               FIRST)                  \
   X(SCS,  FP,        "rs",   "rhcS",  i ? sin(a[0]) : cos(a[0]),          FIRST)                  \
   X(SEQ,  NV,        "rvv",  "RHXCS", a[i] == b[i],                       EACH, EACH)             \
   X(SFL,  NV,        "rvv",  "RHXCS", 0,                                  0)                      \
   X(SGE,  ARB,       "rvv",  "RHXCS", a[i] >= b[i],                       EACH, EACH)             \
   X(SGT,  NV,        "rvv",  "RHXCS", a[i] > b[i],                        EACH, EACH)             \
   X(SIN,  FP | VP2,  "rs",   "RHCS",  sin(a[0]),                          FIRST)                  \
   X(SLE,  NV,        "rvv",  "RHXCS", a[i] <= b[i],                       EACH, EACH)             \
   X(SLT,  ARB,       "rvv",  "RHXCS", a[i] < b[i],                        EACH, EACH)             \
   X(SNE,  NV,        "rvv",  "RHXCS", a[i] != b[i],                       EACH, EACH)             \
   X(SSG,  VP2,       "rv",   "",      (a[i] > 0) - (a[i] < 0),            EACH)                   \
   X(STR,  NV,        "rvv",  "RHXCS", 1,                                  0)                      \
   X(SUB,  ARB,       "rvv",  "RHXCS", a[i] - b[i],                        EACH, EACH)             \
   X(SWZ,  ARB,       "rx",   "rhcS",  a[i],                               EACH)                   \
   X(X2D,  FP1,       "rvvv", "RHCS",  transform_2d(a, b, c, i % 2),       0x2121, FIRST2, 0xc3c3)\
   X(XPD,  ARB,       "rvv",  "rhcS",  cross(a, b, i),                     0x0356, 0x0356)

/* Those that look beyond their operands. The last column is an enum opcode_class. */
#define OTHER_OPCODES(X)                                                                           \
   X(DDX,     FP1,       "rv",    "RHCS", IS_ALU)                                                  \
   X(DDY,     FP1,       "rv",    "RHCS", IS_ALU)                                                  \
   X(KIL,     FP,        "k",     "",     IS_TEXTURE)                                              \
   X(TEX,     FP | VP3,  "rvt",   "CS",   IS_TEXTURE)                                              \
   X(TXB,     FP | VP3,  "rvt",   "CS",   IS_TEXTURE)                                              \
   X(TXD,     FP1,       "rvvvt", "CS",   IS_TEXTURE)                                              \
   X(TXL,     FP2 | VP3, "rvt",   "CS",   IS_TEXTURE)                                              \
   X(TXP,     FP | VP3,  "rvt",   "CS",   IS_TEXTURE)                                              \
   X(BRA,     VP2,       "l?",    "",     IS_FLOW)                                                 \
   X(BRK,     FP2,       "?",     "",     IS_FLOW)                                                 \
   X(CAL,     FP2 | VP2, "l?",    "",     IS_FLOW)                                                 \
   X(ELSE,    FP2,       "",      "",     IS_FLOW)                                                 \
   X(ENDIF,   FP2,       "",      "",     IS_FLOW)                                                 \
   X(ENDLOOP, FP2,       "",      "",     IS_FLOW)                                                 \
   X(ENDREP,  FP2,       "",      "",     IS_FLOW)                                                 \
   X(IF,      FP2,       "c",     "",     IS_FLOW)                                                 \
   X(LOOP,    FP2,       "p",     "",     IS_FLOW)                                                 \
   X(REP,     FP2,       "p",     "",     IS_FLOW)                                                 \
   X(RET,     FP2 | VP2, "?",     "",     IS_FLOW)                                                 \
   X(PK2H,    FP1,       "rv",    "",     IS_PACKING)                                              \
   X(PK2US,   FP1,       "rv",    "",     IS_PACKING)                                              \
   X(PK4B,    FP1,       "rv",    "",     IS_PACKING)                                              \
   X(PK4UB,   FP1,       "rv",    "",     IS_PACKING)                                              \
   X(UP2H,    FP1,       "rs",    "CS",   IS_UNPACKING)                                            \
   X(UP2US,   FP1,       "rs",    "CS",   IS_UNPACKING)                                            \
   X(UP4B,    FP1,       "rs",    "CS",   IS_UNPACKING)                                            \
   X(UP4UB,   FP1,       "rs",    "CS",   IS_UNPACKING)                                            \
   X(POPA,    VP3,       "A",     "",     IS_FLOW)                                                 \
   X(PUSHA,   VP3,       "a",     "",     IS_FLOW)

#define AS_ENUM(name, ...) ASM_##name,
enum mnemonic { ARITHMETIC_OPCODES(AS_ENUM) OTHER_OPCODES(AS_ENUM) ASM_COUNT };
#undef AS_ENUM
/* clang-format on */

enum opcode_class { IS_ALU, IS_TEXTURE, IS_FLOW, IS_PACKING, IS_UNPACKING };

struct opcode {
   const char *name;
   enum mnemonic op;
   unsigned languages;
   const char *operands, *suffixes;
   enum opcode_class class;
   double (*evaluate)(const double *a, const double *b, const double *c, int i);
   uint16_t reads[3];
};

extern const struct opcode opcode_table[ASM_COUNT];

#endif
