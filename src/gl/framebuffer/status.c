/* Whether a framebuffer is complete, and all else that a program may ask about it. */
#include "gl/es/es.h"

/* ---- Completeness ---- */

void read_host_bits(unsigned char bits[COMPONENTS])
{
   for (enum component i = 0; i < COMPONENTS; i++)
      bits[i] = (unsigned char)host_integer(GL_RED_BITS + i);
}

void count_bits(const struct context *gl, const struct attachment *attachment,
                unsigned char bits[COMPONENTS])
{
   static const unsigned char usual[COMPONENTS] = {8, 8, 8, 8, 24, 8};
   struct image_place place = attached_image(attachment);
   memset(bits, 0, COMPONENTS);
   if (!place.texture || !volume(image_at(place)->size))
      return;
   GLenum base = image_at(place)->format.base;
   unsigned planes = planes_of(base);
   unsigned present =
      planes >> PLANE_COLOR & 1 ? stored_channels(base) : planes >> PLANE_DEPTH << DEPTH_BITS;
   const unsigned char *all = !attachment->renderbuffer ? image_bits(gl, place)
                              : gl->pbuffers.uses       ? gl->pbuffers.bits
                                                        : usual;
   FOREACH_BIT (component, present)
      bits[component] = all[component];
}

static GLenum check_attachment(const struct context *gl, const struct attachment *attachment,
                               enum plane plane)
{
   struct image_place place = attached_image(attachment);
   const struct texture_image *image = place.texture ? image_at(place) : NULL;
   if (!image || !volume(image->size) || attachment->layer >= image->size[2] ||
       !(planes_of(image->format.base) >> plane & 1) || image->format.block_size)
      return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
   /* A pbuffer would lose what the image has beyond its own bits; an intensity is its own alpha. */
   unsigned char bits[COMPONENTS];
   count_bits(gl, attachment, bits);
   const unsigned char *has = gl->pbuffers.bits;
   bool is_too_wide = plane == PLANE_COLOR && MAX2(bits[RED_BITS], bits[ALPHA_BITS]) > 8;
   bool has_plane =
      !gl->pbuffers.uses ||
      (plane == PLANE_COLOR ? has[ALPHA_BITS] || !(stored_channels(image->format.base) >> 3)
                            : has[DEPTH_BITS + plane - PLANE_DEPTH]);
   return is_too_wide || !has_plane || image->border || image->format.is_compressed ||
                image->format.base == GL_INTENSITY
             ? GL_FRAMEBUFFER_UNSUPPORTED
             : GL_FRAMEBUFFER_COMPLETE;
}

/* Like Mesa, it lets a draw buffer or the read buffer have nothing attached. */
GLenum check_attachments(const struct context *gl, const struct framebuffer *framebuffer)
{
   GLenum status = GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT;
   for (unsigned point = 0; point < POINTS; point++) {
      if (!is_attached(&framebuffer->attachments[point]))
         continue;
      enum plane plane = point < COLOR_POINTS ? PLANE_COLOR : PLANE_DEPTH + point - DEPTH_POINT;
      GLenum own = check_attachment(gl, &framebuffer->attachments[point], plane);
      if (own == GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT)
         return own;
      status = status == GL_FRAMEBUFFER_UNSUPPORTED ? status : own;
   }
   return status;
}

static GLenum check_on_pbuffers(struct context *gl, const struct framebuffer *framebuffer)
{
   GLenum status = check_attachments(gl, framebuffer);
   if (status != GL_FRAMEBUFFER_COMPLETE)
      return status;
   const struct attachment *planes[PLANES] = {
      color_attachment(framebuffer, *framebuffer->draw_buffers),
      &framebuffer->attachments[DEPTH_POINT], &framebuffer->attachments[STENCIL_POINT]};
   bool has_pbuffer = reserve_pbuffer(gl, planes);
   end_reading(gl);
   return has_pbuffer ? check_attachments(gl, framebuffer) : GL_FRAMEBUFFER_UNSUPPORTED;
}

