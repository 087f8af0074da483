/* Contexts, pixel formats and surfaces, in the ways that only WGL has. */
#include <locale.h>
#include <pthread.h>
#include <string.h>

#include "../gl/fixture.h"
#include "window.h"

#define CPU_FRAGMENT                                                                 \
   "uniform vec4 color; void main() { gl_FragColor = color * dFdx(gl_FragCoord.x + " \
   "gl_FragCoord.z); }"

struct window {
   HDC dc;
   HGLRC context;
};

static struct window open_plain(void)
{
   HDC dc = open_window(SURFACE_SIZE, SURFACE_SIZE);
   return (struct window){dc, wglCreateContext(dc)};
}

static void enter(struct window window)
{
   CHECK(wglMakeCurrent(window.dc, window.context));
}

static void close_plain(struct window window)
{
   if (wglGetCurrentContext() == window.context)
      CHECK_ERROR(GL_NO_ERROR);
   CHECK(wglDeleteContext(window.context));
   close_window(window.dc);
   make_current(test_surface);
}

static void paint(const char *fragment, float red, float green, float blue)
{
   use_program(PLAIN_VERTEX, fragment);
   glUniform4f(uniform("color"), red, green, blue, 1);
   draw_square();
}

/* Leaves it bound, with a texture of twice the window's size. */
static GLuint bind_new_target(void)
{
   GLuint texture, framebuffer;
   glGenTextures(1, &texture);
   glBindTexture(GL_TEXTURE_2D, texture);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2 * SURFACE_SIZE, 2 * SURFACE_SIZE, 0, GL_RGBA,
                GL_UNSIGNED_BYTE, NULL);
   glGenFramebuffers(1, &framebuffer);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
   CHECK_EQUAL(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
   return texture;
}

static void show_bound_texture(const char *level_bias)
{
   char source[200];
   wsprintfA(source,
             "uniform sampler2D image;"
             "void main() { gl_FragColor = texture2D(image, vec2(0.1), %s); }",
             level_bias);
   use_program(PLAIN_VERTEX, source);
   draw_square();
}

/* ---- Functions and strings ---- */

static void extensions(void)
{
   static const char *const names[] = {
      "WGL_ARB_create_context", "WGL_ARB_make_current_read", "WGL_ARB_pbuffer",
      "WGL_ARB_pixel_format",   "WGL_EXT_swap_control",      "WGL_EXT_create_context_es2_profile",
   };
   const char *list = wgl.GetExtensionsStringARB(wglGetCurrentDC());
   for (size_t i = 0; i < COUNT_OF(names); i++)
      check(__LINE__, lists_word(list, names[i]), names[i]);
   CHECK(epoxy_has_gl_extension("WGL_EXT_swap_control"));
   CHECK(!wglGetProcAddress("glNoSuchFunction"));
}

static void the_name_leads_to_the_layer(void)
{
   HMODULE library = LoadLibraryA("opengl32.dll");
   PFNGLGETSTRINGPROC get_string = (void *)GetProcAddress(library, "glGetString");
   CHECK(strstr((const char *)get_string(GL_VERSION), "arbsl"));
   FreeLibrary(library);
}

static void calls_without_a_context(void)
{
   make_current(NULL);
   glClear(GL_COLOR_BUFFER_BIT);
   glDrawArrays(GL_TRIANGLES, 0, 3);
   CHECK(!glGetString(GL_VERSION) && !wglGetCurrentDC() && !wglGetProcAddress("glCreateShader"));
   make_current(test_surface);
}

static void swap_interval(void)
{
   struct window window = open_plain();
   enter(window);
   for (int interval = 0; interval < 2; interval++) {
      CHECK(wgl.SwapIntervalEXT(interval));
      CHECK_EQUAL(wgl.GetSwapIntervalEXT(), interval);
   }
   bind_new_target(); /* the interval stays the window's */
   paint(UNIFORM_FRAGMENT, 1, 0, 0);
   CHECK(wgl.SwapIntervalEXT(0));
   glBindFramebuffer(GL_FRAMEBUFFER, 0);
   CHECK_EQUAL(wgl.GetSwapIntervalEXT(), 0);
   close_plain(window);
}

/* ---- Pixel formats ---- */

