/* Runs .shader_test files on OpenGL 2.1 through WGL, each in a new window and a new context. */
#include "../language/opengl.h"
#include "util/text.h"
#include "window.h"

struct drawing {
   HDC dc;
   HGLRC context;
   GLuint program;
   union arbsl_scalar *uniforms; /* as OpenGL has them, so that it supplies the initial values */
   const void *uploaded[MAX_TEST_UNITS];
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

static void upload(GLenum target, const struct test_texture *texture)
{
   GLuint name;
   glGenTextures(1, &name);
   glBindTexture(target, name);
   GLenum format = texture->base == ARBSL_BOOL ? GL_DEPTH_COMPONENT : GL_RGBA;
   for (GLint level = 0; level < (GLint)texture->level_count; level++) {
      const struct test_image *image = &texture->levels[level];
      GLsizei width = (GLsizei)image->width, height = (GLsizei)image->height;
      if (target == GL_TEXTURE_1D)
         glTexImage1D(target, level, (GLint)format, width, 0, format, GL_FLOAT, image->words);
      else
         glTexImage2D(target, level, (GLint)format, width, height, 0, format, GL_FLOAT,
                      image->words);
   }
}

static void set_textures(struct test *test, struct drawing *d)
{
   for (unsigned unit = 0; unit < MAX_TEST_UNITS; unit++) {
      const struct test_texture *texture = &test->textures[unit];
      if (!texture->level_count)
         continue;
      GLenum target = texture->target == ARBSL_TEXTURE_1D          ? GL_TEXTURE_1D
                      : texture->target == ARBSL_TEXTURE_RECTANGLE ? GL_TEXTURE_RECTANGLE
                                                                   : GL_TEXTURE_2D;
      glActiveTexture(GL_TEXTURE0 + unit);
      if (d->uploaded[unit] != texture->levels->words)
         upload(target, texture);
      d->uploaded[unit] = texture->levels->words;
      set_sampler(target, texture);
   }
}

static void set_fixed_function(const struct fixed_state *state)
{
   static const GLenum capabilities[] = {
#define X(name) GL_##name,
      TEST_CAPABILITIES(X)
#undef X
   };
   for (size_t i = 0; i < COUNT_OF(capabilities); i++)
      (state->is_enabled[i] ? glEnable : glDisable)(capabilities[i]);
   glShadeModel(state->is_flat ? GL_FLAT : GL_SMOOTH);
   glColor4fv(state->color);
   for (unsigned i = 0; i < MAX_TEST_PLANES; i++) {
      const float *plane = state->clip_planes[i];
      glClipPlane(GL_CLIP_PLANE0 + i, (double[]){plane[0], plane[1], plane[2], plane[3]});
   }
   glMatrixMode(GL_PROJECTION);
   glLoadMatrixf(*state->projection);
}

static void draw(struct test *test, const struct test_draw *draw)
{
   static const GLenum modes[] = {
      [TEST_TRIANGLES] = GL_TRIANGLES, [TEST_POINTS] = GL_POINTS, [TEST_LINES] = GL_LINES};
   struct drawing *d = test->state;
   if (draw->instance_count != 1)
      test_fail(test, "OpenGL 2.1 has no instances");
   set_changed_uniforms(test, d);
   set_textures(test, d);
   set_fixed_function(&test->fixed);
   glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
   for (unsigned i = 0; i < draw->attribute_count; i++)
      point_at(d->program, &draw->attributes[i]);
   glDrawElements(modes[draw->primitive], (GLsizei)draw->index_count, GL_UNSIGNED_INT,
                  draw->indices);
   glPopClientAttrib();
}

static void clear(struct test *test, const float color[4])
{
   glClearColor(color[0], color[1], color[2], color[3]);
   glClearDepth(test->fixed.clear_depth);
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
      .name = "wgl",
      .has_fixed_function = true,
      .start = start,
      .clear = clear,
      .draw = draw,
      .read = read_pixels,
      .finish = finish,
   };
   return run_shader_tests(argc, argv, &executor, 1);
}
