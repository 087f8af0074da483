/* What OpenGL ES forbids of framebuffers, and the desktop allows: its sections 4.3 and 4.4. */
#include "gl/es/es.h"

/* ---- Completeness ---- */

/* 0 if nothing is attached, or what is has no storage. */
static GLenum attached_format(const struct attachment *attachment)
{
   return attachment->renderbuffer    ? attachment->renderbuffer->internal_format
          : attachment->place.texture ? image_at(attachment->place)->internal_format
                                      : 0;
}

static bool is_color_renderable(const struct context *gl, const struct texture_image *image)
{
   GLenum base = image->format.base, name = image->internal_format;
   bool has_halves = name == GL_RGBA16F || name == GL_RGB16F || name == GL_RG16F || name == GL_R16F;
   return (base == GL_RGBA || base == GL_RGB || base == GL_RG || base == GL_RED) &&
          !image->format.is_compressed &&
          (!image->format.holds_floats ||
           (has_halves && offers_extension(gl, EXTENSION_EXT_color_buffer_half_float)));
}

GLenum find_es_fault(const struct context *gl, const struct framebuffer *framebuffer)
{
   const GLsizei *first = NULL;
   GLenum fault = 0;
   for (unsigned point = 0; point < POINTS; point++) {
      const struct attachment *attachment = &framebuffer->attachments[point];
      if (!is_attached(attachment))
         continue;
      const GLsizei *size = attached_size(attachment);
      if (!size[0] || !size[1] ||
          (point < COLOR_POINTS && attachment->place.texture &&
           !is_color_renderable(gl, image_at(attachment->place))))
         return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
      first = first ? first : size;
      if (size[0] != first[0] || size[1] != first[1])
         fault = GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS;
   }
   return fault;
}

bool es_check_complete(struct context *gl, GLenum target)
{
   const struct framebuffer *framebuffer = bound_framebuffer(gl, target);
   if (!framebuffer)
      return true;
   GLenum status = find_es_fault(gl, framebuffer);
   if (!status && !host_has(gl, FEATURE_FRAMEBUFFERS))
      status = check_attachments(gl, framebuffer);
   else if (!status)
      status = host.glCheckFramebufferStatus(
         gl->framebuffers.read == gl->framebuffers.drawn ? GL_FRAMEBUFFER : target);
   return require(gl, status == GL_FRAMEBUFFER_COMPLETE, GL_INVALID_FRAMEBUFFER_OPERATION);
}

/* ---- Drawing ---- */

bool es_can_draw(struct context *gl)
{
   return gl->last_draw.variant ||
          (es_check_complete(gl, GL_DRAW_FRAMEBUFFER) && gl->shader.program);
}

bool es_allows_glClear(struct context *gl, GLbitfield mask)
{
   enum { ALL = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT };
   return require(gl, !(mask & ~ALL), GL_INVALID_VALUE) &&
          es_check_complete(gl, GL_DRAW_FRAMEBUFFER);
}

/* It is a hint, and the contents may as well stay. */
void layer_glDiscardFramebufferEXT(struct context *gl, GLenum target, GLsizei numAttachments,
                                   const GLenum *attachments)
{
   if (!require(gl, target == GL_FRAMEBUFFER, GL_INVALID_ENUM) ||
       !require(gl, numAttachments >= 0, GL_INVALID_VALUE))
      return;
   for (GLsizei i = 0; i < numAttachments; i++)
      if (!gl->framebuffers.drawn)
         require(gl, attachments[i] >= GL_COLOR && attachments[i] <= GL_STENCIL, GL_INVALID_ENUM);
      else if (require(gl, attachments[i] != GL_DEPTH_STENCIL_ATTACHMENT, GL_INVALID_ENUM))
         find_points(gl, attachments[i]);
}

/* ---- Reading ---- */

/* It has no base if a framebuffer has no colour buffer. */
static struct format read_format(const struct context *gl)
{
   const struct framebuffer *read = gl->framebuffers.read;
   if (read)
      return find_format(attached_format(color_attachment(read, read->read_buffer)));
   return (struct format){.base = GL_RGBA};
}

/* Xorg's glamor draws only to textures that it can read back as it gave them. */
static struct pixel_form reading_as_given(const struct attachment *attachment)
{
   if (attached_format(attachment) == GL_RGB565)
      return (struct pixel_form){.format = GL_RGB, .type = GL_UNSIGNED_SHORT_5_6_5};
   struct pixel_form given =
      attachment->place.texture ? image_at(attachment->place)->given : (struct pixel_form){0};
   if (given.format == GL_BGRA || given.type == GL_UNSIGNED_SHORT_5_6_5 ||
       given.type == GL_UNSIGNED_SHORT_4_4_4_4 || given.type == GL_UNSIGNED_SHORT_5_5_5_1)
      return given;
   return (struct pixel_form){.format = GL_RGBA, .type = GL_UNSIGNED_BYTE};
}

