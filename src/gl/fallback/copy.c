/*
 * The short way for a pass over a whole rectangle. A driver that itself runs on the CPU copies
 * pixels several times as fast as it draws them.
 */
#include "gl/fallback/job.h"
#include "runtime/raster/shape.h"

/* Less does not pay for the framebuffer object, nor for the wait until earlier draws are done. */
enum { LEAST_COPIED_PIXELS = 128 * 128 };

static bool counts_samples(void)
{
   GLint query = 0;
   host.glGetQueryiv(GL_SAMPLES_PASSED, GL_CURRENT_QUERY, &query);
   return query;
}

static bool writes_whole_pixels(void)
{
   GLboolean mask[4];
   host.glGetBooleanv(GL_COLOR_WRITEMASK, mask);
   /* A copy is not dithered, which fewer bits would show. */
   return mask[0] && mask[1] && mask[2] && mask[3] && host_integer(GL_RED_BITS) == 8 &&
          !host_integer(GL_SAMPLE_BUFFERS);
}

bool may_copy_fragments(const struct job *job, struct box extent)
{
   return host_has_fault(job->gl, FAULT_DRAWS_SLOWLY) &&
          host_has(job->gl, FEATURE_READ_FRAMEBUFFERS) && box_area(extent) >= LEAST_COPIED_PIXELS &&
          !job->pixels && makes_polygons(job->geometry.runs.mode) && !job->outlines &&
          job->raster_state.visible == VISIBLE_LAST && job->shading.image_count == 1 &&
          job->shading.images[0].format == IMAGE_RGBA8 && writes_whole_pixels() &&
          !(job->raster_state.depth_bits && host.glIsEnabled(GL_DEPTH_TEST)) && !counts_samples();
}

struct shading laid_out_like_target(struct shading shading)
{
   shading.top_down = !host_integer(GL_FRAMEBUFFER_BINDING);
   int *rows = shading.images[0].rows, red = rows[0];
   if (shading.top_down) {
      rows[0] = rows[2];
      rows[2] = red;
   }
   return shading;
}

void copy_fragments(const struct shading *shading, struct box extent, struct box part)
{
   int bottom = shading->top_down ? extent.y1 - part.y0 : part.y0 - extent.y0;
   int top = shading->top_down ? extent.y1 - part.y1 : part.y1 - extent.y0;
   GLuint framebuffer, bound = host_integer(GL_READ_FRAMEBUFFER_BINDING);
   host.glGenFramebuffers(1, &framebuffer);
   host.glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
   host.glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               host_integer(GL_TEXTURE_BINDING_2D), 0);
   host.glBlitFramebuffer(part.x0 - extent.x0, bottom, part.x1 - extent.x0, top, part.x0, part.y0,
                          part.x1, part.y1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
   host.glBindFramebuffer(GL_READ_FRAMEBUFFER, bound);
   host.glDeleteFramebuffers(1, &framebuffer);
}
