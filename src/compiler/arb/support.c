/* Finds what no ARB program can do, so that the passes after it need not look. */
#include "compiler/arb/backend.h"

struct checker {
   struct translation *t;
   enum arbsl_stage stage;
   const struct ssa_value *lookups[MAX_IMAGE_UNITS]; /* the first on each unit */
   unsigned unit_count, lookup_count;
   bool *is_natural; /* by id */
};

/* Whether an integer stays clear of wrapping around, so that a float can stand for it as a uint. */
static bool is_natural(const struct checker *k, const struct ssa_value *v)
{
   enum { MAX_FACTOR = 1 << 12 };
   if (v->range.low >= 0 || v->op == SSA_F2U || v->op == SSA_UNIFORM)
      return true;
   bool grows_slowly = v->op == SSA_IADD || v->op == SSA_UDIV || v->op == SSA_UREM ||
                       v->op == SSA_SELECT ||
                       (v->op == SSA_IMUL &&
                        MIN2(v->operands[0]->range.high, v->operands[1]->range.high) <= MAX_FACTOR);
   for (unsigned i = 0; grows_slowly && i < v->operand_count; i++)
      grows_slowly = k->is_natural[v->operands[i]->id];
   return grows_slowly;
}

static const char *missing_integer_feature(const struct checker *k, const struct ssa_value *v)
{
   if (v->rate <= SSA_RATE_UNIFORM && !k->t->options.no_precompute)
      return NULL;
   if (ssa_ops[v->op].needs_bit_operations)
      return "operations on bits";
   for (unsigned i = 0; v->op != SSA_F2U && i < v->operand_count; i++)
      if (!k->is_natural[v->operands[i]->id])
         return "unsigned integers that may wrap around";
   return NULL;
}

/* A float cannot hold such a number, so a hash that multiplies by one would come out wrong. */
static bool has_long_integer(const struct ssa_value *v)
{
   for (unsigned i = 0; i < v->operand_count && (v->op == SSA_IADD || v->op == SSA_IMUL); i++) {
      const struct ssa_value *operand = v->operands[i];
      if (operand->op == SSA_CONSTANT && !ssa_is_bounded(operand))
         return true;
   }
   return false;
}

const char *arb_missing_lookup_form(union ssa_detail detail)
{
   if (detail.lookup.access != TEXTURE_SAMPLE)
      return detail.lookup.access == TEXTURE_FETCH ? "texelFetch()" : "textureSize()";
   if (detail.lookup.is_integer)
      return "integer textures";
   if (texture_has_layers(detail.lookup.target))
      return "array textures";
   if (detail.lookup.shadow && detail.lookup.target == ARBSL_TEXTURE_CUBE)
      return "shadow lookups in a cube";
   return detail.lookup.offsets ? "lookups with an offset" : NULL;
}

static void check_unit(struct checker *k, const struct ssa_value *lookup)
{
   struct translation *t = k->t;
   unsigned index = lookup->operands[SSA_TEXTURE_SAMPLER]->detail.index,
            unit = t->uniforms[index].u;
   /* A pass can have the texture of any unit on one of its own. */
   bool may_move = t->splits && k->stage == ARBSL_STAGE_FRAGMENT;
   unsigned limit = t->profile.texture_image_units && !may_move ? t->profile.texture_image_units
                                                                : MAX_IMAGE_UNITS;
   t->pinned[index] = true;
   if (++k->lookup_count > t->request.most_lookups && t->request.most_lookups)
      arb_refuse(t, k->stage, lookup->position,
                 "the driver would take too long to compile more than %u lookups",
                 t->request.most_lookups);
   if (unit >= MIN2(limit, MAX_IMAGE_UNITS)) {
      arb_refuse(t, k->stage, lookup->position,
                 "a sampler is on texture unit %u, but there are only %u", unit, limit);
      return;
   }
   k->unit_count += !k->lookups[unit];
   unsigned most = t->profile.vertex_texture_image_units;
   if (k->stage == ARBSL_STAGE_VERTEX && most && k->unit_count > most)
      arb_refuse(t, k->stage, lookup->position,
                 "the vertex program reads more than the limit of %u textures", most);
   const struct ssa_value *first = k->lookups[unit] ? k->lookups[unit] : lookup;
   k->lookups[unit] = first;
   if (first->detail.lookup.target != lookup->detail.lookup.target ||
       first->detail.lookup.shadow != lookup->detail.lookup.shadow)
      arb_refuse(t, k->stage, lookup->position, "samplers of two types are on texture unit %u",
                 unit);
   if (first->detail.lookup.level != lookup->detail.lookup.level && !may_move)
      arb_refuse(t, k->stage, lookup->position,
                 "an ARB program cannot choose among the levels of a texture");
}

