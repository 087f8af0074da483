/* Making, binding and deleting textures. */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/texture/padding.h"
#include "gl/texture/view.h"

const struct texture_target texture_targets[TEXTURE_TARGETS] = {
#define NAMES(target)                                               \
   .name = GL_TEXTURE_##target, .proxy = GL_PROXY_TEXTURE_##target, \
   .binding = GL_TEXTURE_BINDING_##target
#define PLAIN(target) NAMES(target), .first_image = GL_TEXTURE_##target, .faces = 1
   [ARBSL_TEXTURE_1D] = {PLAIN(1D), .axes = 1},
   [ARBSL_TEXTURE_2D] = {PLAIN(2D), .axes = 2},
   [ARBSL_TEXTURE_3D] = {PLAIN(3D), .axes = 3},
   [ARBSL_TEXTURE_CUBE] = {NAMES(CUBE_MAP), .first_image = GL_TEXTURE_CUBE_MAP_POSITIVE_X,
                           .faces = FACES, .axes = 2},
   [ARBSL_TEXTURE_RECTANGLE] = {PLAIN(RECTANGLE), .axes = 2},
};

/* TEXTURE_TARGETS if it is none. */
static enum arbsl_texture_target target_named(GLenum name)
{
   unsigned target = 0;
   while (target < TEXTURE_TARGETS && texture_targets[target].name != name)
      target++;
   return target;
}

static bool is_native(const struct context *gl, enum arbsl_texture_target target)
{
   return target != ARBSL_TEXTURE_RECTANGLE || host_has(gl, FEATURE_RECTANGLE_TEXTURES);
}

/* ---- The host's bindings ---- */

/* During a draw the unit may have another texture in place of the program's. */
static bool is_active_unit_lent(const struct context *gl)
{
   return gl->lookups.lent >> gl->textures.active & 1;
}

static bool is_on_active_unit(const struct context *gl, const struct texture *texture)
{
   return texture->is_proxy ||
          (gl->textures.units[gl->textures.active].bound[texture->target] == texture &&
           is_native(gl, texture->target) && !is_active_unit_lent(gl));
}

static void rebind(const struct context *gl, unsigned unit, GLenum host_target)
{
   host.glBindTexture(host_target,
                      host_name_of(gl->textures.units[unit].bound[target_named(host_target)]));
}

void select_texture(const struct context *gl, const struct texture *texture)
{
   if (!is_on_active_unit(gl, texture))
      host.glBindTexture(texture->host_target, texture->named.host_name);
}

void deselect_texture(const struct context *gl, const struct texture *texture)
{
   if (is_active_unit_lent(gl))
      restore_lookup(gl, gl->textures.active, texture->host_target);
   else if (!is_on_active_unit(gl, texture))
      rebind(gl, gl->textures.active, texture->host_target);
}

void restore_binding(const struct context *gl, unsigned unit, GLenum host_target)
{
   host.glActiveTexture(GL_TEXTURE0 + unit);
   rebind(gl, unit, host_target);
}

void restore_active_unit(const struct context *gl)
{
   host.glActiveTexture(GL_TEXTURE0 + gl->textures.active);
}

/* ---- Objects ---- */

void clear_image(struct texture_image *image)
{
   free_edges(image->edges);
   free(image->stencil);
   free(image->blocks);
   *image = (struct texture_image){0};
}

static void finish_texture(struct named *object)
{
   struct texture *texture = (struct texture *)object;
   release_shadow_copy(texture->shadow_copy);
   free_view(texture->view);
   for (unsigned face = 0; face < texture_targets[texture->target].faces; face++)
      for (unsigned level = 0; level < TEXTURE_LEVELS; level++)
         clear_image(&texture->images[face][level]);
}

static const struct named_kind texture_kind = {
   .finish = finish_texture,
   .is_on_host = offsetof(struct host_functions, glIsTexture),
   .delete_on_host = offsetof(struct host_functions, glDeleteTextures),
};

enum role { ROLE_ORDINARY, ROLE_DEFAULT, ROLE_PROXY };

