/* Asks the host what the rasteriser has to know. */
#include <math.h>

#include "gl/fallback/job.h"
#include "runtime/raster/shape.h"

/* In pixels. The host finds positions by other arithmetic, and may round them more coarsely. */
#define SHARP_FRINGE 0.125f
#define SMOOTH_FRINGE 1.0f

static bool any_enabled(const GLenum *capabilities)
{
   while (*capabilities && !host.glIsEnabled(*capabilities))
      capabilities++;
   return *capabilities;
}

#define ANY_ENABLED(...) any_enabled((const GLenum[]){__VA_ARGS__, 0})

static void read_polygon_state(struct raster_state *state)
{
   static const GLenum offsets[] = {GL_POLYGON_OFFSET_POINT, GL_POLYGON_OFFSET_LINE,
                                    GL_POLYGON_OFFSET_FILL};
   GLenum culled = host.glIsEnabled(GL_CULL_FACE) ? host_integer(GL_CULL_FACE_MODE) : GL_NONE;
   GLint modes[FACE_COUNT];
   host.glGetIntegerv(GL_POLYGON_MODE, modes);
   state->front_is_clockwise = host_integer(GL_FRONT_FACE) == GL_CW;
   for (enum face face = 0; face < FACE_COUNT; face++) {
      state->culls[face] = culled == GL_FRONT + face || culled == GL_FRONT_AND_BACK;
      state->polygon_modes[face] = modes[face] - GL_POINT;
      state->offsets[modes[face] - GL_POINT] = host.glIsEnabled(offsets[modes[face] - GL_POINT]);
   }
   state->offset_factor = host_float(GL_POLYGON_OFFSET_FACTOR);
   state->offset_units = host_float(GL_POLYGON_OFFSET_UNITS);
}

/* Returns how far a point or a line may reach past the viewport. */
static float read_sizes(const struct job *job, struct raster_state *state, bool multisamples)
{
   state->line_width = host_float(GL_LINE_WIDTH);
   state->exact_lines = multisamples || host.glIsEnabled(GL_LINE_SMOOTH);
   state->point_size = fminf(fmaxf(host_float(GL_POINT_SIZE), host_float(GL_POINT_SIZE_MIN)),
                             host_float(GL_POINT_SIZE_MAX));
   host.glGetFloatv(GL_ALIASED_POINT_SIZE_RANGE, state->point_size_range);
   state->exact_points =
      multisamples || job->enables & ENABLE_POINT_SPRITE || host.glIsEnabled(GL_POINT_SMOOTH);
   state->sprite_origin_lower_left = job->gl->sprite_origin_lower_left;

   GLfloat widths[2];
   host.glGetFloatv(GL_ALIASED_LINE_WIDTH_RANGE, widths);
   state->line_width = fminf(state->line_width, widths[1]);
   return fmaxf(state->line_width, state->point_size_range[1]) / 2 + 1;
}

static struct box read_box(GLenum name)
{
   GLint box[4];
   host.glGetIntegerv(name, box);
   return (struct box){box[0], box[1], (int)MIN2((int64_t)box[0] + box[2], INT32_MAX),
                       (int)MIN2((int64_t)box[1] + box[3], INT32_MAX)};
}

static void read_viewport(struct raster_state *state)
{
   GLfloat viewport[4], range[2];
   host.glGetFloatv(GL_VIEWPORT, viewport);
   host.glGetFloatv(GL_DEPTH_RANGE, range);
   for (unsigned axis = 0; axis < 2; axis++) {
      state->viewport_scale[axis] = viewport[2 + axis] / 2;
      state->viewport_centre[axis] = viewport[axis] + viewport[2 + axis] / 2;
   }
   state->viewport_scale[2] = (range[1] - range[0]) / 2;
   state->viewport_centre[2] = (range[1] + range[0]) / 2;
}

void find_bounds(struct raster_state *state, float margin)
{
   GLint largest[2];
   host.glGetIntegerv(GL_MAX_VIEWPORT_DIMS, largest);
   int low[2], high[2];
   for (unsigned axis = 0; axis < 2; axis++) {
      float reach = fabsf(state->viewport_scale[axis]) + margin;
      low[axis] = fminf(fmaxf(state->viewport_centre[axis] - reach, 0), largest[axis]);
      high[axis] = fminf(fmaxf(state->viewport_centre[axis] + reach, 0), largest[axis]);
   }
   state->bounds = (struct box){low[0], low[1], high[0], high[1]};
   if (host.glIsEnabled(GL_SCISSOR_TEST))
      state->bounds = box_intersection(state->bounds, read_box(GL_SCISSOR_BOX));
}

