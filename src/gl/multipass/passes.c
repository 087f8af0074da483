#include "gl/multipass/passes.h"

#include <math.h>

#include "gl/draw/levels.h"

/* The layer may push the attributes for each draw buffer, for these passes and for each of them. */
enum { STACK_LEVELS = 3 };

static int depth_direction(const struct raster_state *state)
{
   static const int directions[] = {
      [VISIBLE_FIRST_NEAREST] = 1,
      [VISIBLE_LAST_NEAREST] = 1,
      [VISIBLE_FIRST_FARTHEST] = -1,
      [VISIBLE_LAST_FARTHEST] = -1,
   };
   return directions[state->visible];
}

/* ---- Before the draw ---- */

bool prepare_passes(struct context *gl, const struct variant *variant,
                    const struct raster_state *state)
{
   return gl->stacks.server_depth + STACK_LEVELS <= ATTRIBUTE_STACK_DEPTH &&
          reserve_targets(gl, arbsl_arb_get_bindings(variant->code)->scratch_target_count,
                          state->bounds, depth_direction(state) ? (GLint)state->depth_bits : 0);
}

/* From a pbuffer, only the area of the primitives is to be copied. */
bool may_skip_sorting(const struct context *gl, const struct raster_state *state)
{
   return state->visible != VISIBLE_ALL && host_has(gl, FEATURE_FRAMEBUFFERS);
}

bool are_too_many_peels(const struct context *gl, const struct variant *variant, unsigned count,
                        struct box extent)
{
   enum { FEW_PEELS = 32 };
   /* What the CPU is taken to shade in the time that the driver needs to change its target. */
   unsigned pixels = host_has(gl, FEATURE_FRAMEBUFFERS) ? 1024 : 8192;
   return count > FEW_PEELS && gl->caps.backend != BACKEND_ARB &&
          (uint64_t)count * variant->scratch_pass_count * pixels > box_area(extent);
}

/* ---- One pass ---- */

static void bind_pass(struct context *gl, const struct scratch_draw *draw,
                      const struct variant_stage *stage)
{
   const struct arbsl_arb_pass *pass = arbsl_arb_get_pass(draw->variant->code, stage->pass);
   bind_layer_program(gl, ARBSL_STAGE_FRAGMENT, stage->program.name);
   for (const struct arbsl_arb_pass_texture *texture = pass->textures;
        texture < pass->textures + pass->texture_count; texture++) {
      host.glActiveTexture(GL_TEXTURE0 + texture->unit);
      if (texture->is_scratch)
         host.glBindTexture(GL_TEXTURE_2D,
                            host_name_of(gl->scratch_targets.textures[texture->source]));
      else
         copy_lookup(gl, draw->executable, texture->source);
   }
   restore_active_unit(gl);
   fix_levels(gl, draw->executable, draw->variant, stage->pass, true);
}

static void unbind_pass(struct context *gl, const struct scratch_draw *draw,
                        const struct variant_stage *stage)
{
   const struct arbsl_arb_pass *pass = arbsl_arb_get_pass(draw->variant->code, stage->pass);
   fix_levels(gl, draw->executable, draw->variant, stage->pass, false);
   for (const struct arbsl_arb_pass_texture *texture = pass->textures;
        texture < pass->textures + pass->texture_count; texture++) {
      if (texture->is_scratch)
         restore_lookup(gl, texture->unit, GL_TEXTURE_2D);
      else
         undo_copy_lookup(gl, draw->executable, texture->source, texture->unit);
   }
   restore_active_unit(gl);
}

/* ---- The fringe: pixels that the last pass may shade, though they are not covered here ---- */

static void draw_outlines(struct context *gl, const struct scratch_draw *draw)
{
   enum { WIDTH = 3 };
   host.glLineWidth(WIDTH);
   host.glPointSize(WIDTH);
   for (GLenum mode = draw->state->is_smooth ? GL_POINT : GL_LINE; mode <= GL_LINE; mode++) {
      host.glPolygonMode(GL_FRONT_AND_BACK, mode);
      draw->send(gl, draw->data);
   }
   host.glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void shift_viewport(const struct raster_state *state, int x, int y)
{
   const float *centre = state->viewport_centre, *scale = state->viewport_scale;
   host.glViewport((GLint)lroundf(centre[0] - scale[0]) + x,
                   (GLint)lroundf(centre[1] - scale[1]) + y, (GLsizei)lroundf(2 * scale[0]),
                   (GLsizei)lroundf(2 * scale[1]));
}

/* The farthest go first. */
static void draw_shifted(struct context *gl, const struct scratch_draw *draw)
{
   static const int shifts[][2] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1},
                                   {-1, 0},  {1, 0},  {0, -1}, {0, 1}};
   for (size_t i = draw->state->is_smooth ? 0 : COUNT_OF(shifts) - 2; i < COUNT_OF(shifts); i++) {
      shift_viewport(draw->state, shifts[i][0], shifts[i][1]);
      draw->send(gl, draw->data);
   }
   shift_viewport(draw->state, 0, 0);
}

