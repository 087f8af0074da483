/* Windows needs no `arbsl run`, so it only says what to do. */
#include <err.h>

#include "cli/cli.h"

#define ADVICE "copy opengl32.dll beside the program, and start that as usual"

static int run_main(int argc, char **argv)
{
   skip_to_operands(&run_command, argc, argv);
   errx(STATUS_USAGE, "Windows has no 'arbsl run': " ADVICE);
}

const struct command run_command = {
   .name = "run",
   .arguments = "",
   .summary = "Not on Windows",
   .details = "To use the layer, " ADVICE ".\n",
   .main = run_main,
};
