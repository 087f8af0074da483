/* Makes kernels, and moves the busy ones to native code. */
#include <stdlib.h>

#include "compiler/c/emit.h"
#include "runtime/kernel_private.h"
#include "runtime/settings.h"
#include "util/float_mode.h"
#include "util/os.h"

/* A few milliseconds' worth. Most shaders of most programs never get that far. */
enum { STEPS_WORTH_COMPILING = 500000 };

/* ---- Native code ---- */

/* The process that is compiling in the background. After a fork, that is not this one. */
static atomic_uint building_process;

static void build(struct kernel *kernel)
{
   kernel->native_failure = native_load(kernel->plan, &kernel->native);
   kernel->function = kernel->native.function;
}

static void build_in_background(void *kernel)
{
   build(kernel);
   building_process = 0;
   kernel_free(kernel);
}

/* One kernel compiles at a time. Another that is still busy afterwards will ask again. */
void kernel_note_work(struct kernel *kernel, unsigned steps)
{
   if (kernel->tier != TIER_AUTO || kernel->build_has_started ||
       atomic_fetch_add(&kernel->steps_interpreted, steps) + steps < STEPS_WORTH_COMPILING ||
       atomic_exchange(&building_process, process_number()) == process_number())
      return;
   if (!atomic_exchange(&kernel->build_has_started, true)) {
      kernel->references++;
      if (start_thread(build_in_background, kernel))
         return;
      kernel->references--;
      kernel->native_failure = "no thread could be started";
   }
   building_process = 0;
}

bool kernel_is_native(const struct kernel *kernel)
{
   return kernel->function || (kernel->jit.codes && !kernel->jit.failure);
}

const char *kernel_native_failure(const struct kernel *kernel)
{
   return kernel->tier == TIER_JIT ? kernel->jit.failure : kernel->native_failure;
}

/* ---- Kernels ---- */

struct request {
   struct kernel *kernel;
   const struct arbsl_program *program;
   const struct kernel_options *options;
};

static void prepare(struct compiler *c, void *data)
{
   const struct request *request = data;
   const struct kernel_options *options = request->options;
   struct kernel *kernel = request->kernel;
   const struct plan_options planning = {
      .stage = options->stage,
      .wanted = options->wanted,
      .wanted_count = options->wanted_count,
      .is_fallback = options->is_fallback,
   };
   const struct plan *plan = plan_stage(c, request->program, &planning);
   c_trace(c, options->stage, plan);

   kernel->overrun_warnings = ARENA_ARRAY(c->arena, const char *, plan->loop_places.count);
   for (unsigned i = 0; i < plan->loop_places.count; i++)
      kernel->overrun_warnings[i] = arena_printf(
         c->arena, "%s: warning: a loop in the %s shader was stopped after %d iterations",
         plan->loop_places.items[i], stage_name(options->stage), MAX_ITERATIONS);

   struct bytecode bytecode;
   bytecode_assemble(c, plan, &bytecode);
   kernel->bytecode = bytecode;
   kernel->plan = plan;
}

struct kernel *kernel_create(const struct arbsl_program *program,
                             const struct kernel_options *options)
{
   static const struct plan empty;
   struct kernel *kernel = malloc(sizeof *kernel);
   if (!kernel)
      return NULL;
   *kernel = (struct kernel){
      .plan = &empty,
      .tier = options->tier ? options->tier : runtime_settings()->tier,
      .filters_in_bytes = options->filters_in_bytes,
      .references = 1,
   };

   float_mode mode = float_mode_enter();
   bool had_memory = compiler_run(&kernel->arena, &kernel->log, options->trace, prepare,
                                  &(struct request){kernel, program, options});
   if (kernel->plan == &empty || kernel->tier == TIER_INTERPRETER) {
      kernel->tier = TIER_INTERPRETER;
      kernel->native_failure = "it was not asked for";
   }
   if (kernel->tier == TIER_AUTO && HAS_JIT)
      kernel->tier = TIER_JIT;
   jit_init(&kernel->jit, kernel->plan);
   if (kernel->tier == TIER_NATIVE)
      build(kernel);
   float_mode_leave(mode);
   if (had_memory)
      return kernel;
   kernel_free(kernel);
   return NULL;
}

const struct arbsl_log *kernel_log(const struct kernel *kernel)
{
   return &kernel->log;
}

const struct signature *kernel_signature(const struct kernel *kernel)
{
   return &kernel->plan->signature;
}

void kernel_free(struct kernel *kernel)
{
   if (!kernel || --kernel->references)
      return;
   jit_finish(&kernel->jit);
   native_unload(&kernel->native);
   arena_free(&kernel->arena);
   free(kernel);
}
