/* The labels that a program gives its objects. */
#include "gl/context.h"
#include "util/os.h"

struct label {
   table_key key;
   char text[];
};

static table_key label_key(GLenum identifier, GLuint name)
{
   return (table_key)identifier << 32 | name;
}

static struct table *lock_labels(struct context *gl, GLenum identifier)
{
   lock_take(&gl->group->lock);
   bool shared = identifier != GL_VERTEX_ARRAY && identifier != GL_QUERY;
   return shared ? &gl->group->labels : &gl->labels;
}

void forget_labels(struct context *gl, GLenum identifier, GLsizei count, const GLuint *names)
{
   struct table *labels = lock_labels(gl, identifier);
   for (GLsizei i = 0; i < count; i++)
      table_remove(labels, label_key(identifier, names[i]));
   lock_release(&gl->group->lock);
}

static bool check_object(struct context *gl, GLenum identifier, GLuint name)
{
#define KIND(kind, exists) \
   case kind:              \
      return require(gl, exists, GL_INVALID_VALUE)
   switch (identifier) {
      KIND(GL_BUFFER, layer_glIsBuffer(gl, name));
      KIND(GL_DISPLAY_LIST, layer_glIsList(gl, name));
      KIND(GL_FRAMEBUFFER, layer_glIsFramebuffer(gl, name));
      KIND(GL_PROGRAM, layer_glIsProgram(gl, name));
      KIND(GL_QUERY, layer_glIsQuery(gl, name));
      KIND(GL_RENDERBUFFER, layer_glIsRenderbuffer(gl, name));
      KIND(GL_SHADER, layer_glIsShader(gl, name));
      KIND(GL_TEXTURE, layer_glIsTexture(gl, name));
      KIND(GL_VERTEX_ARRAY, layer_glIsVertexArray(gl, name));
   default:
      return require(gl, false, GL_INVALID_ENUM);
   }
#undef KIND
}

void layer_glObjectLabel(struct context *gl, GLenum identifier, GLuint name, GLsizei length,
                         const GLchar *label)
{
   if (!check_object(gl, identifier, name) ||
       (label && (length = checked_length(gl, label, length, MAX_LABEL_SIZE)) < 0))
      return;
   table_key key = label_key(identifier, name);
   struct table *labels = lock_labels(gl, identifier);
   table_remove(labels, key);
   struct label *entry = label ? table_enter(labels, key, sizeof *entry + length + 1) : NULL;
   if (label && require(gl, entry, GL_OUT_OF_MEMORY))
      memcpy(entry->text, label, length);
   lock_release(&gl->group->lock);
}

void layer_glGetObjectLabel(struct context *gl, GLenum identifier, GLuint name, GLsizei bufSize,
                            GLsizei *length, GLchar *label)
{
   if (!require(gl, bufSize >= 0, GL_INVALID_VALUE) || !check_object(gl, identifier, name))
      return;
   const struct label *entry = table_find(lock_labels(gl, identifier), label_key(identifier, name));
   const char *text = entry ? entry->text : "";
   bool copies = label && bufSize;
   size_t count = strnlen(text, copies ? bufSize - 1 : MAX_LABEL_SIZE);
   if (copies)
      *(char *)mempcpy(label, text, count) = '\0';
   lock_release(&gl->group->lock);
   if (length)
      *length = count;
}

/* These two are for sync objects, of which there are none. */

void layer_glObjectPtrLabel(struct context *gl, const void *ptr, GLsizei length,
                            const GLchar *label)
{
   (void)ptr, (void)length, (void)label;
   set_error(gl, GL_INVALID_VALUE);
}

void layer_glGetObjectPtrLabel(struct context *gl, const void *ptr, GLsizei bufSize,
                               GLsizei *length, GLchar *label)
{
   (void)ptr, (void)bufSize, (void)length, (void)label;
   set_error(gl, GL_INVALID_VALUE);
}
