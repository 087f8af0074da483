/* What the runtime hands to a kernel. Emitted C starts with this file, so it includes nothing. */
#ifndef COMPILER_SIMD_BATCH_H
#define COMPILER_SIMD_BATCH_H

enum { BATCH_LANES = 128 };

/* One component of every lane in a batch. */
union row {
   _Alignas(64) float f[BATCH_LANES];
   int i[BATCH_LANES];
};

/* A texture lookup takes its operands from the batch's first rows, and leaves its result there. */
enum lookup_row {
   ROW_S,
   ROW_T,
   ROW_R,   /* or an array's layer */
   ROW_LOD, /* a bias or a level; or else the first of the gradients */
   ROW_DX = ROW_LOD,
   ROW_DY = ROW_DX + 3,
   ROW_TEXEL = ROW_DY + 3, /* red, green, blue and alpha */
   ROW_Q = ROW_TEXEL,      /* what a shadow lookup in a cube or an array compares with, for R */
   LOOKUP_ROWS = ROW_TEXEL + 4,
};

/* A lookup's form is its enum texture_lod, and these. */
enum lookup_form {
   FORM_LOD_MASK = 3,
   FORM_SHADOW = 1 << 2,
   FORM_RED = 1 << 4, /* wanted; green, blue and alpha follow */
   FORM_ALL_CHANNELS = 15 * FORM_RED,
   FORM_INTEGER = 1 << 8, /* the result is integers */
   FORM_FETCH = 1 << 9,   /* the coordinates count texels, though they are floats */
   FORM_SIZE = 1 << 10,   /* the result is the level's width, height and depth or layers */
   FORM_OFFSET = 1 << 12, /* four signed bits for s; t and r follow */
   FORM_ALL_OFFSETS = 0xfff * FORM_OFFSET,
};

/* The start of a bound texture. It does the lanes of whole vectors, from `rows` on. */
struct texture_unit {
   void (*sample)(const struct texture_unit *unit, unsigned form, union row *rows, unsigned first,
                  unsigned end);
};

struct batch {
   union row *rows;       /* those of a lookup, then inputs, outputs and arrays */
   const int *parameters; /* the bits of the values that last for a draw */
   const struct texture_unit *const *units;
   unsigned lanes;
   unsigned turn_limit; /* iterations of all loops together, in lanes that run side by side */
   /* These start as zero. */
   unsigned turns;        /* the iterations that were spent */
   unsigned overrun_loop; /* 1 more than the index of the first loop that found none left */
};

#endif
