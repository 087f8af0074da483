/* The texture commands, for sizes that the host lacks and for the formats of OpenGL ES. */
#include <stdlib.h>

#include "gl/es/es.h"
#include "gl/fallback/transfer.h"
#include "gl/texture/image.h"

#define WHOLE_IMAGE(...) target, level, .region.size = {__VA_ARGS__}
#define PIXELS .format = format, .type = type, .pixels = pixels
#define FRAMEBUFFER .source = FROM_FRAMEBUFFER, .x = x, .y = y

/* ---- Whole images. One with a border is left to the host. ---- */

/* The host is asked about the size that it would be given. */
static GLsizei proxy_size(struct context *gl, const struct upload *upload, GLint border,
                          unsigned axis)
{
   GLenum target = upload->target;
   GLsizei size = upload->region.size[axis];
   bool is_proxy = target == GL_PROXY_TEXTURE_1D || target == GL_PROXY_TEXTURE_2D ||
                   target == GL_PROXY_TEXTURE_3D || target == GL_PROXY_TEXTURE_CUBE_MAP;
   if (!is_proxy || host_has(gl, FEATURE_ANY_TEXTURE_SIZE))
      return size;
   gl->last_proxy.target = target;
   gl->last_proxy.level = upload->level;
   memcpy(gl->last_proxy.size, upload->region.size, sizeof gl->last_proxy.size);
   return border ? size : next_power_of_two(size);
}

void adapt_glTexImage1D(struct context *gl, GLenum target, GLint level, GLint internalformat,
                        GLsizei width, GLint border, GLenum format, GLenum type, const void *pixels)
{
   struct upload upload = {WHOLE_IMAGE(width, 1, 1), PIXELS};
   if (border || !define_resized(gl, &upload, internalformat))
      host.glTexImage1D(target, level, internalformat, proxy_size(gl, &upload, border, 0), border,
                        format, type, pixels);
}

void adapt_glTexImage2D(struct context *gl, GLenum target, GLint level, GLint internalformat,
                        GLsizei width, GLsizei height, GLint border, GLenum format, GLenum type,
                        const void *pixels)
{
   type = host_pixel_type(gl, type);
   internalformat = host_internal_format(gl, internalformat, type);
   struct upload upload = {WHOLE_IMAGE(width, height, 1), PIXELS};
   if (border || !define_resized(gl, &upload, internalformat))
      host.glTexImage2D(target, level, internalformat, proxy_size(gl, &upload, border, 0),
                        proxy_size(gl, &upload, border, 1), border, format, type, pixels);
}

void adapt_glTexImage3D(struct context *gl, GLenum target, GLint level, GLint internalformat,
                        GLsizei width, GLsizei height, GLsizei depth, GLint border, GLenum format,
                        GLenum type, const void *pixels)
{
   type = host_pixel_type(gl, type);
   internalformat = host_internal_format(gl, internalformat, type);
   struct upload upload = {WHOLE_IMAGE(width, height, depth), PIXELS};
   if (border || !define_resized(gl, &upload, internalformat))
      host.glTexImage3D(target, level, internalformat, proxy_size(gl, &upload, border, 0),
                        proxy_size(gl, &upload, border, 1), proxy_size(gl, &upload, border, 2),
                        border, format, type, pixels);
}

void adapt_glCopyTexImage1D(struct context *gl, GLenum target, GLint level, GLenum internalformat,
                            GLint x, GLint y, GLsizei width, GLint border)
{
   struct upload upload = {WHOLE_IMAGE(width, 1, 1), FRAMEBUFFER};
   if (border || !define_resized(gl, &upload, internalformat))
      host.glCopyTexImage1D(target, level, internalformat, x, y, width, border);
}

void adapt_glCopyTexImage2D(struct context *gl, GLenum target, GLint level, GLenum internalformat,
                            GLint x, GLint y, GLsizei width, GLsizei height, GLint border)
{
   internalformat = host_internal_format(gl, internalformat, GL_UNSIGNED_BYTE);
   struct upload upload = {WHOLE_IMAGE(width, height, 1), FRAMEBUFFER};
   if (border || !define_resized(gl, &upload, internalformat))
      host.glCopyTexImage2D(target, level, internalformat, x, y, width, height, border);
}

