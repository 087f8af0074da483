/*
 * Translates each .shader_test for every target, assembles the text strictly, runs it, and compares
 * the results with the CPU runtime's.
 */
#include <err.h>
#include <getopt.h>
#include <math.h>

#include "driver.h"
#include "pipeline.h"
#include "state.h"
#include "util/text.h"

static const char usage[] =
   "usage: assembler-differential [OPTION...] FILE.shader_test...\n"
   "  --target NAME  Check arb, nv, or a profile such as r300; may be repeated\n"
   "  --driver NAME  Run the programs on that vendor's EGL driver, not in the interpreter\n"
   "  --exact        The inputs that the random programs are made for\n"
   "  --forgive      Call a difference 'unsure' if the GLSL is ill-conditioned or undefined there\n"
   "  --must-fit     A refusal is a failure for nv40 and nv\n"
   "  --print        Print the programs that fail";

/* Relative to the expected value, or absolute where that is below 1. */
static const float tolerance = 2e-4f, driver_tolerance = 2e-3f;

enum { NOISY_RUNS = 24, SPREAD_FACTOR = 4, MAX_TARGETS = 16 };

/* From best to worst. */
enum verdict { PASSED, UNSURE, REFUSED, FAILED, VERDICT_COUNT };
static const char *const verdict_names[] = {"passed", "unsure", "refused", "failed"};
static const char *const stage_names[] = {"vertex", "fragment"};

static struct {
   const char *driver;
   unsigned targets; /* a bit for each that is chosen; none means all */
   struct scene_style style;
   int forgives, must_fit, prints;
} settings;

/* One file, translated in one way. */
struct trial {
   struct arena *arena;
   const struct scene *scene;
   const struct target *target;
   bool no_precompute;
   struct translation translation;
   const struct draw *translated_for;
   enum verdict verdict;
   struct text remark; /* on the first thing that earned the verdict */
   /* Of the current draw. */
   const struct draw *draw;
   const struct outcome *expected;
   struct outcome actual;
   /* Made when first needed: by this translation, and by the one that folds the least. */
   const struct outcome *noisy[2];
   struct outcome *littered; /* likewise, one for each kind of garbage */
};

PRINTF_LIKE(3, 4) static void judge(struct trial *t, enum verdict verdict, const char *format, ...)
{
   if (verdict <= t->verdict)
      return;
   t->verdict = verdict;
   t->remark = (struct text){.arena = t->arena};
   va_list arguments;
   va_start(arguments, format);
   text_vprintf(&t->remark, format, arguments);
   va_end(arguments);
}

/* ---- Translating ---- */

static bool is_translated(const struct trial *t)
{
   if (!t->translation.code)
      return false;
   const struct arbsl_arb_bindings *bindings = arbsl_arb_get_bindings(t->translation.code);
   for (size_t i = 0; i < bindings->pinned_uniform_count; i++) {
      unsigned pinned = bindings->pinned_uniforms[i];
      if (t->draw->uniforms[pinned].u != t->translated_for->uniforms[pinned].u)
         return false;
   }
   return true;
}

static void assemble_stage(struct trial *t, enum arbsl_stage stage)
{
   const struct arbsl_arb_stage *info = arbsl_arb_get_stage(t->translation.code, stage);
   const char *profile = t->target->profile, *name = stage_names[stage];
   if (!info != !arbsl_program_has_stage(t->scene->program, stage))
      judge(t, FAILED, "the %s stage has come or gone", name);
   if (!info)
      return;
   const struct assembly *assembly = assemble(t->arena, stage, arena_strdup(t->arena, info->text),
                                              profile ? arbsl_arb_find_profile(profile) : NULL);
   t->translation.stages[stage] = assembly;
   if (assembly->error)
      judge(t, FAILED, "the %s program does not load: %s", name, assembly->error);
   const char *refusal = settings.driver ? real_driver_check(t->arena, stage, info->text) : NULL;
   if (refusal)
      judge(t, FAILED, "the driver refuses the %s program: %s", name, refusal);
   if (assembly->language & NV && !t->target->nv_options)
      judge(t, FAILED, "the %s program has an NV option", name);
   /* The specification of vertex programs has no count of some, which are zero here. */
   for (int i = 0; i < ARBSL_ARB_RESOURCE_COUNT; i++)
      if (info->usage[i] != assembly->usage[i] &&
          (stage == ARBSL_STAGE_FRAGMENT || i < ARBSL_ARB_ALU_INSTRUCTIONS ||
           i > ARBSL_ARB_INDIRECTIONS))
         judge(t, FAILED, "the %s program has %u %s, and the library says %u", name,
               assembly->usage[i], resource_titles[i], info->usage[i]);
}

