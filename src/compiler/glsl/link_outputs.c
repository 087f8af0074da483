/* Places the outputs that the fragment stage declares (GLSL ES 3.00 section 4.3.8.2). */
#include "compiler/glsl/linker.h"

static bool is_declared_output(const struct global *global)
{
   return global->symbol.storage == STORAGE_OUTPUT && !global->symbol.declaration->is_builtin;
}

/* A mask of the draw buffers that the output would take from `first` on; 0 if too few remain. */
static unsigned span(const struct linker *l, const struct global *output, unsigned first)
{
   uint64_t count =
      MAX2(output->symbol.declaration->type->length, type_slot_count(output->symbol.type));
   return first + count <= l->limits.draw_buffers ? ((1U << count) - 1) << first : 0;
}

/* That of its layout qualifier, or else of the caller's binding; -1 if it has neither. */
static int64_t given_location(const struct linker *l, const struct global *output)
{
   const struct ast_variable *declaration = output->symbol.declaration;
   if (declaration->has_location)
      return declaration->location;
   for (size_t i = l->options.output_binding_count; output->is_active && i--;)
      if (same_text(l->options.output_bindings[i].name, declaration->name))
         return l->options.output_bindings[i].location;
   return -1;
}

static unsigned place(struct linker *l, struct global *output, unsigned taken)
{
   const struct ast_variable *declaration = output->symbol.declaration;
   int64_t given = given_location(l, output);
   unsigned first = (unsigned)MAX2(given, 0);
   while (given < 0 && (span(l, output, first) & taken))
      first++;
   unsigned placed = span(l, output, first);
   if (!placed)
      compiler_error(l->c, declaration->position, "'%s' does not fit in the %u draw buffers",
                     declaration->name, l->limits.draw_buffers);
   else if (placed & taken)
      compiler_error(l->c, declaration->position, "'%s' shares its location with another output",
                     declaration->name);
   output->symbol.location = FRAGMENT_DATA + first;
   return placed;
}

void link_outputs(struct linker *l)
{
   const struct stage_linker *stage = &l->stages[ARBSL_STAGE_FRAGMENT];
   unsigned taken = 0, count = 0;
   VECTOR_FOREACH (item, &stage->globals) {
      count += is_declared_output(*item);
      if (is_declared_output(*item) && given_location(l, *item) >= 0)
         taken |= place(l, *item, taken);
   }
   VECTOR_FOREACH (item, &stage->globals) {
      const struct ast_variable *declaration = (*item)->symbol.declaration;
      if (!is_declared_output(*item) || given_location(l, *item) >= 0)
         continue;
      if (count > 1 && (l->language->features & FEATURE_ES))
         compiler_error(l->c, declaration->position,
                        "'%s' is one of several outputs, so it needs a location",
                        declaration->name);
      else if ((*item)->is_active)
         taken |= place(l, *item, taken);
   }
}