/* Whatever little a program asks for, its framebuffer objects have alpha and depth. */
static void check_format_serves_framebuffers(int format)
{
   HWND handle = CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 4, 4, NULL, NULL, NULL, NULL);
   struct window window = {.dc = GetDC(handle)};
   CHECK(SetPixelFormat(window.dc, format, NULL));
   window.context = wglCreateContext(window.dc);
   enter(window);
   bind_new_target();
   GLuint depth;
   glGenRenderbuffers(1, &depth);
   glBindRenderbuffer(GL_RENDERBUFFER, depth);
   glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, 2 * SURFACE_SIZE, 2 * SURFACE_SIZE);
   glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
   glClearColor(0, 0, 0, 0.2f);
   glClearDepth(0);
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
   glEnable(GL_DEPTH_TEST);
   paint(UNIFORM_FRAGMENT, 1, 1, 1);
   GLubyte pixel[4];
   glReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
   CHECK_EQUAL(pixel[0], 0);
   CHECK_EQUAL(pixel[3], 51);
   close_plain(window);
}

static void modest_pixel_formats(void)
{
   const PIXELFORMATDESCRIPTOR described = {
      sizeof described, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
      .cColorBits = 24};
   const int listed[] = {WGL_DRAW_TO_WINDOW_ARB, TRUE, WGL_DOUBLE_BUFFER_ARB, TRUE, 0};
   int format = 0;
   UINT count = 0;
   CHECK(wgl.ChoosePixelFormatARB(wglGetCurrentDC(), listed, NULL, 1, &format, &count) && count);
   check_format_serves_framebuffers(format);
   check_format_serves_framebuffers(ChoosePixelFormat(wglGetCurrentDC(), &described));
}

/* ---- Contexts ---- */

static DWORD refusal_of(int major, int name, int value)
{
   const int wanted[] = {WGL_CONTEXT_MAJOR_VERSION_ARB, major, name, value, 0};
   HGLRC context = wgl.CreateContextAttribsARB(wglGetCurrentDC(), NULL, wanted);
   DWORD error = GetLastError() & 0xffff;
   return context && wglDeleteContext(context) ? 0 : error;
}

static void refused_attributes(void)
{
   const int profile = WGL_CONTEXT_PROFILE_MASK_ARB;
   CHECK_EQUAL(refusal_of(2, profile, WGL_CONTEXT_ES2_PROFILE_BIT_EXT), 0);
   CHECK_EQUAL(refusal_of(3, profile, WGL_CONTEXT_ES2_PROFILE_BIT_EXT), ERROR_INVALID_VERSION_ARB);
   CHECK_EQUAL(refusal_of(4, 0, 0), ERROR_INVALID_VERSION_ARB);
   CHECK_EQUAL(refusal_of(2, profile, 3), ERROR_INVALID_PROFILE_ARB);
   CHECK_EQUAL(refusal_of(2, GL_TRIANGLES, 1), ERROR_INVALID_PARAMETER);
}

static void lists_shared_later(void)
{
   paint(UNIFORM_FRAGMENT, 0, 1, 0);
   GLuint program = integer(GL_CURRENT_PROGRAM), list = glGenLists(1);
   glNewList(list, GL_COMPILE);
   glUseProgram(program);
   draw_square();
   glEndList();
   GLuint texture = bind_new_target();
   paint(UNIFORM_FRAGMENT, 0, 0, 1);

   struct window other = open_plain();
   CHECK(wglShareLists(wglGetCurrentContext(), other.context));
   enter(other);
   glCallList(list);
   CHECK_COLOR(0, 1, 0);
   glBindTexture(GL_TEXTURE_2D, texture);
   show_bound_texture("0.0");
   CHECK_COLOR(0, 0, 1);
   close_plain(other);
   CHECK(glIsProgram(program));
}

static void lists_shared_before_any_use(void)
{
   struct window windows[] = {open_plain(), open_plain(), open_plain()};
   CHECK(wglShareLists(windows[0].context, windows[1].context));
   CHECK(wglShareLists(windows[1].context, windows[2].context));
   enter(windows[2]);
   GLuint program = glCreateProgram();
   close_plain(windows[2]);
   for (size_t i = 0; i < 2; i++) {
      enter(windows[i]);
      CHECK(glIsProgram(program));
      close_plain(windows[i]);
   }
   CHECK(!glIsProgram(program));
}

