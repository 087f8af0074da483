/* The fragment stage's entry point. */
#include "compiler/hlsl/entry.h"

enum { MODEL3_TARGETS = 4 };

/* ---- Inputs ---- */

static const char *varying_at(struct entry *e, unsigned slot, unsigned index)
{
   VECTOR_FOREACH (varying, &e->varyings.list)
      if (varying->slot == slot)
         return hlsl_varying_vector(e->w, &e->varyings, varying, index, "input");
   return NULL;
}

static void read_varyings(struct entry *e)
{
   VECTOR_FOREACH (varying, &e->varyings.list) {
      for (unsigned i = 0; i < type_slot_count(varying->type); i++) {
         const char *target = *entry_slot(e, varying->slot + i);
         if (target && varying->slot != VARYING_POSITION)
            text_printf(&e->before, "    %s = %s;\n", target,
                        hlsl_varying_vector(e->w, &e->varyings, varying, i, "input"));
      }
   }
   const struct tree_variable *distances =
      hlsl_find_variable(e->w->shader, STORAGE_INPUT, VARYING_CLIP_DISTANCE);
   for (unsigned i = 0; distances && i < distances->type->length; i++)
      text_printf(&e->before, "    %s[%u] = %s.%c;\n", e->w->variables[distances->index].name, i,
                  varying_at(e, VARYING_CLIP_DISTANCE, i / 4), "xyzw"[i % 4]);
}

static void read_position(struct entry *e, const char *name)
{
   struct writer *w = e->w;
   const char *window = hlsl_driver_constant(w, DRIVER_WINDOW);
   const char *clip = varying_at(e, VARYING_POSITION, 0);
   if (w->is_model3)
      text_add(&e->inputs, "    float2 dx_position : VPOS;\n");
   text_printf(&e->before, "    %s.xy = input.dx_position.xy * float2(1.0, %s.z) + %s.xy;\n", name,
               window, window);
   if (!w->is_model3)
      text_printf(&e->before, "    %s.z = input.dx_position.z;\n", name);
   else if (clip)
      text_add(&e->before,
               hlsl_fill(w, "    $0.z = $1.x + $1.z * (0.5 + 0.5 * $2.z / $2.w);\n",
                         (const char *[]){name, hlsl_driver_constant(w, DRIVER_DEPTH), clip}));
   if (clip || w->frag_coord_reads >> 3)
      text_printf(&e->before, "    %s.w = 1.0 / %s.w;\n", name, clip ? clip : "input.dx_position");
}

static void read_facing(struct entry *e)
{
   struct writer *w = e->w;
   const char *facing = *entry_slot(e, VARYING_FRONT_FACING);
   const char *backs[] = {varying_at(e, VARYING_BACK_COLOR, 0),
                          varying_at(e, VARYING_BACK_SECONDARY_COLOR, 0)};
   if (!facing && !backs[0] && !backs[1])
      return;
   text_add(&e->inputs,
            w->is_model3 ? "    float dx_face : VFACE;\n" : "    bool dx_face : SV_IsFrontFace;\n");
   const char *is_front =
      FORMAT(w, w->is_model3 ? "input.dx_face * %s.w > 0.0" : "input.dx_face == (%s.w > 0.0)",
             hlsl_driver_constant(w, DRIVER_WINDOW));
   if (facing)
      text_printf(&e->before, "    %s = %s;\n", facing, is_front);
   for (unsigned i = 0; i < COUNT_OF(backs); i++)
      if (backs[i])
         text_printf(&e->before, "    if (%s.z != 0.0 && !(%s))\n        %s = %s;\n",
                     hlsl_driver_constant(w, DRIVER_DRAW), is_front,
                     *entry_slot(e, VARYING_COLOR + i), backs[i]);
}

/* Direct3D 9's t grows with its own y, and OpenGL's falls with its own. */
static void read_point_coordinate(struct entry *e, const char *coordinate)
{
   text_add(&e->inputs, "    float2 dx_sprite : TEXCOORD0;\n");
   text_printf(&e->before,
               "    %s = float2(input.dx_sprite.x, 0.5 - (input.dx_sprite.y - 0.5) * %s.z);\n",
               coordinate, hlsl_driver_constant(e->w, DRIVER_WINDOW));
}

/* ---- Outputs ---- */

