/* The drawing commands, but for those of vertices.c. */
#include "gl/context.h"
#include "gl/draw/draw.h"

bool check_mode(struct context *gl, GLenum mode)
{
   return require(gl, mode <= GL_POLYGON, GL_INVALID_ENUM);
}

static size_t vertex_index(const struct elements *elements, GLuint index_buffer, GLsizei i)
{
   if (!elements->index_type)
      return (size_t)elements->first + i;
   union {
      GLuint ui;
      GLushort us;
      GLubyte ub;
   } index = {0};
   size_t size = type_size(elements->index_type);
   read_array_bytes(index_buffer, (const void *)((uintptr_t)elements->indices + i * size), size,
                    &index);
   return size == 1 ? index.ub : size == 2 ? index.us : index.ui;
}

/* A display list holds the vertices themselves, as they are when it is compiled. */
static void record_elements(struct context *gl, GLenum mode, const struct elements *elements)
{
   struct vertex_arrays arrays;
   find_vertex_arrays(gl, &arrays);
   GLuint buffer = bound_buffer(gl, GL_ELEMENT_ARRAY_BUFFER_BINDING);
   layer_glBegin(gl, mode);
   for (GLsizei i = 0; i < elements->count; i++)
      element_command(gl, &arrays, vertex_index(elements, buffer, i));
   layer_glEnd(gl);
}

static void draw_elements(struct context *gl, const struct draw *call)
{
   const struct elements *elements = &call->elements;
   if (!outside_primitive(gl) || !check_mode(gl, call->mode))
      return;
   if (elements->first < 0 || elements->count < 0 || elements->highest < elements->lowest)
      set_error(gl, GL_INVALID_VALUE);
   else if (is_recording(gl))
      record_elements(gl, call->mode, elements);
   else if (!repeat_draw(gl, call) && (!gl->embedded || gl->shader.program)) /* no fixed function */
      draw(gl, call);
}

static void draw_indexed(struct context *gl, const struct draw *call)
{
   GLenum type = call->elements.index_type;
   if (type == GL_UNSIGNED_BYTE || type == GL_UNSIGNED_SHORT || type == GL_UNSIGNED_INT)
      draw_elements(gl, call);
   else
      set_error(gl, GL_INVALID_ENUM);
}

void layer_glDrawArrays(struct context *gl, GLenum mode, GLint first, GLsizei count)
{
   draw_elements(gl, &(struct draw){DRAW_ELEMENTS, mode, .elements = {first, count}});
}

void layer_glDrawElements(struct context *gl, GLenum mode, GLsizei count, GLenum type,
                          const void *indices)
{
   draw_indexed(gl, &(struct draw){DRAW_ELEMENTS, mode, .elements = {0, count, type, indices}});
}

void layer_glDrawRangeElements(struct context *gl, GLenum mode, GLuint start, GLuint end,
                               GLsizei count, GLenum type, const void *indices)
{
   draw_indexed(gl, &(struct draw){DRAW_ELEMENTS, mode,
                                   .elements = {0, count, type, indices, true, start, end}});
}

/* Nothing is drawn if any count is bad. */
static bool check_counts(struct context *gl, const GLsizei *counts, GLsizei draw_count)
{
   bool valid = draw_count >= 0;
   for (GLsizei i = 0; i < draw_count; i++)
      valid &= counts[i] >= 0;
   return require(gl, valid, GL_INVALID_VALUE);
}

void layer_glMultiDrawArrays(struct context *gl, GLenum mode, const GLint *first,
                             const GLsizei *count, GLsizei drawcount)
{
   if (check_mode(gl, mode) && check_counts(gl, count, drawcount))
      for (GLsizei i = 0; i < drawcount; i++)
         layer_glDrawArrays(gl, mode, first[i], count[i]);
}

void layer_glMultiDrawElements(struct context *gl, GLenum mode, const GLsizei *count, GLenum type,
                               const void *const *indices, GLsizei drawcount)
{
   if (check_mode(gl, mode) && check_counts(gl, count, drawcount))
      for (GLsizei i = 0; i < drawcount; i++)
         layer_glDrawElements(gl, mode, count[i], type, indices[i]);
}

void layer_glRasterPos4f(struct context *gl, GLfloat x, GLfloat y, GLfloat z, GLfloat w)
{
   draw(gl, &(struct draw){DRAW_RASTER_POSITION, GL_POLYGON, .raster_position = {x, y, z, w}});
}

static void draw_mesh(struct context *gl, GLenum mode, struct grid_part part)
{
   GLenum primitive = mode == GL_POINT  ? GL_POINTS
                      : mode == GL_LINE ? GL_LINE_STRIP
                                        : GL_QUAD_STRIP;
   if (require(gl,
               mode == GL_POINT || mode == GL_LINE || (mode == GL_FILL && part.has_two_dimensions),
               GL_INVALID_ENUM))
      draw(gl, &(struct draw){DRAW_MESH, primitive, .mesh = part});
}

void layer_glEvalMesh1(struct context *gl, GLenum mode, GLint i1, GLint i2)
{
   draw_mesh(gl, mode, (struct grid_part){{i1}, {i2}});
}

void layer_glEvalMesh2(struct context *gl, GLenum mode, GLint i1, GLint i2, GLint j1, GLint j2)
{
   draw_mesh(gl, mode, (struct grid_part){{i1, j1}, {i2, j2}, true});
}

GLint layer_glRenderMode(struct context *gl, GLenum mode)
{
   GLint count = host.glRenderMode(mode);
   gl->selects_or_feeds_back = host_integer(GL_RENDER_MODE) != GL_RENDER;
   return count;
}

void draw_pixels(struct context *gl, const struct host_call *call)
{
   draw(gl, &(struct draw){DRAW_PIXELS, GL_POLYGON, .call = call});
}
