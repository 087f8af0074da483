/* The blocks that the program gave, so that it gets the same ones back. */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/texture/upload.h"

enum { BLOCK = 4 };

/* A row of blocks is a row of bytes. */
static struct region in_bytes(const struct format *format, struct region region)
{
   return (struct region){
      .offset = {region.offset[0] / BLOCK * format->block_size, region.offset[1] / BLOCK},
      .size = {(region.size[0] + BLOCK - 1) / BLOCK * format->block_size,
               (region.size[1] + BLOCK - 1) / BLOCK, 1},
   };
}

static struct pixels rows_of(const struct format *format, const GLsizei size[AXES],
                             struct pixels data)
{
   struct region all = in_bytes(format, (struct region){.size = {size[0], size[1]}});
   struct pixels rows =
      tight_pixels(data.direction, GL_RED, GL_UNSIGNED_BYTE, all.size, data.pointer);
   rows.buffer = data.buffer;
   return rows;
}

size_t size_of_blocks(const struct format *format, const GLsizei size[AXES])
{
   return (size_t)volume(rows_of(format, size, (struct pixels){0}).size);
}

bool check_blocks(struct context *gl, const struct texture_image *image,
                  const struct upload *upload)
{
   const struct region *region = &upload->region;
   bool are_whole = !upload->border && image->size[2] == 1;
   for (unsigned axis = 0; axis < 2; axis++)
      are_whole &= !(region->offset[axis] % BLOCK) &&
                   (!(region->size[axis] % BLOCK) ||
                    region->offset[axis] + region->size[axis] == image->size[axis]);
   return require(gl, find_format(upload->pixels.format).block_size, GL_INVALID_ENUM) &&
          require(gl, upload->pixels.format == image->internal_format && are_whole,
                  GL_INVALID_OPERATION) &&
          require(gl,
                  (size_t)upload->pixels.compressed_size ==
                     size_of_blocks(&image->format, region->size),
                  GL_INVALID_VALUE);
}

void keep_blocks(struct context *gl, struct texture_image *image, const struct upload *upload)
{
   const struct format *format = &image->format;
   if (!image->blocks && (image->is_blank || volume(upload->region.size) == volume(image->size)))
      image->blocks = calloc(1, size_of_blocks(format, image->size));
   if (!image->blocks)
      return;
   struct pixels from = rows_of(format, upload->region.size, upload->pixels);
   struct pixels to =
      part_of_pixels(rows_of(format, image->size, (struct pixels){.pointer = image->blocks}),
                     in_bytes(format, upload->region));
   copy_pixels(gl, &to, &from);
}

/* Has the host compress its whole image, with a last block that is full. */
static bool compress(struct context *gl, struct image_place place, const struct pixels *to)
{
   const struct texture_image *image = image_at(place);
   const GLsizei *size = image->host_size;
   struct image_place scratch = {create_texture(gl, ARBSL_TEXTURE_2D)};
   struct pixels texels = tight_pixels(PACK, GL_RGBA, GL_UNSIGNED_BYTE, size, NULL);
   bool succeeded = scratch.texture && allocate_texels(gl, &texels);
   struct pixels corner = part_of_pixels(
      texels, (struct region){.size = {image->size[0], image->size[1], image->size[2]}});
   struct upload upload =
      upload_of(texels, image->format.linear ? image->format.linear : image->internal_format);
   succeeded = succeeded && read_image(gl, place, &corner) && write_image(gl, scratch, &upload);
   if (succeeded) {
      select_texture(gl, scratch.texture);
      host.glGetCompressedTexImage(GL_TEXTURE_2D, 0, host_pixels(gl, to));
      deselect_texture(gl, scratch.texture);
   }
   free(texels.pointer);
   release_object(scratch.texture);
   return succeeded;
}

void pack_blocks(struct context *gl, struct image_place place, const struct pixels *to)
{
   const struct texture_image *image = image_at(place);
   const struct format *format = &image->format;
   struct pixels rows = rows_of(format, image->size, *to);
   struct pixels all = rows_of(format, image->blocks ? image->size : image->host_size,
                               (struct pixels){.direction = PACK, .pointer = image->blocks});
   if (image->blocks || (allocate_texels(gl, &all) && compress(gl, place, &all))) {
      struct pixels corner =
         part_of_pixels(all, (struct region){.size = {rows.size[0], rows.size[1], 1}});
      copy_pixels(gl, &rows, &corner);
   }
   if (!image->blocks)
      free(all.pointer);
}
