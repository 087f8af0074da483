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

#include "util/macros.h"

enum { STATUS_BAD_SETTING = 2, STATUS_MISSING_FUNCTION = 86 };

/* vendor.c */
extern void *(*mesa_proc)(const char *name);
#define MESA(type, name) ((type)mesa_proc(#name))
struct wrapper {
   const char *name;
   void *function;
};
/* NULL if none has that name. */
void *find_wrapper(const struct wrapper *wrappers, size_t count, const char *name);

/* aliases.c */
void *find_aliasing_wrapper(const char *function);

/* projection.c */
/* The text to load in place of a fragment program's, to be freed; NULL if it has no TXP. */
char *spoil_projections(const char *source, size_t length);

/* features.c */
/* The same driver with Mesa's own GLSL let through, to compare with. */
bool is_reference(void);
/* Without the extensions that the oldest cards lack. */
bool is_bare(void);
const char *extension_string(void);
/* What to call in place of a function that the driver lacks; NULL if it has it. */
void *find_trap(const char *function);

/* measure.c */
struct usage {
   int total, alu, tex, indirections, temps, params;
};
void blank_comments(char *text);
/* Takes a valid program without comments, and cuts it up. Leaves `params` zero. */
struct usage measure_program(char *text);

/* chips.c */
enum { CHIP_IMAGE_UNITS = 16 };
/* NULL where Mesa's own limits apply. */
const struct usage *chip_limits(GLenum target);
void program_string(GLenum target, GLenum format, GLsizei length, const void *source);
void get_program(GLenum target, GLenum name, GLint *value);

#endif
