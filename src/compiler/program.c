#include "compiler/program.h"

#include <stdlib.h>

#include "compiler/glsl/link.h"
#include "compiler/std140.h"
#include "compiler/tree/tree.h"

struct link_job {
   struct arbsl_program *program;
   struct arbsl_link_options options;
};

static void run_linker(struct compiler *c, void *data)
{
   struct link_job *job = data;
   c->is_lenient = job->options.lenient;
   link_program(c, job->program, &job->options);
}

struct arbsl_program *arbsl_link(const struct arbsl_link_options *options)
{
   struct arbsl_program *program = calloc(1, sizeof *program);
   if (!program)
      return NULL;
   struct link_job job = {.program = program};
   read_grown_options(&job.options, sizeof job.options,
                      offsetof(struct arbsl_link_options, output_bindings), options);
   if (!compiler_run(&program->arena, &program->log, job.options.trace, run_linker, &job)) {
      arbsl_program_free(program);
      return NULL;
   }
   /* A program that failed has no stages and no variables. */
   if (arbsl_log_failed(&program->log)) {
      memset(program->trees, 0, sizeof program->trees);
      memset(program->variables, 0, sizeof program->variables);
      program->blocks.count = program->uniform_count = program->features = 0;
   }
   return program;
}

void arbsl_program_free(struct arbsl_program *program)
{
   if (!program)
      return;
   VECTOR_FOREACH (shader, &program->shaders)
      arbsl_shader_free(*shader);
   arena_free(&program->arena);
   free(program);
}

const struct arbsl_log *arbsl_program_log(const struct arbsl_program *program)
{
   return program ? &program->log : &out_of_memory_log;
}

void program_require_linked(struct compiler *c, const struct arbsl_program *program)
{
   if (!program)
      compiler_fail(c, (struct position){0}, "the program is NULL, as when memory ran out");
   if (arbsl_log_failed(&program->log))
      compiler_fail(c, (struct position){0}, "the program did not link");
}

bool arbsl_program_has_stage(const struct arbsl_program *program, enum arbsl_stage stage)
{
   return (size_t)stage < COUNT_OF(program->trees) && program->trees[stage];
}

const struct arbsl_variable *arbsl_program_variable(const struct arbsl_program *program,
                                                    enum arbsl_interface list, size_t index)
{
   if ((size_t)list >= COUNT_OF(program->variables) || index >= program->variables[list].count)
      return NULL;
   return &program->variables[list].items[index];
}

const union arbsl_scalar *arbsl_program_uniforms(const struct arbsl_program *program, size_t *count)
{
   if (count)
      *count = program->uniform_count;
   return program->uniforms;
}

const struct arbsl_block *arbsl_program_block(const struct arbsl_program *program, size_t index)
{
   return index < program->blocks.count ? &program->blocks.items[index] : NULL;
}

void arbsl_program_read_block(const struct arbsl_program *program, const struct arbsl_block *block,
                              const void *bytes, union arbsl_scalar *values)
{
   std140_read(block, program->variables[ARBSL_UNIFORMS].items, bytes, values);
}

unsigned arbsl_program_features(const struct arbsl_program *program)
{
   return program->features;
}

void program_make_instance_uniform(struct arbsl_program *program)
{
   const struct tree_shader *tree = program->trees[ARBSL_STAGE_VERTEX];
   for (unsigned i = 0; tree && i < tree->variables.count; i++) {
      struct tree_variable *variable = (struct tree_variable *)tree->variables.items[i];
      if (variable->storage == STORAGE_INPUT && variable->location == ATTRIBUTE_INSTANCE_ID) {
         variable->storage = STORAGE_UNIFORM;
         variable->location = program->uniform_count;
         program->has_instance_uniform = true;
      }
   }
   program->uniform_count += program->has_instance_uniform;
}
