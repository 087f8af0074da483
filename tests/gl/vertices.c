/* Ways to give vertices: arrays, glBegin and glEnd, and generic attributes among them. */
#include "fixture.h"

/* The generic attribute 2 would alias the normal in an ARB program. */
enum { TINT = 2 };

static void use_tint_program(void)
{
   GLuint program = assemble_program(
      "attribute vec3 tint;\n"
      "void main() { gl_Position = gl_Vertex; gl_FrontColor = vec4(tint + gl_Normal, 1.0); }",
      NULL);
   glBindAttribLocation(program, TINT, "tint");
   link_and_use(program);
   glNormal3f(0, 0, 0.5f);
}

static void send_square(void)
{
   for (size_t i = 0; i < COUNT_OF(square); i++)
      glVertex2fv(square[i]);
}

static GLfloat current_tint_red(void)
{
   GLfloat value[4];
   glGetVertexAttribfv(TINT, GL_CURRENT_VERTEX_ATTRIB, value);
   return value[0];
}

static void current_values(void)
{
   use_tint_program();
   draw_square();
   CHECK_COLOR(0, 0, 0.5f);
   glVertexAttrib4Nub(TINT, 255, 51, 0, 0);
   draw_square();
   CHECK_COLOR(1, 0.2f, 0.5f);

   glPushAttrib(GL_CURRENT_BIT);
   glVertexAttrib2d(TINT, 0.25, 1);
   draw_square();
   CHECK_COLOR(0.25f, 1, 0.5f);
   glPopAttrib();
   draw_square();
   CHECK_COLOR(1, 0.2f, 0.5f);
}

static const GLubyte reds[4][3] = {{255}, {255}, {255}, {255}};
static const GLubyte greens[4][3] = {{0, 255}, {0, 255}, {0, 255}, {0, 255}};

static void an_array_that_points_nowhere_is_not_read(void)
{
   use_tint_program();
   glEnableVertexAttribArray(TINT);
   glVertexAttrib3f(TINT, 0, 1, 0);
   draw_square();
   CHECK_COLOR(0, 1, 0.5f);

   glVertexAttrib3f(TINT, 1, 0, 0);
   glNewList(1, GL_COMPILE_AND_EXECUTE);
   draw_square();
   glEndList();
   CHECK_COLOR(1, 0, 0.5f);
}

static void arrays_in_buffers_and_memory(void)
{
   use_tint_program();
   GLuint buffers[2];
   glGenBuffers(2, buffers);
   glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
   glBufferData(GL_ARRAY_BUFFER, sizeof reds, reds, GL_STATIC_DRAW);
   glVertexAttribPointer(TINT, 3, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
   glEnableVertexAttribArray(TINT);
   glBindBuffer(GL_ARRAY_BUFFER, 0);
   glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, square);
   glEnableVertexAttribArray(0);
   glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
   glDrawElements(GL_QUADS, 4, GL_UNSIGNED_BYTE, (GLubyte[]){0, 1, 2, 3});
   CHECK_COLOR(1, 0, 0.5f);
   CHECK_EQUAL(integer(GL_ARRAY_BUFFER_BINDING), buffers[1]);

   glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
   glBindBuffer(GL_ARRAY_BUFFER, 0);
   glVertexAttribPointer(TINT, 3, GL_UNSIGNED_BYTE, GL_TRUE, 0, greens);
   glMultiDrawArrays(GL_QUADS, (GLint[]){0, 0}, (GLsizei[]){0, 4}, 2);
   CHECK_COLOR(0, 1, 0.5f);
   glPopClientAttrib();

   glBegin(GL_QUADS);
   for (GLint i = 0; i < 4; i++)
      glArrayElement(i);
   glEnd();
   CHECK_COLOR(1, 0, 0.5f);

   GLint bound;
   glDeleteBuffers(2, buffers);
   glGetVertexAttribiv(TINT, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &bound);
   CHECK_EQUAL(bound, 0);
}

