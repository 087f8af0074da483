#include <stdlib.h>

#include "gl/loader/wgl.h"

_Thread_local const struct host_functions *context_functions;

/* ---- Making and deleting ---- */

static HGLRC refuse(DWORD error)
{
   SetLastError(error);
   return NULL;
}

static HGLRC adopt(HDC dc, HGLRC context, HGLRC shared, enum context_flag flags)
{
   if (!context)
      return NULL;
   struct record made = {
      .system = &wgl_system,
      .handle = context,
      .config = (void *)(intptr_t)system_wglGetPixelFormat(dc),
      .flags = flags,
      .own = calloc(1, sizeof(struct wgl_context)),
   };
   if (made.own && loader_add_context(&made, shared))
      return context;
   free(made.own);
   system_wglDeleteContext(context);
   return refuse(ERROR_NOT_ENOUGH_MEMORY);
}

HGLRC WINAPI exported_wglCreateContext(HDC dc)
{
   return adopt(dc, system_wglCreateContext(dc), NULL, 0);
}

HGLRC WINAPI exported_wglCreateLayerContext(HDC dc, int plane)
{
   return adopt(dc, system_wglCreateLayerContext(dc, plane), NULL, 0);
}

struct request {
   int major, minor, plane, flags, profile;
};

static bool read_request(const int *pair, struct request *request)
{
   *request = (struct request){.major = 1, .profile = WGL_CONTEXT_CORE_PROFILE_BIT_ARB};
   for (; pair && *pair; pair += 2) {
      int *field = *pair == WGL_CONTEXT_MAJOR_VERSION_ARB   ? &request->major
                   : *pair == WGL_CONTEXT_MINOR_VERSION_ARB ? &request->minor
                   : *pair == WGL_CONTEXT_LAYER_PLANE_ARB   ? &request->plane
                   : *pair == WGL_CONTEXT_FLAGS_ARB         ? &request->flags
                   : *pair == WGL_CONTEXT_PROFILE_MASK_ARB  ? &request->profile
                                                            : NULL;
      if (!field)
         return false;
      *field = pair[1];
   }
   return !(request->flags & ~(WGL_CONTEXT_DEBUG_BIT_ARB | WGL_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB));
}

/* Every context of the layer stands on a plain one, so the driver need not have this extension. */
HGLRC WINAPI wgl_create_context_with_attributes(HDC dc, HGLRC shared, const int *attributes)
{
   struct request asked;
   if (!read_request(attributes, &asked))
      return refuse(ERROR_INVALID_PARAMETER);
   bool embedded = asked.profile == WGL_CONTEXT_ES2_PROFILE_BIT_EXT;
   if (!embedded && asked.profile != WGL_CONTEXT_CORE_PROFILE_BIT_ARB &&
       asked.profile != WGL_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB)
      return refuse(ERROR_INVALID_PROFILE_ARB);
   bool exists = asked.major >= 1 && asked.minor >= 0 && asked.minor <= 5 &&
                 !(asked.flags & WGL_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB);
   if (!exists || !offers_version(asked.major, asked.minor, embedded))
      return refuse(ERROR_INVALID_VERSION_ARB);

   HGLRC context =
      asked.plane ? system_wglCreateLayerContext(dc, asked.plane) : system_wglCreateContext(dc);
   if (context && shared && !system_wglShareLists(shared, context)) {
      system_wglDeleteContext(context);
      return refuse(ERROR_INVALID_OPERATION);
   }
   return adopt(dc, context, shared,
                (embedded ? CONTEXT_EMBEDDED : 0) |
                   (asked.flags & WGL_CONTEXT_DEBUG_BIT_ARB ? CONTEXT_DEBUG : 0));
}

BOOL WINAPI exported_wglDeleteContext(HGLRC context)
{
   if (context && context == system_wglGetCurrentContext())
      exported_wglMakeCurrent(NULL, NULL);
   const struct record *record = loader_find_context(context);
   if (record && record->users) { /* the system refuses, unless that thread has ended */
      BOOL deleted = system_wglDeleteContext(context);
      if (deleted)
         loader_remove_context(context);
      return deleted;
   }
   loader_remove_context(context); /* first, for the driver may be unloaded with its last context */
   return system_wglDeleteContext(context);
}

