#include "gl/framebuffer/pbuffers.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/pixel/transfer.h"
#include "gl/texture/upload.h"

#define FOREACH_SLOT(slot, gl)                            \
   for (struct pbuffer_slot *slot = (gl)->pbuffers.slots; \
        slot < (gl)->pbuffers.slots + MOST_PBUFFERS; slot++)

/* ---- Residents ---- */

static bool is_same_image(struct image_place a, struct image_place b)
{
   return a.texture == b.texture && a.face == b.face && a.level == b.level;
}

static bool is_valid(const struct resident *resident)
{
   return resident->place.texture && image_at(resident->place)->version == resident->version;
}

static bool holds(const struct resident *resident, const struct attachment *attachment)
{
   return is_valid(resident) && is_same_image(resident->place, attached_image(attachment)) &&
          resident->layer == attachment->layer;
}

static bool is_unsaved(const struct resident *resident)
{
   return resident->is_newer && is_valid(resident);
}

static void vacate(struct resident *resident)
{
   release_object(resident->place.texture);
   *resident = (struct resident){0};
}

void drop_orphans(struct context *gl)
{
   FOREACH_SLOT(slot, gl)
   {
      for (enum plane plane = 0; plane < PLANES; plane++) {
         const struct texture *texture = slot->planes[plane].place.texture;
         unsigned holders = 0;
         for (enum plane other = 0; texture && other < PLANES; other++)
            holders += slot->planes[other].place.texture == texture;
         if (texture && texture->named.references == holders)
            vacate(&slot->planes[plane]);
      }
   }
}

void note_drawn_planes(struct context *gl, unsigned planes)
{
   FOREACH_BIT (plane, planes)
      gl->pbuffers.current->planes[plane].is_newer = true;
}

/* ---- Going home ---- */

static bool save_stencil(struct context *gl, struct texture_image *image)
{
   if (!image->stencil && !(image->stencil = allocate_pixels(gl, image->size, 1)))
      return false;
   struct pixels to =
      tight_pixels(PACK, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, image->size, image->stencil);
   struct transfer transfer = begin_transfer(gl);
   bool succeeded = read_from_host(gl, 0, 0, &to);
   end_transfer(&transfer);
   return succeeded;
}

/* A renderbuffer takes none of the host's memory until it has to. */
static bool make_home(struct context *gl, struct image_place place)
{
   struct texture_image *image = image_at(place);
   if (!image->is_deferred)
      return true;
   GLenum format = has_depth(image->format.base) ? GL_DEPTH_COMPONENT : GL_RGBA;
   struct upload blank = upload_of(
      tight_pixels(UNPACK, format, GL_UNSIGNED_BYTE, image->host_size, NULL), image->host_format);
   collect_host_errors(gl);
   select_texture(gl, place.texture);
   send_upload(gl, place, &blank);
   deselect_texture(gl, place.texture);
   image->is_deferred = !host_succeeded(gl);
   return !image->is_deferred;
}

/* From the current pbuffer. If it fails, the pixels stay there. */
static bool save(struct context *gl, enum plane plane)
{
   struct resident *resident = &gl->pbuffers.current->planes[plane];
   if (!is_unsaved(resident))
      return true;
   struct image_place place = resident->place;
   struct texture_image *image = image_at(place);
   struct upload copy = {
      .source = FROM_FRAMEBUFFER,
      .region = {.offset[2] = resident->layer, .size = {image->size[0], image->size[1], 1}}};
   unsigned earlier = image->version;
   if (plane == PLANE_STENCIL ? !save_stencil(gl, image)
                              : !make_home(gl, place) || !write_image(gl, place, &copy))
      return false;
   if (plane == PLANE_STENCIL)
      note_image_changed(gl, place);
   resident->is_newer = false;
   /* Its other plane, and its other layers, are as good as they were. */
   FOREACH_SLOT(slot, gl)
   for (struct resident *other = slot->planes; other < slot->planes + PLANES; other++)
      if (is_same_image(other->place, place) && other->version == earlier)
         other->version = image->version;
   return true;
}

