/*
 * The calls that the GL fuzzer makes. GL(Name, ...) is glName, and STEP(Name, ...) any statements.
 * `a` holds the numbers of the input's line. They may make an argument wrong, but never a pointer.
 */
#ifndef TESTS_FUZZ_GL_CALLS_H
#define TESTS_FUZZ_GL_CALLS_H

/* clang-format off */
#define PICK(type, n, ...) ((type[]){__VA_ARGS__})[a[n] % COUNT_OF(((type[]){__VA_ARGS__}))]
#define ENUM(n, ...) PICK(GLenum, n, __VA_ARGS__, 0x7777)
#define SMALL(n) PICK(GLint, n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, -1)
#define ANY(n) PICK(GLint, n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 15, 16, 31, 32, 1000, -1, INT_MAX, INT_MIN)
#define NUMBER(n) PICK(GLfloat, n, 0, 1, -1, 0.5f, -0.5f, 2, 7, 100, 1e9f, -1e38f, 1e-40f, INFINITY, NAN)
#define NAME(n) (GLuint)(a[n] % 8)
#define NAMES(n) 2, (GLuint[]){NAME(n), NAME((n) + 1)}
#define FLOATS(n) (memory->floats + a[n] % 64)
#define INDICES(n) (memory->indices + a[n] % 16)
#define VARIABLE(n) PICK(const char *, n, "place", "tint", "turn", "image", "n", "f", "b", "m", "u", \
   "u[1]", "u[4294967296]", "sky[1]", "sky", "line", "sheet", "block", "gl_Vertex", "u[", "")
#define UNIFORM(n) (a[n] < 224 ? find_uniform(VARIABLE(n)) : ANY(n))
#define SOURCE(n, table) table[a[n] % COUNT_OF(table)]

#define MODE(n) (a[n] % (GL_POLYGON + 2))
#define FACE(n) ENUM(n, GL_FRONT_AND_BACK, GL_FRONT, GL_BACK)
#define FUNCTION(n) (GL_NEVER + a[n] % 9)
#define INDEX_TYPE(n) ENUM(n, GL_UNSIGNED_INT, GL_UNSIGNED_SHORT, GL_UNSIGNED_BYTE)
#define TYPE(n) ENUM(n, GL_FLOAT, GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_INT, \
   GL_DOUBLE, GL_HALF_FLOAT, GL_HALF_FLOAT_OES, GL_FIXED)
#define LAYOUT(n) TYPE(n), 4 * SMALL((n) + 1), FLOATS((n) + 2)
#define BUFFER(n) ENUM(n, GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER, \
   GL_PIXEL_PACK_BUFFER)
#define TEXTURE(n) ENUM(n, GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_1D, GL_TEXTURE_3D, \
   GL_TEXTURE_RECTANGLE)
#define IMAGE(n) ENUM(n, GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE, GL_PROXY_TEXTURE_2D, \
   GL_TEXTURE_CUBE_MAP_POSITIVE_X, GL_TEXTURE_CUBE_MAP_NEGATIVE_Z)
#define FORMAT(n) ENUM(n, GL_RGBA, GL_RGB, GL_DEPTH_COMPONENT, GL_LUMINANCE_ALPHA, GL_ALPHA)
#define STORED(n) ENUM(n, GL_RGBA, GL_RGB, GL_DEPTH_COMPONENT, GL_LUMINANCE_ALPHA, GL_ALPHA, \
   GL_RGBA32F, GL_SRGB8_ALPHA8, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_DEPTH24_STENCIL8, GL_RGB565)
#define PIXELS(n) FORMAT(n), ENUM((n) + 1, GL_UNSIGNED_BYTE, GL_FLOAT, GL_HALF_FLOAT_OES), memory->floats
#define ATTACHMENT(n) ENUM(n, GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT)
#define PROGRAM_TARGET(n) ENUM(n, GL_VERTEX_PROGRAM_ARB, GL_FRAGMENT_PROGRAM_ARB)
#define UNIT(n) (GL_TEXTURE0 + ANY(n) % 64)
#define CAPABILITY(n) ENUM(n, GL_DEPTH_TEST, GL_BLEND, GL_STENCIL_TEST, GL_CULL_FACE, GL_ALPHA_TEST, \
   GL_SCISSOR_TEST, GL_CLIP_PLANE0, GL_CLIP_PLANE5, GL_POINT_SPRITE, GL_VERTEX_PROGRAM_POINT_SIZE, \
   GL_VERTEX_PROGRAM_TWO_SIDE, GL_VERTEX_PROGRAM_ARB, GL_FRAGMENT_PROGRAM_ARB, GL_LIGHTING, \
   GL_LIGHT1, GL_COLOR_MATERIAL, GL_FOG, GL_TEXTURE_2D, GL_TEXTURE_GEN_S, GL_LINE_STIPPLE, \
   GL_LINE_SMOOTH, GL_POINT_SMOOTH, GL_POLYGON_OFFSET_FILL, GL_STENCIL_TEST_TWO_SIDE_EXT, \
   GL_MAP1_VERTEX_4, GL_MAP2_VERTEX_4, GL_AUTO_NORMAL, GL_DEBUG_OUTPUT)
