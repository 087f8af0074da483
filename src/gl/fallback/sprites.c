/* Draws sprites as quads, for a host whose own cannot have their origin at the lower left. */
#include <math.h>

#include "gl/fallback/remesh.h"

struct sprites {
   GLint viewport[4];
   int margin; /* around it, since only a point's centre is clipped */
};

static float sprite_size(const struct job *job, const float *vertex)
{
   const struct raster_state *state = &job->raster_state;
   float size = job->mesh.point_size ? vertex[job->mesh.point_size] : state->point_size;
   return fminf(fmaxf(size, state->point_size_range[0]), state->point_size_range[1]);
}

/* A point faces front, and the corners of a polygon as the polygon does. */
static bool is_clockwise(const struct remesh *r)
{
   unsigned count = mesh_corner_count(&r->run);
   double turn = 0;
   for (unsigned i = 1; i + 1 < count; i++)
      turn += mesh_turn(corner_vertex(r, 0), corner_vertex(r, i), corner_vertex(r, i + 1));
   return count == 1 ? r->job->raster_state.front_is_clockwise : turn < 0;
}

static void add_quad(struct remesh *r, const struct sprites *sprites,
                     const struct outline_corner *centre, bool clockwise)
{
   const struct job *job = r->job;
   for (unsigned corner = 0; corner < 4; corner++) {
      float *vertex = add_corner(r, centre);
      if (!vertex)
         return;
      float size = sprite_size(job, vertex);
      for (unsigned axis = 0; axis < 2; axis++) {
         bool is_far = (corner + (axis == clockwise)) & 2;
         float side = (float)sprites->viewport[2 + axis];
         vertex[job->sprite_coords + axis] = is_far;
         vertex[axis] = (vertex[axis] * side + (is_far ? size : -size) * vertex[3]) /
                        (side + 2.0f * (float)sprites->margin);
      }
   }
}

static void add_sprites(struct remesh *r, void *data)
{
   bool clockwise = is_clockwise(r);
   for (unsigned corner = 0; corner < mesh_corner_count(&r->run); corner++) {
      struct outline point;
      if (clip_corners(r, &corner, 1, 1, ALL_PLANES, &point) && point.corners->starts_edge)
         add_quad(r, data, point.corners, clockwise);
   }
}

static int find_margin(const struct job *job, const GLint viewport[4])
{
   float largest = 0;
   for (unsigned i = 0; i < job->runs.vertex_count; i++)
      largest = fmaxf(largest, sprite_size(job, mesh_vertex(&job->mesh, i)));
   GLint most[2];
   host.glGetIntegerv(GL_MAX_VIEWPORT_DIMS, most);
   int room = MIN2(most[0] - viewport[2], most[1] - viewport[3]);
   return MIN2((int)largest + 2, room) / 2;
}

static void set_viewport(const GLint viewport[4], int margin)
{
   host.glViewport(viewport[0] - margin, viewport[1] - margin, viewport[2] + 2 * margin,
                   viewport[3] + 2 * margin);
}

/* The host treats the quads as it would have treated the points. */
static bool draw_quads(struct job *job, const struct sprites *sprites)
{
   struct {
      GLenum name;
      bool wanted, was;
   } switches[] = {
      {.name = GL_POLYGON_STIPPLE},
      {.name = GL_POLYGON_SMOOTH},
      {.name = GL_CULL_FACE, .wanted = job->outlines && host.glIsEnabled(GL_CULL_FACE)},
      {.name = GL_POLYGON_OFFSET_FILL,
       .wanted = job->outlines && host.glIsEnabled(GL_POLYGON_OFFSET_POINT)},
      {.name = GL_COLOR_SUM,
       .wanted = job->variant->key.fixed.separate_specular || host.glIsEnabled(GL_COLOR_SUM)},
   };
   GLint modes[FACE_COUNT];
   host.glGetIntegerv(GL_POLYGON_MODE, modes);
   host.glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
   set_viewport(sprites->viewport, sprites->margin);
   for (size_t i = 0; i < COUNT_OF(switches); i++) {
      switches[i].was = host.glIsEnabled(switches[i].name);
      host_set_enabled(switches[i].name, switches[i].wanted);
   }

   bool succeeded = draw_runs(job);

   for (size_t i = 0; i < COUNT_OF(switches); i++)
      host_set_enabled(switches[i].name, switches[i].was);
   set_viewport(sprites->viewport, 0);
   host.glPolygonMode(GL_FRONT, modes[FACE_FRONT]);
   host.glPolygonMode(GL_BACK, modes[FACE_BACK]);
   return succeeded;
}

bool draw_sprites(struct job *job)
{
   struct sprites sprites;
   read_raster_state(job);
   job->raster_state.front_is_clockwise = host_integer(GL_FRONT_FACE) == GL_CW;
   host.glGetIntegerv(GL_VIEWPORT, sprites.viewport);
   sprites.margin = find_margin(job, sprites.viewport);
   if (!remesh(job, GL_QUADS, SCRATCH_REMADE, add_sprites, &sprites))
      return false;
   job->mesh.edge_flag = 0;
   return draw_quads(job, &sprites);
}
