/*
 * Display lists. A list is compiled before it is known which program will draw it, so the layer
 * records and replays its own commands, and all vertices. The commands between those go into lists
 * of the host, called segments here, which spares the layer from knowing what they point to.
 */
#ifndef GL_LIST_LIST_H
#define GL_LIST_LIST_H

#include <stdatomic.h>

#include "gl/command.h"
#include "gl/draw/vertices.h"
#include "util/os.h"

enum { MAX_LIST_NESTING = 64 };

/* A struct list_step and its arguments, then the next. It does not change once it has a name. */
struct list {
   atomic_uint references;
   char *bytes;
   size_t size, capacity;
};

struct list_step {
   command_function *run;
   uint32_t size;    /* with the arguments */
   GLuint host_list; /* that goes when the list does, or 0 */
};

struct list_namespace {
   struct lock lock;
   struct named_list {
      GLuint name;
      struct list *list; /* NULL for an empty one */
   } * entries;          /* sorted by name */
   size_t count, capacity;
};

struct list_state {
   GLuint base;
   unsigned depth; /* of glCallList */

   /* From glNewList to glEndList; else zero. */
   GLuint name;
   GLenum mode;
   struct list *open;
   bool segment_open;

   /* Vertex commands that are gathered to become one step. */
   struct event_buffer batch;
   GLenum batch_mode;
   bool batch_begins, batch_broken, in_primitive;
};

/* ---- names.c ---- */

void list_namespace_init(struct list_namespace *names);
void list_namespace_finish(struct list_namespace *names);
/* Takes over the reference to `list`. */
void list_store(struct context *gl, GLuint name, struct list *list);
/* A new reference, or NULL. */
struct list *list_find(struct context *gl, GLuint name);
/* Accepts NULL. The host's lists go too if a context of the share group is current. */
void list_release(struct list *list, bool context_current);

/* ---- record.c ---- */

void list_state_finish(struct list_state *state);
/* `run` gets a copy of the arguments, and after it a copy of the array. */
void list_record(struct context *gl, command_function *run, const void *arguments, size_t size,
                 const void *array, GLsizei count, size_t element_size);
void list_record_event(struct context *gl, const struct event *event);
void list_record_hooked(struct context *gl, host_call_hook *hook, const struct host_call *call);
/* From now on the host compiles what it is given. False after an error. */
bool list_open_segment(struct context *gl);
void list_close_segment(struct context *gl);
/* Defines a list that draws by calling one of the host's, which it then owns. */
void list_adopt_bitmap(struct context *gl, GLuint name, GLuint host_list);

#endif
