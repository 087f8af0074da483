/* Traps for the functions that neither the driver's version nor its extensions have. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "oldgl.h"

static void missing(const char *name)
{
   fprintf(stderr, "oldgl: %s was called, and this driver does not have it\n", name);
   _exit(STATUS_MISSING_FUNCTION);
}

#define NEWER(name, version, extensions) \
   static void missing_##name(void)      \
   {                                     \
      missing(#name);                    \
   }
#include "functions.inc"
#undef NEWER

/* Every GL function that is not part of OpenGL 1.1, sorted by name. */
static const struct newer {
   const char *name;
   struct origin origin;
   void (*trap)(void);
} newer[] = {
#define NEWER(name, version, extensions) {#name, {version, extensions}, missing_##name},
#include "functions.inc"
};

static int compare_newer(const void *name, const void *entry)
{
   return strcmp(name, ((const struct newer *)entry)->name);
}

void *find_trap(const char *function)
{
   const struct newer *entry =
      bsearch(function, newer, COUNT_OF(newer), sizeof *newer, compare_newer);
   return entry && !is_provided(entry->origin) ? entry->trap : NULL;
}
