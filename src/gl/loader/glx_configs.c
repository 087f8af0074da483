/*
 * Choosing configs and visuals. A pbuffer must have the depth buffer of its context, and a stencil
 * buffer comes only with one of 24 bits. So where pbuffers stand in for framebuffer objects, a
 * program that asks for depth alone gets stencil too.
 */
#include <stdlib.h>

#include "gl/loader/glx.h"
#include "gl/loader/x_server.h"

/* ---- Asking the driver, before the program has a context ---- */

struct probe {
   const char *display_name;
   int screen;
   bool lacks_framebuffers;
};

static void probe_config(struct probe *probe, Display *display, GLXFBConfig config)
{
   static const int size[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
   struct x_trap trap;
   x_trap_begin(&trap, display);
   GLXContext context = glx.CreateNewContext(display, config, GLX_RGBA_TYPE, NULL, True);
   GLXPbuffer pbuffer = context ? glx.CreatePbuffer(display, config, size) : None;
   if (pbuffer && glx.MakeContextCurrent(display, pbuffer, pbuffer, context)) {
      const char *extensions = (const char *)glx.glGetString(GL_EXTENSIONS);
      probe->lacks_framebuffers = !lists_extension(extensions, "GL_EXT_framebuffer_object");
      glx.MakeContextCurrent(display, None, None, NULL);
   }
   if (pbuffer)
      glx.DestroyPbuffer(display, pbuffer);
   if (context)
      glx.DestroyContext(display, context);
   x_trap_end(&trap);
}

/* With a thread and a connection of its own: the program keeps its context and its display's lock.
 */
static void *run_probe(void *data)
{
   static const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
   struct probe *probe = data;
   Display *display = XOpenDisplay(probe->display_name);
   if (!display)
      return NULL;
   int count = 0;
   GLXFBConfig *configs = glx.ChooseFBConfig(display, probe->screen, wanted, &count);
   if (configs && count)
      probe_config(probe, display, *configs);
   XFree(configs);
   XCloseDisplay(display);
   return NULL;
}

/* The first answer stands for all screens; a wrong one costs no more than a stencil buffer. */
static bool lacks_framebuffers(Display *display, int screen)
{
   static atomic_bool is_known, answer;
   struct probe probe = {.display_name = DisplayString(display), .screen = screen};
   pthread_t thread;
   if (!is_known && glx.CreatePbuffer && !pthread_create(&thread, NULL, run_probe, &probe)) {
      pthread_join(thread, NULL);
      answer = probe.lacks_framebuffers;
      is_known = true;
   }
   return answer;
}

/* ---- Configs ---- */

int glx_config_attribute(Display *display, GLXFBConfig config, int name)
{
   int value = 0;
   glx.GetFBConfigAttrib(display, config, name, &value);
   return value;
}

static bool can_replace(Display *display, GLXFBConfig plain, GLXFBConfig other)
{
   static const int kept[] = {GLX_ALPHA_SIZE,    GLX_DOUBLEBUFFER, GLX_DRAWABLE_TYPE, GLX_RED_SIZE,
                              GLX_X_VISUAL_TYPE, GLX_SAMPLES,      GLX_STEREO};
   for (size_t i = 0; i < COUNT_OF(kept); i++)
      if (glx_config_attribute(display, plain, kept[i]) !=
          glx_config_attribute(display, other, kept[i]))
         return false;
   return glx_config_attribute(display, other, GLX_STENCIL_SIZE);
}

/* The answer has the configs that match, as the driver's would, but another may be put first. */
GLXFBConfig *glx_choose_configs(Display *display, int screen, const int *wanted, int *count)
{
   GLXFBConfig *configs = glx.ChooseFBConfig(display, screen, wanted, count);
   if (!configs || !*count || !glx_config_attribute(display, *configs, GLX_DEPTH_SIZE))
      return configs;
   int best = 0;
   while (best < *count && !can_replace(display, *configs, configs[best]))
      best++;
   if (best && best < *count && lacks_framebuffers(display, screen)) {
      GLXFBConfig first = configs[best];
      memmove(configs + 1, configs, best * sizeof(GLXFBConfig));
      *configs = first;
   }
   return configs;
}

/* ---- Visuals ---- */

static int visual_attribute(Display *display, XVisualInfo *visual, int name)
{
   int value = 0;
   glx.GetConfig(display, visual, name, &value);
   return value;
}

/* NULL if there is none. */
static XVisualInfo *choose_with_stencil(Display *display, int screen, const int *wanted)
{
   int more[MOST_CONTEXT_ATTRIBUTES + 3], count = 0;
   while (*wanted != None && count + 2 <= MOST_CONTEXT_ATTRIBUTES) {
      int name = *wanted;
      bool is_alone =
         name == GLX_USE_GL || name == GLX_RGBA || name == GLX_DOUBLEBUFFER || name == GLX_STEREO;
      if (name != GLX_STENCIL_SIZE) {
         more[count++] = name;
         if (!is_alone)
            more[count++] = wanted[1];
      }
      wanted += is_alone ? 1 : 2;
   }
   memcpy(more + count, (const int[]){GLX_STENCIL_SIZE, 8, None}, 3 * sizeof *more);
   return *wanted == None ? glx.ChooseVisual(display, screen, more) : NULL;
}

XVisualInfo *glx_choose_visual(Display *display, int screen, int *wanted)
{
   XVisualInfo *plain = glx.ChooseVisual(display, screen, wanted);
   if (!plain || !visual_attribute(display, plain, GLX_DEPTH_SIZE) ||
       visual_attribute(display, plain, GLX_STENCIL_SIZE) || !lacks_framebuffers(display, screen))
      return plain;
   XVisualInfo *other = choose_with_stencil(display, screen, wanted);
   if (other)
      XFree(plain);
   return other ? other : plain;
}
