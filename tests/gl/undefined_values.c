/* What GLSL leaves undefined draws as on Mesa, and does not change when a stage falls back. */
#include "routes.h"

static void draw_over_grey(void)
{
   glClearColor(0.25f, 0.25f, 0.25f, 0.25f);
   glClear(GL_COLOR_BUFFER_BIT);
   glColor4f(0.2f, 0.4f, 0.6f, 0.8f);
   glTexCoord4f(0.3f, 0.5f, 0.7f, 0.9f);
   draw_square();
}

#define VERTEX_WITH(code)                          \
   "varying vec4 own, other;\n"                    \
   "void main() {\n"                               \
   "   gl_Position = gl_Vertex + POSITION_TERM;\n" \
   "   vec4 p = gl_Vertex; other = p + VARYING_TERM;\n" code "}"
#define FRAGMENT_WITH(code)     \
   "varying vec4 own, other;\n" \
   "void main() { vec4 p = other + FRAGMENT_TERM;\n" code "}"
#define SHOWS(color) FRAGMENT_WITH("gl_FragColor = 0.5 * (" color ") + 0.1 * p + 0.2;")

static void outputs_that_are_never_written(void)
{
   use_large_surface();
   COMPARE_ROUTES(VERTEX_WITH(""), FRAGMENT_WITH("gl_FragColor.rgb = p.xyw;"), draw_over_grey);
   COMPARE_ROUTES(VERTEX_WITH(""), FRAGMENT_WITH("gl_FragColor.ga = p.xw;"), draw_over_grey);
   COMPARE_ROUTES(VERTEX_WITH(""), FRAGMENT_WITH("gl_FragData[0].r = p.x;"), draw_over_grey);
}

static void varyings_that_are_never_written(void)
{
   use_large_surface();
   COMPARE_ROUTES(VERTEX_WITH("own.x = p.x;"), SHOWS("own"), draw_over_grey);
   COMPARE_ROUTES(VERTEX_WITH("gl_TexCoord[0].xy = p.xy;"), SHOWS("gl_TexCoord[0]"),
                  draw_over_grey);
   COMPARE_ROUTES(VERTEX_WITH(""), SHOWS("gl_TexCoord[1]"), draw_over_grey);
   COMPARE_ROUTES(VERTEX_WITH("gl_FrontColor.rg = p.xy;"), SHOWS("gl_Color"), draw_over_grey);
   COMPARE_ROUTES(VERTEX_WITH(""), SHOWS("gl_Color"), draw_over_grey);
   COMPARE_ROUTES(VERTEX_WITH(""), SHOWS("gl_SecondaryColor"), draw_over_grey);
   COMPARE_ROUTES(VERTEX_WITH(""), SHOWS("vec4(gl_FogFragCoord)"), draw_over_grey);
}

static void variables_that_are_never_written(void)
{
   use_large_surface();
   COMPARE_ROUTES(VERTEX_WITH("vec4 sum; sum += p; own = sum;"),
                  FRAGMENT_WITH("vec4 c; if (p.x < 0.0) c = own; gl_FragColor = c + 0.3;"),
                  draw_over_grey);
}

static void roots_and_powers_of_negative_numbers(void)
{
   use_large_surface();
   COMPARE_ROUTES(VERTEX_WITH(""),
                  SHOWS("vec4(sqrt(p.x), inversesqrt(p.y - 2.0), pow(p.x, 3.0), pow(p.y, 5.0))"),
                  draw_over_grey);
   COMPARE_ROUTES(VERTEX_WITH("own = vec4(sqrt(p.x), pow(p.y, 1.5), pow(p.x, 3.0), 1.0);"),
                  SHOWS("own"), draw_over_grey);
}

static void integers_divided_by_zero(void)
{
   use_large_surface();
   COMPARE_ROUTES(VERTEX_WITH(""), SHOWS("vec4(int(p.x * 4.0) / int(zero))"), draw_over_grey);
}

static void fill_texture(GLenum image, GLfloat red, GLfloat green, GLfloat blue)
{
   glTexImage2D(image, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_FLOAT, (GLfloat[]){red, green, blue});
}

