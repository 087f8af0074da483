#include "runtime/raster/mesh.h"

static const struct {
   unsigned corners;
   unsigned step; /* the vertices that each further primitive takes */
   enum topology separate;
} topologies[] = {
   [TOPOLOGY_POINTS] = {1, 1, TOPOLOGY_POINTS},
   [TOPOLOGY_LINES] = {2, 2, TOPOLOGY_LINES},
   [TOPOLOGY_LINE_LOOP] = {2, 1, TOPOLOGY_LINES},
   [TOPOLOGY_LINE_STRIP] = {2, 1, TOPOLOGY_LINES},
   [TOPOLOGY_TRIANGLES] = {3, 3, TOPOLOGY_TRIANGLES},
   [TOPOLOGY_TRIANGLE_STRIP] = {3, 1, TOPOLOGY_TRIANGLES},
   [TOPOLOGY_TRIANGLE_FAN] = {3, 1, TOPOLOGY_TRIANGLES},
   [TOPOLOGY_QUADS] = {4, 4, TOPOLOGY_QUADS},
   [TOPOLOGY_QUAD_STRIP] = {4, 2, TOPOLOGY_QUADS},
   [TOPOLOGY_POLYGON] = {3, ~0u, TOPOLOGY_POLYGON},
};

unsigned mesh_primitive_count(const struct mesh *mesh)
{
   unsigned first = topologies[mesh->topology].corners;
   if (mesh->count < first)
      return 0;
   return 1 + (mesh->count - first) / topologies[mesh->topology].step +
          (mesh->topology == TOPOLOGY_LINE_LOOP);
}

unsigned mesh_corner_count(const struct mesh *mesh)
{
   return mesh->topology == TOPOLOGY_POLYGON ? mesh->count : topologies[mesh->topology].corners;
}

unsigned mesh_flat_corner(const struct mesh *mesh)
{
   return mesh->topology == TOPOLOGY_POLYGON ? 0 : topologies[mesh->topology].corners - 1;
}

enum topology mesh_separate_topology(const struct mesh *mesh)
{
   return topologies[mesh->topology].separate;
}

unsigned mesh_triangle(const struct mesh *mesh, unsigned index, unsigned corners[3])
{
   bool is_cut_at_first = mesh->topology == TOPOLOGY_QUADS && !mesh->cuts_at_last_corner;
   corners[2] = is_cut_at_first ? 0 : mesh_flat_corner(mesh);
   corners[0] = index + !corners[2];
   corners[1] = corners[0] + 1;
   return 1 | (index + 3 == mesh_corner_count(mesh)) << 1 | (index == 0) << 2;
}

double mesh_turn(const float *a, const float *b, const float *c)
{
   return a[3] * ((double)b[0] * c[1] - (double)b[1] * c[0]) +
          b[3] * ((double)c[0] * a[1] - (double)c[1] * a[0]) +
          c[3] * ((double)a[0] * b[1] - (double)a[1] * b[0]);
}
