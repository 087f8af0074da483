/*
 * Texture objects, and the units that they are bound to. The layer records sizes, formats and
 * parameters; the texels are the host's. Outside the layer's own work, each unit of the host has
 * the program's textures, but for rectangles that it lacks: those are 2D, and are bound when used.
 */
#ifndef GL_TEXTURE_TEXTURE_H
#define GL_TEXTURE_TEXTURE_H

#include <arbsl/texture.h>

#include "gl/pixel/store.h"
#include "gl/texture/formats.h"

enum {
   TEXTURE_TARGETS = ARBSL_TEXTURE_RECTANGLE + 1,
   MAX_UNITS = 32,
   TEXTURE_LEVELS = 16,
   FACES = 6
};

extern const struct texture_target {
   GLenum name, proxy, binding;
   GLenum first_image; /* the target of its first face */
   unsigned axes, faces;
} texture_targets[TEXTURE_TARGETS];

enum texture_parameter {
   TEXTURE_WRAP, /* for each axis */
   TEXTURE_MIN_FILTER = TEXTURE_WRAP + AXES,
   TEXTURE_MAG_FILTER,
   TEXTURE_MIN_LOD,
   TEXTURE_MAX_LOD,
   TEXTURE_LOD_BIAS,
   TEXTURE_ANISOTROPY,
   TEXTURE_COMPARE_MODE,
   TEXTURE_COMPARE_FUNCTION,
   TEXTURE_DEPTH_MODE,
   TEXTURE_BASE_LEVEL,
   TEXTURE_MAX_LEVEL,
   TEXTURE_GENERATES_MIPMAPS,
   TEXTURE_SRGB_DECODING,
   TEXTURE_PARAMETERS,
};

struct texture_parameters {
   double values[TEXTURE_PARAMETERS];
   GLfloat border[4];
};

enum component {
   RED_BITS,
   GREEN_BITS,
   BLUE_BITS,
   ALPHA_BITS,
   DEPTH_BITS,
   STENCIL_BITS,
   COMPONENTS
};

struct pixel_form {
   GLenum format, type;
};

struct texture_image {
   GLsizei size[AXES]; /* without the border; zero if there is no image */
   GLint border;
   GLenum internal_format;
   struct format format;
   struct pixel_form given; /* by the command that defined it, if that was with pixels */
   unsigned version;        /* no two states of a texture's images have the same */
   bool is_blank;           /* it has never been given texels */

   /* The host's is larger where it has powers of two alone, and the image lies in its corner. */
   GLsizei host_size[AXES];
   GLenum host_format;
   bool is_deferred;               /* the host has none yet */
   unsigned char bits[COMPONENTS]; /* all zero until image_bits() has asked */

   /* What the host's cannot hold. Each may be NULL. */
   struct edges *edges;
   GLubyte *stencil, *blocks;
};

struct texture {
   struct named named;
   enum arbsl_texture_target target;
   GLenum host_target;
   bool is_proxy, host_mirrors;
   bool is_emulated; /* the host cannot sample it, or once could not, as it stands */
   struct texture_parameters parameters;

   unsigned changes; /* the last version that an image got */
   struct flush_mark {
      unsigned context, flushes;
   } last_change;
   struct shadow_copy *shadow_copy;
   struct view *view;
   struct texture_image images[][TEXTURE_LEVELS]; /* by face */
};

struct image_place {
   struct texture *texture;
   unsigned face, level;
};

static inline struct texture_image *image_at(struct image_place place)
{
   return &place.texture->images[place.face][place.level];
}

static inline GLint texture_integer(const struct texture *texture, enum texture_parameter which)
{
   return (GLint)texture->parameters.values[which];
}

static inline bool is_padded(const struct texture_image *image)
{
   return image->size[0] != image->host_size[0] || image->size[1] != image->host_size[1] ||
          image->size[2] != image->host_size[2];
}

/* Sizes that are not above zero stay as they are. */
static inline GLsizei next_power_of_two(GLsizei size)
{
   return size > 1 && size <= 1 << 30 ? 1 << (32 - __builtin_clz(size - 1)) : size;
}

