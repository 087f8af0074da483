#include "gl/loader/x_server.h"

#include <GL/glx.h>
#include <X11/Xlibint.h>
#include <stdlib.h>

#include <GL/glxproto.h> /* after Xlibint.h, whose types it uses */

/* glXQueryServerString() would need a vendor, which is what is being looked for. */
static char *query_vendor_names(Display *dpy, int opcode)
{
   xGLXQueryServerStringReq *request;
   xGLXQueryServerStringReply reply;
   char *names = NULL;

   LockDisplay(dpy);
   GetReq(GLXQueryServerString, request);
   request->reqType = opcode;
   request->glxCode = X_GLXQueryServerString;
   request->screen = DefaultScreen(dpy);
   request->name = GLX_VENDOR_NAMES_EXT;
   if (_XReply(dpy, (xReply *)&reply, 0, False)) {
      size_t size = 4 * (size_t)reply.length;
      names = calloc(1, size + 1);
      if (names)
         _XRead(dpy, names, size);
   }
   UnlockDisplay(dpy);
   return names;
}

/* A server too old for the question answers with an error, which would end the process. */
static int ignore_error(Display *display, xError *error, XExtCodes *codes, int *result)
{
   (void)display, (void)error, (void)codes;
   *result = 0;
   return True;
}

char *x_server_vendor_names(void)
{
   /* It stays open: a server resets when its last client leaves. */
   static Display *display;
   display = XOpenDisplay(NULL);
   XExtCodes *extension = display ? XInitExtension(display, GLX_EXTENSION_NAME) : NULL;
   if (!extension)
      return NULL;
   XESetError(display, extension->extension, ignore_error);
   return query_vendor_names(display, extension->major_opcode);
}
