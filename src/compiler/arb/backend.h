/*
 * What the passes of the ARB back end share. translate.c and trials.c run them in the order given
 * here.
 */
#ifndef COMPILER_ARB_BACKEND_H
#define COMPILER_ARB_BACKEND_H

#include <arbsl/arb.h>

#include "compiler/arb/chip.h"
#include "compiler/arb/part.h"
#include "compiler/program.h"

/* A fragment graph's outputs from here on are conditions, each of which discards. */
enum { FIRST_KILL = 4 * FRAGMENT_SLOT_COUNT };

enum { MAX_IMAGE_UNITS = 256 };

/* A vertex graph's output slots from here on are result.clip[n]. */
enum { SLOT_CLIP = VARYING_USER, CLIP_RESULT_COUNT = 6 };

/* OPTION ARB_position_invariant takes so many instructions. */
enum { INVARIANT_POSITION_COST = 4 };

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
   unsigned dialects; /* that it may use */
   struct arb_unit unit;
   struct ssa_graph *g;         /* NULL if there is no such stage; its outputs are the hardware's */
   VECTOR(struct route) routes; /* by input component */
   bool filters_comparisons;    /* with several lookups for one of the shader's */
};

/* What is done to the two graphs together, before either is lowered. */
struct arb_plan {
   unsigned optional_unrolling; /* the budget for a loop that could stay one */
   bool hoists;                 /* texture coordinates, and if it optimises all that is linear */
   bool optimises;              /* spends compile time and parameters to save instructions */
};

/* The hashes of the texts that the driver has refused. */
struct arb_refused {
   uint64_t *items;
   unsigned count, capacity;
};

struct translation {
   struct compiler *c;
   const struct arbsl_program *program;
   struct arbsl_arb_options options;
   struct arbsl_arb_profile profile;
   /* There a missing stage is fixed function, or whatever program the application has bound. */
   bool is_for_layer;
   enum arb_part part;
   struct arb_request request;
   struct arb_plan plan;
   const union arbsl_scalar *uniforms; /* the caller's, or else just the samplers' units */
   bool *pinned;                       /* by uniform index */
   struct arb_stage stages[ARBSL_STAGE_COUNT];
   struct arbsl_arb_bindings bindings;
   struct arb_passed_outputs passed;
   uint32_t flat_units;    /* whose explicit levels were dropped */
   uint32_t fetched_units; /* whose fetches became plain lookups */
   bool has_hoisted;
   bool splits;                            /* the fragment stage did not fit one pass */
   bool compares_nearest;                  /* filtered comparisons did not fit */
   bool is_hopeless[ARBSL_STAGE_COUNT];    /* no other plan can make the stage fit */
   bool is_unsupported[ARBSL_STAGE_COUNT]; /* its size is not what is wrong */
   struct arb_refused refused[ARBSL_STAGE_COUNT];
   bool is_positive[4 * VARYING_USER]; /* by component of the fragment program's inputs */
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
   bool is_loose;        /* saves instructions: >= may be true for a NaN, and quotients only lean */
   bool is_cautious;     /* the driver has refused a text, so it is left less to decide */
   bool branches;        /* spends instructions to skip others */
};

