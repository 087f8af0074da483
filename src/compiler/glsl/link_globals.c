/* Matches the declarations of global variables (GLSL 1.20 sections 4.2.6, 4.3.5 and 4.3.6). */
#include "compiler/glsl/linker.h"
#include "compiler/tree/generate.h"

bool link_types_match(struct linker *l, const struct type *a, const struct type *b)
{
   if (a == b)
      return true;
   if (a->kind != b->kind || a->length != b->length)
      return false;
   if (a->kind == TYPE_ARRAY)
      return link_types_match(l, a->element, b->element);
   if (a->kind != TYPE_STRUCT || !same_text(a->name, b->name))
      return false;
   if (map_get(&l->equal_structs, a) == b)
      return true;
   for (unsigned i = 0; i < a->length; i++)
      if (!same_text(a->fields[i].name, b->fields[i].name) ||
          a->fields[i].is_row_major != b->fields[i].is_row_major ||
          !link_types_match(l, a->fields[i].type, b->fields[i].type))
         return false;
   map_put(l->c->scratch, &l->equal_structs, a, (void *)b);
   return true;
}

/* How a message about `global` names the shader that declared `earlier`. */
static const char *elsewhere(struct linker *l, const struct global *earlier,
                             const struct global *global)
{
   return arena_printf(l->c->scratch, "%s %s shader",
                       earlier->stage == global->stage ? "another" : "the",
                       stage_name(earlier->stage));
}

static void report_difference(struct linker *l, const struct global *earlier,
                              const struct global *global, const char *there, const char *here)
{
   compiler_error(l->c, global->symbol.declaration->position, "'%s' is %s here, but %s in %s",
                  global->symbol.name, here, there, elsewhere(l, earlier, global));
}

static void tolerate_difference(struct linker *l, const struct global *earlier,
                                const struct global *global, const char *there, const char *here)
{
   compiler_tolerate(l->c, global->symbol.declaration->position, "'%s' is %s here, but %s in %s",
                     global->symbol.name, here, there, elsewhere(l, earlier, global));
}

static const char *describe_storage(const struct global *global)
{
   if (global_is_varying(global))
      return "a varying";
   if (global_is_uniform(global))
      return "a uniform";
   if (global->symbol.storage != STORAGE_PRIVATE)
      return global->symbol.storage == STORAGE_INPUT ? "an attribute" : "an output";
   return global->symbol.declaration->is_constant ? "a constant" : "a plain global";
}

static bool check_types(struct linker *l, const struct global *earlier, const struct global *global)
{
   const struct type *a = earlier->symbol.type, *b = global->symbol.type;
   bool any_length = a->kind == b->kind && (type_is_unsized(a) || type_is_unsized(b));
   if (!(any_length ? link_types_match(l, a->element, b->element) : link_types_match(l, a, b))) {
      const char *there = type_spelling(l->c->scratch, a), *here = type_spelling(l->c->scratch, b);
      const char *different = global_is_block(global) ? "a different block" : "a different struct";
      report_difference(l, earlier, global, same_text(there, here) ? different : there, here);
      return false;
   }

   unsigned length = MAX2(a->length, b->length);
   unsigned used_length = MAX2(earlier->used_length, global->used_length);
   if (any_length && length && used_length > length) {
      compiler_error(l->c, global->symbol.declaration->position,
                     "'%s' has the length %u in one shader, but another uses its element %u",
                     global->symbol.name, length, used_length - 1);
      return false;
   }
   return true;
}

static void check_qualifiers(struct linker *l, const struct global *earlier,
                             const struct global *global)
{
   static const char *const centroid[] = {"not centroid", "centroid"};
   static const char *const invariant[] = {"not invariant", "invariant"};
   const struct ast_variable *a = earlier->symbol.declaration, *b = global->symbol.declaration;
   static const char *const interpolations[] = {"smooth", "flat", "noperspective"};
   if (a->is_builtin)
      return;
   if (a->interpolation != b->interpolation)
      tolerate_difference(l, earlier, global, interpolations[a->interpolation],
                          interpolations[b->interpolation]);
   if (!link_has_rule(l, RULE_MATCHED_QUALIFIERS))
      return;
   if (a->is_centroid != b->is_centroid && earlier->stage == global->stage)
      tolerate_difference(l, earlier, global, centroid[a->is_centroid], centroid[b->is_centroid]);
   if (a->is_invariant != b->is_invariant && !earlier->symbol.is_all_invariant &&
       !global->symbol.is_all_invariant)
      tolerate_difference(l, earlier, global, invariant[a->is_invariant],
                          invariant[b->is_invariant]);
}

/* NULL for an initialiser that is not a constant expression. */
static const union arbsl_scalar *initial_value(struct linker *l, const struct global *global)
{
   const struct ast_expression *e = global->initializer;
   return e && e->is_constant ? evaluate_constant(l->c, e) : global->value;
}

static void check_initializers(struct linker *l, const struct global *earlier,
                               const struct global *global)
{
   if (!earlier->has_initializer || !global->has_initializer)
      return;
   const union arbsl_scalar *a = initial_value(l, earlier), *b = initial_value(l, global);
   if (!a || !b)
      compiler_error(l->c, global->symbol.declaration->position,
                     "'%s' is also initialised in %s, so both initialisers must be constant",
                     global->symbol.name, elsewhere(l, earlier, global));
   else if (memcmp(a, b, global->symbol.type->size * sizeof *a) != 0)
      compiler_error(l->c, global->symbol.declaration->position,
                     "'%s' is initialised to a different value in %s", global->symbol.name,
                     elsewhere(l, earlier, global));
}

