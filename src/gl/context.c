#include "gl/context.h"

#include <math.h>
#include <stdlib.h>

#include "gl/draw/variant.h"
#include "gl/es/es.h"
#include "gl/texture/upload.h"
#include "util/debug.h"
#include "util/os.h"

_Thread_local struct context *current_context __attribute__((tls_model("initial-exec")));

static struct share_group *create_group(void)
{
   struct share_group *group = calloc(1, sizeof *group);
   if (group) {
      shader_namespace_init(&group->shaders);
      list_namespace_init(&group->lists);
      lock_init(&group->texel_lock);
      lock_init(&group->lock);
   }
   return group;
}

static void release_group(struct share_group *group)
{
   if (--group->references)
      return;
   shader_namespace_finish(&group->shaders);
   list_namespace_finish(&group->lists);
   free_retired_variants(group, false);
   free_retired_handover(group);
   free_spare_programs(group);
   own_programs_finish(&group->own_programs);
   table_finish(&group->labels);
   names_finish(&group->framebuffers, NULL);
   names_finish(&group->renderbuffers, NULL);
   names_finish(&group->textures, NULL);
   names_finish(&group->buffers, NULL);
   names_finish(&group->fences, NULL);
   free_retired_objects(group, false);
   lock_finish(&group->texel_lock);
   lock_finish(&group->lock);
   free(group);
}

struct context *context_create(struct context *shared, enum context_flag flags,
                               struct surfaces *surfaces)
{
   struct context *gl = calloc(1, sizeof *gl);
   if (!gl || !(gl->group = shared ? shared->group : create_group())) {
      free(gl);
      return NULL;
   }
   static atomic_uint created;
   gl->number = ++created;
   gl->surfaces = surfaces;
   gl->group->references++;
   if (!(gl->shared_programs = adopt_shared_programs(gl->group))) {
      release_group(gl->group);
      free(gl);
      return NULL;
   }
   generics_init(&gl->generics);
   vertex_array_state_init(&gl->vertex_arrays);
   pixel_state_init(&gl->pixels);
   gl->framebuffers.window_buffers[0] = GL_BACK;
   gl->settings.values.most_point_size = INFINITY;
   stencil_init(&gl->stencil);
   gl->derivative_hint = GL_DONT_CARE;
   gl->embedded = flags & CONTEXT_EMBEDDED;
   gl->messages.enabled = flags & CONTEXT_DEBUG;
   gl->messages.prints_errors = debug_enabled(DEBUG_ERRORS);
   return gl;
}

bool context_can_join(const struct context *gl, const struct context *shared)
{
   const struct share_group *group = gl->group;
   bool has_objects = group->shaders.count || group->lists.count ||
                      table_any(&group->textures.table) || table_any(&group->buffers.table) ||
                      table_any(&group->framebuffers.table) ||
                      table_any(&group->renderbuffers.table);
   return group == shared->group || (group->references == 1 && !gl->first_group && !has_objects);
}

void context_join(struct context *gl, const struct context *shared)
{
   if (gl->group == shared->group)
      return;
   gl->first_group = gl->group;
   gl->group = shared->group;
   gl->group->references++;
   if (gl->first_group->has_transfer_modes)
      gl->group->has_transfer_modes = true;
}

void context_make_current(struct context *gl)
{
   current_context = gl && (gl->caps.extensions || init_caps(gl)) ? gl : NULL;
   if (!current_context)
      return;
   gl->settings.known = 0; /* a first surface sets the viewport */
   take_copied_state(gl);
   if (gl->embedded)
      follow_surface(gl);
}

/* NULL also between glBegin and glEnd, where the host must be left alone. */
static struct context *idle_context(void)
{
   struct context *gl = current_context;
   if (!gl || gl->intercepts & INTERCEPT_PRIMITIVE)
      return NULL;
   list_close_segment(gl);
   gl->last_draw.variant = NULL;
   return gl;
}

/* Other contexts may look at what has been drawn from now on. */
static void flush(struct context *gl, void(GLAPIENTRY *on_host)(void))
{
   if (gl->group->references > 1)
      settle_texture(gl, NULL, EVERY_PLANE);
   else
      save_sampled(gl); /* for one that is yet to be made */
   on_host();
   gl->group->flushes[gl->number % COUNT_OF(gl->group->flushes)]++;
}

