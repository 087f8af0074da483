/* Replaces the shaded primitives of a job by others, whose vertices lie within them. */
#ifndef GL_FALLBACK_REMESH_H
#define GL_FALLBACK_REMESH_H

#include "gl/fallback/job.h"
#include "runtime/raster/clip.h"

struct remesh {
   struct job *job;
   struct scratch *vertices, *run_ends;
   bool is_flat, failed;
   unsigned count, run_count, run_start;

   /* Of the primitive at hand, and of the point, line or triangle of it: */
   struct mesh run;
   unsigned primitive;
   const float *sources[3];
};

/*
 * Calls `add` for each primitive, and makes the job's runs of that mode from what it adds. The
 * vertices go in the scratch memory `place`, and the runs in the one after. False if that ran out.
 */
bool remesh(struct job *job, GLenum mode, enum fallback_scratch place,
            void (*add)(struct remesh *r, void *data), void *data);

static inline const float *corner_vertex(const struct remesh *r, unsigned corner)
{
   return mesh_vertex(&r->run, mesh_corner(&r->run, r->primitive, corner));
}

/*
 * Makes these corners of the primitive the sources, and clips them to a mask of planes. The rest is
 * as for clip_primitive().
 */
bool clip_corners(struct remesh *r, const unsigned *corners, unsigned count, unsigned edges,
                  unsigned planes, struct outline *outline);
/* Returns the new vertex, or NULL if memory ran out. */
float *add_corner(struct remesh *r, const struct outline_corner *corner);
/* Does nothing if the run is empty. */
void end_run(struct remesh *r);

#endif
