#include "gl/fallback/fallback.h"

#include "gl/fallback/job.h"
#include "util/float_mode.h"

/* Every result of false here means that memory ran out. */

bool draw_as_needed(struct job *job, const struct mesh *mesh)
{
   if (variant_needs(job->variant, NEED_FLAT_COLORS) || has_flats(job->variant))
      return draw_apart(job, mesh);
   draw_shaded(job, mesh);
   return true;
}

static bool draw_mesh_as(struct job *job, enum topology topology, const uint32_t *indices,
                         unsigned count)
{
   job->mesh.topology = topology;
   job->mesh.indices = indices;
   job->mesh.count = count;
   if (mesh_separate_topology(&job->mesh) == TOPOLOGY_QUADS && !job->outlines &&
       !arrange_quads(job))
      return false;
   const float *vertices = job->mesh.vertices;
   unsigned vertex_count = job->runs.vertex_count;
   bool succeeded = (!has_gradients(job->variant) || add_gradients(job)) &&
                    (job->needs_fragments ? draw_fragments(job) : draw_as_needed(job, &job->mesh));
   job->mesh.vertices = vertices;
   job->runs.vertex_count = vertex_count;
   return succeeded;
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
static bool is_one_run(const struct runs *runs)
{
   const struct mesh kind = {.topology = runs->mode};
   bool is_separate = runs->mode != GL_POLYGON && mesh_separate_topology(&kind) == kind.topology;
   for (unsigned run = 0; run + 1 < runs->count; run++)
      if (!is_separate || runs->ends[run] % mesh_corner_count(&kind))
         return false;
   return true;
}

/* Several runs are drawn as one, unless the joints would show. */
bool draw_runs(struct job *job)
{
   const struct runs *runs = &job->runs;
   GLenum mode = runs->mode;
   if (!runs->count)
      return true;
   if (is_one_run(runs))
      return draw_mesh_as(job, mode, runs->indices, runs->ends[runs->count - 1]);
   uint32_t *indices =
      JOB_SCRATCH(job, SCRATCH_JOINED_RUNS, uint32_t, (size_t)3 * runs->vertex_count);
   if (!indices)
      return false;

   bool stay_apart = mode == GL_POLYGON
                        ? job->outlines
                        : (mode == GL_LINE_LOOP || mode == GL_LINE_STRIP) &&
                             (job->settings->stipples_lines || job->gl->selects_or_feeds_back);
   bool as_triangles = makes_polygons(mode) && !job->outlines;
   uint32_t *end = indices, first = 0;
   for (unsigned run = 0; run < runs->count; first = runs->ends[run++]) {
      unsigned count = runs->ends[run] - first;
      if (!stay_apart) {
         end = separate(&(struct mesh){.topology = mode, .indices = NULL, .count = count}, first,
                        as_triangles, end);
         continue;
      }
      for (unsigned i = 0; i < count; i++)
         indices[i] = first + i;
      if (!draw_mesh_as(job, mode, indices, count))
         return false;
   }
   struct mesh joined = {.topology = as_triangles ? GL_TRIANGLES : mode};
   return end == indices ||
          draw_mesh_as(job, mesh_separate_topology(&joined), indices, end - indices);
}

bool with_fragment_stage(struct job *job, bool (*step)(struct job *job))
{
   if (!job->fragment)
      return step(job);
   bool succeeded = cpu_stage_begin(job->gl, job->fragment, job->executable) && step(job);
   cpu_stage_end(job->fragment);
   return succeeded;
}

static bool draw_geometry(struct job *job)
{
   if (!job->geometry.runs.vertex_count || !job->geometry.runs.count)
      return true;
   if (!lay_out_vertices(job) || (rasterises(job) && !prepare_fragments(job)) ||
       !shade_vertices(job))
      return false;
   job->runs = job->geometry.runs;
   if (!has_roundable_flats(job)) {
      job->missed_needs = 1 << NEED_EXACT_FLATS;
      return false;
   }
   if ((job->variant->clips_on_cpu && !clip_to_planes(job)) ||
       (variant_needs(job->variant, NEED_DASHES) && !cut_into_dashes(job)))
      return false;
   if (variant_needs(job->variant, NEED_QUADS))
      return draw_sprites(job);
   return job->needs_fragments ? with_fragment_stage(job, draw_runs) : draw_runs(job);
}

static bool draw_events(struct job *job, struct vertices vertices)
{
   while (vertices.count) {
      if (!gather_events(job->gl, &job->geometry, &vertices) || !draw_geometry(job))
         return false;
      send_materials(&job->geometry, job->geometry.runs.vertex_count);
   }
   return true;
}

static bool draw_primitives(struct job *job, const struct draw *draw,
                            const struct vertex_arrays *arrays)
{
   if (draw->kind == DRAW_ELEMENTS) {
      job->came_indexed = draw->elements.index_type;
      job->may_give_up = true; /* vertices that come one by one change the current values */
      return gather_elements(job->gl, &job->geometry, arrays, &draw->elements) &&
             draw_geometry(job);
   }
   job->came_indexed = draw->vertices.host_list;
   return draw_events(job, draw->vertices);
}

static bool set_raster_position(struct job *job, const GLfloat position[4])
{
   memcpy(job->geometry.current[ATTRIBUTE_VERTEX], position, 4 * sizeof *position);
   if (!lay_out_vertices(job) || !shade_vertices(job))
      return false;
   send_shaded_position(job);
   return true;
}

static bool run_job(struct job *job, const struct draw *draw)
{
   if (draw->kind == DRAW_PIXELS) {
      job->pixels = draw->call;
      return draw_pixels_on_cpu(job);
   }
   start_geometry(job->gl, &job->geometry, draw->mode, wanted_attributes(job));
   if (draw->kind == DRAW_RASTER_POSITION)
      return set_raster_position(job, draw->raster_position);

   struct vertex_arrays arrays;
   find_vertex_arrays(job->gl, &arrays);
   bool dashes = variant_needs(job->variant, NEED_DASHES);
   if (dashes)
      host.glDisable(GL_LINE_STIPPLE);
   bool succeeded = draw_primitives(job, draw, &arrays);
   if (dashes)
      host.glEnable(GL_LINE_STIPPLE);
   return succeeded;
}

static struct job start_job(struct context *gl, GLenum mode, const struct variant *variant)
{
   struct job job = {
      .gl = gl,
      .settings = settings(gl),
      .variant = variant,
      .vertex = variant->stages[ARBSL_STAGE_VERTEX].cpu,
      .fragment = variant->stages[ARBSL_STAGE_FRAGMENT].cpu,
      .enables = gl->host_state.own.enables,
      .outlines = draws_outlines(gl, mode),
      .geometry.runs.mode = mode,
   };
   if (variant->key.internal_shader == INTERNAL_FIXED)
      job.enables = (job.enables & ~ENABLE_TWO_SIDE) | ENABLE_POINT_SIZE |
                    (variant->key.two_sided ? ENABLE_TWO_SIDE : 0);
   return job;
}

bool foresee_fragments(struct context *gl, GLenum mode, const struct variant *variant,
                       struct raster_state *state)
{
   struct job job = start_job(gl, mode, variant);
   read_raster_state(&job);
   *state = job.raster_state;
   return job.needs_fragments && !box_is_empty(state->bounds);
}

unsigned draw_on_cpu(struct context *gl, const struct draw *draw, const struct variant *variant,
                     const struct executable *executable, struct repeats repeats)
{
   struct job job = start_job(gl, draw->mode, variant);
   job.executable = executable;
   job.repeats = repeats;
   job.clamps_colors = clamps_vertex_colors(gl);
   float_mode programs = float_mode_enter(); /* clipping meets infinities, which must not trap */
   if (!run_job(&job, draw) && !job.missed_needs)
      set_error(gl, GL_OUT_OF_MEMORY);
   float_mode_leave(programs);
   return job.missed_needs;
}

void fallback_finish(struct context *gl)
{
   for (unsigned i = 0; i < SCRATCH_COUNT; i++)
      scratch_free(&gl->fallback.scratch[i]);
   raster_free(gl->fallback.raster);
   retire_handover(gl);
}