static struct texture *create(struct context *gl, enum arbsl_texture_target target, GLuint name,
                              enum role role)
{
   size_t size = sizeof(struct texture) +
                 sizeof(struct texture_image[TEXTURE_LEVELS]) * texture_targets[target].faces;
   struct texture *texture = create_object(gl, &texture_kind, size, name);
   if (!texture)
      return NULL;
   const struct texture_target *on_host =
      &texture_targets[is_native(gl, target) ? target : ARBSL_TEXTURE_2D];
   texture->target = target;
   texture->is_proxy = role == ROLE_PROXY;
   texture->host_mirrors = host_has(gl, FEATURE_MIRRORED_REPEAT);
   texture->is_emulated = !is_native(gl, target);
   texture->host_target = texture->is_proxy ? on_host->proxy : on_host->name;
   if (role == ROLE_ORDINARY || (role == ROLE_DEFAULT && texture->is_emulated))
      choose_host_name(&texture->named);
   init_parameters(texture);
   if (role == ROLE_ORDINARY && texture->is_emulated)
      send_rectangle_parameters(gl, texture);
   return texture;
}

struct texture *create_texture(struct context *gl, enum arbsl_texture_target target)
{
   return create(gl, target, 0, ROLE_ORDINARY);
}

bool start_textures(struct context *gl)
{
   struct texture_state *state = &gl->textures;
   state->used_units = 1;
   for (unsigned target = 0; target < TEXTURE_TARGETS; target++) {
      replace_object(&state->defaults[target], create(gl, target, 0, ROLE_DEFAULT));
      if (!state->defaults[target])
         return false;
      for (unsigned unit = 0; unit < MAX_UNITS; unit++)
         HOLD(state->units[unit].bound[target], state->defaults[target]);
   }
   return true;
}

void texture_state_finish(struct texture_state *state)
{
   for (unsigned target = 0; target < TEXTURE_TARGETS; target++) {
      release_object(state->defaults[target]);
      release_object(state->proxies[target]);
      for (unsigned unit = 0; unit < MAX_UNITS; unit++)
         release_object(state->units[unit].bound[target]);
   }
}

void layer_glGenTextures(struct context *gl, GLsizei n, GLuint *textures)
{
   generate_names(gl, &gl->group->textures, n, textures);
}

GLboolean layer_glIsTexture(struct context *gl, GLuint texture)
{
   return names_object(gl, &gl->group->textures, texture);
}

static void detach_texture(struct context *gl, void *object)
{
   struct texture *texture = object;
   struct texture_state *state = &gl->textures;
   for (unsigned unit = 0; unit < state->used_units; unit++) {
      if (state->units[unit].bound[texture->target] != texture)
         continue;
      HOLD(state->units[unit].bound[texture->target], state->defaults[texture->target]);
      restore_binding(gl, unit, texture->host_target);
      restore_active_unit(gl);
   }
   detach_from_framebuffers(gl, texture);
}

void layer_glDeleteTextures(struct context *gl, GLsizei n, const GLuint *textures)
{
   delete_names(gl, &gl->group->textures, n, textures, detach_texture);
   drop_orphans(gl);
}

/* ---- The program's bindings ---- */

/* The host may have more units than the layer offers. */
void layer_glActiveTexture(struct context *gl, GLenum texture)
{
   const struct arbsl_language_limits *limits = &gl->language.limits;
   unsigned unit = texture - GL_TEXTURE0;
   if (!require(gl, unit < MAX2(limits->combined_texture_image_units, limits->texture_coords),
                GL_INVALID_ENUM))
      return;
   gl->textures.active = unit;
   gl->textures.used_units = MAX2(gl->textures.used_units, unit + 1);
   host.glActiveTexture(texture);
}

void bind_texture(struct context *gl, struct texture *texture)
{
   if (is_native(gl, texture->target))
      host.glBindTexture(texture->host_target, texture->named.host_name);
   HOLD(gl->textures.units[gl->textures.active].bound[texture->target], texture);
}

void layer_glBindTexture(struct context *gl, GLenum target, GLuint texture)
{
   unsigned index = target_named(target);
   if (!require(gl, index < TEXTURE_TARGETS, GL_INVALID_ENUM))
      return;
   struct names *names = &gl->group->textures;
   struct texture *object =
      texture ? find_object(gl, names, texture) : retain_object(gl->textures.defaults[index]);
   if (!object)
      object = name_object(gl, names, create(gl, index, texture, ROLE_ORDINARY));
   if (object && require(gl, object->target == index, GL_INVALID_OPERATION))
      bind_texture(gl, object);
   release_object(object);
}

/*
 * The host gets a texture for the default rectangle only when the program uses it, since
 * wglShareLists may refuse a context that has any.
 */
static struct texture *use_bound_texture(struct context *gl, enum arbsl_texture_target target)
{
   struct texture_state *state = &gl->textures;
   struct texture *texture = state->units[state->active].bound[target];
   if (!is_native(gl, target) && texture == state->defaults[target] &&
       !state->uses_default_rectangle) {
      state->uses_default_rectangle = true;
      send_rectangle_parameters(gl, texture);
   }
   return texture;
}

