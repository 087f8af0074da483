#include "util/debug.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "util/file.h"
#include "util/hash.h"
#include "util/os.h"

static const struct {
   const char *name;
   unsigned flag;
   const char *help;
} flag_table[] = {
   {"source", ARBSL_TRACE_SOURCE, "print each shader's source"},
   {"ast", ARBSL_TRACE_AST, "print the typed syntax tree"},
   {"tree", ARBSL_TRACE_TREE, "print the IR tree"},
   {"ssa", ARBSL_TRACE_SSA, "print the SSA form"},
   {"passes", ARBSL_TRACE_PASSES, "print the IR after every pass"},
   {"asm", ARBSL_TRACE_ASM, "print the assembly programs"},
   {"c", ARBSL_TRACE_C, "print the C code of each stage that runs on the CPU"},
   {"errors", DEBUG_ERRORS, "print each OpenGL error, with the command that caused it"},
   {"fallback", DEBUG_FALLBACK, "say which stage runs on the CPU, and why"},
   {"stats", DEBUG_STATS, "print the size of each assembly program, and count draws"},
   {"validate", ARBSL_TRACE_VALIDATE, "check each IR for consistency"},
   {"noprecompute", DEBUG_NO_PRECOMPUTE, "keep arithmetic on uniforms in the assembly programs"},
   {"help", DEBUG_HELP, "print this list"},
};

enum { LONGEST_PATH = 4096 };

static const char *const stage_names[ARBSL_STAGE_COUNT] = {"vertex", "fragment"};
static const char *const stage_suffixes[ARBSL_STAGE_COUNT] = {"vert", "frag"};

static struct settings {
   unsigned flags;
   const char *dump_path, *read_path;
   struct arbsl_trace trace;
   bool is_lenient;
} loaded;

/* ---- Files named by their contents ---- */

static void make_path(char path[LONGEST_PATH], const char *folder, uint64_t key, const char *suffix)
{
   snprintf(path, LONGEST_PATH, "%s/%016" PRIx64 ".%s", folder, key, suffix);
}

/* A file that is there already stays: it is the same, or someone has edited it. */
static void save(const char *folder, const char *text, size_t length, const char *suffix)
{
   char path[LONGEST_PATH];
   make_path(path, folder, hash_bytes(text, length), suffix);
   if (!file_get_status(path, &(struct file_status){0}) &&
       !(file_make_folder(folder) && file_write(path, text, length)))
      log_printf("arbsl: cannot write to ARBSL_DUMP_PATH: %s\n", strerror(errno));
}

static char *load_edited(const char *folder, const char *text, size_t length, const char *suffix)
{
   char path[LONGEST_PATH];
   make_path(path, folder, hash_bytes(text, length), suffix);
   size_t edited_length;
   char *edited = file_read(path, &edited_length);
   if (!edited || (edited_length == length && !memcmp(edited, text, length))) {
      free(edited);
      return NULL;
   }
   log_printf("arbsl: using %s\n", path);
   return edited;
}

static void write_dump(void *user, enum arbsl_stage stage, const char *title, const char *text)
{
   const struct settings *settings = user;
   size_t length = strlen(text);
   const char *line_end = length && text[length - 1] == '\n' ? "" : "\n";
   log_printf("---- %s %s ----\n%s%s", stage_names[stage], title, text, line_end);
   if (settings->dump_path) {
      char suffix[256];
      snprintf(suffix, sizeof suffix, "%s.%s", stage_suffixes[stage], title);
      save(settings->dump_path, text, length, suffix);
   }
}

/* ---- The variables ---- */

static unsigned find_flag(const char *name, size_t length)
{
   for (size_t i = 0; i < COUNT_OF(flag_table); i++)
      if (strlen(flag_table[i].name) == length && !memcmp(flag_table[i].name, name, length))
         return flag_table[i].flag;
   log_printf("arbsl: ARBSL_DEBUG has no flag '%.*s'; try 'help'\n", (int)length, name);
   return 0;
}

static unsigned parse_flags(const char *list)
{
   unsigned flags = 0;
   while (list && *(list += strspn(list, ", "))) {
      size_t length = strcspn(list, ", ");
      flags |= find_flag(list, length);
      list += length;
   }
   return flags;
}

static void print_help(void)
{
   log_printf("ARBSL_DEBUG is a comma-separated list of:\n");
   for (size_t i = 0; i < COUNT_OF(flag_table); i++)
      log_printf("  %-14s%s\n", flag_table[i].name, flag_table[i].help);
}

static bool parse_leniency(const char *name)
{
   if (!name || !*name || !strcmp(name, "strict"))
      return false;
   bool is_lenient = !strcmp(name, "lenient");
   if (!is_lenient)
      log_printf("arbsl: ignoring the unknown ARBSL_GLSL '%s'\n", name);
   return is_lenient;
}

static void load_settings(void)
{
   loaded.is_lenient = parse_leniency(setting("ARBSL_GLSL"));
   loaded.flags = parse_flags(setting("ARBSL_DEBUG"));
   loaded.dump_path = setting("ARBSL_DUMP_PATH");
   loaded.read_path = setting("ARBSL_READ_PATH");
   loaded.trace = (struct arbsl_trace){loaded.flags & (DEBUG_FALLBACK - 1), write_dump, &loaded};
   if (loaded.flags & DEBUG_HELP)
      print_help();
}

static const struct settings *get_settings(void)
{
   static struct once once;
   run_once(&once, load_settings);
   return &loaded;
}

bool debug_enabled(enum debug_flag flag)
{
   return get_settings()->flags & flag;
}

bool debug_lenient(void)
{
   return get_settings()->is_lenient;
}

const struct arbsl_trace *debug_trace(void)
{
   const struct arbsl_trace *trace = &get_settings()->trace;
   return trace->flags ? trace : NULL;
}

bool debug_exchanges(void)
{
   const struct settings *settings = get_settings();
   return settings->dump_path || settings->read_path;
}

static char *exchange(const char *text, size_t length, const char *suffix)
{
   const struct settings *settings = get_settings();
   if (settings->dump_path)
      save(settings->dump_path, text, length, suffix);
   return settings->read_path ? load_edited(settings->read_path, text, length, suffix) : NULL;
}

char *debug_exchange_shader(const struct shader_source *shader)
{
   return exchange(shader->text, shader->length, stage_suffixes[shader->stage]);
}

char *debug_exchange_program(const struct shader_source *shaders, size_t count)
{
   struct memory_stream test;
   if (!debug_exchanges() || !memory_stream_open(&test))
      return NULL;
   shader_test_write(test.file, shaders, count);
   if (!memory_stream_close(&test))
      return NULL;
   char *edited = exchange(test.bytes, test.length, "shader_test");
   free(test.bytes);
   return edited;
}
