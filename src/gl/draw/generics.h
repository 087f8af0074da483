/*
 * Generic vertex attributes. The layer keeps them, and before a draw copies those that it reads to
 * the host, perhaps under another index: ARB programs alias them to the conventional attributes,
 * and GLSL does not.
 */
#ifndef GL_DRAW_GENERICS_H
#define GL_DRAW_GENERICS_H

#include "gl/draw/staging.h"
#include "util/macros.h"

/* Of the layer's own making. */
struct generic_arrays {
   unsigned enabled;
   struct array arrays[GENERIC_COUNT];
};

struct generics {
   GLfloat values[GENERIC_COUNT][4], host_values[GENERIC_COUNT][4];
   unsigned host_values_known;
   unsigned touched; /* whose value the program or the layer ever set, on either side */
   struct staging staging;
};

/* Which generic attributes a draw reads, and where the host is to have them. */
struct generic_map {
   unsigned read; /* always has bit 0, the position */
   bool moves_any;
   uint8_t host_index[GENERIC_COUNT];
   /* Places, as in aliases.h: those that must hold the generic value, and the conventional one. */
   unsigned generic_places, conventional_places;
};

void generics_init(struct generics *generics);
struct generic_map identity_map(unsigned read);
/* The places of these attributes on the host. */
unsigned host_places(const struct generic_map *map, unsigned which);
/*
 * The generic arrays that the map has, and the conventional ones of the mask. Staging changes
 * `elements`, which may otherwise be NULL. False if there is nothing to draw.
 */
bool send_program_arrays(struct context *gl, const struct generic_map *map, uint32_t conventional,
                         struct elements *elements);
/* In place of all of the program's. */
void send_layer_arrays(struct context *gl, const struct generic_arrays *arrays);
/* Of the attributes in the mask `which`. It also sees to the places that the draw needs. */
void send_generic_values(struct context *gl, const struct generic_map *map, unsigned which);
/* Notes that the host's current values of these attributes were overwritten. */
void forget_generic_values(struct context *gl, const struct generic_map *map, unsigned which);

#endif
