/* Builds the values of expressions, and reads and writes the parts of variables. */
#include "compiler/ssa/builder.h"

/* The components that an expression names, among those of a variable or of a computed value. */
struct place {
   const struct tree_variable *variable;
   struct ssa_value **computed;
   /* With variable indices it starts at one of several offsets, which `selector` picks. */
   struct ssa_value *selector;
   unsigned *starts, start_count;
   unsigned offset; /* added to each start */
   bool is_swizzled, is_out_of_range;
   uint8_t swizzle[4];
};

static unsigned place_component(const struct place *place, unsigned start, unsigned component)
{
   return (place->selector ? place->starts[start] : 0) + place->offset +
          (place->is_swizzled ? place->swizzle[component] : component);
}

static struct cell *lay_out(struct cell *cell, const struct type *type, unsigned *slot)
{
   if (type_is_aggregate(type)) {
      for (unsigned i = 0; i < type->length; i++)
         cell = lay_out(cell, type_member(type, i), slot);
      return cell;
   }
   for (unsigned column = 0; column < type->columns; column++, ++*slot)
      for (unsigned row = 0; row < type->rows; row++)
         *cell++ = (struct cell){.slot = *slot, .type = ssa_type(type->kind), .row = row};
   return cell;
}

struct cell *builder_cells(struct builder *b, const struct tree_variable *variable)
{
   struct cell **cells = &b->cells[variable->index];
   if (!*cells) {
      builder_spend(b, variable->type->size);
      *cells = ARENA_ARRAY(b->arena, struct cell, variable->type->size);
      lay_out(*cells, variable->type, &(unsigned){0});
      for (unsigned i = 0; variable->storage == STORAGE_OUTPUT && i < variable->type->size; i++)
         (*cells)[i].is_output = true;
      for (unsigned i = 0; variable->is_packed && i < variable->type->size; i++) {
         (*cells)[i].slot = i / 4;
         (*cells)[i].row = i % 4;
      }
   }
   return *cells;
}

struct ssa_value *builder_written(struct builder *b, const struct cell *cell,
                                  struct ssa_value *value)
{
   return value ? value : ssa_constant(b->g, cell->type, (union arbsl_scalar){0});
}

static struct ssa_value *uniform_value(struct builder *b, enum type_kind type, unsigned index)
{
   if (type != TYPE_SAMPLER && b->options->pinned && b->options->pinned[index])
      return ssa_constant(b->g, type, b->options->uniforms[index]);
   return ssa_intern(b->g, type == TYPE_SAMPLER ? SSA_SAMPLER : SSA_UNIFORM, type,
                     (union ssa_detail){.index = index}, 0, NULL);
}

static struct ssa_value *read_component(struct builder *b, const struct place *place,
                                        unsigned offset)
{
   const struct tree_variable *variable = place->variable;
   INVARIANT(variable || place->computed);
   if (!variable)
      return place->computed[offset];
   struct cell *cell = &builder_cells(b, variable)[offset];
   if (cell->value)
      return cell->value;
   switch (variable->storage) {
   case STORAGE_UNIFORM:
      return cell->value = uniform_value(b, cell->type, variable->location + offset);
   case STORAGE_STATE:
      return cell->value = ssa_state(b->g, variable->location, offset);
   case STORAGE_INPUT:
      cell->value = ssa_input(b->g, cell->type, 4 * (variable->location + cell->slot) + cell->row);
      if (b->options->undoes_perspective && variable->interpolation == ARBSL_NOPERSPECTIVE)
         cell->value =
            SSA(b->g, MUL, cell->value, ssa_input(b->g, TYPE_FLOAT, 4 * VARYING_POSITION + 3));
      return cell->value;
   default:
      return builder_written(b, cell, NULL);
   }
}

static void index_place(struct builder *b, struct place *place, const struct tree_expression *e,
                        struct ssa_value *index)
{
   unsigned count = type_index_count(e->operands[0]->type), stride = e->type->size;
   struct place outer = *place;
   place->is_swizzled = false;
   if (index->op == SSA_CONSTANT) {
      unsigned at = ssa_picked_entry(index->detail.constant.i, count);
      place->is_out_of_range |= at != index->detail.constant.u;
      place->offset += outer.is_swizzled ? outer.swizzle[at] : at * stride;
      return;
   }

