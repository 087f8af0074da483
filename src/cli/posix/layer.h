/* Finding the layer, and putting it under the programs that this process starts. */
#ifndef CLI_POSIX_LAYER_H
#define CLI_POSIX_LAYER_H

#include <stdbool.h>

/* ---- builds.c ---- */

/* 32 or 64; 0 for anything but a program or a library, such as a script. */
unsigned word_size_of(const char *path);
/* The folder of the layer for programs of that word size, to free(); NULL if there is none. */
char *find_layer(unsigned word_size);
/* That of the layer that was built with this command; or it ends the process. */
char *find_own_layer(void);
/* The path of that layer's arbsl-probe. */
char *find_probe(void);

/* ---- links.c ---- */

/* Makes a folder that the user alone can change, and that stands for `key`. To free(). */
char *make_link_folder(const char *key);
void make_link(const char *folder, const char *name, const char *target);

/* ---- drop_in.c. Each result is to free(). ---- */

/*
 * Returns false if programs of the layer's word size find no OpenGL. `host` becomes NULL if the
 * layer can be a vendor of libglvnd, and else the path of the libGL for the drop-in to stand on.
 */
bool find_host_library(const char *layer, char **host);
/* Returns a folder in which that library has the name that the drop-in asks for. */
char *link_host_library(const char *host);

/* ---- layer.c ---- */

void enter_layer(void);
/* Undoes an enclosing `arbsl run`, if there is one. */
void leave_layer(void);

#endif
