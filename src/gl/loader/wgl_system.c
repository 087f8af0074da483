/* Loading and calling the system's opengl32.dll. */
#include <stdint.h>
#include <wchar.h>

#include "gl/loader/wgl.h"
#include "util/os.h"

static HMODULE own_module, system_module;

static struct {
   WGL_PASSED_EXPORTS(SHOWING_POINTER)
   WGL_WRAPPED_EXPORTS(SHOWING_POINTER)
} exports;

HMODULE wgl_open_system_library(const wchar_t *name)
{
   wchar_t path[MAX_PATH];
   size_t length = GetSystemDirectoryW(path, MAX_PATH);
   if (!length || length + 1 + wcslen(name) >= MAX_PATH)
      return NULL;
   path[length] = '\\';
   wmemcpy(path + length + 1, name, wcslen(name) + 1);
   return LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
}

static void *find_export(const char *name)
{
   void *function = system_module ? library_find(system_module, name) : NULL;
   /* Of two modules with one name, Wine gives LoadLibrary() the one that was last asked. */
   library_find(own_module, "glBegin");
   return function;
}

static void load_system(void)
{
   /* If the program could unload this DLL, it would get the system's when it loaded one again. */
   HMODULE pinned;
   GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                      (const wchar_t *)&exports, &pinned);
   HMODULE found = wgl_open_system_library(L"opengl32.dll");
   if (found == own_module)
      log_printf("arbsl: opengl32.dll belongs beside the program, not in place of the system's\n");
   else if (!(system_module = found))
      log_printf("arbsl: cannot load the system's opengl32.dll: error %lu\n", GetLastError());
#define X(result, name, ...) exports.name = find_export(#name);
   WGL_PASSED_EXPORTS(X)
   WGL_WRAPPED_EXPORTS(X)
#undef X
   host_load(find_export);
}

static struct once system_loaded;

#define X(result, name, parameters, arguments)          \
   result system_##name parameters                      \
   {                                                    \
      run_once(&system_loaded, load_system);            \
      return exports.name ? exports.name arguments : 0; \
   }
WGL_PASSED_EXPORTS(X)
WGL_WRAPPED_EXPORTS(X)
#undef X

#define X(result, name, parameters, arguments) \
   result WINAPI exported_##name parameters    \
   {                                           \
      return system_##name arguments;          \
   }
WGL_PASSED_EXPORTS(X)
#undef X

/* Some drivers answer with a small number in place of NULL. */
void *wgl_find_in_driver(const char *name)
{
   void *function = system_wglGetProcAddress(name);
   return (intptr_t)function >= -1 && (intptr_t)function <= 3 ? NULL : function;
}

/* It must not load a library, since the loader's lock is held. */
BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved);
BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved)
{
   (void)reserved;
   if (reason == DLL_PROCESS_ATTACH) {
      own_module = module;
      host = host_forwarders;
      wgl_use_settings_beside(module);
   }
   return TRUE;
}
