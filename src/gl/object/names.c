#include "gl/object/names.h"

#include <stdlib.h>

#include "gl/context.h"
#include "util/os.h"

/* ---- Objects ---- */

void *create_object(struct context *gl, const struct named_kind *kind, size_t size, GLuint name)
{
   static atomic_uint created;
   struct named *object = calloc(1, size);
   if (require(gl, object, GL_OUT_OF_MEMORY))
      *object = (struct named){
         .kind = kind, .references = 1, .name = name, .serial = ++created, .group = gl->group};
   return object;
}

#define HOST_FUNCTION(type, offset) (*(type *)((const char *)&host + (offset)))

void choose_host_name(struct named *object)
{
   name_test *is_taken = HOST_FUNCTION(name_test *, object->kind->is_on_host);
   bool is_free = object->name && !is_taken(object->name);
   object->host_name = is_free ? object->name : unused_host_name(is_taken);
}

static void free_object(struct named *object, bool context_current)
{
   if (object->host_name && context_current) {
      PFNGLDELETEBUFFERSPROC delete_on_host =
         HOST_FUNCTION(PFNGLDELETEBUFFERSPROC, object->kind->delete_on_host);
      delete_on_host(1, &object->host_name);
   }
   if (object->kind->finish)
      object->kind->finish(object);
   free(object);
}

void *retain_object(void *object)
{
   if (object)
      ((struct named *)object)->references++;
   return object;
}

void release_object(void *released)
{
   struct named *object = released;
   if (!object || --object->references)
      return;
   struct share_group *group = object->group;
   if (current_context && current_context->group == group) {
      free_object(object, true);
      return;
   }
   object->next_retired = group->retired_objects;
   while (!atomic_compare_exchange_weak(&group->retired_objects, &object->next_retired, object))
      continue;
}

void free_retired_objects(struct share_group *group, bool context_current)
{
   for (struct named *object; (object = atomic_exchange(&group->retired_objects, NULL));) {
      for (struct named *next; object; object = next) {
         next = object->next_retired;
         free_object(object, context_current);
      }
   }
}

void replace_object(void *holder, void *object)
{
   void *previous;
   memcpy(&previous, holder, sizeof previous);
   memcpy(holder, &object, sizeof object);
   release_object(previous);
}

/* ---- Names ---- */

struct name {
   table_key key;
   struct named *object; /* NULL until the name is first bound */
};

void generate_names(struct context *gl, struct names *names, GLsizei count, GLuint *generated)
{
   require(gl, count >= 0, GL_INVALID_VALUE);
   free_retired_objects(gl->group, true);
   lock_take(&gl->group->lock);
   for (GLsizei i = 0; generated && i < count; i++) {
      while (!++names->last || table_find(&names->table, names->last))
         continue;
      bool entered = table_enter(&names->table, names->last, sizeof(struct name));
      generated[i] = require(gl, entered, GL_OUT_OF_MEMORY) ? names->last : 0;
   }
   lock_release(&gl->group->lock);
}

bool is_generated(struct context *gl, struct names *names, GLuint name)
{
   lock_take(&gl->group->lock);
   bool found = table_find(&names->table, name);
   lock_release(&gl->group->lock);
   return found;
}

void *find_object(struct context *gl, struct names *names, GLuint name)
{
   lock_take(&gl->group->lock);
   const struct name *entry = table_find(&names->table, name);
   void *object = entry ? retain_object(entry->object) : NULL;
   lock_release(&gl->group->lock);
   return object;
}

bool names_object(struct context *gl, struct names *names, GLuint name)
{
   void *object = find_object(gl, names, name);
   bool found = object;
   release_object(object);
   return found;
}

/* Another thread may have bound the same name meanwhile, and then its object counts. */
void *name_object(struct context *gl, struct names *names, void *object)
{
   if (!object)
      return NULL;
   lock_take(&gl->group->lock);
   struct name *entry = table_enter(&names->table, name_of(object), sizeof *entry);
   if (entry && !entry->object)
      entry->object = retain_object(object);
   void *named = entry ? retain_object(entry->object) : NULL;
   lock_release(&gl->group->lock);
   release_object(object);
   require(gl, named, GL_OUT_OF_MEMORY);
   return named;
}

void delete_names(struct context *gl, struct names *names, GLsizei count, const GLuint *deleted,
                  void (*detach)(struct context *gl, void *object))
{
   require(gl, count >= 0, GL_INVALID_VALUE);
   for (GLsizei i = 0; deleted && i < count; i++) {
      lock_take(&gl->group->lock);
      const struct name *entry = table_find(&names->table, deleted[i]);
      struct named *object = entry ? entry->object : NULL;
      table_remove(&names->table, deleted[i]);
      lock_release(&gl->group->lock);
      if (object) {
         object->is_deleted = true;
         detach(gl, object);
         release_object(object);
      }
   }
}

void names_finish(struct names *names, void (*last_step)(struct named *object))
{
   for (struct name *entry; (entry = table_any(&names->table));) {
      if (entry->object && last_step)
         last_step(entry->object);
      release_object(entry->object);
      table_remove(&names->table, entry->key);
   }
}
