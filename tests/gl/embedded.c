/* Contexts of OpenGL ES 2.0. */
#include <string.h>

#include "fixture.h"

#define VERTEX \
   "attribute vec4 place; varying vec2 at; void main() { gl_Position = place; at = place.xy; }"
#define FRAGMENT(declarations, color) \
   ANY_PRECISION declarations "void main() { gl_FragColor = " color "; }"
#define TEXTURED FRAGMENT("uniform sampler2D image; varying vec2 at;", "texture2D(image, at * 4.0)")

static bool starts_with(GLenum name, const char *start)
{
   return !strncmp((const char *)glGetString(name), start, strlen(start));
}

static void draw(GLenum mode, const GLfloat (*places)[2], GLsizei count)
{
   GLint place = glGetAttribLocation(integer(GL_CURRENT_PROGRAM), "place");
   glVertexAttribPointer(place, 2, GL_FLOAT, GL_FALSE, 0, places);
   glEnableVertexAttribArray(place);
   glDrawArrays(mode, 0, count);
}

static void strings_and_limits(void)
{
   CHECK(starts_with(GL_VERSION, "OpenGL ES 2.0 "));
   CHECK(starts_with(GL_SHADING_LANGUAGE_VERSION, "OpenGL ES GLSL ES 1.00"));
   CHECK(epoxy_has_gl_extension("GL_OES_standard_derivatives"));
   CHECK(!epoxy_has_gl_extension("GL_ARB_vertex_program"));
   CHECK(integer(GL_MAX_VARYING_VECTORS) >= 8 && integer(GL_MAX_VERTEX_UNIFORM_VECTORS) >= 128);
   CHECK(integer(GL_SHADER_COMPILER) && !integer(GL_NUM_SHADER_BINARY_FORMATS));
   CHECK_EQUAL(integer(GL_SHADER_BINARY_FORMATS), -1); /* nothing is written */
   GLint range[2], precision;
   glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range, &precision);
   CHECK(range[0] == 127 && precision == 23);
   glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, GL_NICEST);
   CHECK_EQUAL(integer(GL_FRAGMENT_SHADER_DERIVATIVE_HINT), GL_NICEST);
   glDepthRangef(0.25f, 1);
   GLfloat depths[2];
   glGetFloatv(GL_DEPTH_RANGE, depths);
   CHECK_EQUAL(*depths, 0.25);
   CHECK(!create_surface((struct context_request){3, 0, .embedded = true}));
}

static void each_context_keeps_its_api(void)
{
   struct surface *desktop = create_surface((struct context_request){.major = 2, .minor = 1});
   make_current(desktop);
   CHECK(starts_with(GL_VERSION, "2.1 "));
   glShadeModel(GL_FLAT);
   CHECK_ERROR(GL_NO_ERROR);
   make_current(test_surface);
   CHECK(starts_with(GL_VERSION, "OpenGL ES 2.0 "));
   glShadeModel(GL_FLAT);
   CHECK_ERROR(GL_INVALID_OPERATION);
   destroy_surface(desktop);
}

static bool compiles(GLenum type, const char *source)
{
   GLuint shader = glCreateShader(type);
   GLint compiled;
   glShaderSource(shader, 1, &source, NULL);
   glCompileShader(shader);
   glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
   return compiled;
}

static void language(void)
{
   CHECK(compiles(GL_VERTEX_SHADER, "#version 100\nhighp float f; void main() {}"));
   CHECK(!compiles(GL_VERTEX_SHADER, PLAIN_VERTEX));
   CHECK(!compiles(GL_VERTEX_SHADER, "#version 120\nvoid main() {}"));
   GLuint program = assemble_program(VERTEX, NULL);
   GLint linked;
   glLinkProgram(program);
   glGetProgramiv(program, GL_LINK_STATUS, &linked);
   CHECK(!linked);
}

static void points_are_sized_sprites(void)
{
   use_program("attribute vec4 place; void main() { gl_Position = place; gl_PointSize = 8.0; }",
               FRAGMENT("", "vec4(gl_PointCoord, 1, 1)"));
   draw(GL_POINTS, (const GLfloat[][2]){{0, 0}}, 1);
   CHECK_PIXEL(4, 11, 1 / 16.0f, 1 / 16.0f, 1);
   CHECK_PIXEL(3, 11, 0, 0, 0);
}

static void texture_formats(void)
{
   use_program(VERTEX, TEXTURED);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_BGRA, 1, 1, 0, GL_BGRA, GL_UNSIGNED_BYTE,
                (GLubyte[]){255, 0, 0, 255});
   draw(GL_TRIANGLE_FAN, square, 4);
   CHECK_COLOR(0, 0, 1);
   if (!NEEDS("GL_OES_texture_half_float"))
      return;
   use_program(VERTEX, FRAGMENT("uniform sampler2D image;", "texture2D(image, vec2(0)) / 4.0"));
   glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 1, 1, 0, GL_LUMINANCE, GL_HALF_FLOAT_OES,
                (GLushort[]){0x4000}); /* two, which must not be clamped */
   draw(GL_TRIANGLE_FAN, square, 4);
   CHECK_COLOR(0.5f, 0.5f, 0.5f);
}

static void generated_mipmaps(void)
{
   use_program(VERTEX, TEXTURED);
   glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 2, 2, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE,
                (GLubyte[]){255, 0, 0, 0});
   glGenerateMipmap(GL_TEXTURE_2D);
   use_program(
      VERTEX, FRAGMENT("uniform sampler2D image; varying vec2 at;", "texture2D(image, at * 64.0)"));
   draw(GL_TRIANGLE_FAN, square, 4);
   CHECK_COLOR(0.25f, 0.25f, 0.25f);
}