   place->offset = 0;
   place->start_count *= count;
   builder_spend(b, (size_t)place->start_count * stride);
   place->starts = ARENA_ARRAY(b->arena, unsigned, place->start_count);
   for (unsigned i = 0; i < place->start_count; i++)
      place->starts[i] = place_component(&outer, i / count, i % count * stride);
   place->selector = index;
   if (outer.selector)
      place->selector =
         SSA(b->g, IADD, SSA(b->g, IMUL, outer.selector, ssa_int(b->g, (int32_t)count)), index);
}

static void swizzle_place(struct place *place, const struct tree_expression *e)
{
   uint8_t swizzle[4] = {0};
   for (unsigned i = 0; i < e->type->size; i++)
      swizzle[i] = place->is_swizzled ? place->swizzle[e->swizzle[i]] : e->swizzle[i];
   memcpy(place->swizzle, swizzle, sizeof swizzle);
   place->is_swizzled = true;
}

static void find_place(struct builder *b, const struct tree_expression *e, struct place *place)
{
   if (!tree_is_part(e)) {
      *place = (struct place){.start_count = 1};
      if (e->kind == TREE_VARIABLE)
         place->variable = e->variable;
      else
         place->computed = build_expression(b, e);
      return;
   }
   find_place(b, e->operands[0], place);
   if (e->kind == TREE_FIELD)
      place->offset += e->operands[0]->type->fields[e->field].offset;
   else if (e->kind == TREE_SWIZZLE)
      swizzle_place(place, e);
   else
      index_place(b, place, e, build_expression(b, e->operands[1])[0]);
}

/* Starts a new origin at each vector of a value of that type. */
static void begin_component(struct ssa_graph *g, const struct type *type, unsigned component)
{
   while (type->kind == TYPE_ARRAY)
      type = type->element;
   ssa_begin_row(g, component % (type->rows ? type->rows : 4));
}

/* How far the start that the selector picks lies from the first. */
static struct ssa_value *distance_to_start(struct builder *b, const struct place *place)
{
   if (!place->selector)
      return ssa_int(b->g, 0);
   struct ssa_value **distances = ARENA_ARRAY(b->arena, struct ssa_value *, place->start_count);
   for (unsigned i = 0; i < place->start_count; i++)
      distances[i] = ssa_int(b->g, (int32_t)(place->starts[i] - place->starts[0]));
   return ssa_pick(b->g, place->selector, place->start_count, distances);
}

static void read_from_memory(struct builder *b, const struct place *place, unsigned size,
                             struct ssa_value **result)
{
   struct ssa_value *distance = distance_to_start(b, place);
   for (unsigned i = 0; i < size; i++) {
      unsigned first = place_component(place, 0, i);
      result[i] = builder_read_memory(b, place->variable,
                                      SSA(b->g, IADD, distance, ssa_int(b->g, (int32_t)first)),
                                      builder_cells(b, place->variable)[first].type);
   }
}

static void write_to_memory(struct builder *b, const struct place *place, unsigned size,
                            struct ssa_value *const *value)
{
   struct ssa_graph *g = b->g;
   struct ssa_value *distance = distance_to_start(b, place), *is_in_range = ssa_bool(g, true);
   if (place->selector)
      is_in_range = SSA(g, ULT, place->selector, ssa_int(g, (int32_t)place->start_count));
   for (unsigned i = 0; i < size; i++) {
      struct ssa_value *first = ssa_int(g, (int32_t)place_component(place, 0, i));
      builder_write_memory(b, place->variable, SSA(g, IADD, distance, first), is_in_range,
                           value[i]);
   }
}

