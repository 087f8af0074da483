/*
 * Control flow. A jump that `return` or one `break` cannot make sets a flag, which ends the loops
 * on its way and guards the statements that it skips. There is no `continue`, which not every
 * compiler has in model 3.
 */
#include "compiler/hlsl/writer.h"

enum {
   /* In one list, flags take over from `else` beyond these, since compilers limit the nesting. */
   MAX_ELSES = 12,
   MAX_BRACES = 4,
};

/* The list that is being written. */
struct list {
   unsigned tail;    /* its end is also that of the blocks from this frame inwards */
   unsigned escapes; /* their count when it began */
   unsigned elses;
   unsigned braces;   /* that its end closes */
   unsigned scope;    /* around the innermost of them */
   bool has_guard;    /* that brace is a guard */
   unsigned last_use; /* of the variables that are declared in the guard */
};

static const char else_line[] = "} else {";

static void write_list(struct writer *w, const struct tree_statement *s, unsigned tail);

bool hlsl_uses_discard_flag(const struct writer *w)
{
   return w->analysis.discards && (w->is_model3 || w->analysis.has_open_loop);
}

/* Returns the scope around it. */
static unsigned open_brace(struct writer *w, const char *line)
{
   struct function *f = w->function;
   hlsl_line(w, line);
   f->indent++;
   unsigned outer = f->scope;
   f->scope = ++f->scope_count;
   return outer;
}

static void close_brace(struct writer *w, unsigned outer_scope)
{
   hlsl_flush(w);
   w->function->indent--;
   w->function->scope = outer_scope;
   hlsl_line(w, "}");
}

static void open_else(struct writer *w)
{
   hlsl_flush(w);
   w->function->indent--;
   open_brace(w, else_line);
}

/* ---- Jumps ---- */

static unsigned frame_of(const struct function *f, const struct tree_statement *label)
{
   unsigned index = f->frames.count - 1;
   while (f->frames.items[index].label != label)
      index--;
   return index;
}

/* The jump that the list always ends in, or NULL. */
static const struct tree_statement *final_jump(const struct tree_statement *s)
{
   while (s && s->kind != TREE_JUMP)
      s = s->next;
   return s;
}

/* Whether the jump only goes where the end of a list with that tail leads anyway. */
static bool falls_through(const struct function *f, const struct tree_statement *jump,
                          unsigned tail)
{
   return jump && jump->label != f->block && frame_of(f, jump->label) >= tail;
}

static const char *flag_of(struct writer *w, struct frame *frame)
{
   if (!frame->flag) {
      frame->flag = hlsl_local_name(w, frame->label->kind == TREE_LOOP ? "done" : "skip");
      w->function->lines.items[frame->line].text = FORMAT(w, "bool %s = false;", frame->flag);
   }
   return frame->flag;
}

static void write_jump(struct writer *w, const struct tree_statement *s, unsigned tail)
{
   struct function *f = w->function;
   if (s->label == f->block) {
      if (f->result)
         hlsl_line(w, FORMAT(w, "return (%s)0;", hlsl_type(w, f->result->type)));
      else if (f->indent > 1)
         hlsl_line(w, "return;");
      return;
   }
   if (falls_through(f, s, tail))
      return;
   unsigned index = frame_of(f, s->label);
   struct frame *frame = &f->frames.items[index];
   if (s->label->kind != TREE_LOOP || f->loops > frame->loops + 1) {
      hlsl_line(w, FORMAT(w, "%s = true;", flag_of(w, frame)));
      frame->last_escape = ++f->escape_count;
   }
   if (f->loops > frame->loops)
      hlsl_line(w, "break;");
}

/*
 * The flags that may have been set since escape `since`: those that have to end the innermost
 * loop, or else those that skip statements inside it. NULL if there are none.
 */
