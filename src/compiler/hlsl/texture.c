/* Texture lookups. */
#include "compiler/hlsl/writer.h"

static const char *vector_of(struct writer *w, const char *scalar, unsigned count,
                             const char *components)
{
   return FORMAT(w, "%s%u(%s)", scalar, count, components);
}

/* The lookup's offset as an argument that follows others, or else nothing. */
static const char *offset_argument(struct writer *w, const struct lookup *lookup)
{
   if (!texture_form_has_offset(lookup->form))
      return "";
   union arbsl_scalar values[3];
   for (unsigned i = 0; i < lookup->dimensions; i++)
      values[i].i = lookup->form.offset[i]; /* NOLINT: a number, not a character */
   return FORMAT(w, ", %s",
                 hlsl_literal(w, VECTOR_TYPE(TYPE_INT, lookup->dimensions), values).text);
}

/* ---- Model 3 ---- */

static void check_model3(struct writer *w, const struct lookup *lookup)
{
   const struct type *sampler = lookup->sampler;
   if (sampler->sampled != TYPE_FLOAT || texture_has_layers(sampler->target) ||
       sampler == SHADOW_TYPE(CUBE))
      hlsl_require_model4(w, sampler->name);
   if (lookup->form.access != TEXTURE_SAMPLE)
      hlsl_require_model4(w,
                          lookup->form.access == TEXTURE_SIZE ? "textureSize()" : "texelFetch()");
   if (texture_form_has_offset(lookup->form))
      hlsl_require_model4(w, "texel offsets");
   if (lookup->form.lod == LOD_GRADIENT && sampler->shadow)
      hlsl_require_model4(w, "shadow lookups with gradients");
   if (lookup->form.lod == LOD_GRADIENT && w->shader->stage == ARBSL_STAGE_VERTEX)
      hlsl_require_model4(w, "lookups with gradients in a vertex shader");
}

/* A 1D texture is a 2D one with one row, and a depth texture compares with the third component. */
static const char *model3_lookup(struct writer *w, const struct sampler *sampler,
                                 struct lookup lookup)
{
   enum arbsl_texture_target target = lookup.sampler->target;
   const char *kind = target == ARBSL_TEXTURE_CUBE ? "CUBE"
                      : target == ARBSL_TEXTURE_3D ? "3D"
                                                   : "2D";
   const char *position = lookup.position;
   if (lookup.dimensions == 1)
      position = FORMAT(w, "float2(%s, 0.5)", position);
   if (lookup.form.lod == LOD_GRADIENT)
      return FORMAT(w,
                    lookup.dimensions == 1 ? "tex%sgrad(%s, %s, float2(%s, 0.0), float2(%s, 0.0))"
                                           : "tex%sgrad(%s, %s, %s, %s)",
                    kind, sampler->name, position, lookup.gradients[0], lookup.gradients[1]);
   if (lookup.form.lod == LOD_IMPLICIT && !lookup.reference)
      return FORMAT(w, "tex%s(%s, %s)", kind, sampler->name, position);

   static const char *const suffixes[] = {
      [LOD_IMPLICIT] = "proj", [LOD_BIAS] = "bias", [LOD_EXPLICIT] = "lod"};
   if (lookup.dimensions < 3)
      position = FORMAT(w, "%s, %s", position, lookup.reference ? lookup.reference : "0.0");
   return FORMAT(w, "tex%s%s(%s, float4(%s, %s))%s", kind, suffixes[lookup.form.lod], sampler->name,
                 position, lookup.level ? lookup.level : "1.0", lookup.reference ? ".x" : "");
}

/*
 * The driver compares by GL_LEQUAL alone. A second lookup, one step of a 24-bit depth further away,
 * tells the texels that are equal. The function's bits stand for less, equal and greater.
 */
static const char compare_helper[] =
   "float glsl_compare(float function, float reference, float at_most, float further)\n"
   "{\n"
   "    float bits = function + 3.0 * (float)(function == 0.0);\n"
   "    float3 passes = step(0.5, frac(bits * float3(0.5, 0.25, 0.125)));\n"
   "    float less = (float)(reference < 1.0) * further;\n"
   "    return dot(passes, float3(less, at_most - less, 1.0 - at_most));\n"
   "}\n";

