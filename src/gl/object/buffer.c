#include "gl/object/buffer.h"

#include <stdlib.h>

#include "gl/context.h"

static const struct {
   GLenum name, binding;
   enum feature feature;
} targets[BUFFER_TARGETS] = {
#define TARGET(target, needed)                                                                   \
   {                                                                                             \
      .name = GL_##target##_BUFFER, .binding = GL_##target##_BUFFER_BINDING, .feature = (needed) \
   }
   [BUFFER_UNPACK] = TARGET(PIXEL_UNPACK, FEATURE_PIXEL_BUFFERS),
   [BUFFER_PACK] = TARGET(PIXEL_PACK, FEATURE_PIXEL_BUFFERS),
   [BUFFER_ARRAY] = TARGET(ARRAY, FEATURE_BUFFERS),
   /* These two are the layer's alone, as GLSL is. */
   [BUFFER_COPY_READ] = TARGET(COPY_READ, FEATURE_GLSL),
   [BUFFER_COPY_WRITE] = TARGET(COPY_WRITE, FEATURE_GLSL),
   [BUFFER_INDICES] = TARGET(ELEMENT_ARRAY, FEATURE_BUFFERS),
#undef TARGET
};

/* ---- The host's side ---- */

static bool host_has_target(const struct context *gl, enum buffer_target target)
{
   return host_has(gl, FEATURE_BUFFERS) && host_has(gl, targets[target].feature);
}

unsigned host_serial(const struct context *gl, enum buffer_target target,
                     const struct buffer *buffer)
{
   return buffer && host_has_target(gl, target) ? buffer->named.serial : 0;
}

/* Returns the target's name. */
static GLenum bind_on_host(struct context *gl, enum buffer_target target, struct buffer *buffer)
{
   unsigned serial = host_serial(gl, target, buffer);
   if (serial && !buffer->named.host_name)
      choose_host_name(&buffer->named);
   if (gl->buffers.host_serials[target] != serial)
      host.glBindBuffer(targets[target].name, host_name_of(buffer));
   gl->buffers.host_serials[target] = serial;
   return targets[target].name;
}

/* A driver may place a buffer by the target that it is filled through. */
static GLenum bind_to_change(struct context *gl, enum buffer_target target, struct buffer *buffer)
{
   return bind_on_host(gl, host_has_target(gl, target) ? target : BUFFER_ARRAY, buffer);
}

void *host_address(struct context *gl, enum buffer_target target, struct buffer *buffer,
                   const void *offset)
{
   GLenum name = bind_on_host(gl, target, buffer);
   if (buffer && !host_has_target(gl, target)) {
      char *bytes = buffer_bytes(gl, buffer, 0, buffer->size);
      return bytes ? (void *)((uintptr_t)bytes + (uintptr_t)offset) : NULL;
   }
   if (buffer && !buffer->is_on_host)
      buffer->is_on_host =
         HOST_TRY(gl, glBufferData(name, (GLsizeiptr)buffer->size, buffer->bytes, buffer->usage));
   return (void *)offset;
}

/* ---- The layer's side ---- */

/* `data` may be NULL. */
static char *copy_bytes(struct context *gl, const void *data, size_t size)
{
   char *bytes = calloc(1, MAX2(size, 1));
   if (require(gl, bytes, GL_OUT_OF_MEMORY) && data)
      memcpy(bytes, data, size);
   return bytes;
}

/* Threads that only draw from a buffer may both come here. */
static char *fetch_copy(struct context *gl, struct buffer *buffer)
{
   char *bytes = copy_bytes(gl, NULL, buffer->size), *other = NULL;
   if (bytes && buffer->is_on_host)
      host.glGetBufferSubData(bind_on_host(gl, BUFFER_ARRAY, buffer), 0, (GLsizeiptr)buffer->size,
                              bytes);
   if (atomic_compare_exchange_strong(&buffer->bytes, &other, bytes))
      return bytes;
   free(bytes);
   return other;
}

char *buffer_bytes(struct context *gl, struct buffer *buffer, size_t offset, size_t size)
{
   const struct mapping *mapping = &buffer->mapping;
   if (mapping->is_hosts) { /* the host gives nothing but what is mapped */
      bool is_mapped =
         offset >= mapping->offset && offset + size <= mapping->offset + mapping->length;
      return require(gl, is_mapped, GL_INVALID_OPERATION)
                ? mapping->pointer + (offset - mapping->offset)
                : NULL;
   }
   char *bytes = buffer->bytes ? buffer->bytes : fetch_copy(gl, buffer);
   return bytes ? bytes + offset : NULL;
}

