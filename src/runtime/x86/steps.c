/* Picks the instructions for each step of a plan. */
#include "runtime/x86/lookup.h"

/* A plan with more lookups calls the sampler, or its code would outgrow the CPU's caches. */
enum { MOST_COMPILED_LOOKUPS = 256 };

struct lister {
   struct builder builder;
   const struct plan *plan;
   const struct sampler_key *keys; /* NULL if no lookup is to be compiled */
   value *values;                  /* by register */
   value rows[LOOKUP_ROWS];        /* what the lookup's rows would hold */
};

static value read_register(struct lister *s, unsigned number)
{
   const struct plan_register *reg = &s->plan->registers.items[number];
   value *v = &s->values[number];
   if (!*v)
      *v = reg->kind == REGISTER_INPUT ? x86_row_value(&s->builder, reg->index)
           : reg->is_constant          ? x86_splat_int(&s->builder, reg->constant.i)
                                       : x86_given(&s->builder, GIVEN_PARAMETER, reg->index);
   return *v;
}

static void write_register(struct lister *s, unsigned number, value v)
{
   struct builder *b = &s->builder;
   if (s->values[number])
      x86_assign(b, s->values[number], v);
   else
      s->values[number] = value_info(b->l, v)->kind == VALUE_VARIABLE ? x86_snapshot(b, v) : v;
}

static value pick(struct builder *b, value index, const union step_detail *detail)
{
   value last = x86_splat(b, (float)(detail->table.count - 1));
   index = OP(CVTTPS2DQ, x86_clamp(b, OP(CVTDQ2PS, index), x86_splat(b, 0), last));
   return x86_gather(
      b, (struct address){x86_given(b, GIVEN_PARAMETERS, 0), index, detail->table.first});
}

static value lanes_in_batch(struct builder *b)
{
   return OP(PCMPGTD, x86_load_header(b, offsetof(struct x86_frame, lanes_left)),
             x86_given(b, GIVEN_LANE_NUMBERS, 0));
}

/* ---- Steps that work on the lookup's rows. They return no value. ---- */

static value store(struct lister *s, unsigned row, value v)
{
   if (row < LOOKUP_ROWS)
      s->rows[row] = v;
   else
      x86_store_row(&s->builder, row, v);
   return 0;
}

static value call_out(struct lister *s, const struct step *step)
{
   for (unsigned row = 0; row < LOOKUP_ROWS; row++)
      if (s->rows[row])
         x86_store_row(&s->builder, row, s->rows[row]);
   x86_control(&s->builder, LINE_CALL, 0, step - s->plan->steps.items);
   memset(s->rows, 0, sizeof s->rows);
   return 0;
}

static value sample(struct lister *s, const struct step *step)
{
   unsigned unit = step->detail.lookup.unit, form = step->detail.lookup.form;
   if (!s->keys || !x86_can_compile_lookup(&s->keys[unit], form))
      return call_out(s, step);
   value texel[4];
   x86_compile_lookup(&(struct lookup){.b = &s->builder,
                                       .unit = unit,
                                       .target = s->plan->signature.samplers.items[unit].target,
                                       .key = &s->keys[unit],
                                       .form = form},
                      s->rows, texel);
   memset(s->rows, 0, sizeof s->rows);
   for (unsigned i = 0; i < 4; i++)
      s->rows[ROW_TEXEL + i] = form & FORM_RED << i ? texel[i] : 0;
   return 0;
}

static value load(struct lister *s, unsigned row)
{
   value v = s->rows[row];
   s->rows[row] = 0;
   return v ? v : x86_snapshot(&s->builder, x86_row_value(&s->builder, row));
}

/* ---- Any step ---- */

static value flow(struct builder *b, enum line_op op, value condition, unsigned loop)
{
   x86_control(b, op, condition, loop);
   return 0;
}

