/* The pixel formats of OpenGL ES, where an unsized texture takes its precision from its data. */
#include "gl/es/es.h"

GLenum host_internal_format(const struct context *gl, GLenum format, GLenum type)
{
   static const struct {
      GLenum format, bytes, halves, floats;
   } formats[] = {
#define SIZES(name, bytes) {GL_##name, GL_##bytes, GL_##name##16F_ARB, GL_##name##32F_ARB}
      SIZES(ALPHA, ALPHA8),
      SIZES(LUMINANCE, LUMINANCE8),
      SIZES(LUMINANCE_ALPHA, LUMINANCE8_ALPHA8),
      SIZES(RGB, RGB8),
      SIZES(RGBA, RGBA8),
#undef SIZES
      {GL_RED, GL_R8, GL_R16F, GL_R32F},
      {GL_RG, GL_RG8, GL_RG16F, GL_RG32F},
   };
   if (!gl->embedded)
      return format;
   if (format == GL_BGRA)
      return GL_RGBA8;
   for (size_t i = 0; i < COUNT_OF(formats); i++)
      if (formats[i].format == format)
         return type == GL_UNSIGNED_BYTE ? formats[i].bytes
                : type == GL_HALF_FLOAT  ? formats[i].halves
                : type == GL_FLOAT       ? formats[i].floats
                                         : format;
   return format;
}

/* ---- Textures: table 3.4, and the rows that extensions add ---- */

#define PAIR(of, kind, ...)                             \
   {                                                    \
      .format = GL_##of, .type = GL_##kind, __VA_ARGS__ \
   }
#define NEEDS(...) .needs = {__VA_ARGS__}
#define FLOATS(of, halves, floats, ...)                                                           \
   PAIR(of, HALF_FLOAT, .sized = {halves}, NEEDS(EXTENSION_OES_texture_half_float, __VA_ARGS__)), \
      PAIR(of, FLOAT, .sized = {halves, floats}, NEEDS(EXTENSION_OES_texture_float, __VA_ARGS__))

static const struct pair {
   GLenum format, type;
   GLenum sized[3]; /* the internal formats that it may have besides `format` */
   enum extension needs[2];
} pairs[] = {
   PAIR(RGBA, UNSIGNED_BYTE, .sized = {GL_RGBA8, GL_RGBA4, GL_RGB5_A1}),
   PAIR(RGBA, UNSIGNED_SHORT_4_4_4_4, .sized = {GL_RGBA4}),
   PAIR(RGBA, UNSIGNED_SHORT_5_5_5_1, .sized = {GL_RGB5_A1}),
   PAIR(RGB, UNSIGNED_BYTE, .sized = {GL_RGB8, GL_RGB565}),
   PAIR(RGB, UNSIGNED_SHORT_5_6_5, .sized = {GL_RGB565}),
   PAIR(LUMINANCE_ALPHA, UNSIGNED_BYTE, .sized = {GL_LUMINANCE8_ALPHA8, GL_LUMINANCE4_ALPHA4}),
   PAIR(LUMINANCE, UNSIGNED_BYTE, .sized = {GL_LUMINANCE8}),
   PAIR(ALPHA, UNSIGNED_BYTE, .sized = {GL_ALPHA8}),
   PAIR(BGRA, UNSIGNED_BYTE),
   PAIR(RED, UNSIGNED_BYTE, .sized = {GL_R8}, NEEDS(EXTENSION_EXT_texture_rg)),
   PAIR(RG, UNSIGNED_BYTE, .sized = {GL_RG8}, NEEDS(EXTENSION_EXT_texture_rg)),
   FLOATS(RGBA, GL_RGBA16F, GL_RGBA32F),
   FLOATS(RGB, GL_RGB16F, GL_RGB32F),
   FLOATS(LUMINANCE_ALPHA, 0, 0),
   FLOATS(LUMINANCE, 0, 0),
   FLOATS(ALPHA, 0, 0),
   FLOATS(RED, GL_R16F, GL_R32F, EXTENSION_EXT_texture_rg),
   FLOATS(RG, GL_RG16F, GL_RG32F, EXTENSION_EXT_texture_rg),
   PAIR(DEPTH_COMPONENT, UNSIGNED_SHORT, .sized = {GL_DEPTH_COMPONENT16},
        NEEDS(EXTENSION_OES_depth_texture)),
   PAIR(DEPTH_COMPONENT, UNSIGNED_INT, .sized = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24},
        NEEDS(EXTENSION_OES_depth_texture)),
   PAIR(DEPTH_STENCIL, UNSIGNED_INT_24_8, .sized = {GL_DEPTH24_STENCIL8},
        NEEDS(EXTENSION_OES_depth_texture, EXTENSION_OES_packed_depth_stencil)),
};

