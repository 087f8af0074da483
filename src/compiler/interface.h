/*
 * Where a stage's inputs and outputs are. Each vector, matrix column and array element has a
 * four-component slot of its own; back ends pack them. Component c of slot s is number 4 * s + c.
 */
#ifndef COMPILER_INTERFACE_H
#define COMPILER_INTERFACE_H

#include <stdbool.h>

enum {
   MAX_GENERIC_ATTRIBUTES = 16,
   MAX_TEXTURE_COORDS = 8,
   MAX_DRAW_BUFFERS = 8,
   MAX_CLIP_PLANES = 8,
   MAX_LIGHTS = 8,
   MIN_TEXEL_OFFSET = -8,
   MAX_TEXEL_OFFSET = 7,
};

enum storage {
   STORAGE_PRIVATE, /* locals, parameters, constants and plain globals */
   STORAGE_UNIFORM, /* its location is an index into the program's uniform values */
   STORAGE_STATE,   /* a built-in uniform; its location is an enum state_uniform */
   STORAGE_INPUT,   /* its location is its first attribute_slot or varying_slot */
   STORAGE_OUTPUT,  /* its location is its first varying_slot or fragment_slot */
};

/* Conventional attribute ATTRIBUTE_VERTEX + n is the one that ARB programs alias to generic n. */
enum attribute_slot {
   ATTRIBUTE_GENERIC,
   ATTRIBUTE_VERTEX = MAX_GENERIC_ATTRIBUTES,
   ATTRIBUTE_NORMAL = ATTRIBUTE_VERTEX + 2,
   ATTRIBUTE_COLOR,
   ATTRIBUTE_SECONDARY_COLOR,
   ATTRIBUTE_FOG_COORD,
   ATTRIBUTE_VERTEX_ID, /* these two are ints, and alias nothing */
   ATTRIBUTE_INSTANCE_ID,
   ATTRIBUTE_TEX_COORD = ATTRIBUTE_VERTEX + 8,
   ATTRIBUTE_SLOT_COUNT = ATTRIBUTE_TEX_COORD + MAX_TEXTURE_COORDS,
};

enum varying_slot {
   VARYING_POSITION, /* gl_Position, and gl_FragCoord */
   VARYING_POINT_SIZE,
   VARYING_CLIP_VERTEX,
   VARYING_COLOR, /* gl_FrontColor, and the fragment stage's gl_Color */
   VARYING_SECONDARY_COLOR,
   VARYING_BACK_COLOR,
   VARYING_BACK_SECONDARY_COLOR,
   VARYING_FOG_COORD,
   VARYING_FRONT_FACING,
   VARYING_POINT_COORD,
   VARYING_CLIP_DISTANCE, /* four planes a slot */
   VARYING_TEX_COORD = VARYING_CLIP_DISTANCE + MAX_CLIP_PLANES / 4,
   VARYING_USER = VARYING_TEX_COORD + MAX_TEXTURE_COORDS,
};

static inline bool varying_is_color(unsigned slot)
{
   return slot == VARYING_COLOR || slot == VARYING_SECONDARY_COLOR || slot == VARYING_BACK_COLOR ||
          slot == VARYING_BACK_SECONDARY_COLOR;
}

enum fragment_slot {
   FRAGMENT_COLOR,
   FRAGMENT_DEPTH,
   FRAGMENT_DISCARD, /* no variable has it: whether the shader discarded */
   FRAGMENT_DATA,    /* gl_FragData, or the outputs that the shader declares */
   FRAGMENT_SLOT_COUNT = FRAGMENT_DATA + MAX_DRAW_BUFFERS,
};

/* The uniforms of GLSL 1.20 section 7.5, whose structs keep the fields in that order. */
enum state_uniform {
   /* Each matrix is followed by its Inverse, Transpose and InverseTranspose. */
   STATE_MODEL_VIEW_MATRIX,
   STATE_PROJECTION_MATRIX = STATE_MODEL_VIEW_MATRIX + 4,
   STATE_MODEL_VIEW_PROJECTION_MATRIX = STATE_PROJECTION_MATRIX + 4,
   STATE_TEXTURE_MATRIX = STATE_MODEL_VIEW_PROJECTION_MATRIX + 4,
   STATE_NORMAL_MATRIX = STATE_TEXTURE_MATRIX + 4,
   STATE_NORMAL_SCALE,
   STATE_DEPTH_RANGE,
   STATE_CLIP_PLANE,
   STATE_POINT,
   STATE_FRONT_MATERIAL,
   STATE_BACK_MATERIAL,
   STATE_LIGHT_SOURCE,
   STATE_LIGHT_MODEL,
   STATE_FRONT_LIGHT_MODEL_PRODUCT,
   STATE_BACK_LIGHT_MODEL_PRODUCT,
   STATE_FRONT_LIGHT_PRODUCT,
   STATE_BACK_LIGHT_PRODUCT,
   STATE_TEXTURE_ENV_COLOR,
   STATE_EYE_PLANE, /* S, T, R and Q */
   STATE_OBJECT_PLANE = STATE_EYE_PLANE + 4,
   STATE_FOG = STATE_OBJECT_PLANE + 4,
   STATE_TEXTURE_MEASURES, /* no variable has it: the sizes that arb/lookups.c reads */
   STATE_TEXTURE_SIZE,     /* nor these: that of each unit's base level, and its reciprocal */
   STATE_TEXEL_SIZE,
   STATE_SCRATCH_SCALE, /* nor this: what takes a window position to a scratch target */
   STATE_UNIFORM_COUNT,
};

struct state_info {
   unsigned char matrix_side; /* 0 unless it is a matrix, or an array of them */
   unsigned char set_size;    /* the floats of an element, if each texture coordinate set has one */
};

extern const struct state_info state_infos[STATE_UNIFORM_COUNT];

#endif
