/* The signatures of the built-in functions but for lookups (section 8 of each language). */
#include "compiler/glsl/parser.h"

enum { MAX_OPERANDS = 3 };

/* A size from 1 to 4, or one of these, which is the same wherever a signature has it. */
enum { ANY_N = 5, SEVERAL_N, SEVERAL_M };

/* A set of types. No rows mean no type at all. */
struct pattern {
   uint8_t kind, rows, columns;
};

/* clang-format off */
#define GEN      {TYPE_FLOAT, ANY_N, 1}
#define IGEN     {TYPE_INT, ANY_N, 1}
#define UGEN     {TYPE_UINT, ANY_N, 1}
#define BGEN     {TYPE_BOOL, ANY_N, 1}
#define VEC      {TYPE_FLOAT, SEVERAL_N, 1}
#define IVEC     {TYPE_INT, SEVERAL_N, 1}
#define UVEC     {TYPE_UINT, SEVERAL_N, 1}
#define BVEC     {TYPE_BOOL, SEVERAL_N, 1}
#define ROW      {TYPE_FLOAT, SEVERAL_M, 1}
#define MAT      {TYPE_FLOAT, SEVERAL_N, SEVERAL_M}
#define FLIPPED  {TYPE_FLOAT, SEVERAL_M, SEVERAL_N}
#define SQUARE   {TYPE_FLOAT, SEVERAL_N, SEVERAL_N}
#define FLOAT    {TYPE_FLOAT, 1, 1}
#define INT      {TYPE_INT, 1, 1}
#define UINT     {TYPE_UINT, 1, 1}
#define BOOL     {TYPE_BOOL, 1, 1}
#define SIZED(n) {TYPE_FLOAT, n, 1}

enum {
   INTEGERS = FEATURE_INTEGER_FUNCTIONS,
   DERIVATIVES = FEATURE_FRAGMENT | FEATURE_DERIVATIVES,
   MODERN = FEATURE_MODERN,
   LATE = FEATURE_LATE_FUNCTIONS,
};

/*
 * The first row that fits is taken, so one that needs no conversion comes first. The integer forms
 * of abs() to clamp() are from GLSL 1.30, but drivers offer them in every desktop version, and
 * shaders rely on that.
 */
