/* Which built-in variables a stage must write, and how the stages must agree on them. */
#include "compiler/glsl/linker.h"

static const struct global *find_builtin(struct linker *l, enum arbsl_stage stage, const char *name)
{
   return map_get(&l->stages[stage].globals_by_name, link_name(l, name));
}

/* NULL unless a shader of the stage assigns to the built-in variable. */
static const struct global *find_written(struct linker *l, enum arbsl_stage stage, const char *name)
{
   const struct global *global = find_builtin(l, stage, name);
   return global && global->is_written ? global : NULL;
}

static void refuse_both(struct linker *l, enum arbsl_stage stage, const char *a, const char *b)
{
   const struct global *second = find_written(l, stage, b);
   if (second && find_written(l, stage, a))
      compiler_error(l->c, second->symbol.declaration->position,
                     "the %s shaders write both %s and %s", stage_name(stage), a, b);
}

/* GLSL 1.30 sections 7.1 and 7.2. */
void link_builtin_outputs(struct linker *l, const struct linked_stage *stage)
{
   if (stage->stage == ARBSL_STAGE_FRAGMENT) {
      refuse_both(l, stage->stage, "gl_FragColor", "gl_FragData");
      return;
   }
   const struct global *position = find_written(l, stage->stage, "gl_Position");
   if (stage->main && link_has_rule(l, RULE_WRITTEN_POSITION) && !(position && position->is_active))
      compiler_tolerate(l->c, stage->main->position, "the vertex shader never writes gl_Position");
   if (l->language->features & FEATURE_MODERN)
      refuse_both(l, stage->stage, "gl_ClipVertex", "gl_ClipDistance");
}

static bool is_invariant(const struct global *global)
{
   return global && (global->symbol.declaration->is_invariant || global->symbol.is_all_invariant);
}

/* GLSL ES 1.00 section 4.6.4. */
static void check_builtin_invariance(struct linker *l)
{
   static const struct {
      const char *input, *output;
   } pairs[] = {{.input = "gl_FragCoord", .output = "gl_Position"},
                {.input = "gl_PointCoord", .output = "gl_PointSize"},
                {.input = "gl_FrontFacing"}};
   for (size_t i = 0; i < COUNT_OF(pairs); i++) {
      const struct global *input = find_builtin(l, ARBSL_STAGE_FRAGMENT, pairs[i].input);
      if (!input || !input->symbol.declaration->is_invariant)
         continue;
      struct position at = input->symbol.declaration->position;
      if (!pairs[i].output)
         compiler_error(l->c, at, "%s cannot be invariant", pairs[i].input);
      else if (!is_invariant(find_builtin(l, ARBSL_STAGE_VERTEX, pairs[i].output)))
         compiler_error(l->c, at, "%s is invariant, so %s must be", pairs[i].input,
                        pairs[i].output);
   }
}

/* GLSL 1.30 section 4.3.7. A colour without a qualifier follows the shade model: not smooth. */
static void check_color_interpolation(struct linker *l)
{
   for (unsigned slot = VARYING_COLOR; slot <= VARYING_SECONDARY_COLOR; slot++) {
      const struct ast_variable *first = NULL;
      for (unsigned i = 0; i < ARBSL_STAGE_COUNT; i++) {
         VECTOR_FOREACH (global, &l->stages[i].active) {
            const struct ast_variable *color = (*global)->symbol.declaration;
            if (!color->is_builtin || !global_is_varying(*global) ||
                (color->location != slot &&
                 color->location != slot + VARYING_BACK_COLOR - VARYING_COLOR))
               continue;
            first = first ? first : color;
            if (color->has_interpolation != first->has_interpolation ||
                color->interpolation != first->interpolation)
               compiler_tolerate(l->c, color->position,
                                 "%s and %s must have the same interpolation", first->name,
                                 color->name);
         }
      }
   }
}

void link_builtin_qualifiers(struct linker *l)
{
   if (l->language && l->language->flag == ARBSL_GLSL_ES_100 &&
       l->stages[ARBSL_STAGE_VERTEX].shaders.count)
      check_builtin_invariance(l);
   if (l->language && l->language->flag == ARBSL_GLSL_130)
      check_color_interpolation(l);
}
