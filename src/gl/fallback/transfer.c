#include "gl/fallback/transfer.h"

#include "gl/context.h"

static const struct {
   GLenum names[2]; /* for unpacking and for packing */
   GLint initial;
} stores[STORE_MODES] = {
   {{GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT}, 4},  {{GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES}},
   {{GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH}},   {{GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT}},
   {{GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS}}, {{GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS}},
   {{GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES}},
};

static const struct {
   GLenum name;
   GLfloat initial;
} modes[TRANSFER_MODES] = {
   {GL_RED_SCALE, 1},   {GL_GREEN_SCALE, 1}, {GL_BLUE_SCALE, 1}, {GL_ALPHA_SCALE, 1},
   {GL_DEPTH_SCALE, 1}, {GL_RED_BIAS},       {GL_GREEN_BIAS},    {GL_BLUE_BIAS},
   {GL_ALPHA_BIAS},     {GL_DEPTH_BIAS},     {GL_MAP_COLOR},
};

static void bind_pixel_buffer(const struct transfer *saved, GLuint buffer)
{
   if (saved->buffer)
      host.glBindBuffer(saved->packs ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER, buffer);
}

void begin_mapped_transfer(const struct context *gl, bool packs, struct transfer *saved)
{
   GLenum binding = packs ? GL_PIXEL_PACK_BUFFER_BINDING : GL_PIXEL_UNPACK_BUFFER_BINDING;
   saved->packs = packs;
   saved->buffer = host_has(gl, FEATURE_PIXEL_BUFFERS) ? host_integer(binding) : 0;
   bind_pixel_buffer(saved, 0);
   for (unsigned i = 0; i < STORE_MODES; i++)
      if ((saved->store[i] = host_integer(stores[i].names[packs])) != stores[i].initial)
         host.glPixelStorei(stores[i].names[packs], stores[i].initial);
   for (unsigned i = 0; i < TRANSFER_MODES; i++)
      saved->modes[i] = modes[i].initial;
}

void begin_transfer(const struct context *gl, bool packs, struct transfer *saved)
{
   begin_mapped_transfer(gl, packs, saved);
   for (unsigned i = 0; i < TRANSFER_MODES; i++)
      if ((saved->modes[i] = host_float(modes[i].name)) != modes[i].initial)
         host.glPixelTransferf(modes[i].name, modes[i].initial);
}

void end_transfer(const struct transfer *saved)
{
   bind_pixel_buffer(saved, saved->buffer);
   for (unsigned i = 0; i < STORE_MODES; i++)
      if (saved->store[i] != stores[i].initial)
         host.glPixelStorei(stores[i].names[saved->packs], saved->store[i]);
   for (unsigned i = 0; i < TRANSFER_MODES; i++)
      if (saved->modes[i] != modes[i].initial)
         host.glPixelTransferf(modes[i].name, saved->modes[i]);
}
