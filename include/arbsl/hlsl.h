/*
 * Translate a linked program to HLSL. Each stage is a complete shader with the entry point `main`.
 * The rules at the top of <arbsl/arbsl.h> hold here too.
 */
#ifndef ARBSL_HLSL_H
#define ARBSL_HLSL_H

#include <arbsl/arbsl.h>

#ifdef __cplusplus
extern "C" {
#endif

enum arbsl_hlsl_target {
   ARBSL_HLSL11, /* shader models 4 and 5 */
   ARBSL_HLSL9,  /* shader model 3 */
};

struct arbsl_hlsl_options {
   size_t size;
   enum arbsl_hlsl_target target;
   unsigned draw_buffers; /* the render targets that gl_FragColor goes to (1) */
   bool line_directives;
   const struct arbsl_trace *trace;
};

/*
 * What keeps OpenGL's conventions. Both stages read it: from b1 in Direct3D 11, and from c0 to c4
 * in Direct3D 9. docs/hlsl.rst gives the values for each way of drawing.
 */
struct arbsl_hlsl_driver_constants {
   float clip_offset[2], clip_y_scale, unused0; /* take gl_Position.xy to Direct3D's */
   float window_offset[2], window_y_scale;      /* take Direct3D's position to gl_FragCoord.xy */
   float facing;                                /* 1 if Direct3D's front is OpenGL's, else -1 */
   float depth_near, depth_far, depth_difference, unused1;
   float point_scale[2]; /* 1 / the viewport's size while points are drawn as quads, else 0 */
   float point_size_range[2];
   float first_vertex, first_instance; /* added to gl_VertexID and gl_InstanceID */
   float two_sided, unused2;           /* 1 to show gl_BackColor on back faces, else 0 */
};

enum arbsl_hlsl_list {
   ARBSL_HLSL_UNIFORMS, /* the members of blocks among them, but no samplers */
   ARBSL_HLSL_SAMPLERS,
   ARBSL_HLSL_BLOCKS,
   ARBSL_HLSL_ATTRIBUTES,
   ARBSL_HLSL_VARYINGS,
   ARBSL_HLSL_OUTPUTS,
   ARBSL_HLSL_LIST_COUNT,
};

/* Where one stage has a variable. A struct is listed member by member, as OpenGL lists it. */
struct arbsl_hlsl_binding {
   const char *name;      /* in the GLSL */
   const char *type_name; /* in the GLSL, of one element; NULL for a block */
   enum arbsl_base_type base;
   unsigned rows, columns;
   unsigned length; /* of an array; 0 if it is not one */
   int location;    /* as in struct arbsl_variable; -1 for what has none there */
   /*
    * The number of its register: a uniform's or a block's b#, a sampler's s# and t#. For the other
    * lists, the index of `semantic`. Further elements and columns take the numbers that follow.
    */
   unsigned slot;
   const char *semantic;
   unsigned component; /* of a varying: its first one in each register */
   /*
    * In bytes. Direct3D 9 has a uniform at c(offset / 16), as floats whatever its type. A matrix
    * takes 16 bytes for each column, or for each row if `row_major`.
    */
   unsigned offset, array_stride;
   bool row_major;
   unsigned size; /* of a block */
   /* A sampler that is read with Load has no s#, and takes a cube as an array of six layers. */
   bool is_loaded;
   bool has_state; /* the sampler needs a struct arbsl_hlsl_sampler_state at `offset` */
};

enum arbsl_hlsl_wrap { ARBSL_HLSL_REPEAT, ARBSL_HLSL_CLAMP, ARBSL_HLSL_MIRROR, ARBSL_HLSL_BORDER };

/* Lies among the uniforms, for a sampler whose work the shader has to do itself. */
struct arbsl_hlsl_sampler_state {
   float size[2]; /* of a rectangle in Direct3D 9 */
   float magnify; /* 0 for GL_NEAREST, 1 for GL_LINEAR */
   float minify;  /* likewise, plus 2 for *_MIPMAP_NEAREST or 4 for *_MIPMAP_LINEAR */
   float wrap[3]; /* enum arbsl_hlsl_wrap, for s, t and r */
   /*
    * Of a shadow sampler: OpenGL's function less GL_NEVER. Direct3D 9 takes 0 for GL_LEQUAL, and
    * both take 8 for GL_NEVER.
    */
   float comparison;
};

/* Follows that struct directly, in Direct3D 11 only. All zero gives OpenGL's defaults. */
struct arbsl_hlsl_sampler_extras {
   union arbsl_scalar border[4]; /* for ARBSL_HLSL_BORDER: ints, uints, or first a depth */
   float lod_bias;
   float has_lod_range; /* 1 if the next two count, else 0 */
   float min_lod, max_lod;
};

struct arbsl_hlsl_code;

/* The code does not refer to the program, which may be freed first. */
ARBSL_API struct arbsl_hlsl_code *arbsl_hlsl_translate(const struct arbsl_program *program,
                                                       const struct arbsl_hlsl_options *options);
ARBSL_API const struct arbsl_log *arbsl_hlsl_log(const struct arbsl_hlsl_code *code);
/* NULL if translation failed, or the program has no such stage. */
ARBSL_API const char *arbsl_hlsl_text(const struct arbsl_hlsl_code *code, enum arbsl_stage stage);
/* NULL past the last one. */
ARBSL_API const struct arbsl_hlsl_binding *
arbsl_hlsl_get_binding(const struct arbsl_hlsl_code *code, enum arbsl_stage stage,
                       enum arbsl_hlsl_list list, size_t index);
/* The bytes that a stage reads from b0, or in Direct3D 9 from c0 on. */
ARBSL_API unsigned arbsl_hlsl_uniform_size(const struct arbsl_hlsl_code *code,
                                           enum arbsl_stage stage);
/* All of the bindings; NULL after a failure. */
ARBSL_API const char *arbsl_hlsl_json(const struct arbsl_hlsl_code *code);
ARBSL_API void arbsl_hlsl_free(struct arbsl_hlsl_code *code);

#ifdef __cplusplus
}
#endif

#endif
