/*
 * arbsl: compile GLSL, link it, and look at the result. <arbsl/arb.h> translates a linked program
 * to ARB assembly. Nothing here needs OpenGL.
 *
 * After making an object, ask whether its log failed. The object is NULL only if memory ran out,
 * and the log of NULL says so. Every function that frees one accepts NULL. An object that is made
 * from a failed one, or from NULL, fails too.
 *
 * Objects never change once made, so threads may share them. What a getter returns lives as long
 * as the object that it came from.
 *
 * Options are read during the call alone. Leave a field zero for its default, or pass NULL for all.
 * A struct that starts with a `size` may grow at its end: set that to its sizeof, also in a copy
 * of one of the library's. (Zero stands for the struct as it was first released.) A single struct
 * that a getter points to may grow too. No other struct will.
 */
#ifndef ARBSL_ARBSL_H
#define ARBSL_ARBSL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(ARBSL_API)
#define ARBSL_API __attribute__((visibility("default")))
#elif !defined(ARBSL_API)
#define ARBSL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The library's version, as "MAJOR.MINOR.PATCH". */
ARBSL_API const char *arbsl_version(void);

enum arbsl_stage { ARBSL_STAGE_VERTEX, ARBSL_STAGE_FRAGMENT, ARBSL_STAGE_COUNT };

/* One component of a uniform. A bool is 0 or 1 in `i`; a sampler is its texture unit in `i`. */
union arbsl_scalar {
   float f;
   int32_t i;
   uint32_t u;
};

/* ---- Messages ---- */

enum arbsl_severity { ARBSL_WARNING, ARBSL_ERROR };

struct arbsl_message {
   enum arbsl_severity severity;
   const char *text;
   const char *file;        /* the shader's name; NULL if it has none */
   unsigned string;         /* the source string number, as __FILE__ gives it */
   unsigned line, column;   /* column counts bytes from 1, and is 0 for a fault with no place */
   const char *source_line; /* without its line end; NULL for a fault with no place */
};

struct arbsl_log;

ARBSL_API bool arbsl_log_failed(const struct arbsl_log *log);
/* Whether it failed in a way that makes another try with `lenient` worth its time. */
ARBSL_API bool arbsl_log_may_be_forgiven(const struct arbsl_log *log);
/* All messages, a line each: "FILE:LINE:COLUMN: error: TEXT". Never NULL. */
ARBSL_API const char *arbsl_log_text(const struct arbsl_log *log);
/* NULL past the last one. */
ARBSL_API const struct arbsl_message *arbsl_log_message(const struct arbsl_log *log, size_t index);

/* ---- Looking inside the compiler ---- */

enum arbsl_trace_flags {
   ARBSL_TRACE_SOURCE = 1 << 0,
   ARBSL_TRACE_AST = 1 << 1,
   ARBSL_TRACE_TREE = 1 << 2,
   ARBSL_TRACE_SSA = 1 << 3,
   ARBSL_TRACE_PASSES = 1 << 4, /* the IR after every pass */
   ARBSL_TRACE_ASM = 1 << 5,
   ARBSL_TRACE_VALIDATE = 1 << 6, /* check each IR; a broken one is an error in the log */
   ARBSL_TRACE_C = 1 << 7,
};

/* The dumps are for people: their form may change in any release. */
struct arbsl_trace {
   unsigned flags;
   /* `title` is one word, such as "ast" or the name of a pass. */
   void (*write)(void *user, enum arbsl_stage stage, const char *title, const char *text);
   void *user;
};

/* ---- Shaders ---- */

/* The values of the gl_Max* constants, which linking also enforces. */
struct arbsl_language_limits {
   size_t size;
   unsigned lights, clip_planes, texture_units, texture_coords; /* at most 8 each */
   unsigned vertex_attribs;                                     /* at most 16 */
   unsigned draw_buffers;                                       /* at most 8 */
   unsigned varying_floats;
   unsigned uniform_components[ARBSL_STAGE_COUNT];
   unsigned texture_image_units[ARBSL_STAGE_COUNT];
   unsigned combined_texture_image_units;
};

enum arbsl_extension {
   ARBSL_ARB_TEXTURE_RECTANGLE = 1 << 0,
   ARBSL_ARB_DRAW_BUFFERS = 1 << 1,
   ARBSL_ARB_SHADER_TEXTURE_LOD = 1 << 2,
   /* Of GLSL ES 1.00. */
   ARBSL_OES_STANDARD_DERIVATIVES = 1 << 3,
   ARBSL_OES_TEXTURE_3D = 1 << 4,
   ARBSL_EXT_FRAG_DEPTH = 1 << 5,
   ARBSL_EXT_SHADER_TEXTURE_LOD = 1 << 6,
   ARBSL_EXT_DRAW_BUFFERS = 1 << 7,
   /* Of GLSL 1.30. */
   ARBSL_ARB_EXPLICIT_ATTRIB_LOCATION = 1 << 8,
   ARBSL_ARB_UNIFORM_BUFFER_OBJECT = 1 << 9,
   ARBSL_ARB_SHADER_BIT_ENCODING = 1 << 10,
   /* GOOGLE_include_directive and ARB_shading_language_include, given an `include` callback. */
   ARBSL_INCLUDE_DIRECTIVE = 1 << 11,
   /* A part of it, so it has no macro. */
   ARBSL_EXT_GPU_SHADER4 = 1 << 12,
   /* Also EXT_draw_instanced. The instance's number is an input that ARB programs lack. */
   ARBSL_ARB_DRAW_INSTANCED = 1 << 13,
};

