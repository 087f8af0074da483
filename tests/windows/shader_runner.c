/* Runs .shader_test files on OpenGL 2.1 through WGL, each in a new window and a new context. */
#include "../language/opengl.h"
#include "shader_commands.h"
#include "util/text.h"
#include "window.h"

struct drawing {
   HDC dc;
   HGLRC context;
   GLuint program;
   union arbsl_scalar *uniforms; /* as OpenGL has them, so that it supplies the initial values */
   float *pixels;
};

static void start(struct test *test)
{
   struct drawing *d = test->state = ARENA_NEW(test->arena, struct drawing);
   d->dc = open_window((int)test->width, (int)test->height);
   d->context = wglCreateContext(d->dc);
   if (!d->context || !wglMakeCurrent(d->dc, d->context))
      test_fail(test, "there is no context");
   size_t count;
   arbsl_program_uniforms(test->program, &count);
   d->uniforms = arena_copy(test->arena, test->uniforms, count * sizeof *d->uniforms);
   d->pixels = ARENA_ARRAY(test->arena, float, (size_t)4 * test->width * test->height);
   d->program = glCreateProgram();
   glBindAttribLocation(d->program, 0, "piglit_vertex");
   link_and_use_shaders(test, d->program);
}

static void set_changed_uniforms(struct test *test, struct drawing *d)
{
   EACH_VARIABLE (uniform, test, ARBSL_UNIFORMS) {
      if (uniform->location < 0)
         continue;
      union arbsl_scalar *old = d->uniforms + uniform->location;
      const union arbsl_scalar *new = test->uniforms + uniform->location;
      size_t size = sizeof *new * uniform->rows * uniform->columns *MAX2(uniform->length, 1);
      if (memcmp(old, new, size) != 0)
         set_uniform(d->program, uniform, memcpy(old, new, size));
   }
}

static void point_at(GLuint program, const struct test_attribute *attribute)
{
   GLint size = (GLint)attribute->components;
   GLint location = glGetAttribLocation(program, attribute->name);
   GLenum type = attribute->base == ARBSL_FLOAT ? GL_FLOAT : GL_INT;
   if (!strcmp(attribute->name, "gl_Vertex")) {
      glVertexPointer(size, type, 0, attribute->values);
      glEnableClientState(GL_VERTEX_ARRAY);
   } else if (!strcmp(attribute->name, "gl_MultiTexCoord0")) {
      glTexCoordPointer(size, type, 0, attribute->values);
      glEnableClientState(GL_TEXTURE_COORD_ARRAY);
   } else if (location >= 0) {
      glVertexAttribPointer(location, size, type, GL_FALSE, 0, attribute->values);
      glEnableVertexAttribArray(location);
   }
}

void draw_in_mode(struct test *test, const struct test_draw *draw, GLenum mode)
{
   struct drawing *d = test->state;
   set_changed_uniforms(test, d);
   glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
   for (unsigned i = 0; i < draw->attribute_count; i++)
      point_at(d->program, &draw->attributes[i]);
   glDrawElements(mode, (GLsizei)draw->index_count, GL_UNSIGNED_INT, draw->indices);
   glPopClientAttrib();
}

static void draw(struct test *test, const struct test_draw *draw)
{
   draw_in_mode(test, draw, GL_TRIANGLES);
}

static void clear(struct test *test, const float color[4])
{
   (void)test;
   glClearColor(color[0], color[1], color[2], color[3]);
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static const float *read_pixels(struct test *test)
{
   struct drawing *d = test->state;
   glReadPixels(0, 0, (GLsizei)test->width, (GLsizei)test->height, GL_RGBA, GL_FLOAT, d->pixels);
   GLenum error = glGetError();
   if (error)
      test_fail(test, "OpenGL reports error %#x", error);
   return d->pixels;
}

static void finish(struct test *test)
{
   struct drawing *d = test->state;
   wglDeleteContext(d->context);
   close_window(d->dc);
}

int main(int argc, char **argv)
{
   static const struct executor executor = {
      "wgl", start, clear, draw, read_pixels, finish, opengl_commands,
   };
   return run_shader_tests(argc, argv, (const struct executor *[]){&executor}, 1);
}
