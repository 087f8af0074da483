#include "gl/framebuffer/paint.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/pixel/transfer.h"
#include "gl/texture/upload.h"

struct painter {
   struct host_program programs[ARBSL_STAGE_COUNT];
   struct texture *scratch;
};

void free_painter(struct painter *painter)
{
   if (painter)
      release_object(painter->scratch);
   free(painter);
}

static struct painter *find_painter(struct context *gl)
{
   struct painter **painter = &gl->framebuffers.painter;
   if (!*painter)
      *painter = calloc(1, sizeof **painter);
   require(gl, *painter, GL_OUT_OF_MEMORY);
   return *painter;
}

struct image_place scratch_image(struct context *gl, GLsizei width, GLsizei height)
{
   struct painter *painter = find_painter(gl);
   if (!painter ||
       (!painter->scratch && !(painter->scratch = create_texture(gl, ARBSL_TEXTURE_2D))))
      return (struct image_place){0};
   struct image_place place = {.texture = painter->scratch};
   const GLsizei *has = image_at(place)->size;
   GLsizei size[AXES] = {next_power_of_two(MAX2(width, has[0])),
                         next_power_of_two(MAX2(height, has[1])), 1};
   struct upload blank =
      upload_of(tight_pixels(UNPACK, GL_RGBA, GL_UNSIGNED_BYTE, size, NULL), GL_RGBA8);
   bool is_ready = !memcmp(has, size, sizeof size) || write_image(gl, place, &blank);
   return is_ready ? place : (struct image_place){0};
}

/* ---- The host's state ---- */

static bool begin_painting(struct context *gl, unsigned enables, bool obeys_scissor)
{
   static const GLenum in_the_way[] = {
      GL_ALPHA_TEST,     GL_BLEND,           GL_COLOR_LOGIC_OP, GL_CULL_FACE,
      GL_DEPTH_TEST,     GL_DITHER,          GL_MULTISAMPLE,    GL_POLYGON_OFFSET_FILL,
      GL_POLYGON_SMOOTH, GL_POLYGON_STIPPLE, GL_STENCIL_TEST,
   };
   if (!require(gl, !gl->selects_or_feeds_back, GL_INVALID_OPERATION))
      return false;
   set_host_enables(gl, ~ENABLE_TWO_SIDED_STENCIL, enables);
   if (!HOST_TRY(gl, glPushAttrib(GL_COLOR_BUFFER_BIT | GL_CURRENT_BIT | GL_DEPTH_BUFFER_BIT |
                                  GL_MULTISAMPLE_BIT | GL_PIXEL_MODE_BIT | GL_POLYGON_BIT |
                                  GL_SCISSOR_BIT | GL_STENCIL_BUFFER_BIT | GL_VIEWPORT_BIT)))
      return false;
   suspend_query(gl);
   for (size_t i = 0; i < COUNT_OF(in_the_way); i++)
      host.glDisable(in_the_way[i]);
   if (!obeys_scissor)
      host.glDisable(GL_SCISSOR_TEST);
   return true;
}

static bool end_painting(struct context *gl)
{
   host.glPopAttrib();
   resume_query(gl);
   return host_succeeded(gl);
}

bool paint_blank(struct context *gl, enum plane plane, GLenum base)
{
   static const GLbitfield bits[PLANES] = {GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT,
                                           GL_STENCIL_BUFFER_BIT};
   if (!begin_painting(gl, 0, false))
      return false;
   mask_channels(0xf);
   host.glDepthMask(true);
   host.glStencilMask(~0u);
   host.glClearColor(0, 0, 0, stored_channels(base) >> 3 ? 0 : 1);
   host.glClearDepth(0);
   host.glClearStencil(0);
   host.glClear(bits[plane]);
   return end_painting(gl);
}

/* ---- Depths and stencil values ---- */

