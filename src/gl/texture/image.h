/* Texture images on their way to a host that may lack their size. */
#ifndef GL_TEXTURE_IMAGE_H
#define GL_TEXTURE_IMAGE_H

#include "gl/context.h"

struct transfer;

enum { AXES = 3 };

struct region {
   GLint offset[AXES];
   GLsizei size[AXES];
};

/* The arguments of any command that gives a texture texels. */
struct upload {
   GLenum target;
   GLint level;
   struct region region;
   enum { FROM_PIXELS, FROM_COMPRESSED, FROM_FRAMEBUFFER } source;
   GLenum format, type;
   const void *pixels;
   GLsizei compressed_size;
   GLint x, y;
};

/* A texel is RGBA, a byte each, or a depth. */
struct original {
   GLsizei size[AXES];
   GLenum internal_format;
   uint32_t *texels;
};

static inline bool is_depth_format(GLenum format)
{
   return format == GL_DEPTH_COMPONENT ||
          (format >= GL_DEPTH_COMPONENT16 && format <= GL_DEPTH_COMPONENT32);
}

static inline size_t volume(const GLsizei size[AXES])
{
   return (size_t)size[0] * size[1] * size[2];
}

static inline GLenum side_name(unsigned axis)
{
   return axis == 0 ? GL_TEXTURE_WIDTH : axis == 1 ? GL_TEXTURE_HEIGHT : GL_TEXTURE_DEPTH;
}

/* Sizes that are not above zero stay as they are. */
static inline GLsizei next_power_of_two(GLsizei size)
{
   return size > 1 && size <= 1 << 30 ? 1 << (32 - __builtin_clz(size - 1)) : size;
}

/* ---- resized.c ---- */

/* Each returns false if it leaves the command to the host. */
bool define_resized(struct context *gl, const struct upload *upload, GLenum internal_format);
bool update_resized(struct context *gl, const struct upload *upload);
/* The program's own image at that place of the bound texture; NULL if the host has it as it is. */
const struct original *find_resized(struct context *gl, GLenum target, GLint level);
void follow_magnification_filter(struct context *gl, GLenum target);
void forget_resized(struct context *gl, GLsizei count, const GLuint *textures);
void resized_textures_finish(struct table *textures);

/* ---- host_images.c ---- */

/* What the target is bound as; 0 for a proxy or a rectangle. */
GLenum texture_kind(GLenum target);
GLuint bound_texture(GLenum kind);
GLsizei host_side(GLenum target, GLint level, unsigned axis);
/* As begin_transfer() for packing, once the host has finished what it had to draw. */
void begin_texture_reading(const struct context *gl, struct transfer *saved);
/* Fills in the format and the texels from a level that has the image's size. */
void read_from_host(struct context *gl, GLenum target, GLint level, struct original *image);
/* These two take the commands for the target's number of dimensions. */
void define_on_host(GLenum target, GLint level, GLenum internal_format, const GLsizei size[AXES]);
void send_texels(struct context *gl, GLenum target, GLint level, struct region region, bool depth,
                 const uint32_t *texels);
/* Has the host convert the upload, and puts that into the image. False after an error. */
bool unpack_upload(struct context *gl, const struct upload *upload, struct original *image);
/* As glGetTexImage. */
void pack_image(struct context *gl, GLenum kind, const struct original *image, GLenum format,
                GLenum type, void *pixels);

/* ---- resample.c ---- */

/* The part of the image, stretched to `size`, that a change to `changed` can reach. */
struct region stretched_region(const struct original *image, const GLsizei size[AXES],
                               struct region changed);
/* That part's texels, to be freed. NULL if memory ran out. */
uint32_t *stretch(const struct original *image, const GLsizei size[AXES], struct region region,
                  bool smooth);

#endif
