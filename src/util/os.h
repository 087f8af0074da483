/*
 * The boundary to the operating system, whose two sides are os/posix and os/windows. Text is UTF-8
 * on both. What C11 has is not repeated here: thread-local storage is _Thread_local, which MinGW
 * builds on TlsAlloc(), so that it works in a DLL on Windows XP. The few GNU functions that the
 * sources use are declared for Windows in os/windows/include.
 */
#ifndef UTIL_OS_H
#define UTIL_OS_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "util/macros.h"

/* They define struct lock, struct condition and struct once. All zero, each is ready for use. */
#ifdef _WIN32
#include "util/os/windows/types.h"
#else
#include "util/os/posix/types.h"
#endif

/* ---- Threads ---- */

/* A thread must not take a lock that it holds. */
void lock_init(struct lock *lock);
void lock_finish(struct lock *lock);
void lock_take(struct lock *lock);
void lock_release(struct lock *lock);

/* Releases the lock while it waits, and may return early. All must wait for the same thing. */
void condition_wait(struct condition *condition, struct lock *lock);
void condition_wake_one(struct condition *condition);

/* Every caller returns after the first one's call of the function has. */
void run_once(struct once *once, void (*function)(void));

/* The thread is detached, and takes none of the program's signals. */
bool start_thread(void (*body)(void *data), void *data);
/* Those that the process may use; at least 1. */
unsigned count_processors(void);
/* From some fixed moment. */
int64_t clock_nanoseconds(void);

/* ---- Processes ---- */

unsigned process_number(void);
/* Any of the three may be NULL. Windows never calls them. */
void on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));
/* main() calls it first. It gives the arguments as a shell would, and makes the streams binary. */
char **start_program(int *argc, char **argv);
/* A hint that all of this memory will soon be written, which saves a fault for each page. */
void prefault(void *bytes, size_t size);
/* The file of the running program, to free(); NULL on failure. */
char *program_path(void);

/* ---- Libraries ---- */

/* NULL on failure. Its names stay its own. */
void *library_open(const char *path);
void *library_find(void *library, const char *name);
void library_close(void *library);

/* ---- Settings and messages ---- */

/*
 * A variable such as ARBSL_DEBUG, from the environment, or else from the fallback. NULL if it is
 * unset or empty, or the process is setuid.
 */
const char *setting(const char *name);
/* Call it before any setting is read. What the function returns must last, or be NULL. */
void setting_set_fallback(const char *(*fallback)(const char *name));

/* The layer's messages and dumps, which go to the file ARBSL_LOG, or else to standard error. */
void log_printf(const char *format, ...) PRINTF_LIKE(1, 2);

/* ---- Paths and files. A failure leaves its cause in errno. Whole files are in file.h. ---- */

/* What follows the last separator. */
const char *path_name(const char *path);
bool path_is_absolute(const char *path);
/* Like strcmp(), but on Windows capitals of ASCII make no difference. */
int path_compare(const char *a, const char *b);
/* The absolute path of a file that exists, to free(); NULL on failure. */
char *path_resolve(const char *path);

struct file_status {
   bool is_regular;
   uint64_t device, number; /* together, the same for all paths to one file */
};

bool file_get_status(const char *path, struct file_status *status);

enum file_mode { FILE_TO_READ, FILE_TO_WRITE, FILE_TO_APPEND, FILE_TO_CREATE };

/* It is binary, and no child inherits it. FILE_TO_CREATE fails with EEXIST on one that exists. */
FILE *file_open(const char *path, enum file_mode mode);
/* Replaces what is at `to`. */
bool file_rename(const char *from, const char *to);
/* Leaves anything but a regular file alone, such as a link or a device. */
void file_remove(const char *path);
/* True also if the name is taken. */
bool folder_make(const char *path);

bool stream_is_terminal(FILE *stream);
/* Like fwrite(), but a Windows console shows the text rightly. */
void stream_write_text(FILE *stream, const char *text, size_t length);

/* It must not move while it is open. */
struct memory_stream {
   FILE *file;
   char *bytes; /* these two are valid once it is closed; the bytes have a NUL after them */
   size_t length;
};

bool memory_stream_open(struct memory_stream *stream);
/* After a success, the caller must free() the bytes. */
bool memory_stream_close(struct memory_stream *stream);

/* ---- Memory ---- */

/* The size is a multiple of the alignment. Only aligned_free() may take the result. */
void *aligned_allocate(size_t alignment, size_t size);
void aligned_free(void *bytes);

/* A copy of machine code that can run, and is not writable once it can. NULL if that is refused. */
void *executable_copy(const void *code, size_t size);
void executable_free(void *copy, size_t size);

#endif
