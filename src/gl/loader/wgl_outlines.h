/* A glyph's outline as lines or as a solid, drawn through the layer's own commands. */
#ifndef GL_LOADER_WGL_OUTLINES_H
#define GL_LOADER_WGL_OUTLINES_H

#include <stdbool.h>
#include <stddef.h>

struct outline_style {
   float em;                   /* in the units of the outline */
   float deviation, extrusion; /* in ems */
   bool filled;
};

/* The bytes are GetGlyphOutline's, for GGO_NATIVE. False if memory or GLU is lacking. */
bool draw_outline(const char *bytes, size_t size, const struct outline_style *style);

#endif
