#include "gl/fallback/fallback.h"

#include <stdlib.h>

#include "gl/fallback/evaluator.h"
#include "gl/fallback/job.h"
#include "util/float_mode.h"

/* Every result of false here means that memory ran out. */

static bool draw_mesh_as(struct job *job, enum topology topology, const uint32_t *indices,
                         unsigned count)
{
   job->mesh.topology = topology;
   job->mesh.indices = indices;
   job->mesh.count = count;
   if (mesh_separate_topology(&job->mesh) == TOPOLOGY_QUADS && !job->outlines &&
       !arrange_quads(job))
      return false;
   if (job->needs_fragments)
      return draw_fragments(job);
   if (job->variant->key.shares_colors)
      return draw_apart(job, &job->mesh);
   draw_shaded(job, &job->mesh);
   return true;
}

/* Writes the corners of each primitive in a run, or of its triangles, and returns their end. */
static uint32_t *separate(const struct mesh *run, uint32_t first, bool as_triangles, uint32_t *to)
{
   unsigned size = mesh_corner_count(run), flat = mesh_flat_corner(run);
   for (unsigned primitive = 0, count = mesh_primitive_count(run); primitive < count; primitive++) {
      for (unsigned corner = 0; !as_triangles && corner < size; corner++)
         *to++ = first + mesh_corner(run, primitive, corner);
      /* Each ends with the vertex that gives it a flat colour. */
      for (unsigned i = 1; as_triangles && i + 1 < size; i++) {
         *to++ = first + mesh_corner(run, primitive, (flat + i) % size);
         *to++ = first + mesh_corner(run, primitive, (flat + i + 1) % size);
         *to++ = first + mesh_corner(run, primitive, flat);
      }
   }
   return to;
}

/* Runs of whole primitives that share no vertices might as well be one. */
static bool is_one_run(const struct geometry *geometry)
{
   const struct mesh kind = {geometry->mode};
   bool is_separate =
      geometry->mode != GL_POLYGON && mesh_separate_topology(&kind) == kind.topology;
   for (unsigned run = 0; run + 1 < geometry->run_count; run++)
      if (!is_separate || geometry->run_ends[run] % mesh_corner_count(&kind))
         return false;
   return true;
}

/* Several runs are drawn as one, unless the joints would show. */
static bool draw_runs(struct job *job)
{
   const struct geometry *geometry = &job->geometry;
   GLenum mode = geometry->mode;
   if (is_one_run(geometry))
      return draw_mesh_as(job, mode, geometry->indices,
                          geometry->run_ends[geometry->run_count - 1]);
   uint32_t *indices =
      JOB_SCRATCH(job, SCRATCH_JOINED_RUNS, uint32_t, (size_t)3 * geometry->vertex_count);
   if (!indices)
      return false;

   bool stay_apart = mode == GL_POLYGON ? job->outlines
                                        : (mode == GL_LINE_LOOP || mode == GL_LINE_STRIP) &&
                                             host.glIsEnabled(GL_LINE_STIPPLE);
   bool as_triangles = makes_polygons(mode) && !job->outlines;
   uint32_t *end = indices, first = 0;
   for (unsigned run = 0; run < geometry->run_count; first = geometry->run_ends[run++]) {
      unsigned count = geometry->run_ends[run] - first;
      if (!stay_apart) {
         end = separate(&(struct mesh){mode, NULL, count}, first, as_triangles, end);
         continue;
      }
      for (unsigned i = 0; i < count; i++)
         indices[i] = first + i;
      if (!draw_mesh_as(job, mode, indices, count))
         return false;
   }
   struct mesh joined = {as_triangles ? GL_TRIANGLES : mode};
   return end == indices ||
          draw_mesh_as(job, mesh_separate_topology(&joined), indices, end - indices);
}

bool with_fragment_stage(struct job *job, bool (*step)(struct job *job))
{
   bool succeeded = cpu_stage_begin(job->gl, job->fragment, job->executable) && step(job);
   cpu_stage_end(job->fragment);
   return succeeded;
}

