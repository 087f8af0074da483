#include "frames.h"

#include <epoxy/gl.h>

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/file.h"
#include "window.h"

struct settings read_settings(int argc, char **argv, const char *usage)
{
   if (argc < 5)
      errx(EXIT_FAILURE, "usage: %s", usage);
   setvbuf(stdout, NULL, _IOLBF, 0); /* to stay in order with what the driver prints */
   return (struct settings){.size = (int)strtol(argv[1], NULL, 10),
                            .frames = (int)strtol(argv[2], NULL, 10),
                            .folder = argv[3]};
}

static double time_frame(void (*draw)(void))
{
   double start = seconds_now();
   draw();
   glFinish();
   return seconds_now() - start;
}

static void save_picture(const struct settings *settings, const char *source_path)
{
   size_t bytes = (size_t)4 * settings->size * settings->size;
   char *pixels = malloc(bytes), *path;
   if (!pixels || asprintf(&path, "%s/%s.rgba", settings->folder, basename(source_path)) < 0)
      errx(EXIT_FAILURE, "out of memory");
   glReadPixels(0, 0, settings->size, settings->size, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   if (!file_write(path, pixels, bytes))
      err(EXIT_FAILURE, "%s", path);
   free(path);
   free(pixels);
}

struct frame_times draw_frames(const struct settings *settings, void (*draw)(void),
                               const char *path)
{
   struct frame_times times;
   times.fastest = times.first = time_frame(draw);
   for (int i = 1; i < settings->frames; i++)
      times.fastest = fmin(times.fastest, time_frame(draw));
   save_picture(settings, path);
   return times;
}
