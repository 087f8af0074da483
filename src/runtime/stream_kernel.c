/* Makes the kernels of the public API, and sets their uniforms by name. */
#include "runtime/stream_kernel.h"

#include <stdio.h>
#include <stdlib.h>

#include "compiler/program.h"
#include "compiler/std140.h"
#include "util/pool.h"

bool stream_fail(struct arbsl_kernel *kernel, const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   vsnprintf(kernel->error, sizeof kernel->error, format, arguments);
   va_end(arguments);
   return false;
}

bool stream_is_usable(struct arbsl_kernel *kernel)
{
   return kernel->binding || stream_fail(kernel, "the kernel could not be made: see its log");
}

bool stream_run_jobs(struct arbsl_kernel *kernel, size_t count,
                     void (*job)(void *data, size_t index, unsigned worker), void *data)
{
   binding_update(kernel->binding, kernel->uniforms, kernel->state, kernel->samplers);
   pool_for(count, job, data);
   const char *warning = binding_warning(kernel->binding);
   return !warning || stream_fail(kernel, "%s", warning);
}

/* ---- Kernels ---- */

static float initial_state(struct state_component state)
{
   unsigned side = state_infos[state.uniform].matrix_side;
   return side && state.offset % (side * side) % (side + 1) == 0;
}

struct request {
   struct arbsl_kernel *kernel;
   const struct arbsl_program *program;
};

static void copy_blocks(struct arena *arena, struct arbsl_kernel *kernel,
                        const struct arbsl_program *program)
{
   VECTOR_FOREACH (block, &program->blocks) {
      VECTOR_PUSH(arena, &kernel->blocks, *block);
      VECTOR_LAST(&kernel->blocks).name = arena_strdup(arena, block->name);
   }
   if (kernel->blocks.count)
      kernel->members =
         arena_copy(arena, program->variables[ARBSL_UNIFORMS].items,
                    program->variables[ARBSL_UNIFORMS].count * sizeof *kernel->members);
}

static void make_values(struct compiler *c, void *data)
{
   const struct request *request = data;
   struct arbsl_kernel *kernel = request->kernel;
   const struct signature *signature = kernel->signature;
   kernel->variables = list_variables(c, request->program, kernel->stage);
   copy_blocks(c->arena, kernel, request->program);

   size_t count;
   const union arbsl_scalar *uniforms = arbsl_program_uniforms(request->program, &count);
   kernel->uniforms = arena_copy(c->arena, uniforms, count * sizeof *uniforms);
   kernel->samplers = ARENA_ARRAY(c->arena, struct arbsl_sampler, signature->samplers.count);
   kernel->inputs = ARENA_ARRAY(c->arena, struct column, signature->inputs.count);
   kernel->state = ARENA_ARRAY(c->arena, float, signature->state.count);
   for (unsigned i = 0; i < signature->state.count; i++)
      kernel->state[i] = initial_state(signature->state.items[i]);
}

/* Returns false if memory ran out. */
static bool prepare(struct arbsl_kernel *kernel, const struct arbsl_program *program,
                    const struct arbsl_kernel_options *options)
{
   kernel->stage = options->stage;
   kernel->kernel = kernel_create(program, &(struct kernel_options){
                                              .stage = options->stage,
                                              .tier = (enum kernel_tier)options->tier,
                                              .trace = options->trace,
                                           });
   if (!kernel->kernel || arbsl_log_failed(kernel_log(kernel->kernel)))
      return kernel->kernel;
   kernel->signature = kernel_signature(kernel->kernel);
   kernel->binding = binding_create(kernel->kernel);
   return kernel->binding && compiler_run(&kernel->arena, &(struct arbsl_log){0}, NULL, make_values,
                                          &(struct request){kernel, program});
}

struct arbsl_kernel *arbsl_kernel_create(const struct arbsl_program *program,
                                         const struct arbsl_kernel_options *options)
{
   struct arbsl_kernel_options o;
   read_options(&o, sizeof o, options);
   struct arbsl_kernel *kernel = calloc(1, sizeof *kernel);
   if (kernel && prepare(kernel, program, &o))
      return kernel;
   arbsl_kernel_free(kernel);
   return NULL;
}

const struct arbsl_log *arbsl_kernel_log(const struct arbsl_kernel *kernel)
{
   return kernel ? kernel_log(kernel->kernel) : &out_of_memory_log;
}

