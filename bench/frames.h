/* What the clients that draw frames with OpenGL share: their arguments, and their output. */
#ifndef BENCH_FRAMES_H
#define BENCH_FRAMES_H

struct settings {
   int size, frames;
   const char *folder;
};

struct frame_times {
   double first, fastest;
};

/* From "SIZE FRAMES FOLDER", which at least one more argument must follow. Exits on failure. */
struct settings read_settings(int argc, char **argv, const char *usage);
/* Draws the frames, and saves the last in the folder, as the path's last part with ".rgba". */
struct frame_times draw_frames(const struct settings *settings, void (*draw)(void),
                               const char *path);

#endif
