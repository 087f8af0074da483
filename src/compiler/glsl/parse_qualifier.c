/* Qualifiers of storage, interpolation, layout and precision (GLSL ES 3.00 sections 4.3 to 4.7). */
#include "compiler/glsl/numbers.h"
#include "compiler/glsl/parser.h"

/* ---- Layout ---- */

static void parse_location(struct parser *p, struct layout *layout)
{
   expect_token(p, '=');
   struct number number = {.kind = NUMBER_MALFORMED};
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

/* Qualifiers come in this order, and once each. */
enum qualifier_place {
   NO_PLACE,
   PLACE_INVARIANT,
   PLACE_LAYOUT,
   PLACE_INTERPOLATION,
   PLACE_CENTROID,
   PLACE_STORAGE,
   PLACE_PRECISION
};

static enum qualifier_place place_of(unsigned kind)
{
   const struct token_info *info = &token_infos[kind];
   if (info->is_storage || kind == TOKEN_INOUT)
      return PLACE_STORAGE;
   if (info->is_interpolation || info->precision)
      return info->precision ? PLACE_PRECISION : PLACE_INTERPOLATION;
   return kind == TOKEN_INVARIANT  ? PLACE_INVARIANT
          : kind == TOKEN_LAYOUT   ? PLACE_LAYOUT
          : kind == TOKEN_CENTROID ? PLACE_CENTROID
                                   : NO_PLACE;
}

/* In "uniform const" and "varying out", one word adds nothing to the other. */
static bool implies(unsigned kind, unsigned other)
{
   return other == TOKEN_CONST ? kind == TOKEN_UNIFORM
                               : other == TOKEN_VARYING && (kind == TOKEN_IN || kind == TOKEN_OUT);
}

static void read_storage(struct parser *p, struct specifier *specifier)
{
   unsigned kind = p->token.kind;
   struct position at = token_position(p);
   const char *text = p->token.name->text;
   if (kind == TOKEN_INOUT) {
      reject(p, at, "only a parameter can be 'inout'");
      return;
   }
   if ((kind == TOKEN_IN || kind == TOKEN_OUT) && !has_features(p, FEATURE_MODERN) &&
       !tolerate(p, at, "only a parameter can be '%s' without %s", text,
                 requirement_text(p, FEATURE_MODERN)))
      return;
   if (p->function && kind != TOKEN_CONST)
      reject(p, at, "only a global variable can be '%s'", text);
   else if (kind == TOKEN_ATTRIBUTE)
      require_features(p, at, FEATURE_VERTEX, "'attribute'");
   if (!implies(specifier->qualifier, kind)) {
      specifier->qualifier = kind;
      specifier->qualifier_text = text;
   }
}

static void parse_qualifier(struct parser *p, struct specifier *specifier,
                            enum qualifier_place place)
{
   const struct token_info *info = &token_infos[p->token.kind];
   if (place == PLACE_LAYOUT) {
      specifier->layout = parse_layout(p);
      return;
   }
   if (place == PLACE_STORAGE)
      read_storage(p, specifier);
   if (place == PLACE_INTERPOLATION)
      specifier->interpolation = info->interpolation;
   if (place == PLACE_PRECISION)
      specifier->precision = info->precision;
   specifier->has_interpolation |= place == PLACE_INTERPOLATION;
   specifier->is_invariant |= place == PLACE_INVARIANT;
   specifier->is_centroid |= place == PLACE_CENTROID;
   next_token(p);
}

/* Whether the storage qualifier suits the others. */
static void check_auxiliaries(struct parser *p, const struct specifier *specifier)
{
   enum token_kind kind = specifier->qualifier;
   bool is_vertex = p->shader->stage == ARBSL_STAGE_VERTEX;
   bool is_varying = kind == TOKEN_VARYING || kind == (is_vertex ? TOKEN_OUT : TOKEN_IN);
   struct position at = specifier->position;
   if ((specifier->is_centroid || specifier->has_interpolation) && !is_varying)
      reject(p, at, "only a varying can %s",
             specifier->is_centroid ? "be 'centroid'" : "have an interpolation");
   else if (specifier->has_interpolation && kind == TOKEN_VARYING &&
            !has_features(p, FEATURE_SHADER4))
      tolerate(p, at, "an interpolation goes with '%s', not 'varying'", is_vertex ? "out" : "in");
   else if (specifier->is_invariant && kind != TOKEN_OUT &&
            !(is_varying &&
              (has_rule(p, RULE_MATCHED_QUALIFIERS) || has_features(p, FEATURE_DESKTOP))))
      reject(p, at, "only %s can be 'invariant'",
             has_features(p, FEATURE_MODERN) ? "an output" : "a varying");
}

void parse_qualifiers(struct parser *p, struct specifier *specifier)
{
   unsigned seen = specifier->is_invariant << PLACE_INVARIANT;
   for (enum qualifier_place place; (place = place_of(p->token.kind)); seen |= 1U << place) {
      unsigned kind = p->token.kind;
      bool is_redundant =
         implies(kind, specifier->qualifier) || implies(specifier->qualifier, kind);
      if (seen >> place & 1 && !is_redundant)
         break;
      if (seen >> place)
         tolerate(p, token_position(p), "'%s' cannot follow the qualifiers before it",
                  p->token.name->text);
      parse_qualifier(p, specifier, place);
   }
   check_auxiliaries(p, specifier);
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
   if (!*precision)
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
      tolerate(p, at, "%s has no default precision here: state one, as in 'precision highp %s;'",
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
