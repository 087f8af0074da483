#include "gl/loader/x_server.h"

#include <GL/glx.h>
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

/* Xlib offers each error to a display's own handlers before that of the process. */
static Bool catch_error(Display *display, xReply *reply, char *bytes, int length, XPointer data)
{
   (void)bytes, (void)length;
   struct x_trap *trap = (struct x_trap *)data;
   bool ours = reply->generic.type == X_Error &&
               (long)(LastKnownRequestProcessed(display) - trap->first_request) >= 0;
   trap->caught |= ours;
   return ours;
}

void x_trap_begin(struct x_trap *trap, Display *display)
{
   /* Mesa makes up errors under the number of the last request, which must not be the program's. */
   XNoOp(display);
   LockDisplay(display);
   *trap = (struct x_trap){
      .display = display,
      .handler = {.next = display->async_handlers, .handler = catch_error, .data = (XPointer)trap},
      .first_request = NextRequest(display) - 1,
   };
   display->async_handlers = &trap->handler;
   UnlockDisplay(display);
}

bool x_trap_end(struct x_trap *trap)
{
   Display *display = trap->display;
   LockDisplay(display);
   unsigned long last = NextRequest(display) - 1;
   bool unanswered = last != trap->first_request && last != LastKnownRequestProcessed(display);
   UnlockDisplay(display);
   if (unanswered)
      XSync(display, False);
   LockDisplay(display);
   DeqAsyncHandler(display, &trap->handler);
   UnlockDisplay(display);
   return !trap->caught;
}

bool x_watch_display(Display *display, CloseDisplayType closing)
{
   LockDisplay(display);
   const _XExtension *extension = display->ext_procs;
   while (extension && extension->close_display != closing)
      extension = extension->next;
   UnlockDisplay(display);
   const XExtCodes *added = extension ? NULL : XAddExtension(display);
   if (added)
      XESetCloseDisplay(display, added->extension, closing);
   return extension || added;
}