void save_sampled(struct context *gl)
{
   for (enum plane plane = 0; gl->pbuffers.current && plane < PLANE_STENCIL; plane++)
      if (gl->pbuffers.current->planes[plane].is_sampled)
         save(gl, plane);
}

/* ---- Changing surfaces ---- */

static bool move_to(struct context *gl, struct pbuffer_slot *slot)
{
   struct pbuffer_state *state = &gl->pbuffers;
   if (slot == state->current)
      return true;
   if (!state->current) {
      state->window_draw_buffer = host_integer(GL_DRAW_BUFFER);
      state->window_read_buffer = host_integer(GL_READ_BUFFER);
   }
   if (!gl->surfaces->enter(gl->surfaces, slot ? slot->pbuffer : NULL))
      return false;
   state->current = slot;
   if (slot && !slot->buffer)
      slot->buffer = host_integer(GL_DOUBLEBUFFER) ? GL_BACK : GL_FRONT;
   collect_host_errors(gl);
   host.glDrawBuffer(slot ? slot->buffer : state->window_draw_buffer);
   host.glReadBuffer(slot ? slot->buffer : state->window_read_buffer);
   host.glGetError(); /* the program may have no surface */
   return true;
}

/* Its textures are about to be sampled, and this is the cheapest time to copy them. */
static bool switch_to(struct context *gl, struct pbuffer_slot *slot)
{
   if (slot != gl->pbuffers.current)
      save_sampled(gl);
   return move_to(gl, slot);
}

void leave_pbuffer(struct context *gl)
{
   move_to(gl, NULL);
}

void enter_window(struct context *gl)
{
   switch_to(gl, NULL);
}

static bool evict(struct context *gl, struct pbuffer_slot *slot, enum plane plane)
{
   if (is_unsaved(&slot->planes[plane]) && !(switch_to(gl, slot) && save(gl, plane)))
      return false;
   vacate(&slot->planes[plane]);
   return true;
}

bool settle_texture(struct context *gl, const struct texture *texture, unsigned planes)
{
   struct pbuffer_slot *before = gl->pbuffers.current;
   bool succeeded = true;
   if (!gl->pbuffers.uses)
      return true;
   FOREACH_SLOT(slot, gl)
   {
      FOREACH_BIT (plane, planes) {
         const struct resident *resident = &slot->planes[plane];
         if (is_unsaved(resident) && (!texture || resident->place.texture == texture))
            succeeded &= switch_to(gl, slot) && save(gl, plane);
      }
   }
   return require(gl, switch_to(gl, before) && succeeded, GL_OUT_OF_MEMORY);
}

/* ---- The pool ---- */

static bool destroy(struct context *gl, struct pbuffer_slot *slot)
{
   for (enum plane plane = 0; plane < PLANES; plane++)
      if (!evict(gl, slot, plane))
         return false;
   if (slot == gl->pbuffers.current && !switch_to(gl, NULL))
      return false;
   if (slot->pbuffer)
      gl->surfaces->destroy(gl->surfaces, slot->pbuffer);
   gl->pbuffers.is_scarce &= !slot->last_use;
   *slot = (struct pbuffer_slot){0};
   return true;
}

static bool is_large_enough(const struct pbuffer_slot *slot, const GLsizei size[2])
{
   return slot->pbuffer && slot->size[0] >= size[0] && slot->size[1] >= size[1];
}

static bool has_unsaved(const struct pbuffer_slot *slot, unsigned planes)
{
   bool found = false;
   FOREACH_BIT (plane, planes)
      found |= is_unsaved(&slot->planes[plane]);
   return found;
}

