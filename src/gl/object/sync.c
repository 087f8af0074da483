/* Sync objects. Where the host has none, a fence waits for the drawing, and so is born signalled.
 */
#include "gl/context.h"

static const struct named_kind fence_kind = {0};

static GLuint name_of_fence(GLsync sync)
{
   return (uintptr_t)sync <= UINT32_MAX ? (GLuint)(uintptr_t)sync : 0;
}

GLsync layer_glFenceSync(struct context *gl, GLenum condition, GLbitfield flags)
{
   if (!require(gl, condition == GL_SYNC_GPU_COMMANDS_COMPLETE, GL_INVALID_ENUM) ||
       !require(gl, !flags, GL_INVALID_VALUE))
      return NULL;
   if (host_has(gl, FEATURE_SYNC)) {
      if (gl->group->references > 1) /* whoever waits for it must find the textures up to date */
         layer_glFlush(gl);
      return host.glFenceSync(condition, flags);
   }
   layer_glFinish(gl);
   GLuint name = 0;
   generate_names(gl, &gl->group->fences, 1, &name);
   struct named *fence = name ? name_object(gl, &gl->group->fences,
                                            create_object(gl, &fence_kind, sizeof *fence, name))
                              : NULL;
   release_object(fence);
   return fence ? (GLsync)(uintptr_t)name : NULL;
}

GLboolean layer_glIsSync(struct context *gl, GLsync sync)
{
   return host_has(gl, FEATURE_SYNC) ? host.glIsSync(sync)
                                     : names_object(gl, &gl->group->fences, name_of_fence(sync));
}

static bool check_fence(struct context *gl, GLsync sync, bool is_rest_valid)
{
   return require(gl, layer_glIsSync(gl, sync) && is_rest_valid, GL_INVALID_VALUE);
}

static void detach_fence(struct context *gl, void *fence)
{
   (void)gl, (void)fence;
}

void layer_glDeleteSync(struct context *gl, GLsync sync)
{
   if (host_has(gl, FEATURE_SYNC))
      host.glDeleteSync(sync);
   else if (sync && check_fence(gl, sync, true))
      delete_names(gl, &gl->group->fences, 1, &(GLuint){name_of_fence(sync)}, detach_fence);
}

GLenum layer_glClientWaitSync(struct context *gl, GLsync sync, GLbitfield flags, GLuint64 timeout)
{
   if (host_has(gl, FEATURE_SYNC))
      return host.glClientWaitSync(sync, flags, timeout);
   return check_fence(gl, sync, !(flags & ~GL_SYNC_FLUSH_COMMANDS_BIT)) ? GL_ALREADY_SIGNALED
                                                                        : GL_WAIT_FAILED;
}

void layer_glWaitSync(struct context *gl, GLsync sync, GLbitfield flags, GLuint64 timeout)
{
   if (host_has(gl, FEATURE_SYNC))
      host.glWaitSync(sync, flags, timeout);
   else
      check_fence(gl, sync, !flags && timeout == GL_TIMEOUT_IGNORED);
}

static bool query_fence(GLenum name, GLint *value)
{
   switch (name) {
      ANSWER(GL_OBJECT_TYPE, GL_SYNC_FENCE);
      ANSWER(GL_SYNC_CONDITION, GL_SYNC_GPU_COMMANDS_COMPLETE);
      ANSWER(GL_SYNC_FLAGS, 0);
      ANSWER(GL_SYNC_STATUS, GL_SIGNALED);
   default:
      return false;
   }
}

void layer_glGetSynciv(struct context *gl, GLsync sync, GLenum pname, GLsizei count,
                       GLsizei *length, GLint *values)
{
   GLint value;
   if (host_has(gl, FEATURE_SYNC)) {
      host.glGetSynciv(sync, pname, count, length, values);
   } else if (check_fence(gl, sync, count >= 0) &&
              require(gl, query_fence(pname, &value), GL_INVALID_ENUM)) {
      if (count)
         *values = value;
      if (length)
         *length = count > 0;
   }
}
