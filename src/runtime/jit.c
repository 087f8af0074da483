#include "runtime/jit.h"

#include <stdlib.h>

#include "runtime/x86/generate.h"

enum {
   /* Generating code for a longer plan would hold up a draw for too long. */
   MOST_STEPS = 200000,
   /* A program that has used more states of its textures gets code that serves any. */
   MOST_CODES = 32,
};

struct jit_code {
   struct jit_code *next;
   unsigned number; /* from 1, as they were made */
   struct arena arena;
   const struct plan *plan;
   struct sampler_key *keys; /* NULL if it serves any */
   struct x86_code x86;
   char *memory;
};

/* It lies before the part that the code knows. */
struct frame {
   const struct jit_code *code;
   const struct batch *batch;
   struct x86_frame x86;
};

static struct x86_target this_machine(void)
{
   return (struct x86_target){.isa = isa_in_use(), .is_64_bit = sizeof(void *) == 8};
}

void jit_init(struct jit *jit, const struct plan *plan)
{
   jit->plan = plan;
   lock_init(&jit->lock);
   if (!HAS_JIT)
      jit->failure = "there is no code generator for this processor";
   else if (plan->steps.count > MOST_STEPS)
      jit->failure = "the shader is too long to be worth compiling";
}

static void free_code(struct jit_code *code)
{
   if (code->memory)
      executable_free(code->memory, code->x86.size);
   arena_free(&code->arena);
   free(code);
}

void jit_finish(struct jit *jit)
{
   for (struct jit_code *code = jit->codes, *next; code; code = next) {
      next = code->next;
      free_code(code);
   }
   lock_finish(&jit->lock);
}

/* ---- Finding code ---- */

struct request {
   struct jit_code *code;
   const struct unit *units;
};

static void generate(struct compiler *c, void *data)
{
   const struct request *request = data;
   struct jit_code *code = request->code;
   unsigned count = code->plan->signature.samplers.count;
   if (code->number < MOST_CODES)
      code->keys = ARENA_ARRAY(c->arena, struct sampler_key, count);
   for (unsigned i = 0; code->keys && i < count; i++)
      code->keys[i] = x86_sampler_key(&request->units[i]);
   code->x86 = x86_generate(c, this_machine(), code->plan, code->keys);
   code->memory = executable_copy(code->x86.bytes, code->x86.size);
}

/* Returns NULL, or why it failed. */
static const char *add_code(struct jit *jit, const struct unit *units)
{
   struct jit_code *code = calloc(1, sizeof *code), *last = jit->codes;
   if (!code)
      return "out of memory";
   *code =
      (struct jit_code){.next = last, .number = last ? last->number + 1 : 1, .plan = jit->plan};
   bool had_memory = compiler_run(&code->arena, &(struct arbsl_log){0}, NULL, generate,
                                  &(struct request){code, units});
   if (code->memory) {
      jit->codes = code;
      return NULL;
   }
   free_code(code);
   return had_memory ? "the system refuses executable memory" : "out of memory";
}

static bool serves(const struct jit_code *code, const struct unit *units)
{
   for (unsigned i = 0; i < code->plan->signature.samplers.count; i++) {
      struct sampler_key key = x86_sampler_key(&units[i]);
      if (memcmp(&key, &code->keys[i], sizeof key) != 0)
         return false;
   }
   return true;
}

static const struct jit_code *search(const struct jit *jit, const struct unit *units)
{
   const struct jit_code *for_any = NULL;
   for (const struct jit_code *code = jit->codes; code; code = code->next) {
      if (code->number == MOST_CODES)
         for_any = code;
      else if (serves(code, units))
         return code;
   }
   return for_any;
}

const struct jit_code *jit_find(struct jit *jit, const struct unit *units)
{
   const struct jit_code *code = search(jit, units);
   if (code || jit->failure)
      return code;
   lock_take(&jit->lock);
   if (!search(jit, units) && !jit->failure)
      jit->failure = add_code(jit, units);
   lock_release(&jit->lock);
   return search(jit, units);
}

/* ---- Running it ---- */

size_t jit_frame_size(const struct jit_code *code)
{
   return offsetof(struct frame, x86) + code->x86.frame_size;
}

static X86_CONVENTION void call_out(struct x86_frame *x86, unsigned index)
{
   const struct frame *frame = (const struct frame *)((char *)x86 - offsetof(struct frame, x86));
   const struct batch *batch = frame->batch;
   const struct step *step = &frame->code->plan->steps.items[index];
   const union step_detail *detail = &step->detail;
   unsigned first = batch->lanes - x86->lanes_left, lanes = x86_lanes(this_machine());
   unsigned end = MIN2(first + frame->code->x86.group_lanes, (batch->lanes + lanes - 1) & -lanes);
   if (step->op == STEP_ARRAY) {
      step_ARRAY(batch->rows, detail->array.access, detail->array.first_row, detail->array.size,
                 first, end);
      return;
   }
   const struct texture_unit *unit = batch->units[detail->lookup.unit];
   unit->sample(unit, detail->lookup.form, batch->rows, first, end);
}

static void fill_given(const struct x86_given *given, uint64_t *place, size_t pair_count,
                       const int *parameters, const char *units)
{
   const uint64_t both_lanes = 0x100000001;
   uint64_t pair = given->bits, step = 0;
   uint32_t word;
   switch (given->kind) {
   case GIVEN_CONSTANT:
      break;
   case GIVEN_PARAMETER:
      pair = (uint32_t)parameters[given->bits] * both_lanes;
      break;
   case GIVEN_UNIT_WORD:
      memcpy(&word, units + given->bits, sizeof word);
      pair = word * both_lanes;
      break;
   case GIVEN_UNIT_POINTER:
      memcpy(&pair, units + given->bits, sizeof(void *));
      break;
   case GIVEN_PARAMETERS:
      pair = (uintptr_t)parameters;
      break;
   case GIVEN_LANE_NUMBERS:
      pair = given->bits * both_lanes + (UINT64_C(1) << 32);
      step = 2 * both_lanes;
      break;
   }
   for (size_t i = 0; i < pair_count; i++, pair += step)
      place[i] = pair;
}

/* A sanitizer would look for the function's type in the bytes before it. */
#ifdef __clang__
__attribute__((no_sanitize("function")))
#endif
static void
call_code(const char *entry, struct frame *frame)
{
   ((x86_function *)entry)(&frame->x86);
}

void jit_prepare(const struct jit_code *code, void *bytes, const int *parameters,
                 const struct unit *units)
{
   struct frame *frame = bytes;
   frame->code = code;
   frame->x86.call_out = call_out;
   size_t pair_count = x86_lanes(this_machine()) / 2;
   VECTOR_FOREACH (given, &code->x86.givens)
      fill_given(given, (uint64_t *)((char *)&frame->x86 + given->offset), pair_count, parameters,
                 (const char *)units);
   call_code(code->memory, frame);
}

void jit_run(const struct jit_code *code, void *bytes, struct batch *batch)
{
   struct frame *frame = bytes;
   frame->batch = batch;
   frame->x86.group_rows = (char *)batch->rows;
   frame->x86.lanes_left = (int)batch->lanes;
   frame->x86.iteration_limit = batch->turn_limit;
   frame->x86.overrun_loop = 0;
   call_code(code->memory + code->x86.batch_entry, frame);
   batch->overrun_loop = frame->x86.overrun_loop;
}
