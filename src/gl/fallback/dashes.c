/*
 * The host starts a stipple pattern anew for each strip, but peels and flat colours take a strip
 * apart. So it gets the dashes, as solid lines: OpenGL 2.1, section 3.4.2.
 */
#include <math.h>

#include "gl/fallback/remesh.h"

enum { PATTERN_BITS = 16, LONGEST_LINE = 1 << 16 };

struct stipple {
   unsigned pattern, factor;
   double counter; /* in pixels */
};

static double window_length(const struct raster_state *state, const struct outline *line)
{
   const float *from = line->corners[0].position, *to = line->corners[1].position;
   float sides[2];
   for (unsigned axis = 0; axis < 2; axis++) {
      float scale = state->viewport_scale[axis], centre = state->viewport_centre[axis];
      sides[axis] =
         fabsf((to[axis] / to[3] * scale + centre) - (from[axis] / from[3] * scale + centre));
   }
   return state->exact_lines ? hypotf(sides[0], sides[1]) : fmaxf(sides[0], sides[1]);
}

/* `share` is of the line's length in the window. */
static void add_end(struct remesh *r, const struct outline *line, double share)
{
   const struct outline_corner *from = &line->corners[0], *to = &line->corners[1];
   double weight = share * from->position[3];
   weight /= weight + (1 - share) * to->position[3];
   struct outline_corner end = {
      .weights = {(float)((1 - weight) * from->weights[0] + weight * to->weights[0])}};
   for (unsigned i = 0; i < 4; i++)
      end.position[i] = (float)((1 - weight) * from->position[i] + weight * to->position[i]);
   add_corner(r, &end);
}

static void add_dashes(struct remesh *r, void *data)
{
   struct stipple *stipple = data;
   struct outline line;
   if (!r->primitive)
      stipple->counter = 0;
   if (!clip_corners(r, (const unsigned[]){0, 1}, 2, 0, ALL_PLANES, &line))
      return;
   double length = window_length(&r->job->raster_state, &line), start = stipple->counter;
   if (!(length > 0 && length < LONGEST_LINE))
      return;

   bool is_on = false;
   for (unsigned bit = (unsigned)(start / stipple->factor); bit * stipple->factor < start + length;
        bit++) {
      if ((stipple->pattern >> bit % PATTERN_BITS & 1) == is_on)
         continue;
      is_on = !is_on;
      add_end(r, &line, fmax(bit * stipple->factor - start, 0) / length);
   }
   if (is_on)
      add_end(r, &line, 1);
   if (host_has_fault(r->job->gl, FAULT_ROUNDS_STIPPLE_UP))
      length = ceil(length);
   stipple->counter = fmod(start + length, PATTERN_BITS * stipple->factor);
}

bool cut_into_dashes(struct job *job)
{
   struct stipple stipple = {.pattern = job->settings->stipple_pattern,
                             .factor = job->settings->stipple_repeat};
   if (!job->fragment)
      read_raster_state(job);
   return remesh(job, GL_LINES, SCRATCH_REMADE, add_dashes, &stipple);
}
