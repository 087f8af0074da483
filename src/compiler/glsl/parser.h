/*
 * The parser, which checks types as it goes (GLSL 1.20 section 9). The parse_*.c files follow the
 * grammar, the check_*.c files make the expressions, and scope.c knows what the names mean.
 */
#ifndef COMPILER_GLSL_PARSER_H
#define COMPILER_GLSL_PARSER_H

#include "compiler/glsl/bounds.h"
#include "compiler/glsl/preprocessor.h"
#include "compiler/shader.h"
#include "util/map.h"

/* Fills in `shader`, whose source is set. */
void parse_shader(struct compiler *c, struct arbsl_shader *shader,
                  const struct arbsl_compile_options *options);

/* A variable or a struct in scope. */
struct binding {
   struct name *name;
   struct ast_variable *variable;  /* NULL for a struct */
   const struct type *type;        /* of a struct */
   unsigned depth;                 /* 0 for the global scope */
   struct binding *hidden;         /* of the same name */
   struct binding *previous;       /* of any name */
   bool is_member;                 /* it names that field of a block without an instance name */
   enum arbsl_precision precision; /* on the name of a built-in type: its default */
};

struct overload {
   struct ast_function *function;
   struct overload *next;
};

struct parser {
   struct compiler *c;
   struct arbsl_shader *shader;
   struct preprocessor pp;
   struct arbsl_language_limits limits;

   struct token token;
   /*
    * After a syntax error the token is put aside and TOKEN_END takes its place, so that every rule
    * returns, without further messages, to the one that can recover.
    */
   bool is_lost;
   bool is_lost_in_struct; /* then a '}' does not end the statement */
   struct token put_aside;
   unsigned open_braces, open_parentheses;
   unsigned nesting;

   struct binding *bindings; /* the latest */
   unsigned scope_depth;
   struct ast_function *function; /* whose body this is */
   bool has_return;
   unsigned loop_depth, switch_depth;
   unsigned dead_depth; /* the branches around this place that a constant condition rules out */
   struct ast_statement **tail; /* where the next statement goes */

   /* Read at the start of a statement, which then turned out to be an expression. */
   const struct type *constructed_type;
   struct position constructed_position;
   VECTOR(struct ast_expression *) arguments; /* of all the calls that are open */
   struct ast_expression invalid;             /* stands for any expression with an error */

   /* Each global and function, to the ast_uses that last got it: outside functions, and inside. */
   struct map users[2];
   const struct ast_variable *color_output; /* the last that was written */
   bool is_row_major;                       /* the default of blocks */
   unsigned stored_components;
   unsigned sequence_count; /* of comma operators so far, which an array's size must not have */
};

#define TYPE_OF_BOOL VECTOR_TYPE(TYPE_BOOL, 1)
#define TYPE_OF_INT VECTOR_TYPE(TYPE_INT, 1)

/* ---- Tokens and messages: parser.c ---- */

static inline struct position token_position(const struct parser *p)
{
   return pp_position(&p->pp, p->token.offset);
}

void next_token(struct parser *p);

static inline bool accept_token(struct parser *p, unsigned kind)
{
   if (p->token.kind != kind)
      return false;
   next_token(p);
   return true;
}

/* `kind` is a punctuator of one character. */
void expect_token(struct parser *p, char kind);
/* Whether a name comes next, in a place where nothing else can. */
bool at_name(struct parser *p);
/* NULL after an error. */
struct name *expect_name(struct parser *p);
/* A syntax error at the current token. */
void report_expected(struct parser *p, const char *wanted);
/* A syntax error for a name, already read, that stands where only a type can. */
void report_unknown_type(struct parser *p, struct position at, struct name *name);
/* If the parser is lost, skips to the end of a statement that began inside that many braces. */
void recover_statement(struct parser *p, unsigned open_braces);
/* Likewise to the ')' of an `if` or a loop that began inside that many parentheses. */
void recover_header(struct parser *p, unsigned open_parentheses);

/* Logs an error, unless the parser is lost. Returns the invalid expression. */
struct ast_expression *reject(struct parser *p, struct position at, const char *format, ...)
   PRINTF_LIKE(3, 4);
/* As compiler_tolerate(), unless the parser is lost. Returns whether the fault is forgiven. */
bool tolerate(struct parser *p, struct position at, const char *format, ...) PRINTF_LIKE(3, 4);
/* For messages. */
const char *type_text(struct parser *p, const struct type *type);

static inline bool has_features(const struct parser *p, unsigned features)
{
   return (p->pp.dialect.features & features) == features;
}

/* Whether it has them, or a lenient compile lends them. */
static inline bool may_use_features(const struct parser *p, unsigned features)
{
   return !(features & ~(p->pp.dialect.features | p->pp.dialect.lenient_features));
}

static inline bool has_rule(const struct parser *p, enum language_rule rule)
{
   return p->pp.dialect.language->rules & rule;
}

