/* Display lists. */
#include "fixture.h"

#define COLOR_VERTEX "void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color.gbra; }"

static GLuint new_list(GLenum mode)
{
   GLuint list = glGenLists(1);
   glNewList(list, mode);
   return list;
}

static void names(void)
{
   glNewList(2, GL_COMPILE);
   CHECK(integer(GL_LIST_INDEX) == 2 && integer(GL_LIST_MODE) == GL_COMPILE && !glIsList(2));
   glEndList();
   GLuint first = glGenLists(3);
   CHECK(first > 2 && glIsList(2) && glIsList(first + 2) && !glIsList(first + 3));
   glDeleteLists(2, first);
   CHECK(!glIsList(2) && !glIsList(first + 1) && glIsList(first + 2));

   glNewList(UINT32_MAX, GL_COMPILE);
   glEndList();
   first = glGenLists(2);
   CHECK(first && first < UINT32_MAX - 1);

   glEndList();
   CHECK_ERROR(GL_INVALID_OPERATION);
   glNewList(0, GL_COMPILE);
   CHECK_ERROR(GL_INVALID_VALUE);
   glNewList(1, GL_RGBA);
   CHECK_ERROR(GL_INVALID_ENUM);
}

static void program_is_chosen_when_called(void)
{
   GLuint list = new_list(GL_COMPILE);
   glColor3f(1, 0, 0);
   for (unsigned i = 0; i < 20; i++)
      glRectf(-1, -1, 1, 1);
   glEndList();
   CHECK_COLOR(0, 0, 0);

   glCallList(list);
   CHECK_COLOR(1, 0, 0);
   use_program(COLOR_VERTEX, NULL);
   glCallList(list);
   CHECK_COLOR(0, 0, 1);
}

static void programs_and_uniforms_are_recorded(void)
{
   GLuint program = use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
   GLint location = uniform("color");
   glUseProgram(0);

   GLfloat color[4] = {0, 1, 1, 1};
   GLuint list = new_list(GL_COMPILE);
   glUseProgram(program);
   glUniform4fv(location, 1, color);
   glColorMask(true, true, false, true);
   draw_square();
   glColorMask(true, true, true, true);
   glEndList();
   CHECK_EQUAL(integer(GL_CURRENT_PROGRAM), 0);

   color[0] = 1;
   glCallList(list);
   CHECK_COLOR(0, 1, 0);
   CHECK_EQUAL(integer(GL_CURRENT_PROGRAM), program);
}

static void compile_and_execute(void)
{
   GLuint program = use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
   GLuint list = new_list(GL_COMPILE_AND_EXECUTE);
   glClearColor(1, 0, 0, 1);
   glClear(GL_COLOR_BUFFER_BIT);
   glUniform4f(uniform("color"), 0, 1, 0, 1);
   glRectf(0, -1, 1, 1);
   glEndList();
   CHECK_PIXEL(2, 8, 1, 0, 0);
   CHECK_PIXEL(12, 8, 0, 1, 0);

   /* The ARB programs that the first draw loaded are no part of the list. */
   glDeleteProgram(program);
   use_program(PLAIN_VERTEX, "uniform vec4 color; void main() { gl_FragColor = color.rbga; }");
   glCallList(list);
   CHECK_PIXEL(12, 8, 0, 0, 1);
}

static void materials_between_primitives(void)
{
   use_program(PLAIN_VERTEX, "void main() { gl_FragColor = gl_FrontMaterial.diffuse; }");
   GLuint list = new_list(GL_COMPILE);
   for (int third = 0; third < 3; third++) {
      glMaterialfv(GL_FRONT, GL_DIFFUSE, (GLfloat[]){third == 0, third == 1, third == 2, 1});
      glRectf(-1 + 0.66f * third, -1, 1, 1);
   }
   glEndList();
   glCallList(list);
   CHECK_PIXEL(2, 8, 1, 0, 0);
   CHECK_PIXEL(8, 8, 0, 1, 0);
   CHECK_PIXEL(13, 8, 0, 0, 1);
}

