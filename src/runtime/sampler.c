/* Lookups in any texture, a vector at a time. */
#include "runtime/lookup.h"
#include "runtime/sampler_cube.h"

/* ---- Levels ---- */

VECTOR_INLINE void filter_with(const struct unit *unit, struct traits traits, bool is_linear,
                               const struct point *point, const struct image *image,
                               struct color *color)
{
   if (is_linear)
      filter_image(unit, traits, true, point, image, color);
   else
      filter_image(unit, traits, false, point, image, color);
}

VECTOR_INLINE float offset_of(unsigned form, int axis)
{
   return (float)((int)((form / FORM_OFFSET >> 4 * axis & 15) ^ 8) - 8);
}

/* `levels` are whole numbers from 0 to the last. */
static NOINLINE void filter_levels(const struct unit *unit, bool is_linear,
                                   const struct point *point, vfloat levels, struct color *color)
{
   struct image image = find_images(unit, to_int(levels));
   struct point moved;
   if (point->form & FORM_ALL_OFFSETS) {
      moved = *point;
      EACH_OF_3 (i)
         moved.at[i] += offset_of(point->form, i) /
                        (unit->target == ARBSL_TEXTURE_RECTANGLE ? splat(1) : image.size[i]);
      point = &moved;
   }
#define FILTER(...) filter_with(unit, (struct traits){__VA_ARGS__}, is_linear, point, &image, color)
   if (unit->format == ARBSL_FORMAT_RGBA8 && !unit->has_border && !unit->filters_in_bytes &&
       !*unit->margins)
      FILTER(.format = ARBSL_FORMAT_RGBA8, .has_slices = true);
   else
      FILTER(.format = unit->format, .has_border = unit->has_border, .has_slices = true,
             .filters_in_bytes = unit->filters_in_bytes, .has_margins = *unit->margins);
#undef FILTER
}

VECTOR_INLINE void minify(const struct unit *unit, const struct point *point, vfloat lod,
                          struct color *color)
{
   lod = within_levels(unit, lod);
   vfloat level = first_level(unit, lod);
   filter_levels(unit, unit->min_filter, point, level, color);

   vbool is_between = is_less(level, lod);
   if (unit->mipmap != ARBSL_MIPMAP_LINEAR || !any(is_between))
      return;
   struct color next = *color;
   filter_levels(unit, unit->min_filter, point, within_levels(unit, level + 1), &next);
   EACH_OF_4 (i)
      color->channels[i] = choose(
         is_between, lerp(color->channels[i], next.channels[i], lod - level), color->channels[i]);
}

VECTOR_INLINE void filter_at_lod(const struct unit *unit, const struct point *point, vfloat lod,
                                 struct color *color)
{
   vbool is_minified = is_less(splat(unit->magnify_up_to), lod);
   if (any(is_minified))
      minify(unit, point, lod, color);
   /* With one filter for both, a magnified lane has come out right already. */
   if (any(is_minified) && (unit->min_filter == unit->mag_filter || !any(vnot(is_minified))))
      return;
   struct color magnified = *color;
   filter_levels(unit, unit->mag_filter, point, splat(0), &magnified);
   EACH_OF_4 (i)
      color->channels[i] = choose(is_minified, color->channels[i], magnified.channels[i]);
}

/* ---- Lookups ---- */

/* texelFetch(). A texel that the texture lacks is zero. */
VECTOR_INLINE struct color fetch_texel(const struct unit *unit, const struct point *point,
                                       vfloat level)
{
   const struct traits traits = {unit->format, .has_slices = true, .has_margins = true};
   vfloat nearest_level = within_levels(unit, level), at[3];
   struct image image = find_images(unit, to_int(nearest_level));
   if (unit->target != ARBSL_TEXTURE_3D)
      image.size[2] = splat(unit->levels->size[2]);
   bool has_r = unit->target == ARBSL_TEXTURE_3D || texture_has_layers(unit->target);
   vbool is_inside = is_equal(level, nearest_level);
   EACH_OF_3 (i) {
      vfloat wanted = i < 2 || has_r ? point->at[i] + offset_of(point->form, i) : splat(0);
      at[i] = clamp(wanted, splat(0), image.size[i] - 1);
      is_inside &= is_equal(wanted, at[i]);
   }
   struct color color = {0};
   filter_slice(unit, traits, false, point, &image, &(struct span){.texels = {at[0], at[0]}},
                &(struct span){.texels = {at[1], at[1]}}, at[2], (vbool){0}, &color);
   EACH_OF_4 (i)
      color.channels[i] = choose(is_inside, color.channels[i], splat(0));
   return color;
}

