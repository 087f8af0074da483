/* Gives each register of a plan its place in the interpreter's frame, reusing free ones. */
#include "runtime/interpreter.h"

enum { SPARE_ROWS = 1 }; /* as binding_inputs() promises, even without outputs */

struct lifetime {
   unsigned first, last; /* steps; `first` counts from 1, so that 0 is "not met yet" */
   uint32_t offset;
   struct lifetime *next_to_end;
   bool is_placed;
};

struct assembler {
   struct compiler *c;
   const struct plan *plan;
   struct bytecode *code;
   struct lifetime *lifetimes;  /* by register */
   VECTOR(uint32_t) vacant[2];  /* chunks, and rows */
   VECTOR(unsigned) open_steps; /* the loops, or branches and loops, around the current step */
};

static bool is_row(const struct assembler *a, unsigned reg)
{
   enum register_kind kind = a->plan->registers.items[reg].kind;
   return kind == REGISTER_VARYING || kind == REGISTER_INPUT;
}

/* What a loop takes from outside must last through all its iterations. */
static void touch(struct assembler *a, unsigned reg, unsigned at)
{
   struct lifetime *lifetime = &a->lifetimes[reg];
   if (!lifetime->first)
      lifetime->first = at + 1;
   for (unsigned i = a->open_steps.count; i-- && a->open_steps.items[i] >= lifetime->first;)
      at = a->plan->steps.items[a->open_steps.items[i]].detail.partner;
   lifetime->last = MAX2(lifetime->last, at);
}

static void find_lifetimes(struct assembler *a)
{
   for (unsigned at = 0; at < a->plan->steps.count; at++) {
      const struct step *step = &a->plan->steps.items[at];
      for (unsigned i = 0; i < step_infos[step->op].arity; i++)
         touch(a, step->operands[i], at);
      if (step_infos[step->op].has_result)
         touch(a, step->result, at);
      if (step->op == STEP_LOOP)
         VECTOR_PUSH(a->c->scratch, &a->open_steps, at);
      else if (step->op == STEP_REPEAT)
         (void)VECTOR_POP(&a->open_steps);
   }
}

static uint32_t extend_frame(struct assembler *a, size_t size)
{
   a->code->frame_size += size;
   if (a->code->frame_size > INT32_MAX)
      compiler_fail(a->c, (struct position){0}, "the shader keeps too many values at once");
   return a->code->frame_size - size;
}

static uint32_t take_place(struct assembler *a, bool wants_row)
{
   if (a->vacant[wants_row].count)
      return VECTOR_POP(&a->vacant[wants_row]);
   return extend_frame(a, wants_row ? sizeof(union row) : CHUNK_BYTES);
}

/* `ending` lists, for each step, the lifetimes that end there. */
static uint32_t place(struct assembler *a, unsigned reg, struct lifetime **ending)
{
   const struct plan_register *info = &a->plan->registers.items[reg];
   struct lifetime *lifetime = &a->lifetimes[reg];
   if (lifetime->is_placed)
      return lifetime->offset;
   lifetime->is_placed = true;
   if (info->kind == REGISTER_INPUT) {
      lifetime->offset = info->index * sizeof(union row);
   } else if (info->kind == REGISTER_PARAMETER) {
      lifetime->offset = extend_frame(a, CHUNK_BYTES);
      VECTOR_PUSH(a->c->arena, &a->code->broadcasts, {info->index, lifetime->offset});
   } else {
      lifetime->offset = take_place(a, is_row(a, reg));
      lifetime->next_to_end = ending[lifetime->last];
      ending[lifetime->last] = lifetime;
   }
   return lifetime->offset;
}

static void vacate(struct assembler *a, struct lifetime **ending)
{
   for (; *ending; *ending = (*ending)->next_to_end)
      VECTOR_PUSH(a->c->scratch, &a->vacant[is_row(a, *ending - a->lifetimes)], (*ending)->offset);
}

static void assemble_step(struct assembler *a, unsigned at, struct instruction *instructions,
                          struct lifetime **ending)
{
   const struct step *step = &a->plan->steps.items[at];
   struct instruction *instruction = &instructions[at];
   *instruction = (struct instruction){step->op, .detail = step->detail};
   for (unsigned i = 0; i < step_infos[step->op].arity; i++) {
      instruction->operands[i] = place(a, step->operands[i], ending);
      instruction->varies[i] = is_row(a, step->operands[i]) ? -1 : 0;
   }
   /* A step reads a vector before it writes one, so its result may take an operand's place. */
   vacate(a, &ending[at]);
   if (step_infos[step->op].has_result) {
      instruction->result = place(a, step->result, ending);
      instruction->is_shared = !is_row(a, step->result);
      vacate(a, &ending[at]);
   }

   if (step->op == STEP_IF || step->op == STEP_LOOP) {
      instruction->result = take_place(a, false);
      VECTOR_PUSH(a->c->scratch, &a->open_steps, at);
   } else if (step->op == STEP_END || step->op == STEP_REPEAT) {
      instruction->result = instructions[VECTOR_POP(&a->open_steps)].result;
      VECTOR_PUSH(a->c->scratch, &a->vacant[false], instruction->result);
   } else if (step->op == STEP_LOAD) {
      instruction->op = STEP_MOVE;
      instruction->operands[0] = step->detail.row * sizeof(union row);
      instruction->varies[0] = -1;
   } else if (step->op == STEP_STORE) {
      instruction->op = STEP_MOVE;
      instruction->result = step->detail.row * sizeof(union row);
   }
}

void bytecode_assemble(struct compiler *c, const struct plan *plan, struct bytecode *code)
{
   struct instruction *instructions = ARENA_ARRAY(c->arena, struct instruction, plan->steps.count);
   *code = (struct bytecode){instructions, plan->steps.count,
                             .frame_size = (plan_row_count(plan) + SPARE_ROWS) * sizeof(union row)};
   struct assembler a = {.c = c,
                         .plan = plan,
                         .code = code,
                         .lifetimes =
                            ARENA_ARRAY(c->scratch, struct lifetime, plan->registers.count)};
   find_lifetimes(&a);
   struct lifetime **ending = ARENA_ARRAY(c->scratch, struct lifetime *, plan->steps.count);
   for (unsigned at = 0; at < plan->steps.count; at++)
      assemble_step(&a, at, instructions, ending);
   if (compiler_traces(c, ARBSL_TRACE_VALIDATE))
      bytecode_validate(c, plan, code);
}

void bytecode_prepare(const struct bytecode *code, const struct batch *batch)
{
   VECTOR_FOREACH (broadcast, &code->broadcasts) {
      int *chunk = (int *)((char *)batch->rows + broadcast->offset);
      int bits = batch->parameters[broadcast->parameter];
      for (unsigned i = 0; i < CHUNK_LANES; i++)
         chunk[i] = bits;
   }
}
