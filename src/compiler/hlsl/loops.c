/*
 * Model 3 has four levels of loops, of 255 iterations each, and a loop of unknown bound takes
 * three. Loops inside one another that need more are merged into the outermost of them.
 *
 * Each iteration of an inner loop then ends an iteration of the merged one, and leaves the inner
 * loop's number in the variable `resume`. The next iteration skips all on the way there, and sets
 * `resume` to 0 again. The loops are numbered from 1 in the order in which they start. Where a
 * level is to spare, an innermost loop runs in that, and ends an iteration of the merged one only
 * when it has used it up.
 */
#include "compiler/hlsl/writer.h"

/* Of the statements around an inner loop. Merging may double it, and the stack is small. */
enum { MAX_MERGED_DEPTH = 64 };

typedef struct tree_statement **list_end;

struct merger {
   struct writer *w;
   struct tree_shader *shader;
   struct map copies; /* of the labels */

   /* The loop that others are being merged into. */
   const struct label_facts *nest;
   const struct tree_statement *iteration;
   const struct tree_expression *resume;
   list_end declarations; /* go before it */
   unsigned spare_levels; /* for the loops that stay whole */
   unsigned loop_count, depth;
};

/* ---- New nodes ---- */

static struct tree_expression *new_expression(struct merger *m, enum tree_expression_kind kind,
                                              const struct type *type, unsigned operand_count,
                                              const struct tree_expression *const *operands)
{
   hlsl_check_size(m->w);
   struct tree_expression *e =
      arena_alloc(m->w->arena, 1, sizeof *e + operand_count * sizeof(struct tree_expression *));
   *e = (struct tree_expression){.kind = kind, .type = type, .position = m->w->position};
   for (; e->operand_count < operand_count; e->operand_count++)
      e->operands[e->operand_count] = operands[e->operand_count];
   return e;
}

static const struct tree_expression *naming(struct merger *m, const struct tree_variable *variable)
{
   struct tree_expression *e = new_expression(m, TREE_VARIABLE, variable->type, 0, NULL);
   e->variable = variable;
   return e;
}

/* Its other components are zero. */
static const struct tree_expression *constant(struct merger *m, const struct type *type,
                                              unsigned first)
{
   struct tree_expression *e = new_expression(m, TREE_CONSTANT, type, 0, NULL);
   union arbsl_scalar *value = ARENA_ARRAY(m->w->arena, union arbsl_scalar, type->size);
   value->u = first;
   e->value = value;
   return e;
}

/* Of an int and a number: their sum, or a comparison. */
static const struct tree_expression *applied(struct merger *m, const struct tree_expression *left,
                                             enum operation operation, unsigned number)
{
   const struct tree_expression *operands[] = {left, constant(m, left->type, number)};
   const struct type *type = operation == OP_ADD ? left->type : VECTOR_TYPE(TYPE_BOOL, 1);
   struct tree_expression *e = new_expression(m, TREE_OPERATION, type, 2, operands);
   e->operation = operation;
   return e;
}

static struct tree_statement *add(struct merger *m, list_end *end, enum tree_statement_kind kind)
{
   struct tree_statement *s = ARENA_NEW(m->w->arena, struct tree_statement);
   s->kind = kind;
   s->position = m->w->position;
   **end = s;
   *end = &s->next;
   return s;
}

static NOINLINE void add_assignment(struct merger *m, list_end *end,
                                    const struct tree_expression *target, unsigned number)
{
   struct tree_statement *s = add(m, end, TREE_ASSIGN);
   s->target = target;
   s->value = constant(m, target->type, number);
}

static const struct tree_expression *add_int(struct merger *m, list_end *end, const char *name)
{
   struct tree_variable *variable = ARENA_NEW(m->w->arena, struct tree_variable);
   *variable = (struct tree_variable){
      .name = name, .type = VECTOR_TYPE(TYPE_INT, 1), .index = m->shader->variables.count};
   VECTOR_PUSH(m->w->arena, &m->shader->variables, variable);
   add(m, end, TREE_DECLARE)->variable = variable;
   return naming(m, variable);
}

/* Returns the start of its body. */
static NOINLINE list_end add_if_resume_is(struct merger *m, list_end *end, unsigned number)
{
   struct tree_statement *branch = add(m, end, TREE_IF);
   branch->value = applied(m, m->resume, OP_ALL_EQUAL, number);
   return &branch->body;
}

