/* Texels on their way to and from the host, which does all conversion between formats. */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/pixel/transfer.h"
#include "gl/texture/upload.h"

/* ---- To the host ---- */

/* These call the one of three commands that has the texture's number of axes. */
#define DEFINE(name, ...)                                                            \
   (axes == 1 ? host.name##1D(target, level, stored, size[0], border, __VA_ARGS__)   \
    : axes == 2                                                                      \
       ? host.name##2D(target, level, stored, size[0], size[1], border, __VA_ARGS__) \
       : host.name##3D(target, level, stored, size[0], size[1], size[2], border, __VA_ARGS__))
#define UPDATE(name, ...)                                                                      \
   (axes == 1   ? host.name##1D(target, level, at[0], size[0], __VA_ARGS__)                    \
    : axes == 2 ? host.name##2D(target, level, at[0], at[1], size[0], size[1], __VA_ARGS__)    \
                : host.name##3D(target, level, at[0], at[1], at[2], size[0], size[1], size[2], \
                                __VA_ARGS__))

static void send_copy(GLenum target, GLint level, unsigned axes, const struct upload *upload)
{
   const GLint *at = upload->region.offset, *size = upload->region.size;
   GLint x = upload->x, y = upload->y;
   GLenum stored = upload->internal_format;
   if (stored && axes == 1)
      host.glCopyTexImage1D(target, level, stored, x, y, size[0], upload->border);
   else if (stored)
      host.glCopyTexImage2D(target, level, stored, x, y, size[0], size[1], upload->border);
   else if (axes == 1)
      host.glCopyTexSubImage1D(target, level, at[0], x, y, size[0]);
   else if (axes == 2)
      host.glCopyTexSubImage2D(target, level, at[0], at[1], x, y, size[0], size[1]);
   else
      host.glCopyTexSubImage3D(target, level, at[0], at[1], at[2], x, y, size[0], size[1]);
}

void send_upload(struct context *gl, struct image_place place, const struct upload *upload)
{
   const GLint *at = upload->region.offset, *size = upload->region.size;
   const struct pixels *pixels = &upload->pixels;
   GLenum target = host_image_target(place), stored = upload->internal_format;
   GLint level = (GLint)place.level, border = upload->border;
   unsigned axes = texture_targets[place.texture->target].axes;
   const void *data = upload->source == FROM_FRAMEBUFFER ? NULL : host_pixels(gl, pixels);
   if (upload->source == FROM_FRAMEBUFFER)
      send_copy(target, level, axes, upload);
   else if (upload->source == FROM_BLOCKS && stored)
      DEFINE(glCompressedTexImage, pixels->compressed_size, data);
   else if (upload->source == FROM_BLOCKS)
      UPDATE(glCompressedTexSubImage, pixels->format, pixels->compressed_size, data);
   else if (stored)
      DEFINE(glTexImage, pixels->format, pixels->type, data);
   else
      UPDATE(glTexSubImage, pixels->format, pixels->type, data);
}

struct upload part_of_upload(struct upload upload, struct region part)
{
   for (unsigned axis = 0; axis < AXES; axis++) {
      upload.region.offset[axis] += part.offset[axis];
      upload.region.size[axis] = part.size[axis];
   }
   upload.pixels = part_of_pixels(upload.pixels, part);
   upload.x += part.offset[0];
   upload.y += part.offset[1];
   return upload;
}

/* ---- From the host ---- */

struct pixels texels_of(const struct context *gl, struct image_place place,
                        const GLsizei size[AXES])
{
   const unsigned char *bits = image_bits(gl, place);
   bool is_wide =
      MAX2(bits[RED_BITS], bits[ALPHA_BITS]) > 8 || image_at(place)->format.holds_floats;
   if (bits[DEPTH_BITS])
      return tight_pixels(PACK, GL_DEPTH_COMPONENT, GL_FLOAT, size, NULL);
   return tight_pixels(PACK, GL_RGBA, is_wide ? GL_FLOAT : GL_UNSIGNED_BYTE, size, NULL);
}