/* ---- Sharing and copying ---- */

/* The system refuses a context that has objects, but it does not know of all the layer's. */
BOOL WINAPI exported_wglShareLists(HGLRC shared, HGLRC joining)
{
   struct record *first = loader_find_context(shared), *second = loader_find_context(joining);
   if (!first || !second)
      return system_wglShareLists(shared, joining);
   if (!context_can_join(second->gl, first->gl)) {
      SetLastError(ERROR_INVALID_OPERATION);
      return FALSE;
   }
   BOOL joined = system_wglShareLists(shared, joining);
   if (joined)
      context_join(second->gl, first->gl);
   return joined;
}

struct copy {
   HGLRC from, to;
   UINT groups;
};

static bool copy_on_host(void *data)
{
   const struct copy *copy = data;
   return system_wglCopyContext(copy->from, copy->to, copy->groups);
}

BOOL WINAPI exported_wglCopyContext(HGLRC from, HGLRC to, UINT mask)
{
   struct copy copy = {from, to, mask};
   struct record *source = loader_find_context(from), *target = loader_find_context(to);
   if (!source || !target)
      return copy_on_host(&copy);
   context_show_surfaces();
   return copy_state(source->gl, target->gl, mask, copy_on_host, &copy);
}

/* ---- The current context ---- */

static void enter_context(HGLRC context, HDC drawn, HDC read)
{
   struct record *record = loader_find_context(context);
   struct wgl_context *own = record ? record->own : NULL;
   if (own && !record->was_current) {
      host_load_context(&own->functions, wgl_find_in_driver);
      wgl_load_extensions();
   }
   if (own)
      own->window = WindowFromDC(drawn);
   context_functions = own ? &own->functions : NULL;
   loader_make_current(context, (struct drawables){(uintptr_t)drawn, (uintptr_t)read});
}

/* After a failure, Windows leaves the thread no context, and Wine the one that it had. */
static BOOL follow(BOOL made_current, HDC drawn, HDC read, HGLRC context)
{
   DWORD error = GetLastError();
   if (made_current)
      enter_context(context, drawn, read);
   else if (!system_wglGetCurrentContext())
      enter_context(NULL, NULL, NULL);
   SetLastError(error);
   return made_current;
}

BOOL WINAPI exported_wglMakeCurrent(HDC dc, HGLRC context)
{
   context_leave();
   return follow(system_wglMakeCurrent(dc, context), dc, dc, context);
}

BOOL WINAPI wgl_make_context_current(HDC drawn, HDC read, HGLRC context)
{
   context_leave();
   return follow(wgl.MakeContextCurrentARB(drawn, read, context), drawn, read, context);
}

HDC WINAPI exported_wglGetCurrentDC(void)
{
   const struct record *record = loader_current_context();
   return record ? (HDC)record->drawables.drawn : system_wglGetCurrentDC();
}

HDC WINAPI wgl_get_current_read_dc(void)
{
   const struct record *record = loader_current_context();
   return record ? (HDC)record->drawables.read : wgl.GetCurrentReadDCARB();
}

/* ---- Frames ---- */

static void end_frame(void)
{
   context_show_surfaces();
   context_end_frame();
}

BOOL WINAPI exported_wglSwapBuffers(HDC dc)
{
   end_frame();
   return system_wglSwapBuffers(dc);
}

BOOL WINAPI exported_wglSwapLayerBuffers(HDC dc, UINT planes)
{
   end_frame();
   return system_wglSwapLayerBuffers(dc, planes);
}

DWORD WINAPI exported_wglSwapMultipleBuffers(UINT count, const WGLSWAP *swaps)
{
   end_frame();
   return system_wglSwapMultipleBuffers(count, swaps);
}
