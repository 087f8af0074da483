/* Two passes give the same depth, whatever else each computes and whichever route it takes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "routes.h"

enum { GRID = 12, STEPS = 6, RANDOM_SHADERS = 64, TEXT_SIZE = 2048 };

static void draw_grid(void)
{
   glUniform4f(uniform("scale"), 0.37f, -0.61f, 0.83f, 0.29f);
   glUniform1i(uniform("map"), 1);
   glBegin(GL_QUADS);
   for (int i = 0; i < 4 * GRID * GRID; i++) {
      int x = i / 4 % GRID + (square[i % 4][0] > 0), y = i / 4 / GRID + (square[i % 4][1] > 0);
      glVertex3f(2.0f * x / GRID - 1, 2.0f * y / GRID - 1, (x * 7 + y * 13) % 11 / 29.0f);
   }
   glEnd();
}

static GLuint count_passing(GLenum depth_function)
{
   glDepthFunc(depth_function);
   stages_on_cpu = 0;
   return count_samples(draw_grid);
}

static void prepare(void)
{
   GLubyte texels[16 * 16];
   for (size_t i = 0; i < sizeof texels; i++)
      texels[i] = (GLubyte)(i * i * 37);
   use_large_surface();
   glEnable(GL_DEPTH_TEST);
   glActiveTexture(GL_TEXTURE1);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 16, 16, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, texels);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glActiveTexture(GL_TEXTURE0);
}

/* The second passes define SHARES, and then read the intermediate values. */
static void check_passes(int line, const char *vertex, const char *fragment, bool tries_routes)
{
   static const enum route routes[] = {ROUTE_HOST, ROUTE_VARYINGS, ROUTE_FRAGMENT};
   char texts[2][TEXT_SIZE];
   glClear(GL_DEPTH_BUFFER_BIT);
   use_route(vertex, fragment, ROUTE_HOST);
   count_passing(GL_LESS);
   GLuint covered = count_passing(GL_EQUAL);
   check(line, covered > PICTURE_SIZE * PICTURE_SIZE / 20, "that something shows");

   snprintf(texts[0], TEXT_SIZE, "#define SHARES\n%s", vertex);
   snprintf(texts[1], TEXT_SIZE, "#define SHARES\n%s", fragment);
   for (size_t i = 0; i < (tries_routes ? COUNT_OF(routes) : 1); i++) {
      use_route(texts[0], texts[1], routes[i]);
      if (!check_equal(line, count_passing(GL_EQUAL), covered, "the samples of the second pass"))
         fprintf(stderr, "   on route %d of\n%s\n%s\n", routes[i], vertex, fragment);
      check(line, stages_on_cpu >= routes[i], "that the route was taken");
   }
}

#define SHARED(text) "\n#ifdef SHARES\n" text "\n#endif\n"
#define VERTEX_HEAD                                                          \
   "uniform vec4 scale; uniform sampler2D map; varying vec4 shade, place;\n" \
   "void main() {\n   vec4 p = gl_Vertex; shade = p + VARYING_TERM;\n"
#define SHADE_FRAGMENT "varying vec4 shade; void main() { gl_FragColor = shade + FRAGMENT_TERM; }"
#define LIFTED_BY(code)                        \
   "invariant gl_Position;\n" VERTEX_HEAD code \
   "   gl_Position = vec4(p.xy, p.z + lift * 0.3, 1.0);\n" SHARED("shade += lift;") "}"

static void position_with_a_jump(void)
{
   prepare();
   check_passes(__LINE__, LIFTED_BY("float lift = abs(fract(1.3 * p.y + sin(p.x)) - 0.5);"),
                SHADE_FRAGMENT, true);
   check_passes(__LINE__,
                "#pragma STDGL invariant(all)\n" VERTEX_HEAD
                "gl_Position = vec4(p.xy, exp(mod(p.x * scale.x, 0.13)) * p.z, 1.0); }",
                SHADE_FRAGMENT, true);
}

static void position_on_the_cpu(void)
{
   prepare();
   check_passes(__LINE__,
                "invariant gl_Position;\n" VERTEX_HEAD
                "float lift = texture2D(map, p.xy).r * scale.x;\n"
                "gl_Position = vec4(p.xy, p.z + lift, 1.0);" SHARED("shade += lift;") "}",
                SHADE_FRAGMENT, true);
   /* Only the short form of the loop would be worth unrolling. */
   check_passes(__LINE__,
                LIFTED_BY("float lift = texture2D(map, p.xy).r;\n"
                          "for (int i = 1; i < 4; i++) {\n"
                          "   lift *= cos(scale.y * float(i));\n" SHARED(
                             "shade = sin(cos(sin(cos(shade * p) * p) * p) * p) + p;") "}"),
                SHADE_FRAGMENT, true);
}

/* A pass for the depth alone often has no fragment shader, and so cannot clip by killing. */
static void clipped_positions(void)
{
   static const char *const clip_vertices[] = {"gl_ModelViewMatrix * p", "p.yxzw"};
   prepare();
   glRotatef(20, 1, 2, 3);
   glClipPlane(GL_CLIP_PLANE0, (GLdouble[]){1, 0.3, 0.2, 0.1});
   glEnable(GL_CLIP_PLANE0);
   for (size_t i = 0; i < COUNT_OF(clip_vertices); i++) {
      char vertex[TEXT_SIZE];
      snprintf(vertex, sizeof vertex,
               "invariant gl_Position;\n" VERTEX_HEAD
               "gl_Position = ftransform(); gl_ClipVertex = %s; }",
               clip_vertices[i]);
      glClear(GL_DEPTH_BUFFER_BIT);
      use_route(vertex, NULL, ROUTE_HOST);
      count_passing(GL_LESS);
      GLuint covered = count_passing(GL_EQUAL);
      CHECK(covered > PICTURE_SIZE * PICTURE_SIZE / 20);
      for (int on_cpu = 0; on_cpu < 2; on_cpu++) {
         use_route(vertex, SHADE_FRAGMENT, on_cpu ? ROUTE_FRAGMENT : ROUTE_HOST);
         CHECK_EQUAL(count_passing(GL_EQUAL), covered);
      }
   }
}