bool allocate_texels(struct context *gl, struct pixels *texels)
{
   size_t each = pixel_size(texels->format, texels->type);
   return (texels->pointer = allocate_pixels(gl, texels->size, MAX2(each, 1)));
}

static bool ask_for_image(struct context *gl, struct image_place place, const struct pixels *to)
{
   select_texture(gl, place.texture);
   bool succeeded = HOST_TRY(gl, glGetTexImage(host_image_target(place), (GLint)place.level,
                                               to->format, to->type, host_pixels(gl, to)));
   deselect_texture(gl, place.texture);
   if (succeeded)
      note_packed(gl, to);
   return succeeded;
}

/* The corner of a host's image that has the size of `to`. */
static bool ask_for_corner(struct context *gl, struct image_place place,
                           const GLsizei host_size[AXES], const struct pixels *to)
{
   /* The host skips no images for a texture that is not 3D. */
   if (!memcmp(host_size, to->size, sizeof to->size) && !to->store.modes[STORE_SKIP + 2])
      return ask_for_image(gl, place, to);
   struct pixels whole = tight_pixels(PACK, to->format, to->type, host_size, NULL);
   whole.store.modes[STORE_SWAP_BYTES] = to->store.modes[STORE_SWAP_BYTES];
   if (!require(gl, pixel_size(to->format, to->type), GL_INVALID_ENUM) ||
       !allocate_texels(gl, &whole))
      return false;
   struct pixels corner =
      part_of_pixels(whole, (struct region){.size = {to->size[0], to->size[1], to->size[2]}});
   bool succeeded = ask_for_image(gl, place, &whole) && copy_pixels(gl, to, &corner);
   free(whole.pointer);
   return succeeded;
}

/*
 * glGetTexImage should wait for the commands that write the texture. But llvmpipe looks no further
 * than the first queued work that mentions it, and does not wait if that only reads it. Making
 * mipmaps both reads and writes a texture, as do a draw from it and then one into it. On a GPU,
 * which works in order, a reading waits about as long anyway.
 */
bool pack_image(struct context *gl, struct image_place place, const struct pixels *to)
{
   const struct texture_image *image = image_at(place);
   host.glFinish();
   return is_padded(image) ? ask_for_corner(gl, place, image->host_size, to)
                           : ask_for_image(gl, place, to);
}

bool read_image(struct context *gl, struct image_place place, const struct pixels *to)
{
   struct transfer transfer = begin_transfer(gl);
   bool succeeded = pack_image(gl, place, to);
   end_transfer(&transfer);
   return succeeded;
}

/* ---- There and back ---- */

bool convert_upload(struct context *gl, const struct upload *upload, GLenum host_format,
                    const struct pixels *to)
{
   bool is_volume = upload->region.size[2] > 1 || upload->pixels.store.modes[STORE_SKIP + 2];
   struct image_place scratch = {
      .texture = create_texture(gl, is_volume ? ARBSL_TEXTURE_3D : ARBSL_TEXTURE_2D)};
   if (!scratch.texture)
      return false;
   struct upload filling = *upload;
   GLsizei size[AXES], block = upload->source == FROM_BLOCKS ? 4 : 1;
   filling.internal_format = 0;
   for (unsigned axis = 0; axis < AXES; axis++) {
      GLsizei *side = &filling.region.size[axis];
      filling.region.offset[axis] = 0;
      *side = axis < 2 ? (*side + block - 1) / block * block : *side;
      size[axis] = next_power_of_two(*side);
   }
   struct upload blank =
      upload_of(tight_pixels(UNPACK, to->format, to->type, size, NULL), host_format);
   collect_host_errors(gl);
   select_texture(gl, scratch.texture);
   send_upload(gl, scratch, &blank);
   send_upload(gl, scratch, &filling);
   deselect_texture(gl, scratch.texture);

   struct transfer transfer = begin_transfer(gl);
   bool succeeded = host_succeeded(gl) && ask_for_corner(gl, scratch, size, to);
   end_transfer(&transfer);
   release_object(scratch.texture);
   return succeeded;
}
