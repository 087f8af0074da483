#include <stdlib.h>

#include "gl/loader/wgl.h"

struct pbuffer {
   HPBUFFERARB handle;
   HDC dc;
};

static void return_borrowed_dc(struct wgl_context *own)
{
   if (own->borrowed.dc)
      ReleaseDC(own->borrowed.window, own->borrowed.dc);
   own->borrowed.dc = NULL;
}

/* Programs release a window's device context while their context is still current on it. */
static HDC drawn_dc(struct record *record)
{
   struct wgl_context *own = record->own;
   HDC given = (HDC)record->drawables.drawn;
   if (!own->window || WindowFromDC(given) == own->window)
      return given;
   if (!own->borrowed.dc || own->borrowed.window != own->window) {
      return_borrowed_dc(own);
      own->borrowed.window = own->window;
      own->borrowed.dc = GetDC(own->window);
   }
   return own->borrowed.dc;
}

/* The context's own format, unless that is not for pbuffers; a driver may then take a like one. */
static void **list_configs(struct record *record, int *count)
{
   if (!wgl.CreatePbufferARB || !wgl.GetPixelFormatAttribivARB)
      return NULL;
   HDC dc = drawn_dc(record);
   int own = (int)(intptr_t)record->config;
   bool own_serves = wgl_format_attribute(dc, own, WGL_DRAW_TO_PBUFFER_ARB);
   int first = own_serves ? own : 1;
   int last = own_serves ? own : wgl_format_attribute(dc, own, WGL_NUMBER_PIXEL_FORMATS_ARB);
   void **formats = last >= first ? calloc(last - first + 1, sizeof *formats) : NULL;
   for (int format = first; formats && format <= last; format++)
      if (wgl_format_attribute(dc, format, WGL_DRAW_TO_PBUFFER_ARB))
         formats[(*count)++] = (void *)(intptr_t)format;
   return formats;
}

static struct buffer_sizes measure_config(struct record *record, void *config)
{
   HDC dc = drawn_dc(record);
   int format = (int)(intptr_t)config;
   return (struct buffer_sizes){
      .red = wgl_format_attribute(dc, format, WGL_RED_BITS_ARB),
      .alpha = wgl_format_attribute(dc, format, WGL_ALPHA_BITS_ARB),
      .depth = wgl_format_attribute(dc, format, WGL_DEPTH_BITS_ARB),
      .stencil = wgl_format_attribute(dc, format, WGL_STENCIL_BITS_ARB),
      .samples = wgl_format_attribute(dc, format, WGL_SAMPLES_ARB),
      .double_buffered = wgl_format_attribute(dc, format, WGL_DOUBLE_BUFFER_ARB),
   };
}

static void destroy_pbuffer(struct record *record, struct pbuffer *pbuffer)
{
   (void)record;
   if (pbuffer->dc)
      wgl.ReleasePbufferDCARB(pbuffer->handle, pbuffer->dc);
   if (pbuffer->handle)
      wgl.DestroyPbufferARB(pbuffer->handle);
   free(pbuffer);
}

static struct pbuffer *create_pbuffer(struct record *record, int width, int height)
{
   static const int no_attributes[] = {0};
   struct pbuffer *pbuffer = calloc(1, sizeof *pbuffer);
   if (!pbuffer)
      return NULL;
   pbuffer->handle = wgl.CreatePbufferARB(drawn_dc(record), (int)(intptr_t)record->pbuffer_config,
                                          width, height, no_attributes);
   if (pbuffer->handle && (pbuffer->dc = wgl.GetPbufferDCARB(pbuffer->handle)))
      return pbuffer;
   destroy_pbuffer(record, pbuffer);
   return NULL;
}

static bool bind_surface(struct record *record, struct pbuffer *pbuffer)
{
   if (pbuffer)
      return system_wglMakeCurrent(pbuffer->dc, record->handle);
   if (record->drawables.read == record->drawables.drawn)
      return system_wglMakeCurrent(drawn_dc(record), record->handle);
   return wgl.MakeContextCurrentARB(drawn_dc(record), (HDC)record->drawables.read, record->handle);
}

static void finish(struct record *record)
{
   return_borrowed_dc(record->own);
   free(record->own);
}

const struct window_system wgl_system = {
   .list_configs = list_configs,
   .measure_config = measure_config,
   .create_pbuffer = create_pbuffer,
   .destroy_pbuffer = destroy_pbuffer,
   .bind = bind_surface,
   .finish = finish,
};
