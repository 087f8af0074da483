/* Defines and changes images, in a form that the host has, and keeps what follows from them. */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/pixel/depth_stencil.h"
#include "gl/pixel/transfer.h"
#include "gl/texture/padding.h"
#include "gl/texture/upload.h"

typedef bool writer(struct context *gl, struct image_place place, const struct upload *upload);

/* ---- Forms ---- */

static struct texture_image plan_image(const struct context *gl, const struct texture *texture,
                                       const GLsizei size[AXES], GLenum internal_format)
{
   struct texture_image image = {.internal_format = internal_format,
                                 .format = find_format(internal_format),
                                 .host_format = internal_format};
   bool is_native_rectangle = texture->target == ARBSL_TEXTURE_RECTANGLE && !texture->is_emulated;
   bool pads = !host_has(gl, FEATURE_ANY_TEXTURE_SIZE) && !is_native_rectangle;
   for (unsigned axis = 0; axis < AXES; axis++) {
      image.size[axis] = size[axis];
      image.host_size[axis] = pads ? next_power_of_two(size[axis]) : size[axis];
   }
   bool decodes = image.format.linear && !host_has(gl, FEATURE_SRGB_TEXTURES);
   if (decodes)
      image.host_format = image.format.linear;
   if (image.format.base == GL_DEPTH_STENCIL && emulates(gl, FEATURE_DEPTH_STENCIL))
      image.host_format = GL_DEPTH_COMPONENT24;
   if (image.format.is_compressed && is_padded(&image)) /* blocks would reach into the padding */
      image.host_format = image.format.linear && !decodes ? GL_SRGB8_ALPHA8 : image.format.base;
   if (internal_format == GL_RGB565 || (internal_format == GL_ETC1_RGB8_OES && gl->embedded))
      image.host_format = GL_RGB8; /* GL_RGB5 would lose a bit of green */
   /* Programs use these without asking. Red pixels leave green and blue zero. */
   if ((internal_format == GL_RED || internal_format == GL_R8) &&
       !lists_extension(gl->host.extensions, "GL_ARB_texture_rg"))
      image.host_format = GL_RGB8;
   image.format.base = image.format.base ? image.format.base : GL_RGBA;
   return image;
}

static bool is_plain(const struct texture_image *image)
{
   return !is_padded(image) && image->host_format == image->internal_format;
}

static void install_image(struct context *gl, struct image_place place, struct texture_image image)
{
   clear_image(image_at(place));
   *image_at(place) = image;
   note_image_changed(gl, place);
   if (is_padded(&image) || (image.format.linear && !host_has(gl, FEATURE_SRGB_TEXTURES)))
      place.texture->is_emulated = true;
   if (place.texture->is_emulated)
      gl->group->has_emulated_texture = true;
}

void record_image(struct context *gl, struct image_place place, const GLsizei size[AXES],
                  const GLsizei host_size[AXES], GLint border, GLenum internal_format)
{
   struct texture_image image = plan_image(gl, place.texture, size, internal_format);
   memcpy(image.host_size, host_size, sizeof image.host_size);
   image.border = border;
   install_image(gl, place, image);
}

static GLint ask_host(const struct context *gl, struct image_place place, GLenum name)
{
   GLint value = 0;
   select_texture(gl, place.texture);
   host.glGetTexLevelParameteriv(host_image_target(place), (GLint)place.level, name, &value);
   deselect_texture(gl, place.texture);
   return value;
}

void record_surface_images(struct context *gl)
{
   for (unsigned target = 0; target < TEXTURE_TARGETS; target++) {
      struct image_place place = {.texture = gl->textures.units[gl->textures.active].bound[target]};
      for (; target != ARBSL_TEXTURE_3D && place.face < texture_targets[target].faces;
           place.face++) {
         GLsizei size[AXES] = {ask_host(gl, place, GL_TEXTURE_WIDTH),
                               ask_host(gl, place, GL_TEXTURE_HEIGHT), 1};
         const struct texture_image *image = image_at(place);
         /* An image that the layer has padded or converted may still be there. */
         bool is_own = !is_plain(image) && !memcmp(size, image->host_size, sizeof size);
         if (volume(size) && !image->border && !is_own)
            record_image(gl, place, size, size, 0, ask_host(gl, place, GL_TEXTURE_INTERNAL_FORMAT));
      }
   }
}

