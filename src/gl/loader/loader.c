#include "gl/loader/loader.h"

#include <stdlib.h>

#include "gl/dispatch.h"
#include "gl/loader/pbuffers.h"
#include "util/os.h"

/* ---- Functions ---- */

void *loader_wrap_function(const struct wrapper *wrappers, const char *name, void *function)
{
   for (; function && wrappers->name; wrappers++)
      if (wrappers->function && !strcmp(name, wrappers->name))
         return wrappers->function;
   return function;
}

/* ---- Strings and fonts ---- */

const char *loader_keep_string(const char *text)
{
   static struct kept {
      struct kept *next;
      char text[];
   } * _Atomic first;

   struct kept *kept = first;
   while (kept && strcmp(kept->text, text))
      kept = kept->next;
   size_t size = strlen(text) + 1;
   if (!kept && (kept = malloc(sizeof *kept + size))) {
      memcpy(kept->text, text, size);
      kept->next = first;
      while (!atomic_compare_exchange_weak(&first, &kept->next, kept))
         continue;
   }
   return kept ? kept->text : NULL;
}

GLuint loader_begin_font(struct context *gl, GLsizei count)
{
   return require(gl, !gl->intercepts, GL_INVALID_OPERATION) ? host.glGenLists(count) : 0;
}

void loader_end_font(struct context *gl, GLuint host_base, GLuint base, GLsizei count)
{
   for (GLsizei i = 0; i < count; i++)
      list_adopt_bitmap(gl, base + i, host_base + i);
}

/* ---- Contexts ---- */

static struct lock lock;
static struct record *records;
static _Thread_local struct record *current_record;

static void lock_records(void)
{
   lock_take(&lock);
}

static void unlock_records(void)
{
   lock_release(&lock);
}

/* A child process may make contexts, whatever the parent's other threads were doing. */
static __attribute__((constructor)) void prepare_for_fork(void)
{
   on_fork(lock_records, unlock_records, unlock_records);
}

static __attribute__((destructor)) void report_at_exit(void)
{
   lock_records();
   for (const struct record *record = records; record; record = record->next)
      context_report(record->gl);
   unlock_records();
}

/* The host may give the handle of a destroyed context to a new one, which comes first. */
static struct record *find_record(const void *handle)
{
   struct record *record = records;
   while (record && (record->handle != handle || (record->destroyed && record != current_record)))
      record = record->next;
   return record;
}

static void free_unused_records(void)
{
   for (struct record **link = &records, *record; (record = *link);) {
      if (!record->destroyed || record->users) {
         link = &record->next;
         continue;
      }
      *link = record->next;
      context_destroy(record->gl);
      if (record->system->finish && !record->display_closed)
         record->system->finish(record);
      free(record);
   }
}

bool loader_add_context(const struct record *made, void *shared_handle)
{
   struct record *record = malloc(sizeof *record);
   if (!record)
      return false;
   *record = *made;
   record->surfaces = pbuffer_surfaces;
   lock_records();
   struct record *shared = find_record(shared_handle);
   record->gl = context_create(shared ? shared->gl : NULL, record->flags, &record->surfaces);
   bool added = record->gl;
   if (added) {
      record->next = records;
      records = record;
   } else {
      free(record);
   }
   unlock_records();
   return added;
}

struct record *loader_current_context(void)
{
   return current_record;
}

struct record *loader_find_context(void *handle)
{
   lock_records();
   struct record *record = find_record(handle);
   unlock_records();
   return record;
}

/* Once destroyed, a context cannot be moved, so it had better be on the program's surfaces. */
void loader_remove_context(void *handle)
{
   if (current_record && current_record->handle == handle)
      context_show_surfaces();
   lock_records();
   struct record *record = find_record(handle);
   if (record)
      record->destroyed = true;
   free_unused_records();
   unlock_records();
}

void loader_remove_display(void *display)
{
   if (current_record && current_record->display == display)
      context_show_surfaces();
   lock_records();
   for (struct record *record = records; record; record = record->next)
      if (record->display == display)
         record->destroyed = true;
   free_unused_records();
   for (struct record *record = records; record; record = record->next)
      if (record->display == display)
         record->display_closed = true;
   unlock_records();
}

/* The context keeps the surface for now, but could not return to it from a pbuffer. */
void loader_remove_surface(uintptr_t surface)
{
   struct drawables *drawables = current_record ? &current_record->drawables : NULL;
   if (drawables && (drawables->drawn == surface || drawables->read == surface)) {
      context_show_surfaces();
      *drawables = (struct drawables){0};
   }
}

void loader_make_current(void *handle, struct drawables drawables)
{
   context_make_current(NULL); /* the host has left it already, and it may be destroyed here */
   lock_records();
   struct record *record = find_record(handle);
   if (current_record)
      current_record->users--;
   if (record) {
      record->users++;
      record->was_current = true;
      record->drawables = drawables;
      record->entered = NULL;
   }
   current_record = record;
   struct context *gl = record ? record->gl : NULL;
   free_unused_records();
   unlock_records();
   context_make_current(gl);
}
