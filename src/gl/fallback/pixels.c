/* Shades the fragments of glBitmap, glDrawPixels and glCopyPixels, as those of a rectangle. */
#include <math.h>

#include "gl/fallback/job.h"
#include "gl/fallback/transfer.h"

/* A corner is its position, and then its place in the picture. */
enum { PICTURE_PLACE = 4, CORNER_SIZE = 6 };
enum { MOST_TILE_SIDE = 512 }; /* so that little is wasted on the last */

/* ---- The colours that the command brings ---- */

static int power_of_two(int least)
{
   return least > 1 ? 1 << (32 - __builtin_clz(least - 1)) : 1;
}

/* The tiles are textures, and come row by row. */
static struct tiling {
   int width, height, columns, rows;
} find_tiling(const struct call_facts *facts)
{
   int most = host_integer(GL_MAX_TEXTURE_SIZE);
   most = MIN2(most, MOST_TILE_SIDE);
   struct tiling tiling = {power_of_two(MIN2(facts->width, most)),
                           power_of_two(MIN2(facts->height, most))};
   tiling.columns = facts->width > 0 ? (facts->width - 1) / tiling.width + 1 : 1;
   tiling.rows = facts->height > 0 ? (facts->height - 1) / tiling.height + 1 : 1;
   return tiling;
}

int count_pixel_tiles(const struct call_facts *facts)
{
   struct tiling tiling = find_tiling(facts);
   return (int)MIN2((int64_t)tiling.columns * tiling.rows, INT32_MAX);
}

void send_pixels_to_texture(const struct call_facts *facts, int tile)
{
   if (facts->pixel_lists) {
      host.glCallList(facts->pixel_lists + tile);
      return;
   }
   struct tiling tiling = find_tiling(facts);
   int x = tile % tiling.columns * tiling.width, y = tile / tiling.columns * tiling.height;
   static const GLenum names[] = {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
   GLint own[] = {host_integer(names[0]), host_integer(names[1]), host_integer(names[2])};
   GLint wanted[] = {own[0] ? own[0] : MAX2(facts->width, 0), own[1] + x, own[2] + y};
   for (size_t i = 0; i < COUNT_OF(names); i++)
      host.glPixelStorei(names[i], wanted[i]);
   host.glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, MIN2(facts->width - x, tiling.width),
                        MIN2(facts->height - y, tiling.height), facts->format, facts->type,
                        facts->pixels);
   for (size_t i = 0; i < COUNT_OF(names); i++)
      host.glPixelStorei(names[i], own[i]);
}

/* A texture takes pixels as glDrawPixels does, so the host can do the unpacking. */
static void unpack_picture(struct context *gl, const struct call_facts *facts, float (*colors)[4])
{
   GLuint bound = host_integer(GL_TEXTURE_BINDING_2D), name = unused_host_name(host.glIsTexture);
   struct tiling tiling = find_tiling(facts);
   struct transfer transfer;
   host.glBindTexture(GL_TEXTURE_2D, name);
   begin_transfer(gl, false, &transfer);
   host.glTexImage2D(GL_TEXTURE_2D, 0,
                     host_has(gl, FEATURE_FLOAT_TEXTURES) ? GL_RGBA32F : GL_RGBA16, tiling.width,
                     tiling.height, 0, GL_RGBA, GL_FLOAT, NULL);
   end_transfer(&transfer);
   size_t pitch = (size_t)tiling.columns * tiling.width;
   for (int tile = 0; tile < tiling.columns * tiling.rows; tile++) {
      size_t x = (size_t)(tile % tiling.columns) * tiling.width;
      size_t y = (size_t)(tile / tiling.columns) * tiling.height;
      send_pixels_to_texture(facts, tile);
      begin_transfer(gl, true, &transfer);
      host.glPixelStorei(GL_PACK_ROW_LENGTH, (GLint)pitch);
      host.glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, colors + y * pitch + x);
      host.glPixelStorei(GL_PACK_ROW_LENGTH, 0);
      end_transfer(&transfer);
   }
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
   struct tiling tiling = find_tiling(facts);
   int64_t width = facts->format ? (int64_t)tiling.columns * tiling.width : facts->width;
   int64_t height = facts->format ? (int64_t)tiling.rows * tiling.height : facts->height;
   void *colors = width * height <= INT32_MAX / 4
                     ? JOB_SCRATCH(job, SCRATCH_VERTICES, float, 4 * width * height)
                     : NULL;
   if (!colors)
      return false;
   picture->width = (int)width;
   picture->height = (int)height;
   if (facts->format)
      unpack_picture(job->gl, facts, colors);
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