/* ---- The host's image ---- */

static bool try_upload(struct context *gl, struct image_place place, const struct upload *upload)
{
   collect_host_errors(gl);
   select_texture(gl, place.texture);
   send_upload(gl, place, upload);
   deselect_texture(gl, place.texture);
   return host_succeeded(gl);
}

static bool define_blank(struct context *gl, struct image_place place,
                         const struct texture_image *image, const struct upload *upload)
{
   GLenum format = has_depth(image->format.base) ? GL_DEPTH_COMPONENT : GL_RGBA;
   struct pixels none = tight_pixels(UNPACK, format, GL_UNSIGNED_BYTE, image->host_size, NULL);
   if (upload->source == FROM_PIXELS) { /* so that the host finds a fault before anything is lost */
      none.format = upload->pixels.format;
      none.type = upload->pixels.type;
   }
   struct upload blank = upload_of(none, image->host_format);
   return try_upload(gl, place, &blank);
}

/* ---- Parts ---- */

static bool check_region(struct context *gl, const struct texture_image *image,
                         const struct region *region)
{
   bool inside = true;
   for (unsigned axis = 0; axis < AXES; axis++)
      inside &= region->offset[axis] >= -image->border && region->size[axis] >= 0 &&
                region->size[axis] <= image->size[axis] + image->border - region->offset[axis];
   return require(gl, image->internal_format, GL_INVALID_OPERATION) &&
          require(gl, inside, GL_INVALID_VALUE);
}

static bool store_part(struct context *gl, struct image_place place, const struct upload *upload)
{
   struct texture_image *image = image_at(place);
   if (!try_upload(gl, place, upload))
      return false;
   if (!volume(upload->region.size))
      return true;
   unsigned earlier = image->version;
   note_image_changed(gl, place);
   image->is_blank = false;
   update_edges(gl, place, upload, earlier);
   update_shadow_copy(gl, place, upload, earlier);
   return true;
}

/* The host gets the texels that the blocks stand for, whoever has compressed them. */
static bool store_decoded(struct context *gl, struct image_place place, const struct upload *upload)
{
   struct pixels texels = tight_pixels(PACK, GL_RGBA, GL_UNSIGNED_BYTE, upload->region.size, NULL);
   bool succeeded =
      allocate_texels(gl, &texels) && keep_blocks(gl, image_at(place), upload, &texels);
   struct upload decoded = upload_of(texels, 0);
   decoded.region = upload->region;
   struct transfer transfer = begin_transfer(gl);
   succeeded = succeeded && store_part(gl, place, &decoded);
   end_transfer(&transfer);
   free(texels.pointer);
   return succeeded;
}

static bool write_part(struct context *gl, struct image_place place, struct upload upload)
{
   const struct texture_image *image = image_at(place);
   bool checks_blocks = has_own_blocks(image) || (upload.source == FROM_BLOCKS && !is_plain(image));
   if (!check_region(gl, image, &upload.region))
      return false;
   if (upload.source != FROM_FRAMEBUFFER && !has_pixels(&upload.pixels) &&
       volume(upload.region.size))
      return true;
   if (checks_blocks && !check_blocks(gl, image, &upload))
      return false;
   if (has_own_blocks(image))
      return !volume(upload.region.size) || store_decoded(gl, place, &upload);
   if (checks_blocks)
      upload.pixels.format = image->host_format;
   return store_part(gl, place, &upload);
}

/* ---- Whole images ---- */

