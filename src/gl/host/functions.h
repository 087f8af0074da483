/*
 * The functions of the driver that the layer stands on. With GLX and EGL they serve every context.
 * With WGL only OpenGL 1.1's do, and the others in `host` forward to the current context's own.
 */
#ifndef GL_HOST_FUNCTIONS_H
#define GL_HOST_FUNCTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "gl/entry_points.h"

typedef void (*gl_function)(void);
typedef void *host_lookup_function(const char *name);

/*
 * Under their core names: host.glVertexAttribPointer may be glVertexAttribPointerARB. Call only
 * what the host's version and extensions promise.
 */
extern struct host_functions host;

/* Puts what `lookup` finds into `host`, once. Needs no context. */
void host_load(host_lookup_function *lookup);
/* Switches, once, to the names that the current context promises. */
void host_choose_functions(void);
/* Does both for a table that belongs to the current context. */
void host_load_context(struct host_functions *table, host_lookup_function *lookup);

static inline GLint host_integer(GLenum name)
{
   GLint value = 0;
   host.glGetIntegerv(name, &value);
   return value;
}

static inline GLfloat host_float(GLenum name)
{
   GLfloat value = 0;
   host.glGetFloatv(name, &value);
   return value;
}

static inline void host_set_enabled(GLenum capability, bool enabled)
{
   (enabled ? host.glEnable : host.glDisable)(capability);
}

/* Generated: those that do nothing, for what a host before OpenGL 1.4 may lack. The rest are NULL.
 */
extern const struct host_functions idle_functions;

enum { NO_DESKTOP_VERSION = 1000 };

/* Generated: the names of one function follow each other, the core name first. */
extern const struct host_provider {
   size_t offset; /* in struct host_functions */
   const char *name;
   unsigned version;      /* that brings the name, unless... */
   const char *extension; /* ...this is set */
} host_providers[];
extern const size_t host_provider_count;

#endif
