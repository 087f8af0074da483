/* From a direction to a place on a cube's face (OpenGL 2.1 section 3.8.6). */
#ifndef RUNTIME_SAMPLER_CUBE_H
#define RUNTIME_SAMPLER_CUBE_H

#include "compiler/simd/vector.h"

struct face {
   vbool is_x, is_y;
   vfloat sign; /* of the major axis */
};

VECTOR_INLINE struct face find_face(const vfloat *direction)
{
   vfloat x = vabs(direction[0]), y = vabs(direction[1]), z = vabs(direction[2]);
   struct face face = {.is_x = is_less(z, x) & is_at_least(x, y),
                       .is_y = is_less(z, y) & is_less(x, y)};
   vfloat major = choose(face.is_x, direction[0], choose(face.is_y, direction[1], direction[2]));
   face.sign = choose(is_less(major, splat(0)), splat(-1), splat(1));
   return face;
}

/* Makes sc, tc and |ma| of a direction, or of its derivative. */
VECTOR_INLINE void turn_to_face(const struct face *face, vfloat *v)
{
   vfloat x = v[0], y = v[1], z = v[2];
   v[0] = choose(face->is_y, x, face->sign * choose(face->is_x, -z, x));
   v[1] = choose(face->is_y, face->sign * z, -y);
   v[2] = face->sign * choose(face->is_x, x, choose(face->is_y, y, z));
}

VECTOR_INLINE void project_on_cube(vfloat *at, vfloat (*gradients)[3])
{
   struct face face = find_face(at);
   turn_to_face(&face, at);
   vfloat inverse = 1 / at[2];
   for (int i = 0; i < 2; i++)
      at[i] *= inverse;
   for (int way = 0; gradients && way < 2; way++) {
      turn_to_face(&face, gradients[way]);
      for (int i = 0; i < 2; i++)
         gradients[way][i] = (gradients[way][i] - at[i] * gradients[way][2]) * (0.5f * inverse);
   }
   for (int i = 0; i < 2; i++)
      at[i] = mad(at[i], splat(0.5f), splat(0.5f));
   at[2] = choose(face.is_x, splat(0.5f), choose(face.is_y, splat(2.5f), splat(4.5f))) -
           0.5f * face.sign;
}

#endif
