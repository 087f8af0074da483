/*
 * EXT_texture_filter_anisotropic. A pixel's footprint in a texture is an ellipse. Its width chooses
 * the level, and ordinary samples along its length are averaged.
 */
#include "runtime/lookup.h"
#include "runtime/sampler_cube.h"

struct footprint {
   vfloat lod;     /* before any bias */
   vfloat count;   /* of samples */
   vfloat step[3]; /* from each to the next, in the lookup's own coordinates */
};

VECTOR_INLINE struct footprint find_footprint(const struct unit *unit, struct point point,
                                              const union row *rows, unsigned lane)
{
   bool is_cube = unit->target == ARBSL_TEXTURE_CUBE;
   vfloat gradients[2][3], on_face[2][3];
   find_gradients(&point, rows, lane, is_cube, gradients);
   memcpy(on_face, gradients, sizeof on_face);
   if (is_cube)
      project_on_cube(point.at, on_face);

   /* The squares of the axes are the eigenvalues of the gradients' products with each other. */
   vfloat xx = dot_in_texels(unit, on_face[0], on_face[0]);
   vfloat yy = dot_in_texels(unit, on_face[1], on_face[1]);
   vfloat xy = dot_in_texels(unit, on_face[0], on_face[1]);
   vfloat mean = 0.5f * (xx + yy), lean = 0.5f * (xx - yy);
   vfloat spread = vsqrt(lean * lean + xy * xy), major = mean + spread;
   vfloat minor = greater(mean - spread, major / (unit->max_anisotropy * unit->max_anisotropy));

   /* A sample covers a texel at least, so a magnified lookup needs just one. */
   vfloat ratio =
      clamp(vsqrt(major / greater(minor, splat(1))), splat(1), splat(unit->max_anisotropy));
   /* The margin keeps rounding from adding a sample to a whole ratio. */
   struct footprint footprint = {.lod = lod_of_square(minor), .count = -vfloor(0x1p-7f - ratio)};

   /* The way across the screen that leads along the major axis. */
   vbool leans_to_x = is_less(yy, xx);
   vfloat x = choose(leans_to_x, spread + lean, xy), y = choose(leans_to_x, xy, spread - lean);
   /* The outer samples end where the footprint does. */
   vfloat scale = (1 - 1 / ratio) / ((footprint.count - 1) * vsqrt(x * x + y * y));
   vbool has_steps = is_less(splat(1), footprint.count);
   EACH_OF_3 (i)
      if (i < (int)texture_dimensions(unit->target))
         footprint.step[i] =
            choose(has_steps, (x * gradients[0][i] + y * gradients[1][i]) * scale, splat(0));
   return footprint;
}

void ISA_NAME(sample_anisotropic)(const struct texture_unit *base, unsigned form, union row *rows,
                                  unsigned first, unsigned end)
{
   const struct unit *unit = (const struct unit *)base;
   enum texture_lod kind = form & FORM_LOD_MASK;
   if (kind == LOD_EXPLICIT || form & (FORM_FETCH | FORM_SIZE)) {
      unit->isotropic.sample(base, form, rows, first, end);
      return;
   }

   union row sample[LOOKUP_ROWS], references;
   struct footprint footprints[BATCH_LANES / VECTOR_LANES];
   int most = 1;
   for (unsigned lane = first; lane < end; lane += VECTOR_LANES) {
      struct footprint *footprint = &footprints[lane / VECTOR_LANES];
      *footprint = find_footprint(unit, read_point(unit, form, rows, lane), rows, lane);
      while (any(is_less(splat(most), footprint->count)))
         most++;
      /* Each sample adds the sampler's own bias again. */
      vfloat given = ROW_AT(rows[ROW_LOD], lane);
      ROW_AT(sample[ROW_LOD], lane) =
         footprint->lod + (find_bias(unit, kind, given) - find_bias(unit, LOD_EXPLICIT, given));
      ROW_AT(references, lane) = ROW_AT(rows[ROW_Q], lane);
   }

   for (int index = 0; index < most; index++) {
      for (unsigned lane = first; lane < end; lane += VECTOR_LANES) {
         const struct footprint *footprint = &footprints[lane / VECTOR_LANES];
         vfloat steps = (float)index - 0.5f * (footprint->count - 1);
         EACH_OF_3 (i)
            ROW_AT(sample[ROW_S + i], lane) =
               mad(steps, footprint->step[i], ROW_AT(rows[ROW_S + i], lane));
         ROW_AT(sample[ROW_Q], lane) = ROW_AT(references, lane);
      }
      unit->isotropic.sample(base, (form & ~FORM_LOD_MASK) | LOD_EXPLICIT, sample, first, end);
      /* A running mean leaves samples that are all alike as they are. */
      for (unsigned lane = first; lane < end; lane += VECTOR_LANES) {
         vbool counts = is_less(splat(index), footprints[lane / VECTOR_LANES].count);
         EACH_OF_4 (i) {
            if (!wants(form, i))
               continue;
            vfloat value = ROW_AT(sample[ROW_TEXEL + i], lane);
            vfloat mean = ROW_AT(rows[ROW_TEXEL + i], lane);
            ROW_AT(rows[ROW_TEXEL + i], lane) =
               index ? choose(counts, lerp(mean, value, splat(1.0f / (float)(index + 1))), mean)
                     : value;
         }
      }
   }
}