static void arrays_are_copied(void)
{
   GLuint program = assemble_program("attribute vec3 tint;\n"
                                     "void main() {\n"
                                     "   gl_Position = gl_Vertex;\n"
                                     "   gl_FrontColor = vec4(tint, 1.0) + gl_Color;\n"
                                     "}",
                                     NULL);
   glBindAttribLocation(program, 3, "tint");
   link_and_use(program);
   GLshort tints[4][2] = {{0, 1}, {0, 1}, {0, 1}, {0, 1}};
   const GLushort indices[] = {0, 1, 2, 0, 2, 3, 0, 1, 2, 0, 2, 3, 0, 1, 2, 0, 2, 3};
   GLuint buffers[2];
   glGenBuffers(2, buffers);
   glVertexAttribPointer(3, 2, GL_SHORT, GL_FALSE, 0, tints);
   glEnableVertexAttribArray(3);
   glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
   glBufferData(GL_ARRAY_BUFFER, sizeof square, square, GL_STATIC_DRAW);
   glVertexPointer(2, GL_FLOAT, 0, NULL);
   glEnableClientState(GL_VERTEX_ARRAY);
   glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
   glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);

   GLuint list = new_list(GL_COMPILE);
   glDrawElements(GL_TRIANGLES, COUNT_OF(indices), GL_UNSIGNED_SHORT, NULL);
   glEndList();
   glDeleteBuffers(2, buffers);
   tints[0][0] = 1;
   glColor3f(0, 0, 0.5f);
   glCallList(list);
   CHECK_COLOR(0, 1, 0.5f);
}

static void primitive_spans_lists(void)
{
   use_program(COLOR_VERTEX, NULL);
   GLuint first = glGenLists(3);
   glNewList(first, GL_COMPILE);
   glBegin(GL_QUADS);
   glVertex2fv(square[0]);
   glEndList();
   glNewList(first + 1, GL_COMPILE);
   glVertex2fv(square[2]);
   glEndList();
   glNewList(first + 2, GL_COMPILE);
   glCallList(first + 1);
   glVertex2fv(square[3]);
   glEnd();
   glEndList();

   glColor3f(0, 0, 1);
   glListBase(first);
   glCallLists(1, GL_2_BYTES, (GLubyte[]){0, 0});
   glVertex2fv(square[1]);
   glCallLists(1, GL_FLOAT, (GLfloat[]){2});
   CHECK_PIXEL(1, 14, 0, 1, 0);
   CHECK_PIXEL(14, 1, 0, 1, 0);
}

static void recursion_ends(void)
{
   GLuint list = new_list(GL_COMPILE);
   glTranslatef(1, 0, 0);
   glCallList(list);
   glEndList();
   glCallList(list);
   GLfloat matrix[16];
   glGetFloatv(GL_MODELVIEW_MATRIX, matrix);
   CHECK_EQUAL(matrix[12], integer(GL_MAX_LIST_NESTING));
}

static void pixels_are_copied_and_shaded(void)
{
   GLfloat pixel[3] = {1, 0.5f, 0};
   GLuint list = new_list(GL_COMPILE);
   glRasterPos2f(0, 0);
   glDrawPixels(1, 1, GL_RGB, GL_FLOAT, pixel);
   glEndList();
   pixel[0] = 0;
   use_program(NULL, "void main() { gl_FragColor = gl_Color.bgra; }");
   glCallList(list);
   CHECK_COLOR(0, 0.5f, 1);
}

static void system_fonts(void)
{
   GLuint base = glGenLists(26);
   if (!use_system_font('A', 26, base))
      return;

   use_program(NULL, UNIFORM_FRAGMENT);
   glUniform4f(uniform("color"), 0, 1, 0, 1);
   glWindowPos2i(2, 2);
   glListBase(base - 'A');
   glCallLists(1, GL_UNSIGNED_BYTE, "H");
   GLubyte pixels[SURFACE_SIZE * SURFACE_SIZE][4];
   glReadPixels(0, 0, SURFACE_SIZE, SURFACE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   unsigned green = 0;
   for (size_t i = 0; i < COUNT_OF(pixels); i++)
      green += !pixels[i][0] && pixels[i][1];
   CHECK(green > 10);
}

const struct test tests[] = {
   TEST(names),
   TEST(program_is_chosen_when_called),
   TEST(programs_and_uniforms_are_recorded),
   TEST(compile_and_execute),
   TEST(materials_between_primitives),
   TEST(arrays_are_copied),
   TEST(primitive_spans_lists),
   TEST(recursion_ends),
   TEST(pixels_are_copied_and_shaded),
   TEST(system_fonts),
   {0},
};