static const struct signature {
   char name[20];
   enum operation operation;
   struct pattern result, parameters[3];
   unsigned needs;
} signatures[] = {
   {"radians",          OP_RADIANS,          GEN,      .parameters = {GEN}},
   {"degrees",          OP_DEGREES,          GEN,      .parameters = {GEN}},
   {"sin",              OP_SIN,              GEN,      .parameters = {GEN}},
   {"cos",              OP_COS,              GEN,      .parameters = {GEN}},
   {"tan",              OP_TAN,              GEN,      .parameters = {GEN}},
   {"asin",             OP_ASIN,             GEN,      .parameters = {GEN}},
   {"acos",             OP_ACOS,             GEN,      .parameters = {GEN}},
   {"atan",             OP_ATAN,             GEN,      .parameters = {GEN}},
   {"atan",             OP_ATAN2,            GEN,      .parameters = {GEN, GEN}},
   {"pow",              OP_POW,              GEN,      .parameters = {GEN, GEN}},
   {"exp",              OP_EXP,              GEN,      .parameters = {GEN}},
   {"log",              OP_LOG,              GEN,      .parameters = {GEN}},
   {"exp2",             OP_EXP2,             GEN,      .parameters = {GEN}},
   {"log2",             OP_LOG2,             GEN,      .parameters = {GEN}},
   {"sqrt",             OP_SQRT,             GEN,      .parameters = {GEN}},
   {"inversesqrt",      OP_INVERSE_SQRT,     GEN,      .parameters = {GEN}},
   {"abs",              OP_ABS,              IGEN,     .parameters = {IGEN}, .needs = INTEGERS},
   {"abs",              OP_ABS,              GEN,      .parameters = {GEN}},
   {"sign",             OP_SIGN,             IGEN,     .parameters = {IGEN}, .needs = INTEGERS},
   {"sign",             OP_SIGN,             GEN,      .parameters = {GEN}},
   {"floor",            OP_FLOOR,            GEN,      .parameters = {GEN}},
   {"ceil",             OP_CEIL,             GEN,      .parameters = {GEN}},
   {"fract",            OP_FRACT,            GEN,      .parameters = {GEN}},
   {"mod",              OP_MOD,              GEN,      .parameters = {GEN, GEN}},
   {"mod",              OP_MOD,              VEC,      .parameters = {VEC, FLOAT}},
   {"min",              OP_MIN,              IGEN,     .parameters = {IGEN, IGEN},
    .needs = INTEGERS},
   {"min",              OP_MIN,              UGEN,     .parameters = {UGEN, UGEN}},
   {"min",              OP_MIN,              IVEC,     .parameters = {IVEC, INT},
    .needs = INTEGERS},
   {"min",              OP_MIN,              UVEC,     .parameters = {UVEC, UINT}},
   {"min",              OP_MIN,              GEN,      .parameters = {GEN, GEN}},
   {"min",              OP_MIN,              VEC,      .parameters = {VEC, FLOAT}},
   {"max",              OP_MAX,              IGEN,     .parameters = {IGEN, IGEN},
    .needs = INTEGERS},
   {"max",              OP_MAX,              UGEN,     .parameters = {UGEN, UGEN}},
   {"max",              OP_MAX,              IVEC,     .parameters = {IVEC, INT},
    .needs = INTEGERS},
   {"max",              OP_MAX,              UVEC,     .parameters = {UVEC, UINT}},
   {"max",              OP_MAX,              GEN,      .parameters = {GEN, GEN}},
   {"max",              OP_MAX,              VEC,      .parameters = {VEC, FLOAT}},
   {"clamp",            OP_CLAMP,            IGEN,     .parameters = {IGEN, IGEN, IGEN},
    .needs = INTEGERS},
   {"clamp",            OP_CLAMP,            UGEN,     .parameters = {UGEN, UGEN, UGEN}},
   {"clamp",            OP_CLAMP,            IVEC,     .parameters = {IVEC, INT, INT},
    .needs = INTEGERS},
   {"clamp",            OP_CLAMP,            UVEC,     .parameters = {UVEC, UINT, UINT}},
   {"clamp",            OP_CLAMP,            GEN,      .parameters = {GEN, GEN, GEN}},
   {"clamp",            OP_CLAMP,            VEC,      .parameters = {VEC, FLOAT, FLOAT}},
   {"mix",              OP_MIX,              GEN,      .parameters = {GEN, GEN, GEN}},
   {"mix",              OP_MIX,              VEC,      .parameters = {VEC, VEC, FLOAT}},
   {"step",             OP_STEP,             GEN,      .parameters = {GEN, GEN}},
   {"step",             OP_STEP,             VEC,      .parameters = {FLOAT, VEC}},
   {"smoothstep",       OP_SMOOTHSTEP,       GEN,      .parameters = {GEN, GEN, GEN}},
   {"smoothstep",       OP_SMOOTHSTEP,       VEC,      .parameters = {FLOAT, FLOAT, VEC}},
   {"length",           OP_LENGTH,           FLOAT,    .parameters = {GEN}},
   {"distance",         OP_DISTANCE,         FLOAT,    .parameters = {GEN, GEN}},
   {"dot",              OP_DOT,              FLOAT,    .parameters = {GEN, GEN}},
   {"cross",            OP_CROSS,            SIZED(3), .parameters = {SIZED(3), SIZED(3)}},
   {"normalize",        OP_NORMALIZE,        GEN,      .parameters = {GEN}},
   {"faceforward",      OP_FACEFORWARD,      GEN,      .parameters = {GEN, GEN, GEN}},
   {"reflect",          OP_REFLECT,          GEN,      .parameters = {GEN, GEN}},
   {"refract",          OP_REFRACT,          GEN,      .parameters = {GEN, GEN, FLOAT}},
   {"matrixCompMult",   OP_MATRIX_COMP_MULT, MAT,      .parameters = {MAT, MAT}},
   {"outerProduct",     OP_OUTER_PRODUCT,    MAT,      .parameters = {VEC, ROW},
    .needs = FEATURE_GENERAL_MATRICES},
   {"transpose",        OP_TRANSPOSE,        FLIPPED,  .parameters = {MAT},
    .needs = FEATURE_GENERAL_MATRICES},
   {"lessThan",         OP_LESS,             BVEC,     .parameters = {IVEC, IVEC}},
   {"lessThan",         OP_LESS,             BVEC,     .parameters = {UVEC, UVEC}},
   {"lessThan",         OP_LESS,             BVEC,     .parameters = {VEC, VEC}},
   {"lessThanEqual",    OP_LESS_EQUAL,       BVEC,     .parameters = {IVEC, IVEC}},
   {"lessThanEqual",    OP_LESS_EQUAL,       BVEC,     .parameters = {UVEC, UVEC}},
   {"lessThanEqual",    OP_LESS_EQUAL,       BVEC,     .parameters = {VEC, VEC}},
   {"greaterThan",      OP_GREATER,          BVEC,     .parameters = {IVEC, IVEC}},
   {"greaterThan",      OP_GREATER,          BVEC,     .parameters = {UVEC, UVEC}},
   {"greaterThan",      OP_GREATER,          BVEC,     .parameters = {VEC, VEC}},
   {"greaterThanEqual", OP_GREATER_EQUAL,    BVEC,     .parameters = {IVEC, IVEC}},
   {"greaterThanEqual", OP_GREATER_EQUAL,    BVEC,     .parameters = {UVEC, UVEC}},
   {"greaterThanEqual", OP_GREATER_EQUAL,    BVEC,     .parameters = {VEC, VEC}},
   {"equal",            OP_EQUAL,            BVEC,     .parameters = {IVEC, IVEC}},
   {"equal",            OP_EQUAL,            BVEC,     .parameters = {UVEC, UVEC}},
   {"equal",            OP_EQUAL,            BVEC,     .parameters = {VEC, VEC}},
   {"equal",            OP_EQUAL,            BVEC,     .parameters = {BVEC, BVEC}},
   {"notEqual",         OP_NOT_EQUAL,        BVEC,     .parameters = {IVEC, IVEC}},
   {"notEqual",         OP_NOT_EQUAL,        BVEC,     .parameters = {UVEC, UVEC}},
   {"notEqual",         OP_NOT_EQUAL,        BVEC,     .parameters = {VEC, VEC}},
   {"notEqual",         OP_NOT_EQUAL,        BVEC,     .parameters = {BVEC, BVEC}},
   {"any",              OP_ANY,              BOOL,     .parameters = {BVEC}},
   {"all",              OP_ALL,              BOOL,     .parameters = {BVEC}},
   {"not",              OP_NOT,              BVEC,     .parameters = {BVEC}},
   {"dFdx",             OP_DFDX,             GEN,      .parameters = {GEN}, .needs = DERIVATIVES},
   {"dFdy",             OP_DFDY,             GEN,      .parameters = {GEN}, .needs = DERIVATIVES},
   {"fwidth",           OP_FWIDTH,           GEN,      .parameters = {GEN}, .needs = DERIVATIVES},
   {"noise1",           OP_NOISE,            FLOAT,    .parameters = {GEN},
    .needs = FEATURE_DESKTOP},
   {"noise2",           OP_NOISE,            SIZED(2), .parameters = {GEN},
    .needs = FEATURE_DESKTOP},
   {"noise3",           OP_NOISE,            SIZED(3), .parameters = {GEN},
    .needs = FEATURE_DESKTOP},
   {"noise4",           OP_NOISE,            SIZED(4), .parameters = {GEN},
    .needs = FEATURE_DESKTOP},
   {"sinh",             OP_SINH,             GEN,      .parameters = {GEN}, .needs = MODERN},
   {"cosh",             OP_COSH,             GEN,      .parameters = {GEN}, .needs = MODERN},
   {"tanh",             OP_TANH,             GEN,      .parameters = {GEN}, .needs = MODERN},
   {"asinh",            OP_ASINH,            GEN,      .parameters = {GEN}, .needs = MODERN},
   {"acosh",            OP_ACOSH,            GEN,      .parameters = {GEN}, .needs = MODERN},
   {"atanh",            OP_ATANH,            GEN,      .parameters = {GEN}, .needs = MODERN},
   {"trunc",            OP_TRUNC,            GEN,      .parameters = {GEN}, .needs = MODERN},
   {"round",            OP_ROUND,            GEN,      .parameters = {GEN}, .needs = MODERN},
   {"roundEven",        OP_ROUND,            GEN,      .parameters = {GEN}, .needs = MODERN},
   {"isnan",            OP_IS_NAN,           BGEN,     .parameters = {GEN}, .needs = MODERN},
   {"isinf",            OP_IS_INF,           BGEN,     .parameters = {GEN}, .needs = MODERN},
   {"mix",              OP_CHOOSE,           GEN,      .parameters = {GEN, GEN, BGEN},
    .needs = MODERN},
   {"floatBitsToInt",   OP_BIT_CAST,         IGEN,     .parameters = {GEN},
    .needs = FEATURE_BIT_CASTS},
   {"floatBitsToUint",  OP_BIT_CAST,         UGEN,     .parameters = {GEN},
    .needs = FEATURE_BIT_CASTS},
   {"intBitsToFloat",   OP_BIT_CAST,         GEN,      .parameters = {IGEN},
    .needs = FEATURE_BIT_CASTS},
   {"uintBitsToFloat",  OP_BIT_CAST,         GEN,      .parameters = {UGEN},
    .needs = FEATURE_BIT_CASTS},
   {"packSnorm2x16",    OP_PACK_SNORM,       UINT,     .parameters = {SIZED(2)}, .needs = LATE},
   {"unpackSnorm2x16",  OP_UNPACK_SNORM,     SIZED(2), .parameters = {UINT}, .needs = LATE},
   {"packUnorm2x16",    OP_PACK_UNORM,       UINT,     .parameters = {SIZED(2)}, .needs = LATE},
   {"unpackUnorm2x16",  OP_UNPACK_UNORM,     SIZED(2), .parameters = {UINT}, .needs = LATE},
   {"packHalf2x16",     OP_PACK_HALF,        UINT,     .parameters = {SIZED(2)}, .needs = LATE},
   {"unpackHalf2x16",   OP_UNPACK_HALF,      SIZED(2), .parameters = {UINT}, .needs = LATE},
   {"determinant",      OP_DETERMINANT,      FLOAT,    .parameters = {SQUARE}, .needs = LATE},
   {"inverse",          OP_INVERSE,          SQUARE,   .parameters = {SQUARE}, .needs = LATE},
   {"lerp",             OP_MIX,              GEN,      .parameters = {GEN, GEN, GEN},
    .needs = FEATURE_CG},
   {"lerp",             OP_MIX,              VEC,      .parameters = {VEC, VEC, FLOAT},
    .needs = FEATURE_CG},
   {"frac",             OP_FRACT,            GEN,      .parameters = {GEN}, .needs = FEATURE_CG},
   {"atan2",            OP_ATAN2,            GEN,      .parameters = {GEN, GEN},
    .needs = FEATURE_CG},
   {"rsqrt",            OP_INVERSE_SQRT,     GEN,      .parameters = {GEN}, .needs = FEATURE_CG},
};
/* clang-format on */

