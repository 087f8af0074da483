#include "gl/draw/aliases.h"

#include "gl/context.h"

static const GLenum names[] = {
   [ATTRIBUTE_NORMAL] = GL_CURRENT_NORMAL,
   [ATTRIBUTE_COLOR] = GL_CURRENT_COLOR,
   [ATTRIBUTE_SECONDARY_COLOR] = GL_CURRENT_SECONDARY_COLOR,
   [ATTRIBUTE_FOG_COORD] = GL_CURRENT_FOG_COORD,
   [ATTRIBUTE_COLOR_INDEX] = GL_CURRENT_INDEX,
   [ATTRIBUTE_EDGE_FLAG] = GL_EDGE_FLAG,
   [ATTRIBUTE_TEX_COORD] = GL_CURRENT_TEXTURE_COORDS,
};

bool names_conventional_value(GLenum name)
{
   for (unsigned attribute = ATTRIBUTE_NORMAL; attribute < COUNT_OF(names); attribute++)
      if (names[attribute] == name)
         return true;
   return false;
}

void read_conventional_value(const struct context *gl, unsigned attribute, GLfloat value[4])
{
   if (gl->aliases.borrowed & place_of(attribute)) {
      memcpy(value, gl->aliases.saved[attribute - ATTRIBUTE_VERTEX], 4 * sizeof *value);
   } else if (attribute < ATTRIBUTE_TEX_COORD) {
      bool is_later = attribute == ATTRIBUTE_SECONDARY_COLOR || attribute == ATTRIBUTE_FOG_COORD;
      if (names[attribute] && (!is_later || host_has(gl, FEATURE_OPENGL_14)))
         host.glGetFloatv(names[attribute], value);
   } else if (attribute - ATTRIBUTE_TEX_COORD < gl->host.profile.texture_coords) {
      host.glActiveTexture(GL_TEXTURE0 + attribute - ATTRIBUTE_TEX_COORD);
      host.glGetFloatv(names[ATTRIBUTE_TEX_COORD], value);
      restore_active_unit(gl);
   }
}

unsigned shared_places(const struct context *gl)
{
   unsigned count = ATTRIBUTE_TEX_COORD - ATTRIBUTE_VERTEX + gl->host.profile.texture_coords;
   return gl->embedded ? 0 : SHARED_PLACES & ((1u << count) - 1);
}

void borrow_places(struct context *gl, unsigned places)
{
   FOREACH_BIT (index, places & ~gl->aliases.borrowed & shared_places(gl)) {
      GLfloat *saved = gl->aliases.saved[index];
      memcpy(saved, (GLfloat[]){0, 0, 0, 1}, 4 * sizeof *saved);
      read_conventional_value(gl, ATTRIBUTE_VERTEX + index, saved);
      gl->aliases.borrowed |= 1u << index;
   }
}

void return_places(struct context *gl, unsigned places)
{
   places &= gl->aliases.borrowed;
   FOREACH_BIT (index, places) {
      struct event event = {.kind = ATTRIBUTE_VERTEX + index};
      memcpy(event.value, gl->aliases.saved[index], sizeof event.value);
      send_event(&event);
   }
   gl->aliases.borrowed &= ~places;
   gl->generics.host_values_known &= ~places;
}

void note_conventional_values(struct context *gl, unsigned places)
{
   if (places & (gl->aliases.borrowed | gl->aliases.generic_is_newer))
      gl->last_draw.variant = NULL;
   gl->aliases.borrowed &= ~places;
   gl->aliases.generic_is_newer &= ~places;
   gl->generics.host_values_known &= ~places;
}

void with_conventional_values(struct context *gl, const struct host_call *call)
{
   return_places(gl, SHARED_PLACES);
   run_host_call(gl, call);
}
