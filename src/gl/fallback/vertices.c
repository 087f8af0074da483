/* Runs the vertex stage, and hands its results to the host. */
#include <math.h>

#include "compiler/program.h"
#include "gl/draw/state_uniforms.h"
#include "gl/fallback/job.h"
#include "util/pool.h"

enum {
   VERTICES_PER_JOB = 8 * BATCH_LANES,
   /* The position, the clip vertex and distances, the point size and the edge flag; the host's. */
   MOST_FIXED_COLUMNS = 4 + 4 + MAX_CLIP_PLANES + 2 + 4 * GENERIC_COUNT,
};

/* ---- The layout ---- */

uint32_t wanted_attributes(const struct job *job)
{
   uint32_t wanted = 1u << ATTRIBUTE_VERTEX | (uint32_t)job->outlines << ATTRIBUTE_EDGE_FLAG;
   VECTOR_FOREACH (component, &job->vertex->signature->inputs)
      wanted |= 1u << canonical_attribute(*component / 4);
   for (unsigned i = 0; i < GENERIC_COUNT; i++)
      if (job->variant->passed->attributes[i])
         wanted |= 1u << canonical_attribute(job->variant->passed->attributes[i] - 1);
   return wanted;
}

static unsigned add_column(struct job *job, struct column column)
{
   job->columns[job->mesh.stride] = column;
   return job->mesh.stride++;
}

unsigned add_output_column(struct job *job, unsigned component)
{
   int row = signature_output(job->vertex->signature, component);
   /* What was never written is what the compiler takes it for. */
   if (row < 0)
      return add_column(
         job, (struct column){FROM_CONSTANT, .constant = component == 4 * VARYING_CLIP_VERTEX + 3});
   bool is_color = varying_is_color(component / 4);
   return add_column(
      job, (struct column){is_color && job->clamps_colors ? FROM_CLAMPED_OUTPUT : FROM_OUTPUT, row,
                           .follows_shade_model = is_color});
}

static void add_passed_column(struct job *job, unsigned component)
{
   const struct arb_gradients *gradients = &job->variant->passed->gradients;
   unsigned index = component / 4 - gradients->first_slot;
   bool is_gradient = index < gradients->count;
   struct column *column = &job->columns[add_output_column(
      job, is_gradient ? 4 * gradients->list[index].slot + component % 4 : component)];
   column->is_gradient = is_gradient;
   if (is_gradient)
      column->gradient_kind = gradients->list[index].kind;
   const struct arb_flat *flat = arb_find_flat(&job->variant->passed->flats, component);
   column->is_flat = flat;
   column->is_rounded = flat && flat->is_rounded;
   if (flat && flat->is_integer && column->from == FROM_OUTPUT)
      column->from = FROM_INTEGER_OUTPUT;
}

static bool writes(const struct job *job, unsigned slot)
{
   return signature_output(job->vertex->signature, 4 * slot) >= 0;
}

/* Without gl_ClipVertex it may clip all the same, and then draws edges that need their colours. */
static bool host_cuts_outlines(const struct job *job)
{
   const struct variant *variant = job->variant;
   bool is_invariant =
      !variant->own_vertex && arbsl_arb_get_bindings(variant->code)->position_invariant;
   return job->outlines && (is_invariant || host_has_fault(job->gl, FAULT_CLIPS_EVERY_PROGRAM));
}

static void add_raster_columns(struct job *job)
{
   for (unsigned i = 0; i < 4; i++)
      add_output_column(job, 4 * VARYING_POSITION + i);
   if (job->enables & ENABLE_POINT_SIZE && writes(job, VARYING_POINT_SIZE))
      job->mesh.point_size = add_output_column(job, 4 * VARYING_POINT_SIZE);
   /* Only the last of several passes kills what lies beyond a plane. */
   const struct variant *variant = job->variant;
   if (!(job->enables & ENABLE_CLIP_PLANES) ||
       (variant->scratch_pass_count && variant->turns_off & ENABLE_CLIP_PLANES &&
        !variant->clips_on_cpu))
      return;
   job->has_shaded_distances =
      arbsl_program_features(job->executable->program) & ARBSL_USES_CLIP_DISTANCE;
   enum varying_slot clipped =
      job->executable->program->clips_by_position ? VARYING_POSITION : VARYING_CLIP_VERTEX;
   if (writes(job, clipped)) {
      job->clip_vertex = job->mesh.stride;
      for (unsigned i = 0; i < 4; i++)
         add_output_column(job, 4 * clipped + i);
   } else if (!job->has_shaded_distances && !host_cuts_outlines(job)) {
      return;
   }
   job->mesh.clip_distances = job->mesh.stride;
   job->mesh.clip_distance_count = __builtin_popcount(job->enables & ENABLE_CLIP_PLANES);
   FOREACH_BIT (plane, job->enables & ENABLE_CLIP_PLANES)
      add_output_column(job, 4 * VARYING_CLIP_DISTANCE + plane); /* or zero, to add to */
}

