/* Making, binding and deleting framebuffers, and attaching images to them. */
#include "gl/context.h"
#include "gl/texture/padding.h"

static void clear_attachment(struct attachment *attachment)
{
   release_object(attachment->renderbuffer);
   release_object(attachment->place.texture);
   *attachment = (struct attachment){0};
}

static void finish_framebuffer(struct named *object)
{
   for (unsigned point = 0; point < POINTS; point++)
      clear_attachment(&((struct framebuffer *)object)->attachments[point]);
}

static const struct named_kind framebuffer_kind = {
   .finish = finish_framebuffer,
   .is_on_host = offsetof(struct host_functions, glIsFramebuffer),
   .delete_on_host = offsetof(struct host_functions, glDeleteFramebuffers),
};

struct image_place attached_image(const struct attachment *attachment)
{
   return attachment->renderbuffer
             ? (struct image_place){.texture = attachment->renderbuffer->storage}
             : attachment->place;
}

const GLsizei *attached_size(const struct attachment *attachment)
{
   static const GLsizei none[AXES];
   return attachment->renderbuffer    ? attachment->renderbuffer->size
          : attachment->place.texture ? image_at(attachment->place)->size
                                      : none;
}

void framebuffer_state_finish(struct framebuffer_state *state)
{
   release_object(state->drawn);
   release_object(state->read);
   release_object(state->renderbuffer);
   free_painter(state->painter);
}

/* ---- Bindings ---- */

bool check_framebuffer_target(struct context *gl, GLenum target)
{
   bool is_one = target == GL_DRAW_FRAMEBUFFER || target == GL_READ_FRAMEBUFFER;
   return require(gl, target == GL_FRAMEBUFFER || (is_one && offers(gl, FEATURE_READ_FRAMEBUFFERS)),
                  GL_INVALID_ENUM);
}

/*
 * While the host can still copy them from the framebuffer, which is quicker than from the texture.
 */
