#include "gl/fallback/mirror.h"

#include <stdlib.h>

#include "gl/texture/image.h"

static const struct {
   GLenum name, binding;
} targets[] = {
   [ARBSL_TEXTURE_1D] = {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
   [ARBSL_TEXTURE_2D] = {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
   [ARBSL_TEXTURE_3D] = {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
   [ARBSL_TEXTURE_CUBE] = {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
   [ARBSL_TEXTURE_RECTANGLE] = {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
};

GLenum host_texture_target(enum arbsl_texture_target target)
{
   return targets[target].name;
}

GLuint bound_host_texture(enum arbsl_texture_target target)
{
   return host_integer(targets[target].binding);
}

void mirrors_init(struct mirrors *mirrors)
{
   pthread_mutex_init(&mirrors->lock, NULL);
}

void release_mirror(struct mirror *mirror)
{
   if (!mirror || --mirror->references)
      return;
   arbsl_texture_free(mirror->texture);
   free(mirror);
}

static void remove_mirror(struct mirror **link)
{
   struct mirror *mirror = *link;
   *link = mirror->next;
   release_mirror(mirror);
}

void mirrors_finish(struct mirrors *mirrors)
{
   for (unsigned i = 0; i < MIRROR_BUCKETS; i++)
      while (mirrors->buckets[i])
         remove_mirror(&mirrors->buckets[i]);
   pthread_mutex_destroy(&mirrors->lock);
}

/* ---- Sampling ---- */

/* One that another thread is drawing with is left to it. NULL if memory ran out. */
static struct mirror *writable_mirror(struct mirror **link)
{
   if (*link && (*link)->references == 1)
      return *link;
   struct mirror *mirror = calloc(1, sizeof *mirror);
   if (!mirror)
      return NULL;
   if (*link)
      remove_mirror(link);
   mirror->references = 1;
   mirror->may_lag = true;
   mirror->next = *link;
   return *link = mirror;
}

struct mirror *acquire_mirror(struct context *gl, enum arbsl_texture_target target,
                              bool needs_mipmaps)
{
   struct mirrors *mirrors = &gl->group->mirrors;
   GLuint name = bound_host_texture(target);
   GLint base_level = 0;
   host.glGetTexParameteriv(targets[target].name, GL_TEXTURE_BASE_LEVEL, &base_level);

   pthread_mutex_lock(&mirrors->lock);
   struct mirror **link = &mirrors->buckets[name % MIRROR_BUCKETS];
   while (*link && ((*link)->name != name || (*link)->shape.target != target))
      link = &(*link)->next;
   struct mirror *mirror = *link;
   /* Each context has textures of its own under the name 0. */
   bool serves = mirror && !mirror->is_stale && mirror->base_level == base_level &&
                 mirror->has_mipmaps >= needs_mipmaps && (name || mirror->reader == gl);
   if (!serves && (mirror = writable_mirror(link))) {
      mirror->name = name;
      mirror->shape.target = target;
      mirror->base_level = base_level;
      mirror->has_mipmaps = needs_mipmaps;
      mirror->reader = gl;
      mirror->is_stale = !read_texture(gl, mirror);
      mirrors->readings++;
      gl->statistics.textures_read++;
      serves = !mirror->is_stale;
   }
   if (serves)
      mirror->references++;
   pthread_mutex_unlock(&mirrors->lock);
   return serves ? mirror : NULL;
}

/* ---- Changes ---- */

static void make_stale(struct context *gl, GLuint name, bool is_deleted)
{
   struct mirrors *mirrors = &gl->group->mirrors;
   pthread_mutex_lock(&mirrors->lock);
   for (struct mirror **link = &mirrors->buckets[name % MIRROR_BUCKETS]; *link;) {
      if ((*link)->name == name) {
         (*link)->is_stale = (*link)->may_lag = true;
         (*link)->writer = gl;
      }
      if (is_deleted && (*link)->name == name)
         remove_mirror(link);
      else
         link = &(*link)->next;
   }
   pthread_mutex_unlock(&mirrors->lock);
}

void layer_glDeleteTextures(struct context *gl, GLsizei n, const GLuint *textures)
{
   for (GLsizei i = 0; textures && i < n && gl->group->mirrors.readings; i++)
      make_stale(gl, textures[i], true);
   forget_resized(gl, n, textures);
   host.glDeleteTextures(n, textures);
}

void note_texture_changed(struct context *gl, GLenum target)
{
   if (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z)
      target = GL_TEXTURE_CUBE_MAP;
   for (size_t i = 0; i < COUNT_OF(targets) && gl->group->mirrors.readings; i++)
      if (targets[i].name == target)
         make_stale(gl, host_integer(targets[i].binding), false);
}

void change_texture(struct context *gl, const struct host_call *call)
{
   run_host_call(gl, call);
   note_texture_changed(gl, call->facts.target);
}

static void note_attachment_changed(struct context *gl, GLenum attachment)
{
   GLint type = GL_NONE, name = 0;
   host.glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
   if (type != GL_TEXTURE)
      return;
   host.glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
   make_stale(gl, name, false);
}

void note_attachments_changed(struct context *gl)
{
   gl->readings_outdated = gl->group->mirrors.readings;
   if (!host_has(gl, FEATURE_FRAMEBUFFERS) || !host_integer(GL_FRAMEBUFFER_BINDING))
      return;
   note_attachment_changed(gl, GL_DEPTH_ATTACHMENT);
   for (int i = host_integer(GL_MAX_COLOR_ATTACHMENTS); i-- > 0;)
      note_attachment_changed(gl, GL_COLOR_ATTACHMENT0 + i);
}

void change_attachments(struct context *gl, const struct host_call *call)
{
   run_host_call(gl, call);
   gl->readings_outdated = 0;
}

void change_pixels(struct context *gl, const struct host_call *call)
{
   run_host_call(gl, call);
   note_rendering(gl);
}

/*
 * A context's changes reach the others when it flushes them. A copy that another thread read before
 * then may lack them.
 */
static void note_flush(struct context *gl)
{
   struct mirrors *mirrors = &gl->group->mirrors;
   if (gl->group->references == 1 || !mirrors->readings)
      return;
   pthread_mutex_lock(&mirrors->lock);
   for (unsigned i = 0; i < MIRROR_BUCKETS; i++) {
      for (struct mirror *mirror = mirrors->buckets[i]; mirror; mirror = mirror->next) {
         if (mirror->may_lag && (mirror->writer ? mirror->writer == gl : mirror->reader != gl)) {
            mirror->is_stale |= mirror->reader != gl;
            mirror->may_lag = false;
         }
      }
   }
   pthread_mutex_unlock(&mirrors->lock);
   gl->readings_outdated = 0; /* so that the next draw counts as a new change */
}

void adapt_glFlush(struct context *gl)
{
   host.glFlush();
   note_flush(gl);
}

void adapt_glFinish(struct context *gl)
{
   host.glFinish();
   note_flush(gl);
}
