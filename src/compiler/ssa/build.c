/*
 * Builds SSA in one walk of the IR tree, flattening its control flow.
 *
 * Each component of each variable has a current value, which an assignment simply replaces. A scope
 * logs what changed inside it. A jump merges the current values into those of the lanes that have
 * left its label already, and the walk goes on for the other lanes only. So a loop counter stays a
 * constant past a `break` that depends on data, and the loop still unrolls.
 */
#include <limits.h>

#include "compiler/ssa/builder.h"
#include "compiler/tree/generate.h"

enum {
   MAX_WORK = 30000000,
   /* For one loop. It stops those that run long while making few values. */
   MAX_UNROLLING_WORK = 2000000,
   /* How long to wait for a first comparison to fold, as `i < min(n, 8.0)` does at last. */
   MAX_UNDECIDED_ITERATIONS = 32,
   SHORT_LOOP_BUDGET = 100, /* unrolling one may show that a loop inside it is never reached */
};

void builder_spend(struct builder *b, size_t work)
{
   b->work += work;
   if (b->work > MAX_WORK)
      compiler_fail(b->g->c, *b->g->position,
                    "the shader handles more than the limit of %d components", MAX_WORK);
}

/* ---- Scopes ---- */

/* Good until the next scope is opened. */
static struct scope *innermost(struct builder *b)
{
   return &b->scopes.items[b->depth - 1];
}

static void open_scope(struct builder *b, const struct tree_statement *label,
                       struct ssa_value *inside)
{
   if (b->depth++ == b->scopes.count)
      VECTOR_PUSH(b->arena, &b->scopes, {0});
   struct scope *scope = innermost(b);
   scope->label = label;
   scope->inside = inside;
   scope->has_exits = false;
   scope->changes.count = 0;
}

void builder_write(struct builder *b, struct cell *cell, struct ssa_value *value)
{
   for (; cell->logged_depth < b->depth; cell->logged_depth++, b->work++)
      VECTOR_PUSH(b->arena, &b->scopes.items[cell->logged_depth].changes,
                  {cell, cell->value, cell->value, cell->value, cell->value});
   cell->value = value;
}

/* The lanes that are still running, as far as the scopes from `first` on can tell. */
static struct ssa_value *running_lanes(struct builder *b, unsigned first)
{
   struct ssa_value *running = ssa_bool(b->g, true);
   builder_spend(b, b->depth - first);
   for (unsigned i = first; i < b->depth; i++)
      running = SSA(b->g, AND, running, b->scopes.items[i].inside);
   return running;
}

struct ssa_value *builder_running_lanes(struct builder *b)
{
   return running_lanes(b, 0);
}

static struct ssa_value *merge(struct builder *b, const struct cell *cell,
                               struct ssa_value *condition, struct ssa_value *yes,
                               struct ssa_value *no)
{
   /* An output that one side left unwritten is undefined there. */
   if (yes == no || (cell->is_output && (!yes || !no)))
      return yes ? yes : no;
   return SSA(b->g, SELECT, condition, builder_written(b, cell, yes), builder_written(b, cell, no));
}

/* The running lanes take their values to the scope's end; of those there already, none do. */
static void arrive(struct builder *b, struct scope *scope)
{
   const struct cell *vector = NULL;
   builder_spend(b, scope->changes.count);
   VECTOR_FOREACH (change, &scope->changes) {
      const struct cell *cell = change->cell;
      if (cell->value == change->last_exit)
         continue;
      change->last_exit = cell->value;
      if (cell - cell->row != vector)
         ssa_begin_row(b->g, 0);
      b->g->row = cell->row;
      vector = cell - cell->row;
      change->on_exit = scope->has_exits
                           ? merge(b, cell, scope->inside, cell->value, change->on_exit)
                           : cell->value;
   }
   ssa_begin_row(b->g, 0);
   scope->has_exits = true;
}

