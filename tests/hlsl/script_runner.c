/*
 * An executor of .shader_test files that leaves the drawing to script.py. It prints each request as
 * a line of JSON, in which numbers are the bits of their words, and reads pixels from its input.
 */
#include <stdio.h>

#include "runner.h"
#include "util/text.h"

static void print_words(const char *name, const void *words, size_t count)
{
   printf("\"%s\": [", name);
   for (size_t i = 0; i < count; i++) {
      unsigned word;
      memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
      printf("%s%u", i ? "," : "", word);
   }
   fputs("]", stdout);
}

/* Each member of a request after the first. */
static void add_words(const char *name, const void *words, size_t count)
{
   fputs(", ", stdout);
   print_words(name, words, count);
}

static void end_request(void)
{
   puts("}");
   fflush(stdout);
}

static void start(struct test *test)
{
   test->state = ARENA_ARRAY(test->arena, float, (size_t)4 * test->width * test->height);
   printf("{\"do\": \"start\", \"width\": %u, \"height\": %u", test->width, test->height);
   end_request();
}

static void clear(struct test *test, const float color[4])
{
   fputs("{\"do\": \"clear\"", stdout);
   add_words("color", color, 4);
   add_words("depth", &test->fixed.clear_depth, 1);
   end_request();
}

/* Those that keep their initial values are left to STEM.json. */
static void send_uniforms(struct test *test)
{
   const union arbsl_scalar *initial = arbsl_program_uniforms(test->program, &(size_t){0});
   fputs("{\"do\": \"uniforms\"", stdout);
   EACH_VARIABLE (uniform, test, ARBSL_UNIFORMS) {
      size_t at = uniform->location;
      size_t count = (size_t)uniform->rows * uniform->columns * MAX2(uniform->length, 1);
      if (uniform->location >= 0 && uniform->block < 0 &&
          memcmp(test->uniforms + at, initial + at, count * sizeof *initial) != 0)
         add_words(arena_printf(test->arena, "uniform %s", uniform->name), test->uniforms + at,
                   count);
   }
   const struct arbsl_block *block;
   for (size_t i = 0; (block = arbsl_program_block(test->program, i)); i++)
      add_words(arena_printf(test->arena, "block %s", block->name), test->blocks[i],
                block->size / sizeof **test->blocks);
   end_request();
}

static void send_texture(unsigned unit, const struct test_texture *texture)
{
   const struct arbsl_sampler *s = &texture->sampler;
   const struct test_image *base = texture->levels;
   printf("{\"do\": \"texture\", \"unit\": %u, \"target\": %u, \"base\": %u", unit, texture->target,
          texture->base);
   add_words("size", (unsigned[]){base->width, base->height, base->depth}, 3);
   add_words("sampler",
             (unsigned[]){s->mag_filter, s->min_filter, s->mipmap, s->compare, s->depth_mode}, 5);
   add_words("wrap", (unsigned[]){s->wrap[0], s->wrap[1], s->wrap[2]}, 3);
   add_words("border", s->border, 4);
   add_words("lods", (float[]){s->lod_bias, s->min_lod, s->max_lod}, 3);
   fputs(", \"levels\": [", stdout);
   for (const struct test_image *image = base; image < base + texture->level_count; image++) {
      size_t texels = (size_t)image->width * image->height * image->depth;
      fputs(image == base ? "{" : ", {", stdout);
      print_words("words", image->words, texels * (texture->base == ARBSL_BOOL ? 1 : 4));
      fputs("}", stdout);
   }
   fputs("]", stdout);
   end_request();
}

static void send_fixed_function(const struct fixed_state *state)
{
   fputs("{\"do\": \"fixed_function\"", stdout);
   for (unsigned i = 0; i < TEST_CAPABILITY_COUNT; i++)
      printf(", \"%s\": %d", test_capability_names[i], state->is_enabled[i]);
   add_words("color", state->color, 4);
   add_words("projection", state->projection, 16);
   add_words("clip_planes", state->clip_planes, (size_t)4 * MAX_TEST_PLANES);
   end_request();
}

static void draw(struct test *test, const struct test_draw *draw)
{
   if (draw->primitive == TEST_LINES || test->fixed.is_flat)
      test_fail(test, "the Direct3D executors have neither lines nor a shade model");
   send_uniforms(test);
   for (unsigned unit = 0; unit < MAX_TEST_UNITS; unit++)
      if (test->textures[unit].level_count)
         send_texture(unit, &test->textures[unit]);
   send_fixed_function(&test->fixed);
   printf("{\"do\": \"draw\", \"points\": %d, \"instances\": %u", draw->primitive == TEST_POINTS,
          draw->instance_count);
   add_words("indices", draw->indices, draw->index_count);
   fputs(", \"attributes\": [", stdout);
   for (unsigned i = 0; i < draw->attribute_count; i++) {
      const struct test_attribute *a = &draw->attributes[i];
      printf("%s{\"name\": \"%s\", \"base\": %u, \"components\": %u", i ? ", " : "", a->name,
             a->base, a->components);
      add_words("words", a->values, (size_t)a->components * draw->vertex_count);
      fputs("}", stdout);
   }
   fputs("]", stdout);
   end_request();
}

static const float *read_pixels(struct test *test)
{
   printf("{\"do\": \"read\", \"target\": %u", test->fixed.read_buffer);
   end_request();
   float *pixels = test->state;
   for (size_t i = 0; i < (size_t)4 * test->width * test->height; i++) {
      int byte = getchar_unlocked();
      if (byte == EOF)
         test_fail(test, "the picture ends too soon");
      pixels[i] = (float)byte / 255;
   }
   return pixels;
}

static void finish(struct test *test)
{
   (void)test;
}

int main(int argc, char **argv)
{
   static const struct executor executor = {
      .name = "json",
      .has_fixed_function = true,
      .links_leniently = true,
      .start = start,
      .clear = clear,
      .draw = draw,
      .read = read_pixels,
      .finish = finish,
   };
   return run_shader_tests(argc, argv, &executor, 1);
}
