/*
 * OLDGL_ALIAS: by section 2.7 of ARB_vertex_program, setting a generic attribute leaves its
 * conventional partner undefined, and the reverse. So does an array of either. Here it becomes
 * junk.
 */
#include "oldgl.h"

enum { FIRST_COORDINATES = 8, PLACES = 16, PLACES_WITH_PARTNERS = 0xff3c };

static const GLfloat junk[4] = {0.31f, 0.57f, 0.83f, 0.43f};

static const struct {
   const char *setter;
   GLenum array;
} partners[FIRST_COORDINATES] = {
   [2] = {"glNormal3fv", GL_NORMAL_ARRAY},
   [3] = {"glColor4fv", GL_COLOR_ARRAY},
   [4] = {"glSecondaryColor3fv", GL_SECONDARY_COLOR_ARRAY},
   [5] = {"glFogCoordfv", GL_FOG_COORD_ARRAY},
};

static void spoil_generic(GLuint index)
{
   if (index >= 2 && index < PLACES)
      MESA(PFNGLVERTEXATTRIB4FVARBPROC, glVertexAttrib4fvARB)(index, junk);
}

static void spoil_conventional(GLuint index)
{
   PFNGLMULTITEXCOORD4FVARBPROC set_coordinates = mesa_proc("glMultiTexCoord4fv");
   if (index >= FIRST_COORDINATES && index < PLACES)
      set_coordinates(GL_TEXTURE0 + index - FIRST_COORDINATES, junk);
   else if (index < FIRST_COORDINATES && partners[index].setter)
      ((void (*)(const GLfloat *))mesa_proc(partners[index].setter))(junk);
}

#define SETTER(name, parameters, arguments, spoil) \
   static void aliased_##name parameters           \
   {                                               \
      MESA(void(*) parameters, name) arguments;    \
      spoil;                                       \
   }
#include "setters.inc"
#undef SETTER

/* ---- Arrays ---- */

/* As they were at the last glBegin or draw. */
static _Thread_local unsigned generic_arrays, conventional_arrays;

static void choose_client_unit(GLenum unit)
{
   MESA(void (*)(GLenum), glClientActiveTexture)(unit);
}

static bool has_conventional_array(unsigned index)
{
   GLboolean (*is_enabled)(GLenum) = mesa_proc("glIsEnabled");
   if (index < FIRST_COORDINATES)
      return is_enabled(partners[index].array);
   choose_client_unit(GL_TEXTURE0 + index - FIRST_COORDINATES);
   return is_enabled(GL_TEXTURE_COORD_ARRAY);
}

static void find_arrays(void)
{
   GLint active = 0;
   MESA(void (*)(GLenum, GLint *), glGetIntegerv)(GL_CLIENT_ACTIVE_TEXTURE, &active);
   generic_arrays = conventional_arrays = 0;
   FOREACH_BIT (index, PLACES_WITH_PARTNERS) {
      GLint enabled = 0;
      PFNGLGETVERTEXATTRIBIVARBPROC get = mesa_proc("glGetVertexAttribivARB");
      get(index, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
      generic_arrays |= (unsigned)enabled << index;
      conventional_arrays |= (unsigned)has_conventional_array(index) << index;
   }
   choose_client_unit(active);
}

/* Before the draw, so that it shows in the draw itself and afterwards. */
static void spoil_by_arrays(void)
{
   FOREACH_BIT (index, generic_arrays | conventional_arrays)
      spoil_generic(index);
   FOREACH_BIT (index, generic_arrays)
      spoil_conventional(index);
}

static void begin(GLenum mode)
{
   find_arrays();
   MESA(void (*)(GLenum), glBegin)(mode);
}

static void array_element(GLint index)
{
   spoil_by_arrays();
   MESA(void (*)(GLint), glArrayElement)(index);
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count)
{
   find_arrays();
   spoil_by_arrays();
   MESA(void (*)(GLenum, GLint, GLsizei), glDrawArrays)(mode, first, count);
}

static void draw_elements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
   find_arrays();
   spoil_by_arrays();
   MESA(void (*)(GLenum, GLsizei, GLenum, const void *), glDrawElements)
   (mode, count, type, indices);
}

static void draw_range(GLenum mode, GLuint low, GLuint high, GLsizei count, GLenum type,
                       const void *indices)
{
   find_arrays();
   spoil_by_arrays();
   MESA(PFNGLDRAWRANGEELEMENTSPROC, glDrawRangeElements)(mode, low, high, count, type, indices);
}

void *find_aliasing_wrapper(const char *function)
{
   static const struct wrapper wrappers[] = {
      {"glArrayElement", array_element},
      {"glBegin", begin},
      {"glDrawArrays", draw_arrays},
      {"glDrawElements", draw_elements},
      {"glDrawRangeElements", draw_range},
#define SETTER(name, parameters, arguments, spoil) {#name, aliased_##name},
#include "setters.inc" /* NOLINT(readability-duplicate-include) */
      {0},
   };
   return find_wrapper(wrappers, function);
}
