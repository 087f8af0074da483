#include "runtime/settings.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/macros.h"

static struct runtime_settings settings;

static const char *variable(const char *name, const char *otherwise)
{
   const char *value = secure_getenv(name);
   return value && *value ? value : otherwise;
}

/* The index of the variable's value among the names. */
static unsigned choice(const char *name, const char *const *names, unsigned count,
                       unsigned otherwise)
{
   for (unsigned i = 0; i < count; i++)
      if (names[i] && !strcmp(variable(name, ""), names[i]))
         return i;
   return otherwise;
}

static enum isa widest_isa(void)
{
#ifdef __x86_64__
   __builtin_cpu_init();
   if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
      return ISA_BASELINE;
   return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
                __builtin_cpu_supports("avx512vl")
             ? ISA_AVX512
             : ISA_AVX2;
#else
   return ISA_BASELINE;
#endif
}

/* The XDG specification has a relative path ignored. */
static void find_cache_folder(void)
{
   const char *root = variable("XDG_CACHE_HOME", ""), *below = "";
   if (*root != '/') {
      root = variable("HOME", "");
      below = "/.cache";
   }
   if (*root != '/' ||
       snprintf(settings.cache_folder, PATH_MAX, "%s%s/arbsl", root, below) >= PATH_MAX - NAME_MAX)
      *settings.cache_folder = 0;
}

static void copy_compiler_environment(void)
{
   static const char *const names[] = {"PATH", "TMPDIR"};
   char **entry = settings.compiler_environment;
   for (size_t i = 0; i < COUNT_OF(names); i++) {
      const char *value = variable(names[i], NULL);
      if (value && asprintf(entry, "%s=%s", names[i], value) >= 0)
         entry++;
   }
   *entry = NULL;
}

static void load_settings(void)
{
   static const char *const tiers[] = {
      [TIER_AUTO] = "auto", [TIER_INTERPRETER] = "interp", [TIER_NATIVE] = "native"};
   static const char *const isas[] = {"baseline", "avx2", "avx512"};
   settings.tier = choice("ARBSL_SW", tiers, COUNT_OF(tiers), TIER_AUTO);
   settings.isa = choice("ARBSL_ISA", isas, widest_isa(), widest_isa());
   snprintf(settings.compiler, sizeof settings.compiler, "%s", variable("ARBSL_CC", "cc"));
   find_cache_folder();
   copy_compiler_environment();
}

const struct runtime_settings *runtime_settings(void)
{
   static pthread_once_t once = PTHREAD_ONCE_INIT;
   pthread_once(&once, load_settings);
   return &settings;
}

enum isa isa_in_use(void)
{
   return runtime_settings()->isa;
}
