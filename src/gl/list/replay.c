/* glCallList and glCallLists. */
#include "gl/context.h"

static void call_list(struct context *gl, GLuint name)
{
   struct list *list = gl->list.depth < MAX_LIST_NESTING ? list_find(gl, name) : NULL;
   if (!list)
      return;
   gl->list.depth++;
   for (size_t offset = 0; offset < list->size;) {
      const struct list_step *step = (const void *)(list->bytes + offset);
      step->run(gl, step + 1);
      offset += step->size;
   }
   gl->list.depth--;
   list_release(list, true);
}

static void run_call_list(struct context *gl, const void *name)
{
   call_list(gl, *(const GLuint *)name);
}

void layer_glCallList(struct context *gl, GLuint list)
{
   if (is_recording(gl))
      list_record(gl, run_call_list, &list, sizeof list, NULL, 0, 0);
   if (is_executing(gl))
      call_list(gl, list);
}

struct calls {
   GLsizei count;
   GLenum type;
};

static bool is_big_endian(GLenum type)
{
   return type >= GL_2_BYTES && type <= GL_4_BYTES;
}

/* 0 for a type that names cannot have. */
static size_t name_size(GLenum type)
{
   if (is_big_endian(type))
      return 2 + type - GL_2_BYTES;
   return type > GL_FLOAT ? 0 : type_size(type);
}

static GLuint read_name(GLenum type, const GLubyte *bytes)
{
   GLuint name = 0;
   if (is_big_endian(type)) {
      for (size_t i = 0; i < name_size(type); i++)
         name = name << 8 | bytes[i];
   } else if (type == GL_INT || type == GL_UNSIGNED_INT) {
      memcpy(&name, bytes, sizeof name);
   } else {
      GLfloat value[4];
      read_array_element(&(struct array){1, type, .pointer = bytes}, 0, value);
      name = (int64_t)*value;
   }
   return name;
}

static void call_lists(struct context *gl, const struct calls *calls, const GLubyte *names)
{
   GLuint base = gl->list.base;
   for (GLsizei i = 0; i < calls->count; i++)
      call_list(gl, base + read_name(calls->type, names + i * name_size(calls->type)));
}

static void run_call_lists(struct context *gl, const void *arguments)
{
   const struct calls *calls = arguments;
   call_lists(gl, calls, (const GLubyte *)(calls + 1));
}

void layer_glCallLists(struct context *gl, GLsizei n, GLenum type, const void *lists)
{
   if (n < 0 || !name_size(type)) {
      set_error(gl, n < 0 ? GL_INVALID_VALUE : GL_INVALID_ENUM);
      return;
   }
   struct calls calls = {lists ? n : 0, type};
   if (is_recording(gl))
      list_record(gl, run_call_lists, &calls, sizeof calls, lists, n, name_size(type));
   if (is_executing(gl) && lists)
      call_lists(gl, &calls, lists);
}

void layer_glListBase(struct context *gl, GLuint base)
{
   gl->list.base = base;
}
