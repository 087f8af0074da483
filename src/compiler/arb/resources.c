/* Counts resources as the ARB specifications do, and says where too many come from. */
#include <stdlib.h>

#include "compiler/arb/backend.h"

enum { BLAMED_LINES = 3 };

static const char *resource_name(enum arbsl_arb_resource resource)
{
   static const char *const names[ARBSL_ARB_RESOURCE_COUNT] = {
      "instructions", "ALU instructions", "texture instructions", "texture indirections",
      "temporaries",  "parameters",       "attributes",
   };
   return names[resource];
}

/* ---- Counting ---- */

static int temporary_of(const struct arb_value *value)
{
   return value && value->file == FILE_TEMPORARY ? value->index : UNPLACED;
}

/* ARB_fragment_program, issue 24. */
static unsigned count_indirections(const struct arb_program *p)
{
   struct {
      unsigned written, used_by_alu; /* the last phase in which it was */
   } *registers = arena_alloc(p->arena, p->temporary_count + 1, sizeof *registers);
   registers++; /* room for UNPLACED, which is cleared before each look */
   unsigned phase = 1;
   VECTOR_FOREACH (item, &p->instructions) {
      const struct arb_operand *coordinate = (*item)->operands;
      int result = temporary_of((*item)->results[0]);
      registers[UNPLACED].written = registers[UNPLACED].used_by_alu = 0;
      if (arb_is_texture(*item)) {
         int source = temporary_of(coordinate->values[arb_leading_lane(coordinate)]);
         phase += registers[source].written == phase || registers[result].used_by_alu == phase;
      } else {
         ARB_FOREACH_SOURCE (source, *item)
            registers[temporary_of(source)].used_by_alu = phase;
         registers[result].used_by_alu = phase;
      }
      registers[result].written = phase;
   }
   return phase;
}

unsigned arb_text_length(const struct arb_program *p, const struct arb_instruction *instruction)
{
   bool is_vertex = p->stage == ARBSL_STAGE_VERTEX;
   switch (instruction->opcode) {
   case ARB_ARL:
      return !instruction->load.keeps_address + (instruction->results[0]->file != FILE_INDEXED);
   case ARB_IF:
   case ARB_BRK:
      return 2; /* with the MOVC */
   case ARB_REP:
      return is_vertex ? 0 : arb_repeats(instruction->loop);
   case ARB_END:
      return is_vertex ? 1 : 2 * arb_repeats(instruction->loop) - 1;
   default:
      return 1;
   }
}

void arb_count_resources(struct arb_program *p)
{
   unsigned *usage = p->usage;
   for (unsigned i = 0; i < p->instructions.count; i++) {
      usage[ARBSL_ARB_INSTRUCTIONS] += arb_text_length(p, p->instructions.items[i]);
      usage[ARBSL_ARB_TEX_INSTRUCTIONS] += arb_is_texture(p->instructions.items[i]);
      ARB_FOREACH_SOURCE (source, p->instructions.items[i])
         p->inputs |= source->file == FILE_INPUT ? 1u << source->index : 0;
   }
   if (p->stage == ARBSL_STAGE_FRAGMENT)
      usage[ARBSL_ARB_INDIRECTIONS] = count_indirections(p);
   else if (p->t->bindings.position_invariant)
      usage[ARBSL_ARB_INSTRUCTIONS] += INVARIANT_POSITION_COST;
   usage[ARBSL_ARB_ALU_INSTRUCTIONS] =
      usage[ARBSL_ARB_INSTRUCTIONS] - usage[ARBSL_ARB_TEX_INSTRUCTIONS];
   usage[ARBSL_ARB_TEMPORARIES] = p->temporary_count;
   usage[ARBSL_ARB_PARAMETERS] =
      p->parameters.count + p->states.count + (p->loop_depth && p->stage == ARBSL_STAGE_FRAGMENT);
   usage[ARBSL_ARB_ATTRIBUTES] = (unsigned)__builtin_popcount(p->inputs);
}

/* ---- Limits ---- */

/* Of a resource that is over its limit; ARBSL_ARB_RESOURCE_COUNT if none is. */
struct excess {
   enum arbsl_arb_resource resource;
   unsigned needed, limit;
   bool is_native;
};

