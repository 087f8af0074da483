/* glBlitFramebuffer. Without the host's, the source goes through a texture or through memory. */
#include <math.h>
#include <stdlib.h>

#include "gl/context.h"
#include "gl/pixel/transfer.h"
#include "gl/texture/upload.h"

struct blit {
   struct box read, drawn; /* what is there of each */
   double origins[2],
      steps[2]; /* a place in the source is origin + step * one in the destination */
   GLenum filter;
};

static double source_of(const struct blit *blit, unsigned axis, double place)
{
   return blit->origins[axis] + blit->steps[axis] * place;
}

/* Keeps to the pixels whose centre has its source within `readable`, and to what those sample. */
static bool clip_axis(struct blit *blit, unsigned axis, const GLint from[2], const GLint to[2],
                      const int readable[2], const int drawable[2], int read[2], int drawn[2])
{
   if (from[0] == from[1] || to[0] == to[1])
      return false;
   double step = blit->steps[axis] = ((double)from[1] - from[0]) / ((double)to[1] - to[0]);
   double origin = blit->origins[axis] = from[0] - step * to[0];
   double a = (readable[0] - origin) / step, b = (readable[1] - origin) / step;
   double first = fmax(fmax(fmin(to[0], to[1]), drawable[0]), ceil(fmin(a, b) - 0.5));
   double end = fmin(fmin(fmax(to[0], to[1]), drawable[1]), ceil(fmax(a, b) - 0.5));
   if (first >= end)
      return false;
   drawn[0] = (int)first;
   drawn[1] = (int)end;
   a = source_of(blit, axis, first);
   b = source_of(blit, axis, end);
   double margin = blit->filter == GL_LINEAR;
   read[0] = (int)fmax(floor(fmin(a, b)) - margin, readable[0]);
   read[1] = (int)fmin(ceil(fmax(a, b)) + margin, readable[1]);
   return read[0] < read[1];
}

static bool clip(struct context *gl, struct blit *blit, const GLint from[2][2],
                 const GLint to[2][2])
{
   struct box drawable = drawable_box(gl);
   GLsizei most = gl->host.texture_sizes[ARBSL_TEXTURE_2D];
   struct region source = readable_part(gl, 0, 0, most, most);
   int read[2][2], drawn[2][2];
   for (unsigned axis = 0; axis < 2; axis++) {
      int readable[2] = {0, source.size[axis]};
      if (!gl->framebuffers.read) { /* the window's size is not known */
         readable[0] = MAX2(MIN2(from[axis][0], from[axis][1]), 0);
         readable[1] = MIN2(MAX2(from[axis][0], from[axis][1]), most);
      }
      if (!clip_axis(blit, axis, from[axis], to[axis], readable,
                     (int[]){0, axis ? drawable.y1 : drawable.x1}, read[axis], drawn[axis]))
         return false;
   }
   blit->read = (struct box){read[0][0], read[1][0], read[0][1], read[1][1]};
   blit->drawn = (struct box){drawn[0][0], drawn[1][0], drawn[0][1], drawn[1][1]};
   return true;
}

static struct region region_of(struct box box)
{
   return (struct region){.size = {box.x1 - box.x0, box.y1 - box.y0, 1}};
}

static unsigned replaced_planes(struct context *gl, const struct blit *blit)
{
   bool is_whole = box_area(blit->drawn) == box_area(drawable_box(gl));
   return is_whole && !settings(gl)->scissors ? EVERY_PLANE : 0;
}

static void blit_colors(struct context *gl, const struct blit *blit)
{
   struct upload copy = {.source = FROM_FRAMEBUFFER,
                         .region = region_of(blit->read),
                         .x = blit->read.x0,
                         .y = blit->read.y0};
   const GLsizei *size = copy.region.size;
   struct picture_to_paint picture = {
      .place = scratch_image(gl, size[0], size[1]),
      .to = blit->drawn,
      .valid = {0, 0, size[0], size[1]},
      .from = {{source_of(blit, 0, blit->drawn.x0) - copy.x,
                source_of(blit, 0, blit->drawn.x1) - copy.x},
               {source_of(blit, 1, blit->drawn.y0) - copy.y,
                source_of(blit, 1, blit->drawn.y1) - copy.y}},
      .filter = blit->filter,
      .obeys_scissor = true,
   };
   if (!picture.place.texture || !begin_reading(gl, 1 << PLANE_COLOR))
      return;
   bool is_copied = write_image(gl, picture.place, &copy);
   end_reading(gl);
   FOREACH_BIT (pass, is_copied ? drawing_passes(gl) : 0) {
      select_pass(gl, pass);
      picture.channels = drawn_channels(gl);
      if (picture.channels && begin_drawing(gl, 1 << PLANE_COLOR, replaced_planes(gl, blit))) {
         paint_picture(gl, &picture);
         end_drawing(gl, 1 << PLANE_COLOR);
      }
   }
   select_pass(gl, 0);
}