/* textureSize() */
VECTOR_INLINE struct color measure(const struct unit *unit, vfloat level)
{
   struct color sizes = {0};
   vint shift = to_int(clamp(level, splat(0), splat(MAX_LEVELS)));
   EACH_OF_3 (i) {
      vint size = splat_int(unit->levels->size[i]);
      if (i < 2 || unit->target == ARBSL_TEXTURE_3D)
         size = to_int(greater(to_float(size >> shift), splat(1)));
      sizes.channels[i] = (vfloat)size;
   }
   return sizes;
}

static NOINLINE void sample_unfiltered(const struct unit *unit, unsigned form, union row *rows,
                                       unsigned first, unsigned end)
{
   bool is_depth = unit->format == ARBSL_FORMAT_DEPTH32F && form & FORM_FETCH;
   for (unsigned lane = first; lane < end; lane += VECTOR_LANES) {
      struct point point = read_point(unit, is_depth ? form | FORM_RED : form, rows, lane);
      vfloat level = ROW_AT(rows[ROW_LOD], lane);
      struct color color =
         form & FORM_SIZE ? measure(unit, level) : fetch_texel(unit, &point, level);
      if (is_depth)
         spread_depth(unit->depth_mode, &color);
      write_color(&color, form, rows, lane);
   }
}

void ISA_NAME(sample_any)(const struct texture_unit *base, unsigned form, union row *rows,
                          unsigned first, unsigned end)
{
   const struct unit *unit = (const struct unit *)base;
   if (form & (FORM_FETCH | FORM_SIZE)) {
      sample_unfiltered(unit, form, rows, first, end);
      return;
   }
   bool is_depth = unit->format == ARBSL_FORMAT_DEPTH32F;
   bool has_gradients = unit->needs_lod && (form & FORM_LOD_MASK) != LOD_EXPLICIT;
   for (unsigned lane = first; lane < end; lane += VECTOR_LANES) {
      struct point point =
         read_point(unit, is_depth ? (form & ~FORM_ALL_CHANNELS) | FORM_RED : form, rows, lane);
      vfloat gradients[2][3] = {0};
      if (has_gradients)
         find_gradients(&point, rows, lane, unit->target == ARBSL_TEXTURE_CUBE, gradients);
      if (unit->target == ARBSL_TEXTURE_CUBE)
         project_on_cube(point.at, has_gradients ? gradients : NULL);
      if (texture_has_layers(unit->target))
         point.at[2] =
            clamp(vfloor(point.at[2] + 0.5f), splat(0), splat(unit->levels->size[2] - 1));
      if (unit->target == ARBSL_TEXTURE_CUBE || texture_has_layers(unit->target))
         point.reference = ROW_AT(rows[ROW_Q], lane);

      struct color color = {0};
      vfloat lod = splat(0);
      if (unit->needs_lod)
         lod = find_lod(unit, form, ROW_AT(rows[ROW_LOD], lane), gradients);
      filter_at_lod(unit, &point, lod, &color);
      if (is_depth)
         spread_depth(unit->depth_mode, &color);
      write_color(&color, form, rows, lane);
   }
}

static void sample_incomplete(const struct texture_unit *base, unsigned form, union row *rows,
                              unsigned first, unsigned end)
{
   (void)base;
   vfloat one = form & FORM_INTEGER ? (vfloat)splat_int(1) : splat(1);
   for (unsigned lane = first; lane < end; lane += VECTOR_LANES)
      write_color(&(struct color){.channels[3] = one}, form, rows, lane);
}

/* Flat, with one filter, and with one word for a texel and for the border. */
static bool is_plain(const struct unit *unit)
{
   return texel_words(unit->format) == 1 && unit->min_filter == unit->mag_filter &&
          !(unit->has_border && unit->format == ARBSL_FORMAT_SRGB8_ALPHA8) &&
          unit->target != ARBSL_TEXTURE_3D && unit->target != ARBSL_TEXTURE_CUBE &&
          !texture_has_layers(unit->target) && !unit->filters_in_bytes && !*unit->margins;
}

void ISA_NAME(unit_choose_code)(struct unit *unit)
{
   if (unit->words && is_plain(unit))
      ISA_NAME(unit_choose_plain_code)(unit);
   else
      unit->base.sample = unit->words ? ISA_NAME(sample_any) : sample_incomplete;
   unit->isotropic = unit->base;
   if (unit->max_anisotropy > 1)
      unit->base.sample = ISA_NAME(sample_anisotropic);
}
