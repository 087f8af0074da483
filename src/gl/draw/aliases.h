/*
 * ARB_vertex_program lets a host keep a generic attribute in the place of a conventional one, so
 * that setting either spoils the other. OpenGL 2.0 keeps them apart. So the layer saves the
 * conventional value before it borrows such a place, and returns it when something is to read it.
 *
 * Masks here have a bit for each place, which is the index of the host's generic attribute.
 */
#ifndef GL_DRAW_ALIASES_H
#define GL_DRAW_ALIASES_H

#include "gl/command.h"
#include "gl/draw/attributes.h"

/* The normal, both colours, the fog coordinate and the texture coordinates. */
enum { SHARED_PLACES = 0xff3c };

struct aliases {
   unsigned borrowed;
   unsigned generic_is_newer; /* of the two that the program set, for its own ARB programs */
   GLfloat saved[GENERIC_COUNT][4];
};

/* The bit of a conventional attribute; 0 if it shares no place, or is no such attribute. */
static inline unsigned place_of(unsigned attribute)
{
   unsigned index = attribute - ATTRIBUTE_VERTEX;
   return index < GENERIC_COUNT ? 1u << index & SHARED_PLACES : 0;
}

/* Whether the layer has to know when the program sets this attribute. */
static inline bool is_watched(const struct aliases *aliases, unsigned attribute)
{
   return (aliases->borrowed | aliases->generic_is_newer) & place_of(attribute);
}

/* The program's current value of a conventional attribute. Leaves alone what it does not have. */
void read_conventional_value(const struct context *gl, unsigned attribute, GLfloat value[4]);

/* Those of SHARED_PLACES that the context has. */
unsigned shared_places(const struct context *gl);
/* Neither may be called while the host is inside a primitive. */
void borrow_places(struct context *gl, unsigned places);
void return_places(struct context *gl, unsigned places);
/* The host has just been given the conventional values of these. */
void note_conventional_values(struct context *gl, unsigned places);
/* Whether glGet reads a conventional value by this name. */
bool names_conventional_value(GLenum name);

host_call_hook with_conventional_values;

#endif