/* It is not compressed again once it has been stretched. */
void adapt_glCompressedTexImage2D(struct context *gl, GLenum target, GLint level,
                                  GLenum internalformat, GLsizei width, GLsizei height,
                                  GLint border, GLsizei imageSize, const void *data)
{
   struct upload upload = {WHOLE_IMAGE(width, height, 1), .source = FROM_COMPRESSED, internalformat,
                           .pixels = data, imageSize};
   if (border || !define_resized(gl, &upload, GL_RGBA8))
      host.glCompressedTexImage2D(target, level, internalformat, width, height, border, imageSize,
                                  data);
}

/* ---- Parts of images ---- */

void adapt_glTexSubImage1D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                           GLsizei width, GLenum format, GLenum type, const void *pixels)
{
   if (!update_resized(gl, &(struct upload){target, level, {{xoffset}, {width, 1, 1}}, PIXELS}))
      host.glTexSubImage1D(target, level, xoffset, width, format, type, pixels);
}

void adapt_glTexSubImage2D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                           GLint yoffset, GLsizei width, GLsizei height, GLenum format, GLenum type,
                           const void *pixels)
{
   type = host_pixel_type(gl, type);
   struct region region = {{xoffset, yoffset}, {width, height, 1}};
   if (!update_resized(gl, &(struct upload){target, level, region, PIXELS}))
      host.glTexSubImage2D(target, level, xoffset, yoffset, width, height, format, type, pixels);
}

void adapt_glTexSubImage3D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                           GLint yoffset, GLint zoffset, GLsizei width, GLsizei height,
                           GLsizei depth, GLenum format, GLenum type, const void *pixels)
{
   type = host_pixel_type(gl, type);
   struct region region = {{xoffset, yoffset, zoffset}, {width, height, depth}};
   if (!update_resized(gl, &(struct upload){target, level, region, PIXELS}))
      host.glTexSubImage3D(target, level, xoffset, yoffset, zoffset, width, height, depth, format,
                           type, pixels);
}

void adapt_glCopyTexSubImage1D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                               GLint x, GLint y, GLsizei width)
{
   struct region region = {{xoffset}, {width, 1, 1}};
   if (!update_resized(gl, &(struct upload){target, level, region, FRAMEBUFFER}))
      host.glCopyTexSubImage1D(target, level, xoffset, x, y, width);
}

void adapt_glCopyTexSubImage2D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                               GLint yoffset, GLint x, GLint y, GLsizei width, GLsizei height)
{
   struct region region = {{xoffset, yoffset}, {width, height, 1}};
   if (!update_resized(gl, &(struct upload){target, level, region, FRAMEBUFFER}))
      host.glCopyTexSubImage2D(target, level, xoffset, yoffset, x, y, width, height);
}

void adapt_glCopyTexSubImage3D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                               GLint yoffset, GLint zoffset, GLint x, GLint y, GLsizei width,
                               GLsizei height)
{
   struct region region = {{xoffset, yoffset, zoffset}, {width, height, 1}};
   if (!update_resized(gl, &(struct upload){target, level, region, FRAMEBUFFER}))
      host.glCopyTexSubImage3D(target, level, xoffset, yoffset, zoffset, x, y, width, height);
}

void adapt_glCompressedTexSubImage2D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                                     GLint yoffset, GLsizei width, GLsizei height, GLenum format,
                                     GLsizei imageSize, const void *data)
{
   struct region region = {{xoffset, yoffset}, {width, height, 1}};
   struct upload upload = {target, level,          region,   FROM_COMPRESSED,
                           format, .pixels = data, imageSize};
   if (!update_resized(gl, &upload))
      host.glCompressedTexSubImage2D(target, level, xoffset, yoffset, width, height, format,
                                     imageSize, data);
}

/* ---- Parameters and queries ---- */

