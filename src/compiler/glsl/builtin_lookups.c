/* The signatures of the texture lookups, which their names spell out (GLSL 1.30 section 8.7). */
#include "compiler/glsl/parser.h"

enum { MAX_OPERANDS = 5 };

/* A name is a stem, perhaps "Proj", a suffix, and perhaps "Offset". */
/* clang-format off */
static const struct stem {
   const char *text;
   const struct type *sampler; /* NULL for any */
   unsigned needs;
   enum texture_access access;
} stems[] = {
   {"texture2DRect", SAMPLER_TYPE(TYPE_FLOAT, RECTANGLE), .needs = FEATURE_RECTANGLES},
   {"texture2D",     SAMPLER_TYPE(TYPE_FLOAT, 2D),        .needs = FEATURE_CLASSIC},
   {"texture1D",     SAMPLER_TYPE(TYPE_FLOAT, 1D),        .needs = FEATURE_DESKTOP},
   {"texture3D",     SAMPLER_TYPE(TYPE_FLOAT, 3D),
    .needs = FEATURE_CLASSIC | FEATURE_3D_TEXTURES},
   {"textureCube",   SAMPLER_TYPE(TYPE_FLOAT, CUBE),      .needs = FEATURE_CLASSIC},
   {"shadow2DRect",  SHADOW_TYPE(RECTANGLE),              .needs = FEATURE_RECTANGLES},
   {"shadow1D",      SHADOW_TYPE(1D),                     .needs = FEATURE_DESKTOP},
   {"shadow2D",      SHADOW_TYPE(2D),                     .needs = FEATURE_DESKTOP},
   {"textureSize2DRect",SAMPLER_TYPE(TYPE_FLOAT, RECTANGLE), FEATURE_SHADER4, TEXTURE_SIZE},
   {"textureSize1D",    SAMPLER_TYPE(TYPE_FLOAT, 1D),        FEATURE_SHADER4, TEXTURE_SIZE},
   {"textureSize2D",    SAMPLER_TYPE(TYPE_FLOAT, 2D),        FEATURE_SHADER4, TEXTURE_SIZE},
   {"textureSize3D",    SAMPLER_TYPE(TYPE_FLOAT, 3D),        FEATURE_SHADER4, TEXTURE_SIZE},
   {"texelFetch2DRect", SAMPLER_TYPE(TYPE_FLOAT, RECTANGLE), FEATURE_SHADER4, TEXTURE_FETCH},
   {"texelFetch1D",     SAMPLER_TYPE(TYPE_FLOAT, 1D),        FEATURE_SHADER4, TEXTURE_FETCH},
   {"texelFetch2D",     SAMPLER_TYPE(TYPE_FLOAT, 2D),        FEATURE_SHADER4, TEXTURE_FETCH},
   {"texelFetch3D",     SAMPLER_TYPE(TYPE_FLOAT, 3D),        FEATURE_SHADER4, TEXTURE_FETCH},
   {"textureSize",   NULL,                                FEATURE_MODERN, TEXTURE_SIZE},
   {"texelFetch",    NULL,                                FEATURE_MODERN, TEXTURE_FETCH},
   {"texture",       NULL,                                .needs = FEATURE_MODERN},
};

static const struct suffix {
   const char *text;
   enum texture_lod lod;
   unsigned needs;
   bool is_classic; /* it follows a stem that names its sampler */
} suffixes[] = {
   {"LodEXT",  LOD_EXPLICIT, FEATURE_EXT_LOOKUPS | FEATURE_FRAGMENT, true},
   {"GradEXT", LOD_GRADIENT, FEATURE_EXT_LOOKUPS,  true},
   {"GradARB", LOD_GRADIENT, FEATURE_GRADIENTS,    true},
   {"Lod",     LOD_EXPLICIT, FEATURE_EXPLICIT_LOD, true},
   {"Lod",     .lod = LOD_EXPLICIT},
   {"Grad",    .lod = LOD_GRADIENT},
};
/* clang-format on */