static bool translate(struct trial *t)
{
   if (!is_translated(t)) {
      arbsl_arb_free(t->translation.code);
      t->translation = (struct translation){
         .code = scene_translate(t->scene, t->draw, t->target, t->no_precompute)};
      t->translated_for = t->draw;
      const struct arbsl_log *log = arbsl_arb_log(t->translation.code);
      bool may_refuse = !(settings.must_fit && t->target->takes_all) &&
                        !strstr(arbsl_log_text(log), "internal error");
      if (arbsl_log_failed(log))
         judge(t, may_refuse ? REFUSED : FAILED, "%s", arbsl_log_text(log));
      else
         for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
            assemble_stage(t, stage);
   }
   return t->verdict != FAILED && !arbsl_log_failed(arbsl_arb_log(t->translation.code));
}

/* ---- Comparing ---- */

/* One number of an outcome. The slot after the last says whether a fragment was killed. */
struct place {
   enum arbsl_stage stage;
   int lane, slot, component;
};

static const struct invocation *invocation_at(const struct outcome *outcome, struct place place)
{
   return &(place.stage == ARBSL_STAGE_VERTEX ? outcome->vertices : outcome->fragments)[place.lane];
}

static float number_at(const struct outcome *outcome, struct place place)
{
   const struct invocation *invocation = invocation_at(outcome, place);
   return place.slot == SLOT_COUNT ? invocation->is_killed
                                   : invocation->results[place.slot].at[place.component];
}

static unsigned taint_at(const struct outcome *outcome, struct place place)
{
   const struct invocation *invocation = invocation_at(outcome, place);
   return invocation->taint |
          (place.slot == SLOT_COUNT ? 0 : invocation->results[place.slot].taints[place.component]);
}

/* The first run has no noise. */
static const struct outcome *run_noisily(struct trial *t, const struct translation *translation)
{
   struct outcome *runs = ARENA_ARRAY(t->arena, struct outcome, NOISY_RUNS);
   for (unsigned run = 0; run < NOISY_RUNS; run++)
      run_translation(t->arena, translation, t->draw,
                      (struct runner){.noise = {run, settings.driver != NULL}}, &runs[run]);
   return runs;
}

/* Noise cannot reach what was folded or precomputed, so this leaves all it can to the program. */
static const struct outcome *run_witness(struct trial *t)
{
   struct translation witness = {
      .code = scene_translate(t->scene, t->draw, &(struct target){.nv_options = true}, true)};
   bool loads = !arbsl_log_failed(arbsl_arb_log(witness.code));
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      const struct arbsl_arb_stage *info = arbsl_arb_get_stage(witness.code, stage);
      witness.stages[stage] = info ? assemble(t->arena, stage, info->text, NULL) : NULL;
      loads &= !info || !witness.stages[stage]->error;
   }
   const struct outcome *runs = loads ? run_noisily(t, &witness) : t->noisy[0];
   arbsl_arb_free(witness.code);
   return runs;
}

/* Whether rounding a little differently moves the number by about as much as its error. */
static bool is_ill_conditioned(struct trial *t, struct place place, float error)
{
   for (int i = 0; i < 2; i++) {
      if (!t->noisy[i])
         t->noisy[i] = i ? run_witness(t) : run_noisily(t, &t->translation);
      for (unsigned run = 1; run < NOISY_RUNS; run++)
         if (error <= SPREAD_FACTOR *
                         fabsf(number_at(&t->noisy[i][run], place) - number_at(t->noisy[i], place)))
            return true;
   }
   return false;
}

