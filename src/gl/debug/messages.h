/* KHR_debug, which is the layer's own whatever the host has. */
#ifndef GL_DEBUG_MESSAGES_H
#define GL_DEBUG_MESSAGES_H

#include <arbsl/arbsl.h>

#include "gl/entry_points.h"
#include "util/macros.h"

enum {
   MAX_MESSAGE_SIZE = 1024,
   MAX_LOGGED_MESSAGES = 32,
   MAX_GROUP_DEPTH = 64,
   MAX_LABEL_SIZE = 256
};

/* The layer's own messages. The number is their ID. */
enum message_kind {
   MESSAGE_GL_ERROR = 1,
   MESSAGE_SHADER_ERROR,
   MESSAGE_SHADER_WARNING,
   MESSAGE_FALLBACK, /* a stage runs on the CPU */
   MESSAGE_REFUSAL,  /* a program cannot run at all */
};

struct message {
   GLenum source, type, severity;
   GLuint id;
   char *text;
};

/* What one glDebugMessageControl said of one ID, or of all. */
struct message_rule {
   GLenum source, type, severity; /* or GL_DONT_CARE */
   GLuint id;
   bool has_id, enabled;
};

struct message_group {
   struct message message;
   struct message_rule *rules; /* the last that applies counts */
   size_t rule_count;
};

struct messages {
   bool enabled, synchronous;
   bool prints_errors; /* by ARBSL_DEBUG */
   GLenum unreported_error;
   GLDEBUGPROC callback;
   const void *user;
   struct message log[MAX_LOGGED_MESSAGES];
   unsigned logged;
   struct message_group groups[MAX_GROUP_DEPTH];
   unsigned depth; /* the index of the current group */
};

/* ---- messages.c ---- */

void messages_finish(struct messages *messages);
/* What glEnable sets for this name; NULL if it is not debug output's. */
bool *message_switch(struct messages *messages, GLenum name);
bool query_messages(struct messages *messages, GLenum name, GLint *value);

void send_message(struct context *gl, enum message_kind kind, const char *format, ...)
   PRINTF_LIKE(3, 4);
void report_compiler_log(struct context *gl, const struct arbsl_log *log);
/* Sends the error, of the layer or of the host, that the command has just caused, if any. */
void report_error(struct context *gl, const char *command);
/* Of text whose `length` may be negative. -1, with the error set, unless it is below `size`. */
GLsizei checked_length(struct context *gl, const GLchar *text, GLsizei length, GLsizei size);

/* ---- labels.c ---- */

void forget_labels(struct context *gl, GLenum identifier, GLsizei count, const GLuint *names);

#endif
