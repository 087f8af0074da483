#include "runtime/raster/clip.h"

#include <string.h>

/* A place in the primitive. Doubles keep a cut far from the vertices within a subpixel. */
struct blend {
   double weights[3];
   bool starts_edge;
};

static float plane_distance(const struct mesh *mesh, const float *vertex, unsigned plane)
{
   if (plane >= VIEW_PLANES)
      return vertex[mesh->clip_distances + plane - VIEW_PLANES];
   /* What lies on a side of the view may be inside for the other rasteriser. */
   float side = vertex[3] * (1 + 0x1p-18f);
   return plane % 2 ? side - vertex[plane / 2] : side + vertex[plane / 2];
}

/* Bit n: the vertex is not inside plane n. */
static unsigned planes_outside(const struct mesh *mesh, const float *vertex)
{
   unsigned planes = 0;
#pragma GCC unroll VIEW_PLANES
   for (unsigned plane = 0; plane < VIEW_PLANES; plane++)
      planes |= !(plane_distance(mesh, vertex, plane) >= 0) << plane;
   for (unsigned plane = VIEW_PLANES; plane < VIEW_PLANES + mesh->clip_distance_count; plane++)
      planes |= !(plane_distance(mesh, vertex, plane) >= 0) << plane;
   return planes;
}

static double blend_of(const struct blend *blend, const double values[3])
{
   const double *weights = blend->weights;
   return weights[0] * values[0] + weights[1] * values[1] + weights[2] * values[2];
}

/* Keeps the part where the distance is not negative, and returns the new count. */
static unsigned cut(struct blend *blends, unsigned count, const double distances[3], bool closed)
{
   struct blend kept[MAX_OUTLINE_CORNERS + 1];
   unsigned kept_count = 0;
   for (unsigned i = 0; i < count && kept_count < MAX_OUTLINE_CORNERS; i++) {
      const struct blend *from = &blends[i], *to = &blends[(i + 1) % count];
      double here = blend_of(from, distances), there = blend_of(to, distances);
      if (here >= 0)
         kept[kept_count++] = *from;
      if ((here >= 0) == (there >= 0) || (!closed && to == blends))
         continue;
      struct blend *crossing = &kept[kept_count++];
      for (unsigned k = 0; k < 3; k++)
         crossing->weights[k] = (here * to->weights[k] - there * from->weights[k]) / (here - there);
      crossing->starts_edge = here >= 0 || from->starts_edge;
   }
   if (kept_count > MAX_OUTLINE_CORNERS)
      return 0;
   memcpy(blends, kept, kept_count * sizeof *kept);
   return kept_count;
}

static void cut_outline(const struct mesh *mesh, const float *const *vertices, unsigned planes,
                        struct outline *outline)
{
   unsigned vertex_count = outline->count;
   struct blend blends[MAX_OUTLINE_CORNERS] = {
      {.weights = {1, 0, 0}}, {.weights = {0, 1, 0}}, {.weights = {0, 0, 1}}};
   double values[3] = {0};
   for (unsigned i = 0; i < vertex_count; i++)
      blends[i].starts_edge = outline->corners[i].starts_edge;

   for (; planes; planes &= planes - 1) {
      for (unsigned i = 0; i < vertex_count; i++)
         values[i] = plane_distance(mesh, vertices[i], __builtin_ctz(planes));
      outline->count = cut(blends, outline->count, values, vertex_count == 3);
   }

   for (unsigned i = 0; i < outline->count; i++) {
      struct outline_corner *corner = &outline->corners[i];
      *corner = (struct outline_corner){.weights = {blends[i].weights[1], blends[i].weights[2]},
                                        .starts_edge = blends[i].starts_edge};
      for (unsigned axis = 0; axis < 4; axis++) {
         for (unsigned k = 0; k < vertex_count; k++)
            values[k] = vertices[k][axis];
         corner->position[axis] = blend_of(&blends[i], values);
      }
   }
}

bool clip_primitive(const struct mesh *mesh, const float *const *vertices, unsigned count,
                    unsigned edges, unsigned planes, struct outline *outline)
{
   unsigned some_outside = 0, all_outside = ~0u;
   for (unsigned i = 0; i < count; i++) {
      unsigned outside = planes_outside(mesh, vertices[i]) & planes;
      some_outside |= outside;
      all_outside &= outside;
      struct outline_corner *corner = &outline->corners[i];
      memcpy(corner->position, vertices[i], sizeof corner->position);
      corner->weights[0] = i == 1;
      corner->weights[1] = i == 2;
      corner->starts_edge = edges >> i & 1 && (!mesh->edge_flag || vertices[i][mesh->edge_flag]);
   }
   outline->count = all_outside ? 0 : count;
   if (outline->count && some_outside)
      cut_outline(mesh, vertices, some_outside, outline);
   return outline->count >= count;
}
