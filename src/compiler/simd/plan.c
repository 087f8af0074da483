/* Lays out a plan: its signature, its registers, and its loops and branches. */
#include <stdlib.h>

#include "compiler/program.h"
#include "compiler/simd/planner.h"

enum {
   /* An unrolled loop cannot end early, and is slow to compile; but its indices are constants. */
   UNROLL_BUDGET = 96,
   /* One that no lane leaves early loses nothing, and its iterations may share work. */
   STRAIGHT_UNROLL_BUDGET = 512,
   /* A side that costs less runs without a test. */
   COST_WORTH_SKIPPING = 24,
};

/* clang-format off */
const struct step_info step_infos[STEP_OP_COUNT] = {
#define X(name, type, a, cost, value) {#name, 1, true, LANE_##type, {LANE_##a}, cost},
   UNARY_STEPS(X)
#undef X
#define X(name, type, a, b, cost, value) {#name, 2, true, LANE_##type, {LANE_##a, LANE_##b}, cost},
   BINARY_STEPS(X)
#undef X
#define X(name, type, a, b, c, cost, value) \
   {#name, 3, true, LANE_##type, {LANE_##a, LANE_##b, LANE_##c}, cost},
   TERNARY_STEPS(X)
#undef X
   [STEP_LOAD]   = {.name = "LOAD", .has_result = true, .type = LANE_vfloat},
   [STEP_STORE]  = {.name = "STORE", .arity = 1, .operand_types = {LANE_vfloat}},
   [STEP_PICK]   = {.name = "PICK", .arity = 1, .has_result = true, .type = LANE_vfloat,
                    .operand_types = {LANE_vint}, .cost = 16},
   [STEP_SAMPLE] = {.name = "SAMPLE", .cost = 100},
   [STEP_ARRAY]  = {.name = "ARRAY", .cost = 30},
   [STEP_LANES]  = {.name = "LANES", .has_result = true, .type = LANE_vbool},
   [STEP_IF]     = {.name = "IF", .arity = 1, .operand_types = {LANE_vbool}},
   [STEP_END]    = {.name = "END"},
   [STEP_LOOP]   = {.name = "LOOP", .cost = 100},
   [STEP_WHILE]  = {.name = "WHILE", .arity = 1, .operand_types = {LANE_vbool}},
   [STEP_REPEAT] = {.name = "REPEAT"},
};
/* clang-format on */

/* ---- Registers and steps ---- */

unsigned planner_register(struct planner *p, enum register_kind kind, enum lane_type type,
                          unsigned index)
{
   VECTOR_PUSH(p->scratch, &p->histories, {0});
   VECTOR_PUSH(p->arena, &p->plan->registers, {.kind = kind, .type = type, .index = index});
   return p->plan->registers.count - 1;
}

static bool varies(const struct planner *p, unsigned reg)
{
   enum register_kind kind = p->plan->registers.items[reg].kind;
   return kind == REGISTER_INPUT || kind == REGISTER_VARYING;
}

unsigned planner_append(struct planner *p, struct step step)
{
   unsigned index = p->plan->steps.count;
   for (unsigned i = 0; i < step_infos[step.op].arity; i++)
      p->histories.items[step.operands[i]].read_at = index;
   p->histories.items[step.result].written_at = index;
   VECTOR_PUSH(p->arena, &p->plan->steps, step);
   return index;
}

unsigned planner_compute(struct planner *p, struct step step)
{
   const struct step_info *info = &step_infos[step.op];
   bool is_varying = !info->arity;
   for (unsigned i = 0; i < info->arity; i++)
      is_varying |= varies(p, step.operands[i]);
   step.result =
      planner_register(p, is_varying ? REGISTER_VARYING : REGISTER_SHARED, info->type, 0);
   planner_append(p, step);
   return step.result;
}

unsigned planner_operand(struct planner *p, const struct ssa_value *v)
{
   unsigned *reg = &p->values[v->id].reg;
   if (v->rate == SSA_RATE_VARYING)
      return *reg;
   if (!*reg)
      *reg = v->op == SSA_CONSTANT ? plan_constant(p, v) : plan_parameter(p, v);
   return v->type == TYPE_BOOL ? COMPUTE(p, I2B, *reg) : *reg;
}

static bool is_bool(const struct planner *p, unsigned reg)
{
   return p->plan->registers.items[reg].type == LANE_vbool;
}

static void move(struct planner *p, unsigned to, unsigned from)
{
   planner_append(p, (struct step){.op = is_bool(p, to) ? STEP_MOVE_BOOL : STEP_MOVE,
                                   .result = to,
                                   .operands = {from}});
}

/* A register that a loop may write again. */
static unsigned new_variable(struct planner *p, bool is_varying, unsigned initial)
{
   unsigned reg = planner_register(p, is_varying ? REGISTER_VARYING : REGISTER_SHARED,
                                   is_bool(p, initial) ? LANE_vbool : LANE_vfloat, 0);
   move(p, reg, initial);
   return reg;
}

/* ---- Branches ---- */

static void plan_region(struct planner *p, struct region *region);

/* The register of the lanes that matter, and whose condition is `side`. */
static unsigned lanes_where(struct planner *p, const struct ssa_value *condition, bool side)
{
   unsigned wanted = planner_operand(p, condition);
   if (!side)
      wanted = COMPUTE(p, NOT, wanted);
   return varies(p, wanted) ? COMPUTE(p, AND, wanted, p->active) : wanted;
}

/* Returns the step for close_guard(), which skips the other lanes. */
static unsigned open_guard(struct planner *p, const struct ssa_value *condition, bool side)
{
   return planner_append(p, (struct step){STEP_IF, .operands = {lanes_where(p, condition, side)}});
}

static void close_guard(struct planner *p, unsigned guard)
{
   unsigned end = planner_append(p, (struct step){.op = STEP_END});
   p->plan->steps.items[guard].detail.partner = end;
}

static void plan_sides(struct planner *p, const struct ssa_value *select)
{
   for (unsigned i = 0; i < 2; i++) {
      struct region *side = p->schedule.placements[select->id].sides[i];
      if (!side || side->is_planned)
         continue;
      bool is_guarded = side->cost >= COST_WORTH_SKIPPING;
      unsigned guard = is_guarded ? open_guard(p, select->operands[0], i == 0) : 0;
      plan_region(p, side);
      if (is_guarded)
         close_guard(p, guard);
   }
}

/* ---- Loops ---- */

static bool value_varies(const struct planner *p, const struct ssa_value *v)
{
   return p->schedule.placements[v->id].is_varying;
}

/* Whether the step that makes the phi's next value can write it straight to the phi. */
static bool can_merge(const struct planner *p, const struct ssa_value *phi, unsigned next,
                      unsigned head_end)
{
   const struct ssa_value *v = phi->operands[1];
   const struct register_history *history = &p->histories.items[next];
   unsigned reg = p->values[phi->id].reg;
   return v->loop == phi->loop && !ssa_owning_loop(v) && !history->merged_into &&
          varies(p, next) == varies(p, reg) && history->written_at > head_end &&
          history->written_at >= p->histories.items[reg].read_at;
}

/* All phis take their next values at once. */
static void advance_phis(struct planner *p, const struct loop_schedule *parts, unsigned head_end)
{
   unsigned *next = ARENA_ARRAY(p->scratch, unsigned, parts->phis.count);
   for (unsigned i = 0; i < parts->phis.count; i++) {
      const struct ssa_value *v = parts->phis.items[i]->operands[1];
      next[i] = planner_operand(p, v);
      /* An inner loop's result may be the register of a phi, too. */
      if (v != parts->phis.items[i] && ssa_owning_loop(v))
         next[i] = new_variable(p, varies(p, next[i]), next[i]);
   }
   for (unsigned i = 0; i < parts->phis.count; i++) {
      unsigned reg = p->values[parts->phis.items[i]->id].reg;
      if (can_merge(p, parts->phis.items[i], next[i], head_end))
         p->histories.items[next[i]].merged_into = reg;
      else if (next[i] != reg)
         move(p, reg, next[i]);
   }
}

static void plan_tail(struct planner *p, const struct loop_schedule *parts)
{
   unsigned head_end = p->plan->steps.count - 1;
   plan_region(p, parts->tail);
   advance_phis(p, parts, head_end);
}

/* Whether it is an integer that gains 1 in each iteration of the loop. */
static bool counts_iterations(const struct ssa_value *v, const struct ssa_loop *loop)
{
   if (v->op != SSA_PHI || v->loop != loop || v->operands[1]->op != SSA_IADD)
      return false;
   struct ssa_value *const *terms = v->operands[1]->operands;
   return (terms[0] == v && ssa_is(terms[1], 1)) || (terms[1] == v && ssa_is(terms[0], 1));
}

/* Lanes that leave at different iterations each keep the results of their last one. */
static void start_results(struct planner *p, const struct ssa_loop *loop)
{
   VECTOR_FOREACH (result, &p->schedule.loops[loop->index].results) {
      const struct ssa_value *v = (*result)->operands[0];
      unsigned initial = v->type == TYPE_BOOL ? p->active : ZERO_REGISTER;
      if (counts_iterations(v, loop))
         initial = COMPUTE(p, ISUB, planner_operand(p, v), planner_integer(p, 1));
      p->values[(*result)->id].reg = new_variable(p, true, initial);
   }
}

static void keep_results(struct planner *p, const struct ssa_loop *loop, bool diverges)
{
   VECTOR_FOREACH (result, &p->schedule.loops[loop->index].results) {
      unsigned *reg = &p->values[(*result)->id].reg;
      unsigned now = planner_operand(p, (*result)->operands[0]);
      if (!diverges)
         *reg = now;
      else if (counts_iterations((*result)->operands[0], loop))
         planner_append(
            p, (struct step){.op = STEP_TALLY, .result = *reg, .operands = {*reg, p->active}});
      else
         planner_append(p, (struct step){.op = is_bool(p, now) ? STEP_SELECT_BOOL : STEP_SELECT,
                                         .result = *reg,
                                         .operands = {p->active, now, *reg}});
   }
}

static unsigned add_loop_place(struct planner *p, const struct ssa_loop *loop)
{
   struct position position = *loop->position;
   const char *place = "0:0";
   if (position.source) {
      struct line_mark at = source_line(position);
      place = position.source->name
                 ? arena_printf(p->arena, "%s:%u", position.source->name, at.line)
                 : arena_printf(p->arena, "%u:%u", at.string, at.line);
   }
   VECTOR_PUSH(p->arena, &p->plan->loop_places, place);
   return p->plan->loop_places.count - 1;
}

/* A condition as a part that differs between lanes, and a `bound` that does not, or NULL. */
struct condition {
   const struct ssa_value *own, *bound;
};

/* Once the bound fails, all lanes leave. So the active ones need not be narrowed by it. */
static struct condition part_condition(struct planner *p, const struct ssa_value *v)
{
   bool has_parts =
      v->op == SSA_AND && value_varies(p, v) && p->schedule.placements[v->id].use_count <= 1;
   for (unsigned i = 0; has_parts && i < 2; i++) {
      if (!value_varies(p, v->operands[i]) && !ssa_owning_loop(v->operands[i])) {
         p->values[v->id].is_absorbed = true;
         return (struct condition){.own = v->operands[!i], .bound = v->operands[i]};
      }
   }
   return (struct condition){.own = v};
}

static void plan_loop(struct planner *p, const struct ssa_loop *loop)
{
   const struct loop_schedule *parts = &p->schedule.loops[loop->index];
   bool diverges = value_varies(p, loop->again);
   unsigned active_around = p->active;
   VECTOR_FOREACH (phi, &parts->phis)
      p->values[(*phi)->id].reg =
         new_variable(p, value_varies(p, *phi), planner_operand(p, (*phi)->operands[0]));
   if (diverges) {
      start_results(p, loop);
      p->active = new_variable(p, true, p->active);
   }

   /* A discarded fragment goes along, for its quad's derivatives, but keeps no loop going. */
   unsigned kept = loop_discard(loop) ? lanes_where(p, loop_discard(loop), false) : 0;

   struct condition condition = part_condition(p, loop->again);
   unsigned start = planner_append(p, (struct step){.op = STEP_LOOP});
   plan_region(p, parts->head);
   keep_results(p, loop, diverges);
   unsigned again = planner_operand(p, condition.own);
   if (diverges) {
      planner_append(
         p, (struct step){.op = STEP_AND, .result = p->active, .operands = {p->active, again}});
      again = p->active;
   }
   if (kept)
      again = COMPUTE(p, AND, again, kept);
   /* A short tail may as well run once too often, and then less has to last through the test. */
   bool tests_last = diverges && parts->tail->cost < COST_WORTH_SKIPPING;
   if (tests_last)
      plan_tail(p, parts);
   if (condition.bound)
      again = COMPUTE(p, AND, again, planner_operand(p, condition.bound));
   unsigned test = planner_append(
      p, (struct step){STEP_WHILE, .operands = {again}, .detail.loop = add_loop_place(p, loop)});
   if (!tests_last)
      plan_tail(p, parts);
   unsigned end = planner_append(p, (struct step){STEP_REPEAT, .detail.partner = start});
   p->plan->steps.items[start].detail.partner = p->plan->steps.items[test].detail.partner = end;
   p->active = active_around;
}

static void plan_region(struct planner *p, struct region *region)
{
   region->is_planned = true;
   for (const struct ssa_value *v = region->first; v; v = p->schedule.placements[v->id].next) {
      if (v->op == SSA_RESULT) {
         plan_loop(p, ssa_owning_loop(v));
      } else {
         plan_sides(p, v);
         plan_value(p, v);
      }
   }
}

/* ---- Whole plans ---- */

static int compare_components(const void *a, const void *b)
{
   return (int)*(const unsigned *)a - (int)*(const unsigned *)b;
}

static int find_component(const unsigned *components, unsigned count, unsigned component)
{
   const unsigned *found =
      count ? bsearch(&component, components, count, sizeof component, compare_components) : NULL;
   return found ? (int)(found - components) : -1;
}

int signature_input(const struct signature *signature, unsigned component)
{
   return find_component(signature->inputs.items, signature->inputs.count, component);
}

int signature_output(const struct signature *signature, unsigned component)
{
   return find_component(signature->outputs.items, signature->outputs.count, component);
}

static void survey(struct planner *p)
{
   struct signature *signature = &p->plan->signature;
   VECTOR_FOREACH (item, &p->g->values) {
      struct ssa_value *v = *item;
      if (v->is_live && v->op == SSA_INPUT)
         VECTOR_PUSH(p->arena, &signature->inputs, v->detail.index);
      if (v->is_live && v->op == SSA_TEXEL)
         p->values[v->operands[0]->id].texels[v->detail.index] = v;
   }
   if (signature->inputs.count)
      qsort(signature->inputs.items, signature->inputs.count, sizeof(unsigned), compare_components);
   for (unsigned i = 0; i < p->g->outputs.count; i++)
      if (p->g->outputs.items[i])
         VECTOR_PUSH(p->arena, &signature->outputs, i);
}

static void store_output(struct planner *p, unsigned component)
{
   unsigned row = plan_first_output_row(p->plan) + signature_output(&p->plan->signature, component);
   plan_store(p, row, planner_operand(p, ssa_output(p->g, component)));
}

static void plan_body(struct planner *p)
{
   const struct ssa_value *discard = graph_discard(p->g);
   p->active = planner_compute(p, (struct step){.op = STEP_LANES});
   plan_region(p, p->schedule.root);
   if (discard)
      store_output(p, 4 * FRAGMENT_DISCARD);

   bool is_guarded = discard && p->schedule.kept->cost >= COST_WORTH_SKIPPING;
   unsigned guard = is_guarded ? open_guard(p, discard, false) : 0;
   plan_region(p, p->schedule.kept);
   VECTOR_FOREACH (component, &p->plan->signature.outputs)
      if (!discard || *component != 4 * FRAGMENT_DISCARD)
         store_output(p, *component);
   if (is_guarded)
      close_guard(p, guard);
}

static void rename_merged(const struct planner *p, unsigned *reg)
{
   if (p->histories.items[*reg].merged_into)
      *reg = p->histories.items[*reg].merged_into;
}

static struct plan *plan_graph(struct ssa_graph *g, bool is_fallback)
{
   struct planner p = {.g = g,
                       .arena = g->c->arena,
                       .scratch = g->c->scratch,
                       .plan = ARENA_NEW(g->c->arena, struct plan)};
   p.is_fallback = is_fallback;
   ssa_mark_live(g);
   p.schedule = schedule_graph(g);
   p.values = ARENA_ARRAY(p.scratch, struct planned_value, g->values.count);
   planner_integer(&p, 0);
   survey(&p);
   plan_absorption(&p);
   plan_body(&p);
   plan_finish_parameters(&p);
   VECTOR_FOREACH (step, &p.plan->steps) {
      rename_merged(&p, &step->result);
      for (unsigned i = 0; i < COUNT_OF(step->operands); i++)
         rename_merged(&p, &step->operands[i]);
   }
   return p.plan;
}

static void keep_outputs(struct ssa_graph *g, const unsigned *wanted, unsigned count)
{
   struct ssa_value **kept = ARENA_ARRAY(g->c->scratch, struct ssa_value *, g->outputs.count);
   for (unsigned i = 0; i < count; i++)
      if (wanted[i] < g->outputs.count)
         kept[wanted[i]] = g->outputs.items[wanted[i]];
   g->outputs.items = kept;
   g->outputs.capacity = g->outputs.count;
}

/*
 * Any pass of a program may meet another's depth, so all that leads to it is invariant. Whether a
 * loop is unrolled depends on the rest of its body, and changes how its functions are computed.
 */
static struct ssa_graph *build_graph(struct compiler *c, const struct arbsl_program *program,
                                     enum arbsl_stage stage, bool is_fallback)
{
   const struct tree_shader *tree = program->trees[stage];
   bool writes_depth = tree_find_output(program->trees[ARBSL_STAGE_FRAGMENT], FRAGMENT_DEPTH);
   const struct ssa_options options = {
      .unroll_budget = UNROLL_BUDGET,
      .undoes_perspective = is_fallback ? program->trees[ARBSL_STAGE_FRAGMENT] : NULL,
      .straight_unroll_budget = STRAIGHT_UNROLL_BUDGET,
      .has_memory = true,
      .never_unrolls = writes_depth || tree_has_invariant_output(tree),
   };
   struct ssa_graph *g = ssa_build(c, tree, &options);
   ssa_make_invariant(g, stage == ARBSL_STAGE_VERTEX ? VARYING_POSITION : FRAGMENT_DEPTH);
   for (unsigned i = 0; stage == ARBSL_STAGE_VERTEX && writes_depth && i < g->outputs.count; i += 4)
      ssa_make_invariant(g, i / 4);
   return g;
}

struct plan *plan_stage(struct compiler *c, const struct arbsl_program *program,
                        const struct plan_options *options)
{
   enum arbsl_stage stage = options->stage;
   program_require_linked(c, program);
   if (stage >= ARBSL_STAGE_COUNT || !program->trees[stage])
      compiler_fail(c, (struct position){0}, "the program has no %s shader", stage_name(stage));
   struct ssa_graph *g = build_graph(c, program, stage, options->is_fallback);
   if (g->endless_loop && !options->is_fallback)
      compiler_fail(c, *g->endless_loop, SSA_ENDLESS_LOOP_MESSAGE);
   if (options->wanted)
      keep_outputs(g, options->wanted, options->wanted_count);
   struct plan *plan = plan_graph(g, options->is_fallback);
   if (compiler_traces(c, ARBSL_TRACE_PASSES)) {
      struct text text = {.arena = c->scratch};
      plan_print(&text, plan);
      compiler_trace(c, stage, "plan", text_string(&text));
   }
   if (compiler_traces(c, ARBSL_TRACE_VALIDATE))
      plan_validate(c, plan);
   return plan;
}
