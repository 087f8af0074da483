/* What the CPU's stages read of the host's textures, what they write to, and what they leave. */
#include <stdlib.h>

#include "routes.h"

#define TEXTURE_FRAGMENT FRAGMENT_OF("texture2D(image, gl_TexCoord[0].xy)")

enum { NOISE_SIZE = 8 };

static const GLubyte *noise(void)
{
   static GLubyte bytes[NOISE_SIZE * NOISE_SIZE * NOISE_SIZE * 4];
   unsigned short seed[3] = {4, 5, 6};
   for (size_t i = 0; i < sizeof bytes; i++)
      bytes[i] = nrand48(seed);
   return bytes;
}

static void load_noise(GLenum target, GLint format)
{
   glTexImage2D(target, 0, format, NOISE_SIZE, NOISE_SIZE, 0,
                format == GL_DEPTH_COMPONENT ? GL_DEPTH_COMPONENT : GL_RGBA, GL_UNSIGNED_BYTE,
                noise() + target % 16);
}

static void triangles(void)
{
   point_arrays_at(random_vertices());
   glDrawArrays(GL_TRIANGLES, 0, 12);
}

/* ---- Sampling ---- */

static void formats(void)
{
   static const struct {
      GLint format;
      const char *extension;
   } rows[] = {
      {.format = GL_RGBA8},
      {.format = GL_RGB8},
      {.format = GL_ALPHA},
      {.format = GL_LUMINANCE},
      {.format = GL_LUMINANCE_ALPHA},
      {.format = GL_INTENSITY},
      {.format = GL_LUMINANCE16_ALPHA16},
      {.format = GL_DEPTH_COMPONENT},
      {.format = GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, .extension = "GL_EXT_texture_compression_s3tc"},
      {.format = GL_SRGB8_ALPHA8, .extension = "GL_EXT_texture_sRGB"},
      {.format = GL_RGBA16F, .extension = "GL_ARB_texture_float"},
   };
   use_large_surface();
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT);
   glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (GLfloat[]){0.2f, 0.4f, 0.6f, 0.8f});
   for (size_t i = 0; i < COUNT_OF(rows); i++) {
      if (rows[i].extension && !NEEDS(rows[i].extension))
         continue;
      load_noise(GL_TEXTURE_2D, rows[i].format);
      /*
       * A program decodes after the host has filtered, which OpenGL allows; the CPU does so before.
       */
      bool filters_encoded = rows[i].format == GL_SRGB8_ALPHA8 && is_bare_host();
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                      filters_encoded ? GL_NEAREST : GL_LINEAR);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                      filters_encoded ? GL_NEAREST : GL_LINEAR);
      COMPARE_ROUTES(NULL, TEXTURE_FRAGMENT, triangles);
   }
}

static void borders_beyond_one(void)
{
   if (!NEEDS("GL_ARB_texture_float"))
      return;
   use_large_surface();
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
   glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (GLfloat[]){3, -1, 0.5f, 2});
   const GLint formats[] = {GL_RGBA8, GL_RGBA16, GL_RGBA16F};
   for (GLenum clamps = GL_FALSE; clamps <= GL_TRUE; clamps++) {
      glClampColorARB(GL_CLAMP_FRAGMENT_COLOR_ARB, clamps);
      for (size_t i = 0; i < COUNT_OF(formats); i++) {
         load_noise(GL_TEXTURE_2D, formats[i]);
         COMPARE_ROUTES(NULL, FRAGMENT_OF("0.3 + 0.2 * texture2D(image, gl_TexCoord[0].xy)"),
                        triangles);
      }
      CHECK_EQUAL(integer(GL_CLAMP_FRAGMENT_COLOR_ARB), clamps);
   }
}

static void targets(void)
{
   enum { AT_SEAMS = 20 };
   use_large_surface();
   glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA, NOISE_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise());
   glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA, NOISE_SIZE, NOISE_SIZE, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                noise());
   for (GLenum face = 0; face < 6; face++)
      load_noise(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, GL_RGBA);
   load_noise(GL_TEXTURE_2D, GL_DEPTH_COMPONENT);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GREATER);
   const GLenum all[] = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP};
   for (size_t i = 0; i < COUNT_OF(all); i++)
      glTexParameteri(all[i], GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
   glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
#define COMPARE_LOOKUP(type, lookup)                                                  \
   COMPARE_ROUTES(NULL,                                                               \
                  "uniform " type " t; void main() { vec3 at = gl_TexCoord[0].xyz;\n" \
                  "gl_FragColor = " lookup " + FRAGMENT_TERM; }",                     \
                  triangles, AT_SEAMS)
   COMPARE_LOOKUP("sampler1D", "texture1D(t, at.x)");
   COMPARE_LOOKUP("sampler3D", "texture3D(t, at)");
   COMPARE_LOOKUP("samplerCube", "textureCube(t, at)");
   COMPARE_LOOKUP("sampler2DShadow", "shadow2D(t, at)");
#undef COMPARE_LOOKUP
}

