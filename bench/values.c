#include "values.h"

#include <math.h>
#include <string.h>

float noise(const char *name, unsigned salt)
{
   unsigned hash = 2166136261u + salt * 7919u;
   for (; *name && *name != '['; name++)
      hash = (hash ^ (unsigned char)*name) * 16777619u;
   return (hash >> 8 & 1023) / 1024.0f;
}

float uniform_value(const char *name, int element, int component, int size)
{
   if (strcasestr(name, "size"))
      return strcasestr(name, "output") ? size : TEXELS;
   return 0.15f + 0.7f * noise(name, 16 * element + component);
}

/* Smooth and seamless, so that a small error in a coordinate stays a small error in colour. */
void make_texels(int unit, uint8_t *bytes, size_t count)
{
   for (size_t i = 0; i < count; i++) {
      size_t channel = i % 4, x = i / 4 % TEXELS, y = i / 4 / TEXELS;
      float step = 2 * M_PI / TEXELS;
      bytes[i] = 140 + 55 * sinf(step * x * (1 + channel) + unit) + 55 * cosf(step * y + channel);
   }
}