void arb_check_coordinate_set(struct translation *t, enum arbsl_stage stage,
                              const struct ssa_value *reader, unsigned set)
{
   if (set >= t->profile.texture_coords)
      arb_refuse(t, stage, reader->position,
                 "this uses texture coordinate set %u, but there are only %u", set,
                 t->profile.texture_coords);
}

static void check_state(const struct checker *k, const struct ssa_value *state)
{
   unsigned size = state_infos[state->detail.state.uniform].set_size;
   if (size)
      arb_check_coordinate_set(k->t, k->stage, state, state->detail.state.offset / size);
}

/* NULL if the value needs nothing that is missing. */
static const char *missing_feature(const struct checker *k, const struct ssa_value *v)
{
   unsigned dialects = k->t->stages[k->stage].dialects;
   if (ssa_ops[v->op].is_derivative && !arb_has(dialects, ARB_DDX))
      return "derivatives";
   if (v->op == SSA_INPUT && k->stage == ARBSL_STAGE_VERTEX &&
       v->detail.index == 4 * ATTRIBUTE_VERTEX_ID)
      return "gl_VertexID";
   if (ssa_sees_bits(v->op))
      return missing_integer_feature(k, v);
   if (v->rate > SSA_RATE_UNIFORM && has_long_integer(v))
      return "arithmetic on integers of more than 24 bits";
   if (v->op != SSA_TEXTURE)
      return NULL;
   if (arb_missing_lookup_form(v->detail))
      return arb_missing_lookup_form(v->detail);
   if (!arb_has(dialects, ARB_TEX))
      return "vertex textures";
   if (v->detail.lookup.lod == LOD_EXPLICIT && !arb_has(dialects, ARB_TXL))
      return "lookups with an explicit level of detail";
   if (v->detail.lookup.lod == LOD_GRADIENT && !arb_has(dialects, ARB_TXD))
      return "lookups with explicit gradients";
   if (v->detail.lookup.shadow && k->stage == ARBSL_STAGE_VERTEX)
      return "shadow lookups in the vertex stage";
   if (v->detail.lookup.shadow && !(k->t->profile.capabilities & ARBSL_ARB_HAS_SHADOW))
      return "shadow lookups without ARB_fragment_program_shadow";
   return NULL;
}

static void check_draw_buffers(struct translation *t, const struct ssa_graph *g)
{
   if (arb_has_draw_buffers(t) || (t->splits && !t->is_for_layer))
      return;
   for (unsigned i = 4 * (FRAGMENT_DATA + 1); i < FIRST_KILL; i++)
      if (ssa_output(g, i))
         arb_refuse(t, g->stage, ssa_output(g, i)->position,
                    "ARB programs cannot write several colours without ARB_draw_buffers");
}

/* NULL if an input or an output can be such a variable. */
static const char *missing_interface(const struct translation *t, enum arbsl_stage stage,
                                     const struct tree_variable *variable)
{
   bool is_vertex = stage == ARBSL_STAGE_VERTEX;
   bool is_integer = type_is_integer(type_without_array(variable->type));
   if (variable->storage == STORAGE_OUTPUT)
      return is_integer && !is_vertex ? "integer outputs" : NULL;
   if (variable->storage != STORAGE_INPUT)
      return NULL;
   if (is_vertex && is_integer && !(t->is_for_layer && variable->location == ATTRIBUTE_VERTEX_ID))
      return variable->location < ATTRIBUTE_VERTEX ? "integer attributes" : variable->name;
   if (variable->interpolation == ARBSL_FLAT && !arb_can_flatten(t))
      return "'flat' varyings";
   if (variable->interpolation == ARBSL_NOPERSPECTIVE && !t->is_for_layer)
      return "'noperspective' varyings";
   return NULL;
}

static const char *language_of(const struct translation *t, enum arbsl_stage stage)
{
   return t->stages[stage].dialects & DIALECTS_NV ? "this profile's programs" : "ARB programs";
}

void arb_check_interface(struct translation *t, const struct tree_shader *tree)
{
   VECTOR_FOREACH (variable, &tree->variables) {
      const char *feature = missing_interface(t, tree->stage, *variable);
      if (feature)
         arb_refuse(t, tree->stage, (*variable)->position, "%s have no %s",
                    language_of(t, tree->stage), feature);
   }
}

/* An attribute is the same everywhere, and a shader adds a constant to keep clear of a jump. */
static bool may_jump_elsewhere(const struct ssa_value *v)
{
   if ((v->op != SSA_FLOOR && v->op != SSA_FRACT) || v->rate != SSA_RATE_VARYING)
      return false;
   const struct ssa_value *x = v->operands[0];
   if (x->op == SSA_ADD && x->operands[1]->op == SSA_CONSTANT)
      x = x->operands[0];
   return x->op != SSA_INPUT;
}

