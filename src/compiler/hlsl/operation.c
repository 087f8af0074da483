/* Operators and built-in functions. One that HLSL lacks, or gives another meaning, is a helper. */
#include "compiler/hlsl/writer.h"

struct spelling {
   const char *name;      /* a function, or with `binds` an operator */
   enum precedence binds; /* BINDS_SELECT for a function */
   const char *body;      /* of a helper, whose parameters are x, y and z and whose type is $0 */
   const char *model4;    /* what model 3 lacks for it */
};

/* clang-format off */
#define BITS(name, binds) {name, binds, .model4 = "bit operations"}
#define PACKING(name, text) {name, .body = (text), .model4 = "packing functions"}
#define SPELL(name, ...) \
   case OP_##name: { static const struct spelling spelling = __VA_ARGS__; return &spelling; }

/* There is no default, so an operation that is left out does not compile. */
static const struct spelling *usual_spelling(enum operation operation)
{
   switch (operation) {
   SPELL(NEGATE,        {.name = "-",  .binds = BINDS_PREFIX})
   SPELL(NOT,           {.name = "!",  .binds = BINDS_PREFIX})
   SPELL(MULTIPLY,      {.name = "*",  .binds = BINDS_PRODUCT})
   SPELL(DIVIDE,        {.name = "/",  .binds = BINDS_PRODUCT})
   SPELL(REMAINDER,     {.name = "%",  .binds = BINDS_PRODUCT})
   SPELL(ADD,           {.name = "+",  .binds = BINDS_SUM})
   SPELL(SUBTRACT,      {.name = "-",  .binds = BINDS_SUM})
   SPELL(LESS,          {.name = "<",  .binds = BINDS_ORDER})
   SPELL(LESS_EQUAL,    {.name = "<=", .binds = BINDS_ORDER})
   SPELL(GREATER,       {.name = ">",  .binds = BINDS_ORDER})
   SPELL(GREATER_EQUAL, {.name = ">=", .binds = BINDS_ORDER})
   SPELL(EQUAL,         {.name = "==", .binds = BINDS_EQUALITY})
   SPELL(NOT_EQUAL,     {.name = "!=", .binds = BINDS_EQUALITY})
   SPELL(ALL_EQUAL,     {.name = "==", .binds = BINDS_EQUALITY})
   SPELL(ANY_NOT_EQUAL, {.name = "!=", .binds = BINDS_EQUALITY})
   SPELL(XOR,           {.name = "!=", .binds = BINDS_EQUALITY})
   SPELL(BIT_NOT,       BITS("~",  BINDS_PREFIX))
   SPELL(SHIFT_LEFT,    BITS("<<", BINDS_SHIFT))
   SPELL(SHIFT_RIGHT,   BITS(">>", BINDS_SHIFT))
   SPELL(BIT_AND,       BITS("&",  BINDS_BIT_AND))
   SPELL(BIT_XOR,       BITS("^",  BINDS_BIT_XOR))
   SPELL(BIT_OR,        BITS("|",  BINDS_BIT_OR))

   SPELL(INVERSE_SQRT, {.name = "rsqrt"})
   SPELL(FRACT,        {.name = "frac"})
   SPELL(DFDX,         {.name = "ddx"})
   SPELL(DFDY,         {.name = "ddy"})
   SPELL(ROUND,        {.name = "round"})
   SPELL(IS_NAN,       {"glsl_isnan", .body = "return (asuint(x) & 0x7fffffffu) > 0x7f800000u;",
                         .model4 = "isnan()"})
   SPELL(IS_INF,       {"glsl_isinf", .body = "return (asuint(x) & 0x7fffffffu) == 0x7f800000u;",
                         .model4 = "isinf()"})
   /* As on most GPUs, a base that rounding has made negative gives no NaN. */
   SPELL(POW,          {"glsl_pow", .body = "return pow(abs(x), y);"})
   SPELL(MOD,          {"glsl_mod", .body = "return x - y * floor(x / y);"})
   SPELL(ATAN2,        {"glsl_atan", .body = "return atan2(x, x == 0.0 && y == 0.0 ? ($0)1 : y);"})
   SPELL(FACEFORWARD,  {"glsl_faceforward", .body = "return dot(z, y) < 0.0 ? x : -x;"})
   SPELL(MATRIX_COMP_MULT, {"glsl_matrixCompMult", .body = "return x * y;"})
   /* lerp() loses y beside a much larger x. */
   SPELL(MIX,          {"glsl_mix", .body = "return x * (1.0 - z) + y * z;"})
   SPELL(CHOOSE,       {"glsl_choose", .body = "return z ? y : x;"})
   SPELL(TANH,         {"glsl_tanh", .body = "return tanh(clamp(x, -10.0, 10.0));"})
   SPELL(ASINH,        {"glsl_asinh",
                         .body = "return ($0)sign(x) * log(abs(x) + sqrt(x * x + 1.0));"})
   SPELL(ACOSH,        {"glsl_acosh", .body = "return log(x + sqrt(x * x - 1.0));"})
   SPELL(ATANH,        {"glsl_atanh", .body = "return 0.5 * log((1.0 + x) / (1.0 - x));"})

   SPELL(PACK_SNORM, PACKING("glsl_packSnorm2x16",
      "uint2 bits = (uint2)(int2)round(clamp(x, -1.0, 1.0) * 32767.0);\n"
      "return (bits.x & 0xffffu) | (bits.y << 16);"))
   SPELL(PACK_UNORM, PACKING("glsl_packUnorm2x16",
      "uint2 bits = (uint2)round(saturate(x) * 65535.0);\n"
      "return bits.x | (bits.y << 16);"))
   SPELL(UNPACK_SNORM, PACKING("glsl_unpackSnorm2x16",
      "return max((float2)((int2)uint2(x << 16, x) >> 16) / 32767.0, -1.0);"))
   SPELL(UNPACK_UNORM, PACKING("glsl_unpackUnorm2x16",
      "return (float2)uint2(x & 0xffffu, x >> 16) / 65535.0;"))
   /* f32tof16() needs model 5, and rounds towards zero. */
   SPELL(PACK_HALF, PACKING("glsl_packHalf2x16",
      "uint2 bits = asuint(x) & 0x7fffffffu;\n"
      "uint2 normal = (bits - 0x38000000u + 0xfffu + ((bits >> 13) & 1u)) >> 13;\n"
      "uint2 small = (uint2)round(abs(x) * 16777216.0);\n"
      "uint2 result = bits < 0x38800000u ? small : min(normal, (uint2)0x7c00u);\n"
      "result = (bits > 0x7f800000u ? (uint2)0x7e00u : result) | ((asuint(x) >> 16) & 0x8000u);\n"
      "return result.x | (result.y << 16);"))
   SPELL(UNPACK_HALF, PACKING("glsl_unpackHalf2x16",
      "uint2 halves = uint2(x, x >> 16), bits = halves & 0x7fffu;\n"
      "uint2 normal = (bits << 13) + (bits < 0x7c00u ? (uint2)0x38000000u : (uint2)0x70000000u);\n"
      "uint2 result = bits < 0x400u ? asuint((float2)bits / 16777216.0) : normal;\n"
      "return asfloat(result | ((halves & 0x8000u) << 16));"))

   /* These have GLSL's names, or are written by hlsl_operation() itself. */
   case OP_RADIANS: case OP_DEGREES: case OP_SIN: case OP_COS: case OP_TAN: case OP_ASIN:
   case OP_ACOS: case OP_ATAN: case OP_EXP: case OP_LOG: case OP_EXP2: case OP_LOG2:
   case OP_SQRT: case OP_ABS: case OP_SIGN: case OP_FLOOR: case OP_CEIL: case OP_MIN:
   case OP_MAX: case OP_CLAMP: case OP_STEP: case OP_SMOOTHSTEP: case OP_LENGTH:
   case OP_DISTANCE: case OP_DOT: case OP_CROSS: case OP_NORMALIZE: case OP_REFLECT:
   case OP_REFRACT: case OP_OUTER_PRODUCT: case OP_TRANSPOSE: case OP_ANY: case OP_ALL:
   case OP_FWIDTH: case OP_NOISE: case OP_SINH: case OP_COSH: case OP_TRUNC: case OP_BIT_CAST:
   case OP_DETERMINANT: case OP_INVERSE: case OP_NONE: case OP_COUNT:
      break;
   }
   static const struct spelling none;
   return &none;
}

