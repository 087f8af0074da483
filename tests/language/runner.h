/*
 * Runs .shader_test files, many in a process. The runner links each program with arbsl, reads the
 * commands and checks the probes; an executor draws. docs/testing.rst lists the commands.
 */
#ifndef TESTS_LANGUAGE_RUNNER_H
#define TESTS_LANGUAGE_RUNNER_H

#include <arbsl/arbsl.h>
#include <arbsl/texture.h>

#include "util/macros.h"
#include "util/shader_test.h"
#include "util/vector.h"

enum { MAX_TEST_UNITS = 8, MAX_TEST_LEVELS = 16, MAX_TEST_PLANES = 6 };

struct test_texture {
   enum arbsl_texture_target target;
   /* Four floats, ints or uints a texel; or for ARBSL_BOOL, one float of depth. */
   enum arbsl_base_type base;
   struct arbsl_sampler sampler; /* without its texture */
   unsigned level_count;         /* 0 if the unit has no texture */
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

enum test_primitive { TEST_TRIANGLES, TEST_POINTS, TEST_LINES };

struct test_draw {
   const struct test_attribute *attributes;
   unsigned attribute_count, vertex_count;
   enum test_primitive primitive;
   /* The vertices of each primitive. The last gives flat varyings their values. */
   const unsigned *indices;
   unsigned index_count, instance_count;
};

/* What `enable` takes, by the name that OpenGL gives it after "GL_". */
/* clang-format off */
#define TEST_CAPABILITIES(X)                                                                 \
   X(CLIP_PLANE0) X(CLIP_PLANE1) X(CLIP_PLANE2) X(CLIP_PLANE3) X(CLIP_PLANE4) X(CLIP_PLANE5) \
   X(DEPTH_TEST) X(POINT_SPRITE) X(PROGRAM_POINT_SIZE) X(VERTEX_PROGRAM_TWO_SIDE)
/* clang-format on */

enum test_capability {
#define X(name) TEST_##name,
   TEST_CAPABILITIES(X)
#undef X
      TEST_CAPABILITY_COUNT
};

extern const char *const test_capability_names[TEST_CAPABILITY_COUNT];

/* Only an executor that has fixed function looks at this. */
struct fixed_state {
   bool is_enabled[TEST_CAPABILITY_COUNT], is_flat;
   float color[4], clear_depth;
   float projection[4][4]; /* by columns */
   float clip_planes[MAX_TEST_PLANES][4];
   unsigned read_buffer; /* the index of the colour buffer that probes look at */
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
   struct fixed_state fixed;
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
   bool has_fixed_function; /* and draws points and lines */
   bool links_leniently;    /* for stages that are compiled apart */
   void (*start)(struct test *test);
   void (*clear)(struct test *test, const float color[4]);
   void (*draw)(struct test *test, const struct test_draw *draw);
   /* Four floats a pixel from the bottom row up. */
   const float *(*read)(struct test *test);
   /* Frees what is not in the arena. It follows every start(), even one that failed. */
   void (*finish)(struct test *test);
};

/* A main() for "EXECUTOR FILE...", which prints a line for each failure and then the totals. */
int run_shader_tests(int argc, char **argv, const struct executor *executors, size_t count);

/* ---- Between the runner's files ---- */

/* Runs the [test] section of `text`, and keeps `*line` up to date. */
void run_commands(struct test *test, const struct executor *executor, const char *text,
                  const char **line);

#endif
