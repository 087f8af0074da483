/* Reads a texture of the host's into one of the runtime's. */
#include "compiler/types.h"
#include "gl/fallback/transfer.h"
#include "gl/texture/image.h"

enum { ZERO = 4, ONE };

/* Where each channel of a sample is in what glGetTexImage gives: OpenGL 2.1, tables 3.20 and 6.1.
 */
static const uint8_t channel_sources[][4] = {
   [CHANNELS_RGBA] = {0, 1, 2, 3},       [CHANNELS_RGB] = {0, 1, 2, ONE},
   [CHANNELS_A] = {ZERO, ZERO, ZERO, 3}, [CHANNELS_L] = {0, 0, 0, ONE},
   [CHANNELS_LA] = {0, 0, 0, 3},         [CHANNELS_I] = {0, 0, 0, 0},
};

void spread_channels(enum channels channels, GLfloat color[4])
{
   const GLfloat values[] = {color[0], color[1], color[2], color[3], [ONE] = 1};
   for (unsigned i = 0; i < 4; i++)
      color[i] = values[channel_sources[channels][i]];
}

/* One level of one face. */
struct host_image {
   GLenum target;
   GLint level;
};

static struct host_image image_of(const struct mirror *mirror, unsigned face, unsigned level)
{
   bool is_cube = mirror->shape.target == ARBSL_TEXTURE_CUBE;
   return (struct host_image){is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face
                                      : host_texture_target(mirror->shape.target),
                              mirror->base_level + (GLint)level};
}

static unsigned face_count(const struct mirror *mirror)
{
   return mirror->shape.target == ARBSL_TEXTURE_CUBE ? CUBE_FACES : 1;
}

static unsigned axis_count(const struct mirror *mirror)
{
   enum arbsl_texture_target target = mirror->shape.target;
   return target == ARBSL_TEXTURE_1D ? 1 : target == ARBSL_TEXTURE_3D ? 3 : 2;
}

static GLint ask(struct host_image image, GLenum name)
{
   GLint value = 0;
   host.glGetTexLevelParameteriv(image.target, image.level, name, &value);
   return value;
}

/* ---- The shape ---- */

/* Without the border. */
static unsigned side(const struct mirror *mirror, struct host_image image, unsigned axis)
{
   static const GLenum names[] = {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH};
   if (axis >= axis_count(mirror))
      return 1;
   GLint size = ask(image, names[axis]) - 2 * ask(image, GL_TEXTURE_BORDER);
   return MAX2(size, 0);
}

/* Asking about a level past these is an error. */
static GLint most_levels(enum arbsl_texture_target target)
{
   GLenum name = target == ARBSL_TEXTURE_3D     ? GL_MAX_3D_TEXTURE_SIZE
                 : target == ARBSL_TEXTURE_CUBE ? GL_MAX_CUBE_MAP_TEXTURE_SIZE
                                                : GL_MAX_TEXTURE_SIZE;
   return target == ARBSL_TEXTURE_RECTANGLE ? 1 : 32 - __builtin_clz(host_integer(name) | 1);
}

/* OpenGL 2.1, section 3.8.10. */
static bool level_is_consistent(const struct mirror *mirror, const unsigned sides[3],
                                unsigned level)
{
   GLint format = ask(image_of(mirror, 0, 0), GL_TEXTURE_INTERNAL_FORMAT);
   GLint border = ask(image_of(mirror, 0, 0), GL_TEXTURE_BORDER);
   bool consistent = (sides[0] | sides[1] | sides[2]) >> level;
   for (unsigned face = 0; consistent && face < face_count(mirror); face++) {
      struct host_image image = image_of(mirror, face, level);
      consistent = ask(image, GL_TEXTURE_INTERNAL_FORMAT) == format &&
                   ask(image, GL_TEXTURE_BORDER) == border;
      for (unsigned axis = 0; axis < 3; axis++)
         consistent &= side(mirror, image, axis) == MAX2(sides[axis] >> level, 1);
   }
   return consistent;
}

