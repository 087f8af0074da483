/* The `arbsl` command: picks a subcommand, and words wrong usage. */
#include <arbsl/arbsl.h>
#include <err.h>
#include <getopt.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "util/os.h"

static const struct command *const commands[] = {&run_command, &compile_command, &render_command,
                                                 &info_command};

/* "arbsl", then "arbsl compile" or the like once that is known. */
static char invocation[32] = "arbsl";

void usage_error(const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   vwarnx(format, arguments);
   va_end(arguments);
   fprintf(stderr, "Try '%s --help'.\n", invocation);
   exit(STATUS_USAGE);
}

int next_option(int argc, char **argv, const char *letters, const struct option *options)
{
   opterr = 0; /* C libraries differ in their words */
   int option = getopt_long(argc, argv, letters, options, NULL);
   if (option == ':')
      usage_error("option '%s' requires an argument", argv[optind - 1]);
   if (option == '?' && optopt > 0 && optopt <= UCHAR_MAX)
      usage_error("unrecognized option '-%c'", optopt);
   if (option == '?')
      usage_error("unrecognized option '%s'", argv[optind - 1]);
   return option;
}

void *checked(void *allocation)
{
   if (!allocation)
      errx(STATUS_FAILED, "out of memory");
   return allocation;
}

char *format_string(const char *format, ...)
{
   char *string;
   va_list arguments;
   va_start(arguments, format);
   int length = vasprintf(&string, format, arguments);
   va_end(arguments);
   return checked(length < 0 ? NULL : string);
}

int print_help(const struct command *command)
{
   printf("Usage: arbsl %s%s\n%s.\n%s", command->name, command->arguments, command->summary,
          command->details);
   return STATUS_OK;
}

char **skip_to_operands(const struct command *command, int argc, char **argv)
{
   static const struct option options[] = {{"help", no_argument, NULL, 'h'}, {0}};
   if (next_option(argc, argv, "+:h", options) == 'h')
      exit(print_help(command));
   return argv + optind;
}

static int print_overview(void)
{
   puts("Usage: arbsl COMMAND [ARGUMENT...]\n"
        "A GLSL compiler, and OpenGL 2.1 for drivers that run only ARB assembly programs.\n");
   for (size_t i = 0; i < COUNT_OF(commands); i++)
      printf("  %-15s%s\n", commands[i]->name, commands[i]->summary);
   puts("\n"
        "  -h, --help     Print this, or after a command, its options\n"
        "      --version  Print the version\n"
        "\n"
        "ARBSL_DEBUG=help lists the debugging flags.");
   return STATUS_OK;
}

static int dispatch(int argc, char **argv)
{
   static const struct option options[] = {
      {"help", no_argument, NULL, 'h'},
      {"version", no_argument, NULL, 'V'},
      {0},
   };
   switch (next_option(argc, argv, "+:h", options)) {
   case 'h':
      return print_overview();
   case 'V':
      printf("arbsl %s\n", arbsl_version());
      return STATUS_OK;
   default:
      break;
   }
   if (optind >= argc)
      usage_error("a command is missing");

   int first = optind;
   for (size_t i = 0; i < COUNT_OF(commands); i++) {
      if (!strcmp(argv[first], commands[i]->name)) {
         snprintf(invocation, sizeof invocation, "arbsl %s", commands[i]->name);
         optind = 0; /* starts getopt afresh */
         return commands[i]->main(argc - first, argv + first);
      }
   }
   usage_error("there is no command '%s'", argv[first]);
}

int main(int argc, char **argv)
{
   argv = start_program(&argc, argv);
   int status = dispatch(argc, argv);
   if (fflush(stdout) != 0 || ferror(stdout))
      err(STATUS_USAGE, "standard output");
   return status;
}