static void queries_and_errors(void)
{
   GLint value;
   void *pointer;
   glVertexAttribPointer(5, 3, GL_SHORT, GL_TRUE, 10, square);
   glGetVertexAttribiv(5, GL_VERTEX_ATTRIB_ARRAY_TYPE, &value);
   glGetVertexAttribPointerv(5, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
   CHECK(value == GL_SHORT && pointer == square);

   glVertexAttribPointer(5, 5, GL_FLOAT, GL_FALSE, 0, NULL);
   CHECK_ERROR(GL_INVALID_VALUE);
   glVertexAttribPointer(5, 4, GL_RGBA, GL_FALSE, 0, NULL);
   CHECK_ERROR(GL_INVALID_ENUM);
   glVertexAttrib1f(integer(GL_MAX_VERTEX_ATTRIBS), 0);
   CHECK_ERROR(GL_INVALID_VALUE);
   glGetVertexAttribiv(0, GL_CURRENT_VERTEX_ATTRIB, &value);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glDrawArrays(GL_RGBA, 0, 3);
   CHECK_ERROR(GL_INVALID_ENUM);
   glDrawArrays(GL_POINTS, 0, -1);
   CHECK_ERROR(GL_INVALID_VALUE);
}

static void check_values_inside_a_primitive(void)
{
   use_tint_program();
   glVertexAttrib3f(TINT, 1, 0, 0);
   glBegin(GL_QUADS);
   for (size_t i = 0; i < COUNT_OF(square); i++)
      glVertex2f(square[i][0] - 1, square[i][1]);
   glVertexAttrib3f(TINT, 0, 1, 0);
   for (size_t i = 0; i < COUNT_OF(square); i++)
      glVertexAttrib2f(0, square[i][0] + 1, square[i][1]);
   glVertexAttrib3f(TINT, 0.25f, 0, 0);
   glNormal3f(0, 0, 1);
   glEnd();
   CHECK_PIXEL(2, 8, 1, 0, 0.5f);
   CHECK_PIXEL(12, 8, 0, 1, 0.5f);

   CHECK_EQUAL(current_tint_red(), 0.25);
   glRecti(-1, -1, 1, 1);
   CHECK_COLOR(0.25f, 0, 1);
}

static void values_inside_a_primitive(void)
{
   check_values_inside_a_primitive();
   /* With a list open, the layer holds the vertices back until glEnd. */
   glNewList(1, GL_COMPILE_AND_EXECUTE);
   check_values_inside_a_primitive();
   glEndList();
}

static void materials_inside_a_primitive(void)
{
   use_program("void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_FrontMaterial.diffuse; }",
               NULL);
   glBegin(GL_QUADS);
   glMaterialiv(GL_FRONT, GL_DIFFUSE, (GLint[]){0, INT32_MAX, 0, 0});
   send_square();
   glEnd();
   draw_square();
   CHECK_COLOR(0, 1, 0);
}

static void errors_inside_a_primitive(void)
{
   for (unsigned shaded = 0; shaded < 2; shaded++) {
      if (shaded)
         use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
      glBegin(GL_QUADS);
      glLineWidth(3);
      glEnd();
      CHECK_ERROR(GL_INVALID_OPERATION);
      CHECK_EQUAL(integer(GL_LINE_WIDTH), 1);
      glEnd();
      CHECK_ERROR(GL_INVALID_OPERATION);
   }
}

static void evaluators(void)
{
   use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
   const GLfloat corners[] = {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
   glMap2f(GL_MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2, corners);
   glEnable(GL_MAP2_VERTEX_3);
   glMapGrid2f(1, 0, 1, 1, 0, 1);
   glUniform4f(uniform("color"), 0, 1, 0, 1);
   glEvalMesh2(GL_FILL, 0, 1, 0, 1);
   CHECK_COLOR(0, 1, 0);

   glUniform4f(uniform("color"), 0, 0, 1, 1);
   glBegin(GL_QUADS);
   glEvalCoord2f(0, 0);
   glEvalCoord2d(1, 0);
   glEvalPoint2(1, 1);
   glEvalPoint2(0, 1);
   glEnd();
   CHECK_COLOR(0, 0, 1);
}

static void raster_position(void)
{
   use_program("uniform vec2 shift;\n"
               "void main() {\n"
               "   gl_Position = gl_Vertex + vec4(shift, 0.0, 0.0);\n"
               "   gl_FrontColor = gl_Color.bgra;\n"
               "   gl_TexCoord[1] = gl_Color.gggg;\n"
               "}",
               NULL);
   glUniform2f(uniform("shift"), 0.5f, 0);
   glColor3f(1, 0.25f, 0);
   glRasterPos2i(0, 0);
   GLfloat position[4], coords[4];
   glGetFloatv(GL_CURRENT_RASTER_POSITION, position);
   CHECK(position[0] == 12 && position[1] == 8);

   glActiveTexture(GL_TEXTURE1);
   glGetFloatv(GL_CURRENT_RASTER_TEXTURE_COORDS, coords);
   CHECK_EQUAL(coords[0], 0.25);
   glUseProgram(0);
   glBitmap(1, 1, 0, 0, 0, 0, (GLubyte[4]){0x80});
   CHECK_PIXEL(12, 8, 0, 0.25f, 1);
}

static void bitmaps_keep_their_program(void)
{
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_FLOAT, (GLfloat[]){0, 1, 0});
   GLuint textured = use_program(
      NULL, "uniform sampler2D image; void main() { gl_FragColor = texture2D(image, vec2(0)); }");
   GLuint blue = use_program(NULL, "void main() { gl_FragColor = vec4(0, 0, 1, 1); }");
   const GLuint programs[] = {textured, 0, blue, textured, blue, 0, textured};
   for (int i = 0; i < (int)COUNT_OF(programs); i++) {
      glUseProgram(programs[i]);
      glRectf(0.5f, 0.5f, 1, 1);
      glWindowPos2i(i, 0);
      glBitmap(1, 1, 0, 0, 0, 0, (GLubyte[4]){0x80});
   }
   for (int i = 0; i < (int)COUNT_OF(programs); i++)
      CHECK_PIXEL(i, 0, !programs[i], programs[i] != blue, programs[i] != textured);
}

static void pixel_rectangles(void)
{
   use_program("void main() { gl_Position = gl_Vertex; gl_FrontColor = vec4(0.0); }",
               "uniform float blue; void main() { gl_FragColor = vec4(gl_Color.gr, blue, 1.0); }");
   glUniform1f(uniform("blue"), 0.5f);
   glWindowPos2i(3, 3);
   glDrawPixels(1, 1, GL_RGB, GL_FLOAT, (GLfloat[]){1, 0.25f, 0});
   CHECK_PIXEL(3, 3, 0.25f, 1, 0.5f);
   glWindowPos2i(5, 5);
   glCopyPixels(3, 3, 1, 1, GL_COLOR);
   CHECK_PIXEL(5, 5, 1, 0.25f, 0.5f);
}

/* A vertex program for this fragment shader alone would compute other things, in other places. */
static void use_narrow_fragment_shader(void)
{
   use_program("void main() {\n"
               "   gl_Position = ftransform();\n"
               "   gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;\n"
               "   gl_FrontColor = vec4(0.0, 1.0, 0.0, 1.0);\n"
               "   gl_TexCoord[0] = vec4(1.0, 2.0, 3.0, 4.0);\n"
               "}",
               "void main() { gl_FragColor = vec4(gl_TexCoord[0].s, gl_FrontFacing, 0.0, 1.0); }");
   glClipPlane(GL_CLIP_PLANE0, (GLdouble[]){1, 0, 0, 0});
   glEnable(GL_CLIP_PLANE0);
}

static void rectangles_skip_the_vertex_shader(void)
{
   use_narrow_fragment_shader();
   glTexCoord4f(0.5f, -1, -1, -1);
   glWindowPos2i(3, 3);
   glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[4]){0});
   CHECK_PIXEL(3, 3, 0.5f, 1, 0);
}

