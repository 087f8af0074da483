/* The drawing commands, but for those of vertices.c. */
#include "gl/draw/instances.h"
#include "gl/es/es.h"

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

/* The arguments of any command that draws elements. */
struct command {
   GLenum mode;
   struct elements elements;
   bool is_indexed;
   GLint base_vertex;
   GLsizei instances;
};

static bool check_command(struct context *gl, const struct command *command)
{
   const struct elements *elements = &command->elements;
   GLenum type = elements->index_type;
   bool has_type = type == GL_UNSIGNED_BYTE || type == GL_UNSIGNED_SHORT || type == GL_UNSIGNED_INT;
   bool has_counts = elements->first >= 0 && elements->count >= 0 && command->instances >= 0 &&
                     elements->highest >= elements->lowest;
   return require(gl, has_type || !command->is_indexed, GL_INVALID_ENUM) && outside_primitive(gl) &&
          check_mode(gl, command->mode) && require(gl, has_counts, GL_INVALID_VALUE) &&
          (!gl->embedded || es_can_draw(gl));
}

static void draw_elements(struct context *gl, const struct command *command)
{
   struct draw call = {.kind = DRAW_ELEMENTS, .mode = command->mode, .elements = command->elements};
   struct rebasing rebasing;
   if (!check_command(gl, command) ||
       (command->base_vertex &&
        !begin_base_vertex(gl, command->base_vertex, &call.elements, &rebasing)))
      return;
   if (is_recording(gl))
      record_elements(gl, call.mode, &call.elements);
   else
      draw_instances(gl, &call, command->instances);
   if (command->base_vertex)
      end_base_vertex(gl, &rebasing);
}

#define DRAW(...) \
   draw_elements(gl, &(struct command){.mode = mode, .elements.count = count, __VA_ARGS__})
#define INDEXED .is_indexed = true, .elements.index_type = type, .elements.indices = indices
#define IN_RANGE .elements.has_range = true, .elements.lowest = start, .elements.highest = end

void layer_glDrawArrays(struct context *gl, GLenum mode, GLint first, GLsizei count)
{
   DRAW(.elements.first = first, .instances = 1);
}

void layer_glDrawElements(struct context *gl, GLenum mode, GLsizei count, GLenum type,
                          const void *indices)
{
   DRAW(INDEXED, .instances = 1);
}

void layer_glDrawElementsBaseVertex(struct context *gl, GLenum mode, GLsizei count, GLenum type,
                                    const void *indices, GLint basevertex)
{
   DRAW(INDEXED, .base_vertex = basevertex, .instances = 1);
}

void layer_glDrawRangeElements(struct context *gl, GLenum mode, GLuint start, GLuint end,
                               GLsizei count, GLenum type, const void *indices)
{
   DRAW(INDEXED, IN_RANGE, .instances = 1);
}

void layer_glDrawRangeElementsBaseVertex(struct context *gl, GLenum mode, GLuint start, GLuint end,
                                         GLsizei count, GLenum type, const void *indices,
                                         GLint basevertex)
{
   DRAW(INDEXED, IN_RANGE, .base_vertex = basevertex, .instances = 1);
}

/* A display list cannot hold instances. */

void layer_glDrawArraysInstanced(struct context *gl, GLenum mode, GLint first, GLsizei count,
                                 GLsizei instancecount)
{
   if (require(gl, !is_recording(gl), GL_INVALID_OPERATION))
      DRAW(.elements.first = first, .instances = instancecount);
}

void layer_glDrawElementsInstancedBaseVertex(struct context *gl, GLenum mode, GLsizei count,
                                             GLenum type, const void *indices,
                                             GLsizei instancecount, GLint basevertex)
{
   if (require(gl, !is_recording(gl), GL_INVALID_OPERATION))
      DRAW(INDEXED, .base_vertex = basevertex, .instances = instancecount);
}

void layer_glDrawElementsInstanced(struct context *gl, GLenum mode, GLsizei count, GLenum type,
                                   const void *indices, GLsizei instancecount)
{
   layer_glDrawElementsInstancedBaseVertex(gl, mode, count, type, indices, instancecount, 0);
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

void layer_glMultiDrawElementsBaseVertex(struct context *gl, GLenum mode, const GLsizei *count,
                                         GLenum type, const void *const *indices, GLsizei drawcount,
                                         const GLint *basevertex)
{
   if (check_mode(gl, mode) && check_counts(gl, count, drawcount))
      for (GLsizei i = 0; i < drawcount; i++)
         layer_glDrawElementsBaseVertex(gl, mode, count[i], type, indices[i], basevertex[i]);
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