static const char *raised_flags(struct writer *w, unsigned since, bool ends_loop)
{
   struct function *f = w->function;
   struct text text = {.arena = w->arena};
   VECTOR_FOREACH (frame, &f->frames)
      if (frame->last_escape > since && (frame->loops < f->loops) == ends_loop)
         text_printf(&text, ends_loop ? "%s%s" : "%s!%s",
                     !text.length ? ""
                     : ends_loop  ? " || "
                                  : " && ",
                     frame->flag);
   return text.bytes;
}

static void open_frame(struct writer *w, const struct tree_statement *label)
{
   struct function *f = w->function;
   struct frame frame = {.label = label, .loops = f->loops, .line = hlsl_line(w, NULL)};
   VECTOR_PUSH(w->arena, &f->frames, frame);
}

static void write_block(struct writer *w, const struct tree_statement *s, unsigned tail)
{
   open_frame(w, s);
   write_list(w, s->body, tail);
   w->function->frames.count--;
}

/* ---- Loops ---- */

/* A pixel that was discarded runs on, and might never meet the loop's own end. */
static NOINLINE void write_discard_exit(struct writer *w, const struct tree_statement *loop)
{
   unsigned scope = open_brace(w, "if (dx_discarded) {");
   write_jump(w, &(struct tree_statement){TREE_JUMP, .label = loop}, w->function->frames.count);
   close_brace(w, scope);
}

static void leave_loop(struct writer *w, unsigned outer_scope, unsigned escapes)
{
   close_brace(w, outer_scope);
   w->function->loops--;
   w->loop_depth--;
   const char *flags = raised_flags(w, escapes, true);
   if (flags)
      hlsl_line(w, FORMAT(w, "if (%s) break;", flags));
}

static unsigned enter_loop(struct writer *w, const char *header)
{
   w->function->loops++;
   w->loop_depth++;
   return open_brace(w, header);
}

static const char *loop_attribute(const struct writer *w, const struct label_facts *facts)
{
   if (w->is_model3 && !facts->levels && w->loop_depth + facts->loop_height > MODEL3_NESTING)
      return "[unroll] ";
   /* A compiler may have to unroll a loop that takes derivatives while its pixels part. */
   bool must_be_free = facts->diverges && facts->has_derivatives;
   return facts->is_counted &&
                facts->iterations <= (must_be_free ? MODEL3_ITERATIONS : MAX_UNROLLED)
             ? ""
             : "[loop] ";
}

static NOINLINE void check_model3_loop(struct writer *w, const struct label_facts *facts)
{
   if (facts->is_counted && !facts->may_end_early)
      hlsl_check_iterations(w, facts->iterations);
   if (facts->levels < 2 || !facts->diverges || !facts->has_derivatives ||
       map_get(&w->warned_loops, w->position))
      return;
   map_put(w->arena, &w->warned_loops, w->position, w);
   compiler_warning(w->c, *w->position,
                    "Direct3D 9 may refuse a derivative, or a lookup without a level, in a loop "
                    "that pixels leave at different times");
}

/* Moves the declaration just before the loop into it, if nothing after the loop needs that. */
static const char *take_initializer(struct writer *w, const struct tree_statement *loop,
                                    const struct tree_statement *step)
{
   struct function *f = w->function;
   const struct tree_variable *counter = step ? tree_whole(step->target)->variable : NULL;
   if (!counter || counter->is_global || type_is_aggregate(counter->type))
      return ";";
   const struct variable *v = &w->variables[counter->index];
   if (v->function != f || v->line + 1 != VECTOR_LAST(&f->frames).line ||
       w->analysis.variables[counter->index].last_mention >
          hlsl_label(&w->analysis, loop)->last_statement)
      return ";";
   const char *text = f->lines.items[v->line].text;
   f->lines.items[v->line].text = NULL;
   return text;
}

