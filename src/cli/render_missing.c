/* arbsl render, in a build without libpng. */
#include <err.h>

#include "cli/cli.h"

static int render_main(int argc, char **argv)
{
   (void)argc, (void)argv;
   errx(STATUS_FAILED, "render needs libpng, which arbsl was built without");
}

const struct command render_command = {
   .name = "render",
   .summary = "Not in this build, which lacks libpng",
   .main = render_main,
};
