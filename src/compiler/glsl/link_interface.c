/* Lays out the uniforms and the varyings, and lists the active variables as OpenGL does. */
#include "compiler/glsl/linker.h"
#include "compiler/std140.h"

static const struct {
   enum arbsl_stage stage;
   enum storage storage;
   unsigned location;
   enum arbsl_feature feature;
} features[] = {
   {ARBSL_STAGE_VERTEX, STORAGE_OUTPUT, VARYING_CLIP_VERTEX, ARBSL_USES_CLIP_VERTEX},
   {ARBSL_STAGE_VERTEX, STORAGE_OUTPUT, VARYING_POINT_SIZE, ARBSL_USES_POINT_SIZE},
   {ARBSL_STAGE_VERTEX, STORAGE_OUTPUT, VARYING_CLIP_DISTANCE, ARBSL_USES_CLIP_DISTANCE},
   {ARBSL_STAGE_FRAGMENT, STORAGE_INPUT, VARYING_FRONT_FACING, ARBSL_USES_FRONT_FACING},
   {ARBSL_STAGE_FRAGMENT, STORAGE_INPUT, VARYING_POINT_COORD, ARBSL_USES_POINT_COORD},
   {ARBSL_STAGE_FRAGMENT, STORAGE_OUTPUT, FRAGMENT_DEPTH, ARBSL_USES_FRAG_DEPTH},
   {ARBSL_STAGE_FRAGMENT, STORAGE_OUTPUT, FRAGMENT_DATA, ARBSL_USES_FRAG_DATA},
};

static unsigned feature_of(const struct global *global)
{
   const struct symbol *symbol = &global->symbol;
   if (symbol->storage == STORAGE_OUTPUT && !global->is_written)
      return 0;
   if (!symbol->declaration->is_builtin)
      return symbol->storage == STORAGE_OUTPUT && !global_is_varying(global) ? ARBSL_USES_FRAG_DATA
                                                                             : 0;
   for (size_t i = 0; i < COUNT_OF(features); i++)
      if (features[i].stage == global->stage && features[i].storage == symbol->storage &&
          features[i].location == symbol->location)
         return features[i].feature;
   return 0;
}

/* What the parts of one variable share, and where the next of them goes. */
struct listing {
   struct linker *l;
   enum arbsl_interface list;
   struct arbsl_variable next;
};

static void list_leaf(struct listing *listing, const char *name, const struct type *type)
{
   const struct type *element = type_without_array(type);
   struct arbsl_variable *next = &listing->next, variable = *next;
   variable.name = name;
   variable.type_name = element->name;
   variable.base = (enum arbsl_base_type)element->kind;
   variable.rows = element->rows;
   variable.columns = element->columns;
   variable.target = element->target;
   variable.shadow = element->shadow;
   variable.sampled = (enum arbsl_base_type)element->sampled;
   variable.length = type->length;
   variable.row_major &= type_is_matrix(element);
   if (next->block >= 0) {
      variable.array_stride = type->length ? std140_stride(element, next->row_major) : 0;
      variable.matrix_stride = type_is_matrix(element) ? STD140_MATRIX_STRIDE : 0;
      next->offset += std140_size(type, next->row_major);
   }
   VECTOR_PUSH(listing->l->c->arena, &listing->l->program->variables[listing->list], variable);
   if (next->location >= 0)
      next->location += (int)(listing->list == ARBSL_UNIFORMS ? type->size : type_slot_count(type));
}

/* Without a `name`, the fields of a struct are listed by their own. */
static void list_part(struct listing *listing, const char *name, const struct type *type)
{
   struct arena *arena = listing->l->c->arena;
   struct arbsl_variable *next = &listing->next;
   next->offset = std140_align(type, next->offset);
   if (type_without_array(type)->kind != TYPE_STRUCT) {
      list_leaf(listing, name, type);
      return;
   }
   for (unsigned i = 0; i < type->length; i++) {
      if (type->element) {
         list_part(listing, arena_printf(arena, "%s[%u]", name, i), type->element);
         continue;
      }
      const struct field *field = &type->fields[i];
      next->precision = field->precision;
      if (type->is_block)
         next->row_major = field->is_row_major;
      list_part(listing, name ? arena_printf(arena, "%s.%s", name, field->name) : field->name,
                field->type);
   }
   next->offset = std140_align(type, next->offset);
}

