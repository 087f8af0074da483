/* Qualifiers of storage, interpolation, layout and precision (GLSL ES 3.00 sections 4.3 to 4.7). */
#include "compiler/glsl/numbers.h"
#include "compiler/glsl/parser.h"

/* ---- Layout ---- */

static void parse_location(struct parser *p, struct layout *layout)
{
   expect_token(p, '=');
   struct number number = {NUMBER_MALFORMED};
   if (p->token.kind == TOKEN_NUMBER)
      number = read_number(p->c, &p->token);
   if (number.kind != NUMBER_INTEGER)
      report_expected(p, "a location");
   next_token(p);
   layout->has_location = true;
   layout->location = (unsigned)MIN2(number.integer, INT32_MAX);
}

/* Where a block is possible its words count, even those that GLSL 1.30 reserves. */
static void parse_layout_item(struct parser *p, struct layout *layout)
{
   struct position at = token_position(p);
   if (!token_infos[p->token.kind].has_name) {
      report_expected(p, "a layout qualifier");
      return;
   }
   const char *word = p->token.name->text;
   unsigned needs = FEATURE_BLOCKS;
   next_token(p);
   if (same_text(word, "location")) {
      needs = FEATURE_LOCATIONS;
      parse_location(p, layout);
   } else if (same_text(word, "std140") || same_text(word, "shared") || same_text(word, "packed")) {
      layout->has_packing = true;
   } else if (same_text(word, "row_major") || same_text(word, "column_major")) {
      layout->has_matrix_order = true;
      layout->is_row_major = word[0] == 'r';
   } else {
      reject(p, at, "'%s' is not a layout qualifier", word);
      return;
   }
   require_features(p, at, needs, word);
}

struct layout parse_layout(struct parser *p)
{
   struct layout layout = {0};
   if (!accept_token(p, TOKEN_LAYOUT))
      return layout;
   expect_token(p, '(');
   do
      parse_layout_item(p, &layout);
   while (accept_token(p, ','));
   expect_token(p, ')');
   return layout;
}

/* ---- Storage and interpolation ---- */

static bool at_varying(const struct parser *p)
{
   enum token_kind direction = p->shader->stage == ARBSL_STAGE_VERTEX ? TOKEN_OUT : TOKEN_IN;
   return p->token.kind == TOKEN_VARYING || p->token.kind == direction;
}

/* Whether the storage qualifier that comes next suits those before it. */
static void check_auxiliaries(struct parser *p, const struct specifier *specifier)
{
   bool is_vertex = p->shader->stage == ARBSL_STAGE_VERTEX;
   bool may_be_invariant =
      p->token.kind == TOKEN_OUT || (at_varying(p) && has_rule(p, RULE_MATCHED_QUALIFIERS));
   if (!has_features(p, FEATURE_MODERN)) {
      if ((specifier->is_centroid || specifier->is_invariant) && p->token.kind != TOKEN_VARYING)
         report_expected(p, "'varying'");
   } else if (((specifier->is_centroid || specifier->has_interpolation) && !at_varying(p)) ||
              (specifier->has_interpolation && p->token.kind == TOKEN_VARYING)) {
      report_expected(p, is_vertex ? "'out'" : "'in'");
   } else if (specifier->is_invariant && !may_be_invariant) {
      report_expected(p, "'out'");
   }
}

void parse_qualifiers(struct parser *p, struct specifier *specifier)
{
   specifier->layout = parse_layout(p);
   if (token_infos[p->token.kind].is_interpolation) {
      specifier->has_interpolation = true;
      specifier->interpolation = token_infos[p->token.kind].interpolation;
      next_token(p);
   }
   specifier->is_centroid = accept_token(p, TOKEN_CENTROID);
   check_auxiliaries(p, specifier);

   unsigned kind = p->token.kind;
   struct position at = token_position(p);
   if (kind == TOKEN_INOUT ||
       ((kind == TOKEN_IN || kind == TOKEN_OUT) && !has_features(p, FEATURE_MODERN))) {
      if (kind == TOKEN_INOUT)
         reject(p, at, "only a parameter can be 'inout'");
      else
         reject(p, at, "only a parameter can be '%s' without %s", p->token.name->text,
                requirement_text(p, FEATURE_MODERN));
      next_token(p);
      kind = p->token.kind;
   }
   if (!token_infos[kind].is_storage)
      return;

   if (p->function && kind != TOKEN_CONST)
      reject(p, at, "only a global variable can be '%s'", p->token.name->text);
   else if (kind == TOKEN_ATTRIBUTE)
      require_features(p, at, FEATURE_VERTEX, "'attribute'");
   specifier->qualifier = kind;
   specifier->qualifier_text = p->token.name->text;
   next_token(p);
}

/* ---- Precision ---- */

/* The type whose default precision applies; NULL if there is no such thing. */
static const struct type *precision_class(const struct type *type)
{
   type = type_without_array(type);
   if (type->kind == TYPE_FLOAT)
      return VECTOR_TYPE(TYPE_FLOAT, 1);
   if (type_is_integer(type))
      return TYPE_OF_INT;
   return type->kind == TYPE_SAMPLER ? type : NULL;
}

static enum arbsl_precision default_precision(struct parser *p, const struct type *class)
{
   const struct binding *stated = intern_name(p, class->name)->binding;
   bool is_vertex = p->shader->stage == ARBSL_STAGE_VERTEX;
   if (stated)
      return stated->precision;
   if (class == SAMPLER_TYPE(TYPE_FLOAT, 2D) || class == SAMPLER_TYPE(TYPE_FLOAT, CUBE))
      return ARBSL_LOWP;
   if (class->kind != TYPE_SAMPLER && is_vertex)
      return ARBSL_HIGHP;
   return class == TYPE_OF_INT ? ARBSL_MEDIUMP : ARBSL_NO_PRECISION;
}

static enum arbsl_precision parse_precision(struct parser *p)
{
   enum arbsl_precision precision = token_infos[p->token.kind].precision;
   if (precision)
      next_token(p);
   return precision;
}

const struct type *parse_precise_type(struct parser *p, enum arbsl_precision *precision)
{
   struct position at = token_position(p);
   *precision = parse_precision(p);
   const struct type *type = parse_type(p), *class = precision_class(type);
   if (*precision && !class && type != &type_error)
      reject(p, at, "%s cannot have a precision", type_text(p, type));
   if (!has_features(p, FEATURE_ES))
      *precision = ARBSL_NO_PRECISION;
   else if (class && !*precision)
      *precision = default_precision(p, class);
   return type;
}

void require_precision(struct parser *p, struct position at, const struct type *type,
                       enum arbsl_precision precision)
{
   const struct type *class = precision_class(type);
   if (precision || !class || !has_features(p, FEATURE_ES))
      return;
   struct name *name = intern_name(p, class->name);
   if (!name->is_excused)
      reject(p, at, "%s has no default precision here: state one, as in 'precision highp %s;'",
             class->name, class->name);
   name->is_excused = true;
}

void parse_default_precision(struct parser *p)
{
   next_token(p);
   enum arbsl_precision precision = parse_precision(p);
   if (!precision)
      report_expected(p, "'lowp', 'mediump' or 'highp'");
   struct position at = token_position(p);
   const struct type *type = parse_type(p);
   if (type == precision_class(type))
      push_binding(p, intern_name(p, type->name))->precision = precision;
   else if (type != &type_error)
      reject(p, at, "only float, int and the samplers have a default precision, not %s",
             type_text(p, type));
}