/* Padded levels do not halve evenly, and a host may draw only to a level of a complete set. */
static GLenum check_on_host(struct context *gl, GLenum target,
                            const struct framebuffer *framebuffer)
{
   fit_renderbuffers(gl, framebuffer);
   GLenum status = host.glCheckFramebufferStatus(target);
   for (unsigned point = 0; point < POINTS; point++) {
      struct image_place place = framebuffer->attachments[point].place;
      if (status == GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT && place.level &&
          is_padded(base_image(place.texture)) && is_complete(place.texture))
         return GL_FRAMEBUFFER_UNSUPPORTED;
   }
   return status;
}

GLenum layer_glCheckFramebufferStatus(struct context *gl, GLenum target)
{
   if (!check_framebuffer_target(gl, target))
      return 0;
   const struct framebuffer *framebuffer = bound_framebuffer(gl, target);
   GLenum fault = gl->embedded && framebuffer ? find_es_fault(gl, framebuffer) : 0;
   if (fault)
      return fault;
   if (!host_has(gl, FEATURE_FRAMEBUFFERS))
      return framebuffer ? check_on_pbuffers(gl, framebuffer) : GL_FRAMEBUFFER_COMPLETE;
   return framebuffer ? check_on_host(gl, target, framebuffer)
                      : host.glCheckFramebufferStatus(target);
}

/* ---- Attachments ---- */

/* `name` is of one that is there. False for what only the host's own objects know. */
static bool query_attachment(const struct attachment *attachment, GLenum name, GLint *value)
{
   const struct texture *texture = attachment->place.texture;
   bool is_cube = texture && texture->target == ARBSL_TEXTURE_CUBE;
   switch (name) {
      ANSWER(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, texture                    ? GL_TEXTURE
                                                    : attachment->renderbuffer ? GL_RENDERBUFFER
                                                                               : GL_NONE);
      ANSWER(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
             name_of(texture) | name_of(attachment->renderbuffer));
   default:
      break;
   }
   switch (texture ? name : 0) {
      ANSWER(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, attachment->place.level);
      ANSWER(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER, attachment->layer);
      ANSWER(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE,
             is_cube ? host_image_target(attachment->place) : 0);
   default:
      return false;
   }
}

static void query_format(struct context *gl, const unsigned char bits[COMPONENTS], bool is_stencil,
                         GLenum name, GLint *value)
{
   unsigned component = name - GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE;
   if (name == GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE)
      *value = is_stencil ? GL_INDEX : GL_UNSIGNED_NORMALIZED;
   else if (name == GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING)
      *value = GL_LINEAR;
   else if (require(gl, component < COMPONENTS, GL_INVALID_ENUM))
      *value = bits[component];
}

static void query_window(struct context *gl, GLenum buffer, GLenum name, GLint *value)
{
   bool is_color = buffer >= GL_FRONT_LEFT && buffer <= GL_AUX3;
   if (!require(gl, !gl->embedded, GL_INVALID_OPERATION) ||
       !require(gl, is_color || buffer == GL_DEPTH || buffer == GL_STENCIL, GL_INVALID_ENUM))
      return;
   enter_window(gl);
   unsigned char bits[COMPONENTS];
   read_host_bits(bits);
   unsigned first = is_color ? RED_BITS : buffer == GL_DEPTH ? DEPTH_BITS : STENCIL_BITS;
   if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)
      *value = bits[first] ? GL_FRAMEBUFFER_DEFAULT : GL_NONE;
   else if (name == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME && !bits[first])
      *value = 0;
   else if (require(gl, bits[first], GL_INVALID_OPERATION))
      query_format(gl, bits, buffer == GL_STENCIL, name, value);
}