struct texture *find_bound_texture(struct context *gl, GLenum target)
{
   unsigned index = target_named(target);
   return require(gl, index < TEXTURE_TARGETS, GL_INVALID_ENUM) ? use_bound_texture(gl, index)
                                                                : NULL;
}

bool has_level(const struct context *gl, enum arbsl_texture_target target, GLint level)
{
   if (target == ARBSL_TEXTURE_RECTANGLE)
      return !level;
   return (GLuint)level < TEXTURE_LEVELS && gl->host.texture_sizes[target] >> level;
}

struct image_place find_bound_image(struct context *gl, GLenum target, GLint level)
{
   struct texture_state *state = &gl->textures;
   for (unsigned index = 0; index < TEXTURE_TARGETS; index++) {
      unsigned face = target - texture_targets[index].first_image;
      bool is_proxy = target == texture_targets[index].proxy;
      if (face >= texture_targets[index].faces && !is_proxy)
         continue;
      if (!require(gl, has_level(gl, index, level), GL_INVALID_VALUE))
         return (struct image_place){0};
      if (!is_proxy)
         return (struct image_place){use_bound_texture(gl, index), face, level};
      if (!state->proxies[index])
         state->proxies[index] = create(gl, index, 0, ROLE_PROXY);
      return (struct image_place){state->proxies[index], 0, level};
   }
   set_error(gl, GL_INVALID_ENUM);
   return (struct image_place){0};
}

bool set_texture_enabled(struct context *gl, GLenum name, bool enabled)
{
   unsigned target = target_named(name), unit = gl->textures.active;
   if (target == TEXTURE_TARGETS)
      return false;
   unsigned *mask = &gl->textures.units[unit].enabled;
   if (unit < gl->host.texture_units)
      assign_bits(mask, 1u << target, enabled ? ~0u : 0);
   if (is_native(gl, target))
      host_set_enabled(name, enabled);
   return true;
}

bool query_texture_enabled(const struct context *gl, GLenum name, GLint *value)
{
   unsigned target = target_named(name);
   if (target < TEXTURE_TARGETS)
      *value = (GLint)(gl->textures.units[gl->textures.active].enabled >> target & 1);
   return target < TEXTURE_TARGETS;
}

bool query_textures(const struct context *gl, GLenum name, GLint *value)
{
   for (unsigned target = 0; target < TEXTURE_TARGETS; target++) {
      if (name == texture_targets[target].binding) {
         *value = (GLint)name_of(gl->textures.units[gl->textures.active].bound[target]);
         return true;
      }
   }
   return query_texture_enabled(gl, name, value);
}

/* The extensions of the others say that they are not for general use, and so not listed. */
unsigned list_compressed_formats(const struct context *gl, GLint formats[MOST_LISTED_FORMATS])
{
   unsigned count = 0;
   if (offers_extension(gl, EXTENSION_EXT_texture_compression_s3tc)) {
      formats[count++] = GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
      formats[count++] = GL_COMPRESSED_RGBA_S3TC_DXT3_EXT;
      formats[count++] = GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
      if (gl->embedded)
         formats[count++] = GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
   }
   if (offers_extension(gl, EXTENSION_OES_compressed_ETC1_RGB8_texture))
      formats[count++] = GL_ETC1_RGB8_OES;
   return count;
}

/* ---- Residency, which is the host's business ---- */

static GLuint host_name_for(struct context *gl, GLuint name)
{
   struct texture *texture = find_object(gl, &gl->group->textures, name);
   GLuint host_name = host_name_of(texture);
   release_object(texture);
   return host_name;
}

void adapt_glPrioritizeTextures(struct context *gl, GLsizei n, const GLuint *textures,
                                const GLfloat *priorities)
{
   require(gl, n >= 0, GL_INVALID_VALUE);
   for (GLsizei i = 0; i < n; i++)
      host.glPrioritizeTextures(1, &(GLuint){host_name_for(gl, textures[i])}, &priorities[i]);
}

GLboolean layer_glAreTexturesResident(struct context *gl, GLsizei n, const GLuint *textures,
                                      GLboolean *residences)
{
   GLuint *names = require(gl, n >= 0, GL_INVALID_VALUE) ? calloc(n + 1ul, sizeof *names) : NULL;
   for (GLsizei i = 0; names && i < n; i++)
      names[i] = host_name_for(gl, textures[i]);
   bool are_all =
      require(gl, names, GL_OUT_OF_MEMORY) && host.glAreTexturesResident(n, names, residences);
   free(names);
   return are_all;
}