/* Whichever of the two suits unit 0's texture works, and the borrowed unit stays as it was. */
static void samplers_that_were_never_set(void)
{
   glActiveTexture(GL_TEXTURE1);
   glBindTexture(GL_TEXTURE_2D, 7);
   fill_texture(GL_TEXTURE_2D, 1, 0, 0);
   glActiveTexture(GL_TEXTURE0);
   for (int run = 0; run < 4; run++) {
      bool shadows = run % 2;
      use_route(
         PLAIN_VERTEX,
         "uniform sampler2DShadow shade; uniform sampler2D image; uniform bool shadows;\n"
         "void main() {\n"
         "   gl_FragColor = shadows ? shadow2D(shade, vec3(0.5)) : texture2D(image, vec2(0.5));\n"
         "   gl_FragColor += FRAGMENT_TERM;\n"
         "}",
         run < 2 ? ROUTE_HOST : ROUTE_FRAGMENT);
      glUniform1i(uniform("shadows"), shadows);
      fill_texture(GL_TEXTURE_2D, 0, 1, 0);
      if (shadows)
         glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                      (GLfloat[]){0.75f});
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE,
                      shadows ? GL_COMPARE_R_TO_TEXTURE : GL_NONE);
      for (int draw = 0; draw < 3; draw++) {
         glClear(GL_COLOR_BUFFER_BIT);
         if (draw < 2)
            draw_square();
         else
            glRectf(-1, -1, 1, 1);
         CHECK_COLOR(shadows, 1, shadows);
      }
   }
   glActiveTexture(GL_TEXTURE1);
   CHECK_EQUAL(integer(GL_TEXTURE_BINDING_2D), 7);
}

static void draw_buffers_that_are_never_written(void)
{
   if (!NEEDS("GL_EXT_framebuffer_object"))
      return;
   glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
   for (GLuint i = 0; i < 2; i++) {
      glBindRenderbufferEXT(GL_RENDERBUFFER, 1 + i);
      glRenderbufferStorageEXT(GL_RENDERBUFFER, GL_RGBA8, SURFACE_SIZE, SURFACE_SIZE);
      glFramebufferRenderbufferEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, GL_RENDERBUFFER,
                                   1 + i);
   }
   glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
   for (int run = 0; run < 2; run++) {
      use_route(PLAIN_VERTEX,
                "uniform vec4 color; void main() { gl_FragData[0] = color + FRAGMENT_TERM; }",
                run ? ROUTE_FRAGMENT : ROUTE_HOST);
      glUniform4f(uniform("color"), 0.37f, 0.9f, run ? 0.61f : 0.13f, 1);
      glClear(GL_COLOR_BUFFER_BIT);
      draw_square();
      GLuint pixels[2];
      for (int i = 0; i < 2; i++) {
         glReadBuffer(GL_COLOR_ATTACHMENT0 + i);
         glReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixels[i]);
      }
      CHECK(pixels[0] && pixels[1] != pixels[0]); /* the driver leaves anything but a copy */
   }
   use_program(PLAIN_VERTEX, "void main() {}");
   glReadBuffer(GL_COLOR_ATTACHMENT0);
   draw_square();
   CHECK_COLOR(0, 0, 0);
}

static void shadow_sampler_left_on_unit_0(void)
{
   fill_texture(GL_TEXTURE_2D, 0, 1, 0);
   use_program(PLAIN_VERTEX,
               "uniform sampler2D image, detail; uniform sampler2DShadow shade;\n"
               "uniform bool shadows;\n"
               "void main() {\n"
               "   gl_FragColor = texture2D(image, vec2(0.5)) + texture2D(detail, vec2(0.5));\n"
               "   if (shadows) gl_FragColor *= shadow2D(shade, vec3(0.5));\n"
               "}");
   for (int unit = 1; unit <= 2; unit++) {
      glUniform1i(uniform("detail"), unit);
      draw_square();
      CHECK_COLOR(0, 1, 0);
   }
   glUniform1i(uniform("shade"), 2);
   draw_square();
   CHECK_ERROR(GL_INVALID_OPERATION);
}

const struct test tests[] = {
   TEST(outputs_that_are_never_written),
   TEST(varyings_that_are_never_written),
   TEST(variables_that_are_never_written),
   TEST(roots_and_powers_of_negative_numbers),
   TEST(integers_divided_by_zero),
   TEST(draw_buffers_that_are_never_written),
   TEST(samplers_that_were_never_set),
   TEST(shadow_sampler_left_on_unit_0),
   {0},
};
