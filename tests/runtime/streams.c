/* <arbsl/stream.h>: arrays, uniforms, errors, pictures, threads and the change of tier. */
#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernels.h"

enum { LONG = 10007, UNTOUCHED = 99 };

static const char transform[] = "attribute vec4 corner; attribute float weight; varying vec2 place;"
                                "uniform float gain = 2.0;"
                                "void main() {"
                                "   gl_Position = gl_ModelViewProjectionMatrix * corner * gain;"
                                "   place = vec2(weight, -weight);"
                                "}";

static bool fails_with(struct arbsl_kernel *kernel, bool result, const char *message)
{
   return EXPECT(!result && !strcmp(arbsl_kernel_error(kernel), message),
                 "wanted \"%s\", got \"%s\"", message, arbsl_kernel_error(kernel));
}

/* Interleaved and unaligned, with an output in an input's place. Returns whether all was right. */
static bool transforms(struct arbsl_kernel *kernel, size_t length)
{
   struct __attribute__((packed)) vertex {
      char gap;
      float corner[2], weight, position[4];
   } *v = calloc(length + 1, sizeof *v);
   for (size_t i = 0; i <= length; i++)
      v[i] = (struct vertex){.gap = UNTOUCHED,
                             .corner = {(float)i, 3},
                             .weight = (float)i / 2,
                             .position = {UNTOUCHED}};
   char *bytes = (char *)v;
   const struct arbsl_stream streams[] = {
      {.name = "place",
       .data = bytes + offsetof(struct vertex, corner),
       .length = length,
       .stride = sizeof *v},
      {.name = "corner",
       .data = bytes + offsetof(struct vertex, corner),
       .length = length,
       .stride = sizeof *v,
       .components = 2},
      {.name = "weight",
       .data = bytes + offsetof(struct vertex, weight),
       .length = length,
       .stride = sizeof *v},
      {.name = "gl_Position",
       .data = bytes + offsetof(struct vertex, position),
       .length = length,
       .stride = sizeof *v},
   };
   bool is_right = arbsl_kernel_run(kernel, streams, COUNT_OF(streams));
   for (size_t i = 0; i < length; i++)
      is_right &= v[i].gap == UNTOUCHED && v[i].corner[0] == v[i].weight &&
                  v[i].corner[1] == -v[i].weight && v[i].position[0] == 2 * (float)i &&
                  v[i].position[1] == 6 && v[i].position[2] == 0 && v[i].position[3] == 2;
   is_right &= v[length].position[0] == UNTOUCHED && v[length].corner[1] == 3;
   free(v);
   return is_right;
}

static void check_lengths(enum arbsl_tier tier)
{
   static const size_t lengths[] = {0, 1, 3, 4, 17, 33, 127, 128, 129, 2048, 2049, LONG};
   struct arbsl_kernel *kernel = make_kernel(ARBSL_STAGE_VERTEX, tier, transform);
   for (size_t i = 0; i < COUNT_OF(lengths); i++)
      EXPECT(transforms(kernel, lengths[i]), "%zu elements come out wrong", lengths[i]);
   arbsl_kernel_free(kernel);
}

static void check_stream_errors(void)
{
   struct arbsl_kernel *kernel = make_kernel(ARBSL_STAGE_VERTEX, ARBSL_TIER_INTERPRETER, transform);
   float data[16] = {UNTOUCHED};
   const struct {
      struct arbsl_stream streams[2];
      const char *message;
   } cases[] = {
      {{{.name = "place", .data = data, .length = 2},
        {.name = "weight", .data = data, .length = 3}},
       "stream 'weight' has 3 elements, but stream 'place' has 2"},
      {{{.name = "place", .data = data, .length = 2},
        {.name = "weight", .data = data, .length = 2}},
       "the shader reads 'corner', which has no stream"},
      {{{.name = "gain", .data = data, .length = 2}},
       "the vertex shader has no active input or output 'gain'"},
      {{{"place", data, 2, 0, 3}}, "stream 'place' has 3 components, but the variable has 2"},
      {{{.name = "place", .data = NULL, .length = 2}}, "a stream has no data"},
      {{{.name = NULL, .data = data, .length = 2}}, "a stream has no name"},
   };
   for (size_t i = 0; i < COUNT_OF(cases); i++)
      fails_with(kernel, arbsl_kernel_run(kernel, cases[i].streams, 2), cases[i].message);
   struct arbsl_picture picture = {.size = sizeof picture, .pixels = data, .width = 1, .height = 1};
   fails_with(kernel, arbsl_kernel_render(kernel, &picture),
              "only a fragment shader can render a picture");
   CHECK(data[0] == UNTOUCHED);
   arbsl_kernel_free(kernel);
}

