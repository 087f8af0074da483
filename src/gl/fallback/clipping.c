/* Clips to the user's planes, for a host that knows nothing of gl_ClipVertex. */
#include "gl/fallback/remesh.h"

bool is_clipped(const struct mesh *mesh, const float *vertex)
{
   for (unsigned plane = 0; plane < mesh->clip_distance_count; plane++)
      if (!(vertex[mesh->clip_distances + plane] >= 0))
         return true;
   return false;
}

/* A strip goes on where it is not cut, and so does its stipple pattern. */
static void add_point_or_line(struct remesh *r, void *data)
{
   const GLenum *mode = data;
   struct outline outline;
   unsigned count = mesh_corner_count(&r->run);
   bool starts =
      *mode != GL_LINE_STRIP || !r->primitive || is_clipped(&r->run, corner_vertex(r, 0));
   if (starts && *mode == GL_LINE_STRIP)
      end_run(r);
   if (!clip_corners(r, (const unsigned[]){0, 1}, count, 0, USER_PLANES, &outline))
      return;
   for (unsigned i = !starts; i < count; i++)
      add_corner(r, &outline.corners[i]);
}

static void add_fan(struct remesh *r, const struct outline *outline)
{
   for (unsigned i = 1; i + 1 < outline->count; i++) {
      struct outline_corner first = outline->corners[0], last = outline->corners[i + 1];
      first.starts_edge &= i == 1;
      last.starts_edge &= i + 2 == outline->count;
      add_corner(r, &first);
      add_corner(r, &outline->corners[i]);
      add_corner(r, &last);
   }
}

static void add_triangles(struct remesh *r, void *data)
{
   const GLenum *mode = data;
   for (unsigned i = 0; i + 2 < mesh_corner_count(&r->run); i++) {
      unsigned corners[3], edges = mesh_triangle(&r->run, i, corners);
      struct outline outline;
      if (!clip_corners(r, corners, 3, edges, USER_PLANES, &outline))
         continue;
      if (*mode == GL_TRIANGLES) {
         add_fan(r, &outline);
         continue;
      }
      for (unsigned corner = 0; corner < outline.count; corner++)
         add_corner(r, &outline.corners[corner]);
      end_run(r);
   }
}

/* One that is not cut stays whole, since a stipple pattern runs all around it. */
static void add_polygons(struct remesh *r, void *data)
{
   unsigned count = mesh_corner_count(&r->run);
   for (unsigned i = 0; i < count; i++) {
      if (is_clipped(&r->run, corner_vertex(r, i))) {
         add_triangles(r, data);
         return;
      }
   }
   for (unsigned i = 0; i < count; i++) {
      unsigned corner = (mesh_flat_corner(&r->run) + i) % count;
      struct outline point;
      clip_corners(r, &corner, 1, 1, 0, &point);
      add_corner(r, point.corners);
   }
   end_run(r);
}

bool clip_to_planes(struct job *job)
{
   bool cuts = false;
   for (unsigned i = 0; i < job->runs.vertex_count && !cuts; i++)
      cuts = is_clipped(&job->mesh, mesh_vertex(&job->mesh, i));
   if (!cuts)
      return true;

   GLenum mode = job->runs.mode == GL_LINE_LOOP ? GL_LINE_STRIP : job->runs.mode;
   if (!makes_polygons(mode))
      return remesh(job, mode, SCRATCH_CLIPPED, add_point_or_line, &mode);
   bool keeps_polygons =
      job->outlines && job->settings->stipples_lines &&
      mesh_separate_topology(&(struct mesh){.topology = mode}) != TOPOLOGY_TRIANGLES;
   mode = keeps_polygons ? GL_POLYGON : GL_TRIANGLES;
   return remesh(job, mode, SCRATCH_CLIPPED, keeps_polygons ? add_polygons : add_triangles, &mode);
}
