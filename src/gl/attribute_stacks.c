#include "gl/attribute_stacks.h"

#include <stdlib.h>
#include <string.h>

#include "gl/context.h"

/* The material may follow the colour. */
enum { GROUPS_WITH_CONVENTIONAL_VALUES = GL_CURRENT_BIT | GL_LIGHTING_BIT | GL_ENABLE_BIT };

/* ---- Textures ---- */

struct saved_unit {
   GLfloat lod_bias;
   struct texture *textures[TEXTURE_TARGETS]; /* NULL also stands for the default */
   struct texture_parameters parameters[TEXTURE_TARGETS];
};

static bool save_textures(struct context *gl, struct saved_state *saved)
{
   const struct texture_state *state = &gl->textures;
   for (unsigned unit = 0; unit < MAX_TEXTURE_COORDS; unit++)
      saved->enabled_textures[unit] = state->units[unit].enabled;
   if (!(saved->groups & GL_TEXTURE_BIT))
      return true;
   /* One more stands for all that have not been used yet. */
   unsigned count = MIN2(state->used_units + 1, MAX_UNITS);
   saved->units = calloc(count, sizeof *saved->units);
   if (!require(gl, saved->units, GL_OUT_OF_MEMORY))
      return false;
   saved->active_unit = state->active;
   saved->unit_count = count;
   for (unsigned unit = 0; unit < count; unit++) {
      saved->units[unit].lod_bias = state->units[unit].lod_bias;
      for (unsigned target = 0; target < TEXTURE_TARGETS; target++) {
         saved->units[unit].textures[target] = retain_object(state->units[unit].bound[target]);
         saved->units[unit].parameters[target] = state->units[unit].bound[target]->parameters;
      }
   }
   return true;
}

static void drop_textures(struct saved_state *saved)
{
   for (unsigned unit = 0; unit < saved->unit_count; unit++)
      for (unsigned target = 0; target < TEXTURE_TARGETS; target++)
         release_object(saved->units[unit].textures[target]);
   free(saved->units);
}

/* The host has restored its own, but it knows nothing of rectangles or of deleted textures. */
static void restore_textures(struct context *gl, const struct saved_state *saved)
{
   struct texture_state *state = &gl->textures;
   for (unsigned unit = 0; unit < MAX_TEXTURE_COORDS; unit++)
      if (saved->groups & (GL_TEXTURE_BIT | GL_ENABLE_BIT))
         state->units[unit].enabled = saved->enabled_textures[unit];
   if (!saved->units)
      return;
   for (state->active = 0; state->active < state->used_units; state->active++) {
      const struct saved_unit *unit = &saved->units[MIN2(state->active, saved->unit_count - 1)];
      restore_active_unit(gl);
      state->units[state->active].lod_bias = unit->lod_bias;
      for (unsigned target = 0; target < TEXTURE_TARGETS; target++) {
         struct texture *texture =
            unit->textures[target] ? unit->textures[target] : state->defaults[target];
         bind_texture(gl, texture->named.is_deleted ? state->defaults[target] : texture);
         set_parameters(gl, texture, &unit->parameters[target]);
      }
   }
   state->active = saved->active_unit;
   restore_active_unit(gl);
}

/* ---- Draw and read buffers ---- */

static void save_buffers(struct context *gl, struct saved_state *saved)
{
   memcpy(saved->draw_buffers, draw_buffers(gl), sizeof saved->draw_buffers);
   saved->drew_to_window = !gl->framebuffers.drawn;
   saved->read_buffer = gl->framebuffers.read ? gl->framebuffers.read->read_buffer : GL_BACK;
   saved->was_on_pbuffer = gl->pbuffers.current;
}

/* What the host had on one surface means nothing on another. */
static void pop_on_host(struct context *gl, const struct saved_state *saved)
{
   bool keeps_buffers = saved->groups & (GL_COLOR_BUFFER_BIT | GL_PIXEL_MODE_BIT) &&
                        (saved->was_on_pbuffer || gl->pbuffers.current);
   GLenum drawn = keeps_buffers ? host_integer(GL_DRAW_BUFFER) : 0;
   GLenum read = keeps_buffers ? host_integer(GL_READ_BUFFER) : 0;
   if (keeps_buffers)
      collect_host_errors(gl);
   host.glPopAttrib();
   if (keeps_buffers) {
      host.glDrawBuffer(drawn);
      host.glReadBuffer(read);
      host.glGetError();
   }
}