/* The host scales integers itself, since other rounding would move the depth between passes. */
static bool add_normalized_array(struct job *job, unsigned index, unsigned attribute)
{
   struct array array = job->geometry.arrays.arrays[attribute];
   if (!(job->geometry.arrays.enabled >> attribute & 1) || !array.normalized ||
       array.type >= GL_FLOAT)
      return false;
   array.pointer = (void *)(job->mesh.stride * sizeof(float));
   for (unsigned i = 0; i * sizeof(float) < array.size * type_size(array.type); i++)
      add_column(job, (struct column){.from = FROM_WORD, .index = 4 * attribute + i});
   job->host_arrays.enabled |= 1u << index;
   job->host_arrays.arrays[index] = array;
   return true;
}

static void point_host_array(struct job *job, unsigned index, unsigned first, unsigned size)
{
   job->host_arrays.enabled |= 1u << index;
   job->host_arrays.arrays[index] =
      (struct array){(GLint)size, GL_FLOAT, .pointer = (void *)(first * sizeof(float))};
}

static void add_host_array(struct job *job, unsigned index)
{
   const struct vertex_arrays *given = &job->geometry.arrays;
   const unsigned *components = job->variant->passed->components[index];
   unsigned first = job->mesh.stride, attribute = job->variant->passed->attributes[index];
   /* A position that the CPU computed is there already, and may yet be moved. */
   if (first && components[3] == 1 + 4 * VARYING_POSITION + 3) {
      point_host_array(job, index, 0, 4);
      return;
   }
   if (attribute--) {
      attribute = canonical_attribute(attribute);
      if (!*components && add_normalized_array(job, index, attribute))
         return;
      unsigned size = given->enabled >> attribute & 1 ? given->arrays[attribute].size : 4;
      for (unsigned i = 0; i < size; i++)
         add_column(job, (struct column){.from = FROM_ATTRIBUTE, .index = 4 * attribute + i});
   }
   for (unsigned i = 0; i < 4 && components[i]; i++)
      add_passed_column(job, components[i] - 1);
   /* Without attribute 0 there are no vertices. */
   if (index == 0 && job->mesh.stride == first)
      add_column(job, (struct column){.from = FROM_CONSTANT});
   if (job->mesh.stride > first)
      point_host_array(job, index, first, job->mesh.stride - first);
}

static void add_edge_flags(struct job *job)
{
   const struct geometry *geometry = &job->geometry;
   if (geometry->arrays.enabled >> ATTRIBUTE_EDGE_FLAG & 1 ||
       !geometry->current[ATTRIBUTE_EDGE_FLAG][0] || job->variant->clips_on_cpu) {
      bool apply = geometry->runs.mode == GL_TRIANGLES || geometry->runs.mode == GL_QUADS ||
                   geometry->runs.mode == GL_POLYGON;
      job->mesh.edge_flag =
         add_column(job, (struct column){.from = apply ? FROM_ATTRIBUTE : FROM_CONSTANT,
                                         .index = 4 * ATTRIBUTE_EDGE_FLAG,
                                         .constant = 1});
   }
}

