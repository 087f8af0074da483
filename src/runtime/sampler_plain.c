/* The quick way through the lookups that most shaders make. */
#include "runtime/lookup.h"

/*
 * One vector's lookup in one level. Its steps each wait for the one before, and the CPU does not
 * look far enough ahead to overlap whole lookups. So a group of taps takes each step together.
 */
struct tap {
   vfloat at[2], levels;
   vint places[2], indices, texels[4];
   vfloat weights[2];
   const struct level *level; /* that of all lanes, or NULL */
   bool is_direct;            /* the indices lead to its texels, which are not fetched yet */
};

enum { GROUP_SIZE = 8 };

VECTOR_INLINE void aim_tap(const struct wrapping *wrap, bool is_linear, bool has_bytes,
                           struct tap *tap, const struct level *level)
{
   vuint places[2], margins = {0};
   EACH_OF_2 (axis) {
      vfloat scale = splat(level->scale[axis]);
      if (is_linear && wrap[axis].masks) {
         places[axis] = (vuint)mask_place(tap->at[axis], scale, &tap->weights[axis]);
      } else {
         vfloat u = mad(fold(&wrap[axis], tap->at[axis]), scale, splat(is_linear ? -0.5f : 0));
         if (is_linear && has_bytes)
            u = snap_to_weights(u);
         places[axis] = (vuint)to_int(vfloor(u));
         tap->weights[axis] = u - vfloor(u);
      }
      margins |= places[axis] | (level->size[axis] - 1 - is_linear - places[axis]);
      if (VECTOR_LANES == 16)
         tap->places[axis] = (vint)places[axis];
   }
   tap->indices = (vint)(places[1] * level->pitch + places[0]);
   tap->is_direct = !any(is_less_int((vint)margins, splat_int(0)));
}

VECTOR_INLINE void aim_at_levels(const struct unit *unit, bool is_linear, struct tap *tap,
                                 vfloat levels)
{
   tap->levels = levels;
   tap->level = &unit->levels[(int)levels[0]];
   aim_tap(unit->wrap, is_linear, unit->format == ARBSL_FORMAT_RGBA8, tap, tap->level);
   if (any(vnot(is_equal(levels, splat(levels[0]))))) {
      tap->level = NULL;
      tap->is_direct = false;
   }
}

static NOINLINE void fetch_anywhere(const struct unit *unit, bool is_linear, struct tap *tap)
{
   struct image image = tap->level ? image_of(tap->level) : find_images(unit, to_int(tap->levels));
   /* Any format but that of bytes is fetched as depths are. */
   const struct traits traits = {unit->format == ARBSL_FORMAT_RGBA8 ? ARBSL_FORMAT_RGBA8
                                                                    : ARBSL_FORMAT_DEPTH32F,
                                 .has_border = true};
   struct span spans[2];
   EACH_OF_2 (axis) {
      spans[axis] = locate(unit, traits, is_linear, axis, tap->at[axis], image.size[axis]);
      tap->weights[axis] = spans[axis].weight;
   }
   fetch(unit, traits, is_linear, &image, &spans[0], &spans[1], splat(0), tap->texels);
   EACH_OF_4 (i)
      if (unit->has_border && (is_linear || !i))
         tap->texels[i] = choose_int(spans[0].is_border[i % 2] | spans[1].is_border[i / 2],
                                     splat_int(unit->border_word), tap->texels[i]);
}

VECTOR_INLINE void fetch_taps(const struct unit *unit, bool is_linear, struct tap *taps,
                              unsigned count)
{
   for (struct tap *tap = taps; tap < taps + count; tap++)
      if (!tap->is_direct)
         fetch_anywhere(unit, is_linear, tap);
      else if (load_window(unit->words, tap->level, tap->places, is_linear ? 4 : 1, tap->texels))
         tap->is_direct = false;
}

VECTOR_INLINE void read_texels(const struct unit *unit, bool is_linear, const struct tap *tap,
                               vint *texels)
{
   EACH_OF_2 (row) {
      if (row > is_linear)
         break;
      if (__builtin_expect(tap->is_direct, VECTOR_LANES < 16))
         load_pairs_at(unit->words + tap->level->start + row * tap->level->pitch,
                       (const unsigned *)&tap->indices, &texels[2 * row]);
      else
         EACH_OF_2 (i)
            texels[2 * row + i] = tap->texels[2 * row + i];
   }
}

VECTOR_INLINE struct color blend_tap(const struct unit *unit, enum arbsl_texture_format format,
                                     bool is_linear, unsigned form, const struct tap *tap,
                                     const union row *rows, unsigned lane)
{
   vint texels[4] = {0};
   read_texels(unit, is_linear, tap, texels);
   struct color color = {0};
   bool is_depth = format == ARBSL_FORMAT_DEPTH32F;
   struct point point =
      read_point(unit, is_depth ? (form & FORM_SHADOW) | FORM_RED : form, rows, lane);
   blend(unit, (struct traits){.format = format}, is_linear, &point,
         &(struct span){.weight = tap->weights[0]}, &(struct span){.weight = tap->weights[1]},
         texels, (vbool){0}, &color);
   if (is_depth)
      spread_depth(unit->depth_mode, &color);
   return color;
}

