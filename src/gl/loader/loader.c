#include "gl/loader/loader.h"

#include <stdlib.h>

#include "gl/dispatch.h"
#include "gl/loader/pbuffers.h"

/* ---- Functions ---- */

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

void *loader_find_function(const char *name)
{
   gl_function entry = find_entry_point(name);
   if (entry) {
      static pthread_once_t once = PTHREAD_ONCE_INIT;
      pthread_once(&once, load_host);
      return entry;
   }
   void *function = host_lookup(name);
   for (const struct wrapper *wrapper = known_wrappers; function && wrapper->name; wrapper++)
      if (wrapper->function && !strcmp(name, wrapper->name))
         return wrapper->function;
   return function;
}

/* ---- Contexts ---- */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct record *records;
static _Thread_local struct record *current_record;

static void lock_records(void)
{
   pthread_mutex_lock(&lock);
}

static void unlock_records(void)
{
   pthread_mutex_unlock(&lock);
}

/* A child process may make contexts, whatever the parent's other threads were doing. */
static __attribute__((constructor)) void prepare_for_fork(void)
{
   pthread_atfork(lock_records, unlock_records, unlock_records);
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

bool loader_add_context(const struct record *made, void *shared_handle, enum context_flag flags)
{
   struct record *record = malloc(sizeof *record);
   if (!record)
      return false;
   *record = *made;
   record->surfaces = pbuffer_surfaces;
   lock_records();
   struct record *shared = find_record(shared_handle);
   bool added = (record->gl = context_create(shared ? shared->gl : NULL, flags, &record->surfaces));
   if (added) {
      record->next = records;
      records = record;
   } else {
      free(record);
   }
   unlock_records();
   return added;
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
   free_unused_records();
   unlock_records();
   context_make_current(record ? record->gl : NULL);
}
