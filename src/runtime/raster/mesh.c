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
