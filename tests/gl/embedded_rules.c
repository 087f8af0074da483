/* The errors and the state tables of OpenGL ES 2.0.25, and of its extensions. */
#include "targets.h"

/* ---- Which enums each parameter takes ---- */

static GLubyte memory[256];

/* clang-format off */
#define COMMAND(name, call) static void name(GLenum e) { call; }
COMMAND(enable, glEnable(e))
COMMAND(is_enabled, glIsEnabled(e))
COMMAND(draw, glDrawArrays(e, 0, 0))
COMMAND(index_type, glDrawElements(GL_POINTS, 0, e, NULL))
COMMAND(array_type, glVertexAttribPointer(0, 1, e, GL_FALSE, 0, NULL))
COMMAND(bind_texture, glBindTexture(e, 0))
COMMAND(bind_buffer, glBindBuffer(e, 1))
COMMAND(usage, glBufferData(GL_ARRAY_BUFFER, 1, NULL, e))
COMMAND(blend_equation, glBlendEquation(e))
COMMAND(destination_factor, glBlendFunc(GL_ONE, e))
COMMAND(hint, glHint(e, GL_NICEST))
COMMAND(pixel_store, glPixelStorei(e, 1))
COMMAND(wrap, glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (GLint)e))
COMMAND(stencil_operation, glStencilOp(e, GL_KEEP, GL_KEEP))
COMMAND(string, glGetString(e))
COMMAND(discard, glDiscardFramebufferEXT(GL_FRAMEBUFFER, 1, &e))

static const struct {
   void (*call)(GLenum e);
   GLenum taken[14];
   bool takes_zero;
} parameters[] = {
#define CAPABILITIES GL_BLEND, GL_CULL_FACE, GL_DEBUG_OUTPUT, GL_DEBUG_OUTPUT_SYNCHRONOUS,     \
   GL_DEPTH_TEST, GL_DITHER, GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE,              \
   GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST
   {.call = is_enabled, .taken = {CAPABILITIES}},
   {.call = draw, .takes_zero = true, .taken = {GL_LINES, GL_LINE_LOOP, GL_LINE_STRIP,
      GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN}},
   {.call = index_type, .taken = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT}},
   {.call = array_type, .taken = {GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_FIXED,
      GL_FLOAT, GL_HALF_FLOAT, GL_HALF_FLOAT_OES}},
   {.call = bind_texture, .taken = {GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_CUBE_MAP}},
   {.call = bind_buffer, .taken = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
      GL_PIXEL_UNPACK_BUFFER}},
   {.call = usage, .taken = {GL_STREAM_DRAW, GL_STATIC_DRAW, GL_DYNAMIC_DRAW}},
   {.call = blend_equation, .taken = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT,
      GL_MIN, GL_MAX}},
   {.call = destination_factor, .takes_zero = true, .taken = {GL_ONE, GL_SRC_COLOR,
      GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_COLOR,
      GL_ONE_MINUS_DST_COLOR, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_COLOR,
      GL_ONE_MINUS_CONSTANT_COLOR, GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA}},
   {.call = hint, .taken = {GL_GENERATE_MIPMAP_HINT, GL_FRAGMENT_SHADER_DERIVATIVE_HINT}},
   {.call = pixel_store, .taken = {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS,
      GL_PACK_SKIP_ROWS, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
      GL_UNPACK_SKIP_ROWS}},
   {.call = wrap, .taken = {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER}},
   {.call = stencil_operation, .takes_zero = true, .taken = {GL_KEEP, GL_REPLACE, GL_INCR, GL_DECR,
      GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP}},
   {.call = string, .taken = {GL_VENDOR, GL_RENDERER, GL_VERSION, GL_EXTENSIONS,
      GL_SHADING_LANGUAGE_VERSION}},
   {.call = discard, .taken = {GL_COLOR, GL_DEPTH, GL_STENCIL}},
   {.call = enable, .taken = {CAPABILITIES}},
};
/* clang-format on */

