/*
 * Shader and program objects, inside. An object and its name live while it has a holder: the name
 * itself until it is deleted, a program that it is attached to, a context that uses it, or a call
 * that is working on it. The namespace's lock guards only that, and a program's executable, so
 * threads compile and link side by side. As in GL, two threads must not change one object at once.
 */
#ifndef GL_SHADER_OBJECT_H
#define GL_SHADER_OBJECT_H

#include "gl/context.h"
#include "gl/shader/shader.h"

enum object_kind {
   SHADER_OBJECT = 1 << 0,
   PROGRAM_OBJECT = 1 << 1,
   ANY_OBJECT = SHADER_OBJECT | PROGRAM_OBJECT,
};

struct object {
   enum object_kind kind;
   GLuint name;
   struct shader_namespace *names;
   unsigned holders;
   atomic_bool deleted;
   char *log; /* NULL if it is empty */
};

/* One allocation. The strings lie end to end in `text`, with a NUL after the last. */
struct given_source {
   size_t count, length;
   int *lengths;
   char *text;
   const char *strings[];
};

struct shader_object {
   struct object base;
   enum arbsl_stage stage;
   struct given_source *source;          /* NULL before the first glShaderSource */
   struct given_source *compiled_source; /* the same, until glShaderSource is called again */
   struct arbsl_shader *compiled;        /* NULL unless the last compile succeeded */
};

struct bindings {
   struct arbsl_attribute_binding *items; /* which own their names */
   size_t count;
};

struct program_object {
   struct object base;
   struct shader_object **shaders;
   size_t shader_count;
   struct bindings attributes, outputs;
   struct executable *executable; /* NULL unless the last link succeeded */
   atomic_uint links;
   bool valid;
};

/* Gives a name to a copy of `initial`, which is `size` bytes long. 0 after an error. */
GLuint object_create(struct context *gl, const struct object *initial, size_t size);

/* The object, with one more holder; NULL and a GL error if the name is not of one of `kinds`. */
void *object_require(struct context *gl, GLuint name, enum object_kind kinds);
/* As object_require(), for a program whose last link succeeded. */
struct program_object *require_linked_program(struct context *gl, GLuint name);

void object_retain(struct object *object);
/* Accepts NULL. */
void object_release(struct object *object);

/* Marks a variable that points to an object of either kind, and releases it at the scope's end. */
#define HELD __attribute__((cleanup(object_release_variable)))
void object_release_variable(void *variable);

void object_set_log(struct context *gl, struct object *object, const char *text);

/* Whether a compile or link with that log is worth repeating leniently, for the log below. */
bool may_suggest_leniency(const struct arbsl_log *log);
void suggest_leniency(const struct arbsl_log *lenient_log);

/* As arbsl_compile(), with what the context and the debug variables ask for filled in. */
struct arbsl_shader *compile_for_context(const struct context *gl,
                                         struct arbsl_compile_options options);

#endif
