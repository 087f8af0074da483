/* Writes a translated program to files or to standard output. */

#include "cli/compile.h"
#include "util/file.h"
#include "util/os.h"
#include "util/text.h"

static const char *path_of(const struct job *job, const struct output *output)
{
   return arena_printf(job->arena, "%s/%s.%s", job->settings->output_folder,
                       stem_of_file(job->arena, job->name), output->suffix);
}

bool spares_inputs(const struct job *job, const char *path)
{
   VECTOR_FOREACH (input, &job->inputs) {
      if (file_is_same(input->identity, path)) {
         fprintf(job->messages, "%s: error: the output '%s' would overwrite it\n", input->name,
                 path);
         return false;
      }
   }
   return true;
}

/* Writes all of the files, or leaves none. */
static enum status write_files(const struct job *job, const struct output *outputs, size_t count)
{
   for (size_t i = 0; i < count; i++)
      if (outputs[i].text && !spares_inputs(job, path_of(job, &outputs[i])))
         return STATUS_USAGE;
   if (!file_make_folder(job->settings->output_folder)) {
      report_file(job, job->settings->output_folder);
      return STATUS_USAGE;
   }
   for (size_t i = 0; i < count; i++) {
      const char *path = path_of(job, &outputs[i]), *text = outputs[i].text;
      if (text && !file_write(path, text, strlen(text))) {
         report_file(job, path);
         while (i--)
            if (outputs[i].text)
               file_remove(path_of(job, &outputs[i]));
         return STATUS_USAGE;
      }
   }
   return STATUS_OK;
}

enum status write_outputs(const struct job *job, const char *comment, const struct output *outputs,
                          size_t count)
{
   if (job->settings->output_folder)
      return write_files(job, outputs, count);
   if (job->settings->stats)
      return STATUS_OK;
   if (job->settings->several_programs) {
      struct text name = {.arena = job->arena};
      text_path(&name, job->name);
      fprintf(job->output, "%s %s\n", comment, text_string(&name));
   }
   for (size_t i = 0; i < count; i++)
      if (outputs[i].text && !outputs[i].file_only)
         fputs(outputs[i].text, job->output);
   return STATUS_OK;
}
