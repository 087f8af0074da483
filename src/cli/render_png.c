/* PNG files run from the top row down, and OpenGL's images from the bottom up. */
#include <err.h>
#include <png.h>
#include <sys/stat.h>

#include "cli/render.h"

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

/* Averages each two by two by two texels. */
static void shrink(struct arbsl_texture_image from, struct arbsl_texture_image to)
{
   const uint8_t *bytes = from.texels;
   for (size_t i = 0; i < (size_t)4 * to.width * to.height * to.depth; i++) {
      size_t row = i / 4 / to.width;
      unsigned sum = 4;
      for (size_t corner = 0; corner < 8; corner++) {
         size_t x = MIN2(i / 4 % to.width * 2 + corner % 2, from.width - 1);
         size_t y = MIN2(row % to.height * 2 + corner / 2 % 2, from.height - 1);
         size_t z = MIN2(row / to.height * 2 + corner / 4, from.depth - 1);
         sum += bytes[4 * ((z * from.height + y) * from.width + x) + i % 4];
      }
      ((uint8_t *)to.texels)[i] = sum / 8;
   }
}

static void make_mipmaps(struct arbsl_texture *texture)
{
   struct arbsl_texture_image next;
   for (unsigned face = 0; face < CUBE_FACES; face++)
      for (unsigned level = 1; (next = arbsl_texture_get_image(texture, face, level)).texels;
           level++)
         shrink(arbsl_texture_get_image(texture, face, level - 1), next);
}

/* A cube's faces, and a volume's slices, are a column of squares. */
static struct arbsl_texture *read_texture(png_image *png, const char *path,
                                          enum arbsl_texture_target target, unsigned options)
{
   bool is_cube = target == ARBSL_TEXTURE_CUBE;
   bool has_slices = target == ARBSL_TEXTURE_3D && png->height % png->width == 0;
   if (is_cube && png->height != CUBE_FACES * png->width) {
      warnx("%s: a cube map takes a column of six squares, not %ux%u", path, png->width,
            png->height);
      return NULL;
   }
   struct arbsl_texture *texture = arbsl_texture_create(&(struct arbsl_texture_options){
      .size = sizeof(struct arbsl_texture_options),
      .target = target,
      .format = options & SRGB ? ARBSL_FORMAT_SRGB8_ALPHA8 : ARBSL_FORMAT_RGBA8,
      .width = png->width,
      .height = is_cube || has_slices ? png->width : png->height,
      .depth = has_slices ? png->height / png->width : 1,
      .levels = options & MIPMAP && target != ARBSL_TEXTURE_RECTANGLE ? UINT32_MAX : 1,
   });
   if (!texture) {
      warn("%s: this sampler cannot have a texture of %ux%u", path, png->width, png->height);
      return NULL;
   }
   png->format = PNG_FORMAT_RGBA;
   png->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
   /* The faces lie one after another, and unlike other images have t = 0 at the top. */
   void *texels = arbsl_texture_get_image(texture, 0, 0).texels;
   if (!png_image_finish_read(png, NULL, texels, (is_cube ? 4 : -4) * (int)png->width, NULL)) {
      warnx("%s: %s", path, png->message);
      arbsl_texture_free(texture);
      return NULL;
   }
   make_mipmaps(texture);
   return texture;
}

struct arbsl_texture *load_texture(char *description, enum arbsl_texture_target target,
                                   struct arbsl_sampler *sampler)
{
   size_t length = strlen(description);
   unsigned options = take_options(description, &length);
   description[length] = 0;
   png_image png = {.version = PNG_IMAGE_VERSION};
   struct arbsl_texture *texture = NULL;
   if (png_image_begin_read_from_file(&png, description))
      texture = read_texture(&png, description, target, options);
   else
      warnx("%s: %s", description, png.message);
   png_image_free(&png);

   enum arbsl_filter filter = options & NEAREST ? ARBSL_FILTER_NEAREST : ARBSL_FILTER_LINEAR;
   bool clamps = options & CLAMP || target == ARBSL_TEXTURE_CUBE;
   enum arbsl_wrap wrap = clamps ? ARBSL_WRAP_CLAMP_TO_EDGE : ARBSL_WRAP_REPEAT;
   *sampler = (struct arbsl_sampler){
      .size = sizeof *sampler,
      .texture = texture,
      .mag_filter = filter,
      .min_filter = filter,
      .mipmap = options & MIPMAP ? ARBSL_MIPMAP_LINEAR : ARBSL_MIPMAP_NONE,
      .wrap = {wrap, wrap, wrap},
   };
   return texture;
}

bool save_picture(const char *path, const struct arbsl_picture *picture)
{
   png_image png = {
      .version = PNG_IMAGE_VERSION,
      .width = picture->width,
      .height = picture->height,
      .format = PNG_FORMAT_RGBA,
      .flags = PNG_IMAGE_FLAG_FAST,
   };
   /* png_image_write_to_file() would remove `path` after a failure, though it may be a device. */
   FILE *file = fopen(path, "wb");
   bool is_encoded = file && png_image_write_to_stdio(&png, file, false, picture->pixels,
                                                      -4 * (int)picture->width, NULL);
   bool is_stored = file && !ferror(file);
   if (file && fclose(file) != 0)
      is_stored = false;
   if (!is_stored)
      warn("%s", path);
   else if (!is_encoded)
      warnx("%s: %s", path, png.message);
   struct stat status;
   if (file && !(is_stored && is_encoded) && lstat(path, &status) == 0 && S_ISREG(status.st_mode))
      remove(path);
   return is_stored && is_encoded;
}