#define STATE(n) ENUM(n, GL_CURRENT_PROGRAM, GL_VIEWPORT, GL_STENCIL_BACK_FUNC, GL_LIST_INDEX, \
   GL_MAX_VARYING_FLOATS, GL_ARRAY_BUFFER_BINDING, GL_VERTEX_ARRAY_BINDING, GL_ATTRIB_STACK_DEPTH, \
   GL_DRAW_BUFFER0, GL_VERTEX_PROGRAM_TWO_SIDE, GL_CURRENT_RASTER_COLOR, GL_DEBUG_LOGGED_MESSAGES)
#define PROPERTY(n) ENUM(n, GL_LINK_STATUS, GL_DELETE_STATUS, GL_INFO_LOG_LENGTH, GL_SHADER_TYPE, \
   GL_ACTIVE_UNIFORM_MAX_LENGTH, GL_ACTIVE_ATTRIBUTES, GL_SHADER_SOURCE_LENGTH, GL_OBJECT_TYPE_ARB)
#define LABELLED(n) ENUM(n, GL_PROGRAM, GL_SHADER, GL_BUFFER, GL_TEXTURE, GL_VERTEX_ARRAY, \
   GL_DISPLAY_LIST, GL_FRAMEBUFFER), NAME((n) + 1)
/* A size, and room of exactly that size at the end of an array. */
#define TEXT_ROOM(n, ...) SMALL(n), __VA_ARGS__, end_of_results(SMALL(n))

#define SHADER_CALLS(GL, STEP) \
   STEP(Program, use_new_program(SOURCE(0, vertex_shaders), SOURCE(1, fragment_shaders))) \
   STEP(Attach, attach_sources(NAME(0), SOURCE(1, vertex_shaders), SOURCE(2, fragment_shaders))) \
   STEP(CreateProgram, layer.glCreateProgram()) \
   GL(CreateShader, ENUM(0, GL_VERTEX_SHADER, GL_FRAGMENT_SHADER)) \
   GL(ShaderSource, NAME(0), (int)(a[1] % 4) - 1, (const char *[]){SOURCE(2, vertex_shaders), \
      SOURCE(3, fragment_shaders)}, (GLint[]){-(a[4] % 2), -(a[5] % 2)}) \
   GL(CompileShader, NAME(0)) \
   GL(AttachShader, NAME(0), NAME(1)) \
   GL(DetachShader, NAME(0), NAME(1)) \
   GL(BindAttribLocation, NAME(0), ANY(1), VARIABLE(2)) \
   GL(LinkProgram, NAME(0)) \
   GL(ValidateProgram, NAME(0)) \
   GL(UseProgram, NAME(0)) \
   GL(DeleteShader, NAME(0)) \
   GL(DeleteProgram, NAME(0)) \
   GL(DeleteObjectARB, NAME(0)) \
   GL(Uniform1i, UNIFORM(0), ANY(1)) \
   GL(Uniform1f, UNIFORM(0), NUMBER(1)) \
   GL(Uniform1iv, UNIFORM(0), SMALL(1), (const GLint *)INDICES(2)) \
   GL(Uniform4fv, UNIFORM(0), SMALL(1), FLOATS(2)) \
   GL(UniformMatrix4fv, UNIFORM(0), SMALL(1), a[2] % 2, FLOATS(3)) \
   GL(GetUniformfv, NAME(0), UNIFORM(1), end_of_results(64)) \
   GL(GetAttribLocation, NAME(0), VARIABLE(1)) \
   GL(GetProgramiv, NAME(0), PROPERTY(1), end_of_results(4)) \
   GL(GetShaderiv, NAME(0), PROPERTY(1), end_of_results(4)) \
   GL(GetObjectParameterfvARB, NAME(0), PROPERTY(1), end_of_results(4)) \
   GL(GetInfoLogARB, NAME(0), TEXT_ROOM(1, NULL)) \
   GL(GetShaderSource, NAME(0), TEXT_ROOM(1, &(GLsizei){0})) \
   GL(GetAttachedShaders, NAME(0), SMALL(1), NULL, end_of_results(4 * SMALL(1))) \
   GL(GetActiveUniform, NAME(0), ANY(1), TEXT_ROOM(2, NULL, &(GLint){0}, &(GLenum){0})) \
   GL(GetActiveAttrib, NAME(0), ANY(1), TEXT_ROOM(2, NULL, &(GLint){0}, &(GLenum){0})) \
   GL(BindProgramARB, PROGRAM_TARGET(0), NAME(1)) \
   GL(DeleteProgramsARB, NAMES(0)) \
   STEP(ProgramString, load_assembly(PROGRAM_TARGET(0), a[1])) \
   /* Mesa crashes on the highest index. */ \
   GL(ProgramLocalParameter4fvARB, PROGRAM_TARGET(0), ANY(1) & INT_MAX, FLOATS(2))

