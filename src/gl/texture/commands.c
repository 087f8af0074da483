/* The commands that give a texture texels. Each becomes a struct upload. */
#include "gl/dispatch.h"
#include "gl/texture/upload.h"

struct command {
   GLenum target;
   GLint level;
   unsigned axes;
   bool defines;
   struct upload upload;
};

static void execute(struct context *gl, const struct command *command)
{
   struct image_place place = find_bound_image(gl, command->target, command->level);
   const struct upload *upload = &command->upload;
   if (!place.texture)
      return;
   bool may_be_proxy = command->defines && upload->source != FROM_FRAMEBUFFER;
   bool suits = texture_targets[place.texture->target].axes == command->axes &&
                (may_be_proxy || !place.texture->is_proxy);
   if (require(gl, suits, GL_INVALID_ENUM) &&
       require(gl, upload->internal_format || !command->defines,
               upload->source == FROM_BLOCKS ? GL_INVALID_ENUM : GL_INVALID_VALUE))
      (gl->embedded ? execute_es_upload : execute_upload)(gl, place, upload);
}

static void run_command(struct context *gl, const void *arguments)
{
   struct command command = *(const struct command *)arguments;
   command.upload.pixels = recorded_pixels(command.upload.pixels, arguments, sizeof command);
   if (outside_primitive(gl))
      execute(gl, &command);
}

static bool is_proxy(GLenum target)
{
   bool found = false;
   for (unsigned i = 0; i < TEXTURE_TARGETS; i++)
      found |= texture_targets[i].proxy == target;
   return found;
}

static void submit(struct context *gl, struct command command)
{
   struct upload *upload = &command.upload;
   const struct pixels given = upload->pixels;
   if (!admit_unlisted_command(gl))
      return;
   for (unsigned axis = command.axes; axis < AXES; axis++)
      upload->region.size[axis] = 1;
   upload->pixels = program_pixels(gl, UNPACK, given.format, given.type,
                                   upload->source == FROM_PIXELS ? command.axes : 0,
                                   upload->region.size, given.pointer);
   GLenum type = upload->source == FROM_PIXELS ? upload->pixels.type : GL_UNSIGNED_BYTE;
   upload->internal_format = host_internal_format(gl, upload->internal_format, type);
   bool is_question = is_proxy(command.target);
   if (is_question || upload->source == FROM_FRAMEBUFFER)
      upload->pixels =
         tight_pixels(UNPACK, given.format, upload->pixels.type, upload->region.size, NULL);

   upload->pixels.compressed_size = given.compressed_size;
   if (is_recording(gl) && !is_question)
      record_with_pixels(gl, run_command, &command, sizeof command, &upload->pixels);
   if (is_executing(gl) || is_question)
      execute(gl, &command);
}

#define SUBMIT(count, ...) \
   submit(gl, (struct command){.target = target, .level = level, .axes = (count), __VA_ARGS__})
#define WHOLE(...)                                                                     \
   .defines = true, .upload.internal_format = internalformat, .upload.border = border, \
   .upload.region.size = {__VA_ARGS__}
#define AT(...) .upload.region.offset = {__VA_ARGS__}
#define PART(...) .upload.region.size = {__VA_ARGS__}
#define PIXELS .upload.pixels = {.format = format, .type = type, .pointer = (void *)pixels}
#define BLOCKS(of)               \
   .upload.source = FROM_BLOCKS, \
   .upload.pixels = {.format = (of), .compressed_size = imageSize, .pointer = (void *)data}
#define FRAMEBUFFER .upload.source = FROM_FRAMEBUFFER, .upload.x = x, .upload.y = y

void layer_glTexImage1D(struct context *gl, GLenum target, GLint level, GLint internalformat,
                        GLsizei width, GLint border, GLenum format, GLenum type, const void *pixels)
{
   SUBMIT(1, WHOLE(width), PIXELS);
}

void layer_glTexImage2D(struct context *gl, GLenum target, GLint level, GLint internalformat,
                        GLsizei width, GLsizei height, GLint border, GLenum format, GLenum type,
                        const void *pixels)
{
   SUBMIT(2, WHOLE(width, height), PIXELS);
}

void layer_glTexImage3D(struct context *gl, GLenum target, GLint level, GLint internalformat,
                        GLsizei width, GLsizei height, GLsizei depth, GLint border, GLenum format,
                        GLenum type, const void *pixels)
{
   SUBMIT(3, WHOLE(width, height, depth), PIXELS);
}

