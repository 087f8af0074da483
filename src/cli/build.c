/* Compiles, links and translates one program. */
#include "cli/compile.h"
#include "util/debug.h"

static struct arbsl_shader *compile(const struct job *job, unsigned index)
{
   const struct shader_source *source = &job->shaders.items[index];
   return checked(arbsl_compile(&(struct arbsl_compile_options){
      SHADER_SOURCE_OPTIONS(source),
      .name = job->shader_names.items[index],
      .defines = job->settings->defines.items,
      .define_count = job->settings->defines.count,
      .trace = debug_trace(),
   }));
}

static enum status link_and_translate(const struct job *job, struct arbsl_shader *const *shaders)
{
   struct arbsl_program *program = checked(arbsl_link(&(struct arbsl_link_options){
      .size = sizeof(struct arbsl_link_options),
      .shaders = shaders,
      .shader_count = job->shaders.count,
      .trace = debug_trace(),
   }));
   enum status status = report(job, arbsl_program_log(program), job->name)
                           ? job->settings->target->translate(job, program)
                           : STATUS_FAILED;
   arbsl_program_free(program);
   return status;
}

enum status build(struct job *job)
{
   unsigned count = job->shaders.count;
   struct arbsl_shader **shaders = ARENA_ARRAY(job->arena, struct arbsl_shader *, count);
   enum status status = STATUS_OK;
   for (unsigned i = 0; i < count; i++) {
      shaders[i] = compile(job, i);
      if (!report(job, arbsl_shader_log(shaders[i]), job->shader_names.items[i]))
         status = STATUS_FAILED;
   }
   if (status == STATUS_OK && !job->settings->check)
      status = link_and_translate(job, shaders);
   for (unsigned i = 0; i < count; i++)
      arbsl_shader_free(shaders[i]);
   return status;
}