#define VERTEX_CALLS(GL, STEP) \
   STEP(AttribArray, enable_generic(ANY(0)); layer.glVertexAttribPointer(ANY(0), SMALL(1), TYPE(2), \
      a[5] % 2, 4 * SMALL(3), FLOATS(4))) \
   GL(DisableVertexAttribArray, ANY(0)) \
   GL(InterleavedArrays, GL_V2F + a[0] % 15, 4 * SMALL(1), FLOATS(2)) \
   GL(VertexPointer, SMALL(0), LAYOUT(1)) \
   GL(ColorPointer, SMALL(0), LAYOUT(1)) \
   GL(TexCoordPointer, SMALL(0), LAYOUT(1)) \
   GL(DisableClientState, ENUM(0, GL_VERTEX_ARRAY, GL_COLOR_ARRAY, GL_TEXTURE_COORD_ARRAY)) \
   GL(ClientActiveTexture, UNIT(0)) \
   GL(GetVertexAttribfv, ANY(0), ENUM(1, GL_CURRENT_VERTEX_ATTRIB, GL_VERTEX_ATTRIB_ARRAY_TYPE), \
      end_of_results(16)) \
   STEP(BindBuffer, bind_buffer(BUFFER(0), NAME(1))) \
   GL(BufferData, BUFFER(0), a[1] % 8 ? MEMORY_END : -1, buffer_contents, GL_STATIC_DRAW) \
   GL(MapBuffer, BUFFER(0), GL_READ_ONLY) \
   GL(UnmapBuffer, BUFFER(0)) \
   GL(DeleteBuffers, NAMES(0)) \
   GL(GenVertexArrays, a[0] % 3, end_of_results(8)) \
   GL(BindVertexArray, NAME(0)) \
   GL(DeleteVertexArrays, NAMES(0)) \
   GL(Begin, MODE(0)) \
   STEP(End, layer.glEnd()) \
   STEP(Primitive, draw_primitive(MODE(0), SMALL(1), FLOATS(2))) \
   GL(Vertex4f, NUMBER(0), NUMBER(1), NUMBER(2), NUMBER(3)) \
   GL(VertexAttrib4fv, ANY(0), FLOATS(1)) \
   GL(Color4fv, FLOATS(0)) \
   GL(MultiTexCoord4fv, UNIT(0), FLOATS(1)) \
   GL(EdgeFlag, a[0] % 2) \
   GL(Materialfv, FACE(0), ENUM(1, GL_DIFFUSE, GL_SHININESS), FLOATS(2)) \
   GL(ArrayElement, a[0] % 16) \
   GL(DrawArrays, MODE(0), SMALL(1), SMALL(2)) \
   GL(DrawElements, MODE(0), SMALL(1), INDEX_TYPE(2), INDICES(3)) \
   /* Mesa crashes on an index below the range. */ \
   GL(DrawRangeElements, MODE(0), 0, ANY(4), SMALL(1), INDEX_TYPE(2), INDICES(3)) \
   GL(MultiDrawArrays, MODE(0), (GLint[]){SMALL(1), 0}, (GLsizei[]){SMALL(2), SMALL(3)}, 2) \
   GL(Rectf, NUMBER(0), NUMBER(1), NUMBER(2), NUMBER(3)) \
   GL(Map1f, GL_MAP1_VERTEX_4, 0, 1, 4, SMALL(0), FLOATS(1)) \
   GL(Map2f, GL_MAP2_VERTEX_4, 0, 1, 4, SMALL(0), 0, 1, 8, SMALL(1), FLOATS(2)) \
   GL(MapGrid2f, SMALL(0), 0, NUMBER(1), SMALL(2), 0, 1) \
   GL(EvalCoord1f, NUMBER(0)) \
   GL(EvalPoint2, SMALL(0), SMALL(1)) \
   GL(EvalMesh1, ENUM(0, GL_LINE, GL_POINT), SMALL(1), SMALL(2)) \
   GL(EvalMesh2, ENUM(0, GL_FILL, GL_LINE, GL_POINT), SMALL(1), SMALL(2), SMALL(3), SMALL(4)) \
   GL(NewList, NAME(0), ENUM(1, GL_COMPILE, GL_COMPILE_AND_EXECUTE)) \
   STEP(EndList, layer.glEndList()) \
   STEP(CallList, if (may_call_list()) layer.glCallList(NAME(0))) \
   STEP(CallLists, if (may_call_list()) layer.glCallLists(a[0] % 2, \
      ENUM(1, GL_UNSIGNED_INT, GL_3_BYTES, GL_FLOAT), INDICES(2))) \
   GL(ListBase, ANY(0)) \
   GL(GenLists, SMALL(0)) \
   GL(DeleteLists, ANY(0), SMALL(1))

