#include "gl/loader/loader.h"

#include <stdlib.h>

#include "gl/dispatch.h"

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

struct record {
   struct record *next;
   void *display, *handle;
   struct context *gl;
   unsigned references; /* from the list, and from a thread where it is current */
};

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

static struct record *find_record(const void *handle)
{
   struct record *record = records;
   while (record && record->handle != handle)
      record = record->next;
   return record;
}

/* Also finds the thread's context after its destruction. */
static struct record *find_usable_record(const void *handle)
{
   struct record *record = find_record(handle);
   return record || !current_record || current_record->handle != handle ? record : current_record;
}

static void release_record(struct record *record)
{
   if (record && !--record->references) {
      context_destroy(record->gl);
      free(record);
   }
}

bool loader_add_context(void *display, void *handle, void *shared_handle, enum context_flag flags)
{
   struct record *record = malloc(sizeof *record);
   lock_records();
   struct record *shared = find_record(shared_handle);
   struct context *gl = record ? context_create(shared ? shared->gl : NULL, flags) : NULL;
   if (gl) {
      *record = (struct record){records, display, handle, gl, .references = 1};
      records = record;
   } else {
      free(record);
   }
   unlock_records();
   return gl;
}

bool loader_is_embedded(void *handle)
{
   lock_records();
   struct record *record = find_usable_record(handle);
   bool embedded = record && record->gl->embedded;
   unlock_records();
   return embedded;
}

static void remove_records(const void *display, const void *handle)
{
   lock_records();
   for (struct record **link = &records, *record; (record = *link);) {
      if (record->display == display || record->handle == handle) {
         *link = record->next;
         release_record(record);
      } else {
         link = &record->next;
      }
   }
   unlock_records();
}

void loader_remove_context(void *handle)
{
   remove_records(NULL, handle);
}

void loader_remove_display(void *display)
{
   remove_records(display, NULL);
}

void loader_make_current(void *handle)
{
   context_make_current(NULL); /* the host has left it already, and it may be destroyed here */
   lock_records();
   struct record *record = find_usable_record(handle);
   struct context *gl = record ? record->gl : NULL;
   if (record != current_record) {
      if (record)
         record->references++;
      release_record(current_record);
      current_record = record;
   }
   unlock_records();
   context_make_current(gl);
}
