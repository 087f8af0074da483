/* --target c */
#include <arbsl/c.h>

#include "cli/compile.h"
#include "util/debug.h"

static enum status translate(const struct job *job, const struct arbsl_program *program)
{
   struct arbsl_c_options options = {.size = sizeof options, .trace = debug_trace()};
   struct arbsl_c_code *code = checked(arbsl_c_translate(program, &options));
   const struct output outputs[] = {
      {.suffix = "c", .text = arbsl_c_text(code)},
      {.suffix = "json", .text = arbsl_c_json(code), .file_only = true},
   };
   enum status status = report(job, arbsl_c_log(code), job->name)
                           ? write_outputs(job, "//", outputs, COUNT_OF(outputs))
                           : STATUS_FAILED;
   arbsl_c_free(code);
   return status;
}

const struct target c_target = {.name = "c", .translate = translate};
