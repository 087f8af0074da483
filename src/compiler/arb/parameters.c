/*
 * Packs literals and uniform values into parameters that serve every operand: the fewest, or as
 * many as spare the chip some moves.
 */
#include "compiler/arb/backend.h"
#include "compiler/arb/cost.h"
#include "util/map.h"

/* How many parameters to try for one operand, and how many twins to look at: the work is linear. */
enum { MAX_TRIES = 16, MAX_TWINS = 32 };
enum { NO_ROOM = 5 };

/* From the most generous to the tightest; the first that is within the limit is taken. */
static const struct manner {
   bool suits_readers;  /* swizzles are free ones, and an instruction needs only one parameter */
   bool parts_twins;    /* what packing kept apart gives the driver no reason to join it */
   bool suits_sums;     /* a term has the swizzle of the other, so that the sum may be free */
   bool hides_literals; /* in locals, where the driver cannot pack them worse */
} manners[] = {
   {.suits_readers = true, .parts_twins = true, .suits_sums = true},
   {.suits_readers = true, .parts_twins = true},
   {.suits_readers = true, .parts_twins = true, .hides_literals = true},
   {.suits_readers = true, .hides_literals = true},
   {.hides_literals = true},
};

/* One of the parameters that hold a value. */
struct holder {
   unsigned parameter;
   struct holder *next;
};

/* An operation on a parameter and on `source`. The driver joins two that are alike. */
struct arb_twin {
   enum arb_opcode opcode;
   const struct arb_value *source;
   const struct arb_twin *next;
};

struct layout {
   struct arb_program *p;
   struct manner manner;
   struct map holders;                   /* by ssa_value, newest first */
   struct holder *with_room;             /* some may have filled up since */
   const struct arb_twin *literal_twins; /* to the driver, all literals are one source */
};

/* The operands of an instruction that are to share a parameter. */
struct request {
   const struct arb_instruction *instruction;
   struct arb_operand *operands[3];
   unsigned operand_count;
   bool is_literal, is_negated; /* the latter turns a literal's sign */
   struct arb_twin twin;        /* without a source if it has none */
};

/* A parameter with a request in it. */
struct placing {
   struct ssa_value *values[4];
   uint8_t components[3][4];
   unsigned parameter, missing;
};

/* ---- Fitting operands into one parameter ---- */

static bool is_stored_negated(const struct request *request, const struct arb_operand *operand)
{
   return request->is_negated || operand->modifiers[arb_leading_lane(operand)];
}

static struct ssa_value *stored_value(const struct layout *l, const struct request *request,
                                      const struct arb_operand *operand, unsigned lane)
{
   struct ssa_value *v = operand->values[lane]->parameter;
   bool turns = v->op == SSA_CONSTANT && is_stored_negated(request, operand) && !ssa_is(v, 0);
   return turns ? SSA(l->p->g, NEG, v) : v;
}

/* What an operand's lanes hold, and in which component the chip wants each. */
struct lanes {
   struct ssa_value *values[4];
   uint8_t places[4];
};

static struct lanes find_lanes(const struct layout *l, const struct request *request,
                               const struct arb_operand *operand)
{
   struct lanes lanes = {0};
   for (unsigned lane = 0; lane < 4; lane++) {
      if (!operand->values[lane])
         continue;
      lanes.values[lane] = stored_value(l, request, operand, lane);
      if (l->p->unit->swizzles)
         lanes.places[lane] = (uint8_t)arb_native_lane(request->instruction, lane);
   }
   return lanes;
}

/* In `component`, or if that is negative wherever it is or there is room. */
static int put(struct placing *placing, struct ssa_value *v, int component)
{
   for (int i = 0; i < 4 && component < 0; i++)
      component = placing->values[i] == v ? i : -1;
   for (int i = 0; i < 4 && component < 0; i++)
      component = placing->values[i] ? -1 : i;
   if (component < 0 || (placing->values[component] && placing->values[component] != v)) {
      placing->missing = NO_ROOM;
   } else if (!placing->values[component]) {
      placing->values[component] = v;
      placing->missing++;
   }
   return component;
}

