/* libEGL_arbsl.so.0: a libglvnd vendor that wraps another. */
#include "gl/loader/egl.h"

#include <dlfcn.h>
#include <glob.h>
#include <glvnd/libeglabi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/file.h"
#include "util/os.h"

static const __EGLapiExports *glvnd;

struct egl_functions egl;

/* ---- Configurations: what draws OpenGL draws OpenGL ES 2, and nothing draws OpenGL ES 3 ---- */

static bool lists_apis(EGLint attribute)
{
   return attribute == EGL_RENDERABLE_TYPE || attribute == EGL_CONFORMANT;
}

static EGLBoolean choose_config(EGLDisplay display, const EGLint *given, EGLConfig *configs,
                                EGLint size, EGLint *found)
{
   enum { MOST_ATTRIBUTES = 128 };
   EGLint passed[MOST_ATTRIBUTES + 1], count = 0;
   bool possible = true;
   for (const EGLint *pair = given; pair && *pair != EGL_NONE; pair += 2) {
      if (count == MOST_ATTRIBUTES)
         return egl.ChooseConfig(display, given, configs, size, found);
      EGLint apis = lists_apis(*pair) && pair[1] != EGL_DONT_CARE ? pair[1] : 0;
      possible &= !(apis & EGL_OPENGL_ES3_BIT);
      passed[count++] = pair[0];
      passed[count++] =
         apis & EGL_OPENGL_ES2_BIT ? (apis & ~EGL_OPENGL_ES2_BIT) | EGL_OPENGL_BIT : pair[1];
   }
   passed[count] = EGL_NONE;
   EGLBoolean done = egl.ChooseConfig(display, passed, configs, size, found);
   if (done && !possible)
      *found = 0;
   return done;
}

static EGLBoolean get_config_attribute(EGLDisplay display, EGLConfig config, EGLint attribute,
                                       EGLint *value)
{
   EGLBoolean done = egl.GetConfigAttrib(display, config, attribute, value);
   if (done && lists_apis(attribute))
      *value = (*value & ~(EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT)) |
               (*value & EGL_OPENGL_BIT ? EGL_OPENGL_ES2_BIT : 0);
   return done;
}

/* ---- Contexts ---- */

static EGLContext refuse(EGLint error)
{
   glvnd->setEGLError(error);
   return EGL_NO_CONTEXT;
}

/* A context of OpenGL ES 2 is a desktop one too. */
static EGLContext create_desktop_context(EGLDisplay display, EGLConfig config, EGLContext shared,
                                         const EGLint *attributes)
{
   EGLenum api = glvnd->getCurrentApi();
   if (api == EGL_OPENGL_API || !egl.BindAPI)
      return egl.CreateContext(display, config, shared, attributes);
   egl.BindAPI(EGL_OPENGL_API);
   EGLContext context = egl.CreateContext(display, config, shared, attributes);
   EGLint error = context ? EGL_SUCCESS : egl.GetError();
   egl.BindAPI(api);
   return context ? context : refuse(error);
}

static bool asks_for_debugging(const EGLint *pair)
{
   return (*pair == EGL_CONTEXT_OPENGL_DEBUG && pair[1]) ||
          (*pair == EGL_CONTEXT_FLAGS_KHR && pair[1] & EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR);
}

/* Those of EGL_EXT_create_context_robustness are for OpenGL ES alone. */
static EGLint desktop_attribute(EGLint name)
{
   return name == EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT ? EGL_CONTEXT_OPENGL_ROBUST_ACCESS
          : name == EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
             ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY
             : name;
}

