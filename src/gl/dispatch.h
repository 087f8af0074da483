/* What the generated entry points are made of. */
#ifndef GL_DISPATCH_H
#define GL_DISPATCH_H

#include "gl/context.h"
#include "gl/draw/draw.h"
#include "gl/es/es.h"
#include "util/macros.h"

/* NULL for a name that the layer leaves to the host. */
gl_function find_entry_point(const char *name);

/* Generated, and sorted by name. */
extern const struct entry_point {
   const char *name;
   gl_function function;
} entry_points[];
extern const size_t entry_point_count;

/* Whether a command that the layer only passes on may go to the host now. */
bool admit_intercepted_host_command(struct context *gl, bool listed);

static inline bool admit_host_command(struct context *gl, bool listed)
{
   return !gl->intercepts || admit_intercepted_host_command(gl, listed);
}

/* Whether a command of the layer's that no list records may run now. */
static inline bool admit_unlisted_command(struct context *gl)
{
   if (is_recording(gl))
      list_close_segment(gl);
   return outside_primitive(gl);
}

void call_through_hook(struct context *gl, host_call_hook *hook, const struct host_call *call,
                       bool listed);

/* When the command returns, debug output hears of the error that it caused. */
#define WATCH_ERRORS(gl, name) \
   __attribute__((cleanup(end_watch), unused)) const struct watch watch = {gl, name}

struct watch {
   struct context *gl;
   const char *command;
};

static inline void end_watch(const struct watch *watch)
{
   if (watch->gl->messages.enabled || watch->gl->messages.prints_errors)
      report_error(watch->gl, watch->command);
}

/* How many values a command such as glTexParameterfv reads. */
static inline GLsizei parameter_count(GLenum name)
{
   bool is_color = name == GL_TEXTURE_BORDER_COLOR || name == GL_TEXTURE_ENV_COLOR;
   return is_color ? 4 : name == GL_POINT_DISTANCE_ATTENUATION ? 3 : 1;
}

#endif
