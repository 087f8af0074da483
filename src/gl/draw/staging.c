#include "gl/draw/staging.h"

#include "gl/context.h"

unsigned staged_arrays(const struct context *gl)
{
   const struct array_set *own = &gl->vertex_arrays.bound->set;
   unsigned readable = readable_arrays(gl);
   unsigned staged = gl->embedded || gl->generics.staging.first_is_constant ? ~readable & 1 : 0;
   FOREACH_BIT (i, readable)
      staged |= (unsigned)!host_reads_type(own->arrays[i].type) << i;
   return staged;
}

bool stage_arrays(struct context *gl, unsigned which, unsigned read, struct elements *elements)
{
   struct generics *generics = &gl->generics;
   struct vertex_arrays arrays;
   struct fetched_elements fetched;
   find_vertex_arrays(gl, &arrays);
   arrays.enabled &= read;
   if (!fetch_elements(gl, elements, &arrays, which, &fetched))
      return false;
   GLfloat(*floats)[4] = scratch_reserve(&generics->staging.floats, fetched.span,
                                         __builtin_popcount(which) * sizeof *floats);
   if (!require(gl, floats, GL_OUT_OF_MEMORY))
      return false;

   FOREACH_BIT (i, which) {
      bool is_given = fetched.arrays.enabled >> i & 1;
      for (size_t vertex = 0; vertex < fetched.span; vertex++) {
         if (is_given)
            read_array_element(&fetched.arrays.arrays[i], vertex, floats[vertex]);
         else
            memcpy(floats[vertex], generics->values[0], sizeof *floats);
      }
      uintptr_t origin = (uintptr_t)floats - fetched.lowest * sizeof *floats;
      generics->staging.arrays[i] = (struct array){is_given ? arrays.arrays[i].size : 4, GL_FLOAT,
                                                   sizeof *floats, .pointer = (const void *)origin};
      floats += fetched.span;
   }
   for (size_t i = 0; fetched.indices && i < fetched.count; i++)
      fetched.indices[i] += fetched.lowest;
   *elements = layer_elements(fetched.indices, fetched.count, fetched.lowest, fetched.span);
   return true;
}
