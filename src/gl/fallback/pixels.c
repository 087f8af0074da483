/* Shades the fragments of glBitmap, glDrawPixels and glCopyPixels, as those of a rectangle. */
#include <math.h>

#include "gl/fallback/job.h"
#include "gl/pixel/transfer.h"
#include "gl/texture/upload.h"

/* A corner is its position, and then its place in the picture. */
enum { PICTURE_PLACE = 4, CORNER_SIZE = 6 };
enum { MOST_TILE_SIDE = 512 }; /* so that little is wasted on the last */

/* ---- The colours that the command brings ---- */

/* A texture takes pixels as glDrawPixels does, so the host can do the unpacking. */
static bool unpack_picture(struct context *gl, const struct pixels *given,
                           const struct pixels *colors)
{
   GLenum format = host_has(gl, FEATURE_FLOAT_TEXTURES) ? GL_RGBA32F : GL_RGBA16;
   GLsizei side = MIN2(gl->host.texture_sizes[ARBSL_TEXTURE_2D], MOST_TILE_SIDE);
   const GLsizei *size = given->size;
   bool succeeded = true;
   for (GLint y = 0; y < size[1]; y += side) {
      for (GLint x = 0; x < size[0] && succeeded; x += side) {
         struct region tile = {{x, y}, {MIN2(size[0] - x, side), MIN2(size[1] - y, side), 1}};
         struct upload upload = part_of_upload(upload_of(*given, 0), tile);
         struct pixels to = part_of_pixels(*colors, tile);
         succeeded = convert_upload(gl, &upload, format, &to);
      }
   }
   return succeeded;
}

/* False after an error. */
static bool read_picture(struct job *job, const struct call_facts *facts)
{
   const GLsizei size[AXES] = {facts->width, facts->height, 1};
   void *floats = volume(size) <= INT32_MAX / 4
                     ? JOB_SCRATCH(job, SCRATCH_VERTICES, float, 4 * volume(size))
                     : NULL;
   struct pixels colors = tight_pixels(PACK, GL_RGBA, GL_FLOAT, size, floats);
   job->shading.picture = (struct picture){.colors = floats, .width = size[0], .height = size[1]};
   return require(job->gl, floats, GL_OUT_OF_MEMORY) &&
          (facts->pixels ? unpack_picture(job->gl, facts->pixels, &colors)
                         : read_from_host(job->gl, facts->x, facts->y, &colors));
}

/* Whether it has colours of its own, and not that of the raster position. */
static bool brings_colors(const struct call_facts *facts)
{
   return facts->format ? planes_of(facts->format) == 1 << PLANE_COLOR : facts->type == GL_COLOR;
}

static bool reads_color(const struct signature *signature)
{
   VECTOR_FOREACH (component, &signature->inputs)
      if (*component / 4 == VARYING_COLOR)
         return true;
   return false;
}

/* ---- Inputs ---- */

static float raster_value(const struct job *job, unsigned component)
{
   GLfloat value[4] = {0};
   unsigned slot = component / 4, unit = slot - VARYING_TEX_COORD;
   if (slot == VARYING_COLOR) {
      host.glGetFloatv(GL_CURRENT_RASTER_COLOR, value);
   } else if (slot == VARYING_SECONDARY_COLOR &&
              host_has(job->gl, FEATURE_RASTER_SECONDARY_COLOR)) {
      host.glGetFloatv(GL_CURRENT_RASTER_SECONDARY_COLOR, value);
   } else if (slot == VARYING_FOG_COORD) {
      host.glGetFloatv(GL_CURRENT_RASTER_DISTANCE, value);
   } else if (unit < job->gl->host.profile.texture_coords) {
      host.glActiveTexture(GL_TEXTURE0 + unit);
      host.glGetFloatv(GL_CURRENT_RASTER_TEXTURE_COORDS, value);
      restore_active_unit(job->gl);
   }
   return value[component % 4];
}

struct fragment_input pixel_input(const struct job *job, unsigned component)
{
   if (component / 4 == VARYING_COLOR && brings_colors(&job->pixels->facts))
      return (struct fragment_input){.source = SOURCE_PICTURE,
                                     .sprite_on_points = false,
                                     .component = component % 4,
                                     .offsets = {PICTURE_PLACE, PICTURE_PLACE}};
   return (struct fragment_input){SOURCE_CONSTANT, .constant = raster_value(job, component)};
}

/* ---- The rectangle ---- */

/* Replaces the viewport by the rectangle, and fills in the corners of that. */
static void place_rectangle(struct job *job, float corners[4][CORNER_SIZE])
{
   const struct call_facts *facts = &job->pixels->facts;
   const float origin[] = {facts->xorig, facts->yorig};
   const float size[] = {(float)facts->width, (float)facts->height};
   GLfloat position[4];
   host.glGetFloatv(GL_CURRENT_RASTER_POSITION, position);
   struct raster_state *state = &job->raster_state;
   *state = (struct raster_state){.viewport_centre[2] = position[2],
                                  .visible = VISIBLE_LAST,
                                  .fringe = 1,
                                  .polygon_modes = {POLYGON_FILL, POLYGON_FILL}};
   for (unsigned axis = 0; axis < 2; axis++) {
      float zoom = facts->type ? job->settings->zoom[axis] : 1;
      state->viewport_scale[axis] = zoom * size[axis] / 2;
      state->viewport_centre[axis] = position[axis] - origin[axis] + state->viewport_scale[axis];
      state->front_is_clockwise ^= zoom < 0;
      for (unsigned corner = 0; corner < 4; corner++) {
         corners[corner][axis] = corner >> axis & 1 ? 1 : -1;
         corners[corner][PICTURE_PLACE + axis] = corner >> axis & 1 ? size[axis] : 0;
         corners[corner][3] = 1;
      }
   }
   find_bounds(job, state, state->fringe);
}

bool draw_pixels_on_cpu(struct job *job)
{
   const struct call_facts *facts = &job->pixels->facts;
   if (facts->width > 0 && facts->height > 0 && host_integer(GL_CURRENT_RASTER_POSITION_VALID)) {
      float corners[4][CORNER_SIZE] = {0};
      job->mesh = (struct mesh){.topology = TOPOLOGY_TRIANGLE_STRIP,
                                .indices = NULL,
                                .count = 4,
                                .vertices = (float *)corners,
                                .stride = CORNER_SIZE};
      if (!prepare_fragments(job))
         return false;
      place_rectangle(job, corners);
      bool needs_picture = brings_colors(facts) && reads_color(job->fragment->signature);
      if (job->needs_fragments && needs_picture && !read_picture(job, facts))
         return true; /* it has set the error that fits */
      if (job->needs_fragments && !with_fragment_stage(job, draw_fragments))
         return false;
   }
   /* A bitmap moves the raster position, even if nothing of it shows. */
   if (!job->has_drawn)
      run_host_call(job->gl, job->pixels);
   return true;
}
