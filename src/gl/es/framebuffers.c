/* The framebuffer objects of OpenGL ES, on EXT_framebuffer_object. */
#include <stdio.h>

#include "gl/es/es.h"

bool require_framebuffers(struct context *gl)
{
   static atomic_bool reported;
   bool present = host_has(gl, FEATURE_FRAMEBUFFERS);
   if (!present && !atomic_exchange(&reported, true))
      fputs("arbsl: the program uses framebuffer objects, which the driver lacks\n", stderr);
   return require(gl, present, GL_INVALID_OPERATION);
}

static GLuint drawn_framebuffer(const struct context *gl)
{
   return host_has(gl, FEATURE_FRAMEBUFFERS) ? host_integer(GL_FRAMEBUFFER_BINDING) : 0;
}

void follow_surface(struct context *gl)
{
   if (drawn_framebuffer(gl)) { /* the surface's buffer cannot be set now */
      gl->surface_changed = true;
      return;
   }
   gl->surface_changed = false;
   GLint buffer = host_integer(GL_DOUBLEBUFFER) ? GL_BACK : GL_FRONT;
   if (host_integer(GL_DRAW_BUFFER) == buffer)
      return;
   collect_host_errors(gl);
   host.glDrawBuffer(buffer);
   host.glReadBuffer(buffer);
   host.glGetError(); /* there may be no surface */
}

bool es_allows_glDrawBuffers(struct context *gl, GLsizei n, const GLenum *bufs)
{
   if (!require(gl, (GLuint)n <= gl->language.limits.draw_buffers, GL_INVALID_VALUE))
      return false;
   bool to_object = drawn_framebuffer(gl);
   bool in_order = to_object || n == 1;
   for (GLsizei i = 0; i < n; i++)
      in_order &= !bufs[i] || bufs[i] == (to_object ? GL_COLOR_ATTACHMENT0 + (GLenum)i : GL_BACK);
   return require(gl, in_order, GL_INVALID_OPERATION);
}

/* As in the extension, and not in OpenGL 3, a name need not have been generated. */
void adapt_glBindFramebuffer(struct context *gl, GLenum target, GLuint framebuffer)
{
   if (!gl->embedded)
      host.glBindFramebuffer(target, framebuffer);
   else if (host_has(gl, FEATURE_FRAMEBUFFERS) || (framebuffer && require_framebuffers(gl)))
      host.glBindFramebufferEXT(target, framebuffer);
   if (gl->surface_changed && !framebuffer)
      follow_surface(gl);
}

void adapt_glBindRenderbuffer(struct context *gl, GLenum target, GLuint renderbuffer)
{
   (gl->embedded ? host.glBindRenderbufferEXT : host.glBindRenderbuffer)(target, renderbuffer);
}

GLenum adapt_glCheckFramebufferStatus(struct context *gl, GLenum target)
{
   if (gl->embedded && !host_has(gl, FEATURE_FRAMEBUFFERS))
      return GL_FRAMEBUFFER_COMPLETE; /* the window's is the only one */
   return host.glCheckFramebufferStatus(target);
}

void adapt_glRenderbufferStorage(struct context *gl, GLenum target, GLenum internalformat,
                                 GLsizei width, GLsizei height)
{
   bool renamed = gl->embedded && internalformat == GL_RGB565;
   host.glRenderbufferStorage(target, renamed ? GL_RGB5 : internalformat, width, height);
}

void adapt_glGetRenderbufferParameteriv(struct context *gl, GLenum target, GLenum pname,
                                        GLint *params)
{
   host.glGetRenderbufferParameteriv(target, pname, params);
   if (gl->embedded && pname == GL_RENDERBUFFER_INTERNAL_FORMAT && *params == GL_RGB5)
      *params = GL_RGB565;
   else if (gl->embedded && pname == GL_RENDERBUFFER_INTERNAL_FORMAT && *params == GL_RGBA)
      *params = GL_RGBA4; /* before it has storage */
}

/* ---- Draw buffers: to the host, a framebuffer is incomplete while it uses a missing image ---- */