/* Returns its result, if it has one. */
static value list_step(struct lister *s, const struct step *step, value x, value y, value z)
{
   struct builder *b = &s->builder;
   /* clang-format off */
   switch (step->op) {
   case STEP_MOVE:
   case STEP_MOVE_BOOL:
   case STEP_AS_INT:
   case STEP_AS_FLOAT:    return x;
   case STEP_NEG:         return x86_negate(b, x);
   case STEP_ABS:         return x86_vabs(b, x);
   case STEP_FLOOR:       return x86_vfloor(b, x);
   case STEP_SQRT:        return OP(SQRTPS, x);
   case STEP_DDX:         return x86_ddx(b, x);
   case STEP_DDY:         return x86_ddy(b, x);
   case STEP_INEG:        return OP(PSUBD, x86_splat_int(b, 0), x);
   case STEP_F2I:         return OP(CVTTPS2DQ, x);
   case STEP_I2F:         return OP(CVTDQ2PS, x);
   case STEP_B2F:         return x86_and(b, x, x86_splat(b, 1));
   case STEP_B2I:         return x86_and(b, x, x86_splat_int(b, 1));
   case STEP_I2B:         return x86_vnot(b, OP(PCMPEQD, x, x86_splat_int(b, 0)));
   case STEP_NOT:         return x86_vnot(b, x);
   case STEP_ADD:         return OP(ADDPS, x, y);
   case STEP_SUB:         return OP(SUBPS, x, y);
   case STEP_MUL:         return OP(MULPS, x, y);
   case STEP_DIV:         return OP(DIVPS, x, y);
   case STEP_MIN:         return x86_vmin(b, x, y);
   case STEP_MAX:         return x86_vmax(b, x, y);
   case STEP_LESSER:      return OP(MINPS, x, y);
   case STEP_GREATER:     return OP(MAXPS, x, y);
   case STEP_LT:          return x86_is_less(b, x, y);
   case STEP_GE:          return x86_is_at_least(b, x, y);
   case STEP_EQ:          return x86_is_equal(b, x, y);
   case STEP_IADD:        return OP(PADDD, x, y);
   case STEP_TALLY:       /* truth is -1 */
   case STEP_ISUB:        return OP(PSUBD, x, y);
   case STEP_IMUL:        return x86_multiply_int(b, x, y);
   case STEP_UDIV:        return x86_divide_unsigned(b, x, y);
   case STEP_ILT:         return OP(PCMPGTD, y, x);
   case STEP_IEQ:         return OP(PCMPEQD, x, y);
   case STEP_SHL:         return x86_shift(b, X86_PSLLD, x, y);
   case STEP_ISHR:        return x86_shift(b, X86_PSRAD, x, y);
   case STEP_USHR:        return x86_shift(b, X86_PSRLD, x, y);
   case STEP_AND:
   case STEP_IAND:        return x86_and(b, x, y);
   case STEP_OR:
   case STEP_IOR:         return OP(ORPS, x, y);
   case STEP_XOR:
   case STEP_IXOR:        return OP(XORPS, x, y);
   case STEP_MAD:         return x86_mad(b, x, y, z);
   case STEP_MSUB:        return x86_msub(b, x, y, z);
   case STEP_NMAD:        return x86_nmad(b, x, y, z);
   case STEP_SELECT:
   case STEP_SELECT_BOOL: return x86_choose(b, x, y, z);
   case STEP_LOAD:        return load(s, step->detail.row);
   case STEP_STORE:       return store(s, step->detail.row, x);
   case STEP_PICK:        return pick(b, x, &step->detail);
   case STEP_SAMPLE:      return sample(s, step);
   case STEP_ARRAY:       return call_out(s, step);
   case STEP_LANES:       return lanes_in_batch(b);
   case STEP_IF:          return flow(b, LINE_IF, x, 0);
   case STEP_END:         return flow(b, LINE_END, 0, 0);
   case STEP_LOOP:        return flow(b, LINE_LOOP, 0, 0);
   case STEP_WHILE:       return flow(b, LINE_WHILE, x, step->detail.loop);
   case STEP_REPEAT:      return flow(b, LINE_REPEAT, 0, 0);
   case STEP_OP_COUNT:    break;
   }
   /* clang-format on */
   return 0;
}

/* The registers that a loop writes again. The next iteration may need any of them. */
static void make_variables(struct lister *s)
{
   bool *is_written = ARENA_ARRAY(s->builder.l->arena, bool, s->plan->registers.count);
   VECTOR_FOREACH (step, &s->plan->steps) {
      unsigned reg = step->result;
      if (step_infos[step->op].has_result && is_written[reg] && !s->values[reg]) {
         s->values[reg] =
            x86_new_variable(&s->builder, s->plan->registers.items[reg].kind == REGISTER_VARYING);
         value_info(s->builder.l, s->values[reg])->is_needed = true;
      }
      is_written[reg] = true;
   }
}

static unsigned count_lookups(const struct plan *plan)
{
   unsigned count = 0;
   VECTOR_FOREACH (step, &plan->steps)
      count += step->op == STEP_SAMPLE;
   return count;
}

void x86_list_plan(struct listing *l, const struct plan *plan, const struct sampler_key *keys)
{
   struct lister s = {
      .plan = plan,
      .keys = count_lookups(plan) <= MOST_COMPILED_LOOKUPS ? keys : NULL,
      .values = ARENA_ARRAY(l->arena, value, plan->registers.count),
   };
   x86_builder_start(&s.builder, l);
   make_variables(&s);
   VECTOR_FOREACH (step, &plan->steps) {
      value operands[3] = {0};
      for (unsigned i = 0; i < step_infos[step->op].arity; i++)
         operands[i] = read_register(&s, step->operands[i]);
      value result = list_step(&s, step, operands[0], operands[1], operands[2]);
      if (result)
         write_register(&s, step->result, result);
   }
   x86_builder_finish(&s.builder);
}