/* Of the copy. It also tells the mirror what the host's own format has. */
static enum arbsl_texture_format find_format(struct mirror *mirror)
{
   struct host_image image = image_of(mirror, 0, 0);
   GLint red = ask(image, GL_TEXTURE_RED_SIZE), alpha = ask(image, GL_TEXTURE_ALPHA_SIZE);
   GLint luminance = ask(image, GL_TEXTURE_LUMINANCE_SIZE);
   GLint intensity = ask(image, GL_TEXTURE_INTENSITY_SIZE);
   GLint format = ask(image, GL_TEXTURE_INTERNAL_FORMAT);
   mirror->holds_floats = format >= GL_RGBA32F_ARB && format <= GL_LUMINANCE_ALPHA16F_ARB;
   mirror->channels = intensity   ? CHANNELS_I
                      : luminance ? (alpha ? CHANNELS_LA : CHANNELS_L)
                      : alpha     ? (red ? CHANNELS_RGBA : CHANNELS_A)
                                  : CHANNELS_RGB;
   if (ask(image, GL_TEXTURE_DEPTH_SIZE))
      return ARBSL_FORMAT_DEPTH32F;
   if (format >= GL_SRGB && format <= GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT)
      return ARBSL_FORMAT_SRGB8_ALPHA8;
   bool is_wide = MAX2(MAX2(red, alpha), MAX2(luminance, intensity)) > 8;
   return is_wide ? ARBSL_FORMAT_RGBA32F : ARBSL_FORMAT_RGBA8;
}

/* It has no levels if the base level is missing. */
static struct arbsl_texture_options find_shape(struct mirror *mirror)
{
   struct arbsl_texture_options shape = {sizeof shape, mirror->shape.target};
   GLint available = most_levels(shape.target) - mirror->base_level;
   if (available < 1)
      return shape;
   unsigned sides[3], wanted = mirror->has_mipmaps ? available : 1;
   for (unsigned axis = 0; axis < 3; axis++)
      sides[axis] = side(mirror, image_of(mirror, 0, 0), axis);
   while (shape.levels < wanted && level_is_consistent(mirror, sides, shape.levels))
      shape.levels++;
   shape.width = sides[0];
   shape.height = sides[1];
   shape.depth = sides[2];
   shape.border = ask(image_of(mirror, 0, 0), GL_TEXTURE_BORDER);
   shape.format = find_format(mirror);
   return shape;
}

/* ---- The texels ---- */

static void get_texels(struct host_image image, enum arbsl_texture_format format, void *texels)
{
   bool is_depth = format == ARBSL_FORMAT_DEPTH32F;
   host.glGetTexImage(image.target, image.level, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                      is_depth || format == ARBSL_FORMAT_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE,
                      texels);
}

static void spread_texels(const struct mirror *mirror, struct arbsl_texture_image image)
{
   size_t count = (size_t)image.width * image.height * image.depth;
   for (size_t i = 0; i < count; i++) {
      if (mirror->shape.format == ARBSL_FORMAT_RGBA32F) {
         spread_channels(mirror->channels, (GLfloat *)image.texels + 4 * i);
      } else {
         GLubyte *texel = (GLubyte *)image.texels + 4 * i;
         memset(texel + 1, *texel, mirror->channels == CHANNELS_I ? 3 : 2);
      }
   }
}

static void read_image(const struct mirror *mirror, unsigned face, unsigned level)
{
   struct arbsl_texture_image image = arbsl_texture_get_image(mirror->texture, face, level);
   get_texels(image_of(mirror, face, level), mirror->shape.format, image.texels);
   if (mirror->channels >= CHANNELS_L && mirror->shape.format != ARBSL_FORMAT_DEPTH32F)
      spread_texels(mirror, image);
}

static bool is_same_shape(const struct arbsl_texture_options *a,
                          const struct arbsl_texture_options *b)
{
   return a->format == b->format && a->width == b->width && a->height == b->height &&
          a->depth == b->depth && a->levels == b->levels && a->border == b->border;
}

bool read_texture(const struct context *gl, struct mirror *mirror)
{
   struct arbsl_texture_options shape = find_shape(mirror);
   if (!mirror->texture || !is_same_shape(&shape, &mirror->shape)) {
      arbsl_texture_free(mirror->texture);
      mirror->texture = shape.levels ? arbsl_texture_create(&shape) : NULL;
      mirror->shape = shape;
   }
   if (!mirror->texture)
      return !shape.levels;

   struct transfer transfer;
   begin_texture_reading(gl, &transfer);
   for (unsigned level = 0; level < shape.levels; level++)
      for (unsigned face = 0; face < face_count(mirror); face++)
         read_image(mirror, face, level);
   end_transfer(&transfer);
   return true;
}
