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
#include "gl/caps.h"
#include "gl/debug/messages.h"
#include "gl/draw/aliases.h"
#include "gl/draw/elements.h"
#include "gl/draw/evaluator.h"
#include "gl/draw/fixed_fragment.h"
#include "gl/draw/generics.h"
#include "gl/draw/host_program.h"
#include "gl/draw/host_state.h"
#include "gl/draw/lookups.h"
#include "gl/draw/own_programs.h"
#include "gl/draw/vertices.h"
#include "gl/fallback/fallback.h"
#include "gl/fallback/shadow_copy.h"
#include "gl/framebuffer/paint.h"
#include "gl/framebuffer/pbuffers.h"
#include "gl/host/description.h"
#include "gl/host/functions.h"
#include "gl/host/names.h"
#include "gl/host/surfaces.h"
#include "gl/list/list.h"
#include "gl/multipass/targets.h"
#include "gl/object/query.h"
#include "gl/settings.h"
#include "gl/shader/shader.h"
#include "gl/stencil.h"
#include "gl/vertex_array.h"
#include "util/os.h"

/* What contexts that share objects have in common. */
struct share_group {
   atomic_uint references;
   struct shader_namespace shaders;
   struct list_namespace lists;
   struct variant_cache *_Atomic retired_variants; /* whose host programs are yet to be deleted */
   struct named *_Atomic retired_objects;
   struct lock texel_lock;  /* of what is derived from a texture when it is sampled */
   atomic_uint flushes[64]; /* by the number of the context */
   /* Some texture, or some context, has had such. */
   atomic_bool has_emulated_texture, has_transfer_modes;

   struct lock lock; /* of these */
   struct names textures, buffers, framebuffers, renderbuffers, fences;
   struct table labels;
   struct shared_programs *spare_programs;
   struct handover *retired_handover;
   struct own_programs own_programs;
   GLuint last_program; /* the highest name that the program has generated */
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
   struct share_group *first_group; /* which it has left, but its default textures are of */
   struct surfaces *surfaces;
   struct shader_state shader;
   struct executable *empty_executable; /* once a draw without GLSL has needed a variant */

   struct host_description host;
   struct verdicts verdicts;
   struct language language;
   struct caps caps;

   /* While `variant` is not NULL, the host is still set up for this draw of elements. */
   struct last_draw {
      struct variant *variant;
      GLenum mode;
      unsigned links;
   } last_draw;
   struct host_state host_state;
   struct own_binding own_bindings[ARBSL_STAGE_COUNT];
   struct texture_environments environments;
   struct internal_fragment *internal_fragments; /* the one that was used last */
   struct generics generics;
   struct aliases aliases;
   struct vertex_array_state vertex_arrays;
   struct buffer_state buffers;
   struct pixel_state pixels;
   struct texture_state textures;
   struct lookups lookups;
   struct framebuffer_state framebuffers;
   struct pbuffer_state pbuffers;
   struct query_state queries;
   struct settings_state settings;
   GLenum alpha_equation; /* 0 unless it differs, and the host has only one */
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
   struct table labels; /* of the objects that are not shared */
   struct shared_programs *shared_programs;
   struct fallback fallback;
   struct scratch_targets scratch_targets;
   unsigned number; /* among those of the process, from 1 */
   struct draw_statistics {
      unsigned long unshaded, shaded, on_cpu[ARBSL_STAGE_COUNT], refused;
      unsigned long in_passes; /* of those that have their fragments on the host */
      unsigned long frames, readings, variants, textures_read;
   } statistics;
};

/* NULL while the thread has no context, or one that is left to the host. */
extern _Thread_local struct context *current_context __attribute__((tls_model("initial-exec")));

/* `shared` may be NULL, and `surfaces` outlasts the context. NULL if memory ran out. */
struct context *context_create(struct context *shared, enum context_flag flags,
                               struct surfaces *surfaces);
/* For wglShareLists. A context can move to another's share group while it has nothing to lose. */
bool context_can_join(const struct context *gl, const struct context *shared);
void context_join(struct context *gl, const struct context *shared);
/* Call it once the host's context is current. Accepts NULL. */
void context_make_current(struct context *gl);
/* The current context, if any, returns to the program's surfaces for a window-system call. */
void context_show_surfaces(void);
/* The thread is about to change its context or its surfaces, though that may fail. */
void context_leave(void);
/* The window system has given a bound texture of the current context the image of a surface. */
void context_note_surface_texture(void);
/* For ARBSL_DEBUG=stats: the totals are printed now, and after frames or readings 1, 2, 4... */
void context_report(const struct context *gl);
void context_end_frame(void);
void context_note_reading(struct context *gl);
/* The context is not current, and the host's is gone or going. */
void context_destroy(struct context *gl);

static inline bool host_has(const struct context *gl, enum feature feature)
{
   return has_feature(&gl->host, feature);
}

static inline bool emulates(const struct context *gl, enum feature feature)
{
   return is_emulated(&gl->host, feature);
}

static inline bool offers(const struct context *gl, enum feature feature)
{
   return host_has(gl, feature) || emulates(gl, feature);
}

static inline bool offers_extension(const struct context *gl, enum extension extension)
{
   return gl->caps.has[extension];
}

/* ARBSL_PROFILE may take them away. */
static inline bool has_shadow_programs(const struct context *gl)
{
   return gl->caps.profile.capabilities & ARBSL_ARB_HAS_SHADOW;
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

/* Takes over the host's pending errors, so that the next one is known to be the layer's doing. */
void collect_host_errors(struct context *gl);

/* Errors that arise between these two never reach the program. */
struct pending_errors {
   GLenum error, unreported;
};

struct pending_errors set_errors_aside(struct context *gl);
void bring_errors_back(struct context *gl, struct pending_errors errors);

/* Whether the host has had no error since then. If it has, that is the program's too. */
static inline bool host_succeeded(struct context *gl)
{
   GLenum error = host.glGetError();
   return require(gl, !error, error);
}

#define HOST_TRY(gl, call) (collect_host_errors(gl), host.call, host_succeeded(gl))

/* Sets the error for a command between glBegin and glEnd. */
static inline bool outside_primitive(struct context *gl)
{
   return require(gl, !(gl->intercepts & INTERCEPT_PRIMITIVE), GL_INVALID_OPERATION);
}

/* The target is valid. NULL for the window. */
static inline struct framebuffer *bound_framebuffer(const struct context *gl, GLenum target)
{
   return target == GL_READ_FRAMEBUFFER ? gl->framebuffers.read : gl->framebuffers.drawn;
}

static inline bool uses_pbuffers(const struct context *gl)
{
   return (gl->framebuffers.drawn || gl->framebuffers.read) && !host_has(gl, FEATURE_FRAMEBUFFERS);
}

static inline struct texture *sampled_texture(const struct context *gl,
                                              const struct executable *executable,
                                              const struct uniform_slot *sampler)
{
   return gl->textures.units[executable->values[sampler->first_value].u]
      .bound[sampler->variable->target];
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
