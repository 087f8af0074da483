/* The vertex stage's entry point. */
#include "compiler/hlsl/entry.h"

/* ---- Attributes ---- */

static const struct conventional {
   const char *semantic;
   unsigned index;
} conventional[] = {
   [ATTRIBUTE_VERTEX] = {.semantic = "POSITION"},
   [ATTRIBUTE_NORMAL] = {.semantic = "NORMAL"},
   [ATTRIBUTE_COLOR] = {.semantic = "COLOR"},
   [ATTRIBUTE_SECONDARY_COLOR] = {.semantic = "COLOR", .index = 1},
   [ATTRIBUTE_FOG_COORD] = {.semantic = "FOG"},
};

/* Generic location n is TEXCOORDn. gl_MultiTexCoordn takes the first that is free from n on. */
static struct conventional semantic_of(const struct tree_variable *attribute, unsigned *taken)
{
   unsigned location = attribute->location;
   if (location < ATTRIBUTE_VERTEX)
      return (struct conventional){"TEXCOORD", location};
   if (location < ATTRIBUTE_TEX_COORD)
      return conventional[location];
   unsigned index = location - ATTRIBUTE_TEX_COORD;
   for (unsigned i = 0; i < MAX_GENERIC_ATTRIBUTES && (*taken & 1U << index); i++)
      index = (index + 1) % MAX_GENERIC_ATTRIBUTES;
   *taken |= 1U << index;
   return (struct conventional){"TEXCOORD", index};
}

static bool is_fetched(const struct tree_variable *variable)
{
   return variable->storage == STORAGE_INPUT && variable->location != ATTRIBUTE_VERTEX_ID &&
          variable->location != ATTRIBUTE_INSTANCE_ID;
}

static void read_attributes(struct entry *e)
{
   struct writer *w = e->w;
   unsigned taken = 0;
   VECTOR_FOREACH (variable, &w->shader->variables)
      if (is_fetched(*variable) && (*variable)->location < ATTRIBUTE_VERTEX)
         taken |= ((1U << (*variable)->type->columns) - 1) << (*variable)->location;

   struct map names = {0};
   VECTOR_FOREACH (variable, &w->shader->variables) {
      if ((*variable)->storage != STORAGE_INPUT)
         continue;
      w->position = (*variable)->position;
      if (!is_fetched(*variable)) {
         hlsl_require_model4(w, (*variable)->name);
         continue;
      }
      struct conventional place = semantic_of(*variable, &taken);
      entry_bind(e, ARBSL_HLSL_ATTRIBUTES, *variable, place.semantic, place.index);
      part_list vectors = entry_vectors(e, *variable);
      VECTOR_FOREACH (vector, &vectors) {
         const char *field = hlsl_field_name(w, &names, hlsl_flattened(w, vector->text));
         text_printf(&e->inputs, "    %s %s : %s%u;\n", hlsl_type(w, vector->type), field,
                     place.semantic, place.index++);
         text_printf(&e->before, "    %s = input.%s;\n", vector->text, field);
      }
   }
}

/* Direct3D 11 has no points of any size, so each is an instance of a strip of four vertices. */
static bool draws_quads(const struct writer *w)
{
   return !w->is_model3 &&
          (w->program->features & (ARBSL_USES_POINT_SIZE | ARBSL_USES_POINT_COORD));
}

static void read_counters(struct entry *e)
{
   struct writer *w = e->w;
   const char *vertex = entry_variable(e, STORAGE_INPUT, ATTRIBUTE_VERTEX_ID);
   const char *instance = entry_variable(e, STORAGE_INPUT, ATTRIBUTE_INSTANCE_ID);
   if (vertex || draws_quads(w))
      text_add(&e->inputs, "    uint dx_vertex : SV_VertexID;\n");
   if (instance || (vertex && draws_quads(w)))
      text_add(&e->inputs, "    uint dx_instance : SV_InstanceID;\n");

   const char *counts[] = {"input.dx_vertex", "input.dx_instance"};
   if (draws_quads(w)) {
      const char *points = hlsl_driver_constant(w, DRIVER_POINTS);
      counts[0] = FORMAT(w, "(%s.x != 0.0 ? input.dx_instance : input.dx_vertex)", points);
      counts[1] = FORMAT(w, "(%s.x != 0.0 ? 0u : input.dx_instance)", points);
   }
   const char *const names[] = {vertex, instance};
   for (unsigned i = 0; i < COUNT_OF(names); i++)
      if (names[i])
         text_printf(&e->before, "    %s = (int)%s.%c + (int)%s;\n", names[i],
                     hlsl_driver_constant(w, DRIVER_DRAW), "xy"[i], counts[i]);
}

/* ---- Results ---- */

