/* What every kind of texture lookup needs: its operands, its level of detail, and its result. */
#ifndef RUNTIME_LOOKUP_H
#define RUNTIME_LOOKUP_H

#include "compiler/operations.h"
#include "runtime/filter.h"

/* As struct texture_unit's `sample`, for any complete unit. */
ISA_DECLARE(void, sample_any,
            (const struct texture_unit *base, unsigned form, union row *rows, unsigned first,
             unsigned end));
/* Likewise, through the unit's `isotropic`. */
ISA_DECLARE(void, sample_anisotropic,
            (const struct texture_unit *base, unsigned form, union row *rows, unsigned first,
             unsigned end));
/* As unit_choose_code(), for a unit that is_plain() accepts. */
ISA_DECLARE(void, unit_choose_plain_code, (struct unit * unit));

/* ---- The level of detail (section 3.8.8) ---- */

VECTOR_INLINE void find_gradients(const struct point *point, const union row *rows, unsigned lane,
                                  bool is_cube, vfloat (*gradients)[3])
{
   EACH_OF_3 (i) {
      /* But on a cube, a quad's lanes get the same ones, so that they mostly use the same level. */
      vfloat v = point->at[i], first = QUAD_SHUFFLE(v, 0, 0, 0, 0);
      vfloat per_x = is_cube ? ddx(v) : QUAD_SHUFFLE(v, 1, 1, 1, 1) - first;
      vfloat per_y = is_cube ? ddy(v) : QUAD_SHUFFLE(v, 2, 2, 2, 2) - first;
      bool are_given = (point->form & FORM_LOD_MASK) == LOD_GRADIENT;
      gradients[0][i] = are_given ? ROW_AT(rows[ROW_DX + i], lane) : per_x;
      gradients[1][i] = are_given ? ROW_AT(rows[ROW_DY + i], lane) : per_y;
   }
}

/*
 * Half the logarithm: exact at powers of two and linear between them. Drivers find a level so too,
 * and a picture must not change when its shader moves to the CPU.
 */
VECTOR_INLINE vfloat lod_of_square(vfloat square)
{
   return to_float(((vint)square & INT32_MAX) - (vint)splat(1)) * 0x1p-24f;
}

/* The product of two gradients, in texels of the base level. */
VECTOR_INLINE vfloat dot_in_texels(const struct unit *unit, const vfloat *a, const vfloat *b)
{
   vfloat sum = {0};
   EACH_OF_3 (i)
      if (i < 2 || unit->target == ARBSL_TEXTURE_3D)
         sum = mad(a[i] * unit->levels->scale[i], b[i] * unit->levels->scale[i], sum);
   return sum;
}

VECTOR_INLINE vfloat find_bias(const struct unit *unit, enum texture_lod kind, vfloat given)
{
   vfloat bias = kind == LOD_BIAS ? given + unit->lod_bias : splat(unit->lod_bias);
   return clamp(bias, splat(-MAX_LOD_BIAS), splat(MAX_LOD_BIAS));
}

VECTOR_INLINE vfloat find_lod(const struct unit *unit, unsigned form, vfloat given,
                              vfloat (*gradients)[3])
{
   enum texture_lod kind = form & FORM_LOD_MASK;
   vfloat lod = given;
   if (kind != LOD_EXPLICIT)
      lod = lod_of_square(greater(dot_in_texels(unit, gradients[0], gradients[0]),
                                  dot_in_texels(unit, gradients[1], gradients[1])));
   return clamp(lod + find_bias(unit, kind, given), splat(unit->min_lod), splat(unit->max_lod));
}

/* ---- Levels ---- */

VECTOR_INLINE struct image image_of(const struct level *level)
{
   return (struct image){{splat(level->size[0]), splat(level->size[1]), splat(level->size[2])},
                         splat_int(level->start)};
}

VECTOR_INLINE struct image find_images(const struct unit *unit, vint levels)
{
   if (!any(vnot(is_equal_int(levels, splat_int(levels[0])))))
      return image_of(&unit->levels[levels[0]]);
   struct image image;
   vfloat shrink = (vfloat)((127 - levels) << 23);
   EACH_OF_3 (i)
      image.size[i] = greater(vfloor(shrink * (float)unit->levels->size[i]), splat(1));
   image.start = gather(&unit->levels->start, levels * (int)(sizeof(struct level) / sizeof(int)));
   return image;
}

VECTOR_INLINE vfloat within_levels(const struct unit *unit, vfloat lod)
{
   return clamp(lod, splat(0), splat(unit->last_level));
}

/* The only level to filter, or the larger of two. */
VECTOR_INLINE vfloat first_level(const struct unit *unit, vfloat lod)
{
   return unit->mipmap == ARBSL_MIPMAP_LINEAR ? vfloor(lod) : -vfloor(0.5f - lod);
}

/* ---- Operands and results ---- */

VECTOR_INLINE struct point read_point(const struct unit *unit, unsigned form, const union row *rows,
                                      unsigned lane)
{
   vfloat t = unit->target == ARBSL_TEXTURE_1D || unit->target == ARBSL_TEXTURE_1D_ARRAY
                 ? splat(0)
                 : ROW_AT(rows[ROW_T], lane);
   vfloat r = ROW_AT(rows[ROW_R], lane);
   return (struct point){{ROW_AT(rows[ROW_S], lane), t, r}, r, form};
}

VECTOR_INLINE void write_color(const struct color *color, unsigned form, union row *rows,
                               unsigned lane)
{
   EACH_OF_4 (i)
      if (wants(form, i))
         ROW_AT(rows[ROW_TEXEL + i], lane) = color->channels[i];
}

VECTOR_INLINE void spread_depth(enum arbsl_depth_mode mode, struct color *color)
{
   vfloat depth = color->channels[0];
   EACH_OF_4 (i)
      color->channels[i] = depth_channels(mode) >> i & 1 ? depth : splat(i == 3);
}

#endif
