/* Counts the uses of variables, bounds the loops, and finds those that diverge. */
#include "compiler/hlsl/analysis.h"

#include <float.h>
#include <math.h>

/* Each pass follows values once more around the loops. After these, all count as varying. */
enum { MAX_PASSES = 12 };

struct flow {
   bool varies;    /* between the pixels of a quad */
   unsigned depth; /* of its declaration */
   /* What the last assignment gave it, if that was a constant. */
   const struct tree_statement *assigned_in;
   double number;
   unsigned writes;
};

struct analyzer {
   struct arena *arena;
   struct analysis *result;
   struct flow *flows;
   bool has_neighbours;
   unsigned statement_count, derivative_count;
   /* The statements around the current one. */
   VECTOR(const struct tree_statement *) path;
   bool has_changed, all_vary;
};

bool hlsl_loop_shape(const struct tree_statement *loop, struct loop_shape *shape)
{
   const struct tree_statement *test = loop->body;
   if (!test || test->kind != TREE_IF || test->body || !test->otherwise ||
       test->otherwise->kind != TREE_JUMP || test->otherwise->label != loop)
      return false;
   const struct tree_statement *iteration = test->next;
   if (!iteration || iteration->kind != TREE_BLOCK)
      return false;
   *shape = (struct loop_shape){test->value, iteration, iteration->next};
   return !shape->step || (shape->step->kind == TREE_ASSIGN && !shape->step->next);
}

/* ---- Uses ---- */

static bool is_frag_coord(const struct tree_expression *e)
{
   return e->kind == TREE_VARIABLE && e->variable->storage == STORAGE_INPUT &&
          e->variable->location == VARYING_POSITION;
}

static bool takes_derivative(const struct tree_expression *e)
{
   if (e->kind == TREE_TEXTURE)
      return e->texture.access == TEXTURE_SAMPLE && lod_needs_neighbours(e->texture.lod);
   return e->kind == TREE_OPERATION &&
          (e->operation == OP_DFDX || e->operation == OP_DFDY || e->operation == OP_FWIDTH);
}

static void count_reads(struct analyzer *a, const struct tree_expression *e, bool is_target)
{
   if (e->kind == TREE_SWIZZLE && is_frag_coord(e->operands[0])) {
      for (unsigned i = 0; i < e->type->size; i++)
         a->result->frag_coord_reads |= 1U << e->swizzle[i];
      return;
   }
   a->result->frag_coord_reads |= is_frag_coord(e) ? 0xf : 0;
   if (e->kind == TREE_VARIABLE) {
      struct variable_facts *facts = &a->result->variables[e->variable->index];
      ++*(is_target ? &facts->writes : &facts->reads);
      facts->last_mention = a->statement_count;
   }
   if (e->kind == TREE_TEXTURE && e->operands[0]->type == SHADOW_TYPE(CUBE))
      a->result->has_cube_shadow_lod |=
         e->texture.access == TEXTURE_SAMPLE && e->texture.lod != LOD_IMPLICIT;
   a->derivative_count += a->has_neighbours && takes_derivative(e);
   a->result->has_integer_arithmetic |= e->kind == TREE_OPERATION && e->type->kind == TYPE_INT;
   for (unsigned i = 0; i < e->operand_count; i++)
      count_reads(a, e->operands[i], is_target && i == 0);
}

static void count_uses(struct analyzer *a, const struct tree_statement *list,
                       struct label_facts *around);

static void count_label(struct analyzer *a, const struct tree_statement *s,
                        struct label_facts *around)
{
   struct label_facts *facts = ARENA_NEW(a->arena, struct label_facts);
   map_put(a->arena, &a->result->labels, s, facts);
   facts->first_statement = a->statement_count;
   unsigned derivative_count = a->derivative_count;
   count_uses(a, s->body, facts);
   count_uses(a, s->otherwise, facts);
   facts->has_derivatives = a->derivative_count != derivative_count;
   facts->last_statement = a->statement_count;
   facts->loop_height += s->kind == TREE_LOOP;
   around->loop_height = MAX2(around->loop_height, facts->loop_height);
   around->has_effects |= facts->has_effects;
   around->discards |= facts->discards;
   for (unsigned i = 0; s->call && i < s->call->parameter_count; i++) {
      const struct tree_parameter *parameter = &s->call->parameters[i];
      struct variable_facts *passed = &a->result->variables[parameter->variable->index];
      passed->is_argument = !parameter->is_copied_out;
      passed->last_mention = a->statement_count;
   }
}