static void take_edges(struct context *gl)
{
   const struct framebuffer *read = gl->framebuffers.read;
   const struct attachment *both[] = {color_attachment(read, read->read_buffer),
                                      &read->attachments[DEPTH_POINT]};
   for (size_t i = 0; i < COUNT_OF(both); i++)
      if (both[i]->place.texture && are_edges_stale(image_at(both[i]->place)) &&
          host.glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
         copy_edges(gl, both[i]->place);
}

static void bind(struct context *gl, GLenum target, struct framebuffer *framebuffer)
{
   struct framebuffer_state *state = &gl->framebuffers;
   if (host_has(gl, FEATURE_FRAMEBUFFERS)) {
      if (state->read && state->read == state->drawn && gl->group->has_emulated_texture)
         take_edges(gl);
      if (framebuffer && !framebuffer->named.host_name)
         choose_host_name(&framebuffer->named);
      host.glBindFramebufferEXT(target, host_name_of(framebuffer));
   }
   if (target != GL_READ_FRAMEBUFFER)
      HOLD(state->drawn, framebuffer);
   if (target != GL_DRAW_FRAMEBUFFER)
      HOLD(state->read, framebuffer);
   end_reading(gl);
   if (gl->surface_changed)
      follow_surface(gl);
}

void layer_glBindFramebufferEXT(struct context *gl, GLenum target, GLuint framebuffer)
{
   if (!check_framebuffer_target(gl, target))
      return;
   struct names *names = &gl->group->framebuffers;
   struct framebuffer *object = framebuffer ? find_object(gl, names, framebuffer) : NULL;
   if (framebuffer && !object) {
      if ((object = create_object(gl, &framebuffer_kind, sizeof *object, framebuffer)))
         object->draw_buffers[0] = object->read_buffer = GL_COLOR_ATTACHMENT0;
      object = name_object(gl, names, object);
   }
   if (object || !framebuffer)
      bind(gl, target, object);
   release_object(object);
}

/* ARB_framebuffer_object wants a generated name here, but Mesa takes any, so programs give any. */
void layer_glBindFramebuffer(struct context *gl, GLenum target, GLuint framebuffer)
{
   layer_glBindFramebufferEXT(gl, target, framebuffer);
}

void layer_glGenFramebuffers(struct context *gl, GLsizei n, GLuint *framebuffers)
{
   generate_names(gl, &gl->group->framebuffers, n, framebuffers);
}

GLboolean layer_glIsFramebuffer(struct context *gl, GLuint framebuffer)
{
   return names_object(gl, &gl->group->framebuffers, framebuffer);
}

static void detach_framebuffer(struct context *gl, void *framebuffer)
{
   bool is_drawn = gl->framebuffers.drawn == framebuffer,
        is_read = gl->framebuffers.read == framebuffer;
   if (is_drawn || is_read)
      bind(gl,
           !is_read    ? GL_DRAW_FRAMEBUFFER
           : !is_drawn ? GL_READ_FRAMEBUFFER
                       : GL_FRAMEBUFFER,
           NULL);
}

void layer_glDeleteFramebuffers(struct context *gl, GLsizei n, const GLuint *framebuffers)
{
   delete_names(gl, &gl->group->framebuffers, n, framebuffers, detach_framebuffer);
   drop_orphans(gl);
}

/* ---- Attachments ---- */

static GLenum name_of_point(unsigned point)
{
   return point == DEPTH_POINT     ? GL_DEPTH_ATTACHMENT
          : point == STENCIL_POINT ? GL_STENCIL_ATTACHMENT
                                   : GL_COLOR_ATTACHMENT0 + point;
}

unsigned find_points(struct context *gl, GLenum name)
{
   unsigned index = name - GL_COLOR_ATTACHMENT0;
   if (name == GL_DEPTH_STENCIL_ATTACHMENT && offers(gl, FEATURE_MIXED_FRAMEBUFFERS))
      return 1 << DEPTH_POINT | 1 << STENCIL_POINT;
   if (name == GL_DEPTH_ATTACHMENT || name == GL_STENCIL_ATTACHMENT)
      return 1 << (name == GL_DEPTH_ATTACHMENT ? DEPTH_POINT : STENCIL_POINT);
   bool is_color = name >= GL_COLOR_ATTACHMENT0 && name <= GL_COLOR_ATTACHMENT31;
   return require(gl, is_color && index < gl->host.color_attachments,
                  is_color && !gl->embedded ? GL_INVALID_OPERATION : GL_INVALID_ENUM)
             ? 1u << index
             : 0;
}

static bool attach_on_host(struct context *gl, GLenum target, GLenum name,
                           const struct attachment *to)
{
   const struct texture *texture = to->place.texture;
   GLenum image = texture ? host_image_target(to->place) : 0;
   GLint level = (GLint)to->place.level;
   GLuint object = host_name_of(texture);
   collect_host_errors(gl);
   if (!texture)
      host.glFramebufferRenderbuffer(target, name, GL_RENDERBUFFER, host_name_of(to->renderbuffer));
   else if (image == GL_TEXTURE_1D)
      host.glFramebufferTexture1D(target, name, image, object, level);
   else if (image == GL_TEXTURE_3D)
      host.glFramebufferTexture3D(target, name, image, object, level, to->layer);
   else
      host.glFramebufferTexture2D(target, name, image, object, level);
   return host_succeeded(gl);
}

static void attach(struct context *gl, GLenum target, unsigned points, struct attachment image)
{
   struct framebuffer *framebuffer = bound_framebuffer(gl, target);
   bool is_native = host_has(gl, FEATURE_FRAMEBUFFERS);
   FOREACH_BIT (point, points) {
      if (is_native && !attach_on_host(gl, target, name_of_point(point), &image))
         return;
      retain_object(image.renderbuffer);
      retain_object(image.place.texture);
      clear_attachment(&framebuffer->attachments[point]);
      framebuffer->attachments[point] = image;
   }
   if (is_native) {
      fit_renderbuffers(gl, framebuffer);
      follow_attachments(gl);
   }
}

void detach_from_framebuffers(struct context *gl, const void *object)
{
   bool are_apart = gl->framebuffers.read != gl->framebuffers.drawn;
   const GLenum targets[] = {are_apart ? GL_DRAW_FRAMEBUFFER : GL_FRAMEBUFFER, GL_READ_FRAMEBUFFER};
   for (unsigned i = 0; i <= are_apart; i++) {
      const struct framebuffer *framebuffer = bound_framebuffer(gl, targets[i]);
      for (unsigned point = 0; framebuffer && point < POINTS; point++)
         if (framebuffer->attachments[point].renderbuffer == object ||
             framebuffer->attachments[point].place.texture == object)
            attach(gl, targets[i], 1u << point, (struct attachment){0});
   }
}

/* A mask; 0 after an error. */
static unsigned find_bound_points(struct context *gl, GLenum target, GLenum attachment)
{
   return check_framebuffer_target(gl, target) &&
                require(gl, bound_framebuffer(gl, target), GL_INVALID_OPERATION)
             ? find_points(gl, attachment)
             : 0;
}

void layer_glFramebufferRenderbuffer(struct context *gl, GLenum target, GLenum attachment,
                                     GLenum renderbuffertarget, GLuint renderbuffer)
{
   unsigned points = find_bound_points(gl, target, attachment);
   if (!points ||
       !require(gl, renderbuffertarget == GL_RENDERBUFFER || !renderbuffer, GL_INVALID_ENUM))
      return;
   struct renderbuffer *object = find_object(gl, &gl->group->renderbuffers, renderbuffer);
   if (require(gl, object || !renderbuffer, GL_INVALID_OPERATION))
      attach(gl, target, points, (struct attachment){.renderbuffer = object});
   release_object(object);
}

/* The arguments that say which image. */
struct image_choice {
   GLuint texture;
   unsigned axes;
   GLenum target;
   GLint level, layer;
};

static void attach_texture(struct context *gl, GLenum target, GLenum attachment,
                           struct image_choice choice)
{
   unsigned points = find_bound_points(gl, target, attachment);
   struct texture *texture = points ? find_object(gl, &gl->group->textures, choice.texture) : NULL;
   if (points && !choice.texture) {
      attach(gl, target, points, (struct attachment){0});
   } else if (points && require(gl, texture, GL_INVALID_OPERATION)) {
      const struct texture_target *kind = &texture_targets[texture->target];
      unsigned face = choice.target - kind->first_image;
      bool has_layer = choice.layer >= 0 && choice.layer < gl->host.texture_sizes[ARBSL_TEXTURE_3D];
      if (require(gl, face < kind->faces && kind->axes == choice.axes, GL_INVALID_OPERATION) &&
          require(gl, has_level(gl, texture->target, choice.level) && has_layer, GL_INVALID_VALUE))
         attach(gl, target, points,
                (struct attachment){.place = {texture, face, choice.level}, .layer = choice.layer});
   }
   release_object(texture);
}

void layer_glFramebufferTexture1D(struct context *gl, GLenum target, GLenum attachment,
                                  GLenum textarget, GLuint texture, GLint level)
{
   attach_texture(
      gl, target, attachment,
      (struct image_choice){.texture = texture, .axes = 1, .target = textarget, .level = level});
}

void layer_glFramebufferTexture2D(struct context *gl, GLenum target, GLenum attachment,
                                  GLenum textarget, GLuint texture, GLint level)
{
   attach_texture(
      gl, target, attachment,
      (struct image_choice){.texture = texture, .axes = 2, .target = textarget, .level = level});
}

void layer_glFramebufferTexture3D(struct context *gl, GLenum target, GLenum attachment,
                                  GLenum textarget, GLuint texture, GLint level, GLint zoffset)
{
   attach_texture(
      gl, target, attachment,
      (struct image_choice){
         .texture = texture, .axes = 3, .target = textarget, .level = level, .layer = zoffset});
}

void layer_glFramebufferTextureLayer(struct context *gl, GLenum target, GLenum attachment,
                                     GLuint texture, GLint level, GLint layer)
{
   layer_glFramebufferTexture3D(gl, target, attachment, GL_TEXTURE_3D, texture, level, layer);
}
