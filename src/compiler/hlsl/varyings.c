#include "compiler/hlsl/varyings.h"

/* Model 4 has 16, less the position and two of clip distances if there are any. */
enum { MODEL3_REGISTERS = 10, MODEL4_REGISTERS = 15, CLIP_REGISTERS = MAX_CLIP_PLANES / 4 };

const struct tree_variable *hlsl_find_variable(const struct tree_shader *shader,
                                               enum storage storage, unsigned location)
{
   for (unsigned i = 0; shader && i < shader->variables.count; i++) {
      const struct tree_variable *variable = shader->variables.items[i];
      if (variable->storage == storage && variable->location == location)
         return variable;
   }
   return NULL;
}

bool hlsl_clips(const struct writer *w)
{
   const struct tree_shader *vertex = w->program->trees[ARBSL_STAGE_VERTEX];
   return hlsl_find_variable(vertex, STORAGE_OUTPUT, VARYING_CLIP_VERTEX) ||
          hlsl_find_variable(vertex, STORAGE_OUTPUT, VARYING_CLIP_DISTANCE);
}

/* ---- Which there are ---- */

static void add_variable(struct writer *w, struct varyings *v, const struct tree_variable *variable)
{
   member_list members = hlsl_list_members(w, variable);
   VECTOR_FOREACH (member, &members)
      VECTOR_PUSH(
         w->arena, &v->list,
         (struct varying){member->name, member->type, variable, variable->location + member->slot});
}

static void add_builtin(struct writer *w, struct varyings *v, const char *name, unsigned slot,
                        const struct type *type)
{
   static const struct position nowhere = {0};
   static const struct tree_variable smooth = {.position = &nowhere};
   VECTOR_PUSH(w->arena, &v->list, (struct varying){name, type, &smooth, slot});
}

static const struct type *clip_type(struct writer *w)
{
   return type_array(w->arena, VECTOR_TYPE(TYPE_FLOAT, 4), CLIP_REGISTERS);
}

static void add_input(struct writer *w, struct varyings *v, const struct tree_variable *variable)
{
   const struct tree_shader *vertex = w->program->trees[ARBSL_STAGE_VERTEX];
   switch (variable->location) {
   case VARYING_FRONT_FACING:
   case VARYING_POINT_SIZE:
   case VARYING_CLIP_VERTEX:
      return;
   case VARYING_POSITION:
      /* VPOS has no z or w, and drivers differ on whether SV_Position has w or 1 / w. */
      if (w->frag_coord_reads >> (w->is_model3 ? 2 : 3))
         add_builtin(w, v, "gl_Position", VARYING_POSITION, variable->type);
      return;
   case VARYING_POINT_COORD:
      if (w->is_model3)
         return;
      break;
   case VARYING_CLIP_DISTANCE:
      if (variable->storage == STORAGE_INPUT)
         add_builtin(w, v, variable->name, VARYING_CLIP_DISTANCE, clip_type(w));
      return;
   case VARYING_COLOR:
   case VARYING_SECONDARY_COLOR: {
      const struct tree_variable *back = hlsl_find_variable(
         vertex, STORAGE_OUTPUT, variable->location + VARYING_BACK_COLOR - VARYING_COLOR);
      if (back && variable->storage == STORAGE_INPUT)
         add_variable(w, v, back);
      break;
   }
   default:
      break;
   }
   add_variable(w, v, variable);
}

/* What the fragment stage reads, or without one what the vertex stage writes. */
static void list_varyings(struct writer *w, struct varyings *v)
{
   const struct tree_shader *fragment = w->program->trees[ARBSL_STAGE_FRAGMENT];
   VECTOR_FOREACH (variable, &(fragment ? fragment : w->shader)->variables)
      if ((*variable)->storage == (fragment ? STORAGE_INPUT : STORAGE_OUTPUT))
         add_input(w, v, *variable);
   if (w->is_model3 && hlsl_clips(w))
      add_builtin(w, v, "dx_clipping", CLIPPING_SLOT, clip_type(w));
}

/* ---- Where they go ---- */

static const struct type *vector_of(const struct varying *varying)
{
   const struct type *element = type_without_array(varying->type);
   return VECTOR_TYPE(element->kind, element->rows);
}

static bool may_share(const struct varying *a, const struct varying *b)
{
   return vector_of(a)->kind == vector_of(b)->kind &&
          a->variable->interpolation == b->variable->interpolation &&
          a->variable->is_centroid == b->variable->is_centroid;
}

static unsigned mask_of(const struct varying *varying)
{
   return ((1U << vector_of(varying)->rows) - 1) << varying->component;
}

static bool fits(const struct varyings *v, const struct varying *varying)
{
   unsigned end =
      MIN2(varying->first_register + type_slot_count(varying->type), v->registers.count);
   for (unsigned i = varying->first_register; i < end; i++) {
      const struct varying_register *r = &v->registers.items[i];
      if ((r->components & mask_of(varying)) || !may_share(r->first, varying))
         return false;
   }
   return true;
}

