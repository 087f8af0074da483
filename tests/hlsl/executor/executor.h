/*
 * An executor draws with compiled HLSL. main.c reads commands from standard input, and one of
 * d3d9.c, d3d11.c and opengl.c carries them out; device.py is the other end.
 *
 * All follow Direct3D's conventions. A fault of the device ends the process.
 */
#ifndef TESTS_HLSL_EXECUTOR_H
#define TESTS_HLSL_EXECUTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STAGES = 2, MAX_TARGETS = 4, MAX_SLOTS = 16, MAX_LEVELS = 16, VECTOR_BYTES = 16 };

/* A depth is one float. Any other texel, and any attribute, is four 32-bit numbers. */
enum format { FORMAT_FLOAT, FORMAT_INT, FORMAT_UINT, FORMAT_DEPTH };
enum shape { SHAPE_1D, SHAPE_2D, SHAPE_3D, SHAPE_CUBE, SHAPE_1D_ARRAY, SHAPE_2D_ARRAY };
enum semantic {
   SEMANTIC_POSITION,
   SEMANTIC_NORMAL,
   SEMANTIC_COLOR,
   SEMANTIC_FOG,
   SEMANTIC_TEXCOORD
};

/* RGBA8 render targets and a depth buffer. */
struct targets {
   uint32_t width, height, count;
};

struct slot {
   uint32_t stage, number;
};

/* The texels follow level by level. The sampler's fields are as in arbsl_hlsl_sampler_state. */
struct texture {
   struct slot slot;
   uint32_t shape, format;
   uint32_t width, height, depth; /* `depth` also counts layers and faces */
   uint32_t levels;
   uint32_t magnify, minify, wrap[3], comparison;
};

struct level {
   uint32_t width, height, depth;
   size_t row_bytes, layer_bytes;
   const char *texels;
};

/* The vertices follow, with their attributes side by side, and then the triangles' indices. */
struct draw {
   uint32_t is_points, tests_depth, vertex_count, index_count, instance_count, attribute_count;
   struct attribute {
      uint32_t semantic, index, format;
   } attributes[MAX_SLOTS];
};

struct clear {
   float color[4], depth;
};

void open_device(void);
void set_targets(const struct targets *wanted);
/* False if the device refuses them. */
bool set_shaders(const char *const code[STAGES], const uint32_t sizes[STAGES]);
void set_constants(const struct slot *slot, const void *bytes, size_t size);
void set_texture(const struct texture *texture, const struct level *levels);
void clear_targets(const struct clear *clear);
void draw_vertices(const struct draw *draw, const void *vertices, size_t size,
                   const uint32_t *indices);
/* The top row first. */
void read_target(unsigned index, uint8_t *pixels);

/* Ends the process unless the condition holds. */
void require(bool condition, const char *what);

#endif