static void follow_parameter(struct context *gl, GLenum target, GLenum name, GLfloat value)
{
   if (name == GL_DEPTH_TEXTURE_MODE && value == GL_ALPHA)
      gl->group->has_alpha_depth_mode = true;
   if (name == GL_TEXTURE_MAG_FILTER)
      follow_magnification_filter(gl, target);
}

void adapt_glTexParameterf(struct context *gl, GLenum target, GLenum pname, GLfloat param)
{
   host.glTexParameterf(target, pname, param);
   follow_parameter(gl, target, pname, param);
}

void adapt_glTexParameteri(struct context *gl, GLenum target, GLenum pname, GLint param)
{
   host.glTexParameteri(target, pname, param);
   follow_parameter(gl, target, pname, (GLfloat)param);
}

void adapt_glTexParameterfv(struct context *gl, GLenum target, GLenum pname, const GLfloat *params)
{
   host.glTexParameterfv(target, pname, params);
   follow_parameter(gl, target, pname, *params);
}

void adapt_glTexParameteriv(struct context *gl, GLenum target, GLenum pname, const GLint *params)
{
   host.glTexParameteriv(target, pname, params);
   follow_parameter(gl, target, pname, (GLfloat)*params);
}

/* 0 unless the query is for a size that the host does not know. */
static GLsizei resized_size(struct context *gl, GLenum target, GLint level, GLenum name)
{
   const struct original *image = find_resized(gl, target, level);
   const GLsizei *size = image ? image->size : NULL;
   if (target && target == gl->last_proxy.target && level == gl->last_proxy.level &&
       host_side(target, level, 0))
      size = gl->last_proxy.size;
   for (unsigned axis = 0; size && axis < AXES; axis++)
      if (name == side_name(axis))
         return size[axis];
   return 0;
}

void adapt_glGetTexLevelParameteriv(struct context *gl, GLenum target, GLint level, GLenum pname,
                                    GLint *params)
{
   GLsizei size = resized_size(gl, target, level, pname);
   if (size)
      *params = size;
   else
      host.glGetTexLevelParameteriv(target, level, pname, params);
}

void adapt_glGetTexLevelParameterfv(struct context *gl, GLenum target, GLint level, GLenum pname,
                                    GLfloat *params)
{
   GLsizei size = resized_size(gl, target, level, pname);
   if (size)
      *params = size;
   else
      host.glGetTexLevelParameterfv(target, level, pname, params);
}

void adapt_glGetTexImage(struct context *gl, GLenum target, GLint level, GLenum format, GLenum type,
                         void *pixels)
{
   const struct original *image = find_resized(gl, target, level);
   if (image)
      pack_image(gl, texture_kind(target), image, format, type, pixels);
   else
      host.glGetTexImage(target, level, format, type, pixels);
}

/* ---- Mipmaps in OpenGL ES, on a host that makes them only when an image changes ---- */

static void rewrite_base(struct context *gl, GLenum target)
{
   struct region region = {.size = {0, 0, 1}};
   host.glGetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &region.size[0]);
   host.glGetTexLevelParameteriv(target, 0, GL_TEXTURE_HEIGHT, &region.size[1]);
   uint32_t *texels = calloc(volume(region.size) + 1, sizeof *texels);
   if (!require(gl, texels, GL_OUT_OF_MEMORY))
      return;
   struct transfer saved;
   begin_texture_reading(gl, &saved);
   host.glGetTexImage(target, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   end_transfer(&saved);
   send_texels(gl, target, 0, region, false, texels);
   free(texels);
}

void adapt_glGenerateMipmap(struct context *gl, GLenum target)
{
   if (!gl->embedded || host_has(gl, FEATURE_FRAMEBUFFERS)) {
      host.glGenerateMipmap(target);
   } else if (require(gl, target == texture_kind(target), GL_INVALID_ENUM)) {
      host.glTexParameteri(target, GL_GENERATE_MIPMAP, GL_TRUE);
      if (target == GL_TEXTURE_2D)
         rewrite_base(gl, target);
      for (unsigned face = 0; target == GL_TEXTURE_CUBE_MAP && face < 6; face++)
         rewrite_base(gl, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face);
      host.glTexParameteri(target, GL_GENERATE_MIPMAP, GL_FALSE);
   }
}
