/* What the drop-in libGL.so.1 needs: the real one, under another name. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/posix/layer.h"
#include "util/file.h"

/* Returns what it prints. Where SIGCHLD is ignored there is no status, and `status` stays. */
static char *output_of(char *program, int *status)
{
   int ends[2];
   pid_t child;
   posix_spawn_file_actions_t files;
   posix_spawn_file_actions_init(&files);
   if (pipe2(ends, O_CLOEXEC) ||
       (errno = posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO)) ||
       (errno = posix_spawn(&child, program, &files, NULL, (char *[]){program, NULL}, environ)))
      err(STATUS_FAILED, "%s", program);
   posix_spawn_file_actions_destroy(&files);
   close(ends[1]);
   FILE *stream = checked(fdopen(ends[0], "r"));
   char *text = checked(file_read_stream(stream, &(size_t){0}));
   fclose(stream);
   waitpid(child, status, 0);
   return text;
}

bool find_host_library(const char *layer, char **host)
{
   int status = 0;
   char *finder = format_string("%s/drop-in/arbsl-find-gl", layer);
   *host = output_of(finder, &status);
   free(finder);
   if (status != 0 || !**host) {
      free(*host);
      *host = NULL;
   }
   return status == 0;
}

char *link_host_library(const char *host)
{
   char *folder = make_link_folder(host);
   make_link(folder, HOST_GL_NAME, host);
   return folder;
}
