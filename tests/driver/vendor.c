/* The libglvnd entry points, and the queries whose answers differ from Mesa's. */
#include <dlfcn.h>
#include <glvnd/libeglabi.h>
#include <glvnd/libglxabi.h>
#include <stdlib.h>
#include <string.h>

#include "oldgl.h"

#define EXPORT __attribute__((visibility("default")))

enum { NO_ENUM = 0xfffe }; /* draws GL_INVALID_ENUM from Mesa */

void *(*mesa_proc)(const char *name);

static void get_integer(GLenum name, GLint *value)
{
   bool of_glsl = name == GL_CURRENT_PROGRAM || (name >= GL_MAX_FRAGMENT_UNIFORM_COMPONENTS &&
                                                 name <= GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
   MESA(void (*)(GLenum, GLint *), glGetIntegerv)
   (of_glsl && !is_reference() ? NO_ENUM : name, value);
   if (name == GL_MAX_TEXTURE_IMAGE_UNITS_ARB && chip_limits(GL_FRAGMENT_PROGRAM_ARB))
      *value = CHIP_IMAGE_UNITS;
}

static void bind_buffer(GLenum target, GLuint buffer)
{
   bool of_pixels = target == GL_PIXEL_PACK_BUFFER || target == GL_PIXEL_UNPACK_BUFFER;
   MESA(PFNGLBINDBUFFERPROC, glBindBuffer)(of_pixels && is_bare() ? NO_ENUM : target, buffer);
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
      return (const GLubyte *)(is_reference() ? "2.1 oldgl" : "1.5 oldgl");
   case GL_EXTENSIONS:
      return (const GLubyte *)extension_string();
   case GL_SHADING_LANGUAGE_VERSION:
      return mesa_string(is_reference() ? name : NO_ENUM);
   default:
      return mesa_string(name);
   }
}

void *find_wrapper(const struct wrapper *wrappers, size_t count, const char *name)
{
   for (size_t i = 0; i < count; i++)
      if (!strcmp(name, wrappers[i].name))
         return wrappers[i].function;
   return NULL;
}

static void *get_proc(const char *name)
{
   static const struct wrapper wrappers[] = {
      {"glBindBuffer", bind_buffer},  {"glBindBufferARB", bind_buffer},
      {"glGetIntegerv", get_integer}, {"glGetProgramivARB", get_program},
      {"glGetString", get_string},    {"glProgramStringARB", program_string},
   };
   void *function = find_wrapper(wrappers, COUNT_OF(wrappers), name);
   if (!function)
      function = find_trap(name);
   if (!function && getenv("OLDGL_ALIAS") && !is_reference())
      function = find_aliasing_wrapper(name);
   return function ? function : mesa_proc(name);
}

static void *mesa_main(const char *library, const char *symbol)
{
   /* Mesa then refuses contexts of later versions, and of OpenGL ES 2. */
   setenv("MESA_GL_VERSION_OVERRIDE", is_reference() ? "2.1" : "1.5", 1);
   setenv("MESA_GLSL_VERSION_OVERRIDE", "120", 1);
   setenv("MESA_GLES_VERSION_OVERRIDE", "1.1", 1);
   if (is_bare())
      setenv("MESA_EXTENSION_OVERRIDE",
             "-GL_ARB_texture_non_power_of_two -GL_ARB_texture_float -GL_NV_texture_rectangle", 1);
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
   imports->getProcAddress = get_proc;
   imports->isPatchSupported = NULL;
   return EGL_TRUE;
}
