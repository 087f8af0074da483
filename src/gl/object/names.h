/*
 * What textures, buffers, framebuffers, renderbuffers and queries have in common: a name, and a
 * life that lasts while that name, a binding or an attachment refers to them.
 */
#ifndef GL_OBJECT_NAMES_H
#define GL_OBJECT_NAMES_H

#include <GL/gl.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "gl/table.h"

struct context;
struct named;
struct share_group;

struct named_kind {
   /* Frees what the object owns, but not the object itself, nor the host's. May be NULL. */
   void (*finish)(struct named *object);
   /* Where the host's two functions are in struct host_functions. */
   size_t is_on_host, delete_on_host;
};

/* Each kind of object starts with one. */
struct named {
   const struct named_kind *kind;
   atomic_uint references;
   atomic_bool is_deleted;
   GLuint name;
   /* 0 while the host has no such object. Where it can be, it is `name`, which EGL images go by. */
   GLuint host_name;
   unsigned serial; /* tells it from an earlier object at the same address */
   struct share_group *group;
   struct named *next_retired;
};

/* All zero at first. */
struct names {
   struct table table;
   GLuint last;
};

/* With one reference, and `size` bytes that are otherwise zero. NULL after an error. */
void *create_object(struct context *gl, const struct named_kind *kind, size_t size, GLuint name);
/* Chooses the name by which the caller is about to make the host's object. */
void choose_host_name(struct named *object);

/* These accept NULL. The host's object waits for a context of its share group to be current. */
void *retain_object(void *object);
void release_object(void *released);
void free_retired_objects(struct share_group *group, bool context_current);

/* Puts a new reference to `object` in the place of the one that `holder` has. */
#define HOLD(holder, object) replace_object(&(holder), retain_object(object))
/* Likewise, but it takes over the caller's reference. */
void replace_object(void *holder, void *object);

static inline GLuint name_of(const void *object)
{
   return object ? ((const struct named *)object)->name : 0;
}

static inline GLuint host_name_of(const void *object)
{
   return object ? ((const struct named *)object)->host_name : 0;
}

/* As glGenTextures. */
void generate_names(struct context *gl, struct names *names, GLsizei count, GLuint *generated);
bool is_generated(struct context *gl, struct names *names, GLuint name);
bool names_object(struct context *gl, struct names *names, GLuint name);
/* A new reference, or NULL. */
void *find_object(struct context *gl, struct names *names, GLuint name);
/* Gives a new object its name, and returns it; or releases it and returns NULL after an error. */
void *name_object(struct context *gl, struct names *names, void *object);
/* As glDeleteTextures. `detach` takes each object out of the context's bindings. */
void delete_names(struct context *gl, struct names *names, GLsizei count, const GLuint *deleted,
                  void (*detach)(struct context *gl, void *object));
/* `last_step` may be NULL. */
void names_finish(struct names *names, void (*last_step)(struct named *object));

#endif
