/*
 * The SSA graph: scalar values with no order but that of their operands. Branches have become
 * selects, so loops are the only control flow. A value is folded and numbered as it is made, and
 * is dead unless an output depends on it.
 */
#ifndef COMPILER_SSA_SSA_H
#define COMPILER_SSA_SSA_H

#include "compiler/ssa/opcodes.h"
#include "compiler/tree/tree.h"

enum ssa_op {
#define X(name, ...) SSA_##name,
   SSA_ARITHMETIC(X) SSA_SPECIAL(X)
#undef X
      SSA_OP_COUNT,
};

enum { SSA_MAX_ARITY = 8 };

struct ssa_op_info {
   const char *name;
   uint8_t arity; /* 0 for a special one */
   uint8_t operand_type, type;
   uint8_t own_rate;          /* enum ssa_rate: the least, whatever its operands have */
   bool commutes;             /* its first two operands do */
   bool sees_bits;            /* its result depends on how an integer is stored */
   bool needs_bit_operations; /* and floats cannot stand in, however small the integers are */
   bool can_evaluate;         /* ssa_evaluate() takes it */
   bool is_leaf;              /* it has no operands, and `detail` says what it is */
   bool is_access;            /* to memory */
   bool is_derivative;
};

extern const struct ssa_op_info ssa_ops[SSA_OP_COUNT];

static inline bool ssa_sees_bits(enum ssa_op op)
{
   return ssa_ops[op].sees_bits;
}

/* The value of an arithmetic operation or a select. */
union arbsl_scalar ssa_evaluate(enum ssa_op op, const union arbsl_scalar *s);

static inline unsigned ssa_picked_entry(int32_t index, unsigned count)
{
   return (unsigned)SSA_PICKED_ENTRY(index, (int32_t)count);
}

/*
 * All but the sampler are floats, even in a fetch. Coordinates that the target lacks are 0, and an
 * array's layer is R. A shadow lookup compares with R, or with Q in a cube or an array. A size
 * comes as those of s, t and r.
 */
enum ssa_texture_operand {
   SSA_TEXTURE_SAMPLER,
   SSA_TEXTURE_S,
   SSA_TEXTURE_T,
   SSA_TEXTURE_R,
   SSA_TEXTURE_Q,   /* divides the three; 1 unless the lookup is projective */
   SSA_TEXTURE_LOD, /* a bias (0 for LOD_IMPLICIT), a level, or three each of dx and dy */
   SSA_TEXTURE_MAX_OPERANDS = SSA_TEXTURE_LOD + 6,
};

/* Which operand a shadow lookup compares with. */
static inline enum ssa_texture_operand ssa_texture_reference(enum arbsl_texture_target target)
{
   return target == ARBSL_TEXTURE_CUBE || texture_has_layers(target) ? SSA_TEXTURE_Q
                                                                     : SSA_TEXTURE_R;
}

/* As in assembly: "2D". */
const char *ssa_texture_target_name(enum arbsl_texture_target target);

/* How often a value may change. Each is at least that of its operands. */
enum ssa_rate {
   SSA_RATE_CONSTANT,
   SSA_RATE_UNIFORM, /* with the user's uniforms */
   SSA_RATE_STATE,   /* with built-in state */
   SSA_RATE_VARYING,
};

/*
 * Every lane runs the loop's values once, and again for as long as its `again` is true. That is
 * false in a lane that does not really reach the loop.
 */
struct ssa_loop {
   struct ssa_loop *parent;
   unsigned depth, index;
   struct ssa_value *again;
   struct ssa_value *discarded; /* before it starts; it may be dead */
   const struct position *position;
   /* From ssa_count_iterations(). A loop that tests first has one more than its source says. */
   unsigned most_iterations; /* 0 if that is not known */
   bool ends_by_count;       /* nothing but its counter ends it */
};

