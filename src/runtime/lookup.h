/* What every kind of texture lookup needs: its operands, its level of detail, and its result. */
#ifndef RUNTIME_LOOKUP_H
#define RUNTIME_LOOKUP_H

#include "compiler/operations.h"
#include "runtime/filter.h"

enum { MAX_LOD_BIAS = 16 };

/* As struct texture_unit's `sample`, for any complete unit. */
ISA_DECLARE(void, sample_any,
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

/* Exact at powers of two and linear between them, which is how drivers find a level too. */
VECTOR_INLINE vfloat rough_log2(vfloat a)
{
   return to_float((vint)a - (vint)splat(1)) * 0x1p-23f;
}

VECTOR_INLINE vfloat find_lod(const struct unit *unit, unsigned form, vfloat given,
                              vfloat (*gradients)[3])
{
   enum texture_lod kind = form & FORM_LOD_MASK;
   vfloat lod = given;
   if (kind != LOD_EXPLICIT) {
      vfloat squares[2] = {0};
      EACH_OF_3 (i) {
         if (i == 2 && unit->target != ARBSL_TEXTURE_3D)
            break;
         EACH_OF_2 (way) {
            vfloat texels = gradients[way][i] * unit->levels->scale[i];
            squares[way] = mad(texels, texels, squares[way]);
         }
      }
      lod = 0.5f * rough_log2(greater(squares[0], squares[1]));
   }
   vfloat bias = kind == LOD_BIAS ? given + unit->lod_bias : splat(unit->lod_bias);
   lod += clamp(bias, splat(-MAX_LOD_BIAS), splat(MAX_LOD_BIAS));
   return clamp(lod, splat(unit->min_lod), splat(unit->max_lod));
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
   /* The channels that get the depth. */
   static const unsigned masks[] = {[ARBSL_DEPTH_LUMINANCE] = 0x7,
                                    [ARBSL_DEPTH_INTENSITY] = 0xf,
                                    [ARBSL_DEPTH_ALPHA] = 0x8,
                                    [ARBSL_DEPTH_RED] = 0x1};
   vfloat depth = color->channels[0];
   EACH_OF_4 (i)
      color->channels[i] = masks[mode] >> i & 1 ? depth : splat(i == 3);
}

#endif