/* ---- Arithmetic ---- */

/* What N and M have come to stand for; 0 until then. */
struct sizes {
   unsigned n, m;
};

/* The size that `size` stands for. If that is still open, it becomes the nearest to `given`. */
static unsigned settle(struct sizes *sizes, unsigned size, unsigned given)
{
   if (size < ANY_N)
      return size;
   unsigned *settled = size == SEVERAL_M ? &sizes->m : &sizes->n;
   if (!*settled)
      *settled = MAX2(given, size == ANY_N ? 1U : 2U);
   return *settled;
}

static const struct type *instantiate(struct pattern pattern, struct sizes *sizes,
                                      const struct type *given)
{
   return type_basic(pattern.kind, settle(sizes, pattern.rows, given->rows),
                     settle(sizes, pattern.columns, given->columns));
}

/* Lists the parameters that suit arguments of the `given` types best, and returns their number. */
static unsigned list_parameters(const struct signature *signature, struct sizes *sizes,
                                const struct type *const *given, const struct type **types)
{
   unsigned count = 0;
   for (; count < MAX_OPERANDS && signature->parameters[count].rows; count++)
      types[count] =
         instantiate(signature->parameters[count], sizes, given[count] ? given[count] : &type_void);
   return count;
}

/* NULL if the arguments do not fit. Those that are reshaped follow the shortest vector. */
static struct ast_expression *call_signature(struct parser *p, const struct signature *signature,
                                             const struct call *call, enum conversion worst)
{
   const struct type *given[MAX_OPERANDS] = {0}, *types[MAX_OPERANDS];
   struct sizes sizes = {0};
   for (unsigned i = 0; i < MIN2(call->count, MAX_OPERANDS); i++) {
      given[i] = call->arguments[i]->type;
      if (worst == CONVERSION_RESHAPING && given[i]->rows > 1 &&
          (!sizes.n || given[i]->rows < sizes.n))
         sizes.n = given[i]->rows;
   }
   unsigned count = list_parameters(signature, &sizes, given, types);
   if (!convert_arguments(p, call, types, count, worst))
      return NULL;
   require_features(p, call->position, signature->needs, call->name);

   struct ast_expression *e = make_expression(
      p, &(struct ast_expression){AST_OPERATION, .position = call->position,
                                  .type = instantiate(signature->result, &sizes, &type_void),
                                  .operand_count = count, .operands = call->arguments,
                                  .operation = signature->operation});
   if (e->operation == OP_NOISE)
      compiler_warning(p->c, call->position, "%s() always returns 0", call->name);
   e->is_foldable &= e->operation != OP_NOISE;
   e->is_constant &= e->is_foldable && has_features(p, FEATURE_CONSTANT_CALLS);
   return e;
}