#define PIXEL_CALLS(GL, STEP) \
   GL(ActiveTexture, UNIT(0)) \
   GL(BindTexture, TEXTURE(0), NAME(1)) \
   GL(DeleteTextures, NAMES(0)) \
   GL(TexImage1D, GL_TEXTURE_1D, a[0] % 3, STORED(1), SMALL(2), a[3] % 2, PIXELS(4)) \
   GL(TexImage2D, IMAGE(0), a[1] % 3, STORED(4), SMALL(2), SMALL(3), a[6] % 2, PIXELS(4)) \
   GL(TexImage3D, GL_TEXTURE_3D, a[0] % 3, STORED(4), a[1] % 5, a[2] % 5, a[3] % 5, 0, PIXELS(4)) \
   STEP(TexImageCube, for (GLenum face = 0; face < 6; face++) layer.glTexImage2D( \
      GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, STORED(1), SMALL(0), SMALL(0), 0, PIXELS(1))) \
   STEP(CopyTexImage2D, end_pixel_transfer(); \
      layer.glCopyTexImage2D(IMAGE(0), a[1] % 3, STORED(2), 0, 0, SMALL(3), SMALL(4), 0)) \
   GL(GenerateMipmap, TEXTURE(0)) \
   GL(TexParameteri, TEXTURE(0), ENUM(1, GL_TEXTURE_MIN_FILTER, GL_TEXTURE_WRAP_S, \
      GL_TEXTURE_COMPARE_MODE, GL_GENERATE_MIPMAP), ENUM(2, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR, \
      GL_CLAMP, GL_MIRRORED_REPEAT, GL_COMPARE_R_TO_TEXTURE, GL_TRUE)) \
   GL(TexParameterf, TEXTURE(0), ENUM(1, GL_TEXTURE_MAX_LEVEL, GL_TEXTURE_MIN_LOD, \
      GL_TEXTURE_LOD_BIAS, GL_TEXTURE_MAX_ANISOTROPY_EXT), NUMBER(2)) \
   /* Mesa reads past its table of levels for a higher one. */ \
   STEP(BaseLevel, layer.glTexParameteri(TEXTURE(0), GL_TEXTURE_BASE_LEVEL, SMALL(1) % 15)) \
   GL(TexEnvi, GL_POINT_SPRITE, GL_COORD_REPLACE, a[0] % 3) \
   GL(BindFramebufferEXT, ENUM(0, GL_FRAMEBUFFER, GL_READ_FRAMEBUFFER), NAME(1)) \
   GL(FramebufferTexture2D, GL_FRAMEBUFFER, ATTACHMENT(0), IMAGE(1), NAME(2), a[3] % 3) \
   GL(DeleteFramebuffers, NAMES(0)) \
   GL(DrawBuffers, a[0] % 3, (GLenum[]){ATTACHMENT(1), ATTACHMENT(2)}) \
   GL(PixelStorei, ENUM(0, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, \
      GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS), SMALL(1)) \
   GL(PixelTransferf, ENUM(0, GL_RED_SCALE, GL_DEPTH_BIAS, GL_MAP_COLOR), NUMBER(1)) \
   GL(PixelZoom, SMALL(0), SMALL(1)) \
   GL(RasterPos4f, NUMBER(0), NUMBER(1), NUMBER(2), NUMBER(3)) \
   GL(DrawPixels, SMALL(0), SMALL(1), PIXELS(2)) \
   GL(CopyPixels, 0, SMALL(0), SMALL(1), SMALL(2), ENUM(3, GL_COLOR, GL_DEPTH)) \
   /* Mesa crashes on a negative size in a list. */ \
   GL(Bitmap, SMALL(0) & (is_recording(current_context) ? 31 : -1), SMALL(1) & 31, NUMBER(2), 0, \
      NUMBER(3), 0, (const GLubyte *)memory->floats) \
   GL(Clear, ENUM(0, GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT))

