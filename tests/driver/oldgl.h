/*
 * oldgl makes the installed Mesa look like an OpenGL 1.5 driver that has ARB_vertex_program and
 * ARB_fragment_program, and no GLSL. It is a libglvnd vendor that wraps Mesa's. A call to a
 * function that such a driver lacks ends the process. docs/testing.rst has the settings.
 */
#ifndef OLDGL_H
#define OLDGL_H

#include <GL/gl.h>
#include <GL/glext.h>
#include <stdbool.h>
#include <stddef.h>

#include "counters.h"
#include "util/macros.h"

#define EXPORT __attribute__((visibility("default")))

enum { STATUS_BAD_SETTING = 2, STATUS_MISSING_FUNCTION = 86 };
enum { NO_ENUM = 0xfffe }; /* draws GL_INVALID_ENUM from Mesa */

/* vendor.c */
extern void *(*mesa_proc)(const char *name);
/* Mesa's function, looked up once. */
#define MESA(type, name)           \
   ((type) __extension__({         \
      static void *_Atomic found;  \
      if (!found)                  \
         found = mesa_proc(#name); \
      (void *)found;               \
   }))
#define REAL(name) MESA(__typeof__(&name), name) /* NOLINT(bugprone-macro-parentheses) */
struct wrapper {
   const char *name;
   void *function;
};
/* The list ends with an empty one. A name also stands for itself with ARB or EXT. NULL if none. */
void *find_wrapper(const struct wrapper *wrappers, const char *name);

/* aliases.c */
void *find_aliasing_wrapper(const char *function);

/* projection.c */
/* The text to load in place of a fragment program's, to be freed; NULL if it has no TXP. */
char *spoil_projections(const char *source, size_t length);

/* features.c */
/* Reads the settings, and passes on what Mesa must know of them. */
void configure(void);
_Noreturn void refuse_setting(const char *variable);
/* The same driver with Mesa's own GLSL let through, to compare with. */
bool is_reference(void);
/* Whether the enums of missing features are refused. */
bool screens_enums(void);
const char *version_string(void);
const char *extension_string(void);
/* Whether the driver lists any of these, which spaces separate. */
bool has_extension(const char *names);
/* Where a function or an enum comes from. */
struct origin {
   int version; /* 14 for 1.4 */
   const char *extensions;
};
bool is_provided(struct origin origin);

/* traps.c */
/* What to call in place of a function that the driver lacks; NULL if it has it. */
void *find_trap(const char *function);

/* enums.c */
void find_missing_enums(void);
/* What to call in place of the function, so that it gets no enum of a missing feature. */
void *screen_function(const char *name, void *function);

/* memory.c and pbuffers.c */
extern atomic_long oldgl_counters[OLDGL_COUNTERS];
extern const struct wrapper memory_wrappers[], pbuffer_wrappers[];
/* Looked up in advance, since a lookup clears the error. */
extern int (*mesa_egl_error)(void);

/* measure.c */
struct usage {
   int total, alu, tex, indirections, temps, params;
};
void blank_comments(char *text);
/* Takes a valid program without comments, and cuts it up. Leaves `params` zero. */
struct usage measure_program(char *text);

/* chips.c */
/* Zero where Mesa's own limit applies. */
int chip_image_units(void);
void program_string(GLenum target, GLenum format, GLsizei length, const void *source);
void get_program(GLenum target, GLenum name, GLint *value);

#endif
