#include "compiler/c/emit.h"

#include <math.h>

/* Longer plans keep the processor busier as they are, and take longer to compile. */
enum { MAX_INTERLEAVED_STEPS = 800, MAX_WAYS = 4 };

/* Of a run of steps. Shorter ones overflow 16 registers; longer ones hide less latency. */
enum { RUN_COST = 8 };

static const char *const type_names[] = {"vfloat", "vint", "vbool"};

struct emitter {
   struct text *text;
   const struct plan *plan;
   unsigned ways; /* the vectors that run side by side, each hiding the other's latency */
   unsigned depth;
};

static const struct plan_register *get_register(const struct emitter *e, unsigned reg)
{
   return &e->plan->registers.items[reg];
}

static unsigned copies(const struct emitter *e, unsigned reg)
{
   enum register_kind kind = get_register(e, reg)->kind;
   return kind == REGISTER_VARYING || kind == REGISTER_INPUT ? e->ways : 1;
}

static PRINTF_LIKE(2, 3) void start_line(struct emitter *e, const char *format, ...)
{
   text_printf(e->text, "%*s", 3 * e->depth, "");
   va_list arguments;
   va_start(arguments, format);
   text_vprintf(e->text, format, arguments);
   va_end(arguments);
}

/* ---- Operands ---- */

static void print_row(struct emitter *e, unsigned row, unsigned way)
{
   text_printf(e->text, "ROW_AT(rows[%u], lane%c)", row, 'A' + way);
}

static void print_variable(struct emitter *e, unsigned reg, unsigned way)
{
   text_printf(e->text, copies(e, reg) > 1 ? "r%u%c" : "r%u", reg, 'a' + way);
}

static void print_cast(struct emitter *e, enum lane_type from, enum lane_type to)
{
   if (from != to)
      text_printf(e->text, "(%s)", type_names[to]);
}

static void print_parameter(struct emitter *e, const struct plan_register *reg, enum lane_type type)
{
   if (reg->is_constant && type == LANE_vfloat && isnormal(reg->constant.f)) {
      text_add(e->text, "splat(");
      text_float(e->text, reg->constant.f);
      text_add(e->text, "f)");
      return;
   }
   print_cast(e, LANE_vint, type);
   if (reg->is_constant)
      text_printf(e->text, "splat_int(%d)", reg->constant.i);
   else
      text_printf(e->text, "splat_int(parameters[%u])", reg->index);
}

static void print_operand(struct emitter *e, const struct step *step, unsigned index, unsigned way)
{
   const struct plan_register *reg = get_register(e, step->operands[index]);
   enum lane_type type = step_infos[step->op].operand_types[index];
   if (reg->kind == REGISTER_PARAMETER) {
      print_parameter(e, reg, type);
      return;
   }
   print_cast(e, reg->type, type);
   if (reg->kind == REGISTER_INPUT)
      print_row(e, reg->index, way);
   else
      print_variable(e, step->operands[index], way);
}

/* ---- Steps ---- */

static void print_value(struct emitter *e, const struct step *step, unsigned way)
{
   const struct step_info *info = &step_infos[step->op];
   if (step->op == STEP_LOAD) {
      print_row(e, step->detail.row, way);
      return;
   }
   bool is_shared = get_register(e, step->result)->kind == REGISTER_SHARED;
   text_printf(e->text, "step_%s%s(", info->name,
               step->op == STEP_PICK && is_shared ? "_shared" : "");
   for (unsigned i = 0; i < info->arity; i++) {
      text_add(e->text, i ? ", " : "");
      print_operand(e, step, i, way);
   }
   if (step->op == STEP_LANES)
      text_printf(e->text, "batch, lane%c", 'A' + way);
   if (step->op == STEP_PICK)
      text_printf(e->text, ", parameters + %u, %u", step->detail.table.first,
                  step->detail.table.count);
   text_add(e->text, ")");
}

static void print_assignment(struct emitter *e, const struct step *step, unsigned way)
{
   start_line(e, "%s", "");
   if (step->op == STEP_STORE) {
      print_row(e, step->detail.row, way);
      text_add(e->text, " = ");
      print_operand(e, step, 0, way);
   } else {
      print_variable(e, step->result, way);
      text_add(e->text, " = ");
      print_cast(e, step_infos[step->op].type, get_register(e, step->result)->type);
      print_value(e, step, way);
   }
   text_add(e->text, ";\n");
}

static void print_any(struct emitter *e, const struct step *step)
{
   for (unsigned way = 0; way < copies(e, step->operands[0]); way++) {
      text_add(e->text, way ? " | " : "any(");
      print_operand(e, step, 0, way);
   }
   text_add(e->text, ")");
}

