#include "gl/multipass/targets.h"

#include "gl/context.h"
#include "gl/texture/upload.h"

enum {
   MOST_BYTES = 128 << 20, /* of all targets together; these chips have little more */
   SIZE_STEP = 64,         /* so that a window that grows does not need new ones for each frame */
   DRAWS_PER_RETRY = 256,
};

static const struct named_kind framebuffer_kind = {
   .is_on_host = offsetof(struct host_functions, glIsFramebuffer),
   .delete_on_host = offsetof(struct host_functions, glDeleteFramebuffers),
};
static const struct named_kind depth_buffer_kind = {
   .is_on_host = offsetof(struct host_functions, glIsRenderbuffer),
   .delete_on_host = offsetof(struct host_functions, glDeleteRenderbuffers),
};

static bool copies_from_pbuffer(const struct context *gl)
{
   return !host_has(gl, FEATURE_FRAMEBUFFERS);
}

/* A chip with one draw buffer has no float targets either, so its profile stands for that too. */
bool has_float_targets(const struct context *gl)
{
   return !copies_from_pbuffer(gl) && host_has(gl, FEATURE_FLOAT_TEXTURES) &&
          (host_has(gl, FEATURE_FLOAT_COLORS) || host_has_fault(gl, FAULT_NEVER_CLAMPS_FLOATS)) &&
          !gl->scratch_targets.lacks_floats &&
          gl->caps.profile.capabilities & ARBSL_ARB_HAS_DRAW_BUFFERS;
}

unsigned count_scratch_buffers(const struct context *gl)
{
   bool has_several = !copies_from_pbuffer(gl) && host_has(gl, FEATURE_DRAW_BUFFERS) &&
                      gl->caps.profile.capabilities & ARBSL_ARB_HAS_DRAW_BUFFERS;
   return has_several ? MIN2(gl->host.draw_buffers, MOST_SCRATCH_BUFFERS) : 1;
}

/* ---- Drawing into them ---- */

static GLenum draw_binding(const struct context *gl)
{
   return host_has(gl, FEATURE_READ_FRAMEBUFFERS) ? GL_DRAW_FRAMEBUFFER : GL_FRAMEBUFFER;
}

bool enter_targets(struct context *gl)
{
   if (copies_from_pbuffer(gl))
      return require(gl, enter_spare_pbuffer(gl), GL_OUT_OF_MEMORY);
   host.glBindFramebufferEXT(draw_binding(gl), host_name_of(gl->scratch_targets.framebuffer));
   return true;
}

void leave_targets(struct context *gl)
{
   if (copies_from_pbuffer(gl))
      leave_spare_pbuffer(gl);
   else
      host.glBindFramebufferEXT(draw_binding(gl), host_name_of(gl->framebuffers.drawn));
}

void aim_at_targets(struct context *gl, const struct arbsl_arb_pass *pass)
{
   struct scratch_targets *targets = &gl->scratch_targets;
   unsigned count = (unsigned)pass->target_count;
   if (copies_from_pbuffer(gl))
      return;
   GLenum buffers[MOST_SCRATCH_BUFFERS];
   for (unsigned i = 0; i < MAX2(count, targets->attached_count); i++) {
      buffers[i] = GL_COLOR_ATTACHMENT0 + i;
      host.glFramebufferTexture2D(draw_binding(gl), buffers[i], GL_TEXTURE_2D,
                                  i < count ? host_name_of(targets->textures[pass->targets[i]]) : 0,
                                  0);
   }
   if (count != targets->attached_count && count_scratch_buffers(gl) > 1)
      host.glDrawBuffers((GLsizei)count, buffers);
   targets->attached_count = count;
}

bool store_targets(struct context *gl, const struct arbsl_arb_pass *pass, struct box area)
{
   if (!copies_from_pbuffer(gl))
      return true;
   const struct upload copy = {
      .source = FROM_FRAMEBUFFER,
      .region = {.offset = {area.x0, area.y0}, .size = {area.x1 - area.x0, area.y1 - area.y0, 1}},
      .x = area.x0,
      .y = area.y0,
   };
   struct image_place place = {.texture = gl->scratch_targets.textures[*pass->targets]};
   bool succeeded = write_image(gl, place, &copy);
   restore_lookup(gl, gl->textures.active, GL_TEXTURE_2D);
   return succeeded;
}

/* ---- Making them ---- */

void drop_targets(struct scratch_targets *targets)
{
   release_object(targets->framebuffer);
   release_object(targets->depth_buffer);
   while (targets->count)
      release_object(targets->textures[--targets->count]);
   *targets = (struct scratch_targets){.lacks_floats = targets->lacks_floats};
}

