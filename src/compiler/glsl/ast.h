/*
 * The typed syntax tree of one shader. It never changes once the shader is compiled, since many
 * programs may link it. Every implicit conversion of an operand is an AST_CONSTRUCT.
 *
 * A path from a root passes through at most MAX_NESTING nodes, not counting steps into the first
 * operand of a chain (see ast_is_chained()), so walkers loop over those and recurse elsewhere.
 */
#ifndef COMPILER_GLSL_AST_H
#define COMPILER_GLSL_AST_H

#include "compiler/compiler.h"
#include "compiler/interface.h"
#include "compiler/operations.h"
#include "compiler/types.h"

enum parameter_direction { PARAMETER_IN = 1 << 0, PARAMETER_OUT = 1 << 1 };

struct ast_variable {
   const char *name;
   struct position position;
   const struct type *type; /* only a global's may be an array without a length */
   enum storage storage;
   bool is_global;                  /* then it stands for a linked symbol, unless is_constant */
   bool is_constant;                /* `value` is all that there is to it */
   bool is_read_only;               /* declared `const`, and no write was tolerated */
   unsigned direction;              /* of a parameter */
   const union arbsl_scalar *value; /* of a constant, or a uniform's initialiser; else NULL */
   enum arbsl_precision precision;

   /* Of a global. */
   bool is_builtin;
   bool is_invariant, is_centroid, has_interpolation;
   enum arbsl_interpolation interpolation;
   bool has_instance_name;   /* of a block, whose `name` is that of its type */
   bool has_location;        /* from a layout qualifier */
   bool is_read, is_written; /* anywhere in the shader, even in code that never runs */
   unsigned location;        /* that one, or a built-in variable's: see enum storage */
   unsigned longest;         /* the length that a built-in array without a size may get */
   unsigned used_length;     /* of an array: one more than its highest constant index, or 0 */
   bool is_used_whole;       /* of an array: it is indexed by a variable, or is itself an operand */
};

enum ast_expression_kind {
   AST_CONSTANT,
   AST_VARIABLE,
   AST_FIELD,
   AST_SWIZZLE,
   AST_INDEX,     /* operands: an array, matrix or vector, and the index */
   AST_OPERATION, /* a scalar operand may stand beside vectors and matrices */
   AST_TEXTURE,
   AST_CONSTRUCT,
   AST_CALL,
   AST_ASSIGN,  /* operands: target and value; `operation` is OP_NONE, or that of += and ++x */
   AST_POSTFIX, /* x++ and x--: as AST_ASSIGN of a constant 1, but yields the old value */
   AST_MODF,    /* operands: the number, and the target of its whole part */
   AST_AND,
   AST_OR,
   AST_CONDITIONAL,
   AST_SEQUENCE, /* two operands */
};

struct ast_expression {
   enum ast_expression_kind kind;
   bool is_constant; /* a constant expression, in GLSL's sense */
   bool is_foldable; /* it has a constant value, even if the language does not say so */
   bool has_effects; /* it, or an operand at any depth, assigns or calls */
   uint16_t height;  /* the nodes on the longest path down, as counted above */
   struct position position;
   const struct type *type;
   unsigned operand_count;
   struct ast_expression **operands;
   union {
      const union arbsl_scalar *value;
      struct ast_variable *variable;
      unsigned field;
      uint8_t swizzle[4];
      enum operation operation;
      struct texture_form texture;
      /* The argument of an `out` parameter is a bare lvalue, whose type may need a conversion. */
      struct ast_function *function;
   };
};

/* Whether operands[0] may be the end of a chain as long as MAX_CHAIN. */
static inline bool ast_is_chained(const struct ast_expression *e)
{
   return e->operand_count == 2 && (e->kind == AST_OPERATION || e->kind == AST_AND ||
                                    e->kind == AST_OR || e->kind == AST_SEQUENCE);
}

/* Whether it names a part of operands[0]. */
static inline bool ast_is_part(const struct ast_expression *e)
{
   return e->kind == AST_FIELD || e->kind == AST_SWIZZLE || e->kind == AST_INDEX;
}

enum ast_statement_kind {
   AST_EVALUATE, /* expression */
   AST_DECLARE,  /* variable, and expression if it has an initialiser; constants have none */
   AST_BLOCK,    /* body */
   AST_IF,       /* expression, body, otherwise */
   AST_FIRST_OF, /* a long run of `else if`; body: those, with no `otherwise`; otherwise: the last
                    `else` */
   AST_LOOP,     /* expression (NULL: true), body, step; a block around it holds what it declares */
   AST_SWITCH,   /* expression, body */
   AST_CASE, /* directly in a switch's body; expression: an AST_CONSTANT, or NULL for `default` */
   AST_BREAK,
   AST_CONTINUE,
   AST_RETURN, /* expression, if any */
   AST_DISCARD,
};

static inline bool ast_is_jump(enum ast_statement_kind kind)
{
   return kind == AST_BREAK || kind == AST_CONTINUE || kind == AST_RETURN || kind == AST_DISCARD;
}

/* Lists of statements are linked by `next`, and NULL is the empty one. */
struct ast_statement {
   enum ast_statement_kind kind;
   bool tests_last; /* a do-while loop */
   struct position position;
   struct ast_statement *next;
   struct ast_variable *variable;
   struct ast_expression *expression, *step;
   struct ast_statement *body, *otherwise;
};

/* What a function's body names, each thing once, in order of first mention. */
struct ast_uses {
   VECTOR(struct ast_variable *) globals;       /* but for constants */
   VECTOR(const struct ast_expression *) calls; /* the first AST_CALL of each function */
};

struct ast_function {
   const char *name;
   struct position position;
   const struct type *return_type;
   enum arbsl_precision return_precision;
   unsigned parameter_count;
   struct ast_variable **parameters; /* those of the definition, if this shader has it */
   bool is_defined;
   bool is_needed; /* it is called other than in a branch that a constant condition rules out */
   struct ast_statement *body;
   struct ast_uses uses;
};

#endif