/* `lods` is NULL for a first level; a second is mixed into the rows by their fractions. */
VECTOR_INLINE void blend_as(const struct unit *unit, enum arbsl_texture_format format,
                            bool is_linear, unsigned form, const struct tap *taps,
                            const vfloat *lods, union row *rows, unsigned first, unsigned count)
{
   for (unsigned i = 0, lane = first; i < count; i++, lane += VECTOR_LANES) {
      struct color color = blend_tap(unit, format, is_linear, form, &taps[i], rows, lane);
      EACH_OF_4 (k)
         if (lods)
            color.channels[k] = lerp(ROW_AT(rows[ROW_TEXEL + k], lane), color.channels[k],
                                     lods[i] - vfloor(lods[i]));
      write_color(&color, form, rows, lane);
   }
}

VECTOR_INLINE void filter_taps(const struct unit *unit, bool is_linear, unsigned form,
                               struct tap *taps, const vfloat *lods, union row *rows,
                               unsigned first, unsigned count)
{
   fetch_taps(unit, is_linear, taps, count);
   if (unit->format == ARBSL_FORMAT_RGBA8 && (form & FORM_ALL_CHANNELS) == FORM_ALL_CHANNELS)
      blend_as(unit, ARBSL_FORMAT_RGBA8, is_linear, FORM_ALL_CHANNELS, taps, lods, rows, first,
               count);
   else if (unit->format == ARBSL_FORMAT_RGBA8)
      blend_as(unit, ARBSL_FORMAT_RGBA8, is_linear, form, taps, lods, rows, first, count);
   else if (unit->format == ARBSL_FORMAT_DEPTH32F)
      blend_as(unit, ARBSL_FORMAT_DEPTH32F, is_linear, form, taps, lods, rows, first, count);
   else
      blend_as(unit, ARBSL_FORMAT_SRGB8_ALPHA8, is_linear, form, taps, lods, rows, first, count);
}

VECTOR_INLINE void place_tap(struct tap *tap, struct point point)
{
   tap->at[0] = point.at[0];
   tap->at[1] = point.at[1];
}

VECTOR_INLINE void sample_first_level(const struct unit *unit, bool is_linear, unsigned form,
                                      union row *rows, unsigned first, unsigned count)
{
   struct tap taps[GROUP_SIZE];
   /* The compiler knows that no store changes these copies. */
   const struct level level = *unit->levels;
   const struct wrapping wrap[2] = {unit->wrap[0], unit->wrap[1]};
   for (unsigned i = 0; i < count; i++) {
      place_tap(&taps[i], read_point(unit, form, rows, first + i * VECTOR_LANES));
      taps[i].level = unit->levels;
      aim_tap(wrap, is_linear, unit->format == ARBSL_FORMAT_RGBA8, &taps[i], &level);
   }
   filter_taps(unit, is_linear, form, taps, NULL, rows, first, count);
}

VECTOR_INLINE void sample_levels(const struct unit *unit, bool is_linear, unsigned form,
                                 union row *rows, unsigned first, unsigned count)
{
   struct tap taps[GROUP_SIZE];
   vfloat lods[GROUP_SIZE];
   vbool is_between = {0};
   for (unsigned i = 0, lane = first; i < count; i++, lane += VECTOR_LANES) {
      struct point point = read_point(unit, form, rows, lane);
      vfloat gradients[2][3];
      place_tap(&taps[i], point);
      find_gradients(&point, rows, lane, false, gradients);
      lods[i] = within_levels(unit, find_lod(unit, form, ROW_AT(rows[ROW_LOD], lane), gradients));
   }
   for (unsigned i = 0; i < count; i++) {
      aim_at_levels(unit, is_linear, &taps[i], first_level(unit, lods[i]));
      is_between |= is_less(taps[i].levels, lods[i]);
   }
   filter_taps(unit, is_linear, form, taps, NULL, rows, first, count);
   if (unit->mipmap != ARBSL_MIPMAP_LINEAR || !any(is_between))
      return;
   for (unsigned i = 0; i < count; i++)
      aim_at_levels(unit, is_linear, &taps[i], within_levels(unit, taps[i].levels + 1));
   filter_taps(unit, is_linear, form, taps, lods, rows, first, count);
}

/* Each is a function of its own, so that it sets up no more than it needs. */
#define SAMPLER(name, sample_group, is_linear)                                       \
   static void name(const struct texture_unit *base, unsigned form, union row *rows, \
                    unsigned first, unsigned end)                                    \
   {                                                                                 \
      if (form & (FORM_FETCH | FORM_SIZE | FORM_ALL_OFFSETS))                        \
         ISA_NAME(sample_any)(base, form, rows, first, end);                         \
      else                                                                           \
         for (; first < end; first += GROUP_SIZE * VECTOR_LANES)                     \
            sample_group((const struct unit *)base, is_linear, form, rows, first,    \
                         MIN2((end - first) / VECTOR_LANES, GROUP_SIZE));            \
   }

SAMPLER(sample_nearest, sample_first_level, false)
SAMPLER(sample_linear, sample_first_level, true)
SAMPLER(sample_nearest_levels, sample_levels, false)
SAMPLER(sample_linear_levels, sample_levels, true)

void ISA_NAME(unit_choose_plain_code)(struct unit *unit)
{
   if (unit->needs_lod)
      unit->base.sample = unit->mag_filter ? sample_linear_levels : sample_nearest_levels;
   else
      unit->base.sample = unit->mag_filter ? sample_linear : sample_nearest;
}
