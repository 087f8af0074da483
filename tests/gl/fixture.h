/*
 * Tests of the layer, as ordinary OpenGL programs. Each file is a program, whose argument is "glx"
 * or "egl", or "surfaceless" for EGL without a display. On Windows it is "window" or "pbuffer".
 * Each test gets a new context, which is current, and must leave no GL error.
 */
#ifndef TESTS_GL_FIXTURE_H
#define TESTS_GL_FIXTURE_H

#include <epoxy/gl.h>

#include "../support/harness.h"

enum { SURFACE_SIZE = 16 }; /* with RGBA, depth and stencil buffers */

/* clang-format off */
#define ES_TEST(function) \
   {.name = #function " in OpenGL ES", .run = (function), .fixture = in_embedded_context}
/* clang-format on */

void in_embedded_context(void (*run)(void));

/* ---- Checks ---- */

#define CHECK_ERROR(expected) CHECK_EQUAL(glGetError(), expected)
/* Red, green and blue, to within 2 in 255. */
#define CHECK_PIXEL(x, y, ...) check_pixel(__LINE__, x, y, (const float[3]){__VA_ARGS__})
#define CHECK_COLOR(...) CHECK_PIXEL(SURFACE_SIZE / 2, SURFACE_SIZE / 2, __VA_ARGS__)

bool check_pixel(int line, int x, int y, const float expected[3]);

/* Whether it is the test driver with OLDGL_BARE, or as a GMA. */
bool is_bare_host(void);

/*
 * Whether the context has an extension. Only a bare host may lack it, and then
 * the output says that what needs it was not run; anywhere else that is a failure.
 */
#define NEEDS(extension) needs_extension(__LINE__, extension)

bool needs_extension(int line, const char *name);

/* ---- Drawing ---- */

#define ANY_PRECISION "#ifdef GL_ES\nprecision mediump float;\n#endif\n"
#define PLAIN_VERTEX "void main() { gl_Position = gl_Vertex; }"
#define UNIFORM_FRAGMENT "uniform vec4 color; void main() { gl_FragColor = color; }"

/* Compiles and attaches the sources that are not NULL. */
GLuint assemble_program(const char *vertex, const char *fragment);
void link_and_use(GLuint program);
GLuint use_program(const char *vertex, const char *fragment);
/* Its location in the current program. */
GLint uniform(const char *name);
GLint integer(GLenum name);

/* The corners of the whole surface, counter-clockwise. */
extern const GLfloat square[4][2];
/* From a vertex array, whose state is restored. */
void draw_square(void);

/* ---- Contexts (surface.c, or ../windows/surface.c) ---- */

struct context_request {
   int major, minor;
   bool core, embedded, debug;
   const struct surface *shared;
   int size; /* of the surface; SURFACE_SIZE by default */
};

/* A context with a surface of its own. */
struct surface;

bool open_display(const char *api);
void close_display(void);
/* NULL if it was refused. */
struct surface *create_surface(struct context_request request);
/* Accepts NULL. */
void make_current(struct surface *surface);
void destroy_surface(struct surface *surface);
void swap_buffers(void);
/* Whatever the context lists. Only WGL gives NULL for one that it lacks. */
void *find_function(const char *name);
/* Makes lists of bitmaps, about 13 pixels high. False for EGL, which has no fonts. */
bool use_system_font(int first, int count, GLuint base);

/* The one that the harness made for the test. */
extern struct surface *test_surface;

#endif
