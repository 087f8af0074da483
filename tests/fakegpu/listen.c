/* The drivers complain on standard error, and count instructions through KHR_debug. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "judge.h"
#include "util/macros.h"

enum { I915_WORDS_PER_INSTRUCTION = 3, I915_INDIRECTIONS = 4 };

/* The most telling come first. */
static const char *const complaints[] = {
   "Too many ALU", "Too many texture indirections", "Too many constants", "Not a native swizzle",
   "dummy shader", "draws will be skipped",         "unassigned",         "out of temps",
   "MESA: error",
};

static struct {
   int errors, capture;
   void *callback, *user;
   bool was_enabled;
} saved;

/* The number before a word; -1 if there is no such word. */
static int number_before(const char *text, const char *word)
{
   const char *at = strstr(text, word);
   if (!at)
      return -1;
   const char *space = memrchr(text, ' ', at - text);
   return (int)strtol(space ? space : text, NULL, 10);
}

static void GLAPIENTRY hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                            const char *text, const void *user)
{
   (void)source, (void)type, (void)id, (void)severity, (void)length;
   struct verdict *verdict = (struct verdict *)user;
   int count = number_before(text, " inst,"), indirections = number_before(text, " tex_indirect");
   if (strstr(text, "VS shader:"))
      verdict->vertex_length = count;
   else if (strstr(text, "FS shader:"))
      verdict->fragment_length = indirections < 0 ? count : count / I915_WORDS_PER_INSTRUCTION;
   if (indirections > I915_INDIRECTIONS)
      verdict->fault = "more than 4 indirections";
}

void start_listening(struct verdict *verdict)
{
   void (*get_pointer)(GLenum, void **) = mesa_proc("glGetPointerv");
   get_pointer(GL_DEBUG_CALLBACK_FUNCTION, &saved.callback);
   get_pointer(GL_DEBUG_CALLBACK_USER_PARAM, &saved.user);
   saved.was_enabled = MESA(GLboolean(*)(GLenum), glIsEnabled)(GL_DEBUG_OUTPUT);
   MESA(PFNGLDEBUGMESSAGECALLBACKPROC, glDebugMessageCallback)(hear, verdict);
   MESA(void (*)(GLenum), glEnable)(GL_DEBUG_OUTPUT);
   saved.errors = dup(STDERR_FILENO);
   saved.capture = memfd_create("judge", 0);
   if (saved.errors < 0 || saved.capture < 0 || dup2(saved.capture, STDERR_FILENO) < 0)
      abort();
}

void stop_listening(struct verdict *verdict)
{
   char said[4096] = {0};
   if (pread(saved.capture, said, sizeof said - 1, 0) < 0 || dup2(saved.errors, STDERR_FILENO) < 0)
      abort();
   close(saved.errors);
   close(saved.capture);
   for (size_t i = 0; i < COUNT_OF(complaints) && !verdict->fault; i++)
      if (strstr(said, complaints[i]))
         verdict->fault = complaints[i];
   MESA(PFNGLDEBUGMESSAGECALLBACKPROC, glDebugMessageCallback)(saved.callback, saved.user);
   if (!saved.was_enabled)
      MESA(void (*)(GLenum), glDisable)(GL_DEBUG_OUTPUT);
}