/* ---- Copying ---- */

static void merge(struct merger *m, list_end *end, const struct tree_statement *loop,
                  unsigned room);

/* `room` is the levels that are left. */
static void copy(struct merger *m, list_end *end, const struct tree_statement *s, unsigned room)
{
   m->w->position = s->position;
   if (s->kind == TREE_LOOP) {
      const struct label_facts *facts = hlsl_label(&m->w->analysis, s);
      if (facts->all_levels > room && facts->levels + OPEN_LOOP_LEVELS > room) {
         merge(m, end, s, room);
         return;
      }
      room -= facts->levels;
   }
   struct tree_statement *twin = add(m, end, s->kind);
   *twin = *s;
   twin->next = NULL;
   if (s->kind == TREE_JUMP)
      twin->label = map_get(&m->copies, s->label);
   else if (s->kind == TREE_BLOCK || s->kind == TREE_LOOP)
      map_put(m->w->arena, &m->copies, s, twin);
   list_end body = &twin->body, otherwise = &twin->otherwise;
   for (const struct tree_statement *inner = s->body; inner; inner = inner->next)
      copy(m, &body, inner, room);
   for (const struct tree_statement *inner = s->otherwise; inner; inner = inner->next)
      copy(m, &otherwise, inner, room);
}

/* ---- Merging ---- */

/* The first statement of the list that is or holds a loop to merge, or NULL. */
static const struct tree_statement *next_holder(const struct merger *m,
                                                const struct tree_statement *s)
{
   for (; s; s = s->next) {
      const struct label_facts *facts = hlsl_label(&m->w->analysis, s);
      if (facts && facts->all_levels > m->spare_levels)
         break;
   }
   return s;
}

static bool assigns_whole(const struct tree_statement *s, const struct tree_variable *variable)
{
   return s && s->kind == TREE_ASSIGN && s->target->kind == TREE_VARIABLE &&
          s->target->variable == variable;
}

/* Copies the statements before `holder`. A variable that outlives them outlives the iteration. */
static NOINLINE void add_lead_in(struct merger *m, list_end *end, const struct tree_statement *s,
                                 const struct tree_statement *holder)
{
   const struct analysis *analysis = &m->w->analysis;
   unsigned first_statement = hlsl_label(analysis, holder)->first_statement;
   list_end guarded = add_if_resume_is(m, end, 0);
   for (; s != holder; s = s->next) {
      if (s->kind != TREE_DECLARE ||
          analysis->variables[s->variable->index].last_mention < first_statement) {
         copy(m, &guarded, s, m->spare_levels);
         continue;
      }
      copy(m, &m->declarations, s, 0);
      if (!assigns_whole(s->next, s->variable) && !type_holds_sampler(s->variable->type))
         add_assignment(m, &guarded, naming(m, s->variable), 0);
   }
}

static void add_list(struct merger *m, list_end *end, const struct tree_statement *s);

static void add_branch(struct merger *m, list_end *end, const struct tree_statement *s)
{
   struct tree_statement *branch = add(m, end, TREE_IF);
   add_list(m, &(list_end){&branch->body}, s->body);
   const struct tree_expression *operands[] = {applied(m, m->resume, OP_ALL_EQUAL, 0), s->value,
                                               applied(m, m->resume, OP_LESS_EQUAL, m->loop_count)};
   branch->value = new_expression(m, TREE_SELECT, s->value->type, 3, operands);
   add_list(m, &(list_end){&branch->otherwise}, s->otherwise);
}

/* A loop over `body` that takes one level, and ends when that has no more iterations. */
static NOINLINE void add_stretch(struct merger *m, list_end *end, const struct tree_statement *body)
{
   const struct tree_expression *counter = add_int(m, end, "turn");
   add_assignment(m, end, counter, 0);
   struct tree_statement *loop = add(m, end, TREE_LOOP);
   list_end inside = &loop->body;
   struct tree_statement *test = add(m, &inside, TREE_IF);
   test->value = applied(m, counter, OP_LESS, MODEL3_ITERATIONS);
   add(m, &(list_end){&test->otherwise}, TREE_JUMP)->label = loop;
   list_end iteration = &add(m, &inside, TREE_BLOCK)->body;
   struct tree_statement *step = add(m, &inside, TREE_ASSIGN);
   step->target = counter;
   step->value = applied(m, counter, OP_ADD, 1);
   for (; body; body = body->next)
      copy(m, &iteration, body, m->spare_levels - 1);
}

