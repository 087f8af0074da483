#include "gl/draw/generics.h"

#include <math.h>
#include <string.h>

#include "gl/context.h"

void init_generic_arrays(struct generic_arrays *generics)
{
   for (unsigned i = 0; i < GENERIC_COUNT; i++)
      generics->arrays[i] = (struct array){.size = 4, .type = GL_FLOAT};
}

void generics_init(struct generics *generics)
{
   for (unsigned i = 0; i < GENERIC_COUNT; i++)
      generics->values[i][3] = 1;
   init_generic_arrays(&generics->own);
   generics->host = generics->own;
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

static void send_array(struct context *gl, unsigned index, const struct array *array, GLuint bound)
{
   if (array->buffer != bound)
      host.glBindBuffer(GL_ARRAY_BUFFER, array->buffer);
   host.glVertexAttribPointer(index, array->size, array->type, array->normalized, array->stride,
                              array->pointer);
   if (array->buffer != bound)
      host.glBindBuffer(GL_ARRAY_BUFFER, bound);
   gl->generics.host.arrays[index] = *array;
}

static void update_array(struct context *gl, unsigned index, const struct array *array)
{
   if (!same_array(array, &gl->generics.host.arrays[index]))
      send_array(gl, index, array, bound_buffer(gl, GL_ARRAY_BUFFER_BINDING));
}

static void enable_arrays(struct generics *generics, unsigned enabled)
{
   FOREACH_BIT (index, enabled ^ generics->host.enabled)
      (enabled >> index & 1 ? host.glEnableVertexAttribArray
                            : host.glDisableVertexAttribArray)(index);
   generics->host.enabled = enabled;
   generics->host_values_known &= ~enabled; /* drawing from an array leaves them undefined */
}

void send_layer_arrays(struct context *gl, const struct generic_arrays *arrays)
{
   borrow_places(gl, arrays->enabled);
   FOREACH_BIT (index, arrays->enabled)
      update_array(gl, index, &arrays->arrays[index]);
   enable_arrays(&gl->generics, arrays->enabled);
}

bool send_generic_arrays(struct context *gl, const struct generic_map *map,
                         struct elements *elements)
{
   struct generics *generics = &gl->generics;
   unsigned enabled = 0, staged = map->read & staged_arrays(gl);
   if (staged && !stage_arrays(gl, staged, map->read, elements))
      return false;
   FOREACH_BIT (i, (map->read & readable_arrays(&generics->own)) | staged) {
      const struct array *array =
         staged >> i & 1 ? &generics->staging.arrays[i] : &generics->own.arrays[i];
      enabled |= 1u << map->host_index[i];
      update_array(gl, map->host_index[i], array);
   }
   enable_arrays(generics, enabled);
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

static bool is_array_type(const struct context *gl, GLenum type)
{
   if (gl->embedded)
      return type_size(type) && type != GL_INT && type != GL_UNSIGNED_INT;
   return type_size(type) && type != GL_FIXED && type != GL_HALF_FLOAT_OES;
}

void layer_glVertexAttribPointer(struct context *gl, GLuint index, GLint size, GLenum type,
                                 GLboolean normalized, GLsizei stride, const void *pointer)
{
   GLuint buffer = bound_buffer(gl, GL_ARRAY_BUFFER_BINDING);
   if (!require(gl, index < GENERIC_COUNT && size >= 1 && size <= 4 && stride >= 0,
                GL_INVALID_VALUE) ||
       !require(gl, is_array_type(gl, type), GL_INVALID_ENUM) ||
       !require(gl, buffer || !pointer || !gl->vertex_arrays.bound->name, GL_INVALID_OPERATION))
      return;
   struct array *array = &gl->generics.own.arrays[index];
   *array = (struct array){size, type, stride, normalized, buffer, pointer};
   /* Most arrays keep their index, and now their buffer is bound. */
   if (host_reads_type(type))
      send_array(gl, index, array, buffer);
}

void layer_glEnableVertexAttribArray(struct context *gl, GLuint index)
{
   if (check_index(gl, index))
      gl->generics.own.enabled |= 1u << index;
}

void layer_glDisableVertexAttribArray(struct context *gl, GLuint index)
{
   if (check_index(gl, index))
      gl->generics.own.enabled &= ~(1u << index);
}

/* Returns how many values there are, which is 0 after an error. */
static unsigned query_generic(struct context *gl, GLuint index, GLenum name, GLdouble values[4])
{
   if (!check_index(gl, index))
      return 0;
   const struct array *array = &gl->generics.own.arrays[index];
   const struct {
      GLenum name;
      GLuint value;
   } answers[] = {
      {GL_VERTEX_ATTRIB_ARRAY_ENABLED, gl->generics.own.enabled >> index & 1},
      {GL_VERTEX_ATTRIB_ARRAY_SIZE, array->size},
      {GL_VERTEX_ATTRIB_ARRAY_STRIDE, array->stride},
      {GL_VERTEX_ATTRIB_ARRAY_TYPE, array->type},
      {GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, array->normalized},
      {GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, array->buffer},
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
      *pointer = (void *)gl->generics.own.arrays[index].pointer;
}
