/* arbsl info: asks the system's opengl32.dll, and then the layer's if it lies beside arbsl.exe. */
#include <err.h>
#include <stdlib.h>
#include <windows.h>

#include "cli/cli.h"
#include "cli/probe.h"
#include "util/os.h"
#include "util/os/windows/wide.h"

/* By its full path, since the two have one name. */
static void *open_system_library(void)
{
   wchar_t wide[MAX_PATH] = {0};
   GetSystemDirectoryW(wide, COUNT_OF(wide));
   char *folder = checked(from_wide(wide)), *path = format_string("%s\\opengl32.dll", folder);
   void *library = library_open(path);
   if (!library)
      errx(STATUS_FAILED, "%s cannot be loaded", path);
   free(path);
   free(folder);
   return library;
}

/* NULL if it is not there. */
static void *open_layer(void)
{
   char *program = checked(program_path());
   char *path = format_string("%.*sopengl32.dll", (int)(path_name(program) - program), program);
   void *library = library_open(path);
   if (!library && file_get_status(path, &(struct file_status){0}))
      errx(STATUS_FAILED, "%s cannot be loaded: is it for %zu bits, as this arbsl.exe is?", path,
           8 * sizeof(void *));
   free(path);
   free(program);
   return library;
}

/* NULL on failure. The window is never shown, and lasts as long as the process. */
static HDC make_window(void)
{
   static const PIXELFORMATDESCRIPTOR format = {
      .nSize = sizeof format,
      .nVersion = 1,
      .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
      .iPixelType = PFD_TYPE_RGBA,
      .cColorBits = 24,
   };
   HWND window = CreateWindowW(L"STATIC", L"arbsl", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
   HDC device = window ? GetDC(window) : NULL;
   return device && SetPixelFormat(device, ChoosePixelFormat(device, &format), &format) ? device
                                                                                        : NULL;
}

#define FIND(name) ((__typeof__(name) *)library_find(library, #name))

static void probe(void *library, const char *subject,
                  void (*print)(const struct host_queries *gl, const char *api))
{
   HDC device = FIND(wglCreateContext) ? make_window() : NULL;
   HGLRC context = device ? FIND(wglCreateContext)(device) : NULL;
   if (!context || !FIND(wglMakeCurrent)(device, context))
      errx(STATUS_FAILED, "the %s gives no OpenGL context through WGL", subject);
   struct host_queries gl = {
      .get_string = FIND(glGetString),
      .get_integer = FIND(glGetIntegerv),
      .get_float = FIND(glGetFloatv),
      .get_program = (void *)FIND(wglGetProcAddress)("glGetProgramivARB"),
   };
   print(&gl, "WGL");
   FIND(wglMakeCurrent)(NULL, NULL);
   FIND(wglDeleteContext)(context);
}

static int info_main(int argc, char **argv)
{
   if (*skip_to_operands(&info_command, argc, argv))
      usage_error("info takes no arguments");
   printf("arbsl %s\n", arbsl_version());
   probe(open_system_library(), "driver", print_host);
   void *layer = open_layer();
   if (layer)
      probe(layer, "layer", print_layer);
   else
      puts("\nThe layer is not shown, since there is no opengl32.dll beside arbsl.exe.");
   return STATUS_OK;
}

const struct command info_command = {
   .name = "info",
   .arguments = "",
   .summary = "Show the host driver, its limits, and what the layer offers",
   .details = "It shows the layer if opengl32.dll lies beside arbsl.exe.\n",
   .main = info_main,
};
