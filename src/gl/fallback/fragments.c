/* Runs the fragment stage, and has the host draw the primitives with its results. */
#include "compiler/program.h"
#include "compiler/tree/tree.h"
#include "gl/fallback/job.h"
#include "runtime/raster/shape.h"
#include "runtime/sampler.h"

/* ---- Inputs and outputs ---- */

static struct fragment_input color_input(struct job *job, unsigned component)
{
   unsigned back = component + 4 * (VARYING_BACK_COLOR - VARYING_COLOR);
   struct fragment_input input = {.source = job->settings->shade_model == GL_FLAT ? SOURCE_FLAT
                                                                                  : SOURCE_SMOOTH};
   input.offsets[FACE_FRONT] = input.offsets[FACE_BACK] = add_output_column(job, component);
   if (job->enables & ENABLE_TWO_SIDE && signature_output(job->vertex->signature, back) >= 0)
      input.offsets[FACE_BACK] = add_output_column(job, back);
   return input;
}

/* A component of (s, t, 0, 1), where sprites are drawn as quads. */
static struct fragment_input quad_input(const struct job *job, unsigned index)
{
   unsigned offset = job->sprite_coords + index;
   return index < 2 ? (struct fragment_input){SOURCE_SMOOTH, .offsets = {offset, offset}}
                    : (struct fragment_input){SOURCE_CONSTANT, .constant = index == 3};
}

static struct fragment_input find_input(struct job *job, unsigned component)
{
   unsigned slot = component / 4;
   bool is_replaced = slot >= VARYING_TEX_COORD && slot < VARYING_USER &&
                      job->enables & ENABLE_POINT_SPRITE &&
                      job->gl->host_state.own.coord_replace >> (slot - VARYING_TEX_COORD) & 1;
   if (job->sprite_coords && (slot == VARYING_POINT_COORD || is_replaced))
      return quad_input(job, component % 4);
   if (slot == VARYING_POSITION || slot == VARYING_POINT_COORD)
      return (struct fragment_input){slot == VARYING_POSITION ? SOURCE_WINDOW : SOURCE_SPRITE,
                                     .component = component % 4};
   if (slot == VARYING_FRONT_FACING)
      return (struct fragment_input){.source = SOURCE_FACING};
   if (job->pixels)
      return pixel_input(job, component);
   struct fragment_input input = {
      .source = SOURCE_SMOOTH, .sprite_on_points = is_replaced, .component = component % 4};
   if (slot == VARYING_COLOR || slot == VARYING_SECONDARY_COLOR)
      input = color_input(job, component);
   else
      input.offsets[FACE_FRONT] = input.offsets[FACE_BACK] = add_output_column(job, component);
   const struct tree_shader *tree = job->executable->program->trees[ARBSL_STAGE_FRAGMENT];
   bool is_flat = tree_interpolates(tree, slot, ARBSL_FLAT);
   if (!is_flat && !tree_interpolates(tree, slot, ARBSL_SMOOTH))
      return input;
   input.source = is_flat ? SOURCE_FLAT : SOURCE_SMOOTH;
   for (unsigned face = 0; face < FACE_COUNT; face++) {
      job->columns[input.offsets[face]].is_flat = is_flat;
      job->columns[input.offsets[face]].follows_shade_model = false;
   }
   return input;
}

/* The host tells only of the first of several draw buffers, and not of luminance or intensity. */
static enum image_format color_format(const struct job *job)
{
   struct context *gl = job->gl;
   const GLenum *buffers = draw_buffers(gl);
   GLint red = framebuffer_integer(gl, GL_RED_BITS);
   bool is_wide =
      red ? red > 8 || framebuffer_integer(gl, GL_ALPHA_BITS) > 8 : *buffers && !uses_pbuffers(gl);
   for (unsigned i = 1; i < MAX_DRAW_BUFFERS && host_has(gl, FEATURE_DRAW_BUFFERS); i++)
      is_wide |= buffers[i] != GL_NONE;
   if (offers_extension(gl, EXTENSION_EXT_framebuffer_sRGB)) /* whose dark shades are finer */
      is_wide |= host.glIsEnabled(GL_FRAMEBUFFER_SRGB);
   return is_wide ? IMAGE_RGBA32F : IMAGE_RGBA8;
}

static void find_images(struct job *job)
{
   const struct signature *signature = job->fragment->signature;
   const struct handed_outputs *handed = &job->variant->handed;
   struct image *image = job->shading.images;
   enum image_format format = color_format(job);
   for (unsigned color = 0; color < handed->color_count; color++, image++) {
      unsigned data = color ? (handed->alpha_function ? 0 : color) : handed->first_color;
      image->format = format;
      for (unsigned i = 0; i < 4; i++)
         image->rows[i] = MAX2(signature_output(signature, 4 * FRAGMENT_COLOR + i),
                               signature_output(signature, 4 * (FRAGMENT_DATA + data) + i));
   }
   if (handed->has_depth || handed->has_discard)
      *image++ = (struct image){IMAGE_DEPTH_AND_DISCARD,
                                {signature_output(signature, 4 * FRAGMENT_DEPTH),
                                 signature_output(signature, 4 * FRAGMENT_DISCARD), -1, -1}};
   job->shading.image_count = image - job->shading.images;
}

