#include "gl/draw/lookups.h"

#include "compiler/program.h"
#include "gl/context.h"
#include "gl/draw/internal_fragment.h"
#include "gl/draw/levels.h"
#include "gl/draw/spare_unit.h"
#include "gl/texture/padding.h"
#include "util/os.h"

/* ---- Which textures ---- */

static void add_lookup(struct context *gl, unsigned unit, struct texture *texture, bool is_shadow)
{
   gl->lookups.used |= 1u << unit;
   gl->lookups.units[unit] = (struct lookup){.texture = texture, .is_shadow = is_shadow};
}

static void add_samplers(struct context *gl, const struct executable *executable)
{
   const bool *is_sampled = executable->program->is_sampled;
   unsigned spare = is_sampled ? find_spare_unit(gl, executable) : 0;
   for (size_t i = 0; i < executable->sampler_count; i++) {
      const struct uniform_slot *sampler = &executable->slots[i];
      bool moves = spare && needs_spare_unit(executable, sampler);
      if (!is_sampled || is_sampled[sampler->first_value])
         add_lookup(gl, moves ? spare : executable->values[sampler->first_value].u,
                    sampled_texture(gl, executable, sampler), sampler->variable->shadow);
      gl->lookups.moved |= (uint32_t)moves << spare;
   }
}

static bool compares(const struct texture *texture)
{
   return has_depth(base_image(texture)->format.base) &&
          texture_integer(texture, TEXTURE_COMPARE_MODE);
}

/* OpenGL 2.1, section 3.8.16; a rectangle comes between 3D and 2D. */
static struct texture *find_enabled(const struct unit_bindings *unit)
{
   static const enum arbsl_texture_target by_rank[] = {ARBSL_TEXTURE_CUBE, ARBSL_TEXTURE_3D,
                                                       ARBSL_TEXTURE_RECTANGLE, ARBSL_TEXTURE_2D,
                                                       ARBSL_TEXTURE_1D};
   for (size_t i = 0; unit->enabled && i < COUNT_OF(by_rank); i++)
      if (unit->enabled >> by_rank[i] & 1 && is_complete(unit->bound[by_rank[i]]))
         return unit->bound[by_rank[i]];
   return NULL;
}

/* Adds those of a fragment stage that is not GLSL. Returns whether the host cannot run that. */
static bool add_other_stage(struct context *gl, struct fixed_unit fixed[MAX_TEXTURE_COORDS])
{
   bool is_own = gl->host_state.own.enables & ENABLE_FRAGMENT_PROGRAM;
   const struct own_text *own = is_own ? bound_own_text(gl, ARBSL_STAGE_FRAGMENT) : NULL;
   bool is_beyond_host = own && own->has_hidden_options;
   for (unsigned i = 0; i < (is_own ? MAX_UNITS : gl->host.texture_units); i++) {
      const struct unit_bindings *unit = &gl->textures.units[i];
      struct texture *texture = !is_own                  ? find_enabled(unit)
                                : own && own->targets[i] ? unit->bound[own->targets[i] - 1]
                                                         : NULL;
      if (!texture)
         continue;
      add_lookup(gl, i, texture, false);
      is_beyond_host |= texture->is_emulated;
      GLenum base = base_image(texture)->format.base;
      base = base == GL_RED || base == GL_RG ? GL_RGB : base; /* as the environments take them */
      if (!is_own)
         fixed[i] = (struct fixed_unit){
            .target = 1 + texture->target,
            .compares = compares(texture),
            .base_format =
               has_depth(base) ? (GLenum)texture_integer(texture, TEXTURE_DEPTH_MODE) : base,
         };
   }
   return is_beyond_host;
}

/* ---- In what form ---- */

static void clamp_in_program(const struct texture *texture, struct arb_lookup_form *form)
{
   for (unsigned axis = 0; axis < texture_targets[texture->target].axes; axis++)
      if (texture_integer(texture, TEXTURE_WRAP + axis) == GL_CLAMP)
         form->wraps[axis] = ARB_WRAP_CLAMP;
}

