/* The commands that take or give pixels, but for those of textures. */
#include <stdlib.h>

#include "gl/dispatch.h"
#include "gl/pixel/depth_stencil.h"
#include "gl/pixel/transfer.h"

static bool is_apart(const struct context *gl, GLenum format)
{
   return format == GL_DEPTH_STENCIL && emulates(gl, FEATURE_DEPTH_STENCIL);
}

/* ---- Reading ---- */

bool read_from_host(struct context *gl, GLint x, GLint y, const struct pixels *to)
{
   bool succeeded = HOST_TRY(
      gl, glReadPixels(x, y, to->size[0], to->size[1], to->format, to->type, host_pixels(gl, to)));
   if (succeeded)
      note_packed(gl, to);
   return succeeded;
}

static void read_pixels(struct context *gl, GLint x, GLint y, const struct pixels *to)
{
   if (!is_apart(gl, to->format)) {
      read_from_host(gl, x, y, to);
      return;
   }
   struct depth_stencil apart;
   if (allocate_depth_stencil(gl, to, &apart) && has_pixels(to) &&
       read_from_host(gl, x, y, &apart.depth) && read_from_host(gl, x, y, &apart.stencil))
      join_depth_stencil(gl, &apart, to);
   free_depth_stencil(&apart);
}

void layer_glReadPixels(struct context *gl, GLint x, GLint y, GLsizei width, GLsizei height,
                        GLenum format, GLenum type, void *pixels)
{
   struct pixels to =
      program_pixels(gl, PACK, format, type, 2, (GLsizei[]){width, height, 1}, pixels);
   if (!require(gl, width >= 0 && height >= 0, GL_INVALID_VALUE) || !check_pixels(gl, &to) ||
       !begin_reading(gl, planes_of(format)))
      return;
   /* What a pbuffer has beyond the framebuffer belongs to others. */
   struct region part = readable_part(gl, x, y, width, height);
   to = part.size[0] == width && part.size[1] == height ? to : part_of_pixels(to, part);
   read_pixels(gl, x + part.offset[0], y + part.offset[1], &to);
   end_reading(gl);
   context_note_reading(gl);
}

/* ---- Drawing ---- */

static void send_rectangle(struct context *gl, const void *arguments)
{
   const struct pixels *pixels = arguments;
   host.glDrawPixels(pixels->size[0], pixels->size[1], pixels->format, pixels->type,
                     host_pixels(gl, pixels));
}

static void draw_rectangle(struct context *gl, const struct pixels *pixels)
{
   const struct call_facts facts = {.format = pixels->format,
                                    .type = pixels->type,
                                    .width = pixels->size[0],
                                    .height = pixels->size[1],
                                    .pixels = pixels};
   draw_pixels(gl, &(struct host_call){send_rectangle, pixels, facts});
}

/* They go past the tests, but not past the masks. */
static void draw_apart(struct context *gl, const struct depth_stencil *apart)
{
   if (!begin_drawing(gl, 1 << PLANE_DEPTH | 1 << PLANE_STENCIL, 0))
      return;
   if (settings(gl)->writes_depth)
      paint_at_raster_position(gl, &apart->depth);
   paint_at_raster_position(gl, &apart->stencil);
   end_drawing(gl, 1 << PLANE_DEPTH | 1 << PLANE_STENCIL);
}

static bool check_target(struct context *gl, unsigned planes)
{
   return require(gl, !(planes & ~drawn_planes(gl) & ~(1u << PLANE_COLOR)), GL_INVALID_OPERATION);
}

static void execute_drawing(struct context *gl, const struct pixels *pixels)
{
   if (!check_pixels(gl, pixels) || !check_target(gl, planes_of(pixels->format)))
      return;
   if (!is_apart(gl, pixels->format)) {
      draw_rectangle(gl, pixels);
      return;
   }
   struct depth_stencil apart;
   if (split_depth_stencil(gl, pixels, &apart) && has_pixels(pixels))
      draw_apart(gl, &apart);
   free_depth_stencil(&apart);
}

static void run_drawing(struct context *gl, const void *arguments)
{
   struct pixels pixels = *(const struct pixels *)arguments;
   pixels = recorded_pixels(pixels, arguments, sizeof pixels);
   if (outside_primitive(gl))
      execute_drawing(gl, &pixels);
}

void layer_glDrawPixels(struct context *gl, GLsizei width, GLsizei height, GLenum format,
                        GLenum type, const void *pixels)
{
   struct pixels given =
      program_pixels(gl, UNPACK, format, type, 2, (GLsizei[]){width, height, 1}, pixels);
   if (!admit_unlisted_command(gl))
      return;
   if (is_recording(gl))
      record_with_pixels(gl, run_drawing, &given, sizeof given, &given);
   if (is_executing(gl))
      execute_drawing(gl, &given);
}

/* ---- Copying ---- */

static void send_copy(struct context *gl, const void *arguments)
{
   const struct call_facts *facts = arguments;
   (void)gl;
   host.glCopyPixels(facts->x, facts->y, facts->width, facts->height, facts->type);
}

