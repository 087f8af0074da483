/* Draws with the installed driver's own GLSL, which shows that a test expects the right thing. */
#include "opengl.h"

#include <GLFW/glfw3.h>
#include <stdlib.h>

#include "util/text.h"

enum { MAX_ATTRIBUTES = 16, MAX_CLIP_DISTANCES = 8 };

struct objects {
   GLuint program, framebuffer, renderbuffer;
   VECTOR(GLuint) textures, buffers;
   float *pixels;
};

static void compare_figure(struct test *test, const char *name, const char *what, GLint theirs,
                           size_t ours)
{
   if ((size_t)theirs != ours)
      test_fail(test, "the %s of '%s' is %zu, but the driver's is %d", what, name, ours, theirs);
}

static void compare_member(struct test *test, GLuint program, const struct arbsl_variable *member)
{
   const struct {
      GLenum query;
      const char *what;
      unsigned ours;
   } figures[] = {
      {GL_UNIFORM_OFFSET, "offset", member->offset},
      {GL_UNIFORM_ARRAY_STRIDE, "array stride", member->array_stride},
      {GL_UNIFORM_MATRIX_STRIDE, "matrix stride", member->matrix_stride},
      {GL_UNIFORM_IS_ROW_MAJOR, "order", member->row_major},
      {GL_UNIFORM_SIZE, "length", MAX2(member->length, 1)},
   };
   GLuint index;
   glGetUniformIndices(program, 1, &member->name, &index);
   for (size_t i = 0; i < COUNT_OF(figures); i++) {
      GLint theirs = -1;
      glGetActiveUniformsiv(program, 1, &index, figures[i].query, &theirs);
      compare_figure(test, member->name, figures[i].what, theirs, figures[i].ours);
   }
}

/* Gives each block a buffer, and checks that arbsl reflects it as the driver does. */
static void bind_blocks(struct test *test, struct objects *o)
{
   const struct arbsl_block *block;
   for (GLuint i = 0, buffer; (block = arbsl_program_block(test->program, i)); i++) {
      GLuint index = glGetUniformBlockIndex(o->program, block->name);
      GLint size = -1, count = -1;
      glGetActiveUniformBlockiv(o->program, index, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
      glGetActiveUniformBlockiv(o->program, index, GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS, &count);
      compare_figure(test, block->name, "size", size, block->size);
      compare_figure(test, block->name, "number of members", count, block->uniform_count);
      glUniformBlockBinding(o->program, index, i);
      glCreateBuffers(1, &buffer);
      VECTOR_PUSH(test->arena, &o->buffers, buffer);
   }
   EACH_VARIABLE (uniform, test, ARBSL_UNIFORMS)
      if (uniform->block >= 0)
         compare_member(test, o->program, uniform);
}

static void start(struct test *test)
{
   struct objects *o = test->state = ARENA_NEW(test->arena, struct objects);
   o->pixels = ARENA_ARRAY(test->arena, float, (size_t)4 * test->width * test->height);
   o->program = glCreateProgram();
   link_and_use_shaders(test, o->program);
   bind_blocks(test, o);

   glCreateRenderbuffers(1, &o->renderbuffer);
   glNamedRenderbufferStorage(o->renderbuffer, GL_RGBA8, (GLsizei)test->width,
                              (GLsizei)test->height);
   glCreateFramebuffers(1, &o->framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, o->framebuffer);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                             o->renderbuffer);
   glViewport(0, 0, (GLsizei)test->width, (GLsizei)test->height);
   EACH_VARIABLE (varying, test, ARBSL_VARYINGS)
      for (unsigned i = 0; !strcmp(varying->name, "gl_ClipDistance") && i < varying->length; i++)
         glEnable(GL_CLIP_DISTANCE0 + i);
}