static void write_position(struct entry *e)
{
   struct writer *w = e->w;
   const char *position = *entry_slot(e, VARYING_POSITION);
   text_printf(&e->after, "    float4 dx_position = %s;\n", position ? position : "(float4)0");
   const char *size = *entry_slot(e, VARYING_POINT_SIZE);
   if (size || draws_quads(w))
      size =
         hlsl_fill(w, "clamp($0, $1.z, $1.w)",
                   (const char *[]){size ? size : "1.0", hlsl_driver_constant(w, DRIVER_POINTS)});
   if (draws_quads(w)) {
      text_printf(
         &e->after,
         "    float2 dx_corner = float2(input.dx_vertex & 1u, (input.dx_vertex >> 1) & 1u);\n"
         "    dx_position.xy += (2.0 * dx_corner - 1.0) * %s.xy * %s * dx_position.w;\n",
         hlsl_driver_constant(w, DRIVER_POINTS), size);
      *entry_slot(e, VARYING_POINT_COORD) = "float2(dx_corner.x, 1.0 - dx_corner.y)";
   } else if (size) {
      text_add(&e->outputs, "    float dx_pointSize : PSIZE;\n");
      text_printf(&e->after, "    output.dx_pointSize = %s;\n", size);
   }
   text_add(
      &e->after,
      hlsl_fill(w,
                "    output.dx_position = float4(\n"
                "        float2(dx_position.x, dx_position.y * $0.z) + $0.xy * dx_position.w,\n"
                "        0.5 * (dx_position.z + dx_position.w), dx_position.w);\n",
                (const char *[]){hlsl_driver_constant(w, DRIVER_CLIP)}));
}

static const char *add_vectors(struct writer *w, const char *name, unsigned length)
{
   const struct type *type = type_array(w->arena, VECTOR_TYPE(TYPE_FLOAT, 4), length);
   hlsl_add_uniform(
      w, &(struct tree_variable){.name = name, .type = type, .storage = STORAGE_STATE}, name);
   return name;
}

static void write_clip_distances(struct entry *e)
{
   struct writer *w = e->w;
   const struct tree_variable *distances =
      hlsl_find_variable(w->shader, STORAGE_OUTPUT, VARYING_CLIP_DISTANCE);
   const char *vertex = *entry_slot(e, VARYING_CLIP_VERTEX);
   const char *planes = distances ? add_vectors(w, "dx_clipEnabled", MAX_CLIP_PLANES / 4)
                                  : add_vectors(w, "dx_clipPlanes", MAX_CLIP_PLANES);
   for (unsigned slot = 0; slot < MAX_CLIP_PLANES / 4; slot++) {
      struct text text = {.arena = w->arena};
      for (unsigned plane = 4 * slot; plane < 4 * slot + 4; plane++) {
         text_add(&text, text.length ? ", " : "float4(");
         if (!distances)
            text_printf(&text, "dot(%s, %s[%u])", vertex, planes, plane);
         else if (plane < distances->type->length)
            text_printf(&text, "%s[%u]", w->variables[distances->index].name, plane);
         else
            text_add(&text, "0.0");
      }
      text_add(&text, ")");
      *entry_slot(e, VARYING_CLIP_DISTANCE + slot) = text.bytes;
      const char *clipping =
         distances ? FORMAT(w, "%s * %s[%u]", text.bytes, planes, slot) : text.bytes;
      *entry_slot(e, CLIPPING_SLOT + slot) = clipping;
      if (!w->is_model3) {
         text_printf(&e->outputs, "    float4 dx_clipping%u : SV_ClipDistance%u;\n", slot, slot);
         text_printf(&e->after, "    output.dx_clipping%u = %s;\n", slot, clipping);
      }
   }
}

static void write_varyings(struct entry *e)
{
   struct writer *w = e->w;
   /* Packing and fixed places may leave gaps, and a field has to be written whole. */
   VECTOR_FOREACH (r, &e->varyings.registers)
      if (r->name && (e->varyings.is_packed || r->is_fixed))
         text_printf(&e->after, "    output.%s = 0;\n", r->name);
   VECTOR_FOREACH (varying, &e->varyings.list) {
      bool is_colour = varying_is_color(varying->slot);
      for (unsigned i = 0; i < type_slot_count(varying->type); i++) {
         const char *value = *entry_slot(e, varying->slot + i);
         text_printf(&e->after, is_colour && value ? "    %s = saturate(%s);\n" : "    %s = %s;\n",
                     hlsl_varying_vector(w, &e->varyings, varying, i, "output"),
                     value ? value : "0");
      }
   }
}

void vertex_entry(struct entry *e)
{
   struct writer *w = e->w;
   read_attributes(e);
   read_counters(e);
   const struct tree_variable *position = tree_find_output(w->shader, VARYING_POSITION);
   bool is_invariant = position && position->is_invariant;
   text_printf(&e->outputs, "    %sfloat4 dx_position : %s;\n", is_invariant ? "precise " : "",
               w->is_model3 ? "POSITION" : "SV_Position");
   hlsl_place_varyings(w, &e->varyings, &e->outputs);
   write_position(e);
   if (hlsl_clips(w))
      write_clip_distances(e);
   write_varyings(e);
}
