/* What `arbsl info` says about the current context, whichever system made it. */
#ifndef CLI_PROBE_H
#define CLI_PROBE_H

#include "gl/host/description.h"

/* `api` is the window system's, such as "GLX". It ends the process if the host is of no use. */
void print_host(const struct host_queries *gl, const char *api);
void print_layer(const struct host_queries *gl, const char *api);

#endif
