#include "gl/debug/messages.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "gl/context.h"
#include "util/os.h"

/* ---- State ---- */

static void free_group(struct message_group *group)
{
   free(group->message.text);
   free(group->rules);
}

void messages_finish(struct messages *messages)
{
   for (unsigned i = 0; i < messages->logged; i++)
      free(messages->log[i].text);
   for (unsigned i = 0; i <= messages->depth; i++)
      free_group(&messages->groups[i]);
}

bool *message_switch(struct messages *messages, GLenum name)
{
   if (name != GL_DEBUG_OUTPUT)
      return name == GL_DEBUG_OUTPUT_SYNCHRONOUS ? &messages->synchronous : NULL;
   messages->unreported_error = GL_NO_ERROR; /* it is of a time when nobody listened */
   return &messages->enabled;
}

bool query_messages(struct messages *messages, GLenum name, GLint *value)
{
   switch (name) {
      ANSWER(GL_DEBUG_GROUP_STACK_DEPTH, messages->depth + 1);
      ANSWER(GL_DEBUG_LOGGED_MESSAGES, messages->logged);
      ANSWER(GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH,
             messages->logged ? strlen(messages->log->text) + 1 : 0);
      ANSWER(GL_DEBUG_OUTPUT, messages->enabled);
      ANSWER(GL_DEBUG_OUTPUT_SYNCHRONOUS, messages->synchronous);
      ANSWER(GL_MAX_DEBUG_GROUP_STACK_DEPTH, MAX_GROUP_DEPTH);
      ANSWER(GL_MAX_DEBUG_LOGGED_MESSAGES, MAX_LOGGED_MESSAGES);
      ANSWER(GL_MAX_DEBUG_MESSAGE_LENGTH, MAX_MESSAGE_SIZE);
      ANSWER(GL_MAX_LABEL_LENGTH, MAX_LABEL_SIZE);
   default:
      return false;
   }
}

void layer_glDebugMessageCallback(struct context *gl, GLDEBUGPROC callback, const void *userParam)
{
   gl->messages.callback = callback;
   gl->messages.user = userParam;
}

void layer_glGetPointerv(struct context *gl, GLenum pname, void **params)
{
   if (pname == GL_DEBUG_CALLBACK_FUNCTION)
      *params = (void *)gl->messages.callback;
   else if (pname == GL_DEBUG_CALLBACK_USER_PARAM)
      *params = (void *)gl->messages.user;
   else if (!query_array_pointer(gl, pname, params))
      host.glGetPointerv(pname, params);
}

/* ---- Rules ---- */

static bool covers_value(GLenum wide, GLenum narrow)
{
   return wide == GL_DONT_CARE || wide == narrow;
}

static bool covers(const struct message_rule *wide, const struct message_rule *narrow)
{
   return covers_value(wide->source, narrow->source) && covers_value(wide->type, narrow->type) &&
          covers_value(wide->severity, narrow->severity) &&
          (!wide->has_id || (narrow->has_id && wide->id == narrow->id));
}

static bool is_wanted(const struct message_group *group, const struct message *message)
{
   struct message_rule exact = {.source = message->source,
                                .type = message->type,
                                .severity = message->severity,
                                .id = message->id,
                                .has_id = true};
   for (size_t i = group->rule_count; i--;)
      if (covers(&group->rules[i], &exact))
         return group->rules[i].enabled;
   return message->severity != GL_DEBUG_SEVERITY_LOW;
}

static void add_rule(struct context *gl, struct message_rule rule)
{
   struct message_group *group = &gl->messages.groups[gl->messages.depth];
   struct message_rule *rules = reallocarray(group->rules, group->rule_count + 1, sizeof *rules);
   if (!require(gl, rules, GL_OUT_OF_MEMORY))
      return;
   size_t kept = 0;
   for (size_t i = 0; i < group->rule_count; i++)
      if (!covers(&rule, &rules[i]))
         rules[kept++] = rules[i];
   rules[kept] = rule;
   group->rules = rules;
   group->rule_count = kept + 1;
}

static bool is_type(GLenum type)
{
   return (type >= GL_DEBUG_TYPE_ERROR && type <= GL_DEBUG_TYPE_OTHER) ||
          (type >= GL_DEBUG_TYPE_MARKER && type <= GL_DEBUG_TYPE_POP_GROUP);
}