static void send_pixels(struct context *gl, struct pixels pixels)
{
   pixels.direction = UNPACK;
   mask_channels(0);
   host_set_enabled(GL_DEPTH_TEST, pixels.format == GL_DEPTH_COMPONENT);
   host.glDepthFunc(GL_ALWAYS);
   host.glDepthMask(true);
   host.glDrawPixels(pixels.size[0], pixels.size[1], pixels.format, pixels.type,
                     host_pixels(gl, &pixels));
}

bool paint_pixels(struct context *gl, GLint x, GLint y, const struct pixels *pixels,
                  bool obeys_scissor)
{
   if (!begin_painting(gl, 0, obeys_scissor))
      return false;
   struct transfer transfer = begin_transfer(gl);
   host.glPixelZoom(1, 1);
   host.glStencilMask(~0u);
   host.glWindowPos2i(x, y);
   send_pixels(gl, *pixels);
   end_transfer(&transfer);
   return end_painting(gl);
}

bool paint_at_raster_position(struct context *gl, const struct pixels *pixels)
{
   if (!begin_painting(gl, 0, true))
      return false;
   send_pixels(gl, *pixels);
   return end_painting(gl);
}

/* ---- Colours ---- */

static bool bind_programs(struct context *gl)
{
   static const char *const texts[ARBSL_STAGE_COUNT] = {
      [ARBSL_STAGE_VERTEX] =
         "!!ARBvp1.0\nMOV result.position, vertex.position;\n"
         "MAD result.texcoord, vertex.position, program.local[0], program.local[1];\nEND\n",
      [ARBSL_STAGE_FRAGMENT] =
         "!!ARBfp1.0\nTEMP at;\nMAX at, fragment.texcoord, program.local[0];\n"
         "MIN at, at, program.local[1];\nTEX at, at, texture[0], 2D;\n"
         "MUL result.color, at, program.local[2];\nEND\n",
   };
   struct painter *painter = find_painter(gl);
   for (enum arbsl_stage stage = 0; painter && stage < ARBSL_STAGE_COUNT; stage++) {
      struct host_program *program = &painter->programs[stage];
      if (!program->name && load_host_program(gl, stage, texts[stage], true, program)) {
         delete_host_program(program);
         *program = (struct host_program){0};
         return require(gl, false, GL_OUT_OF_MEMORY);
      }
      bind_layer_program(gl, stage, program->name);
   }
   return painter;
}

static void send_placement(const struct picture_to_paint *picture)
{
   const struct texture_image *image = image_at(picture->place);
   const int valid[2][2] = {{picture->valid.x0, picture->valid.x1},
                            {picture->valid.y0, picture->valid.y1}};
   GLfloat scale[4] = {0}, centre[4] = {0}, least[4] = {0}, most[4] = {0};
   for (unsigned axis = 0; axis < 2; axis++) {
      const double *from = picture->from[axis], side = image->host_size[axis];
      scale[axis] = (GLfloat)((from[1] - from[0]) / 2 / side);
      centre[axis] = (GLfloat)((from[1] + from[0]) / 2 / side);
      least[axis] = (GLfloat)((valid[axis][0] + 0.5) / side);
      most[axis] = (GLfloat)((valid[axis][1] - 0.5) / side);
   }
   GLfloat has_green = stored_channels(image->format.base) >> 1 & 1;
   host.glProgramLocalParameter4fvARB(GL_VERTEX_PROGRAM_ARB, 0, scale);
   host.glProgramLocalParameter4fvARB(GL_VERTEX_PROGRAM_ARB, 1, centre);
   host.glProgramLocalParameter4fvARB(GL_FRAGMENT_PROGRAM_ARB, 0, least);
   host.glProgramLocalParameter4fvARB(GL_FRAGMENT_PROGRAM_ARB, 1, most);
   host.glProgramLocalParameter4fARB(GL_FRAGMENT_PROGRAM_ARB, 2, 1, has_green, has_green, 1);
}