/* They go to the framebuffer that is bound now, if it has such buffers. */
static void restore_buffers(struct context *gl, const struct saved_state *saved)
{
   struct framebuffer_state *state = &gl->framebuffers;
   if (saved->groups & GL_COLOR_BUFFER_BIT && saved->drew_to_window == !state->drawn)
      memcpy(draw_buffers(gl), saved->draw_buffers, sizeof saved->draw_buffers);
   if (saved->groups & GL_PIXEL_MODE_BIT && state->read && saved->read_buffer != GL_BACK)
      state->read->read_buffer = saved->read_buffer;
}

/* ---- The server's stack ---- */

static bool save(struct context *gl, GLbitfield mask, struct saved_state *saved)
{
   *saved = (struct saved_state){
      .groups = mask,
      .enables = gl->host_state.own.enables,
      .coord_replace = gl->host_state.own.coord_replace,
      .generic_is_newer = gl->aliases.generic_is_newer,
      .stencil = gl->stencil,
      .list_base = gl->list.base,
      .derivative_hint = gl->derivative_hint,
      .alpha_equation = gl->alpha_equation,
      .sprite_origin_lower_left = gl->sprite_origin_lower_left,
   };
   memcpy(saved->generic_values, gl->generics.values, sizeof saved->generic_values);
   save_buffers(gl, saved);
   return save_textures(gl, saved);
}

static bool push(struct context *gl, GLbitfield mask)
{
   struct saved_state *saved = &gl->stacks.server[gl->stacks.server_depth];
   if (mask & GROUPS_WITH_CONVENTIONAL_VALUES)
      return_places(gl, SHARED_PLACES);
   bool is_pushed = save(gl, mask, saved) && HOST_TRY(gl, glPushAttrib(mask));
   if (!is_pushed)
      drop_textures(saved);
   gl->stacks.server_depth += is_pushed;
   return is_pushed;
}

void layer_glPushAttrib(struct context *gl, GLbitfield mask)
{
   if (require(gl, gl->stacks.server_depth < ATTRIBUTE_STACK_DEPTH, GL_STACK_OVERFLOW))
      push(gl, mask);
}

/* The host has restored its half. It drops the references of `saved`. */
static void restore(struct context *gl, struct saved_state *saved)
{
   gl->settings.known &= saved->groups & GL_ENABLE_BIT ? 0 : ~saved->groups;
   restore_enables(gl, saved->groups, saved->enables);
   restore_environments(gl, saved->groups, saved->coord_replace);
   restore_textures(gl, saved);
   drop_textures(saved);
   restore_buffers(gl, saved);
   if (saved->groups & GL_CURRENT_BIT) {
      memcpy(gl->generics.values, saved->generic_values, sizeof saved->generic_values);
      gl->generics.host_values_known = 0;
      gl->aliases.generic_is_newer = saved->generic_is_newer;
   }
   if (saved->groups & GL_COLOR_BUFFER_BIT)
      gl->alpha_equation = saved->alpha_equation;
   if (saved->groups & GL_HINT_BIT)
      gl->derivative_hint = saved->derivative_hint;
   if (saved->groups & GL_LIST_BIT)
      gl->list.base = saved->list_base;
   if (saved->groups & GL_POINT_BIT)
      gl->sprite_origin_lower_left = saved->sprite_origin_lower_left;
   if (saved->groups & GL_STENCIL_BUFFER_BIT)
      gl->stencil = saved->stencil;
   if (saved->groups & (GL_STENCIL_BUFFER_BIT | GL_ENABLE_BIT))
      send_stencil(gl);
}

void layer_glPopAttrib(struct context *gl)
{
   if (!require(gl, gl->stacks.server_depth, GL_STACK_UNDERFLOW))
      return;
   struct saved_state *saved = &gl->stacks.server[--gl->stacks.server_depth];
   /* Mesa would let a value that is set just before the pop outlive it. */
   if (saved->groups & GL_CURRENT_BIT)
      gl->aliases.borrowed = 0;
   else if (saved->groups & GROUPS_WITH_CONVENTIONAL_VALUES)
      return_places(gl, SHARED_PLACES);
   pop_on_host(gl, saved);
   restore(gl, saved);
}

bool begin_rehearsal(struct context *gl)
{
   return require(gl, gl->stacks.server_depth <= ATTRIBUTE_STACK_DEPTH, GL_STACK_OVERFLOW) &&
          push(gl, GL_CURRENT_BIT | GL_LIGHTING_BIT);
}

void end_rehearsal(struct context *gl)
{
   layer_glPopAttrib(gl);
}

/* ---- From one context to another ---- */

struct copied_state {
   struct saved_state saved;
   struct aliases aliases;
   unsigned used_units, coord_replace_used;
   struct copied_state *next;
};