/* A context that has had no surface takes its viewport from the first. */
static bool enter_new(struct context *gl, struct pbuffer_slot *slot)
{
   const struct settings *s = settings(gl);
   if (!switch_to(gl, slot))
      return false;
   host.glViewport(s->viewport[0], s->viewport[1], s->viewport[2], s->viewport[3]);
   restore_scissor(s);
   read_host_bits(gl->pbuffers.bits);
   return true;
}

static bool fill_slot(struct context *gl, struct pbuffer_slot *slot, const GLsizei size[2])
{
   enum { STEP = 128 }; /* so that a window that grows does not need a new one for each frame */
   for (unsigned axis = 0; axis < 2; axis++)
      slot->size[axis] = (size[axis] + STEP - 1) / STEP * STEP;
   slot->pbuffer = gl->surfaces->create(gl->surfaces, slot->size[0], slot->size[1]);
   if (slot->pbuffer && enter_new(gl, slot))
      return true;
   destroy(gl, slot);
   return false;
}

/* NULL if there is no room for another. */
static struct pbuffer_slot *add_slot(struct context *gl, const GLsizei size[2])
{
   struct pbuffer_slot *slot = gl->pbuffers.slots;
   while (slot->pbuffer)
      if (++slot == gl->pbuffers.slots + MOST_PBUFFERS)
         return NULL;
   return fill_slot(gl, slot, size) ? slot : NULL;
}

/* For a size that none has. The others make way for it, the least recently used first. */
static struct pbuffer_slot *grow_pool(struct context *gl, const GLsizei size[2])
{
   FOREACH_SLOT(slot, gl)
   if (slot->size[0] <= size[0] && slot->size[1] <= size[1] && !has_unsaved(slot, EVERY_PLANE))
      destroy(gl, slot);
   for (;;) {
      struct pbuffer_slot *added = add_slot(gl, size), *oldest = NULL;
      FOREACH_SLOT(slot, gl)
      if (slot->pbuffer && (!oldest || slot->last_use < oldest->last_use))
         oldest = slot;
      if (!added && gl->pbuffers.spare.pbuffer) {
         drop_targets(&gl->scratch_targets); /* the CPU can do their work, but not this */
         oldest = &gl->pbuffers.spare;
      }
      if (added || !oldest || !destroy(gl, oldest))
         return added;
   }
}

/* What it would take to have the attachments there, in copies of a colour image. */
static unsigned cost_of(const struct context *gl, const struct pbuffer_slot *slot,
                        const struct attachment *attachments[PLANES])
{
   static const unsigned moving[PLANES] = {1, 16, 16};
   unsigned cost = slot != gl->pbuffers.current;
   for (enum plane plane = 0; plane < PLANES; plane++) {
      if (!is_attached(attachments[plane]) || holds(&slot->planes[plane], attachments[plane]))
         continue;
      const struct resident *resident = &slot->planes[plane];
      cost += moving[plane] *
              (1 + (plane == PLANE_COLOR ? 0 : is_valid(resident)) + is_unsaved(resident));
   }
   return cost;
}

static struct pbuffer_slot *choose_slot(struct context *gl,
                                        const struct attachment *attachments[PLANES])
{
   GLsizei size[2] = {1, 1};
   for (enum plane plane = 0; plane < PLANES; plane++)
      for (unsigned axis = 0; axis < 2; axis++)
         size[axis] = MAX2(size[axis], attached_size(attachments[plane])[axis]);
   struct pbuffer_slot *best = NULL;
   unsigned least = UINT32_MAX;
   FOREACH_SLOT(slot, gl)
   {
      unsigned cost = is_large_enough(slot, size) ? cost_of(gl, slot, attachments) : UINT32_MAX;
      best = cost < least ? slot : best;
      least = MIN2(least, cost);
   }
   if (!best)
      return grow_pool(gl, size);
   bool displaces = false;
   for (enum plane plane = PLANE_DEPTH; plane < PLANES; plane++)
      displaces |= is_attached(attachments[plane]) && is_valid(&best->planes[plane]) &&
                   !holds(&best->planes[plane], attachments[plane]);
   struct pbuffer_slot *added = displaces && !gl->pbuffers.is_scarce ? add_slot(gl, size) : NULL;
   gl->pbuffers.is_scarce |= displaces && !added;
   return added ? added : best;
}

