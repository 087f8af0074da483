/* What the subcommands of `arbsl` share. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <getopt.h>

#include "util/macros.h"

enum status {
   STATUS_OK,
   STATUS_FAILED, /* for `compile`, a shader's fault */
   STATUS_USAGE,  /* also a file that cannot be read or written */
};

static inline enum status worst(enum status a, enum status b)
{
   return MAX2(a, b);
}

struct command {
   const char *name, *arguments, *summary;
   const char *details; /* the rest of its --help */
   int (*main)(int argc, char **argv);
};

extern const struct command compile_command, info_command, render_command, run_command;

int print_help(const struct command *command);
/* Ends the process. */
_Noreturn void usage_error(const char *format, ...) PRINTF_LIKE(1, 2);
/* getopt_long(), but a wrong option ends the process. `letters` starts with ':' or "+:". */
int next_option(int argc, char **argv, const char *letters, const struct option *options);
/* For a command without options of its own: acts on --help, and returns the first operand. */
char **skip_to_operands(const struct command *command, int argc, char **argv);

/* Ends the process if an allocation gave NULL. */
void *checked(void *allocation);
/* For the caller to free(). */
char *format_string(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
