/* Draws sprites as quads, for a host that has none, or none with the origin at the lower left. */
#include <math.h>

#include "gl/fallback/remesh.h"

struct sprites {
   const GLint *viewport;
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
         vertex[job->sprite_coords + axis] = is_far != (axis && !job->gl->sprite_origin_lower_left);
         vertex[axis] = (vertex[axis] * side + (is_far ? size : -size) * vertex[3]) /
                        (side + 2.0f * (float)sprites->margin);
      }
   }
}

static void add_sprites(struct remesh *r, void *data)
{
   enum { SIDES = 0xf }; /* which no point of OpenGL ES is clipped to: its section 2.13 */
   unsigned planes = r->job->gl->embedded ? ALL_PLANES & ~SIDES : ALL_PLANES;
   bool clockwise = is_clockwise(r);
   for (unsigned corner = 0; corner < mesh_corner_count(&r->run); corner++) {
      struct outline point;
      if (clip_corners(r, &corner, 1, 1, planes, &point) && point.corners->starts_edge)
         add_quad(r, data, point.corners, clockwise);
   }
}

static int find_margin(const struct job *job, const GLint viewport[4])
{
   float largest = 0;
   for (unsigned i = 0; i < job->runs.vertex_count; i++)
      largest = fmaxf(largest, sprite_size(job, mesh_vertex(&job->mesh, i)));
   const GLint *most = job->gl->host.viewport_size;
   int room = MIN2(most[0] - viewport[2], most[1] - viewport[3]);
   return MIN2((int)largest + 2, room) / 2;
}

static void set_viewport(const GLint viewport[4], int margin)
{
   host.glViewport(viewport[0] - margin, viewport[1] - margin, viewport[2] + 2 * margin,
                   viewport[3] + 2 * margin);
}

/* The rasteriser and the host treat the quads as they would have treated the points. */
static bool draw_quads(struct job *job, const struct sprites *sprites)
{
   const struct settings *s = job->settings;
   bool culls = job->outlines && s->culls, offsets = job->outlines && s->offsets[POLYGON_POINT];
   const struct {
      GLenum name;
      bool wanted, was;
   } switches[] = {
      {.name = GL_POLYGON_STIPPLE, .was = s->stipples_polygons},
      {.name = GL_POLYGON_SMOOTH, .was = s->smooths_polygons},
      {.name = GL_CULL_FACE, .wanted = culls, .was = s->culls},
      {.name = GL_POLYGON_OFFSET_FILL, .wanted = offsets, .was = s->offsets[POLYGON_FILL]},
      {.name = GL_COLOR_SUM,
       .wanted = job->variant->key.fixed.separate_specular || s->sums_colors,
       .was = s->sums_colors},
   };
   struct raster_state *state = &job->raster_state;
   state->offsets[POLYGON_FILL] = offsets;
   for (unsigned i = 0; i < 2; i++) {
      state->polygon_modes[i] = POLYGON_FILL;
      state->viewport_scale[i] += (float)sprites->margin;
   }
   host.glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
   set_viewport(sprites->viewport, sprites->margin);
   for (size_t i = 0; i < COUNT_OF(switches); i++)
      host_set_enabled(switches[i].name, switches[i].wanted);

   bool succeeded = job->needs_fragments ? with_fragment_stage(job, draw_runs) : draw_runs(job);

   for (size_t i = 0; i < COUNT_OF(switches); i++)
      host_set_enabled(switches[i].name, switches[i].was);
   set_viewport(sprites->viewport, 0);
   host.glPolygonMode(GL_FRONT, s->polygon_modes[FACE_FRONT]);
   host.glPolygonMode(GL_BACK, s->polygon_modes[FACE_BACK]);
   return succeeded;
}

bool draw_sprites(struct job *job)
{
   struct sprites sprites = {.viewport = job->settings->viewport};
   read_raster_state(job);
   job->raster_state.front_is_clockwise = job->settings->front_face == GL_CW;
   sprites.margin = job->gl->embedded ? 0 : find_margin(job, sprites.viewport);
   if (!remesh(job, GL_QUADS, SCRATCH_REMADE, add_sprites, &sprites))
      return false;
   job->mesh.edge_flag = 0;
   return draw_quads(job, &sprites);
}