/* `swizzle` has a letter for each of x, y and z; any other character leaves the choice open. */
static struct placing with_swizzle(const struct lanes *lanes, unsigned index,
                                   struct placing placing, const char *swizzle)
{
   unsigned open = 0;
   for (unsigned lane = 0; lane < 4 && placing.missing < NO_ROOM; lane++) {
      char letter = swizzle[lanes->places[lane]];
      if (lanes->values[lane] && letter >= 'w')
         placing.components[index][lane] =
            (uint8_t)put(&placing, lanes->values[lane], letter == 'w' ? 3 : letter - 'x');
      else if (lanes->values[lane])
         open |= 1u << lane;
   }
   FOREACH_BIT (lane, placing.missing < NO_ROOM ? open : 0)
      placing.components[index][lane] = (uint8_t)put(&placing, lanes->values[lane], -1);
   placing.missing = MIN2(placing.missing, NO_ROOM);
   return placing;
}

/* The swizzle of the other term of a sum that the chip could do for nothing. */
static bool find_sum_swizzle(const struct layout *l, const struct request *request, char *swizzle)
{
   const struct arb_instruction *sum = request->instruction;
   const struct arb_operand *other = &sum->operands[request->operands[0] == sum->operands];
   if (!l->manner.suits_sums || !l->p->unit->presubtracts || sum->opcode != ARB_ADD ||
       sum->saturates || sum->results[0]->file != FILE_TEMPORARY ||
       sum->results[0]->is_coordinate || other->values[0]->file == FILE_PARAMETER ||
       !arb_has_one_source(other) ||
       (other->values[0]->writer && !arb_follows_results(other->values[0]->writer) &&
        !arb_samples(other->values[0]->writer) && sum->width > 1) ||
       arb_count_moves(l->p->unit, sum, other))
      return false;
   for (unsigned lane = 1; lane < sum->width; lane++)
      for (unsigned before = 0; before < lane; before++)
         if (other->values[before] == other->values[lane])
            return false;
   for (unsigned lane = 0; lane < sum->width; lane++)
      swizzle[arb_native_lane(sum, lane)] = "xyzw"[arb_native_component(other->values[lane])];
   return true;
}

static struct placing place_operand(const struct layout *l, const struct request *request,
                                    unsigned index, struct placing placing)
{
   const char *const *swizzles = l->p->unit->swizzles;
   struct lanes lanes = find_lanes(l, request, request->operands[index]);
   struct placing freest = with_swizzle(&lanes, index, placing, "....");
   if (request->is_literal || !swizzles || !l->manner.suits_readers || freest.missing == NO_ROOM)
      return freest;
   char own[] = "....";
   if (find_sum_swizzle(l, request, own))
      return with_swizzle(&lanes, index, placing, own);
   struct placing best = {.missing = NO_ROOM};
   for (; *swizzles && best.missing > freest.missing; swizzles++) {
      struct placing tried = with_swizzle(&lanes, index, placing, *swizzles);
      best = tried.missing < best.missing ? tried : best;
   }
   return best;
}

static struct placing place(const struct layout *l, const struct request *request,
                            const struct arb_parameter *parameter, unsigned index)
{
   struct placing placing = {.parameter = index};
   memcpy(placing.values, parameter->values, sizeof placing.values);
   for (unsigned i = 0; i < request->operand_count && placing.missing < NO_ROOM; i++)
      placing = place_operand(l, request, i, placing);
   return placing;
}

/* ---- Choosing the parameter ---- */

static bool has_twin(const struct arb_twin *list, const struct arb_twin *twin)
{
   for (unsigned left = MAX_TWINS; list && twin->source && left--; list = list->next)
      if (list->opcode == twin->opcode && arb_same_source(list->source, twin->source))
         return true;
   return false;
}

static void add_twin(struct layout *l, const struct arb_twin **list, struct arb_twin twin)
{
   twin.next = *list;
   if (twin.source)
      *list = arena_copy(l->p->arena, &twin, sizeof twin);
}

static void consider(const struct layout *l, const struct request *request,
                     const struct holder *holder, struct placing *best)
{
   for (unsigned tries = 0; holder && tries < MAX_TRIES && best->missing;
        holder = holder->next, tries++) {
      const struct arb_parameter *parameter = &l->p->parameters.items[holder->parameter];
      bool is_alike = parameter->is_literal == request->is_literal;
      /* The driver does more with a literal that it can see. */
      bool may_borrow = !l->p->unit->rebuilds_vectors;
      if ((!is_alike && !may_borrow) ||
          (l->manner.parts_twins && has_twin(parameter->twins, &request->twin)))
         continue;
      struct placing placing = place(l, request, parameter, holder->parameter);
      if (placing.missing < best->missing &&
          (!placing.missing || (is_alike && !parameter->is_in_array)))
         *best = placing;
   }
}

