/* Packs literals and uniform values into the fewest parameters that serve every operand. */
#include "compiler/arb/backend.h"
#include "util/map.h"

/* How many parameters to try for one operand, which keeps the work linear. */
enum { MAX_TRIES = 16 };

/* One of the parameters that hold a value. */
struct holder {
   unsigned parameter;
   struct holder *next;
};

struct layout {
   struct arb_program *p;
   struct map holders;       /* by ssa_value, newest first */
   struct holder *with_room; /* some may have filled up since */
};

/* The distinct values of an operand, under one sign. */
struct request {
   struct ssa_value *by_lane[4], *values[4];
   unsigned count;
   bool is_literal, is_negated;
};

static int component_of(struct ssa_value *const *values, unsigned count, const struct ssa_value *v)
{
   for (unsigned i = 0; i < count; i++)
      if (values[i] == v)
         return (int)i;
   return -1;
}

static struct holder *new_holder(struct layout *l, unsigned parameter, struct holder *next)
{
   return arena_copy(l->p->arena, &(struct holder){parameter, next}, sizeof(struct holder));
}

static void store(struct layout *l, unsigned index, struct ssa_value *v)
{
   struct arb_parameter *parameter = &l->p->parameters.items[index];
   parameter->values[parameter->count++] = v;
   map_put(l->p->arena, &l->holders, v, new_holder(l, index, map_get(&l->holders, v)));
}

static struct request make_request(struct layout *l, const struct arb_operand *operand,
                                   bool is_negated)
{
   struct request request = {.is_literal = true, .is_negated = is_negated};
   for (unsigned lane = 0; lane < 4; lane++) {
      if (!operand->values[lane])
         continue;
      struct ssa_value *v = operand->values[lane]->parameter;
      if (v->op == SSA_CONSTANT && is_negated && !ssa_is(v, 0))
         v = SSA(l->p->g, NEG, v);
      request.is_literal &= v->op == SSA_CONSTANT;
      request.by_lane[lane] = v;
      if (component_of(request.values, request.count, v) < 0)
         request.values[request.count++] = v;
   }
   return request;
}

struct choice {
   unsigned parameter, missing;
};

static void consider(const struct layout *l, const struct request *request,
                     const struct holder *holder, struct choice *best)
{
   for (unsigned tries = 0; holder && tries < MAX_TRIES && best->missing;
        holder = holder->next, tries++) {
      const struct arb_parameter *parameter = &l->p->parameters.items[holder->parameter];
      unsigned missing = 0;
      for (unsigned i = 0; i < request->count; i++)
         missing += component_of(parameter->values, parameter->count, request->values[i]) < 0;
      bool can_grow = !parameter->is_in_array && parameter->is_literal == request->is_literal &&
                      parameter->count + missing <= 4;
      if (missing < best->missing && (!missing || can_grow))
         *best = (struct choice){holder->parameter, missing};
   }
}

static struct choice find_holder(const struct layout *l, const struct request *request)
{
   struct choice best = {.missing = request->count + 1};
   for (unsigned i = 0; i < request->count; i++)
      consider(l, request, map_get(&l->holders, request->values[i]), &best);
   return best;
}

static struct choice find_room(struct layout *l, const struct request *request)
{
   struct arb_program *p = l->p;
   struct choice best = {.missing = request->count + 1};
   while (l->with_room && p->parameters.items[l->with_room->parameter].count == 4)
      l->with_room = l->with_room->next;
   consider(l, request, l->with_room, &best);
   if (best.missing <= request->count)
      return best;
   if (request->count < 4)
      l->with_room = new_holder(l, p->parameters.count, l->with_room);
   VECTOR_PUSH(p->arena, &p->parameters, {.is_literal = request->is_literal});
   return (struct choice){p->parameters.count - 1, request->count};
}

static void serve(struct layout *l, struct arb_operand *operand)
{
   struct request request = make_request(l, operand, operand->modifiers[arb_leading_lane(operand)]);
   struct choice choice = find_holder(l, &request);
   if (choice.missing && request.is_literal) {
      struct request opposite = make_request(l, operand, true);
      struct choice other = find_holder(l, &opposite);
      if (other.missing < choice.missing) {
         request = opposite;
         choice = other;
      }
   }
   if (choice.missing > request.count)
      choice = find_room(l, &request);

   struct arb_parameter *parameter = &l->p->parameters.items[choice.parameter];
   operand->parameter = choice.parameter;
   operand->is_stored_negated = request.is_negated;
   for (unsigned lane = 0; lane < 4; lane++) {
      struct ssa_value *v = request.by_lane[lane];
      if (v && component_of(parameter->values, parameter->count, v) < 0)
         store(l, choice.parameter, v);
      operand->components[lane] = (uint8_t)component_of(parameter->values, parameter->count, v);
   }
}

static void lay_out_array(struct layout *l, struct arb_array *array)
{
   struct arb_program *p = l->p;
   bool is_literal = true;
   for (unsigned column = 0; column < array->table_count; column++)
      is_literal &= array->tables[column]->rate == SSA_RATE_CONSTANT;
   array->first_parameter = p->parameters.count;
   for (unsigned i = 0; i < array->length; i++) {
      VECTOR_PUSH(p->arena, &p->parameters, {.is_literal = is_literal, .is_in_array = true});
      for (unsigned column = 0; column < array->table_count; column++)
         store(l, p->parameters.count - 1, array->tables[column]->operands[i]);
      /* Spelled out, the defaults can serve other operands. */
      for (unsigned column = array->table_count; is_literal && column < 4; column++)
         store(l, p->parameters.count - 1, ssa_float(p->g, column == 3 ? 1 : 0));
   }
}

static unsigned distinct_values(const struct arb_operand *operand)
{
   unsigned count = 0;
   for (unsigned lane = 0; lane < 4; lane++) {
      bool is_new = operand->values[lane];
      for (unsigned before = 0; before < lane; before++)
         is_new &= operand->values[before] != operand->values[lane];
      count += is_new;
   }
   return count;
}

void arb_lay_out_parameters(struct arb_program *p)
{
   struct layout l = {p};
   VECTOR_FOREACH (array, &p->arrays)
      lay_out_array(&l, array);

   /* The widest first, so that the narrow ones find their values there or fill the gaps. */
   VECTOR(struct arb_operand *) by_width[4] = {0};
   VECTOR_FOREACH (item, &p->instructions) {
      for (struct arb_operand *operand = (*item)->operands;
           operand < (*item)->operands + arb_info(*item)->arity; operand++)
         if (operand->values[arb_leading_lane(operand)]->file == FILE_PARAMETER)
            VECTOR_PUSH(p->arena, &by_width[distinct_values(operand) - 1], operand);
   }
   for (unsigned width = 4; width--;)
      VECTOR_FOREACH (operand, &by_width[width])
         serve(&l, *operand);

   VECTOR_FOREACH (parameter, &p->parameters)
      if (!parameter->is_literal)
         parameter->local = p->local_count++;
   unsigned local = p->local_count;
   VECTOR_FOREACH (state, &p->states)
      if (!state->is_bound)
         state->input.local = local++;
}