/* What the shader must do to get the features: "GLSL 1.20". */
const char *requirement_text(struct parser *p, unsigned features);
/* Says that `what` needs the features, if the shader lacks them. Returns may_use_features(). */
bool require_features(struct parser *p, struct position at, unsigned features, const char *what);
/* Ends the compile if `levels` more would pass MAX_NESTING. */
void check_nesting(struct parser *p, unsigned levels);

/* Counts a level of recursion, which the caller takes off `nesting` again. */
static inline void enter_nesting(struct parser *p)
{
   check_nesting(p, 1);
   p->nesting++;
}

/* ---- Names: scope.c ---- */

void open_scope(struct parser *p);
void close_scope(struct parser *p);
/* NULL if no variable or struct has that name. */
struct binding *find_binding(struct parser *p, struct name *name);
/* Says so if the name is kept for built-in things. */
void check_unreserved(struct parser *p, struct position at, const struct name *name);
struct name *intern_name(struct parser *p, const char *text);
/* Hides what the name meant until the current scope ends. */
struct binding *push_binding(struct parser *p, struct name *name);
/* Brings a variable, or else a struct, into the current scope. */
struct binding *bind_name(struct parser *p, struct position at, struct name *name,
                          struct ast_variable *variable, const struct type *type);
/* Complains once about each name. */
struct ast_expression *reject_undeclared(struct parser *p, struct position at, struct name *name);
/* Adds a variable or a call to the uses of the current function. */
void note_global(struct parser *p, struct ast_variable *variable);
void note_call(struct parser *p, const struct ast_expression *call);

/* ---- Built-in things: builtin_*.c ---- */

/* Fills in the variable or the type of `binding`. False if the shader has no such thing. */
bool find_builtin_variable(struct parser *p, const char *name, struct binding *binding);

/* A call as written. Checking converts the arguments in place. */
struct call {
   struct position position;
   const char *name;
   unsigned count;
   struct ast_expression **arguments;
};

/* NULL if no built-in function has that name. */
struct ast_expression *call_builtin(struct parser *p, const struct call *call);
struct ast_expression *call_lookup(struct parser *p, const struct call *call);
/* Whether the shader has a built-in function, or a lookup, of that name. */
bool is_builtin_function(const struct parser *p, const char *name);
bool is_lookup(const struct parser *p, const char *name);
bool has_lookup_signature(const struct parser *p, const struct ast_function *function);
/* Whether a built-in function of that name takes exactly these types. */
bool has_builtin_signature(const struct parser *p, const struct ast_function *function);

/* ---- Implicit conversions: check_conversion.c ---- */

/* How well a value of one type stands for another, from worst to best. */
enum conversion {
   CONVERSION_NONE,
   /* Only a lenient compile has these two, which do what a constructor would. */
   CONVERSION_CASTING,   /* between any of bool, int, uint and float */
   CONVERSION_RESHAPING, /* a vector loses components, or a scalar fills one */
   CONVERSION_WIDENING,  /* from an integer to a float (section 4.1.10) */
   CONVERSION_EXACT,
};

enum conversion find_conversion(const struct parser *p, const struct type *from,
                                const struct type *to);
/* The type that an operand takes beside one of the type `other`. */
const struct type *balanced_type(const struct parser *p, const struct type *type,
                                 const struct type *other);
/* There is such a conversion. It says so if the language lacks that. */
struct ast_expression *convert_to(struct parser *p, struct ast_expression *e,
                                  const struct type *type);
/* Converts the arguments to `types`, if there are as many and none needs less than `worst`. */
bool convert_arguments(struct parser *p, const struct call *call, const struct type *const *types,
                       unsigned count, enum conversion worst);
/* The value of `e` as `type`, or else an error that names it as `what`. */
struct ast_expression *require_type(struct parser *p, struct ast_expression *e,
                                    const struct type *type, const char *what);
/* Likewise as an int, or as a uint if it is one. */
struct ast_expression *require_integer(struct parser *p, struct ast_expression *e,
                                       const char *what);

/* ---- The grammar: parse_*.c ---- */

struct ast_expression *parse_expression(struct parser *p);
struct ast_expression *parse_assignment(struct parser *p);

struct layout {
   bool has_location, has_packing, has_matrix_order, is_row_major;
   unsigned location;
};

/* What the variables of one declaration share. */
struct specifier {
   struct position position;
   bool is_invariant, is_centroid, has_interpolation, defines_struct;
   enum arbsl_interpolation interpolation;
   struct layout layout;
   enum token_kind qualifier; /* of storage, or TOKEN_END */
   const char *qualifier_text;
   enum arbsl_precision precision;
   const struct type *type;
};

