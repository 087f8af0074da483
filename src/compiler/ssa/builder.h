/* What the files that build SSA from the IR tree share. */
#ifndef COMPILER_SSA_BUILDER_H
#define COMPILER_SSA_BUILDER_H

#include "compiler/ssa/ssa.h"
#include "util/map.h"

/* One component of a variable. */
struct cell {
   struct ssa_value *value; /* NULL until it is first written or read */
   uint32_t slot;           /* which of the variable's vectors it is in */
   uint16_t logged_depth;   /* the scopes up to this one know of it, or need not */
   uint8_t type : 4, row : 3;
   bool is_output : 1;
};

/* A cell that was written inside a scope. */
struct change {
   struct cell *cell;
   struct ssa_value *on_entry;
   struct ssa_value *on_exit;   /* in the lanes that have left the scope */
   struct ssa_value *last_exit; /* at the latest exit; `on_exit` has it in the lanes still inside */
   struct ssa_value *last_iteration; /* in a loop, at the end of the iteration before */
};

/* A branch or a label that encloses the statement being built. */
struct scope {
   const struct tree_statement *label; /* NULL for a branch */
   struct ssa_value *inside;           /* the lanes that took the branch, or have not left */
   bool has_exits;
   VECTOR(struct change) changes;
};

struct memory {
   struct map parts; /* from a variable to the detail of its accesses */
   unsigned words;
};

struct builder {
   struct ssa_graph *g;
   struct arena *arena;
   const struct ssa_options *options;
   struct cell **cells;         /* by variable index; NULL until the variable is used */
   VECTOR(struct scope) scopes; /* the first `depth` are open; the rest keep their memory */
   unsigned depth;
   bool is_reachable;
   unsigned outermost_exit; /* the least depth of a label that was jumped to; 0 for a discard */
   struct ssa_value *discarded;
   struct ssa_loop *loop;
   struct map rolled_loops;    /* the tree's loops that would not unroll */
   bool has_wasted_iterations; /* it found one of those, after unrolling some of it */
   /* One walk finds what belongs in memory, and the next keeps it there. */
   struct memory wanted_memory, memory;
   struct ssa_value *last_access;
   uint64_t work;
};

/* Counts components handled, and fails the compile past a limit. */
void builder_spend(struct builder *b, size_t work);

struct cell *builder_cells(struct builder *b, const struct tree_variable *variable);
/* The cell's value, with zero for one that was never written. */
struct ssa_value *builder_written(struct builder *b, const struct cell *cell,
                                  struct ssa_value *value);
void builder_write(struct builder *b, struct cell *cell, struct ssa_value *value);
struct ssa_value *builder_running_lanes(struct builder *b);

/* A variable index chooses among that many places in the variable. */
void builder_note_indexed_write(struct builder *b, const struct tree_variable *variable,
                                unsigned places);
/* These two accept any variable. */
bool builder_is_in_memory(const struct builder *b, const struct tree_variable *variable);
void builder_clear_memory(struct builder *b, const struct tree_variable *variable);
/* An index counts components. A write is for the running lanes in which the condition holds. */
struct ssa_value *builder_read_memory(struct builder *b, const struct tree_variable *variable,
                                      struct ssa_value *index, enum type_kind type);
void builder_write_memory(struct builder *b, const struct tree_variable *variable,
                          struct ssa_value *index, struct ssa_value *condition,
                          struct ssa_value *value);

/* The components of the expression's value. */
struct ssa_value **build_expression(struct builder *b, const struct tree_expression *e);
void build_assignment(struct builder *b, const struct tree_expression *target,
                      struct ssa_value *const *value);

struct operand {
   const struct type *type;
   struct ssa_value **components;
};

/* Each puts the components of a value of `type` in `result`. */
void build_operation(struct ssa_graph *g, enum operation operation, const struct operand *operands,
                     unsigned operand_count, const struct type *type, struct ssa_value **result);
void build_constructor(struct ssa_graph *g, const struct operand *operands, unsigned operand_count,
                       const struct type *type, struct ssa_value **result);
void build_texture(struct ssa_graph *g, struct texture_form form, const struct operand *operands,
                   const struct type *type, struct ssa_value **result);

/* ---- For build_operation() ---- */

/* One component of an operation that works on each alone. `kind` is that of the first operand. */
struct ssa_value *build_component(struct ssa_graph *g, enum operation operation,
                                  enum type_kind kind, value_list s);
struct ssa_value *build_equality(struct ssa_graph *g, struct ssa_value *a, struct ssa_value *b);
/* These take any of the packing functions, and the unpacking ones. */
struct ssa_value *build_packing(struct ssa_graph *g, enum operation operation, value_list pair);
void build_unpacking(struct ssa_graph *g, enum operation operation, struct ssa_value *word,
                     struct ssa_value **pair);

#endif
