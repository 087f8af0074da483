#include "gl/draw/levels.h"

static GLenum filter_within_level(GLenum minifying)
{
   bool is_linear = minifying == GL_LINEAR || minifying == GL_LINEAR_MIPMAP_NEAREST ||
                    minifying == GL_LINEAR_MIPMAP_LINEAR;
   return is_linear ? GL_LINEAR : GL_NEAREST;
}

bool has_two_filters(const struct texture *texture)
{
   return filter_within_level(texture_integer(texture, TEXTURE_MIN_FILTER)) !=
          (GLenum)texture_integer(texture, TEXTURE_MAG_FILTER);
}

static unsigned count_used_levels(const struct texture *texture)
{
   return has_mipmap_filter(texture) ? count_levels(texture) : 1;
}

static bool minds_level(const struct texture *texture)
{
   return is_complete(texture) &&
          (count_used_levels(texture) > 1 || texture->parameters.values[TEXTURE_ANISOTROPY] > 1 ||
           has_two_filters(texture));
}

bool add_mipmapped_units(const struct context *gl, const struct executable *executable,
                         const struct variant *variant, struct variant_key *key)
{
   uint32_t before = key->mipmapped_units;
   FOREACH_BIT (unit, arb_flat_units(variant->code) & ~before) {
      const struct texture *texture = texture_on_unit(gl, executable, unit);
      if (!minds_level(texture))
         continue;
      GLint filter = texture_integer(texture, TEXTURE_MIN_FILTER);
      key->mipmapped_units |= 1u << unit;
      if (filter == GL_NEAREST_MIPMAP_LINEAR || filter == GL_LINEAR_MIPMAP_LINEAR)
         key->blended_units |= 1u << unit;
   }
   return key->mipmapped_units != before;
}

static bool minds_fetch(const struct context *gl, const struct texture *texture, unsigned unit)
{
   bool is_nearest = texture_integer(texture, TEXTURE_MAG_FILTER) == GL_NEAREST;
   return gl->lookups.viewed >> unit & 1 ||
          (is_complete(texture) && (!is_nearest || minds_level(texture)));
}

bool add_filtered_units(const struct context *gl, const struct executable *executable,
                        const struct variant *variant, struct variant_key *key)
{
   uint32_t before = key->filtered_units;
   FOREACH_BIT (unit, arb_fetched_units(variant->code) & ~before)
      if (minds_fetch(gl, texture_on_unit(gl, executable, unit), unit))
         key->filtered_units |= 1u << unit;
   return key->filtered_units != before;
}

bool takes_level_as_given(const struct context *gl, const struct texture *texture, unsigned unit)
{
   const double *values = texture->parameters.values;
   return values[TEXTURE_LOD_BIAS] + gl->textures.units[unit].lod_bias == 0 &&
          values[TEXTURE_MIN_LOD] <= 0 &&
          values[TEXTURE_MAX_LOD] >= MAX2(count_used_levels(texture) - 1, 1);
}

static bool is_on_any(const struct context *gl, const struct executable *executable,
                      const struct texture *texture, uint32_t units)
{
   FOREACH_BIT (unit, units)
      if (texture_on_unit(gl, executable, unit) == texture)
         return true;
   return false;
}

bool can_fix_levels(const struct context *gl, const struct executable *executable,
                    const struct variant *variant)
{
   FOREACH_BIT (unit, arb_fixed_units(variant->code)) {
      const struct texture *texture = texture_on_unit(gl, executable, unit);
      if (gl->lookups.viewed >> unit & 1 || !takes_level_as_given(gl, texture, unit) ||
          is_on_any(gl, executable, texture, arb_sampled_units(variant->code) & ~(1u << unit)))
         return false;
   }
   return true;
}

static void fix_level(const struct texture *texture, unsigned level, bool for_draw)
{
   static const enum texture_parameter changed[] = {TEXTURE_BASE_LEVEL, TEXTURE_MIN_FILTER,
                                                    TEXTURE_MAG_FILTER, TEXTURE_ANISOTROPY};
   const double *own = texture->parameters.values;
   struct texture_parameters fixed = texture->parameters;
   if (level >= ARB_MINIFIED) {
      bool filters = level < ARB_UNFILTERED;
      fixed.values[TEXTURE_BASE_LEVEL] +=
         MIN2(level - (filters ? ARB_MINIFIED : ARB_UNFILTERED), count_used_levels(texture) - 1);
      fixed.values[TEXTURE_MAG_FILTER] =
         filters ? filter_within_level((GLenum)own[TEXTURE_MIN_FILTER]) : GL_NEAREST;
   }
   fixed.values[TEXTURE_MIN_FILTER] = fixed.values[TEXTURE_MAG_FILTER];
   fixed.values[TEXTURE_ANISOTROPY] = 1;
   for (size_t i = 0; i < COUNT_OF(changed); i++)
      if (fixed.values[changed[i]] != own[changed[i]])
         override_parameter(texture, changed[i], (for_draw ? fixed.values : own)[changed[i]]);
}

void fix_levels(struct context *gl, const struct executable *executable,
                const struct variant *variant, size_t pass, bool for_draw)
{
   if (!arb_fixed_units(variant->code))
      return;
   const uint8_t *levels = arb_get_levels(variant->code, pass);
   for (unsigned unit = 0; unit < ARB_FORMED_UNITS; unit++) {
      if (!levels[unit])
         continue;
      int source = arb_find_source(arbsl_arb_get_pass(variant->code, pass), unit);
      host.glActiveTexture(GL_TEXTURE0 + unit);
      fix_level(texture_on_unit(gl, executable, (unsigned)source), levels[unit], for_draw);
   }
   restore_active_unit(gl);
}