/* type_qualifier and precision_qualifier, after any first `invariant`. */
void parse_qualifiers(struct parser *p, struct specifier *specifier);
/* All zero unless `layout` comes next. */
struct layout parse_layout(struct parser *p);
/* A type. Unless `precision` is set, it becomes the one that stands before it, or the default. */
const struct type *parse_precise_type(struct parser *p, enum arbsl_precision *precision);
/* Says so if something of that type needs a precision, and has none. */
void require_precision(struct parser *p, struct position at, const struct type *type,
                       enum arbsl_precision precision);
/* "precision highp float", without the ';'. */
void parse_default_precision(struct parser *p);
/* The type, or the error type if a variable with those qualifiers cannot have it. */
const struct type *check_variable_type(struct parser *p, struct position at,
                                       const struct specifier *specifier, const struct type *type);
/* Reads a block from its name on, or the defaults for blocks. False if neither comes next. */
bool parse_block(struct parser *p, const struct specifier *specifier);
/* Reads from '{' to '}' into a struct or a block, and returns it or the error type. */
const struct type *parse_members(struct parser *p, struct position at, struct type *whole,
                                 bool is_row_major);

bool at_type(struct parser *p);
const struct type *parse_type(struct parser *p);
/* `element`, or an array of it if a '[' follows. */
const struct type *parse_array_suffix(struct parser *p, const struct type *element);
/* Checks the array against the language's rules and our limits. A `length` of 0 is unknown. */
const struct type *make_array_type(struct parser *p, struct position at, const struct type *element,
                                   unsigned length);
/* Says so, and gives the error type, if `what` has a type without a size. */
const struct type *require_sized(struct parser *p, struct position at, const struct type *type,
                                 const char *what);

/*
 * Reads a declaration or a function definition. In a function it may instead find that an
 * expression starts here: then it returns false, and parse_expression() must come next.
 */
bool parse_declaration(struct parser *p);
/* The condition of a loop, which may declare a variable. */
struct ast_expression *parse_loop_condition(struct parser *p);
/* For the definition of a struct that is the type of a parameter or a result. */
void check_struct_in_prototype(struct parser *p, struct position at);
/* Reads from the '(' on. */
void parse_function(struct parser *p, struct position at, struct name *name,
                    const struct specifier *result);
void check_recursion(struct parser *p);

/* Reads from '{' to '}' in the current scope, and returns the list. */
struct ast_statement *parse_braces(struct parser *p);
struct ast_statement *add_statement(struct parser *p, enum ast_statement_kind kind,
                                    struct position at);

/* ---- Expressions: check_*.c. An invalid operand gives an invalid result, and no message. ---- */

static inline bool is_invalid(const struct ast_expression *e)
{
   return e->type->kind == TYPE_ERROR;
}

/* Copies `model` and its operands, and works out what follows from them. */
struct ast_expression *make_expression(struct parser *p, const struct ast_expression *model);
struct ast_expression *make_scalar(struct parser *p, struct position at, enum type_kind kind,
                                   union arbsl_scalar value);
struct ast_expression *make_variable(struct parser *p, struct position at,
                                     struct ast_variable *variable);
/* The value of a name that is bound to a variable. */
struct ast_expression *make_named(struct parser *p, struct position at,
                                  const struct binding *binding);
/* `e` is a constant expression. */
const union arbsl_scalar *constant_value(struct parser *p, const struct ast_expression *e);

/* As a constructor of that type would. */
struct ast_expression *make_cast(struct parser *p, struct ast_expression *e,
                                 const struct type *type);
/* Records that a statement takes the value of `e`. make_expression() does so for operands. */
void note_read(struct parser *p, const struct ast_expression *e);
/* Records that `target` is written, or says why it cannot be. */
bool note_write(struct parser *p, const struct ast_expression *target);

struct ast_expression *check_index(struct parser *p, struct position at,
                                   struct ast_expression *whole, struct ast_expression *index);
struct ast_expression *check_selection(struct parser *p, struct position at,
                                       struct ast_expression *whole, const struct name *name);
struct ast_expression *check_method(struct parser *p, struct position at,
                                    struct ast_expression *whole, const struct name *name);

struct ast_expression *check_unary(struct parser *p, const struct token *op,
                                   struct ast_expression *operand);
/* `kind` is AST_ASSIGN for ++x, and AST_POSTFIX for x++. */
struct ast_expression *check_increment(struct parser *p, const struct token *op,
                                       enum ast_expression_kind kind,
                                       struct ast_expression *target);
/* Assignments and the comma too. */
struct ast_expression *check_binary(struct parser *p, const struct token *op,
                                    struct ast_expression *left, struct ast_expression *right);
struct ast_expression *check_conditional(struct parser *p, struct position at,
                                         struct ast_expression *condition,
                                         struct ast_expression *chosen,
                                         struct ast_expression *otherwise);

struct ast_expression *check_constructor(struct parser *p, const struct type *type,
                                         const struct call *call);
struct ast_expression *check_call(struct parser *p, struct name *name, const struct call *call);
/* Says that no function of that name takes these arguments. */
struct ast_expression *reject_arguments(struct parser *p, const struct call *call);

#endif
