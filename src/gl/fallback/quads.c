/*
 * The host cuts a quad along a diagonal of its own choice, and the last bits of the depth depend on
 * it. llvmpipe takes one for plain arrays, and the other for strips, indices, lists and draws
 * that it clips. So the host gets quads in the form that it would have got from the program.
 */
#include <math.h>

#include "gl/fallback/job.h"

static bool needs_clipping(const struct mesh *mesh)
{
   for (unsigned i = 0; i < mesh->count; i++) {
      const float *at = mesh_vertex(mesh, mesh->indices ? mesh->indices[i] : i);
      if (fabsf(at[0]) > at[3] || fabsf(at[1]) > at[3] || fabsf(at[2]) > at[3])
         return true;
      if (is_clipped(mesh, at))
         return true;
   }
   return false;
}

/* Whether it turns both ways in the window, so that the pixels it covers depend on the diagonal. */
static bool is_folded(const struct mesh *mesh, unsigned quad)
{
   bool left = false, right = false;
   for (unsigned i = 0; i < 4; i++) {
      const float *a = mesh_vertex(mesh, mesh_corner(mesh, quad, i));
      const float *b = mesh_vertex(mesh, mesh_corner(mesh, quad, (i + 1) % 4));
      const float *c = mesh_vertex(mesh, mesh_corner(mesh, quad, (i + 2) % 4));
      double turn = mesh_turn(a, b, c);
      left |= turn > 0;
      right |= turn < 0;
   }
   return left && right;
}

/* The host must draw no pixel that the CPU left out, so a folded quad is cut for it. */
bool arrange_quads(struct job *job)
{
   static const uint8_t halves[2][8] = {{0, 1, 2, 2, 0, 2, 3, 3}, {0, 1, 3, 3, 1, 2, 3, 3}};
   struct mesh *mesh = &job->mesh;
   unsigned count = mesh_primitive_count(mesh);
   uint32_t *indices = JOB_SCRATCH(job, SCRATCH_QUADS, uint32_t, (size_t)8 * count), *end = indices;
   if (!indices)
      return false;
   bool is_separate = mesh->topology == TOPOLOGY_QUADS;
   bool needs_diagonal = job->needs_fragments || has_gradients(job->variant);
   job->avoids_indices =
      is_separate && needs_diagonal && !job->came_indexed && !needs_clipping(mesh);
   /* A flat colour needs the last corner in both halves. */
   mesh->cuts_at_last_corner = !job->avoids_indices || job->settings->shade_model == GL_FLAT;
   for (unsigned i = 0; i < mesh->stride; i++)
      mesh->cuts_at_last_corner |= job->columns[i].is_flat;
   const uint8_t *cut = halves[mesh->cuts_at_last_corner];
   for (unsigned quad = 0; quad < count; quad++) {
      bool cuts = job->needs_fragments && is_folded(mesh, quad);
      for (unsigned i = 0; i < (cuts ? 8 : 4); i++)
         *end++ = mesh_corner(mesh, quad, cuts ? cut[i] : i);
   }
   if ((is_separate && job->came_indexed) || end > indices + (size_t)4 * count) {
      mesh->topology = TOPOLOGY_QUADS;
      mesh->indices = indices;
      mesh->count = end - indices;
   }
   return true;
}