/* A host may sample a resampled copy, while the CPU reads the texture itself. */
static void mipmaps_of_odd_sizes_in_both_stages(void)
{
   GLubyte texels[12 * 4];
   glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
   for (int level = 0; level < 4; level++) {
      for (int i = 0; i < (int)sizeof texels; i++)
         texels[i] = i % (12 >> level) < 6 ? 51 : 204;
      glTexImage2D(GL_TEXTURE_2D, level, GL_LUMINANCE, 12 >> level, MAX2(4 >> level, 1), 0,
                   GL_LUMINANCE, GL_UNSIGNED_BYTE, texels);
   }
   use_program("attribute vec4 place; uniform sampler2D image; varying float red;\n"
               "void main() { gl_Position = place; red = texture2D(image, vec2(0.6)).r; }",
               FRAGMENT("uniform sampler2D image; varying float red;",
                        "vec4(red, texture2D(image, vec2(0.4)).gba)"));
   draw(GL_TRIANGLE_FAN, square, 4);
   CHECK_COLOR(0.8f, 0.2f, 0.2f);
}

/* Where the host pads the texture, the lookup reads the copy of its first row and column. */
static void a_slice_changes_no_other(void)
{
   glTexImage3DOES(GL_TEXTURE_3D, 0, GL_RGBA, 5, 3, 7, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   (const GLubyte[5 * 3 * 7 * 4]){0});
   glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glClearColor(1, 1, 1, 1);
   glClear(GL_COLOR_BUFFER_BIT);
   glCopyTexSubImage3DOES(GL_TEXTURE_3D, 0, 0, 0, 3, 0, 0, 2, 2);
   use_program(VERTEX, "#extension GL_OES_texture_3D : require\n" FRAGMENT(
                          "uniform lowp sampler3D image;",
                          "vec4(texture3D(image, vec3(0, 0, 0.5 / 7.0)).r,"
                          "     texture3D(image, vec3(0, 0, 3.5 / 7.0)).gba)"));
   draw(GL_TRIANGLE_FAN, square, 4);
   CHECK_COLOR(0, 0.25f, 0.25f);
}

static void attach(GLenum attachment, GLuint name, GLenum format)
{
   GLint reported;
   glBindRenderbuffer(GL_RENDERBUFFER, name);
   glRenderbufferStorage(GL_RENDERBUFFER, format, SURFACE_SIZE, SURFACE_SIZE);
   glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_INTERNAL_FORMAT, &reported);
   CHECK_EQUAL(reported, format);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
   CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
}

static void framebuffers(void)
{
   glBindFramebuffer(GL_FRAMEBUFFER, 0);
   CHECK_ERROR(GL_NO_ERROR);
   glBindFramebuffer(GL_FRAMEBUFFER, 7);
   if (!NEEDS("GL_OES_rgb8_rgba8")) { /* the host has none */
      CHECK_ERROR(GL_INVALID_OPERATION);
      return;
   }
   attach(GL_DEPTH_ATTACHMENT, 1, GL_DEPTH_COMPONENT16);
   attach(GL_COLOR_ATTACHMENT0, 2, GL_RGB565);
   use_program(VERTEX, FRAGMENT("", "vec4(1, 0, 1, 1)"));
   draw(GL_TRIANGLE_FAN, square, 4);
   CHECK_COLOR(1, 0, 1);
   glBindFramebuffer(GL_FRAMEBUFFER, 0);
   CHECK_COLOR(0, 0, 0);
}

static void draw_buffers_outlast_attachments(void)
{
   if (!NEEDS("GL_EXT_draw_buffers"))
      return;
   glBindFramebuffer(GL_FRAMEBUFFER, 1);
   glDrawBuffersEXT(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
   attach(GL_DEPTH_ATTACHMENT, 1, GL_DEPTH_COMPONENT16);
   CHECK_EQUAL(integer(GL_DRAW_BUFFER1), GL_COLOR_ATTACHMENT1);
   attach(GL_COLOR_ATTACHMENT1, 2, GL_RGBA8);
   attach(GL_COLOR_ATTACHMENT0, 3, GL_RGBA8);
   use_program(VERTEX, "#extension GL_EXT_draw_buffers : require\n" ANY_PRECISION
                       "void main() { gl_FragData[0] = vec4(1); gl_FragData[1] = vec4(0.5); }");
   draw(GL_TRIANGLE_FAN, square, 4);
   CHECK_COLOR(1, 1, 1);

   glDeleteFramebuffers(1, &(GLuint){1});
   glBindFramebuffer(GL_FRAMEBUFFER, 1);
   CHECK_EQUAL(integer(GL_DRAW_BUFFER1), GL_NONE);
   glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 2);
   CHECK_ERROR(GL_NO_ERROR);
   glBindFramebuffer(GL_FRAMEBUFFER, 1);
   CHECK_COLOR(0.5f, 0.5f, 0.5f);
}

const struct test tests[] = {
   ES_TEST(strings_and_limits),
   ES_TEST(each_context_keeps_its_api),
   ES_TEST(language),
   ES_TEST(points_are_sized_sprites),
   ES_TEST(texture_formats),
   ES_TEST(generated_mipmaps),
   ES_TEST(mipmaps_of_odd_sizes_in_both_stages),
   ES_TEST(a_slice_changes_no_other),
   ES_TEST(framebuffers),
   ES_TEST(draw_buffers_outlast_attachments),
   {0},
};