/* Leaves it bound to the active unit. */
static GLuint make_texture(const struct test_texture *given)
{
   static const struct {
      GLenum target;
      unsigned stored, written; /* the dimensions that the two kinds of call take */
   } targets[] = {
      {GL_TEXTURE_1D, 1, 1},       {GL_TEXTURE_2D, 2, 2},        {GL_TEXTURE_3D, 3, 3},
      {GL_TEXTURE_CUBE_MAP, 2, 3}, {GL_TEXTURE_RECTANGLE, 2, 2}, {GL_TEXTURE_1D_ARRAY, 2, 2},
      {GL_TEXTURE_2D_ARRAY, 3, 3},
   };
   static const struct format {
      GLenum internal, format, type;
   } formats[] = {
      {GL_RGBA32F, GL_RGBA, GL_FLOAT},
      {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
      {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
      {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
   };
   const struct format *f = &formats[given->base];
   unsigned stored = targets[given->target].stored, written = targets[given->target].written;
   GLuint texture;
   glCreateTextures(targets[given->target].target, 1, &texture);
   for (GLint level = 0, count = (GLint)given->level_count; level < count; level++) {
      const struct test_image *image = &given->levels[level];
      GLsizei width = (GLsizei)image->width, depth = (GLsizei)image->depth;
      GLsizei height = given->target == ARBSL_TEXTURE_1D_ARRAY ? depth : (GLsizei)image->height;
      if (!level && stored == 1)
         glTextureStorage1D(texture, count, f->internal, width);
      else if (!level && stored == 2)
         glTextureStorage2D(texture, count, f->internal, width, height);
      else if (!level)
         glTextureStorage3D(texture, count, f->internal, width, height, depth);
      if (written == 1)
         glTextureSubImage1D(texture, level, 0, width, f->format, f->type, image->words);
      else if (written == 2)
         glTextureSubImage2D(texture, level, 0, 0, width, height, f->format, f->type, image->words);
      else
         glTextureSubImage3D(texture, level, 0, 0, 0, width, height, depth, f->format, f->type,
                             image->words);
   }

   glBindTexture(targets[given->target].target, texture);
   set_sampler(targets[given->target].target, given);
   return texture;
}

static void set_values(struct test *test, struct objects *o)
{
   EACH_VARIABLE (uniform, test, ARBSL_UNIFORMS)
      if (uniform->location >= 0 && uniform->block < 0)
         set_uniform(o->program, uniform, test->uniforms + uniform->location);
   for (unsigned i = 0; i < o->buffers.count; i++) {
      glNamedBufferData(o->buffers.items[i],
                        (GLsizeiptr)arbsl_program_block(test->program, i)->size, test->blocks[i],
                        GL_STATIC_DRAW);
      glBindBufferBase(GL_UNIFORM_BUFFER, i, o->buffers.items[i]);
   }
   for (unsigned unit = 0; unit < MAX_TEST_UNITS; unit++) {
      if (!test->textures[unit].level_count)
         continue;
      glActiveTexture(GL_TEXTURE0 + unit);
      VECTOR_PUSH(test->arena, &o->textures, make_texture(&test->textures[unit]));
   }
}

static void draw(struct test *test, const struct test_draw *draw)
{
   static const GLenum types[] = {GL_FLOAT, GL_INT, GL_UNSIGNED_INT};
   struct objects *o = test->state;
   set_values(test, o);
   for (unsigned i = 0; i < MAX_ATTRIBUTES; i++)
      glDisableVertexAttribArray(i);
   for (const struct test_attribute *a = draw->attributes;
        a < draw->attributes + draw->attribute_count; a++) {
      GLint location = strcmp(a->name, "gl_Vertex") ? glGetAttribLocation(o->program, a->name) : 0;
      if (location < 0)
         continue;
      if (a->base == ARBSL_FLOAT)
         glVertexAttribPointer(location, (GLint)a->components, GL_FLOAT, GL_FALSE, 0, a->values);
      else
         glVertexAttribIPointer(location, (GLint)a->components, types[a->base], 0, a->values);
      glEnableVertexAttribArray(location);
   }
   glDrawElements(GL_TRIANGLES, (GLsizei)draw->index_count, GL_UNSIGNED_INT, draw->indices);
   GLenum error = glGetError();
   if (error)
      test_fail(test, "the driver reports error %#x", error);
}

static void clear(struct test *test, const float color[4])
{
   (void)test;
   glClearBufferfv(GL_COLOR, 0, color);
}

static const float *read_pixels(struct test *test)
{
   struct objects *o = test->state;
   glReadPixels(0, 0, (GLsizei)test->width, (GLsizei)test->height, GL_RGBA, GL_FLOAT, o->pixels);
   return o->pixels;
}

static void finish(struct test *test)
{
   struct objects *o = test->state;
   for (unsigned i = 0; i < MAX_CLIP_DISTANCES; i++)
      glDisable(GL_CLIP_DISTANCE0 + i);
   glDeleteProgram(o->program);
   glDeleteFramebuffers(1, &o->framebuffer);
   glDeleteRenderbuffers(1, &o->renderbuffer);
   glDeleteTextures((GLsizei)o->textures.count, o->textures.items);
   glDeleteBuffers((GLsizei)o->buffers.count, o->buffers.items);
   glGetError();
}

int main(int argc, char **argv)
{
   static const struct executor mesa = {
      .name = "mesa",
      .start = start,
      .clear = clear,
      .draw = draw,
      .read = read_pixels,
      .finish = finish,
   };
   glfwInit();
   glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
   GLFWwindow *window = glfwCreateWindow(1, 1, "arbsl", NULL, NULL);
   if (window)
      glfwMakeContextCurrent(window);
   if (!window || epoxy_gl_version() < 45) {
      fputs("there is no OpenGL 4.5 context with the compatibility profile\n", stderr);
      return EXIT_FAILURE;
   }
   int status = run_shader_tests(argc, argv, &mesa, 1);
   glfwTerminate();
   return status;
}
