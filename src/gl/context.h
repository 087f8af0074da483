/*
 * A GL context of the layer, which stands on one context of the host.
 *
 * To implement an entry point, define `layer_glName(struct context *gl, ...)` at the start of a
 * line, after its return type, in a source of src/gl/meson.build. generate/main.py finds it, and
 * declares it in "gl/entry_points.h" as gl.xml has it. The aliases of that name (glUniform1fARB)
 * lead to it too, unless they have a definition of their own. The generated code has already dealt
 * with display lists and with the error for a call between glBegin and glEnd.
 *
 * It finds two more kinds of definition. `adapt_glName` is called wherever the host's function
 * would be, so also to compile it into a list of the host. `es_allows_glName` comes first in OpenGL
 * ES, and sets the error if it returns false.
 */
#ifndef GL_CONTEXT_H
#define GL_CONTEXT_H

#include "gl/attribute_stacks.h"
#include "gl/debug/messages.h"
#include "gl/draw/aliases.h"
#include "gl/draw/elements.h"
#include "gl/draw/evaluator.h"
#include "gl/draw/fixed_fragment.h"
#include "gl/draw/generics.h"
#include "gl/draw/host_program.h"
#include "gl/draw/host_state.h"
#include "gl/draw/own_programs.h"
#include "gl/draw/vertices.h"
#include "gl/fallback/fallback.h"
#include "gl/fallback/mirror.h"
#include "gl/host/description.h"
#include "gl/host/functions.h"
#include "gl/host/names.h"
#include "gl/host/surfaces.h"
#include "gl/list/list.h"
#include "gl/offer.h"
#include "gl/shader/shader.h"
#include "gl/stencil.h"
#include "gl/vertex_array.h"

/* What contexts that share objects have in common. */
struct share_group {
   atomic_uint references;
   struct shader_namespace shaders;
   struct list_namespace lists;
   struct variant_cache *_Atomic retired_variants; /* whose host programs are yet to be deleted */
   struct mirrors mirrors;
   /* Some texture may have that mode, or a side that is no power of two. */
   atomic_bool has_alpha_depth_mode, has_odd_texture;

   pthread_mutex_t lock; /* of these */
   struct table labels, held_buffers, resized_textures;
   struct shared_programs *spare_programs;
   struct handover *retired_handover;
   struct own_programs own_programs;
   GLuint last_texture, last_program; /* the highest names that the program has generated */
};

enum context_flag { CONTEXT_EMBEDDED = 1 << 0, CONTEXT_DEBUG = 1 << 1 };

/* Why commands cannot simply go to the host. */
enum intercept {
   INTERCEPT_RECORDING = 1 << 0, /* between glNewList and glEndList */
   INTERCEPT_PRIMITIVE = 1 << 1, /* between glBegin and glEnd... */
   INTERCEPT_CAPTURING = 1 << 2, /* ...of which the host has not heard yet */
};

struct context {
   unsigned intercepts;
   bool embedded; /* OpenGL ES 2.0 */
   GLenum error;
   struct messages messages;
   struct share_group *group;
   struct surfaces *surfaces;
   struct shader_state shader;
   struct executable *empty_executable; /* once a draw without GLSL has needed a variant */

   struct host_description host;
   struct verdicts verdicts;
   struct language language;
   struct offer offer;

