/* Runs batches of a kernel, in whichever tier is ready. */
#include <stdalign.h>
#include <stdlib.h>

#include "runtime/kernel_private.h"
#include "runtime/raster/scratch.h"
#include "runtime/sampler.h"
#include "util/float_mode.h"
#include "util/pool.h"

enum {
   /* Each batch that overruns halves the draw's limit, or an endless loop would take hours. */
   MAX_HALVINGS = 10,
   STEPS_PER_ITERATION = 16, /* a guess */
   STEPS_PER_NOTE = 10000,   /* so that workers seldom write to the kernel that they share */
};

struct worker {
   uint64_t prepared_draw; /* the one whose parameters its registers hold */
   uint64_t unnoted_steps;
   union row rows[];
};

struct binding {
   struct kernel *kernel;
   void (*interpret)(const struct bytecode *code, struct batch *batch);
   uint64_t draw;
   atomic_uint halvings, overrun_loop;

   union arbsl_scalar *parameters;
   struct unit *units;
   const struct texture_unit **unit_list;
   char *workers;
   size_t worker_size;

   const struct jit_code *generated; /* for this draw, or NULL */
   struct scratch frames;            /* of that code, for each worker */
};

static size_t aligned(size_t size)
{
   return (size + alignof(union row) - 1) & -alignof(union row);
}

struct binding *binding_create(struct kernel *kernel)
{
   const struct plan *plan = kernel->plan;
   size_t unit_count = plan->signature.samplers.count;
   size_t worker_size = sizeof(struct worker) + kernel->bytecode.frame_size;
   struct binding *binding =
      calloc(1, sizeof *binding + unit_count * (sizeof(struct unit) + sizeof(struct unit *)) +
                   plan->parameters.cell_count * sizeof(union arbsl_scalar) + alignof(union row) +
                   pool_size() * worker_size);
   if (!binding)
      return NULL;
   binding->kernel = kernel;
   binding->interpret = ISA_CHOOSE(bytecode_run);
   binding->units = (struct unit *)(binding + 1);
   binding->unit_list = (const struct texture_unit **)(binding->units + unit_count);
   binding->parameters = (union arbsl_scalar *)(binding->unit_list + unit_count);
   char *rest = (char *)(binding->parameters + plan->parameters.cell_count);
   binding->workers = rest + (aligned((uintptr_t)rest) - (uintptr_t)rest);
   binding->worker_size = worker_size;
   for (size_t i = 0; i < unit_count; i++)
      binding->unit_list[i] = &binding->units[i].base;
   return binding;
}

static void find_generated_code(struct binding *binding)
{
   const struct jit_code *code = jit_find(&binding->kernel->jit, binding->units);
   bool has_frames = code && scratch_reserve(&binding->frames, pool_size(), jit_frame_size(code));
   binding->generated = has_frames ? code : NULL;
}

void binding_update(struct binding *binding, const union arbsl_scalar *uniforms, const float *state,
                    const struct arbsl_sampler *samplers)
{
   const struct plan *plan = binding->kernel->plan;
   float_mode mode = float_mode_enter();
   preshader_run(&plan->parameters, uniforms, state, binding->parameters);
   for (unsigned i = 0; i < plan->signature.samplers.count; i++)
      unit_bind(&binding->units[i], plan->signature.samplers.items[i].target, &samplers[i],
                binding->kernel->filters_in_bytes);
   if (binding->kernel->tier == TIER_JIT)
      find_generated_code(binding);
   float_mode_leave(mode);
   binding->draw++;
   atomic_store_explicit(&binding->halvings, 0, memory_order_relaxed);
   atomic_store_explicit(&binding->overrun_loop, 0, memory_order_relaxed);
}

static struct worker *get_worker(const struct binding *binding, unsigned worker)
{
   return (struct worker *)(binding->workers + worker * binding->worker_size);
}

union row *binding_inputs(struct binding *binding, unsigned worker)
{
   return get_worker(binding, worker)->rows + LOOKUP_ROWS;
}

const union row *binding_outputs(const struct binding *binding, unsigned worker)
{
   return get_worker(binding, worker)->rows + plan_first_output_row(binding->kernel->plan);
}

static void interpret(struct binding *binding, struct worker *worker, struct batch *batch)
{
   const struct bytecode *code = &binding->kernel->bytecode;
   if (worker->prepared_draw != binding->draw)
      bytecode_prepare(code, batch);
   worker->prepared_draw = binding->draw;
   binding->interpret(code, batch);

   worker->unnoted_steps += code->count + (uint64_t)batch->turns * STEPS_PER_ITERATION;
   if (worker->unnoted_steps >= STEPS_PER_NOTE) {
      kernel_note_work(binding->kernel, worker->unnoted_steps);
      worker->unnoted_steps = 0;
   }
}

static void run_generated(struct binding *binding, unsigned index, struct batch *batch)
{
   const struct jit_code *code = binding->generated;
   struct worker *worker = get_worker(binding, index);
   char *frame = (char *)binding->frames.bytes + index * jit_frame_size(code);
   if (worker->prepared_draw != binding->draw)
      jit_prepare(code, frame, batch->parameters, binding->units);
   worker->prepared_draw = binding->draw;
   jit_run(code, frame, batch);
}

void binding_run(struct binding *binding, unsigned worker, unsigned lanes)
{
   if (!lanes)
      return;
   unsigned halvings = binding->halvings;
   struct batch batch = {.rows = get_worker(binding, worker)->rows,
                         .parameters = &binding->parameters->i,
                         .units = binding->unit_list,
                         .lanes = lanes,
                         .turn_limit = MAX_ITERATIONS >> halvings};
   native_function *function = binding->kernel->function;
   if (binding->generated)
      run_generated(binding, worker, &batch);
   else if (function)
      function(&batch);
   else
      interpret(binding, get_worker(binding, worker), &batch);

   if (batch.overrun_loop) {
      atomic_compare_exchange_strong(&binding->overrun_loop, &(unsigned){0}, batch.overrun_loop);
      atomic_compare_exchange_strong(&binding->halvings, &halvings,
                                     MIN2(halvings + 1, MAX_HALVINGS));
   }
}

const char *binding_warning(const struct binding *binding)
{
   unsigned loop = binding->overrun_loop;
   return loop ? binding->kernel->overrun_warnings[loop - 1] : NULL;
}

void binding_free(struct binding *binding)
{
   if (binding)
      scratch_free(&binding->frames);
   free(binding);
}
