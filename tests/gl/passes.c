/*
 * Fragment stages of several passes, on a host with four indirections. The tests of the fallback
 * take that route too, and have the primitives and the per-fragment operations.
 */
#include <stdlib.h>
#include <string.h>

#include "routes.h"
#include "targets.h"

static void triangles(void)
{
   point_arrays_at(random_vertices());
   glDrawArrays(GL_TRIANGLES, 0, RANDOM_VERTICES);
}

/* Draws with one pass and with several, and returns the stages that the CPU then ran. */
static unsigned compare_passes(int line, const char *fragment, void (*scene)(void))
{
   static picture expected, got;
   use_route(COLOR_VERTEX, fragment, ROUTE_HOST);
   take_picture(scene, expected);
   use_route(COLOR_VERTEX, fragment, ROUTE_PASSES);
   take_picture(scene, got);
   check_same(line, expected, got, 2);
   check(line, took_passes, "that the stage was split");
   return stages_on_cpu;
}

#define CHECK_ON_GPU(...) CHECK_EQUAL(compare_passes(__LINE__, __VA_ARGS__), 0)
#define CHECK_ON_CPU(...) CHECK(compare_passes(__LINE__, __VA_ARGS__) & ROUTE_FRAGMENT)

static void each_depth_function(void)
{
   glEnable(GL_DEPTH_TEST);
   glClearDepth(0.5);
   for (GLenum function = GL_LESS; function <= GL_ALWAYS; function++) {
      glDepthFunc(function);
      if (function != GL_EQUAL)
         CHECK_ON_GPU(COLOR_FRAGMENT, triangles);
   }
}

static void depth_in_a_window(void)
{
   use_large_surface();
   each_depth_function();
}

static void depth_in_framebuffers(void)
{
   use_large_surface();
   make_target(PICTURE_SIZE, PICTURE_SIZE, GL_DEPTH_COMPONENT16);
   each_depth_function();
   make_target(PICTURE_SIZE, PICTURE_SIZE, GL_DEPTH_COMPONENT24);
   each_depth_function();
   make_target(PICTURE_SIZE, PICTURE_SIZE, GL_NONE);
   CHECK_ON_GPU(COLOR_FRAGMENT, triangles);
}

static void sorting_leaves_the_stages_on_the_gpu(void)
{
   use_large_surface();
   glEnable(GL_BLEND);
   glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
   CHECK_ON_GPU(COLOR_FRAGMENT, triangles);
   glDisable(GL_BLEND);
   glEnable(GL_DEPTH_TEST);
   CHECK_ON_GPU("void main() { if (gl_Color.r < 0.4) discard;\n"
                "   gl_FragColor = gl_Color + FRAGMENT_TERM; }",
                triangles);
   CHECK_ON_GPU("void main() { gl_FragDepth = gl_Color.b;\n"
                "   gl_FragColor = gl_Color + FRAGMENT_TERM; }",
                triangles);
}

static void only_the_last_pass_counts(void)
{
   use_large_surface();
   use_route(COLOR_VERTEX, COLOR_FRAGMENT, ROUTE_HOST);
   GLuint expected = count_samples(triangles);
   use_route(COLOR_VERTEX, COLOR_FRAGMENT, ROUTE_PASSES);
   CHECK_EQUAL(count_samples(triangles), expected);
   CHECK(took_passes);
}

static void small_then_large(void)
{
   glViewport(3, 5, 20, 30);
   triangles();
   glViewport(40, 60, PICTURE_SIZE - 40, 50);
   triangles();
   glViewport(-50, -20, 200, 170);
   glScissor(10, 100, 70, 40);
   glEnable(GL_SCISSOR_TEST);
   triangles();
   glDisable(GL_SCISSOR_TEST);
}

static void targets_grow(void)
{
   use_large_surface();
   CHECK_ON_GPU(COLOR_FRAGMENT, small_then_large);
}

/* Each step is a lookup in a ramp, and the uniform is needed in every pass. */
static void uniforms_reach_each_pass(void)
{
   GLubyte ramp[256][4];
   for (size_t i = 0; i < 256; i++)
      memset(ramp[i], (int)i, sizeof *ramp);
   make_texture(GL_TEXTURE_2D);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 256, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, ramp);
   use_program(PLAIN_VERTEX, "uniform sampler2D ramp; uniform float rise;\n"
                             "void main() {\n"
                             "   gl_FragColor = vec4(0.0);\n"
                             "   for (int i = 0; i < 10; i++)\n"
                             "      gl_FragColor = texture2D(ramp, gl_FragColor.xy + rise);\n"
                             "}");
   for (int rise = 3; rise < 13; rise += 3) {
      glUniform1f(uniform("rise"), (float)rise / 256 + 0.0001f);
      draw_square();
      CHECK_BOX(WINDOW, 0x01010101u * 10 * rise);
   }
}

/* Nothing may clamp what waits in a target. */
static void large_values_survive(void)
{
   use_large_surface();
   CHECK_ON_GPU("void main() { vec2 v = gl_Color.rg * 600.0 - 300.0;\n"
                "   for (int i = 0; i < 5; i++) v += texture2D(spare, v).a;\n"
                "   gl_FragColor = vec4(v / 600.0 + 0.5, FRAGMENT_TERM, 1.0); }",
                triangles);
}

