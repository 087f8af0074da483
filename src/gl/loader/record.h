/* What a loader knows of one context of the host. */
#ifndef GL_LOADER_RECORD_H
#define GL_LOADER_RECORD_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include "gl/context.h"

/* The program's surfaces: XIDs, EGLSurfaces or device contexts. 0 for none. */
struct drawables {
   uintptr_t drawn, read;
};

struct record {
   struct surfaces surfaces;
   const struct window_system *system;
   void *display, *handle;
   void *config;    /* the program's choice, where the window system needs it again */
   bool configless; /* the host's context was made without it */
   enum context_flag flags;
   void *own; /* the window system's, which its finish() frees */
   bool was_current;

   struct drawables drawables;
   struct pbuffer *entered;
   void *pbuffer_config;
   struct {
      void *handle;
      struct drawables drawables;
   } keeper; /* see glx_pbuffers.c */

   atomic_bool destroyed; /* by the program, while some thread still has it current */
   atomic_bool display_closed;
   unsigned users; /* threads: a second may take it before the first has told the loader */
   struct context *gl;
   struct record *next;
};

/* What a config or pixel format has, in bits. */
struct buffer_sizes {
   int red, alpha, depth, stencil, samples;
   bool double_buffered;
};

/* The pbuffers of GLX, EGL or WGL. None of these lets an error reach the program. */
struct window_system {
   /* Those that the context might be made current on, for the caller to free(). */
   void **(*list_configs)(struct record *record, int *count);
   struct buffer_sizes (*measure_config)(struct record *record, void *config);
   /* With record->pbuffer_config. */
   struct pbuffer *(*create_pbuffer)(struct record *record, int width, int height);
   void (*destroy_pbuffer)(struct record *record, struct pbuffer *pbuffer);
   /* NULL stands for record->drawables. After a failure no context may be current. */
   bool (*bind)(struct record *record, struct pbuffer *pbuffer);
   /* Optional: frees what the others have made for the record. */
   void (*finish)(struct record *record);
};

#endif