/* Model 3 computes with floats. Half a unit keeps an exact quotient from falling just short. */
static const struct spelling model3_spellings[OP_COUNT] = {
   [OP_DIVIDE] = {"glsl_divide",
      .body = "return sign(x) * sign(y) * ($0)floor((abs(x) + 0.5) / abs(y));"},
   [OP_REMAINDER] = {"glsl_remainder",
      .body = "return x - sign(x) * abs(y) * ($0)floor((abs(x) + 0.5) / abs(y));"},
   /* A compiler that folds pow(0.0, y) may refuse the infinite logarithm on its way. */
   [OP_POW] = {"glsl_pow",
      .body = "$0 is_zero = ($0)(x == 0.0);\n"
              "return (1.0 - is_zero) * pow(abs(x) + is_zero, y);"},
   [OP_ROUND] = {"glsl_roundEven",
      .body = "$0 up = floor(x + 0.5);\n"
              "return up - x == 0.5 ? up - 2.0 * frac(0.5 * up) : up;"},
};

/*
 * See quotients.c. These do without ?:, which in a vertex shader of model 3 would make NaN of an
 * infinite quotient, and over which vkd3d takes minutes when one feeds the next.
 */
static const struct spelling exact_division = {"glsl_exact_divide",
   .body = "$0 finite = clamp(x / y, -8388608.0, 8388608.0), whole = floor(finite + 0.5);\n"
           "return x / y + ($0)(whole * y == x) * (whole - finite);"};