static void count_uses(struct analyzer *a, const struct tree_statement *list,
                       struct label_facts *around)
{
   for (const struct tree_statement *s = list; s; s = s->next) {
      a->statement_count++;
      if (s->value)
         count_reads(a, s->value, false);
      if (s->kind == TREE_ASSIGN) {
         count_reads(a, s->target, true);
         around->has_effects |= tree_whole(s->target)->variable->is_global;
      } else if (s->kind == TREE_DISCARD) {
         around->has_effects = around->discards = true;
      } else if (s->kind == TREE_IF || s->kind == TREE_BLOCK || s->kind == TREE_LOOP) {
         count_label(a, s, around);
      }
   }
}

/* ---- Counted loops ---- */

/* With an analyzer, a variable that only ever gets one constant is one too. */
static bool evaluate(const struct analyzer *a, const struct tree_expression *e, double *number)
{
   if (!type_is_basic(e->type) || e->type->size != 1 || e->operand_count > 2)
      return false;
   enum type_kind kind = e->type->kind;
   if (e->kind == TREE_CONSTANT) {
      *number = kind == TYPE_FLOAT  ? (double)e->value->f
                : kind == TYPE_UINT ? (double)e->value->u
                                    : (double)e->value->i;
      return true;
   }
   if (e->kind == TREE_VARIABLE && a) {
      const struct flow *flow = &a->flows[e->variable->index];
      *number = flow->number;
      return flow->assigned_in && a->result->variables[e->variable->index].writes == 1;
   }
   double x[2] = {0};
   for (unsigned i = 0; i < e->operand_count; i++)
      if (!evaluate(a, e->operands[i], &x[i]))
         return false;
   switch (e->kind == TREE_OPERATION ? e->operation : OP_NONE) {
   case OP_NEGATE:
      x[0] = -x[0];
      break;
   case OP_ADD:
      x[0] += x[1];
      break;
   case OP_SUBTRACT:
      x[0] -= x[1];
      break;
   case OP_MULTIPLY:
      x[0] *= x[1];
      break;
   case OP_DIVIDE:
      x[0] = x[1] != 0 ? x[0] / x[1] : NAN;
      break;
   default:
      if (e->kind != TREE_CONSTRUCT || kind == TYPE_BOOL)
         return false;
   }
   *number = kind == TYPE_FLOAT ? (float)x[0] : trunc(x[0]);
   return fabs(*number) <= INT32_MAX && (kind != TYPE_UINT || *number >= 0);
}

bool hlsl_constant_number(const struct tree_expression *e, double *number)
{
   return evaluate(NULL, e, number);
}

/* Whether `e` is `counter OPERATION number`, where the counter may be converted to a float. */
static bool applies_constant(const struct analyzer *a, const struct tree_expression *e,
                             const struct tree_variable *counter, double *number)
{
   if (e->kind != TREE_OPERATION || e->operand_count != 2)
      return false;
   const struct tree_expression *left = e->operands[0];
   if (left->kind == TREE_CONSTRUCT && left->type == VECTOR_TYPE(TYPE_FLOAT, 1))
      left = left->operands[0];
   return left->kind == TREE_VARIABLE && left->variable == counter &&
          evaluate(a, e->operands[1], number);
}