void note_written_bytes(struct context *gl, struct buffer *buffer, size_t offset, size_t size)
{
   if (buffer->is_on_host)
      host.glBufferSubData(bind_on_host(gl, BUFFER_ARRAY, buffer), (GLintptr)offset,
                           (GLsizeiptr)size, buffer->bytes + offset);
}

void note_packed_bytes(struct context *gl, struct buffer *buffer, size_t offset, size_t size)
{
   if (host_has_target(gl, BUFFER_PACK))
      free(atomic_exchange(&buffer->bytes, NULL));
   else
      note_written_bytes(gl, buffer, offset, size);
}

/* ---- Bindings ---- */

static void finish_buffer(struct named *object)
{
   free(((struct buffer *)object)->bytes);
}

static const struct named_kind buffer_kind = {
   .finish = finish_buffer,
   .is_on_host = offsetof(struct host_functions, glIsBuffer),
   .delete_on_host = offsetof(struct host_functions, glDeleteBuffers),
};

static struct buffer **binding_of(const struct context *gl, enum buffer_target target)
{
   return target == BUFFER_INDICES ? &gl->vertex_arrays.bound->set.indices
                                   : (struct buffer **)&gl->buffers.bound[target];
}

static bool find_target(struct context *gl, GLenum name, enum buffer_target *target)
{
   for (*target = 0; *target < BUFFER_TARGETS; ++*target)
      if (targets[*target].name == name)
         return true;
   return require(gl, false, GL_INVALID_ENUM);
}

/* NULL after an error. */
static struct buffer *find_bound(struct context *gl, GLenum name, enum buffer_target *target)
{
   if (!find_target(gl, name, target))
      return NULL;
   struct buffer *buffer = *binding_of(gl, *target);
   require(gl, buffer, GL_INVALID_OPERATION);
   return buffer;
}

void layer_glGenBuffers(struct context *gl, GLsizei n, GLuint *buffers)
{
   generate_names(gl, &gl->group->buffers, n, buffers);
}

GLboolean layer_glIsBuffer(struct context *gl, GLuint buffer)
{
   return names_object(gl, &gl->group->buffers, buffer);
}

static struct buffer *create_buffer(struct context *gl, GLuint name)
{
   struct buffer *buffer = create_object(gl, &buffer_kind, sizeof *buffer, name);
   if (buffer) {
      buffer->usage = GL_STATIC_DRAW;
      buffer->access = gl->embedded ? GL_WRITE_ONLY : GL_READ_WRITE;
   }
   return name_object(gl, &gl->group->buffers, buffer);
}

void layer_glBindBuffer(struct context *gl, GLenum target, GLuint buffer)
{
   enum buffer_target index;
   if (!find_target(gl, target, &index))
      return;
   struct buffer *object = buffer ? find_object(gl, &gl->group->buffers, buffer) : NULL;
   if (object || !buffer || (object = create_buffer(gl, buffer)))
      replace_object(binding_of(gl, index), object);
}

static bool unmap(struct context *gl, struct buffer *buffer);

/* Vertex array objects that are not bound keep it. */
static void detach_buffer(struct context *gl, void *buffer)
{
   unmap(gl, buffer);
   for (enum buffer_target target = 0; target < BUFFER_TARGETS; target++)
      if (*binding_of(gl, target) == buffer)
         replace_object(binding_of(gl, target), NULL);
   struct array *arrays = gl->vertex_arrays.bound->set.arrays;
   for (unsigned i = 0; i < ATTRIBUTE_COUNT; i++)
      if (arrays[i].buffer == buffer)
         replace_object(&arrays[i].buffer, NULL);
}

void layer_glDeleteBuffers(struct context *gl, GLsizei n, const GLuint *buffers)
{
   delete_names(gl, &gl->group->buffers, n, buffers, detach_buffer);
}

bool query_buffers(const struct context *gl, GLenum name, GLint *value)
{
   for (enum buffer_target target = 0; target < BUFFER_TARGETS; target++) {
      if (targets[target].binding == name) {
         *value = (GLint)name_of(*binding_of(gl, target));
         return true;
      }
   }
   return false;
}

void buffer_state_finish(struct buffer_state *state)
{
   for (size_t i = 0; i < COUNT_OF(state->bound); i++)
      release_object(state->bound[i]);
}

/* ---- Contents ---- */

static bool is_usage(GLenum usage)
{
   return usage >= GL_STREAM_DRAW && usage <= GL_DYNAMIC_COPY && usage % 4 != 3;
}

