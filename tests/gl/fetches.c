/* texelFetch() and textureSize(), which stay on the GPU wherever they can be exact. */
#include <stdio.h>

#include "routes.h"
#include "targets.h"

enum { MOST_SIDE = 16, MARGIN = 2 };

struct image {
   GLenum target;
   int width, height, levels;
};

/* No two neighbours are alike, so any filtering shows. */
static rgba texel_at(int x, int y, int level)
{
   return (rgba)(x * 97 % 256) << 24 | (rgba)(y * 71 % 256) << 16 | (rgba)level << 14 | 0xff;
}

static void make_image(struct image image, GLenum minifying, GLenum magnifying)
{
   glBindTexture(image.target, 0);
   make_texture(image.target);
   for (int level = 0; level < image.levels; level++) {
      rgba texels[MOST_SIDE * MOST_SIDE];
      int width = MAX2(image.width >> level, 1), height = MAX2(image.height >> level, 1);
      for (int i = 0; i < width * height; i++)
         texels[i] = texel_at(i % width, i / width, level);
      glTexImage2D(image.target, level, GL_RGBA8, width, height, 0, GL_RGBA,
                   GL_UNSIGNED_INT_8_8_8_8, texels);
   }
   glTexParameteri(image.target, GL_TEXTURE_MIN_FILTER, (GLint)minifying);
   glTexParameteri(image.target, GL_TEXTURE_MAG_FILTER, (GLint)magnifying);
   if (image.target == GL_TEXTURE_2D) {
      glTexParameteri(image.target, GL_TEXTURE_WRAP_S, GL_REPEAT);
      glTexParameteri(image.target, GL_TEXTURE_MAX_LEVEL, image.levels - 1);
   }
}

static void use_color(GLenum target, const char *color)
{
   char source[512];
   snprintf(source, sizeof source,
            "#version 130\n#extension GL_EXT_gpu_shader4 : require\n"
            "uniform %s image; uniform int level;\n"
            "void main() { ivec2 at = ivec2(gl_FragCoord.xy) - %d; gl_FragColor = %s; }",
            target == GL_TEXTURE_2D ? "sampler2D" : "sampler2DRect", MARGIN, color);
   use_program(PLAIN_VERTEX, source);
}

static picture pixels;

static void draw_with_level(int level)
{
   glUniform1i(uniform("level"), level);
   take_picture(draw_square, pixels);
}

/* The picture must be that level, with zeros around it. */
static void check_texels(int line, struct image image, int level)
{
   unsigned wrong = 0;
   for (int y = -MARGIN; y < MOST_SIDE + MARGIN; y++) {
      for (int x = -MARGIN; x < MOST_SIDE + MARGIN; x++) {
         const GLubyte *got = pixels[(y + MARGIN) * PICTURE_SIZE + x + MARGIN];
         bool exists = x >= 0 && y >= 0 && x < MAX2(image.width >> level, 1) &&
                       y < MAX2(image.height >> level, 1);
         wrong += ((rgba)got[0] << 24 | got[1] << 16 | got[2] << 8 | got[3]) !=
                  (exists ? texel_at(x, y, level) : 0);
      }
   }
   check_equal(line, wrong, 0, "the count of wrong texels");
}

static void fetches_of_any_size_and_filter(void)
{
   static const struct image images[] = {
      {.target = GL_TEXTURE_2D, .width = 16, .height = 4, .levels = 1},
      {.target = GL_TEXTURE_2D, .width = 13, .height = 7, .levels = 1},
      {.target = GL_TEXTURE_RECTANGLE, .width = 13, .height = 7, .levels = 1},
   };
   use_large_surface();
   for (const struct image *image = images; image < images + COUNT_OF(images); image++) {
      use_color(image->target, image->target == GL_TEXTURE_2D
                                  ? "texelFetchOffset(image, at + ivec2(3, -2), 0, ivec2(-3, 2))"
                                  : "texelFetch2DRect(image, at)");
      for (GLenum filter = GL_NEAREST; filter <= GL_LINEAR; filter++) {
         make_image(*image, filter, filter);
         draw_with_level(0);
         check_texels(__LINE__, *image, 0);
         CHECK(!stages_on_cpu && !took_passes);
      }
   }
}

static const struct image mipmapped = {
   .target = GL_TEXTURE_2D, .width = 16, .height = 4, .levels = 4};

