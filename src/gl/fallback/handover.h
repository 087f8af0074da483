/* The textures that carry shaded fragments to the host, and the program that reads them there. */
#ifndef GL_FALLBACK_HANDOVER_H
#define GL_FALLBACK_HANDOVER_H

#include <GL/gl.h>

#include "runtime/raster/raster.h"

struct arbsl_arb_code;
struct context;
struct share_group;
struct variant_key;

/* There is an image for each colour, and after those one that the depth and the discard share. */
struct handed_outputs {
   unsigned color_count, first_color;
   GLenum alpha_function; /* if it is not 0, the second colour is only there to be tested so */
   bool numbers_colors;   /* or else the one colour goes to every draw buffer */
   bool has_depth, has_discard;
   bool host_computes_depth; /* in place of `has_depth`, so that it agrees with other passes */
   uint8_t units[RASTER_MAX_IMAGES]; /* by image */
   unsigned local;                   /* the parameter that places the images */
};

/* `depth_code` is NULL, or what ARB_PART_ONLY_DEPTH gave, which takes so many locals. */
struct handed_outputs find_handed_outputs(const struct context *gl, const struct variant_key *key,
                                          const struct signature *signature,
                                          const struct arbsl_arb_code *depth_code,
                                          unsigned local_count);
/* How many texture units the program needs, counted from 0. */
unsigned count_handover_units(const struct handed_outputs *outputs);
/*
 * To be freed; NULL if memory ran out. It goes on from `depth_text`, or if that is NULL it clips to
 * the distances that ARB_PART_NO_VARYINGS gives for `clip_planes`.
 */
char *write_handover_program(const struct context *gl, const struct handed_outputs *outputs,
                             const char *depth_text, unsigned clip_planes);

/*
 * With the program bound. False if memory ran out. Images that are top down are
 * laid out as a window is, and so are taken to have blue first too.
 */
bool hand_over_peel(struct context *gl, const struct handed_outputs *outputs,
                    const struct shading *shading, struct box extent,
                    const struct shaded_peel *peel);

/* Gives the units that it used the program's textures again. */
void return_units(const struct context *gl, const struct handed_outputs *outputs);

/* Leaves the textures to the next context of the group, as only a current one could delete them. */
void retire_handover(struct context *gl);
void free_retired_handover(struct share_group *group);

#endif