static void refused_sharing_loses_nothing(void)
{
   struct window other = open_plain();
   paint(UNIFORM_FRAGMENT, 0, 1, 0);
   GLuint program = integer(GL_CURRENT_PROGRAM);
   CHECK(!wglShareLists(other.context, wglGetCurrentContext()));
   CHECK(glIsProgram(program));
   enter(other);
   CHECK(!glIsProgram(program));
   close_plain(other);
}

/* A driver may refuse, as Mesa does. Then nothing must have been copied. */
static void copied_context(void)
{
   struct window copy = open_plain();
   glClearColor(0, 1, 0, 1);
   glEnable(GL_VERTEX_PROGRAM_TWO_SIDE);
   BOOL copied = wglCopyContext(wglGetCurrentContext(), copy.context, GL_ALL_ATTRIB_BITS);
   enter(copy);
   glClear(GL_COLOR_BUFFER_BIT);
   CHECK_COLOR(0, copied, 0);
   CHECK_EQUAL(glIsEnabled(GL_VERTEX_PROGRAM_TWO_SIDE), copied);
   close_plain(copy);
}

static void deleted_while_current(void)
{
   struct window window = open_plain();
   enter(window);
   bind_new_target();
   paint(CPU_FRAGMENT, 1, 0, 0);
   CHECK(wglDeleteContext(window.context));
   CHECK(!wglGetCurrentContext() && !wglMakeCurrent(window.dc, window.context));
   close_window(window.dc);
   make_current(test_surface);
}

/* ---- Surfaces ---- */

static void one_context_in_two_windows(void)
{
   struct window first = open_plain(), second = {open_window(40, 40), first.context};
   enter(first);
   paint(CPU_FRAGMENT, 1, 0, 0);
   enter(second);
   glViewport(0, 0, 40, 40);
   paint(CPU_FRAGMENT, 0, 1, 0);
   bind_new_target();
   paint(UNIFORM_FRAGMENT, 0, 0, 1);
   CHECK(wglGetCurrentDC() == second.dc);

   enter(first);
   CHECK_COLOR(0, 0, 1);
   glBindFramebuffer(GL_FRAMEBUFFER, 0);
   CHECK_COLOR(1, 0, 0);
   enter(second);
   CHECK_PIXEL(39, 39, 0, 1, 0);
   close_plain(first);
   close_window(second.dc);
}

static void separate_read_surface(void)
{
   struct window drawn = open_plain(), read = {open_window(40, 40), drawn.context};
   enter(read);
   paint(UNIFORM_FRAGMENT, 1, 0, 0);
   CHECK(wgl.MakeContextCurrentARB(drawn.dc, read.dc, drawn.context));
   bind_new_target();
   paint(UNIFORM_FRAGMENT, 0, 0, 1);
   CHECK(wglGetCurrentDC() == drawn.dc && wgl.GetCurrentReadDCARB() == read.dc);
   glBindFramebuffer(GL_FRAMEBUFFER, 0);
   paint(CPU_FRAGMENT, 0, 1, 0);
   CHECK_COLOR(1, 0, 0);
   enter(drawn);
   CHECK_COLOR(0, 1, 0);
   close_plain(drawn);
   close_window(read.dc);
}

static void released_device_context(void)
{
   HWND handle = CreateWindowA("STATIC", "", WS_POPUP, 0, 0, 16, 16, NULL, NULL, NULL, NULL);
   struct window window = {.dc = GetDC(handle)};
   CHECK(SetPixelFormat(window.dc, GetPixelFormat(wglGetCurrentDC()), NULL));
   window.context = wglCreateContext(window.dc);
   enter(window);
   ReleaseDC(handle, window.dc);
   bind_new_target();
   paint(UNIFORM_FRAGMENT, 0, 1, 0);
   glBindFramebuffer(GL_FRAMEBUFFER, 0);
   show_bound_texture("0.0");
   CHECK_COLOR(0, 1, 0);
   window.dc = GetDC(handle);
   close_plain(window);
}

