/*
 * The IR tree: one stage with every call inlined. Expressions are pure and shallow, and only
 * statements change anything. Control flow is scoped labels: a block or a loop is a label, and a
 * jump leaves one that encloses it.
 */
#ifndef COMPILER_TREE_TREE_H
#define COMPILER_TREE_TREE_H

#include "compiler/compiler.h"
#include "compiler/interface.h"
#include "compiler/operations.h"
#include "compiler/types.h"
#include "util/map.h"

/*
 * A private variable starts as zero. A uniform block is one uniform, whose type (or its element)
 * `is_block`; std140.h lays it out.
 */
struct tree_variable {
   const char *name;
   const struct type *type;
   enum storage storage;
   unsigned location; /* see enum storage */
   unsigned index;    /* in the shader's list */
   bool is_global;    /* any other has a TREE_DECLARE */
   bool is_packed;    /* gl_ClipDistance, whose elements share slots, four to one */
   bool is_centroid;
   bool is_invariant;      /* only ever an output */
   bool has_interpolation; /* a colour without one follows the shade model */
   enum arbsl_interpolation interpolation;
   enum arbsl_precision precision;
   const struct position *position; /* of a global's declaration */
   bool is_temporary;               /* it is assigned once, and has no name in the source */
};

enum tree_expression_kind {
   TREE_CONSTANT,
   TREE_VARIABLE,
   TREE_FIELD,
   TREE_SWIZZLE,
   TREE_INDEX,
   TREE_OPERATION,
   TREE_TEXTURE,
   TREE_CONSTRUCT,
   TREE_SELECT, /* operands: a bool, and the values for true and for false */
};

/* Operands are as in the AST. Expressions never change, so statements may share them. */
struct tree_expression {
   enum tree_expression_kind kind;
   unsigned height;
   const struct type *type;
   const struct position *position;
   union {
      const union arbsl_scalar *value;
      const struct tree_variable *variable;
      unsigned field;
      uint8_t swizzle[4];
      enum operation operation;
      struct texture_form texture;
   };
   unsigned operand_count;
   const struct tree_expression *operands[];
};

/* The call that a block stands for, so that a back end can make a function of it again. */
struct tree_call {
   const char *name;
   const struct tree_variable *result; /* NULL for void */
   unsigned parameter_count;
   struct tree_parameter {
      const struct tree_variable *variable;
      bool is_copied_out;
   } parameters[];
};

enum tree_statement_kind {
   TREE_DECLARE, /* variable: it lives to the end of the list */
   TREE_ASSIGN,  /* target, value */
   TREE_IF,      /* value, body, otherwise */
   TREE_BLOCK,   /* body, and call if it has one */
   TREE_LOOP,    /* body, over and over until a jump leaves it */
   TREE_JUMP,    /* to the end of `label` */
   TREE_DISCARD,
};

struct tree_statement {
   enum tree_statement_kind kind;
   unsigned number; /* names a label in dumps */
   const struct position *position;
   struct tree_statement *next;
   union {
      const struct tree_variable *variable;
      const struct tree_expression *target;
      const struct tree_statement *label;
      const struct tree_call *call;
   };
   const struct tree_expression *value;
   struct tree_statement *body, *otherwise;
};

struct tree_shader {
   enum arbsl_stage stage;
   VECTOR(const struct tree_variable *) variables;
   struct map constant_names; /* of the values that are `const` variables in the source */
   struct tree_statement *body;
};

/* Whether the expression names a part of its first operand. */
static inline bool tree_is_part(const struct tree_expression *e)
{
   return e->kind == TREE_FIELD || e->kind == TREE_SWIZZLE || e->kind == TREE_INDEX;
}

/* What the expression is a part of, or else itself. */
static inline const struct tree_expression *tree_whole(const struct tree_expression *e)
{
   while (tree_is_part(e))
      e = e->operands[0];
   return e;
}

/* Whether the source declares that one of its outputs is. */
static inline bool tree_has_invariant_output(const struct tree_shader *shader)
{
   VECTOR_FOREACH (variable, &shader->variables)
      if ((*variable)->is_invariant)
         return true;
   return false;
}

/* The output that starts at that slot; NULL if there is none, or no shader. */
static inline const struct tree_variable *tree_find_output(const struct tree_shader *shader,
                                                           unsigned slot)
{
   for (unsigned i = 0; shader && i < shader->variables.count; i++) {
      const struct tree_variable *variable = shader->variables.items[i];
      if (variable->storage == STORAGE_OUTPUT && variable->location == slot)
         return variable;
   }
   return NULL;
}

/* Whether the input that has the slot is declared with that qualifier. */
static inline bool tree_interpolates(const struct tree_shader *fragment, unsigned slot,
                                     enum arbsl_interpolation interpolation)
{
   VECTOR_FOREACH (item, &fragment->variables)
      if ((*item)->storage == STORAGE_INPUT && (*item)->has_interpolation &&
          slot - (*item)->location < type_slot_count((*item)->type))
         return (*item)->interpolation == interpolation;
   return false;
}

void tree_print(struct text *text, const struct tree_shader *shader);
/* Fails the compile if the tree breaks a rule above. */
void tree_validate(struct compiler *c, const struct tree_shader *shader);

#endif