static bool check_shape(struct context *gl, const struct texture *texture,
                        const struct upload *upload)
{
   const GLsizei *size = upload->region.size;
   bool is_rectangle = texture->target == ARBSL_TEXTURE_RECTANGLE;
   bool is_valid = upload->border >= 0 && upload->border <= !is_rectangle &&
                   (texture->target != ARBSL_TEXTURE_CUBE || size[0] == size[1]);
   for (unsigned axis = 0; axis < texture_targets[texture->target].axes; axis++)
      is_valid = is_valid && size[axis] >= 2 * upload->border;
   return require(gl, is_valid, GL_INVALID_VALUE) &&
          require(gl, !is_rectangle || upload->source != FROM_BLOCKS, GL_INVALID_ENUM);
}

static bool write_whole(struct context *gl, struct image_place place, const struct upload *upload)
{
   if (!check_shape(gl, place.texture, upload))
      return false;
   struct region inner = upload->region;
   for (unsigned axis = 0; axis < texture_targets[place.texture->target].axes; axis++) {
      inner.offset[axis] = upload->border;
      inner.size[axis] -= 2 * upload->border;
   }
   struct texture_image image = plan_image(gl, place.texture, inner.size, upload->internal_format);
   image.is_blank = upload->source != FROM_FRAMEBUFFER && !has_pixels(&upload->pixels);
   if (upload->source == FROM_PIXELS)
      image.given = (struct pixel_form){upload->pixels.format, upload->pixels.type};
   if (!is_padded(&image)) {
      struct upload stored = *upload;
      stored.internal_format = image.host_format;
      if (!try_upload(gl, place, &stored))
         return false;
      image.border =
         upload->border ? ask_host(gl, place, GL_TEXTURE_BORDER) : 0; /* Mesa drops it */
      install_image(gl, place, image);
      return true;
   }

   struct upload filling = part_of_upload(*upload, inner);
   filling.internal_format = 0;
   memset(filling.region.offset, 0, sizeof filling.region.offset);
   if ((upload->source == FROM_BLOCKS && !check_blocks(gl, &image, upload)) ||
       !define_blank(gl, place, &image, upload))
      return false;
   image.is_blank = true;
   install_image(gl, place, image);
   return place.texture->is_proxy || write_part(gl, place, filling);
}

static GLenum base_after(struct image_place place, const struct upload *upload)
{
   return upload->internal_format ? find_format(upload->internal_format).base
                                  : image_at(place)->format.base;
}

static bool write_texels(struct context *gl, struct image_place place, const struct upload *upload)
{
   return upload->internal_format ? write_whole(gl, place, upload) : write_part(gl, place, *upload);
}

/* ---- Depth and stencil together, where the layer keeps the stencil ---- */

static bool keep_stencil(struct context *gl, struct texture_image *image, struct region region,
                         const struct pixels *stencil)
{
   if (!image->stencil && !(image->stencil = allocate_pixels(gl, image->size, 1)))
      return false;
   struct pixels to = part_of_pixels(
      tight_pixels(PACK, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, image->size, image->stencil), region);
   return copy_pixels(gl, &to, stencil);
}

static bool write_apart(struct context *gl, struct image_place place, struct upload upload)
{
   GLenum base = base_after(place, &upload);
   struct depth_stencil apart;
   bool is_copy = upload.source == FROM_FRAMEBUFFER;
   bool succeeded = is_copy ? read_stencil(gl, upload.x, upload.y, upload.region.size, &apart)
                            : split_depth_stencil(gl, &upload.pixels, &apart);
   upload.pixels = is_copy ? upload.pixels : apart.depth;
   succeeded = succeeded && require(gl, has_depth(base), GL_INVALID_OPERATION) &&
               write_texels(gl, place, &upload);
   if (succeeded && has_stencil(base) && apart.stencil.pointer && !upload.border)
      succeeded = keep_stencil(gl, image_at(place), upload.region, &apart.stencil);
   free_depth_stencil(&apart);
   return succeeded;
}

