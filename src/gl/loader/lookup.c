/* The getProcAddress of GLX and EGL. No name of a GL command leads past the layer. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "gl/dispatch.h"
#include "gl/loader/loader.h"
#include "gl/loader/unoffered.h"

static host_lookup_function *host_lookup;
static const struct wrapper *known_wrappers;

void loader_start(host_lookup_function *lookup, const struct wrapper *wrappers)
{
   host_lookup = lookup;
   known_wrappers = wrappers;
   for (; wrappers->name; wrappers++) {
      void *function = lookup(wrappers->name);
      memcpy(wrappers->host_function, &function, sizeof function);
   }
}

static void load_host(void)
{
   host_load(host_lookup);
}

/* ---- Commands that the layer lacks ---- */

static void refuse(const char *name)
{
   struct context *gl = current_context;
   WATCH_ERRORS(gl, name);
   set_error(gl, GL_INVALID_OPERATION);
}

void *refuse_or_find(const char *name, void *_Atomic *kept)
{
   if (current_context) {
      refuse(name);
      return NULL;
   }
   if (!*kept)
      *kept = host_lookup(name);
   return *kept;
}

/* The caller clears its own arguments away, so this serves for any. */
static intptr_t unknown_command(void)
{
   if (current_context)
      refuse("a command that OpenGL does not have");
   return 0;
}

static int compare_name(const void *name, const void *row)
{
   return strcmp(name, ((const struct unoffered_function *)row)->name);
}

static gl_function find_registered(const char *name)
{
   gl_function entry = find_entry_point(name);
   const struct unoffered_function *row =
      entry
         ? NULL
         : bsearch(name, unoffered_functions, unoffered_function_count, sizeof *row, compare_name);
   return row ? row->function : entry;
}

/*
 * Programs try a name with one suffix after another, such as glGenVertexArraysARB, and take the
 * first that is not NULL. With libglvnd none is.
 */
static gl_function find_without_suffix(const char *name)
{
   char stem[80];
   size_t length = strlen(name);
   while (length && isupper((unsigned char)name[length - 1]) &&
          !(name[length - 1] == 'D' && isdigit((unsigned char)name[length - 2])))
      length--;
   snprintf(stem, sizeof stem, "%.*s", (int)MIN2(length, sizeof stem - 1), name);
   return find_entry_point(stem);
}

void *loader_find_function(const char *name)
{
   if (!is_command_name(name))
      return loader_wrap_function(known_wrappers, name, host_lookup(name));
   static struct once once;
   run_once(&once, load_host);
   gl_function found = find_registered(name);
   if (!found)
      found = find_without_suffix(name);
   return found ? found : (gl_function)unknown_command;
}
