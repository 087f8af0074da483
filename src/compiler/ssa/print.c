#include "compiler/ssa/ssa.h"

static void print_operand(struct text *text, const struct ssa_value *v)
{
   if (v->op != SSA_CONSTANT)
      text_printf(text, " %%%u", v->id);
   else if (v->type == TYPE_BOOL)
      text_add(text, v->detail.constant.i ? " true" : " false");
   else if (v->type != TYPE_FLOAT)
      text_printf(text, " %d", v->detail.constant.i);
   else {
      text_add(text, " ");
      text_float(text, v->detail.constant.f);
   }
}

static void print_lookup(struct text *text, union ssa_detail detail)
{
   static const char *const lods[] = {"implicit", "bias", "lod", "gradient"};
   static const char *const accesses[] = {"", ", fetch", ", size"};
   text_printf(text, "[%s%s, %s%s", detail.lookup.shadow ? "SHADOW" : "",
               ssa_texture_target_name(detail.lookup.target), lods[detail.lookup.lod],
               accesses[detail.lookup.access]);
   if (detail.lookup.offsets)
      text_printf(text, ", offsets %03x", (unsigned)detail.lookup.offsets);
   text_add(text, "]");
}

static void print_detail(struct text *text, const struct ssa_value *v)
{
   if (v->op == SSA_UNIFORM || v->op == SSA_SAMPLER || v->op == SSA_TEXEL)
      text_printf(text, "[%u]", v->detail.index);
   else if (v->op == SSA_INPUT)
      text_printf(text, "[%u].%c", v->detail.index / 4, "xyzw"[v->detail.index % 4]);
   else if (v->op == SSA_STATE)
      text_printf(text, "[%u][%u]", v->detail.state.uniform, v->detail.state.offset);
   else if (ssa_ops[v->op].is_access)
      text_printf(text, "[%u..%u]", v->detail.part.first,
                  v->detail.part.first + v->detail.part.last);
   else if (v->op == SSA_TEXTURE)
      print_lookup(text, v->detail);
}

static void ssa_print(struct text *text, const struct ssa_graph *g)
{
   VECTOR_FOREACH (item, &g->values) {
      const struct ssa_value *v = *item;
      if (!v->is_live || v->op == SSA_CONSTANT)
         continue;
      text_printf(text, "%%%u = %s", v->id, ssa_ops[v->op].name);
      print_detail(text, v);
      for (unsigned i = 0; i < v->operand_count; i++)
         print_operand(text, v->operands[i]);
      if (v->loop)
         text_printf(text, "   in loop %u", v->loop->index);
      text_add(text, "\n");
   }
   VECTOR_FOREACH (loop, &g->loops) {
      if (!(*loop)->again->is_live)
         continue;
      text_printf(text, "loop %u runs again if", (*loop)->index);
      print_operand(text, (*loop)->again);
      text_add(text, "\n");
   }
   for (unsigned i = 0; i < g->outputs.count; i++) {
      if (!g->outputs.items[i])
         continue;
      text_printf(text, "OUTPUT[%u].%c =", i / 4, "xyzw"[i % 4]);
      print_operand(text, g->outputs.items[i]);
      text_add(text, "\n");
   }
}

void ssa_finish_pass(struct ssa_graph *g, const char *pass, unsigned trace_flags)
{
   ssa_mark_live(g);
   if (compiler_traces(g->c, trace_flags | ARBSL_TRACE_PASSES)) {
      struct text text = {.arena = g->c->scratch};
      ssa_print(&text, g);
      compiler_trace(g->c, g->stage, pass, text_string(&text));
   }
   if (compiler_traces(g->c, ARBSL_TRACE_VALIDATE))
      ssa_validate(g, pass);
}