static void a_level_for_the_whole_draw(void)
{
   use_large_surface();
   make_image(mipmapped, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
   use_color(GL_TEXTURE_2D, "texelFetch(image, at, level)");
   for (int level = 0; level < mipmapped.levels; level++) {
      draw_with_level(level);
      check_texels(__LINE__, mipmapped, level);
      CHECK(!stages_on_cpu);
   }
   use_color(GL_TEXTURE_2D, "texelFetch(image, at, at.x < 100 ? level : 0)");
   draw_with_level(1);
   check_texels(__LINE__, mipmapped, 1);
   CHECK(stages_on_cpu & ROUTE_FRAGMENT);
}

/* Where the host pads it, the mipmaps are resampled and the CPU has to fetch. */
static void mipmaps_of_odd_sizes(void)
{
   const struct image odd = {.target = GL_TEXTURE_2D, .width = 13, .height = 7, .levels = 3};
   use_large_surface();
   make_image(odd, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST);
   use_color(GL_TEXTURE_2D, "texelFetch(image, at, level)");
   draw_with_level(1);
   check_texels(__LINE__, odd, 1);
   CHECK_EQUAL(stages_on_cpu & ROUTE_FRAGMENT, is_bare_host() ? ROUTE_FRAGMENT : 0);
}

static void a_lookup_beside_a_fetch_is_still_filtered(void)
{
   use_large_surface();
   make_image(mipmapped, GL_LINEAR, GL_LINEAR);
   use_color(GL_TEXTURE_2D, "vec4(texelFetch(image, at, 0).r, texture(image, vec2(0.25)).g, 0, 1)");
   draw_with_level(0);
   CHECK_PIXEL(MARGIN + 2, MARGIN, 194 / 255.0f, 71 / 510.0f, 0);
   CHECK(!(stages_on_cpu & ROUTE_FRAGMENT));
}

static void sizes_in_both_stages(void)
{
   static const struct {
      struct image image;
      int base, level, width, height;
   } rows[] = {
      {.image = {.width = 16, .height = 4, .levels = 5}, .width = 16, .height = 4},
      {.image = {.width = 16, .height = 4, .levels = 5}, .level = 3, .width = 2, .height = 1},
      {.image = {.width = 13, .height = 7, .levels = 4}, .level = 1, .width = 6, .height = 3},
      {.image = {.width = 13, .height = 7, .levels = 4}, .base = 1, .width = 6, .height = 3},
   };
   use_large_surface();
   use_program("#version 130\nuniform sampler2D image; uniform int level; out float width;\n"
               "void main() { gl_Position = gl_Vertex; width = textureSize(image, level).x; }",
               "#version 130\nuniform sampler2D image; uniform int level; in float width;\n"
               "void main() { gl_FragColor = vec4(width, textureSize(image, level), 16) / 16; }");
   for (size_t i = 0; i < COUNT_OF(rows); i++) {
      struct image image = rows[i].image;
      image.target = GL_TEXTURE_2D;
      make_image(image, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, rows[i].base);
      draw_with_level(rows[i].level);
      CHECK_COLOR(rows[i].width / 16.0f, rows[i].width / 16.0f, rows[i].height / 16.0f);
      CHECK(!stages_on_cpu);
   }
}

/* There are more choices of units than a program may have variants. The textures may be padded. */
static void samplers_that_keep_moving(void)
{
   enum { UNITS = 5 };
   for (int unit = 0; unit < UNITS; unit++) {
      glActiveTexture(GL_TEXTURE0 + unit);
      make_image(
         (struct image){.target = GL_TEXTURE_2D, .width = 1 + unit, .height = 1, .levels = 1},
         GL_NEAREST, GL_NEAREST);
   }
   use_program(
      "#version 130\nuniform sampler2D r, g, b; void main() { gl_Position = gl_Vertex;\n"
      "   gl_FrontColor = texture(r, vec2(0)) +\n"
      "      vec4(textureSize(r, 0).x, textureSize(g, 0).x, textureSize(b, 0).x, 0) / 8; }",
      NULL);
   for (int i = 0; i < UNITS * UNITS * UNITS; i++) {
      const int r = i % UNITS, g = i / UNITS % UNITS, b = i / UNITS / UNITS;
      glUniform1i(uniform("r"), r);
      glUniform1i(uniform("g"), g);
      glUniform1i(uniform("b"), b);
      draw_square();
      CHECK_COLOR((1 + r) / 8.0f, (1 + g) / 8.0f, (1 + b) / 8.0f);
   }
}

const struct test tests[] = {
   TEST(fetches_of_any_size_and_filter),
   TEST(a_level_for_the_whole_draw),
   TEST(mipmaps_of_odd_sizes),
   TEST(a_lookup_beside_a_fetch_is_still_filtered),
   TEST(sizes_in_both_stages),
   TEST(samplers_that_keep_moving),
   {0},
};
