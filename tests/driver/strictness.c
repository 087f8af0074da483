/* strictness glx|egl: with OLDGL_CHIP=gma, the driver refuses what Mesa would forgive. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glx.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/harness.h"
#include "counters.h"

#define GIVES(error, call) ((call), CHECK_EQUAL(glGetError(), error))

static GLubyte bytes[4096];

static void enums_of_missing_features(void)
{
   GIVES(GL_INVALID_ENUM, glEnable(GL_POINT_SPRITE));
   GIVES(GL_INVALID_ENUM, glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, 1));
   GIVES(GL_INVALID_ENUM, glBindTexture(GL_TEXTURE_RECTANGLE, 1));
   GIVES(GL_INVALID_ENUM, glBindBufferARB(GL_PIXEL_PACK_BUFFER, 1));
   GIVES(GL_INVALID_ENUM, glGetFloatv(GL_FRAMEBUFFER_BINDING, (GLfloat[1]){0}));
   GIVES(GL_INVALID_ENUM, glGetBooleanv(GL_BLEND_EQUATION_ALPHA, bytes));
   GIVES(GL_INVALID_ENUM, glReadPixels(0, 0, 1, 1, GL_RGBA, GL_HALF_FLOAT, bytes));
   GIVES(GL_INVALID_ENUM, glDrawPixels(1, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, bytes));
   GIVES(GL_INVALID_ENUM, glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8, 0, 0, 1, 1, 0));
   GIVES(GL_NO_ERROR, glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT));
   GIVES(GL_NO_ERROR, glEnable(GL_STENCIL_TEST_TWO_SIDE_EXT));
}

static void define(GLenum format, GLsizei size)
{
   glTexImage2D(GL_TEXTURE_2D, 0, format, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
}

/* For these commands, OpenGL 1.4 makes an unknown internal format an invalid value. */
static void images(void)
{
   GIVES(GL_INVALID_VALUE, define(GL_RGBA16F, 4));
   GIVES(GL_INVALID_VALUE, define(GL_RED, 4));
   GIVES(GL_INVALID_VALUE, define(GL_RGBA, 3));
   GIVES(GL_INVALID_VALUE, glCopyTexImage1D(GL_TEXTURE_1D, 0, GL_RGB, 0, 0, 3, 0));
   GIVES(GL_INVALID_VALUE,
         glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB, 2, 2, 3, 0, GL_RGB, GL_UNSIGNED_BYTE, bytes));
   GIVES(GL_INVALID_VALUE, glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT,
                                                  12, 4, 0, 24, bytes));
}

static void load(const char *option, const char *target)
{
   char text[200];
   int length = snprintf(text, sizeof text,
                         "!!ARBfp1.0 %s TEX result.color, fragment.texcoord, texture[0], %s; END",
                         option, target);
   glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, length, text);
}

static void programs(void)
{
   GIVES(GL_NO_ERROR, load("", "2D"));
   GIVES(GL_INVALID_OPERATION, load("", "RECT"));
   GIVES(GL_INVALID_OPERATION, load("OPTION ARB_fragment_program_shadow;", "SHADOW2D"));
}

static void memory(void)
{
   setenv("OLDGL_MEMORY", "256", 1);
   glBindBufferARB(GL_ARRAY_BUFFER, 1);
   GIVES(GL_NO_ERROR, define(GL_RGBA, 8));
   GIVES(GL_OUT_OF_MEMORY, define(GL_RGBA, 16));
   GIVES(GL_NO_ERROR, glBufferDataARB(GL_ARRAY_BUFFER, 256, bytes, GL_STATIC_DRAW));
   GIVES(GL_OUT_OF_MEMORY, glBufferDataARB(GL_ARRAY_BUFFER, 257, bytes, GL_STATIC_DRAW));
   glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
   glGetBufferSubDataARB(GL_ARRAY_BUFFER, 0, 100, bytes);
   CHECK(oldgl_count(OLDGL_TEXELS_READ) == 64 && oldgl_count(OLDGL_BUFFER_BYTES_READ) == 100);
}

static int x_error;

static int note_x_error(Display *display, XErrorEvent *error)
{
   (void)display;
   x_error = error->error_code;
   return 0;
}

/* Each of these two runs out of pbuffers, and leaves a context current. */
static void start_glx(Display *display)
{
   const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_STENCIL_SIZE, 8, None};
   const int size[] = {GLX_PBUFFER_WIDTH, 4, GLX_PBUFFER_HEIGHT, 4, None};
   GLXFBConfig config = *glXChooseFBConfig(display, DefaultScreen(display), wanted, &(int){0});
   XSetErrorHandler(note_x_error);
   GLXPbuffer first = glXCreatePbuffer(display, config, size);
   CHECK(!glXCreatePbuffer(display, config, size));
   XSync(display, False);
   CHECK(x_error == BadAlloc);
   glXDestroyPbuffer(display, first);
   CHECK(glXMakeCurrent(display, glXCreatePbuffer(display, config, size),
                        glXCreateNewContext(display, config, GLX_RGBA_TYPE, NULL, True)));
}

static void start_egl(EGLDisplay display)
{
   const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_STENCIL_SIZE, 8, EGL_NONE};
   const EGLint size[] = {EGL_WIDTH, 4, EGL_HEIGHT, 4, EGL_NONE};
   EGLConfig config = NULL;
   CHECK(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API) &&
         eglChooseConfig(display, wanted, &config, 1, &(EGLint){0}));
   EGLSurface surface = eglCreatePbufferSurface(display, config, size);
   CHECK(!eglCreatePbufferSurface(display, config, size) && eglGetError() == EGL_BAD_ALLOC);
   eglDestroySurface(display, surface);
   surface = eglCreatePbufferSurface(display, config, size);
   CHECK(eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, NULL)));
}

static void version_and_pbuffer(void)
{
   CHECK(oldgl_count(OLDGL_LIVE_PBUFFERS) == 1);
   const char *version = (const char *)glGetString(GL_VERSION);
   CHECK(version && !strcmp(version, "1.4 oldgl"));
}

const struct test tests[] = {
   TEST(version_and_pbuffer),
   TEST(enums_of_missing_features),
   TEST(images),
   TEST(programs),
   TEST(memory),
   {0},
};

int main(int argc, char **argv)
{
   Display *display = XOpenDisplay(NULL);
   if (argc != 2 || !display)
      return 2;
   setenv("OLDGL_PBUFFERS", "1", 1);
   strcmp(argv[1], "egl") ? start_glx(display) : start_egl(eglGetDisplay(display));
   return run_tests(NULL, NULL);
}