static void stages_filter_alike(void)
{
   use_program("uniform sampler2D image; uniform vec2 at; varying vec4 texel;\n"
               "void main() { gl_Position = gl_Vertex; texel = texture2D(image, at); }",
               "uniform sampler2D image; uniform vec2 at; varying vec4 texel;\n"
               "void main() { gl_FragColor = 100.0 * abs(texture2D(image, at) - texel); }");
   load_noise(GL_TEXTURE_2D, GL_RGBA8);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   for (int i = 0; i < 40; i++) {
      glUniform2f(uniform("at"), 0.037f * (float)i, 1 - 0.0291f * (float)i);
      draw_square();
      CHECK_COLOR(0, 0, 0);
   }
}

static void fill_level(GLint level, GLsizei size, GLfloat red)
{
   GLfloat texels[4 * 4];
   for (size_t i = 0; i < COUNT_OF(texels); i++)
      texels[i] = red;
   glTexImage2D(GL_TEXTURE_2D, level, GL_RGB8, size, size, 0, GL_RED, GL_FLOAT, texels);
}

static void use_lookup_at_level(GLfloat level)
{
   use_program(PLAIN_VERTEX,
               "#extension GL_ARB_shader_texture_lod : require\n"
               "uniform sampler2D image; uniform float level;\n"
               "void main() { gl_FragColor = texture2DLod(image, vec2(0.5), level); }");
   glUniform1f(uniform("level"), level);
}

#define CHECK_DRAWS_RED(red) (draw_square(), CHECK_COLOR(red, 0, 0))

static void levels(void)
{
   use_lookup_at_level(1.5f);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
   fill_level(0, 4, 0.2f);
   fill_level(1, 2, 0.4f);
   CHECK_DRAWS_RED(0); /* incomplete */
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1);
   CHECK_DRAWS_RED(0.4f);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 2);
   fill_level(2, 2, 0.8f);
   CHECK_DRAWS_RED(0);
   fill_level(2, 1, 0.8f);
   CHECK_DRAWS_RED(0.6f);
   glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, -1);
   CHECK_DRAWS_RED(0.3f);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
   CHECK_DRAWS_RED(0.6f);
   glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_LOD, 0.25f);
   CHECK_DRAWS_RED(0.5f);
}

static void depth_as_alpha(void)
{
   glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                &(GLfloat){0.5f});
   glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, GL_ALPHA);
   use_program(PLAIN_VERTEX, "uniform sampler2D image;\n"
                             "void main() { gl_FragColor = texture2D(image, vec2(0.5)).argb; }");
   CHECK_DRAWS_RED(0.5f);
}

/* ---- Changes ---- */

static void clear_to_red(GLfloat red)
{
   glClearColor(red, 0, 0, 1);
   glClear(GL_COLOR_BUFFER_BIT);
}

/* Where a texture repeats, a filter at its corner mixes the texels of all four. */
static void changes_at_the_corners(void)
{
   enum { SIDE = 4 };
   static const GLubyte black[SIDE * SIDE * 4], red[4] = {204};
   use_program(PLAIN_VERTEX, "uniform sampler2D image; uniform vec2 at;\n"
                             "void main() { gl_FragColor = texture2D(image, at); }");
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, black);
   CHECK_DRAWS_RED(0);
   for (int corner = 0; corner < 4; corner++) {
      glTexSubImage2D(GL_TEXTURE_2D, 0, corner % 2 * (SIDE - 1), corner / 2 * (SIDE - 1), 1, 1,
                      GL_RGBA, GL_UNSIGNED_BYTE, red);
      CHECK_DRAWS_RED(0.2f * (float)(corner + 1));
   }
   clear_to_red(0.5f);
   glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 0, 0, SIDE, SIDE, 0);
   CHECK_DRAWS_RED(0.5f);
}

static void changes_by_commands(void)
{
   use_lookup_at_level(0);
   glBindTexture(GL_TEXTURE_2D, 1);
   fill_level(0, 1, 0.1f);
   CHECK_DRAWS_RED(0.1f);
   glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RED, GL_FLOAT, &(GLfloat){0.2f});
   CHECK_DRAWS_RED(0.2f);
   clear_to_red(0.3f);
   glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 1, 1);
   CHECK_DRAWS_RED(0.3f);

   glNewList(1, GL_COMPILE);
   fill_level(0, 1, 0.4f);
   glEndList();
   CHECK_DRAWS_RED(0.3f);
   glCallList(1);
   CHECK_DRAWS_RED(0.4f);

   struct surface *other = create_surface((struct context_request){2, 1, .shared = test_surface});
   make_current(other);
   glBindTexture(GL_TEXTURE_2D, 1);
   fill_level(0, 1, 0.5f);
   glFinish();
   make_current(test_surface);
   destroy_surface(other);
   glBindTexture(GL_TEXTURE_2D, 1);
   CHECK_DRAWS_RED(0.5f);

   glDeleteTextures(1, &(GLuint){1});
   glBindTexture(GL_TEXTURE_2D, 1);
   CHECK_DRAWS_RED(0);
}