struct lookup {
   const struct type *sampler; /* if the name tells */
   struct texture_form form;
   bool has_offset;
   unsigned needs;
};

static bool skip_prefix(const char **text, const char *prefix)
{
   if (**text != *prefix || !starts_with(*text, prefix))
      return false;
   *text += strlen(prefix);
   return true;
}

static void read_suffix(const char **rest, struct lookup *lookup)
{
   for (const struct suffix *suffix = suffixes; suffix < suffixes + COUNT_OF(suffixes); suffix++) {
      if (suffix->is_classic == (lookup->sampler != NULL) && skip_prefix(rest, suffix->text)) {
         lookup->form.lod = suffix->lod;
         lookup->needs |= suffix->needs;
         return;
      }
   }
}

/* Whether a sampler of that type has a lookup of that form. */
static bool suits_sampler(const struct lookup *lookup, const struct type *sampler)
{
   const struct texture_form *form = &lookup->form;
   bool is_cube = sampler->target == ARBSL_TEXTURE_CUBE;
   if (form->access != TEXTURE_SAMPLE)
      return form->access == TEXTURE_SIZE || !(is_cube || sampler->shadow);
   if ((form->projective && texture_has_layers(sampler->target)) ||
       (is_cube && (form->projective || lookup->has_offset)))
      return false;
   if (form->lod == LOD_GRADIENT)
      return true;
   if (sampler == SHADOW_TYPE(2D_ARRAY))
      return form->lod == LOD_IMPLICIT && !lookup->has_offset;
   if (sampler->target == ARBSL_TEXTURE_RECTANGLE)
      return form->lod == LOD_IMPLICIT;
   return form->lod != LOD_EXPLICIT || sampler != SHADOW_TYPE(CUBE);
}

/* False if the name is not that of a lookup. */
static bool read_name(const char *rest, struct lookup *lookup)
{
   const struct stem *stem = stems;
   while (!skip_prefix(&rest, stem->text))
      if (++stem == stems + COUNT_OF(stems))
         return false;
   *lookup = (struct lookup){stem->sampler, {.access = stem->access}, .needs = stem->needs};
   if (stem->access == TEXTURE_SAMPLE) {
      lookup->form.projective = skip_prefix(&rest, "Proj");
      read_suffix(&rest, lookup);
   }
   lookup->has_offset =
      !stem->sampler && stem->access != TEXTURE_SIZE && skip_prefix(&rest, "Offset");
   return !*rest && (!stem->sampler || suits_sampler(lookup, stem->sampler));
}

bool is_lookup(const struct parser *p, const char *name)
{
   struct lookup lookup;
   return read_name(name, &lookup) && has_features(p, lookup.needs);
}

/* The components of a coordinate, of which the call has `given`. */
static unsigned coordinate_count(const struct type *sampler, bool is_projective, unsigned given)
{
   unsigned count = texture_dimensions(sampler->target) + texture_has_layers(sampler->target);
   if (sampler->shadow)
      count = MAX2(count + 1, 3);
   return is_projective && (given == 4 || count == 4) ? 4 : count + is_projective;
}

/* Lists the parameters up to any offset, and returns how many they are. */
static unsigned list_parameters(struct texture_form form, const struct type *sampler,
                                unsigned given, const struct type **types)
{
   enum type_kind kind = form.access == TEXTURE_SAMPLE ? TYPE_FLOAT : TYPE_INT;
   unsigned count = 0;
   types[count++] = sampler;
   if (form.access != TEXTURE_SIZE)
      types[count++] = VECTOR_TYPE(kind, coordinate_count(sampler, form.projective, given));
   if (form.lod == LOD_EXPLICIT)
      types[count++] = VECTOR_TYPE(kind, 1);
   for (unsigned i = 0; form.lod == LOD_GRADIENT && i < 2; i++)
      types[count++] = VECTOR_TYPE(kind, texture_dimensions(sampler->target));
   return count;
}

