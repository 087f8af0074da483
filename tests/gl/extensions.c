/* The extensions that the layer adds to any host, and the names of their functions. */
#include "targets.h"

#define GL_ETC1_RGB8 0x8D64

static void an_alias_reaches_the_layer(void)
{
   GLuint array = 0;
   ((PFNGLGENVERTEXARRAYSPROC)find_function("glGenVertexArraysOES"))(1, &array);
   CHECK(array);
}

static void what_is_not_offered_is_an_error(void)
{
   PFNGLGETSTRINGIPROC get_string = find_function("glGetStringi");
   CHECK(!get_string || !get_string(GL_EXTENSIONS, 0));
   CHECK_ERROR(get_string ? GL_INVALID_OPERATION : GL_NO_ERROR);
}

static void a_fence_is_signalled(void)
{
   GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
   glFinish();
   CHECK_EQUAL(glClientWaitSync(fence, 0, 0), GL_ALREADY_SIGNALED);
   glDeleteSync(fence);
   CHECK(!glIsSync(fence));
}

/* ---- Instances and base vertices ---- */

/* Each instance is a quarter of the window, and each two have one tint. */
static void check_instances(const char *fragment)
{
   static const GLfloat offsets[][2] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
   static const GLfloat tints[][4] = {{1, 0, 0, 1}, {0, 0, 1, 1}};
   const struct {
      const char *name;
      GLint size;
      const void *values;
   } arrays[] = {{"place", 2, square}, {"offset", 2, offsets}, {"tint", 4, tints}};
   GLuint program =
      use_program("attribute vec2 offset, place; attribute vec4 tint; varying vec4 color;\n"
                  "void main() { gl_Position = vec4(place + offset, 0, 2); color = tint; }",
                  fragment);
   for (GLuint i = 0; i < COUNT_OF(arrays); i++) {
      GLuint index = glGetAttribLocation(program, arrays[i].name);
      glVertexAttribPointer(index, arrays[i].size, GL_FLOAT, GL_FALSE, 0, arrays[i].values);
      ((PFNGLVERTEXATTRIBDIVISORPROC)find_function("glVertexAttribDivisorEXT"))(index, i);
      glEnableVertexAttribArray(index);
   }
   clear_to(BLACK);
   glDrawArraysInstancedEXT(GL_TRIANGLE_FAN, 0, 4, COUNT_OF(offsets));
   CHECK_QUARTERS(WINDOW, RED, RED, BLUE, BLUE);
}

static void instances_on_either_processor(void)
{
   check_instances("varying lowp vec4 color; void main() { gl_FragColor = color; }");
   check_instances("#extension GL_OES_standard_derivatives : require\nvarying lowp vec4 color;\n"
                   "void main() { gl_FragColor = color + dFdx(floor(gl_FragCoord.z / 64.0)); }");
}

static void a_base_vertex_may_be_negative(void)
{
   use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
   glUniform4f(uniform("color"), 0, 1, 0, 1);
   glVertexPointer(2, GL_FLOAT, 0, square);
   glEnableClientState(GL_VERTEX_ARRAY);
   glDrawElementsBaseVertex(GL_QUADS, 4, GL_UNSIGNED_BYTE, (const GLubyte[]){7, 8, 9, 10}, -7);
   CHECK_BOX(WINDOW, GREEN);
}

/* ---- OpenGL ES ---- */

static void etc1_is_decoded(void)
{
   /* Halves of (0x11, 0x55, 0x99) and (0xee, 0xaa, 0x66), and every texel 8 and 60 lighter. */
   static const GLubyte block[8] = {0x1e, 0x5a, 0x96, 4 << 2, 0, 0, 0xff, 0xff};
   make_programs();
   GLuint texture = make_texture(GL_TEXTURE_2D);
   glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_ETC1_RGB8, 4, 4, 0, sizeof block, block);
   show(WINDOW, texture);
   CHECK_BOX(BOX(0, 0, SURFACE_SIZE / 2, SURFACE_SIZE), 0x195da1ff);
   CHECK_BOX(BOX(SURFACE_SIZE / 2, 0, SURFACE_SIZE / 2, SURFACE_SIZE), 0xffe6a2ff);
}

static void each_listed_format_is_taken(void)
{
   GLint formats[64], count = integer(GL_NUM_COMPRESSED_TEXTURE_FORMATS);
   glGetIntegerv(GL_COMPRESSED_TEXTURE_FORMATS, formats);
   make_texture(GL_TEXTURE_2D);
   CHECK(count > 0);
   while (count-- > 0)
      glCompressedTexImage2D(GL_TEXTURE_2D, 0, formats[count], 0, 0, 0, 0, NULL);
}

static void framebuffers_follow_their_own_rules(void)
{
   enum { INCOMPLETE_DIMENSIONS = 0x8CD9 };
   make_framebuffer();
   glDrawArrays(GL_POINTS, 0, 1);
   CHECK_ERROR(GL_INVALID_FRAMEBUFFER_OPERATION);
   make_renderbuffer(GL_RGBA, 4, 4);
   CHECK_ERROR(GL_INVALID_ENUM);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                             make_renderbuffer(GL_RGB565, 4, 4));
   CHECK_COMPLETE();
   CHECK(integer(GL_GREEN_BITS) >= 6);
   GLushort packed[2] = {0};
   clear_to(GREEN);
   glReadPixels(0, 0, 1, 1, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, packed);
   CHECK_EQUAL(*packed, 0x07e0);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                             make_renderbuffer(GL_DEPTH_COMPONENT16, 8, 8));
   CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), INCOMPLETE_DIMENSIONS);
}

static void a_wide_point_shows_from_off_the_viewport(void)
{
   use_program("uniform vec4 at; void main() { gl_Position = at; gl_PointSize = 8.0; }",
               ANY_PRECISION UNIFORM_FRAGMENT);
   glUniform4f(uniform("at"), -1.125f, 0, 0, 1);
   glUniform4f(uniform("color"), 0, 1, 0, 1);
   glDrawArrays(GL_POINTS, 0, 1);
   CHECK_BOX(BOX(0, 4, 3, 8), GREEN);
   CHECK_PIXEL(3, 8, 0, 0, 0);
}

static void a_stencil_mask_is_unsigned(void)
{
   GLfloat mask;
   glStencilMask(UINT32_MAX);
   glGetFloatv(GL_STENCIL_WRITEMASK, &mask);
   CHECK(mask >= 255);
}

const struct test tests[] = {
   TEST(an_alias_reaches_the_layer),
   TEST(what_is_not_offered_is_an_error),
   TEST(a_fence_is_signalled),
   TEST(a_base_vertex_may_be_negative),
   ES_TEST(an_alias_reaches_the_layer),
   ES_TEST(instances_on_either_processor),
   ES_TEST(etc1_is_decoded),
   ES_TEST(each_listed_format_is_taken),
   ES_TEST(framebuffers_follow_their_own_rules),
   ES_TEST(a_wide_point_shows_from_off_the_viewport),
   ES_TEST(a_stencil_mask_is_unsigned),
   {0},
};