static void add_comparison(const struct texture *texture, struct arb_lookup_form *form)
{
   struct arbsl_sampler sampler = describe_sampler(texture);
   form->compare = sampler.compare;
   form->depth_mode = sampler.depth_mode;
   form->filters_comparisons = texture_integer(texture, TEXTURE_MAG_FILTER) == GL_LINEAR &&
                               texture_integer(texture, TEXTURE_MIN_FILTER) == GL_LINEAR;
   /* The host would blend the border into the depth before the comparison. */
   if (form->filters_comparisons)
      clamp_in_program(texture, form);
}

/* Returns whether padding is not enough, and it needs its view. That wraps as the host can. */
static bool add_wraps(const struct texture *texture, struct arb_lookup_form *form)
{
   bool has_mipmaps = has_mipmap_filter(texture) && count_levels(texture) > 1;
   bool needs_view = !is_complete(texture) || (is_padded(base_image(texture)) && has_mipmaps);
   enum arb_wrap wraps[AXES];
   for (unsigned axis = 0; axis < AXES; axis++)
      needs_view |= !find_wrap(texture, axis, &wraps[axis]);
   for (unsigned axis = 0; axis < texture_targets[texture->target].axes; axis++)
      if (!needs_view || (wraps[axis] == ARB_WRAP_MIRROR && !texture->host_mirrors))
         form->wraps[axis] = wraps[axis];
   return needs_view;
}

/* The choice takes derivatives, and so the CPU. The host's filters are those of all its units. */
static void add_filters(const struct context *gl, const struct texture *texture,
                        struct arb_lookup_form *form)
{
   if (!has_two_filters(texture) || gl->caps.backend == BACKEND_ARB)
      return;
   FOREACH_BIT (unit, gl->lookups.used)
      if (gl->lookups.units[unit].texture == texture && !takes_level_as_given(gl, texture, unit))
         return;
   form->filters = texture_integer(texture, TEXTURE_MAG_FILTER) == GL_NEAREST
                      ? ARB_NEAREST_IF_MAGNIFIED
                      : ARB_NEAREST_IF_MINIFIED;
   clamp_in_program(texture, form);
}

static void find_form(struct context *gl, unsigned unit)
{
   struct lookups *lookups = &gl->lookups;
   struct lookup *lookup = &lookups->units[unit];
   struct arb_lookup_form *form = &lookups->forms[unit];
   const struct texture *texture = lookup->texture;
   const struct texture_image *base = base_image(texture);
   bool is_viewed = texture->is_emulated && add_wraps(texture, form);
   if (is_viewed) {
      lookup->shape = find_view_shape(gl, texture);
   } else {
      memcpy(lookup->shape.size, base->size, sizeof base->size);
      memcpy(lookup->shape.host_size, base->host_size, sizeof base->size);
   }
   if (!is_viewed && arb_wraps_in_program(form))
      add_filters(gl, texture, form);
   bool is_disguised = texture->host_target != texture_targets[texture->target].name;
   form->is_padded = is_disguised || arb_wraps_in_program(form) ||
                     memcmp(lookup->shape.size, lookup->shape.host_size, sizeof base->size);
   form->decodes_srgb = base->format.linear && !host_has(gl, FEATURE_SRGB_TEXTURES);
   if (lookup->is_shadow && !has_shadow_programs(gl) && compares(texture) && is_complete(texture))
      add_comparison(texture, form);

   bool is_formed =
      form->is_padded || form->decodes_srgb || (lookup->is_shadow && !has_shadow_programs(gl));
   lookups->formed |= (uint32_t)is_formed << unit;
   lookups->viewed |= (uint32_t)is_viewed << unit;
   lookups->moved |= (uint32_t)is_disguised << unit;
   bool has_border = !same_bits(texture->parameters.border, (GLfloat[3]){0}, 3);
   bool is_adjusted =
      form->compare || form->filters || (form->decodes_srgb && has_border) ||
      (arb_wraps_in_program(form) && texture->parameters.values[TEXTURE_ANISOTROPY] > 1);
   lookups->adjusted |= (uint32_t)is_adjusted << unit;
}