struct draw_buffers {
   table_key framebuffer;
   unsigned attachments; /* a bit each */
};

static unsigned chosen_attachments(const struct context *gl, GLuint framebuffer)
{
   const struct draw_buffers *chosen = table_find(&gl->draw_buffers, framebuffer);
   return chosen ? chosen->attachments : 1;
}

static GLenum if_attached(GLenum target, GLenum attachment)
{
   GLint type = GL_NONE;
   host.glGetFramebufferAttachmentParameteriv(target, attachment,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
   return type == GL_NONE ? GL_NONE : attachment;
}

static void send_draw_buffers(const struct context *gl, GLuint framebuffer)
{
   GLenum buffers[MAX_DRAW_BUFFERS] = {GL_NONE};
   GLsizei count = 1;
   FOREACH_BIT (i, chosen_attachments(gl, framebuffer)) {
      buffers[i] = if_attached(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i);
      count = i + 1;
   }
   if (count > 1)
      host.glDrawBuffers(count, buffers);
   else
      host.glDrawBuffer(*buffers);
}

static void follow_attachments(const struct context *gl)
{
   if (!gl->embedded)
      return;
   GLuint drawn = host_integer(GL_FRAMEBUFFER_BINDING);
   if (drawn)
      send_draw_buffers(gl, drawn);
   bool apart = host_has(gl, FEATURE_READ_FRAMEBUFFERS);
   if (apart ? host_integer(GL_READ_FRAMEBUFFER_BINDING) != 0 : drawn != 0)
      host.glReadBuffer(
         if_attached(apart ? GL_READ_FRAMEBUFFER : GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0));
}

void set_embedded_draw_buffers(struct context *gl, GLsizei count, const GLenum *buffers)
{
   GLuint drawn = drawn_framebuffer(gl);
   if (!drawn) {
      if (*buffers)
         follow_surface(gl);
      else
         host.glDrawBuffer(GL_NONE);
      return;
   }
   struct draw_buffers *chosen = table_enter(&gl->draw_buffers, drawn, sizeof *chosen);
   if (!require(gl, chosen, GL_OUT_OF_MEMORY))
      return;
   chosen->attachments = 0;
   for (GLsizei i = 0; i < count; i++)
      chosen->attachments |= (unsigned)(buffers[i] != GL_NONE) << i;
   send_draw_buffers(gl, drawn);
}

bool query_framebuffers(const struct context *gl, GLenum name, GLint *value)
{
   if (!host_has(gl, FEATURE_FRAMEBUFFERS)) {
      bool is_binding = name == GL_FRAMEBUFFER_BINDING || name == GL_RENDERBUFFER_BINDING;
      if (is_binding)
         *value = 0;
      return is_binding;
   }
   unsigned index = name - GL_DRAW_BUFFER0;
   GLuint drawn = index < MAX_DRAW_BUFFERS ? drawn_framebuffer(gl) : 0;
   if (drawn)
      *value = chosen_attachments(gl, drawn) >> index & 1 ? GL_COLOR_ATTACHMENT0 + index : GL_NONE;
   return drawn;
}

void adapt_glDeleteFramebuffers(struct context *gl, GLsizei n, const GLuint *framebuffers)
{
   for (GLsizei i = 0; i < n; i++)
      table_remove(&gl->draw_buffers, framebuffers[i]);
   host.glDeleteFramebuffers(n, framebuffers);
}

void adapt_glFramebufferRenderbuffer(struct context *gl, GLenum target, GLenum attachment,
                                     GLenum renderbuffertarget, GLuint renderbuffer)
{
   host.glFramebufferRenderbuffer(target, attachment, renderbuffertarget, renderbuffer);
   follow_attachments(gl);
}

void adapt_glFramebufferTexture2D(struct context *gl, GLenum target, GLenum attachment,
                                  GLenum textarget, GLuint texture, GLint level)
{
   host.glFramebufferTexture2D(target, attachment, textarget, texture, level);
   follow_attachments(gl);
}
