/*
 * The HLSL writer, which prints one stage's IR tree. Expressions in the tree are pure, so whatever
 * HLSL cannot say in one expression goes into a temporary on an earlier line.
 *
 * A GLSL column is an HLSL row: matCxR is floatCxR, m[i] means the same in both, and the operands
 * of a product change places.
 */
#ifndef COMPILER_HLSL_WRITER_H
#define COMPILER_HLSL_WRITER_H

#include <arbsl/hlsl.h>

#include "compiler/hlsl/analysis.h"
#include "compiler/program.h"

enum { REGISTER_BYTES = 16, MAX_DEFERRED_LENGTH = 120 };

/* From loose to tight. */
enum precedence {
   BINDS_SELECT,
   BINDS_OR,
   BINDS_AND,
   BINDS_BIT_OR,
   BINDS_BIT_XOR,
   BINDS_BIT_AND,
   BINDS_EQUALITY,
   BINDS_ORDER,
   BINDS_SHIFT,
   BINDS_SUM,
   BINDS_PRODUCT,
   BINDS_PREFIX,
   BINDS_POSTFIX,
};

/* The text of an expression. */
struct code {
   const char *text;
   enum precedence binds;
};

struct typed_text {
   const char *text;
   const struct type *type;
};
typedef VECTOR(struct typed_text) part_list;
typedef VECTOR(struct arbsl_hlsl_binding) binding_list;

/* The samplers that a value holds start at one of these uniform locations. */
struct sampler_place {
   VECTOR(unsigned) locations;
   const char *selector; /* with several: an expression that gives the location */
};

/* What the writer knows about a variable at the current line. */
struct variable {
   const char *name;     /* NULL until a line mentions it */
   const char *stem;     /* of that name */
   struct code deferred; /* its value, while that waits to be put in the place of its one use */
   bool is_used;
   const char *outer_name; /* of a parameter: what the caller calls it */
   /* Where its declaration goes. */
   const struct function *function;
   unsigned line, scope;
   struct sampler_place samplers;
   unsigned selector_line;     /* kept free for the declaration of their selector */
   const char **element_names; /* of an array of blocks */
};

struct line {
   const char *text; /* NULL for one that was kept free, and not needed */
   unsigned indent;
   const struct position *position;
};

/* A block or a loop around the current line. */
struct frame {
   const struct tree_statement *label;
   unsigned loops;   /* the HLSL loops around it */
   unsigned line;    /* kept free for the flag's declaration */
   const char *flag; /* set by a jump that `break` alone cannot make */
   unsigned last_escape;
};

struct function {
   struct map names;
   VECTOR(struct line) lines;
   unsigned indent, scope, scope_count;
   VECTOR(const struct tree_variable *) deferred;
   VECTOR(struct frame) frames;
   unsigned escape_count; /* the jumps so far that set a flag */
   unsigned loops;
   const struct tree_statement *block; /* that `return` leaves */
   const struct tree_variable *result; /* if `return` carries a value */
};

struct sampler {
   const char *name;
   const char *sampler_name; /* of its s# in model 4; NULL if it is only read with Load */
   const char *state_name;   /* of its struct arbsl_hlsl_sampler_state; NULL until that is read */
   const struct type *type;
   const char *source_name;
   unsigned location;
   bool is_loaded;
};

/* The registers of struct arbsl_hlsl_driver_constants. */
enum driver_constant {
   DRIVER_CLIP,
   DRIVER_WINDOW,
   DRIVER_DEPTH,
   DRIVER_POINTS,
   DRIVER_DRAW,
   DRIVER_CONSTANT_COUNT,
};

struct hlsl_stage {
   const char *text;
   binding_list bindings[ARBSL_HLSL_LIST_COUNT];
   unsigned uniform_size;
};

struct writer {
   struct compiler *c;
   struct arena *arena; /* c->scratch */
   const struct arbsl_program *program;
   const struct tree_shader *shader;
   const struct arbsl_hlsl_options *options;
   bool is_model3;
   /* A vertex shader of model 3 selects by multiplying, which lets an unused Inf or NaN through. */
   bool must_branch;
   bool has_invariant_output;
   struct analysis analysis;
   struct map rounded_quotients;
   unsigned frag_coord_reads; /* the fragment stage's */
   struct hlsl_stage *result;

   struct variable *variables; /* by index */
   struct function *function;
   const struct position *position;
   unsigned loop_depth;     /* through all callers */
   struct map warned_loops; /* by position */

   struct map global_names, local_names, field_names; /* all that have been given */
   struct map structs, stored_structs[2], constants, definitions;
   struct map samplers_by_location;
   VECTOR(struct sampler *) samplers;
   unsigned driver_constants; /* a bit for each that is read */

