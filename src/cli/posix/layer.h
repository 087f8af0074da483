/* Finding the layer, and putting it under the programs that this process starts. */
#ifndef CLI_POSIX_LAYER_H
#define CLI_POSIX_LAYER_H

/* The file that belongs to this executable, installed or not, to free(); or ends the process. */
char *find_layer_file(const char *name);
void enter_layer(void);
/* Undoes an enclosing `arbsl run`, if there is one. */
void leave_layer(void);

#endif
