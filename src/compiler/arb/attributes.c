/* Chooses the vertex attributes. Unlike GLSL, ARB programs alias generic to conventional ones. */
#include "compiler/arb/backend.h"

enum { ALL_ATTRIBUTES = (1 << MAX_GENERIC_ATTRIBUTES) - 1 };

const char *arb_attribute_name(unsigned slot)
{
   /* clang-format off */
   static const char *const names[ATTRIBUTE_SLOT_COUNT] = {
      "attrib[0]", "attrib[1]", "attrib[2]", "attrib[3]", "attrib[4]", "attrib[5]", "attrib[6]",
      "attrib[7]", "attrib[8]", "attrib[9]", "attrib[10]", "attrib[11]", "attrib[12]",
      "attrib[13]", "attrib[14]", "attrib[15]",
      [ATTRIBUTE_VERTEX] = "position",
      [ATTRIBUTE_NORMAL] = "normal", "color", "color.secondary", "fogcoord",
      [ATTRIBUTE_TEX_COORD] = "texcoord[0]", "texcoord[1]", "texcoord[2]", "texcoord[3]",
      "texcoord[4]", "texcoord[5]", "texcoord[6]", "texcoord[7]",
   };
   /* clang-format on */
   return names[slot];
}

/* Index 0 provokes the vertex, so it is never handed out. */
static int claim_index(struct translation *t, unsigned *taken, const struct ssa_value *reader)
{
   unsigned vacant = ~*taken & ALL_ATTRIBUTES & ~1u;
   if (!vacant) {
      arb_refuse(t, ARBSL_STAGE_VERTEX, reader->position,
                 "the vertex program needs more than %d attributes", MAX_GENERIC_ATTRIBUTES);
      return 0;
   }
   *taken |= vacant & -vacant;
   return __builtin_ctz(vacant);
}

const struct ssa_value *arb_first_of_slot(const struct ssa_value **inputs, size_t slot)
{
   for (size_t i = 4 * slot; i < 4 * slot + 4; i++)
      if (inputs[i])
         return inputs[i];
   return NULL;
}

static bool reads_only_generics(const struct translation *t)
{
   return t->part & ~ARB_PART_NO_FRAGMENT;
}

static void route_slot(struct translation *t, unsigned slot, unsigned to)
{
   if (reads_only_generics(t))
      to %= ATTRIBUTE_VERTEX;
   for (unsigned i = 0; i < 4; i++)
      arb_set_route(t, ARBSL_STAGE_VERTEX, 4 * slot + i,
                    (struct route){.component = 4 * to + i, .scale = 1});
}

static void route_passed(struct translation *t, const struct ssa_value **inputs, unsigned count,
                         unsigned taken)
{
   /* gl_Position comes first, and has index 0 to itself. */
   unsigned index = 0, used = t->part & ARB_PART_PASS_POSITION ? 0 : 4;
   for (unsigned input = FIRST_PASSED; input < count; input++) {
      if (!inputs[input])
         continue;
      if (used == 4) {
         index = (unsigned)claim_index(t, &taken, inputs[input]);
         used = 0;
      }
      t->passed.components[index][used] = 1 + input - FIRST_PASSED;
      arb_set_route(t, ARBSL_STAGE_VERTEX, input,
                    (struct route){.component = 4 * index + used++, .scale = 1});
   }
}

static bool reads_material(const struct ssa_graph *g)
{
   static const bool follows_color[STATE_UNIFORM_COUNT] = {
      [STATE_FRONT_MATERIAL] = true,
      [STATE_BACK_MATERIAL] = true,
      [STATE_FRONT_LIGHT_MODEL_PRODUCT] = true,
      [STATE_BACK_LIGHT_MODEL_PRODUCT] = true,
      [STATE_FRONT_LIGHT_PRODUCT] = true,
      [STATE_BACK_LIGHT_PRODUCT] = true,
   };
   VECTOR_FOREACH (v, &g->values)
      if ((*v)->is_live && (*v)->op == SSA_STATE && follows_color[(*v)->detail.state.uniform])
         return true;
   return false;
}

/* Under GL_COLOR_MATERIAL the material follows the colour, and so the attribute that aliases it. */
static unsigned find_material_alias(const struct translation *t, unsigned taken)
{
   const struct ssa_graph *fragment = t->stages[ARBSL_STAGE_FRAGMENT].g;
   bool is_read =
      reads_material(t->stages[ARBSL_STAGE_VERTEX].g) || (fragment && reads_material(fragment));
   return is_read && (taken | 1) != ALL_ATTRIBUTES ? 1 << (ATTRIBUTE_COLOR - ATTRIBUTE_VERTEX) : 0;
}

void arb_route_attributes(struct translation *t)
{
   unsigned count;
   const struct ssa_value **inputs = arb_find_inputs(t->stages[ARBSL_STAGE_VERTEX].g, &count);
   unsigned generic = 0, conventional = t->bindings.position_invariant;
   for (unsigned slot = 0; slot < MIN2(count / 4, ATTRIBUTE_SLOT_COUNT); slot++) {
      const struct ssa_value *reader = arb_first_of_slot(inputs, slot);
      if (!reader)
         continue;
      if (slot >= ATTRIBUTE_TEX_COORD && !reads_only_generics(t))
         arb_check_coordinate_set(t, ARBSL_STAGE_VERTEX, reader, slot - ATTRIBUTE_TEX_COORD);
      route_slot(t, slot, slot);
      *(slot < ATTRIBUTE_VERTEX ? &generic : &conventional) |= 1u << slot % ATTRIBUTE_VERTEX;
   }

   unsigned reserved = conventional | find_material_alias(t, generic | conventional);
   unsigned taken = generic | reserved;
   for (unsigned location = 0; location < MAX_GENERIC_ATTRIBUTES; location++) {
      if (!(generic >> location & 1))
         continue;
      int index = (int)location;
      if (reserved >> location & 1) {
         /* Generic attribute 0 and gl_Vertex are one thing in GLSL too. */
         index = location ? claim_index(t, &taken, arb_first_of_slot(inputs, location)) : 0;
         route_slot(t, location, location ? (unsigned)index : ATTRIBUTE_VERTEX);
      }
      t->bindings.attribute_index[location] = index;
   }
   FOREACH_BIT (location, generic)
      t->passed.attributes[t->bindings.attribute_index[location]] = 1 + location;
   FOREACH_BIT (index, conventional)
      t->passed.attributes[index] = 1 + ATTRIBUTE_VERTEX + index;
   route_passed(t, inputs, count, taken);
}
