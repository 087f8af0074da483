/* Follows what each chunk of the interpreter's frame holds, to check how the chunks are reused. */
#include <limits.h>

#include "runtime/interpreter.h"

struct chunk {
   unsigned holder;     /* 1 more than the register in it, or 0 */
   unsigned held_until; /* the step before which nothing else may take it */
};

struct validator {
   struct compiler *c;
   const struct plan *plan;
   const struct bytecode *code;
   unsigned at;
   struct chunk *chunks;
   unsigned *written_at;   /* by register: 1 more than the first step that wrote it */
   VECTOR(unsigned) loops; /* the steps that opened those around `at` */
};

static void require(const struct validator *v, bool holds, const char *rule)
{
   if (!holds)
      compiler_fail(v->c, (struct position){0},
                    "internal error: step %u of the bytecode breaks the rule that %s", v->at, rule);
}

static unsigned chunk_count(const struct validator *v, unsigned reg)
{
   enum register_kind kind = v->plan->registers.items[reg].kind;
   return kind == REGISTER_VARYING || kind == REGISTER_INPUT ? BATCH_LANES / CHUNK_LANES : 1;
}

static struct chunk *find_chunks(const struct validator *v, uint32_t offset, unsigned count)
{
   require(v,
           offset % CHUNK_BYTES == 0 && offset + (size_t)count * CHUNK_BYTES <= v->code->frame_size,
           "a register lies in the frame");
   return &v->chunks[offset / CHUNK_BYTES];
}

static void take(struct validator *v, uint32_t offset, unsigned count, struct chunk taken)
{
   struct chunk *chunks = find_chunks(v, offset, count);
   for (unsigned i = 0; i < count; i++) {
      require(v, chunks[i].held_until <= v->at, "nothing is overwritten while it is needed");
      chunks[i] = taken;
   }
}

/* A loop's next iteration needs again whatever came from before the loop. */
static void use(struct validator *v, uint32_t offset, unsigned reg)
{
   unsigned until = 0;
   for (unsigned i = v->loops.count; i-- && v->loops.items[i] >= v->written_at[reg];)
      until = v->plan->steps.items[v->loops.items[i]].detail.partner;
   struct chunk *chunks = find_chunks(v, offset, chunk_count(v, reg));
   for (unsigned i = 0; i < chunk_count(v, reg); i++) {
      require(v, chunks[i].holder == reg + 1, "a register is found where it was left");
      chunks[i].held_until = MAX2(chunks[i].held_until, until);
   }
}

/* The batch's rows and the parameters are filled from outside, and no step may take them. */
static void hold_given(struct validator *v)
{
   const struct plan *plan = v->plan;
   take(v, 0, plan_row_count(plan) * (BATCH_LANES / CHUNK_LANES),
        (struct chunk){.held_until = UINT_MAX});
   unsigned *holders = ARENA_ARRAY(v->c->scratch, unsigned, plan->parameters.result_count);
   for (unsigned reg = 0; reg < plan->registers.count; reg++) {
      const struct plan_register *info = &plan->registers.items[reg];
      if (info->kind == REGISTER_PARAMETER)
         holders[info->index] = reg + 1;
      for (unsigned i = 0; info->kind == REGISTER_INPUT && i < chunk_count(v, reg); i++)
         v->chunks[info->index * chunk_count(v, reg) + i].holder = reg + 1;
   }
   VECTOR_FOREACH (broadcast, &v->code->broadcasts)
      take(v, broadcast->offset, 1,
           (struct chunk){.holder = holders[broadcast->parameter], .held_until = UINT_MAX});
}

static void check_step(struct validator *v, const struct step *step,
                       const struct instruction *instruction)
{
   const struct step_info *info = &step_infos[step->op];
   for (unsigned i = 0; i < info->arity; i++)
      use(v, instruction->operands[i], step->operands[i]);
   if (info->has_result && !v->written_at[step->result]) {
      v->written_at[step->result] = v->at + 1;
      take(v, instruction->result, chunk_count(v, step->result),
           (struct chunk){.holder = step->result + 1});
   } else if (info->has_result) {
      use(v, instruction->result, step->result);
   }

   /* A branch or a loop keeps the set of chunks around it, which its end puts back. */
   if (step->op == STEP_IF || step->op == STEP_LOOP) {
      take(v, instruction->result, 1, (struct chunk){.held_until = step->detail.partner});
      require(v, v->code->instructions[step->detail.partner].result == instruction->result,
              "an end finds what its start kept");
   }
   if (step->op == STEP_LOOP)
      VECTOR_PUSH(v->c->scratch, &v->loops, v->at);
   else if (step->op == STEP_REPEAT)
      (void)VECTOR_POP(&v->loops);
}

void bytecode_validate(struct compiler *c, const struct plan *plan, const struct bytecode *code)
{
   struct validator v = {
      .c = c,
      .plan = plan,
      .code = code,
      .chunks = ARENA_ARRAY(c->scratch, struct chunk, code->frame_size / CHUNK_BYTES),
      .written_at = ARENA_ARRAY(c->scratch, unsigned, plan->registers.count),
   };
   hold_given(&v);
   for (v.at = 0; v.at < plan->steps.count; v.at++)
      check_step(&v, &plan->steps.items[v.at], &code->instructions[v.at]);
}
