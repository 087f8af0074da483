#include "judge.h"

#include <dlfcn.h>
#include <glvnd/libeglabi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/macros.h"

void *(*mesa_proc)(const char *name);

/* ---- Programs ---- */

static struct known_text {
   char *text;
   struct verdict verdict;
   struct known_text *next;
} * known_texts;

/* Of Mesa's own GLSL, where the program that was linked last is taken to be the one that draws. */
static struct verdict linked;

static bool is_enabled(GLenum capability)
{
   return MESA(GLboolean(*)(GLenum), glIsEnabled)(capability);
}

static GLint program_integer(GLenum target, GLenum name)
{
   GLint value = 0;
   MESA(PFNGLGETPROGRAMIVARBPROC, glGetProgramivARB)(target, name, &value);
   return value;
}

/* A copy is loaded, so that an upload that was tried and given up counts for nothing. */
static void judge_text(GLenum target, const char *text, struct verdict *verdict)
{
   PFNGLBINDPROGRAMARBPROC bind = mesa_proc("glBindProgramARB");
   PFNGLPROGRAMSTRINGARBPROC load = mesa_proc("glProgramStringARB");
   GLuint copy, bound = program_integer(target, GL_PROGRAM_BINDING_ARB);
   MESA(PFNGLGENPROGRAMSARBPROC, glGenProgramsARB)(1, &copy);
   bind(target, copy);
   start_listening(verdict);
   load(target, GL_PROGRAM_FORMAT_ASCII_ARB, (GLsizei)strlen(text), text);
   stop_listening(verdict);
   bind(target, bound);
   MESA(PFNGLDELETEPROGRAMSARBPROC, glDeleteProgramsARB)(1, &copy);
}

static struct verdict judge_bound_program(GLenum target)
{
   if (!is_enabled(target))
      return (struct verdict){0};
   char *text = calloc(1, program_integer(target, GL_PROGRAM_LENGTH_ARB) + 1);
   if (!text)
      abort();
   MESA(PFNGLGETPROGRAMSTRINGARBPROC, glGetProgramStringARB)(target, GL_PROGRAM_STRING_ARB, text);
   struct known_text *known = known_texts;
   while (known && strcmp(known->text, text))
      known = known->next;
   if (known) {
      free(text);
      return known->verdict;
   }
   if (!(known = malloc(sizeof *known)))
      abort();
   *known = (struct known_text){.text = text, .next = known_texts};
   known_texts = known;
   judge_text(target, text, &known->verdict);
   return known->verdict;
}

static void link_program(GLuint program)
{
   linked = (struct verdict){0};
   start_listening(&linked);
   MESA(PFNGLLINKPROGRAMPROC, glLinkProgram)(program);
   stop_listening(&linked);
}

/* ---- Draws ---- */

/* The verdicts on the programs as they were loaded, and on what the draw compiles. */
static struct {
   bool is_open, has_bitmap;
   struct verdict loaded, late;
} draw;

static void open_draw(void)
{
   GLint list = 0;
   MESA(void (*)(GLenum, GLint *), glGetIntegerv)(GL_LIST_INDEX, &list);
   if (list)
      return;
   draw.loaded = linked;
   if (is_enabled(GL_VERTEX_PROGRAM_ARB) || is_enabled(GL_FRAGMENT_PROGRAM_ARB)) {
      struct verdict vertex = judge_bound_program(GL_VERTEX_PROGRAM_ARB);
      draw.loaded = judge_bound_program(GL_FRAGMENT_PROGRAM_ARB);
      draw.loaded.vertex_length = vertex.vertex_length;
      draw.loaded.fault = draw.loaded.fault ? draw.loaded.fault : vertex.fault;
   }
   draw.late = (struct verdict){0};
   draw.is_open = true;
   start_listening(&draw.late);
}

