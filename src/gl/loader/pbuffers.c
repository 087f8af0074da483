#include "gl/loader/pbuffers.h"

#include <stdlib.h>

#include "gl/host/functions.h"
#include "util/macros.h"

bool suits_framebuffers(struct buffer_sizes sizes)
{
   return sizes.red == 8 && sizes.alpha == 8 && sizes.depth >= 24 && sizes.stencil >= 8 &&
          !sizes.samples;
}

static bool is_usable(const struct record *record)
{
   return !record->destroyed && !record->display_closed;
}

/* Mesa may report success for a surface that does not suit the context, and bind nothing. */
static bool bind_surface(struct record *record, struct pbuffer *pbuffer)
{
   return record->system->bind(record, pbuffer) && host.glGetString(GL_RENDERER);
}

static bool enter(struct surfaces *surfaces, struct pbuffer *pbuffer)
{
   struct record *record = (struct record *)surfaces;
   if (pbuffer == record->entered)
      return true;
   if (!is_usable(record))
      return false;
   if (!bind_surface(record, pbuffer)) {
      bind_surface(record, record->entered);
      return false;
   }
   record->entered = pbuffer;
   return true;
}

static void destroy(struct surfaces *surfaces, struct pbuffer *pbuffer)
{
   struct record *record = (struct record *)surfaces;
   if (!record->display_closed) /* which took its pbuffers along */
      record->system->destroy_pbuffer(record, pbuffer);
}

/* ---- Choosing a config ---- */

/* From 1 up. A back buffer counts, since a software driver sends a front one to the server. */
static unsigned merit_of(struct buffer_sizes sizes)
{
   const bool by_weight[] = {
      !sizes.samples,    sizes.red == 8,    sizes.depth > 0,       sizes.alpha > 0,
      sizes.stencil > 0, sizes.depth == 24, sizes.double_buffered,
   };
   unsigned merit = 1;
   for (size_t i = 0; i < COUNT_OF(by_weight); i++)
      merit = 2 * merit + by_weight[i];
   return merit;
}

/* Drivers differ in which surfaces they allow a context, and there is no way to ask. */
static bool try_config(struct record *record, void *config)
{
   record->pbuffer_config = config;
   struct pbuffer *pbuffer = record->system->create_pbuffer(record, 1, 1);
   bool works = pbuffer && bind_surface(record, pbuffer);
   if (pbuffer) {
      bind_surface(record, NULL);
      record->system->destroy_pbuffer(record, pbuffer);
   }
   if (!works)
      record->pbuffer_config = NULL;
   return works;
}

static void try_best_first(struct record *record, void **configs, unsigned *merits, int count)
{
   for (int tried = 0; tried < count; tried++) {
      int best = 0;
      for (int i = 1; i < count; i++)
         if (merits[i] > merits[best])
            best = i;
      if (try_config(record, configs[best]))
         return;
      merits[best] = 0;
   }
}

static void choose_config(struct record *record)
{
   int count = 0;
   void **configs = record->system->list_configs(record, &count);
   unsigned *merits = configs && count ? calloc(count, sizeof *merits) : NULL;
   if (merits) {
      for (int i = 0; i < count; i++)
         merits[i] = merit_of(record->system->measure_config(record, configs[i]));
      try_best_first(record, configs, merits, count);
   }
   free(merits);
   free(configs);
}

static struct pbuffer *create(struct surfaces *surfaces, int width, int height)
{
   struct record *record = (struct record *)surfaces;
   if (!is_usable(record))
      return NULL;
   if (!record->pbuffer_config) /* there may have been no memory at the last try */
      choose_config(record);
   return record->pbuffer_config ? record->system->create_pbuffer(record, width, height) : NULL;
}

const struct surfaces pbuffer_surfaces = {.create = create, .destroy = destroy, .enter = enter};
