#include "runtime/raster/rivals.h"

#include <math.h>

/* In pixels: how far from their joint two lines may both be near a pixel, beside their width. */
#define JOINT_REACH 2.0f

enum { SAMPLES = 3 }; /* the pixel, and those after it along x and y */

struct sample {
   float linear[LINEAR_COUNT];
};

static struct sample sample_at(const struct interpolants *shape, int x, int y)
{
   struct sample sample;
   for (unsigned i = 0; i < LINEAR_COUNT; i++)
      sample.linear[i] = shape->at_xy[i] + shape->per_x[i] * ((float)x + 0.5f - shape->x) +
                         shape->per_y[i] * ((float)y + 0.5f - shape->y);
   return sample;
}

/* Zero for an input that depends on the pixel alone. */
static float input_value(const struct mesh *mesh, const struct interpolants *shape,
                         const struct fragment_input *input, const struct sample *at)
{
   const float *floats = mesh->vertices + input->offsets[shape->face];
   switch (input->source) {
   case SOURCE_SMOOTH: {
      float first = floats[shape->vertices[0]];
      return first + (at->linear[LINEAR_WEIGHT_1] * (floats[shape->vertices[1]] - first) +
                      at->linear[LINEAR_WEIGHT_2] * (floats[shape->vertices[2]] - first)) /
                        at->linear[LINEAR_INVERSE_W];
   }
   case SOURCE_FLAT:
      return floats[shape->flat_vertex];
   case SOURCE_WINDOW:
      return input->component < 2 ? 0 : at->linear[LINEAR_Z + input->component - 2];
   case SOURCE_FACING:
      return shape->face;
   default:
      return 0;
   }
}

/* Most lines have one colour, which is quicker to see than to interpolate. */
static bool have_one_value(const struct canvas *canvas, const struct interpolants *a,
                           const struct interpolants *b)
{
   const struct shading *shading = canvas->shading;
   for (unsigned i = 0; i < shading->input_count; i++) {
      const struct fragment_input *input = &shading->inputs[i];
      const float *floats = canvas->mesh->vertices + input->offsets[a->face];
      if (input->source != SOURCE_SMOOTH || a->face != b->face)
         return false;
      for (unsigned corner = 0; corner < 3; corner++)
         if (floats[a->vertices[corner]] != floats[a->vertices[0]] ||
             floats[b->vertices[corner]] != floats[a->vertices[0]])
            return false;
   }
   return true;
}

static bool share_a_corner(const struct mesh *mesh, const struct interpolants *a,
                           const struct interpolants *b)
{
   bool share = false;
   for (unsigned i = 0; i < 3 * 3; i++) {
      const float *first = mesh->vertices + a->vertices[i / 3];
      const float *second = mesh->vertices + b->vertices[i % 3];
      share |= first[0] == second[0] && first[1] == second[1] && first[3] == second[3];
   }
   return share;
}

bool shapes_differ(const struct canvas *canvas, const struct shape *a, const struct shape *b, int x,
                   int y)
{
   const struct interpolants *shapes[] = {&a->interpolants, &b->interpolants};
   if (canvas->shading->has_other_inputs)
      return !share_a_corner(canvas->mesh, shapes[0], shapes[1]);
   if (have_one_value(canvas, shapes[0], shapes[1]))
      return false;
   struct sample samples[2][SAMPLES];
   for (unsigned which = 0; which < 2; which++)
      for (unsigned i = 0; i < SAMPLES; i++)
         samples[which][i] = sample_at(shapes[which], x + (i == 1), y + (i == 2));

   float reach = a->is_line || b->is_line ? JOINT_REACH + canvas->state->line_width / 2 : 1;
   const struct shading *shading = canvas->shading;
   for (unsigned input = 0; input < shading->input_count; input++) {
      float values[2][SAMPLES], change = 0;
      for (unsigned which = 0; which < 2; which++) {
         for (unsigned i = 0; i < SAMPLES; i++) {
            values[which][i] = input_value(canvas->mesh, shapes[which], &shading->inputs[input],
                                           &samples[which][i]);
            change += fabsf(values[which][i] - values[which][0]);
         }
      }
      if (fabsf(values[0][0] - values[1][0]) > reach * change)
         return true;
   }
   return false;
}

bool shapes_tie(const struct canvas *canvas, const struct shape *a, const struct shape *b, int x,
                int y, float doubt)
{
   const struct interpolants *first = &a->interpolants, *second = &b->interpolants;
   float tilt = fabsf(first->per_x[LINEAR_Z] - second->per_x[LINEAR_Z]) +
                fabsf(first->per_y[LINEAR_Z] - second->per_y[LINEAR_Z]);
   /* Every rasteriser gives the same depth twice for the same plane, and then the order decides. */
   bool is_same_plane =
      !tilt && sample_at(first, x, y).linear[LINEAR_Z] == sample_at(second, x, y).linear[LINEAR_Z];
   return tilt <= doubt && !is_same_plane && shapes_differ(canvas, a, b, x, y);
}
