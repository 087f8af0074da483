/* Numbers that look random, and are the same in every run. */
#ifndef ASSEMBLER_RANDOM_H
#define ASSEMBLER_RANDOM_H

#include <stdint.h>

static inline uint32_t scramble(uint32_t x)
{
   for (int round = 0; round < 3; round++)
      x = (x ^ x >> 15) * 0x9e3779b1u + 1;
   return x ^ x >> 16;
}

static inline uint32_t seed_of(const char *name)
{
   uint32_t seed = 0;
   while (*name)
      seed = scramble(seed + (unsigned char)*name++);
   return seed;
}

static inline int random_integer(uint32_t *seed, int least, int greatest)
{
   *seed = scramble(*seed);
   return least + (int)(*seed % (greatest - least + 1));
}

static inline float random_float(uint32_t *seed, float low, float high)
{
   return low + (high - low) * (float)random_integer(seed, 0, 999982) / 999983;
}

#endif
