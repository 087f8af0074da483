/* The commands that describe one array, generic or conventional. */
#include "gl/context.h"

/* A bit for each of GL_BYTE to GL_FIXED. */
#define TYPE(name) (1 << (GL_##name - GL_BYTE))
enum {
   FLOATS = TYPE(FLOAT) | TYPE(DOUBLE) | TYPE(HALF_FLOAT),
   SIGNED = TYPE(SHORT) | TYPE(INT) | FLOATS,
   ANY = SIGNED | TYPE(BYTE) | TYPE(UNSIGNED_BYTE) | TYPE(UNSIGNED_SHORT) | TYPE(UNSIGNED_INT),
};

static const struct array_kind {
   GLenum enable, stride, buffer, pointer, type, size; /* for glGet */
   unsigned types;
   GLint sizes[2]; /* the least and the most */
   bool normalized;
} kinds[] = {
#define QUERIES(name)                                               \
   .enable = GL_##name##_ARRAY, .stride = GL_##name##_ARRAY_STRIDE, \
   .buffer = GL_##name##_ARRAY_BUFFER_BINDING, .pointer = GL_##name##_ARRAY_POINTER
#define TYPED(name) QUERIES(name), .type = GL_##name##_ARRAY_TYPE
#define SIZED(name) TYPED(name), .size = GL_##name##_ARRAY_SIZE
   [ATTRIBUTE_VERTEX] = {SIZED(VERTEX), .types = SIGNED, .sizes = {2, 4}},
   [ATTRIBUTE_NORMAL] = {TYPED(NORMAL), .types = SIGNED | TYPE(BYTE), .sizes = {3, 3},
                         .normalized = true},
   [ATTRIBUTE_COLOR] = {SIZED(COLOR), .types = ANY, .sizes = {3, 4}, .normalized = true},
   [ATTRIBUTE_SECONDARY_COLOR] = {SIZED(SECONDARY_COLOR), .types = ANY, .sizes = {3, 4},
                                  .normalized = true},
   [ATTRIBUTE_FOG_COORD] = {TYPED(FOG_COORD), .types = FLOATS, .sizes = {1, 1}},
   [ATTRIBUTE_COLOR_INDEX] = {TYPED(INDEX), .types = SIGNED | TYPE(UNSIGNED_BYTE), .sizes = {1, 1}},
   [ATTRIBUTE_EDGE_FLAG] = {QUERIES(EDGE_FLAG), .types = TYPE(UNSIGNED_BYTE), .sizes = {1, 1}},
   [ATTRIBUTE_TEX_COORD] = {SIZED(TEXTURE_COORD), .types = SIGNED, .sizes = {1, 4}},
};

static const struct array_kind *kind_of(unsigned attribute)
{
   return &kinds[MIN2(attribute, ATTRIBUTE_TEX_COORD)];
}

static bool exists(const struct context *gl, unsigned row)
{
   return (row != ATTRIBUTE_SECONDARY_COLOR && row != ATTRIBUTE_FOG_COORD) ||
          host_has(gl, FEATURE_OPENGL_14);
}

/* The attribute that a row of `kinds` stands for now. */
static unsigned attribute_of(const struct context *gl, unsigned row)
{
   return row == ATTRIBUTE_TEX_COORD ? row + gl->vertex_arrays.client_unit : row;
}

void init_arrays(struct array arrays[ATTRIBUTE_COUNT])
{
   for (unsigned i = 0; i < ATTRIBUTE_COUNT; i++)
      arrays[i] = (struct array){
         .size = i < GENERIC_COUNT ? 4 : kind_of(i)->sizes[i != ATTRIBUTE_SECONDARY_COLOR],
         .type = i == ATTRIBUTE_EDGE_FLAG ? GL_UNSIGNED_BYTE : GL_FLOAT,
         .normalized = kind_of(i)->normalized,
      };
}

/* ---- For draws ---- */

uint32_t readable_arrays(const struct context *gl)
{
   const struct array_set *set = &gl->vertex_arrays.bound->set;
   uint32_t readable = 0;
   FOREACH_BIT (i, set->enabled)
      readable |= (uint32_t)(set->arrays[i].buffer || set->arrays[i].pointer) << i;
   return readable;
}

void find_vertex_arrays(const struct context *gl, struct vertex_arrays *found)
{
   memcpy(found->arrays, gl->vertex_arrays.bound->set.arrays, sizeof found->arrays);
   found->enabled = readable_arrays(gl);
   if (found->enabled & 1u << ATTRIBUTE_GENERIC)
      found->enabled &= ~(1u << ATTRIBUTE_VERTEX);
}

