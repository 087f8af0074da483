/*
 * Where pixels lie in memory or in a buffer. Each transfer says so itself, and the host is given
 * the storage modes and the buffer just before it.
 */
#ifndef GL_PIXEL_STORE_H
#define GL_PIXEL_STORE_H

#include <stdint.h>

#include "gl/command.h"
#include "gl/object/buffer.h"

enum { AXES = 3 };

struct region {
   GLint offset[AXES];
   GLsizei size[AXES];
};

/* Each is also the target of its buffer. */
enum direction { UNPACK = BUFFER_UNPACK, PACK = BUFFER_PACK };

enum store_mode {
   STORE_SKIP, /* for each axis */
   STORE_ROW_LENGTH = STORE_SKIP + AXES,
   STORE_IMAGE_HEIGHT,
   STORE_ALIGNMENT,
   STORE_SWAP_BYTES,
   STORE_LSB_FIRST,
   STORE_MODES,
};

struct pixel_store {
   GLint modes[STORE_MODES];
};

struct pixels {
   enum direction direction;
   GLenum format, type; /* compressed data has its internal format, and no type */
   GLsizei size[AXES];
   GLsizei compressed_size;
   struct pixel_store store;
   struct buffer *buffer;
   void *pointer; /* or offset in the buffer */
};

struct pixel_state {
   struct pixel_store own[2], host[2]; /* by direction */
};

void pixel_state_init(struct pixel_state *state);
bool query_pixel_store(const struct context *gl, GLenum name, GLint *value);

/* As the program has them, in a command with that many axes. */
struct pixels program_pixels(const struct context *gl, enum direction direction, GLenum format,
                             GLenum type, unsigned axes, const GLsizei size[AXES],
                             const void *pointer);
/* In memory, and without gaps. */
struct pixels tight_pixels(enum direction direction, GLenum format, GLenum type,
                           const GLsizei size[AXES], const void *pointer);
struct pixels part_of_pixels(struct pixels whole, struct region part);

static inline bool has_pixels(const struct pixels *pixels)
{
   return pixels->pointer || pixels->buffer;
}

/* Of a size that is not negative. It is too large for a size_t rather than wrong. */
static inline uint64_t volume(const GLsizei size[AXES])
{
   uint64_t area = (uint64_t)size[0] * size[1];
   return area >> 32 ? area * !!size[2] : area * size[2];
}

/* In bytes; 0 for bitmaps, and for what the host will refuse. */
size_t pixel_size(GLenum format, GLenum type);
/* Memory for that many zeroed pixels. NULL after an error. */
void *allocate_pixels(struct context *gl, const GLsizei size[AXES], size_t bytes_each);

/* Sets the error if they are in a buffer that is mapped, or that does not hold them, or
 * if the host could not tell what is wrong with their type. */
bool check_pixels(struct context *gl, const struct pixels *pixels);
bool pixels_fit(const struct pixels *pixels, size_t size);
/* Readies the host for a transfer, and returns the pointer to give it. */
void *host_pixels(struct context *gl, const struct pixels *pixels);
/* Call it once the host has packed them. */
void note_packed(struct context *gl, const struct pixels *pixels);
/* From the host's read buffer, as it stands. False after an error. */
bool read_from_host(struct context *gl, GLint x, GLint y, const struct pixels *to);
/* Copies bytes between two layouts of one size, format and type. False after an error. */
bool copy_pixels(struct context *gl, const struct pixels *to, const struct pixels *from);

/*
 * Records a command whose `size` bytes of arguments hold `pixels`. Those get a copy of the data,
 * which recorded_pixels() finds again.
 */
void record_with_pixels(struct context *gl, command_function *run, void *arguments, size_t size,
                        struct pixels *pixels);
struct pixels recorded_pixels(struct pixels pixels, const void *arguments, size_t size);

#endif
