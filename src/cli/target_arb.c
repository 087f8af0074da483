/* --target arb and --target nv */
#include "cli/compile.h"
#include "util/debug.h"
#include "util/text.h"

static const char *const resource_names[ARBSL_ARB_RESOURCE_COUNT] = {
   [ARBSL_ARB_INSTRUCTIONS] = "instructions", [ARBSL_ARB_ALU_INSTRUCTIONS] = "alu",
   [ARBSL_ARB_TEX_INSTRUCTIONS] = "tex",      [ARBSL_ARB_INDIRECTIONS] = "indirections",
   [ARBSL_ARB_TEMPORARIES] = "temporaries",   [ARBSL_ARB_PARAMETERS] = "parameters",
   [ARBSL_ARB_ATTRIBUTES] = "attributes",
};

enum { MAX_PASSES = 16, MAX_SCRATCH_BUFFERS = 4 };

/* A program's text, with the name that --stats gives it and the suffix of its file. */
struct part {
   const struct arbsl_arb_stage *stage;
   const char *name, *suffix;
};

typedef VECTOR(struct part) part_list;

static part_list list_parts(const struct job *job, const struct arbsl_arb_code *code)
{
   part_list parts = {0};
   const struct arbsl_arb_stage *vertex = arbsl_arb_get_stage(code, ARBSL_STAGE_VERTEX);
   if (vertex)
      VECTOR_PUSH(job->arena, &parts, {.stage = vertex, .name = "vertex", .suffix = "vp"});
   for (unsigned i = 0; i < arbsl_arb_pass_count(code); i++) {
      struct part part = {
         .stage = arbsl_arb_get_pass(code, i)->fragment, .name = "fragment", .suffix = "fp"};
      if (job->settings->passes) {
         part.name = arena_printf(job->arena, "pass %u", i);
         part.suffix = arena_printf(job->arena, "%u.fp", i);
      }
      VECTOR_PUSH(job->arena, &parts, part);
   }
   return parts;
}

static void print_stats(FILE *stream, const struct job *job, const struct part *part)
{
   const struct arbsl_arb_profile *profile = job->settings->profile;
   fprintf(stream, "%s: %s:", job->name, part->name);
   for (size_t i = 0; i < COUNT_OF(resource_names); i++)
      fprintf(stream, " %s=%u", resource_names[i], part->stage->usage[i]);
   for (size_t i = 0; profile && profile->chip && i < COUNT_OF(resource_names); i++)
      fprintf(stream, " native_%s=%u", resource_names[i], part->stage->native_usage[i]);
   fputc('\n', stream);
}

static enum status write_code(const struct job *job, const struct arbsl_arb_code *code)
{
   part_list parts = list_parts(job, code);
   VECTOR(struct output) outputs = {0};
   VECTOR_FOREACH (part, &parts) {
      if (job->settings->stats || debug_enabled(DEBUG_STATS))
         print_stats(job->settings->stats ? job->output : job->messages, job, part);
      VECTOR_PUSH(job->arena, &outputs, {.suffix = part->suffix, .text = part->stage->text});
   }
   VECTOR_PUSH(job->arena, &outputs,
               {.suffix = "json", .text = arbsl_arb_json(code), .file_only = true});
   return write_outputs(job, "#", outputs.items, outputs.count);
}

/* Of the chips with a profile, those that have several draw buffers can draw floats to them. */
static bool has_float_targets(const struct arbsl_arb_profile *profile)
{
   return !profile || profile->capabilities & ARBSL_ARB_HAS_DRAW_BUFFERS;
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
      .max_passes = settings->passes ? MAX_PASSES : 1,
      .float_scratch = has_float_targets(settings->profile),
      .scratch_buffers = has_float_targets(settings->profile) ? MAX_SCRATCH_BUFFERS : 1,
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

const struct target arb_target = {
   .name = "arb", .translate = translate, .disabled_extensions = ARBSL_ARB_DRAW_INSTANCED};
const struct target nv_target = {
   .name = "nv", .translate = translate, .disabled_extensions = ARBSL_ARB_DRAW_INSTANCED};