static void close_scope(struct builder *b)
{
   struct scope *scope = innermost(b);
   if (b->is_reachable)
      arrive(b, scope);
   b->is_reachable = scope->has_exits;
   b->depth--;
   VECTOR_FOREACH (change, &scope->changes) {
      change->cell->value = change->on_exit;
      change->cell->logged_depth = (uint16_t)b->depth;
   }
}

/* ---- Branches and jumps ---- */

static void build_statements(struct builder *b, const struct tree_statement *list);

static void build_if(struct builder *b, const struct tree_statement *s)
{
   struct ssa_value *condition = build_expression(b, s->value)[0];
   if (condition->op == SSA_CONSTANT) {
      build_statements(b, ssa_is(condition, 1) ? s->body : s->otherwise);
      return;
   }
   open_scope(b, NULL, condition);
   build_statements(b, s->body);
   struct scope *scope = innermost(b);
   if (b->is_reachable)
      arrive(b, scope);
   VECTOR_FOREACH (change, &scope->changes)
      change->cell->value = change->on_entry;

   b->g->position = s->position;
   scope->inside = SSA(b->g, NOT, condition);
   b->is_reachable = true;
   build_statements(b, s->otherwise);
   b->g->position = s->position;
   close_scope(b);
}

static void build_jump(struct builder *b, const struct tree_statement *label)
{
   INVARIANT(b->scopes.items);
   unsigned depth = b->depth;
   while (b->scopes.items[depth - 1].label != label)
      depth--;
   struct scope *scope = &b->scopes.items[depth - 1];
   arrive(b, scope);
   b->outermost_exit = MIN2(b->outermost_exit, depth);
   /* Lanes that left for a label further out have their values there, and may count as any. */
   scope->inside = SSA(b->g, AND, scope->inside, SSA(b->g, NOT, running_lanes(b, depth)));
   b->is_reachable = false;
}

static void build_declaration(struct builder *b, const struct tree_variable *variable)
{
   struct cell *cells = builder_cells(b, variable);
   builder_spend(b, variable->type->size);
   for (unsigned i = 0; i < variable->type->size; i++) {
      cells[i].value = NULL;
      cells[i].logged_depth = (uint16_t)b->depth;
   }
   builder_clear_memory(b, variable);
}

/* ---- Loops ---- */

/* Whether a constant changed in this iteration. If none did, no later one folds differently. */
static bool counter_moved(struct scope *scope)
{
   bool moved = false;
   VECTOR_FOREACH (change, &scope->changes) {
      struct ssa_value *value = change->cell->value;
      moved |= value && value != change->last_iteration && value->op == SSA_CONSTANT;
      change->last_iteration = value;
   }
   return moved;
}

/* `entered` are the lanes that came into the loop, or NULL if that makes no difference. */
static unsigned unroll_budget(struct builder *b, const struct ssa_value *entered)
{
   return entered && running_lanes(b, 0) == entered ? b->options->straight_unroll_budget
                                                    : b->options->unroll_budget;
}

/* Builds iteration after iteration. Returns false if it gave up with lanes still in the loop. */
static bool unroll(struct builder *b, const struct tree_statement *s)
{
   struct ssa_graph *g = b->g;
   /* Inside a loop that stays, a longer body would multiply the time of its iterations. */
   const struct ssa_value *entered =
      b->options->straight_unroll_budget && !b->loop ? running_lanes(b, 0) : NULL;
   unsigned first_value = g->values.count, undecided_iterations = 0;
   uint64_t first_work = b->work;
   for (;;) {
      unsigned decided = g->decided_comparisons;
      build_statements(b, s->body);
      if (!b->is_reachable)
         return true;
      undecided_iterations += decided == g->decided_comparisons;
      if (!counter_moved(innermost(b)) || undecided_iterations > MAX_UNDECIDED_ITERATIONS ||
          g->values.count - first_value > unroll_budget(b, entered) ||
          b->work - first_work > MAX_UNROLLING_WORK)
         break;
   }
   /* The way into the loop may rule out another iteration. */
   b->is_reachable = !ssa_is(running_lanes(b, 0), 0);
   return !b->is_reachable;
}