union ssa_detail {
   union arbsl_scalar constant;
   uint32_t index;
   struct {
      uint16_t uniform, offset; /* enum state_uniform, and a component of it */
   } state;
   struct {
      uint16_t first, last; /* its first word in memory, and its last index */
   } part;
   struct {
      unsigned target : 3, lod : 2, access : 2; /* as in struct type and struct texture_form */
      unsigned shadow : 1, is_integer : 1;
      unsigned offsets : 12; /* four signed bits for each of s, t and r, from the lowest up */
      unsigned level : 6;    /* for a back end whose caller chooses it in the texture */
   } lookup;
};

struct ssa_range {
   float low, high;
};

struct ssa_value {
   uint8_t op, type, rate;  /* enum ssa_op, enum type_kind (a uint is an int), enum ssa_rate */
   bool is_live;            /* set by ssa_mark_live() */
   uint32_t id;             /* above those of its operands, save a phi's second */
   uint32_t may_be_nan : 1; /* even if all inputs are numbers */
   uint32_t is_whole : 1;   /* it is a whole number, unless it is Inf or NaN */
   /* It must not depend on what else the shader computes. ssa_mark_live() hands this down. */
   uint32_t is_invariant : 1;
   uint32_t origin : 27; /* shared by the components of one vector operation */
   uint32_t row : 2;     /* the component of that operation that made it */
   uint32_t operand_count;
   union ssa_detail detail;
   uint32_t hash;
   struct ssa_range range; /* holds unless the value is NaN */
   struct ssa_loop *loop;  /* the innermost one in which it changes, or NULL */
   const struct position *position;
   struct ssa_value *operands[];
};

typedef struct ssa_value *const *value_list;

struct ssa_graph {
   struct compiler *c;
   enum arbsl_stage stage;
   VECTOR(struct ssa_value *) values; /* by id */
   VECTOR(struct ssa_loop *) loops;
   /* Numbered as in interface.h; NULL where the shader writes nothing. */
   VECTOR(struct ssa_value *) outputs;
   const struct position *endless_loop; /* the first that has no way out, as ssa_build() found */

   /* What new values get. */
   const struct position *position;
   uint32_t origin, row;
   uint32_t last_origin; /* the highest that any value has */

   struct ssa_value **table; /* for numbering */
   unsigned table_size;
   unsigned decided_comparisons; /* tells the unroller that a loop may yet end */
};

/* ---- Making values; the graph lives in c->scratch ---- */

struct ssa_graph *ssa_new_graph(struct compiler *c, enum arbsl_stage stage);
/* Empty too, but with room for about as many values as are live in `old`. */
struct ssa_graph *ssa_new_graph_like(const struct ssa_graph *old);
/* Neither folded nor numbered. */
struct ssa_value *ssa_append(struct ssa_graph *g, enum ssa_op op, enum type_kind type,
                             union ssa_detail detail, unsigned operand_count,
                             struct ssa_value *const *operands);
/* Numbered, but not folded. */
struct ssa_value *ssa_intern(struct ssa_graph *g, enum ssa_op op, enum type_kind type,
                             union ssa_detail detail, unsigned operand_count,
                             struct ssa_value *const *operands);
/* An arithmetic operation, a select or a derivative, folded and numbered. */
struct ssa_value *ssa_apply(struct ssa_graph *g, enum ssa_op op, struct ssa_value *const *operands);
struct ssa_value *ssa_pick(struct ssa_graph *g, struct ssa_value *index, unsigned count,
                           struct ssa_value *const *entries);

/* The type of the values that hold a component of that kind. */
static inline enum type_kind ssa_type(enum type_kind kind)
{
   return kind == TYPE_UINT ? TYPE_INT : kind;
}

struct ssa_value *ssa_constant(struct ssa_graph *g, enum type_kind type, union arbsl_scalar value);
struct ssa_value *ssa_float(struct ssa_graph *g, float value);
struct ssa_value *ssa_int(struct ssa_graph *g, int32_t value);
struct ssa_value *ssa_bool(struct ssa_graph *g, bool value);
struct ssa_value *ssa_input(struct ssa_graph *g, enum type_kind type, unsigned component);
struct ssa_value *ssa_state(struct ssa_graph *g, enum state_uniform uniform, unsigned offset);

struct ssa_value *ssa_output(const struct ssa_graph *g, unsigned component);
void ssa_set_output(struct ssa_graph *g, unsigned component, struct ssa_value *value);