static const char *model3_comparison(struct writer *w, struct sampler *sampler,
                                     struct lookup lookup)
{
   const char *reference = lookup.reference, *results[2];
   for (unsigned i = 0; i < 2; i++) {
      lookup.reference = FORMAT(w, i ? "saturate(%s) + 5.9604645e-8" : "saturate(%s)", reference);
      results[i] = model3_lookup(w, sampler, lookup);
   }
   hlsl_define(w, compare_helper);
   return FORMAT(w, "glsl_compare(%s[1].w, %s, %s, %s)", hlsl_sampler_state(w, sampler), reference,
                 results[0], results[1]);
}

/* ---- Model 4 ---- */

/* Wine fails on a bias beside an offset. Longer gradients come to the same. */
static void bias_gradients(struct writer *w, struct lookup *lookup)
{
   for (unsigned i = 0; i < 2; i++)
      lookup->gradients[i] =
         FORMAT(w, "dd%c(%s) * exp2(%s)", 'x' + i, lookup->position, lookup->level);
   lookup->form.lod = LOD_GRADIENT;
   lookup->level = NULL;
}

static const char *model4_lookup(struct writer *w, struct sampler *sampler, struct lookup lookup)
{
   static const char *const methods[] = {"Sample", "SampleBias", "SampleLevel", "SampleGrad"};
   bool has_offset = texture_form_has_offset(lookup.form);
   bool is_level_zero =
      lookup.form.lod == LOD_EXPLICIT && lookup.level && !strcmp(lookup.level, "0.0");
   /* SampleCmp has an offset, but vkd3d gets it wrong. */
   bool can_compare = (lookup.form.lod == LOD_IMPLICIT || is_level_zero) && !has_offset;
   if (sampler->is_loaded || (lookup.reference && !can_compare))
      return hlsl_loaded_lookup(w, sampler, &lookup);
   if (lookup.form.lod == LOD_BIAS && has_offset)
      bias_gradients(w, &lookup);

   enum texture_lod lod = lookup.form.lod;
   const char *method = methods[lod], *arguments = lookup.position;
   if (lookup.layer)
      arguments =
         vector_of(w, "float", lookup.dimensions + 1, FORMAT(w, "%s, %s", arguments, lookup.layer));
   if (lookup.reference) {
      method = is_level_zero ? "SampleCmpLevelZero" : "SampleCmp";
      arguments = FORMAT(w, "%s, %s", arguments, lookup.reference);
   } else if (lookup.level) {
      arguments = FORMAT(w, "%s, %s", arguments, lookup.level);
   } else if (lod == LOD_GRADIENT) {
      /* vkd3d wants a component for the layer, which other compilers drop. */
      const char *format =
         lookup.layer && lookup.dimensions == 2 ? "%s, float3(%s, 0.0)" : "%s, %s";
      for (unsigned i = 0; i < 2; i++)
         arguments = FORMAT(w, format, arguments, lookup.gradients[i]);
   }
   return FORMAT(w, "%s.%s(%s, %s%s)%s", sampler->name, method, sampler->sampler_name, arguments,
                 offset_argument(w, &lookup), lookup.reference ? ".x" : "");
}

/* ---- Both ---- */

/* Direct3D's coordinates are always fractions of the size. */
static void normalize_rectangle(struct writer *w, struct sampler *sampler, struct lookup *lookup)
{
   const char *size = w->is_model3 ? FORMAT(w, "%s[0].xy", hlsl_sampler_state(w, sampler))
                                   : FORMAT(w, "(float2)%s.xy", hlsl_texture_size(w, sampler, "0"));
   lookup->position = FORMAT(w, "%s / %s", lookup->position, size);
   for (unsigned i = 0; i < 2 && lookup->gradients[i]; i++)
      lookup->gradients[i] = FORMAT(w, "%s / %s", lookup->gradients[i], size);
}

