/* What the passes of the ARB back end share. translate.c runs them in the order given here. */
#ifndef COMPILER_ARB_BACKEND_H
#define COMPILER_ARB_BACKEND_H

#include <arbsl/arb.h>

#include "compiler/arb/instructions.h"
#include "compiler/arb/part.h"
#include "compiler/program.h"

/* A fragment graph's outputs from here on are conditions, each of which discards. */
enum { FIRST_KILL = 4 * FRAGMENT_SLOT_COUNT };

/* A vertex graph's output slots from here on are result.clip[n]. */
enum { SLOT_CLIP = VARYING_USER, CLIP_RESULT_COUNT = 6 };

/* A vertex graph's input FIRST_PASSED + n is its output n, as the CPU computed it. */
enum { FIRST_PASSED = 4 * ATTRIBUTE_SLOT_COUNT };

/* The values that unrolling one loop may make. */
enum {
   UNROLL_IF_SHORT = 1000, /* where the loop could stay */
   /* Drivers take many seconds over a longer program, where the CPU would be done sooner. */
   UNROLL_IF_NEEDED = 16000,
};

/* What an input component reads as: the hardware's `component` * scale + bias. */
struct route {
   unsigned component;
   float scale, bias;
};

/* One stage's graph, and how it meets the hardware. */
struct arb_stage {
   unsigned dialects;           /* that it may use */
   struct ssa_graph *g;         /* NULL if there is no such stage; its outputs are the hardware's */
   VECTOR(struct route) routes; /* by input component */
};

struct translation {
   struct compiler *c;
   const struct arbsl_program *program;
   struct arbsl_arb_options options;
   struct arbsl_arb_profile profile;
   enum arb_part part;
   const union arbsl_scalar *uniforms; /* the caller's, or else just the samplers' units */
   bool *pinned;                       /* by uniform index */
   struct arb_stage stages[ARBSL_STAGE_COUNT];
   struct arbsl_arb_bindings bindings;
   struct arb_passed_outputs passed;
   bool avoids_hoisting, has_hoisted;
   /* The first reason why this attempt cannot work; NULL if there is none. */
   const char *obstacle;
   struct position obstacle_position;
   enum arbsl_stage obstacle_stage;
};

/* `at` may be NULL. */
void arb_refuse(struct translation *t, enum arbsl_stage stage, const struct position *at,
                const char *format, ...) PRINTF_LIKE(4, 5);

/* Trade-offs between the resources. */
struct arb_strategy {
   bool precomputes;     /* spends parameters to save instructions */
   bool packs_freely;    /* spends temporaries and parameters to save instructions */
   bool groups_lookups;  /* spends temporaries to save indirections */
   bool spreads_lookups; /* ... but only down to the limit */
   bool branches;        /* spends instructions to skip others */
};

struct arb_parameter {
   struct ssa_value *values[4];
   unsigned count;
   bool is_literal, is_in_array;
   unsigned local; /* unless it is a literal */
};

/* Up to four tables of one length, side by side in consecutive parameters. */
struct arb_array {
   const struct ssa_value *tables[4];
   unsigned table_count, length, first_parameter;
};

struct arb_state_vector {
   const struct state_row *row;
   unsigned element;
   bool is_bound; /* to `state.*`; the caller supplies any other */
   struct arbsl_arb_state_input input;
};

typedef VECTOR(struct arb_instruction *) arb_instruction_list;

/* One try at one stage. */
struct arb_program {
   struct translation *t;
   struct arena *arena;
   enum arbsl_stage stage;
   struct ssa_graph *g;
   struct arb_strategy strategy;
   unsigned dialects;
   unsigned loop_depth; /* of the deepest */
   bool has_branches;
   arb_instruction_list instructions;
   arb_instruction_list output_moves; /* until packing takes them in */
   VECTOR(struct arb_parameter) parameters;
   VECTOR(struct arb_array) arrays;
   VECTOR(struct arb_state_vector) states;
   unsigned local_count, temporary_count;
   uint32_t inputs; /* a bit for each slot that it reads */
   bool *is_half; /* by temporary; NULL if none may be */
   unsigned usage[ARBSL_ARB_RESOURCE_COUNT];
};

