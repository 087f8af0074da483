/* Which colour buffers are drawn to and read. */
#include "gl/context.h"

const struct attachment *color_attachment(const struct framebuffer *framebuffer, GLenum buffer)
{
   static const struct attachment none;
   unsigned point = buffer - GL_COLOR_ATTACHMENT0;
   return point < COLOR_POINTS ? &framebuffer->attachments[point] : &none;
}

GLenum *draw_buffers(struct context *gl)
{
   struct framebuffer_state *state = &gl->framebuffers;
   return state->drawn ? state->drawn->draw_buffers : state->window_buffers;
}

/* ---- One draw buffer at a time ---- */

unsigned drawing_passes(struct context *gl)
{
   unsigned passes = 0;
   const GLenum *buffers = draw_buffers(gl);
   for (unsigned i = 0; !host_has(gl, FEATURE_DRAW_BUFFERS) && i < gl->host.draw_buffers; i++)
      passes |= (unsigned)(buffers[i] != GL_NONE) << i;
   return passes ? passes : 1;
}

static bool host_has_buffers(const struct context *gl, const struct framebuffer *framebuffer)
{
   return !framebuffer || host_has(gl, FEATURE_FRAMEBUFFERS);
}

void select_pass(struct context *gl, unsigned pass)
{
   if (pass != gl->framebuffers.pass && host_has_buffers(gl, gl->framebuffers.drawn))
      host.glDrawBuffer(draw_buffers(gl)[pass]);
   gl->framebuffers.pass = pass;
}

/* ---- OpenGL ES ---- */

static GLenum if_attached(const struct framebuffer *framebuffer, GLenum buffer)
{
   return is_attached(color_attachment(framebuffer, buffer)) ? buffer : GL_NONE;
}

void follow_attachments(const struct context *gl)
{
   const struct framebuffer *drawn = gl->framebuffers.drawn, *read = gl->framebuffers.read;
   if (!gl->embedded || !host_has(gl, FEATURE_FRAMEBUFFERS))
      return;
   GLenum buffers[MAX_DRAW_BUFFERS];
   for (unsigned i = 0; drawn && i < MAX_DRAW_BUFFERS; i++)
      buffers[i] = if_attached(drawn, drawn->draw_buffers[i]);
   if (drawn && host_has(gl, FEATURE_DRAW_BUFFERS))
      host.glDrawBuffers((GLsizei)gl->host.draw_buffers, buffers);
   else if (drawn)
      host.glDrawBuffer(*buffers);
   if (read)
      host.glReadBuffer(if_attached(read, read->read_buffer));
}

void follow_surface(struct context *gl)
{
   /* The surface's buffer cannot be set while a framebuffer object is bound. */
   if ((gl->surface_changed = gl->framebuffers.drawn || gl->framebuffers.read))
      return;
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
   if (!require(gl, (GLuint)n <= gl->host.draw_buffers, GL_INVALID_VALUE))
      return false;
   bool to_object = gl->framebuffers.drawn, in_order = to_object || n == 1;
   for (GLsizei i = 0; i < n; i++)
      in_order &= !bufs[i] || bufs[i] == (to_object ? GL_COLOR_ATTACHMENT0 + (GLenum)i : GL_BACK);
   return require(gl, in_order, GL_INVALID_OPERATION);
}

/* ---- Commands ---- */

/* Of a framebuffer on pbuffers. */
static bool check_buffer(struct context *gl, GLenum buffer)
{
   bool is_name = (buffer >= GL_FRONT_LEFT && buffer <= GL_AUX3) ||
                  (buffer >= GL_COLOR_ATTACHMENT0 && buffer <= GL_COLOR_ATTACHMENT31);
   return require(gl, !buffer || buffer - GL_COLOR_ATTACHMENT0 < gl->host.color_attachments,
                  is_name ? GL_INVALID_OPERATION : GL_INVALID_ENUM);
}

static bool accept_draw_buffer(struct context *gl, GLenum buffer)
{
   return host_has_buffers(gl, gl->framebuffers.drawn) ? HOST_TRY(gl, glDrawBuffer(buffer))
                                                       : check_buffer(gl, buffer);
}

static void record_draw_buffers(struct context *gl, GLsizei count, const GLenum *buffers)
{
   for (GLsizei i = 0; i < MAX_DRAW_BUFFERS; i++)
      draw_buffers(gl)[i] = i < count ? buffers[i] : GL_NONE;
}

void layer_glDrawBuffer(struct context *gl, GLenum buf)
{
   if (accept_draw_buffer(gl, buf))
      record_draw_buffers(gl, 1, &buf);
}

/* The first comes last, so that the host keeps it. */
static bool accept_each(struct context *gl, GLsizei count, const GLenum *buffers)
{
   if (!require(gl, (GLuint)count <= gl->host.draw_buffers, GL_INVALID_VALUE))
      return false;
   for (GLsizei i = 0; i < count; i++) {
      bool names_several = buffers[i] >= GL_FRONT && buffers[i] <= GL_FRONT_AND_BACK,
           is_repeated = false;
      for (GLsizei earlier = 0; buffers[i] && earlier < i; earlier++)
         is_repeated |= buffers[earlier] == buffers[i];
      if (!require(gl, !names_several && !is_repeated, GL_INVALID_OPERATION))
         return false;
   }
   GLenum before = host_integer(GL_DRAW_BUFFER);
   bool accepted = count || accept_draw_buffer(gl, GL_NONE);
   while (accepted && count--)
      accepted = accept_draw_buffer(gl, buffers[count]);
   if (!accepted)
      host.glDrawBuffer(before);
   return accepted;
}

void layer_glDrawBuffers(struct context *gl, GLsizei n, const GLenum *bufs)
{
   bool is_native =
      host_has(gl, FEATURE_DRAW_BUFFERS) && host_has_buffers(gl, gl->framebuffers.drawn);
   if (gl->embedded ||
       (is_native ? HOST_TRY(gl, glDrawBuffers(n, bufs)) : accept_each(gl, n, bufs)))
      record_draw_buffers(gl, n, bufs);
   if (gl->embedded && gl->framebuffers.drawn)
      follow_attachments(gl);
   else if (gl->embedded && *bufs)
      follow_surface(gl);
   else if (gl->embedded)
      host.glDrawBuffer(GL_NONE);
}

void layer_glReadBuffer(struct context *gl, GLenum src)
{
   struct framebuffer *read = gl->framebuffers.read;
   if (!read)
      enter_window(gl);
   if ((host_has_buffers(gl, read) ? HOST_TRY(gl, glReadBuffer(src)) : check_buffer(gl, src)) &&
       read)
      read->read_buffer = src;
}