struct arb_parameter {
   struct ssa_value *values[4];
   unsigned count; /* up to the last that is used */
   bool is_literal, is_in_array;
   unsigned local; /* unless it is a literal */
   const struct arb_twin *twins;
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

/* As struct arbsl_arb_pass. */
struct arb_pass {
   unsigned *targets;
   struct arbsl_arb_pass_texture *textures;
   unsigned target_count, texture_count;
   int draw_buffer;
   uint8_t levels[ARB_FORMED_UNITS]; /* enum arb_level */
};

/* One try at one stage, or at one of its passes. */
struct arb_program {
   struct translation *t;
   struct arena *arena;
   enum arbsl_stage stage;
   struct ssa_graph *g; /* lowered */
   const struct arb_unit *unit;
   struct arb_strategy strategy;
   unsigned dialects;
   unsigned loop_depth; /* of the deepest */
   bool has_branches, is_packed;
   arb_instruction_list instructions;
   arb_instruction_list output_moves; /* until packing takes them in */
   struct arb_value *zero, *one;
   VECTOR(struct arb_parameter) parameters;
   VECTOR(struct arb_array) arrays;
   VECTOR(struct arb_state_vector) states;
   unsigned local_count, temporary_count;
   unsigned twin_count; /* pairs of coordinates that the driver will join, and part again */
   uint32_t inputs;     /* a bit for each slot that it reads */
   bool *is_half;       /* by temporary; NULL if none may be */
   unsigned usage[ARBSL_ARB_RESOURCE_COUNT], native_usage[ARBSL_ARB_RESOURCE_COUNT];
   struct arb_pass pass;
   struct arb_program *earlier_pass; /* NULL for the first */
};

/* Whether it is a part of a stage that has been split. */
static inline bool arb_is_pass(const struct arb_program *p)
{
   return p->t->splits && p->stage == ARBSL_STAGE_FRAGMENT;
}

static inline bool arb_has_draw_buffers(const struct translation *t)
{
   return t->profile.capabilities & (ARBSL_ARB_HAS_DRAW_BUFFERS | ARBSL_ARB_HAS_ATI_DRAW_BUFFERS);
}

static inline bool arb_has(unsigned dialects, enum arb_opcode opcode)
{
   return arb_opcodes[opcode].dialects & dialects;
}

/* The NV options promise loops this deep and this long, and so many instructions in a run. */
enum { MAX_REPEAT_DEPTH = 4, MAX_REPEAT_COUNT = 255, MAX_EXECUTED_INSTRUCTIONS = 65536 };

/* How many REP blocks, one inside the other, make a loop. Two outlast the longest run. */
static inline unsigned arb_repeats(const struct ssa_loop *loop)
{
   return loop->most_iterations && loop->most_iterations <= MAX_REPEAT_COUNT ? 1 : 2;
}

static inline bool arb_is_uniform(const struct ssa_value *v)
{
   return v->rate <= SSA_RATE_UNIFORM;
}

static inline bool arb_can_hoist(const struct translation *t)
{
   return t->plan.hoists && !(t->part & ~ARB_PART_SORTED) && t->stages[ARBSL_STAGE_VERTEX].g &&
          t->stages[ARBSL_STAGE_FRAGMENT].g;
}

static inline bool arb_has_help(const struct translation *t)
{
   return t->request.has_help && t->stages[ARBSL_STAGE_FRAGMENT].g;
}

/* False if its program only passes on the CPU's results, so the shader's samplers do not matter. */
static inline bool arb_runs_shader(const struct translation *t, enum arbsl_stage stage)
{
   bool passes_all = t->part & ARB_PART_PASS_POSITION && t->part & ARB_PART_PASS_VARYINGS;
   return t->stages[stage].g && !(stage == ARBSL_STAGE_VERTEX && passes_all);
}

static inline bool arb_can_flatten(const struct translation *t)
{
   return arb_has_help(t) && t->stages[ARBSL_STAGE_VERTEX].g;
}

/* Replaces the graph of each stage that asks for a texel or a size which the layer can give. */
void arb_serve_fetches(struct translation *t);
/* These three replace the fragment stage's graph, if it needs the layer's help and can have it. */
void arb_flatten(struct translation *t);
void arb_fix_levels(struct translation *t);
void arb_differentiate(struct translation *t);
/* These flag uniforms by index: those that would fix a level, and those that switch work off. */
void arb_find_level_uniforms(const struct translation *t, bool *is_wanted);
void arb_find_switches(const struct translation *t, bool *is_wanted);
/* For those two: the uniforms that make up the values with a flag in `is_read`, which it spoils. */
void arb_find_uniforms(const struct ssa_graph *g, bool *is_read, bool *is_wanted);
/* Replaces the graph of each stage that has a lookup for which the request has a form. */
void arb_form_lookups(struct translation *t);
/* These three replace the fragment stage's graph. The last returns whether it moved anything. */
void arb_expand(struct translation *t);
void arb_regroup(struct translation *t);
bool arb_hoist(struct translation *t);
/*
 * Shaders divide by a uniform of 0 and clamp the Inf. Once it is interpolated or distributed over a
 * sum that would be NaN, so a uniform value that may be Inf gives way to a huge number.
 */
struct ssa_value *arb_finite(struct ssa_graph *g, struct ssa_value *v);
struct ssa_value *arb_clamp_to_huge(struct ssa_graph *g, struct ssa_value *v);
/* Whether a fragment gets that slot of varyings by plain interpolation of what was written. */
bool arb_is_interpolated(const struct translation *t, unsigned slot);
/* Makes the graphs' outputs the hardware's, and fills in the routes and the bindings. */
void arb_connect_stages(struct translation *t);
void arb_route_attributes(struct translation *t);
void arb_set_route(struct translation *t, enum arbsl_stage stage, unsigned input,
                   struct route route);

/* The live inputs, by component; `count` is a multiple of four. */
const struct ssa_value **arb_find_inputs(struct ssa_graph *g, unsigned *count);
const struct ssa_value *arb_first_of_slot(const struct ssa_value **inputs, size_t slot);
/* On some chips the window position and the fog coordinate take a texture coordinate set each. */
unsigned arb_count_hidden_sets(const struct translation *t, const struct ssa_value **inputs);
/* What no dialect has that such a lookup needs; NULL if there is nothing. */
const char *arb_missing_lookup_form(union ssa_detail detail);
/* Refuses what the stage has no instructions for, and pins the samplers. */
void arb_check_interface(struct translation *t, const struct tree_shader *tree);
void arb_check_support(struct translation *t, enum arbsl_stage stage);
/* Refuses an input or state that belongs to a texture coordinate set beyond the profile's. */
void arb_check_coordinate_set(struct translation *t, enum arbsl_stage stage,
                              const struct ssa_value *reader, unsigned set);

struct arb_trial {
   struct arb_program *program; /* that fits, or else the first that does not; it may be NULL */
   bool fits, is_hopeless;
};

/* Tries each strategy on the stage's graph. */
struct arb_trial arb_try_stage(struct translation *t, enum arbsl_stage stage);
/* Likewise, but returns NULL, with an obstacle, if none fits. */
struct arb_program *arb_compile_stage(struct translation *t, enum arbsl_stage stage);
/* In its place, for a fragment stage that may take several passes. Returns the last. */
struct arb_program *arb_split(struct translation *t);

/* Whether the value is supplied from outside the program text, or is a literal. */
bool arb_is_parameter(const struct arb_program *p, const struct ssa_value *v);

/* Whether the program itself computes the value, with that operation. */
static inline bool arb_computes(const struct arb_program *p, const struct ssa_value *v,
                                enum ssa_op op)
{
   return v->op == op && !arb_is_parameter(p, v);
}

/* Makes `g`: floats, from parameters and from what the stage has instructions for. */
void arb_lower(struct arb_program *p);
/* Whether a loose strategy would change the program, in either way. */
bool arb_could_compare_loosely(const struct arb_program *p);
bool arb_could_lean_quotients(const struct arb_program *p);
/*
 * For it: a MIX, a dot product or a product that equals a sum, given its two lowered terms; or
 * NULL.
 */
struct ssa_value *arb_find_sum_idiom(const struct arb_program *p, struct ssa_graph *g,
                                     const struct ssa_value *sum, value_list terms, bool is_scalar);
/* Likewise: moves a divisor that all coordinates have into a lookup's Q operand. */
void arb_find_projection(const struct arb_program *p, struct ssa_value **operands);
/* Whether a lowered value is above zero wherever a fragment is drawn. */
bool arb_is_positive(const struct arb_program *p, const struct ssa_value *v);
/* Whether packing will have two lowered values side by side. */
bool arb_share_a_register(const struct arb_program *p, const struct ssa_value *a,
                          const struct ssa_value *b);
/* Gives each value a scalar instruction. */
void arb_select(struct arb_program *p);
/* Joins those into vector instructions, each of whose operands is in one register. */
void arb_pack(struct arb_program *p);
/* Lets fragments skip what a CMP would not choose; arb_pack() calls it between its two rounds. */
void arb_add_branches(struct arb_program *p);
/* These three are for a driver that rebuilds vectors. */
void arb_fuse_products(struct arb_program *p);
void arb_order_lanes(struct arb_program *p);
void arb_disguise(struct arb_program *p);
/* Keeps a driver from regrouping what is invariant by whatever else reads it. */
void arb_shield_invariants(struct arb_program *p);
/* For those two: makes an ADD a MAD by a 1 that the driver cannot see. */
void arb_disguise_sum(const struct arb_program *p, struct arb_instruction *sum);
/* Sets the phases in which the instructions may run with the fewest indirections. */
void arb_find_phases(struct arb_program *p);
void arb_schedule(struct arb_program *p);
void arb_share_addresses(struct arb_program *p);
void arb_allocate_registers(struct arb_program *p);
/* Of the graph before it is lowered. */
bool arb_allows_halves(const struct arb_program *p);
void arb_find_halves(struct arb_program *p);
void arb_lay_out_parameters(struct arb_program *p);
/* Fill in `usage`, and then `native_usage`. */
void arb_count_resources(struct arb_program *p);
void arb_estimate_native_usage(struct arb_program *p);
/* The instructions in the text that one of the list stands for. */
unsigned arb_text_length(const struct arb_program *p, const struct arb_instruction *instruction);
/* These two need only the parameters' layout. The margin is how many more the driver may need. */
unsigned arb_count_native_parameters(const struct arb_program *p);
unsigned arb_parameter_margin(const struct arb_program *p);
/* Whether both usages are within the profile. */
bool arb_fits(const struct arb_program *p);
struct arb_fullness {
   float of_sums; /* the greatest share of its limit, among the resources that grow with the work */
   bool has_too_many_phases;
   bool has_long_text, has_long_code; /* too many instructions: as written, and native ones */
};

struct arb_fullness arb_find_fullness(const struct arb_program *p);
/* A bit for each resource that is further over its limit than luck in another trial could mend. */
unsigned arb_find_large_excesses(const struct arb_program *p);
/* Prints and validates the instructions, if the trace asks for it. */
void arb_finish_pass(const struct arb_program *p, const char *pass);
void arb_refuse_excess(const struct arb_program *p);
/* Returns false, with an obstacle, if the driver is sure to stop the program before its end. */
bool arb_check_duration(const struct arb_program *p);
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
