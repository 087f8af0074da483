/* Readies a framebuffer to be read or drawn into, and notes what has been drawn. */
#include "gl/context.h"

/* What a pbuffer has, and the framebuffer has not. */
enum override {
   OVERRIDE_CHANNELS = 1 << 0,
   OVERRIDE_DEPTH_TEST = 1 << 1,
   OVERRIDE_STENCIL_TEST = 1 << 2,
   OVERRIDE_SCISSOR = 1 << 3,
};

unsigned planes_of(GLenum format)
{
   unsigned planes = has_depth(format) << PLANE_DEPTH | has_stencil(format) << PLANE_STENCIL;
   return planes ? planes : 1 << PLANE_COLOR;
}

static bool is_on_pbuffers(const struct context *gl, const struct framebuffer *framebuffer)
{
   return framebuffer && !host_has(gl, FEATURE_FRAMEBUFFERS);
}

struct target {
   const struct attachment *planes[PLANES];
   unsigned present;
   GLsizei size[2]; /* that all have */
   bool is_uneven;
};

static struct target find_target(const struct framebuffer *framebuffer, GLenum color_buffer)
{
   struct target target = {.planes = {color_attachment(framebuffer, color_buffer),
                                      &framebuffer->attachments[DEPTH_POINT],
                                      &framebuffer->attachments[STENCIL_POINT]}};
   for (enum plane plane = 0; plane < PLANES; plane++)
      target.present |= is_attached(target.planes[plane]) << plane;
   for (unsigned point = 0; point < POINTS; point++) {
      const GLsizei *size = attached_size(&framebuffer->attachments[point]);
      for (unsigned axis = 0; *size && axis < 2; axis++) {
         target.is_uneven |= target.size[axis] && target.size[axis] != size[axis];
         target.size[axis] = target.size[axis] ? MIN2(target.size[axis], size[axis]) : size[axis];
      }
   }
   return target;
}

static struct target drawn_target(const struct context *gl)
{
   const struct framebuffer *drawn = gl->framebuffers.drawn;
   return find_target(drawn, drawn->draw_buffers[gl->framebuffers.pass]);
}

static struct target read_target(const struct context *gl)
{
   return find_target(gl->framebuffers.read, gl->framebuffers.read->read_buffer);
}

unsigned drawn_planes(struct context *gl)
{
   return is_on_pbuffers(gl, gl->framebuffers.drawn) ? drawn_target(gl).present : EVERY_PLANE;
}

unsigned readable_planes(const struct context *gl)
{
   return is_on_pbuffers(gl, gl->framebuffers.read) ? read_target(gl).present : EVERY_PLANE;
}

unsigned drawn_channels(const struct context *gl)
{
   if (!is_on_pbuffers(gl, gl->framebuffers.drawn))
      return 0xf;
   struct image_place place = attached_image(drawn_target(gl).planes[PLANE_COLOR]);
   return place.texture ? stored_channels(image_at(place)->format.base) : 0;
}

static struct region part_within(const GLsizei whole[2], const GLint corner[2],
                                 const GLsizei size[2])
{
   struct region part = {.size[2] = 1};
   for (unsigned axis = 0; axis < 2; axis++) {
      int64_t first = MAX2(-(int64_t)corner[axis], 0);
      int64_t end = MIN2((int64_t)whole[axis] - corner[axis], size[axis]);
      part.offset[axis] = end > first ? (GLint)first : 0;
      part.size[axis] = end > first ? (GLsizei)(end - first) : 0;
   }
   return part;
}

struct region readable_part(const struct context *gl, GLint x, GLint y, GLsizei width,
                            GLsizei height)
{
   if (!is_on_pbuffers(gl, gl->framebuffers.read))
      return (struct region){.size = {width, height, 1}};
   struct target target = read_target(gl);
   return part_within(target.size, (GLint[]){x, y}, (GLsizei[]){width, height});
}

struct box drawable_box(const struct context *gl)
{
   if (!is_on_pbuffers(gl, gl->framebuffers.drawn))
      return (struct box){0, 0, gl->host.viewport_size[0], gl->host.viewport_size[1]};
   struct target target = drawn_target(gl);
   return (struct box){0, 0, target.size[0], target.size[1]};
}

