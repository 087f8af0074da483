/*
 * Each sampler is a variable of its own, whatever array or struct the source has it in. A value
 * that holds samplers stands for the uniform location at which they start.
 */
#include "compiler/hlsl/writer.h"

enum { MAX_SAMPLERS = 16, MAX_MODEL3_VERTEX_SAMPLERS = 4 };

static const void *key_of(unsigned location)
{
   return (const void *)((uintptr_t)location + 1); /* NOLINT: never read */
}

struct sampler *hlsl_sampler_at(struct writer *w, unsigned location)
{
   return map_get(&w->samplers_by_location, key_of(location));
}

static void add_sampler(struct writer *w, const char *name, const struct type *type,
                        unsigned location)
{
   bool is_scarce = w->is_model3 && w->shader->stage == ARBSL_STAGE_VERTEX;
   unsigned limit = is_scarce ? MAX_MODEL3_VERTEX_SAMPLERS : MAX_SAMPLERS;
   if (w->samplers.count == limit)
      compiler_fail(w->c, *w->position, "'%s' is beyond the %u samplers of a %s shader", name,
                    limit, stage_name(w->shader->stage));

   struct sampler *sampler = ARENA_NEW(w->arena, struct sampler);
   *sampler = (struct sampler){.type = type, .source_name = name, .location = location};
   sampler->name = hlsl_global_name(w, hlsl_flattened(w, name));
   sampler->is_loaded =
      type->sampled != TYPE_FLOAT || (type == SHADOW_TYPE(CUBE) && w->analysis.has_cube_shadow_lod);
   if (!w->is_model3 && !sampler->is_loaded)
      sampler->sampler_name = hlsl_global_name(w, FORMAT(w, "%s_sampler", sampler->name));
   VECTOR_PUSH(w->arena, &w->samplers, sampler);
   map_put(w->arena, &w->samplers_by_location, key_of(location), sampler);
}

void hlsl_list_samplers(struct writer *w, const struct tree_variable *variable)
{
   VECTOR_PUSH(w->arena, &w->variables[variable->index].samplers.locations, variable->location);
   member_list members = hlsl_list_members(w, variable);
   VECTOR_FOREACH (member, &members) {
      const struct type *type = member->type;
      unsigned location = variable->location + member->component;
      if (type->kind == TYPE_SAMPLER)
         add_sampler(w, member->name, type, location);
      else if (type_holds_sampler(type))
         for (unsigned i = 0; i < type->length; i++)
            add_sampler(w, FORMAT(w, "%s[%u]", member->name, i), type->element, location + i);
   }
}

struct sampler_place hlsl_sampler_place(struct writer *w, const struct tree_expression *e)
{
   if (e->kind == TREE_VARIABLE)
      return w->variables[e->variable->index].samplers;
   const struct type *whole = e->operands[0]->type;
   struct sampler_place outer = hlsl_sampler_place(w, e->operands[0]), place = {0};
   unsigned offset = 0, choices = 1;
   unsigned index;
   if (e->kind == TREE_FIELD)
      offset = whole->fields[e->field].offset;
   else if (hlsl_fixed_index(e, &index))
      offset = index * e->type->size;
   else
      choices = whole->length;

   VECTOR_FOREACH (location, &outer.locations)
      for (unsigned i = 0; i < choices; i++)
         VECTOR_PUSH(w->arena, &place.locations, *location + offset + i * e->type->size);
   INVARIANT(outer.locations.items);
   if (choices > 1)
      place.selector =
         FORMAT(w, "%s + %u * %s",
                outer.selector ? outer.selector : FORMAT(w, "%u", outer.locations.items[0]),
                e->type->size, hlsl_operand(w, e->operands[1], BINDS_PREFIX));
   else if (outer.selector)
      place.selector = offset ? FORMAT(w, "%s + %u", outer.selector, offset) : outer.selector;
   return place;
}

const char *hlsl_sampler_state(struct writer *w, struct sampler *sampler)
{
   if (!sampler->state_name)
      sampler->state_name = hlsl_global_name(w, FORMAT(w, "%s_state", sampler->name));
   return sampler->state_name;
}

const char *hlsl_texture_type(struct writer *w, const struct sampler *sampler)
{
   static const char *const types[TEXTURE_TARGET_COUNT][2] = {
      [ARBSL_TEXTURE_1D] = {"Texture1D", "sampler2D"},
      [ARBSL_TEXTURE_2D] = {"Texture2D", "sampler2D"},
      [ARBSL_TEXTURE_3D] = {"Texture3D", "sampler3D"},
      [ARBSL_TEXTURE_CUBE] = {"TextureCube", "samplerCUBE"},
      [ARBSL_TEXTURE_RECTANGLE] = {"Texture2D", "sampler2D"},
      [ARBSL_TEXTURE_1D_ARRAY] = {"Texture1DArray", "sampler2D"},
      [ARBSL_TEXTURE_2D_ARRAY] = {"Texture2DArray", "sampler2D"},
   };
   const struct type *type = sampler->type;
   bool is_unfolded = sampler->is_loaded && type->target == ARBSL_TEXTURE_CUBE;
   const char *name = types[is_unfolded ? ARBSL_TEXTURE_2D_ARRAY : type->target][w->is_model3];
   if (w->is_model3 || type->sampled == TYPE_FLOAT)
      return name;
   return FORMAT(w, "%s<%s>", name, hlsl_type(w, VECTOR_TYPE(type->sampled, 4)));
}

void hlsl_declare_samplers(struct writer *w)
{
   for (unsigned slot = 0; slot < w->samplers.count; slot++) {
      const struct sampler *sampler = w->samplers.items[slot];
      text_printf(&w->resources, "%s %s : register(%c%u);\n", hlsl_texture_type(w, sampler),
                  sampler->name, w->is_model3 ? 's' : 't', slot);
      if (sampler->sampler_name)
         text_printf(&w->resources, "Sampler%sState %s : register(s%u);\n",
                     sampler->type->shadow ? "Comparison" : "", sampler->sampler_name, slot);

      struct arbsl_hlsl_binding *binding =
         hlsl_add_binding(w, ARBSL_HLSL_SAMPLERS, sampler->source_name, sampler->type);
      binding->location = (int)sampler->location;
      binding->slot = slot;
      binding->is_loaded = sampler->is_loaded;
      binding->has_state = sampler->state_name;
      if (sampler->state_name) {
         unsigned extras = w->is_model3 ? 0 : sizeof(struct arbsl_hlsl_sampler_extras);
         unsigned length = (sizeof(struct arbsl_hlsl_sampler_state) + extras) / REGISTER_BYTES;
         const struct type *type = type_array(w->arena, VECTOR_TYPE(TYPE_FLOAT, 4), length);
         binding->offset = hlsl_place_uniform(w, type, sampler->state_name);
      }
   }
   text_add(&w->resources, w->samplers.count ? "\n" : "");
}
