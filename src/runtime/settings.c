#include "runtime/settings.h"

#include <string.h>

#include "util/c_compiler.h"
#include "util/os.h"

static struct runtime_settings settings;

/* The index of the variable's value among the names. */
static unsigned choice(const char *name, const char *const *names, unsigned count,
                       unsigned otherwise)
{
   const char *value = setting(name);
   for (unsigned i = 0; value && i < count; i++)
      if (names[i] && !strcmp(value, names[i]))
         return i;
   return otherwise;
}

static enum isa widest_isa(void)
{
#ifdef __SSE2__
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

static void load_settings(void)
{
   static const char *const tiers[] = {[TIER_AUTO] = "auto",
                                       [TIER_INTERPRETER] = "interp",
                                       [TIER_NATIVE] = "native",
                                       [TIER_JIT] = "jit"};
   static const char *const isas[] = {"baseline", "avx2", "avx512"};
   settings.tier = choice("ARBSL_SW", tiers, COUNT_OF(tiers), TIER_AUTO);
   settings.isa = choice("ARBSL_ISA", isas, widest_isa(), widest_isa());
   c_compiler_find();
}

const struct runtime_settings *runtime_settings(void)
{
   static struct once once;
   run_once(&once, load_settings);
   return &settings;
}

enum isa isa_in_use(void)
{
   return runtime_settings()->isa;
}
