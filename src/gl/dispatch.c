#include "gl/dispatch.h"

#include <stdlib.h>
#include <string.h>

static int compare_name(const void *name, const void *entry)
{
   return strcmp(name, ((const struct entry_point *)entry)->name);
}

gl_function find_entry_point(const char *name)
{
   const struct entry_point *entry =
      bsearch(name, entry_points, entry_point_count, sizeof *entry, compare_name);
   return entry ? entry->function : NULL;
}

bool admit_intercepted_host_command(struct context *gl, bool listed)
{
   if (!outside_primitive(gl))
      return false;
   return !listed || !is_recording(gl) || list_open_segment(gl);
}

void call_through_hook(struct context *gl, host_call_hook *hook, const struct host_call *call,
                       bool listed)
{
   if (!admit_unlisted_command(gl))
      return;
   if (listed && is_recording(gl))
      list_record_hooked(gl, hook, call);
   if (!listed || is_executing(gl))
      hook(gl, call);
}