static void every_enum(void)
{
   for (size_t row = 0; row < COUNT_OF(parameters); row++) {
      for (GLenum e = 0; e <= UINT16_MAX; e++) {
         bool is_taken = !e && parameters[row].takes_zero;
         for (size_t i = 0; e && i < COUNT_OF(parameters->taken); i++)
            is_taken |= parameters[row].taken[i] == e;
         parameters[row].call(e);
         GLenum error = glGetError();
         EXPECT(error == (is_taken ? GL_NO_ERROR : GL_INVALID_ENUM),
                "row %zu gives the error %#x for %#x", row, error, e);
      }
   }
}

#define GIVES(error, call) (call, CHECK_ERROR(GL_##error))

static void an_enum_comes_with_its_extension(void)
{
   static const struct {
      const char *extension;
      GLenum format;
   } rows[] = {
      {.extension = "GL_EXT_texture_rg", .format = GL_RED},
      {.extension = "GL_EXT_texture_rg", .format = GL_RG8},
      {.extension = "GL_OES_texture_half_float", .format = GL_RGBA16F},
      {.extension = "GL_OES_required_internalformat", .format = GL_RGBA8},
   };
   for (size_t i = 0; i < COUNT_OF(rows); i++) {
      glCopyTexImage2D(GL_TEXTURE_2D, 0, rows[i].format, 0, 0, 1, 1, 0);
      CHECK_ERROR(epoxy_has_gl_extension(rows[i].extension) ? GL_NO_ERROR : GL_INVALID_ENUM);
   }
}

/* ---- Other errors ---- */

static void texture_errors(void)
{
   const GLenum flat = GL_TEXTURE_2D, face = GL_TEXTURE_CUBE_MAP_POSITIVE_X;
   const GLenum bytes = GL_UNSIGNED_BYTE, etc1 = GL_ETC1_RGB8_OES;
   GIVES(INVALID_VALUE, glTexSubImage2D(flat, 0, 0, 0, -1, 0, GL_RGB, bytes, memory));
   GIVES(INVALID_VALUE, glCopyTexSubImage2D(flat, 0, 0, 0, 0, 0, 1, -1));
   GIVES(INVALID_VALUE, glCompressedTexSubImage2D(flat, 0, 0, 0, 0, 0, etc1, -1, memory));
   GIVES(INVALID_OPERATION, glTexSubImage2D(flat, 0, 0, 0, 0, 0, GL_RGB, bytes, memory));

   GIVES(INVALID_OPERATION, glTexImage2D(flat, 0, GL_RGB, 1, 1, 0, GL_RGBA, bytes, NULL));
   GIVES(INVALID_VALUE, glTexImage2D(flat, 0, GL_RGB, 3, 3, 1, GL_RGB, bytes, NULL));
   GIVES(INVALID_VALUE, glTexImage2D(flat, 0, 3, 1, 1, 0, GL_RGB, bytes, NULL));
   GIVES(INVALID_VALUE, glTexImage2D(face, 0, GL_RGB, 2, 1, 0, GL_RGB, bytes, NULL));
   GIVES(INVALID_OPERATION, glTexImage2D(face, 0, GL_DEPTH_COMPONENT, 1, 1, 0, GL_DEPTH_COMPONENT,
                                         GL_UNSIGNED_INT, NULL));
   GIVES(INVALID_ENUM, glCopyTexImage2D(flat, 0, GL_STENCIL_INDEX8, 0, 0, 1, 1, 0));
   GIVES(INVALID_OPERATION, glGenerateMipmap(GL_TEXTURE_CUBE_MAP));

   GIVES(INVALID_ENUM, glCompressedTexImage2D(flat, 0, 0, 0, 0, 0, 0, NULL));
   GIVES(INVALID_ENUM, glCompressedTexImage2D(flat, 0, GL_RGB, 0, 0, 0, 0, NULL));
   GIVES(INVALID_VALUE, glCompressedTexImage2D(flat, 0, etc1, 4, 4, 0, 7, memory));
   GIVES(NO_ERROR, glCompressedTexImage2D(flat, 0, etc1, 4, 4, 0, 8, memory));
   GIVES(INVALID_OPERATION, glCompressedTexSubImage2D(flat, 0, 0, 0, 4, 4, etc1, 8, memory));
   GIVES(INVALID_OPERATION, glCopyTexSubImage2D(flat, 0, 0, 0, 0, 0, 4, 4));
   GIVES(INVALID_OPERATION, glGenerateMipmap(flat));
   GIVES(NO_ERROR, glTexParameterf(flat, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE + 0.25f));
}