void layer_glBufferData(struct context *gl, GLenum target, GLsizeiptr size, const void *data,
                        GLenum usage)
{
   enum buffer_target index;
   struct buffer *buffer = find_bound(gl, target, &index);
   if (!buffer || !require(gl, size >= 0, GL_INVALID_VALUE) ||
       !require(gl, is_usage(usage), GL_INVALID_ENUM))
      return;
   unmap(gl, buffer);
   bool goes_to_host = buffer->is_on_host || host_has_target(gl, index);
   char *bytes = NULL;
   if ((buffer->bytes || !goes_to_host) && !(bytes = copy_bytes(gl, data, size)))
      return;
   if (goes_to_host &&
       !HOST_TRY(gl, glBufferData(bind_to_change(gl, index, buffer), size, data, usage))) {
      free(bytes);
      return;
   }
   free(atomic_exchange(&buffer->bytes, bytes));
   buffer->is_on_host = goes_to_host;
   buffer->size = size;
   buffer->usage = usage;
}

static bool check_range(struct context *gl, size_t whole, GLintptr offset, GLsizeiptr size)
{
   return require(gl, offset >= 0 && size >= 0 && (size_t)offset + size <= whole, GL_INVALID_VALUE);
}

/* NULL after an error. */
static struct buffer *find_range(struct context *gl, GLenum target, enum buffer_target *index,
                                 GLintptr offset, GLsizeiptr size)
{
   struct buffer *buffer = find_bound(gl, target, index);
   return buffer && check_range(gl, buffer->size, offset, size) &&
                require(gl, !buffer->mapping.pointer, GL_INVALID_OPERATION)
             ? buffer
             : NULL;
}

void layer_glBufferSubData(struct context *gl, GLenum target, GLintptr offset, GLsizeiptr size,
                           const void *data)
{
   enum buffer_target index;
   struct buffer *buffer = find_range(gl, target, &index, offset, size);
   if (!buffer || !size || !data)
      return;
   if (buffer->bytes)
      memcpy(buffer->bytes + offset, data, size);
   if (buffer->is_on_host)
      host.glBufferSubData(bind_to_change(gl, index, buffer), offset, size, data);
}

void layer_glGetBufferSubData(struct context *gl, GLenum target, GLintptr offset, GLsizeiptr size,
                              void *data)
{
   enum buffer_target index;
   struct buffer *buffer = find_range(gl, target, &index, offset, size);
   if (buffer && size && buffer->bytes)
      memcpy(data, buffer->bytes + offset, size);
   else if (buffer && size)
      host.glGetBufferSubData(bind_to_change(gl, index, buffer), offset, size, data);
}

void layer_glCopyBufferSubData(struct context *gl, GLenum readTarget, GLenum writeTarget,
                               GLintptr readOffset, GLintptr writeOffset, GLsizeiptr size)
{
   enum buffer_target index;
   struct buffer *from = find_range(gl, readTarget, &index, readOffset, size);
   struct buffer *to = from ? find_range(gl, writeTarget, &index, writeOffset, size) : NULL;
   if (to &&
       require(gl,
               from != to || readOffset + size <= writeOffset || writeOffset + size <= readOffset,
               GL_INVALID_VALUE))
      layer_glBufferSubData(gl, writeTarget, writeOffset, size,
                            buffer_bytes(gl, from, readOffset, size));
}

/* ---- Mapping: the layer's copy if there is one, for the host's may be slow to read ---- */

enum { READ_AND_WRITE = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT };

static void *map(struct context *gl, enum buffer_target target, struct buffer *buffer,
                 struct mapping mapping, bool is_range)
{
   GLenum access = GL_READ_ONLY + (mapping.access & READ_AND_WRITE) - 1;
   mapping.is_hosts = buffer->is_on_host && !buffer->bytes && (!is_range || gl->host.maps_ranges);
   if (!mapping.is_hosts)
      mapping.pointer = buffer_bytes(gl, buffer, mapping.offset, mapping.length);
   else if (is_range)
      mapping.pointer =
         host.glMapBufferRange(bind_to_change(gl, target, buffer), (GLintptr)mapping.offset,
                               (GLsizeiptr)mapping.length, mapping.access);
   else
      mapping.pointer = host.glMapBuffer(bind_to_change(gl, target, buffer), access);
   if (mapping.pointer) {
      buffer->mapping = mapping;
      buffer->access = access;
   }
   return mapping.pointer;
}