bool lay_out_vertices(struct job *job)
{
   size_t varyings = job->fragment ? FACE_COUNT * job->fragment->signature->inputs.count : 0;
   job->columns = JOB_SCRATCH(job, SCRATCH_COLUMNS, struct column, MOST_FIXED_COLUMNS + varyings);
   if (!job->columns)
      return false;
   job->mesh = (struct mesh){0};
   job->host_arrays.enabled = job->clip_vertex = job->sprite_coords = 0;
   unsigned sprite_attribute = job->variant->sprite_attribute;
   if (rasterises(job) || job->variant->clips_on_cpu || sprite_attribute ||
       has_gradients(job->variant))
      add_raster_columns(job);
   for (unsigned index = 0; index < GENERIC_COUNT; index++)
      add_host_array(job, index);
   if (sprite_attribute) {
      job->sprite_coords = add_column(job, (struct column){.from = FROM_CONSTANT});
      add_column(job, (struct column){.from = FROM_CONSTANT});
      point_host_array(job, sprite_attribute, job->sprite_coords, 2);
   }
   if (job->outlines)
      add_edge_flags(job);
   return true;
}

/* ---- Shading ---- */

struct vertex_work {
   const struct job *job;
   float *vertices;
   unsigned first, end;
   GLfloat planes[MAX_CLIP_PLANES][MAX_STATE_SIZE];
};

static void fill_column(const struct job *job, const struct column *column,
                        const union row *outputs, unsigned first, unsigned count, float *to)
{
   size_t stride = job->mesh.stride;
   if (column->from == FROM_ATTRIBUTE) {
      fetch_component(&job->geometry, column->index, first, count, to, stride);
   } else if (column->from == FROM_WORD) {
      fetch_word(&job->geometry, column->index, first, count, to, stride);
   } else if (column->from == FROM_CONSTANT) {
      for (size_t i = 0; i < count; i++)
         to[i * stride] = column->constant;
   } else if (column->from == FROM_INTEGER_OUTPUT) {
      for (size_t i = 0; i < count; i++)
         to[i * stride] = (float)outputs[column->index].i[i];
   } else {
      const float *values = outputs[column->index].f;
      bool clamps = column->from == FROM_CLAMPED_OUTPUT;
      for (size_t i = 0; i < count; i++)
         to[i * stride] = clamps ? MIN2(MAX2(values[i], 0), 1) : values[i];
   }
}

static void find_clip_distances(const struct vertex_work *work, float *vertex)
{
   const struct mesh *mesh = &work->job->mesh;
   for (unsigned plane = 0; plane < mesh->clip_distance_count; plane++)
      for (unsigned i = 0; i < 4; i++)
         vertex[mesh->clip_distances + plane] +=
            work->planes[plane][i] * vertex[work->job->clip_vertex + i];
}

static void shade_batch(const struct vertex_work *work, unsigned worker, unsigned first,
                        unsigned count)
{
   const struct job *job = work->job;
   const struct cpu_stage *stage = job->vertex;
   union row *inputs = binding_inputs(stage->binding, worker);
   for (unsigned i = 0; i < stage->signature->inputs.count; i++) {
      unsigned component = stage->signature->inputs.items[i];
      if (component == 4 * ATTRIBUTE_VERTEX_ID)
         fetch_vertex_ids(&job->geometry, first, count, inputs[i].i);
      else
         fetch_component(&job->geometry, component, first, count, inputs[i].f, 1);
   }
   binding_run(stage->binding, worker, count);

   size_t stride = job->mesh.stride;
   const union row *outputs = binding_outputs(stage->binding, worker);
   float *vertices = work->vertices + first * stride;
   for (unsigned i = 0; i < stride; i++)
      fill_column(job, &job->columns[i], outputs, first, count, vertices + i);
   for (unsigned i = 0; job->mesh.clip_distance_count && !job->has_shaded_distances && i < count;
        i++)
      find_clip_distances(work, vertices + i * stride);
}

static void shade_batches(void *data, size_t index, unsigned worker)
{
   const struct vertex_work *work = data;
   unsigned first = work->first + index * VERTICES_PER_JOB;
   for (unsigned end = MIN2(first + VERTICES_PER_JOB, work->end); first < end; first += BATCH_LANES)
      shade_batch(work, worker, first, MIN2(end - first, BATCH_LANES));
}

/* Fixed function follows a material from vertex to vertex; to a shader it is a uniform. */
static unsigned next_material(struct job *job, unsigned vertex)
{
   struct geometry *geometry = &job->geometry;
   if (job->variant->key.internal_shader != INTERNAL_FIXED)
      return geometry->runs.vertex_count;
   send_materials(geometry, vertex);
   return geometry->material_count ? geometry->materials->vertex : geometry->runs.vertex_count;
}