static size_t nearest(const struct blit *blit, unsigned axis, int place, int first, int end)
{
   return (size_t)fmin(fmax(floor(source_of(blit, axis, place + 0.5)), first), end - 1) - first;
}

static void blit_values(struct context *gl, const struct blit *blit, enum plane plane)
{
   GLenum format = plane == PLANE_DEPTH ? GL_DEPTH_COMPONENT : GL_STENCIL_INDEX;
   struct box read = blit->read, drawn = blit->drawn;
   struct region sizes[] = {region_of(read), region_of(drawn)};
   struct pixels from = tight_pixels(PACK, format, GL_UNSIGNED_INT, sizes[0].size, NULL);
   struct pixels to = tight_pixels(UNPACK, format, GL_UNSIGNED_INT, sizes[1].size, NULL);
   bool is_read =
      allocate_texels(gl, &from) && allocate_texels(gl, &to) && begin_reading(gl, 1 << plane);
   if (is_read) {
      struct transfer transfer = begin_transfer(gl);
      is_read = read_from_host(gl, read.x0, read.y0, &from);
      end_transfer(&transfer);
      end_reading(gl);
   }
   GLuint *next = to.pointer;
   for (int y = drawn.y0; is_read && y < drawn.y1; y++) {
      const GLuint *row =
         (GLuint *)from.pointer + nearest(blit, 1, y, read.y0, read.y1) * from.size[0];
      for (int x = drawn.x0; x < drawn.x1; x++)
         *next++ = row[nearest(blit, 0, x, read.x0, read.x1)];
   }
   if (is_read && begin_drawing(gl, 1 << plane, replaced_planes(gl, blit))) {
      paint_pixels(gl, drawn.x0, drawn.y0, &to, true);
      end_drawing(gl, 1 << plane);
   }
   free(from.pointer);
   free(to.pointer);
}

/* A buffer that either side lacks is left out in silence. */
static unsigned find_common_planes(struct context *gl)
{
   unsigned planes = readable_planes(gl) & (drawn_planes(gl) | 1 << PLANE_COLOR);
   if (gl->framebuffers.read && gl->framebuffers.drawn)
      return planes;
   enter_window(gl);
   return planes & (1 << PLANE_COLOR | !!host_integer(GL_DEPTH_BITS) << PLANE_DEPTH |
                    !!host_integer(GL_STENCIL_BITS) << PLANE_STENCIL);
}

static bool check_blit(struct context *gl, GLbitfield mask, GLenum filter)
{
   const struct framebuffer *both[] = {gl->framebuffers.read, gl->framebuffers.drawn};
   for (size_t i = 0; i < COUNT_OF(both); i++)
      if (both[i] && check_attachments(gl, both[i]) != GL_FRAMEBUFFER_COMPLETE)
         return require(gl, false, GL_INVALID_FRAMEBUFFER_OPERATION);
   enum { VALUES = GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT };
   return require(gl, filter == GL_NEAREST || filter == GL_LINEAR, GL_INVALID_ENUM) &&
          require(gl, !(mask & ~(GL_COLOR_BUFFER_BIT | VALUES)), GL_INVALID_VALUE) &&
          require(gl, filter == GL_NEAREST || !(mask & VALUES), GL_INVALID_OPERATION);
}

void layer_glBlitFramebuffer(struct context *gl, GLint srcX0, GLint srcY0, GLint srcX1, GLint srcY1,
                             GLint dstX0, GLint dstY0, GLint dstX1, GLint dstY1, GLbitfield mask,
                             GLenum filter)
{
   if (!emulates(gl, FEATURE_READ_FRAMEBUFFERS)) {
      if (require(gl, host_has(gl, FEATURE_READ_FRAMEBUFFERS), GL_INVALID_OPERATION))
         host.glBlitFramebuffer(srcX0, srcY0, srcX1, srcY1, dstX0, dstY0, dstX1, dstY1, mask,
                                filter);
      end_drawing(gl, planes_in(mask));
      return;
   }
   struct blit blit = {.filter = filter};
   if (!check_blit(gl, mask, filter) ||
       !clip(gl, &blit, (const GLint[2][2]){{srcX0, srcX1}, {srcY0, srcY1}},
             (const GLint[2][2]){{dstX0, dstX1}, {dstY0, dstY1}}))
      return;
   FOREACH_BIT (plane, planes_in(mask) & find_common_planes(gl)) {
      if (plane == PLANE_COLOR)
         blit_colors(gl, &blit);
      else
         blit_values(gl, &blit, plane);
   }
}
