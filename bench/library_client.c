/*
 * library-client SIZE FRAMES FOLDER FILE.shader_test...: does what client.c does, but with
 * <arbsl/stream.h> and no OpenGL. It runs the fragment shader alone, so it suits programs whose
 * vertex shader only covers the screen, and whose uniforms are floats and 2D textures.
 */
#include <arbsl/stream.h>
#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "program.h"
#include "util/file.h"
#include "values.h"

static struct arbsl_texture *textures[UNITS_2D];

static double now(void)
{
   struct timespec time;
   clock_gettime(CLOCK_MONOTONIC, &time);
   return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void set_uniform(struct arbsl_kernel *kernel, const struct arbsl_variable *uniform, int size)
{
   if (uniform->base == ARBSL_SAMPLER) {
      struct arbsl_sampler sampler = {.size = sizeof sampler,
                                      .texture =
                                         textures[(int)(UNITS_2D * noise(uniform->name, 0))],
                                      .mag_filter = ARBSL_FILTER_LINEAR,
                                      .min_filter = ARBSL_FILTER_LINEAR};
      arbsl_kernel_set_sampler(kernel, uniform->name, &sampler);
   } else if (uniform->base == ARBSL_FLOAT) {
      float values[4];
      for (int i = 0; i < 4; i++)
         values[i] = uniform_value(uniform->name, 0, i, size);
      arbsl_kernel_set_uniform(kernel, uniform->name, values, uniform->rows);
   }
}

static double time_frame(struct arbsl_kernel *kernel, const struct arbsl_picture *picture)
{
   double start = now();
   if (!arbsl_kernel_render(kernel, picture))
      errx(EXIT_FAILURE, "%s", arbsl_kernel_error(kernel));
   return now() - start;
}

static void measure(const struct arbsl_picture *picture, long frames, const char *path)
{
   size_t length;
   char *text = file_read(path, &length);
   if (!text)
      err(EXIT_FAILURE, "%s", path);

   double start = now();
   struct arbsl_program *program = build_program(text, length);
   struct arbsl_kernel_options options = {.size = sizeof options, .stage = ARBSL_STAGE_FRAGMENT};
   struct arbsl_kernel *kernel = checked(arbsl_kernel_create(program, &options));
   double build = now() - start;
   const char *tier = getenv("ARBSL_SW"), *why = arbsl_kernel_why_interpreted(kernel);
   if (why && tier && !strcmp(tier, "native"))
      errx(EXIT_FAILURE, "%s is not native: %s", path, why);

   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = arbsl_program_variable(program, ARBSL_UNIFORMS, i)); i++)
      set_uniform(kernel, uniform, (int)picture->width);
   double first = time_frame(kernel, picture), fastest = first;
   for (long i = 1; i < frames; i++)
      fastest = fmin(fastest, time_frame(kernel, picture));
   printf("%.9f %.9f %.9f %s\n", build, first, fastest, path);
   arbsl_kernel_free(kernel);
   arbsl_program_free(program);
   free(text);
}

static void save_picture(const struct arbsl_picture *picture, const char *folder,
                         const char *source)
{
   char *path;
   if (asprintf(&path, "%s/%s.rgba", folder, basename(source)) < 0)
      errx(EXIT_FAILURE, "out of memory");
   if (!file_write(path, picture->pixels, (size_t)4 * picture->width * picture->height))
      err(EXIT_FAILURE, "%s", path);
   free(path);
}

int main(int argc, char **argv)
{
   if (argc < 5)
      errx(EXIT_FAILURE, "usage: library-client SIZE FRAMES FOLDER FILE.shader_test...");
   for (int unit = 0; unit < UNITS_2D; unit++) {
      struct arbsl_texture_options options = {.size = sizeof options,
                                              .target = ARBSL_TEXTURE_2D,
                                              .format = ARBSL_FORMAT_RGBA8,
                                              .width = TEXELS,
                                              .height = TEXELS};
      textures[unit] = checked(arbsl_texture_create(&options));
      make_texels(unit, arbsl_texture_get_image(textures[unit], 0, 0).texels, 4 * TEXELS * TEXELS);
   }
   size_t size = strtoul(argv[1], NULL, 10);
   struct arbsl_picture picture = {.size = sizeof picture,
                                   .pixels = checked(calloc(size * size, 4)),
                                   .width = size,
                                   .height = size};
   for (int i = 4; i < argc; i++) {
      measure(&picture, strtol(argv[2], NULL, 10), argv[i]);
      save_picture(&picture, argv[3], argv[i]);
   }
   free(picture.pixels);
   return EXIT_SUCCESS;
}