static void read_place(struct builder *b, const struct tree_expression *e,
                       struct ssa_value **result)
{
   struct place place;
   find_place(b, e, &place);
   if (builder_is_in_memory(b, place.variable)) {
      read_from_memory(b, &place, e->type->size, result);
      return;
   }
   if (!place.selector) {
      for (unsigned i = 0; i < e->type->size; i++)
         result[i] = read_component(b, &place, place_component(&place, 0, i));
      return;
   }
   b->g->position = e->position;
   struct ssa_value **entries = ARENA_ARRAY(b->arena, struct ssa_value *, place.start_count);
   for (unsigned i = 0; i < e->type->size; i++) {
      begin_component(b->g, e->type, i);
      for (unsigned start = 0; start < place.start_count; start++)
         entries[start] = read_component(b, &place, place_component(&place, start, i));
      result[i] = ssa_pick(b->g, place.selector, place.start_count, entries);
   }
}

void build_assignment(struct builder *b, const struct tree_expression *target,
                      struct ssa_value *const *value)
{
   struct place place;
   find_place(b, target, &place);
   if (place.is_out_of_range)
      return;
   INVARIANT(place.variable);
   if (builder_is_in_memory(b, place.variable)) {
      write_to_memory(b, &place, target->type->size, value);
      return;
   }
   builder_note_indexed_write(b, place.variable, place.start_count);
   struct cell *cells = builder_cells(b, place.variable);
   for (unsigned start = 0; start < place.start_count; start++) {
      struct ssa_value *is_chosen =
         place.selector ? SSA(b->g, IEQ, place.selector, ssa_int(b->g, (int32_t)start)) : NULL;
      for (unsigned i = 0; i < target->type->size; i++) {
         struct cell *cell = &cells[place_component(&place, start, i)];
         struct ssa_value *written = value[i];
         if (is_chosen) {
            ssa_begin_row(b->g, cell->row);
            written = SSA(b->g, SELECT, is_chosen, written, builder_written(b, cell, cell->value));
         }
         builder_write(b, cell, written);
      }
   }
}

/* Returns what follows the components that it took. */
static const union arbsl_scalar *build_constant(struct ssa_graph *g, const struct type *type,
                                                const union arbsl_scalar *value,
                                                struct ssa_value **result)
{
   const union arbsl_scalar *first = value;
   if (type_is_basic(type))
      for (unsigned i = 0; i < type->size; i++)
         result[i] = ssa_constant(g, ssa_type(type->kind), *value++);
   for (unsigned i = 0; i < type->length; i++)
      value = build_constant(g, type_member(type, i), value, result + (value - first));
   return value;
}

static void build_from_operands(struct builder *b, const struct tree_expression *e,
                                struct ssa_value **result)
{
   struct operand *operands = ARENA_ARRAY(b->arena, struct operand, e->operand_count);
   for (unsigned i = 0; i < e->operand_count; i++)
      operands[i] = (struct operand){e->operands[i]->type, build_expression(b, e->operands[i])};

   struct ssa_graph *g = b->g;
   g->position = e->position;
   ssa_begin_row(g, 0);
   if (e->kind == TREE_OPERATION) {
      build_operation(g, e->operation, operands, e->operand_count, e->type, result);
   } else if (e->kind == TREE_CONSTRUCT) {
      build_constructor(g, operands, e->operand_count, e->type, result);
   } else if (e->kind == TREE_TEXTURE) {
      build_texture(g, e->texture, operands, e->type, result);
   } else {
      for (unsigned i = 0; i < e->type->size; i++) {
         begin_component(g, e->type, i);
         result[i] = SSA(g, SELECT, operands[0].components[0], operands[1].components[i],
                         operands[2].components[i]);
      }
   }
}

struct ssa_value **build_expression(struct builder *b, const struct tree_expression *e)
{
   builder_spend(b, e->type->size);
   struct ssa_value **result = ARENA_ARRAY(b->arena, struct ssa_value *, e->type->size);
   if (e->kind == TREE_CONSTANT)
      build_constant(b->g, e->type, e->value, result);
   else if (e->kind == TREE_VARIABLE || tree_is_part(e))
      read_place(b, e, result);
   else
      build_from_operands(b, e, result);
   return result;
}
