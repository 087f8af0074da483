/*
 * Translate a linked program to ARB_vertex_program and ARB_fragment_program text.
 * The rules at the top of <arbsl/arbsl.h> hold here too.
 */
#ifndef ARBSL_ARB_H
#define ARBSL_ARB_H

#include <arbsl/arbsl.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What one stage uses, or may use, counted as the ARB specifications count. */
enum arbsl_arb_resource {
   ARBSL_ARB_INSTRUCTIONS,
   ARBSL_ARB_ALU_INSTRUCTIONS,
   ARBSL_ARB_TEX_INSTRUCTIONS,
   ARBSL_ARB_INDIRECTIONS,
   ARBSL_ARB_TEMPORARIES,
   ARBSL_ARB_PARAMETERS,
   ARBSL_ARB_ATTRIBUTES,
   ARBSL_ARB_RESOURCE_COUNT,
};

enum arbsl_arb_capability {
   ARBSL_ARB_HAS_SHADOW = 1 << 0,           /* ARB_fragment_program_shadow */
   ARBSL_ARB_HAS_DRAW_BUFFERS = 1 << 1,     /* ARB_draw_buffers */
   ARBSL_ARB_HAS_ATI_DRAW_BUFFERS = 1 << 2, /* ATI_draw_buffers */
   /* These count only with `nv_options`. */
   ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM = 1 << 3,  /* NV_fragment_program_option */
   ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM2 = 1 << 4, /* NV_fragment_program2 */
   ARBSL_ARB_HAS_NV_VERTEX_PROGRAM2 = 1 << 5,   /* NV_vertex_program2_option */
   ARBSL_ARB_HAS_NV_VERTEX_PROGRAM3 = 1 << 6,   /* NV_vertex_program3 */
};

/* The cost model of a family of chips. Take it from one of the named profiles. */
struct arbsl_arb_chip;

/* The driver that the text is for. A limit of zero is no limit. */
struct arbsl_arb_profile {
   size_t size;
   unsigned limits[ARBSL_STAGE_COUNT][ARBSL_ARB_RESOURCE_COUNT];
   unsigned texture_coords; /* at most 8, which zero also means */
   unsigned texture_image_units;
   unsigned capabilities;
   /* With a model, the native code must be within the limits too. NULL: the text is what runs. */
   const struct arbsl_arb_chip *chip;
   /* How many different units one vertex program may read, whichever they are. */
   unsigned vertex_texture_image_units;
};

/* "minimum", "i915", "gma", "r300", "r400", "r500", "nv30" or "nv40"; NULL for another name. */
ARBSL_API const struct arbsl_arb_profile *arbsl_arb_find_profile(const char *name);

/* Where a vertex program leaves one varying. A struct is listed member by member. */
struct arbsl_arb_varying {
   const char *name;      /* a built-in one as the fragment shader knows it: "gl_TexCoord[1]" */
   const char *type_name; /* of one element */
   unsigned length;       /* of an array; 0 if it is not one */
   /* Such as "texcoord[0].x", or NULL for one that is left out. */
   const char *const *components;
   size_t component_count;
};

/* All that a fragment shader needs to know of a vertex program, to be translated for it. */
struct arbsl_arb_varyings {
   size_t size;
   const struct arbsl_arb_varying *list;
   size_t count;
   /*
    * The vertex shader was translated alone. So the colours, the fog coordinate and each
    * gl_TexCoord that is not listed are where fixed function has them.
    */
   bool keeps_builtins;
};