/* ---- The functions that are no operation ---- */

static struct ast_expression *builtin_variable(struct parser *p, struct position at,
                                               const char *text)
{
   struct ast_variable *variable = find_binding(p, intern_name(p, text))->variable;
   return variable ? make_variable(p, at, variable) : &p->invalid;
}

static struct ast_expression *call_ftransform(struct parser *p, const struct call *call)
{
   struct position at = call->position;
   if (call->count)
      return reject_arguments(p, call);
   if (!require_features(p, at, FEATURE_VERTEX | FEATURE_DESKTOP, call->name))
      return &p->invalid;
   struct ast_expression *matrix = builtin_variable(p, at, "gl_ModelViewProjectionMatrix");
   return check_binary(p,
                       &(struct token){'*', .offset = token_offset(at), .length = 1, .text = "*"},
                       matrix, builtin_variable(p, at, "gl_Vertex"));
}

static struct ast_expression *call_modf(struct parser *p, const struct call *call)
{
   if (!require_features(p, call->position, FEATURE_MODERN, call->name))
      return &p->invalid;
   const struct type *type = call->count == 2 ? call->arguments[1]->type : &type_void;
   if (type->kind != TYPE_FLOAT || type_is_matrix(type) ||
       !convert_arguments(p, call, (const struct type *[]){type, type}, 2, CONVERSION_WIDENING))
      return reject_arguments(p, call);
   if (!note_write(p, call->arguments[1]))
      return &p->invalid;
   return make_expression(p, &(struct ast_expression){AST_MODF, .position = call->position,
                                                      .type = type, .operand_count = 2,
                                                      .operands = call->arguments});
}

