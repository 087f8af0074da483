/*
 * Draws primitives whose fragment stage the host runs in several passes. The CPU only finds where
 * they lie, and sorts them into peels that do not overlap.
 */
#include "gl/multipass/passes.h"

#include "gl/fallback/job.h"

struct peel_of_job {
   struct job *job;
   const struct mesh *mesh;
   bool *succeeded;
};

static bool draw_mesh(struct job *job, const struct mesh *mesh)
{
   if (job->avoids_indices && mesh->indices)
      return draw_apart(job, mesh);
   return draw_as_needed(job, mesh);
}

/* What the host has to draw twice for the framebuffer, it draws once for a scratch target. */
static void send_to_scratch(struct context *gl, const void *data)
{
   const struct peel_of_job *peel = data;
   struct repeats repeats = peel->job->repeats;
   (void)gl;
   peel->job->repeats = (struct repeats){0};
   *peel->succeeded &= draw_mesh(peel->job, peel->mesh);
   peel->job->repeats = repeats;
}

bool draw_peel_in_passes(struct job *job, unsigned peel)
{
   struct raster *raster = job->gl->fallback.raster;
   if (job->may_give_up && !job->has_drawn &&
       are_too_many_peels(job->gl, job->variant, raster_peel_count(raster),
                          raster_extent(raster))) {
      job->missed_needs = 1 << NEED_FEW_DRAWS;
      return false;
   }
   struct mesh mesh;
   if (!find_peel_mesh(job, peel, &mesh))
      return false;
   bool succeeded = true;
   const struct scratch_draw draw = {
      .variant = job->variant,
      .executable = job->executable,
      .state = &job->raster_state,
      .has_polygons = makes_polygons(mesh.topology),
      .area = raster_peel_extent(raster, peel),
      .send = send_to_scratch,
      .data = &(struct peel_of_job){.job = job, .mesh = &mesh, .succeeded = &succeeded},
   };
   job->has_drawn = true;
   if (draw_scratch_passes(job->gl, &draw)) {
      succeeded = succeeded && draw_mesh(job, &mesh);
      finish_passes(job->gl, &draw);
   }
   return succeeded;
}