/* ---- Moving in ---- */

static bool load(struct context *gl, enum plane plane, const struct attachment *attachment,
                 bool is_replaced)
{
   struct image_place place = attached_image(attachment);
   const struct texture_image *image = image_at(place);
   bool has_all_channels = plane != PLANE_COLOR || image->format.base == GL_RGBA;
   if (is_replaced && has_all_channels)
      return true;
   if (is_replaced || (plane == PLANE_STENCIL ? !image->stencil : image->is_blank))
      return paint_blank(gl, plane, image->format.base);
   return paint_image(gl, plane, place, attachment->layer);
}

bool reserve_pbuffer(struct context *gl, const struct attachment *attachments[PLANES])
{
   struct pbuffer_slot *chosen = choose_slot(gl, attachments);
   if (chosen)
      chosen->last_use = ++gl->pbuffers.uses;
   return chosen;
}

bool enter_pbuffer(struct context *gl, const struct attachment *attachments[PLANES],
                   unsigned planes, unsigned replaced)
{
   struct pbuffer_slot *chosen = choose_slot(gl, attachments);
   if (!chosen)
      return false;
   chosen->last_use = ++gl->pbuffers.uses;
   unsigned missing = 0;
   FOREACH_BIT (plane, planes)
      missing |= (unsigned)!holds(&chosen->planes[plane], attachments[plane]) << plane;
   FOREACH_BIT (plane, missing) {
      FOREACH_SLOT(slot, gl)
      {
         bool has_it = holds(&slot->planes[plane], attachments[plane]);
         if ((has_it || slot == chosen) && !evict(gl, slot, plane))
            return false;
      }
   }
   if (!switch_to(gl, chosen))
      return false;
   FOREACH_BIT (plane, missing) {
      const struct attachment *attachment = attachments[plane];
      struct image_place place = attached_image(attachment);
      if (!load(gl, plane, attachment, replaced >> plane & 1))
         return false;
      chosen->planes[plane] = (struct resident){.place = place,
                                                .layer = attachment->layer,
                                                .version = image_at(place)->version,
                                                .is_sampled = !attachment->renderbuffer};
      retain_object(place.texture);
   }
   return true;
}

/* ---- The spare one ---- */

bool reserve_spare_pbuffer(struct context *gl, const GLsizei size[2])
{
   struct pbuffer_state *state = &gl->pbuffers;
   struct pbuffer_slot *before = state->current;
   bool has_one = is_large_enough(&state->spare, size) ||
                  (destroy(gl, &state->spare) && fill_slot(gl, &state->spare, size));
   for (enum component channel = RED_BITS; channel <= ALPHA_BITS; channel++)
      has_one &= state->bits[channel] == 8;
   return move_to(gl, before) && has_one;
}

bool enter_spare_pbuffer(struct context *gl)
{
   gl->pbuffers.before_spare = gl->pbuffers.current;
   return gl->pbuffers.spare.pbuffer && move_to(gl, &gl->pbuffers.spare);
}

void leave_spare_pbuffer(struct context *gl)
{
   move_to(gl, gl->pbuffers.before_spare);
}

void pbuffer_state_finish(struct context *gl)
{
   if (gl->pbuffers.spare.pbuffer)
      gl->surfaces->destroy(gl->surfaces, gl->pbuffers.spare.pbuffer);
   FOREACH_SLOT(slot, gl)
   {
      for (enum plane plane = 0; plane < PLANES; plane++)
         vacate(&slot->planes[plane]);
      if (slot->pbuffer)
         gl->surfaces->destroy(gl->surfaces, slot->pbuffer);
   }
}
