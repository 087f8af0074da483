/* Compiles, links and translates one program. */
#include <stdatomic.h>

#include "cli/compile.h"
#include "util/debug.h"

/* They point to `length`, which this sets. */
static struct arbsl_compile_options options_of(struct job *job, const struct shader *shader,
                                               int *length)
{
   string_list defines = {0};
   VECTOR_FOREACH (define, &job->settings->defines)
      VECTOR_PUSH(job->arena, &defines, *define);
   VECTOR_FOREACH (define, &shader->defines)
      VECTOR_PUSH(job->arena, &defines, *define);
   *length = (int)shader->source.length;
   return (struct arbsl_compile_options){
      .size = sizeof(struct arbsl_compile_options),
      .stage = shader->source.stage,
      .strings = &shader->source.text,
      .lengths = length,
      .string_count = 1,
      .name = shader->name,
      .first_line = shader->source.first_line,
      .language = shader->source.language,
      .disabled_extensions = job->settings->target ? job->settings->target->disabled_extensions : 0,
      .defines = defines.items,
      .define_count = defines.count,
      .include = include_file,
      .include_user = job,
      .prologue = shader->prologue,
      .lenient = job->settings->lenient,
   };
}

struct arbsl_preprocessed *preprocess_shader(struct job *job, const struct shader *shader)
{
   int length;
   struct arbsl_compile_options options = options_of(job, shader, &length);
   return checked(arbsl_preprocess(&options));
}

struct arbsl_shader *compile_shader(struct job *job, const struct shader *shader,
                                    const struct arbsl_trace *trace)
{
   int length;
   struct arbsl_compile_options options = options_of(job, shader, &length);
   options.trace = trace;
   return checked(arbsl_compile(&options));
}

bool has_word(const struct arbsl_preprocessed *preprocessed, enum arbsl_word_list list,
              const char *word)
{
   const char *next;
   for (size_t i = 0; (next = arbsl_preprocessed_word(preprocessed, list, i)); i++)
      if (!strcmp(next, word))
         return true;
   return false;
}

static struct arbsl_program *link_shaders(const struct job *job,
                                          struct arbsl_shader *const *shaders,
                                          const struct arbsl_trace *trace)
{
   return checked(arbsl_link(&(struct arbsl_link_options){
      .size = sizeof(struct arbsl_link_options),
      .shaders = shaders,
      .shader_count = job->shaders.count,
      .trace = trace,
      .lenient = job->settings->lenient,
   }));
}

static atomic_bool leniency_would_help;

static void try_leniently(struct job job)
{
   struct settings settings = *job.settings;
   if (settings.lenient || leniency_would_help)
      return;
   settings.lenient = true;
   job.settings = &settings;
   struct arbsl_shader **shaders = ARENA_ARRAY(job.arena, struct arbsl_shader *, job.shaders.count);
   bool succeeds = true;
   for (unsigned i = 0; i < job.shaders.count && succeeds; i++) {
      shaders[i] = compile_shader(&job, &job.shaders.items[i], NULL);
      succeeds = !arbsl_log_failed(arbsl_shader_log(shaders[i]));
   }
   struct arbsl_program *program =
      succeeds && !settings.check ? link_shaders(&job, shaders, NULL) : NULL;
   if (succeeds && !(program && arbsl_log_failed(arbsl_program_log(program))))
      leniency_would_help = true;
   arbsl_program_free(program);
   for (unsigned i = 0; i < job.shaders.count; i++)
      arbsl_shader_free(shaders[i]);
}

void suggest_leniency(void)
{
   if (leniency_would_help)
      fputs("arbsl: a shader that failed would compile with --lenient, or ARBSL_GLSL=lenient\n",
            stderr);
}

static enum status link_and_translate(const struct job *job, struct arbsl_shader *const *shaders,
                                      bool *may_be_forgiven)
{
   struct arbsl_program *program = link_shaders(job, shaders, debug_trace());
   *may_be_forgiven = arbsl_log_may_be_forgiven(arbsl_program_log(program));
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
   bool may_be_forgiven = false;
   for (unsigned i = 0; i < count; i++) {
      const char *name = job->shaders.items[i].name;
      shaders[i] = compile_shader(job, &job->shaders.items[i], debug_trace());
      const struct arbsl_log *log = arbsl_shader_log(shaders[i]);
      if (arbsl_log_failed(log)) {
         report_cg(job, name);
         may_be_forgiven |= arbsl_log_may_be_forgiven(log);
         status = STATUS_FAILED;
      }
      /* The two stages of one file share the faults of what they have in common. */
      if (!i || name != job->shaders.items[i - 1].name ||
          strcmp(arbsl_log_text(log), arbsl_log_text(arbsl_shader_log(shaders[i - 1]))) != 0)
         report(job, log, name);
   }
   if (status == STATUS_OK && !job->settings->check)
      status = link_and_translate(job, shaders, &may_be_forgiven);
   for (unsigned i = 0; i < count; i++)
      arbsl_shader_free(shaders[i]);
   if (may_be_forgiven)
      try_leniently(*job);
   return status;
}