static const char *read_sampler(struct writer *w, struct sampler *sampler, struct lookup lookup,
                                const struct type *result)
{
   const char *level = lookup.level ? lookup.level : "0";
   if (lookup.form.access == TEXTURE_SIZE)
      return FORMAT(w, "%s.%.*s", hlsl_texture_size(w, sampler, level), (int)result->size, "xyz");
   if (lookup.form.access == TEXTURE_FETCH) {
      const char *arguments = lookup.layer
                                 ? FORMAT(w, "%s, %s, %s", lookup.position, lookup.layer, level)
                                 : FORMAT(w, "%s, %s", lookup.position, level);
      return FORMAT(w, "%s.Load(%s%s)", sampler->name,
                    vector_of(w, "int", lookup.dimensions + !!lookup.layer + 1, arguments),
                    offset_argument(w, &lookup));
   }
   if (lookup.sampler->target == ARBSL_TEXTURE_RECTANGLE)
      normalize_rectangle(w, sampler, &lookup);
   const char *text = !w->is_model3      ? model4_lookup(w, sampler, lookup)
                      : lookup.reference ? model3_comparison(w, sampler, lookup)
                                         : model3_lookup(w, sampler, lookup);
   return lookup.reference && result->size > 1 ? FORMAT(w, "float4((float3)%s, 1.0)", text) : text;
}

static void read_coordinate(struct writer *w, struct lookup *lookup,
                            const struct tree_expression *e, bool is_repeated)
{
   const struct type *sampler = lookup->sampler;
   unsigned size = e->type->size, count = lookup->dimensions;
   bool is_whole = size == count && !is_repeated && sampler->target != ARBSL_TEXTURE_RECTANGLE;
   struct typed_text vector = {is_whole ? hlsl_expression(w, e).text : hlsl_stable(w, e), e->type};
   const char *divisor =
      lookup->form.projective ? FORMAT(w, " / %s", hlsl_components(w, vector, size - 1, 1)) : "";
   lookup->position = FORMAT(w, "%s%s", hlsl_components(w, vector, 0, count), divisor);
   if (texture_has_layers(sampler->target))
      lookup->layer = hlsl_components(w, vector, count++, 1);
   if (sampler->shadow)
      lookup->reference = FORMAT(w, "%s%s", hlsl_components(w, vector, MAX2(count, 2), 1), divisor);
}

static void read_level(struct writer *w, struct lookup *lookup,
                       const struct tree_expression *const *operands)
{
   enum texture_lod lod = lookup->form.lod;
   if (lod == LOD_GRADIENT)
      for (unsigned i = 0; i < 2; i++)
         lookup->gradients[i] = hlsl_operand(w, operands[i], BINDS_PRODUCT);
   else if (lod != LOD_IMPLICIT)
      lookup->level = hlsl_operand(w, operands[0], BINDS_SUM);

   /* A vertex has no neighbours to take derivatives from. */
   if (w->shader->stage == ARBSL_STAGE_VERTEX && lookup->form.access == TEXTURE_SAMPLE &&
       lod_needs_neighbours(lod)) {
      lookup->form.lod = LOD_EXPLICIT;
      lookup->level = lookup->level ? lookup->level : "0.0";
   }
}

struct code hlsl_texture(struct writer *w, const struct tree_expression *e)
{
   struct lookup *lookup = ARENA_NEW(w->arena, struct lookup);
   lookup->sampler = e->operands[0]->type;
   lookup->form = e->texture;
   lookup->dimensions = texture_dimensions(lookup->sampler->target);
   w->position = e->position;
   check_model3(w, lookup);

   struct sampler_place place = hlsl_sampler_place(w, e->operands[0]);
   bool has_coordinate = e->texture.access != TEXTURE_SIZE;
   if (has_coordinate)
      read_coordinate(w, lookup, e->operands[1],
                      place.selector || lookup->sampler->sampled != TYPE_FLOAT);
   read_level(w, lookup, e->operands + 1 + has_coordinate);

   /* A sampler that is chosen at run time: read each, and choose among the results. */
   const char *selector =
      place.selector ? hlsl_temporary(w, VECTOR_TYPE(TYPE_INT, 1), place.selector) : NULL;
   unsigned count = place.locations.count;
   const char **tests = ARENA_ARRAY(w->arena, const char *, count);
   const char **reads = ARENA_ARRAY(w->arena, const char *, count);
   for (unsigned i = 0; i < count; i++) {
      unsigned location = place.locations.items[i];
      tests[i] = selector ? FORMAT(w, "%s == %u", selector, location) : NULL;
      reads[i] = read_sampler(w, hlsl_sampler_at(w, location), *lookup, e->type);
   }
   return hlsl_choice(w, e->type, count, tests, reads);
}
