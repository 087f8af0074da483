/*
 * Linked into other people's programs, in place of three imports. Each frame is saved as N.ppm
 * before it is shown, and the clock counts frames, so that two runs draw the same. The program ends
 * after as many as the variable FRAMES says.
 */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include <GL/gl.h>

enum { TICKS_IN_A_SECOND = 1000, TICKS_IN_A_FRAME = 370 };

static unsigned frames;

static void *find(const char *library, const char *name)
{
   return GetProcAddress(LoadLibraryA(library), name);
}

static void save_frame(HDC dc)
{
   RECT size;
   GetClientRect(WindowFromDC(dc), &size);
   size_t count = (size_t)size.right * size.bottom;
   GLubyte(*pixels)[4] = calloc(count, sizeof *pixels);
   char name[32];
   snprintf(name, sizeof name, "%03u.ppm", frames);
   FILE *file = fopen(name, "wb");
   if (!pixels || !file)
      exit(EXIT_FAILURE);

   __typeof__(glReadPixels) *read_pixels = find("opengl32.dll", "glReadPixels");
   read_pixels(0, 0, size.right, size.bottom, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   fprintf(file, "P6 %ld %ld 255\n", size.right, size.bottom);
   for (long y = size.bottom - 1; y >= 0; y--)
      for (long x = 0; x < size.right; x++)
         fwrite(pixels[y * size.right + x], 1, 3, file);
   fclose(file);
   free(pixels);
}

static BOOL WINAPI swap_buffers(HDC dc)
{
   save_frame(dc);
   __typeof__(SwapBuffers) *swap = find("gdi32.dll", "SwapBuffers");
   const char *wanted = getenv("FRAMES");
   if (!swap(dc))
      exit(EXIT_FAILURE);
   if (wanted && ++frames == strtoul(wanted, NULL, 10))
      exit(EXIT_SUCCESS);
   return TRUE;
}

static BOOL WINAPI query_counter(LARGE_INTEGER *ticks)
{
   ticks->QuadPart = TICKS_IN_A_SECOND + (LONGLONG)frames * TICKS_IN_A_FRAME;
   return TRUE;
}

static BOOL WINAPI query_frequency(LARGE_INTEGER *ticks)
{
   ticks->QuadPart = TICKS_IN_A_SECOND;
   return TRUE;
}

#define REPLACE(import, function) void *replaced_##import __asm__("__imp__" #import "@4") = function

REPLACE(SwapBuffers, swap_buffers);
REPLACE(QueryPerformanceCounter, query_counter);
REPLACE(QueryPerformanceFrequency, query_frequency);
