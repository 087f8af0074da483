#include "runtime/native.h"

#include "compiler/c/emit.h"
#include "runtime/isa.h"
#include "util/c_compiler.h"
#include "util/os.h"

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
#ifdef __i386__
   "-m32",
   "-msse2",
   "-mfpmath=sse",
#endif
};

struct options {
   const char *words[MOST_C_OPTIONS + 1];
};

static struct options choose_options(void)
{
   _Static_assert(COUNT_OF(common_options) + COUNT_OF(isa_options[0]) <= MOST_C_OPTIONS, "");
   struct options options = {0};
   memcpy(options.words, common_options, sizeof common_options);
   memcpy(options.words + COUNT_OF(common_options), isa_options[isa_in_use()],
          sizeof isa_options[0]);
   return options;
}

static const char *load_source(const struct text *source, const struct options *options,
                               struct native_code *code)
{
   const char *failure =
      c_compiler_load(source->bytes, source->length, options->words, &code->library);
   if (failure || (code->function = library_find(code->library, FUNCTION_NAME)))
      return failure;
   native_unload(code);
   return "the compiled code could not be loaded";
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
   struct options options = choose_options();
   text_add(&source, "/* arbsl " ARBSL_VERSION " for " ARBSL_CPU);
   for (const char *const *word = options.words; *word; word++)
      text_printf(&source, " %s", *word);
   text_add(&source, " */\n");
   text_add(&source, c_prelude);
   c_emit_function(&source, job->plan, FUNCTION_NAME);
   job->failure = load_source(&source, &options, job->code);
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
      library_close(code->library);
   *code = (struct native_code){0};
}