static void read_planes(const struct job *job, GLfloat planes[][MAX_STATE_SIZE])
{
   FOREACH_BIT (index, job->mesh.clip_distance_count ? job->enables & ENABLE_CLIP_PLANES : 0) {
      GLfloat *plane = *planes++, in_eye[4], inverse[MAX_STATE_SIZE];
      read_state_uniform(job->gl, STATE_CLIP_PLANE, index, plane);
      if (job->clip_vertex)
         continue;
      read_state_uniform(job->gl, STATE_PROJECTION_MATRIX + MATRIX_INVERSE, 0, inverse);
      memcpy(in_eye, plane, sizeof in_eye);
      memset(plane, 0, sizeof in_eye);
      for (unsigned i = 0; i < 16; i++)
         plane[i / 4] += in_eye[i % 4] * inverse[i];
   }
}

bool shade_vertices(struct job *job)
{
   size_t floats = (size_t)job->geometry.runs.vertex_count * job->mesh.stride;
   struct vertex_work work;
   work.job = job;
   job->mesh.vertices = work.vertices =
      floats <= INT32_MAX ? JOB_SCRATCH(job, SCRATCH_VERTICES, float, floats) : NULL;
   read_planes(job, work.planes);

   const struct own_vertex *own = job->variant->own_vertex;
   bool succeeded = work.vertices;
   for (work.first = 0; succeeded && work.first < job->geometry.runs.vertex_count;
        work.first = work.end) {
      work.end = next_material(job, work.first);
      succeeded = cpu_stage_begin(job->gl, job->vertex, own ? own->executable : job->executable);
      if (succeeded)
         pool_for((work.end - work.first - 1) / VERTICES_PER_JOB + 1, shade_batches, &work);
      cpu_stage_end(job->vertex);
   }
   return succeeded;
}

/* ---- To the host ---- */

bool has_roundable_flats(const struct job *job)
{
   for (unsigned column = 0; column < job->mesh.stride; column++) {
      for (unsigned i = 0; job->columns[column].is_rounded && i < job->runs.vertex_count; i++) {
         float value = mesh_vertex(&job->mesh, i)[column];
         if (fabsf(value) > ARB_LARGEST_FLAT || value != floorf(value))
            return false;
      }
   }
   return true;
}

static struct generic_arrays host_arrays_at(const struct job *job, const float *vertices)
{
   struct generic_arrays arrays = job->host_arrays;
   FOREACH_BIT (index, arrays.enabled) {
      struct array *array = &arrays.arrays[index];
      array->pointer = (const char *)vertices + (uintptr_t)array->pointer;
      array->stride = (GLsizei)(job->mesh.stride * sizeof(float));
   }
   return arrays;
}

static void send_vertex(const struct job *job, const struct generic_arrays *arrays, uint32_t index,
                        void(GLAPIENTRY *send_position)(const GLfloat *))
{
   GLfloat value[4];
   FOREACH_BIT (attribute, arrays->enabled & ~1u) {
      read_array_element(&arrays->arrays[attribute], index, value);
      host.glVertexAttrib4fv(attribute, value);
   }
   job->gl->generics.host_values_known &= ~arrays->enabled;
   job->gl->generics.touched |= arrays->enabled;
   read_array_element(&arrays->arrays[0], index, value);
   send_position(value);
}

void send_shaded_position(const struct job *job)
{
   static const GLfloat out_of_view[4] = {2, 2, 2, 1};
   struct generic_arrays arrays = host_arrays_at(job, job->mesh.vertices);
   if (job->variant->clips_on_cpu && is_clipped(&job->mesh, job->mesh.vertices))
      arrays.arrays[0].pointer = out_of_view;
   borrow_places(job->gl, arrays.enabled);
   send_vertex(job, &arrays, 0, send_raster_position);
}

/* The array for edge flags is the program's, so these go one by one. */
static void draw_with_edge_flags(const struct job *job, const struct mesh *mesh,
                                 const struct generic_arrays *arrays)
{
   GLboolean current = host_integer(GL_EDGE_FLAG);
   borrow_places(job->gl, arrays->enabled);
   host.glBegin(mesh->topology);
   for (unsigned i = 0; i < mesh->count; i++) {
      uint32_t index = mesh->indices ? mesh->indices[i] : i;
      host.glEdgeFlag(mesh_vertex(mesh, index)[mesh->edge_flag] != 0);
      send_vertex(job, arrays, index, host.glVertex4fv);
   }
   host.glEnd();
   host.glEdgeFlag(current);
}