static void drop_unshared_textures(struct saved_state *saved, const struct share_group *group)
{
   for (unsigned unit = 0; unit < saved->unit_count; unit++) {
      for (unsigned target = 0; target < TEXTURE_TARGETS; target++) {
         struct texture **texture = &saved->units[unit].textures[target];
         if (!(*texture)->named.name || (*texture)->named.group != group)
            replace_object(texture, NULL);
      }
   }
}

bool copy_state(struct context *from, struct context *to, GLbitfield groups,
                bool (*copy_on_host)(void *data), void *data)
{
   struct copied_state *copy = calloc(1, sizeof *copy);
   if (!copy)
      return false;
   bool has_textures = from->textures.used_units; /* once it has been current */
   if (!save(from, has_textures ? groups : groups & ~GL_TEXTURE_BIT, &copy->saved) ||
       !copy_on_host(data)) {
      drop_textures(&copy->saved);
      free(copy);
      return false;
   }
   drop_unshared_textures(&copy->saved, to->group);
   copy->aliases = from->aliases;
   copy->used_units = from->textures.used_units;
   copy->coord_replace_used = from->host_state.coord_replace_used;
   struct copied_state **last = &to->stacks.copied;
   while (*last)
      last = &(*last)->next;
   *last = copy;
   return true;
}

void take_copied_state(struct context *gl)
{
   for (struct copied_state *copy; (copy = gl->stacks.copied); free(copy)) {
      gl->stacks.copied = copy->next;
      if (copy->saved.groups & GL_CURRENT_BIT)
         gl->aliases = copy->aliases;
      gl->textures.used_units = MAX2(gl->textures.used_units, copy->used_units);
      gl->host_state.coord_replace_used |= copy->coord_replace_used;
      restore(gl, &copy->saved);
   }
}

/* ---- The client's stack ---- */

void layer_glPushClientAttrib(struct context *gl, GLbitfield mask)
{
   if (!require(gl, gl->stacks.client_depth < ATTRIBUTE_STACK_DEPTH, GL_STACK_OVERFLOW))
      return;
   struct saved_client_state *saved = &gl->stacks.client[gl->stacks.client_depth++];
   saved->groups = mask;
   saved->vertex_array = gl->vertex_arrays.bound->name;
   saved->client_unit = gl->vertex_arrays.client_unit;
   copy_array_set(&saved->arrays, &gl->vertex_arrays.bound->set);
   for (size_t i = 0; i < COUNT_OF(saved->buffers); i++)
      HOLD(saved->buffers[i], gl->buffers.bound[i]);
   memcpy(saved->stores, gl->pixels.own, sizeof saved->stores);
}

static void drop_client_state(struct saved_client_state *saved)
{
   copy_array_set(&saved->arrays, NULL);
   for (size_t i = 0; i < COUNT_OF(saved->buffers); i++)
      replace_object(&saved->buffers[i], NULL);
}

static void restore_buffer(struct buffer **binding, struct buffer *saved)
{
   HOLD(*binding, saved && !saved->named.is_deleted ? saved : NULL);
}

void layer_glPopClientAttrib(struct context *gl)
{
   if (!require(gl, gl->stacks.client_depth, GL_STACK_UNDERFLOW))
      return;
   struct saved_client_state *saved = &gl->stacks.client[--gl->stacks.client_depth];
   if (saved->groups & GL_CLIENT_VERTEX_ARRAY_BIT && bind_vertex_array(gl, saved->vertex_array)) {
      struct array_set *set = &gl->vertex_arrays.bound->set;
      copy_array_set(set, &saved->arrays);
      restore_buffer(&set->indices, saved->arrays.indices);
      restore_buffer(&gl->buffers.bound[BUFFER_ARRAY], saved->buffers[BUFFER_ARRAY]);
      gl->vertex_arrays.client_unit = saved->client_unit;
   }
   for (enum direction way = UNPACK; saved->groups & GL_CLIENT_PIXEL_STORE_BIT && way <= PACK;
        way++) {
      gl->pixels.own[way] = saved->stores[way];
      restore_buffer(&gl->buffers.bound[way], saved->buffers[way]);
   }
   drop_client_state(saved);
}

void attribute_stacks_finish(struct attribute_stacks *stacks)
{
   while (stacks->server_depth)
      drop_textures(&stacks->server[--stacks->server_depth]);
   for (struct copied_state *copy; (copy = stacks->copied); free(copy)) {
      stacks->copied = copy->next;
      drop_textures(&copy->saved);
   }
   while (stacks->client_depth)
      drop_client_state(&stacks->client[--stacks->client_depth]);
}
