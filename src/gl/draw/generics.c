#include "gl/draw/generics.h"

#include <math.h>
#include <string.h>

#include "gl/context.h"

void generics_init(struct generics *generics)
{
   for (unsigned i = 0; i < GENERIC_COUNT; i++)
      generics->values[i][3] = 1;
}

struct generic_map identity_map(unsigned read)
{
   return (struct generic_map){
      .read = read | 1,
      .host_index = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
   };
}

unsigned host_places(const struct generic_map *map, unsigned which)
{
   unsigned places = 0;
   FOREACH_BIT (i, map->read & which)
      places |= 1u << map->host_index[i];
   return places;
}

/* ---- To the host ---- */

void send_layer_arrays(struct context *gl, const struct generic_arrays *arrays)
{
   borrow_places(gl, arrays->enabled);
   FOREACH_BIT (index, arrays->enabled)
      send_array(gl, index, &arrays->arrays[index]);
   send_enabled_arrays(gl, arrays->enabled);
}

bool send_program_arrays(struct context *gl, const struct generic_map *map, uint32_t conventional,
                         struct elements *elements)
{
   uint32_t read = (map->read & ALL_GENERICS) | conventional;
   uint32_t enabled = 0, staged = read & staged_arrays(gl);
   if (staged && !stage_arrays(gl, staged, read, elements))
      return false;
   FOREACH_BIT (i, (read & readable_arrays(gl)) | staged) {
      unsigned on_host = i < GENERIC_COUNT ? map->host_index[i] : i;
      enabled |= 1u << on_host;
      send_array(gl, on_host,
                 staged >> i & 1 ? &gl->generics.staging.arrays[i]
                                 : &gl->vertex_arrays.bound->set.arrays[i]);
   }
   send_enabled_arrays(gl, enabled);
   return true;
}

void send_generic_values(struct context *gl, const struct generic_map *map, unsigned which)
{
   struct generics *generics = &gl->generics;
   unsigned places = host_places(map, ~0u);
   borrow_places(gl, places);
   /* The draw may have conventional arrays in the others. */
   generics->host_values_known &= places | ~shared_places(gl);
   FOREACH_BIT (i, map->read & which & ~1u) {
      unsigned index = map->host_index[i];
      GLfloat *sent = generics->host_values[index];
      if (generics->host_values_known >> index & 1 && same_bits(sent, generics->values[i], 4))
         continue;
      memcpy(sent, generics->values[i], sizeof generics->values[i]);
      host.glVertexAttrib4fv(index, sent);
      generics->host_values_known |= 1u << index;
      generics->touched |= 1u << index;
   }
   return_places(gl, map->conventional_places);
}

void forget_generic_values(struct context *gl, const struct generic_map *map, unsigned which)
{
   gl->generics.host_values_known &= ~host_places(map, which);
}

/* ---- Entry points ---- */

static bool check_index(struct context *gl, GLuint index)
{
   return require(gl, index < GENERIC_COUNT, GL_INVALID_VALUE);
}

/* Returns how many values there are, which is 0 after an error. */
static unsigned query_generic(struct context *gl, GLuint index, GLenum name, GLdouble values[4])
{
   if (!check_index(gl, index))
      return 0;
   const struct array *array = &gl->vertex_arrays.bound->set.arrays[index];
   const struct {
      GLenum name;
      GLuint value;
   } answers[] = {
      {GL_VERTEX_ATTRIB_ARRAY_ENABLED, gl->vertex_arrays.bound->set.enabled >> index & 1},
      {GL_VERTEX_ATTRIB_ARRAY_DIVISOR, gl->vertex_arrays.bound->set.divisors[index]},
      {GL_VERTEX_ATTRIB_ARRAY_SIZE, array->size},
      {GL_VERTEX_ATTRIB_ARRAY_STRIDE, array->stride},
      {GL_VERTEX_ATTRIB_ARRAY_TYPE, array->type},
      {GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, array->normalized},
      {GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, name_of(array->buffer)},
   };
   for (size_t i = 0; i < COUNT_OF(answers); i++) {
      if (answers[i].name == name) {
         *values = answers[i].value;
         return 1;
      }
   }
   if (name != GL_CURRENT_VERTEX_ATTRIB || (!index && !gl->embedded)) {
      set_error(gl, name == GL_CURRENT_VERTEX_ATTRIB ? GL_INVALID_OPERATION : GL_INVALID_ENUM);
      return 0;
   }
   for (unsigned i = 0; i < 4; i++)
      values[i] = gl->generics.values[index][i];
   return 4;
}

void layer_glGetVertexAttribdv(struct context *gl, GLuint index, GLenum pname, GLdouble *params)
{
   query_generic(gl, index, pname, params);
}

void layer_glGetVertexAttribfv(struct context *gl, GLuint index, GLenum pname, GLfloat *params)
{
   GLdouble values[4];
   for (unsigned i = query_generic(gl, index, pname, values); i--;)
      params[i] = values[i];
}

void layer_glGetVertexAttribiv(struct context *gl, GLuint index, GLenum pname, GLint *params)
{
   GLdouble values[4];
   for (unsigned i = query_generic(gl, index, pname, values); i--;)
      params[i] = lrint(values[i]);
}

void layer_glGetVertexAttribPointerv(struct context *gl, GLuint index, GLenum pname, void **pointer)
{
   if (pname != GL_VERTEX_ATTRIB_ARRAY_POINTER)
      set_error(gl, GL_INVALID_ENUM);
   else if (check_index(gl, index))
      *pointer = (void *)gl->vertex_arrays.bound->set.arrays[index].pointer;
}
