/* What the layer has to know of an internal format. */
#ifndef GL_TEXTURE_FORMATS_H
#define GL_TEXTURE_FORMATS_H

#include <GL/gl.h>
#include <GL/glext.h>
#include <stdbool.h>

#define GL_ETC1_RGB8_OES 0x8D64
#define GL_COMPRESSED_LUMINANCE_ALPHA_3DC_ATI 0x8837

struct format {
   GLenum base;       /* such as GL_LUMINANCE_ALPHA, GL_DEPTH_STENCIL or GL_STENCIL_INDEX */
   GLenum linear;     /* for sRGB: the format that holds the same bytes; else 0 */
   bool holds_floats; /* or any other values outside 0 to 1 */
   bool is_compressed;
   unsigned char block_size; /* the bytes of 4 by 4 texels, if the format says which */
};

/* One that the layer does not know has no base. */
struct format find_format(GLenum internal_format);

static inline bool has_depth(GLenum base)
{
   return base == GL_DEPTH_COMPONENT || base == GL_DEPTH_STENCIL;
}

static inline bool has_stencil(GLenum base)
{
   return base == GL_STENCIL_INDEX || base == GL_DEPTH_STENCIL;
}

/* A bit for each of red, green, blue and alpha that reading such an image gives a value of. */
unsigned stored_channels(GLenum base);
float decode_srgb(float value);
float encode_srgb(float value);
/* Makes such a colour what sampling would give. */
void spread_channels(GLenum base, GLfloat color[4]);

#endif