struct carried {
   struct cell *cell;
   struct ssa_value *phi;
};

struct loop_state {
   struct map seen; /* the variables that are carried already, or declared inside */
   VECTOR(struct carried) carried;
};

static struct ssa_value *new_phi(struct builder *b, struct ssa_value *initial)
{
   struct ssa_value *phi = ssa_append(b->g, SSA_PHI, initial->type, (union ssa_detail){0}, 2,
                                      (struct ssa_value *[]){initial, initial});
   phi->loop = b->loop;
   return phi;
}

/* Gives a phi to each variable from outside the loop that the statements assign. */
static void carry_variables(struct builder *b, const struct tree_statement *list,
                            struct loop_state *state)
{
   for (const struct tree_statement *s = list; s; s = s->next) {
      builder_spend(b, 1);
      carry_variables(b, s->body, state);
      carry_variables(b, s->otherwise, state);
      if (s->kind != TREE_DECLARE && s->kind != TREE_ASSIGN)
         continue;
      const struct tree_variable *variable =
         s->kind == TREE_DECLARE ? s->variable : tree_whole(s->target)->variable;
      if (map_get(&state->seen, variable) || builder_is_in_memory(b, variable))
         continue;
      map_put(b->arena, &state->seen, variable, state);
      for (unsigned i = 0; s->kind == TREE_ASSIGN && i < variable->type->size; i++) {
         struct cell *cell = &builder_cells(b, variable)[i];
         ssa_begin_row(b->g, cell->row);
         builder_write(b, cell, new_phi(b, builder_written(b, cell, cell->value)));
         VECTOR_PUSH(b->arena, &state->carried, {cell, cell->value});
      }
   }
}

static void leave_loop(struct builder *b, struct ssa_value **value)
{
   if (!*value || (*value)->loop != b->loop)
      return;
   *value = ssa_intern(b->g, SSA_RESULT, (*value)->type, (union ssa_detail){0}, 1, value);
   (*value)->loop = b->loop->parent;
}

/* A loop that leaves memory alone stays out of the order of its accesses. */
static void leave_memory(struct builder *b, struct ssa_value *phi)
{
   if (b->last_access == phi) {
      b->last_access = phi->operands[0];
      return;
   }
   phi->operands[1] = b->last_access;
   leave_loop(b, &b->last_access);
}

static bool discards(const struct tree_statement *list)
{
   for (const struct tree_statement *s = list; s; s = s->next)
      if (s->kind == TREE_DISCARD || discards(s->body) || discards(s->otherwise))
         return true;
   return false;
}

/*
 * A lane jumps out in its last iteration only, so what the labels hold needs no phi: it is a
 * result. Nor does `discarded`, since a lane that discards is in its last iteration too.
 */
