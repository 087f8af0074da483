/* The extensions that the layer adds to any host, and the names of their functions. */
#include <string.h>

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
   PFNGLCREATESHADERPROGRAMVPROC create = find_function("glCreateShaderProgramv");
   CHECK(!create || !create(GL_VERTEX_SHADER, 1, (const GLchar *[]){PLAIN_VERTEX}));
   CHECK_ERROR(create ? GL_INVALID_OPERATION : GL_NO_ERROR);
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
   ((PFNGLDRAWARRAYSINSTANCEDPROC)find_function("glDrawArraysInstancedEXT"))(GL_TRIANGLE_FAN, 0, 4,
                                                                             COUNT_OF(offsets));
   CHECK_QUARTERS(WINDOW, RED, RED, BLUE, BLUE);
}

static void instances_on_either_processor(void)
{
   check_instances(ANY_PRECISION "varying vec4 color; void main() { gl_FragColor = color; }");
   check_instances("#extension GL_OES_standard_derivatives : enable\n" ANY_PRECISION
                   "varying vec4 color;\n"
                   "void main() { gl_FragColor = color + dFdx(floor(gl_FragCoord.z / 64.0)); }");
}

/* ANGLE offers instancing given EXT_instanced_arrays, but finds the draws by this extension. */
static void an_es_shader_knows_its_instance(void)
{
   CHECK(strstr((const char *)glGetString(GL_EXTENSIONS), "GL_EXT_draw_instanced "));
   GLuint program = use_program(
      "#extension GL_EXT_draw_instanced : require\n"
      "attribute vec2 place; varying vec2 quarter;\n"
      "void main() {\n"
      "   quarter = vec2(mod(float(gl_InstanceIDEXT), 2.0), gl_InstanceIDEXT / 2);\n"
      "   gl_Position = vec4(place + 2.0 * quarter - 1.0, 0, 2);\n"
      "}",
      ANY_PRECISION "varying vec2 quarter; void main() { gl_FragColor = vec4(quarter, 0, 1); }");
   GLuint index = glGetAttribLocation(program, "place");
   glVertexAttribPointer(index, 2, GL_FLOAT, GL_FALSE, 0, square);
   glEnableVertexAttribArray(index);
   clear_to(BLUE);
   ((PFNGLDRAWARRAYSINSTANCEDPROC)find_function("glDrawArraysInstancedEXT"))(GL_TRIANGLE_FAN, 0, 4,
                                                                             4);
   CHECK_QUARTERS(WINDOW, BLACK, RED, GREEN, YELLOW);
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

/* ANGLE calls a null pointer if the extension is listed, and Firefox blits although it is not. */
static void blits_work_unadvertised(void)
{
   CHECK(!strstr((const char *)glGetString(GL_EXTENSIONS), "_framebuffer_blit"));
   make_programs();
   make_target(SURFACE_SIZE, SURFACE_SIZE, GL_NONE);
   fill_quarters(WINDOW);
   glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
   ((PFNGLBLITFRAMEBUFFERPROC)find_function("glBlitFramebufferANGLE"))(
      0, 0, SURFACE_SIZE, SURFACE_SIZE, 0, 0, SURFACE_SIZE, SURFACE_SIZE, GL_COLOR_BUFFER_BIT,
      GL_NEAREST);
   bind_framebuffer(0);
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, YELLOW);
}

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

/* Xorg's glamor goes without the GPU otherwise. */
static void a_texture_is_read_as_it_was_given(void)
{
   static const struct {
      GLenum format, type;
      GLubyte red[4];
   } forms[] = {
      {.format = GL_RGBA, .type = GL_UNSIGNED_BYTE, .red = {0xff, 0, 0, 0xff}},
      {.format = GL_BGRA, .type = GL_UNSIGNED_BYTE, .red = {0, 0, 0xff, 0xff}},
      {.format = GL_RGB, .type = GL_UNSIGNED_SHORT_5_6_5, .red = {0, 0xf8}},
      {.format = GL_RGBA, .type = GL_UNSIGNED_SHORT_5_5_5_1, .red = {0x01, 0xf8}},
      {.format = GL_RGBA, .type = GL_UNSIGNED_SHORT_4_4_4_4, .red = {0x0f, 0xf0}},
   };
   for (size_t i = 0; i < COUNT_OF(forms); i++) {
      GLenum format = forms[i].format, type = forms[i].type;
      GLuint texture = make_texture(GL_TEXTURE_2D);
      glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, 1, 1, 0, format, type, NULL);
      make_framebuffer();
      glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
      CHECK_EQUAL(integer(GL_IMPLEMENTATION_COLOR_READ_FORMAT), format);
      CHECK_EQUAL(integer(GL_IMPLEMENTATION_COLOR_READ_TYPE), type);
      GLubyte pixel[4] = {0};
      clear_to(RED);
      glReadPixels(0, 0, 1, 1, format, type, pixel);
      CHECK(!memcmp(pixel, forms[i].red, sizeof pixel));
   }
}