void layer_glGetFramebufferAttachmentParameteriv(struct context *gl, GLenum target,
                                                 GLenum attachment, GLenum pname, GLint *params)
{
   if (!check_framebuffer_target(gl, target))
      return;
   const struct framebuffer *framebuffer = bound_framebuffer(gl, target);
   bool is_native = host_has(gl, FEATURE_FRAMEBUFFERS);
   if (is_native &&
       !HOST_TRY(gl, glGetFramebufferAttachmentParameteriv(target, attachment, pname, params)))
      return;
   if (!framebuffer && !is_native)
      query_window(gl, attachment, pname, params);
   unsigned points = framebuffer ? find_points(gl, attachment) : 0;
   if (!points)
      return;
   const struct attachment *found = &framebuffer->attachments[__builtin_ctz(points)];
   bool are_one = !(points & (points - 1)) ||
                  attached_image(found).texture == attached_image(found + 1).texture;
   if (!require(gl, are_one, GL_INVALID_OPERATION) || query_attachment(found, pname, params) ||
       is_native ||
       !require(gl, is_attached(found), gl->embedded ? GL_INVALID_ENUM : GL_INVALID_OPERATION))
      return;
   unsigned char bits[COMPONENTS];
   count_bits(gl, found, bits);
   query_format(gl, bits, points == 1 << STENCIL_POINT, pname, params);
}

/* ---- glGet ---- */

static bool query_drawn(const struct context *gl, const struct framebuffer *drawn, GLenum name,
                        GLint *value)
{
   unsigned component = name - GL_RED_BITS;
   if (component < COMPONENTS) {
      unsigned char bits[COMPONENTS];
      count_bits(gl,
                 component < DEPTH_BITS
                    ? color_attachment(drawn, drawn->draw_buffers[gl->framebuffers.pass])
                    : &drawn->attachments[DEPTH_POINT + component - DEPTH_BITS],
                 bits);
      *value = bits[component];
      return true;
   }
   switch (name) {
   case GL_ACCUM_RED_BITS:
   case GL_ACCUM_GREEN_BITS:
   case GL_ACCUM_BLUE_BITS:
   case GL_ACCUM_ALPHA_BITS:
   case GL_AUX_BUFFERS:
   case GL_DOUBLEBUFFER:
   case GL_SAMPLES:
   case GL_SAMPLE_BUFFERS:
      ANSWER(GL_STEREO, 0);
   default:
      return false;
   }
}

static bool query_buffers_in_use(struct context *gl, GLenum name, GLint *value)
{
   const struct framebuffer_state *state = &gl->framebuffers;
   unsigned index = name == GL_DRAW_BUFFER ? 0 : name - GL_DRAW_BUFFER0;
   if (name == GL_READ_BUFFER && !state->read)
      enter_window(gl);
   if (name == GL_READ_BUFFER && state->read)
      *value = (GLint)state->read->read_buffer;
   else if (name == GL_READ_BUFFER)
      *value = host_integer(name);
   else if (index < gl->host.draw_buffers)
      *value =
         state->drawn || index ? (GLint)draw_buffers(gl)[index] : host_integer(GL_DRAW_BUFFER);
   else
      return false;
   if (gl->embedded && *value == GL_FRONT) /* the one buffer of a pbuffer */
      *value = GL_BACK;
   return true;
}

bool query_framebuffers(struct context *gl, GLenum name, GLint *value)
{
   const struct framebuffer_state *state = &gl->framebuffers;
   switch (name) {
      ANSWER(GL_FRAMEBUFFER_BINDING, name_of(state->drawn));
      ANSWER(GL_READ_FRAMEBUFFER_BINDING, name_of(state->read));
      ANSWER(GL_RENDERBUFFER_BINDING, name_of(state->renderbuffer));
      ANSWER(GL_MAX_COLOR_ATTACHMENTS, gl->host.color_attachments);
   default:
      break;
   }
   if (query_buffers_in_use(gl, name, value))
      return true;
   if (host_has(gl, FEATURE_FRAMEBUFFERS))
      return false;
   switch (name) {
      ANSWER(GL_MAX_RENDERBUFFER_SIZE, gl->host.texture_sizes[ARBSL_TEXTURE_2D]);
      ANSWER(GL_MAX_SAMPLES, 0);
   default:
      return state->drawn && query_drawn(gl, state->drawn, name, value);
   }
}

GLint framebuffer_integer(struct context *gl, GLenum name)
{
   GLint value;
   return query_framebuffers(gl, name, &value) ? value : host_integer(name);
}