static const struct spelling exact_mod = {"glsl_exact_mod",
   .body = "$0 is_whole = ($0)(floor(x / y + 0.5) * y == x);\n"
           "return x - y * floor(x / y + 0.5 * is_whole);"};

/* HLSL has these for vectors, and not every compiler takes a scalar for one. */
static const struct spelling scalar_spellings[OP_COUNT] = {
   [OP_NORMALIZE] = {"glsl_normalize", .body = "return (float)sign(x);"},
   [OP_REFLECT]   = {"glsl_reflect", .body = "return x - 2.0 * y * x * y;"},
   [OP_REFRACT]   = {"glsl_refract",
      .body = "float cosine = y * x, k = 1.0 - z * z * (1.0 - cosine * cosine);\n"
              "return k < 0.0 ? 0.0 : z * x - (z * cosine + sqrt(abs(k))) * y;"},
};

/* By the matrix's size, from 2. */
static const struct spelling inverses[] = {
   {"glsl_inverse", .body =
      "return float2x2(x[1].y, -x[0].y, -x[1].x, x[0].x) / (x[0].x * x[1].y - x[0].y * x[1].x);"},
   {"glsl_inverse", .body =
      "float3x3 cofactors = float3x3(cross(x[1], x[2]), cross(x[2], x[0]), cross(x[0], x[1]));\n"
      "return transpose(cofactors) / dot(x[0], cofactors[0]);"},
   {"glsl_inverse", .body =
      "float3 s = cross(x[0].xyz, x[1].xyz), u = x[0].xyz * x[1].w - x[1].xyz * x[0].w;\n"
      "float3 t = cross(x[2].xyz, x[3].xyz), v = x[2].xyz * x[3].w - x[3].xyz * x[2].w;\n"
      "float4x4 cofactors = float4x4(\n"
      "    cross(x[1].xyz, v) + t * x[1].w, -dot(x[1].xyz, t),\n"
      "    cross(v, x[0].xyz) - t * x[0].w, dot(x[0].xyz, t),\n"
      "    cross(x[3].xyz, u) + s * x[3].w, -dot(x[3].xyz, s),\n"
      "    cross(u, x[2].xyz) - s * x[2].w, dot(x[2].xyz, s));\n"
      "return transpose(cofactors) / (dot(s, v) + dot(t, u));"},
};
/* clang-format on */

const char *hlsl_fill(struct writer *w, const char *pattern, const char *const *arguments)
{
   struct text text = {.arena = w->arena};
   for (const char *mark; (mark = strchr(pattern, '$')); pattern = mark + 2) {
      text_append(&text, pattern, (size_t)(mark - pattern));
      text_add(&text, arguments[mark[1] - '0']);
   }
   text_add(&text, pattern);
   return text.bytes;
}