/* As write_texels(), for an upload that may bring stencil values. */
static bool write_all(struct context *gl, struct image_place place, const struct upload *upload)
{
   bool brings_stencil = upload->source == FROM_FRAMEBUFFER
                            ? has_stencil(base_after(place, upload))
                            : upload->pixels.format == GL_DEPTH_STENCIL;
   return brings_stencil && emulates(gl, FEATURE_DEPTH_STENCIL) ? write_apart(gl, place, *upload)
                                                                : write_texels(gl, place, upload);
}

/* ---- Mipmaps ---- */

static bool generates_mipmaps(struct image_place place)
{
   return texture_integer(place.texture, TEXTURE_GENERATES_MIPMAPS) && !place.texture->is_proxy &&
          (GLint)place.level == texture_integer(place.texture, TEXTURE_BASE_LEVEL);
}

static void let_host_generate(const struct context *gl, const struct texture *texture, bool lets)
{
   select_texture(gl, texture);
   override_parameter(texture, TEXTURE_GENERATES_MIPMAPS, lets);
   deselect_texture(gl, texture);
}

static bool write_one_level(struct context *gl, struct image_place place,
                            const struct upload *upload, writer *write)
{
   bool holds_back = generates_mipmaps(place);
   if (holds_back)
      let_host_generate(gl, place.texture, false);
   bool succeeded = write(gl, place, upload);
   if (holds_back)
      let_host_generate(gl, place.texture, true);
   return succeeded;
}

bool write_image(struct context *gl, struct image_place place, const struct upload *upload)
{
   struct transfer transfer = begin_transfer(gl);
   bool succeeded = write_one_level(gl, place, upload, write_texels);
   end_transfer(&transfer);
   return succeeded;
}

bool rewrite_for_mipmaps(struct context *gl, struct image_place base, const struct pixels *texels,
                         unsigned levels)
{
   const struct texture *texture = base.texture;
   struct upload corner = part_of_upload(upload_of(*texels, 0), (struct region){.size = {1, 1, 1}});
   struct transfer transfer = begin_transfer(gl);
   select_texture(gl, texture);
   override_parameter(texture, TEXTURE_GENERATES_MIPMAPS, true);
   override_parameter(texture, TEXTURE_MAX_LEVEL,
                      MIN2(base.level + levels, texture->parameters.values[TEXTURE_MAX_LEVEL]));
   deselect_texture(gl, texture);
   bool succeeded = write_texels(gl, base, &corner);
   select_texture(gl, texture);
   restore_parameter(texture, TEXTURE_GENERATES_MIPMAPS);
   restore_parameter(texture, TEXTURE_MAX_LEVEL);
   deselect_texture(gl, texture);
   end_transfer(&transfer);
   return succeeded;
}

/* ---- The program's commands ---- */

static bool will_be_emulated(const struct context *gl, struct image_place place,
                             const struct upload *upload)
{
   struct texture_image image =
      plan_image(gl, place.texture, upload->region.size, upload->internal_format);
   return place.texture->is_emulated || (upload->internal_format && !is_plain(&image));
}

void execute_upload(struct context *gl, struct image_place place, const struct upload *upload)
{
   bool is_copy = upload->source == FROM_FRAMEBUFFER;
   if (!settle_texture(gl, place.texture, EVERY_PLANE) ||
       !(is_copy ? begin_reading(gl, planes_of(base_after(place, upload)))
                 : check_pixels(gl, &upload->pixels)))
      return;
   bool generates = generates_mipmaps(place);
   if (generates && will_be_emulated(gl, place, upload)) {
      if (write_one_level(gl, place, upload, write_all))
         make_mipmaps(gl, place.texture, place.face);
   } else if (write_all(gl, place, upload) && generates) {
      record_mipmaps(gl, place.texture, place.face);
   }
   if (is_copy)
      end_reading(gl);
}
