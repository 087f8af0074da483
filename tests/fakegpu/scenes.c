/*
 * Draws for which a driver compiles again, or that the layer makes with programs of its own. The
 * fake device shows no pixel, so test_drivers.py asks the judge about each draw.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fixture.h"

#define PLACE_VERTEX \
   "varying vec4 place; void main() { gl_Position = gl_Vertex; place = gl_Vertex; }"

static unsigned fallbacks, other_messages;

static void GLAPIENTRY note_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                    GLsizei length, const GLchar *text, const void *user)
{
   (void)source, (void)type, (void)id, (void)severity, (void)length, (void)user;
   if (!strstr(text, "fragment stage takes"))
      ++*(strstr(text, "runs on the CPU") ? &fallbacks : &other_messages);
}

static void count_messages(void)
{
   fallbacks = other_messages = 0;
   glEnable(GL_DEBUG_OUTPUT);
   glDebugMessageCallback(note_message, NULL);
}

static void check_that_the_gpu_drew(int line)
{
   const char *backend = getenv("ARBSL_BACKEND");
   check_equal(line, fallbacks > 0, backend && !strcmp(backend, "sw"), "that the CPU had a part");
}

static bool is_chip(const char *name)
{
   const char *chip = getenv("FAKEGPU_CHIP");
   return chip && !strcmp(chip, name);
}

/* The sources have N where the number goes. */
static void use_sized_program(const char *vertex, const char *fragment, unsigned size)
{
   char texts[2][1024];
   const char *format = "#version 120\n#define N %u\n%s";
   snprintf(texts[0], sizeof *texts, format, size, vertex);
   snprintf(texts[1], sizeof *texts, format, size, fragment);
   glDeleteProgram(use_program(texts[0], texts[1]));
}

static void define_texture(GLenum format, GLsizei side, GLenum wrap)
{
   glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, side, side, 0, format, GL_UNSIGNED_BYTE, NULL);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (GLint)wrap);
}

/* Its length grows by one instruction with N, and no compiler can shorten it. */
#define CHAIN(value) "for (int i = 0; i < N; i++) " value " = " value " * " value " + place;"

static const char long_fragment[] =
   "uniform sampler2D image; varying vec4 place; void main() {"
   "vec4 c = texture2D(image, place.xy) + texture2D(image, place.zw);" CHAIN(
      "c") "gl_FragColor = c; }";
static const char dependent_fragment[] =
   "uniform sampler2D image; varying vec4 place; void main() { vec4 c = place;"
   "for (int i = 0; i < N; i++) c = texture2D(image, c.xy); gl_FragColor = c; }";

/* Fragment programs of each size around the limits of an R300 and an i915. */
static void draw_near_the_limits(void (*scene)(void))
{
   for (unsigned size = 52; size <= 65; size++) {
      use_sized_program(PLACE_VERTEX, long_fragment, size);
      scene();
   }
   for (unsigned size = 1; size <= 5; size++) {
      use_sized_program(PLACE_VERTEX, dependent_fragment, size);
      scene();
   }
}

/* ---- Textures ---- */

static void draw_with_each_wrapping(void)
{
   static const GLenum modes[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
   for (size_t i = 0; i < COUNT_OF(modes); i++) {
      define_texture(GL_RGBA, 6, modes[i]);
      draw_square();
   }
}

static void odd_textures_repeat(void)
{
   draw_near_the_limits(draw_with_each_wrapping);
}

static void a_short_program_wraps_on_the_gpu(void)
{
   count_messages();
   use_sized_program(PLACE_VERTEX, long_fragment, 4);
   draw_with_each_wrapping();
   check_that_the_gpu_drew(__LINE__);
}

static void shadows_are_compared(void)
{
   static const GLenum modes[] = {GL_LUMINANCE, GL_INTENSITY};
   define_texture(GL_DEPTH_COMPONENT, 8, GL_CLAMP_TO_EDGE);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
   for (unsigned size = 54; size <= 65; size++) {
      glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, (GLint)modes[size % 2]);
      use_sized_program(PLACE_VERTEX,
                        "uniform sampler2DShadow map; varying vec4 place; void main() {"
                        "vec4 c = shadow2DProj(map, place);" CHAIN("c") "gl_FragColor = c; }",
                        size);
      draw_square();
   }
}

