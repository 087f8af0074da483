/* Gives a place in the frame to each value that needs one, and reuses those that fall vacant. */
#include "runtime/x86/listing.h"

struct lifetime {
   unsigned first, last; /* lines; `first` counts from 1, so that 0 is "not met yet" */
   value next_to_end;
};

struct layout {
   struct listing *l;
   struct lifetime *lifetimes; /* by value */
   VECTOR(unsigned) loops;     /* the starts of those around the line at hand */
   unsigned *loop_ends;        /* by the line of the start */
   size_t size;
};

static uint32_t extend(struct layout *f)
{
   f->size += x86_vector_bytes(f->l->target);
   return f->size - x86_vector_bytes(f->l->target);
}

/* What a loop takes from outside must last through all its iterations. */
static void touch(struct layout *f, value v, unsigned at)
{
   struct lifetime *lifetime = &f->lifetimes[v];
   if (!value_info(f->l, v)->is_stored)
      return;
   if (!lifetime->first)
      lifetime->first = at + 1;
   for (unsigned i = f->loops.count; i-- && f->loops.items[i] >= lifetime->first;)
      at = f->loop_ends[f->loops.items[i]];
   lifetime->last = MAX2(lifetime->last, at);
}

static void find_lifetimes(struct layout *f)
{
   /* The first walk only finds where the loops end. */
   for (unsigned walk = 0; walk < 2; walk++) {
      for (unsigned at = 0; at < f->l->lines.count; at++) {
         const struct line *line = &f->l->lines.items[at];
         if (line->op == LINE_LOOP)
            VECTOR_PUSH(f->l->arena, &f->loops, at);
         if (line->op == LINE_REPEAT)
            f->loop_ends[VECTOR_POP(&f->loops)] = at;
         if (!walk)
            continue;
         EACH_SOURCE (v, line)
            touch(f, v, at);
         touch(f, line->result, at);
      }
   }
}

static void place_passing_values(struct layout *f)
{
   VECTOR(uint32_t) vacant = {0};
   value *ending = ARENA_ARRAY(f->l->arena, value, f->l->lines.count);
   for (unsigned at = 0; at < f->l->lines.count; at++) {
      value v = f->l->lines.items[at].result;
      struct value_info *info = value_info(f->l, v);
      struct lifetime *lifetime = &f->lifetimes[v];
      if ((info->kind == VALUE_COMPUTED || info->kind == VALUE_VARIABLE) &&
          lifetime->first == at + 1) {
         info->offset = vacant.count ? VECTOR_POP(&vacant) : extend(f);
         lifetime->next_to_end = ending[lifetime->last];
         ending[lifetime->last] = v;
      }
      for (value ended = ending[at]; ended; ended = f->lifetimes[ended].next_to_end)
         VECTOR_PUSH(f->l->arena, &vacant, value_info(f->l, ended)->offset);
   }
}

void x86_lay_out_frame(struct listing *l, struct arena *arena, struct x86_code *code)
{
   struct layout f = {
      .l = l,
      .lifetimes = ARENA_ARRAY(l->arena, struct lifetime, l->values.count),
      .loop_ends = ARENA_ARRAY(l->arena, unsigned, l->lines.count),
      .size = SAVED_REGISTERS_OFFSET + x86_register_count(l->target) * x86_vector_bytes(l->target),
   };
   VECTOR_FOREACH (info, &l->values) {
      if (!info->is_needed || (info->kind != VALUE_GIVEN && info->kind != VALUE_SET_UP))
         continue;
      info->offset = extend(&f);
      if (info->kind == VALUE_GIVEN)
         VECTOR_PUSH(arena, &code->givens,
                     {.kind = info->given, .bits = info->bits, .offset = info->offset});
   }
   find_lifetimes(&f);
   place_passing_values(&f);
   code->frame_size = (f.size + _Alignof(struct x86_frame) - 1) & -_Alignof(struct x86_frame);
}