struct pixel_form preferred_reading(const struct context *gl)
{
   const struct framebuffer *read = gl->framebuffers.read;
   struct format format = read_format(gl);
   bool is_narrow = format.base == GL_RED || format.base == GL_RG;
   if (format.holds_floats)
      return (struct pixel_form){.format = GL_RGBA,
                                 .type = gl->embedded ? GL_HALF_FLOAT_OES : GL_FLOAT};
   if (gl->embedded && read && !is_narrow)
      return reading_as_given(color_attachment(read, read->read_buffer));
   return (struct pixel_form){.format = is_narrow ? format.base : GL_BGRA,
                              .type = GL_UNSIGNED_BYTE};
}

bool es_can_copy(struct context *gl, GLenum base)
{
   GLenum source = read_format(gl).base;
   if (!gl->framebuffers.read && !gl->framebuffers.drawn && !framebuffer_integer(gl, GL_ALPHA_BITS))
      source = GL_RGB;
   return require(gl, source && !(stored_channels(base) & ~stored_channels(source)),
                  GL_INVALID_OPERATION);
}

static bool can_read_as(const struct context *gl, GLenum format, GLenum type)
{
   struct pixel_form preferred = preferred_reading(gl);
   if (format == preferred.format && type == preferred.type)
      return true;
   if (format == GL_RGB) /* which programs take for the preferred pair of such a buffer */
      return type == GL_UNSIGNED_SHORT_5_6_5 && read_format(gl).base == GL_RGB;
   if (format == GL_BGRA)
      return type == GL_UNSIGNED_BYTE || type == GL_UNSIGNED_SHORT_4_4_4_4_REV ||
             type == GL_UNSIGNED_SHORT_1_5_5_5_REV;
   return format == GL_RGBA &&
          (type == GL_UNSIGNED_BYTE || (type == GL_FLOAT && read_format(gl).holds_floats));
}

bool es_allows_glReadPixels(struct context *gl, GLint x, GLint y, GLsizei width, GLsizei height,
                            GLenum format, GLenum type, void *pixels)
{
   (void)x, (void)y, (void)pixels;
   return require(gl, width >= 0 && height >= 0, GL_INVALID_VALUE) &&
          require(gl, pixel_size(format, GL_UNSIGNED_BYTE) && pixel_size(GL_RGBA, type),
                  GL_INVALID_ENUM) &&
          es_check_complete(gl, GL_READ_FRAMEBUFFER) &&
          require(gl, can_read_as(gl, format, type), GL_INVALID_OPERATION);
}

/* ---- Objects ---- */

bool es_allows_glRenderbufferStorage(struct context *gl, GLenum target, GLenum internalformat,
                                     GLsizei width, GLsizei height)
{
   (void)target, (void)width, (void)height;
   return check_renderbuffer_format(gl, internalformat);
}

bool es_allows_glFramebufferTexture2D(struct context *gl, GLenum target, GLenum attachment,
                                      GLenum textarget, GLuint texture, GLint level)
{
   (void)target, (void)attachment, (void)level;
   bool is_image = textarget == GL_TEXTURE_2D || textarget - GL_TEXTURE_CUBE_MAP_POSITIVE_X < FACES;
   return require(gl, is_image || !texture, GL_INVALID_ENUM);
}

bool es_allows_glFramebufferTexture3D(struct context *gl, GLenum target, GLenum attachment,
                                      GLenum textarget, GLuint texture, GLint level, GLint zoffset)
{
   (void)target, (void)attachment, (void)level, (void)zoffset;
   return require(gl, textarget == GL_TEXTURE_3D || !texture, GL_INVALID_ENUM);
}

bool es_allows_glGetFramebufferAttachmentParameteriv(struct context *gl, GLenum target,
                                                     GLenum attachment, GLenum pname, GLint *params)
{
   (void)params;
   if (!check_framebuffer_target(gl, target))
      return false;
   const struct framebuffer *framebuffer = bound_framebuffer(gl, target);
   unsigned points =
      require(gl, framebuffer, GL_INVALID_OPERATION) ? find_points(gl, attachment) : 0;
   return points && require(gl,
                            pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE ||
                               is_attached(&framebuffer->attachments[__builtin_ctz(points)]),
                            GL_INVALID_ENUM);
}