/* NULL unless the test and the step each fit in one expression. */
static NOINLINE const char *for_header(struct writer *w, const struct tree_statement *loop,
                                       const struct loop_shape *shape)
{
   struct function *f = w->function;
   unsigned line_count = f->lines.count;
   const char *test = hlsl_expression(w, shape->test).text;
   const char *step = shape->step ? hlsl_simple_assignment(w, shape->step) : "";
   if (!step || f->lines.count != line_count) {
      f->lines.count = line_count;
      return NULL;
   }
   if (!*step)
      return FORMAT(w, "while (%s) {", test);
   return FORMAT(w, "for (%s %s; %s) {", take_initializer(w, loop, shape->step), test, step);
}

static NOINLINE const char *split_header(struct writer *w)
{
   return hlsl_fill(
      w, "for (int $0 = 0; $0 < $1; $0++) {",
      (const char *[]){hlsl_local_name(w, "turn"), FORMAT(w, "%d", MODEL3_ITERATIONS)});
}

/*
 * The guard always holds. It keeps vkd3d from taking a value that it computed in the loop for one
 * after the loop.
 */
static void write_split_iteration(struct writer *w, const struct tree_statement *loop)
{
   struct function *f = w->function;
   unsigned scope = open_brace(w, FORMAT(w, "if (!%s) {", flag_of(w, &VECTOR_LAST(&f->frames))));
   write_list(w, loop->body, f->frames.count);
   close_brace(w, scope);
}

static void write_loop(struct writer *w, const struct tree_statement *s)
{
   struct function *f = w->function;
   const struct label_facts *facts = hlsl_label(&w->analysis, s);
   if (w->is_model3)
      check_model3_loop(w, facts);
   unsigned depth = w->is_model3 ? MAX2(facts->levels, 1) : 1;
   unsigned scope = f->scope, escapes = f->escape_count;
   const char *attribute = loop_attribute(w, facts);
   open_frame(w, s);

   struct loop_shape shape = {0};
   const char *header = depth == 1 && hlsl_loop_shape(s, &shape) ? for_header(w, s, &shape) : NULL;
   for (unsigned i = 0; i < depth; i++)
      enter_loop(w, FORMAT(w, "%s%s", attribute,
                           header      ? header
                           : depth > 1 ? split_header(w)
                                       : "for (;;) {"));
   if (hlsl_uses_discard_flag(w) && facts->diverges && !facts->is_counted)
      write_discard_exit(w, s);
   if (header)
      write_block(w, shape.iteration, f->frames.count);
   else if (depth > 1)
      write_split_iteration(w, s);
   else
      write_list(w, s->body, f->frames.count);

   w->position = s->position;
   while (--depth)
      leave_loop(w, scope, escapes);
   f->frames.count--;
   leave_loop(w, scope, escapes);
}

/* ---- Lists ---- */

/* Writes `else if` in the place of an `else` that has nothing in it yet. */
static bool continue_else(struct writer *w, const char *condition)
{
   struct line *last = &VECTOR_LAST(&w->function->lines);
   if (last->text != else_line)
      return false;
   last->text = FORMAT(w, "} else %s (%s) {", hlsl_if(w), condition);
   last->position = w->position;
   return true;
}

/* Returns whether the rest of the list has become the other side of the branch. */
static bool write_if(struct writer *w, const struct tree_statement *s, struct list *list)
{
   struct function *f = w->function;
   const struct tree_statement *sides[2] = {s->body, s->otherwise};
   bool takes_rest = s->next && list->elses < MAX_ELSES && list->braces < MAX_BRACES && !sides[1] &&
                     falls_through(f, final_jump(sides[0]), list->tail);
   unsigned tail = takes_rest || !s->next ? list->tail : f->frames.count;
   if (sides[0] && sides[0]->kind == TREE_JUMP && falls_through(f, sides[0], tail))
      sides[0] = NULL;
   const char *condition = (sides[0] ? hlsl_expression : hlsl_negation)(w, s->value).text;
   hlsl_flush(w);

   unsigned scope = f->scope;
   bool is_continued = (takes_rest || !s->next) && f->lines.count && continue_else(w, condition);
   if (!is_continued)
      open_brace(w, FORMAT(w, "%s (%s) {", hlsl_if(w), condition));
   write_list(w, sides[!sides[0]], tail);
   if (sides[0] && (sides[1] || takes_rest)) {
      open_else(w);
      write_list(w, sides[1], tail);
   }
   if (takes_rest) {
      list->elses++;
      list->braces += !is_continued;
      list->has_guard = false;
   } else if (!is_continued) {
      close_brace(w, scope);
   }
   return takes_rest;
}

