/* The names of shader and program objects, and how long they live. */
#include "gl/shader/object.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "util/os.h"

enum { FIRST_CAPACITY = 64 };

/* Leaves alone the objects that it holds. */
static void free_bindings(struct bindings *bindings)
{
   for (size_t i = 0; i < bindings->count; i++)
      free((char *)bindings->items[i].name);
   free(bindings->items);
}

static void free_object(struct object *object)
{
   if (object->kind == SHADER_OBJECT) {
      struct shader_object *shader = (struct shader_object *)object;
      if (shader->compiled_source != shader->source)
         free(shader->compiled_source);
      free(shader->source);
      arbsl_shader_free(shader->compiled);
   } else {
      struct program_object *program = (struct program_object *)object;
      free_bindings(&program->attributes);
      free_bindings(&program->outputs);
      free(program->shaders);
      executable_release(program->executable);
   }
   free(object->log);
   free(object);
}

/* ---- Names ---- */

void shader_namespace_init(struct shader_namespace *names)
{
   *names = (struct shader_namespace){0};
}

void shader_namespace_finish(struct shader_namespace *names)
{
   for (unsigned i = 0; i < names->capacity; i++)
      if (names->objects[i])
         free_object(names->objects[i]);
   free(names->objects);
   lock_finish(&names->lock);
}

static bool grow(struct shader_namespace *names)
{
   if (names->capacity > INT_MAX / 2)
      return false;
   unsigned capacity = names->capacity ? 2 * names->capacity : FIRST_CAPACITY;
   struct object **objects = reallocarray(names->objects, capacity, sizeof *objects);
   if (!objects)
      return false;
   memset(objects + names->capacity, 0, (capacity - names->capacity) * sizeof *objects);
   names->objects = objects;
   names->capacity = capacity;
   return true;
}

/* Names go round a table that is at most half full, so a stale one seldom means a new object. */
static GLuint assign_name(struct shader_namespace *names, struct object *object)
{
   if (names->count >= names->capacity / 2 && !grow(names))
      return 0;
   do
      names->last = names->last % names->capacity + 1;
   while (names->objects[names->last - 1]);
   names->objects[names->last - 1] = object;
   names->count++;
   return object->name = names->last;
}

GLuint object_create(struct context *gl, const struct object *initial, size_t size)
{
   GLuint name = 0;
   struct object *object = malloc(size);
   if (object) {
      memcpy(object, initial, size);
      object->names = &gl->group->shaders;
      object->holders = 1;
      lock_take(&gl->group->shaders.lock);
      name = assign_name(&gl->group->shaders, object);
      lock_release(&gl->group->shaders.lock);
   }
   if (!name) {
      free(object);
      set_error(gl, GL_OUT_OF_MEMORY);
   }
   /* The name's last owner may have gone long after its deletion, with no context at hand. */
   forget_labels(gl, initial->kind == SHADER_OBJECT ? GL_SHADER : GL_PROGRAM, 1, &name);
   return name;
}

static GLenum hold(struct shader_namespace *names, GLuint name, enum object_kind kinds,
                   struct object **held)
{
   lock_take(&names->lock);
   struct object *object = name && name <= names->capacity ? names->objects[name - 1] : NULL;
   *held = object && (object->kind & kinds) ? object : NULL;
   if (*held)
      object->holders++;
   lock_release(&names->lock);
   return *held ? GL_NO_ERROR : object ? GL_INVALID_OPERATION : GL_INVALID_VALUE;
}

void *object_require(struct context *gl, GLuint name, enum object_kind kinds)
{
   struct object *object;
   set_error(gl, hold(&gl->group->shaders, name, kinds, &object));
   return object;
}

struct program_object *require_linked_program(struct context *gl, GLuint name)
{
   struct program_object *program = object_require(gl, name, PROGRAM_OBJECT);
   if (!program || program->executable)
      return program;
   object_release(&program->base);
   set_error(gl, GL_INVALID_OPERATION);
   return NULL;
}

/* ---- Holders ---- */

void object_retain(struct object *object)
{
   lock_take(&object->names->lock);
   object->holders++;
   lock_release(&object->names->lock);
}

void object_release(struct object *object)
{
   if (!object)
      return;
   struct shader_namespace *names = object->names;
   lock_take(&names->lock);
   bool last = --object->holders == 0;
   if (last) {
      names->objects[object->name - 1] = NULL;
      names->count--;
   }
   lock_release(&names->lock);
   if (!last)
      return;

   if (object->kind == PROGRAM_OBJECT) {
      struct program_object *program = (struct program_object *)object;
      for (size_t i = 0; i < program->shader_count; i++)
         object_release(&program->shaders[i]->base);
   }
   free_object(object);
}

void object_release_variable(void *variable)
{
   struct object *object;
   memcpy(&object, variable, sizeof object);
   object_release(object);
}

void object_set_log(struct context *gl, struct object *object, const char *text)
{
   free(object->log);
   object->log = *text ? strdup(text) : NULL;
   if (*text && !object->log)
      set_error(gl, GL_OUT_OF_MEMORY);
}

/* ---- Entry points ---- */

static void delete_object(struct context *gl, GLuint name, enum object_kind kinds)
{
   HELD struct object *object = name ? object_require(gl, name, kinds) : NULL;
   if (object && !atomic_exchange(&object->deleted, true))
      object_release(object);
}

void layer_glDeleteShader(struct context *gl, GLuint shader)
{
   delete_object(gl, shader, SHADER_OBJECT);
}

void layer_glDeleteProgram(struct context *gl, GLuint program)
{
   delete_object(gl, program, PROGRAM_OBJECT);
}

void layer_glDeleteObjectARB(struct context *gl, GLhandleARB obj)
{
   delete_object(gl, obj, ANY_OBJECT);
}

static bool is_object(struct context *gl, GLuint name, enum object_kind kind)
{
   HELD struct object *object = NULL;
   return hold(&gl->group->shaders, name, kind, &object) == GL_NO_ERROR;
}

GLboolean layer_glIsShader(struct context *gl, GLuint shader)
{
   return is_object(gl, shader, SHADER_OBJECT);
}

GLboolean layer_glIsProgram(struct context *gl, GLuint program)
{
   return is_object(gl, program, PROGRAM_OBJECT);
}
