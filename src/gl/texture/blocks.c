/* S3TC in an image that the host keeps decoded. The layer keeps the blocks, to give them back. */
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
   if (upload->source != FROM_BLOCKS)
      return require(gl, are_whole, GL_INVALID_OPERATION);
   size_t size = size_of_blocks(&image->format, region->size);
   return require(gl, find_format(upload->pixels.format).block_size, GL_INVALID_ENUM) &&
          require(gl, upload->pixels.format == image->internal_format && are_whole,
                  GL_INVALID_OPERATION) &&
          require(gl, (size_t)upload->pixels.compressed_size == size, GL_INVALID_VALUE);
}

static GLenum format_on_host(const struct texture_image *image)
{
   return image->format.linear ? image->format.linear : image->internal_format;
}

/* So that what lies beyond the image does not spoil its last blocks. */
static void repeat_edges(const struct pixels *texels, const GLsizei size[AXES])
{
   GLuint *words = texels->pointer;
   for (GLsizei y = 0; y < texels->size[1]; y++)
      for (GLsizei x = y < size[1] ? size[0] : 0; x < texels->size[0]; x++)
         words[(size_t)y * texels->size[0] + x] =
            words[(size_t)MIN2(y, size[1] - 1) * texels->size[0] + MIN2(x, size[0] - 1)];
}

/* The host does it, at a size that it has. */
static bool compress(struct context *gl, const struct texture_image *image,
                     const struct upload *upload, const struct pixels *to)
{
   const GLsizei *given = upload->region.size;
   GLsizei size[AXES] = {next_power_of_two(given[0]), next_power_of_two(given[1]), 1};
   struct image_place scratch = {.texture = create_texture(gl, ARBSL_TEXTURE_2D)};
   struct pixels texels = tight_pixels(PACK, GL_RGBA, GL_UNSIGNED_BYTE, size, NULL);
   struct pixels blocks = rows_of(&image->format, size, (struct pixels){.direction = PACK});
   bool succeeded = scratch.texture && allocate_texels(gl, &texels) && allocate_texels(gl, &blocks);
   struct pixels corner = part_of_pixels(texels, (struct region){.size = {given[0], given[1], 1}});
   struct upload whole = upload_of(texels, format_on_host(image));
   if ((succeeded = succeeded && convert_upload(gl, upload, GL_RGBA8, &corner)))
      repeat_edges(&texels, given);
   if ((succeeded = succeeded && write_image(gl, scratch, &whole))) {
      select_texture(gl, scratch.texture);
      host.glGetCompressedTexImage(GL_TEXTURE_2D, 0, host_pixels(gl, &blocks));
      deselect_texture(gl, scratch.texture);
      corner = part_of_pixels(blocks, (struct region){.size = {to->size[0], to->size[1], 1}});
      copy_pixels(gl, to, &corner);
   }
   free(texels.pointer);
   free(blocks.pointer);
   release_object(scratch.texture);
   return succeeded;
}

static struct pixels kept_blocks(const struct texture_image *image)
{
   return rows_of(&image->format, image->size, (struct pixels){.pointer = image->blocks});
}

static bool allocate_blocks(struct context *gl, struct texture_image *image)
{
   if (!image->blocks)
      image->blocks = calloc(1, size_of_blocks(&image->format, image->size) + 1);
   return require(gl, image->blocks, GL_OUT_OF_MEMORY);
}

bool keep_blocks(struct context *gl, struct texture_image *image, const struct upload *upload,
                 const struct pixels *decoded)
{
   const struct format *format = &image->format;
   struct pixels given = rows_of(format, upload->region.size, upload->pixels);
   struct pixels blocks = rows_of(format, upload->region.size, (struct pixels){0});
   bool succeeded = allocate_blocks(gl, image) && allocate_texels(gl, &blocks) &&
                    (upload->source == FROM_BLOCKS ? copy_pixels(gl, &blocks, &given)
                                                   : compress(gl, image, upload, &blocks));
   struct pixels kept = part_of_pixels(kept_blocks(image), in_bytes(format, upload->region));
   struct upload compressed = {
      .region = upload->region,
      .source = FROM_BLOCKS,
      .pixels = tight_pixels(UNPACK, format_on_host(image), 0, upload->region.size, blocks.pointer),
   };
   compressed.pixels.compressed_size = (GLsizei)volume(blocks.size);
   succeeded = succeeded && convert_upload(gl, &compressed, format_on_host(image), decoded) &&
               copy_pixels(gl, &kept, &blocks);
   free(blocks.pointer);
   return succeeded;
}

void pack_blocks(struct context *gl, struct image_place place, const struct pixels *to)
{
   struct texture_image *image = image_at(place);
   struct pixels rows = rows_of(&image->format, image->size, *to);
   if (allocate_blocks(gl, image)) {
      struct pixels kept = kept_blocks(image);
      copy_pixels(gl, &rows, &kept);
   }
}
