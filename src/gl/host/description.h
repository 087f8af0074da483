/*
 * The one description of the host: its features, its limits, its chip and its driver's faults.
 * `arbsl info` has it too, so it knows nothing of the layer's contexts.
 */
#ifndef GL_HOST_DESCRIPTION_H
#define GL_HOST_DESCRIPTION_H

#include <GL/gl.h>
#include <GL/glext.h>
#include <arbsl/arb.h>

/* ---- features.c ---- */

enum feature {
   FEATURE_GLSL,
   FEATURE_VERTEX_ARRAY_OBJECTS,
   FEATURE_SHORT_FLOAT_ARRAYS,
   FEATURE_DEBUG_OUTPUT,
   FEATURE_ANY_TEXTURE_SIZE,
   FEATURE_BUFFERS,
   FEATURE_OCCLUSION_QUERIES,
   FEATURE_POINT_SPRITES,
   FEATURE_SPRITE_ORIGIN,
   FEATURE_SEPARATE_STENCIL,
   FEATURE_BLEND_EQUATION_SEPARATE,
   FEATURE_DRAW_BUFFERS,
   FEATURE_FRAMEBUFFERS,
   FEATURE_READ_FRAMEBUFFERS,
   FEATURE_MIXED_FRAMEBUFFERS,
   FEATURE_DEPTH_STENCIL,
   FEATURE_PIXEL_BUFFERS,
   FEATURE_SHADOW_PROGRAMS,
   FEATURE_SRGB_TEXTURES,
   FEATURE_FLOAT_TEXTURES,
   FEATURE_FLOAT_COLORS,
   FEATURE_RECTANGLE_TEXTURES,
   FEATURE_SYNC,
   FEATURE_OPENGL_14,
   FEATURE_MIRRORED_REPEAT,
   FEATURE_STENCIL_FACES,
   FEATURE_PARAMETER_ARRAYS,
   FEATURE_RASTER_SECONDARY_COLOR,
   FEATURE_HOST_MESSAGES,
   FEATURE_ANISOTROPY,
   FEATURE_COUNT,
};
_Static_assert(FEATURE_COUNT <= 32, "a mask of them has 32 bits");

extern const struct host_feature {
   const char *label; /* in `arbsl info` and the manual; NULL if no program can tell */
   /* The host has it from this version on (15 for OpenGL 1.5), or with one of these. */
   unsigned version;
   const char *extensions[2];
   /* Where the host lacks it. Some can be added to the layer's framebuffers, but not to the host's.
    */
   enum emulation { MISSING, EMULATED, EMULATED_WITH_FRAMEBUFFERS } otherwise;
   const char *remarks; /* on what a program then gets; may be NULL */
} host_features[FEATURE_COUNT];

/* Of a GL_VERSION string, as 15 for OpenGL 1.5. Both accept NULL. */
unsigned parse_version(const char *text);
bool lists_extension(const char *list, const char *name);
/* A bit for each enum feature that such a host has. */
uint32_t find_features(unsigned version, const char *extensions);

/* ---- drivers.c ---- */

/* Where a driver departs from the specifications, or from what the layer takes as usual. */
enum fault {
   /* Under a fragment program it shades smoothly, whatever glShadeModel says. */
   FAULT_IGNORES_FLAT_SHADING = 1 << 0,
   /* A fragment program may sample a depth texture in GL_ALPHA mode as GL_INTENSITY. */
   FAULT_IGNORES_ALPHA_DEPTH_MODE = 1 << 1,
   /* It puts off drawing a bitmap, and may crash if the program has changed by then. */
   FAULT_DEFERS_BITMAPS = 1 << 2,
   /* It scales the signed integers of arrays as OpenGL 4.2 does, so that zero stays zero. */
   FAULT_SCALES_SYMMETRICALLY = 1 << 3,
   /* It rounds each step of filtering an 8-bit texture to 8 bits. */
   FAULT_FILTERS_IN_BYTES = 1 << 4,
   /* It runs on the CPU, and so copies pixels several times as fast as it draws them. */
   FAULT_DRAWS_SLOWLY = 1 << 5,
   /* It reports success for a program that its compiler refused, and then draws wrongly. */
   FAULT_HIDES_REFUSALS = 1 << 6,
   /* A draw compiles the fragment program again, to wrap and to compare as its textures ask. */
   FAULT_SAMPLES_IN_PROGRAM = 1 << 7,
   /* For a pixel rectangle it puts code of its own before the fragment program. */
   FAULT_EXTENDS_PIXEL_PROGRAMS = 1 << 8,
   /* While two-sided colour is off, back colours take two sets of texture coordinates. */
   FAULT_INTERPOLATES_BACK_COLORS = 1 << 9,
   /* glEvalMesh2 fills with strips of triangles, not of quads. */
   FAULT_MESHES_TRIANGLES = 1 << 10,
   /* It clips to the user's planes under any vertex program, by the position that it is given. */
   FAULT_CLIPS_EVERY_PROGRAM = 1 << 11,
   /* Each segment of a line advances the stipple pattern by its length rounded up. */
   FAULT_ROUNDS_STIPPLE_UP = 1 << 12,
   /* A draw reads past the end of a short fragment program's instructions: see padding.h. */
   FAULT_READS_PAST_PROGRAMS = 1 << 13,
   /* Under an identity matrix it reads positions of four floats as if their array had no gaps. */
   FAULT_IGNORES_POSITION_STRIDE = 1 << 14,
   /* Even without ARB_color_buffer_float, it does not clamp what goes to a float texture. */
   FAULT_NEVER_CLAMPS_FLOATS = 1 << 15,
};

