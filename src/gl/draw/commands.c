/* The drawing commands, but for those of vertices.c. */
#include "gl/context.h"
#include "gl/draw/draw.h"

bool check_mode(struct context *gl, GLenum mode)
{
   return require(gl, mode <= GL_POLYGON, GL_INVALID_ENUM);
}

/* A display list holds the vertices themselves, as they are when it is compiled. */
static void record_elements(struct context *gl, GLenum mode, const struct elements *elements)
{
   struct vertex_arrays arrays;
   find_vertex_arrays(gl, &arrays);
   layer_glBegin(gl, mode);
   elements_command(gl, &arrays, elements);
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