/* Returns whether the two have one type, so that they can be one variable. */
static bool check_agreement(struct linker *l, const struct global *earlier,
                            const struct global *global)
{
   if (earlier->stage == global->stage && earlier->symbol.storage != global->symbol.storage) {
      report_difference(l, earlier, global, describe_storage(earlier), describe_storage(global));
      return false;
   }
   if (!check_types(l, earlier, global))
      return false;
   check_qualifiers(l, earlier, global);
   check_initializers(l, earlier, global);
   return true;
}

static void merge(struct global *global, const struct global *later)
{
   if (type_is_unsized(global->symbol.type)) {
      global->symbol.type = later->symbol.type;
      global->symbol.declaration = later->symbol.declaration;
   }
   if (!global->has_initializer) {
      global->has_initializer = later->has_initializer;
      global->value = later->value;
      global->initializer = later->initializer;
   }
   global->is_written |= later->is_written;
   global->is_used_whole |= later->is_used_whole;
   global->symbol.is_all_invariant |= later->symbol.is_all_invariant;
   global->used_length = MAX2(global->used_length, later->used_length);
}

/* Blocks have names of their own. */
static const struct name *linked_name(struct linker *l, const struct global *global)
{
   const char *name = global->symbol.name;
   return link_name(l, global_is_block(global) ? arena_printf(l->c->scratch, "{%s}", name) : name);
}

static void declare(struct linker *l, struct stage_linker *stage, struct global declared)
{
   struct arena *scratch = l->c->scratch;
   const struct name *name = linked_name(l, &declared);
   struct global *global = map_get(&stage->globals_by_name, name);
   if (!global) {
      global = arena_copy(scratch, &declared, sizeof declared);
      map_put(scratch, &stage->globals_by_name, name, global);
      VECTOR_PUSH(scratch, &stage->globals, global);
   } else if (check_agreement(l, global, &declared)) {
      merge(global, &declared);
   }
   map_put(scratch, &l->globals, declared.symbol.declaration, global);
}

static void declare_globals(struct linker *l, struct stage_linker *stage,
                            const struct arbsl_shader *shader)
{
   struct map initializers = {0};
   for (const struct ast_statement *s = shader->initializers; s; s = s->next)
      map_put(l->c->scratch, &initializers, s->variable, s->expression);

   VECTOR_FOREACH (item, &shader->globals) {
      const struct ast_variable *variable = *item;
      const struct ast_expression *initializer = map_get(&initializers, variable);
      if (variable->is_builtin && variable->is_constant)
         continue;
      declare(l, stage,
              (struct global){
                 .symbol = {.name = variable->name,
                            .type = variable->type,
                            .storage = variable->storage,
                            .location = variable->location,
                            .declaration = variable,
                            .is_all_invariant = shader->is_all_invariant},
                 .stage = shader->stage,
                 .has_initializer = initializer || variable->value,
                 .value = variable->value,
                 .initializer = initializer,
                 .is_written = variable->is_written,
                 .is_used_whole = variable->is_used_whole,
                 .used_length = variable->used_length,
              });
   }
}

static void match_stages(struct linker *l, struct stage_linker *earlier, struct stage_linker *stage)
{
   VECTOR_FOREACH (item, &stage->globals) {
      struct global *global = *item;
      struct global *peer = map_get(&earlier->globals_by_name, linked_name(l, global));
      if (!peer || !((global_is_uniform(global) && global_is_uniform(peer)) ||
                     (global_is_varying(global) && global_is_varying(peer))))
         continue;
      global->peer = peer;
      peer->peer = global;
      /* Each stage may give gl_TexCoord a length of its own. */
      if (!(global_is_varying(global) && global->symbol.declaration->is_builtin))
         check_agreement(l, peer, global);
   }
}

void link_globals(struct linker *l, struct stage_linker *stage)
{
   VECTOR_FOREACH (shader, &stage->shaders)
      declare_globals(l, stage, *shader);
   if (stage > l->stages)
      match_stages(l, stage - 1, stage);
}

/* The types match. `known` has each struct that was compared already, to its counterpart. */
static bool fields_share_precisions(struct linker *l, struct map *known, const struct type *a,
                                    const struct type *b)
{
   a = type_without_array(a);
   b = type_without_array(b);
   if (map_get(known, a) == b)
      return true;
   map_put(l->c->scratch, known, a, (void *)b);
   for (unsigned i = 0; i < a->length; i++)
      if (a->fields[i].precision != b->fields[i].precision ||
          !fields_share_precisions(l, known, a->fields[i].type, b->fields[i].type))
         return false;
   return true;
}

/* Drivers forgive a difference in a block, and in GLSL ES 1.00 one that a stage never uses. */
void link_precisions(struct linker *l, const struct stage_linker *stage)
{
   if (!(l->language->features & FEATURE_ES) || arbsl_log_failed(l->c->log))
      return;
   struct map known = {0};
   VECTOR_FOREACH (item, &stage->globals) {
      const struct global *global = *item, *peer = global->peer;
      if (!peer || global->symbol.storage != STORAGE_UNIFORM || global_is_block(global) ||
          !((global->is_active && peer->is_active) || link_has_rule(l, RULE_ALL_PRECISIONS_MATCH)))
         continue;
      const struct ast_variable *a = peer->symbol.declaration, *b = global->symbol.declaration;
      if (a->precision != b->precision || !fields_share_precisions(l, &known, a->type, b->type))
         compiler_tolerate(l->c, b->position, "'%s' has another precision in %s", b->name,
                           elsewhere(l, peer, global));
   }
}