static bool is_complete_now(struct context *gl, const struct framebuffer *framebuffer)
{
   return require(gl, check_attachments(gl, framebuffer) == GL_FRAMEBUFFER_COMPLETE,
                  GL_INVALID_FRAMEBUFFER_OPERATION);
}

/* The first pbuffer tells what pbuffers have, and so whether the framebuffer can be had at all. */
static bool enter(struct context *gl, const struct framebuffer *framebuffer, struct target *target,
                  unsigned planes, unsigned replaced)
{
   bool is_first = !gl->pbuffers.uses;
   if (require(gl, enter_pbuffer(gl, target->planes, planes & target->present, replaced),
               GL_OUT_OF_MEMORY) &&
       (!is_first || is_complete_now(gl, framebuffer)))
      return true;
   end_reading(gl);
   return false;
}

/* ---- Reading ---- */

bool begin_reading(struct context *gl, unsigned planes)
{
   const struct framebuffer *read = gl->framebuffers.read;
   if (!is_on_pbuffers(gl, read)) {
      enter_window(gl);
      return true;
   }
   struct target target = read_target(gl);
   return is_complete_now(gl, read) &&
          require(gl, !(planes & ~target.present), GL_INVALID_OPERATION) &&
          enter(gl, read, &target, planes, 0);
}

void end_reading(struct context *gl)
{
   if (!gl->framebuffers.drawn)
      enter_window(gl);
}

/* ---- Drawing ---- */

static void hide_the_rest(struct context *gl, const struct target *target)
{
   const struct settings *s = settings(gl);
   unsigned channels = drawn_channels(gl), *overrides = &gl->framebuffers.overrides;
   if (channels != 0xf) {
      *overrides |= OVERRIDE_CHANNELS;
      mask_channels(channels & written_channels(s));
   }
   if (s->tests_depth && !(target->present >> PLANE_DEPTH & 1)) {
      *overrides |= OVERRIDE_DEPTH_TEST;
      host.glDisable(GL_DEPTH_TEST);
   }
   if (s->tests_stencil && !(target->present >> PLANE_STENCIL & 1)) {
      *overrides |= OVERRIDE_STENCIL_TEST;
      host.glDisable(GL_STENCIL_TEST);
   }
   /* Otherwise what is drawn beyond the framebuffer does no harm. */
   if (target->is_uneven || gl->queries.active) {
      const GLint everything[] = {0, 0, INT32_MAX, INT32_MAX};
      const GLint *box = s->scissors ? s->scissor : everything;
      struct region part = part_within(target->size, box, box + 2);
      *overrides |= OVERRIDE_SCISSOR;
      host.glScissor(box[0] + part.offset[0], box[1] + part.offset[1], part.size[0], part.size[1]);
      host.glEnable(GL_SCISSOR_TEST);
   }
}

bool begin_drawing(struct context *gl, unsigned planes, unsigned replaced)
{
   const struct framebuffer *drawn = gl->framebuffers.drawn;
   if (!is_on_pbuffers(gl, drawn))
      return true;
   struct target target = drawn_target(gl);
   settings(gl);
   if (!is_complete_now(gl, drawn) ||
       !enter(gl, drawn, &target, planes, target.is_uneven ? 0 : replaced))
      return false;
   hide_the_rest(gl, &target);
   return true;
}

static void note_drawn(struct context *gl, const struct attachment *attachment)
{
   if (attachment->renderbuffer)
      attachment->renderbuffer->was_drawn = true;
   if (attachment->place.texture) {
      note_image_changed(gl, attachment->place);
      image_at(attachment->place)->is_blank = false;
   }
}