/* A taint does not know that an undefined number may be made harmless, as in 0 * (x < y). */
static bool depends_on_garbage(struct trial *t, struct place place)
{
   static const float garbage[] = {0,     1,      -1,       0.37f,     -1234.5f,
                                   3e38f, -3e38f, INFINITY, -INFINITY, NAN};
   if (!(taint_at(&t->actual, place) & UNDEFINED))
      return false;
   if (!t->littered) {
      t->littered = ARENA_ARRAY(t->arena, struct outcome, COUNT_OF(garbage));
      for (size_t i = 0; i < COUNT_OF(garbage); i++) {
         set_garbage(garbage[i]);
         run_translation(t->arena, &t->translation, t->draw, (struct runner){0}, &t->littered[i]);
      }
      set_garbage(0);
   }
   for (size_t i = 0; i < COUNT_OF(garbage); i++)
      if (number_at(&t->littered[i], place) != number_at(t->littered, place) ||
          invocation_at(&t->littered[i], place)->fault)
         return true;
   return false;
}

/* NULL if there is none. A NaN has none: that is how a value that should be unused leaks out. */
static const char *find_excuse(struct trial *t, struct place place, float error)
{
   unsigned taint = taint_at(&t->actual, place);
   if (t->expected->reads_unwritten_varying)
      return "the GLSL reads a varying that it does not write";
   if (depends_on_garbage(t, place) || isnan(error))
      return NULL;
   if (taint & DOUBTFUL)
      return "it comes from outside a function's domain, or a derivative after a branch";
   return is_ill_conditioned(t, place, error) ? "rounding moves it as far" : NULL;
}

static bool compare_number(struct trial *t, struct place place)
{
   float expected = number_at(t->expected, place), actual = number_at(&t->actual, place);
   /* GLSL leaves overflow and NaN open, and the reference marks what the shader never wrote. */
   if (!isfinite(expected) || taint_at(t->expected, place))
      return true;
   float error = fabsf(actual - expected);
   bool is_undefined = depends_on_garbage(t, place);
   if (!is_undefined &&
       error <= (settings.driver ? driver_tolerance : tolerance) * fmaxf(1, fabsf(expected)))
      return true;

   const char *excuse = settings.forgives || settings.driver ? find_excuse(t, place, error) : NULL;
   const char *what = place.slot == SLOT_COUNT ? "whether it ends normally"
                                               : arena_printf(t->arena, "result %d.%c", place.slot,
                                                              "xyzw"[place.component]);
   judge(t, excuse ? UNSURE : FAILED, "draw %d, %s %d: %s is %s%.9g, not %.9g%s%s",
         (int)(t->draw - t->scene->draws.items), stage_names[place.stage], place.lane, what,
         is_undefined ? "undefined, say " : "", actual, expected, excuse ? ", but " : "",
         excuse ? excuse : "");
   return false;
}

static void compare_invocation(struct trial *t, enum arbsl_stage stage, int lane)
{
   struct place place = {.stage = stage, .lane = lane, .slot = SLOT_COUNT};
   const struct invocation *actual = invocation_at(&t->actual, place);
   if (actual->fault)
      judge(t, FAILED, "in the %s program, %s", stage_names[stage], actual->fault);
   if (!compare_number(t, place) || actual->is_killed)
      return;
   for (int i = 0; i < 4 * SLOT_COUNT; i++)
      compare_number(
         t, (struct place){.stage = stage, .lane = lane, .slot = i / 4, .component = i % 4});
}

static void run_trial(struct trial *t, const struct outcome *expected)
{
   for (unsigned i = 0; i < t->scene->draws.count && t->verdict != FAILED; i++) {
      t->draw = &t->scene->draws.items[i];
      t->expected = &expected[i];
      t->noisy[0] = t->noisy[1] = t->littered = NULL;
      if (!translate(t))
         continue;
      run_translation(t->arena, &t->translation, t->draw,
                      (struct runner){.uses_driver = settings.driver}, &t->actual);
      for (int corner = 0; corner < CORNERS; corner++)
         compare_invocation(t, ARBSL_STAGE_VERTEX, corner);
      for (int lane = 0; lane < LANES; lane++)
         compare_invocation(t, ARBSL_STAGE_FRAGMENT, lane);
   }
}

