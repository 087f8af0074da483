/*
 * Explicit levels of detail, for a host whose programs have none. While a pass draws, the level
 * that it needs is its texture's base level, and the filters use no other.
 */
#ifndef GL_DRAW_LEVELS_H
#define GL_DRAW_LEVELS_H

#include "gl/draw/variant.h"

/* Whether one level is filtered differently when it is minified and when it is magnified. */
bool has_two_filters(const struct texture *texture);
/* Whether the level that the shader asks for is the one that it gets, as far as there are any. */
bool takes_level_as_given(const struct context *gl, const struct texture *texture, unsigned unit);

/* Adds the units whose mipmaps the variant does not heed. Returns whether there are any. */
bool add_mipmapped_units(const struct context *gl, const struct executable *executable,
                         const struct variant *variant, struct variant_key *key);
/* Likewise, those whose filters would spoil its texelFetch(). */
bool add_filtered_units(const struct context *gl, const struct executable *executable,
                        const struct variant *variant, struct variant_key *key);
bool can_fix_levels(const struct context *gl, const struct executable *executable,
                    const struct variant *variant);
/* For the pass, or back again. Its textures are bound. */
void fix_levels(struct context *gl, const struct executable *executable,
                const struct variant *variant, size_t pass, bool for_draw);

#endif