struct host_driver {
   const char *name;
   unsigned faults; /* enum fault */
   /* What it prints, while it reports success, of a fragment program that it compiled wrongly. */
   const char *complaint;
   /* What a draw may add to a vertex program that the driver has already counted. */
   unsigned late_vertex_instructions, late_vertex_temporaries;
   /* With more in a stage, the CPU is done before the driver has compiled it. 0 is no limit. */
   unsigned most_lookups;
};

struct host_chip {
   const struct host_driver *driver;
   const char *profile; /* whose cost model fits; NULL where the host's limits tell the truth */
   /* It is this chip if GL_VERSION holds the first, and GL_RENDERER one of the others. */
   const char *version_holds, *renderer_holds[8];
};

/* Never NULL. */
const struct host_chip *recognise_chip(const char *renderer, const char *version);

/* ---- description.c ---- */

/* They ask the current context. */
struct host_queries {
   const GLubyte *(GLAPIENTRY *get_string)(GLenum name);
   void(GLAPIENTRY *get_integer)(GLenum name, GLint *value);
   void(GLAPIENTRY *get_float)(GLenum name, GLfloat *value);
   void(GLAPIENTRY *get_program)(GLenum target, GLenum name, GLint *value);
};

struct host_description {
   const char *extensions; /* the host's own string */
   bool has_wide_texels;   /* some format holds values outside [0, 1] */
   uint32_t features;      /* a bit for each enum feature */
   bool maps_ranges;       /* of buffers */
   const struct host_chip *chip;
   struct arbsl_arb_profile profile; /* as the host reports it, and so without a cost model */
   unsigned lights, clip_planes, texture_units;
   unsigned draw_buffers, color_attachments; /* those of the layer, if it emulates them */
   GLint texture_sizes[ARBSL_TEXTURE_RECTANGLE + 1], viewport_size[2], subpixel_bits;
   GLfloat point_sizes[2], line_widths[2], lod_bias, anisotropy;
};

extern const struct host_resource {
   const char *label;
   GLenum limit, native_limit;
   bool fragment_only;
} host_resources[ARBSL_ARB_RESOURCE_COUNT];

/* False if the host lacks ARB vertex or fragment programs. */
bool describe_host(const struct host_queries *queries, struct host_description *description);

static inline bool has_feature(const struct host_description *description, enum feature feature)
{
   return description->features >> feature & 1;
}

static inline bool is_emulated(const struct host_description *description, enum feature feature)
{
   enum emulation otherwise = host_features[feature].otherwise;
   return !has_feature(description, feature) &&
          (otherwise == EMULATED || (otherwise && !has_feature(description, FEATURE_FRAMEBUFFERS)));
}

static inline GLenum program_target(enum arbsl_stage stage)
{
   return stage == ARBSL_STAGE_VERTEX ? GL_VERTEX_PROGRAM_ARB : GL_FRAGMENT_PROGRAM_ARB;
}

/* Zero is no limit. A driver that runs a stage on the CPU may give that as its native limit. */
static inline void tighten(unsigned *limit, unsigned other)
{
   if (other && (!*limit || other < *limit))
      *limit = other;
}

#endif