/* Of the lookups that name their sampler, which have no offsets. */
bool has_lookup_signature(const struct parser *p, const struct ast_function *function)
{
   struct lookup lookup;
   if (!read_name(function->name, &lookup) || !has_features(p, lookup.needs) || !lookup.sampler ||
       function->parameter_count < 2)
      return false;
   const struct type *types[MAX_OPERANDS];
   unsigned count =
      list_parameters(lookup.form, lookup.sampler, function->parameters[1]->type->rows, types);
   if (lookup.form.lod == LOD_IMPLICIT && function->parameter_count > count &&
       has_features(p, FEATURE_FRAGMENT))
      types[count++] = VECTOR_TYPE(TYPE_FLOAT, 1);
   bool matches = count == function->parameter_count;
   for (unsigned i = 0; i < count && matches; i++)
      matches = function->parameters[i]->type == types[i];
   return matches;
}

static const struct type *result_type(const struct lookup *lookup, const struct type *sampler)
{
   enum arbsl_texture_target target = sampler->target;
   if (lookup->form.access == TEXTURE_SIZE)
      return VECTOR_TYPE(TYPE_INT, target == ARBSL_TEXTURE_CUBE
                                      ? 2
                                      : texture_dimensions(target) + texture_has_layers(target));
   return VECTOR_TYPE(sampler->sampled, sampler->shadow && !lookup->sampler ? 1 : 4);
}

static void read_offset(struct parser *p, const struct ast_expression *e, struct texture_form *form)
{
   if (!e->is_foldable) {
      reject(p, e->position, "a lookup's offset must be a constant expression");
      return;
   }
   const union arbsl_scalar *offset = constant_value(p, e);
   for (unsigned i = 0; i < e->type->size; i++) {
      if (offset[i].i < MIN_TEXEL_OFFSET || offset[i].i > MAX_TEXEL_OFFSET) {
         reject(p, e->position, "the offset %d is outside the range from %d to %d", offset[i].i,
                MIN_TEXEL_OFFSET, MAX_TEXEL_OFFSET);
         return;
      }
      form->offset[i] = (int8_t)offset[i].i;
   }
}

struct ast_expression *call_lookup(struct parser *p, const struct call *call)
{
   struct lookup lookup;
   if (!read_name(call->name, &lookup))
      return NULL;
   if (!require_features(p, call->position, lookup.needs, call->name))
      return &p->invalid;
   const struct type *sampler = call->count ? call->arguments[0]->type : &type_void;
   if (sampler->kind != TYPE_SAMPLER || (lookup.sampler && sampler != lookup.sampler))
      return reject_arguments(p, call);

   struct texture_form *form = &lookup.form;
   if (form->access != TEXTURE_SAMPLE && sampler->target != ARBSL_TEXTURE_RECTANGLE)
      form->lod = LOD_EXPLICIT;
   const struct type *types[MAX_OPERANDS];
   unsigned given = call->count > 1 ? call->arguments[1]->type->rows : 0;
   unsigned leading = list_parameters(*form, sampler, given, types), count = leading;
   if (lookup.has_offset)
      types[count++] = VECTOR_TYPE(TYPE_INT, texture_dimensions(sampler->target));
   if (form->access == TEXTURE_SAMPLE && form->lod == LOD_IMPLICIT && call->count > count) {
      form->lod = LOD_BIAS;
      types[count++] = VECTOR_TYPE(TYPE_FLOAT, 1);
   }
   if (!suits_sampler(&lookup, sampler) ||
       !convert_arguments(p, call, types, count, CONVERSION_RESHAPING))
      return reject_arguments(p, call);
   if (form->lod == LOD_BIAS)
      require_features(p, call->position, FEATURE_FRAGMENT, "a lookup with a bias");

   if (lookup.has_offset) {
      read_offset(p, call->arguments[leading], form);
      call->arguments[leading] = call->arguments[--count];
   }
   return make_expression(
      p, &(struct ast_expression){AST_TEXTURE, .position = call->position,
                                  .type = result_type(&lookup, sampler), .operand_count = count,
                                  .operands = call->arguments, .texture = *form});
}