/* A target has nothing beyond a triangle's edge, where the level of detail looks too. */
static void mipmaps_keep_their_coordinates(void)
{
   use_large_surface();
   make_texture(GL_TEXTURE_2D);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
   for (int level = 0; level <= 2; level++) {
      GLubyte texels[4 * 4 * 4];
      memset(texels, 200 - 90 * level, sizeof texels);
      glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, 4 >> level, 4 >> level, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, texels);
   }
   static picture expected, got;
   for (enum route route = ROUTE_HOST; route <= ROUTE_PASSES; route += ROUTE_PASSES) {
      use_route(COLOR_VERTEX, FRAGMENT_OF("texture2D(image, gl_Color.rg + FRAGMENT_TERM)"), route);
      take_picture(triangles, route ? got : expected);
   }
   CHECK_SAME(expected, got, 10);
}

static void floats_switch_passes_off(void)
{
   static picture pixels;
   use_large_surface();
   use_route(COLOR_VERTEX,
             "uniform float strength, blur; void main() { gl_FragColor = vec4(0.5);\n"
             "   if (blur > 0.5) gl_FragColor += 0.25 + FRAGMENT_TERM;\n"
             "   gl_FragColor.r += strength * (FRAGMENT_TERM + 0.25); }",
             ROUTE_PASSES);
   glUniform1f(uniform("blur"), 0.4f);
   take_picture(draw_square, pixels);
   CHECK_COLOR(0.5f, 0.5f, 0.5f);
   CHECK(!took_passes && !stages_on_cpu);
   glUniform1f(uniform("strength"), -1);
   take_picture(draw_square, pixels);
   CHECK_COLOR(0.25f, 0.5f, 0.5f);
   CHECK(took_passes);
   glUniform1f(uniform("blur"), 0.6f);
   take_picture(draw_square, pixels);
   CHECK_COLOR(0.5f, 0.75f, 0.75f);
}

static void state_is_left_as_it_was(void)
{
   use_large_surface();
   make_programs();
   GLuint textures[2];
   for (int unit = 0; unit < 2; unit++) {
      glActiveTexture(GL_TEXTURE0 + unit);
      textures[unit] = make_texture(GL_TEXTURE_2D);
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8,
                   &(rgba){unit ? GREEN : RED});
      glEnable(GL_TEXTURE_2D);
      glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, unit ? GL_ADD : GL_REPLACE);
   }
   glEnable(GL_DEPTH_TEST);
   glClearDepth(0.75);
   glLineWidth(2);
   CHECK_ON_GPU(COLOR_FRAGMENT, triangles);
   CHECK_EQUAL(integer(GL_ACTIVE_TEXTURE), GL_TEXTURE1);
   CHECK_EQUAL(integer(GL_TEXTURE_BINDING_2D), textures[1]);
   CHECK_EQUAL(integer(GL_ATTRIB_STACK_DEPTH), 0);
   CHECK_EQUAL(integer(GL_LINE_WIDTH), 2);
   CHECK(glIsEnabled(GL_DITHER) && !glIsEnabled(GL_SCISSOR_TEST));
   GLfloat depth;
   glGetFloatv(GL_DEPTH_CLEAR_VALUE, &depth);
   CHECK_EQUAL(depth, 0.75);
   glUseProgram(0);
   glDisable(GL_DEPTH_TEST);
   glRectf(-1, -1, 1, 1);
   CHECK_BOX(WINDOW, YELLOW);
}

/* ---- Where the CPU takes over ---- */

static void in_a_vast_viewport(void)
{
   GLint most[2];
   glGetIntegerv(GL_MAX_VIEWPORT_DIMS, most);
   glViewport(0, 0, most[0], most[1]);
   glLoadIdentity();
   glTranslatef(-1, -1, 0);
   glScalef(PICTURE_SIZE / (float)most[0], PICTURE_SIZE / (float)most[1], 1);
   glTranslatef(1, 1, 0);
   glColor3f(1, 0.5f, 0);
   glRectf(-0.5f, -0.5f, 0.5f, 0.5f);
}

static void targets_are_bounded(void)
{
   use_large_surface();
   CHECK_ON_CPU(COLOR_FRAGMENT, in_a_vast_viewport);
}

static void the_host_has_no_memory(void)
{
   use_large_surface();
   glViewport(100, 100, 40, 40); /* the hand-over's texture need not start at the corner */
   setenv("OLDGL_MEMORY", "100000", true);
   CHECK_ON_CPU(COLOR_FRAGMENT, triangles);
   unsetenv("OLDGL_MEMORY");
}

static void the_attribute_stack_is_full(void)
{
   use_large_surface();
   while (integer(GL_ATTRIB_STACK_DEPTH) < integer(GL_MAX_ATTRIB_STACK_DEPTH))
      glPushAttrib(GL_FOG_BIT);
   CHECK_ON_CPU(COLOR_FRAGMENT, triangles);
}

static void a_pile(void)
{
   GLubyte indices[300];
   for (size_t i = 0; i < sizeof indices; i++)
      indices[i] = i % 6;
   point_arrays_at(random_vertices());
   glDrawElements(GL_TRIANGLES, sizeof indices, GL_UNSIGNED_BYTE, indices);
}

static void too_many_layers(void)
{
   use_large_surface();
   glEnable(GL_BLEND);
   glBlendFunc(GL_ONE_MINUS_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA);
   CHECK_ON_CPU(COLOR_FRAGMENT, a_pile);
}

const struct test tests[] = {
   TEST(depth_in_a_window),
   TEST(depth_in_framebuffers),
   TEST(sorting_leaves_the_stages_on_the_gpu),
   TEST(only_the_last_pass_counts),
   TEST(targets_grow),
   TEST(uniforms_reach_each_pass),
   TEST(large_values_survive),
   TEST(mipmaps_keep_their_coordinates),
   TEST(floats_switch_passes_off),
   TEST(state_is_left_as_it_was),
   TEST(targets_are_bounded),
   TEST(the_host_has_no_memory),
   TEST(the_attribute_stack_is_full),
   TEST(too_many_layers),
   {0},
};