void layer_glTexSubImage1D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                           GLsizei width, GLenum format, GLenum type, const void *pixels)
{
   SUBMIT(1, AT(xoffset), PART(width), PIXELS);
}

void layer_glTexSubImage2D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                           GLint yoffset, GLsizei width, GLsizei height, GLenum format, GLenum type,
                           const void *pixels)
{
   SUBMIT(2, AT(xoffset, yoffset), PART(width, height), PIXELS);
}

void layer_glTexSubImage3D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                           GLint yoffset, GLint zoffset, GLsizei width, GLsizei height,
                           GLsizei depth, GLenum format, GLenum type, const void *pixels)
{
   SUBMIT(3, AT(xoffset, yoffset, zoffset), PART(width, height, depth), PIXELS);
}

void layer_glCompressedTexImage1D(struct context *gl, GLenum target, GLint level,
                                  GLenum internalformat, GLsizei width, GLint border,
                                  GLsizei imageSize, const void *data)
{
   SUBMIT(1, WHOLE(width), BLOCKS(internalformat));
}

void layer_glCompressedTexImage2D(struct context *gl, GLenum target, GLint level,
                                  GLenum internalformat, GLsizei width, GLsizei height,
                                  GLint border, GLsizei imageSize, const void *data)
{
   SUBMIT(2, WHOLE(width, height), BLOCKS(internalformat));
}

void layer_glCompressedTexImage3D(struct context *gl, GLenum target, GLint level,
                                  GLenum internalformat, GLsizei width, GLsizei height,
                                  GLsizei depth, GLint border, GLsizei imageSize, const void *data)
{
   SUBMIT(3, WHOLE(width, height, depth), BLOCKS(internalformat));
}

void layer_glCompressedTexSubImage1D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                                     GLsizei width, GLenum format, GLsizei imageSize,
                                     const void *data)
{
   SUBMIT(1, AT(xoffset), PART(width), BLOCKS(format));
}

void layer_glCompressedTexSubImage2D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                                     GLint yoffset, GLsizei width, GLsizei height, GLenum format,
                                     GLsizei imageSize, const void *data)
{
   SUBMIT(2, AT(xoffset, yoffset), PART(width, height), BLOCKS(format));
}

void layer_glCompressedTexSubImage3D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                                     GLint yoffset, GLint zoffset, GLsizei width, GLsizei height,
                                     GLsizei depth, GLenum format, GLsizei imageSize,
                                     const void *data)
{
   SUBMIT(3, AT(xoffset, yoffset, zoffset), PART(width, height, depth), BLOCKS(format));
}

void layer_glCopyTexImage1D(struct context *gl, GLenum target, GLint level, GLenum internalformat,
                            GLint x, GLint y, GLsizei width, GLint border)
{
   SUBMIT(1, WHOLE(width), FRAMEBUFFER);
}

void layer_glCopyTexImage2D(struct context *gl, GLenum target, GLint level, GLenum internalformat,
                            GLint x, GLint y, GLsizei width, GLsizei height, GLint border)
{
   SUBMIT(2, WHOLE(width, height), FRAMEBUFFER);
}

void layer_glCopyTexSubImage1D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                               GLint x, GLint y, GLsizei width)
{
   SUBMIT(1, AT(xoffset), PART(width), FRAMEBUFFER);
}

void layer_glCopyTexSubImage2D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                               GLint yoffset, GLint x, GLint y, GLsizei width, GLsizei height)
{
   SUBMIT(2, AT(xoffset, yoffset), PART(width, height), FRAMEBUFFER);
}

void layer_glCopyTexSubImage3D(struct context *gl, GLenum target, GLint level, GLint xoffset,
                               GLint yoffset, GLint zoffset, GLint x, GLint y, GLsizei width,
                               GLsizei height)
{
   SUBMIT(3, AT(xoffset, yoffset, zoffset), PART(width, height, 1), FRAMEBUFFER);
}

void layer_glEGLImageTargetTexture2DOES(struct context *gl, GLenum target, GLeglImageOES image)
{
   if (require(gl, target == GL_TEXTURE_2D, GL_INVALID_ENUM) &&
       HOST_TRY(gl, glEGLImageTargetTexture2DOES(target, image)))
      record_surface_images(gl);
}
