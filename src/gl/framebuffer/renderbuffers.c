/* Renderbuffer objects. Where the host has none, each has a texture of the layer's for a home. */
#include "gl/context.h"

static void finish_renderbuffer(struct named *object)
{
   release_object(((struct renderbuffer *)object)->storage);
}

static const struct named_kind renderbuffer_kind = {
   .finish = finish_renderbuffer,
   .is_on_host = offsetof(struct host_functions, glIsRenderbuffer),
   .delete_on_host = offsetof(struct host_functions, glDeleteRenderbuffers),
};

/* ---- Bindings ---- */

static void bind(struct context *gl, struct renderbuffer *renderbuffer)
{
   if (host_has(gl, FEATURE_FRAMEBUFFERS)) {
      if (renderbuffer && !renderbuffer->named.host_name)
         choose_host_name(&renderbuffer->named);
      host.glBindRenderbufferEXT(GL_RENDERBUFFER, host_name_of(renderbuffer));
   }
   HOLD(gl->framebuffers.renderbuffer, renderbuffer);
}

void layer_glBindRenderbufferEXT(struct context *gl, GLenum target, GLuint renderbuffer)
{
   if (!require(gl, target == GL_RENDERBUFFER, GL_INVALID_ENUM))
      return;
   struct names *names = &gl->group->renderbuffers;
   struct renderbuffer *object = find_object(gl, names, renderbuffer);
   if (renderbuffer && !object)
      object = name_object(gl, names,
                           create_object(gl, &renderbuffer_kind, sizeof *object, renderbuffer));
   if (object || !renderbuffer)
      bind(gl, object);
   release_object(object);
}

/* It takes any name, as glBindFramebuffer does. */
void layer_glBindRenderbuffer(struct context *gl, GLenum target, GLuint renderbuffer)
{
   layer_glBindRenderbufferEXT(gl, target, renderbuffer);
}

void layer_glGenRenderbuffers(struct context *gl, GLsizei n, GLuint *renderbuffers)
{
   generate_names(gl, &gl->group->renderbuffers, n, renderbuffers);
}

GLboolean layer_glIsRenderbuffer(struct context *gl, GLuint renderbuffer)
{
   return names_object(gl, &gl->group->renderbuffers, renderbuffer);
}

static void detach_renderbuffer(struct context *gl, void *renderbuffer)
{
   if (gl->framebuffers.renderbuffer == renderbuffer)
      bind(gl, NULL);
   detach_from_framebuffers(gl, renderbuffer);
}

void layer_glDeleteRenderbuffers(struct context *gl, GLsizei n, const GLuint *renderbuffers)
{
   delete_names(gl, &gl->group->renderbuffers, n, renderbuffers, detach_renderbuffer);
   drop_orphans(gl);
}

/* NULL after an error. */
static struct renderbuffer *find_bound(struct context *gl, GLenum target)
{
   return require(gl, target == GL_RENDERBUFFER, GL_INVALID_ENUM) &&
                require(gl, gl->framebuffers.renderbuffer, GL_INVALID_OPERATION)
             ? gl->framebuffers.renderbuffer
             : NULL;
}

/* ---- Storage ---- */

/* Of the bound one. */
static bool store_on_host(struct context *gl, GLenum format, GLsizei samples, const GLsizei size[2])
{
   format = format == GL_RGB565 ? GL_RGB8 : format; /* GL_RGB5 would lose a bit of green */
   return samples ? HOST_TRY(gl, glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format,
                                                                  size[0], size[1]))
                  : HOST_TRY(gl, glRenderbufferStorage(GL_RENDERBUFFER, format, size[0], size[1]));
}

/* It has what a pbuffer has, whatever the size in the format's name. */
static GLenum home_format(GLenum base)
{
   static const GLenum formats[][2] = {
      {GL_RGBA, GL_RGBA8},
      {GL_RGB, GL_RGB8},
      {GL_ALPHA, GL_ALPHA8},
      {GL_LUMINANCE, GL_LUMINANCE8},
      {GL_LUMINANCE_ALPHA, GL_LUMINANCE8_ALPHA8},
      {GL_INTENSITY, GL_INTENSITY8},
   };
   for (size_t i = 0; i < COUNT_OF(formats); i++)
      if (formats[i][0] == base)
         return formats[i][1];
   return GL_DEPTH_COMPONENT24;
}

static bool store_in_texture(struct context *gl, struct renderbuffer *renderbuffer, GLenum name,
                             GLsizei samples, const GLsizei size[2])
{
   struct format format = find_format(name);
   GLsizei most = gl->host.texture_sizes[ARBSL_TEXTURE_2D];
   if (!require(gl,
                name > 4 && format.base && format.base != GL_RED && format.base != GL_RG &&
                   !format.is_compressed && !format.holds_floats,
                GL_INVALID_ENUM) ||
       !require(gl, !samples && size[0] >= 0 && size[1] >= 0 && MAX2(size[0], size[1]) <= most,
                GL_INVALID_VALUE))
      return false;
   struct image_place home = {.texture = create_texture(gl, ARBSL_TEXTURE_2D)};
   if (!home.texture)
      return false;
   *image_at(home) = (struct texture_image){
      .size = {size[0], size[1], 1},
      .internal_format = name,
      .format.base = format.base,
      .is_blank = true,
      .is_deferred = true,
      .host_size = {next_power_of_two(size[0]), next_power_of_two(size[1]), 1},
      .host_format = home_format(format.base),
   };
   replace_object(&renderbuffer->storage, home.texture);
   drop_orphans(gl);
   return true;
}