/* ---- Names that programs call without asking ---- */

static void extensions_are_listed_one_by_one(void)
{
   PFNGLGETSTRINGIPROC get_string = find_function("glGetStringi");
   const char *rest = (const char *)glGetString(GL_EXTENSIONS);
   GLuint count = integer(GL_NUM_EXTENSIONS);
   for (GLuint i = 0; i < count; i++) {
      const char *name = (const char *)get_string(GL_EXTENSIONS, i);
      if (!CHECK(name && !strncmp(rest, name, strlen(name))))
         return;
      rest += strlen(name) + 1;
   }
   CHECK(!*rest);
   CHECK(!get_string(GL_EXTENSIONS, count));
   CHECK_ERROR(GL_INVALID_VALUE);
   CHECK(!get_string(GL_VERSION, 0));
   CHECK_ERROR(GL_INVALID_ENUM);
}

static void ati_gives_both_stencil_functions_at_once(void)
{
   glStencilFuncSeparateATI(GL_LESS, GL_GREATER, 3, 7);
   glStencilOpSeparateATI(GL_BACK, GL_KEEP, GL_DECR, GL_KEEP);
   glStencilFuncSeparateATI(GL_EQUAL, GL_KEEP, 0, 0);
   CHECK_ERROR(GL_INVALID_ENUM);
   CHECK_EQUAL(integer(GL_STENCIL_FUNC), GL_LESS);
   CHECK_EQUAL(integer(GL_STENCIL_BACK_FUNC), GL_GREATER);
   CHECK_EQUAL(integer(GL_STENCIL_BACK_REF), 3);
   CHECK_EQUAL(integer(GL_STENCIL_BACK_PASS_DEPTH_FAIL), GL_DECR);
}

/* Its second argument is a part of the depth range, where glPolygonOffset counts in steps. */
static void a_like_name_is_no_alias(void)
{
   PFNGLPOLYGONOFFSETEXTPROC set_offset = find_function("glPolygonOffsetEXT");
   if (set_offset)
      set_offset(1, 1);
   CHECK_ERROR(set_offset ? GL_INVALID_OPERATION : GL_NO_ERROR);
   CHECK_EQUAL(integer(GL_POLYGON_OFFSET_FACTOR), 0);
}

static void the_first_vertex_arrays_have_a_count(void)
{
   static const GLfloat colors[4][4] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
   glVertexPointerEXT(2, GL_FLOAT, 0, 4, square);
   glColorPointerEXT(3, GL_FLOAT, sizeof *colors, 4, colors);
   glEnable(GL_VERTEX_ARRAY_EXT);
   glEnable(GL_COLOR_ARRAY_EXT);
   glDrawArraysEXT(GL_QUADS, 0, 4);
   CHECK_BOX(WINDOW, GREEN);
}

static void any_host_takes_a_red_texture(void)
{
   static const GLubyte texels[3][4] = {{0xff, 0xff, 0xff}, {0xff, 0xff, 0xff}, {0xff, 0xff, 0xff}};
   make_programs();
   for (GLsizei size = 2; size <= 3; size++) {
      GLuint texture = make_texture(GL_TEXTURE_2D);
      glTexImage2D(GL_TEXTURE_2D, 0, size == 2 ? GL_RED : GL_R8, size, size, 0, GL_RED,
                   GL_UNSIGNED_BYTE, texels);
      clear_to(BLUE);
      show(WINDOW, texture);
      CHECK_BOX(WINDOW, RED);
   }
}

/* ---- Instances on the desktop ---- */

#define INSTANCED_VERTEX(more)                                                   \
   "#extension GL_ARB_draw_instanced : require\n"                                \
   "uniform vec4 tints[4]; uniform sampler2D unused; uniform float zero;\n"      \
   "void main() {\n"                                                             \
   "   float row = float(gl_InstanceIDARB / 2);\n"                               \
   "   vec2 offset = 2.0 * vec2(float(gl_InstanceID) - 2.0 * row, row) - 1.0;\n" \
   "   gl_Position = vec4(gl_Vertex.xy + offset, 0, 2);\n"                       \
   "   gl_FrontColor = tints[gl_InstanceIDARB]" more ";\n"                       \
   "}"

