/* The layer's part of what glPushAttrib saves, and all of what glPushClientAttrib does. */
#ifndef GL_ATTRIBUTE_STACKS_H
#define GL_ATTRIBUTE_STACKS_H

#include "gl/draw/generics.h"
#include "gl/stencil.h"
#include "gl/texture/texture.h"
#include "gl/vertex_array.h"

enum { ATTRIBUTE_STACK_DEPTH = 16 };

/* Both kinds have a reference to each object. */
struct attribute_stacks {
   struct saved_state {
      GLbitfield groups;
      unsigned enables, coord_replace;
      GLfloat generic_values[GENERIC_COUNT][4];
      unsigned generic_is_newer;
      struct stencil_state stencil;
      GLuint list_base;
      GLenum derivative_hint, alpha_equation;
      bool sprite_origin_lower_left;

      uint8_t enabled_textures[MAX_TEXTURE_COORDS];
      unsigned active_unit, unit_count;
      struct saved_unit *units; /* with GL_TEXTURE_BIT */

      GLenum draw_buffers[MAX_DRAW_BUFFERS], read_buffer;
      bool drew_to_window, was_on_pbuffer;
   } server[ATTRIBUTE_STACK_DEPTH + 1]; /* one is for the layer */
   struct saved_client_state {
      GLbitfield groups;
      GLuint vertex_array;
      unsigned client_unit;
      struct array_set arrays;
      struct buffer *buffers[BUFFER_INDICES];
      struct pixel_store stores[2];
   } client[ATTRIBUTE_STACK_DEPTH];
   unsigned server_depth, client_depth;
   struct copied_state *copied; /* from other contexts, oldest first */
};

/* Around a draw that is to leave the current values as they were. False after an error. */
bool begin_rehearsal(struct context *gl);
void end_rehearsal(struct context *gl);
/*
 * For wglCopyContext, which does the host's half and returns whether it could. The layer's half
 * waits for take_copied_state(), when `to` is next current.
 */
bool copy_state(struct context *from, struct context *to, GLbitfield groups,
                bool (*copy_on_host)(void *data), void *data);
void take_copied_state(struct context *gl);
void attribute_stacks_finish(struct attribute_stacks *stacks);

#endif
