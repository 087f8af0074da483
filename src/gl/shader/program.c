/* Making program objects, preparing them for a link, and using them. */
#include <stdlib.h>
#include <string.h>

#include "gl/shader/object.h"
#include "util/os.h"

GLuint layer_glCreateProgram(struct context *gl)
{
   struct program_object program = {.base.kind = PROGRAM_OBJECT};
   return object_create(gl, &program.base, sizeof program);
}

/* ---- Attached shaders ---- */

/* The number of attached shaders if this is not one of them. */
static size_t attachment_index(const struct program_object *program,
                               const struct shader_object *shader)
{
   size_t i = 0;
   while (i < program->shader_count && program->shaders[i] != shader)
      i++;
   return i;
}

static GLenum attach(struct program_object *program, struct shader_object *shader)
{
   if (attachment_index(program, shader) < program->shader_count)
      return GL_INVALID_OPERATION;
   struct shader_object **shaders =
      reallocarray(program->shaders, program->shader_count + 1, sizeof *shaders);
   if (!shaders)
      return GL_OUT_OF_MEMORY;
   program->shaders = shaders;
   shaders[program->shader_count++] = shader;
   object_retain(&shader->base);
   return GL_NO_ERROR;
}

static GLenum attach_only_one(struct program_object *program, struct shader_object *shader)
{
   for (size_t i = 0; i < program->shader_count; i++)
      if (program->shaders[i]->stage == shader->stage)
         return GL_INVALID_OPERATION;
   return attach(program, shader);
}

static GLenum detach(struct program_object *program, struct shader_object *shader)
{
   size_t i = attachment_index(program, shader);
   if (i == program->shader_count)
      return GL_INVALID_OPERATION;
   for (program->shader_count--; i < program->shader_count; i++)
      program->shaders[i] = program->shaders[i + 1];
   object_release(&shader->base);
   return GL_NO_ERROR;
}

static void change_attachment(struct context *gl, GLuint program_name, GLuint shader_name,
                              GLenum (*change)(struct program_object *, struct shader_object *))
{
   HELD struct program_object *program = object_require(gl, program_name, PROGRAM_OBJECT);
   HELD struct shader_object *shader = object_require(gl, shader_name, SHADER_OBJECT);
   if (program && shader)
      set_error(gl, change(program, shader));
}

void layer_glAttachShader(struct context *gl, GLuint program, GLuint shader)
{
   change_attachment(gl, program, shader, gl->embedded ? attach_only_one : attach);
}

void layer_glDetachShader(struct context *gl, GLuint program, GLuint shader)
{
   change_attachment(gl, program, shader, detach);
}

/* ---- Bindings of attributes and outputs ---- */

static GLenum bind_name(struct bindings *bindings, const char *name, unsigned location,
                        unsigned limit)
{
   if (!strncmp(name, "gl_", strlen("gl_")))
      return GL_INVALID_OPERATION;
   if (location >= limit)
      return GL_INVALID_VALUE;
   for (size_t i = 0; i < bindings->count; i++) {
      if (!strcmp(bindings->items[i].name, name)) {
         bindings->items[i].location = location;
         return GL_NO_ERROR;
      }
   }
   struct arbsl_attribute_binding *items =
      reallocarray(bindings->items, bindings->count + 1, sizeof *items);
   if (!items)
      return GL_OUT_OF_MEMORY;
   bindings->items = items;
   char *copy = strdup(name);
   if (!copy)
      return GL_OUT_OF_MEMORY;
   items[bindings->count++] = (struct arbsl_attribute_binding){.name = copy, .location = location};
   return GL_NO_ERROR;
}

void layer_glBindAttribLocation(struct context *gl, GLuint program, GLuint index,
                                const GLchar *name)
{
   HELD struct program_object *object = object_require(gl, program, PROGRAM_OBJECT);
   if (object && name)
      set_error(gl,
                bind_name(&object->attributes, name, index, gl->language.limits.vertex_attribs));
}

void layer_glBindFragDataLocation(struct context *gl, GLuint program, GLuint color,
                                  const GLchar *name)
{
   HELD struct program_object *object = object_require(gl, program, PROGRAM_OBJECT);
   if (object && name)
      set_error(gl, bind_name(&object->outputs, name, color, gl->language.limits.draw_buffers));
}

/* ---- The program in use ---- */

/* Takes the result of the program's last link. After a failure the context keeps what it has. */
static void follow_link(struct shader_state *state)
{
   struct program_object *program = state->program;
   lock_take(&program->base.names->lock);
   struct executable *linked = executable_retain(program->executable);
   state->links = program->links;
   lock_release(&program->base.names->lock);
   if (linked) {
      executable_release(state->executable);
      state->executable = linked;
   }
}

struct executable *shader_state_executable(struct shader_state *state)
{
   if (state->program && state->links != state->program->links)
      follow_link(state);
   return state->executable;
}

unsigned shader_state_program_name(const struct shader_state *state)
{
   return state->program ? state->program->base.name : 0;
}

void shader_state_finish(struct shader_state *state)
{
   executable_release(state->executable);
   if (state->program)
      object_release(&state->program->base);
   *state = (struct shader_state){0};
}

void layer_glUseProgram(struct context *gl, GLuint program)
{
   struct shader_state next = {0};
   if (program) {
      next.program = object_require(gl, program, PROGRAM_OBJECT);
      if (!next.program)
         return;
      follow_link(&next);
      if (!next.executable) {
         shader_state_finish(&next);
         set_error(gl, GL_INVALID_OPERATION);
         return;
      }
   }
   shader_state_finish(&gl->shader);
   gl->shader = next;
}

GLhandleARB layer_glGetHandleARB(struct context *gl, GLenum pname)
{
   if (pname == GL_PROGRAM_OBJECT_ARB)
      return shader_state_program_name(&gl->shader);
   set_error(gl, GL_INVALID_ENUM);
   return 0;
}
