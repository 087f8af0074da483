#include "gl/texture/resample.h"

#include <math.h>
#include <stdlib.h>

#include "gl/context.h"

struct tap {
   size_t texels[2]; /* offsets, along this axis alone */
   float weight;     /* of the second */
};

struct resampler {
   const void *from;
   unsigned channels;
   bool holds_floats, is_srgb;
   float values[2][256]; /* of the bytes of a colour, and of an alpha */
};

static struct tap find_tap(const struct resampling *how, unsigned axis, GLsizei size, GLsizei index,
                           size_t stride)
{
   double place = (index + 0.5) * how->steps[axis] - 0.5, first = floor(place);
   double flat = fmin(how->plateau * how->steps[axis], 0.5), beyond = place - first;
   double weight = flat < 0.5 ? (beyond - flat) / (1 - 2 * flat) : beyond >= 0.5;
   struct tap tap = {.weight = (float)fmin(fmax(weight, 0), 1)};
   for (int i = 0; i < 2; i++) {
      GLsizei texel = (GLsizei)first + i;
      tap.texels[i] =
         stride * (how->repeats[axis] ? (texel + size) % size : MAX2(MIN2(texel, size - 1), 0));
   }
   return tap;
}

static void add_texel(const struct resampler *r, size_t texel, float weight, float sum[4])
{
   for (size_t i = 0, at = texel * r->channels; i < r->channels; i++, at++)
      sum[i] += weight * (r->holds_floats ? ((const float *)r->from)[at]
                                          : r->values[i == 3][((const GLubyte *)r->from)[at]]);
}

static void filter(const struct resampler *r, const struct tap *x, const struct tap *y,
                   const struct tap *z, float sum[4])
{
   for (unsigned k = 0; k <= (z->weight > 0); k++) {
      for (unsigned j = 0; j <= (y->weight > 0); j++) {
         float weight = (k ? z->weight : 1 - z->weight) * (j ? y->weight : 1 - y->weight);
         size_t row = z->texels[k] + y->texels[j];
         add_texel(r, row + x->texels[0], weight * (1 - x->weight), sum);
         if (x->weight > 0)
            add_texel(r, row + x->texels[1], weight * x->weight, sum);
      }
   }
}

static void store(const struct resampler *r, const float sum[4], void *to, size_t texel)
{
   if (r->holds_floats)
      memcpy((float *)to + texel * r->channels, sum, r->channels * sizeof *sum);
   for (size_t i = 0; !r->holds_floats && i < 4; i++)
      ((GLubyte *)to)[4 * texel + i] =
         (GLubyte)(255 * (r->is_srgb && i < 3 ? encode_srgb(sum[i]) : sum[i]) + 0.5f);
}

bool resample(struct context *gl, const struct pixels *from, const struct resampling *how,
              const struct pixels *to)
{
   const GLsizei *size = to->size;
   struct tap *all = calloc((size_t)size[0] + size[1] + size[2], sizeof *all), *taps[AXES];
   if (!require(gl, all, GL_OUT_OF_MEMORY))
      return false;
   for (size_t axis = 0, stride = 1, used = 0; axis < AXES; stride *= from->size[axis++]) {
      taps[axis] = all + used;
      for (GLsizei i = 0; i < size[axis]; i++)
         all[used++] = find_tap(how, axis, from->size[axis], i, stride);
   }
   struct resampler r = {.from = from->pointer,
                         .channels = from->format == GL_RGBA ? 4 : 1,
                         .holds_floats = from->type == GL_FLOAT,
                         .is_srgb = how->is_srgb};
   for (unsigned byte = 0; byte < 256; byte++) {
      r.values[1][byte] = (float)byte / 255;
      r.values[0][byte] = r.is_srgb ? decode_srgb(r.values[1][byte]) : r.values[1][byte];
   }
   size_t texel = 0;
   for (GLsizei z = 0; z < size[2]; z++) {
      for (GLsizei y = 0; y < size[1]; y++) {
         for (GLsizei x = 0; x < size[0]; x++) {
            float sum[4] = {0};
            filter(&r, &taps[0][x], &taps[1][y], &taps[2][z], sum);
            store(&r, sum, to->pointer, texel++);
         }
      }
   }
   free(all);
   return true;
}
