/* The textures that carry shaded fragments to the host, and the program that reads them there. */
#ifndef GL_FALLBACK_HANDOVER_H
#define GL_FALLBACK_HANDOVER_H

#include <GL/gl.h>

#include "runtime/raster/raster.h"

struct context;
struct share_group;

/* Colour n is on texture unit n; the depth and the discard share the unit after those. */
struct handed_outputs {
   unsigned color_count;
   bool has_depth, has_discard;
};

enum { HANDOVER_PROGRAM_SIZE = 1024 };

struct handed_outputs find_handed_outputs(const struct signature *signature);
/* It also clips to the distances that ARB_PART_NO_VARYINGS gives for `clip_planes`. */
void write_handover_program(const struct context *gl, struct handed_outputs outputs,
                            unsigned clip_planes, char text[HANDOVER_PROGRAM_SIZE]);

struct borrowed_units {
   unsigned count;
   GLenum active;
   GLuint textures[RASTER_MAX_IMAGES];
};

void borrow_units(unsigned count, struct borrowed_units *units);
void return_units(const struct borrowed_units *units);

/*
 * Between those two, with the program bound. False if memory ran out. Images that are top down are
 * laid out as a window is, and so are taken to have blue first too.
 */
bool hand_over_layer(struct context *gl, const struct shading *shading, struct box extent,
                     const struct shaded_layer *layer);

/* Leaves the textures to the next context of the group, as only a current one could delete them. */
void retire_handover(struct context *gl);
void free_retired_handover(struct share_group *group);

#endif
