#include "gl/attribute_stacks.h"

#include <string.h>

#include "gl/context.h"

/* The material may follow the colour. */
enum { GROUPS_WITH_CONVENTIONAL_VALUES = GL_CURRENT_BIT | GL_LIGHTING_BIT | GL_ENABLE_BIT };

void layer_glPushAttrib(struct context *gl, GLbitfield mask)
{
   if (!require(gl, gl->stacks.server_depth < ATTRIBUTE_STACK_DEPTH, GL_STACK_OVERFLOW))
      return;
   struct saved_state *saved = &gl->stacks.server[gl->stacks.server_depth++];
   saved->groups = mask;
   saved->enables = gl->host_state.own.enables;
   memcpy(saved->generic_values, gl->generics.values, sizeof saved->generic_values);
   saved->generic_is_newer = gl->aliases.generic_is_newer;
   saved->stencil = gl->stencil;
   saved->list_base = gl->list.base;
   saved->sprite_origin_lower_left = gl->sprite_origin_lower_left;
   saved->derivative_hint = gl->derivative_hint;
   if (mask & (GL_POINT_BIT | GL_TEXTURE_BIT))
      return_coord_replace(gl);
   if (mask & GROUPS_WITH_CONVENTIONAL_VALUES)
      return_places(gl, SHARED_PLACES);
   host.glPushAttrib(mask);
}

void layer_glPopAttrib(struct context *gl)
{
   if (!require(gl, gl->stacks.server_depth, GL_STACK_UNDERFLOW))
      return;
   const struct saved_state *saved = &gl->stacks.server[--gl->stacks.server_depth];
   if (saved->groups & (GL_POINT_BIT | GL_TEXTURE_BIT))
      return_coord_replace(gl);
   /* Mesa would let a value that is set just before the pop outlive it. */
   if (saved->groups & GL_CURRENT_BIT)
      gl->aliases.borrowed = 0;
   else if (saved->groups & GROUPS_WITH_CONVENTIONAL_VALUES)
      return_places(gl, SHARED_PLACES);
   host.glPopAttrib();

   restore_enables(gl, saved->groups, saved->enables);
   if (saved->groups & GL_CURRENT_BIT) {
      memcpy(gl->generics.values, saved->generic_values, sizeof saved->generic_values);
      gl->generics.host_values_known = 0;
      gl->aliases.generic_is_newer = saved->generic_is_newer;
   }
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

void layer_glPushClientAttrib(struct context *gl, GLbitfield mask)
{
   if (!require(gl, gl->stacks.client_depth < ATTRIBUTE_STACK_DEPTH, GL_STACK_OVERFLOW))
      return;
   struct saved_client_state *saved = &gl->stacks.client[gl->stacks.client_depth++];
   *saved = (struct saved_client_state){mask, gl->vertex_arrays.bound->name, gl->generics.own,
                                        gl->generics.host};
   host.glPushClientAttrib(mask);
}

void layer_glPopClientAttrib(struct context *gl)
{
   if (!require(gl, gl->stacks.client_depth, GL_STACK_UNDERFLOW))
      return;
   const struct saved_client_state *saved = &gl->stacks.client[--gl->stacks.client_depth];
   bool has_arrays = saved->groups & GL_CLIENT_VERTEX_ARRAY_BIT;
   if (has_arrays)
      bind_vertex_array(gl, saved->vertex_array);
   host.glPopClientAttrib();
   if (has_arrays) {
      gl->vertex_arrays.conventional_changed = true;
      gl->generics.own = saved->own;
      gl->generics.host = saved->host;
   }
}
