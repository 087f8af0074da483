/* The libglvnd entry points, and the queries whose answers differ from Mesa's. */
#include <dlfcn.h>
#include <glvnd/libeglabi.h>
#include <glvnd/libglxabi.h>
#include <stdlib.h>
#include <string.h>

#include "oldgl.h"

void *(*mesa_proc)(const char *name);

static void get_integer(GLenum name, GLint *value)
{
   bool of_glsl = name == GL_CURRENT_PROGRAM || (name >= GL_MAX_FRAGMENT_UNIFORM_COMPONENTS &&
                                                 name <= GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
   MESA(void (*)(GLenum, GLint *), glGetIntegerv)
   (of_glsl && !is_reference() ? NO_ENUM : name, value);
   if (name == GL_MAX_TEXTURE_IMAGE_UNITS_ARB && chip_image_units())
      *value = chip_image_units();
}

/*
 * Mesa unloads its driver with the last display. What only the driver's variables point to would
 * then look leaked.
 */
static void keep_driver_loaded(void)
{
   dlopen("libgallium_dri.so", RTLD_LAZY | RTLD_NOLOAD);
}

static const GLubyte *get_string(GLenum name)
{
   keep_driver_loaded();
   const GLubyte *(*mesa_string)(GLenum) = mesa_proc("glGetString");
   switch (name) {
   case GL_VERSION:
      return (const GLubyte *)version_string();
   case GL_EXTENSIONS:
      return (const GLubyte *)extension_string();
   case GL_SHADING_LANGUAGE_VERSION:
      return mesa_string(is_reference() ? name : NO_ENUM);
   default:
      return mesa_string(name);
   }
}

void *find_wrapper(const struct wrapper *wrappers, const char *name)
{
   for (; wrappers->name; wrappers++) {
      size_t length = strlen(wrappers->name);
      if (!strncmp(name, wrappers->name, length) &&
          (!name[length] || !strcmp(name + length, "ARB") || !strcmp(name + length, "EXT")))
         return wrappers->function;
   }
   return NULL;
}

static void *find_function(const char *name)
{
   static const struct wrapper wrappers[] = {
      {"glGetIntegerv", get_integer},
      {"glGetProgramivARB", get_program},
      {"glGetString", get_string},
      {"glProgramStringARB", program_string},
      {0},
   };
   const struct wrapper *const lists[] = {wrappers, memory_wrappers, pbuffer_wrappers};
   void *function = NULL;
   for (size_t i = 0; !function && i < COUNT_OF(lists); i++)
      function = find_wrapper(lists[i], name);
   if (!function && getenv("OLDGL_ALIAS") && !is_reference())
      function = find_aliasing_wrapper(name);
   return function ? function : mesa_proc(name);
}

static void *get_proc(const char *name)
{
   void *trap = find_trap(name);
   if (trap)
      return trap;
   void *function = find_function(name);
   return screens_enums() ? screen_function(name, function) : function;
}

static void *mesa_main(const char *library, const char *symbol)
{
   configure();
   if (screens_enums())
      find_missing_enums();
   void *handle = dlopen(library, RTLD_LAZY);
   return handle ? dlsym(handle, symbol) : NULL;
}

EXPORT Bool __glx_Main(uint32_t version, const __GLXapiExports *exports, __GLXvendorInfo *vendor,
                       __GLXapiImports *imports)
{
   __PFNGLXMAINPROC start = mesa_main("libGLX_mesa.so.0", "__glx_Main");
   if (!start || !start(version, exports, vendor, imports))
      return False;
   mesa_proc = (void *(*)(const char *))imports->getProcAddress;
   imports->getProcAddress = (void *(*)(const GLubyte *))get_proc;
   imports->isPatchSupported = NULL; /* patched entry points would bypass the wrappers */
   return True;
}

EXPORT EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports *exports,
                             __EGLvendorInfo *vendor, __EGLapiImports *imports)
{
   __PFNEGLMAINPROC start = mesa_main("libEGL_mesa.so.0", "__egl_Main");
   if (!start || !start(version, exports, vendor, imports))
      return EGL_FALSE;
   mesa_proc = imports->getProcAddress;
   mesa_egl_error = mesa_proc("eglGetError");
   imports->getProcAddress = get_proc;
   imports->isPatchSupported = NULL;
   return EGL_TRUE;
}