   /* While `variant` is not NULL, the host is still set up for this draw of elements. */
   struct last_draw {
      struct variant *variant;
      GLenum mode;
      unsigned links;
   } last_draw;
   struct host_state host_state;
   struct own_binding own_bindings[ARBSL_STAGE_COUNT];
   struct texture_environments environments;
   struct fragment_stand_in *fragment_stand_ins; /* the one that was used last */
   struct generics generics;
   struct aliases aliases;
   struct vertex_array_state vertex_arrays;
   struct element_memory element_memory;
   struct primitive primitive;
   struct evaluation evaluation;
   struct list_state list;
   struct stencil_state stencil;
   bool sprite_origin_lower_left;
   bool selects_or_feeds_back; /* so no draw makes fragments */
   bool surface_changed;       /* and follow_surface() has yet to act */
   GLenum derivative_hint;
   struct attribute_stacks stacks;
   struct table labels, resized_defaults; /* of the objects that are not shared */
   struct {
      GLenum target;
      GLint level;
      GLsizei size[3];
   } last_proxy;              /* of a texture, as asked for, if the host has powers of two alone */
   struct table draw_buffers; /* in OpenGL ES, by framebuffer */
   struct shared_programs *shared_programs;
   struct fallback fallback;
   unsigned long readings_outdated; /* of the mirrors, when the attached ones were made stale */
   unsigned number;                 /* among those of the process, from 1 */
   struct draw_statistics {
      unsigned long unshaded, shaded, on_cpu[ARBSL_STAGE_COUNT], refused;
      unsigned long frames, variants, textures_read;
   } statistics;
};

/* NULL while the thread has no context, or one that is left to the host. */
extern _Thread_local struct context *current_context __attribute__((tls_model("initial-exec")));

/* `shared` may be NULL. `surfaces` lasts until context_destroy() returns. NULL if memory ran out.
 */
struct context *context_create(struct context *shared, enum context_flag flags,
                               struct surfaces *surfaces);
/* Call it once the host's context is current. Accepts NULL. */
void context_make_current(struct context *gl);
/* The current context, if any, returns to the program's surfaces for a window-system call. */
void context_show_surfaces(void);
/* The thread is about to change its context or its surfaces, though that may fail. */
void context_leave(void);
/* The window system has given a bound texture of the current context the image of a surface. */
void context_note_surface_texture(void);
/* For ARBSL_DEBUG=stats: the totals are printed now, and after frames 1, 2, 4, 8... */
void context_report(const struct context *gl);
void context_end_frame(void);
/* The context is not current, and the host's is gone or going. */
void context_destroy(struct context *gl);

static inline bool host_has(const struct context *gl, enum feature feature)
{
   return has_feature(&gl->host, feature);
}

static inline bool host_has_fault(const struct context *gl, enum fault fault)
{
   return gl->host.chip->driver->faults & fault;
}

/* As in GL, an error is dropped while an earlier one is unread. */
static inline void set_error(struct context *gl, GLenum error)
{
   if (!error)
      return;
   gl->messages.unreported_error = error;
   if (!gl->error)
      gl->error = error;
}

static inline bool require(struct context *gl, bool condition, GLenum error)
{
   if (!condition)
      set_error(gl, error);
   return condition;
}

/* A case of a switch that answers glGet, in a function that has `value`. */
#define ANSWER(name, answer) \
   case name:                \
      *value = answer;       \
      return true

/* `binding` is such as GL_ARRAY_BUFFER_BINDING. */
static inline GLuint bound_buffer(const struct context *gl, GLenum binding)
{
   return host_has(gl, FEATURE_BUFFERS) ? host_integer(binding) : 0;
}

/* Takes over the host's pending errors, so that the next one is known to be the layer's doing. */
void collect_host_errors(struct context *gl);

/* Sets the error for a command between glBegin and glEnd. */
static inline bool outside_primitive(struct context *gl)
{
   return require(gl, !(gl->intercepts & INTERCEPT_PRIMITIVE), GL_INVALID_OPERATION);
}

/* Call it after anything that may have changed the draw framebuffer's pixels. */
static inline void note_rendering(struct context *gl)
{
   if (gl->readings_outdated != gl->group->mirrors.readings)
      note_attachments_changed(gl);
}

static inline bool is_recording(const struct context *gl)
{
   return gl->intercepts & INTERCEPT_RECORDING;
}

static inline bool is_executing(const struct context *gl)
{
   return !is_recording(gl) || gl->list.mode == GL_COMPILE_AND_EXECUTE;
}

static inline bool takes_vertices(const struct context *gl)
{
   return gl->intercepts & (INTERCEPT_RECORDING | INTERCEPT_CAPTURING);
}

#endif