static struct placing find_holder(const struct layout *l, const struct request *request)
{
   struct placing best = {.missing = NO_ROOM};
   for (unsigned at = 0; at < 4 * request->operand_count && best.missing; at++) {
      const struct arb_operand *operand = request->operands[at / 4];
      if (operand->values[at % 4])
         consider(l, request, map_get(&l->holders, stored_value(l, request, operand, at % 4)),
                  &best);
   }
   return best;
}

static struct holder *new_holder(struct layout *l, unsigned parameter, struct holder *next)
{
   return arena_copy(l->p->arena, &(struct holder){.parameter = parameter, .next = next},
                     sizeof(struct holder));
}

static bool is_full(const struct arb_parameter *parameter)
{
   value_list values = parameter->values;
   return values[0] && values[1] && values[2] && values[3];
}

static struct placing find_room(struct layout *l, const struct request *request)
{
   struct arb_program *p = l->p;
   struct placing best = {.missing = NO_ROOM};
   while (l->with_room && is_full(&p->parameters.items[l->with_room->parameter]))
      l->with_room = l->with_room->next;
   consider(l, request, l->with_room, &best);
   if (best.missing < NO_ROOM)
      return best;
   VECTOR_PUSH(p->arena, &p->parameters, {.is_literal = request->is_literal});
   best = place(l, request, &VECTOR_LAST(&p->parameters), p->parameters.count - 1);
   if (best.missing < 4)
      l->with_room = new_holder(l, best.parameter, l->with_room);
   return best;
}

static void store(struct layout *l, unsigned index, unsigned component, struct ssa_value *v)
{
   struct arb_parameter *parameter = &l->p->parameters.items[index];
   parameter->values[component] = v;
   parameter->count = MAX2(parameter->count, component + 1);
   map_put(l->p->arena, &l->holders, v, new_holder(l, index, map_get(&l->holders, v)));
}

static void serve(struct layout *l, struct request request)
{
   if (request.is_literal && has_twin(l->literal_twins, &request.twin))
      request.is_literal = false;
   if (request.is_literal) {
      add_twin(l, &l->literal_twins, request.twin);
      request.twin.source = NULL;
   }
   struct placing placing = find_holder(l, &request);
   if (placing.missing && request.is_literal) {
      request.is_negated = true;
      struct placing opposite = find_holder(l, &request);
      request.is_negated = opposite.missing < placing.missing;
      placing = request.is_negated ? opposite : placing;
   }
   if (placing.missing >= NO_ROOM)
      placing = find_room(l, &request);

   struct arb_parameter *parameter = &l->p->parameters.items[placing.parameter];
   l->p->twin_count +=
      has_twin(parameter->twins, &request.twin) && request.instruction->results[0]->is_coordinate;
   add_twin(l, &parameter->twins, request.twin);
   for (unsigned i = 0; i < 4; i++)
      if (placing.values[i] != parameter->values[i])
         store(l, placing.parameter, i, placing.values[i]);
   for (unsigned i = 0; i < request.operand_count; i++) {
      struct arb_operand *operand = request.operands[i];
      operand->parameter = placing.parameter;
      operand->is_stored_negated = is_stored_negated(&request, operand);
      memcpy(operand->components, placing.components[i], sizeof operand->components);
   }
}

/* ---- Whole programs ---- */

typedef VECTOR(struct request) request_list;

/* Assembly cannot spell Inf or NaN, so those go in locals. */
static bool has_only_literals(const struct arb_operand *operand)
{
   for (unsigned lane = 0; lane < 4; lane++) {
      const struct arb_value *value = operand->values[lane];
      if (value && !(arb_is_literal(value) && ssa_is_bounded(value->parameter)))
         return false;
   }
   return !operand->is_opaque;
}

static struct arb_twin find_twin(const struct layout *l, const struct arb_instruction *instruction,
                                 unsigned index)
{
   if (!l->p->unit->rebuilds_vectors || arb_info(instruction)->shape != SHAPE_LANES)
      return (struct arb_twin){0};
   /* The driver tests a condition against zero. */
   if (instruction->opcode == ARB_CMP && index == 0 && l->p->unit->swizzles)
      return (struct arb_twin){.opcode = ARB_CMP, .source = l->p->zero};
   if (index > 1 || instruction->width == 4 || arb_info(instruction)->arity < 2 ||
       instruction->opcode == ARB_CMP)
      return (struct arb_twin){0};
   const struct arb_value *source = instruction->operands[!index].values[0];
   return (struct arb_twin){.opcode =
                               instruction->opcode == ARB_MAD ? ARB_MUL : instruction->opcode,
                            .source = source->file == FILE_PARAMETER ? NULL : source};
}