/* ---- Reporting ---- */

struct totals {
   unsigned verdicts[MAX_TARGETS][2][VERDICT_COUNT], all[VERDICT_COUNT];
};

static void report(const char *path, const char *way, enum verdict verdict, const char *remark)
{
   if (verdict != PASSED)
      printf("%s: %s: %s: %.*s\n", verdict_names[verdict], path, way, (int)strcspn(remark, "\n"),
             remark);
}

static const char *name_way(struct arena *arena, const struct target *target, bool no_precompute)
{
   return arena_printf(arena, "%s%s", target->name, no_precompute ? " --no-precompute" : "");
}

static bool is_chosen(const struct target *target)
{
   return !settings.targets || settings.targets >> (target - test_targets) & 1;
}

static void choose_target(const char *name)
{
   const struct target *target = test_targets;
   while (target->name && strcmp(target->name, name) != 0)
      target++;
   if (!target->name)
      errx(2, "there is no target '%s'", name);
   settings.targets |= 1u << (target - test_targets);
}

static void print_programs(const struct arbsl_arb_code *code)
{
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (arbsl_arb_get_stage(code, stage))
         fputs(arbsl_arb_get_stage(code, stage)->text, stdout);
}

static void test_file(struct arena *arena, const char *path, struct totals *totals)
{
   struct scene scene = scene_load(arena, path, settings.style);
   const char *reason = scene.error;
   const struct outcome *expected = reason ? NULL : run_reference(arena, &scene, &reason);
   if (!expected) {
      report(path, "the GLSL", FAILED, reason);
      totals->all[FAILED]++;
   }
   for (int i = 0; expected && test_targets[i / 2].name; i++) {
      struct trial t = {
         .arena = arena, .scene = &scene, .target = &test_targets[i / 2], .no_precompute = i % 2};
      if (!is_chosen(t.target))
         continue;
      run_trial(&t, expected);
      report(path, name_way(arena, t.target, i % 2), t.verdict, text_string(&t.remark));
      if (settings.prints && t.verdict == FAILED)
         print_programs(t.translation.code);
      totals->verdicts[i / 2][i % 2][t.verdict]++;
      totals->all[t.verdict]++;
      arbsl_arb_free(t.translation.code);
   }
   real_driver_forget_programs();
   scene_free(&scene);
}

static void print_totals(struct arena *arena, const struct totals *totals)
{
   for (int i = 0; test_targets[i / 2].name; i++) {
      if (!is_chosen(&test_targets[i / 2]))
         continue;
      printf("%-24s", name_way(arena, &test_targets[i / 2], i % 2));
      for (int v = 0; v < VERDICT_COUNT; v++)
         printf(" %5u %s", totals->verdicts[i / 2][i % 2][v], verdict_names[v]);
      putchar('\n');
   }
   printf("%u passed, %u failed\n", totals->all[PASSED], totals->all[FAILED]);
}

int main(int argc, char **argv)
{
   static const struct option options[] = {
      {"target", required_argument, NULL, 't'},
      {"driver", required_argument, NULL, 'd'},
      {"exact", no_argument, &settings.style.is_exact, true},
      {"forgive", no_argument, &settings.forgives, true},
      {"must-fit", no_argument, &settings.must_fit, true},
      {"print", no_argument, &settings.prints, true},
      {0},
   };
   for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
      if (option == '?')
         errx(2, "%s", usage);
      if (option == 't')
         choose_target(optarg);
      if (option == 'd')
         settings.driver = optarg;
   }
   if (optind == argc)
      errx(2, "%s", usage);
   if (settings.driver) {
      printf("On %s\n", real_driver_open(settings.driver));
      test_state_follow_driver();
      settings.style.is_close_up = true;
   }

   static jmp_buf escape;
   static struct arena arena = {.escape = &escape};
   static struct totals totals;
   if (setjmp(escape))
      errx(1, "out of memory");
   for (int i = optind; i < argc; i++) {
      test_file(&arena, argv[i], &totals);
      arena_free(&arena);
   }
   print_totals(&arena, &totals);
   arena_free(&arena);
   return totals.all[FAILED] > 0;
}
