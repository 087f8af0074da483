/* What the rasteriser has to know of the settings. */
#include <math.h>

#include "gl/fallback/job.h"
#include "runtime/raster/shape.h"

/* In pixels. The host finds positions by other arithmetic, and may round them more coarsely. */
#define SHARP_FRINGE 0.125f
#define SMOOTH_FRINGE 1.0f

static void read_polygon_state(const struct settings *s, struct raster_state *state)
{
   GLenum culled = s->culls ? s->culled_face : GL_NONE;
   state->front_is_clockwise = s->front_face == GL_CW;
   for (enum face face = 0; face < FACE_COUNT; face++) {
      enum polygon_mode mode = state->polygon_modes[face] = s->polygon_modes[face] - GL_POINT;
      state->culls[face] = culled == GL_FRONT + face || culled == GL_FRONT_AND_BACK;
      state->offsets[mode] = s->offsets[mode];
   }
   state->offset_factor = s->offset_factor;
   state->offset_units = s->offset_units;
}

/* Returns how far a point or a line may reach past the viewport. */
static float read_sizes(const struct job *job, struct raster_state *state, bool multisamples)
{
   const struct settings *s = job->settings;
   state->line_width = fminf(s->line_width, job->gl->host.line_widths[1]);
   state->exact_lines = multisamples || s->smooths_lines;
   state->point_size = fminf(fmaxf(s->point_size, s->least_point_size), s->most_point_size);
   memcpy(state->point_size_range, job->gl->host.point_sizes, sizeof state->point_size_range);
   state->exact_points = multisamples || job->enables & ENABLE_POINT_SPRITE || s->smooths_points;
   state->sprite_origin_lower_left = job->gl->sprite_origin_lower_left;
   return fmaxf(state->line_width, state->point_size_range[1]) / 2 + 1;
}

static void read_viewport(const struct settings *s, struct raster_state *state)
{
   for (unsigned axis = 0; axis < 2; axis++) {
      state->viewport_scale[axis] = (float)s->viewport[2 + axis] / 2;
      state->viewport_centre[axis] = (float)s->viewport[axis] + state->viewport_scale[axis];
   }
   state->viewport_scale[2] = (s->depth_range[1] - s->depth_range[0]) / 2;
   state->viewport_centre[2] = (s->depth_range[1] + s->depth_range[0]) / 2;
}

void find_bounds(const struct job *job, struct raster_state *state, float margin)
{
   struct box all = drawable_box(job->gl);
   const int largest[] = {all.x1, all.y1};
   int low[2], high[2];
   for (unsigned axis = 0; axis < 2; axis++) {
      float reach = fabsf(state->viewport_scale[axis]) + margin;
      low[axis] = fminf(fmaxf(state->viewport_centre[axis] - reach, 0), largest[axis]);
      high[axis] = fminf(fmaxf(state->viewport_centre[axis] + reach, 0), largest[axis]);
   }
   state->bounds = (struct box){low[0], low[1], high[0], high[1]};
   if (job->settings->scissors)
      state->bounds = box_intersection(state->bounds, box_of(job->settings->scissor));
}

/*
 * Whether the scratch targets of several passes get the very depths that the framebuffer does, so
 * that both choose the same of two polygons in one plane. A driver draws a window or a pbuffer
 * from its top, and so rounds by its height.
 */
static bool has_depths_of_scratch(const struct job *job)
{
   return host_has(job->gl, FEATURE_FRAMEBUFFERS) && job->gl->framebuffers.drawn &&
          (job->raster_state.depth_bits == 16 || job->raster_state.depth_bits == 24);
}

/* Given that each fragment that passes the depth test replaces the pixel. */
static enum visible visible_by_depth(const struct job *job)
{
   const struct settings *s = job->settings;
   if (!job->raster_state.depth_bits || !s->tests_depth || s->depth_function == GL_ALWAYS)
      return VISIBLE_LAST;
   if (!s->writes_depth || job->variant->handed.has_depth ||
       job->variant->handed.host_computes_depth ||
       (job->variant->scratch_pass_count && !has_depths_of_scratch(job)))
      return VISIBLE_ALL;
   static const enum visible by_function[GL_ALWAYS - GL_NEVER] = {
      [GL_LESS - GL_NEVER] = VISIBLE_FIRST_NEAREST,
      [GL_LEQUAL - GL_NEVER] = VISIBLE_LAST_NEAREST,
      [GL_GREATER - GL_NEVER] = VISIBLE_FIRST_FARTHEST,
      [GL_GEQUAL - GL_NEVER] = VISIBLE_LAST_FARTHEST,
   };
   return by_function[s->depth_function - GL_NEVER];
}

static bool blends(const struct job *job)
{
   const struct settings *s = job->settings;
   if (job->gl->settings.differ_by_buffer)
      return true;
   bool adds = s->color_equation == GL_FUNC_ADD && !job->gl->alpha_equation &&
               (!s->alpha_equation || s->alpha_equation == GL_FUNC_ADD);
   return s->blends && !(adds && s->color_factors[0] == GL_ONE && s->color_factors[1] == GL_ZERO &&
                         s->alpha_factors[0] == GL_ONE && s->alpha_factors[1] == GL_ZERO);
}

void read_raster_state(struct job *job)
{
   const struct settings *s = job->settings;
   struct raster_state *state = &job->raster_state;
   const struct handed_outputs *handed = &job->variant->handed;
   bool has_polygons = makes_polygons(job->geometry.runs.mode);
   bool has_others = !has_polygons || job->outlines;
   bool multisamples = s->multisamples && framebuffer_integer(job->gl, GL_SAMPLE_BUFFERS);
   *state = (struct raster_state){.depth_bits = framebuffer_integer(job->gl, GL_DEPTH_BITS)};
   if (has_polygons)
      read_polygon_state(s, state);
   read_viewport(s, state);
   find_bounds(job, state, has_others ? read_sizes(job, state, multisamples) : 0);

   bool is_smooth = state->is_smooth = multisamples || (has_polygons && s->smooths_polygons) ||
                                       (has_others && (s->smooths_lines || s->smooths_points));
   state->fringe =
      is_smooth ? SMOOTH_FRINGE : SHARP_FRINGE + ldexpf(1, -job->gl->host.subpixel_bits);

   bool alpha_decides = s->tests_alpha || s->covers_by_alpha;
   bool has_passes = job->variant->scratch_pass_count;
   bool discards = has_passes ? arb_kills_or_writes_depth(job->variant->code) : handed->has_discard;
   bool host_clips = job->enables & ENABLE_CLIP_PLANES && !job->clip_vertex && !has_passes;
   bool replaces = !is_smooth && !alpha_decides && !discards && !host_clips && !blends(job) &&
                   !(has_others && s->stipples_lines) && !s->applies_logic && !s->tests_stencil &&
                   !s->stipples_polygons;
   state->visible = replaces ? visible_by_depth(job) : VISIBLE_ALL;
   job->needs_fragments =
      rasterises(job) && (alpha_decides || discards || handed->has_depth || written_channels(s));
}