static void close_draw(void)
{
   if (!draw.is_open)
      return;
   draw.is_open = false;
   stop_listening(&draw.late);
   const struct verdict *loaded = &draw.loaded, *late = &draw.late;
   const char *fault = loaded->fault ? loaded->fault : late->fault;
   fprintf(stderr, "judge: draw: vertex=%d fragment=%d %s\n",
           loaded->vertex_length ? loaded->vertex_length : late->vertex_length,
           loaded->fragment_length ? loaded->fragment_length : late->fragment_length,
           fault ? fault : "ok");
}

/* Mesa puts off drawing the vertices of glBegin. */
static void end(void)
{
   MESA(void (*)(void), glEnd)();
   if (draw.is_open)
      MESA(void (*)(void), glFlush)();
   close_draw();
}

static void begin(GLenum mode)
{
   open_draw();
   MESA(void (*)(GLenum), glBegin)(mode);
}

#define JUDGED(name, parameters, ...)              \
   static void judged_##name parameters            \
   {                                               \
      open_draw();                                 \
      MESA(void(*) parameters, name)(__VA_ARGS__); \
      close_draw();                                \
   }
JUDGED(glDrawArrays, (GLenum mode, GLint first, GLsizei count), mode, first, count)
JUDGED(glDrawElements, (GLenum mode, GLsizei count, GLenum type, const void *indices), mode, count,
       type, indices)
JUDGED(glDrawRangeElements,
       (GLenum mode, GLuint low, GLuint high, GLsizei count, GLenum type, const void *indices),
       mode, low, high, count, type, indices)
JUDGED(glDrawPixels, (GLsizei w, GLsizei h, GLenum format, GLenum type, const void *pixels), w, h,
       format, type, pixels)
JUDGED(glCopyPixels, (GLint x, GLint y, GLsizei w, GLsizei h, GLenum type), x, y, w, h, type)
JUDGED(glBitmap,
       (GLsizei w, GLsizei h, GLfloat x, GLfloat y, GLfloat dx, GLfloat dy, const GLubyte *bits), w,
       h, x, y, dx, dy, bits)
#undef JUDGED

/* It puts off small bitmaps too. To flush after them here would hide the crash that can follow. */
static void bitmap(GLsizei w, GLsizei h, GLfloat x, GLfloat y, GLfloat dx, GLfloat dy,
                   const GLubyte *bits)
{
   judged_glBitmap(w, h, x, y, dx, dy, bits);
   draw.has_bitmap = true;
}

static void flush(void)
{
   if (draw.has_bitmap)
      open_draw();
   draw.has_bitmap = false;
   MESA(void (*)(void), glFlush)();
   close_draw();
}

/* ---- The vendor ---- */

static void *get_proc(const char *name)
{
   static const struct {
      const char *name;
      void *function;
   } wrappers[] = {
      {"glBegin", begin},
      {"glBitmap", bitmap},
      {"glCopyPixels", judged_glCopyPixels},
      {"glDrawArrays", judged_glDrawArrays},
      {"glDrawElements", judged_glDrawElements},
      {"glDrawPixels", judged_glDrawPixels},
      {"glDrawRangeElements", judged_glDrawRangeElements},
      {"glEnd", end},
      {"glFlush", flush},
      {"glLinkProgram", link_program},
   };
   for (size_t i = 0; i < COUNT_OF(wrappers); i++)
      if (!strcmp(name, wrappers[i].name))
         return wrappers[i].function;
   return mesa_proc(name);
}

__attribute__((visibility("default"))) EGLBoolean __egl_Main(uint32_t version,
                                                             const __EGLapiExports *exports,
                                                             __EGLvendorInfo *vendor,
                                                             __EGLapiImports *imports)
{
   void *mesa = dlopen("libEGL_mesa.so.0", RTLD_LAZY);
   __PFNEGLMAINPROC start = mesa ? dlsym(mesa, "__egl_Main") : NULL;
   if (!start || !start(version, exports, vendor, imports))
      return EGL_FALSE;
   mesa_proc = imports->getProcAddress;
   imports->getProcAddress = get_proc;
   imports->isPatchSupported = NULL; /* patched entry points would bypass the wrappers */
   return EGL_TRUE;
}