static void copy_through_memory(struct context *gl, const struct call_facts *facts, GLenum format)
{
   GLenum type = format == GL_RGBA            ? GL_UNSIGNED_BYTE
                 : format == GL_DEPTH_STENCIL ? GL_UNSIGNED_INT_24_8
                                              : GL_UNSIGNED_INT;
   struct pixels pixels =
      tight_pixels(PACK, format, type, (GLsizei[]){facts->width, facts->height, 1}, NULL);
   pixels.pointer = allocate_pixels(gl, pixels.size, sizeof(GLuint));
   if (pixels.pointer && begin_reading(gl, planes_of(format))) {
      struct transfer transfer = begin_transfer(gl);
      read_pixels(gl, facts->x, facts->y, &pixels);
      end_transfer(&transfer);
      end_reading(gl);
      pixels.direction = UNPACK;
      execute_drawing(gl, &pixels);
   }
   free(pixels.pointer);
}

void layer_glCopyPixels(struct context *gl, GLint x, GLint y, GLsizei width, GLsizei height,
                        GLenum type)
{
   const struct call_facts facts = {.type = type, .x = x, .y = y, .width = width, .height = height};
   GLenum format = type == GL_COLOR     ? GL_RGBA
                   : type == GL_DEPTH   ? GL_DEPTH_COMPONENT
                   : type == GL_STENCIL ? GL_STENCIL_INDEX
                                        : type;
   if (!require(gl, width >= 0 && height >= 0, GL_INVALID_VALUE) ||
       !require(gl, format != type || type == GL_DEPTH_STENCIL, GL_INVALID_ENUM))
      return;
   if (is_apart(gl, format) || uses_pbuffers(gl))
      copy_through_memory(gl, &facts, format);
   else
      draw_pixels(gl, &(struct host_call){send_copy, &facts, facts});
}

/* ---- Bitmaps, stipples and maps, which the host keeps in its own lists ---- */

static struct pixels bits_of(const struct context *gl, enum direction direction, GLsizei width,
                             GLsizei height, const void *pointer)
{
   return program_pixels(gl, direction, GL_COLOR_INDEX, GL_BITMAP, 2, (GLsizei[]){width, height, 1},
                         pointer);
}

void adapt_glBitmap(struct context *gl, GLsizei width, GLsizei height, GLfloat xorig, GLfloat yorig,
                    GLfloat xmove, GLfloat ymove, const GLubyte *bitmap)
{
   struct pixels bits = bits_of(gl, UNPACK, width, height, bitmap);
   if (check_pixels(gl, &bits))
      host.glBitmap(width, height, xorig, yorig, xmove, ymove, host_pixels(gl, &bits));
}

enum { STIPPLE_SIDE = 32 };

void adapt_glPolygonStipple(struct context *gl, const GLubyte *mask)
{
   struct pixels bits = bits_of(gl, UNPACK, STIPPLE_SIDE, STIPPLE_SIDE, mask);
   if (check_pixels(gl, &bits))
      host.glPolygonStipple(host_pixels(gl, &bits));
}

void adapt_glGetPolygonStipple(struct context *gl, GLubyte *mask)
{
   struct pixels bits = bits_of(gl, PACK, STIPPLE_SIDE, STIPPLE_SIDE, mask);
   if (check_pixels(gl, &bits) && HOST_TRY(gl, glGetPolygonStipple(host_pixels(gl, &bits))))
      note_packed(gl, &bits);
}

static struct pixels map_of(const struct context *gl, enum direction direction, GLenum type,
                            GLsizei size, const void *values)
{
   struct pixels map = tight_pixels(direction, GL_RED, type, (GLsizei[]){size, 1, 1}, values);
   map.buffer = gl->buffers.bound[direction];
   return map;
}

static GLsizei size_of_map(GLenum map)
{
   bool exists = map >= GL_PIXEL_MAP_I_TO_I && map <= GL_PIXEL_MAP_A_TO_A;
   return exists ? host_integer(map - GL_PIXEL_MAP_I_TO_I + GL_PIXEL_MAP_I_TO_I_SIZE) : 0;
}

#define SET_MAP(command, type)                                       \
   struct pixels pixels = map_of(gl, UNPACK, type, mapsize, values); \
   if (check_pixels(gl, &pixels))                                    \
   host.command(map, mapsize, host_pixels(gl, &pixels))
#define GET_MAP(command, type)                                                            \
   struct pixels pixels = map_of(gl, PACK, type, size_of_map(map), values);               \
   if (check_pixels(gl, &pixels) && HOST_TRY(gl, command(map, host_pixels(gl, &pixels)))) \
   note_packed(gl, &pixels)

void adapt_glPixelMapfv(struct context *gl, GLenum map, GLsizei mapsize, const GLfloat *values)
{
   SET_MAP(glPixelMapfv, GL_FLOAT);
}

void adapt_glPixelMapuiv(struct context *gl, GLenum map, GLsizei mapsize, const GLuint *values)
{
   SET_MAP(glPixelMapuiv, GL_UNSIGNED_INT);
}

void adapt_glPixelMapusv(struct context *gl, GLenum map, GLsizei mapsize, const GLushort *values)
{
   SET_MAP(glPixelMapusv, GL_UNSIGNED_SHORT);
}

void adapt_glGetPixelMapfv(struct context *gl, GLenum map, GLfloat *values)
{
   GET_MAP(glGetPixelMapfv, GL_FLOAT);
}

void adapt_glGetPixelMapuiv(struct context *gl, GLenum map, GLuint *values)
{
   GET_MAP(glGetPixelMapuiv, GL_UNSIGNED_INT);
}

void adapt_glGetPixelMapusv(struct context *gl, GLenum map, GLushort *values)
{
   GET_MAP(glGetPixelMapusv, GL_UNSIGNED_SHORT);
}
