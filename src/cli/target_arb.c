/* --target arb and --target nv */
#include "cli/compile.h"
#include "util/debug.h"

static const char *const resource_names[ARBSL_ARB_RESOURCE_COUNT] = {
   [ARBSL_ARB_INSTRUCTIONS] = "instructions", [ARBSL_ARB_ALU_INSTRUCTIONS] = "alu",
   [ARBSL_ARB_TEX_INSTRUCTIONS] = "tex",      [ARBSL_ARB_INDIRECTIONS] = "indirections",
   [ARBSL_ARB_TEMPORARIES] = "temporaries",   [ARBSL_ARB_PARAMETERS] = "parameters",
   [ARBSL_ARB_ATTRIBUTES] = "attributes",
};

static void print_stats(FILE *stream, const struct job *job, const struct arbsl_arb_code *code)
{
   const struct arbsl_arb_profile *profile = job->settings->profile;
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      const struct arbsl_arb_stage *result = arbsl_arb_get_stage(code, stage);
      if (!result)
         continue;
      fprintf(stream, "%s: %s:", job->name, stage_names[stage]);
      for (size_t i = 0; i < COUNT_OF(resource_names); i++)
         fprintf(stream, " %s=%u", resource_names[i], result->usage[i]);
      for (size_t i = 0; profile && profile->chip && i < COUNT_OF(resource_names); i++)
         fprintf(stream, " native_%s=%u", resource_names[i], result->native_usage[i]);
      fputc('\n', stream);
   }
}

/* NULL for a stage that the program lacks. */
static const char *text_of(const struct arbsl_arb_code *code, enum arbsl_stage stage)
{
   const struct arbsl_arb_stage *result = arbsl_arb_get_stage(code, stage);
   return result ? result->text : NULL;
}

static enum status write_code(const struct job *job, const struct arbsl_arb_code *code)
{
   if (job->settings->stats || debug_enabled(DEBUG_STATS))
      print_stats(job->settings->stats ? job->output : job->messages, job, code);
   const struct output outputs[] = {
      {"vp", text_of(code, ARBSL_STAGE_VERTEX)},
      {"fp", text_of(code, ARBSL_STAGE_FRAGMENT)},
      {"json", arbsl_arb_json(code), .file_only = true},
   };
   return write_outputs(job, "#", outputs, COUNT_OF(outputs));
}

static enum status translate(const struct job *job, const struct arbsl_program *program)
{
   const struct settings *settings = job->settings;
   struct uniforms uniforms = {0};
   if (settings->uniforms.count && !assign_uniforms(job, program, &uniforms))
      return STATUS_USAGE;
   struct arbsl_arb_options options = {
      .size = sizeof options,
      .profile = settings->profile,
      .uniforms = uniforms.values,
      .no_precompute = settings->no_precompute,
      .nv_options = settings->target == &nv_target,
      .describe = settings->output_folder != NULL,
      .clip_planes = settings->clip_planes,
      .varyings = job->varyings,
      .fixed_function = settings->fixed_function,
      .trace = debug_trace(),
   };
   struct arbsl_arb_code *code = checked(arbsl_arb_translate(program, &options));
   bool good = report(job, arbsl_arb_log(code), job->name) &&
               check_pinned(job, program, &uniforms, arbsl_arb_get_bindings(code));
   if (good && !settings->has_clip_planes &&
       arbsl_program_features(program) & (ARBSL_USES_CLIP_VERTEX | ARBSL_USES_CLIP_DISTANCE))
      fprintf(job->messages,
              "%s: warning: the text clips against no plane: name those that will be enabled with "
              "--clip-planes\n",
              job->name);
   enum status status = good ? write_code(job, code) : STATUS_FAILED;
   arbsl_arb_free(code);
   return status;
}

const struct target arb_target = {"arb", translate}, nv_target = {"nv", translate};