static bool add_texture(struct context *gl)
{
   struct scratch_targets *targets = &gl->scratch_targets;
   struct texture *texture = create_texture(gl, ARBSL_TEXTURE_2D);
   if (!texture)
      return false;
   targets->textures[targets->count++] = texture;
   struct texture_parameters plain = texture->parameters;
   plain.values[TEXTURE_MIN_FILTER] = plain.values[TEXTURE_MAG_FILTER] = GL_NEAREST;
   plain.values[TEXTURE_WRAP] = plain.values[TEXTURE_WRAP + 1] = GL_CLAMP_TO_EDGE;
   set_parameters(gl, texture, &plain);
   const GLsizei size[AXES] = {targets->size[0], targets->size[1], 1};
   struct upload blank = upload_of(tight_pixels(UNPACK, GL_RGBA, GL_UNSIGNED_BYTE, size, NULL),
                                   has_float_targets(gl) ? GL_RGBA32F : GL_RGBA8);
   return write_image(gl, (struct image_place){.texture = texture}, &blank);
}

static bool make_host_object(struct context *gl, struct named **object,
                             const struct named_kind *kind)
{
   if (!*object && (*object = create_object(gl, kind, sizeof **object, 0)))
      choose_host_name(*object);
   return *object;
}

/* It has the program's precision, so that both choose the same of two fragments. */
static bool attach_depth_buffer(struct context *gl, GLint bits)
{
   struct scratch_targets *targets = &gl->scratch_targets;
   if (!make_host_object(gl, &targets->depth_buffer, &depth_buffer_kind))
      return false;
   GLuint name = host_name_of(targets->depth_buffer);
   host.glBindRenderbufferEXT(GL_RENDERBUFFER, name);
   bool succeeded =
      HOST_TRY(gl, glRenderbufferStorage(GL_RENDERBUFFER,
                                         bits <= 16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT24,
                                         targets->size[0], targets->size[1]));
   host.glBindRenderbufferEXT(GL_RENDERBUFFER, host_name_of(gl->framebuffers.renderbuffer));
   host.glFramebufferRenderbuffer(draw_binding(gl), GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, name);
   targets->depth_bits = bits;
   return succeeded;
}

static bool ready_framebuffer(struct context *gl, GLint depth_bits)
{
   static const unsigned first_ones[MOST_SCRATCH_BUFFERS] = {0, 1, 2, 3};
   struct scratch_targets *targets = &gl->scratch_targets;
   if (!make_host_object(gl, &targets->framebuffer, &framebuffer_kind) || !enter_targets(gl))
      return false;
   aim_at_targets(gl, &(struct arbsl_arb_pass){
                         .targets = first_ones,
                         .target_count = MIN2(targets->count, count_scratch_buffers(gl)),
                      });
   bool has_memory = depth_bits == targets->depth_bits || attach_depth_buffer(gl, depth_bits);
   bool is_complete = host.glCheckFramebufferStatus(draw_binding(gl)) == GL_FRAMEBUFFER_COMPLETE;
   leave_targets(gl);
   targets->lacks_floats |= has_memory && !is_complete;
   return has_memory && is_complete;
}

static bool make_targets(struct context *gl, unsigned count, const GLsizei size[2],
                         GLint depth_bits)
{
   struct scratch_targets *targets = &gl->scratch_targets;
   if (memcmp(size, targets->size, sizeof targets->size)) {
      drop_targets(targets);
      free_retired_objects(gl->group, true);
      memcpy(targets->size, size, sizeof targets->size);
   }
   while (targets->count < count)
      if (!add_texture(gl))
         return false;
   return copies_from_pbuffer(gl) ? reserve_spare_pbuffer(gl, size)
                                  : ready_framebuffer(gl, depth_bits);
}

static GLsizei round_side(const struct context *gl, GLsizei side)
{
   return host_has(gl, FEATURE_ANY_TEXTURE_SIZE) ? (side + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP
                                                 : next_power_of_two(side);
}

static bool is_affordable(const struct context *gl, unsigned count, const GLsizei size[2])
{
   uint64_t bytes = (uint64_t)size[0] * size[1] * count * (has_float_targets(gl) ? 16 : 4);
   return bytes <= MOST_BYTES && MAX2(size[0], size[1]) <= gl->host.texture_sizes[ARBSL_TEXTURE_2D];
}

bool reserve_targets(struct context *gl, unsigned count, struct box area, GLint depth_bits)
{
   struct scratch_targets *targets = &gl->scratch_targets;
   if (!depth_bits)
      depth_bits = targets->depth_bits;
   if (count <= targets->count && area.x1 <= targets->size[0] && area.y1 <= targets->size[1] &&
       depth_bits == targets->depth_bits)
      return true;
   if (targets->pause) {
      targets->pause--;
      return false;
   }
   /* They keep their size for the other draws if they can. */
   const GLsizei least[] = {round_side(gl, area.x1), round_side(gl, area.y1)};
   const GLsizei kept[] = {MAX2(least[0], targets->size[0]), MAX2(least[1], targets->size[1])};
   const GLsizei *size = is_affordable(gl, count, kept) ? kept : least;
   if (!is_affordable(gl, count, size))
      return false;

   bool had_floats = has_float_targets(gl);
   struct pending_errors errors = set_errors_aside(gl);
   bool succeeded = make_targets(gl, count, size, depth_bits);
   bring_errors_back(gl, errors);
   if (!succeeded) {
      drop_targets(targets);
      targets->pause = has_float_targets(gl) == had_floats ? DRAWS_PER_RETRY : 0;
   }
   return succeeded;
}