/* OpenGL names the members after the block, not its instance, and without the block's index. */
static void list_blocks(struct listing *listing, const struct ast_variable *declaration)
{
   struct arbsl_program *program = listing->l->program;
   struct arena *arena = listing->l->c->arena;
   const struct type *type = declaration->type, *element = type_without_array(type);
   for (unsigned i = 0; i < (type->element ? type->length : 1); i++) {
      struct arbsl_block block = {
         .name = type->element ? arena_printf(arena, "%s[%u]", element->name, i) : element->name,
         .stages = listing->next.stages,
         .first_uniform = program->variables[ARBSL_UNIFORMS].count,
      };
      listing->next.block = (int)program->blocks.count;
      listing->next.offset = 0;
      list_part(listing, declaration->has_instance_name ? element->name : NULL, element);
      block.size = listing->next.offset;
      block.uniform_count = program->variables[ARBSL_UNIFORMS].count - block.first_uniform;
      VECTOR_PUSH(arena, &program->blocks, block);
   }
}

static void list_global(struct linker *l, enum arbsl_interface list, const struct global *global)
{
   const struct ast_variable *declaration = global->symbol.declaration;
   const struct global *peer = global->peer;
   const struct global *last = peer && peer->stage > global->stage ? peer : global;
   unsigned location = global->symbol.location - (list == ARBSL_OUTPUTS ? FRAGMENT_DATA : 0);
   struct listing listing = {.l = l, .list = list};
   listing.next = (struct arbsl_variable){
      .stages = 1U << global->stage | (peer && peer->is_active ? 1U << peer->stage : 0),
      .location = declaration->is_builtin ? -1 : (int)location,
      .precision = declaration->precision,
      .interpolation = last->symbol.declaration->interpolation,
      .centroid = declaration->is_centroid || (peer && peer->symbol.declaration->is_centroid),
      .block = -1,
   };
   if (global_is_block(global))
      list_blocks(&listing, declaration);
   else
      list_part(&listing, global->symbol.name, global->symbol.type);
}

/* Gives a variable of the user's, and its peer, the next `size` locations. */
static void place(struct global *global, unsigned *next, unsigned size)
{
   if (global->symbol.declaration->is_builtin)
      return;
   global->symbol.location = *next;
   if (global->peer)
      global->peer->symbol.location = *next;
   *next += size;
}

/* The initialiser may be in a stage that never uses the uniform. */
static void initialize_uniform(struct arbsl_program *program, const struct global *global)
{
   const union arbsl_scalar *value =
      global->value || !global->peer ? global->value : global->peer->value;
   if (value)
      memcpy(program->uniforms + global->symbol.location, value,
             global->symbol.type->size * sizeof *value);
}

static void list_declared_varyings(struct linker *l, const struct stage_linker *stage)
{
   VECTOR_FOREACH (item, &stage->globals) {
      const struct symbol *symbol = &(*item)->symbol;
      const struct ast_variable *declaration = symbol->declaration;
      if (global_is_varying(*item) && !declaration->is_builtin)
         VECTOR_PUSH(l->c->arena, &l->program->declared_varyings,
                     {.name = symbol->name,
                      .type = declaration->type,
                      .position = declaration->position,
                      .interpolation = declaration->interpolation,
                      .location = symbol->location,
                      .slot_count = (*item)->is_active ? type_slot_count(symbol->type) : 0});
   }
}

void link_interface(struct linker *l)
{
   struct arbsl_program *program = l->program;
   unsigned next_varying = VARYING_USER;
   for (unsigned i = 0; i < ARBSL_STAGE_COUNT; i++) {
      VECTOR_FOREACH (item, &l->stages[i].active) {
         struct global *global = *item;
         program->features |= feature_of(global);
         if (!global_represents_peer(global))
            continue;
         if (global_is_uniform(global)) {
            place(global, &program->uniform_count, global->symbol.type->size);
            list_global(l, ARBSL_UNIFORMS, global);
         } else if (global_is_varying(global)) {
            place(global, &next_varying, type_slot_count(global->symbol.type));
            list_global(l, ARBSL_VARYINGS, global);
         } else if (global->symbol.storage != STORAGE_PRIVATE) {
            list_global(l, i == ARBSL_STAGE_VERTEX ? ARBSL_ATTRIBUTES : ARBSL_OUTPUTS, global);
         }
      }
   }
   for (unsigned i = 0; i < ARBSL_STAGE_COUNT; i++)
      if (l->stages[i].shaders.count == l->options.shader_count)
         list_declared_varyings(l, &l->stages[i]);

   /* With room for program_make_instance_uniform(). */
   program->uniforms = ARENA_ARRAY(l->c->arena, union arbsl_scalar, program->uniform_count + 1);
   for (unsigned i = 0; i < ARBSL_STAGE_COUNT; i++)
      VECTOR_FOREACH (global, &l->stages[i].active)
         if ((*global)->symbol.storage == STORAGE_UNIFORM)
            initialize_uniform(program, *global);
}