/* New values belong to that component of a vector operation; component 0 starts the next one. */
static inline void ssa_begin_row(struct ssa_graph *g, unsigned row)
{
   if (row == 0)
      g->origin = MAX2(g->origin, g->last_origin) + 1;
   g->row = row;
}

/* SSA(g, ADD, a, b) */
#define SSA(g, op, ...) ssa_apply(g, SSA_##op, (struct ssa_value *const[]){__VA_ARGS__})

static inline struct ssa_value *ssa_sub(struct ssa_graph *g, struct ssa_value *a,
                                        struct ssa_value *b)
{
   return SSA(g, ADD, a, SSA(g, NEG, b));
}

static inline struct ssa_value *ssa_mad(struct ssa_graph *g, struct ssa_value *a,
                                        struct ssa_value *b, struct ssa_value *c)
{
   return SSA(g, ADD, SSA(g, MUL, a, b), c);
}

/* Coefficients run from the highest power down. */
struct ssa_value *ssa_polynomial(struct ssa_graph *g, struct ssa_value *x, unsigned count,
                                 const float *coefficients);

/* Whether the value is that constant, of whatever type. */
static inline bool ssa_is(const struct ssa_value *v, float number)
{
   return v->op == SSA_CONSTANT && v->range.low == number && v->range.high == number;
}

struct ssa_range ssa_range_of(const struct ssa_value *v);
bool ssa_may_be_nan(const struct ssa_value *v);
bool ssa_is_whole(const struct ssa_value *v);
bool ssa_is_bounded(const struct ssa_value *v);

/* ---- Whole graphs ---- */

/* A forward analysis crosses one phi a sweep. After this many it assumes the worst of them all. */
enum { SSA_MAX_SWEEPS = 32 };

struct ssa_options {
   /* The uniforms whose flag in `pinned` is set are constants, with their value in `uniforms`. */
   const bool *pinned;
   const union arbsl_scalar *uniforms;
   unsigned unroll_budget; /* the values that unrolling one loop may make */
   bool never_unrolls;     /* not even a loop that makes no values */
   /*
    * NULL, or the fragment shader of a program whose varyings are all interpolated in perspective.
    * Those that it has `noperspective` are then multiplied by w before that, and divided after.
    */
   const struct tree_shader *undoes_perspective;
   bool has_memory; /* the target has CLEAR, READ and WRITE */
   /* If it is not 0, the budget outside rolled loops, while no lane may have left the loop. */
   unsigned straight_unroll_budget;
};

struct ssa_graph *ssa_build(struct compiler *c, const struct tree_shader *shader,
                            const struct ssa_options *options);

/* What to tell the user of a graph's `endless_loop`. */
#define SSA_ENDLESS_LOOP_MESSAGE "this loop can never end"
/* Fails the compile on one, for a target that needs no graph, and so has none of its limits. */
void ssa_refuse_endless_loop(struct compiler *c, const struct tree_shader *shader);

/* Makes the four components of that slot of outputs invariant. */
void ssa_make_invariant(struct ssa_graph *g, unsigned slot);
/* Sets `is_live` on what the outputs depend on, and clears it elsewhere. */
void ssa_mark_live(struct ssa_graph *g);
/* The loop that a phi or a result belongs to; NULL for any other value. */
struct ssa_loop *ssa_owning_loop(const struct ssa_value *v);
/* Sets the flags of the uniforms that bound the live loops. */
void ssa_find_loop_bounds(struct ssa_graph *g, bool *is_bound);

/* For each live loop with a counter. It counts no further than one past the limit. */
void ssa_count_iterations(struct ssa_graph *g, unsigned limit);
/* Sets `endless_loop` if only a counter could end some loop, live or not, and that stands still. */
void ssa_find_stalled_loop(struct ssa_graph *g);

/* Fails the compile if the graph breaks a rule above. */
void ssa_validate(const struct ssa_graph *g, const char *pass);
/* Marks what is live, then dumps and validates if the trace asks for it. */
void ssa_finish_pass(struct ssa_graph *g, const char *pass, unsigned trace_flags);

#endif
