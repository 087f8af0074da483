/* GLSL types, shared by the AST and the IR tree. */
#ifndef COMPILER_TYPES_H
#define COMPILER_TYPES_H

#include <arbsl/arbsl.h>

#include "util/text.h"

enum type_kind {
   TYPE_FLOAT = ARBSL_FLOAT,
   TYPE_INT = ARBSL_INT,
   TYPE_UINT = ARBSL_UINT,
   TYPE_BOOL = ARBSL_BOOL,
   TYPE_SAMPLER = ARBSL_SAMPLER,
   TYPE_STRUCT,
   TYPE_ARRAY,
   TYPE_VOID,
   TYPE_ERROR, /* of an expression that was already complained about */
};

struct field {
   const char *name;
   const struct type *type;
   unsigned offset; /* in components */
   enum arbsl_precision precision;
   bool is_row_major; /* of a block's member; it holds for the matrices at any depth in it */
};

/*
 * A value is its components in order, without gaps: elements, fields, columns, rows. A sampler is
 * one component.
 */
struct type {
   enum type_kind kind;
   const char *name;       /* NULL for an array */
   unsigned size;          /* in components; 0 for an array whose length is not known yet */
   unsigned rows, columns; /* both 1 for a scalar or a sampler; 0 for a struct or an array */
   unsigned length;        /* an array's elements (0 if not known yet), or a struct's fields */
   const struct type *element;
   const struct field *fields;
   enum arbsl_texture_target target;
   bool shadow;
   enum type_kind sampled; /* what a sampler's texels are */
   bool is_block;          /* a struct that stands for a uniform block, and has its name */
   bool has_sampler_field; /* at any depth */
   bool has_array_field;   /* likewise */
   uint8_t struct_depth;   /* 1 for a struct that holds no other */
};

enum { TEXTURE_TARGET_COUNT = ARBSL_TEXTURE_2D_ARRAY + 1, CUBE_FACES = 6 };

extern const struct type type_void, type_error;
extern const struct type vector_types[TYPE_BOOL + 1][4], matrix_types[3][3];
/* The shadow samplers are in the place of those of bools. */
extern const struct type sampler_types[TYPE_BOOL + 1][TEXTURE_TARGET_COUNT];

/* As type_basic(), for the initialisers of static tables. */
#define VECTOR_TYPE(kind, rows) (&vector_types[kind][(rows)-1])
#define MATRIX_TYPE(columns, rows) (&matrix_types[(columns)-2][(rows)-2])
#define SAMPLER_TYPE(kind, target) (&sampler_types[kind][ARBSL_TEXTURE_##target])
#define SHADOW_TYPE(target) SAMPLER_TYPE(TYPE_BOOL, target)

/* A scalar, vector or matrix. There is one object for each, so they compare as pointers. */
const struct type *type_basic(enum type_kind kind, unsigned rows, unsigned columns);
const struct type *type_array(struct arena *arena, const struct type *element, unsigned length);
/* What `[]` gives: an element, a column or a component. */
const struct type *type_indexed(const struct type *type);
/* How many of those there are. */
unsigned type_index_count(const struct type *type);
/* The slots that a value takes: one for each vector. */
unsigned type_slot_count(const struct type *type);
/* Arrays are equal by element and length, structs only to themselves. */
bool type_equal(const struct type *a, const struct type *b);
void type_print(struct text *text, const struct type *type);
const char *type_spelling(struct arena *arena, const struct type *type);
/* One component. JSON has no Inf or NaN, so those become strings. */
void type_print_json(struct text *text, enum type_kind kind, union arbsl_scalar number);
/* As a constructor. Returns what follows the components that it printed. */
const union arbsl_scalar *type_print_value(struct text *text, const struct type *type,
                                           const union arbsl_scalar *value);

/* Sets of kinds, with a bit for each. */
enum {
   NUMERIC_KINDS = 1 << TYPE_FLOAT | 1 << TYPE_INT | 1 << TYPE_UINT,
   BASIC_KINDS = NUMERIC_KINDS | 1 << TYPE_BOOL,
};

static inline bool type_is_basic(const struct type *type)
{
   return BASIC_KINDS >> type->kind & 1;
}

static inline bool type_is_numeric(const struct type *type)
{
   return NUMERIC_KINDS >> type->kind & 1;
}

static inline bool type_is_integer(const struct type *type)
{
   return type->kind == TYPE_INT || type->kind == TYPE_UINT;
}

static inline bool type_is_matrix(const struct type *type)
{
   return type->columns > 1;
}

/* An array's element, or else the type itself. */
static inline const struct type *type_without_array(const struct type *type)
{
   return type->element ? type->element : type;
}

static inline bool type_is_aggregate(const struct type *type)
{
   return type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY;
}

/* An aggregate's element or field. */
static inline const struct type *type_member(const struct type *type, unsigned index)
{
   return type->element ? type->element : type->fields[index].type;
}

static inline bool type_holds_sampler(const struct type *type)
{
   type = type_without_array(type);
   return type->kind == TYPE_SAMPLER || type->has_sampler_field;
}

static inline bool type_is_unsized(const struct type *type)
{
   return type->kind == TYPE_ARRAY && !type->length;
}

/* The coordinates within one layer, as in a gradient or an offset. */
unsigned texture_dimensions(enum arbsl_texture_target target);

static inline bool texture_has_layers(enum arbsl_texture_target target)
{
   return target == ARBSL_TEXTURE_1D_ARRAY || target == ARBSL_TEXTURE_2D_ARRAY;
}

#endif
