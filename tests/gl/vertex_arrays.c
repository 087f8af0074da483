/* Vertex array objects, and arrays of the types that the host lacks. */
#include "fixture.h"

enum { PLACE = 0, TINT = 3 };

static const GLfloat red[4][3] = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {1, 0, 0}};
static const GLfloat green[4][3] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
static const GLubyte corners[] = {0, 1, 2, 3};

static void use_attributes(GLuint place, GLuint tint)
{
   GLuint program =
      assemble_program("attribute vec4 place, tint; varying vec4 shade;"
                       "void main() { gl_Position = place; shade = tint; }",
                       ANY_PRECISION "varying vec4 shade; void main() { gl_FragColor = shade; }");
   glBindAttribLocation(program, place, "place");
   glBindAttribLocation(program, tint, "tint");
   link_and_use(program);
}

static GLuint bind_buffer(GLenum target, const void *data, size_t size)
{
   GLuint buffer;
   glGenBuffers(1, &buffer);
   glBindBuffer(target, buffer);
   glBufferData(target, size, data, GL_STATIC_DRAW);
   return buffer;
}

static GLuint bind_object(void)
{
   GLuint object;
   glGenVertexArrays(1, &object);
   glBindVertexArray(object);
   return object;
}

static GLuint set_array(GLuint index, GLint size, GLenum type, const void *data, size_t bytes)
{
   GLuint buffer = bind_buffer(GL_ARRAY_BUFFER, data, bytes);
   glVertexAttribPointer(index, size, type, GL_FALSE, 0, NULL);
   glEnableVertexAttribArray(index);
   return buffer;
}

struct mesh {
   GLuint object, buffers[3];
};

static struct mesh make_mesh(const GLfloat colors[4][3])
{
   struct mesh mesh = {.object = bind_object()};
   mesh.buffers[0] = set_array(PLACE, 2, GL_FLOAT, square, sizeof square);
   mesh.buffers[1] = set_array(TINT, 3, GL_FLOAT, colors, sizeof red);
   mesh.buffers[2] = bind_buffer(GL_ELEMENT_ARRAY_BUFFER, corners, sizeof corners);
   return mesh;
}

static void draw_object(GLuint object)
{
   glBindVertexArray(object);
   glDrawElements(GL_TRIANGLE_FAN, COUNT_OF(corners), GL_UNSIGNED_BYTE, NULL);
}

static GLint tint_parameter(GLenum name)
{
   GLint value = -1;
   glGetVertexAttribiv(TINT, name, &value);
   return value;
}

static void names(void)
{
   GLuint object;
   glGenVertexArrays(1, &object);
   CHECK(object && !glIsVertexArray(object));
   glBindVertexArray(object);
   CHECK(glIsVertexArray(object) && !glIsVertexArray(0));
   CHECK_EQUAL(integer(GL_VERTEX_ARRAY_BINDING), object);
   glVertexAttribPointer(TINT, 3, GL_FLOAT, GL_FALSE, 0, red);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glDeleteVertexArrays(1, &object);
   CHECK_EQUAL(integer(GL_VERTEX_ARRAY_BINDING), 0);
   glBindVertexArray(object);
   CHECK_ERROR(GL_INVALID_OPERATION);
   glGenVertexArrays(-1, &object);
   CHECK_ERROR(GL_INVALID_VALUE);
}

static void each_object_has_its_arrays(void)
{
   use_attributes(PLACE, TINT);
   struct mesh first = make_mesh(red), second = make_mesh(green);
   draw_object(first.object);
   CHECK_COLOR(1, 0, 0);
   CHECK_EQUAL(integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), first.buffers[2]);
   CHECK_EQUAL(integer(GL_ARRAY_BUFFER_BINDING), second.buffers[1]);
   draw_object(second.object);
   CHECK_COLOR(0, 1, 0);
   glBindVertexArray(0);
   CHECK_EQUAL(tint_parameter(GL_VERTEX_ATTRIB_ARRAY_ENABLED), false);
   CHECK_EQUAL(integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), 0);
}

static void deleted_buffers(void)
{
   use_attributes(PLACE, TINT);
   struct mesh first = make_mesh(red);
   glBindVertexArray(0);
   glDeleteBuffers(COUNT_OF(first.buffers), first.buffers);
   CHECK(!glIsBuffer(first.buffers[0]));
   CHECK_EQUAL(integer(GL_ARRAY_BUFFER_BINDING), 0);

   struct mesh second = make_mesh(green);
   draw_object(first.object);
   CHECK_COLOR(1, 0, 0);
   glDeleteVertexArrays(1, &first.object);
   draw_object(second.object);
   CHECK_COLOR(0, 1, 0);

   /* The bound object lets go at once. */
   glDeleteBuffers(COUNT_OF(second.buffers), second.buffers);
   CHECK_EQUAL(tint_parameter(GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING), 0);
   CHECK_EQUAL(integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), 0);
}

static GLuint make_conventional(const GLfloat colors[4][3])
{
   GLuint object = bind_object();
   CHECK(!glIsEnabled(GL_COLOR_ARRAY));
   bind_buffer(GL_ELEMENT_ARRAY_BUFFER, corners, sizeof corners);
   bind_buffer(GL_ARRAY_BUFFER, square, sizeof square);
   glVertexPointer(2, GL_FLOAT, 0, NULL);
   bind_buffer(GL_ARRAY_BUFFER, colors, sizeof red);
   glColorPointer(3, GL_FLOAT, 0, NULL);
   glEnableClientState(GL_VERTEX_ARRAY);
   glEnableClientState(GL_COLOR_ARRAY);
   return object;
}