static void attach_texture(GLuint texture, GLenum attachment, GLint format)
{
   glBindTexture(GL_TEXTURE_2D, texture);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTexImage2D(GL_TEXTURE_2D, 0, format, SURFACE_SIZE, SURFACE_SIZE, 0, GL_RGBA, GL_FLOAT, NULL);
   glFramebufferTexture2DEXT(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}

static void changes_by_rendering(void)
{
   if (!NEEDS("GL_EXT_framebuffer_object"))
      return;
   use_lookup_at_level(0);
   GLuint program = integer(GL_CURRENT_PROGRAM);
   glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
   attach_texture(1, GL_COLOR_ATTACHMENT0, GL_RGBA8);
   for (unsigned way = 0; way < 6; way++) {
      GLfloat red = 0.1f + 0.15f * way;
      glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
      glUseProgram(0);
      glColor3f(red, 0, 0);
      if (way % 3 == 0)
         clear_to_red(red);
      else if (way % 3 == 1)
         draw_square();
      else
         glRectf(-1, -1, 1, 1);
      glBindFramebufferEXT(GL_FRAMEBUFFER, 0);
      glUseProgram(program);
      CHECK_DRAWS_RED(red);
   }
}

/* ---- Targets and state ---- */

static void several_float_targets(void)
{
   if (!NEEDS("GL_ARB_texture_float"))
      return;
   glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
   attach_texture(1, GL_COLOR_ATTACHMENT0, GL_RGBA8);
   attach_texture(2, GL_COLOR_ATTACHMENT1, GL_RGBA32F);
   glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
   glClampColorARB(GL_CLAMP_FRAGMENT_COLOR_ARB, GL_FALSE);
   use_program(PLAIN_VERTEX,
               "void main() {\n"
               "   gl_FragData[0] = vec4(0.5, dFdx(gl_FragCoord.x + gl_FragCoord.z), 0.0, 1.0);\n"
               "   gl_FragData[1] = vec4(-3.0, 1000.125, 0.0, 1.0);\n"
               "}");
   draw_square();
   CHECK_COLOR(0.5f, 1, 0);
   GLfloat texels[SURFACE_SIZE * SURFACE_SIZE][4];
   glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, texels);
   CHECK_EQUAL(texels[20][0], -3);
   CHECK_EQUAL(texels[20][1], 1000.125);
}

static GLfloat first_texel(void)
{
   GLfloat texels[SURFACE_SIZE * SURFACE_SIZE][4];
   glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, texels);
   return **texels;
}

static void float_targets_that_no_query_shows(void)
{
   if (!NEEDS("GL_ARB_texture_float"))
      return;
   glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
   attach_texture(1, GL_COLOR_ATTACHMENT0, GL_LUMINANCE32F_ARB);
   use_program(PLAIN_VERTEX,
               "void main() { gl_FragColor = vec4(3.0 * dFdx(gl_FragCoord.x + gl_FragCoord.z)); }");
   draw_square();
   CHECK_EQUAL(first_texel(), 3);

   attach_texture(2, GL_COLOR_ATTACHMENT0, GL_RGBA8);
   attach_texture(3, GL_COLOR_ATTACHMENT2, GL_RGBA32F);
   glDrawBuffers(3, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_NONE, GL_COLOR_ATTACHMENT2});
   draw_square();
   CHECK_EQUAL(first_texel(), 3);
}

