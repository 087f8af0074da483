/* Reads and writes PNG files. */
#include <err.h>
#include <png.h>
#include <stdlib.h>

#include "cli/render.h"
#include "util/os.h"

enum { MOST_PIXELS = 1 << 28 }; /* a small file may claim any size */

static void fail(png_structp png, const char *message)
{
   warnx("%s: %s", (const char *)png_get_error_ptr(png), message);
   png_longjmp(png, 1);
}

/* libpng's simplified interface would correct the colours, but a texture is data. */
static bool decode(png_structp png, png_infop info, struct image *image)
{
   if (setjmp(png_jmpbuf(png)))
      return false;
   png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but tRNS */
   png_read_info(png, info);
   png_set_expand(png);
   png_set_gray_to_rgb(png);
   png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
   int passes = png_set_interlace_handling(png);
   png_read_update_info(png, info);

   image->width = png_get_image_width(png, info);
   image->height = png_get_image_height(png, info);
   image->is_deep = png_get_bit_depth(png, info) == 16;
   if ((uint64_t)image->width * image->height > MOST_PIXELS)
      png_error(png, "the image has more than the limit of 16384x16384 pixels");
   size_t row_size = png_get_rowbytes(png, info);
   image->bytes = checked(calloc(image->height, row_size));
   for (int pass = 0; pass < passes; pass++)
      for (size_t y = 0; y < image->height; y++)
         png_read_row(png, image->bytes + y * row_size, NULL);
   return true;
}

bool load_image(const char *path, struct image *image)
{
   *image = (struct image){0};
   FILE *file = is_standard_stream(path) ? stdin : file_open(path, FILE_TO_READ);
   if (!file) {
      warn("%s", path);
      return false;
   }
   png_structp png =
      checked(png_create_read_struct(PNG_LIBPNG_VER_STRING, (void *)path, fail, NULL));
   png_infop info = checked(png_create_info_struct(png));
   png_init_io(png, file);
   bool is_read = decode(png, info, image);
   png_destroy_read_struct(&png, &info, NULL);
   if (file != stdin)
      fclose(file);
   if (!is_read)
      free(image->bytes);
   return is_read;
}

/* A file runs from the top row down, and the picture from the bottom up. */
static bool encode(FILE *file, const char *path, const struct arbsl_picture *picture)
{
   png_image png = {
      .version = PNG_IMAGE_VERSION,
      .width = picture->width,
      .height = picture->height,
      .format = PNG_FORMAT_RGBA,
      .flags = PNG_IMAGE_FLAG_FAST,
   };
   bool is_encoded =
      png_image_write_to_stdio(&png, file, false, picture->pixels, -4 * (int)picture->width, NULL);
   if (!is_encoded && !ferror(file))
      warnx("%s: %s", path, png.message);
   return is_encoded;
}

bool save_picture(const char *path, const struct arbsl_picture *picture)
{
   if (is_standard_stream(path))
      return encode(stdout, path, picture); /* main() reports the errors of that stream */
   /* png_image_write_to_file() would remove `path` after a failure, though it may be a device. */
   FILE *file = file_open(path, FILE_TO_WRITE);
   bool is_encoded = file && encode(file, path, picture);
   bool is_stored = file && !ferror(file);
   if (file && fclose(file) != 0)
      is_stored = false;
   if (!is_stored)
      warn("%s", path);
   if (file && !(is_stored && is_encoded))
      file_remove(path);
   return is_stored && is_encoded;
}
