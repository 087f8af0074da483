/* What every part of the compiler shares during one call of the public API. */
#ifndef COMPILER_COMPILER_H
#define COMPILER_COMPILER_H

#include <arbsl/arbsl.h>

#include "compiler/source.h"
#include "util/text.h"

/* Limits that keep any input within a 256 KB stack, and within seconds. */
enum {
   MAX_NESTING = 200,        /* brackets, statements, operands and calls inside one another */
   MAX_CHAIN = 10000,        /* operators in a row at one level: a + b + c + ... */
   MAX_TYPE_SIZE = 1 << 20,  /* components in one array or struct */
   MAX_TREE_NODES = 2000000, /* after inlining */
};

struct arbsl_log {
   VECTOR(struct arbsl_message) messages;
   struct text text;
   unsigned error_count;
   bool may_be_forgiven; /* by a lenient compile, which is not worth its time after a limit alone */
};

/* The log of a public object that is NULL. */
extern const struct arbsl_log out_of_memory_log;

struct compiler {
   struct arena *arena;   /* of the object being made */
   struct arena *scratch; /* freed when the call returns */
   struct arbsl_log *log; /* in `arena` */
   struct arbsl_trace trace;
   jmp_buf *escape;
   bool is_lenient;
};

/*
 * Runs `work` with `arena` and a scratch arena, and fills in `log`. Returns false if memory ran
 * out. Either way the caller owns `arena`, and must not allocate from it afterwards.
 */
bool compiler_run(struct arena *arena, struct arbsl_log *log, const struct arbsl_trace *trace,
                  void (*work)(struct compiler *c, void *data), void *data);

/* An error leaves `work` at once when the log has too many. */
void compiler_error(struct compiler *c, struct position at, const char *format, ...)
   PRINTF_LIKE(3, 4);
void compiler_warning(struct compiler *c, struct position at, const char *format, ...)
   PRINTF_LIKE(3, 4);
/* A fault that vendors' compilers forgive: an error, or a warning if the work is lenient. */
void compiler_tolerate(struct compiler *c, struct position at, const char *format, ...)
   PRINTF_LIKE(3, 4);
void compiler_verror(struct compiler *c, struct position at, const char *format, va_list arguments)
   PRINTF_LIKE(3, 0);
void compiler_vtolerate(struct compiler *c, struct position at, const char *format,
                        va_list arguments) PRINTF_LIKE(3, 0);
/* Logs an error and leaves `work`. */
_Noreturn void compiler_fail(struct compiler *c, struct position at, const char *format, ...)
   PRINTF_LIKE(3, 4);

static inline bool compiler_traces(const struct compiler *c, unsigned flags)
{
   return c->trace.flags & flags;
}

void compiler_trace(struct compiler *c, enum arbsl_stage stage, const char *title,
                    const char *text);

/* "vertex" or "fragment". */
const char *stage_name(enum arbsl_stage stage);

/* Copies a caller's struct that starts with its own size; what it lacks, or NULL, gives zeros. */
void read_options(void *copy, size_t size, const void *options);
/* For a struct that has grown since it was first released, with `first_size` bytes. */
void read_grown_options(void *copy, size_t size, size_t first_size, const void *options);

#endif