enum arbsl_language {
   ARBSL_GLSL_110 = 1 << 0,
   ARBSL_GLSL_120 = 1 << 1,
   ARBSL_GLSL_130 = 1 << 2,
   ARBSL_GLSL_ES_100 = 1 << 3,
   ARBSL_GLSL_ES_300 = 1 << 4,
};

/* One #include. The library reads what the callback sets before it calls back again, or returns. */
struct arbsl_include {
   size_t size;
   const char *path;     /* as the directive has it */
   const char *includer; /* the name of the file that has the directive; NULL if it has none */
   bool is_angled;       /* <FILE>, not "FILE" */
   /* For the callback to set. Messages give the name, and #pragma once knows a file by it. */
   const char *name; /* (the path) */
   const char *text;
   size_t length;
};

struct arbsl_compile_options {
   size_t size;
   enum arbsl_stage stage;
   /* As for glShaderSource: `lengths` may be NULL, and a negative length means "up to the NUL". */
   const char *const *strings;
   const int *lengths;
   size_t string_count;
   const char *name;     /* stands for the string number in messages */
   unsigned first_line;  /* the number of the first line, for source cut from a file (1) */
   const char *language; /* of source without #version: "110", "120", "130", "100es", "300es" */
   unsigned languages;   /* enum arbsl_language: those to accept (all); the first is the default */
   const char *const *defines; /* "NAME" or "NAME=VALUE" */
   size_t define_count;
   unsigned disabled_extensions;               /* enum arbsl_extension */
   const struct arbsl_language_limits *limits; /* NULL: the largest; no field has a default */
   const struct arbsl_trace *trace;
   /* Returns NULL, or why there is no such file. Without it, #include is an error. */
   const char *(*include)(void *user, struct arbsl_include *file);
   void *include_user;
   /*
    * Source to read before the first declaration, and so after the shader's #version and
    * #extension lines. It moves no line numbers, and macros expand only in its directives.
    */
   const char *prologue;
   bool lenient; /* take, with a warning, what vendors' compilers take beyond the specification */
};

struct arbsl_shader;

ARBSL_API struct arbsl_shader *arbsl_compile(const struct arbsl_compile_options *options);
ARBSL_API const struct arbsl_log *arbsl_shader_log(const struct arbsl_shader *shader);
/* Programs that were linked from the shader stay valid. */
ARBSL_API void arbsl_shader_free(struct arbsl_shader *shader);

/* ---- The preprocessor alone ---- */

enum arbsl_word_list {
   ARBSL_TOKENS,         /* what the parser would read, without the prologue */
   ARBSL_TESTED_MACROS,  /* each that a condition asked for while it was not defined */
   ARBSL_DEFINED_MACROS, /* each that the source or the options defined */
};

struct arbsl_preprocessed;

ARBSL_API struct arbsl_preprocessed *arbsl_preprocess(const struct arbsl_compile_options *options);
ARBSL_API const struct arbsl_log *
arbsl_preprocessed_log(const struct arbsl_preprocessed *preprocessed);
/* NULL past the last one. After a failure, the lists go as far as the preprocessor came. */
ARBSL_API const char *arbsl_preprocessed_word(const struct arbsl_preprocessed *preprocessed,
                                              enum arbsl_word_list list, size_t index);
/*
 * The shader as one text that needs neither `include` nor `defines`, since they are written into
 * it. Macros and comments stay as they were. NULL if the preprocessor did not reach the end.
 */
ARBSL_API const char *arbsl_preprocessed_source(const struct arbsl_preprocessed *preprocessed);
ARBSL_API void arbsl_preprocessed_free(struct arbsl_preprocessed *preprocessed);

/* ---- Programs ---- */

struct arbsl_attribute_binding {
   const char *name;
   unsigned location;
};

struct arbsl_link_options {
   size_t size;
   struct arbsl_shader *const *shaders; /* any number for each stage; a stage may have none */
   size_t shader_count;
   const struct arbsl_attribute_binding *bindings;
   size_t binding_count;
   const struct arbsl_language_limits *limits; /* as for compiling */
   const struct arbsl_trace *trace;
   /* Draw buffers for the outputs that the fragment stage declares. */
   const struct arbsl_attribute_binding *output_bindings;
   size_t output_binding_count;
   bool lenient; /* as for compiling */
};