static void write_colours(struct entry *e)
{
   struct writer *w = e->w;
   const char *semantic = w->is_model3 ? "COLOR" : "SV_Target";
   struct typed_text colours[MAX_DRAW_BUFFERS] = {0};
   unsigned count = 0;
   VECTOR_FOREACH (item, &w->shader->variables) {
      const struct tree_variable *variable = *item;
      if (variable->storage != STORAGE_OUTPUT || variable->location == FRAGMENT_DEPTH)
         continue;
      bool is_broadcast = variable->location == FRAGMENT_COLOR;
      unsigned first = is_broadcast ? 0 : variable->location - FRAGMENT_DATA;
      part_list vectors = entry_vectors(e, variable);
      unsigned end = first + (is_broadcast ? MAX2(w->options->draw_buffers, 1) : vectors.count);
      if (w->is_model3 && end > MODEL3_TARGETS)
         compiler_fail(w->c, *variable->position,
                       "'%s' is beyond the %d render targets of shader model 3", variable->name,
                       MODEL3_TARGETS);
      for (unsigned i = first; i < end; i++)
         colours[i] = vectors.items[is_broadcast ? 0 : i - first];
      count = MAX2(count, end);
      entry_bind(e, ARBSL_HLSL_OUTPUTS, variable, semantic, first);
   }
   /* Without any, it is as if gl_FragColor were never written. */
   bool has_colour = count;
   if (!has_colour)
      count =
         MIN2(MAX2(w->options->draw_buffers, 1), w->is_model3 ? MODEL3_TARGETS : MAX_DRAW_BUFFERS);
   /* Model 3 wants floats in each target from the first on. */
   for (unsigned i = 0; i < count; i++) {
      static const char *const paddings[] = {", 0, 0, 0", ", 0, 0", ", 0", ""};
      struct typed_text colour = colours[i];
      if (!colour.text && i && has_colour && !w->is_model3)
         continue;
      const struct type *whole =
         VECTOR_TYPE(colour.text && !w->is_model3 ? colour.type->kind : TYPE_FLOAT, 4);
      if (!colour.text)
         colour.text = "0";
      else if (colour.type != whole)
         colour.text = FORMAT(w, "%s(%s%s)", hlsl_type(w, whole), colour.text,
                              paddings[colour.type->rows - 1]);
      text_printf(&e->outputs, "    %s dx_color%u : %s%u;\n", hlsl_type(w, whole), i, semantic, i);
      text_printf(&e->after, "    output.dx_color%u = %s;\n", i, colour.text);
   }
}

static void write_depth(struct entry *e)
{
   const struct tree_variable *depth =
      hlsl_find_variable(e->w->shader, STORAGE_OUTPUT, FRAGMENT_DEPTH);
   if (!depth || !(e->w->program->features & ARBSL_USES_FRAG_DEPTH))
      return;
   const char *semantic = e->w->is_model3 ? "DEPTH" : "SV_Depth";
   entry_bind(e, ARBSL_HLSL_OUTPUTS, depth, semantic, 0);
   text_printf(&e->outputs, "    float dx_depth : %s;\n", semantic);
   text_printf(&e->after, "    output.dx_depth = saturate(%s);\n",
               e->w->variables[depth->index].name);
}

void fragment_entry(struct entry *e)
{
   struct writer *w = e->w;
   if (!w->is_model3)
      text_add(&e->inputs, "    float4 dx_position : SV_Position;\n");
   hlsl_place_varyings(w, &e->varyings, &e->inputs);
   read_varyings(e);
   if (w->is_model3 && *entry_slot(e, VARYING_POINT_COORD))
      read_point_coordinate(e, *entry_slot(e, VARYING_POINT_COORD));
   if (*entry_slot(e, VARYING_POSITION))
      read_position(e, *entry_slot(e, VARYING_POSITION));
   read_facing(e);

   for (unsigned i = 0; w->is_model3 && hlsl_clips(w) && i < MAX_CLIP_PLANES / 4; i++)
      text_printf(&e->after, "    clip(%s);\n", varying_at(e, CLIPPING_SLOT, i));
   /* Model 3's texkill tests four components, whatever a compiler has put in the others. */
   if (hlsl_uses_discard_flag(w))
      text_add(&e->after, "    clip(dx_discarded ? (float4)-1 : (float4)1);\n");
   write_colours(e);
   write_depth(e);
}