struct unit_bindings {
   struct texture *bound[TEXTURE_TARGETS];
   unsigned enabled; /* a bit for each target */
   GLfloat lod_bias;
};

struct texture_state {
   struct unit_bindings units[MAX_UNITS];
   unsigned active, used_units; /* the others are still as they were at first */
   struct texture *defaults[TEXTURE_TARGETS], *proxies[TEXTURE_TARGETS];
   bool uses_default_rectangle;
};

/* ---- objects.c ---- */

/* The context has just become current for the first time. False if memory ran out. */
bool start_textures(struct context *gl);
void texture_state_finish(struct texture_state *state);
/* One of the layer's own, without a name. NULL after an error. */
struct texture *create_texture(struct context *gl, enum arbsl_texture_target target);
void clear_image(struct texture_image *image);

/* On the active unit. NULL after an error. */
struct texture *find_bound_texture(struct context *gl, GLenum target);
/* Likewise for the target of an image, or of a proxy. It has no texture after an error. */
struct image_place find_bound_image(struct context *gl, GLenum target, GLint level);
bool has_level(const struct context *gl, enum arbsl_texture_target target, GLint level);
void bind_texture(struct context *gl, struct texture *texture);

/* The host has it on the active unit between these two, which do not nest. */
void select_texture(const struct context *gl, const struct texture *texture);
void deselect_texture(const struct context *gl, const struct texture *texture);
/* Gives a unit of the host, which becomes its active one, the program's texture again. */
void restore_binding(const struct context *gl, unsigned unit, GLenum host_target);
void restore_active_unit(const struct context *gl);

static inline GLenum host_image_target(struct image_place place)
{
   const struct texture *texture = place.texture;
   return texture->host_target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + place.face
                                                      : texture->host_target;
}

/* These three are false for a name that is not about textures. */
bool set_texture_enabled(struct context *gl, GLenum name, bool enabled);
bool query_texture_enabled(const struct context *gl, GLenum name, GLint *value);
bool query_textures(const struct context *gl, GLenum name, GLint *value);

enum { MOST_LISTED_FORMATS = 8 };

/* Those of GL_COMPRESSED_TEXTURE_FORMATS. Returns how many there are. */
unsigned list_compressed_formats(const struct context *gl, GLint formats[MOST_LISTED_FORMATS]);

/* ---- parameters.c ---- */

void init_parameters(struct texture *texture);
/* Those that start otherwise in the host's 2D texture that stands for the rectangle. */
void send_rectangle_parameters(const struct context *gl, const struct texture *texture);
/* Sends those that differ. */
void set_parameters(struct context *gl, struct texture *texture,
                    const struct texture_parameters *wanted);
/* The texture is selected. Its record stays as it is. */
void override_parameter(const struct texture *texture, enum texture_parameter which, double value);

static inline void restore_parameter(const struct texture *texture, enum texture_parameter which)
{
   override_parameter(texture, which, texture->parameters.values[which]);
}

/* As a texel of the image would have it: a border colour is linear, even for sRGB. */
void find_border_texel(const struct texture *texture, GLfloat texel[4]);
/* In the runtime's terms, but for its texture, and whatever the host would limit. */
struct arbsl_sampler describe_sampler(const struct texture *texture);

/* ---- levels.c ---- */

/* It has no size if the base level is missing. */
const struct texture_image *base_image(const struct texture *texture);
bool has_mipmap_filter(const struct texture *texture);
/* How many levels, from the base on, the sizes and the parameters call for. */
unsigned count_levels(const struct texture *texture);
/* How many of those are there, and agree with each other. */
unsigned count_consistent_levels(const struct texture *texture);
bool is_complete(const struct texture *texture);
/* Of the host's format. */
const unsigned char *image_bits(const struct context *gl, struct image_place place);

/* Its texels have changed, on the host or on their way there. */
void note_image_changed(struct context *gl, struct image_place place);
/* Whether the host may still hold back a change that another context made. */
bool may_lag(const struct context *gl, const struct texture *texture);

#endif