static void feedback_skips_the_fragment_shader(void)
{
   use_narrow_fragment_shader();
   struct {
      GLfloat token, position[3], color[4], coords[4];
   } point = {0};
   glFeedbackBuffer(sizeof point / sizeof(GLfloat), GL_3D_COLOR_TEXTURE, (GLfloat *)&point);
   glRenderMode(GL_FEEDBACK);
   glBegin(GL_POINTS);
   glVertex2f(-0.5f, 0);
   glVertex2f(0.5f, 0);
   glEnd();
   CHECK_EQUAL(glRenderMode(GL_RENDER) * sizeof(GLfloat), sizeof point);
   CHECK(point.position[0] == 12 && point.color[0] == 0 && point.coords[2] == 3);

   glRasterPos2f(0.5f, 0);
   glGetFloatv(GL_CURRENT_RASTER_COLOR, point.color);
   CHECK(point.color[0] == 0 && point.color[1] == 1);
   glRasterPos2f(-0.5f, 0);
   CHECK(!integer(GL_CURRENT_RASTER_POSITION_VALID));

   draw_square();
   CHECK_PIXEL(12, 8, 1, 1, 0);
}

const struct test tests[] = {
   TEST(current_values),
   TEST(an_array_that_points_nowhere_is_not_read),
   TEST(arrays_in_buffers_and_memory),
   TEST(queries_and_errors),
   TEST(values_inside_a_primitive),
   TEST(materials_inside_a_primitive),
   TEST(errors_inside_a_primitive),
   TEST(evaluators),
   TEST(raster_position),
   TEST(bitmaps_keep_their_program),
   TEST(pixel_rectangles),
   TEST(rectangles_skip_the_vertex_shader),
   TEST(feedback_skips_the_fragment_shader),
   {0},
};
