/*
 * Textures for shaders that run on the CPU. They are sampled as OpenGL 2.1 section 3.8 says.
 * The rules at the top of <arbsl/arbsl.h> hold here too, but a texture has no log.
 */
#ifndef ARBSL_TEXTURE_H
#define ARBSL_TEXTURE_H

#include <arbsl/arbsl.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { ARBSL_MAX_TEXTURE_SIZE = 1 << 15, ARBSL_MAX_ANISOTROPY = 16 };

enum arbsl_texture_format {
   ARBSL_FORMAT_RGBA8,        /* four bytes, red first */
   ARBSL_FORMAT_SRGB8_ALPHA8, /* likewise; the colour is made linear before it is filtered */
   ARBSL_FORMAT_RGBA32F,      /* four floats */
   ARBSL_FORMAT_DEPTH32F,     /* one float */
   ARBSL_FORMAT_RGBA32I,      /* four 32-bit integers, for an isampler or a usampler */
};

struct arbsl_texture_options {
   size_t size;
   enum arbsl_texture_target target;
   enum arbsl_texture_format format;
   unsigned width, height, depth; /* of level 0 (1 each); an array's layers are its depth */
   unsigned levels;               /* 1 by default; any past the one of a single texel are dropped */
   /*
    * 1 gives each image one more texel at both ends of each axis, which the sizes above leave out.
    * Those texels stand in for the sampler's border colour. A rectangle cannot have them.
    */
   unsigned border;
};

/* One level of one face. Rows, and then slices, follow without gaps, from t = 0 and r = 0 up. */
struct arbsl_texture_image {
   void *texels;
   unsigned width, height, depth; /* with the border */
};

struct arbsl_texture;

/*
 * All texels start as zero. NULL, with errno set, if memory ran out or no texture of that target
 * has such a shape.
 */
ARBSL_API struct arbsl_texture *arbsl_texture_create(const struct arbsl_texture_options *options);
/*
 * For the caller to fill, at any time but during a run that samples it. A cube's faces are +X, -X,
 * +Y, -Y, +Z and -Z, and those of a level follow without gaps; other targets have face 0 alone.
 * All zero if there is no such image.
 */
ARBSL_API struct arbsl_texture_image arbsl_texture_get_image(struct arbsl_texture *texture,
                                                             unsigned face, unsigned level);
ARBSL_API void arbsl_texture_free(struct arbsl_texture *texture);

enum arbsl_filter { ARBSL_FILTER_NEAREST, ARBSL_FILTER_LINEAR };
enum arbsl_mipmap { ARBSL_MIPMAP_NONE, ARBSL_MIPMAP_NEAREST, ARBSL_MIPMAP_LINEAR };

enum arbsl_wrap {
   ARBSL_WRAP_REPEAT,
   ARBSL_WRAP_MIRRORED_REPEAT,
   ARBSL_WRAP_CLAMP_TO_EDGE,
   ARBSL_WRAP_CLAMP_TO_BORDER,
   ARBSL_WRAP_CLAMP,
   /* EXT_texture_mirror_clamp */
   ARBSL_WRAP_MIRROR_CLAMP_TO_EDGE,
   ARBSL_WRAP_MIRROR_CLAMP_TO_BORDER,
   ARBSL_WRAP_MIRROR_CLAMP,
};

/* After the first, in the order of GL_NEVER to GL_ALWAYS. */
enum arbsl_compare {
   ARBSL_COMPARE_NONE,
   ARBSL_COMPARE_NEVER,
   ARBSL_COMPARE_LESS,
   ARBSL_COMPARE_EQUAL,
   ARBSL_COMPARE_LEQUAL,
   ARBSL_COMPARE_GREATER,
   ARBSL_COMPARE_NOTEQUAL,
   ARBSL_COMPARE_GEQUAL,
   ARBSL_COMPARE_ALWAYS,
};

enum arbsl_depth_mode {
   ARBSL_DEPTH_LUMINANCE, /* (d, d, d, 1) */
   ARBSL_DEPTH_INTENSITY, /* (d, d, d, d) */
   ARBSL_DEPTH_ALPHA,     /* (0, 0, 0, d) */
   ARBSL_DEPTH_RED,       /* (d, 0, 0, 1) */
};

/*
 * A texture, and how to sample it. It is incomplete, and gives (0, 0, 0, 1), if the texture is
 * NULL, is not of the shader's target, lacks a level that the filter needs, or is of integers
 * and has a linear filter.
 */
struct arbsl_sampler {
   size_t size;
   const struct arbsl_texture *texture;
   enum arbsl_filter mag_filter, min_filter;
   enum arbsl_mipmap mipmap;
   enum arbsl_wrap wrap[3]; /* for s, t and r */
   float border[4];         /* linear; rounded to bytes for RGBA8; a depth is the first */
   unsigned base_level;
   unsigned level_count; /* the most to use, from the base level on; 0 for no limit */
   float lod_bias;
   bool clamps_lod; /* to the next two */
   float min_lod, max_lod;
   enum arbsl_compare compare; /* for a shadow lookup in a depth texture */
   enum arbsl_depth_mode depth_mode;
   /*
    * Above 1, a lookup whose footprint is long and narrow averages up to this many samples along
    * it, at most ARBSL_MAX_ANISOTROPY. That has no effect on an explicit level, on integers, or on
    * a nearest `min_filter` without mipmaps.
    */
   float max_anisotropy;
};

#ifdef __cplusplus
}
#endif

#endif
