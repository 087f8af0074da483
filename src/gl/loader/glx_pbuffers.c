#include <stdlib.h>

#include "gl/loader/glx.h"
#include "gl/loader/x_server.h"

static int close_display(Display *display, XExtCodes *codes)
{
   (void)codes;
   loader_remove_display(display);
   return 0;
}

/* Mesa lets a context draw to buffers that its own config lacks, so all are worth a try. */
static void **list_configs(struct record *record, int *count)
{
   static const int wanted[] = {
      GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_RENDER_TYPE, GLX_RGBA_BIT, None,
   };
   if (!glx.CreatePbuffer || !x_watch_display(record->display, close_display))
      return NULL;
   int screen = DefaultScreen(record->display);
   glx.QueryContext(record->display, record->handle, GLX_SCREEN, &screen);
   return (void **)glx.ChooseFBConfig(record->display, screen, wanted, count); /* XFree is free */
}

static struct buffer_sizes measure_config(struct record *record, void *config)
{
   return (struct buffer_sizes){
      .red = glx_config_attribute(record->display, config, GLX_RED_SIZE),
      .alpha = glx_config_attribute(record->display, config, GLX_ALPHA_SIZE),
      .depth = glx_config_attribute(record->display, config, GLX_DEPTH_SIZE),
      .stencil = glx_config_attribute(record->display, config, GLX_STENCIL_SIZE),
      .samples = glx_config_attribute(record->display, config, GLX_SAMPLES),
      .double_buffered = glx_config_attribute(record->display, config, GLX_DOUBLEBUFFER),
   };
}

static void destroy_pbuffer(struct record *record, struct pbuffer *pbuffer)
{
   struct x_trap trap;
   x_trap_begin(&trap, record->display);
   glx.DestroyPbuffer(record->display, (GLXPbuffer)pbuffer);
   x_trap_end(&trap);
}

static struct pbuffer *create_pbuffer(struct record *record, int width, int height)
{
   const int size[] = {GLX_PBUFFER_WIDTH, width, GLX_PBUFFER_HEIGHT, height, None};
   struct x_trap trap;
   x_trap_begin(&trap, record->display);
   struct pbuffer *pbuffer =
      (struct pbuffer *)glx.CreatePbuffer(record->display, record->pbuffer_config, size);
   if (x_trap_end(&trap))
      return pbuffer;
   if (pbuffer)
      destroy_pbuffer(record, pbuffer); /* the client's half */
   return NULL;
}

/*
 * Mesa frees the buffers of a plain Window when no context has it as its latest drawable. So a
 * second context, which never draws, is made current on it once.
 */
static void keep_drawables(struct record *record)
{
   struct drawables wanted = record->drawables, *kept = &record->keeper.drawables;
   if (!wanted.drawn || (kept->drawn == wanted.drawn && kept->read == wanted.read))
      return;
   if (!record->keeper.handle)
      record->keeper.handle =
         glx.CreateNewContext(record->display, record->pbuffer_config, GLX_RGBA_TYPE, NULL, True);
   if (record->keeper.handle) {
      glx.MakeContextCurrent(record->display, wanted.drawn, wanted.read, record->keeper.handle);
      *kept = wanted;
   }
}

static bool bind_surface(struct record *record, struct pbuffer *pbuffer)
{
   struct drawables to = record->drawables;
   struct x_trap trap;
   x_trap_begin(&trap, record->display);
   if (pbuffer) {
      keep_drawables(record);
      to.drawn = to.read = (GLXPbuffer)pbuffer;
   }
   bool bound = glx.MakeContextCurrent(record->display, to.drawn, to.read, record->handle);
   x_trap_end(&trap);
   return bound;
}

static void finish(struct record *record)
{
   if (!record->keeper.handle)
      return;
   struct x_trap trap;
   x_trap_begin(&trap, record->display);
   glx.DestroyContext(record->display, record->keeper.handle);
   x_trap_end(&trap);
}

const struct window_system glx_system = {
   .list_configs = list_configs,
   .measure_config = measure_config,
   .create_pbuffer = create_pbuffer,
   .destroy_pbuffer = destroy_pbuffer,
   .bind = bind_surface,
   .finish = finish,
};
