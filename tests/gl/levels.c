/* Explicit levels of detail in ARB programs, which the layer sets in the texture. */
#include <stdio.h>
#include <string.h>

#include "routes.h"
#include "targets.h"

enum { LEVELS = 5, SIDE = 1 << (LEVELS - 1) };

/* Level n is a grey of 0.2 n. */
static GLuint start(GLenum filter)
{
   use_large_surface();
   GLuint texture = make_texture(GL_TEXTURE_2D);
   for (int level = 0; level < LEVELS; level++) {
      GLubyte texels[SIDE * SIDE * 4];
      memset(texels, 51 * level, sizeof texels);
      glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, SIDE >> level, SIDE >> level, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, texels);
   }
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint)filter);
   return texture;
}

/* By itself, `at` has level 2. */
static void use_color(const char *color)
{
   char source[512];
   snprintf(source, sizeof source,
            "#extension GL_ARB_shader_texture_lod : require\n"
            "uniform sampler2D image, other; uniform float level;\n"
            "void main() { vec2 at = gl_FragCoord.xy / 4.0; gl_FragColor = %s; }",
            color);
   use_program(PLAIN_VERTEX, source);
}

static void check_grey(int line, float level, float grey, unsigned cpu_stages)
{
   static picture pixels;
   glUniform1f(uniform("level"), level);
   take_picture(draw_square, pixels);
   check_pixel(line, 30, 30, (float[]){grey, grey, grey});
   check_equal(line, stages_on_cpu & ROUTE_FRAGMENT, cpu_stages, "the fragment stage's place");
}

#define CHECK_ON_GPU(level, grey) check_grey(__LINE__, level, grey, 0)
#define CHECK_ON_CPU(level, grey) check_grey(__LINE__, level, grey, ROUTE_FRAGMENT)

static void without_mipmaps_any_level_will_do(void)
{
   start(GL_NEAREST);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
   use_color("texture2DLod(image, at, at.x) + texture2DGradARB(image, at, at, at)");
   CHECK_ON_GPU(0, 0.4f);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
   CHECK_ON_CPU(0, 1);
}

static void whole_levels(void)
{
   start(GL_LINEAR_MIPMAP_NEAREST);
   use_color("texture2DLod(image, at, level + 1.0)");
   CHECK_ON_GPU(-3, 0);
   CHECK_ON_GPU(1.7f, 0.6f);
   CHECK_ON_GPU(30, 0.8f);
   CHECK_ON_GPU(0, 0.2f);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 2);
   CHECK_ON_GPU(0, 0.6f);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 0);
   CHECK_ON_GPU(0, 0.2f);
   use_color("texture2D(image, at)");
   CHECK_ON_GPU(0, 0.4f);
}

static void several_levels_take_several_passes(void)
{
   start(GL_LINEAR_MIPMAP_LINEAR);
   use_color("texture2DLod(image, at, level)");
   CHECK_ON_GPU(2.75f, 0.55f);
   CHECK(took_passes);
   use_color(
      "texture2DLod(image, at, 4.0) - texture2D(image, at) + texture2DLod(image, at, level)");
   CHECK_ON_GPU(1, 0.6f);
   CHECK(took_passes);
}

static void what_cannot_be_set(void)
{
   GLuint texture = start(GL_LINEAR_MIPMAP_LINEAR);
   use_color("texture2DLod(image, at, level)");
   glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_LOD, 1.5f);
   CHECK_ON_CPU(3, 0.3f);
   glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_LOD, 100);
   use_color("texture2DLod(image, at, level) + texture2D(other, at)");
   glUniform1i(uniform("other"), 1);
   glActiveTexture(GL_TEXTURE1);
   glBindTexture(GL_TEXTURE_2D, texture);
   CHECK_ON_CPU(1, 0.6f);
}

const struct test tests[] = {
   TEST(without_mipmaps_any_level_will_do),
   TEST(whole_levels),
   TEST(several_levels_take_several_passes),
   TEST(what_cannot_be_set),
   {0},
};