static void place(struct writer *w, struct varyings *v, struct varying *varying, unsigned limit)
{
   varying->first_register = v->is_packed ? 0 : v->registers.count;
   while (!fits(v, varying)) {
      varying->component = (varying->component + 1) % (5 - vector_of(varying)->rows);
      varying->first_register += !varying->component;
   }
   unsigned end = varying->first_register + type_slot_count(varying->type);
   if (end > limit)
      compiler_fail(w->c, *varying->variable->position,
                    "'%s' is beyond the %u registers that Direct3D has for varyings", varying->name,
                    limit);
   for (unsigned i = varying->first_register; i < end; i++) {
      if (i == v->registers.count)
         VECTOR_PUSH(w->arena, &v->registers, (struct varying_register){.first = varying});
      v->registers.items[i].components |= mask_of(varying);
   }
}

/* From 0 to 7: those of several registers go first, and among equals the widest. */
static unsigned packing_round(const struct varying *varying)
{
   return 4 * (type_slot_count(varying->type) == 1) + 4 - vector_of(varying)->rows;
}

/* Each has registers of its own if there are enough. */
static void place_all(struct writer *w, struct varyings *v, unsigned limit)
{
   unsigned total = 0;
   VECTOR_FOREACH (varying, &v->list)
      total += type_slot_count(varying->type);
   v->is_packed = total > limit;
   for (unsigned round = 0; round < 8; round++)
      VECTOR_FOREACH (varying, &v->list)
         if (round == (v->is_packed ? packing_round(varying) : 0))
            place(w, v, varying, limit);
}

static const struct type *type_of(const struct varying_register *r)
{
   return VECTOR_TYPE(vector_of(r->first)->kind, 32 - __builtin_clz(r->components));
}

static void declare_register(struct writer *w, const struct varyings *v, unsigned index,
                             struct text *fields)
{
   static const char *const interpolations[] = {"", "nointerpolation ", "noperspective "};
   const struct varying_register *r = &v->registers.items[index];
   const struct tree_variable *variable = r->first->variable;
   if (w->is_model3 && variable->interpolation != ARBSL_SMOOTH)
      compiler_fail(w->c, *variable->position,
                    "shader model 3 interpolates only with perspective, and '%s' is %s",
                    r->first->name,
                    variable->interpolation == ARBSL_FLAT ? "flat" : "noperspective");
   bool is_centroid = variable->is_centroid && variable->interpolation != ARBSL_FLAT;
   bool has_suffix = w->is_model3 && w->shader->stage == ARBSL_STAGE_FRAGMENT;
   text_printf(fields, "    %s%s%s %s : %s%u%s;\n", is_centroid && !w->is_model3 ? "centroid " : "",
               interpolations[variable->interpolation], hlsl_type(w, type_of(r)), r->name,
               v->semantic, index, is_centroid && has_suffix ? "_centroid" : "");
}

void hlsl_place_varyings(struct writer *w, struct varyings *v, struct text *fields)
{
   /* Direct3D 9's point sprites replace every TEXCOORD. */
   bool has_sprites = w->is_model3 && (w->program->features & ARBSL_USES_POINT_COORD);
   v->semantic = has_sprites ? "COLOR" : "TEXCOORD";
   list_varyings(w, v);
   unsigned limit = w->is_model3 ? MODEL3_REGISTERS - has_sprites
                                 : MODEL4_REGISTERS - CLIP_REGISTERS * hlsl_clips(w);
   place_all(w, v, limit);

   struct map names = {0};
   for (unsigned i = 0; i < v->registers.count; i++) {
      struct varying_register *r = &v->registers.items[i];
      r->name = v->is_packed ? FORMAT(w, "packed%u", i) : hlsl_flattened(w, r->first->name);
      r->name = hlsl_field_name(w, &names, r->name);
      declare_register(w, v, i, fields);
   }
   VECTOR_FOREACH (varying, &v->list) {
      struct arbsl_hlsl_binding *binding =
         hlsl_add_binding(w, ARBSL_HLSL_VARYINGS, varying->name, varying->type);
      binding->location = varying->slot >= VARYING_USER ? (int)varying->slot : -1;
      binding->semantic = v->semantic;
      binding->slot = varying->first_register;
      binding->component = varying->component;
   }
}

const char *hlsl_varying_vector(struct writer *w, const struct varyings *v,
                                const struct varying *varying, unsigned index, const char *whole)
{
   const struct varying_register *r = &v->registers.items[varying->first_register + index];
   struct typed_text field = {FORMAT(w, "%s.%s", whole, r->name), type_of(r)};
   return hlsl_components(w, field, varying->component, vector_of(varying)->rows);
}
