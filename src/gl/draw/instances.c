#include "gl/draw/instances.h"

#include <stdlib.h>

#include "compiler/program.h"
#include "gl/context.h"
#include "gl/draw/variant.h"

/* ---- Instances: each is a draw, in which the arrays that have a divisor are constants ---- */

void layer_glVertexAttribDivisor(struct context *gl, GLuint index, GLuint divisor)
{
   struct array_set *set = &gl->vertex_arrays.bound->set;
   if (!require(gl, index < GENERIC_COUNT, GL_INVALID_VALUE))
      return;
   set->divisors[index] = divisor;
   assign_bits(&set->divided, 1u << index, divisor ? ~0u : 0);
}

static bool load_constant(struct context *gl, struct vertex_arrays *arrays, unsigned attribute,
                          GLint element)
{
   struct fetched_elements fetched;
   arrays->enabled = 1u << attribute;
   if (!fetch_elements(gl, &(struct elements){.first = element, .count = 1}, arrays, ~0u, &fetched))
      return false;
   struct array *array = &fetched.arrays.arrays[attribute];
   array->symmetric = host_has_fault(gl, FAULT_SCALES_SYMMETRICALLY);
   read_array_element(array, 0, gl->generics.values[attribute]);
   return true;
}

static void set_instance_id(struct context *gl, GLint instance)
{
   struct executable *executable = shader_state_executable(&gl->shader);
   if (executable && executable->program->has_instance_uniform)
      executable_store(executable, executable->program->uniform_count - 1, &instance, 1);
}

static bool draw_instance(struct context *gl, const struct draw *call, unsigned constants)
{
   const struct variant *last = gl->last_draw.variant;
   if (last && last->stages[ARBSL_STAGE_VERTEX].program.name)
      send_generic_values(gl, &last->generics, constants);
   else
      gl->last_draw.variant = NULL;
   return repeat_draw(gl, call) || draw(gl, call);
}

static void draw_with_divisors(struct context *gl, const struct draw *call, GLsizei count,
                               unsigned divided)
{
   struct array_set *set = &gl->vertex_arrays.bound->set;
   struct vertex_arrays arrays;
   GLfloat own_values[GENERIC_COUNT][4];
   find_vertex_arrays(gl, &arrays);
   memcpy(own_values, gl->generics.values, sizeof own_values);
   set->enabled &= ~divided;
   gl->generics.staging.first_is_constant = divided & 1;
   gl->last_draw.variant = NULL;

   bool succeeded = true;
   for (GLsizei instance = 0; succeeded && instance < count; instance++) {
      FOREACH_BIT (i, divided)
         if (!((GLuint)instance % set->divisors[i]))
            succeeded &=
               load_constant(gl, &arrays, i, (GLint)((GLuint)instance / set->divisors[i]));
      set_instance_id(gl, instance);
      succeeded = succeeded && draw_instance(gl, call, divided);
   }

   gl->last_draw.variant = NULL;
   gl->generics.staging.first_is_constant = false;
   set->enabled |= divided;
   memcpy(gl->generics.values, own_values, sizeof own_values);
}

void draw_instances(struct context *gl, const struct draw *call, GLsizei count)
{
   unsigned divided = gl->vertex_arrays.bound->set.divided;
   if (divided && (divided &= readable_arrays(gl))) {
      draw_with_divisors(gl, call, count, divided);
   } else {
      GLsizei drawn = 0;
      while (drawn < count && (repeat_draw(gl, call) || draw(gl, call)) && ++drawn < count)
         set_instance_id(gl, drawn);
   }
   if (count > 1) /* for every other kind of draw */
      set_instance_id(gl, 0);
}

/* ---- Base vertices ---- */

static void move_arrays(struct context *gl, GLint elements)
{
   struct array_set *set = &gl->vertex_arrays.bound->set;
   FOREACH_BIT (i, readable_arrays(gl) & ~set->divided) {
      struct array *array = &set->arrays[i];
      size_t stride = array->stride ? (size_t)array->stride : array->size * type_size(array->type);
      array->pointer = (const void *)((uintptr_t)array->pointer + (uintptr_t)elements * stride);
   }
   gl->last_draw.variant = NULL;
}

/* An array cannot start before its buffer does, so for a negative base the indices change. */
static uint32_t *rebase_indices(struct context *gl, GLint base, struct elements *elements)
{
   struct fetched_elements fetched;
   if (!fetch_elements(gl, elements, &(struct vertex_arrays){0}, 0, &fetched))
      return NULL;
   uint32_t *indices = calloc(fetched.count, sizeof *indices);
   if (!require(gl, indices, GL_OUT_OF_MEMORY))
      return NULL;
   for (size_t i = 0; i < fetched.count; i++)
      indices[i] = (uint32_t)MAX2((int64_t)fetched.indices[i] + fetched.lowest + base, 0);
   *elements = (struct elements){
      .count = (GLsizei)fetched.count, .index_type = GL_UNSIGNED_INT, .indices = indices};
   return indices;
}

bool begin_base_vertex(struct context *gl, GLint base, struct elements *elements,
                       struct rebasing *rebasing)
{
   struct array_set *set = &gl->vertex_arrays.bound->set;
   *rebasing = (struct rebasing){.base = base, .index_buffer = set->indices};
   if (base > 0) {
      move_arrays(gl, elements->base_vertex = base);
   } else if (base < 0) {
      if (!(rebasing->indices = rebase_indices(gl, base, elements)))
         return false;
      set->indices = NULL;
   }
   return true;
}

void end_base_vertex(struct context *gl, const struct rebasing *rebasing)
{
   if (rebasing->base > 0)
      move_arrays(gl, -rebasing->base);
   gl->vertex_arrays.bound->set.indices = rebasing->index_buffer;
   free(rebasing->indices);
}