static bool is_severity(GLenum severity)
{
   return (severity >= GL_DEBUG_SEVERITY_HIGH && severity <= GL_DEBUG_SEVERITY_LOW) ||
          severity == GL_DEBUG_SEVERITY_NOTIFICATION;
}

void layer_glDebugMessageControl(struct context *gl, GLenum source, GLenum type, GLenum severity,
                                 GLsizei count, const GLuint *ids, GLboolean enabled)
{
   bool any_source = source == GL_DONT_CARE, any_type = type == GL_DONT_CARE;
   bool any_severity = severity == GL_DONT_CARE;
   bool named =
      (any_source || (source >= GL_DEBUG_SOURCE_API && source <= GL_DEBUG_SOURCE_OTHER)) &&
      (any_type || is_type(type)) && (any_severity || is_severity(severity));
   if (!require(gl, named, GL_INVALID_ENUM) || !require(gl, count >= 0, GL_INVALID_VALUE) ||
       !require(gl, !count || (!any_source && !any_type && any_severity), GL_INVALID_OPERATION))
      return;
   for (GLsizei i = 0; i < MAX2(count, 1); i++)
      add_rule(gl, (struct message_rule){.source = source,
                                         .type = type,
                                         .severity = severity,
                                         .id = count ? ids[i] : 0,
                                         .has_id = count,
                                         .enabled = enabled});
}

/* ---- Sending ---- */

static void deliver(struct messages *messages, struct message message)
{
   if (!messages->enabled || !is_wanted(&messages->groups[messages->depth], &message))
      return;
   if (messages->callback)
      messages->callback(message.source, message.type, message.id, message.severity,
                         strlen(message.text), message.text, messages->user);
   else if (messages->logged < MAX_LOGGED_MESSAGES && (message.text = strdup(message.text)))
      messages->log[messages->logged++] = message;
}

void send_message(struct context *gl, enum message_kind kind, const char *format, ...)
{
   static const struct message kinds[] = {
#define KIND(from, kind, weight)                                   \
   .source = GL_DEBUG_SOURCE_##from, .type = GL_DEBUG_TYPE_##kind, \
   .severity = GL_DEBUG_SEVERITY_##weight
      [MESSAGE_GL_ERROR] = {KIND(API, ERROR, HIGH)},
      [MESSAGE_SHADER_ERROR] = {KIND(SHADER_COMPILER, ERROR, HIGH)},
      [MESSAGE_SHADER_WARNING] = {KIND(SHADER_COMPILER, OTHER, MEDIUM)},
      [MESSAGE_FALLBACK] = {KIND(SHADER_COMPILER, PERFORMANCE, MEDIUM)},
      [MESSAGE_REFUSAL] = {KIND(SHADER_COMPILER, ERROR, HIGH)},
#undef KIND
   };
   if (!gl->messages.enabled)
      return;
   char text[MAX_MESSAGE_SIZE];
   va_list arguments;
   va_start(arguments, format);
   vsnprintf(text, sizeof text, format, arguments);
   va_end(arguments);
   struct message message = kinds[kind];
   message.id = kind;
   message.text = text;
   deliver(&gl->messages, message);
}

void report_compiler_log(struct context *gl, const struct arbsl_log *log)
{
   const char *line = arbsl_log_text(log);
   const struct arbsl_message *message;
   for (size_t i = 0; (message = arbsl_log_message(log, i)); i++) {
      int length = (int)strcspn(line, "\n");
      send_message(gl,
                   message->severity == ARBSL_ERROR ? MESSAGE_SHADER_ERROR : MESSAGE_SHADER_WARNING,
                   "%.*s", length, line);
      line += length + (line[length] != 0);
   }
}

void report_error(struct context *gl, const char *command)
{
   static const char *const names[] = {
      "INVALID_ENUM",
      "INVALID_VALUE",
      "INVALID_OPERATION",
      "STACK_OVERFLOW",
      "STACK_UNDERFLOW",
      "OUT_OF_MEMORY",
      "INVALID_FRAMEBUFFER_OPERATION",
   };
   if (!(gl->intercepts & INTERCEPT_PRIMITIVE))
      collect_host_errors(gl);
   unsigned index = gl->messages.unreported_error - GL_INVALID_ENUM;
   gl->messages.unreported_error = GL_NO_ERROR;
   if (index >= COUNT_OF(names))
      return;
   if (gl->messages.prints_errors)
      log_printf("arbsl: GL_%s in %s\n", names[index], command);
   send_message(gl, MESSAGE_GL_ERROR, "GL_%s in %s", names[index], command);
}