static EGLContext create_context(EGLDisplay display, EGLConfig config, EGLContext shared,
                                 const EGLint *given)
{
   EGLint major = 1, minor = 0, passed[MOST_CONTEXT_ATTRIBUTES + 1], count = 0;
   bool embedded = glvnd->getCurrentApi() != EGL_OPENGL_API;
   enum context_flag flags = embedded ? CONTEXT_EMBEDDED : 0;
   for (const EGLint *pair = given; pair && *pair != EGL_NONE; pair += 2) {
      flags |= asks_for_debugging(pair) ? CONTEXT_DEBUG : 0;
      if (*pair == EGL_CONTEXT_MAJOR_VERSION) {
         major = pair[1];
      } else if (*pair == EGL_CONTEXT_MINOR_VERSION) {
         minor = pair[1];
      } else if (count == MOST_CONTEXT_ATTRIBUTES) {
         return refuse(EGL_BAD_ATTRIBUTE);
      } else {
         passed[count++] = embedded ? desktop_attribute(pair[0]) : pair[0];
         passed[count++] = pair[1];
      }
   }
   passed[count] = EGL_NONE;

   if (embedded && major == 1)
      return egl.CreateContext(display, config, shared, given);
   if (!offers_version(major, minor, embedded))
      return refuse(EGL_BAD_MATCH);
   struct record made = {
      .system = &egl_system, .display = display, .config = config, .flags = flags};
   made.configless = egl_config_hampers_pbuffers(display, config);
   made.handle =
      create_desktop_context(display, made.configless ? EGL_NO_CONFIG_KHR : config, shared, passed);
   if (!made.handle || loader_add_context(&made, shared))
      return made.handle;
   egl.DestroyContext(display, made.handle);
   return refuse(EGL_BAD_ALLOC);
}

static EGLBoolean query_context(EGLDisplay display, EGLContext context, EGLint attribute,
                                EGLint *value)
{
   if (attribute == EGL_RENDER_BUFFER)
      context_show_surfaces();
   EGLBoolean done = egl.QueryContext(display, context, attribute, value);
   const struct record *record = done ? loader_find_context(context) : NULL;
   if (!record)
      return done;
   if (attribute == EGL_CONFIG_ID && record->configless)
      return egl.GetConfigAttrib(display, record->config, attribute, value);
   if (attribute == EGL_CONTEXT_CLIENT_TYPE && record->gl->embedded)
      *value = EGL_OPENGL_ES_API;
   if (attribute == EGL_CONTEXT_CLIENT_VERSION && record->gl->embedded)
      *value = 2;
   return done;
}

static EGLBoolean destroy_context(EGLDisplay display, EGLContext context)
{
   loader_remove_context(context);
   return egl.DestroyContext(display, context);
}

static EGLBoolean make_current(EGLDisplay display, EGLSurface drawn, EGLSurface read,
                               EGLContext context)
{
   context_leave();
   if (!egl.MakeCurrent(display, drawn, read, context))
      return EGL_FALSE;
   struct record *record = loader_find_context(context);
   if (record && record->configless && !record->was_current)
      egl_start_draw_buffer(record);
   loader_make_current(context, (struct drawables){(uintptr_t)drawn, (uintptr_t)read});
   return EGL_TRUE;
}

#define X(...) SHOWING_WRAPPER(egl, __VA_ARGS__)
EGL_SURFACE_CALLS(X)
#undef X

static EGLBoolean destroy_surface(EGLDisplay display, EGLSurface surface)
{
   loader_remove_surface((uintptr_t)surface);
   return egl.DestroySurface(display, surface);
}

static EGLBoolean swap_buffers(EGLDisplay display, EGLSurface surface)
{
   context_show_surfaces();
   context_end_frame();
   return egl.SwapBuffers(display, surface);
}

static EGLBoolean bind_texture_image(EGLDisplay display, EGLSurface surface, EGLint buffer)
{
   context_show_surfaces();
   EGLBoolean done = egl.BindTexImage(display, surface, buffer);
   if (done)
      context_note_surface_texture();
   return done;
}

static EGLBoolean release_thread(void)
{
   context_leave();
   loader_make_current(NULL, (struct drawables){0});
   return egl.ReleaseThread();
}

static EGLBoolean terminate(EGLDisplay display)
{
   loader_remove_display(display);
   return egl.Terminate(display);
}