static void state_is_kept_and_ignored(void)
{
   static const struct {
      GLenum name;
      GLint value;
   } stores[] = {{GL_UNPACK_ROW_LENGTH, 77},
                 {GL_UNPACK_SKIP_ROWS, 3},
                 {GL_UNPACK_SWAP_BYTES, 1},
                 {GL_PACK_SKIP_PIXELS, 5},
                 {GL_PACK_ALIGNMENT, 8}};
   use_lookup_at_level(0);
   glBindTexture(GL_TEXTURE_2D, 5);
   fill_level(0, 1, 0.75f);
   glActiveTexture(GL_TEXTURE3);
   glPixelTransferf(GL_RED_SCALE, 0);
   for (size_t i = 0; i < COUNT_OF(stores); i++)
      glPixelStorei(stores[i].name, stores[i].value);
   bool has_pixel_buffers = NEEDS("GL_ARB_pixel_buffer_object");
   if (has_pixel_buffers)
      glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 9);
   point_arrays_at(random_vertices());
   glRectf(-1, -1, 1, 1);

   CHECK(glIsEnabled(GL_COLOR_ARRAY) && glIsEnabled(GL_TEXTURE_COORD_ARRAY));
   CHECK(!glIsEnabled(GL_FRAGMENT_PROGRAM_ARB));
   CHECK(!has_pixel_buffers || integer(GL_PIXEL_UNPACK_BUFFER_BINDING) == 9);
   CHECK_EQUAL(integer(GL_ACTIVE_TEXTURE), GL_TEXTURE3);
   glActiveTexture(GL_TEXTURE0);
   CHECK_EQUAL(integer(GL_TEXTURE_BINDING_2D), 5);
   CHECK_EQUAL(integer(GL_RED_SCALE), 0);
   for (size_t i = 0; i < COUNT_OF(stores); i++)
      CHECK_EQUAL(integer(stores[i].name), stores[i].value);
   glPixelStorei(GL_PACK_SKIP_PIXELS, 0);
   glPixelTransferf(GL_RED_SCALE, 1);
   CHECK_COLOR(0.75f, 0, 0);
}

/* ---- Programs ---- */

static void restless_loop_bound(void)
{
   use_program(PLAIN_VERTEX, "uniform int count;\n"
                             "void main() {\n"
                             "   gl_FragColor = vec4(0.0);\n"
                             "   for (int i = 0; i < count; i++) gl_FragColor.r += 0.005;\n"
                             "}");
   for (int count = 0; count < 200; count++) {
      glUniform1i(uniform("count"), count);
      draw_square();
      if (count % 10 == 9)
         CHECK_COLOR(count * 0.005f, 0, 0);
   }
}

static void all_varyings(void)
{
   CHECK_EQUAL(integer(GL_MAX_VARYING_FLOATS), 64);
   use_program("varying vec4 v[16]; uniform vec4 step;\n"
               "void main() {\n"
               "   gl_Position = gl_Vertex;\n"
               "   for (int i = 0; i < 16; i++) v[i] = float(i + 1) * step * gl_Vertex.w;\n"
               "}",
               "varying vec4 v[16];\n"
               "void main() {\n"
               "   gl_FragColor = vec4(0.0);\n"
               "   for (int i = 0; i < 16; i++) gl_FragColor += v[i] / 136.0;\n"
               "}");
   glUniform4f(uniform("step"), 0.25f, 0.5f, 0.75f, 1);
   draw_square();
   CHECK_COLOR(0.25f, 0.5f, 0.75f);
}

static void vertex_texture_moves_vertices(void)
{
   fill_level(0, 1, 1);
   use_program("uniform sampler2D image;\n"
               "void main() {\n"
               "   gl_Position = gl_Vertex + vec4(texture2DLod(image, vec2(0.5), 0.0).rgb, 0.0);\n"
               "}",
               UNIFORM_FRAGMENT);
   glUniform4f(uniform("color"), 0, 1, 0, 1);
   draw_square();
   CHECK_PIXEL(SURFACE_SIZE / 2 - 1, 3, 0, 0, 0);
   CHECK_PIXEL(SURFACE_SIZE / 2, 3, 0, 1, 0);
}

/* The CPU and the host differ a little in sin(), and the fraction makes much of that. */
static void noisy_positions(void)
{
   use_large_surface();
   use_route("void main() {\n"
             "   gl_Position = gl_Vertex + 0.5 * fract(sin(gl_Vertex * 78.233) * 43758.5);\n"
             "}",
             FRAGMENT_OF("vec4(0.0, 1.0, 0.0, 1.0)"), ROUTE_FRAGMENT);
   glClearColor(0, 1, 0, 1);
   glClear(GL_COLOR_BUFFER_BIT);
   triangles();
   static GLubyte greens[PICTURE_SIZE * PICTURE_SIZE];
   glPixelStorei(GL_PACK_ALIGNMENT, 1);
   glReadPixels(0, 0, PICTURE_SIZE, PICTURE_SIZE, GL_GREEN, GL_UNSIGNED_BYTE, greens);
   unsigned unshaded = 0;
   for (size_t i = 0; i < sizeof greens; i++)
      unshaded += greens[i] != 255;
   CHECK_EQUAL(unshaded, 0);
}

const struct test tests[] = {
   TEST(formats),
   TEST(borders_beyond_one),
   TEST(targets),
   TEST(stages_filter_alike),
   TEST(levels),
   TEST(depth_as_alpha),
   TEST(changes_at_the_corners),
   TEST(changes_by_commands),
   TEST(changes_by_rendering),
   TEST(several_float_targets),
   TEST(float_targets_that_no_query_shows),
   TEST(state_is_kept_and_ignored),
   TEST(restless_loop_bound),
   TEST(all_varyings),
   TEST(vertex_texture_moves_vertices),
   TEST(noisy_positions),
   {0},
};
