/* The process, with its environment, libraries and memory. */
#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "util/os.h"
#include "util/os/environment.h"
#include "util/os/windows/wide.h"

/* Of msvcrt.dll. No header declares it. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expands, int *mode);

unsigned process_number(void)
{
   return GetCurrentProcessId();
}

void on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
   (void)before, (void)in_parent, (void)in_child;
}

void prefault(void *bytes, size_t size)
{
   (void)bytes, (void)size;
}

/* Those of main() have lost what the code page lacks, and cmd.exe leaves wildcards to us. */
static char **unicode_arguments(int *count)
{
   wchar_t **wide = NULL, **environment;
   __wgetmainargs(count, &wide, &environment, true, &(int){0});
   char **arguments = wide ? calloc(*count + 1, sizeof *arguments) : NULL;
   for (int i = 0; arguments && i < *count; i++) {
      if (!(arguments[i] = from_wide(wide[i]))) {
         while (i--)
            free(arguments[i]);
         free(arguments);
         return NULL;
      }
   }
   return arguments;
}

char **start_program(int *argc, char **argv)
{
   _setmode(_fileno(stdin), _O_BINARY);
   _setmode(_fileno(stdout), _O_BINARY);
   _setmode(_fileno(stderr), _O_BINARY);
   int count;
   char **arguments = unicode_arguments(&count);
   if (!arguments)
      return argv;
   *argc = count;
   return arguments;
}

char *program_path(void)
{
   return module_path(NULL);
}

/* Each value is kept once, for good, since a caller may hold on to it. */
static const char *keep(const char *text)
{
   static struct lock lock;
   static struct value {
      struct value *next;
      char text[];
   } * first;

   lock_take(&lock);
   struct value *value = first;
   while (value && strcmp(value->text, text) != 0)
      value = value->next;
   if (!value && (value = malloc(sizeof *value + strlen(text) + 1))) {
      stpcpy(value->text, text);
      value->next = first;
      first = value;
   }
   lock_release(&lock);
   return value ? value->text : NULL;
}

/* Not getenv(), which misses what a program sets through another C library. */
const char *environment_variable(const char *name)
{
   wchar_t *wide_name = to_wide(name);
   DWORD size = wide_name ? GetEnvironmentVariableW(wide_name, NULL, 0) : 0;
   wchar_t *wide = size ? calloc(size, sizeof *wide) : NULL;
   char *text = wide && GetEnvironmentVariableW(wide_name, wide, size) ? from_wide(wide) : NULL;
   const char *value = text ? keep(text) : NULL;
   free(text);
   free(wide);
   free(wide_name);
   return value;
}

void *library_open(const char *path)
{
   wchar_t *wide = to_wide(path);
   HMODULE library = wide ? LoadLibraryW(wide) : NULL;
   free(wide);
   return library;
}

void *library_find(void *library, const char *name)
{
   return GetProcAddress(library, name);
}

void library_close(void *library)
{
   FreeLibrary(library);
}

void *aligned_allocate(size_t alignment, size_t size)
{
   return _aligned_malloc(size, alignment);
}

void aligned_free(void *bytes)
{
   _aligned_free(bytes);
}

void *executable_copy(const void *code, size_t size)
{
   void *copy = VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
   if (!copy)
      return NULL;
   memcpy(copy, code, size);
   DWORD before;
   if (VirtualProtect(copy, size, PAGE_EXECUTE_READ, &before) &&
       FlushInstructionCache(GetCurrentProcess(), copy, size))
      return copy;
   executable_free(copy, size);
   return NULL;
}

void executable_free(void *copy, size_t size)
{
   (void)size;
   VirtualFree(copy, 0, MEM_RELEASE);
}
