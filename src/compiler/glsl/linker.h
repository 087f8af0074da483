/* What the files of the linker share. link.c runs the steps below in order. */
#ifndef COMPILER_GLSL_LINKER_H
#define COMPILER_GLSL_LINKER_H

#include "compiler/glsl/link.h"
#include "compiler/glsl/names.h"
#include "compiler/program.h"
#include "compiler/shader.h"

/* All that the shaders of one stage say about one global name. */
struct global {
   struct symbol symbol;
   enum arbsl_stage stage;
   struct global *peer; /* the same uniform or varying in the other stage */

   bool has_initializer;
   const union arbsl_scalar *value;          /* of a constant or a uniform */
   const struct ast_expression *initializer; /* of a plain global */

   bool is_active; /* named by an initialiser, or by a function that main() reaches */
   bool is_written, is_used_whole;
   unsigned used_length;
};

struct stage_linker {
   struct linked_stage linked;
   VECTOR(const struct arbsl_shader *) shaders;
   VECTOR(struct global *) globals, active; /* in order of declaration */
   struct map globals_by_name, definitions_by_name;
};

struct linker {
   struct compiler *c;
   struct arbsl_program *program;
   struct arbsl_link_options options;
   struct arbsl_language_limits limits;
   const struct language *language; /* the latest of the shaders' */
   struct stage_linker stages[ARBSL_STAGE_COUNT];
   struct name_table names;
   struct map globals;       /* each global ast_variable, to its struct global */
   struct map equal_structs; /* each struct type, to the last that was found to equal it */
};

/* One object for each spelling, to serve as the key of a map. */
static inline const struct name *link_name(struct linker *l, const char *text)
{
   return name_intern(l->c, &l->names, text, strlen(text));
}

static inline bool link_has_rule(const struct linker *l, enum language_rule rule)
{
   return l->language->rules & rule;
}

static inline bool global_is_block(const struct global *global)
{
   return type_without_array(global->symbol.type)->is_block;
}

static inline bool global_is_varying(const struct global *global)
{
   return global->symbol.storage ==
          (global->stage == ARBSL_STAGE_VERTEX ? STORAGE_OUTPUT : STORAGE_INPUT);
}

static inline bool global_is_uniform(const struct global *global)
{
   return global->symbol.storage == STORAGE_UNIFORM || global->symbol.storage == STORAGE_STATE;
}

/* True for just one of an active global and its peer: the first that is active. */
static inline bool global_represents_peer(const struct global *global)
{
   return !global->peer || !global->peer->is_active || global->stage < global->peer->stage;
}

/* Whether types from any two shaders are the same type. */
bool link_types_match(struct linker *l, const struct type *a, const struct type *b);

/* Merges the declarations of a stage, and matches them with those of the stages before it. */
void link_globals(struct linker *l, struct stage_linker *stage);
/* Resolves calls, refuses recursion, and marks the globals that are active. */
void link_functions(struct linker *l, struct stage_linker *stage);
/* Checks that the stage's uniforms have the precisions that they have in the stage before it. */
void link_precisions(struct linker *l, const struct stage_linker *stage);
/* Checks that the stage writes the built-in outputs that it must, and none that clash. */
void link_builtin_outputs(struct linker *l, const struct linked_stage *stage);
/* Checks the invariance and the interpolation of the built-in varyings. */
void link_builtin_qualifiers(struct linker *l);
/* Gives each active global its final type, and checks the stages against the limits. */
void link_limits(struct linker *l);
/* Gives each generic attribute its location. */
void link_attributes(struct linker *l);
/* Gives each output that the fragment stage declares its draw buffer. */
void link_outputs(struct linker *l);
/* Gives each uniform and varying its location, and lists the active variables in the program. */
void link_interface(struct linker *l);

#endif
