#include "compiler/compiler.h"

#include <stdio.h>

#include "util/float_mode.h"

enum {
   WORK_ABANDONED = ARENA_EXHAUSTED + 1, /* what setjmp returns after an error that ends the work */
   MAX_ERRORS = 50,
   MAX_WARNINGS = 50,
   MAX_MESSAGE_LENGTH = 500,
};

const struct arbsl_log out_of_memory_log = {
   .messages = {.items =
                   (struct arbsl_message[]){{.severity = ARBSL_ERROR, .text = "out of memory"}},
                .count = 1},
   .text.bytes = "error: out of memory\n",
   .error_count = 1,
};

const char *arbsl_version(void)
{
   return ARBSL_VERSION;
}

bool arbsl_log_failed(const struct arbsl_log *log)
{
   return log->error_count > 0;
}

bool arbsl_log_may_be_forgiven(const struct arbsl_log *log)
{
   return log->may_be_forgiven;
}

const char *arbsl_log_text(const struct arbsl_log *log)
{
   return text_string(&log->text);
}

const struct arbsl_message *arbsl_log_message(const struct arbsl_log *log, size_t index)
{
   return index < log->messages.count ? &log->messages.items[index] : NULL;
}

/* Apart from compiler_run(), so that no local variable changes between setjmp and longjmp. */
static NOINLINE bool run_guarded(struct compiler *c, void (*work)(struct compiler *c, void *data),
                                 void *data)
{
   switch (setjmp(*c->escape)) {
   case 0:
      work(c, data);
      return true;
   case WORK_ABANDONED:
      return true;
   default:
      return false;
   }
}

static void report_full(struct compiler *c, void *data)
{
   (void)data;
   c->arena->reserved = c->scratch->reserved = 0; /* so that the message fits */
   compiler_fail(c, (struct position){0},
                 "the shader needs more than the limit of %d MB to compile", LARGEST_ARENA >> 20);
}

bool compiler_run(struct arena *arena, struct arbsl_log *log, const struct arbsl_trace *trace,
                  void (*work)(struct compiler *c, void *data), void *data)
{
   jmp_buf escape;
   struct arena scratch = {.escape = &escape, .partner = arena};
   struct compiler c = {.arena = arena, .scratch = &scratch, .log = log, .escape = &escape};
   if (trace)
      c.trace = *trace;
   *log = (struct arbsl_log){.text.arena = arena};

   /* Folding divides by zero, and neither it nor a literal may follow the caller's rounding. */
   struct exact_mode callers;
   exact_mode_enter(&callers);
   arena->escape = &escape;
   arena->partner = &scratch;
   bool had_memory = run_guarded(&c, work, data) ||
                     ((scratch.is_full || arena->is_full) && run_guarded(&c, report_full, NULL));
   arena->escape = NULL;
   arena->partner = NULL;
   exact_mode_leave(&callers);
   arena_free(&scratch);
   return had_memory;
}

/* A generated shader may be one enormous line, so its messages share a copy. */
static const char *copy_line(struct compiler *c, const struct source_location *place)
{
   size_t length = strnlen(place->line_text, place->line_length);
   VECTOR_FOREACH (message, &c->log->messages) {
      const char *line = message->source_line;
      if (line && strncmp(line, place->line_text, length) == 0 && !line[length])
         return line;
   }
   return arena_strndup(c->arena, place->line_text, length);
}

static void print_message(struct text *text, const struct arbsl_message *message)
{
   if (message->column && message->file)
      text_printf(text, "%s:%u:%u: ", message->file, message->line, message->column);
   else if (message->column)
      text_printf(text, "%u:%u:%u: ", message->string, message->line, message->column);
   text_printf(text, "%s: %s\n", message->severity == ARBSL_ERROR ? "error" : "warning",
               message->text);
}

static PRINTF_LIKE(4, 0) void add_message(struct compiler *c, enum arbsl_severity severity,
                                          struct position at, const char *format, va_list arguments)
{
   char text[MAX_MESSAGE_LENGTH];
   if (vsnprintf(text, sizeof text, format, arguments) >= (int)sizeof text)
      memcpy(text + sizeof text - sizeof "...", "...", sizeof "...");

   struct arbsl_message message = {.severity = severity, .text = arena_strdup(c->arena, text)};
   if (at.source) {
      struct source_location place = source_locate(at);
      message.file = at.source->name ? arena_strdup(c->arena, at.source->name) : NULL;
      message.string = place.string;
      message.line = place.line;
      message.column = place.column;
      message.source_line = copy_line(c, &place);
   }
   VECTOR_PUSH(c->arena, &c->log->messages, message);
   print_message(&c->log->text, &message);
   c->log->error_count += severity == ARBSL_ERROR;
}

void compiler_verror(struct compiler *c, struct position at, const char *format, va_list arguments)
{
   if (c->log->error_count == MAX_ERRORS)
      compiler_fail(c, at, "stopping after %d errors", MAX_ERRORS);
   c->log->may_be_forgiven = true;
   add_message(c, ARBSL_ERROR, at, format, arguments);
}

void compiler_error(struct compiler *c, struct position at, const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   compiler_verror(c, at, format, arguments);
   va_end(arguments);
}

void compiler_warning(struct compiler *c, struct position at, const char *format, ...)
{
   if (c->log->messages.count - c->log->error_count == MAX_WARNINGS)
      return;
   va_list arguments;
   va_start(arguments, format);
   add_message(c, ARBSL_WARNING, at, format, arguments);
   va_end(arguments);
}

/* A shader may repeat one such fault on every line, and the warnings would hide the others. */
void compiler_vtolerate(struct compiler *c, struct position at, const char *format,
                        va_list arguments)
{
   char text[MAX_MESSAGE_LENGTH + 1];
   vsnprintf(text, sizeof text, format, arguments);
   VECTOR_FOREACH (message, &c->log->messages)
      if (c->is_lenient && !strcmp(message->text, text))
         return;
   (c->is_lenient ? compiler_warning : compiler_error)(c, at, "%s", text);
}

void compiler_tolerate(struct compiler *c, struct position at, const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   compiler_vtolerate(c, at, format, arguments);
   va_end(arguments);
}

_Noreturn void compiler_fail(struct compiler *c, struct position at, const char *format, ...)
{
   va_list arguments;
   va_start(arguments, format);
   add_message(c, ARBSL_ERROR, at, format, arguments);
   va_end(arguments);
   longjmp(*c->escape, WORK_ABANDONED);
}

void compiler_trace(struct compiler *c, enum arbsl_stage stage, const char *title, const char *text)
{
   if (c->trace.write)
      c->trace.write(c->trace.user, stage, title, text);
}

const char *stage_name(enum arbsl_stage stage)
{
   return stage == ARBSL_STAGE_VERTEX ? "vertex" : "fragment";
}

void read_grown_options(void *copy, size_t size, size_t first_size, const void *options)
{
   memset(copy, 0, size);
   if (!options)
      return;
   size_t given = *(const size_t *)options;
   memcpy(copy, options, given ? MIN2(size, given) : first_size);
}

void read_options(void *copy, size_t size, const void *options)
{
   read_grown_options(copy, size, size, options);
}
