/* What the loaders share: the layer's contexts by the host's handles, and finding functions. */
#ifndef GL_LOADER_LOADER_H
#define GL_LOADER_LOADER_H

#include "gl/loader/record.h"

/* A window-system function of the host that the loader stands in front of. */
struct wrapper {
   const char *name;
   gl_function function; /* NULL if the loader only calls it */
   void *host_function;  /* the address of a function pointer */
};

/* Call it once, with the host vendor's getProcAddress. `wrappers` ends with an empty one. */
void loader_start(host_lookup_function *lookup, const struct wrapper *wrappers);
/* The layer's getProcAddress. */
void *loader_find_function(const char *name);

/* Of OpenGL, and not of a window system. */
static inline bool is_command_name(const char *name)
{
   return name[0] == 'g' && name[1] == 'l' && name[2] != 'X';
}

/* The wrapper for the host's function of that name, or else the function, which may be NULL. */
void *loader_wrap_function(const struct wrapper *wrappers, const char *name, void *function);

/* A copy that lasts, or NULL. Equal texts share one. */
const char *loader_keep_string(const char *text);

/* Names and values, in a list for the host, which is asked for no version in particular. */
enum { MOST_CONTEXT_ATTRIBUTES = 64 };

/* Whether the layer has a context of this version. OpenGL ES 1 is the host's. */
static inline bool offers_version(int major, int minor, bool embedded)
{
   return embedded ? major == 2 && minor == 0 : major < 2 || (major == 2 && minor <= 1);
}

/*
 * Puts a context of the layer on one that the host made. `made` has the first few fields, from
 * `system` to `own`. False if memory ran out.
 */
bool loader_add_context(const struct record *made, void *shared_handle);
/* NULL for a context that is left to the host. It lasts as long as the host's context does. */
struct record *loader_find_context(void *handle);
/* That of the thread's context, or NULL. */
struct record *loader_current_context(void);
/* Call these before the host's. A context that is current in some thread lives until it is not. */
void loader_remove_context(void *handle);
void loader_remove_display(void *display);
void loader_remove_surface(uintptr_t surface);
/* Call it after the host's, and context_leave() before. */
void loader_make_current(void *handle, struct drawables drawables);

/*
 * The host makes the lists of a bitmap font behind the layer's back. Let it make them from the name
 * that the first returns, unless that is 0, and then have the second give them the program's names.
 */
GLuint loader_begin_font(struct context *gl, GLsizei count);
void loader_end_font(struct context *gl, GLuint host_base, GLuint base, GLsizei count);

/*
 * For a list of the window system's calls that need the program's surfaces to be current. Each row
 * is X(result, name, (parameters), (arguments)), and `table` holds the host's functions.
 */
#define SHOWING_POINTER(result, name, parameters, arguments) result(GLAPIENTRY *name) parameters;
#define SHOWING_WRAPPER(table, result, name, parameters, arguments) \
   static result GLAPIENTRY showing_##name parameters               \
   {                                                                \
      context_show_surfaces();                                      \
      return table.name arguments;                                  \
   }

#endif