/* ---- The program's messages ---- */

GLsizei checked_length(struct context *gl, const GLchar *text, GLsizei length, GLsizei size)
{
   if (length < 0)
      length = strnlen(text, size);
   return require(gl, length < size, GL_INVALID_VALUE) ? length : -1;
}

/* Gives the message a copy of the text. False after an error. */
static bool accept_message(struct context *gl, struct message *message, const GLchar *text,
                           GLsizei length)
{
   bool named = (message->source == GL_DEBUG_SOURCE_APPLICATION ||
                 message->source == GL_DEBUG_SOURCE_THIRD_PARTY) &&
                is_type(message->type) && is_severity(message->severity);
   if (!require(gl, named, GL_INVALID_ENUM))
      return false;
   length = checked_length(gl, text, length, MAX_MESSAGE_SIZE);
   message->text = length < 0 ? NULL : strndup(length ? text : "", length);
   return length >= 0 && require(gl, message->text, GL_OUT_OF_MEMORY);
}

void layer_glDebugMessageInsert(struct context *gl, GLenum source, GLenum type, GLuint id,
                                GLenum severity, GLsizei length, const GLchar *buf)
{
   struct message message = {.source = source, .type = type, .severity = severity, .id = id};
   if (accept_message(gl, &message, buf, length))
      deliver(&gl->messages, message);
   free(message.text);
}

void layer_glPushDebugGroup(struct context *gl, GLenum source, GLuint id, GLsizei length,
                            const GLchar *message)
{
   struct messages *messages = &gl->messages;
   struct message sent = {.source = source,
                          .type = GL_DEBUG_TYPE_PUSH_GROUP,
                          .severity = GL_DEBUG_SEVERITY_NOTIFICATION,
                          .id = id};
   if (!require(gl, messages->depth + 1 < MAX_GROUP_DEPTH, GL_STACK_OVERFLOW) ||
       !accept_message(gl, &sent, message, length))
      return;
   const struct message_group *outer = &messages->groups[messages->depth];
   messages->groups[++messages->depth] = (struct message_group){.message = sent};
   for (size_t i = 0; i < outer->rule_count; i++)
      add_rule(gl, outer->rules[i]);
   deliver(messages, sent);
}

void layer_glPopDebugGroup(struct context *gl)
{
   if (!require(gl, gl->messages.depth, GL_STACK_UNDERFLOW))
      return;
   struct message_group group = gl->messages.groups[gl->messages.depth--];
   group.message.type = GL_DEBUG_TYPE_POP_GROUP;
   deliver(&gl->messages, group.message);
   free_group(&group);
}

static void store(GLuint *array, GLuint index, GLuint value)
{
   if (array)
      array[index] = value;
}

GLuint layer_glGetDebugMessageLog(struct context *gl, GLuint count, GLsizei bufSize,
                                  GLenum *sources, GLenum *types, GLuint *ids, GLenum *severities,
                                  GLsizei *lengths, GLchar *messageLog)
{
   struct messages *messages = &gl->messages;
   if (!require(gl, bufSize >= 0 || !messageLog, GL_INVALID_VALUE))
      return 0;
   GLuint taken = 0;
   for (GLsizei used = 0; taken < MIN2(count, messages->logged); taken++) {
      const struct message *message = &messages->log[taken];
      GLsizei size = strlen(message->text) + 1;
      if (messageLog && size > bufSize - used)
         break;
      if (messageLog)
         memcpy(messageLog + used, message->text, size);
      used += size;
      store(sources, taken, message->source);
      store(types, taken, message->type);
      store(ids, taken, message->id);
      store(severities, taken, message->severity);
      store((GLuint *)lengths, taken, size);
      free(message->text);
   }
   messages->logged -= taken;
   memmove(messages->log, messages->log + taken, messages->logged * sizeof *messages->log);
   return taken;
}
