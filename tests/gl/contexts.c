/* Versions, strings and share groups. */
#include <string.h>

#include "fixture.h"

static bool is_refused(struct context_request request)
{
   struct surface *surface = create_surface(request);
   if (surface)
      destroy_surface(surface);
   return !surface;
}

static void versions(void)
{
   CHECK(!is_refused((struct context_request){.major = 1, .minor = 2}));
   CHECK(!is_refused((struct context_request){.major = 2, .minor = 0}));
   CHECK(is_refused((struct context_request){.major = 3, .minor = 0}));
   CHECK(is_refused((struct context_request){.major = 3, .minor = 3, .core = true}));
}

static void strings(void)
{
   CHECK(!strncmp((const char *)glGetString(GL_VERSION), "2.1 ", 4));
   CHECK(!strcmp((const char *)glGetString(GL_SHADING_LANGUAGE_VERSION), "1.20"));
   CHECK(epoxy_has_gl_extension("GL_ARB_shader_objects"));
   CHECK(epoxy_has_gl_extension("GL_ARB_vertex_program"));
   CHECK(!epoxy_has_gl_extension("GL_ARB_geometry_shader4"));
}

static void queries_in_every_type(void)
{
   GLuint program = use_program(PLAIN_VERTEX, NULL);
   GLboolean boolean;
   GLfloat single;
   GLdouble twice;
   glGetBooleanv(GL_CURRENT_PROGRAM, &boolean);
   glGetFloatv(GL_CURRENT_PROGRAM, &single);
   glGetDoublev(GL_CURRENT_PROGRAM, &twice);
   CHECK(boolean == GL_TRUE && single == program && twice == program);
   CHECK(integer(GL_MAX_VARYING_FLOATS) >= 32);
   CHECK(integer(GL_MAX_DRAW_BUFFERS) >= 1);
}

static void first_error_is_kept(void)
{
   glEnable(GL_TRIANGLES);        /* the host's error... */
   glEnableVertexAttribArray(99); /* ...and the layer's */
   CHECK(glGetError() != GL_NO_ERROR);
   CHECK_ERROR(GL_NO_ERROR);

   /* Loading the ARB programs must not swallow it. */
   use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
   glEnable(GL_TRIANGLES);
   draw_square();
   CHECK_ERROR(GL_INVALID_ENUM);
}

static struct surface *create_shared(void)
{
   return create_surface((struct context_request){.major = 2, .minor = 1, .shared = test_surface});
}

static void objects_outlive_their_context(void)
{
   struct surface *other = create_shared();
   make_current(other);
   GLuint program = use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT), list = glGenLists(1);
   glUniform4f(uniform("color"), 0, 1, 0, 1);
   glNewList(list, GL_COMPILE_AND_EXECUTE);
   glUseProgram(program);
   draw_square();
   glEndList();
   CHECK_COLOR(0, 1, 0);

   make_current(test_surface);
   destroy_surface(other);
   CHECK_EQUAL(integer(GL_CURRENT_PROGRAM), 0);
   glCallList(list);
   CHECK_COLOR(0, 1, 0);
}

static void unshared_contexts_are_apart(void)
{
   GLuint program = glCreateProgram(), list = glGenLists(1);
   struct surface *other = create_surface((struct context_request){.major = 2, .minor = 1});
   make_current(other);
   CHECK(!glIsProgram(program) && !glIsList(list));
   make_current(test_surface);
   destroy_surface(other);
}

/* It goes when the next one is made current, and must not take that one's objects along. */
static void a_context_destroyed_while_current(void)
{
   const GLuint buffer = 1;
   glBindBuffer(GL_ARRAY_BUFFER, buffer);

   struct surface *other = create_surface((struct context_request){.major = 2, .minor = 1});
   make_current(other);
   GLuint object;
   glGenVertexArrays(1, &object);
   glBindVertexArray(object);
   glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
   glBindVertexArray(0);
   glDeleteBuffers(1, &buffer); /* the object still holds it */
   destroy_surface(other);

   make_current(test_surface);
   CHECK(glIsBuffer(buffer));
}

const struct test tests[] = {
   TEST(versions),
   TEST(strings),
   TEST(queries_in_every_type),
   TEST(first_error_is_kept),
   TEST(objects_outlive_their_context),
   TEST(unshared_contexts_are_apart),
   TEST(a_context_destroyed_while_current),
   {0},
};
