/*
 * Finds the temporaries that may be SHORT. GLSL ES allows it wherever nothing is highp, but shaders
 * count on more for coordinates, so only arithmetic on texels is narrowed.
 */
#include "compiler/arb/backend.h"

static bool is_computed_integer(const struct ssa_value *v)
{
   return v->type == TYPE_INT && v->rate > SSA_RATE_UNIFORM && v->op != SSA_SAMPLER;
}

bool arb_allows_halves(const struct arb_program *p)
{
   const struct tree_shader *tree = p->t->program->trees[p->stage];
   const struct ssa_graph *g = p->t->stages[p->stage].g;
   if (!(p->dialects & DIALECT_FP1) || !tree || g->loops.count)
      return false;
   /* Integers are floats here, and need all of their bits. */
   VECTOR_FOREACH (v, &g->values)
      if ((*v)->is_live && is_computed_integer(*v))
         return false;

   enum arbsl_precision highest = ARBSL_NO_PRECISION;
   VECTOR_FOREACH (variable, &tree->variables)
      if ((*variable)->storage != STORAGE_OUTPUT || (*variable)->location == FRAGMENT_DEPTH)
         highest = MAX2(highest, (*variable)->precision);
   return highest == ARBSL_LOWP || highest == ARBSL_MEDIUMP;
}

static bool reads_coordinates(const struct arb_instruction *instruction)
{
   return arb_samples(instruction) || instruction->opcode == ARB_DDX ||
          instruction->opcode == ARB_DDY;
}

/* Leaves `mark` set on the instructions whose results have to stay wide. */
static void mark_wide(struct arb_program *p)
{
   VECTOR_FOREACH (item, &p->instructions)
      (*item)->mark = false;
   for (unsigned i = p->instructions.count; i--;) {
      const struct arb_instruction *reader = p->instructions.items[i];
      ARB_FOREACH_SOURCE (source, reader)
         if (source->writer)
            source->writer->mark |= reader->mark || reads_coordinates(reader);
   }
   VECTOR_FOREACH (item, &p->instructions) {
      struct arb_instruction *instruction = *item;
      if (arb_samples(instruction))
         continue;
      ARB_FOREACH_SOURCE (source, instruction)
         instruction->mark |= source->writer ? source->writer->mark : source->file == FILE_INPUT;
   }
}

void arb_find_halves(struct arb_program *p)
{
   mark_wide(p);
   p->is_half = ARENA_ARRAY(p->arena, bool, p->temporary_count);
   memset(p->is_half, true, p->temporary_count);
   VECTOR_FOREACH (item, &p->instructions) {
      const struct arb_value *result = (*item)->results[0];
      if ((*item)->mark && result && result->file == FILE_TEMPORARY)
         p->is_half[result->index] = false;
   }
}