static void framebuffer_errors(void)
{
   const GLenum target = GL_FRAMEBUFFER, color = GL_COLOR_ATTACHMENT0;
   GLuint texture = make_texture(GL_TEXTURE_2D);
   GIVES(INVALID_OPERATION, glFramebufferTexture2D(target, color, GL_TEXTURE_2D, texture, 0));
   GIVES(INVALID_OPERATION, glDrawBuffersEXT(1, &color));
   make_framebuffer();
   GIVES(INVALID_FRAMEBUFFER_OPERATION, glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 0, 0));
   GIVES(INVALID_FRAMEBUFFER_OPERATION, glClear(0));
   GIVES(INVALID_FRAMEBUFFER_OPERATION, glDrawArrays(GL_POINTS, 0, 0));
   GIVES(NO_ERROR, glFramebufferTexture2D(target, color, GL_LIGHTING, 0, -1));
   GIVES(NO_ERROR, glFramebufferRenderbuffer(target, color, GL_LIGHTING, 0));
   GIVES(INVALID_ENUM, glFramebufferTexture2D(target, color, GL_TEXTURE_1D, texture, 0));
   GIVES(INVALID_ENUM, glFramebufferTexture3DOES(target, color, GL_TEXTURE_1D, texture, 0, 0));
   GIVES(INVALID_ENUM, glFramebufferRenderbuffer(target, color, GL_LIGHTING, 1));
   GIVES(INVALID_OPERATION, glFramebufferRenderbuffer(target, color, GL_RENDERBUFFER, 1));
   GIVES(INVALID_ENUM,
         glFramebufferRenderbuffer(target, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0));
   GIVES(INVALID_ENUM, glDiscardFramebufferEXT(target, 1, &(GLenum){GL_DEPTH_STENCIL_ATTACHMENT}));
}

static void program_errors(void)
{
   GLuint program =
      use_program("uniform mat2 m; void main() { gl_Position = vec4(m); }", "void main() {}");
   GIVES(INVALID_VALUE, glUniformMatrix2fv(uniform("m"), 1, GL_TRUE, (GLfloat[4]){0}));
   GIVES(INVALID_OPERATION, glAttachShader(program, glCreateShader(GL_VERTEX_SHADER)));
   GIVES(INVALID_ENUM, glShaderBinary(0, NULL, GL_RGB, NULL, 0));
   use_program("void main() {}", "void main() {}");
   GIVES(NO_ERROR, glDrawArrays(GL_POINTS, 0, 1));
}

static void a_query_needs_a_generated_name(void)
{
   if (!NEEDS("GL_EXT_occlusion_query_boolean"))
      return;
   GLuint name;
   GIVES(INVALID_OPERATION, glBeginQueryEXT(GL_ANY_SAMPLES_PASSED, 1));
   glGenQueriesEXT(1, &name);
   GIVES(NO_ERROR, glBeginQueryEXT(GL_ANY_SAMPLES_PASSED, name));
   glEndQueryEXT(GL_ANY_SAMPLES_PASSED);
}

/* ---- State ---- */

