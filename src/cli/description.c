/* Reads the STEM.json of a vertex program, for a fragment shader that is compiled against it. */
#include <jansson.h>
#include <limits.h>

#include "cli/compile.h"
#include "util/encoding.h"

typedef VECTOR(struct arbsl_arb_varying) varying_list;

static bool read_varying(struct arena *arena, json_t *object, struct arbsl_arb_varying *varying)
{
   const char *name, *type_name;
   json_int_t length = 0;
   json_t *list;
   if (json_unpack(object, "{s:s, s:s, s?I, s:o}", "name", &name, "type", &type_name, "length",
                   &length, "components", &list) != 0 ||
       length < 0 || length > INT_MAX || !json_is_array(list))
      return false;
   size_t count = json_array_size(list);
   const char **components = ARENA_ARRAY(arena, const char *, count);
   for (size_t i = 0; i < count; i++) {
      const json_t *component = json_array_get(list, i);
      if (json_is_string(component))
         components[i] = arena_strdup(arena, json_string_value(component));
      else if (!json_is_null(component))
         return false;
   }
   *varying = (struct arbsl_arb_varying){.name = arena_strdup(arena, name),
                                         .type_name = arena_strdup(arena, type_name),
                                         .length = (unsigned)length,
                                         .components = components,
                                         .component_count = count};
   return true;
}

static bool read_varyings(struct arena *arena, const json_t *array, varying_list *list)
{
   for (size_t i = 0; i < json_array_size(array); i++) {
      VECTOR_PUSH(arena, list, {0});
      if (!read_varying(arena, json_array_get(array, i), &VECTOR_LAST(list)))
         return false;
   }
   return true;
}

/* Returns what is wrong with it, or NULL. */
static const char *read_root(struct job *job, const json_t *root)
{
   const char *target = json_string_value(json_object_get(root, "target"));
   const json_t *varyings = json_object_get(root, "varyings");
   if (!target || strcmp(target, "arb") != 0 || !json_is_array(varyings))
      return "this is not the STEM.json of an ARB or NV program";
   if (!json_object_get(root, "vertex"))
      return "it describes no vertex program";
   varying_list list = {0};
   if (!read_varyings(job->arena, varyings, &list) ||
       !read_varyings(job->arena, json_object_get(root, "builtin_varyings"), &list))
      return "each varying needs a \"name\", a \"type\" and a list of \"components\"";
   struct arbsl_arb_varyings layout = {.size = sizeof layout,
                                       .list = list.items,
                                       .count = list.count,
                                       .keeps_builtins = !json_object_get(root, "fragment")};
   job->varyings = arena_copy(job->arena, &layout, sizeof layout);
   return NULL;
}

enum status read_description(struct job *job, const struct input *input)
{
   size_t length = input->length;
   const char *text = trim_text(input->text, &length);
   json_error_t error;
   json_t *root = json_loadb(text, length, 0, &error);
   if (!root) {
      fprintf(job->messages, "%s:%d:%d: error: this is not JSON: %s\n", input->name, error.line,
              error.column, error.text);
      return STATUS_USAGE;
   }
   const char *fault = read_root(job, root);
   json_decref(root);
   if (fault)
      fprintf(job->messages, "%s: error: %s\n", input->name, fault);
   return fault ? STATUS_USAGE : STATUS_OK;
}