struct arbsl_arb_options {
   size_t size;
   const struct arbsl_arb_profile *profile; /* NULL: no limits, and every capability */
   /*
    * The current uniform values. They name the samplers' texture units, and let a loop whose bound
    * is a uniform be unrolled. If NULL, the samplers take units 0, 1, ... in the order in which
    * they are listed, and such a loop is an error.
    */
   const union arbsl_scalar *uniforms;
   /* Supplies the stage that the program lacks. It may use built-in variables only. */
   const struct arbsl_program *stand_in;
   /* Bit n: clip gl_ClipVertex against plane n. Without NV clip distances it needs both stages. */
   unsigned clip_planes;
   /* Bit n: gl_TexCoord[n] reads as the point sprite coordinate in the fragment shader. */
   unsigned sprite_coords;
   bool sprite_origin_lower_left;
   bool two_sided;     /* GL_VERTEX_PROGRAM_TWO_SIDE, as the shader is to see it */
   bool no_precompute; /* keep arithmetic on uniforms in the program, not on the CPU */
   bool no_point_size; /* leave gl_PointSize out */
   bool describe;      /* make the JSON description */
   bool nv_options;    /* use those that the profile has */
   const struct arbsl_trace *trace;
   /*
    * A program with one stage keeps each varying that it declares, in a place that depends on the
    * declarations and on the profile's `texture_coords` alone. With `varyings`, a fragment shader
    * follows that vertex program instead. With `fixed_function`, that is the other stage: a vertex
    * shader loses its own varyings, and gl_TexCoord[n] is always in set n.
    */
   const struct arbsl_arb_varyings *varyings;
   bool fixed_function;
   /* A fragment stage that does not fit may be split into so many passes. 0 is the same as 1. */
   unsigned max_passes;
   bool float_scratch;       /* the scratch targets between passes are RGBA32F, and not RGBA8 */
   unsigned scratch_buffers; /* how many a pass may draw to at once: at most 4, and 0 means 1 */
};

/* Built-in state that has no `state.*` binding in the stage that reads it. */
enum arbsl_arb_state {
   ARBSL_STATE_NORMAL_SCALE,      /* (gl_NormalScale, -, -, -) */
   ARBSL_STATE_SPOT_CUTOFF,       /* (degrees, -, -, -) of light `index` */
   ARBSL_STATE_DEPTH_RANGE,       /* (near, far, far - near, -) */
   ARBSL_STATE_TEXTURE_ENV_COLOR, /* of unit `index` */
   ARBSL_STATE_CLIP_PLANE,        /* plane `index`, in eye coordinates */
   ARBSL_STATE_POINT_SIZE,        /* (size, minimum, maximum, fade threshold) */
   ARBSL_STATE_POINT_ATTENUATION, /* (constant, linear, quadratic, -) */
   ARBSL_STATE_EYE_PLANE,         /* of unit `index / 4` and coordinate "strq"[index % 4] */
   ARBSL_STATE_OBJECT_PLANE,      /* likewise */
   ARBSL_STATE_SCRATCH_SCALE,     /* (1 / width, 1 / height, 0, 0) of the scratch targets */
};

struct arbsl_arb_state_input {
   enum arbsl_arb_state state;
   unsigned index;
   unsigned local; /* the caller puts the value in program.local[local] */
};

struct arbsl_arb_stage {
   const char *text;
   size_t text_length;
   unsigned usage[ARBSL_ARB_RESOURCE_COUNT];
   /* arbsl_arb_locals() gives the first `local_count` local parameters; the state inputs follow. */
   unsigned local_count;
   unsigned workspace_count; /* the vectors that arbsl_arb_locals() needs: local_count or more */
   const struct arbsl_arb_state_input *state_inputs;
   size_t state_input_count;
   /* What the profile's chip is expected to need; the same as `usage` if it names none. */
   unsigned native_usage[ARBSL_ARB_RESOURCE_COUNT];
};

/* A texture unit that must hold something else for one pass than the program has on it. */
struct arbsl_arb_pass_texture {
   unsigned unit;
   bool is_scratch; /* that is scratch target `source`, as a 2D texture with nearest filtering */
   unsigned source; /* ... or else what the program has on this unit */
};

/*
 * All passes draw the same primitives, with the one vertex program and the same viewport. A pass
 * never reads a scratch target that it draws to.
 */