const char *arbsl_kernel_why_interpreted(const struct arbsl_kernel *kernel)
{
   const char *failure = kernel_native_failure(kernel->kernel);
   return failure || kernel_is_native(kernel->kernel) ? failure : "it has not been compiled yet";
}

const char *arbsl_kernel_error(const struct arbsl_kernel *kernel)
{
   return kernel->error;
}

void arbsl_kernel_free(struct arbsl_kernel *kernel)
{
   if (!kernel)
      return;
   binding_free(kernel->binding);
   kernel_free(kernel->kernel);
   arena_free(&kernel->arena);
   free(kernel);
}

/* ---- Uniforms ---- */

/* Whether `name` is the variable's, perhaps with the index of an element. */
static bool names(const char *name, const struct named_variable *variable, unsigned *offset)
{
   size_t length = strlen(variable->name);
   if (strncmp(name, variable->name, length) != 0)
      return false;
   *offset = 0;
   if (name[length] != '[')
      return !name[length];
   char *end;
   const char *digits = name + length + 1;
   unsigned long element = strtoul(digits, &end, 10);
   *offset = element * variable->element_size;
   return end > digits && !strcmp(end, "]") && element < variable->size / variable->element_size;
}

static const struct named_variable *find_uniform(struct arbsl_kernel *kernel, const char *name,
                                                 bool is_sampler, unsigned *offset)
{
   if (!stream_is_usable(kernel))
      return NULL;
   VECTOR_FOREACH (variable, &kernel->variables)
      if ((variable->storage == STORAGE_UNIFORM || variable->storage == STORAGE_STATE) &&
          (variable->base == ARBSL_SAMPLER) == is_sampler && names(name, variable, offset))
         return variable;
   stream_fail(kernel, "there is no active %s '%s'", is_sampler ? "sampler" : "uniform", name);
   return NULL;
}

bool arbsl_kernel_set_uniform(struct arbsl_kernel *kernel, const char *name, const void *values,
                              size_t count)
{
   unsigned offset;
   const struct named_variable *variable = find_uniform(kernel, name, false, &offset);
   if (!variable)
      return false;
   /* An array's inactive elements are dropped, as OpenGL drops them. */
   bool is_array = variable->size > variable->element_size;
   if (!count || count % variable->element_size)
      return stream_fail(kernel, "'%s' takes %u values%s, not %zu", name, variable->element_size,
                         is_array ? " for each element" : "", count);
   count = MIN2(count, variable->size - offset);

   if (variable->storage == STORAGE_STATE) {
      VECTOR_FOREACH (state, &kernel->signature->state)
         if (state->uniform == variable->location && state->offset - offset < count)
            kernel->state[state - kernel->signature->state.items] =
               ((const float *)values)[state->offset - offset];
      return true;
   }
   union arbsl_scalar *uniforms = kernel->uniforms + variable->location + offset;
   memcpy(uniforms, values, count * sizeof *uniforms);
   for (size_t i = 0; variable->base == ARBSL_BOOL && i < count; i++)
      uniforms[i].i = uniforms[i].i != 0;
   return true;
}

bool arbsl_kernel_set_block(struct arbsl_kernel *kernel, const char *name, const void *bytes,
                            size_t size)
{
   if (!stream_is_usable(kernel))
      return false;
   VECTOR_FOREACH (block, &kernel->blocks) {
      if (strcmp(block->name, name) != 0)
         continue;
      if (size < block->size)
         return stream_fail(kernel, "'%s' takes %zu bytes, not %zu", name, block->size, size);
      std140_read(block, kernel->members, bytes, kernel->uniforms);
      return true;
   }
   return stream_fail(kernel, "there is no block '%s'", name);
}

bool arbsl_kernel_set_sampler(struct arbsl_kernel *kernel, const char *name,
                              const struct arbsl_sampler *sampler)
{
   unsigned offset;
   const struct named_variable *variable = find_uniform(kernel, name, true, &offset);
   if (!variable)
      return false;
   struct arbsl_sampler copy;
   read_grown_options(&copy, sizeof copy, offsetof(struct arbsl_sampler, max_anisotropy), sampler);
   VECTOR_FOREACH (use, &kernel->signature->samplers)
      if (use->uniform == variable->location + offset)
         kernel->samplers[use - kernel->signature->samplers.items] = copy;
   return true;
}
