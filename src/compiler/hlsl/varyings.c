#include "compiler/hlsl/varyings.h"

/* Model 4 has 16, less the position and two of clip distances if there are any. */
enum { MODEL3_REGISTERS = 10, MODEL4_REGISTERS = 15, CLIP_REGISTERS = MAX_CLIP_PLANES / 4 };
enum { MODEL3_SEMANTIC_INDICES = 16, MODEL3_VERTEX_OUTPUTS = 12 };
/* A stage alone cannot know which built-in varyings the other one uses, and leaves them room. */
enum { MAX_UNPACKED_ALONE = 7 };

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
      VECTOR_PUSH(w->arena, &v->list,
                  (struct varying){.name = member->name,
                                   .type = member->type,
                                   .variable = variable,
                                   .slot = variable->location + member->slot});
}

static const struct position nowhere = {0};
static const struct tree_variable smooth = {.position = &nowhere};

static void add_builtin(struct writer *w, struct varyings *v, const char *name, unsigned slot,
                        const struct type *type)
{
   VECTOR_PUSH(w->arena, &v->list,
               (struct varying){.name = name, .type = type, .variable = &smooth, .slot = slot});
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
      add_builtin(w, v, variable->name, VARYING_CLIP_DISTANCE, clip_type(w));
      return;
   case VARYING_COLOR:
   case VARYING_SECONDARY_COLOR: {
      const struct tree_variable *back = hlsl_find_variable(
         vertex, STORAGE_OUTPUT, variable->location + VARYING_BACK_COLOR - VARYING_COLOR);
      if (back)
         add_variable(w, v, back);
      break;
   }
   default:
      break;
   }
   add_variable(w, v, variable);
}