struct arbsl_program;

ARBSL_API struct arbsl_program *arbsl_link(const struct arbsl_link_options *options);
ARBSL_API const struct arbsl_log *arbsl_program_log(const struct arbsl_program *program);
ARBSL_API bool arbsl_program_has_stage(const struct arbsl_program *program, enum arbsl_stage stage);
ARBSL_API void arbsl_program_free(struct arbsl_program *program);

enum arbsl_base_type { ARBSL_FLOAT, ARBSL_INT, ARBSL_UINT, ARBSL_BOOL, ARBSL_SAMPLER };

enum arbsl_texture_target {
   ARBSL_TEXTURE_1D,
   ARBSL_TEXTURE_2D,
   ARBSL_TEXTURE_3D,
   ARBSL_TEXTURE_CUBE,
   ARBSL_TEXTURE_RECTANGLE,
   ARBSL_TEXTURE_1D_ARRAY,
   ARBSL_TEXTURE_2D_ARRAY,
};

/* Only GLSL ES gives precisions a meaning, and never to a bool. */
enum arbsl_precision { ARBSL_NO_PRECISION, ARBSL_LOWP, ARBSL_MEDIUMP, ARBSL_HIGHP };

enum arbsl_interpolation { ARBSL_SMOOTH, ARBSL_FLAT, ARBSL_NOPERSPECTIVE };

/* The outputs are those of the fragment stage. */
enum arbsl_interface { ARBSL_UNIFORMS, ARBSL_ATTRIBUTES, ARBSL_VARYINGS, ARBSL_OUTPUTS };

/* An active variable. A struct is listed member by member, as OpenGL lists it. */
struct arbsl_variable {
   const char *name;      /* "color", "lights[1].position"; an array has no "[0]" at its end */
   const char *type_name; /* of one element: "vec3" */
   enum arbsl_base_type base;
   unsigned rows, columns;
   enum arbsl_texture_target target; /* of a sampler */
   bool shadow;                      /* of a sampler */
   unsigned length;                  /* the active elements of an array; 0 if it is not one */
   unsigned stages;                  /* bit `1 << stage` for each stage that uses it */
   /*
    * A uniform: the index of its first component among the program's uniform values, where
    * elements, and in them columns, follow without gaps. An attribute: its generic location.
    * A varying: a number that tells it from the others. An output: its draw buffer. -1 for every
    * built-in variable.
    */
   int location;
   enum arbsl_base_type sampled; /* what a sampler's texels are */
   enum arbsl_precision precision;
   enum arbsl_interpolation interpolation; /* of a varying */
   bool centroid;                          /* of a varying */
   int block;                              /* the index of a uniform's block, or -1 */
   /* Of a uniform in a block, in bytes. The strides are 0 where there is no array or matrix. */
   unsigned offset, array_stride, matrix_stride;
   bool row_major;
};

/* NULL past the last one. */
ARBSL_API const struct arbsl_variable *arbsl_program_variable(const struct arbsl_program *program,
                                                              enum arbsl_interface list,
                                                              size_t index);
/* The uniform values that the program starts with: its initialisers, and zero elsewhere. */
ARBSL_API const union arbsl_scalar *arbsl_program_uniforms(const struct arbsl_program *program,
                                                           size_t *count);

/*
 * A uniform block, or one element of an array of them. Every layout is std140. Its members are
 * among the program's uniforms, and have uniform values as any other has.
 */
struct arbsl_block {
   const char *name; /* "Camera", "Lights[1]" */
   size_t size;      /* in bytes */
   unsigned stages;  /* as for a variable */
   size_t first_uniform, uniform_count;
};

/* NULL past the last one. */
ARBSL_API const struct arbsl_block *arbsl_program_block(const struct arbsl_program *program,
                                                        size_t index);
/* Copies the `size` bytes of a block to their places among the program's uniform values. */
ARBSL_API void arbsl_program_read_block(const struct arbsl_program *program,
                                        const struct arbsl_block *block, const void *bytes,
                                        union arbsl_scalar *values);

/* Built-in variables that whoever draws with the program has to provide for. */
enum arbsl_feature {
   ARBSL_USES_CLIP_VERTEX = 1 << 0,
   ARBSL_USES_POINT_SIZE = 1 << 1,
   ARBSL_USES_FRONT_FACING = 1 << 2,
   ARBSL_USES_POINT_COORD = 1 << 3,
   ARBSL_USES_FRAG_DEPTH = 1 << 4,
   ARBSL_USES_FRAG_DATA = 1 << 5, /* or outputs that the shader declares */
   ARBSL_USES_CLIP_DISTANCE = 1 << 6,
};

ARBSL_API unsigned arbsl_program_features(const struct arbsl_program *program);

#ifdef __cplusplus
}
#endif

#endif