static inline bool arb_has(unsigned dialects, enum arb_opcode opcode)
{
   return arb_opcodes[opcode].dialects & dialects;
}

/* NV_fragment_program2 promises loops this deep, of this many turns. */
enum { MAX_REPEAT_DEPTH = 4, MAX_REPEAT_COUNT = 255 };

/* How many REP blocks, one inside the other, make a loop: two give it many more turns. */
static inline unsigned arb_repeats(const struct arb_program *p)
{
   return 2 * p->loop_depth <= MAX_REPEAT_DEPTH ? 2 : 1;
}

/* Returns whether it moved any. A lookup's new operands are inputs with later ids than its own. */
bool arb_hoist_coordinates(struct translation *t);
/* Makes the graphs' outputs the hardware's, and fills in the routes and the bindings. */
void arb_connect_stages(struct translation *t);
void arb_route_attributes(struct translation *t);
void arb_set_route(struct translation *t, enum arbsl_stage stage, unsigned input,
                   struct route route);

/* The live inputs, by component; `count` is a multiple of four. */
const struct ssa_value **arb_find_inputs(struct ssa_graph *g, unsigned *count);
const struct ssa_value *arb_first_of_slot(const struct ssa_value **inputs, size_t slot);
/* On some chips the window position and the fog coordinate take a texture coordinate set each. */
unsigned arb_count_hidden_sets(const struct ssa_value **inputs);
/* Refuses what the stage has no instructions for, and pins the samplers. */
void arb_check_interface(struct translation *t, const struct tree_shader *tree);
void arb_check_support(struct translation *t, enum arbsl_stage stage);
/* Refuses an input or state that belongs to a texture coordinate set beyond the profile's. */
void arb_check_coordinate_set(struct translation *t, enum arbsl_stage stage,
                              const struct ssa_value *reader, unsigned set);

/* Whether the value is supplied from outside the program text, or is a literal. */
bool arb_is_parameter(const struct arb_program *p, const struct ssa_value *v);

/* Whether the program itself computes the value, with that operation. */
static inline bool arb_computes(const struct arb_program *p, const struct ssa_value *v,
                                enum ssa_op op)
{
   return v->op == op && !arb_is_parameter(p, v);
}

/* Replaces the outputs by floats, made of parameters and of what the stage has instructions for. */
void arb_lower(struct arb_program *p);
/* For it: a MIX or a dot product that equals the sum of two lowered terms, or NULL. */
struct ssa_value *arb_find_sum_idiom(struct arb_program *p, struct ssa_value *const *terms,
                                     bool is_scalar);
/* Likewise: moves a divisor that all coordinates have into a lookup's Q operand. */
void arb_find_projection(const struct arb_program *p, struct ssa_value **operands);
/* Gives each value a scalar instruction. */
void arb_select(struct arb_program *p);
/* Joins those into vector instructions, each of whose operands is in one register. */
void arb_pack(struct arb_program *p);
/* Lets fragments skip what a CMP would not choose; arb_pack() calls it between its two rounds. */
void arb_add_branches(struct arb_program *p);
/* Sets the phases in which the instructions may run with the fewest indirections. */
void arb_find_phases(struct arb_program *p);
void arb_schedule(struct arb_program *p);
void arb_share_addresses(struct arb_program *p);
void arb_allocate_registers(struct arb_program *p);
/* Of the graph before it is lowered. */
bool arb_allows_halves(const struct arb_program *p);
void arb_find_halves(struct arb_program *p);
void arb_lay_out_parameters(struct arb_program *p);
/* Fills in `usage`, and returns whether it is within the profile. */
bool arb_count_resources(struct arb_program *p);
void arb_refuse_excess(const struct arb_program *p);
void arb_emit(const struct arb_program *p, struct text *text);
/* `programs` has NULL for a stage that is absent. */
void arb_describe(const struct translation *t, struct arb_program *const *programs,
                  struct text *text);

/* The component of built-in state as a value, among p->states. */
struct arb_value *arb_state_value(struct arb_program *p, const struct ssa_value *state);
void arb_print_state(struct text *text, const struct arb_state_vector *vector);
/* "texcoord[2]", to follow "vertex.", "fragment." or "result.". */
const char *arb_attribute_name(unsigned slot);
const char *arb_varying_name(unsigned slot);

#endif