static void select_on_host(struct context *gl, unsigned attribute)
{
   unsigned *unit = &gl->vertex_arrays.host.client_unit;
   if (attribute >= ATTRIBUTE_TEX_COORD && *unit != attribute - ATTRIBUTE_TEX_COORD)
      host.glClientActiveTexture(GL_TEXTURE0 + (*unit = attribute - ATTRIBUTE_TEX_COORD));
}

static void send_pointer(unsigned attribute, const struct array *array)
{
#define SEND(name, function, ...)                 \
   case ATTRIBUTE_##name:                         \
      host.function(__VA_ARGS__, array->pointer); \
      break
   switch (MIN2(attribute, ATTRIBUTE_TEX_COORD)) {
      SEND(VERTEX, glVertexPointer, array->size, array->type, array->stride);
      SEND(NORMAL, glNormalPointer, array->type, array->stride);
      SEND(COLOR, glColorPointer, array->size, array->type, array->stride);
      SEND(SECONDARY_COLOR, glSecondaryColorPointer, array->size, array->type, array->stride);
      SEND(FOG_COORD, glFogCoordPointer, array->type, array->stride);
      SEND(COLOR_INDEX, glIndexPointer, array->type, array->stride);
      SEND(EDGE_FLAG, glEdgeFlagPointer, array->stride);
      SEND(TEX_COORD, glTexCoordPointer, array->size, array->type, array->stride);
   default:
      host.glVertexAttribPointer(attribute, array->size, array->type, array->normalized,
                                 array->stride, array->pointer);
   }
#undef SEND
}

void send_array(struct context *gl, unsigned attribute, const struct array *array)
{
   struct array *sent = &gl->vertex_arrays.host.arrays[attribute], wanted = *array;
   unsigned *sent_serial = &gl->vertex_arrays.host.serials[attribute];
   unsigned serial = host_serial(gl, BUFFER_ARRAY, array->buffer);
   wanted.buffer = NULL;
   bool may_have_moved = array->buffer && !serial;
   if (!may_have_moved && serial == *sent_serial && same_array(sent, &wanted) &&
       (!array->buffer || array->buffer->is_on_host))
      return;
   wanted.pointer = host_address(gl, BUFFER_ARRAY, array->buffer, array->pointer);
   select_on_host(gl, attribute);
   send_pointer(attribute, &wanted);
   *sent = wanted;
   *sent_serial = serial;
}

void send_enabled_arrays(struct context *gl, uint32_t enabled)
{
   FOREACH_BIT (attribute, enabled ^ gl->vertex_arrays.host.enabled) {
      bool enables = enabled >> attribute & 1;
      select_on_host(gl, attribute);
      if (attribute < GENERIC_COUNT)
         (enables ? host.glEnableVertexAttribArray : host.glDisableVertexAttribArray)(attribute);
      else
         (enables ? host.glEnableClientState
                  : host.glDisableClientState)(kind_of(attribute)->enable);
   }
   gl->vertex_arrays.host.enabled = enabled;
   gl->generics.host_values_known &= ~enabled; /* drawing from an array leaves them undefined */
}

/* ---- Pointers ---- */

static void set_array(struct context *gl, unsigned attribute, struct array array)
{
   struct vertex_array *object = gl->vertex_arrays.bound;
   array.buffer = gl->buffers.bound[BUFFER_ARRAY];
   if (!require(gl, array.buffer || !array.pointer || !object->name, GL_INVALID_OPERATION))
      return;
   HOLD(object->set.arrays[attribute].buffer, array.buffer);
   object->set.arrays[attribute] = array;
}

static void set_conventional(struct context *gl, unsigned row, GLint size, GLenum type,
                             GLsizei stride, const void *pointer)
{
   const struct array_kind *kind = &kinds[row];
   bool has_size = size >= kind->sizes[0] && size <= kind->sizes[1];
   bool has_type = type - GL_BYTE <= GL_FIXED - GL_BYTE && kind->types >> (type - GL_BYTE) & 1;
   if (require(gl, has_size && stride >= 0, GL_INVALID_VALUE) &&
       require(gl, has_type, GL_INVALID_ENUM) && require(gl, exists(gl, row), GL_INVALID_OPERATION))
      set_array(gl, attribute_of(gl, row),
                (struct array){.size = size,
                               .type = type,
                               .stride = stride,
                               .normalized = kind->normalized,
                               .pointer = pointer});
}

void layer_glVertexPointer(struct context *gl, GLint size, GLenum type, GLsizei stride,
                           const void *pointer)
{
   set_conventional(gl, ATTRIBUTE_VERTEX, size, type, stride, pointer);
}

void layer_glNormalPointer(struct context *gl, GLenum type, GLsizei stride, const void *pointer)
{
   set_conventional(gl, ATTRIBUTE_NORMAL, 3, type, stride, pointer);
}

void layer_glColorPointer(struct context *gl, GLint size, GLenum type, GLsizei stride,
                          const void *pointer)
{
   set_conventional(gl, ATTRIBUTE_COLOR, size, type, stride, pointer);
}

