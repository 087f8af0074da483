/* From a PNG file to a texture. A file runs from the top row down, and a texture from the bottom.
 */
#include <err.h>
#include <math.h>
#include <stdlib.h>

#include "cli/render.h"
#include "util/maths.h"

enum {
   NEAREST = 1 << 0,
   CLAMP = 1 << 1,
   MIPMAP = 1 << 2,
   SRGB = 1 << 3,
   CUBE = 1 << 4,
   VOLUME = 1 << 5,
};
enum { CUBE_FACES = 6 };

/* Takes them off the end of `length`. A comma before anything else belongs to the file's name. */
static unsigned take_options(const char *description, size_t *length)
{
   static const char *const names[] = {",nearest", ",clamp", ",mipmap",
                                       ",srgb",    ",cube",  ",volume"};
   for (size_t i = 0; i < COUNT_OF(names); i++) {
      size_t size = strlen(names[i]);
      if (*length >= size && !strncmp(description + *length - size, names[i], size)) {
         *length -= size;
         return 1u << i | take_options(description, length);
      }
   }
   return 0;
}

enum arbsl_texture_target suggested_target(const char *description)
{
   unsigned options = take_options(description, &(size_t){strlen(description)});
   return options & CUBE     ? ARBSL_TEXTURE_CUBE
          : options & VOLUME ? ARBSL_TEXTURE_3D
                             : ARBSL_TEXTURE_2D;
}

const char *texture_path(struct arena *arena, const char *description)
{
   size_t length = strlen(description);
   take_options(description, &length);
   return arena_strndup(arena, description, length);
}

/* ---- Texels ---- */

struct storage {
   enum arbsl_texture_format format;
   unsigned channels;
   enum { BYTES, FLOATS, INTEGERS } kind;
};

static struct storage choose_storage(const struct arbsl_variable *sampler, bool is_deep,
                                     bool is_srgb)
{
   if (sampler->shadow)
      return (struct storage){ARBSL_FORMAT_DEPTH32F, 1, FLOATS};
   if (sampler->sampled != ARBSL_FLOAT)
      return (struct storage){ARBSL_FORMAT_RGBA32I, 4, INTEGERS};
   if (is_deep)
      return (struct storage){ARBSL_FORMAT_RGBA32F, 4, FLOATS};
   return (struct storage){is_srgb ? ARBSL_FORMAT_SRGB8_ALPHA8 : ARBSL_FORMAT_RGBA8, 4, BYTES};
}

static double load(struct storage storage, const void *texels, size_t index)
{
   if (storage.kind == FLOATS)
      return ((const float *)texels)[index];
   return storage.kind == BYTES ? ((const uint8_t *)texels)[index]
                                : ((const int32_t *)texels)[index];
}

static void store(struct storage storage, void *texels, size_t index, double value)
{
   if (storage.kind == FLOATS)
      ((float *)texels)[index] = (float)value;
   else if (storage.kind == BYTES)
      ((uint8_t *)texels)[index] = (uint8_t)lround(value);
   else
      ((int32_t *)texels)[index] = (int32_t)value;
}

static double decode_srgb(double encoded)
{
   return encoded <= 0.04045 ? encoded / 12.92 : portable_pow((encoded + 0.055) / 1.055, 2.4);
}

/* The faces of a cube lie one after another, and unlike other images have t = 0 at the top. */
static void fill(struct storage storage, void *texels, const struct image *image, bool is_cube,
                 bool is_srgb)
{
   size_t next = 0;
   for (size_t y = 0; y < image->height; y++) {
      size_t row = is_cube ? y : image->height - 1 - y;
      for (size_t x = 0; x < image->width; x++) {
         for (size_t channel = 0; channel < storage.channels; channel++) {
            double value = image_sample(image, 4 * (row * image->width + x) + channel);
            if (storage.kind == FLOATS)
               value /= image->is_deep ? UINT16_MAX : UINT8_MAX;
            if (storage.kind == FLOATS && is_srgb && channel < 3)
               value = decode_srgb(value);
            store(storage, texels, next++, value);
         }
      }
   }
}

