/* A vertex stage that is not GLSL is written as GLSL, when the CPU or a fragment shader needs it.
 */
#ifndef GL_DRAW_STAND_IN_H
#define GL_DRAW_STAND_IN_H

#include <arbsl/arbsl.h>

enum stand_in {
   STAND_IN_NONE,
   STAND_IN_FIXED, /* fixed_vertex.h */
   STAND_IN_OWN,   /* own_vertex.h */
};

/* An attribute named "generic3" gets location 3. NULL if memory ran out. */
struct arbsl_program *build_stand_in(const char *source, const char *name);

#endif
