/*
 * Buffer objects. The bytes are in the host's buffer, in the layer's memory, or in both: each side
 * gets them when it first needs them, and from then on gets every change.
 */
#ifndef GL_OBJECT_BUFFER_H
#define GL_OBJECT_BUFFER_H

#include <GL/gl.h>
#include <GL/glext.h>

#include "gl/object/names.h"

enum buffer_target {
   BUFFER_UNPACK,
   BUFFER_PACK,
   BUFFER_ARRAY,
   BUFFER_COPY_READ,
   BUFFER_COPY_WRITE,
   BUFFER_INDICES,
   BUFFER_TARGETS
};

struct buffer {
   struct named named;
   size_t size;
   GLenum usage, access;
   char *_Atomic bytes; /* NULL while the layer has no copy */
   bool is_on_host;
   struct mapping {
      char *pointer; /* NULL for none */
      size_t offset, length;
      GLbitfield access;
      bool is_hosts;
   } mapping;
};

struct buffer_state {
   struct buffer *bound[BUFFER_INDICES]; /* the indices are the vertex array object's */
   unsigned host_serials[BUFFER_TARGETS];
};

/*
 * Readies the host to use the bytes at `offset` through that target, and returns the pointer to
 * give it. For no buffer, that is `offset` itself.
 */
void *host_address(struct context *gl, enum buffer_target target, struct buffer *buffer,
                   const void *offset);
/* What the host's binding then is: 0 for none, and never the same for two buffers. */
unsigned host_serial(const struct context *gl, enum buffer_target target,
                     const struct buffer *buffer);
/* The bytes of a range within the buffer, in memory. NULL after an error. */
char *buffer_bytes(struct context *gl, struct buffer *buffer, size_t offset, size_t size);
/* The layer has written to those; or the host has, to what host_address() gave. */
void note_written_bytes(struct context *gl, struct buffer *buffer, size_t offset, size_t size);
void note_packed_bytes(struct context *gl, struct buffer *buffer, size_t offset, size_t size);

bool query_buffers(const struct context *gl, GLenum name, GLint *value);
void buffer_state_finish(struct buffer_state *state);

#endif
