#ifndef GL_LOADER_X_SERVER_H
#define GL_LOADER_X_SERVER_H

/* The GLX vendors of the default screen, between spaces, for the caller to free(); or NULL. */
char *x_server_vendor_names(void);

#endif