static bool is_attached_to(const struct framebuffer *framebuffer, const struct texture *texture)
{
   bool found = false;
   for (unsigned point = 0; framebuffer && point < POINTS; point++)
      found |= framebuffer->attachments[point].place.texture == texture;
   return found;
}

static bool may_need_help(const struct context *gl, const struct executable *executable)
{
   return !host_has(gl, FEATURE_FRAMEBUFFERS) || !host_has(gl, FEATURE_DRAW_BUFFERS) ||
          !has_shadow_programs(gl) || gl->group->has_emulated_texture ||
          (executable && executable->program->is_sampled);
}

bool find_lookups(struct context *gl, struct executable **executable, bool makes_fragments)
{
   struct lookups *lookups = &gl->lookups;
   FOREACH_BIT (unit, lookups->formed)
      lookups->forms[unit] = (struct arb_lookup_form){0};
   lookups->used = lookups->formed = lookups->moved = lookups->viewed = lookups->adjusted = 0;
   lookups->reads_target = false;
   if (!may_need_help(gl, *executable))
      return true;

   struct fixed_unit fixed[MAX_TEXTURE_COORDS] = {0};
   bool has_shader =
      *executable && arbsl_program_has_stage((*executable)->program, ARBSL_STAGE_FRAGMENT);
   if (!has_shader && makes_fragments && add_other_stage(gl, fixed) &&
       !(*executable = with_internal_fragment(gl, *executable, fixed)))
      return false;
   if (*executable)
      add_samplers(gl, *executable);
   FOREACH_BIT (unit, lookups->used) {
      const struct texture *texture = lookups->units[unit].texture;
      lookups->reads_target |= is_attached_to(gl->framebuffers.drawn, texture);
      if (!settle_texture(gl, texture, 1 << PLANE_COLOR | 1 << PLANE_DEPTH))
         return false;
      find_form(gl, unit);
   }
   return true;
}

/* ---- On the host ---- */

/* The program compares, so the host must give it the depth. The texture is bound. */
static void give_depths(const struct texture *texture, const struct arb_lookup_form *form,
                        bool gives)
{
   const double *own = texture->parameters.values;
   override_parameter(texture, TEXTURE_COMPARE_MODE, gives ? GL_NONE : own[TEXTURE_COMPARE_MODE]);
   if (own[TEXTURE_DEPTH_MODE] == GL_ALPHA)
      override_parameter(texture, TEXTURE_DEPTH_MODE, gives ? GL_LUMINANCE : GL_ALPHA);
   for (unsigned axis = 0; axis < AXES; axis++)
      if (form->filters_comparisons && form->wraps[axis] == ARB_WRAP_CLAMP)
         override_parameter(texture, TEXTURE_WRAP + axis, gives ? GL_CLAMP_TO_BORDER : GL_CLAMP);
}

/* For the draw, or back again. The texture is bound. */
static void adjust(const struct lookups *lookups, unsigned unit, const struct texture *bound,
                   bool for_draw)
{
   const struct arb_lookup_form *form = &lookups->forms[unit];
   const double *own = bound->parameters.values;
   if (form->compare)
      give_depths(bound, form, for_draw);
   if (form->decodes_srgb) {
      GLfloat encoded[4];
      find_border_texel(lookups->units[unit].texture, encoded);
      host.glTexParameterfv(bound->host_target, GL_TEXTURE_BORDER_COLOR,
                            for_draw ? encoded : bound->parameters.border);
   }
   if (form->filters) {
      enum texture_parameter nearest =
         form->filters == ARB_NEAREST_IF_MAGNIFIED ? TEXTURE_MAG_FILTER : TEXTURE_MIN_FILTER;
      override_parameter(bound, nearest, for_draw ? GL_LINEAR : own[nearest]);
   }
   /* An anisotropic filter would smear the whole image where a coordinate jumps. */
   if (arb_wraps_in_program(form) && own[TEXTURE_ANISOTROPY] > 1)
      override_parameter(bound, TEXTURE_ANISOTROPY, for_draw ? 1 : own[TEXTURE_ANISOTROPY]);
}

