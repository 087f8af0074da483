/* What generate_expression.c and generate_statement.c share. */
#ifndef COMPILER_TREE_GENERATOR_H
#define COMPILER_TREE_GENERATOR_H

#include "compiler/tree/generate.h"
#include "compiler/tree/tree.h"

/* Where each kind of jump goes from the statement being generated. */
struct jump_targets {
   const struct tree_statement *on_break, *on_continue, *on_return;
   const struct tree_expression *result; /* takes the value of `return` */
};

struct generator {
   struct compiler *c;
   struct arena *arena; /* of the tree */
   const struct linked_stage *linked;
   struct tree_shader *shader;
   struct map variables; /* each symbol and local ast_variable, to an expression that names it */
   struct tree_statement **tail; /* where the next statement goes */
   struct jump_targets targets;
   VECTOR(const struct ast_expression *) chain; /* links that wait for their first operand */
   const struct position *position;             /* that new nodes get */
   unsigned depth, node_count, label_count;
};

/* Each counts against a limit, and fails the compile past it. */
void *generator_new_node(struct generator *g, size_t size);
void generator_descend(struct generator *g);

struct tree_statement *emit_statement(struct generator *g, enum tree_statement_kind kind);
void emit_assign(struct generator *g, const struct tree_expression *target,
                 const struct tree_expression *value);
/* Returns an expression that names the new variable. */
const struct tree_expression *emit_declare(struct generator *g, const char *name,
                                           const struct type *type, enum arbsl_precision precision);
/* Emits a block that `return` leaves, after putting its value in `result`. */
struct tree_statement *emit_function_body(struct generator *g, const struct ast_function *function,
                                          const struct tree_expression *result);

/* The value as it is now, whatever statements follow. */
const struct tree_expression *generate_saved(struct generator *g,
                                             const struct tree_expression *value);
/* `either || selector == label`, where `either` may be NULL. */
const struct tree_expression *generate_match(struct generator *g,
                                             const struct tree_expression *either,
                                             const struct tree_expression *selector,
                                             const struct ast_expression *label);
const struct tree_expression *generate_unary(struct generator *g, enum operation operation,
                                             const struct tree_expression *operand);
/* Emits the side effects, and returns what is left to compute; NULL for void. */
const struct tree_expression *generate_value(struct generator *g, const struct ast_expression *e);
void generate_effects(struct generator *g, const struct ast_expression *e);
const struct tree_expression *generate_variable(struct generator *g,
                                                const struct ast_variable *variable);
/* From here on, the symbol stands for a private copy of itself. */
void generate_copy(struct generator *g, const struct symbol *symbol);
const struct tree_expression *generate_new_variable(struct generator *g,
                                                    struct tree_variable variable);

#endif
