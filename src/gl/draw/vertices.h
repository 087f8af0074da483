/* Vertices that are given one value at a time: glBegin, glEnd and what may come between. */
#ifndef GL_DRAW_VERTICES_H
#define GL_DRAW_VERTICES_H

#include "gl/draw/generics.h"

/* The kinds below these are attributes, and set that attribute. */
enum event_kind {
   EVENT_BEGIN = ATTRIBUTE_COUNT,
   EVENT_END,
   EVENT_MATERIAL,
   EVENT_EVAL_COORD_1,
   EVENT_EVAL_COORD_2,
   EVENT_EVAL_POINT_1,
   EVENT_EVAL_POINT_2,
   EVENT_BAD_ENUM, /* never stored, like the next */
   EVENT_BAD_INDEX,
};

/* One command. */
struct event {
   uint16_t kind;
   uint16_t face, name; /* of a material; `name` is also the mode of EVENT_BEGIN */
   GLfloat value[4];
};

struct event_buffer {
   struct event *events;
   size_t count, capacity;
};

/* Whole primitives of one mode, and the events between them. */
struct vertices {
   const struct event *events;
   size_t count;
   unsigned generics; /* the generic attributes that they set */
   unsigned places;   /* of the conventional ones */
   GLuint host_list;  /* if not 0, a display list of the host with the same commands */
   bool evaluates;    /* some are glEvalCoord or glEvalPoint */
};

/* The one between glBegin and glEnd. */
struct primitive {
   GLenum mode;
   struct generic_map generics;  /* while the host is inside it too */
   struct event_buffer captured; /* while it is not */
};

static inline unsigned texture_coord_attribute(GLenum target)
{
   unsigned unit = target - GL_TEXTURE0;
   return unit < TEXTURE_COORD_COUNT ? ATTRIBUTE_TEX_COORD + unit : EVENT_BAD_ENUM;
}

static inline unsigned generic_attribute(GLuint index)
{
   return index < GENERIC_COUNT ? ATTRIBUTE_GENERIC + index : EVENT_BAD_INDEX;
}

/* A command of the program's: these record it, execute it, or both. */
void vertex_command(struct context *gl, unsigned kind, GLfloat x, GLfloat y, GLfloat z, GLfloat w);
void elements_command(struct context *gl, const struct vertex_arrays *arrays,
                      const struct elements *elements);

void execute_event(struct context *gl, const struct event *event);
/* Draws them, and leaves the current values as they would have. */
void execute_vertices(struct context *gl, GLenum mode, const struct vertices *vertices);

void push_event(struct context *gl, struct event_buffer *buffer, const struct event *event);
struct vertices buffered_vertices(const struct event_buffer *buffer);
/* As it is. Only send_events() keeps track of the host's current values. */
void send_event(const struct event *event);
void send_events(struct context *gl, const struct vertices *vertices,
                 const struct generic_map *map);

#endif
