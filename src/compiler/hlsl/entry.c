#include "compiler/hlsl/entry.h"

const char *entry_variable(const struct entry *e, enum storage storage, unsigned location)
{
   const struct tree_variable *variable = hlsl_find_variable(e->w->shader, storage, location);
   return variable ? e->w->variables[variable->index].name : NULL;
}

part_list entry_vectors(const struct entry *e, const struct tree_variable *variable)
{
   part_list vectors = {0};
   hlsl_list_vectors(e->w, &vectors, e->w->variables[variable->index].name, variable->type);
   return vectors;
}

const char **entry_slot(struct entry *e, unsigned slot)
{
   while (e->slots.count <= slot)
      VECTOR_PUSH(e->w->arena, &e->slots, NULL);
   return &e->slots.items[slot];
}

void entry_bind(struct entry *e, enum arbsl_hlsl_list list, const struct tree_variable *variable,
                const char *semantic, unsigned index)
{
   struct arbsl_hlsl_binding *binding =
      hlsl_add_binding(e->w, list, variable->name, variable->type);
   if (strncmp(variable->name, "gl_", 3))
      binding->location = (int)index;
   binding->semantic = semantic;
   binding->slot = index;
}

static void name_slots(struct entry *e, enum storage storage)
{
   VECTOR_FOREACH (variable, &e->w->shader->variables) {
      if ((*variable)->storage != storage || (*variable)->is_packed)
         continue;
      part_list vectors = entry_vectors(e, *variable);
      for (unsigned i = 0; i < vectors.count; i++)
         *entry_slot(e, (*variable)->location + i) = vectors.items[i].text;
   }
}

void hlsl_entry_point(struct writer *w)
{
   struct entry e = {.w = w,
                     .inputs = {.arena = w->arena},
                     .outputs = {.arena = w->arena},
                     .before = {.arena = w->arena},
                     .after = {.arena = w->arena}};
   bool is_vertex = w->shader->stage == ARBSL_STAGE_VERTEX;
   const char *depth_range = entry_variable(&e, STORAGE_STATE, STATE_DEPTH_RANGE);
   if (depth_range)
      text_add(&e.before,
               hlsl_fill(w, "    $0.near = $1.x;\n    $0.far = $1.y;\n    $0.diff = $1.z;\n",
                         (const char *[]){depth_range, hlsl_driver_constant(w, DRIVER_DEPTH)}));
   name_slots(&e, is_vertex ? STORAGE_OUTPUT : STORAGE_INPUT);
   (is_vertex ? vertex_entry : fragment_entry)(&e);

   struct text *text = &w->functions;
   if (e.inputs.length)
      text_printf(text, "struct dx_Input {\n%s};\n\n", e.inputs.bytes);
   text_printf(text,
               "struct dx_Output {\n%s};\n\n"
               "dx_Output main(%s)\n{\n%s    gl_main();\n\n"
               "    dx_Output output;\n%s    return output;\n}\n",
               e.outputs.bytes, e.inputs.length ? "dx_Input input" : "", text_string(&e.before),
               e.after.bytes);
}