static void check_missing_stage(void)
{
   struct arbsl_program *program = make_program(ARBSL_STAGE_VERTEX, transform);
   struct arbsl_kernel_options options = {.size = sizeof options, .stage = ARBSL_STAGE_FRAGMENT};
   struct arbsl_kernel *kernel = arbsl_kernel_create(program, &options);
   CHECK(strstr(arbsl_log_text(arbsl_kernel_log(kernel)), "the program has no fragment shader"));
   const char *message = "the kernel could not be made: see its log";
   fails_with(kernel, arbsl_kernel_run(kernel, NULL, 0), message);
   fails_with(kernel, arbsl_kernel_set_uniform(kernel, "gain", &(float){1}, 1), message);
   arbsl_kernel_free(kernel);
   arbsl_program_free(program);
}

static void check_uniforms(void)
{
   struct twins twins = make_twins(
      "struct Light { vec2 at; bool is_on; }; uniform Light lights[2]; uniform ivec2 steps[3];"
      "uniform mat2 turn; varying vec4 a;"
      "void main() {"
      "   gl_FragColor = vec4(lights[1].is_on == true ? lights[1].at.y : 0.0, steps[int(a.x)].y,"
      "                       (turn * a.xy).x, gl_Fog.end * gl_TextureMatrix[1][2][2]);"
      "}");
   twins_set_uniform(twins, "lights[1].at", (float[]){4, 5}, 2);
   twins_set_uniform(twins, "lights[1].is_on", &(int32_t){-8}, 1);
   twins_set_uniform(twins, "steps[1]", (int32_t[]){1, 2, 3, 4, 5, 6}, 6);
   twins_set_uniform(twins, "turn", (float[]){1, 2, 30, 4}, 4);
   twins_set_uniform(twins, "gl_Fog", (float[]){0, 0, 0, 0, 0, 0, 7, 0}, 8);
   struct fragment f = {.a = {2, 1}};
   twins_run(twins, &f, 1);
   CHECK(f.color[0] == 5 && f.color[1] == 4 && f.color[2] == 32 && f.color[3] == 7);

   struct arbsl_kernel *kernel = twins.kernels[0];
   fails_with(kernel, arbsl_kernel_set_uniform(kernel, "turn", f.a, 3),
              "'turn' takes 4 values, not 3");
   fails_with(kernel, arbsl_kernel_set_uniform(kernel, "steps[3]", f.a, 2),
              "there is no active uniform 'steps[3]'");
   fails_with(kernel, arbsl_kernel_set_sampler(kernel, "turn", NULL),
              "there is no active sampler 'turn'");
   twins_free(twins);
}

/* ---- Pictures ---- */

static void note_progress(void *user, double share)
{
   double *last = user;
   CHECK(share >= *last && share <= 1);
   *last = share;
}