/* Gives the positions an array without gaps, if there is memory for one. */
static void pack_positions(const struct job *job, const struct mesh *mesh, struct array *array)
{
   if (array->size != 4 || array->type != GL_FLOAT)
      return;
   size_t count = MAX2(mesh->count, job->runs.vertex_count);
   GLfloat *packed = JOB_SCRATCH(job, SCRATCH_POSITIONS, GLfloat, 4 * count);
   if (!packed)
      return;
   for (unsigned i = 0; i < mesh->count; i++) {
      size_t index = mesh->indices ? mesh->indices[i] : i;
      read_array_element(array, index, packed + 4 * index);
   }
   array->pointer = packed;
   array->stride = 4 * sizeof *packed;
}

struct shaded {
   const struct job *job;
   const struct mesh *mesh;
};

static void send_mesh(struct context *gl, const void *data, bool is_last)
{
   const struct job *job = ((const struct shaded *)data)->job;
   const struct mesh *mesh = ((const struct shaded *)data)->mesh;
   struct generic_arrays arrays = host_arrays_at(job, mesh->vertices);
   (void)is_last;
   if (mesh->edge_flag) {
      draw_with_edge_flags(job, mesh, &arrays);
      return;
   }
   if (host_has_fault(gl, FAULT_IGNORES_POSITION_STRIDE))
      pack_positions(job, mesh, &arrays.arrays[0]);
   send_layer_arrays(gl, &arrays);
   struct elements elements = layer_elements(mesh->indices, mesh->count, 0, job->runs.vertex_count);
   elements.has_range &= !job->repeats.keeps_order; /* which would take in all the vertices */
   send_elements(gl, mesh->topology, &elements);
}

/* The corner that gives a flat colour goes last. */
static void draw_one_by_one(const struct job *job, const struct mesh *mesh)
{
   uint32_t corners[4];
   struct mesh one = *mesh;
   one.topology = mesh_separate_topology(mesh);
   one.count = mesh_corner_count(mesh);
   one.indices = corners;
   for (unsigned primitive = 0, count = mesh_primitive_count(mesh); primitive < count;
        primitive++) {
      for (unsigned i = 0; i < one.count; i++)
         corners[i] = mesh_corner(mesh, primitive, (mesh_flat_corner(mesh) + 1 + i) % one.count);
      repeat(job->gl, job->repeats, send_mesh, &(struct shaded){job, &one});
   }
}

void draw_shaded(const struct job *job, const struct mesh *mesh)
{
   if (job->repeats.keeps_order && mesh->topology != TOPOLOGY_POLYGON)
      draw_one_by_one(job, mesh);
   else
      repeat(job->gl, job->repeats, send_mesh, &(struct shaded){job, mesh});
}

bool draw_apart(const struct job *job, const struct mesh *mesh)
{
   bool is_flat = variant_needs(job->variant, NEED_FLAT_COLORS);
   unsigned corners = mesh_corner_count(mesh), count = mesh_primitive_count(mesh);
   size_t floats = (size_t)count * corners * mesh->stride;
   if (!count || !corners)
      return true;
   float *to =
      floats <= INT32_MAX ? JOB_SCRATCH(job, SCRATCH_SEPARATE_VERTICES, float, floats) : NULL;
   if (!to)
      return false;
   struct mesh apart = {.topology = mesh_separate_topology(mesh),
                        .indices = NULL,
                        .count = count * corners,
                        .vertices = to,
                        .stride = mesh->stride,
                        .edge_flag = mesh->edge_flag};
   for (unsigned primitive = 0; primitive < count; primitive++) {
      const float *flat = mesh_vertex(mesh, mesh_corner(mesh, primitive, mesh_flat_corner(mesh)));
      for (unsigned corner = 0; corner < corners; corner++) {
         const float *vertex = mesh_vertex(mesh, mesh_corner(mesh, primitive, corner));
         for (unsigned i = 0; i < mesh->stride; i++)
            *to++ = job->columns[i].is_flat || (is_flat && job->columns[i].follows_shade_model)
                       ? flat[i]
                       : vertex[i];
      }
   }
   draw_shaded(job, &apart);
   return true;
}