static bool draw_geometry(struct job *job)
{
   if (!job->geometry.vertex_count || !job->geometry.run_count)
      return true;
   if (!lay_out_vertices(job) || (job->fragment && !prepare_fragments(job)) || !shade_vertices(job))
      return false;
   return job->needs_fragments ? with_fragment_stage(job, draw_runs) : draw_runs(job);
}

static bool draw_events(struct job *job, struct vertices vertices)
{
   while (vertices.count) {
      if (!gather_events(job->gl, &job->geometry, &vertices) || !draw_geometry(job))
         return false;
      send_materials(&job->geometry, job->geometry.vertex_count);
   }
   return true;
}

static bool draw_primitives(struct job *job, const struct draw *draw,
                            const struct vertex_arrays *arrays)
{
   if (draw->kind == DRAW_ELEMENTS) {
      bool is_mapped = reads_mapped_buffer(job->gl, &job->geometry, arrays, &draw->elements);
      if (!require(job->gl, !is_mapped, GL_INVALID_OPERATION))
         return true;
      job->came_indexed = draw->elements.index_type;
      return gather_elements(job->gl, &job->geometry, arrays, &draw->elements) &&
             draw_geometry(job);
   }
   if (draw->kind == DRAW_VERTICES) {
      job->came_indexed = draw->vertices.host_list;
      return draw_events(job, draw->vertices);
   }
   struct event_buffer *buffer = &job->gl->fallback.mesh_events;
   expand_mesh(job->gl, draw->mode, &draw->mesh, buffer);
   return draw_events(job, buffered_vertices(buffer));
}

static bool set_raster_position(struct job *job, const GLfloat position[4])
{
   memcpy(job->geometry.current[ATTRIBUTE_VERTEX], position, 4 * sizeof *position);
   if (!lay_out_vertices(job) || !shade_vertices(job))
      return false;
   send_shaded_position(job);
   return true;
}

static bool draws_outlines(GLenum mode)
{
   GLint modes[FACE_COUNT] = {GL_FILL, GL_FILL};
   if (makes_polygons(mode))
      host.glGetIntegerv(GL_POLYGON_MODE, modes);
   return modes[FACE_FRONT] != GL_FILL || modes[FACE_BACK] != GL_FILL;
}

static bool run_job(struct job *job, const struct draw *draw)
{
   if (draw->kind == DRAW_PIXELS) {
      job->geometry.mode = draw->mode;
      job->pixels = draw->call;
      return draw_pixels_on_cpu(job);
   }
   start_geometry(job->gl, &job->geometry, draw->mode, wanted_attributes(job));
   if (draw->kind == DRAW_RASTER_POSITION)
      return set_raster_position(job, draw->raster_position);

   /* The host must not read the program's arrays at the layer's indices. */
   struct vertex_arrays arrays;
   find_vertex_arrays(job->gl, &arrays);
   set_conventional_arrays(arrays.conventional, false);
   bool succeeded = draw_primitives(job, draw, &arrays);
   set_conventional_arrays(arrays.conventional, true);
   return succeeded;
}

void draw_on_cpu(struct context *gl, const struct draw *draw, const struct variant *variant,
                 const struct executable *executable)
{
   struct job job = {
      gl,
      variant,
      executable,
      variant->stages[ARBSL_STAGE_VERTEX].cpu,
      variant->stages[ARBSL_STAGE_FRAGMENT].cpu,
      gl->host_state.own.enables,
      draws_outlines(draw->mode),
   };
   if (variant->key.has_stand_in)
      job.enables = (job.enables & ~ENABLE_TWO_SIDE) | ENABLE_POINT_SIZE |
                    (variant->key.two_sided ? ENABLE_TWO_SIDE : 0);
   float_mode programs = float_mode_enter(); /* clipping meets infinities, which must not trap */
   if (!run_job(&job, draw))
      set_error(gl, GL_OUT_OF_MEMORY);
   float_mode_leave(programs);
}

void fallback_finish(struct context *gl)
{
   for (unsigned i = 0; i < SCRATCH_COUNT; i++)
      scratch_free(&gl->fallback.scratch[i]);
   free(gl->fallback.mesh_events.events);
   raster_free(gl->fallback.raster);
   retire_handover(gl);
}