static void build_rolled_loop(struct builder *b, const struct tree_statement *s)
{
   struct ssa_graph *g = b->g;
   struct ssa_loop *loop = ARENA_NEW(b->arena, struct ssa_loop);
   *loop = (struct ssa_loop){
      .parent = b->loop, .depth = b->loop ? b->loop->depth + 1 : 1, .index = g->loops.count};
   loop->position = g->position = s->position;
   loop->discarded = b->discarded;
   VECTOR_PUSH(b->arena, &g->loops, loop);
   b->loop = loop;

   struct loop_state state = {0};
   unsigned exit_before = b->outermost_exit;
   b->outermost_exit = UINT_MAX;
   carry_variables(b, s->body, &state);
   struct ssa_value *memory_phi = b->last_access ? new_phi(b, b->last_access) : NULL;
   b->last_access = memory_phi;
   build_statements(b, s->body);
   g->position = s->position;
   /* A target that runs such a loop stops it at last, and goes on with the values that it has. */
   if (b->is_reachable && b->outermost_exit > b->depth) {
      g->endless_loop = g->endless_loop ? g->endless_loop : s->position;
      arrive(b, innermost(b));
   }
   b->outermost_exit = MIN2(b->outermost_exit, exit_before);
   loop->again = ssa_bool(g, false);
   if (b->is_reachable) {
      loop->again = running_lanes(b, 0);
      if (discards(s->body))
         loop->again = SSA(g, AND, loop->again, SSA(g, NOT, b->discarded));
      VECTOR_FOREACH (carried, &state.carried)
         carried->phi->operands[1] = carried->cell->value;
   }

   if (memory_phi)
      leave_memory(b, memory_phi);
   leave_loop(b, &b->discarded);
   for (struct scope *scope = b->scopes.items; scope <= innermost(b); scope++) {
      builder_spend(b, scope->changes.count);
      leave_loop(b, &scope->inside);
      VECTOR_FOREACH (change, &scope->changes)
         leave_loop(b, &change->on_exit);
   }
   b->loop = loop->parent;
   b->is_reachable = false;
}

static void build_loop(struct builder *b, const struct tree_statement *s)
{
   if (!b->options->never_unrolls && !map_get(&b->rolled_loops, s)) {
      if (unroll(b, s))
         return;
      map_put(b->arena, &b->rolled_loops, s, b);
      b->has_wasted_iterations = true;
   }
   build_rolled_loop(b, s);
}

static void build_statements(struct builder *b, const struct tree_statement *list)
{
   for (const struct tree_statement *s = list; s && b->is_reachable; s = s->next) {
      builder_spend(b, 1);
      b->g->position = s->position;
      switch (s->kind) {
      case TREE_DECLARE:
         build_declaration(b, s->variable);
         break;
      case TREE_ASSIGN:
         build_assignment(b, s->target, build_expression(b, s->value));
         break;
      case TREE_IF:
         build_if(b, s);
         break;
      case TREE_BLOCK:
      case TREE_LOOP:
         open_scope(b, s, ssa_bool(b->g, true));
         if (s->kind == TREE_LOOP)
            build_loop(b, s);
         else
            build_statements(b, s->body);
         b->g->position = s->position;
         close_scope(b);
         break;
      case TREE_JUMP:
         build_jump(b, s->label);
         break;
      case TREE_DISCARD:
         b->discarded = SSA(b->g, OR, b->discarded, running_lanes(b, 0));
         b->outermost_exit = 0;
         b->is_reachable = false;
         break;
      }
   }
}

/* ---- Whole shaders ---- */

static void build_shader(struct builder *b, struct compiler *c, const struct tree_shader *shader)
{
   b->g = ssa_new_graph(c, shader->stage);
   b->arena = c->scratch;
   b->cells = ARENA_ARRAY(b->arena, struct cell *, shader->variables.count);
   b->is_reachable = true;
   b->discarded = ssa_bool(b->g, false);
   b->last_access = b->memory.words ? ssa_int(b->g, 0) : NULL;
   VECTOR_FOREACH (variable, &shader->variables)
      if ((*variable)->is_global)
         builder_clear_memory(b, *variable);
   build_statements(b, shader->body);
}

static void collect_outputs(struct builder *b, const struct tree_shader *shader)
{
   VECTOR_FOREACH (item, &shader->variables) {
      const struct tree_variable *variable = *item;
      const struct cell *cells = b->cells[variable->index];
      if (variable->storage != STORAGE_OUTPUT || !cells || !b->is_reachable)
         continue;
      for (const struct cell *cell = cells; cell < cells + variable->type->size; cell++) {
         ssa_set_output(b->g, 4 * (variable->location + cell->slot) + cell->row, cell->value);
         if (cell->value && variable->is_invariant)
            cell->value->is_invariant = true;
      }
   }
   if (!ssa_is(b->discarded, 0))
      ssa_set_output(b->g, 4 * FRAGMENT_DISCARD, b->discarded);
}