static struct ast_expression *call_saturate(struct parser *p, const struct call *call)
{
   if (!require_features(p, call->position, FEATURE_CG, call->name))
      return &p->invalid;
   if (call->count != 1)
      return reject_arguments(p, call);
   struct ast_expression *arguments[] = {
      call->arguments[0],
      make_scalar(p, call->position, TYPE_FLOAT, (union arbsl_scalar){.f = 0}),
      make_scalar(p, call->position, TYPE_FLOAT, (union arbsl_scalar){.f = 1}),
   };
   return call_builtin(p, &(struct call){.position = call->position,
                                         .name = "clamp",
                                         .count = COUNT_OF(arguments),
                                         .arguments = arguments});
}

/* ---- By name ---- */

bool has_builtin_signature(const struct parser *p, const struct ast_function *function)
{
   const struct type *given[MAX_OPERANDS] = {0}, *types[MAX_OPERANDS];
   for (unsigned i = 0; i < MIN2(function->parameter_count, MAX_OPERANDS); i++)
      given[i] = function->parameters[i]->type;
   for (const struct signature *s = signatures; s < signatures + COUNT_OF(signatures); s++) {
      if (!same_text(s->name, function->name) || !has_features(p, s->needs))
         continue;
      unsigned count = list_parameters(s, &(struct sizes){0}, given, types);
      if (count == function->parameter_count &&
          !memcmp(types, given, count * sizeof(const struct type *)))
         return true;
   }
   return has_lookup_signature(p, function);
}

bool is_builtin_function(const struct parser *p, const char *name)
{
   for (const struct signature *s = signatures; s < signatures + COUNT_OF(signatures); s++)
      if (same_text(s->name, name) && has_features(p, s->needs))
         return true;
   return is_lookup(p, name) || (same_text(name, "modf") && has_features(p, FEATURE_MODERN));
}

struct ast_expression *call_builtin(struct parser *p, const struct call *call)
{
   bool is_known = false;
   for (enum conversion worst = CONVERSION_WIDENING; worst >= CONVERSION_RESHAPING; worst--) {
      for (const struct signature *s = signatures; s < signatures + COUNT_OF(signatures); s++) {
         if (!same_text(s->name, call->name))
            continue;
         struct ast_expression *e = call_signature(p, s, call, worst);
         if (e)
            return e;
         is_known = true;
      }
      if (!is_known)
         break;
   }
   if (is_known)
      return reject_arguments(p, call);
   if (same_text(call->name, "saturate"))
      return call_saturate(p, call);
   if (same_text(call->name, "modf"))
      return call_modf(p, call);
   return same_text(call->name, "ftransform") ? call_ftransform(p, call) : call_lookup(p, call);
}
