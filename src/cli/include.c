/* Finds the file of an #include. */
#include <errno.h>

#include "cli/compile.h"
#include "util/os.h"
#include "util/text.h"

/* Only a regular file counts, since a pipe or a device may never end. */
static bool is_file(const char *path)
{
   struct file_status status;
   return file_get_status(path, &status) ? status.is_regular : errno == EACCES;
}

/* NULL if it is nowhere. */
static const char *find_file(const struct job *job, const struct arbsl_include *file)
{
   char *path = arena_strdup(job->arena, file->path);
   for (char *at = path; (at = strchr(at, '\\'));) /* as written on Windows */
      *at = '/';
   int folder_length =
      path_is_absolute(path) ? 0 : (int)(path_name(file->includer) - file->includer);
   const char *beside = arena_printf(job->arena, "%.*s%s", folder_length, file->includer, path);
   if (is_standard_stream(beside))
      beside = "./-";
   bool is_beside = is_file(beside);
   if (is_beside && !file->is_angled)
      return beside;
   /* ARB_shading_language_include starts each name with a slash. */
   VECTOR_FOREACH (folder, &job->settings->include_folders) {
      const char *found = arena_printf(job->arena, "%s/%s", *folder, path + (*path == '/'));
      if (is_file(found))
         return found;
   }
   return is_beside ? beside : NULL;
}

const char *include_file(void *user, struct arbsl_include *file)
{
   struct job *job = user;
   const char *path = find_file(job, file);
   if (!path)
      return "there is no such file beside this one, or in a folder of -I";
   const struct input *input = read_input(job, path);
   if (!input)
      return strerror(errno);
   job->has_included = true;
   file->name = input->name;
   file->text = input->text;
   file->length = input->length;
   return NULL;
}