static void initial_state(void)
{
#define STATE(pname, ...)                           \
   {                                                \
      .name = GL_##pname, .values = { __VA_ARGS__ } \
   }
#define STENCIL(pname, value) STATE(STENCIL_##pname, value), STATE(STENCIL_BACK_##pname, value)
   /* clang-format off */
   static const struct {
      GLenum name;
      GLfloat values[4];
   } rows[] = {
      STATE(ARRAY_BUFFER_BINDING, 0), STATE(ELEMENT_ARRAY_BUFFER_BINDING, 0),
      STATE(VIEWPORT, 0, 0, SURFACE_SIZE, SURFACE_SIZE), STATE(DEPTH_RANGE, 0, 1),
      STATE(LINE_WIDTH, 1), STATE(CULL_FACE, 0), STATE(CULL_FACE_MODE, GL_BACK),
      STATE(FRONT_FACE, GL_CCW), STATE(POLYGON_OFFSET_FACTOR, 0), STATE(POLYGON_OFFSET_UNITS, 0),
      STATE(POLYGON_OFFSET_FILL, 0), STATE(SAMPLE_ALPHA_TO_COVERAGE, 0), STATE(SAMPLE_COVERAGE, 0),
      STATE(SAMPLE_COVERAGE_VALUE, 1), STATE(SAMPLE_COVERAGE_INVERT, 0),
      STATE(TEXTURE_BINDING_2D, 0), STATE(TEXTURE_BINDING_CUBE_MAP, 0),
      STATE(ACTIVE_TEXTURE, GL_TEXTURE0), STATE(SCISSOR_TEST, 0),
      STATE(SCISSOR_BOX, 0, 0, SURFACE_SIZE, SURFACE_SIZE), STATE(STENCIL_TEST, 0),
      STENCIL(FUNC, GL_ALWAYS), STENCIL(VALUE_MASK, 0x1p32f), STENCIL(REF, 0),
      STENCIL(FAIL, GL_KEEP), STENCIL(PASS_DEPTH_FAIL, GL_KEEP), STENCIL(PASS_DEPTH_PASS, GL_KEEP),
      STENCIL(WRITEMASK, 0x1p32f), STATE(DEPTH_TEST, 0), STATE(DEPTH_FUNC, GL_LESS),
      STATE(BLEND, 0), STATE(BLEND_SRC_RGB, GL_ONE), STATE(BLEND_SRC_ALPHA, GL_ONE),
      STATE(BLEND_DST_RGB, GL_ZERO), STATE(BLEND_DST_ALPHA, GL_ZERO),
      STATE(BLEND_EQUATION_RGB, GL_FUNC_ADD), STATE(BLEND_EQUATION_ALPHA, GL_FUNC_ADD),
      STATE(BLEND_COLOR, 0), STATE(DITHER, 1), STATE(COLOR_WRITEMASK, 1, 1, 1, 1),
      STATE(DEPTH_WRITEMASK, 1), STATE(COLOR_CLEAR_VALUE, 0), STATE(DEPTH_CLEAR_VALUE, 1),
      STATE(STENCIL_CLEAR_VALUE, 0), STATE(UNPACK_ALIGNMENT, 4), STATE(PACK_ALIGNMENT, 4),
      STATE(CURRENT_PROGRAM, 0), STATE(GENERATE_MIPMAP_HINT, GL_DONT_CARE),
      STATE(SHADER_COMPILER, 1), STATE(RENDERBUFFER_BINDING, 0), STATE(FRAMEBUFFER_BINDING, 0),
      STATE(DRAW_BUFFER0, GL_BACK), STATE(DRAW_BUFFER1, GL_NONE), STATE(READ_BUFFER, GL_BACK),
   };
   /* clang-format on */
   for (size_t row = 0; row < COUNT_OF(rows); row++) {
      GLfloat floats[4] = {0};
      GLboolean booleans[4] = {0};
      glGetFloatv(rows[row].name, floats);
      glGetBooleanv(rows[row].name, booleans);
      for (size_t i = 0; i < 4; i++)
         EXPECT(floats[i] == rows[row].values[i] && booleans[i] == (floats[i] != 0),
                "value %zu of %#x is %g", i, rows[row].name, floats[i]);
   }
}

static void a_border_colour_is_not_clamped(void)
{
   GLfloat color[4] = {2, -1, 0.5f, 1};
   glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, color);
   glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, color);
   CHECK(color[0] == 2 && color[1] == -1);
}

const struct test tests[] = {
   ES_TEST(every_enum),
   ES_TEST(an_enum_comes_with_its_extension),
   ES_TEST(texture_errors),
   ES_TEST(framebuffer_errors),
   ES_TEST(program_errors),
   ES_TEST(a_query_needs_a_generated_name),
   ES_TEST(initial_state),
   ES_TEST(a_border_colour_is_not_clamped),
   {0},
};
