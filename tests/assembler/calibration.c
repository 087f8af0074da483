/*
 * assembler-calibration VENDOR: holds the assembler and the interpreter against a driver.
 * The verdicts on piglit's asmparsertest programs must be piglit's and, if they need
 * no NV option, the driver's. Then random programs must give the driver's results.
 */
#include <err.h>
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "driver.h"
#include "random.h"
#include "textures.h"
#include "util/file.h"
#include "util/text.h"

enum { PROGRAMS_FOR_AN_OPCODE = 20, LOCALS = 8 };
static const float tolerance = 1e-3f;

/* piglit lets these load, but the specifications say that they do not. */
static const char *const piglit_errors[] = {
   "/size_specifier-68.txt",           /* RFL writes w */
   "/astack-08.txt", "/astack-09.txt", /* POPA has a condition */
};

static unsigned passed, failed;

static bool tally(bool is_good)
{
   is_good ? passed++ : failed++;
   return is_good;
}

/* ---- Verdicts ---- */

static void check_verdict(struct arena *arena, const char *path)
{
   size_t length;
   char *text = file_read(path, &length);
   if (!text)
      err(2, "%s", path);
   enum arbsl_stage stage = strstr(path, "ARBvp1.0/") ? ARBSL_STAGE_VERTEX : ARBSL_STAGE_FRAGMENT;
   const char *error = assemble(arena, stage, text, NULL)->error;
   bool should_fail = strstr(text, "# FAIL");
   for (size_t i = 0; i < COUNT_OF(piglit_errors); i++)
      should_fail |= strstr(path, piglit_errors[i]) != NULL;
   if (!tally(!error == !should_fail))
      printf("%s: unlike piglit: %s\n", path, error ? error : "it loads");
   if (!strstr(text, "# REQUIRE GL_NV") && !tally(!error == !real_driver_check(arena, stage, text)))
      printf("%s: unlike the driver: %s\n", path, error ? error : "it loads");
   free(text);
}

/* ---- Results ---- */

struct writer {
   struct text text;
   uint32_t seed;
   bool is_vertex;
};

static const char *choose(struct writer *w, const char *const *choices, int count)
{
   return choices[random_integer(&w->seed, 0, count - 1)];
}

#define CHOOSE(w, ...) \
   choose(w, (const char *[]){__VA_ARGS__}, sizeof(const char *[]){__VA_ARGS__} / sizeof(char *))

static void write_register(struct writer *w)
{
   text_add(&w->text, w->is_vertex ? CHOOSE(w, "t", "vertex.texcoord[1]", "vertex.attrib[6]",
                                            "p[3]", "p[a.x + 4]", "p[a.x - 1]", "{0.25, -1.5}")
                                   : CHOOSE(w, "t", "fragment.texcoord[1]", "fragment.color",
                                            "p[3]", "program.local[1]", "{0.25, -1.5}"));
}

static void write_source(struct writer *w, int components)
{
   text_add(&w->text, CHOOSE(w, "", "", "-"));
   write_register(w);
   const char *letters = w->is_vertex ? "xyzw" : CHOOSE(w, "xyzw", "rgba");
   for (int i = 0; i < components; i++)
      text_printf(&w->text, "%s%c", i ? "" : ".", letters[random_integer(&w->seed, 0, 3)]);
}

static void write_operand(struct writer *w, char kind)
{
   if (kind == 'r') {
      text_printf(&w->text, "t%s", CHOOSE(w, "", "", "", ".xz", ".yzw"));
   } else if (kind == 't') {
      text_printf(&w->text, "texture[1], %s", CHOOSE(w, "1D", "2D", "3D", "CUBE", "RECT"));
   } else if (kind == 'x') {
      write_register(w);
      for (int i = 0; i < 4; i++) {
         text_add(&w->text, CHOOSE(w, ", ", ", -"));
         text_add(&w->text, CHOOSE(w, "0", "1", "x", "y", "z", "w"));
      }
   } else {
      write_source(w, kind == 's' ? 1 : 4 * random_integer(&w->seed, 0, 1));
   }
}

/* One instruction, with operands of every form. The address register is always from 1 to 3. */
static const char *write_program(struct writer *w, const struct opcode *opcode)
{
   text_printf(&w->text, "!!ARB%cp1.0 PARAM p[] = {program.local[0..%d]}; TEMP t; MOV t, p[2];\n",
               w->is_vertex ? 'v' : 'f', LOCALS - 1);
   if (w->is_vertex)
      text_add(&w->text, "ADDRESS a; MAD t.x, t.x, 0.7, 2.5; ARL a.x, t.x;\n");
   bool can_saturate = !w->is_vertex && strchr(opcode->suffixes, 'S');
   text_printf(&w->text, "%s%s ", opcode->name, can_saturate ? CHOOSE(w, "", "", "_SAT") : "");
   for (const char *kind = opcode->operands; *kind; kind++) {
      write_operand(w, *kind);
      text_add(&w->text, kind[1] ? ", " : ";\n");
   }
   text_printf(&w->text, "MOV result.color%s, t; END\n", w->is_vertex ? ".secondary" : "");
   return text_string(&w->text);
}

