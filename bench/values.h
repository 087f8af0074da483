/* The numbers that both clients feed to a program. */
#ifndef BENCH_VALUES_H
#define BENCH_VALUES_H

#include <stddef.h>
#include <stdint.h>

enum { TEXELS = 32, UNITS_2D = 4 };

/* From 0 to 1. Drivers differ on whether an array's name ends in "[0]", so that is ignored. */
float noise(const char *name, unsigned salt);
/* A component of a float uniform, for a picture of `size` pixels. */
float uniform_value(const char *name, int element, int component, int size);
/* RGBA rows of TEXELS texels, for the texture on that unit. */
void make_texels(int unit, uint8_t *bytes, size_t count);

#endif
