/* The conventional arrays, whose state the host keeps. */
#include <string.h>

#include "gl/context.h"

/* An array with no query for its size or type has `fixed_size`, and holds GLboolean. */
static const struct array_queries {
   GLenum enable, stride, buffer, pointer, type, size;
   GLint fixed_size;
   bool normalized;
} conventional[] = {
#define QUERIES(name)                                                             \
   GL_##name##_ARRAY, GL_##name##_ARRAY_STRIDE, GL_##name##_ARRAY_BUFFER_BINDING, \
      GL_##name##_ARRAY_POINTER
   [ATTRIBUTE_VERTEX] = {QUERIES(VERTEX), GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_SIZE},
   [ATTRIBUTE_NORMAL] = {QUERIES(NORMAL), GL_NORMAL_ARRAY_TYPE, .fixed_size = 3, true},
   [ATTRIBUTE_COLOR] = {QUERIES(COLOR), GL_COLOR_ARRAY_TYPE, GL_COLOR_ARRAY_SIZE, 0, true},
   [ATTRIBUTE_SECONDARY_COLOR] = {QUERIES(SECONDARY_COLOR), GL_SECONDARY_COLOR_ARRAY_TYPE,
                                  .fixed_size = 3, true},
   [ATTRIBUTE_FOG_COORD] = {QUERIES(FOG_COORD), GL_FOG_COORD_ARRAY_TYPE, .fixed_size = 1},
   [ATTRIBUTE_COLOR_INDEX] = {QUERIES(INDEX), GL_INDEX_ARRAY_TYPE, .fixed_size = 1},
   [ATTRIBUTE_EDGE_FLAG] = {QUERIES(EDGE_FLAG), .fixed_size = 1},
   [ATTRIBUTE_TEX_COORD] = {QUERIES(TEXTURE_COORD), GL_TEXTURE_COORD_ARRAY_TYPE,
                            GL_TEXTURE_COORD_ARRAY_SIZE},
#undef QUERIES
};

static const struct array_queries *queries_of(unsigned attribute)
{
   return &conventional[MIN2(attribute, ATTRIBUTE_TEX_COORD)];
}

static void find_array(const struct context *gl, unsigned attribute, bool if_enabled,
                       struct vertex_arrays *found)
{
   const struct array_queries *queries = queries_of(attribute);
   bool enabled = queries->enable && host.glIsEnabled(queries->enable);
   if (!queries->enable || (if_enabled && !enabled))
      return;
   void *pointer = NULL;
   host.glGetPointerv(queries->pointer, &pointer);
   GLint stride = host_integer(queries->stride);
   found->enabled |= (unsigned)enabled << attribute;
   found->arrays[attribute] = (struct array){
      .size = queries->size ? host_integer(queries->size) : queries->fixed_size,
      .type = queries->type ? host_integer(queries->type) : GL_UNSIGNED_BYTE,
      .stride = stride < 0 ? (uint16_t)stride : stride, /* Mesa answers from a GLshort */
      .normalized = queries->normalized,
      .buffer = bound_buffer(gl, queries->buffer),
      .pointer = pointer,
   };
}

static void find_conventional(const struct context *gl, bool if_enabled,
                              struct vertex_arrays *found)
{
   for (unsigned attribute = ATTRIBUTE_VERTEX; attribute < ATTRIBUTE_TEX_COORD; attribute++)
      find_array(gl, attribute, if_enabled, found);

   GLenum active = host_integer(GL_CLIENT_ACTIVE_TEXTURE);
   for (unsigned unit = 0; unit < gl->host.profile.texture_coords; unit++) {
      host.glClientActiveTexture(GL_TEXTURE0 + unit);
      find_array(gl, ATTRIBUTE_TEX_COORD + unit, if_enabled, found);
   }
   host.glClientActiveTexture(active);
}

void find_vertex_arrays(struct context *gl, struct vertex_arrays *found)
{
   found->enabled = readable_arrays(&gl->generics.own) << ATTRIBUTE_GENERIC;
   memcpy(&found->arrays[ATTRIBUTE_GENERIC], gl->generics.own.arrays,
          sizeof gl->generics.own.arrays);
   if (!gl->embedded)
      find_conventional(gl, true, found);
   found->conventional = found->enabled & ~0u << ATTRIBUTE_VERTEX;
   if (found->enabled & 1u << ATTRIBUTE_GENERIC)
      found->enabled &= ~(1u << ATTRIBUTE_VERTEX);
}

