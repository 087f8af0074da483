#include "gl/pixel/depth_stencil.h"

#include <stdlib.h>

#include "gl/context.h"

static struct depth_stencil describe(enum direction direction, const GLsizei size[AXES])
{
   return (struct depth_stencil){
      .depth = tight_pixels(direction, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, size, NULL),
      .stencil = tight_pixels(direction, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, size, NULL),
   };
}

static bool allocate(struct context *gl, struct pixels *pixels)
{
   const GLsizei *size = pixels->size;
   return require(gl, size[0] >= 0 && size[1] >= 0 && size[2] >= 0, GL_INVALID_VALUE) &&
          (pixels->pointer = allocate_pixels(gl, size, type_size(pixels->type)));
}

bool allocate_depth_stencil(struct context *gl, const struct pixels *packed,
                            struct depth_stencil *apart)
{
   *apart = describe(packed->direction, packed->size);
   return require(gl, packed->type == GL_UNSIGNED_INT_24_8, GL_INVALID_ENUM) &&
          (!has_pixels(packed) || (allocate(gl, &apart->depth) && allocate(gl, &apart->stencil)));
}

static GLuint in_order(const struct pixels *packed, GLuint word)
{
   return packed->store.modes[STORE_SWAP_BYTES] ? __builtin_bswap32(word) : word;
}

bool split_depth_stencil(struct context *gl, const struct pixels *packed,
                         struct depth_stencil *apart)
{
   if (!allocate_depth_stencil(gl, packed, apart) ||
       (has_pixels(packed) && !copy_pixels(gl, &apart->depth, packed)))
      return false;
   GLuint *depths = apart->depth.pointer;
   for (size_t i = 0, count = depths ? (size_t)volume(packed->size) : 0; i < count; i++) {
      GLuint word = in_order(packed, depths[i]);
      ((GLubyte *)apart->stencil.pointer)[i] = (GLubyte)word;
      depths[i] = (word & ~0xffu) | word >> 24;
   }
   return true;
}

bool read_stencil(struct context *gl, GLint x, GLint y, const GLsizei size[AXES],
                  struct depth_stencil *apart)
{
   *apart = describe(PACK, size);
   return allocate(gl, &apart->stencil) && read_from_host(gl, x, y, &apart->stencil);
}

void join_depth_stencil(struct context *gl, const struct depth_stencil *apart,
                        const struct pixels *packed)
{
   GLuint *words = apart->depth.pointer;
   for (size_t i = 0, count = (size_t)volume(packed->size); i < count; i++)
      words[i] = in_order(packed, (words[i] & ~0xffu) | ((GLubyte *)apart->stencil.pointer)[i]);
   copy_pixels(gl, packed, &apart->depth);
}

void free_depth_stencil(struct depth_stencil *apart)
{
   free(apart->depth.pointer);
   free(apart->stencil.pointer);
}
