/* Gives each triangle vertices of its own, with the gradients that derivatives are made from. */
#include <math.h>

#include "gl/fallback/job.h"

/* Along one axis of the window: how much each corner's share of a value over w changes. */
static void find_weights(const struct job *job, const float *const corners[3], unsigned axis,
                         double weights[3])
{
   double scale = mesh_turn(corners[0], corners[1], corners[2]) * job->settings->viewport[2 + axis];
   for (unsigned i = 0; i < 3; i++) {
      const float *a = corners[(i + 1) % 3], *b = corners[(i + 2) % 3];
      double minor = (double)a[!axis] * b[3] - (double)b[!axis] * a[3];
      weights[i] = (axis ? -2 : 2) * minor / scale;
   }
}

static void fill_triangle(const struct job *job, const float *const corners[3], float *to)
{
   size_t stride = job->mesh.stride;
   double weights[2][3];
   for (unsigned axis = 0; axis < 2; axis++)
      find_weights(job, corners, axis, weights[axis]);
   for (unsigned corner = 0; corner < 3; corner++, to += stride) {
      memcpy(to, corners[corner], stride * sizeof *to);
      for (unsigned i = 0; i < stride; i++) {
         enum arb_gradient_kind kind = job->columns[i].gradient_kind;
         if (!job->columns[i].is_gradient)
            continue;
         double slope = 0;
         for (unsigned other = 0; kind != ARB_GRADIENT_FACTOR && other < 3; other++)
            slope += weights[kind == ARB_GRADIENT_Y][other] * ((double)corners[other][i] - to[i]);
         to[i] = kind == ARB_GRADIENT_FACTOR ? to[3] : isfinite((float)slope) ? (float)slope : 0;
      }
   }
}

bool add_gradients(struct job *job)
{
   struct mesh *mesh = &job->mesh;
   unsigned primitives = mesh_primitive_count(mesh);
   unsigned triangles = primitives ? mesh_corner_count(mesh) - 2 : 0;
   uint64_t count = (uint64_t)3 * triangles * primitives;
   float *vertices = count * mesh->stride < INT32_MAX
                        ? JOB_SCRATCH(job, SCRATCH_GRADIENTS, float, count * mesh->stride + 1)
                        : NULL;
   if (!vertices)
      return false;
   float *to = vertices;
   for (unsigned primitive = 0; primitive < primitives; primitive++) {
      for (unsigned triangle = 0; triangle < triangles;
           triangle++, to += (size_t)3 * mesh->stride) {
         unsigned numbers[3];
         const float *corners[3];
         mesh_triangle(mesh, triangle, numbers);
         for (unsigned i = 0; i < 3; i++)
            corners[i] = mesh_vertex(mesh, mesh_corner(mesh, primitive, numbers[i]));
         fill_triangle(job, corners, to);
      }
   }
   mesh->topology = TOPOLOGY_TRIANGLES;
   mesh->indices = NULL;
   mesh->vertices = vertices;
   mesh->count = job->runs.vertex_count = (unsigned)count;
   job->avoids_indices = false;
   return true;
}