/* Given that each fragment that passes the depth test replaces the pixel. */
static enum visible visible_by_depth(const struct job *job)
{
   GLenum function = host_integer(GL_DEPTH_FUNC);
   if (!job->raster_state.depth_bits || !host.glIsEnabled(GL_DEPTH_TEST) || function == GL_ALWAYS)
      return VISIBLE_LAST;
   if (!host_integer(GL_DEPTH_WRITEMASK) || job->variant->handed.has_depth ||
       job->variant->handed.host_computes_depth)
      return VISIBLE_ALL;
   static const enum visible by_function[GL_ALWAYS - GL_NEVER] = {
      [GL_LESS - GL_NEVER] = VISIBLE_FIRST_NEAREST,
      [GL_LEQUAL - GL_NEVER] = VISIBLE_LAST_NEAREST,
      [GL_GREATER - GL_NEVER] = VISIBLE_FIRST_FARTHEST,
      [GL_GEQUAL - GL_NEVER] = VISIBLE_LAST_FARTHEST,
   };
   return by_function[function - GL_NEVER];
}

static bool writes_color(void)
{
   GLboolean mask[4];
   host.glGetBooleanv(GL_COLOR_WRITEMASK, mask);
   return mask[0] || mask[1] || mask[2] || mask[3];
}

static bool blends(const struct context *gl)
{
   static const GLenum replacing[][2] = {
      {GL_BLEND_SRC_RGB, GL_ONE},    {GL_BLEND_SRC_ALPHA, GL_ONE},     {GL_BLEND_DST_RGB, GL_ZERO},
      {GL_BLEND_DST_ALPHA, GL_ZERO}, {GL_BLEND_EQUATION, GL_FUNC_ADD},
   };
   bool enabled = host.glIsEnabled(GL_BLEND), differs = false;
   for (size_t i = 0; enabled && !differs && i < COUNT_OF(replacing); i++)
      differs = (GLenum)host_integer(replacing[i][0]) != replacing[i][1];
   return differs || (enabled && host_has(gl, FEATURE_BLEND_EQUATION_SEPARATE) &&
                      host_integer(GL_BLEND_EQUATION_ALPHA) != GL_FUNC_ADD);
}

void read_raster_state(struct job *job)
{
   struct raster_state *state = &job->raster_state;
   const struct handed_outputs *handed = &job->variant->handed;
   bool has_polygons = makes_polygons(job->geometry.runs.mode);
   bool has_others = !has_polygons || job->outlines;
   bool multisamples = host_integer(GL_SAMPLE_BUFFERS) && host.glIsEnabled(GL_MULTISAMPLE);
   *state = (struct raster_state){.depth_bits = host_integer(GL_DEPTH_BITS)};
   if (has_polygons)
      read_polygon_state(state);
   read_viewport(state);
   find_bounds(state, has_others ? read_sizes(job, state, multisamples) : 0);

   bool is_smooth = multisamples || (has_polygons && host.glIsEnabled(GL_POLYGON_SMOOTH)) ||
                    (has_others && ANY_ENABLED(GL_LINE_SMOOTH, GL_POINT_SMOOTH));
   state->fringe =
      is_smooth ? SMOOTH_FRINGE : SHARP_FRINGE + ldexpf(1, -host_integer(GL_SUBPIXEL_BITS));

   bool alpha_decides = ANY_ENABLED(GL_ALPHA_TEST, GL_SAMPLE_ALPHA_TO_COVERAGE);
   bool host_clips = job->enables & ENABLE_CLIP_PLANES && !job->clip_vertex;
   bool replaces = !is_smooth && !alpha_decides && !handed->has_discard && !host_clips &&
                   !blends(job->gl) && !(has_others && host.glIsEnabled(GL_LINE_STIPPLE)) &&
                   !ANY_ENABLED(GL_COLOR_LOGIC_OP, GL_STENCIL_TEST, GL_POLYGON_STIPPLE);
   state->visible = replaces ? visible_by_depth(job) : VISIBLE_ALL;
   job->needs_fragments = job->fragment && (alpha_decides || handed->has_discard ||
                                            handed->has_depth || writes_color());
}
