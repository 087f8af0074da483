/* Prints a plan, with the preshader for its parameters, for people. */
#include "compiler/simd/plan.h"

/* ---- Parameters ---- */

static void print_preshader_step(struct text *text, const struct preshader_step *step)
{
   text_printf(text, "p%u =", step->result);
   if (step->op != PRESHADER_COPY)
      text_printf(text, " %s", ssa_ops[step->op].name);
   if (step->op == SSA_CONSTANT)
      text_printf(text, " %#x", step->constant.u);
   if (step->op == PRESHADER_COPY || step->op == SSA_PICK)
      text_printf(text, " p%u", step->source);
   for (unsigned i = 0; i < step->operand_count; i++)
      text_printf(text, " p%u", step->operands[i]);
   text_add(text, "\n");
}

static void print_preshader(struct text *text, const struct preshader *preshader)
{
   VECTOR_FOREACH (run, &preshader->runs) {
      if (run->count == 1)
         text_printf(text, "p%u = UNIFORM[%u]\n", run->cell, run->uniform);
      else
         text_printf(text, "p%u..%u = UNIFORM[%u..%u]\n", run->cell, run->cell + run->count - 1,
                     run->uniform, run->uniform + run->count - 1);
   }
   VECTOR_FOREACH (state, &preshader->state)
      text_printf(text, "p%u = STATE[%u][%u]\n", state->cell, state->uniform, state->offset);
   VECTOR_FOREACH (step, &preshader->steps)
      print_preshader_step(text, step);
}

/* ---- Steps ---- */

static void print_row(struct text *text, const struct plan *plan, unsigned row)
{
   const struct signature *signature = &plan->signature;
   unsigned input = row - LOOKUP_ROWS, output = row - plan_first_output_row(plan);
   if (input < signature->inputs.count)
      text_printf(text, "INPUT[%u].%c", signature->inputs.items[input] / 4,
                  "xyzw"[signature->inputs.items[input] % 4]);
   else if (output < signature->outputs.count)
      text_printf(text, "OUTPUT[%u].%c", signature->outputs.items[output] / 4,
                  "xyzw"[signature->outputs.items[output] % 4]);
   else
      text_printf(text, "ROW[%u]", row);
}

static void print_register(struct text *text, const struct plan *plan, unsigned number)
{
   const struct plan_register *reg = &plan->registers.items[number];
   if (reg->is_constant && reg->type == LANE_vfloat)
      text_float(text, reg->constant.f);
   else if (reg->is_constant)
      text_printf(text, "%d", reg->constant.i);
   else if (reg->kind == REGISTER_PARAMETER)
      text_printf(text, "p%u", reg->index);
   else if (reg->kind == REGISTER_INPUT)
      print_row(text, plan, reg->index);
   else
      text_printf(text, "%c%u", reg->kind == REGISTER_SHARED ? 's' : 'v', number);
}

static void print_detail(struct text *text, const struct plan *plan, const struct step *step)
{
   const union step_detail *detail = &step->detail;
   if (step->op == STEP_LOAD || step->op == STEP_STORE) {
      text_add(text, " ");
      print_row(text, plan, detail->row);
   } else if (step->op == STEP_PICK) {
      text_printf(text, " p%u..%u", detail->table.first,
                  detail->table.first + detail->table.count - 1);
   } else if (step->op == STEP_SAMPLE) {
      text_printf(text, " unit %u, form %#x", detail->lookup.unit, detail->lookup.form);
   } else if (step->op == STEP_ARRAY) {
      static const char *const accesses[] = {"clear", "read", "write"};
      text_printf(text, " %s ROW[%u..%u]", accesses[detail->array.access], detail->array.first_row,
                  detail->array.first_row + detail->array.size - 1);
   }
}

void plan_print(struct text *text, const struct plan *plan)
{
   print_preshader(text, &plan->parameters);
   int depth = 0;
   for (unsigned at = 0; at < plan->steps.count; at++) {
      const struct step *step = &plan->steps.items[at];
      const struct step_info *info = &step_infos[step->op];
      depth -= step->op == STEP_END || step->op == STEP_REPEAT;
      text_printf(text, "%4u: %*s", at, 3 * depth, "");
      depth += step->op == STEP_IF || step->op == STEP_LOOP;
      if (info->has_result) {
         print_register(text, plan, step->result);
         text_add(text, " = ");
      }
      text_add(text, info->name);
      print_detail(text, plan, step);
      for (unsigned i = 0; i < info->arity; i++) {
         text_add(text, " ");
         print_register(text, plan, step->operands[i]);
      }
      text_add(text, "\n");
   }
}