/* One that all ways take together. */
static void print_step(struct emitter *e, const struct step *step)
{
   switch (step->op) {
   case STEP_SAMPLE:
      start_line(e, "step_SAMPLE(batch, %u, %#x, laneA, end);\n", step->detail.lookup.unit,
                 step->detail.lookup.form);
      break;
   case STEP_ARRAY:
      start_line(e, "step_ARRAY(rows, %d, %u, %d, laneA, end);\n", step->detail.array.access,
                 step->detail.array.first_row, step->detail.array.size);
      break;
   case STEP_IF:
      start_line(e, "if (");
      print_any(e, step);
      text_add(e->text, ") {\n");
      e->depth++;
      break;
   case STEP_LOOP:
      start_line(e, "for (;;) {\n");
      e->depth++;
      break;
   case STEP_WHILE:
      start_line(e, "if (!");
      print_any(e, step);
      text_printf(e->text, " || !spend_iteration(batch, &iterations_left, %u))\n",
                  step->detail.loop);
      start_line(e, "   break;\n");
      break;
   case STEP_END:
   case STEP_REPEAT:
      e->depth--;
      start_line(e, "}\n");
      break;
   default:
      print_assignment(e, step, 0);
   }
}

static bool is_for_each_way(const struct emitter *e, const struct step *step)
{
   return step->op == STEP_STORE || (step_infos[step->op].has_result &&
                                     get_register(e, step->result)->kind != REGISTER_SHARED);
}

/* The ways take turns: by steps, but by short runs in a loop, where a spill delays every pass. */
static void print_steps(struct emitter *e)
{
   const struct step *first = e->plan->steps.items, *end = first + e->plan->steps.count;
   int open_loops = 0;
   while (first < end) {
      if (!is_for_each_way(e, first)) {
         open_loops += (first->op == STEP_LOOP) - (first->op == STEP_REPEAT);
         print_step(e, first++);
         continue;
      }
      const struct step *next = first;
      unsigned budget = open_loops ? RUN_COST : 1;
      for (unsigned cost = 0; cost < budget && next < end && is_for_each_way(e, next); next++)
         cost += MAX2(step_infos[next->op].cost, 1);
      for (unsigned way = 0; way < e->ways; way++)
         for (const struct step *step = first; step < next; step++)
            print_assignment(e, step, way);
      first = next;
   }
}

/* ---- Functions ---- */

/* All come first, since a value outlives the branch or the loop that computes it. */
static void print_declarations(struct emitter *e)
{
   for (unsigned i = 0; i < e->plan->registers.count; i++) {
      const struct plan_register *reg = get_register(e, i);
      if (reg->kind != REGISTER_SHARED && reg->kind != REGISTER_VARYING)
         continue;
      start_line(e, "%s ", type_names[reg->type]);
      for (unsigned way = 0; way < copies(e, i); way++) {
         print_variable(e, i, way);
         text_add(e->text, way + 1 < copies(e, i) ? " = {0}, " : " = {0};\n");
      }
   }
}

static unsigned choose_ways(const struct plan *plan)
{
   /* A lookup is much quicker for several vectors at once. */
   unsigned budget = MAX_INTERLEAVED_STEPS * (plan->signature.samplers.count ? 4 : 1);
   unsigned ways = MAX_WAYS;
   while (ways > 1 && ways * plan->steps.count > budget)
      ways /= 2;
   return ways;
}

void c_emit_function(struct text *text, const struct plan *plan, const char *name)
{
   struct emitter e = {.text = text, .plan = plan, .ways = choose_ways(plan), .depth = 2};
   text_printf(text,
               "void %s(struct batch *batch)\n"
               "{\n"
               "   union row *rows = batch->rows;\n"
               "   const int *parameters = batch->parameters;\n"
               "   for (unsigned laneA = 0, end; laneA < batch->lanes; laneA = end) {\n",
               name);
   for (unsigned way = 1; way < e.ways; way++)
      start_line(&e, "unsigned lane%c = laneA + %u * VECTOR_LANES;\n", 'A' + way, way);
   start_line(&e, "end = laneA + %u * VECTOR_LANES;\n", e.ways);
   start_line(&e, "unsigned iterations_left = batch->turn_limit;\n");
   print_declarations(&e);
   print_steps(&e);
   start_line(&e, "batch->turns += batch->turn_limit - iterations_left;\n");
   text_add(text, "   }\n}\n");
}

void c_trace(struct compiler *c, enum arbsl_stage stage, const struct plan *plan)
{
   if (!compiler_traces(c, ARBSL_TRACE_C))
      return;
   struct text text = {.arena = c->scratch};
   c_emit_function(&text, plan, stage_name(stage));
   compiler_trace(c, stage, "c", text.bytes);
}
