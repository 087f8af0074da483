/* The layer's part of what glPushAttrib and glPushClientAttrib save. The host saves its own. */
#ifndef GL_ATTRIBUTE_STACKS_H
#define GL_ATTRIBUTE_STACKS_H

#include "gl/draw/generics.h"
#include "gl/stencil.h"

enum { ATTRIBUTE_STACK_DEPTH = 16 };

struct attribute_stacks {
   struct saved_state {
      GLbitfield groups;
      unsigned enables;
      GLfloat generic_values[GENERIC_COUNT][4];
      unsigned generic_is_newer;
      struct stencil_state stencil;
      GLuint list_base;
      GLenum derivative_hint;
      bool sprite_origin_lower_left;
   } server[ATTRIBUTE_STACK_DEPTH];
   struct saved_client_state {
      GLbitfield groups;
      GLuint vertex_array;
      struct generic_arrays own, host;
   } client[ATTRIBUTE_STACK_DEPTH];
   unsigned server_depth, client_depth;
};

#endif