struct arbsl_arb_pass {
   const struct arbsl_arb_stage *fragment;
   /* result.color[k] goes to scratch target targets[k]. With none, it draws to the framebuffer. */
   const unsigned *targets;
   size_t target_count;
   const struct arbsl_arb_pass_texture *textures;
   size_t texture_count;
   /*
    * -1, unless the shader writes several colours and the profile has one draw buffer. Then there
    * is a pass to the framebuffer for each, and result.color is gl_FragData[draw_buffer].
    */
   int draw_buffer;
};

/* What the caller has to arrange around a draw. */
struct arbsl_arb_bindings {
   /* The text holds only while the uniform values at these indices stay as they were. */
   const unsigned *pinned_uniforms;
   size_t pinned_uniform_count;
   /*
    * For each generic location, n of the vertex.attrib[n] that the text reads, or -1. It differs
    * from the location where that would alias a conventional attribute that is read too.
    */
   int attribute_index[16];
   /* For points, turn GL_COORD_REPLACE on for this texture unit alone; -1 for none. */
   int point_coord_unit;
   /* Enable GL_VERTEX_PROGRAM_TWO_SIDE: gl_FrontFacing travels in a colour. */
   bool needs_two_side;
   bool position_invariant;
   /* The vertex program writes result.clip[n], so the planes of `clip_planes` stay enabled. */
   bool has_clip_distances;
   unsigned scratch_target_count; /* at most 16 */
   /*
    * Bit n: unit n is sampled at coordinates that passed through a scratch target. Along the edges
    * of primitives it then gets a wrong level of detail, so it should have no mipmaps.
    */
   unsigned saved_coordinate_units;
};

struct arbsl_arb_code;

/* The code does not refer to the program, which may be freed first. */
ARBSL_API struct arbsl_arb_code *arbsl_arb_translate(const struct arbsl_program *program,
                                                     const struct arbsl_arb_options *options);
ARBSL_API const struct arbsl_log *arbsl_arb_log(const struct arbsl_arb_code *code);
/* NULL if translation failed, or the program has no such stage. Of several passes, the last. */
ARBSL_API const struct arbsl_arb_stage *arbsl_arb_get_stage(const struct arbsl_arb_code *code,
                                                            enum arbsl_stage stage);
/* After a failure only the pinned uniforms are set: it repeats while they stay as they were. */
ARBSL_API const struct arbsl_arb_bindings *
arbsl_arb_get_bindings(const struct arbsl_arb_code *code);
/* NULL after a failure, or if there is no vertex program. */
ARBSL_API const struct arbsl_arb_varyings *
arbsl_arb_get_varyings(const struct arbsl_arb_code *code);
/* Where each variable went; NULL after a failure, or without the `describe` option. */
ARBSL_API const char *arbsl_arb_json(const struct arbsl_arb_code *code);
/* Computes a stage's local parameters from the uniform values. Allocates nothing. */
ARBSL_API void arbsl_arb_locals(const struct arbsl_arb_code *code, enum arbsl_stage stage,
                                const union arbsl_scalar *uniforms, float (*workspace)[4]);
/* The passes of the fragment stage, in their order; none after a failure, or without that stage. */
ARBSL_API size_t arbsl_arb_pass_count(const struct arbsl_arb_code *code);
/* NULL if there is no such pass. */
ARBSL_API const struct arbsl_arb_pass *arbsl_arb_get_pass(const struct arbsl_arb_code *code,
                                                          size_t index);
/* As arbsl_arb_locals(), for the fragment program of that pass. */
ARBSL_API void arbsl_arb_pass_locals(const struct arbsl_arb_code *code, size_t index,
                                     const union arbsl_scalar *uniforms, float (*workspace)[4]);
ARBSL_API void arbsl_arb_free(struct arbsl_arb_code *code);

#ifdef __cplusplus
}
#endif

#endif
