#include "util/c_compiler.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/os.h"
#include "util/os/posix/cache.h"

/* ---- The environment ---- */

static struct {
   char program[PATH_MAX];
   char cache_folder[PATH_MAX]; /* empty if there is none */
   char *environment[3];        /* all that the compiler gets, ended by NULL */
} compiler;

/* The XDG specification has a relative path ignored. */
static void find_cache_folder(void)
{
   const char *root = setting("XDG_CACHE_HOME"), *below = "";
   if (!root || *root != '/') {
      root = setting("HOME");
      below = "/.cache";
   }
   if (!root || *root != '/' ||
       snprintf(compiler.cache_folder, PATH_MAX, "%s%s/arbsl", root, below) >= PATH_MAX - NAME_MAX)
      *compiler.cache_folder = 0;
}

static void copy_environment(void)
{
   static const char *const names[] = {"PATH", "TMPDIR"};
   char **entry = compiler.environment;
   for (size_t i = 0; i < COUNT_OF(names); i++) {
      const char *value = setting(names[i]);
      if (value && asprintf(entry, "%s=%s", names[i], value) >= 0)
         entry++;
   }
   *entry = NULL;
}

void c_compiler_find(void)
{
   const char *program = setting("ARBSL_CC");
   snprintf(compiler.program, sizeof compiler.program, "%s", program ? program : "cc");
   find_cache_folder();
   copy_environment();
}

/* ---- Compiling ---- */

/* It gets none of the caller's files, signal state or layer. Returns 0 if it did not start. */
static pid_t spawn(const char *const *words, int input)
{
   posix_spawn_file_actions_t files;
   posix_spawnattr_t attributes;
   sigset_t all, none;
   sigfillset(&all);
   sigemptyset(&none);
   posix_spawn_file_actions_init(&files);
   posix_spawnattr_init(&attributes);
   pid_t child = 0;
   bool has_failed =
      posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO) ||
      posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) ||
      posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO) ||
      posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1) ||
      posix_spawnattr_setsigmask(&attributes, &none) ||
      posix_spawnattr_setsigdefault(&attributes, &all) ||
      posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF) ||
      posix_spawnp(&child, words[0], &files, &attributes, (char *const *)words,
                   compiler.environment);
   posix_spawnattr_destroy(&attributes);
   posix_spawn_file_actions_destroy(&files);
   return has_failed ? 0 : child;
}

/* A program that reaps every child takes the status too. Then only the output can tell. */
static bool succeeds(pid_t child)
{
   int status = 0;
   while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
   }
   return status == 0;
}

static const char *compile(const char *source, size_t length, const char *const *options,
                           const char *output)
{
   const char *words[MOST_C_OPTIONS + 5] = {compiler.program}, **next = words + 1;
   while (*options)
      *next++ = *options++;
   *next++ = "-o";
   *next++ = output;
   *next = "-";

   int input = memfd_create("arbsl-kernel.c", MFD_CLOEXEC);
   if (input < 0)
      return "no file could be opened for the C source";
   bool is_written = pwrite(input, source, length, 0) == (ssize_t)length;
   pid_t child = is_written ? spawn(words, input) : 0;
   close(input);
   return !child            ? "the C compiler could not be started"
          : succeeds(child) ? NULL
                            : "the C compiler failed";
}

const char *c_compiler_load(const char *source, size_t length, const char *const *options,
                            void **library)
{
   struct cache_entry entry;
   if (!cache_find(&entry, compiler.cache_folder, source, length))
      return "there is no private cache folder";
   if (cache_holds(&entry) && (*library = library_open(entry.path)))
      return NULL;
   if (!cache_start_draft(&entry))
      return "the cache folder cannot be written";

   const char *failure = compile(source, length, options, entry.draft);
   if (!failure && !cache_commit(&entry))
      failure = "the compiled code could not be stored";
   if (!failure && !(*library = library_open(entry.path)))
      failure = "the compiled code could not be loaded";
   if (failure)
      cache_discard(&entry);
   return failure;
}