/* Puts the rest of the list under the flags that skip it. */
static NOINLINE void guard_rest(struct writer *w, struct list *list,
                                const struct tree_statement *after, unsigned escapes)
{
   if (!raised_flags(w, escapes, false))
      return;
   if (list->has_guard && list->last_use <= hlsl_label(&w->analysis, after)->last_statement) {
      close_brace(w, list->scope);
      list->braces--;
   }
   hlsl_flush(w);
   list->scope =
      open_brace(w, FORMAT(w, "%s (%s) {", hlsl_if(w), raised_flags(w, list->escapes, false)));
   list->braces++;
   list->has_guard = true;
   list->last_use = 0;
}

static bool is_return(const struct function *f, const struct tree_statement *s)
{
   return s->kind == TREE_ASSIGN && s->target->kind == TREE_VARIABLE &&
          s->target->variable == f->result;
}

static NOINLINE void write_simple(struct writer *w, const struct tree_statement *s)
{
   struct function *f = w->function;
   if (s->kind == TREE_DECLARE) {
      struct variable *v = &w->variables[s->variable->index];
      *v = (struct variable){.stem = s->variable->name, .function = f, .scope = f->scope};
      if (type_holds_sampler(s->variable->type))
         v->selector_line = hlsl_line(w, NULL);
      v->line = hlsl_line(w, NULL);
   } else if (s->kind == TREE_DISCARD) {
      hlsl_line(w, hlsl_uses_discard_flag(w) ? "dx_discarded = true;" : "discard;");
   } else if (is_return(f, s)) {
      const char *value = hlsl_expression(w, s->value).text;
      hlsl_flush(w);
      hlsl_line(w, FORMAT(w, "return %s;", value));
   } else {
      hlsl_assignment(w, s);
   }
}

static void write_list(struct writer *w, const struct tree_statement *s, unsigned tail)
{
   struct function *f = w->function;
   struct list list = {.tail = tail, .escapes = f->escape_count};
   unsigned scope = f->scope;
   for (; s; s = s->kind == TREE_JUMP || is_return(f, s) ? NULL : s->next) {
      unsigned escapes = f->escape_count;
      w->position = s->position;
      if (s->kind == TREE_IF) {
         if (write_if(w, s, &list))
            continue;
      } else if (s->kind == TREE_BLOCK && s->call) {
         hlsl_call(w, s);
      } else if (s->kind == TREE_BLOCK) {
         hlsl_flush(w);
         write_block(w, s, s->next ? f->frames.count : tail);
      } else if (s->kind == TREE_LOOP) {
         hlsl_flush(w);
         write_loop(w, s);
      } else if (s->kind == TREE_JUMP) {
         hlsl_flush(w);
         write_jump(w, s, tail);
      } else {
         if (s->kind == TREE_DECLARE)
            list.last_use =
               MAX2(list.last_use, w->analysis.variables[s->variable->index].last_mention);
         write_simple(w, s);
      }
      if (s->next && s->kind != TREE_JUMP && f->escape_count != escapes)
         guard_rest(w, &list, s, escapes);
   }
   while (list.braces--)
      close_brace(w, scope);
}

void hlsl_body(struct writer *w, const struct tree_statement *list)
{
   write_list(w, list, 0);
   hlsl_flush(w);
   if (w->function->result && !final_jump(list))
      write_jump(w, &(struct tree_statement){TREE_JUMP, .label = w->function->block}, 0);
}