/* The steps between lanes are small, so textures are magnified, which all drivers do alike. */
static void make_inputs(uint32_t *seed, struct value *values, unsigned count,
                        struct invocation *lanes)
{
   for (unsigned i = 0; i < 4 * count; i++)
      values[i / 4].at[i % 4] = random_float(seed, -2, 2);
   for (int i = 0; i < 4 * SLOT_COUNT; i++) {
      float first =
         random_float(seed, i / 4 == SLOT_COLOR ? 0.1f : -2, i / 4 == SLOT_COLOR ? 0.9f : 2);
      for (int lane = 0; lane < LANES; lane++)
         lanes[lane].attributes[i / 4].at[i % 4] = first + lane * 0x1p-14f;
   }
   for (int lane = 0; lane < LANES; lane++)
      lanes[lane].attributes[SLOT_POSITION] =
         (struct value){.at = {lane % 2 + 0.5f, (lane >> 1) + 0.5f, 0.5f, 1}};
}

static bool agree(const struct invocation *ours, const struct invocation *theirs, int slot)
{
   if (theirs->fault || ours->is_killed != theirs->is_killed)
      return false;
   for (int i = 0; i < 4 && !ours->is_killed; i++) {
      float x = ours->results[slot].at[i], y = theirs->results[slot].at[i];
      if (ours->results[slot].taints[i] || !isfinite(x))
         continue;
      if (!(fabsf(x - y) <= tolerance * fmaxf(1, fabsf(x)))) {
         printf("component %d is %g here and %g on the driver\n", i, x, y);
         return false;
      }
   }
   return true;
}

static bool check_program(struct arena *arena, enum arbsl_stage stage, const char *text,
                          uint32_t *seed)
{
   const struct assembly *assembly = assemble(arena, stage, text, NULL);
   if (assembly->error) {
      puts(assembly->error);
      return false;
   }
   struct value locals[LOCALS] = {0};
   struct value *values = ARENA_ARRAY(arena, struct value, assembly->parameters.count);
   struct invocation ours[LANES] = {0}, theirs[LANES];
   make_inputs(seed, locals, LOCALS, ours);
   for (unsigned i = 0; i < assembly->parameters.count; i++) {
      const struct parameter *parameter = &assembly->parameters.items[i];
      const float *at = parameter->name ? locals[local_index(parameter)].at : parameter->constant;
      memcpy(values[i].at, at, sizeof values[i].at);
   }
   execute_assembly(assembly,
                    &(struct environment){.parameters = values, .sample = sample_test_texture},
                    ours, LANES);
   memcpy(theirs, ours, sizeof ours);
   /* So that a driver which did nothing cannot agree. */
   for (int lane = 0; lane < LANES; lane++)
      memset(theirs[lane].results, 0xff, sizeof theirs[lane].results);
   real_driver_execute(arena, assembly, values, theirs, LANES);
   real_driver_forget_programs();
   for (int lane = 0; lane < LANES; lane++)
      if (!agree(&ours[lane], &theirs[lane],
                 stage == ARBSL_STAGE_VERTEX ? SLOT_COLOR + 1 : RESULT_COLOR))
         return false;
   return true;
}

static void check_results(struct arena *arena, const struct opcode *opcode, enum arbsl_stage stage)
{
   struct writer w = {.seed = seed_of(opcode->name) + stage,
                      .is_vertex = stage == ARBSL_STAGE_VERTEX};
   /* Each vertex program has an ARL anyway. */
   if (!(opcode->languages & (w.is_vertex ? VP : FP)) || opcode->op == ASM_ARL)
      return;
   for (int i = 0; i < PROGRAMS_FOR_AN_OPCODE; i++) {
      w.text = (struct text){.arena = arena};
      const char *text = write_program(&w, opcode);
      if (!tally(check_program(arena, stage, text, &w.seed)))
         puts(text);
   }
}

int main(int argc, char **argv)
{
   static jmp_buf escape;
   static struct arena arena = {.escape = &escape};
   if (argc != 2)
      errx(2, "usage: assembler-calibration VENDOR");
   if (setjmp(escape))
      errx(1, "out of memory");
   printf("On %s\n", real_driver_open(argv[1]));
   glob_t files;
   if (glob("/usr/lib/*/piglit/tests/asmparsertest/shaders/*/*.txt", 0, NULL, &files))
      errx(2, "piglit is not installed");
   for (size_t i = 0; i < files.gl_pathc; i++)
      check_verdict(&arena, files.gl_pathv[i]);
   globfree(&files);
   for (int i = 0; i < ASM_COUNT * ARBSL_STAGE_COUNT; i++)
      check_results(&arena, &opcode_table[i / ARBSL_STAGE_COUNT], i % ARBSL_STAGE_COUNT);
   printf("%u passed, %u failed\n", passed, failed);
   return failed > 0;
}