/* Sums and products such as a driver likes to regroup, each of which reads earlier ones. */
static void write_steps(unsigned short seed[3], char *text, size_t size)
{
   static const char *const forms[] = {"%s + %s",       "%s * %s",          "%s * p.y + %s * p.x",
                                       "%s * %s * 0.7", "(%s + %s) + 0.31", "mix(%s, %s, p.z)",
                                       "%s - %s * 0.3"};
   static const char *const leaves[] = {"p.x", "p.y", "p.z", "scale.x", "scale.y", "t0", "t0"};
   size_t length = snprintf(text, size, "float t0 = p.x * scale.z + p.y * scale.w;\n");
   for (int step = 1; step <= STEPS; step++) {
      char last[8], value[64];
      snprintf(last, sizeof last, "t%d", step - 1);
      const char *form = forms[nrand48(seed) % COUNT_OF(forms)];
      snprintf(value, sizeof value, form, last, leaves[nrand48(seed) % COUNT_OF(leaves)]);
      length += snprintf(text + length, size - length, "float t%d = %s;\n", step, value);
   }
}

#define ALL_STEPS "vec4(t0, t1, t2, t3) * vec4(t4, t5, t6, t6)"

/* GLSL 1.10 has no word for it, and programs count on it all the same. */
static void random_positions(void)
{
   unsigned short seed[3] = {4, 5, 6};
   prepare();
   for (int i = 0; i < RANDOM_SHADERS; i++) {
      char steps[TEXT_SIZE / 2], vertex[TEXT_SIZE - 64];
      write_steps(seed, steps, sizeof steps);
      snprintf(vertex, sizeof vertex,
               VERTEX_HEAD
               "%sgl_Position = vec4(p.xy, t6 / 4.0, 1.0);" SHARED("shade += " ALL_STEPS ";") "}",
               steps);
      check_passes(__LINE__, vertex, SHADE_FRAGMENT, i % 16 == 0);
   }
}

#define PLACE_VERTEX VERTEX_HEAD "gl_Position = p; place = vec4(sin(p.xy * scale.xy), p.z, 0.3); }"
#define FRAGMENT_HEAD                                                        \
   "uniform vec4 scale; uniform sampler2D map; varying vec4 shade, place;\n" \
   "void main() {\n   vec4 p = place; gl_FragColor = shade + FRAGMENT_TERM;\n"

static void written_depths(void)
{
   prepare();
   check_passes(__LINE__, PLACE_VERTEX, FRAGMENT_HEAD "gl_FragDepth = gl_FragCoord.z; }", true);
   check_passes(__LINE__, PLACE_VERTEX,
                FRAGMENT_HEAD "gl_FragDepth = p.w * sqrt(1.0 - dot(p.xy, p.xy));\n"
                              "if (mod(gl_FragCoord.x, 8.0) < 2.0) discard; }",
                true);
   check_passes(__LINE__, PLACE_VERTEX,
                FRAGMENT_HEAD "gl_FragDepth = 0.1 + texture2D(map, p.xy).r * scale.x; }", true);
   /* This one is on the CPU in every pass. */
   check_passes(
      __LINE__, PLACE_VERTEX,
      FRAGMENT_HEAD
      "float slope = dFdx(p.x * p.y + gl_FragCoord.z) * 17.0; gl_FragDepth = slope + p.w;" SHARED(
         "gl_FragColor += slope;") "}",
      true);
}

static void random_depths(void)
{
   unsigned short seed[3] = {7, 8, 9};
   prepare();
   for (int i = 0; i < RANDOM_SHADERS; i++) {
      char steps[TEXT_SIZE / 2], fragment[TEXT_SIZE - 64];
      write_steps(seed, steps, sizeof steps);
      snprintf(fragment, sizeof fragment,
               FRAGMENT_HEAD
               "%sgl_FragDepth = 0.5 + t6 / 8.0;" SHARED("gl_FragColor += " ALL_STEPS ";") "}",
               steps);
      check_passes(__LINE__, PLACE_VERTEX, fragment, i % 16 == 0);
   }
}

/* The driver computes the depth from unit 0, so the CPU's colours have to come by another. */
static void colors_beside_a_written_depth(void)
{
   prepare();
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_FLOAT, (GLfloat[]){0.2f, 1, 0});
   use_route(PLAIN_VERTEX,
             "uniform sampler2D image; uniform float shift;\n"
             "void main() {\n"
             "   gl_FragColor = texture2D(image, vec2(0.5)).bgra + FRAGMENT_TERM;\n"
             "   gl_FragDepth = texture2D(image, vec2(0.5)).r + shift;\n"
             "}",
             ROUTE_FRAGMENT);
   glUniform1f(uniform("shift"), 0.4f);
   draw_square();
   CHECK_COLOR(0, 1, 0.2f);
   GLfloat depth = 0;
   glReadPixels(1, 1, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
   CHECK(depth > 0.599f && depth < 0.601f);
}

const struct test tests[] = {
   TEST(position_with_a_jump),
   TEST(position_on_the_cpu),
   TEST(clipped_positions),
   TEST(random_positions),
   TEST(written_depths),
   TEST(random_depths),
   TEST(colors_beside_a_written_depth),
   {0},
};
