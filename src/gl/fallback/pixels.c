/* Shades the fragments of glBitmap, glDrawPixels and glCopyPixels, as those of a rectangle. */
#include <math.h>

#include "gl/fallback/job.h"
#include "gl/fallback/transfer.h"

/* A corner is its position, and then its place in the picture. */
enum { PICTURE_PLACE = 4, CORNER_SIZE = 6 };

/* ---- The colours that the command brings ---- */

static int power_of_two(int least)
{
   return least > 1 ? 1 << (32 - __builtin_clz(least - 1)) : 1;
}

void send_pixels_to_texture(const struct call_facts *facts)
{
   if (facts->pixel_list)
      host.glCallList(facts->pixel_list);
   else
      host.glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, facts->width, facts->height, facts->format,
                           facts->type, facts->pixels);
}

/* A texture takes pixels as glDrawPixels does, so the host can do the unpacking. */
static void unpack_picture(struct context *gl, const struct call_facts *facts,
                           const struct picture *picture, void *colors)
{
   GLuint bound = host_integer(GL_TEXTURE_BINDING_2D), name = unused_host_name(host.glIsTexture);
   struct transfer transfer;
   host.glBindTexture(GL_TEXTURE_2D, name);
   begin_transfer(gl, false, &transfer);
   host.glTexImage2D(GL_TEXTURE_2D, 0,
                     host_has(gl, FEATURE_FLOAT_TEXTURES) ? GL_RGBA32F : GL_RGBA16, picture->width,
                     picture->height, 0, GL_RGBA, GL_FLOAT, NULL);
   end_transfer(&transfer);
   send_pixels_to_texture(facts);
   begin_transfer(gl, true, &transfer);
   host.glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, colors);
   end_transfer(&transfer);
   host.glBindTexture(GL_TEXTURE_2D, bound);
   host.glDeleteTextures(1, &name);
}

static void copy_picture(struct context *gl, const struct call_facts *facts, void *colors)
{
   struct transfer transfer;
   begin_mapped_transfer(gl, true, &transfer);
   host.glReadPixels(facts->x, facts->y, facts->width, facts->height, GL_RGBA, GL_FLOAT, colors);
   end_transfer(&transfer);
}

static bool read_picture(struct job *job, const struct call_facts *facts)
{
   struct picture *picture = &job->shading.picture;
   picture->width = facts->format ? power_of_two(facts->width) : facts->width;
   picture->height = facts->format ? power_of_two(facts->height) : facts->height;
   size_t floats = (size_t)4 * picture->width * picture->height;
   void *colors = floats <= INT32_MAX ? JOB_SCRATCH(job, SCRATCH_VERTICES, float, floats) : NULL;
   if (!colors)
      return false;
   if (facts->format)
      unpack_picture(job->gl, facts, picture, colors);
   else
      copy_picture(job->gl, facts, colors);
   picture->colors = (const float(*)[4])colors;
   return true;
}

bool brings_colors(const struct call_facts *facts)
{
   if (!facts->format)
      return facts->type == GL_COLOR;
   return facts->format != GL_DEPTH_COMPONENT && facts->format != GL_STENCIL_INDEX &&
          facts->format != GL_DEPTH_STENCIL;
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
      GLenum active = host_integer(GL_ACTIVE_TEXTURE);
      host.glActiveTexture(GL_TEXTURE0 + unit);
      host.glGetFloatv(GL_CURRENT_RASTER_TEXTURE_COORDS, value);
      host.glActiveTexture(active);
   }
   return value[component % 4];
}

struct fragment_input pixel_input(const struct job *job, unsigned component)
{
   if (component / 4 == VARYING_COLOR && brings_colors(&job->pixels->facts))
      return (struct fragment_input){
         SOURCE_PICTURE, false, component % 4, {PICTURE_PLACE, PICTURE_PLACE}};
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
      float zoom = facts->type ? host_float(GL_ZOOM_X + axis) : 1;
      state->viewport_scale[axis] = zoom * size[axis] / 2;
      state->viewport_centre[axis] = position[axis] - origin[axis] + state->viewport_scale[axis];
      state->front_is_clockwise ^= zoom < 0;
      for (unsigned corner = 0; corner < 4; corner++) {
         corners[corner][axis] = corner >> axis & 1 ? 1 : -1;
         corners[corner][PICTURE_PLACE + axis] = corner >> axis & 1 ? size[axis] : 0;
         corners[corner][3] = 1;
      }
   }
   find_bounds(state, state->fringe);
}

bool draw_pixels_on_cpu(struct job *job)
{
   const struct call_facts *facts = &job->pixels->facts;
   if (facts->width > 0 && facts->height > 0 && host_integer(GL_CURRENT_RASTER_POSITION_VALID)) {
      float corners[4][CORNER_SIZE] = {0};
      job->mesh = (struct mesh){TOPOLOGY_TRIANGLE_STRIP, NULL, 4, (float *)corners, CORNER_SIZE};
      if (!prepare_fragments(job))
         return false;
      place_rectangle(job, corners);
      bool needs_picture = brings_colors(facts) && reads_color(job->fragment->signature);
      if (job->needs_fragments && ((needs_picture && !read_picture(job, facts)) ||
                                   !with_fragment_stage(job, draw_fragments)))
         return false;
   }
   /* A bitmap moves the raster position, even if nothing of it shows. */
   if (!job->has_drawn)
      run_host_call(job->gl, job->pixels);
   return true;
}
