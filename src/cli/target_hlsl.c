/* --target hlsl9 and --target hlsl11 */
#include <arbsl/hlsl.h>

#include "cli/compile.h"
#include "util/debug.h"

static enum status translate(const struct job *job, const struct arbsl_program *program)
{
   const struct settings *settings = job->settings;
   struct arbsl_hlsl_options options = {
      .size = sizeof options,
      .target = settings->target == &hlsl9_target ? ARBSL_HLSL9 : ARBSL_HLSL11,
      .draw_buffers = settings->draw_buffers,
      .line_directives = settings->line_directives,
      .trace = debug_trace(),
   };
   struct arbsl_hlsl_code *code = checked(arbsl_hlsl_translate(program, &options));
   const struct output outputs[] = {
      {.suffix = "vs.hlsl", .text = arbsl_hlsl_text(code, ARBSL_STAGE_VERTEX)},
      {.suffix = "ps.hlsl", .text = arbsl_hlsl_text(code, ARBSL_STAGE_FRAGMENT)},
      {.suffix = "json", .text = arbsl_hlsl_json(code), .file_only = true},
   };
   enum status status = report(job, arbsl_hlsl_log(code), job->name)
                           ? write_outputs(job, "//", outputs, COUNT_OF(outputs))
                           : STATUS_FAILED;
   arbsl_hlsl_free(code);
   return status;
}

const struct target hlsl9_target = {
   .name = "hlsl9", .translate = translate, .disabled_extensions = ARBSL_ARB_DRAW_INSTANCED};
const struct target hlsl11_target = {.name = "hlsl11", .translate = translate};