static NOINLINE void define_helper(struct writer *w, const struct tree_expression *e,
                                   const struct spelling *spelling)
{
   const char *result = hlsl_type(w, e->type);
   struct text text = {.arena = w->arena};
   text_printf(&text, "%s %s", result, spelling->name);
   for (unsigned i = 0; i < e->operand_count; i++)
      text_printf(&text, "%s%s %c", i ? ", " : "(", hlsl_type(w, e->operands[i]->type), 'x' + i);
   text_add(&text, ")\n{\n");
   for (const char *line = hlsl_fill(w, spelling->body, &result); *line;) {
      size_t length = strcspn(line, "\n");
      text_printf(&text, "    %.*s\n", (int)length, line);
      line += length + (line[length] != 0);
   }
   text_add(&text, "}\n");
   hlsl_define(w, text.bytes);
}

static struct code write_call(struct writer *w, const char *name, const struct tree_expression *e)
{
   struct text text = {.arena = w->arena};
   text_add(&text, name);
   for (unsigned i = 0; i < e->operand_count; i++)
      text_printf(&text, "%s%s", i ? ", " : "(", hlsl_expression(w, e->operands[i]).text);
   text_add(&text, ")");
   return (struct code){text.bytes, BINDS_POSTFIX};
}

static struct code write_operator(struct writer *w, const struct spelling *spelling,
                                  const struct tree_expression *e)
{
   enum precedence binds = spelling->binds;
   const char *left = hlsl_operand(w, e->operands[0], binds);
   if (e->operand_count == 1)
      return CODE(w, binds, left[0] == '-' ? "%s(%s)" : "%s%s", spelling->name, left);
   const char *right = hlsl_operand(w, e->operands[1], binds + 1);
   /* An unsigned count must not make the shift of an int a logical one. */
   const struct type *count = e->operands[1]->type;
   if (binds == BINDS_SHIFT && count->kind != e->type->kind)
      right = FORMAT(w, "(%s)(%s)", hlsl_type(w, type_basic(e->type->kind, count->rows, 1)), right);
   return CODE(w, binds, "%s %s %s", left, spelling->name, right);
}

static struct code compare_vectors(struct writer *w, bool wants_equal, const struct type *type,
                                   const char *left, const char *right)
{
   if (type->size == 1)
      return CODE(w, BINDS_EQUALITY, wants_equal ? "%s == %s" : "%s != %s", left, right);
   return CODE(w, BINDS_POSTFIX, wants_equal ? "all(%s == %s)" : "any(%s != %s)", left, right);
}

struct code hlsl_comparison(struct writer *w, const struct tree_expression *e, bool wants_equal)
{
   const struct type *type = e->operands[0]->type;
   if (type->columns == 1) {
      const char *left = hlsl_operand(w, e->operands[0], BINDS_ORDER);
      return compare_vectors(w, wants_equal, type, left,
                             hlsl_operand(w, e->operands[1], BINDS_ORDER));
   }
   part_list sides[2] = {0};
   for (unsigned i = 0; i < 2; i++)
      hlsl_list_vectors(w, &sides[i], hlsl_stable(w, e->operands[i]), type);
   struct text text = {.arena = w->arena};
   for (unsigned i = 0; i < sides[0].count; i++) {
      struct typed_text left = sides[0].items[i];
      text_add(&text, !i ? "" : wants_equal ? " && " : " || ");
      text_add(&text,
               compare_vectors(w, wants_equal, left.type, left.text, sides[1].items[i].text).text);
   }
   return (struct code){text.bytes, wants_equal ? BINDS_AND : BINDS_OR};
}

static NOINLINE struct code write_outer_product(struct writer *w, const struct tree_expression *e)
{
   const char *column = hlsl_stable(w, e->operands[0]), *row = hlsl_stable(w, e->operands[1]);
   struct text text = {.arena = w->arena};
   text_add(&text, hlsl_type(w, e->type));
   for (unsigned i = 0; i < e->type->columns; i++)
      text_printf(&text, "%s%s * %s.%c", i ? ", " : "(", column, row, "xyzw"[i]);
   text_add(&text, ")");
   return (struct code){text.bytes, BINDS_POSTFIX};
}

