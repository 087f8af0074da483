#include "gl/fallback/remesh.h"

bool clip_corners(struct remesh *r, const unsigned *corners, unsigned count, unsigned edges,
                  unsigned planes, struct outline *outline)
{
   for (unsigned i = 0; i < 3; i++)
      r->sources[i] = corner_vertex(r, corners[i < count ? i : 0]);
   return clip_primitive(&r->run, r->sources, count, edges, planes, outline);
}

float *add_corner(struct remesh *r, const struct outline_corner *corner)
{
   size_t stride = r->run.stride, floats = (r->count + 1) * stride;
   float *vertex = floats <= INT32_MAX ? SCRATCH_ARRAY(r->vertices, float, floats) : NULL;
   r->failed |= !vertex;
   if (!vertex)
      return NULL;
   vertex += r->count++ * stride;

   const float *flat = corner_vertex(r, mesh_flat_corner(&r->run));
   const double weights[] = {1.0 - corner->weights[0] - corner->weights[1], corner->weights[0],
                             corner->weights[1]};
   for (size_t i = 0; i < stride; i++) {
      double sum = 0;
      for (unsigned k = 0; k < 3; k++)
         sum += weights[k] ? weights[k] * r->sources[k][i] : 0;
      const struct column *column = &r->job->columns[i];
      vertex[i] = (float)sum;
      if (column->is_flat || (r->is_flat && column->follows_shade_model))
         memcpy(vertex + i, flat + i, sizeof *flat); /* it may hold an integer's bits */
   }
   memcpy(vertex, corner->position, sizeof corner->position);
   if (r->run.edge_flag)
      vertex[r->run.edge_flag] = corner->starts_edge;
   return vertex;
}

void end_run(struct remesh *r)
{
   if (r->count == r->run_start)
      return;
   uint32_t *ends = SCRATCH_ARRAY(r->run_ends, uint32_t, r->run_count + 1);
   r->failed |= !ends;
   if (ends)
      ends[r->run_count++] = r->run_start = r->count;
}

bool remesh(struct job *job, GLenum mode, enum fallback_scratch place,
            void (*add)(struct remesh *r, void *data), void *data)
{
   const struct runs *runs = &job->runs;
   struct remesh r = {
      .job = job,
      .vertices = &job->gl->fallback.scratch[place],
      .run_ends = &job->gl->fallback.scratch[place + 1],
      .is_flat = job->settings->shade_model == GL_FLAT,
      .run = job->mesh,
   };
   r.run.topology = runs->mode;
   r.run.indices = runs->indices;
   r.run.cuts_at_last_corner = true;
   for (unsigned run = 0, first = 0; run < runs->count; first = runs->ends[run++]) {
      r.run.vertices = mesh_vertex(&job->mesh, first);
      r.run.count = runs->ends[run] - first;
      unsigned count = mesh_primitive_count(&r.run);
      for (r.primitive = 0; r.primitive < count && !r.failed; r.primitive++)
         add(&r, data);
      end_run(&r);
   }
   job->mesh.vertices = r.vertices->bytes;
   job->mesh.clip_distance_count = job->variant->clips_on_cpu ? 0 : job->mesh.clip_distance_count;
   job->runs = (struct runs){
      .mode = mode, .ends = r.run_ends->bytes, .count = r.run_count, .vertex_count = r.count};
   return !r.failed;
}
