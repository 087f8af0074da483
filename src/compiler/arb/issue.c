#include "compiler/arb/issue.h"

struct queue {
   struct step *first, *last;
   unsigned count;
};

struct issuer {
   struct queue ready[STEP_KIND_COUNT];
   unsigned outputs[STEP_KIND_COUNT]; /* they come last, and pair only with each other */
};

static void make_ready(struct issuer *s, struct step *step)
{
   struct queue *queue = &s->ready[step->kind];
   if (step->is_output) {
      s->outputs[step->kind]++;
      return;
   }
   step->next = NULL;
   *(queue->count++ ? &queue->last->next : &queue->first) = step;
   queue->last = step;
}

/* NULL if none of that kind is ready. */
static struct step *take(struct issuer *s, enum step_kind kind)
{
   struct queue *queue = &s->ready[kind];
   struct step *step = queue->count ? queue->first : NULL;
   if (step) {
      queue->first = step->next;
      queue->count--;
   }
   return step;
}

static void finish(struct issuer *s, const struct step *step)
{
   for (unsigned i = 0; step && i < step->followers.count; i++)
      if (!--step->followers.items[i]->waiting)
         make_ready(s, step->followers.items[i]);
}

/* A function moves wholly to the alpha unit only when something else wants both. */
static enum step_kind find_alpha_kind(const struct issuer *s)
{
   const struct queue *ready = s->ready;
   unsigned for_rgb = ready[STEP_RGB].count + ready[STEP_SCALAR].count;
   if (for_rgb && ready[STEP_ALPHA].count)
      return STEP_ALPHA;
   if (for_rgb && ready[STEP_FUNCTION].count &&
       ready[STEP_FUNCTION].count + ready[STEP_BOTH].count > 1)
      return STEP_FUNCTION;
   return for_rgb > 1 && ready[STEP_SCALAR].count ? STEP_SCALAR : STEP_FREE;
}

static bool issue_arithmetic(struct issuer *s)
{
   static const enum step_kind alone[] = {STEP_BOTH, STEP_RGB, STEP_SCALAR, STEP_FUNCTION,
                                          STEP_ALPHA};
   enum step_kind alpha_kind = find_alpha_kind(s);
   struct step *alpha = alpha_kind == STEP_FREE ? NULL : take(s, alpha_kind), *other = NULL;
   for (size_t i = alpha != NULL; i < COUNT_OF(alone) && !other; i++)
      other = take(s, alone[i]);
   finish(s, other);
   finish(s, alpha);
   return other;
}

static void issue_lookups(struct issuer *s)
{
   for (enum step_kind kind = STEP_LOOKUP; kind <= STEP_KILL; kind++) {
      struct queue group = s->ready[kind];
      s->ready[kind].count = 0;
      for (const struct step *step = group.first; group.count--; step = step->next)
         finish(s, step);
   }
}

struct issue_count count_issues(const struct arb_unit *unit, struct step *first)
{
   struct issuer s = {0};
   unsigned lookups = 0;
   for (struct step *step = first, *next; step; step = next) {
      next = step->next;
      lookups += step->kind == STEP_LOOKUP;
      if (!step->waiting)
         make_ready(&s, step);
   }

   struct issue_count count = {.indirections = 1};
   for (bool has_started = false;;) {
      while (s.ready[STEP_FREE].count)
         finish(&s, take(&s, STEP_FREE));
      unsigned ready = s.ready[STEP_LOOKUP].count;
      bool is_due =
         s.ready[STEP_KILL].count || ready >= unit->lookup_group || (ready && ready == lookups);
      if (!is_due && issue_arithmetic(&s)) {
         count.arithmetic++;
      } else if (is_due || ready) {
         count.indirections += has_started;
         issue_lookups(&s);
      } else {
         break;
      }
      has_started = true;
   }
   count.arithmetic += s.outputs[STEP_BOTH] + s.outputs[STEP_FUNCTION] +
                       MAX2(s.outputs[STEP_RGB] + s.outputs[STEP_SCALAR], s.outputs[STEP_ALPHA]);
   return count;
}