static void undo_perspective(struct ssa_graph *vertex, const struct tree_shader *fragment)
{
   struct ssa_value *w = ssa_output(vertex, 4 * VARYING_POSITION + 3);
   for (unsigned i = 4 * VARYING_USER; w && i < vertex->outputs.count; i++) {
      struct ssa_value *value = ssa_output(vertex, i);
      ssa_begin_row(vertex, i % 4);
      if (!value || value->type != TYPE_FLOAT ||
          !tree_interpolates(fragment, i / 4, ARBSL_NOPERSPECTIVE))
         continue;
      ssa_set_output(vertex, i, SSA(vertex, MUL, value, w));
      ssa_output(vertex, i)->is_invariant |= value->is_invariant;
   }
}

struct ssa_graph *ssa_build(struct compiler *c, const struct tree_shader *shader,
                            const struct ssa_options *options)
{
   struct builder b = {.options = options};
   build_shader(&b, c, shader);
   if (b.has_wasted_iterations || b.wanted_memory.words) {
      /* Again, now that it knows which loops to leave alone, and what to keep in memory. */
      b = (struct builder){
         .options = options, .rolled_loops = b.rolled_loops, .memory = b.wanted_memory};
      build_shader(&b, c, shader);
   }
   ssa_find_stalled_loop(b.g);
   collect_outputs(&b, shader);
   if (options->undoes_perspective && shader->stage == ARBSL_STAGE_VERTEX)
      undo_perspective(b.g, options->undoes_perspective);
   ssa_finish_pass(b.g, "ssa", ARBSL_TRACE_SSA);
   return b.g;
}

static bool has_loop(const struct tree_statement *list)
{
   for (const struct tree_statement *s = list; s; s = s->next)
      if (s->kind == TREE_LOOP || has_loop(s->body) || has_loop(s->otherwise))
         return true;
   return false;
}

struct loop_search {
   const struct tree_shader *shader;
   const struct position *endless_loop;
};

static void search_loops(struct compiler *c, void *data)
{
   struct loop_search *search = data;
   struct builder b = {.options = &(struct ssa_options){.unroll_budget = SHORT_LOOP_BUDGET}};
   build_shader(&b, c, search->shader);
   ssa_find_stalled_loop(b.g);
   search->endless_loop = b.g->endless_loop;
}

void ssa_refuse_endless_loop(struct compiler *c, const struct tree_shader *shader)
{
   struct loop_search search = {.shader = shader};
   struct arena arena = {0};
   struct arbsl_log log;
   bool had_memory =
      !has_loop(shader->body) || compiler_run(&arena, &log, NULL, search_loops, &search);
   arena_free(&arena);
   if (!had_memory)
      longjmp(*c->escape, ARENA_EXHAUSTED);
   if (search.endless_loop)
      compiler_fail(c, *search.endless_loop, SSA_ENDLESS_LOOP_MESSAGE);
}

const union arbsl_scalar *evaluate_constant(struct compiler *c, const struct ast_expression *e)
{
   if (e->kind == AST_CONSTANT)
      return e->value;
   if (e->kind == AST_VARIABLE)
      return e->variable->value;

   struct tree_shader shader = {0};
   const struct tree_expression *value = tree_generate_constant(c, &shader, e);
   struct builder b = {.options = &(struct ssa_options){0}};
   build_shader(&b, c, &shader);
   struct ssa_value **components = build_expression(&b, value);

   union arbsl_scalar *result = ARENA_ARRAY(c->arena, union arbsl_scalar, e->type->size);
   for (unsigned i = 0; i < e->type->size; i++)
      result[i] = components[i]->detail.constant;
   return result;
}