/* What the chip may need, since the estimate can be too low. */
static unsigned with_margin(const struct arb_program *p, enum arbsl_arb_resource resource)
{
   unsigned estimate = p->native_usage[resource];
   /* Each refusal of a pass would cost a whole new split. */
   if ((p->t->request.has_verdicts && !arb_is_pass(p)) || !p->unit->rebuilds_vectors)
      return estimate;
   if (resource == ARBSL_ARB_PARAMETERS)
      return estimate + arb_parameter_margin(p);
   return estimate + p->unit->margins[resource] +
          estimate * p->unit->margin_percents[resource] / 100;
}

static unsigned native_limit(const struct arb_program *p, enum arbsl_arb_resource resource)
{
   unsigned own = p->unit->rebuilds_vectors ? p->unit->limits[resource] : 0;
   return own ? own : p->t->profile.limits[p->stage][resource];
}

static bool is_length(enum arbsl_arb_resource resource)
{
   return resource == ARBSL_ARB_INSTRUCTIONS || resource == ARBSL_ARB_ALU_INSTRUCTIONS;
}

enum { DEMAND_COUNT = 2 * ARBSL_ARB_RESOURCE_COUNT };

/* Each resource of the text, and then each native one. The limit is 0 if there is none. */
static struct excess find_demand(const struct arb_program *p, unsigned at)
{
   enum arbsl_arb_resource resource = at % ARBSL_ARB_RESOURCE_COUNT;
   if (at >= ARBSL_ARB_RESOURCE_COUNT)
      return (struct excess){.resource = resource,
                             .needed = with_margin(p, resource),
                             .limit = native_limit(p, resource),
                             .is_native = true};
   /* Only the driver can tell how many fit, if it issues them in pairs. */
   bool is_open = p->t->request.has_verdicts && p->unit->issues_pairs && is_length(resource);
   return (struct excess){.resource = resource,
                          .needed = p->usage[resource],
                          .limit = is_open ? 0 : p->t->profile.limits[p->stage][resource]};
}

static struct excess first_excess(const struct arb_program *p)
{
   for (unsigned at = 0; at < DEMAND_COUNT; at++) {
      struct excess demand = find_demand(p, at);
      if (demand.limit && demand.needed > demand.limit)
         return demand;
   }
   return (struct excess){.resource = ARBSL_ARB_RESOURCE_COUNT};
}

struct arb_fullness arb_find_fullness(const struct arb_program *p)
{
   struct arb_fullness fullness = {0};
   for (unsigned at = 0; at < DEMAND_COUNT; at++) {
      struct excess demand = find_demand(p, at);
      float share = demand.limit ? (float)demand.needed / (float)demand.limit : 0;
      if (is_length(demand.resource) && share > 1)
         *(demand.is_native ? &fullness.has_long_code : &fullness.has_long_text) = true;
      if (demand.resource == ARBSL_ARB_INDIRECTIONS)
         fullness.has_too_many_phases |= share > 1;
      else if (demand.resource != ARBSL_ARB_TEMPORARIES && demand.resource != ARBSL_ARB_ATTRIBUTES)
         fullness.of_sums = MAX2(fullness.of_sums, share);
   }
   return fullness;
}

bool arb_fits(const struct arb_program *p)
{
   return first_excess(p).resource == ARBSL_ARB_RESOURCE_COUNT;
}

unsigned arb_find_large_excesses(const struct arb_program *p)
{
   unsigned excesses = 0;
   for (unsigned resource = 0; resource < ARBSL_ARB_RESOURCE_COUNT; resource++) {
      unsigned limit = native_limit(p, resource);
      /* Where the graph has not been optimised, much may yet be saved. */
      unsigned slack = p->t->plan.optimises ? limit / 8 : limit;
      excesses |= (unsigned)(limit && p->native_usage[resource] > limit + slack) << resource;
   }
   return excesses;
}

