/*
 * arbsl info: runs arbsl-probe without the layer and with it. It is a program apart because
 * libglvnd picks its vendor once for a process, and so that `arbsl` itself links no GL library.
 */
#include <arbsl/arbsl.h>
#include <err.h>
#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/posix/layer.h"

static bool probe(char *subject)
{
   char *argv[] = {find_probe(), subject, NULL};
   pid_t child;
   int status;
   fflush(stdout);
   if ((errno = posix_spawn(&child, argv[0], NULL, NULL, argv, environ)) ||
       waitpid(child, &status, 0) < 0)
      err(STATUS_FAILED, "%s", argv[0]);
   free(argv[0]);
   if (WIFSIGNALED(status))
      warnx("asking the %s ended with a signal: %s", subject, strsignal(WTERMSIG(status)));
   return status == 0;
}

static int info_main(int argc, char **argv)
{
   if (*skip_to_operands(&info_command, argc, argv))
      usage_error("info takes no arguments");
   printf("arbsl %s\n", arbsl_version());
   leave_layer();
   if (!probe("host"))
      return STATUS_FAILED;
   enter_layer();
   return probe("layer") ? STATUS_OK : STATUS_FAILED;
}

const struct command info_command = {
   .name = "info",
   .arguments = "",
   .summary = "Show the host driver, its limits, and what the layer offers",
   .details = "It asks through GLX if there is an X display, and through EGL if not.\n",
   .main = info_main,
};