/* The trip count of a `for` loop in `list` whose counter only its step changes; else infinity. */
static double count_iterations(const struct analyzer *a, const struct loop_shape *shape,
                               const struct tree_statement *list)
{
   const struct tree_expression *condition = shape->test;
   /* `x && y` ends it when either does. */
   if (condition->kind == TREE_SELECT && hlsl_is_literal_bool(condition->operands[2], false)) {
      struct loop_shape parts[] = {{condition->operands[0], shape->iteration, shape->step},
                                   {condition->operands[1], shape->iteration, shape->step}};
      return fmin(count_iterations(a, &parts[0], list), count_iterations(a, &parts[1], list));
   }
   const struct tree_variable *counter = tree_whole(shape->step->target)->variable;
   const struct flow *flow = &a->flows[counter->index];
   double end, stride;
   if (flow->assigned_in != list || !applies_constant(a, shape->test, counter, &end) ||
       !applies_constant(a, shape->step->value, counter, &stride))
      return INFINITY;
   enum operation step = shape->step->value->operation, test = shape->test->operation;
   stride = step == OP_ADD ? stride : step == OP_SUBTRACT ? -stride : 0;
   bool rises = test == OP_LESS || test == OP_LESS_EQUAL;
   bool falls = test == OP_GREATER || test == OP_GREATER_EQUAL;
   if (!(rises && stride > 0) && !(falls && stride < 0))
      return INFINITY;
   /* Rounding may take something from each step of a float, and give it one more. */
   bool is_float = counter->type->kind == TYPE_FLOAT;
   double least = fabs(stride) - is_float * MAX2(fabs(end), fabs(flow->number)) * FLT_EPSILON / 2;
   if (least <= 0)
      return INFINITY;
   double steps = MAX2((end - flow->number) / copysign(least, stride), 0);
   return is_float || test == OP_LESS_EQUAL || test == OP_GREATER_EQUAL ? floor(steps) + 1
                                                                        : ceil(steps);
}

/* ---- Divergence ---- */

static bool varies(const struct analyzer *a, const struct tree_expression *e)
{
   if (e->kind == TREE_VARIABLE)
      return e->variable->storage == STORAGE_INPUT || a->flows[e->variable->index].varies ||
             (a->all_vary && e->variable->storage == STORAGE_PRIVATE);
   for (unsigned i = 0; i < e->operand_count; i++)
      if (varies(a, e->operands[i]))
         return true;
   return false;
}

static void raise_flag(struct analyzer *a, bool *flag, bool value)
{
   a->has_changed |= value && !*flag;
   *flag |= value;
}

/* `parted` is the length of the path up to the innermost statement that parts the pixels. */
static void follow(struct analyzer *a, const struct tree_statement *list, unsigned parted);

static void follow_assignment(struct analyzer *a, const struct tree_statement *s,
                              const struct tree_statement *list, unsigned parted)
{
   struct flow *flow = &a->flows[tree_whole(s->target)->variable->index];
   raise_flag(a, &flow->varies,
              flow->depth < parted || varies(a, s->value) || varies(a, s->target));
   double number = 0;
   bool is_known = s->target->kind == TREE_VARIABLE && evaluate(a, s->value, &number);
   flow->assigned_in = is_known ? list : NULL;
   flow->number = number;
   flow->writes++;
}

static void follow_jump(struct analyzer *a, const struct tree_statement *jump, unsigned parted)
{
   INVARIANT(a->path.items);
   unsigned depth = a->path.count - 1;
   while (a->path.items[depth] != jump->label)
      depth--;
   for (; depth < a->path.count; depth++) {
      struct label_facts *crossed = map_get(&a->result->labels, a->path.items[depth]);
      raise_flag(a, &crossed->diverges, depth < parted);
      crossed->may_end_early |= crossed->exit && crossed->exit != jump;
      crossed->exit = jump;
   }
}

static NOINLINE const struct flow *bound_loop(struct analyzer *a, const struct tree_statement *loop,
                                              const struct tree_statement *list,
                                              struct label_facts *facts)
{
   struct loop_shape shape;
   if (hlsl_loop_shape(loop, &shape) && shape.step) {
      facts->iterations = count_iterations(a, &shape, list);
      facts->may_end_early |= shape.test->kind == TREE_SELECT;
      return &a->flows[tree_whole(shape.step->target)->variable->index];
   }
   /* It may have no other end. */
   raise_flag(a, &facts->diverges, facts->discards);
   return NULL;
}

