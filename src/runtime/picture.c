#include "runtime/picture.h"

enum { JOB_WIDTH = 32 * TILE_WIDTH, MAX_PICTURE_SIZE = 1 << 20 };

struct rendering {
   const struct arbsl_kernel *kernel;
   struct arbsl_picture picture;
   size_t jobs_across, job_count;
};

static void render_job(void *data, size_t job, unsigned worker)
{
   const struct rendering *r = data;
   /* Jobs are handed out in order. */
   if (r->picture.progress && worker == 0)
      r->picture.progress(r->picture.user, (double)job / (double)r->job_count);
   unsigned x = job % r->jobs_across * JOB_WIDTH, y = job / r->jobs_across * TILE_HEIGHT;
   ISA_CHOOSE(picture_fill_tiles)
   (r->kernel, &r->picture, worker, x, y, MIN2(x + JOB_WIDTH, r->picture.width));
}

bool arbsl_kernel_render(struct arbsl_kernel *kernel, const struct arbsl_picture *picture)
{
   struct rendering r = {.kernel = kernel};
   read_options(&r.picture, sizeof r.picture, picture);
   if (!stream_is_usable(kernel))
      return false;
   if (kernel->stage != ARBSL_STAGE_FRAGMENT)
      return stream_fail(kernel, "only a fragment shader can render a picture");
   if (!r.picture.pixels)
      return stream_fail(kernel, "the picture has no pixels");
   if (MAX2(r.picture.width, r.picture.height) > MAX_PICTURE_SIZE)
      return stream_fail(kernel, "a picture's sides are at most %d pixels", MAX_PICTURE_SIZE);
   if (!r.picture.stride)
      r.picture.stride = 4 * (ptrdiff_t)r.picture.width;
   r.jobs_across = (r.picture.width + JOB_WIDTH - 1) / JOB_WIDTH;
   r.job_count = r.jobs_across * ((r.picture.height + TILE_HEIGHT - 1) / TILE_HEIGHT);
   return stream_run_jobs(kernel, r.job_count, render_job, &r);
}