/* A driver draws into a window upside down, and may round the rows differently there. */
static void draw_fringe(struct context *gl, const struct scratch_draw *draw)
{
   const struct raster_state *state = draw->state;
   if (!state->is_smooth && (gl->framebuffers.drawn || !host_has(gl, FEATURE_FRAMEBUFFERS)))
      return;
   bool fills = draw->has_polygons && state->polygon_modes[FACE_FRONT] == POLYGON_FILL &&
                state->polygon_modes[FACE_BACK] == POLYGON_FILL;
   host.glDisable(GL_DEPTH_TEST);
   /* An outline has no edge where a plane cut its polygon, or where an edge flag is off. */
   if (!fills || state->is_smooth)
      draw_shifted(gl, draw);
   if (fills)
      draw_outlines(gl, draw);
}

/* ---- All but the last ---- */

/* The vertices' colours must be clamped as they are for the program's framebuffer. */
static void set_clamping(struct context *gl)
{
   if (!host_has(gl, FEATURE_FLOAT_COLORS))
      return;
   host.glClampColor(GL_CLAMP_VERTEX_COLOR, clamps_vertex_colors(gl));
   host.glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_FALSE);
}

static bool set_state_aside(struct context *gl, const struct scratch_draw *draw)
{
   static const GLenum in_the_way[] = {
      GL_ALPHA_TEST,   GL_BLEND,          GL_COLOR_LOGIC_OP,  GL_DITHER,
      GL_LINE_SMOOTH,  GL_LINE_STIPPLE,   GL_MULTISAMPLE,     GL_POINT_SMOOTH,
      GL_STENCIL_TEST, GL_POLYGON_SMOOTH, GL_POLYGON_STIPPLE,
   };
   settings(gl); /* they are read while the host still has them */
   if (!HOST_TRY(gl, glPushAttrib(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_LINE_BIT |
                                  GL_MULTISAMPLE_BIT | GL_POINT_BIT | GL_POLYGON_BIT |
                                  GL_SCISSOR_BIT | GL_STENCIL_BUFFER_BIT)))
      return false;
   suspend_query(gl);
   for (size_t i = 0; i < COUNT_OF(in_the_way); i++)
      host.glDisable(in_the_way[i]);
   mask_channels(0xf);
   set_clamping(gl);
   struct box area = draw->area;
   host.glScissor(area.x0, area.y0, area.x1 - area.x0, area.y1 - area.y0);
   host.glEnable(GL_SCISSOR_TEST);
   host.glClearDepth(depth_direction(draw->state) > 0);
   return true;
}

static void restore_state(struct context *gl, GLenum vertex_clamping)
{
   host.glPopAttrib();
   if (host_has(gl, FEATURE_FLOAT_COLORS))
      host.glClampColor(GL_CLAMP_VERTEX_COLOR, vertex_clamping);
   gl->settings.values.vertex_color_clamping = (GLint)vertex_clamping; /* it may have been read */
   resume_query(gl);
}

static bool draw_pass(struct context *gl, const struct scratch_draw *draw,
                      const struct variant_stage *stage)
{
   const struct arbsl_arb_pass *pass = arbsl_arb_get_pass(draw->variant->code, stage->pass);
   aim_at_targets(gl, pass);
   bind_pass(gl, draw, stage);
   draw_fringe(gl, draw);
   host_set_enabled(GL_DEPTH_TEST, depth_direction(draw->state));
   if (depth_direction(draw->state))
      host.glClear(GL_DEPTH_BUFFER_BIT);
   draw->send(gl, draw->data);
   unbind_pass(gl, draw, stage);
   return store_targets(gl, pass, draw->area);
}

bool draw_scratch_passes(struct context *gl, const struct scratch_draw *draw)
{
   const struct variant *variant = draw->variant;
   GLenum vertex_clamping = settings(gl)->vertex_color_clamping;
   if (!set_state_aside(gl, draw))
      return false;
   bool has_entered = enter_targets(gl), succeeded = has_entered;
   for (size_t i = 0; succeeded && i < variant->scratch_pass_count; i++)
      succeeded = draw_pass(gl, draw, &variant->scratch_passes[i]);
   if (has_entered)
      leave_targets(gl);
   restore_state(gl, vertex_clamping);
   if (succeeded)
      bind_pass(gl, draw, &variant->stages[ARBSL_STAGE_FRAGMENT]);
   return succeeded;
}

void finish_passes(struct context *gl, const struct scratch_draw *draw)
{
   unbind_pass(gl, draw, &draw->variant->stages[ARBSL_STAGE_FRAGMENT]);
}