/* Averages each two by two by two texels. */
static void shrink(struct storage storage, struct arbsl_texture_image from,
                   struct arbsl_texture_image to)
{
   size_t channels = storage.channels;
   for (size_t i = 0; i < channels * to.width * to.height * to.depth; i++) {
      size_t row = i / channels / to.width;
      double sum = 0;
      for (size_t corner = 0; corner < 8; corner++) {
         size_t x = MIN2(i / channels % to.width * 2 + corner % 2, from.width - 1);
         size_t y = MIN2(row % to.height * 2 + corner / 2 % 2, from.height - 1);
         size_t z = MIN2(row / to.height * 2 + corner / 4, from.depth - 1);
         sum += load(storage, from.texels,
                     channels * ((z * from.height + y) * from.width + x) + i % channels);
      }
      store(storage, to.texels, i, sum / 8);
   }
}

static void make_mipmaps(struct storage storage, struct arbsl_texture *texture)
{
   struct arbsl_texture_image next;
   for (unsigned face = 0; face < CUBE_FACES; face++)
      for (unsigned level = 1; (next = arbsl_texture_get_image(texture, face, level)).texels;
           level++)
         shrink(storage, arbsl_texture_get_image(texture, face, level - 1), next);
}

/* ---- Textures ---- */

/* A cube's faces, and a volume's slices, are a column of squares. */
static struct arbsl_texture *make_texture(const struct image *image, const char *path,
                                          const struct arbsl_variable *sampler, unsigned options)
{
   enum arbsl_texture_target target = sampler->target;
   unsigned width = image->width, height = image->height;
   bool is_cube = target == ARBSL_TEXTURE_CUBE;
   bool has_slices = target == ARBSL_TEXTURE_3D && height % width == 0;
   if (is_cube && height != CUBE_FACES * width) {
      warnx("%s: a cube map takes a column of six squares, not %ux%u", path, width, height);
      return NULL;
   }
   struct storage storage = choose_storage(sampler, image->is_deep, options & SRGB);
   struct arbsl_texture *texture = arbsl_texture_create(&(struct arbsl_texture_options){
      .size = sizeof(struct arbsl_texture_options),
      .target = target,
      .format = storage.format,
      .width = width,
      .height = is_cube || has_slices ? width : height,
      .depth = has_slices ? height / width : 1,
      .levels = options & MIPMAP && target != ARBSL_TEXTURE_RECTANGLE ? UINT32_MAX : 1,
   });
   if (!texture) {
      warn("%s: this sampler cannot have a texture of %ux%u", path, width, height);
      return NULL;
   }
   fill(storage, arbsl_texture_get_image(texture, 0, 0).texels, image, is_cube, options & SRGB);
   make_mipmaps(storage, texture);
   return texture;
}

struct arbsl_texture *load_texture(struct arena *arena, const char *description,
                                   const struct arbsl_variable *uniform,
                                   struct arbsl_sampler *sampler)
{
   unsigned options = take_options(description, &(size_t){strlen(description)});
   const char *path = texture_path(arena, description);
   struct image image;
   if (!load_image(path, &image))
      return NULL;
   struct arbsl_texture *texture = make_texture(&image, path, uniform, options);
   free(image.bytes);

   bool is_integer = !uniform->shadow && uniform->sampled != ARBSL_FLOAT; /* never filtered */
   enum arbsl_filter filter =
      options & NEAREST || is_integer ? ARBSL_FILTER_NEAREST : ARBSL_FILTER_LINEAR;
   enum arbsl_mipmap mipmap = is_integer ? ARBSL_MIPMAP_NEAREST : ARBSL_MIPMAP_LINEAR;
   bool clamps = options & CLAMP || uniform->target == ARBSL_TEXTURE_CUBE;
   enum arbsl_wrap wrap = clamps ? ARBSL_WRAP_CLAMP_TO_EDGE : ARBSL_WRAP_REPEAT;
   *sampler = (struct arbsl_sampler){
      .size = sizeof *sampler,
      .texture = texture,
      .mag_filter = filter,
      .min_filter = filter,
      .mipmap = options & MIPMAP ? mipmap : ARBSL_MIPMAP_NONE,
      .wrap = {wrap, wrap, wrap},
      .compare = uniform->shadow ? ARBSL_COMPARE_LEQUAL : ARBSL_COMPARE_NONE,
   };
   return texture;
}