/*
 * The CPU shades where it finds the vertices, and a jump can make much of a rounding error. So it
 * takes such a position too, and if that is invariant it must do so in every program.
 */
static void check_position(struct translation *t, const struct ssa_graph *g)
{
   const struct tree_variable *position =
      tree_find_output(t->program->trees[ARBSL_STAGE_VERTEX], VARYING_POSITION);
   bool is_sorted = t->part & ARB_PART_SORTED || (t->splits && t->part & ARB_PART_PASS_VARYINGS);
   if (!(t->part & (ARB_PART_NO_VARYINGS | ARB_PART_ONLY_DEPTH)) && !is_sorted &&
       !(position && position->is_invariant && t->request.may_meet_cpu))
      return;
   bool *is_read = ARENA_ARRAY(t->c->scratch, bool, g->values.count);
   unsigned output_count = t->part & ARB_PART_NO_VARYINGS ? g->outputs.count
                           : t->part & ARB_PART_ONLY_DEPTH || is_sorted
                              ? 4 * (VARYING_POINT_SIZE + 1)
                              : 4;
   for (unsigned i = 0; i < output_count; i++)
      if (ssa_output(g, i))
         is_read[ssa_output(g, i)->id] = true;
   for (unsigned id = g->values.count; id--;) {
      const struct ssa_value *v = g->values.items[id];
      /* One sweep cannot follow a value round its loop. */
      if (!is_read[id] && !(v->loop && v->is_live && v->is_invariant))
         continue;
      if (may_jump_elsewhere(v))
         arb_refuse(t, g->stage, v->position,
                    "%s have no floor or fraction that is sure to agree with the CPU's",
                    language_of(t, g->stage));
      for (unsigned i = 0; i < v->operand_count; i++)
         is_read[v->operands[i]->id] = true;
   }
}

static void check_fragment_loop(struct translation *t, const struct ssa_loop *loop)
{
   enum { MAX_ITERATIONS = MAX_REPEAT_COUNT * MAX_REPEAT_COUNT };
   const char *language = language_of(t, ARBSL_STAGE_FRAGMENT);
   unsigned depth = 0;
   for (const struct ssa_loop *around = loop; around; around = around->parent)
      depth += arb_repeats(around);
   if (depth > MAX_REPEAT_DEPTH)
      arb_refuse(t, ARBSL_STAGE_FRAGMENT, loop->position,
                 "%s have no loops more than %d deep, where one counts twice unless a constant "
                 "bounds it to fewer than %d iterations",
                 language, MAX_REPEAT_DEPTH, MAX_REPEAT_COUNT);
   else if (loop->ends_by_count && loop->most_iterations > MAX_ITERATIONS)
      arb_refuse(t, ARBSL_STAGE_FRAGMENT, loop->position,
                 "%s have no loops of %d iterations or more", language, MAX_ITERATIONS);
}

static void check_loops(struct translation *t, struct ssa_graph *g)
{
   bool can_loop = arb_has(t->stages[g->stage].dialects, ARB_REP);
   if (g->endless_loop)
      arb_refuse(t, g->stage, g->endless_loop, SSA_ENDLESS_LOOP_MESSAGE);
   if (can_loop)
      ssa_count_iterations(g, MAX_EXECUTED_INSTRUCTIONS);
   VECTOR_FOREACH (item, &g->values) {
      const struct ssa_loop *loop = (*item)->is_live ? ssa_owning_loop(*item) : NULL;
      if (loop && !can_loop)
         arb_refuse(t, g->stage, loop->position,
                    "%s have no loops, and this one has no bound that lets it be unrolled "
                    "within the limit of %d operations",
                    language_of(t, g->stage), UNROLL_IF_NEEDED);
      else if (loop && g->stage == ARBSL_STAGE_FRAGMENT)
         check_fragment_loop(t, loop);
   }
}

void arb_check_support(struct translation *t, enum arbsl_stage stage)
{
   struct ssa_graph *g = t->stages[stage].g;
   struct checker k = {t, stage, .is_natural = ARENA_ARRAY(t->c->scratch, bool, g->values.count)};
   const char *language = language_of(t, stage);
   VECTOR_FOREACH (item, &g->values) {
      k.is_natural[(*item)->id] = (*item)->type != TYPE_FLOAT && is_natural(&k, *item);
      const char *feature = (*item)->is_live ? missing_feature(&k, *item) : NULL;
      if (feature)
         arb_refuse(t, stage, (*item)->position, "%s have no %s", language, feature);
      else if ((*item)->is_live && (*item)->op == SSA_TEXTURE)
         check_unit(&k, *item);
      else if ((*item)->is_live && (*item)->op == SSA_STATE)
         check_state(&k, *item);
   }
   check_loops(t, g);
   if (stage == ARBSL_STAGE_FRAGMENT)
      check_draw_buffers(t, g);
   else
      check_position(t, g);
}