/* A loop becomes a block, and a call is no longer written as one. */
static void add_label(struct merger *m, list_end *end, const struct tree_statement *s)
{
   struct tree_statement *block = add(m, end, TREE_BLOCK);
   map_put(m->w->arena, &m->copies, s, block);
   list_end body = &block->body;
   if (s->kind == TREE_BLOCK) {
      add_list(m, &body, s->body);
      return;
   }
   const struct label_facts *facts = hlsl_label(&m->w->analysis, s);
   bool has_own_level = facts->all_levels - facts->levels < m->spare_levels;
   /* Pixels that left it at different times would not meet again. */
   if (m->nest->has_derivatives && facts->diverges && !has_own_level)
      compiler_fail(m->w->c, *s->position,
                    "shader model 3 has too few levels of loops for this one beside a derivative "
                    "or a lookup without a level; give the loops constant bounds of at most %d",
                    MODEL3_ITERATIONS);
   unsigned number = ++m->loop_count;
   add_assignment(m, &(list_end){add_if_resume_is(m, &body, number)}, m->resume, 0);
   (has_own_level ? add_stretch : add_list)(m, &body, s->body);
   m->w->position = s->position;
   add_assignment(m, &body, m->resume, number);
   add(m, &body, TREE_JUMP)->label = m->iteration;
}

static void add_list(struct merger *m, list_end *end, const struct tree_statement *s)
{
   if (++m->depth > MAX_MERGED_DEPTH)
      compiler_fail(m->w->c, *m->w->position, "these loops nest too deep for shader model 3");
   for (const struct tree_statement *holder; (holder = next_holder(m, s)); s = holder->next) {
      if (s != holder)
         add_lead_in(m, end, s, holder);
      m->w->position = holder->position;
      /* A loop that is still to be resumed at the last holder must be in that one. */
      struct tree_statement *guard = next_holder(m, holder->next) ? add(m, end, TREE_IF) : NULL;
      (holder->kind == TREE_IF ? add_branch : add_label)(m, guard ? &(list_end){&guard->body} : end,
                                                         holder);
      if (guard)
         guard->value = applied(m, m->resume, OP_LESS_EQUAL, m->loop_count);
   }
   for (; s; s = s->next)
      copy(m, end, s, m->spare_levels);
   m->depth--;
}

static NOINLINE void merge(struct merger *m, list_end *end, const struct tree_statement *loop,
                           unsigned room)
{
   struct arena *arena = m->w->arena;
   m->nest = hlsl_label(&m->w->analysis, loop);
   hlsl_check_iterations(m->w, m->nest->sure_iterations);
   m->spare_levels = room - OPEN_LOOP_LEVELS;
   m->loop_count = 0;

   m->declarations = *end;
   m->resume = add_int(m, &m->declarations, "resume");

   struct tree_statement *merged = NULL;
   add(m, &(list_end){&merged}, TREE_LOOP);
   map_put(arena, &m->copies, loop, merged);
   m->iteration = add(m, &(list_end){&merged->body}, TREE_BLOCK);
   add_list(m, &(list_end){&merged->body->body}, loop->body);
   *m->declarations = merged;
   *end = &merged->next;
}

void hlsl_check_iterations(struct writer *w, double iterations)
{
   if (iterations > OPEN_LOOP_ITERATIONS)
      compiler_fail(w->c, *w->position,
                    "this loop has more than the %d iterations of shader model 3",
                    OPEN_LOOP_ITERATIONS);
}

void hlsl_merge_loops(struct writer *w)
{
   /* A loop that stayed whole may have lost sight of its counter's start, and so need more. */
   while (w->analysis.loop_levels > MODEL3_NESTING) {
      struct merger m = {.w = w, .shader = ARENA_NEW(w->arena, struct tree_shader)};
      m.shader->stage = w->shader->stage;
      m.shader->constant_names = w->shader->constant_names;
      VECTOR_FOREACH (variable, &w->shader->variables)
         VECTOR_PUSH(w->arena, &m.shader->variables, *variable);
      list_end end = &m.shader->body;
      for (const struct tree_statement *s = w->shader->body; s; s = s->next)
         copy(&m, &end, s, MODEL3_NESTING);
      w->shader = m.shader;
      hlsl_analyze(w->arena, w->shader, &w->analysis);
   }
}
