/* The narrow number formats of NV_fragment_program, and deliberate imprecision. */
#ifndef ASSEMBLER_NUMBERS_H
#define ASSEMBLER_NUMBERS_H

#include "assembly.h"

float round_to(enum precision precision, float x);
/* `op` is one of the PK instructions, or of the UP instructions. */
float pack_fields(enum mnemonic op, const float *components);
float unpack_field(enum mnemonic op, float packed, int component);

/* Running a program with several of these shows how much its results depend on rounding. */
struct noise {
   uint32_t seed;  /* zero for none */
   bool is_coarse; /* as a real driver's functions, interpolation and filtering may be */
};

/* Moves a number by some units in its last place, unless it looks exact. */
float jitter(float number, struct noise noise);

static inline float clamp_color(float x)
{
   return x > 1 ? 1 : x > 0 ? x : 0;
}

#endif