   /* The sections of the shader, in order. */
   struct text types, resources, globals, functions;
   struct text helpers;  /* these go first, where no name of the source's is in their way */
   struct text uniforms; /* the inside of their buffer */
};

#define FORMAT(w, ...) arena_printf((w)->arena, __VA_ARGS__)
#define CODE(w, binds, ...) ((struct code){FORMAT(w, __VA_ARGS__), binds})

static inline const char *hlsl_if(const struct writer *w)
{
   return w->must_branch ? "[branch] if" : "if";
}

/* Whether the program lacks the other stage. */
static inline bool hlsl_is_alone(const struct writer *w)
{
   return !w->program->trees[ARBSL_STAGE_VERTEX] || !w->program->trees[ARBSL_STAGE_FRAGMENT];
}

/* Whether it reads better in the place of its use than under a name. */
static inline bool hlsl_is_short(struct code code)
{
   return strlen(code.text) <= MAX_DEFERRED_LENGTH;
}

/* names.c: each gives a legal name that is as near to `stem` as can be. */
const char *hlsl_global_name(struct writer *w, const char *stem);
const char *hlsl_type_name(struct writer *w, const char *stem);
const char *hlsl_local_name(struct writer *w, const char *stem);
const char *hlsl_field_name(struct writer *w, struct map *siblings, const char *stem);
/* "lights[1].map" gives "lights_1_map". */
const char *hlsl_flattened(struct writer *w, const char *path);
/* A key for a map, made from the text's hash. */
const void *hlsl_text_key(const char *text);

/* integers.c: refuses what model 3's floats cannot stand for. */
void hlsl_check_integers(struct writer *w);

/* loops.c, for model 3 */
/* Replaces the writer's shader and analysis, if the loops need more levels than there are. */
void hlsl_merge_loops(struct writer *w);
/* Refuses a loop that is known to take so many, if they are too many. */
void hlsl_check_iterations(struct writer *w, double iterations);

/* quotients.c */
void hlsl_find_rounded_quotients(struct writer *w);
/* Whether the operation is a division or a mod() in which a whole quotient has to be exact. */
bool hlsl_needs_exact_quotient(const struct writer *w, const struct tree_expression *e);

/* types.c */
const char *hlsl_type(struct writer *w, const struct type *type);
const char *hlsl_declarator(struct writer *w, const struct type *type, const char *name);
const char *hlsl_field(struct writer *w, const struct type *type, unsigned field);
const char *hlsl_struct_stem(const struct type *type);
/* A field, an element or a column. */
const char *hlsl_member(struct writer *w, const char *whole, const struct type *type,
                        unsigned index);
/* Whether anything is left of it without its samplers, which live apart. */
bool hlsl_has_data(const struct type *type);
/* A NULL `value` is zero. An aggregate gives a list in braces. */
struct code hlsl_literal(struct writer *w, const struct type *type,
                         const union arbsl_scalar *value);
/* Adds each scalar, vector and matrix column of the value that `text` names. */
void hlsl_list_vectors(struct writer *w, part_list *list, const char *text,
                       const struct type *type);

/* function.c */
void hlsl_check_size(struct writer *w);
void hlsl_require_model4(struct writer *w, const char *what);
/* Returns the line's index. */
unsigned hlsl_line(struct writer *w, const char *text);
struct code hlsl_read(struct writer *w, const struct tree_variable *variable);
const char *hlsl_temporary(struct writer *w, const struct type *type, const char *value);
/* Gives a variable that no line has mentioned its value. False if it is too late for that. */
bool hlsl_initialize(struct writer *w, const struct tree_variable *variable, struct code value,
                     bool may_defer);
/* Declares the deferred variables, since what they read is about to change. */
void hlsl_flush(struct writer *w);
void hlsl_call(struct writer *w, const struct tree_statement *block);
void hlsl_main_function(struct writer *w);
/* Adds a definition to the helpers, unless they have it. */
void hlsl_define(struct writer *w, const char *definition);

/* statement.c */
void hlsl_body(struct writer *w, const struct tree_statement *list);
bool hlsl_uses_discard_flag(const struct writer *w);

/* assignment.c */
void hlsl_assignment(struct writer *w, const struct tree_statement *s);
/* Whether the value of an assignment to `target` is read once, and needs no name. */
bool hlsl_may_defer(const struct writer *w, const struct tree_expression *target);
/* Without its semicolon. NULL if it takes more than one statement. */
const char *hlsl_simple_assignment(struct writer *w, const struct tree_statement *s);

