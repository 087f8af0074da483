/* The display lists of a share group, by name. */
#include <stdlib.h>

#include "gl/context.h"
#include "util/os.h"

void list_release(struct list *list, bool context_current)
{
   if (!list || --list->references)
      return;
   for (size_t offset = 0; context_current && offset < list->size;) {
      const struct list_step *step = (const void *)(list->bytes + offset);
      if (step->host_list)
         host.glDeleteLists(step->host_list, 1);
      offset += step->size;
   }
   free(list->bytes);
   free(list);
}

void list_namespace_init(struct list_namespace *names)
{
   lock_init(&names->lock);
}

void list_namespace_finish(struct list_namespace *names)
{
   for (size_t i = 0; i < names->count; i++)
      list_release(names->entries[i].list, false);
   free(names->entries);
   lock_finish(&names->lock);
}

static struct list_namespace *lock_names(struct context *gl)
{
   lock_take(&gl->group->lists.lock);
   return &gl->group->lists;
}

/* The index of the first entry whose name is not below `name`. */
static size_t position(const struct list_namespace *names, uint64_t name)
{
   size_t low = 0, high = names->count;
   while (low < high) {
      size_t middle = low + (high - low) / 2;
      if (names->entries[middle].name < name)
         low = middle + 1;
      else
         high = middle;
   }
   return low;
}

static struct named_list *find_entry(const struct list_namespace *names, GLuint name)
{
   size_t index = position(names, name);
   return index < names->count && names->entries[index].name == name ? &names->entries[index]
                                                                     : NULL;
}

/* Gives unused names to empty lists, and returns the first. NULL if memory ran out. */
static struct named_list *add_entries(struct list_namespace *names, GLuint first, size_t count)
{
   if (names->count + count > names->capacity) {
      size_t capacity = MAX2(names->count + count, 2 * names->capacity);
      struct named_list *entries = reallocarray(names->entries, capacity, sizeof *entries);
      if (!entries)
         return NULL;
      names->entries = entries;
      names->capacity = capacity;
   }
   size_t index = position(names, first);
   struct named_list *added = &names->entries[index];
   memmove(added + count, added, (names->count - index) * sizeof *added);
   for (size_t i = 0; i < count; i++)
      added[i] = (struct named_list){.name = first + i};
   names->count += count;
   return added;
}

/* The first of `count` free names in a row, after all others if there is room; 0 for none. */
static GLuint find_free_names(const struct list_namespace *names, GLuint count)
{
   uint64_t limit = (uint64_t)UINT32_MAX + 1;
   for (size_t i = names->count; i--;) {
      if (limit - names->entries[i].name > count)
         return names->entries[i].name + 1;
      limit = names->entries[i].name;
   }
   return limit > count;
}

void list_store(struct context *gl, GLuint name, struct list *list)
{
   struct list_namespace *names = lock_names(gl);
   struct named_list *entry = find_entry(names, name);
   struct list *dropped = list;
   if (entry || (entry = add_entries(names, name, 1))) {
      dropped = entry->list;
      entry->list = list;
   } else {
      set_error(gl, GL_OUT_OF_MEMORY);
   }
   lock_release(&names->lock);
   list_release(dropped, true);
}

struct list *list_find(struct context *gl, GLuint name)
{
   struct list_namespace *names = lock_names(gl);
   struct named_list *entry = find_entry(names, name);
   struct list *list = entry ? entry->list : NULL;
   if (list)
      list->references++;
   lock_release(&names->lock);
   return list;
}

GLuint layer_glGenLists(struct context *gl, GLsizei range)
{
   if (!require(gl, range >= 0, GL_INVALID_VALUE) || !range)
      return 0;
   struct list_namespace *names = lock_names(gl);
   GLuint first = find_free_names(names, range);
   if (first && !add_entries(names, first, range)) {
      set_error(gl, GL_OUT_OF_MEMORY);
      first = 0;
   }
   lock_release(&names->lock);
   return first;
}

void layer_glDeleteLists(struct context *gl, GLuint list, GLsizei range)
{
   if (!require(gl, range >= 0, GL_INVALID_VALUE))
      return;
   struct list_namespace *names = lock_names(gl);
   size_t first = position(names, list), end = position(names, (uint64_t)list + range);
   for (size_t i = first; i < end; i++) {
      list_release(names->entries[i].list, true);
      forget_labels(gl, GL_DISPLAY_LIST, 1, &names->entries[i].name);
   }
   if (first < end)
      memmove(names->entries + first, names->entries + end,
              (names->count - end) * sizeof *names->entries);
   names->count -= end - first;
   lock_release(&names->lock);
}

GLboolean layer_glIsList(struct context *gl, GLuint list)
{
   struct list_namespace *names = lock_names(gl);
   bool found = find_entry(names, list);
   lock_release(&names->lock);
   return found;
}