void end_drawing(struct context *gl, unsigned written)
{
   const struct framebuffer *drawn = gl->framebuffers.drawn;
   if (!drawn)
      return;
   if (!is_on_pbuffers(gl, drawn)) {
      for (unsigned i = 0; written >> PLANE_COLOR & 1 && i < MAX_DRAW_BUFFERS; i++)
         note_drawn(gl, color_attachment(drawn, drawn->draw_buffers[i]));
      FOREACH_BIT (plane, written & ~(1u << PLANE_COLOR))
         note_drawn(gl, &drawn->attachments[DEPTH_POINT + plane - PLANE_DEPTH]);
      return;
   }
   note_drawn_planes(gl, written & drawn_planes(gl));
   unsigned overrides = gl->framebuffers.overrides;
   gl->framebuffers.overrides = 0;
   if (overrides & OVERRIDE_CHANNELS)
      mask_channels(written_channels(settings(gl)));
   if (overrides & OVERRIDE_DEPTH_TEST)
      host.glEnable(GL_DEPTH_TEST);
   if (overrides & OVERRIDE_STENCIL_TEST)
      host.glEnable(GL_STENCIL_TEST);
   if (overrides & OVERRIDE_SCISSOR)
      restore_scissor(settings(gl));
}

unsigned tested_and_written(struct context *gl)
{
   const struct settings *s = settings(gl);
   return (s->tests_depth && s->writes_depth) << PLANE_DEPTH |
          (s->tests_stencil && writes_stencil(gl)) << PLANE_STENCIL;
}

bool begin_fragments(struct context *gl, unsigned also)
{
   if (!is_on_pbuffers(gl, gl->framebuffers.drawn) || gl->selects_or_feeds_back)
      return true;
   const struct settings *s = settings(gl);
   return begin_drawing(gl,
                        also | !!written_channels(s) << PLANE_COLOR |
                           s->tests_depth << PLANE_DEPTH | s->tests_stencil << PLANE_STENCIL,
                        0);
}

void end_fragments(struct context *gl, unsigned also)
{
   if (gl->framebuffers.drawn && !gl->selects_or_feeds_back)
      end_drawing(gl,
                  also | !!written_channels(settings(gl)) << PLANE_COLOR | tested_and_written(gl));
}

/* ---- Clearing ---- */

unsigned planes_in(GLbitfield mask)
{
   return !!(mask & GL_COLOR_BUFFER_BIT) << PLANE_COLOR |
          !!(mask & GL_DEPTH_BUFFER_BIT) << PLANE_DEPTH |
          !!(mask & GL_STENCIL_BUFFER_BIT) << PLANE_STENCIL;
}

static unsigned wholly_cleared(struct context *gl)
{
   const struct settings *s = settings(gl);
   struct box all = drawable_box(gl);
   struct region part = part_within((GLsizei[]){all.x1, all.y1}, s->scissor, s->scissor + 2);
   if (s->scissors && (part.size[0] != all.x1 || part.size[1] != all.y1))
      return 0;
   GLubyte stencil_mask = gl->stencil.faces[STENCIL_FRONT][STENCIL_WRITE_MASK];
   return !(drawn_channels(gl) & ~written_channels(s)) << PLANE_COLOR |
          s->writes_depth << PLANE_DEPTH | (stencil_mask == 0xff) << PLANE_STENCIL;
}

static void clear(struct context *gl, GLbitfield mask)
{
   static const GLbitfield bits[PLANES] = {GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT,
                                           GL_STENCIL_BUFFER_BIT};
   bool is_emulated = is_on_pbuffers(gl, gl->framebuffers.drawn);
   FOREACH_BIT (plane, EVERY_PLANE & ~drawn_planes(gl))
      mask &= ~bits[plane];
   if (begin_drawing(gl, planes_in(mask), is_emulated ? wholly_cleared(gl) : 0)) {
      host.glClear(is_emulated ? mask & ~GL_ACCUM_BUFFER_BIT : mask);
      end_drawing(gl, planes_in(mask));
   }
}

void layer_glClear(struct context *gl, GLbitfield mask)
{
   enum {
      ALL = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_ACCUM_BUFFER_BIT
   };
   if (!require(gl, !(mask & ~ALL), GL_INVALID_VALUE) || gl->selects_or_feeds_back)
      return;
   FOREACH_BIT (pass, drawing_passes(gl)) {
      select_pass(gl, pass);
      clear(gl, mask);
   }
   select_pass(gl, 0);
}

void layer_glAccum(struct context *gl, GLenum op, GLfloat value)
{
   if (require(gl, !uses_pbuffers(gl), GL_INVALID_OPERATION))
      host.glAccum(op, value);
}
