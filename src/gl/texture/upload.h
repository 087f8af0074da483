/* Giving a texture texels. */
#ifndef GL_TEXTURE_UPLOAD_H
#define GL_TEXTURE_UPLOAD_H

#include "gl/texture/texture.h"

/* The arguments of any such command. */
struct upload {
   GLenum internal_format; /* 0 for a part of an image that is there */
   GLint border;
   struct region region; /* with the border */
   enum upload_source { FROM_PIXELS, FROM_BLOCKS, FROM_FRAMEBUFFER } source;
   struct pixels pixels;
   GLint x, y;
};

static inline struct upload upload_of(struct pixels pixels, GLenum internal_format)
{
   pixels.direction = UNPACK;
   return (struct upload){.internal_format = internal_format,
                          .region.size = {pixels.size[0], pixels.size[1], pixels.size[2]},
                          .pixels = pixels};
}

/* ---- images.c ---- */

/*
 * Writes colours or depths as they are, whatever scales the program has set, and makes no mipmaps.
 * The host's read buffer is ready. False after an error.
 */
bool write_image(struct context *gl, struct image_place place, const struct upload *upload);
/* Has the host make so many levels, by writing one of the base's texels again. False on an error.
 */
bool rewrite_for_mipmaps(struct context *gl, struct image_place base, const struct pixels *texels,
                         unsigned levels);
/* As a command of the program's does. */
void execute_upload(struct context *gl, struct image_place place, const struct upload *upload);
/* Records the size and the format of an image that the host has made by itself. */
void record_image(struct context *gl, struct image_place place, const GLsizei size[AXES],
                  const GLsizei host_size[AXES], GLint border, GLenum internal_format);

/* The window system has given some bound texture of the active unit an image. */
void record_surface_images(struct context *gl);

/* ---- texels.c ---- */

/* The host's command for it, on the selected texture. */
void send_upload(struct context *gl, struct image_place place, const struct upload *upload);
/* `part` counts from the upload's own corner. Blocks have no parts. */
struct upload part_of_upload(struct upload upload, struct region part);

/* Colours as RGBA, or depths, in a type that loses nothing of the image. No memory yet. */
struct pixels texels_of(const struct context *gl, struct image_place place,
                        const GLsizei size[AXES]);
/* Gives them zeroed memory, to be freed. False after an error. */
bool allocate_texels(struct context *gl, struct pixels *texels);
/* What the upload gives an image of that format on the host. False after an error. */
bool convert_upload(struct context *gl, const struct upload *upload, GLenum host_format,
                    const struct pixels *to);
/* As glGetTexImage; and without the program's scales and biases. */
bool pack_image(struct context *gl, struct image_place place, const struct pixels *to);
bool read_image(struct context *gl, struct image_place place, const struct pixels *to);

/* ---- blocks.c: of an image with S3TC, which the host keeps decoded since it is padded ---- */

static inline bool has_own_blocks(const struct texture_image *image)
{
   return is_padded(image) && image->format.block_size;
}

size_t size_of_blocks(const struct format *format, const GLsizei size[AXES]);
/* Sets the error unless the upload is of whole blocks, in that format. */
bool check_blocks(struct context *gl, const struct texture_image *image,
                  const struct upload *upload);
/* Compresses the upload unless it is already, and gives its texels. False after an error. */
bool keep_blocks(struct context *gl, struct texture_image *image, const struct upload *upload,
                 const struct pixels *decoded);
/* As glGetCompressedTexImage. */
void pack_blocks(struct context *gl, struct image_place place, const struct pixels *to);

/* ---- mipmaps.c ---- */

/* From the base level of one face. */
void make_mipmaps(struct context *gl, struct texture *texture, unsigned face);
/* The host has just made them. */
void record_mipmaps(struct context *gl, struct texture *texture, unsigned face);

#endif