static bool prepare_shading(struct job *job)
{
   const struct signature *signature = job->fragment->signature;
   struct fragment_input *inputs =
      JOB_SCRATCH(job, SCRATCH_INPUTS, struct fragment_input, signature->inputs.count);
   if (!inputs)
      return false;
   for (unsigned i = 0; i < signature->inputs.count; i++)
      inputs[i] = find_input(job, signature->inputs.items[i]);
   job->shading = (struct shading){.binding = job->fragment->binding,
                                   .uses_quads = false,
                                   .inputs = inputs,
                                   .input_count = signature->inputs.count};
   find_images(job);
   return true;
}

bool prepare_fragments(struct job *job)
{
   struct fallback *fallback = &job->gl->fallback;
   if (!fallback->raster && !(fallback->raster = raster_create()))
      return false;
   read_raster_state(job);
   /* Where only one fragment shows, the host finds the same one in each of its passes. */
   job->shading = (struct shading){.has_other_inputs = job->raster_state.visible == VISIBLE_ALL};
   return !job->needs_fragments || !job->fragment || prepare_shading(job);
}

/* ---- Drawing ---- */

bool find_peel_mesh(const struct job *job, unsigned peel, struct mesh *mesh)
{
   struct raster *raster = job->gl->fallback.raster;
   *mesh = job->mesh;
   if (raster_peel_count(raster) == 1)
      return true;
   mesh->topology = mesh_separate_topology(mesh);
   return (mesh->indices = raster_peel_corners(raster, peel, &mesh->count));
}

struct peeled_draw {
   struct job *job;
   struct shading shading;
   bool may_copy;
};

static bool draw_peel(void *data, const struct shaded_peel *peel)
{
   const struct peeled_draw *draw = data;
   struct job *job = draw->job;
   struct box extent = raster_extent(job->gl->fallback.raster);
   if (!hand_over_peel(job->gl, &job->variant->handed, &draw->shading, extent, peel))
      return false;
   if (!peel->is_complete)
      return true;
   if (draw->may_copy && !box_is_empty(peel->filled)) {
      copy_fragments(job->gl, &draw->shading, extent, peel->filled);
      return true;
   }
   struct mesh mesh;
   if (!find_peel_mesh(job, peel->index, &mesh))
      return false;
   job->has_drawn = true;
   if (job->avoids_indices && mesh.indices)
      return draw_apart(job, &mesh);
   if (job->pixels)
      run_host_call(job->gl, job->pixels);
   else
      draw_shaded(job, &mesh);
   return true;
}

static bool shade_peels(struct job *job)
{
   struct raster *raster = job->gl->fallback.raster;
   struct peeled_draw draw = {.job = job,
                              .may_copy = may_copy_fragments(job, raster_extent(raster))};
   draw.shading = draw.may_copy ? laid_out_like_target(job) : job->shading;
   return raster_shade(raster, &draw.shading, draw_peel, &draw);
}

static bool draw_part(struct job *job, struct box bounds)
{
   struct raster *raster = job->gl->fallback.raster;
   struct raster_state state = job->raster_state;
   state.bounds = bounds;
   bool succeeded = raster_set_up(raster, &job->mesh, &state, &job->shading);
   if (succeeded && job->fragment && raster_peel_count(raster))
      return shade_peels(job);
   for (unsigned peel = 0; succeeded && peel < raster_peel_count(raster); peel++)
      succeeded = draw_peel_in_passes(job, peel);
   return succeeded;
}

/* The scissor keeps the host within each. */
static bool draw_parts(struct job *job, struct box bounds, int size)
{
   bool succeeded = true;
   host.glEnable(GL_SCISSOR_TEST);
   for (int y = bounds.y0 & -RASTER_ALIGNMENT; y < bounds.y1; y += size) {
      for (int x = bounds.x0 & -RASTER_ALIGNMENT; x < bounds.x1 && succeeded; x += size) {
         struct box part = box_intersection(bounds, (struct box){x, y, x + size, y + size});
         host.glScissor(part.x0, part.y0, part.x1 - part.x0, part.y1 - part.y0);
         succeeded = draw_part(job, part);
      }
   }
   restore_scissor(job->settings);
   return succeeded;
}

/* Where primitives are small, keeping to quads can double the work. */
static bool needs_quads(const struct cpu_stage *stage)
{
   bool needs_levels = false;
   for (unsigned i = 0; i < stage->signature->samplers.count; i++) {
      const struct arbsl_sampler *sampler = &stage->samplers[i];
      needs_levels |= sampler->mipmap || sampler->min_filter != sampler->mag_filter ||
                      sampler_is_anisotropic(sampler);
   }
   return stage->signature->has_derivatives || (stage->signature->uses_quads && needs_levels);
}

static bool has_complete_target(const struct context *gl)
{
   return !gl->framebuffers.drawn || !host_has(gl, FEATURE_FRAMEBUFFERS) ||
          host.glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool draw_fragments(struct job *job)
{
   /* The host would say so itself, but gets no draw that has no fragments. */
   if (!require(job->gl, has_complete_target(job->gl), GL_INVALID_FRAMEBUFFER_OPERATION))
      return true;
   job->shading.uses_quads = job->fragment && needs_quads(job->fragment);
   struct box bounds = job->raster_state.bounds;
   if (box_is_empty(bounds))
      return true;
   int size = MIN2(job->gl->host.texture_sizes[ARBSL_TEXTURE_2D], RASTER_MAX_SIZE);
   bool fits = bounds.x1 - (bounds.x0 & -RASTER_ALIGNMENT) <= size &&
               bounds.y1 - (bounds.y0 & -RASTER_ALIGNMENT) <= size;

   bool succeeded = fits ? draw_part(job, bounds) : draw_parts(job, bounds, size);
   if (job->fragment)
      return_units(job->gl, &job->variant->handed);
   return succeeded;
}