/* ---- Pixel rectangles ---- */

static void draw_text(void)
{
   static const GLubyte glyph[8 * 4] = {0xff, [28] = 0xff};
   glWindowPos2i(2, 2);
   for (unsigned i = 0; i < 2; i++)
      glBitmap(8, 8, 0, 0, 4, 0, glyph);
}

/* Mesa would draw the text with the shader's program, but with the textures of the next draw. */
static void text_is_followed_by_fixed_function(void)
{
   define_texture(GL_RGBA, 8, GL_REPEAT);
   GLuint program = use_program(
      NULL,
      "uniform sampler2D image; void main() { gl_FragColor = texture2D(image, gl_Color.xy); }");
   draw_text();
   glUseProgram(0);
   glDeleteProgram(program);
   draw_square();
   glFinish();
}

static void draw_rectangles(void)
{
   static const GLubyte pixels[4 * 4][4];
   draw_text();
   glDrawPixels(4, 4, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   glPixelTransferf(GL_RED_SCALE, 0.5f);
   glCopyPixels(0, 0, 4, 4, GL_COLOR);
   glPixelTransferf(GL_RED_SCALE, 1);
}

static void rectangles_are_shaded(void)
{
   define_texture(GL_RGBA, 8, GL_REPEAT);
   for (unsigned size = 0; size <= 65; size += size < 5 || size > 47 ? 1 : 43) {
      use_sized_program(PLAIN_VERTEX,
                        "#define place gl_TexCoord[1]\n"
                        "uniform sampler2D image; void main() { vec4 c = gl_Color;"
                        "if (N > 5) {" CHAIN("c") "} else for (int i = 0; i < N; i++)"
                                                  "c = texture2D(image, c.xy); gl_FragColor = c; }",
                        size);
      draw_rectangles();
   }
}

/* ---- Vertices and varyings ---- */

static void long_vertex_programs_feed_the_window_position(void)
{
   for (unsigned size = 246; size <= 256; size++) {
      use_sized_program("#define place gl_Vertex\n"
                        "void main() { vec4 p = place;" CHAIN("p") "gl_Position = p.xyzw;"
                                                                   "gl_Position.w = gl_Color.x; }",
                        "void main() { gl_FragColor = gl_FragCoord; }", size);
      draw_square();
   }
}

static void draw_with_varyings(const char *more_vertex, const char *term, unsigned count)
{
   char vertex[512], fragment[512];
   snprintf(vertex, sizeof vertex,
            "varying vec4 v[N]; void main() { gl_Position = gl_Vertex; %s"
            "for (int i = 0; i < N; i++) v[i] = fract(gl_Vertex * float(i + 2)); }",
            more_vertex);
   snprintf(fragment, sizeof fragment,
            "varying vec4 v[N]; void main() { vec4 c = vec4(%s);"
            "for (int i = 0; i < N; i++) c = c * c + v[i]; gl_FragColor = c; }",
            term);
   use_sized_program(vertex, fragment, count);
   draw_square();
   glBegin(GL_POINTS);
   glVertex2f(0, 0);
   glEnd();
}

static void varyings_run_out(void)
{
   glEnable(GL_POINT_SPRITE);
   for (unsigned count = 6; count <= 10; count++) {
      draw_with_varyings("", "0.5", count);
      draw_with_varyings("", "gl_FragCoord", count);
      draw_with_varyings("", "gl_FrontFacing", count);
      draw_with_varyings("", "gl_PointCoord.x", count);
      draw_with_varyings("gl_FogFragCoord = gl_Vertex.x;", "gl_FogFragCoord", count);
      draw_with_varyings("gl_FrontColor = gl_Color; gl_BackColor = gl_Vertex;", "gl_Color", count);
   }
   draw_with_varyings("", "0.5", 16);
}

static void flat_shading_is_left_to_chips_that_have_it(void)
{
   count_messages();
   use_program("void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Vertex; }",
               "void main() { gl_FragColor = gl_Color; }");
   glShadeModel(GL_FLAT);
   draw_square();
   if (is_chip("i915"))
      CHECK(fallbacks);
   else
      check_that_the_gpu_drew(__LINE__);
}

/* ---- The hand-over ---- */

static void use_program_for_the_cpu(const char *statements)
{
   char fragment[256];
   snprintf(fragment, sizeof fragment,
            "void main() { vec4 c = dFdx(gl_FragCoord * gl_FragCoord); %s }", statements);
   use_program("void main() { gl_Position = ftransform(); gl_ClipVertex = gl_Vertex; }", fragment);
}

static void draw_with_each_hand_over(void)
{
   static const char *const endings[] = {
      "gl_FragColor = c;",
      "gl_FragColor = c; gl_FragDepth = c.x;",
      "gl_FragColor = c; if (c.y < 0.0) discard;",
      "gl_FragColor = c; gl_FragDepth = c.x; if (c.y < 0.0) discard;",
      "for (int i = 0; i < gl_MaxDrawBuffers; i++) gl_FragData[i] = c; gl_FragDepth = c.x;",
   };
   glEnable(GL_DEPTH_TEST);
   for (size_t i = 0; i < COUNT_OF(endings); i++) {
      use_program_for_the_cpu(endings[i]);
      draw_square();
      draw_rectangles();
      for (int plane = 0; plane < integer(GL_MAX_CLIP_PLANES); plane++)
         glEnable(GL_CLIP_PLANE0 + plane);
      draw_square();
      for (int plane = 0; plane < integer(GL_MAX_CLIP_PLANES); plane++)
         glDisable(GL_CLIP_PLANE0 + plane);
   }
}

static void fragments_are_handed_over(void)
{
   count_messages();
   draw_with_each_hand_over();
   CHECK(fallbacks);
   CHECK_EQUAL(other_messages, 0);
}

static void fragments_are_handed_over_to_wide_targets(void)
{
   static const GLenum formats[] = {GL_RGB10_A2, GL_RGBA16, GL_RGBA16F, GL_RGBA32F};
   GLuint framebuffer, texture;
   glGenTextures(1, &texture);
   glGenFramebuffersEXT(1, &framebuffer);
   glBindFramebufferEXT(GL_FRAMEBUFFER, framebuffer);
   use_program_for_the_cpu("gl_FragColor = c;");
   for (size_t i = 0; i < (epoxy_has_gl_extension("GL_ARB_texture_float") ? 4 : 2); i++) {
      glBindTexture(GL_TEXTURE_2D, texture);
      glTexImage2D(GL_TEXTURE_2D, 0, (GLint)formats[i], 16, 16, 0, GL_RGBA, GL_FLOAT, NULL);
      glFramebufferTexture2DEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
      glBindTexture(GL_TEXTURE_2D, 0);
      if (glCheckFramebufferStatusEXT(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
         draw_square();
      CHECK_ERROR(GL_NO_ERROR);
   }
}

/* ---- Manners ---- */

static void trials_leave_no_trace(void)
{
   count_messages();
   glCullFace(GL_FRONT);
   draw_near_the_limits(draw_with_each_wrapping);
   CHECK_EQUAL(other_messages, 0);
   void *callback = NULL;
   glGetPointerv(GL_DEBUG_CALLBACK_FUNCTION, &callback);
   CHECK(callback == (void *)note_message && glIsEnabled(GL_DEBUG_OUTPUT));
   CHECK(!glIsEnabled(GL_DEBUG_OUTPUT_SYNCHRONOUS) && !integer(GL_DEBUG_LOGGED_MESSAGES));
   CHECK(!glIsEnabled(GL_CULL_FACE) && integer(GL_CULL_FACE_MODE) == GL_FRONT);
   CHECK(!glIsEnabled(GL_FRAGMENT_PROGRAM_ARB));
   CHECK_EQUAL(integer(GL_PROGRAM_ERROR_POSITION_ARB), -1);
}

static void a_program_that_filters_messages_loses_no_verdict(void)
{
   count_messages();
   glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_NOTIFICATION, 0, NULL,
                         false);
   use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
   draw_square();
   check_that_the_gpu_drew(__LINE__);
}

static void own_vertex_programs_feed_the_cpu(void)
{
   char text[1024];
   int length = sprintf(text, "!!ARBvp1.0 ADD result.position, vertex.position, program.local[3];"
                              "MOV result.color, vertex.color; MOV result.color.back, 1;");
   for (int unit = 0; unit < 8; unit++)
      length += sprintf(text + length, "MOV result.texcoord[%d], vertex.normal;", unit);
   length += sprintf(text + length, "END");
   glProgramStringARB(GL_VERTEX_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, length, text);
   glEnable(GL_VERTEX_PROGRAM_ARB);
   use_program(NULL, "void main() { gl_FragColor = gl_FrontFacing ? gl_Color : gl_TexCoord[7]; }");
   draw_square();
}

static void primitives_are_cut_and_dashed(void)
{
   const char *vertex = "void main() {\n"
                        "   gl_Position = gl_Vertex;\n"
                        "   gl_ClipVertex = gl_Vertex.yxzw;\n"
                        "   gl_FrontColor = gl_Color;\n"
                        "}";
   const char *fragments[] = {NULL, "void main() { gl_FragColor = gl_Color; }",
                              "void main() { gl_FragColor = dFdx(gl_Color); }"};
   glClipPlane(GL_CLIP_PLANE0, (GLdouble[]){1, 0.5, 0, 0});
   glEnable(GL_CLIP_PLANE0);
   glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
   glLineStipple(2, 0x0f0f);
   glEnable(GL_LINE_STIPPLE);
   for (size_t i = 0; i < COUNT_OF(fragments); i++) {
      use_program(vertex, fragments[i]);
      draw_square();
      glBegin(GL_LINE_LOOP);
      for (int corner = 0; corner < 4; corner++)
         glVertex2f(0.9f * square[corner][0], 0.9f * square[corner][1]);
      glEnd();
      glRasterPos2f(0.5f, -0.5f);
      CHECK(!integer(GL_CURRENT_RASTER_POSITION_VALID));
   }
}

static void sprites_are_turned_over(void)
{
   glEnable(GL_POINT_SPRITE);
   glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
   glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
   define_texture(GL_RGBA, 4, GL_REPEAT);
   glEnable(GL_TEXTURE_2D);
   glEnable(GL_FOG);
   glPointSize(8);
   glBegin(GL_POINTS);
   glVertex2f(0, 0);
   glEnd();
}

/* The ranges of a buffer that are not mapped cannot be read then. */
static void mapped_ranges_are_drawn_from(void)
{
   use_program(PLAIN_VERTEX, "void main() { gl_FragColor = dFdx(gl_FragCoord); }");
   glBindBuffer(GL_ARRAY_BUFFER, 1);
   glBufferData(GL_ARRAY_BUFFER, 2 * sizeof square, NULL, GL_STREAM_DRAW);
   memcpy(glMapBufferRange(GL_ARRAY_BUFFER, sizeof square, sizeof square, GL_MAP_WRITE_BIT), square,
          sizeof square);
   glVertexPointer(2, GL_FLOAT, 0, NULL);
   glEnableClientState(GL_VERTEX_ARRAY);
   glDrawArrays(GL_TRIANGLE_FAN, 4, 4);
   CHECK_ERROR(GL_NO_ERROR);
   glDrawArrays(GL_TRIANGLE_FAN, 3, 4);
   CHECK_ERROR(GL_INVALID_OPERATION);
}

const struct test tests[] = {
   TEST(odd_textures_repeat),
   TEST(a_short_program_wraps_on_the_gpu),
   TEST(shadows_are_compared),
   TEST(text_is_followed_by_fixed_function),
   TEST(rectangles_are_shaded),
   TEST(long_vertex_programs_feed_the_window_position),
   TEST(varyings_run_out),
   TEST(flat_shading_is_left_to_chips_that_have_it),
   TEST(fragments_are_handed_over),
   TEST(fragments_are_handed_over_to_wide_targets),
   TEST(trials_leave_no_trace),
   TEST(a_program_that_filters_messages_loses_no_verdict),
   TEST(own_vertex_programs_feed_the_cpu),
   TEST(primitives_are_cut_and_dashed),
   TEST(sprites_are_turned_over),
   TEST(mapped_ranges_are_drawn_from),
   {0},
};