/* Counts one iteration of a loop that may end early, and nothing that an IF may skip. */
bool arb_check_duration(const struct arb_program *p)
{
   const struct ssa_loop *longest = NULL;
   double executed = 0, iterations = 1;
   unsigned open_branches = 0;
   for (unsigned i = 0; i < p->instructions.count && p->loop_depth && p->t->options.profile; i++) {
      const struct arb_instruction *instruction = p->instructions.items[i];
      open_branches += (instruction->opcode == ARB_IF) - (instruction->opcode == ARB_ENDIF);
      executed += open_branches ? 0 : iterations * arb_text_length(p, instruction);
      bool is_edge = instruction->opcode == ARB_REP || instruction->opcode == ARB_END;
      if (!is_edge || !instruction->loop->ends_by_count)
         continue;
      double whole_iterations = MAX2(instruction->loop->most_iterations - 1, 1);
      iterations = instruction->opcode == ARB_REP ? iterations * whole_iterations
                                                  : iterations / whole_iterations;
      if (!longest || instruction->loop->most_iterations > longest->most_iterations)
         longest = instruction->loop;
   }
   if (executed <= MAX_EXECUTED_INSTRUCTIONS || !longest)
      return true;
   arb_refuse(p->t, p->stage, longest->position,
              "the loops of the %s program run for more than the limit of %d instructions",
              stage_name(p->stage), MAX_EXECUTED_INSTRUCTIONS);
   return false;
}

/* ---- Blame ---- */

struct line_cost {
   struct position position;
   unsigned count;
};

static int compare_places(const void *left, const void *right)
{
   const struct position *a = left, *b = right;
   /* Addresses come last, since they differ between systems. */
   if (a->source->base != b->source->base)
      return a->source->base < b->source->base ? -1 : 1;
   if (a->source->length != b->source->length)
      return a->source->length < b->source->length ? -1 : 1;
   if (a->source != b->source)
      return (uintptr_t)a->source < (uintptr_t)b->source ? -1 : 1;
   return (a->offset > b->offset) - (a->offset < b->offset);
}

static bool on_one_line(struct position a, struct position b)
{
   if (a.source != b.source)
      return false;
   while (a.offset < b.offset && !is_line_end(a.source->text[a.offset]))
      a.offset++;
   return a.offset == b.offset;
}

static void rank(struct line_cost *costliest, struct line_cost line)
{
   for (size_t i = 0; i < BLAMED_LINES; i++) {
      if (line.count <= costliest[i].count)
         continue;
      struct line_cost displaced = costliest[i];
      costliest[i] = line;
      line = displaced;
   }
}

static void find_costliest_lines(const struct arb_program *p, bool counts_lookups,
                                 struct line_cost *costliest)
{
   VECTOR(struct position) places = {0};
   VECTOR_FOREACH (item, &p->instructions)
      if ((*item)->position->source && (!counts_lookups || arb_is_texture(*item)))
         VECTOR_PUSH(p->arena, &places, *(*item)->position);
   if (places.count)
      qsort(places.items, places.count, sizeof *places.items, compare_places);
   for (unsigned first = 0, end = 1; first < places.count; first = end++) {
      while (end < places.count && on_one_line(places.items[end - 1], places.items[end]))
         end++;
      rank(costliest, (struct line_cost){places.items[first], end - first});
   }
}

void arb_refuse_excess(const struct arb_program *p)
{
   struct excess excess = first_excess(p);
   enum arbsl_arb_resource resource = excess.resource;
   bool counts_lookups =
      resource == ARBSL_ARB_TEX_INSTRUCTIONS || resource == ARBSL_ARB_INDIRECTIONS;
   struct line_cost costliest[BLAMED_LINES] = {0};
   find_costliest_lines(p, counts_lookups, costliest);

   struct text lines = {.arena = p->arena};
   for (size_t i = 0; i < BLAMED_LINES && costliest[i].count; i++) {
      if (!i)
         text_printf(
            &lines, "; the most %s come from line ",
            resource_name(counts_lookups ? ARBSL_ARB_TEX_INSTRUCTIONS : ARBSL_ARB_INSTRUCTIONS));
      text_printf(&lines, "%s%u (%u)", i ? ", " : "", source_line(costliest[i].position).line,
                  costliest[i].count);
   }
   arb_refuse(p->t, p->stage, &costliest[0].position,
              "the %s program %s %u %s%s, but the limit is %u%s", stage_name(p->stage),
              excess.is_native ? "may need" : "needs", excess.needed,
              excess.is_native ? "native " : "", resource_name(resource), excess.limit,
              text_string(&lines));
}
