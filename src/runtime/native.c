#include "runtime/native.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compiler/c/emit.h"
#include "runtime/cache.h"
#include "runtime/settings.h"

/* The C compiler would spend more on a longer plan than it could save. */
enum { MAX_NATIVE_STEPS = 10000 };

#define FUNCTION_NAME "arbsl_kernel"

/* Each instruction set's are those that meson builds the interpreter with. */
static const char *const isa_options[ISA_COUNT][5] = {
   [ISA_BASELINE] = {"-DVECTOR_LANES=4"},
   [ISA_AVX2] = {"-DVECTOR_LANES=8", "-mavx2", "-mfma"},
   [ISA_AVX512] = {"-DVECTOR_LANES=16", "-mavx512dq", "-mavx512bw", "-mavx512vl", "-mfma"},
};

static const char *const common_options[] = {
   "-std=gnu11",
   "-O1",
   "-ffp-contract=off",
   "-fno-math-errno",
   "-fno-stack-protector",
   "-w",
   "-pipe",
   "-fPIC",
   "-shared",
   "-nostdlib",
   "-s",
   "-xc",
};

struct command {
   const char *words[1 + COUNT_OF(common_options) + COUNT_OF(isa_options[0]) + sizeof "-o FILE -"];
   unsigned count;
};

/* All but the files. */
static struct command start_command(void)
{
   struct command command = {{runtime_settings()->compiler}, 1};
   for (size_t i = 0; i < COUNT_OF(common_options); i++)
      command.words[command.count++] = common_options[i];
   for (size_t i = 0; i < COUNT_OF(isa_options[0]) && isa_options[isa_in_use()][i]; i++)
      command.words[command.count++] = isa_options[isa_in_use()][i];
   return command;
}

/* ---- The C compiler ---- */

/* It gets none of the caller's files, signal state or layer. Returns 0 if it did not start. */
static pid_t spawn(const struct command *command, int input)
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
      posix_spawnp(&child, command->words[0], &files, &attributes, (char *const *)command->words,
                   runtime_settings()->compiler_environment);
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

static const char *compile(const struct text *source, const char *output)
{
   struct command command = start_command();
   command.words[command.count++] = "-o";
   command.words[command.count++] = output;
   command.words[command.count++] = "-";

   int input = memfd_create("arbsl-kernel.c", MFD_CLOEXEC);
   if (input < 0)
      return "no file could be opened for the C source";
   bool is_written = pwrite(input, source->bytes, source->length, 0) == (ssize_t)source->length;
   pid_t child = is_written ? spawn(&command, input) : 0;
   close(input);
   return !child            ? "the C compiler could not be started"
          : succeeds(child) ? NULL
                            : "the C compiler failed";
}

/* ---- Loading ---- */

static bool open_library(const char *path, struct native_code *code)
{
   code->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
   code->function = code->library ? (native_function *)dlsym(code->library, FUNCTION_NAME) : NULL;
   if (!code->function)
      native_unload(code);
   return code->function;
}

static const char *load_source(const struct text *source, struct native_code *code)
{
   struct cache_entry entry;
   if (!cache_find(&entry, source->bytes, source->length))
      return "there is no private cache folder";
   if (cache_holds(&entry) && open_library(entry.path, code))
      return NULL;
   if (!cache_start_draft(&entry))
      return "the cache folder cannot be written";

   const char *failure = compile(source, entry.draft);
   if (!failure && !cache_commit(&entry))
      failure = "the compiled code could not be stored";
   if (!failure && !open_library(entry.path, code))
      failure = "the compiled code could not be loaded";
   if (failure)
      cache_discard(&entry);
   return failure;
}

struct job {
   const struct plan *plan;
   struct native_code *code;
   const char *failure;
};

/* The source is also the key in the cache, so it starts with all else that shapes the code. */
static void emit_and_load(struct compiler *c, void *data)
{
   struct job *job = data;
   struct text source = {.arena = c->scratch};
   struct command command = start_command();
   text_add(&source, "/* arbsl " ARBSL_VERSION " for " ARBSL_CPU);
   for (unsigned i = 1; i < command.count; i++)
      text_printf(&source, " %s", command.words[i]);
   text_add(&source, " */\n");
   text_add(&source, c_prelude);
   c_emit_function(&source, job->plan, FUNCTION_NAME);
   job->failure = load_source(&source, job->code);
}

const char *native_load(const struct plan *plan, struct native_code *code)
{
   if (plan->steps.count > MAX_NATIVE_STEPS)
      return "the shader is too long to be worth compiling";
   struct job job = {plan, code, "out of memory"};
   struct arena arena = {0};
   compiler_run(&arena, &(struct arbsl_log){0}, NULL, emit_and_load, &job);
   arena_free(&arena);
   return job.failure;
}

void native_unload(struct native_code *code)
{
   if (code->library)
      dlclose(code->library);
   *code = (struct native_code){0};
}