#define STATE_CALLS(GL, STEP) \
   STEP(Context, use_context(a[0] % COUNT_OF(contexts))) \
   STEP(DestroyContext, destroy_context(a[0] % COUNT_OF(contexts)); use_context(0)) \
   GL(Enable, CAPABILITY(0)) \
   GL(Disable, CAPABILITY(0)) \
   GL(GetFloatv, STATE(0), end_of_results(16)) \
   STEP(GetError, layer.glGetError()) \
   GL(PushAttrib, PICK(GLbitfield, 0, GL_ALL_ATTRIB_BITS, GL_ENABLE_BIT, GL_TEXTURE_BIT, GL_CURRENT_BIT)) \
   STEP(PopAttrib, layer.glPopAttrib()) \
   GL(PushClientAttrib, a[0] % 4) \
   STEP(PopClientAttrib, layer.glPopClientAttrib()) \
   GL(Viewport, ANY(0), SMALL(1), ANY(2), ANY(3)) \
   GL(Scissor, ANY(0), SMALL(1), ANY(2), ANY(3)) \
   GL(DepthRange, NUMBER(0), NUMBER(1)) \
   GL(DepthFunc, FUNCTION(0)) \
   GL(StencilFuncSeparate, FACE(0), FUNCTION(1), ANY(2), ANY(3)) \
   GL(ActiveStencilFaceEXT, FACE(0)) \
   GL(PolygonMode, FACE(0), ENUM(1, GL_FILL, GL_LINE, GL_POINT)) \
   GL(ShadeModel, ENUM(0, GL_FLAT, GL_SMOOTH)) \
   GL(PointSize, NUMBER(0)) \
   GL(LineWidth, NUMBER(0)) \
   GL(PointParameteri, GL_POINT_SPRITE_COORD_ORIGIN, ENUM(0, GL_LOWER_LEFT, GL_UPPER_LEFT)) \
   GL(ClipPlane, GL_CLIP_PLANE0 + a[0] % 9, (GLdouble[]){NUMBER(1), NUMBER(2), 0, NUMBER(3)}) \
   GL(LightModeli, GL_LIGHT_MODEL_TWO_SIDE, a[0] % 2) \
   GL(LoadMatrixf, FLOATS(0)) \
   STEP(RenderMode, layer.glSelectBuffer(16, selections); layer.glFeedbackBuffer(64, GL_3D_COLOR, \
      feedback); layer.glRenderMode(ENUM(0, GL_RENDER, GL_SELECT, GL_FEEDBACK))) \
   GL(ObjectLabel, LABELLED(0), -(a[2] % 2), VARIABLE(3)) \
   GL(GetObjectLabel, LABELLED(0), TEXT_ROOM(2, NULL)) \
   GL(PushDebugGroup, GL_DEBUG_SOURCE_APPLICATION, ANY(0), -1, VARIABLE(1)) \
   STEP(PopDebugGroup, layer.glPopDebugGroup()) \
   GL(DebugMessageControl, ENUM(0, GL_DONT_CARE, GL_DEBUG_SOURCE_API), ENUM(1, GL_DONT_CARE, \
      GL_DEBUG_TYPE_ERROR), GL_DONT_CARE, SMALL(2), INDICES(3), a[4] % 2) \
   GL(GetDebugMessageLog, ANY(0), TEXT_ROOM(1, NULL, NULL, NULL, NULL, NULL))
/* clang-format on */

#define CALLS(GL, STEP) \
   SHADER_CALLS(GL, STEP) VERTEX_CALLS(GL, STEP) PIXEL_CALLS(GL, STEP) STATE_CALLS(GL, STEP)

#endif