void layer_glSecondaryColorPointer(struct context *gl, GLint size, GLenum type, GLsizei stride,
                                   const void *pointer)
{
   set_conventional(gl, ATTRIBUTE_SECONDARY_COLOR, size, type, stride, pointer);
}

void layer_glFogCoordPointer(struct context *gl, GLenum type, GLsizei stride, const void *pointer)
{
   set_conventional(gl, ATTRIBUTE_FOG_COORD, 1, type, stride, pointer);
}

void layer_glIndexPointer(struct context *gl, GLenum type, GLsizei stride, const void *pointer)
{
   set_conventional(gl, ATTRIBUTE_COLOR_INDEX, 1, type, stride, pointer);
}

void layer_glEdgeFlagPointer(struct context *gl, GLsizei stride, const void *pointer)
{
   set_conventional(gl, ATTRIBUTE_EDGE_FLAG, 1, GL_UNSIGNED_BYTE, stride, pointer);
}

void layer_glTexCoordPointer(struct context *gl, GLint size, GLenum type, GLsizei stride,
                             const void *pointer)
{
   set_conventional(gl, ATTRIBUTE_TEX_COORD, size, type, stride, pointer);
}

static bool is_generic_type(const struct context *gl, GLenum type)
{
   if (gl->embedded)
      return type_size(type) && type != GL_INT && type != GL_UNSIGNED_INT;
   return type_size(type) && type != GL_HALF_FLOAT_OES;
}

void layer_glVertexAttribPointer(struct context *gl, GLuint index, GLint size, GLenum type,
                                 GLboolean normalized, GLsizei stride, const void *pointer)
{
   if (require(gl, index < GENERIC_COUNT && size >= 1 && size <= 4 && stride >= 0,
               GL_INVALID_VALUE) &&
       require(gl, is_generic_type(gl, type), GL_INVALID_ENUM))
      set_array(gl, index,
                (struct array){.size = size,
                               .type = type,
                               .stride = stride,
                               .normalized = normalized,
                               .pointer = pointer});
}

/* ---- EXT_vertex_array, whose count of elements that will not change is a hint ---- */

void layer_glVertexPointerEXT(struct context *gl, GLint size, GLenum type, GLsizei stride,
                              GLsizei count, const void *pointer)
{
   if (require(gl, count >= 0, GL_INVALID_VALUE))
      layer_glVertexPointer(gl, size, type, stride, pointer);
}

void layer_glNormalPointerEXT(struct context *gl, GLenum type, GLsizei stride, GLsizei count,
                              const void *pointer)
{
   if (require(gl, count >= 0, GL_INVALID_VALUE))
      layer_glNormalPointer(gl, type, stride, pointer);
}

void layer_glColorPointerEXT(struct context *gl, GLint size, GLenum type, GLsizei stride,
                             GLsizei count, const void *pointer)
{
   if (require(gl, count >= 0, GL_INVALID_VALUE))
      layer_glColorPointer(gl, size, type, stride, pointer);
}

void layer_glIndexPointerEXT(struct context *gl, GLenum type, GLsizei stride, GLsizei count,
                             const void *pointer)
{
   if (require(gl, count >= 0, GL_INVALID_VALUE))
      layer_glIndexPointer(gl, type, stride, pointer);
}

void layer_glTexCoordPointerEXT(struct context *gl, GLint size, GLenum type, GLsizei stride,
                                GLsizei count, const void *pointer)
{
   if (require(gl, count >= 0, GL_INVALID_VALUE))
      layer_glTexCoordPointer(gl, size, type, stride, pointer);
}

void layer_glEdgeFlagPointerEXT(struct context *gl, GLsizei stride, GLsizei count,
                                const GLboolean *pointer)
{
   if (require(gl, count >= 0, GL_INVALID_VALUE))
      layer_glEdgeFlagPointer(gl, stride, pointer);
}

/* ---- Enables ---- */

static void set_enabled(struct context *gl, unsigned attribute, bool enabled)
{
   assign_bits(&gl->vertex_arrays.bound->set.enabled, 1u << attribute, enabled ? ~0u : 0);
}

bool set_array_enabled(struct context *gl, GLenum name, bool enabled)
{
   for (unsigned row = ATTRIBUTE_VERTEX; name && row < COUNT_OF(kinds); row++) {
      if (kinds[row].enable == name) {
         set_enabled(gl, attribute_of(gl, row), enabled);
         return true;
      }
   }
   return false;
}

void layer_glEnableClientState(struct context *gl, GLenum array)
{
   require(gl, set_array_enabled(gl, array, true), GL_INVALID_ENUM);
}

void layer_glDisableClientState(struct context *gl, GLenum array)
{
   require(gl, set_array_enabled(gl, array, false), GL_INVALID_ENUM);
}

