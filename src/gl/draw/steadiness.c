#include "gl/draw/steadiness.h"

#include <stdlib.h>

#include "compiler/program.h"
#include "gl/draw/variant.h"
#include "util/hash.h"

enum {
   FEW_VALUES = 4, /* of one uniform, which are compiled for at once */
   SETTLING_DRAWS = 32,
   SETTLING_FRAMES = 8,
};

struct pinned_values {
   unsigned count;
   uint32_t values[FEW_VALUES];
};

static bool has_had(const struct pinned_values *history, union arbsl_scalar value)
{
   for (unsigned i = 0; i < history->count; i++)
      if (history->values[i] == value.u)
         return true;
   return false;
}

/* No ARB program samples without its unit, and there are only so many units. */
static bool is_sampler(const struct executable *executable, unsigned index)
{
   for (size_t i = 0; i < executable->sampler_count; i++)
      if (executable->slots[i].first_value == index)
         return true;
   return false;
}

static bool start_histories(struct steadiness *s, size_t count)
{
   if (!s->histories && (s->histories = calloc(count, sizeof *s->histories + sizeof(bool))))
      s->is_restless = (bool *)(s->histories + count);
   return s->histories;
}

bool note_variant(struct steadiness *s, const struct executable *executable,
                  const struct variant *variant)
{
   for (size_t i = 0; i < variant->pin_count; i++) {
      struct pin pin = variant->pins[i];
      if (is_sampler(executable, pin.index))
         continue;
      if (!start_histories(s, executable->program->uniform_count))
         return false;
      struct pinned_values *history = &s->histories[pin.index];
      if (history->count < FEW_VALUES && !has_had(history, pin.value))
         history->values[history->count++] = pin.value.u;
   }
   return true;
}

static struct waiting_set *find_waiting(struct steadiness *s, uint64_t hash, unsigned long frame)
{
   for (struct waiting_set *set = s->waiting; set < s->waiting + WAITING_SETS; set++)
      if (set->hash == hash)
         return set;
   struct waiting_set *set = &s->waiting[s->next_waiting++ % WAITING_SETS];
   *set = (struct waiting_set){.hash = hash, .frame = frame};
   return set;
}

/* Several sets may settle side by side, as when each object has its own number of lights. */
static bool has_settled(struct steadiness *s, uint64_t hash, unsigned long frame)
{
   struct waiting_set *set = find_waiting(s, hash, frame);
   if (frame - set->frame > SETTLING_FRAMES)
      set->score = 0;
   set->score += frame == set->frame ? 1 : SETTLING_DRAWS / SETTLING_FRAMES;
   set->frame = frame;
   if (set->score < SETTLING_DRAWS)
      return false;
   set->score = 0;
   return true;
}

static uint64_t hash_word(uint64_t hash, uint32_t word)
{
   return hash_more(hash, (const char *)&word, sizeof word);
}

uint64_t find_restless(struct steadiness *s, const struct executable *executable,
                       unsigned long frame)
{
   const uint64_t none = hash_bytes("", 0);
   uint64_t uniforms = none, values = none;
   for (unsigned i = 0; s->histories && i < executable->program->uniform_count; i++) {
      const struct pinned_values *history = &s->histories[i];
      s->is_restless[i] = history->count == FEW_VALUES && !has_had(history, executable->values[i]);
      if (s->is_restless[i]) {
         uniforms = hash_word(uniforms, i);
         values = hash_word(values, executable->values[i].u);
      }
   }
   return uniforms == none || has_settled(s, uniforms ^ values << 1, frame) ? 0 : uniforms;
}

void steadiness_finish(struct steadiness *s)
{
   free(s->histories);
}