static bool offers_all(const struct context *gl, const enum extension needs[2])
{
   return (!needs[0] || offers_extension(gl, needs[0])) &&
          (!needs[1] || offers_extension(gl, needs[1]));
}

static bool takes(const struct pair *pair, GLenum internal_format)
{
   bool found = pair->format == internal_format;
   for (size_t i = 0; i < COUNT_OF(pair->sized) && pair->sized[i]; i++)
      found |= pair->sized[i] == internal_format;
   return found;
}

bool check_internal_format(struct context *gl, GLenum internal_format, GLenum format, GLenum type)
{
   bool has_internal = false, has_format = false, has_type = false, has_all = false;
   type = type == GL_HALF_FLOAT_OES ? GL_HALF_FLOAT : type;
   for (const struct pair *pair = pairs; pair < pairs + COUNT_OF(pairs); pair++) {
      if (!offers_all(gl, pair->needs))
         continue;
      has_internal |= takes(pair, internal_format);
      has_format |= pair->format == format;
      has_type |= pair->type == type;
      has_all |= takes(pair, internal_format) && pair->format == format && pair->type == type;
   }
   return require(gl, has_format && has_type, GL_INVALID_ENUM) &&
          require(gl, has_internal, GL_INVALID_VALUE) && require(gl, has_all, GL_INVALID_OPERATION);
}

bool check_format_and_type(struct context *gl, GLenum format, GLenum type)
{
   return check_internal_format(gl, format, format, type);
}

bool check_copied_format(struct context *gl, GLenum internal_format)
{
   bool found = false;
   for (const struct pair *pair = pairs; pair < pairs + COUNT_OF(pairs); pair++)
      found |= offers_all(gl, pair->needs) && takes(pair, internal_format);
   return require(gl, found, GL_INVALID_ENUM);
}

/* ---- Renderbuffers: table 4.5, likewise ---- */

bool check_renderbuffer_format(struct context *gl, GLenum internal_format)
{
   static const struct {
      GLenum formats[8];
      enum extension needs[2];
   } rows[] = {
      {.formats = {GL_RGBA4, GL_RGB5_A1, GL_RGB565, GL_RGB8, GL_RGBA8, GL_DEPTH_COMPONENT16,
                   GL_DEPTH_COMPONENT24, GL_STENCIL_INDEX8}},
      {.formats = {GL_DEPTH24_STENCIL8}, NEEDS(EXTENSION_OES_packed_depth_stencil)},
      {.formats = {GL_R8, GL_RG8}, NEEDS(EXTENSION_EXT_texture_rg)},
      {.formats = {GL_RGB16F, GL_RGBA16F}, NEEDS(EXTENSION_EXT_color_buffer_half_float)},
      {.formats = {GL_R16F, GL_RG16F},
       NEEDS(EXTENSION_EXT_color_buffer_half_float, EXTENSION_EXT_texture_rg)},
   };
   bool found = false;
   for (size_t row = 0; row < COUNT_OF(rows); row++)
      for (size_t i = 0; i < COUNT_OF(rows->formats) && rows[row].formats[i]; i++)
         found |= rows[row].formats[i] == internal_format && offers_all(gl, rows[row].needs);
   return require(gl, found, GL_INVALID_ENUM);
}