void init_conventional_arrays(struct vertex_arrays *arrays)
{
   *arrays = (struct vertex_arrays){0};
   for (unsigned attribute = ATTRIBUTE_VERTEX; attribute < ATTRIBUTE_COUNT; attribute++) {
      const struct array_queries *queries = queries_of(attribute);
      arrays->arrays[attribute] = (struct array){
         .size = queries->size ? 4 : queries->fixed_size,
         .type = queries->type ? GL_FLOAT : GL_UNSIGNED_BYTE,
         .normalized = queries->normalized,
      };
   }
}

void read_conventional_arrays(struct context *gl, struct vertex_arrays *arrays)
{
   arrays->enabled = 0;
   find_conventional(gl, false, arrays);
}

static void send_pointer(unsigned attribute, const struct array *array)
{
   host.glBindBuffer(GL_ARRAY_BUFFER, array->buffer);
#define SEND(name, function, ...)                 \
   case ATTRIBUTE_##name:                         \
      host.function(__VA_ARGS__, array->pointer); \
      break
   switch (attribute) {
      SEND(VERTEX, glVertexPointer, array->size, array->type, array->stride);
      SEND(NORMAL, glNormalPointer, array->type, array->stride);
      SEND(COLOR, glColorPointer, array->size, array->type, array->stride);
      SEND(SECONDARY_COLOR, glSecondaryColorPointer, array->size, array->type, array->stride);
      SEND(FOG_COORD, glFogCoordPointer, array->type, array->stride);
      SEND(COLOR_INDEX, glIndexPointer, array->type, array->stride);
      SEND(EDGE_FLAG, glEdgeFlagPointer, array->stride);
   default:
      host.glTexCoordPointer(array->size, array->type, array->stride, array->pointer);
   }
#undef SEND
}

void send_conventional_arrays(const struct vertex_arrays *sent, const struct vertex_arrays *arrays)
{
   unsigned changed = sent->enabled ^ arrays->enabled;
   for (unsigned attribute = ATTRIBUTE_VERTEX; attribute < ATTRIBUTE_COUNT; attribute++)
      if (!same_array(&sent->arrays[attribute], &arrays->arrays[attribute]))
         changed |= 1u << attribute;
   if (!changed)
      return;
   GLuint buffer = host_integer(GL_ARRAY_BUFFER_BINDING);
   GLenum active = host_integer(GL_CLIENT_ACTIVE_TEXTURE);
   FOREACH_BIT (attribute, changed) {
      if (attribute >= ATTRIBUTE_TEX_COORD)
         host.glClientActiveTexture(GL_TEXTURE0 + attribute - ATTRIBUTE_TEX_COORD);
      send_pointer(attribute, &arrays->arrays[attribute]);
      (arrays->enabled >> attribute & 1 ? host.glEnableClientState
                                        : host.glDisableClientState)(queries_of(attribute)->enable);
   }
   host.glClientActiveTexture(active);
   host.glBindBuffer(GL_ARRAY_BUFFER, buffer);
}

uint32_t enabled_conventional_arrays(uint32_t attributes)
{
   uint32_t enabled = 0;
   GLenum active = attributes >> ATTRIBUTE_TEX_COORD ? host_integer(GL_CLIENT_ACTIVE_TEXTURE) : 0;
   FOREACH_BIT (attribute, attributes) {
      if (attribute >= ATTRIBUTE_TEX_COORD)
         host.glClientActiveTexture(GL_TEXTURE0 + attribute - ATTRIBUTE_TEX_COORD);
      enabled |= (uint32_t)host.glIsEnabled(queries_of(attribute)->enable) << attribute;
   }
   if (active)
      host.glClientActiveTexture(active);
   return enabled;
}

void set_conventional_arrays(uint32_t attributes, bool enabled)
{
   GLenum active = attributes >> ATTRIBUTE_TEX_COORD ? host_integer(GL_CLIENT_ACTIVE_TEXTURE) : 0;
   FOREACH_BIT (attribute, attributes) {
      if (attribute >= ATTRIBUTE_TEX_COORD)
         host.glClientActiveTexture(GL_TEXTURE0 + attribute - ATTRIBUTE_TEX_COORD);
      (enabled ? host.glEnableClientState
               : host.glDisableClientState)(queries_of(attribute)->enable);
   }
   if (active)
      host.glClientActiveTexture(active);
}