bool paint_picture(struct context *gl, const struct picture_to_paint *picture)
{
   struct texture *texture = picture->place.texture;
   const struct texture_parameters own = texture->parameters;
   struct texture_parameters plain = own;
   plain.values[TEXTURE_MIN_FILTER] = plain.values[TEXTURE_MAG_FILTER] = picture->filter;
   plain.values[TEXTURE_BASE_LEVEL] = picture->place.level;
   plain.values[TEXTURE_MAX_LEVEL] = MAX2(plain.values[TEXTURE_MAX_LEVEL], picture->place.level);
   plain.values[TEXTURE_ANISOTROPY] = 1;
   if (!bind_programs(gl) ||
       !begin_painting(gl, ENABLE_VERTEX_PROGRAM | ENABLE_FRAGMENT_PROGRAM, picture->obeys_scissor))
      return false;
   set_parameters(gl, texture, &plain);
   host.glActiveTexture(GL_TEXTURE0);
   host.glBindTexture(GL_TEXTURE_2D, texture->named.host_name);
   send_placement(picture);
   struct box to = picture->to;
   host.glViewport(to.x0, to.y0, to.x1 - to.x0, to.y1 - to.y0);
   host.glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
   mask_channels(picture->channels);
   host.glRectf(-1, -1, 1, 1);
   restore_binding(gl, 0, GL_TEXTURE_2D);
   restore_active_unit(gl);
   set_parameters(gl, texture, &own);
   return end_painting(gl);
}

/* ---- Images ---- */

static bool paint_corner(struct context *gl, struct image_place place, const GLsizei size[AXES])
{
   struct box all = {0, 0, size[0], size[1]};
   return place.texture && paint_picture(gl, &(struct picture_to_paint){
                                                .place = place,
                                                .to = all,
                                                .valid = all,
                                                .from = {{0, size[0]}, {0, size[1]}},
                                                .filter = GL_NEAREST,
                                                .channels = 0xf,
                                             });
}

/* For what cannot be sampled: a cube may be incomplete, and a depth would lose its last bits. */
static bool paint_through_memory(struct context *gl, enum plane plane, struct image_place place,
                                 GLint layer)
{
   const GLsizei *size = image_at(place)->size;
   struct pixels all = plane == PLANE_COLOR
                          ? tight_pixels(PACK, GL_RGBA, GL_UNSIGNED_BYTE, size, NULL)
                          : tight_pixels(PACK, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, size, NULL);
   bool succeeded = allocate_texels(gl, &all) && read_image(gl, place, &all);
   struct pixels slice =
      tight_pixels(UNPACK, all.format, all.type, (GLsizei[]){size[0], size[1], 1},
                   (GLuint *)all.pointer + (size_t)layer * size[0] * size[1]);
   if (succeeded && plane == PLANE_COLOR) {
      struct image_place scratch = scratch_image(gl, size[0], size[1]);
      struct upload upload = upload_of(slice, 0);
      succeeded =
         scratch.texture && write_image(gl, scratch, &upload) && paint_corner(gl, scratch, size);
   } else if (succeeded) {
      succeeded = paint_pixels(gl, 0, 0, &slice, false);
   }
   free(all.pointer);
   return succeeded;
}

bool paint_image(struct context *gl, enum plane plane, struct image_place place, GLint layer)
{
   const struct texture_image *image = image_at(place);
   if (plane == PLANE_STENCIL) {
      struct pixels values =
         tight_pixels(UNPACK, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, image->size, image->stencil);
      return paint_pixels(gl, 0, 0, &values, false);
   }
   bool is_sampled_as_it_is = plane == PLANE_COLOR && place.texture->host_target == GL_TEXTURE_2D &&
                              !find_format(image->host_format).linear;
   return is_sampled_as_it_is ? paint_corner(gl, place, image->size)
                              : paint_through_memory(gl, plane, place, layer);
}
