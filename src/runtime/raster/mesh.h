/* Shaded vertices, and the primitives that they make: OpenGL 2.1, section 2.6.1. */
#ifndef RUNTIME_RASTER_MESH_H
#define RUNTIME_RASTER_MESH_H

#include <stdbool.h>
#include <stdint.h>

/* With the values of GL_POINTS to GL_POLYGON. */
enum topology {
   TOPOLOGY_POINTS,
   TOPOLOGY_LINES,
   TOPOLOGY_LINE_LOOP,
   TOPOLOGY_LINE_STRIP,
   TOPOLOGY_TRIANGLES,
   TOPOLOGY_TRIANGLE_STRIP,
   TOPOLOGY_TRIANGLE_FAN,
   TOPOLOGY_QUADS,
   TOPOLOGY_QUAD_STRIP,
   TOPOLOGY_POLYGON,
};

struct mesh {
   enum topology topology;
   const uint32_t *indices; /* NULL for 0, 1, 2, ... */
   unsigned count;

   /* A vertex is `stride` floats, and starts with its clip position. All have under 2^31 floats. */
   const float *vertices;
   unsigned stride;
   /* Where else a vertex has these; 0 if it does not. */
   unsigned point_size, edge_flag, clip_distances;
   unsigned clip_distance_count;

   bool cuts_at_last_corner; /* separate quads are cut from there, and otherwise from the first */
};

unsigned mesh_primitive_count(const struct mesh *mesh);
/* The vertices of each primitive. */
unsigned mesh_corner_count(const struct mesh *mesh);
/* The topology that draws the same primitives from their corners, with no vertex shared. */
enum topology mesh_separate_topology(const struct mesh *mesh);

/* The corner that gives a flat primitive its colour. */
unsigned mesh_flat_corner(const struct mesh *mesh);

/*
 * A polygon is a fan of triangles, around the corner that drivers mostly choose. This gives the
 * corners of one, and returns a bit for each that starts an edge of the polygon.
 */
unsigned mesh_triangle(const struct mesh *mesh, unsigned index, unsigned corners[3]);
/* Positive if three vertices go round anticlockwise in the window. */
double mesh_turn(const float *a, const float *b, const float *c);

/* Which vertex a corner is. */
static inline uint32_t mesh_corner(const struct mesh *mesh, unsigned primitive, unsigned corner)
{
   unsigned element = primitive + corner;
   switch (mesh->topology) {
   case TOPOLOGY_LINES:
      element = 2 * primitive + corner;
      break;
   case TOPOLOGY_LINE_LOOP:
      element %= mesh->count;
      break;
   case TOPOLOGY_TRIANGLES:
      element = 3 * primitive + corner;
      break;
   case TOPOLOGY_TRIANGLE_STRIP:
      element = primitive + (corner < 2 ? corner ^ (primitive & 1) : corner);
      break;
   case TOPOLOGY_TRIANGLE_FAN:
      element = corner ? element : 0;
      break;
   case TOPOLOGY_QUADS:
      element = 4 * primitive + corner;
      break;
   case TOPOLOGY_QUAD_STRIP:
      element = 2 * primitive + (const unsigned char[]){2, 0, 1, 3}[corner];
      break;
   default:
      break;
   }
   return mesh->indices ? mesh->indices[element] : element;
}

static inline const float *mesh_vertex(const struct mesh *mesh, uint32_t index)
{
   return mesh->vertices + index * mesh->stride;
}

#endif