void layer_glEnableVertexAttribArray(struct context *gl, GLuint index)
{
   if (require(gl, index < GENERIC_COUNT, GL_INVALID_VALUE))
      set_enabled(gl, index, true);
}

void layer_glDisableVertexAttribArray(struct context *gl, GLuint index)
{
   if (require(gl, index < GENERIC_COUNT, GL_INVALID_VALUE))
      set_enabled(gl, index, false);
}

void layer_glClientActiveTexture(struct context *gl, GLenum texture)
{
   if (require(gl, texture - GL_TEXTURE0 < gl->host.profile.texture_coords, GL_INVALID_ENUM))
      gl->vertex_arrays.client_unit = texture - GL_TEXTURE0;
}

/* OpenGL 2.1, table 2.5. */
void layer_glInterleavedArrays(struct context *gl, GLenum format, GLsizei stride,
                               const void *pointer)
{
   enum { PARTS = 4, BYTES = -4 };
   static const unsigned rows[PARTS] = {ATTRIBUTE_TEX_COORD, ATTRIBUTE_COLOR, ATTRIBUTE_NORMAL,
                                        ATTRIBUTE_VERTEX};
   static const signed char formats[][PARTS] = {
      {0, 0, 0, 2}, {0, 0, 0, 3}, {0, BYTES, 0, 2}, {0, BYTES, 0, 3}, {0, 3, 0, 3},
      {0, 0, 3, 3}, {0, 4, 3, 3}, {2, 0, 0, 3},     {4, 0, 0, 4},     {2, BYTES, 0, 3},
      {2, 3, 0, 3}, {2, 0, 3, 3}, {2, 4, 3, 3},     {4, 4, 3, 4},
   };
   if (!require(gl, stride >= 0, GL_INVALID_VALUE) ||
       !require(gl, format - GL_V2F < COUNT_OF(formats), GL_INVALID_ENUM))
      return;
   const signed char *sizes = formats[format - GL_V2F];
   GLsizei offsets[PARTS + 1] = {0};
   for (unsigned i = 0; i < PARTS; i++)
      offsets[i + 1] = offsets[i] + (sizes[i] == BYTES ? 4 : 4 * sizes[i]);
   for (unsigned row = ATTRIBUTE_SECONDARY_COLOR; row <= ATTRIBUTE_EDGE_FLAG; row++)
      set_enabled(gl, row, false);
   for (unsigned i = 0; i < PARTS; i++) {
      set_enabled(gl, attribute_of(gl, rows[i]), sizes[i]);
      if (sizes[i])
         set_conventional(gl, rows[i], sizes[i] == BYTES ? 4 : sizes[i],
                          sizes[i] == BYTES ? GL_UNSIGNED_BYTE : GL_FLOAT,
                          stride ? stride : offsets[PARTS],
                          (const void *)((uintptr_t)pointer + offsets[i]));
   }
}

/* These two are hints, and the host would lock the arrays of an earlier draw. */

void layer_glLockArraysEXT(struct context *gl, GLint first, GLsizei count)
{
   require(gl, first >= 0 && count > 0, GL_INVALID_VALUE);
}

void layer_glUnlockArraysEXT(struct context *gl)
{
   (void)gl;
}

/* ---- Queries ---- */

bool query_arrays(const struct context *gl, GLenum name, GLint *value)
{
   const struct array_set *set = &gl->vertex_arrays.bound->set;
   for (unsigned row = ATTRIBUTE_VERTEX; name && row < COUNT_OF(kinds); row++) {
      const struct array_kind *kind = &kinds[row];
      const struct array *array = &set->arrays[attribute_of(gl, row)];
      if (name == kind->enable)
         *value = (GLint)(set->enabled >> attribute_of(gl, row) & 1);
      else if (name == kind->buffer)
         *value = (GLint)name_of(array->buffer);
      else if (name == kind->stride)
         *value = array->stride;
      else if (name == kind->type)
         *value = (GLint)array->type;
      else if (name == kind->size)
         *value = array->size;
      else
         continue;
      return true;
   }
   return false;
}

bool query_array_enabled(const struct context *gl, GLenum name, GLint *value)
{
   for (unsigned row = ATTRIBUTE_VERTEX; row < COUNT_OF(kinds); row++)
      if (kinds[row].enable == name)
         return query_arrays(gl, name, value);
   return false;
}

bool query_array_pointer(const struct context *gl, GLenum name, void **pointer)
{
   for (unsigned row = ATTRIBUTE_VERTEX; name && row < COUNT_OF(kinds); row++) {
      if (kinds[row].pointer == name) {
         *pointer = (void *)gl->vertex_arrays.bound->set.arrays[attribute_of(gl, row)].pointer;
         return true;
      }
   }
   return false;
}
