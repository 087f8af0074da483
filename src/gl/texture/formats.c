#include "gl/texture/formats.h"

#include <math.h>
#include <stddef.h>

#include "util/macros.h"

/* clang-format off */
#define RANGE(from, to, of, ...) \
   {.first = GL_##from, .last = GL_##to, .format = {.base = GL_##of, __VA_ARGS__}}
#define ONE(name, ...) RANGE(name, name, __VA_ARGS__)
#define FAMILY(name, least, most)                                 \
   ONE(name, name), RANGE(least, most, name),                     \
   ONE(COMPRESSED_##name, name, .is_compressed = true),           \
   ONE(name##16F_ARB, name, .holds_floats = true), ONE(name##32F_ARB, name, .holds_floats = true)
#define SRGB(name, sized, generic, of, bytes)                                 \
   ONE(name, of, .linear = GL_##bytes), ONE(sized, of, .linear = GL_##bytes), \
   ONE(generic, of, .linear = GL_COMPRESSED_##of, .is_compressed = true)
#define S3TC(name, srgb_name, of, size)                                            \
   ONE(COMPRESSED_##name##_EXT, of, .is_compressed = true, .block_size = (size)), \
   ONE(COMPRESSED_##srgb_name##_EXT, of, .linear = GL_COMPRESSED_##name##_EXT,    \
       .is_compressed = true, .block_size = (size))
#define SIGNED(name, bytes, shorts)                                                          \
   ONE(name##_SNORM, name, .holds_floats = true), ONE(bytes##_SNORM, name, .holds_floats = true), \
   ONE(shorts##_SNORM, name, .holds_floats = true)
#define BLOCKS(name, of, size, ...) \
   ONE(COMPRESSED_##name, of, .is_compressed = true, .block_size = (size), __VA_ARGS__)
#define EITHER_SIGN(name, of, size) \
   BLOCKS(name, of, size), BLOCKS(SIGNED_##name, of, size, .holds_floats = true)
/* clang-format on */

static const struct {
   GLenum first, last;
   struct format format;
} formats[] = {
   FAMILY(RGBA, RGBA2, RGBA16),
   FAMILY(RGB, RGB4, RGB16),
   FAMILY(ALPHA, ALPHA4, ALPHA16),
   FAMILY(LUMINANCE, LUMINANCE4, LUMINANCE16),
   FAMILY(LUMINANCE_ALPHA, LUMINANCE4_ALPHA4, LUMINANCE16_ALPHA16),
   FAMILY(INTENSITY, INTENSITY4, INTENSITY16),
   ONE(R3_G3_B2, RGB),
   ONE(RGB565, RGB),
   ONE(RED, RED),
   RANGE(R8, R16, RED),
   RANGE(R16F, R32F, RED, .holds_floats = true),
   ONE(COMPRESSED_RED, RED, .is_compressed = true),
   ONE(RG, RG),
   RANGE(RG8, RG16, RG),
   RANGE(RG16F, RG32F, RG, .holds_floats = true),
   ONE(COMPRESSED_RG, RG, .is_compressed = true),
   ONE(R11F_G11F_B10F, RGB, .holds_floats = true),
   ONE(RGB9_E5, RGB, .holds_floats = true),
   SIGNED(RED, R8, R16),
   SIGNED(RG, RG8, RG16),
   SIGNED(RGB, RGB8, RGB16),
   SIGNED(RGBA, RGBA8, RGBA16),
   SIGNED(ALPHA, ALPHA8, ALPHA16),
   SIGNED(LUMINANCE, LUMINANCE8, LUMINANCE16),
   SIGNED(LUMINANCE_ALPHA, LUMINANCE8_ALPHA8, LUMINANCE16_ALPHA16),
   SIGNED(INTENSITY, INTENSITY8, INTENSITY16),
   EITHER_SIGN(RED_RGTC1, RED, 8),
   EITHER_SIGN(RG_RGTC2, RG, 16),
   EITHER_SIGN(LUMINANCE_LATC1_EXT, LUMINANCE, 8),
   EITHER_SIGN(LUMINANCE_ALPHA_LATC2_EXT, LUMINANCE_ALPHA, 16),
   BLOCKS(LUMINANCE_ALPHA_3DC_ATI, LUMINANCE_ALPHA, 16),
   BLOCKS(RGBA_BPTC_UNORM, RGBA, 16),
   BLOCKS(SRGB_ALPHA_BPTC_UNORM, RGBA, 16, .linear = GL_COMPRESSED_RGBA_BPTC_UNORM),
   BLOCKS(RGB_BPTC_SIGNED_FLOAT, RGB, 16, .holds_floats = true),
   BLOCKS(RGB_BPTC_UNSIGNED_FLOAT, RGB, 16, .holds_floats = true),
   ONE(ETC1_RGB8_OES, RGB, .is_compressed = true), /* whose blocks no host is given */
   ONE(DEPTH_COMPONENT, DEPTH_COMPONENT),
   RANGE(DEPTH_COMPONENT16, DEPTH_COMPONENT32, DEPTH_COMPONENT),
   ONE(DEPTH_STENCIL, DEPTH_STENCIL),
   ONE(DEPTH24_STENCIL8, DEPTH_STENCIL),
   ONE(STENCIL_INDEX, STENCIL_INDEX),
   RANGE(STENCIL_INDEX1, STENCIL_INDEX16, STENCIL_INDEX),
   SRGB(SRGB, SRGB8, COMPRESSED_SRGB, RGB, RGB8),
   SRGB(SRGB_ALPHA, SRGB8_ALPHA8, COMPRESSED_SRGB_ALPHA, RGBA, RGBA8),
   SRGB(SLUMINANCE, SLUMINANCE8, COMPRESSED_SLUMINANCE, LUMINANCE, LUMINANCE8),
   SRGB(SLUMINANCE_ALPHA, SLUMINANCE8_ALPHA8, COMPRESSED_SLUMINANCE_ALPHA, LUMINANCE_ALPHA,
        LUMINANCE8_ALPHA8),
   S3TC(RGB_S3TC_DXT1, SRGB_S3TC_DXT1, RGB, 8),
   S3TC(RGBA_S3TC_DXT1, SRGB_ALPHA_S3TC_DXT1, RGBA, 8),
   S3TC(RGBA_S3TC_DXT3, SRGB_ALPHA_S3TC_DXT3, RGBA, 16),
   S3TC(RGBA_S3TC_DXT5, SRGB_ALPHA_S3TC_DXT5, RGBA, 16),
};

struct format find_format(GLenum internal_format)
{
   static const GLenum by_count[] = {0, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_RGB, GL_RGBA};
   for (size_t i = 0; i < COUNT_OF(formats); i++)
      if (internal_format >= formats[i].first && internal_format <= formats[i].last)
         return formats[i].format;
   return (struct format){.base =
                             internal_format < COUNT_OF(by_count) ? by_count[internal_format] : 0};
}

enum { ZERO = 4, UNIT };

/* Where each channel of a sample is in what glGetTexImage gives: OpenGL 2.1, tables 3.20 and 6.1.
 */
static const unsigned char *find_sources(GLenum base)
{
   static const struct {
      GLenum base;
      unsigned char sources[4];
   } rows[] = {
      {GL_RGB, {0, 1, 2, UNIT}},       {GL_ALPHA, {ZERO, ZERO, ZERO, 3}},
      {GL_LUMINANCE, {0, 0, 0, UNIT}}, {GL_LUMINANCE_ALPHA, {0, 0, 0, 3}},
      {GL_RED, {0, ZERO, ZERO, UNIT}}, {GL_RG, {0, 1, ZERO, UNIT}},
      {GL_INTENSITY, {0, 0, 0, 0}},    {GL_RGBA, {0, 1, 2, 3}},
   };
   size_t row = 0;
   while (rows[row].base != base && row + 1 < COUNT_OF(rows))
      row++;
   return rows[row].sources;
}

unsigned stored_channels(GLenum base)
{
   const unsigned char *sources = find_sources(base);
   return (1u << sources[0] | 1u << sources[1] | 1u << sources[2] | 1u << sources[3]) & 0xf;
}

void spread_channels(GLenum base, GLfloat color[4])
{
   const GLfloat values[] = {color[0], color[1], color[2], color[3], [UNIT] = 1};
   const unsigned char *sources = find_sources(base);
   for (unsigned i = 0; i < 4; i++)
      color[i] = values[sources[i]];
}

float decode_srgb(float value)
{
   return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

float encode_srgb(float value)
{
   return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}