void layer_glRenderbufferStorageMultisample(struct context *gl, GLenum target, GLsizei samples,
                                            GLenum internalformat, GLsizei width, GLsizei height)
{
   struct renderbuffer *renderbuffer = find_bound(gl, target);
   const GLsizei size[AXES] = {width, height, 1};
   if (!renderbuffer || !(host_has(gl, FEATURE_FRAMEBUFFERS)
                             ? store_on_host(gl, internalformat, samples, size)
                             : store_in_texture(gl, renderbuffer, internalformat, samples, size)))
      return;
   renderbuffer->internal_format = internalformat;
   renderbuffer->samples = samples;
   renderbuffer->was_drawn = false;
   memcpy(renderbuffer->size, size, sizeof renderbuffer->size);
   memcpy(renderbuffer->host_size, size, sizeof renderbuffer->host_size);
   if (gl->framebuffers.drawn && host_has(gl, FEATURE_FRAMEBUFFERS))
      fit_renderbuffers(gl, gl->framebuffers.drawn);
}

void layer_glRenderbufferStorage(struct context *gl, GLenum target, GLenum internalformat,
                                 GLsizei width, GLsizei height)
{
   layer_glRenderbufferStorageMultisample(gl, target, 0, internalformat, width, height);
}

void layer_glEGLImageTargetRenderbufferStorageOES(struct context *gl, GLenum target,
                                                  GLeglImageOES image)
{
   struct renderbuffer *renderbuffer = find_bound(gl, target);
   if (!renderbuffer || !HOST_TRY(gl, glEGLImageTargetRenderbufferStorageOES(target, image)))
      return;
   GLint format = 0;
   host.glGetRenderbufferParameteriv(target, GL_RENDERBUFFER_INTERNAL_FORMAT, &format);
   for (unsigned axis = 0; axis < 2; axis++) {
      host.glGetRenderbufferParameteriv(target, GL_RENDERBUFFER_WIDTH + axis,
                                        &renderbuffer->size[axis]);
      renderbuffer->host_size[axis] = renderbuffer->size[axis];
   }
   renderbuffer->size[2] = 1;
   renderbuffer->internal_format = format;
   renderbuffer->samples = 0;
   renderbuffer->was_drawn = true; /* so it is never given other storage */
}

static void fit(struct context *gl, struct renderbuffer *renderbuffer,
                const struct texture_image *image)
{
   if (!renderbuffer || renderbuffer->was_drawn ||
       memcmp(renderbuffer->size, image->size, sizeof renderbuffer->host_size) ||
       !memcmp(renderbuffer->host_size, image->host_size, sizeof renderbuffer->host_size))
      return;
   host.glBindRenderbufferEXT(GL_RENDERBUFFER, renderbuffer->named.host_name);
   if (store_on_host(gl, renderbuffer->internal_format, renderbuffer->samples, image->host_size))
      memcpy(renderbuffer->host_size, image->host_size, sizeof renderbuffer->host_size);
   host.glBindRenderbufferEXT(GL_RENDERBUFFER, host_name_of(gl->framebuffers.renderbuffer));
}

void fit_renderbuffers(struct context *gl, const struct framebuffer *framebuffer)
{
   const struct attachment *first = framebuffer->attachments, *end = first + POINTS;
   if (host_has(gl, FEATURE_MIXED_FRAMEBUFFERS))
      return;
   for (const struct attachment *texture = first; texture < end; texture++)
      for (const struct attachment *other = first; texture->place.texture && other < end; other++)
         fit(gl, other->renderbuffer, image_at(texture->place));
}

/* ---- Queries ---- */

void layer_glGetRenderbufferParameteriv(struct context *gl, GLenum target, GLenum pname,
                                        GLint *params)
{
   struct renderbuffer *renderbuffer = find_bound(gl, target);
   if (!renderbuffer)
      return;
   GLenum format = renderbuffer->internal_format;
   unsigned char bits[COMPONENTS];
   if (pname == GL_RENDERBUFFER_WIDTH || pname == GL_RENDERBUFFER_HEIGHT) {
      *params = renderbuffer->size[pname - GL_RENDERBUFFER_WIDTH];
   } else if (pname == GL_RENDERBUFFER_INTERNAL_FORMAT) {
      *params = format ? (GLint)format : gl->embedded ? GL_RGBA4 : GL_RGBA;
   } else if (host_has(gl, FEATURE_FRAMEBUFFERS)) {
      host.glGetRenderbufferParameteriv(target, pname, params);
   } else if (pname == GL_RENDERBUFFER_SAMPLES) {
      *params = 0;
   } else if (require(gl, pname - GL_RENDERBUFFER_RED_SIZE < COMPONENTS, GL_INVALID_ENUM)) {
      count_bits(gl, &(struct attachment){.renderbuffer = renderbuffer}, bits);
      *params = bits[pname - GL_RENDERBUFFER_RED_SIZE];
   }
}
