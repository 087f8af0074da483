/* Where the variables went, as lists and as JSON. docs/hlsl.rst gives the format. */
#include "compiler/hlsl/writer.h"

struct arbsl_hlsl_binding *hlsl_add_binding(struct writer *w, enum arbsl_hlsl_list list,
                                            const char *name, const struct type *type)
{
   struct arbsl_hlsl_binding binding = {.name = arena_strdup(w->c->arena, name), .location = -1};
   if (type) {
      const struct type *element = type_without_array(type);
      binding.type_name = element->name;
      binding.base = (enum arbsl_base_type)element->kind;
      binding.rows = element->rows;
      binding.columns = element->columns;
      binding.length = type->length;
   }
   VECTOR_PUSH(w->c->arena, &w->result->bindings[list], binding);
   return &VECTOR_LAST(&w->result->bindings[list]);
}

/* `next` is where the value starts, and is moved to its end. */
static void add_members(struct writer *w, member_list *list, struct member *next, const char *name,
                        const struct type *type)
{
   hlsl_check_size(w);
   next->offset = hlsl_align(w, type, next->offset);
   unsigned end = next->offset + hlsl_size(w, type, false);
   if (type_without_array(type)->kind != TYPE_STRUCT) {
      next->name = name;
      next->type = type;
      VECTOR_PUSH(w->arena, list, *next);
      next->component += type->size;
      next->slot += type_slot_count(type);
   } else {
      for (unsigned i = 0; i < type->length; i++)
         add_members(w, list, next,
                     type->element ? FORMAT(w, "%s[%u]", name, i)
                                   : FORMAT(w, "%s.%s", name, type->fields[i].name),
                     type_member(type, i));
   }
   next->offset = end;
}

member_list hlsl_list_members(struct writer *w, const struct tree_variable *variable)
{
   member_list list = {0};
   add_members(w, &list, &(struct member){0}, variable->name, variable->type);
   return list;
}

/* ---- JSON ---- */

static void describe_initial(struct text *json, const struct arbsl_program *program,
                             const struct arbsl_hlsl_binding *binding)
{
   const union arbsl_scalar *values = program->uniforms + binding->location;
   unsigned count = MAX2(binding->length, 1) * binding->rows * binding->columns, zeros = 0;
   while (zeros < count && !values[zeros].u)
      zeros++;
   for (unsigned i = 0; zeros < count && i < count; i++) {
      text_add(json, i ? ", " : ", \"initial\": [");
      type_print_json(json, (enum type_kind)binding->base, values[i]);
      text_add(json, i + 1 == count ? "]" : "");
   }
}

static void describe_place(struct text *json, enum arbsl_hlsl_list list, bool is_model3,
                           const struct arbsl_hlsl_binding *b)
{
   switch (list) {
   case ARBSL_HLSL_UNIFORMS:
      text_printf(json, ", \"register\": \"%c%u\", \"offset\": %u", is_model3 ? 'c' : 'b',
                  is_model3 ? b->offset / REGISTER_BYTES : b->slot, b->offset);
      if (b->length)
         text_printf(json, ", \"array_stride\": %u", b->array_stride);
      text_add(json, b->row_major ? ", \"row_major\": true" : "");
      break;
   case ARBSL_HLSL_SAMPLERS:
      if (!is_model3)
         text_printf(json, ", \"texture\": \"t%u\"", b->slot);
      if (!b->is_loaded)
         text_printf(json, ", \"sampler\": \"s%u\"", b->slot);
      if (b->has_state)
         text_printf(json, ", \"state_offset\": %u", b->offset);
      break;
   case ARBSL_HLSL_BLOCKS:
      text_printf(json, ", \"register\": \"b%u\", \"size\": %u", b->slot, b->size);
      break;
   default:
      text_printf(json, ", \"semantic\": \"%s\", \"index\": %u", b->semantic, b->slot);
      if (list == ARBSL_HLSL_VARYINGS)
         text_printf(json, ", \"component\": %u", b->component);
   }
}

/* Names are GLSL identifiers with dots and brackets, which need no escapes. */
static void describe_list(struct text *json, const struct arbsl_program *program,
                          enum arbsl_hlsl_list list, bool is_model3, const binding_list *bindings)
{
   static const char *const titles[ARBSL_HLSL_LIST_COUNT] = {
      "uniforms", "samplers", "blocks", "attributes", "varyings", "outputs",
   };
   text_printf(json, ",\n    \"%s\": [", titles[list]);
   VECTOR_FOREACH (b, bindings) {
      text_printf(json, "%s\n      {\"name\": \"%s\"", b == bindings->items ? "" : ",", b->name);
      if (b->type_name)
         text_printf(json, ", \"type\": \"%s\"", b->type_name);
      if (b->length)
         text_printf(json, ", \"length\": %u", b->length);
      describe_place(json, list, is_model3, b);
      if (list == ARBSL_HLSL_UNIFORMS && b->location >= 0)
         describe_initial(json, program, b);
      text_add(json, "}");
   }
   text_add(json, bindings->count ? "\n    ]" : "]");
}

void hlsl_describe(struct text *json, const struct arbsl_program *program,
                   const struct arbsl_hlsl_options *options, const struct hlsl_stage *stages)
{
   bool is_model3 = options->target == ARBSL_HLSL9;
   text_printf(json, "{\n  \"target\": \"%s\"", is_model3 ? "hlsl9" : "hlsl11");
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      if (!stages[stage].text)
         continue;
      text_printf(json, ",\n  \"%s\": {\n    \"uniform_size\": %u", stage_name(stage),
                  stages[stage].uniform_size);
      enum arbsl_hlsl_list absent =
         stage == ARBSL_STAGE_VERTEX ? ARBSL_HLSL_OUTPUTS : ARBSL_HLSL_ATTRIBUTES;
      for (enum arbsl_hlsl_list list = 0; list < ARBSL_HLSL_LIST_COUNT; list++)
         if (list != absent)
            describe_list(json, program, list, is_model3, &stages[stage].bindings[list]);
      text_add(json, "\n  }");
   }
   text_add(json, "\n}\n");
}