void layer_glFlush(struct context *gl)
{
   flush(gl, host.glFlush);
}

void layer_glFinish(struct context *gl)
{
   flush(gl, host.glFinish);
}

void context_show_surfaces(void)
{
   struct context *gl = idle_context();
   if (gl)
      leave_pbuffer(gl);
}

/* It copies no more than it must: in an exit handler, parts of the driver may have gone. */
void context_leave(void)
{
   struct context *gl = idle_context();
   if (gl && gl->group->references > 1)
      flush(gl, host.glFlush);
   if (gl)
      leave_pbuffer(gl);
}

void context_note_surface_texture(void)
{
   struct context *gl = idle_context();
   if (gl)
      record_surface_images(gl);
}

struct pending_errors set_errors_aside(struct context *gl)
{
   collect_host_errors(gl);
   return (struct pending_errors){.error = gl->error, .unreported = gl->messages.unreported_error};
}

void bring_errors_back(struct context *gl, struct pending_errors errors)
{
   collect_host_errors(gl);
   gl->error = errors.error;
   gl->messages.unreported_error = errors.unreported;
}

void context_report(const struct context *gl)
{
   const struct draw_statistics *counts = &gl->statistics;
   if (debug_enabled(DEBUG_STATS))
      log_printf("arbsl: draws of context %u: %lu without GLSL, %lu by ARB programs, %lu with "
                 "vertices on the CPU, %lu with fragments on the CPU, %lu refused; %lu variants, "
                 "%lu textures read back, %lu draws in several passes\n",
                 gl->number, counts->unshaded, counts->shaded, counts->on_cpu[ARBSL_STAGE_VERTEX],
                 counts->on_cpu[ARBSL_STAGE_FRAGMENT], counts->refused, counts->variants,
                 counts->textures_read, counts->in_passes);
}

/* A program that is killed has then still told most of its story. */
void context_end_frame(void)
{
   struct context *gl = current_context;
   unsigned long frames = gl ? ++gl->statistics.frames : 0;
   if (gl && !(frames & (frames - 1)))
      context_report(gl);
}

/* A browser has no frames, but reads its pictures back. */
void context_note_reading(struct context *gl)
{
   unsigned long readings = ++gl->statistics.readings;
   if (!gl->statistics.frames && !(readings & (readings - 1)))
      context_report(gl);
}

void context_destroy(struct context *gl)
{
   context_report(gl);
   shader_state_finish(&gl->shader);
   executable_release(gl->empty_executable);
   free_internal_fragments(gl);
   own_bindings_finish(gl);
   list_state_finish(&gl->list);
   attribute_stacks_finish(&gl->stacks);
   vertex_array_state_finish(&gl->vertex_arrays);
   buffer_state_finish(&gl->buffers);
   drop_targets(&gl->scratch_targets);
   pbuffer_state_finish(gl);
   framebuffer_state_finish(&gl->framebuffers);
   texture_state_finish(&gl->textures);
   query_state_finish(&gl->queries);
   evaluation_finish(&gl->evaluation);
   element_memory_finish(&gl->element_memory);
   scratch_free(&gl->generics.staging.floats);
   messages_finish(&gl->messages);
   table_finish(&gl->labels);
   fallback_finish(gl);
   leave_shared_programs(gl->group, gl->shared_programs);
   release_group(gl->group);
   if (gl->first_group)
      release_group(gl->first_group);
   free(gl->host_state.own_error.text);
   free(gl->primitive.captured.events);
   free(gl->caps.extensions);
   free(gl);
}

void collect_host_errors(struct context *gl)
{
   /* GL has a flag for each kind of error. The bound is for a lost context, which never ends. */
   GLenum error;
   for (unsigned i = 0; i < 8 && (error = host.glGetError()); i++)
      set_error(gl, error);
}

GLenum layer_glGetError(struct context *gl)
{
   collect_host_errors(gl);
   GLenum error = gl->error;
   gl->error = GL_NO_ERROR;
   return error;
}