static void conventional_arrays(void)
{
   GLuint first = make_conventional(red), second = make_conventional(green);
   glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
   draw_object(first);
   CHECK_COLOR(1, 0, 0);
   glPopClientAttrib();
   CHECK_EQUAL(integer(GL_VERTEX_ARRAY_BINDING), second);
   draw_object(second);
   CHECK_COLOR(0, 1, 0);
   draw_object(first);
   CHECK_COLOR(1, 0, 0);
   glBindVertexArray(0);
   CHECK_EQUAL(integer(GL_COLOR_ARRAY_SIZE), 4);
}

/* The derivative makes the CPU read the arrays. */
static void draw_colors_on_the_cpu(void)
{
   link_and_use(
      assemble_program("void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color; }",
                       "void main() { gl_FragColor = gl_Color + dFdx(gl_Color); }"));
   glVertexPointer(2, GL_FLOAT, 0, square);
   glEnableClientState(GL_VERTEX_ARRAY);
   glEnableClientState(GL_COLOR_ARRAY);
   glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
}

static void negative_stride(void)
{
   glColorPointer(3, GL_FLOAT, 0, green);
   glColorPointer(3, GL_FLOAT, -(GLsizei)sizeof *red, red[3]);
   CHECK_ERROR(GL_INVALID_VALUE);
   CHECK_EQUAL(integer(GL_COLOR_ARRAY_STRIDE), 0);
   draw_colors_on_the_cpu();
   CHECK_COLOR(0, 1, 0);
}

static void long_stride(void)
{
   static const GLubyte colors[4][40000] = {{0, 255}, {0, 255}, {0, 255}, {0, 255}};
   glColorPointer(3, GL_UNSIGNED_BYTE, sizeof *colors, colors);
   draw_colors_on_the_cpu();
   CHECK_COLOR(0, 1, 0);
}

static void use_half_floats(void)
{
   enum { QUARTER = 0x3400, HALF = 0x3800, ONE = 0x3c00 };
   static const GLushort tints[4][3] = {
      {QUARTER, HALF, ONE}, {QUARTER, HALF, ONE}, {QUARTER, HALF, ONE}, {QUARTER, HALF, ONE}};
   use_attributes(PLACE, TINT);
   set_array(PLACE, 2, GL_FLOAT, square, sizeof square);
   set_array(TINT, 3, epoxy_is_desktop_gl() ? GL_HALF_FLOAT : GL_HALF_FLOAT_OES, tints,
             sizeof tints);
}

static void half_floats(void)
{
   use_half_floats();
   glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
   CHECK_COLOR(0.25f, 0.5f, 1);
}

static void half_floats_by_element(void)
{
   use_half_floats();
   glBegin(GL_TRIANGLE_FAN);
   for (GLint i = 0; i < 4; i++)
      glArrayElement(i);
   glEnd();
   CHECK_COLOR(0.25f, 0.5f, 1);
   glVertexAttribPointer(TINT, 3, GL_HALF_FLOAT_OES, GL_FALSE, 0, NULL);
   CHECK_ERROR(GL_INVALID_ENUM);
}

static void fixed_point(void)
{
   enum { ONE = 1 << 16 };
   /* The first is not drawn; each has a place and a tint. */
   static const GLfixed vertices[][4] = {
      {0},
      {-ONE, -ONE, ONE / 2, ONE},
      {ONE, -ONE, ONE / 2, ONE},
      {ONE, ONE, ONE / 2, ONE},
      {-ONE, ONE, ONE / 2, ONE},
   };
   use_attributes(PLACE, TINT);
   glEnableVertexAttribArray(PLACE);
   glEnableVertexAttribArray(TINT);
   glVertexAttribPointer(PLACE, 2, GL_FIXED, GL_FALSE, sizeof *vertices, *vertices);
   bind_buffer(GL_ARRAY_BUFFER, vertices, sizeof vertices);
   glVertexAttribPointer(TINT, 2, GL_FIXED, GL_TRUE, sizeof *vertices,
                         (void *)(2 * sizeof(GLfixed)));
   CHECK_EQUAL(tint_parameter(GL_VERTEX_ATTRIB_ARRAY_TYPE), GL_FIXED);
   glDrawArrays(GL_TRIANGLE_FAN, 1, 4);
   CHECK_PIXEL(0, SURFACE_SIZE - 1, 0.5f, 1, 0);
   glClear(GL_COLOR_BUFFER_BIT);
   glDrawElements(GL_TRIANGLE_FAN, 4, GL_UNSIGNED_SHORT, (GLushort[]){4, 3, 2, 1});
   CHECK_PIXEL(0, SURFACE_SIZE - 1, 0.5f, 1, 0);
}

static void constant_attribute_zero(void)
{
   use_attributes(1, 0);
   set_array(1, 2, GL_FLOAT, square, sizeof square);
   glVertexAttrib3f(0, 1, 0.5f, 0);
   glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
   CHECK_COLOR(1, 0.5f, 0);
   GLfloat value[4];
   glGetVertexAttribfv(0, GL_CURRENT_VERTEX_ATTRIB, value);
   CHECK_EQUAL(value[1], 0.5);
}

const struct test tests[] = {
   TEST(names),
   ES_TEST(names),
   TEST(each_object_has_its_arrays),
   ES_TEST(each_object_has_its_arrays),
   TEST(deleted_buffers),
   ES_TEST(deleted_buffers),
   TEST(conventional_arrays),
   TEST(negative_stride),
   TEST(long_stride),
   TEST(half_floats),
   ES_TEST(half_floats),
   TEST(half_floats_by_element),
   TEST(fixed_point),
   ES_TEST(fixed_point),
   ES_TEST(constant_attribute_zero),
   {0},
};