/* What the fragment stage of a pair reads. */
static void list_varyings(struct writer *w, struct varyings *v)
{
   const struct tree_shader *fragment = w->program->trees[ARBSL_STAGE_FRAGMENT];
   VECTOR_FOREACH (variable, &fragment->variables)
      if ((*variable)->storage == STORAGE_INPUT)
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

/* Each has registers of its own if they are at most `roomy`. */
static void place_all(struct writer *w, struct varyings *v, unsigned roomy, unsigned limit)
{
   unsigned total = 0;
   VECTOR_FOREACH (varying, &v->list)
      total += type_slot_count(varying->type);
   v->is_packed = total > roomy;
   for (unsigned round = 0; round < 8; round++)
      VECTOR_FOREACH (varying, &v->list)
         if (round == (v->is_packed ? packing_round(varying) : 0))
            place(w, v, varying, limit);
}

/* ---- A stage alone ---- */

/*
 * What it declares comes first, and then gl_TexCoord. These take a register each from the last one
 * down, so that none has a place that depends on which others are in use.
 */
static const struct fixed_varying {
   const char *name;
   unsigned rows;
   unsigned slot, partner; /* a stage that uses either has it */
} fixed_varyings[] = {
   {"gl_FrontColor", 4, VARYING_COLOR, VARYING_BACK_COLOR},
   {"gl_BackColor", 4, VARYING_BACK_COLOR, VARYING_COLOR},
   {"gl_FogFragCoord", 1, VARYING_FOG_COORD, VARYING_FOG_COORD},
   {"gl_PointCoord", 2, VARYING_POINT_COORD, VARYING_POINT_SIZE},
   {"gl_FrontSecondaryColor", 4, VARYING_SECONDARY_COLOR, VARYING_BACK_SECONDARY_COLOR},
   {"gl_BackSecondaryColor", 4, VARYING_BACK_SECONDARY_COLOR, VARYING_SECONDARY_COLOR},
};

static enum storage varying_storage(const struct writer *w)
{
   return w->shader->stage == ARBSL_STAGE_VERTEX ? STORAGE_OUTPUT : STORAGE_INPUT;
}

static const struct tree_variable *own_varying(const struct writer *w, unsigned slot)
{
   return hlsl_find_variable(w->shader, varying_storage(w), slot);
}

static void refuse_alone(struct writer *w, const struct tree_variable *variable)
{
   if (variable)
      compiler_fail(w->c, *variable->position,
                    "with '%s' here, both stages have to be translated together", variable->name);
}

/* It has no variable if the stage does without it. */
static struct varying fixed_varying_at(const struct writer *w, const struct fixed_varying *fixed,
                                       unsigned index)
{
   /* Model 3 needs no register for gl_PointCoord, but one for gl_FragCoord.zw. */
   if (w->is_model3 && fixed->slot == VARYING_POINT_COORD) {
      bool is_wanted = w->shader->stage == ARBSL_STAGE_VERTEX || w->frag_coord_reads >> 2;
      return (struct varying){.name = "gl_Position",
                              .type = VECTOR_TYPE(TYPE_FLOAT, 4),
                              .variable = is_wanted ? &smooth : NULL,
                              .slot = VARYING_POSITION,
                              .first_register = index};
   }
   const struct tree_variable *own = own_varying(w, fixed->slot);
   return (struct varying){.name = own ? own->name : fixed->name,
                           .type = VECTOR_TYPE(TYPE_FLOAT, fixed->rows),
                           .variable = own ? own : own_varying(w, fixed->partner),
                           .slot = fixed->slot,
                           .first_register = index};
}

/* Model 3 links by semantics, so gaps take no registers there. */
static bool has_overflowed(const struct writer *w, const struct varyings *v, unsigned limit)
{
   if (!w->is_model3)
      return v->registers.count > limit;
   if (w->shader->stage == ARBSL_STAGE_VERTEX)
      limit = MODEL3_VERTEX_OUTPUTS - 1 - (own_varying(w, VARYING_POINT_SIZE) != NULL);
   unsigned count = 0;
   VECTOR_FOREACH (r, &v->registers)
      count += r->first != NULL;
   return count > limit;
}

static void place_fixed(struct writer *w, struct varyings *v, struct varying varying,
                        unsigned limit)
{
   VECTOR_PUSH(w->arena, &v->list, varying);
   const struct varying *first = arena_copy(w->arena, &varying, sizeof varying);
   for (unsigned i = 0; i < type_slot_count(varying.type); i++) {
      unsigned index = varying.first_register + i;
      while (v->registers.count <= index)
         VECTOR_PUSH(w->arena, &v->registers, (struct varying_register){.is_fixed = true});
      bool is_taken = v->registers.items[index].first;
      v->registers.items[index].first = first;
      if (is_taken || has_overflowed(w, v, limit))
         compiler_fail(
            w->c, *(varying.variable == &smooth ? w->position : varying.variable->position),
            "no register is left for '%s'; translate both stages together", varying.name);
   }
}

static void place_alone(struct writer *w, struct varyings *v, unsigned limit)
{
   /* Each of these changes what the other stage has to do. */
   if (w->is_model3 || w->shader->stage == ARBSL_STAGE_FRAGMENT) {
      refuse_alone(w, own_varying(w, VARYING_CLIP_VERTEX));
      refuse_alone(w, own_varying(w, VARYING_CLIP_DISTANCE));
   }
   variable_list declared = hlsl_declared_varyings(w, varying_storage(w));
   VECTOR_FOREACH (variable, &declared)
      add_variable(w, v, variable);
   place_all(w, v, MAX_UNPACKED_ALONE, limit);

   const struct tree_variable *coordinates = own_varying(w, VARYING_TEX_COORD);
   if (coordinates)
      place_fixed(w, v,
                  (struct varying){.name = coordinates->name,
                                   .type = coordinates->type,
                                   .variable = coordinates,
                                   .slot = VARYING_TEX_COORD,
                                   .first_register = v->registers.count},
                  limit);
   unsigned index = w->is_model3 ? MODEL3_SEMANTIC_INDICES : MODEL4_REGISTERS - CLIP_REGISTERS;
   for (size_t i = 0; i < COUNT_OF(fixed_varyings); i++) {
      struct varying varying = fixed_varying_at(w, &fixed_varyings[i], --index);
      if (varying.variable)
         place_fixed(w, v, varying, limit);
   }
   if (w->is_model3 && v->list.count)
      refuse_alone(w, own_varying(w, VARYING_POINT_COORD));
}

/* ---- Their fields ---- */

static const struct type *type_of(const struct varying_register *r)
{
   if (!r->first || r->is_fixed)
      return VECTOR_TYPE(TYPE_FLOAT, 4);
   return VECTOR_TYPE(vector_of(r->first)->kind, 32 - __builtin_clz(r->components));
}

static void declare_register(struct writer *w, const struct varyings *v, unsigned index,
                             struct text *fields)
{
   static const char *const interpolations[] = {"", "nointerpolation ", "noperspective "};
   const struct varying_register *r = &v->registers.items[index];
   const struct tree_variable *variable = r->first ? r->first->variable : &smooth;
   if (w->is_model3 && r->first && variable->interpolation != ARBSL_SMOOTH)
      compiler_fail(w->c, *variable->position,
                    "shader model 3 interpolates only with perspective, and '%s' is %s",
                    variable->name,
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
   unsigned limit = w->is_model3 ? MODEL3_REGISTERS - has_sprites
                                 : MODEL4_REGISTERS - CLIP_REGISTERS * hlsl_clips(w);
   if (hlsl_is_alone(w)) {
      place_alone(w, v, limit);
   } else {
      list_varyings(w, v);
      place_all(w, v, limit, limit);
   }

   struct map names = {0};
   for (unsigned i = 0; i < v->registers.count; i++) {
      struct varying_register *r = &v->registers.items[i];
      if (!r->first && w->is_model3)
         continue;
      r->name = !r->first                      ? FORMAT(w, "unused%u", i)
                : v->is_packed && !r->is_fixed ? FORMAT(w, "packed%u", i)
                                               : hlsl_flattened(w, r->first->name);
      r->name = hlsl_field_name(w, &names, r->name);
      declare_register(w, v, i, fields);
   }
   VECTOR_FOREACH (varying, &v->list) {
      struct arbsl_hlsl_binding *binding =
         hlsl_add_binding(w, ARBSL_HLSL_VARYINGS, varying->name, varying->type);
      binding->location =
         varying->slot >= VARYING_USER && varying->variable->is_global ? (int)varying->slot : -1;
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