static void pbuffer_as_a_texture(void)
{
   static const int as_texture[] = {WGL_TEXTURE_FORMAT_ARB, WGL_TEXTURE_RGBA_ARB,
                                    WGL_TEXTURE_TARGET_ARB, WGL_TEXTURE_2D_ARB, 0};
   struct window window = open_plain();
   HPBUFFERARB pbuffer =
      wgl.CreatePbufferARB(window.dc, GetPixelFormat(window.dc), 32, 32, as_texture);
   int width = 0;
   if (!CHECK(pbuffer && wgl.QueryPbufferARB(pbuffer, WGL_PBUFFER_WIDTH_ARB, &width)))
      return;
   CHECK_EQUAL(width, 32);
   struct window hidden = {wgl.GetPbufferDCARB(pbuffer), window.context};
   for (int round = 0; round < 4; round++) {
      enter(hidden);
      paint(UNIFORM_FRAGMENT, 0.25f * round, 1, 0);
      glFinish();
      enter(window);
      glBindTexture(GL_TEXTURE_2D, 1);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      CHECK(wgl.BindTexImageARB(pbuffer, WGL_BACK_LEFT_ARB));
      show_bound_texture(round < 2 ? "dFdx(gl_FragCoord.z)" : "0.0");
      CHECK_COLOR(0.25f * round, 1, 0);
      CHECK(wgl.ReleaseTexImageARB(pbuffer, WGL_BACK_LEFT_ARB));
   }
   CHECK(wgl.ReleasePbufferDCARB(pbuffer, hidden.dc) && wgl.DestroyPbufferARB(pbuffer));
   close_plain(window);
}

/* ---- Threads ---- */

static void *continue_painting(void *window)
{
   CHECK(!wglGetCurrentContext());
   enter(*(struct window *)window);
   CHECK_COLOR(1, 0, 0);
   paint(CPU_FRAGMENT, 0, 1, 0);
   make_current(NULL);
   return NULL;
}

static void context_moves_between_threads(void)
{
   struct window window = open_plain();
   enter(window);
   bind_new_target();
   paint(CPU_FRAGMENT, 1, 0, 0);
   make_current(NULL);
   pthread_t thread;
   CHECK(!pthread_create(&thread, NULL, continue_painting, &window) && !pthread_join(thread, NULL));
   enter(window);
   CHECK_COLOR(0, 1, 0);
   close_plain(window);
}

static void *try_to_take(void *taken)
{
   const struct window *window = taken;
   CHECK(!wglMakeCurrent(window->dc, window->context) && !wglDeleteContext(window->context));
   CHECK(!glGetString(GL_VERSION));
   return NULL;
}

static void context_of_another_thread(void)
{
   struct window own = {wglGetCurrentDC(), wglGetCurrentContext()};
   pthread_t thread;
   CHECK(!pthread_create(&thread, NULL, try_to_take, &own) && !pthread_join(thread, NULL));
   paint(UNIFORM_FRAGMENT, 0, 1, 0);
   CHECK_COLOR(0, 1, 0);
}

/* ---- The locale ---- */

static void german_numbers(void)
{
   CHECK(setlocale(LC_ALL, "German") && *localeconv()->decimal_point == ',');
   use_program(PLAIN_VERTEX, "void main() { gl_FragColor = vec4(0.25, 0.5, 0.75, 1.0); }");
   draw_square();
   CHECK_COLOR(0.25f, 0.5f, 0.75f);
   setlocale(LC_ALL, "C");
}

const struct test tests[] = {
   TEST(extensions),
   TEST(the_name_leads_to_the_layer),
   TEST(calls_without_a_context),
   TEST(swap_interval),
   TEST(modest_pixel_formats),
   TEST(refused_attributes),
   TEST(lists_shared_later),
   TEST(lists_shared_before_any_use),
   TEST(refused_sharing_loses_nothing),
   TEST(copied_context),
   TEST(deleted_while_current),
   TEST(one_context_in_two_windows),
   TEST(separate_read_surface),
   TEST(released_device_context),
   TEST(pbuffer_as_a_texture),
   TEST(context_moves_between_threads),
   TEST(context_of_another_thread),
   TEST(german_numbers),
   {0},
};
