#ifndef GL_LOADER_X_SERVER_H
#define GL_LOADER_X_SERVER_H

#include <X11/Xlibint.h>
#include <stdbool.h>

/* The GLX vendors of the default screen, between spaces, for the caller to free(); or NULL. */
char *x_server_vendor_names(void);

/* Keeps the errors of the requests between its beginning and its end from the program's handler. */
struct x_trap {
   Display *display;
   _XAsyncHandler handler;
   unsigned long first_request;
   bool caught;
};

void x_trap_begin(struct x_trap *trap, Display *display);
/* False after an error. It waits for the server only if one may still come. */
bool x_trap_end(struct x_trap *trap);

/* Has `closing` called, once, at the start of XCloseDisplay(). False if memory ran out. */
bool x_watch_display(Display *display, CloseDisplayType closing);

#endif
