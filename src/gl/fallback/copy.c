/*
 * The short way for a pass over a whole rectangle. A driver that itself runs on the CPU copies
 * pixels several times as fast as it draws them.
 */
#include "gl/fallback/job.h"
#include "runtime/raster/shape.h"

/* Less does not pay for the framebuffer object, nor for the wait until earlier draws are done. */
enum { LEAST_COPIED_PIXELS = 128 * 128 };

static bool writes_whole_pixels(const struct job *job)
{
   /* A copy is not dithered, which fewer bits would show. */
   return written_channels(job->settings) == 0xf &&
          framebuffer_integer(job->gl, GL_RED_BITS) == 8 &&
          !framebuffer_integer(job->gl, GL_SAMPLE_BUFFERS);
}

bool may_copy_fragments(const struct job *job, struct box extent)
{
   return host_has_fault(job->gl, FAULT_DRAWS_SLOWLY) &&
          host_has(job->gl, FEATURE_READ_FRAMEBUFFERS) && box_area(extent) >= LEAST_COPIED_PIXELS &&
          !job->pixels && makes_polygons(job->geometry.runs.mode) && !job->outlines &&
          job->raster_state.visible == VISIBLE_LAST && job->shading.image_count == 1 &&
          job->shading.images[0].format == IMAGE_RGBA8 && writes_whole_pixels(job) &&
          !(job->raster_state.depth_bits && job->settings->tests_depth) && !job->gl->queries.active;
}

struct shading laid_out_like_target(const struct job *job)
{
   struct shading shading = job->shading;
   shading.top_down = !job->gl->framebuffers.drawn;
   int *rows = shading.images[0].rows, red = rows[0];
   if (shading.top_down) {
      rows[0] = rows[2];
      rows[2] = red;
   }
   return shading;
}

void copy_fragments(const struct context *gl, const struct shading *shading, struct box extent,
                    struct box part)
{
   int bottom = shading->top_down ? extent.y1 - part.y0 : part.y0 - extent.y0;
   int top = shading->top_down ? extent.y1 - part.y1 : part.y1 - extent.y0;
   GLuint framebuffer, bound = host_name_of(gl->framebuffers.read);
   host.glGenFramebuffers(1, &framebuffer);
   host.glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
   host.glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               host_integer(GL_TEXTURE_BINDING_2D), 0);
   host.glBlitFramebuffer(part.x0 - extent.x0, bottom, part.x1 - extent.x0, top, part.x0, part.y0,
                          part.x1, part.y1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
   host.glBindFramebuffer(GL_READ_FRAMEBUFFER, bound);
   host.glDeleteFramebuffers(1, &framebuffer);
}