#define WRAP(name, function)                          \
   {                                                  \
      "egl" #name, (gl_function)(function), &egl.name \
   }
#define SHOWING(result, name, ...) WRAP(name, showing_##name),

static const struct wrapper wrappers[] = {
   WRAP(BindAPI, NULL),
   WRAP(BindTexImage, bind_texture_image),
   WRAP(ChooseConfig, choose_config),
   WRAP(CreateContext, create_context),
   WRAP(CreatePbufferSurface, NULL),
   WRAP(DestroyContext, destroy_context),
   WRAP(DestroySurface, destroy_surface),
   WRAP(GetConfigAttrib, get_config_attribute),
   WRAP(GetError, NULL),
   WRAP(MakeCurrent, make_current),
   WRAP(QueryContext, query_context),
   WRAP(QueryString, NULL),
   WRAP(ReleaseThread, release_thread),
   WRAP(SwapBuffers, swap_buffers),
   WRAP(Terminate, terminate),
   {"glGetString", NULL, &egl.glGetString},
   EGL_SURFACE_CALLS(SHOWING){0},
};

/* ---- Finding the host ---- */

/*
 * Cuts the value of "library_path" out of a vendor's JSON file. NULL if it has none. One string is
 * not worth loading a JSON library into every application, which may have its own of the same
 * names.
 */
static const char *library_path(char *json)
{
   static const char key[] = "\"library_path\"";
   char *rest = strstr(json, key);
   if (!rest || !(rest = strchr(rest + strlen(key), '"')))
      return NULL;
   char *path = ++rest, *end = path;
   for (; *rest && *rest != '"'; rest++)
      *end++ = *rest == '\\' && rest[1] ? *++rest : *rest;
   *end = 0;
   return path;
}

static __PFNEGLMAINPROC open_manifest(const char *file)
{
   size_t length;
   char *json = file_read(file, &length);
   const char *path = json ? library_path(json) : NULL;
   bool usable = path && *path && strcmp(basename(path), "libEGL_arbsl.so.0");
   void *library = usable ? dlopen(path, RTLD_LAZY) : NULL;
   free(json);
   return library ? dlsym(library, __EGL_MAIN_PROTO_NAME) : NULL;
}

static __PFNEGLMAINPROC open_folder(const char *folder)
{
   char pattern[4096];
   snprintf(pattern, sizeof pattern, "%s/*.json", folder);
   glob_t found = {0};
   glob(pattern, 0, NULL, &found);
   __PFNEGLMAINPROC start = NULL;
   for (size_t i = 0; !start && i < found.gl_pathc; i++)
      start = open_manifest(found.gl_pathv[i]);
   globfree(&found);
   return start;
}

static __PFNEGLMAINPROC open_first(const char *list, __PFNEGLMAINPROC (*open)(const char *))
{
   char *copy = strdup(list), *rest = copy;
   __PFNEGLMAINPROC start = NULL;
   while (!start && rest)
      start = open(strsep(&rest, ":"));
   free(copy);
   return start;
}

/* The first vendor that libglvnd would have loaded. */
static __PFNEGLMAINPROC find_host(void)
{
   const char *files = setting("ARBSL_HOST_EGL");
   if (files)
      return open_first(files, open_manifest);
   const char *folders = setting("__EGL_VENDOR_LIBRARY_DIRS");
   return open_first(folders ? folders : "/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d",
                     open_folder);
}

EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
                      __EGLapiImports *imports)
{
   __PFNEGLMAINPROC start = find_host();
   if (!start || !start(version, exports, vendor, imports)) {
      log_printf("arbsl: found no EGL driver to stand on\n");
      return EGL_FALSE;
   }
   glvnd = exports;
   loader_start(imports->getProcAddress, wrappers);
   imports->getProcAddress = loader_find_function;
   imports->isPatchSupported = NULL; /* patched entry points would go past the layer */
   return EGL_TRUE;
}