/* expression.c */
struct code hlsl_expression(struct writer *w, const struct tree_expression *e);
/* As that, but an aggregate may be a list in braces. */
struct code hlsl_initializer(struct writer *w, const struct tree_expression *e);
const char *hlsl_operand(struct writer *w, const struct tree_expression *e, enum precedence least);
/* A name or a part of one, which may be repeated. */
const char *hlsl_stable(struct writer *w, const struct tree_expression *e);
/* What follows the whole to name the part `e`: ".xy" or "[i]". */
const char *hlsl_part_suffix(struct writer *w, const struct tree_expression *e);
const char *hlsl_components(struct writer *w, struct typed_text vector, unsigned first,
                            unsigned count);
/* Whether the part `e` is the same one whatever its index, which then goes to `index`. */
bool hlsl_fixed_index(const struct tree_expression *e, unsigned *index);
/* Exactly one of the values, whatever the others are: the first whose test holds, or the last. */
struct code hlsl_choice(struct writer *w, const struct type *type, unsigned count,
                        const char *const *tests, const char *const *values);
struct code hlsl_negation(struct writer *w, const struct tree_expression *condition);

/* operation.c */
struct code hlsl_operation(struct writer *w, const struct tree_expression *e);
/* Of the whole values that are the operands of `e`. */
struct code hlsl_comparison(struct writer *w, const struct tree_expression *e, bool wants_equal);
/* The operator of `e` if HLSL has a compound assignment for it, or else NULL. */
const char *hlsl_compound_operator(struct writer *w, const struct tree_expression *e);
/* Replaces $0 to $9 by the arguments. */
const char *hlsl_fill(struct writer *w, const char *pattern, const char *const *arguments);

/* texture.c */
struct code hlsl_texture(struct writer *w, const struct tree_expression *e);

/* A lookup's operands, ready for any of the samplers that it may read. */
struct lookup {
   const struct type *sampler;
   struct texture_form form;
   unsigned dimensions;
   const char *position, *layer, *reference; /* after the projection; the last two may be NULL */
   const char *level, *gradients[2];         /* `level` is also the bias */
};

/* load.c: what Direct3D's samplers cannot do, by Load. */
const char *hlsl_texture_size(struct writer *w, const struct sampler *sampler, const char *level);
const char *hlsl_loaded_lookup(struct writer *w, struct sampler *sampler,
                               const struct lookup *lookup);

/* uniforms.c */
/* Where a uniform starts if the one before ends at `end`, and the bytes that it takes. */
unsigned hlsl_align(const struct writer *w, const struct type *type, unsigned end);
unsigned hlsl_size(const struct writer *w, const struct type *type, bool is_row_major);
bool hlsl_is_in_buffer(const struct tree_variable *variable);
struct code hlsl_read_uniform(struct writer *w, const struct tree_expression *e);
const char *hlsl_driver_constant(struct writer *w, enum driver_constant constant);
/* Declares a uniform after those so far, and returns its offset. */
unsigned hlsl_place_uniform(struct writer *w, const struct type *type, const char *name);
/* These also add the bindings. */
void hlsl_add_uniform(struct writer *w, const struct tree_variable *variable, const char *name);
void hlsl_add_blocks(struct writer *w, const struct tree_variable *variable);
void hlsl_declare_buffers(struct writer *w, struct text *text);

/* samplers.c */
void hlsl_list_samplers(struct writer *w, const struct tree_variable *variable);
struct sampler_place hlsl_sampler_place(struct writer *w, const struct tree_expression *e);
struct sampler *hlsl_sampler_at(struct writer *w, unsigned location);
const char *hlsl_sampler_state(struct writer *w, struct sampler *sampler);
const char *hlsl_texture_type(struct writer *w, const struct sampler *sampler);
void hlsl_declare_samplers(struct writer *w);

/* bindings.c */
struct arbsl_hlsl_binding *hlsl_add_binding(struct writer *w, enum arbsl_hlsl_list list,
                                            const char *name, const struct type *type);
/* A part of a variable that OpenGL would list. */
struct member {
   const char *name;
   const struct type *type;
   unsigned component, slot; /* where it starts in the variable */
   unsigned offset;          /* likewise, among the uniforms */
};
typedef VECTOR(struct member) member_list;
member_list hlsl_list_members(struct writer *w, const struct tree_variable *variable);
void hlsl_describe(struct text *json, const struct arbsl_program *program,
                   const struct arbsl_hlsl_options *options, const struct hlsl_stage *stages);

/* entry.c */
void hlsl_entry_point(struct writer *w);

#endif