static struct texture *sampled_by_host(const struct lookups *lookups, unsigned unit)
{
   struct texture *texture = lookups->units[unit].texture;
   return lookups->viewed >> unit & 1 ? view_of(texture) : texture;
}

bool lend_textures(struct context *gl)
{
   struct lookups *lookups = &gl->lookups;
   bool succeeded = true;
   lock_take(&gl->group->texel_lock);
   FOREACH_BIT (unit, lookups->formed | lookups->viewed) {
      struct texture *texture = lookups->units[unit].texture;
      if (lookups->viewed >> unit & 1)
         succeeded &= update_view(gl, texture);
      else if (lookups->forms[unit].is_padded)
         succeeded &= fill_padding(gl, texture);
   }
   lock_release(&gl->group->texel_lock);

   lookups->lent = succeeded ? lookups->moved | lookups->viewed | lookups->adjusted : 0;
   FOREACH_BIT (unit, lookups->lent) {
      const struct texture *texture = sampled_by_host(lookups, unit);
      host.glActiveTexture(GL_TEXTURE0 + unit);
      host.glBindTexture(texture->host_target, texture->named.host_name);
      if (lookups->adjusted >> unit & 1)
         adjust(lookups, unit, texture, true);
   }
   if (lookups->lent)
      restore_active_unit(gl);
   return succeeded;
}

void return_textures(struct context *gl)
{
   struct lookups *lookups = &gl->lookups;
   FOREACH_BIT (unit, lookups->lent) {
      const struct texture *texture = sampled_by_host(lookups, unit);
      if (lookups->adjusted >> unit & 1) {
         host.glActiveTexture(GL_TEXTURE0 + unit);
         host.glBindTexture(texture->host_target, texture->named.host_name);
         adjust(lookups, unit, texture, false);
      }
      restore_binding(gl, unit, texture->host_target);
   }
   if (lookups->lent)
      restore_active_unit(gl);
   lookups->lent = 0;
}

/* ---- For one pass ---- */

void restore_lookup(const struct context *gl, unsigned unit, GLenum host_target)
{
   restore_binding(gl, unit, host_target);
   const struct texture *lent =
      gl->lookups.lent >> unit & 1 ? sampled_by_host(&gl->lookups, unit) : NULL;
   if (lent && lent->host_target == host_target)
      host.glBindTexture(host_target, lent->named.host_name);
}

const struct texture *texture_on_unit(const struct context *gl, const struct executable *executable,
                                      unsigned unit)
{
   if (gl->lookups.used >> unit & 1)
      return gl->lookups.units[unit].texture;
   const struct uniform_slot *sampler = executable->slots;
   const bool *is_sampled = executable->program->is_sampled;
   while (executable->values[sampler->first_value].u != unit ||
          (is_sampled && !is_sampled[sampler->first_value]))
      sampler++;
   return sampled_texture(gl, executable, sampler);
}

static const struct texture *find_on_unit(struct context *gl, const struct executable *executable,
                                          unsigned unit)
{
   return gl->lookups.lent >> unit & 1 ? sampled_by_host(&gl->lookups, unit)
                                       : texture_on_unit(gl, executable, unit);
}

static void send_bias(const struct context *gl, unsigned unit)
{
   host.glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS,
                  gl->textures.units[unit].lod_bias);
}

void copy_lookup(struct context *gl, const struct executable *executable, unsigned source)
{
   const struct texture *texture = find_on_unit(gl, executable, source);
   host.glBindTexture(texture->host_target, texture->named.host_name);
   send_bias(gl, source);
}

void undo_copy_lookup(struct context *gl, const struct executable *executable, unsigned source,
                      unsigned unit)
{
   restore_lookup(gl, unit, find_on_unit(gl, executable, source)->host_target);
   send_bias(gl, unit);
}