static bool unmap(struct context *gl, struct buffer *buffer)
{
   struct mapping mapping = buffer->mapping;
   buffer->mapping = (struct mapping){0};
   if (mapping.is_hosts)
      return host.glUnmapBuffer(bind_on_host(gl, BUFFER_ARRAY, buffer));
   if (mapping.access & GL_MAP_WRITE_BIT && !(mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT))
      note_written_bytes(gl, buffer, mapping.offset, mapping.length);
   return true;
}

void *layer_glMapBuffer(struct context *gl, GLenum target, GLenum access)
{
   enum buffer_target index;
   if (!require(gl, access >= GL_READ_ONLY && access <= GL_READ_WRITE, GL_INVALID_ENUM))
      return NULL;
   struct buffer *buffer = find_range(gl, target, &index, 0, 0);
   if (!buffer)
      return NULL;
   struct mapping mapping = {.length = buffer->size, .access = access - GL_READ_ONLY + 1};
   return map(gl, index, buffer, mapping, false);
}

void *layer_glMapBufferRange(struct context *gl, GLenum target, GLintptr offset, GLsizeiptr length,
                             GLbitfield access)
{
   enum {
      DISCARDS =
         GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT | GL_MAP_UNSYNCHRONIZED_BIT,
      KNOWN = READ_AND_WRITE | DISCARDS | GL_MAP_FLUSH_EXPLICIT_BIT,
   };
   enum buffer_target index;
   struct buffer *buffer = find_range(gl, target, &index, offset, length);
   bool makes_sense = length && access & READ_AND_WRITE &&
                      !(access & GL_MAP_READ_BIT && access & DISCARDS) &&
                      (access & GL_MAP_WRITE_BIT || !(access & GL_MAP_FLUSH_EXPLICIT_BIT));
   if (!buffer || !require(gl, !(access & ~KNOWN), GL_INVALID_VALUE) ||
       !require(gl, makes_sense, GL_INVALID_OPERATION))
      return NULL;
   struct mapping mapping = {.offset = offset, .length = length, .access = access};
   return map(gl, index, buffer, mapping, true);
}

void layer_glFlushMappedBufferRange(struct context *gl, GLenum target, GLintptr offset,
                                    GLsizeiptr length)
{
   enum buffer_target index;
   struct buffer *buffer = find_bound(gl, target, &index);
   if (!buffer ||
       !require(gl, buffer->mapping.access & GL_MAP_FLUSH_EXPLICIT_BIT, GL_INVALID_OPERATION) ||
       !check_range(gl, buffer->mapping.length, offset, length))
      return;
   if (buffer->mapping.is_hosts)
      host.glFlushMappedBufferRange(bind_to_change(gl, index, buffer), offset, length);
   else
      note_written_bytes(gl, buffer, buffer->mapping.offset + offset, length);
}

GLboolean layer_glUnmapBuffer(struct context *gl, GLenum target)
{
   enum buffer_target index;
   struct buffer *buffer = find_bound(gl, target, &index);
   return buffer && require(gl, buffer->mapping.pointer, GL_INVALID_OPERATION) && unmap(gl, buffer);
}

/* ---- Queries ---- */

static bool query_buffer(const struct buffer *buffer, GLenum name, GLint *value)
{
   switch (name) {
      ANSWER(GL_BUFFER_ACCESS, buffer->access);
      ANSWER(GL_BUFFER_ACCESS_FLAGS, buffer->mapping.access);
      ANSWER(GL_BUFFER_MAP_LENGTH, buffer->mapping.length);
      ANSWER(GL_BUFFER_MAP_OFFSET, buffer->mapping.offset);
      ANSWER(GL_BUFFER_MAPPED, buffer->mapping.pointer != NULL);
      ANSWER(GL_BUFFER_SIZE, MIN2(buffer->size, INT32_MAX));
      ANSWER(GL_BUFFER_USAGE, buffer->usage);
   default:
      return false;
   }
}

void layer_glGetBufferParameteriv(struct context *gl, GLenum target, GLenum pname, GLint *params)
{
   enum buffer_target index;
   const struct buffer *buffer = find_bound(gl, target, &index);
   if (buffer)
      require(gl, query_buffer(buffer, pname, params), GL_INVALID_ENUM);
}

void layer_glGetBufferPointerv(struct context *gl, GLenum target, GLenum pname, void **params)
{
   enum buffer_target index;
   const struct buffer *buffer = find_bound(gl, target, &index);
   if (buffer && require(gl, pname == GL_BUFFER_MAP_POINTER, GL_INVALID_ENUM))
      *params = buffer->mapping.pointer;
}