static void follow_label(struct analyzer *a, const struct tree_statement *s,
                         const struct tree_statement *list, unsigned parted)
{
   struct label_facts *facts = map_get(&a->result->labels, s);
   const struct flow *counter = s->kind == TREE_LOOP ? bound_loop(a, s, list, facts) : NULL;
   unsigned writes = counter ? counter->writes : 0;
   follow(a, s->body, facts->diverges ? a->path.count : parted);
   facts->is_counted = counter && counter->writes == writes + 1 && isfinite(facts->iterations);
   a->result->has_open_loop |= s->kind == TREE_LOOP && facts->diverges && !facts->is_counted;
}

static void follow(struct analyzer *a, const struct tree_statement *list, unsigned parted)
{
   for (const struct tree_statement *s = list; s; s = s->next) {
      if (s->kind == TREE_DECLARE) {
         a->flows[s->variable->index].depth = a->path.count;
      } else if (s->kind == TREE_ASSIGN) {
         follow_assignment(a, s, list, parted);
      } else if (s->kind == TREE_JUMP) {
         follow_jump(a, s, parted);
      } else if (s->kind != TREE_DISCARD) {
         VECTOR_PUSH(a->arena, &a->path, s);
         if (s->kind == TREE_IF) {
            unsigned inside = varies(a, s->value) ? a->path.count : parted;
            follow(a, s->body, inside);
            follow(a, s->otherwise, inside);
         } else {
            follow_label(a, s, list, parted);
         }
         a->path.count--;
      }
   }
}

/* ---- Levels ---- */

/* None for a loop that any compiler can unroll, with all that is in it. */
static unsigned count_levels(const struct label_facts *loop)
{
   if (!loop->is_counted)
      return OPEN_LOOP_LEVELS;
   if (!loop->may_end_early && !loop->all_levels && loop->sure_iterations <= MAX_UNROLLED)
      return 0;
   unsigned levels = 1;
   while (levels < OPEN_LOOP_LEVELS && pow(MODEL3_ITERATIONS, levels) < loop->iterations)
      levels++;
   return levels;
}

static void measure(struct analyzer *a, const struct tree_statement *list,
                    struct label_facts *around)
{
   for (const struct tree_statement *s = list; s; s = s->next) {
      struct label_facts *facts = map_get(&a->result->labels, s);
      if (!facts)
         continue;
      measure(a, s->body, facts);
      measure(a, s->otherwise, facts);
      if (s->kind == TREE_LOOP) {
         if (facts->is_counted && !facts->may_end_early)
            facts->sure_iterations = facts->iterations * MAX2(facts->sure_iterations, 1);
         facts->levels = count_levels(facts);
         facts->all_levels += facts->levels;
      }
      around->sure_iterations += facts->sure_iterations;
      around->all_levels = MAX2(around->all_levels, facts->all_levels);
   }
}

void hlsl_analyze(struct arena *arena, const struct tree_shader *shader, struct analysis *analysis)
{
   struct analyzer a = {.arena = arena, .result = analysis, .has_changed = true};
   a.has_neighbours = shader->stage == ARBSL_STAGE_FRAGMENT;
   *analysis = (struct analysis){0};
   analysis->variables = ARENA_ARRAY(arena, struct variable_facts, shader->variables.count);
   a.flows = ARENA_ARRAY(arena, struct flow, shader->variables.count);

   struct label_facts whole = {0};
   count_uses(&a, shader->body, &whole);
   analysis->discards = whole.discards;
   for (unsigned pass = 0; a.has_changed && pass < 2 * MAX_PASSES; pass++) {
      a.has_changed = false;
      a.all_vary = pass >= MAX_PASSES;
      for (unsigned i = 0; i < shader->variables.count; i++)
         a.flows[i].assigned_in = NULL;
      follow(&a, shader->body, 0);
   }
   measure(&a, shader->body, &whole);
   analysis->loop_levels = whole.all_levels;
}
