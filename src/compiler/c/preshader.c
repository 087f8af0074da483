/* Prints a preshader as C, with the formulas that the library itself is compiled from. */
#include "compiler/c/emit.h"

#define QUOTE(text) #text
#define EXPAND_AND_QUOTE(text) QUOTE(text)

/* clang-format off */
const char c_preshader_prelude[] =
   "union word {\n   float f;\n   int32_t i;\n   uint32_t u;\n};\n\n"
   "static inline float flush_denormal(float x)\n{\n"
   "   return " EXPAND_AND_QUOTE(SSA_FLUSH_DENORMAL(x)) ";\n}\n\n"
   "static inline int32_t picked_entry(int32_t at, int32_t count)\n{\n"
   "   return " EXPAND_AND_QUOTE(SSA_PICKED_ENTRY(at, count)) ";\n}\n";
/* clang-format on */

static const char *const formulas[SSA_OP_COUNT] = {
#define X(name, arity, operand_type, type, flags, value) [SSA_##name] = #value,
   SSA_ARITHMETIC(X)
#undef X
};

static void print_pick(struct text *text, const struct preshader_step *step)
{
   text_add(text, "{ static const unsigned table[] = {");
   for (unsigned i = 0; i < step->operand_count; i++)
      text_printf(text, i ? ", %u" : "%u", step->operands[i]);
   text_printf(text, "}; p[%u] = p[table[picked_entry(p[%u].i, %u)]]; }", step->result,
               step->source, step->operand_count);
}

static void print_formula(struct text *text, const struct preshader_step *step)
{
   for (unsigned i = 0; i < step->operand_count; i++)
      text_printf(text, "s[%u] = p[%u], ", i, step->operands[i]);
   if (step->op == SSA_SELECT)
      text_printf(text, "p[%u] = s[0].i ? s[1] : s[2];", step->result);
   else if (step->op == SSA_AS_FLOAT)
      text_printf(text, "p[%u] = s[0];", step->result);
   else if (ssa_ops[step->op].type == TYPE_FLOAT)
      text_printf(text, "p[%u].f = flush_denormal(%s);", step->result, formulas[step->op]);
   else
      text_printf(text, "p[%u].i = %s;", step->result, formulas[step->op]);
}

void c_emit_preshader(struct text *text, const struct preshader *preshader, const char *name)
{
   text_printf(text,
               "void %s_parameters(const union word *uniforms, const float *state, union word *p)\n"
               "{\n   union word s[%d];\n",
               name, SSA_MAX_ARITY);
   VECTOR_FOREACH (run, &preshader->runs)
      text_printf(text,
                  "   for (unsigned i = 0; i < %u; i++)\n      p[%u + i] = uniforms[%u + i];\n",
                  run->count, run->cell, run->uniform);
   for (unsigned i = 0; i < preshader->state.count; i++)
      text_printf(text, "   p[%u].f = state[%u];\n", preshader->state.items[i].cell, i);
   VECTOR_FOREACH (step, &preshader->steps) {
      text_add(text, "   ");
      if (step->op == SSA_CONSTANT)
         text_printf(text, "p[%u].u = %#x;", step->result, step->constant.u);
      else if (step->op == PRESHADER_COPY)
         text_printf(text, "p[%u] = p[%u];", step->result, step->source);
      else if (step->op == SSA_PICK)
         print_pick(text, step);
      else
         print_formula(text, step);
      text_add(text, "\n");
   }
   text_add(text, "}\n\n");
}