/* mix() by bools, with a branch for each component. */
static NOINLINE struct code write_branching_mix(struct writer *w, const struct tree_expression *e)
{
   struct typed_text chosen = {hlsl_stable(w, e->operands[1]), e->type};
   struct typed_text test = {hlsl_stable(w, e->operands[2]), e->operands[2]->type};
   struct typed_text result = {hlsl_temporary(w, e->type, hlsl_expression(w, e->operands[0]).text),
                               e->type};
   for (unsigned i = 0; i < e->type->size; i++)
      hlsl_line(w, FORMAT(w, "%s (%s) %s = %s;", hlsl_if(w), hlsl_components(w, test, i, 1),
                          hlsl_components(w, result, i, 1), hlsl_components(w, chosen, i, 1)));
   return (struct code){result.text, BINDS_POSTFIX};
}

static bool is_matrix_product(const struct tree_expression *e)
{
   if (e->operation != OP_MULTIPLY)
      return false;
   const struct type *left = e->operands[0]->type, *right = e->operands[1]->type;
   return left->size > 1 && right->size > 1 && (type_is_matrix(left) || type_is_matrix(right));
}

static const struct spelling *spelling_of(const struct writer *w, const struct tree_expression *e)
{
   if (e->operation == OP_INVERSE)
      return &inverses[e->type->rows - 2];
   if (hlsl_needs_exact_quotient(w, e))
      return e->operation == OP_MOD ? &exact_mod : &exact_division;
   if (e->type->size == 1 && scalar_spellings[e->operation].name)
      return &scalar_spellings[e->operation];
   bool is_float_division = e->operation == OP_DIVIDE && e->type->kind == TYPE_FLOAT;
   if (w->is_model3 && model3_spellings[e->operation].name && !is_float_division)
      return &model3_spellings[e->operation];
   return usual_spelling(e->operation);
}

const char *hlsl_compound_operator(struct writer *w, const struct tree_expression *e)
{
   const struct spelling *spelling = spelling_of(w, e);
   bool is_arithmetic = spelling->binds == BINDS_SUM || spelling->binds == BINDS_PRODUCT;
   return is_arithmetic && !type_is_matrix(e->type) && !is_matrix_product(e) ? spelling->name
                                                                             : NULL;
}

static NOINLINE struct code write_matrix_product(struct writer *w, const struct tree_expression *e)
{
   const char *left = hlsl_expression(w, e->operands[0]).text;
   return CODE(w, BINDS_POSTFIX, "mul(%s, %s)", hlsl_expression(w, e->operands[1]).text, left);
}

struct code hlsl_operation(struct writer *w, const struct tree_expression *e)
{
   const struct spelling *spelling = spelling_of(w, e);
   w->position = e->position;
   if (spelling->model4 || e->operation == OP_BIT_CAST)
      hlsl_require_model4(w, spelling->model4 ? spelling->model4 : "bit operations");
   if (is_matrix_product(e))
      return write_matrix_product(w, e);
   if (e->operation == OP_CHOOSE && w->must_branch)
      return write_branching_mix(w, e);

   switch (e->operation) {
   case OP_ALL_EQUAL:
   case OP_ANY_NOT_EQUAL:
      return hlsl_comparison(w, e, e->operation == OP_ALL_EQUAL);
   case OP_OUTER_PRODUCT:
      return write_outer_product(w, e);
   case OP_NOISE:
      return hlsl_literal(w, e->type, NULL);
   case OP_SIGN:
      return CODE(w, BINDS_PREFIX, "(%s)%s", hlsl_type(w, e->type), write_call(w, "sign", e).text);
   case OP_BIT_CAST:
      return write_call(w, FORMAT(w, "as%s", hlsl_type(w, VECTOR_TYPE(e->type->kind, 1))), e);
   case OP_DFDY:
      return CODE(w, BINDS_PRODUCT, "%s * %s.z", write_call(w, spelling->name, e).text,
                  hlsl_driver_constant(w, DRIVER_WINDOW));
   default:
      break;
   }
   if (spelling->binds != BINDS_SELECT)
      return write_operator(w, spelling, e);
   if (spelling->body)
      define_helper(w, e, spelling);
   return write_call(w, spelling->name ? spelling->name : operation_spelling(e->operation), e);
}