/* Its sides end inside a tile, its rows run downwards, and they have a gap between them. */
static void check_picture(enum arbsl_tier tier, const char *source, int discarded_column)
{
   enum { WIDTH = 557, HEIGHT = 27 };
   static uint8_t pixels[HEIGHT][WIDTH + 1][4];
   memset(pixels, UNTOUCHED, sizeof pixels);
   struct arbsl_kernel *kernel = make_kernel(ARBSL_STAGE_FRAGMENT, tier, source);
   double share = 0;
   struct arbsl_picture picture = {.size = sizeof picture,
                                   .pixels = pixels[HEIGHT - 1],
                                   .width = WIDTH,
                                   .height = HEIGHT,
                                   .stride = -(ptrdiff_t)sizeof *pixels,
                                   .progress = note_progress,
                                   .user = &share};
   CHECK(arbsl_kernel_render(kernel, &picture));
   for (int y = 0; y < HEIGHT; y++) {
      for (int x = 0; x <= WIDTH; x++) {
         uint8_t expected[4] = {x % 256, y, 255, 0};
         if (x == WIDTH || x == discarded_column)
            memset(expected, UNTOUCHED, sizeof expected);
         EXPECT(!memcmp(pixels[HEIGHT - 1 - y][x], expected, 4), "pixel (%d, %d) is wrong", x, y);
      }
   }
   arbsl_kernel_free(kernel);
}

#define GRADIENT(statement)                                                               \
   "varying vec2 place;"                                                                  \
   "void main() {" statement "   gl_FragColor = vec4(mod(floor(gl_FragCoord.x), 256.0), " \
   "floor(place.y * 27.0), 0, 0) / 255.0;"                                                \
   "   gl_FragColor.ba = vec2(7.0 * dFdy(gl_FragCoord.y), -dFdx(gl_FragCoord.x));"        \
   "}"

/* ---- The process around it ---- */

static void *transform_often(void *unused)
{
   struct arbsl_kernel *kernel = make_kernel(ARBSL_STAGE_VERTEX, ARBSL_TIER_INTERPRETER, transform);
   bool is_right = true;
   for (int i = 0; i < 20; i++)
      is_right &= transforms(kernel, LONG);
   arbsl_kernel_free(kernel);
   return is_right ? unused : "wrong";
}

static void check_threads(void)
{
   pthread_t threads[3];
   for (size_t i = 0; i < COUNT_OF(threads); i++)
      CHECK(pthread_create(&threads[i], NULL, transform_often, NULL) == 0);
   for (size_t i = 0; i < COUNT_OF(threads); i++) {
      void *failure;
      CHECK(pthread_join(threads[i], &failure) == 0 && !failure);
   }
}

void test_fork(void)
{
   CHECK(!transform_often(NULL));
   pid_t child = fork();
   if (!child)
      _exit(transform_often(NULL) != NULL);
   int status;
   CHECK(waitpid(child, &status, 0) == child && status == 0);
}

static void check_float_mode(void)
{
   struct twins twins = make_twins(
      "varying vec4 a; void main() { gl_FragColor = vec4(a.x + 1.0, 1.0 / a.y, 0, 0); }");
   struct fragment f = {.a = {1e-10f, 0}};
   fesetround(FE_UPWARD);
   feenableexcept(FE_DIVBYZERO);
   twins_run(twins, &f, 1);
   fedisableexcept(FE_DIVBYZERO);
   CHECK(fegetround() == FE_UPWARD);
   fesetround(FE_TONEAREST);
   CHECK(f.color[0] == 1 && f.color[1] > 3e38f);
   twins_free(twins);
}

/* The test's own timeout ends this if it never does. */
static void check_busy_kernel_turns_native(void)
{
   struct arbsl_kernel *kernel = make_kernel(ARBSL_STAGE_VERTEX, ARBSL_TIER_AUTO, transform);
   CHECK(transforms(kernel, 1));
   for (const char *why; (why = arbsl_kernel_why_interpreted(kernel)); usleep(1000))
      if (!CHECK(!strcmp(why, "it has not been compiled yet") && transforms(kernel, 10 * LONG)))
         break;
   CHECK(transforms(kernel, LONG));
   arbsl_kernel_free(kernel);
}

void test_streams(void)
{
   for (enum arbsl_tier tier = ARBSL_TIER_INTERPRETER; tier <= ARBSL_TIER_JIT; tier++) {
      check_lengths(tier);
      check_picture(tier, GRADIENT(""), -1);
      check_picture(tier, GRADIENT("if (gl_FragCoord.x == 20.5) discard;"), 20);
   }
   check_stream_errors();
   check_missing_stage();
   check_uniforms();
   check_threads();
   check_float_mode();
   check_busy_kernel_turns_native();
}
