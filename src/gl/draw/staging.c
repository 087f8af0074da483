#include "gl/draw/staging.h"

#include "gl/context.h"

unsigned staged_arrays(const struct context *gl)
{
   const struct generic_arrays *own = &gl->generics.own;
   unsigned readable = readable_arrays(own), staged = gl->embedded ? ~readable & 1 : 0;
   FOREACH_BIT (i, readable)
      staged |= !host_reads_type(own->arrays[i].type) << i;
   return staged;
}

bool stage_arrays(struct context *gl, unsigned which, unsigned read, struct elements *elements)
{
   struct generics *generics = &gl->generics;
   struct vertex_arrays arrays;
   struct fetched_elements fetched;
   find_vertex_arrays(gl, &arrays);
   arrays.enabled &= read << ATTRIBUTE_GENERIC | ~0u << ATTRIBUTE_VERTEX;
   if (!fetch_elements(gl, elements, &arrays, which << ATTRIBUTE_GENERIC, &fetched))
      return false;
   GLfloat(*floats)[4] = scratch_reserve(&generics->staging.floats, fetched.span,
                                         __builtin_popcount(which) * sizeof *floats);
   if (!require(gl, floats, GL_OUT_OF_MEMORY))
      return false;

   FOREACH_BIT (i, which) {
      for (size_t vertex = 0; vertex < fetched.span; vertex++) {
         if (fetched.arrays.enabled >> i & 1)
            read_array_element(&fetched.arrays.arrays[i], vertex, floats[vertex]);
         else
            memcpy(floats[vertex], generics->values[i], sizeof *floats);
      }
      uintptr_t origin = (uintptr_t)floats - fetched.lowest * sizeof *floats;
      generics->staging.arrays[i] = (struct array){4, GL_FLOAT, .pointer = (const void *)origin};
      floats += fetched.span;
   }
   for (size_t i = 0; fetched.indices && i < fetched.count; i++)
      fetched.indices[i] += fetched.lowest;
   *elements = layer_elements(fetched.indices, fetched.count, fetched.lowest, fetched.span);
   return true;
}
