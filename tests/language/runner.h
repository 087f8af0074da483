/*
 * Runs .shader_test files, many in a process. The runner links each program with arbsl, reads the
 * commands and checks the probes; an executor draws. docs/testing.rst lists the commands.
 */
#ifndef TESTS_LANGUAGE_RUNNER_H
#define TESTS_LANGUAGE_RUNNER_H

#include <arbsl/arbsl.h>

#include "util/macros.h"
#include "util/shader_test.h"
#include "util/vector.h"

enum { MAX_TEST_UNITS = 8, MAX_TEST_LEVELS = 16 };

/*
 * It has every level, and repeats (a rectangle clamps). Its filter is NEAREST_MIPMAP_NEAREST, or
 * LINEAR_MIPMAP_NEAREST. A depth texture compares by LEQUAL.
 */
struct test_texture {
   enum arbsl_texture_target target;
   /* Four floats, ints or uints a texel; or for ARBSL_BOOL, one float of depth. */
   enum arbsl_base_type base;
   bool is_linear;
   unsigned level_count; /* 0 if the unit has no texture */
   struct test_image {
      unsigned width, height, depth; /* the depth counts slices, layers or faces */
      const union arbsl_scalar *words;
   } levels[MAX_TEST_LEVELS];
};

/* An attribute's values, vertex after vertex. The program need not have it. */
struct test_attribute {
   const char *name;
   enum arbsl_base_type base;
   unsigned components;
   const union arbsl_scalar *values;
};

struct test_draw {
   const struct test_attribute *attributes;
   unsigned attribute_count, vertex_count;
   /* Three vertices for each triangle. The last gives flat varyings their values. */
   const unsigned *indices;
   unsigned index_count;
};

struct test {
   struct arena *arena; /* freed with the test */
   const char *path;
   VECTOR(struct shader_source) shaders;
   struct arbsl_program *program; /* linked */
   unsigned width, height;
   void *state; /* the executor's; it starts as NULL */

   /* As the commands so far have set them. */
   union arbsl_scalar *uniforms; /* all of the program's; those in blocks mean nothing */
   uint32_t **blocks;            /* by the program's index */
   struct test_texture textures[MAX_TEST_UNITS];
};

/* Declares `variable` as each of a list of the program's in turn. */
#define EACH_VARIABLE(variable, test, list)             \
   for (size_t index_ = 0, once_ = 1; once_; once_ = 0) \
      for (const struct arbsl_variable *variable;       \
           ((variable) = arbsl_program_variable((test)->program, list, index_)); index_++)

/* Ends the test, which has failed. */
_Noreturn void test_fail(struct test *test, const char *format, ...) PRINTF_LIKE(2, 3);

struct executor {
   const char *name;
   void (*start)(struct test *test);
   void (*clear)(struct test *test, const float color[4]);
   void (*draw)(struct test *test, const struct test_draw *draw);
   /* Four floats a pixel of the first colour buffer, from the bottom row up. */
   const float *(*read)(struct test *test);
   /* Frees what is not in the arena. It follows every start(), even one that failed. */
   void (*finish)(struct test *test);
   const struct command *commands; /* of its own, if any: see script.h */
};

/* A main() for "EXECUTOR FILE...", which prints a line for each failure and then the totals. */
int run_shader_tests(int argc, char **argv, const struct executor *const *executors, size_t count);

/* ---- Between the runner's files ---- */

/* Runs the [test] section of `text`, and keeps `*line` up to date. */
void run_commands(struct test *test, const struct executor *executor, const char *text,
                  const char **line);
/* Fills in `texture`, whose target and base are set, with texels that tell where they are. */
void make_test_texture(struct arena *arena, struct test_texture *texture, const unsigned size[3]);

#endif
