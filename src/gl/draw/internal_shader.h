/* Internal shaders: GLSL that does the work of fixed function, or of an ARB program. */
#ifndef GL_DRAW_INTERNAL_SHADER_H
#define GL_DRAW_INTERNAL_SHADER_H

#include <GL/gl.h>
#include <arbsl/arbsl.h>

#include "util/text.h"

/* The uniforms are these and a number. GLSL reserves such names, so no shader has them. */
#define SAMPLER_PREFIX "unit__"
#define PARAMETER_PREFIX "parameter__"

/* The number after the prefix, or -1 if the uniform lacks that. */
int internal_uniform_number(const struct arbsl_variable *uniform, const char *prefix);

/* Of the vertex stage, when the CPU or a fragment shader needs one. */
enum internal_shader {
   INTERNAL_NONE,
   INTERNAL_FIXED, /* fixed_vertex.h */
   INTERNAL_OWN,   /* own_vertex.h */
};

/* ---- Building: NULL if memory ran out ---- */

/* Of a vertex stage. An attribute named "generic3" gets location 3. */
struct arbsl_program *build_internal_shader(const char *source, const char *name);
/* With the shaders and the attribute locations of `vertex`, which may be NULL. */
struct arbsl_program *build_internal_fragment(struct arena *arena, const char *source,
                                              const char *name, const struct arbsl_program *vertex);

/* ---- What the fragment stages have in common ---- */

#define FRAGMENT_OPENING "#extension GL_ARB_texture_rectangle : enable\n"

struct internal_lookup {
   unsigned unit;
   enum arbsl_texture_target target;
   bool compares, projects, is_biased;
};

void declare_sampler(struct text *text, struct internal_lookup lookup);
/* An expression. `coord` names a vec4, whose w is the divisor or the bias. */
const char *spell_lookup(struct arena *arena, struct internal_lookup lookup, const char *coord);
/* Statements that change the variable `color`. */
void write_fog(struct text *text, GLenum mode, const char *color);

#endif
