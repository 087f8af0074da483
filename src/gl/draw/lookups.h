/* The textures that a draw samples, and what the host needs in order to sample them rightly. */
#ifndef GL_DRAW_LOOKUPS_H
#define GL_DRAW_LOOKUPS_H

#include "compiler/arb/part.h"
#include "gl/shader/executable.h"
#include "gl/texture/view.h"

/* The masks have a bit for each unit of the host. */
struct lookups {
   uint32_t used, formed;
   uint32_t moved;    /* the host has another texture bound there */
   uint32_t viewed;   /* the texture is sampled through its view */
   uint32_t adjusted; /* some parameters of the texture must change for the draw */
   uint32_t lent;     /* between the last two functions below */
   bool reads_target;
   struct lookup {
      struct texture *texture;
      bool is_shadow;
      struct view_shape shape;
   } units[MAX_UNITS];
   struct arb_lookup_form forms[ARB_FORMED_UNITS]; /* zero unless it is `formed` */
};

/*
 * Fills in gl->lookups. `executable` may be NULL, and is replaced if its fragment stage has to
 * become GLSL. False after an error.
 */
bool find_lookups(struct context *gl, struct executable **executable, bool makes_fragments);
/* Whether the host is not ready for them as it stands. */
static inline bool needs_lending(const struct lookups *lookups)
{
   return lookups->formed | lookups->moved | lookups->viewed;
}

/* False after an error. Either way the second has to follow. */
bool lend_textures(struct context *gl);
void return_textures(struct context *gl);

/* What a sampler of the executable has on that unit of the host, which one of them must read. */
const struct texture *texture_on_unit(const struct context *gl, const struct executable *executable,
                                      unsigned unit);
/* For a pass that borrows units during a draw. Each leaves the unit that it changed active. */
void restore_lookup(const struct context *gl, unsigned unit, GLenum host_target);
/* The active unit is to sample what the executable has on `source`. */
void copy_lookup(struct context *gl, const struct executable *executable, unsigned source);
void undo_copy_lookup(struct context *gl, const struct executable *executable, unsigned source,
                      unsigned unit);

#endif