static void check_instance_numbers(const char *vertex, const char *fragment)
{
   static const GLfloat tints[4][4] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 0, 1}};
   use_program(vertex, fragment);
   glUniform4fv(uniform("tints"), 4, *tints);
   clear_to(BLACK);
   glDrawElementsInstancedARB(GL_QUADS, 4, GL_UNSIGNED_BYTE, (const GLubyte[]){0, 1, 2, 3}, 4);
   CHECK_QUARTERS(WINDOW, RED, GREEN, BLUE, YELLOW);
   clear_to(BLACK);
   glRectf(-1, -1, 1, 1);
   CHECK_QUARTERS(WINDOW, RED, BLACK, BLACK, BLACK);
}

static void a_shader_knows_its_instance(void)
{
   glVertexPointer(2, GL_FLOAT, 0, square);
   glEnableClientState(GL_VERTEX_ARRAY);
   check_instance_numbers(INSTANCED_VERTEX(""), "void main() { gl_FragColor = gl_Color; }");
   check_instance_numbers(INSTANCED_VERTEX(" + zero * texture2DLod(unused, gl_Vertex.xy, 0.0)"),
                          "void main() { gl_FragColor = gl_Color + dFdx(gl_FragCoord.z); }");

   /* On a host that pads this texture, the shader is linked again, with fixed function as GLSL. */
   GLubyte white[3 * 3][4];
   memset(white, 0xff, sizeof white);
   make_texture(GL_TEXTURE_2D);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 3, 3, 0, GL_RGBA, GL_UNSIGNED_BYTE, white);
   glEnable(GL_TEXTURE_2D);
   check_instance_numbers(INSTANCED_VERTEX("; gl_TexCoord[0] = vec4(0.5)"), NULL);
}

static void any_other_draw_is_the_first_instance(void)
{
   static const GLfloat tints[][4] = {{0, 1, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
   GLuint program = use_program(
      "attribute vec4 tint; void main() { gl_Position = gl_Vertex; gl_FrontColor = tint; }", NULL);
   GLuint index = glGetAttribLocation(program, "tint");
   glVertexPointer(2, GL_FLOAT, 0, square);
   glEnableClientState(GL_VERTEX_ARRAY);
   glVertexAttribPointer(index, 4, GL_FLOAT, GL_FALSE, 0, tints);
   glVertexAttribDivisorARB(index, 1);
   glEnableVertexAttribArray(index);
   glBegin(GL_QUADS);
   for (GLint i = 0; i < 4; i++)
      glArrayElement(i);
   glEnd();
   CHECK_BOX(WINDOW, GREEN);

   glNewList(1, GL_COMPILE);
   glDrawArrays(GL_QUADS, 0, 4);
   glDrawArraysInstancedARB(GL_QUADS, 0, 4, 2);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glEndList();
   clear_to(BLACK);
   glCallList(1);
   CHECK_BOX(WINDOW, GREEN);
}

const struct test tests[] = {
   TEST(an_alias_reaches_the_layer),
   TEST(what_is_not_offered_is_an_error),
   TEST(a_fence_is_signalled),
   TEST(a_base_vertex_may_be_negative),
   ES_TEST(an_alias_reaches_the_layer),
   ES_TEST(instances_on_either_processor),
   ES_TEST(an_es_shader_knows_its_instance),
   ES_TEST(blits_work_unadvertised),
   ES_TEST(etc1_is_decoded),
   ES_TEST(each_listed_format_is_taken),
   ES_TEST(framebuffers_follow_their_own_rules),
   ES_TEST(a_wide_point_shows_from_off_the_viewport),
   ES_TEST(a_stencil_mask_is_unsigned),
   ES_TEST(a_texture_is_read_as_it_was_given),
   TEST(extensions_are_listed_one_by_one),
   TEST(ati_gives_both_stencil_functions_at_once),
   TEST(a_like_name_is_no_alias),
   TEST(the_first_vertex_arrays_have_a_count),
   TEST(any_host_takes_a_red_texture),
   TEST(instances_on_either_processor),
   TEST(a_shader_knows_its_instance),
   TEST(any_other_draw_is_the_first_instance),
   {0},
};