/* The room that it needs, if that is at most 4. */
static unsigned width_of(const struct layout *l, const struct request *request)
{
   return place(l, request, &(struct arb_parameter){0}, 0).missing;
}

static void add_requests(struct layout *l, struct arb_instruction *instruction,
                         request_list *by_width)
{
   const struct arb_unit *unit = l->p->unit;
   struct request requests[3], *shared = NULL;
   unsigned count = 0;
   for (unsigned i = 0; i < arb_info(instruction)->arity; i++) {
      struct arb_operand *operand = &instruction->operands[i];
      if (operand->values[arb_leading_lane(operand)]->file != FILE_PARAMETER)
         continue;
      bool is_spelled = arb_is_spelled(unit, operand);
      struct request own = {
         .instruction = instruction,
         .operands = {operand},
         .operand_count = 1,
         .is_literal = has_only_literals(operand) && (is_spelled || !l->manner.hides_literals),
         .twin = find_twin(l, instruction, i),
      };
      if (shared && !is_spelled) {
         struct request both = *shared;
         both.twin = both.twin.source ? both.twin : own.twin;
         both.operands[both.operand_count++] = operand;
         both.is_literal &= own.is_literal && width_of(l, &both) == 1;
         if (width_of(l, &both) < NO_ROOM) {
            *shared = both;
            continue;
         }
      }
      requests[count++] = own;
      if (!is_spelled && unit->reads_one_parameter && l->manner.suits_readers)
         shared = &requests[count - 1];
   }
   for (unsigned i = 0; i < count; i++)
      VECTOR_PUSH(l->p->arena, &by_width[width_of(l, &requests[i]) - 1], requests[i]);
}

static void lay_out_array(struct layout *l, struct arb_array *array)
{
   struct arb_program *p = l->p;
   bool is_literal = true;
   for (unsigned column = 0; column < array->table_count; column++)
      is_literal &=
         array->tables[column]->rate == SSA_RATE_CONSTANT && ssa_is_bounded(array->tables[column]);
   array->first_parameter = p->parameters.count;
   for (unsigned i = 0; i < array->length; i++) {
      VECTOR_PUSH(p->arena, &p->parameters, {.is_literal = is_literal, .is_in_array = true});
      for (unsigned column = 0; column < array->table_count; column++)
         store(l, p->parameters.count - 1, column, array->tables[column]->operands[i]);
      /* Spelled out, the defaults can serve other operands. */
      for (unsigned column = array->table_count; is_literal && column < 4; column++)
         store(l, p->parameters.count - 1, column, ssa_float(p->g, column == 3 ? 1 : 0));
   }
}

static void lay_out(struct arb_program *p, struct manner manner)
{
   struct layout l = {.p = p, .manner = manner};
   p->parameters.count = p->twin_count = 0;
   VECTOR_FOREACH (array, &p->arrays)
      lay_out_array(&l, array);

   /* The widest first, so that the narrow ones find their values there or fill the gaps. */
   request_list by_width[4] = {0};
   VECTOR_FOREACH (instruction, &p->instructions)
      add_requests(&l, *instruction, by_width);
   for (unsigned width = 4; width--;)
      VECTOR_FOREACH (request, &by_width[width])
         serve(&l, *request);
}

static void lay_out_for_driver(struct arb_program *p)
{
   unsigned limit = p->t->profile.limits[p->stage][ARBSL_ARB_PARAMETERS], needed = 0;
   const struct manner *tightest = &manners[COUNT_OF(manners) - 1];
   for (const struct manner *manner = manners; manner <= tightest; manner++) {
      if ((p->strategy.is_cautious && !manner->hides_literals) ||
          (needed > 2 * limit && manner != tightest))
         continue;
      lay_out(p, *manner);
      needed = arb_count_native_parameters(p) + arb_parameter_margin(p);
      if (!limit || needed <= limit)
         return;
   }
}

void arb_lay_out_parameters(struct arb_program *p)
{
   if (p->unit->rebuilds_vectors)
      lay_out_for_driver(p);
   else
      lay_out(p, (struct manner){.suits_readers = true});

   VECTOR_FOREACH (parameter, &p->parameters) {
      for (unsigned i = 0; i < parameter->count; i++)
         parameter->values[i] = parameter->values[i] ? parameter->values[i] : p->zero->parameter;
      if (!parameter->is_literal)
         parameter->local = p->local_count++;
   }
   unsigned local = p->local_count;
   VECTOR_FOREACH (state, &p->states)
      if (!state->is_bound)
         state->input.local = local++;
}
