/*
 * Draws a scene with one program on each route through the layer, and compares the pictures with
 * that of the host's ARB programs. The shaders say where each route's obstacle goes: a term that
 * is zero, but that ARB programs cannot compute.
 */
#ifndef TESTS_GL_ROUTES_H
#define TESTS_GL_ROUTES_H

#include "fixture.h"

enum { PICTURE_SIZE = 150 }; /* several tiles, the last of them partly used */

enum route {
   ROUTE_HOST = 0,
   ROUTE_VARYINGS = 1 << 0, /* VARYING_TERM in the vertex shader */
   ROUTE_POSITION = 1 << 1, /* POSITION_TERM in the vertex shader */
   ROUTE_FRAGMENT = 1 << 2, /* FRAGMENT_TERM in the fragment shader */
   /* That too, on a host with few indirections. It is zero if each pass has the same fragment. */
   ROUTE_PASSES = 1 << 3,
};

#define COLOR_VERTEX                                  \
   "void main() {\n"                                  \
   "   gl_Position = ftransform() + POSITION_TERM;\n" \
   "   gl_FrontColor = gl_Color + VARYING_TERM;\n"    \
   "   gl_BackColor = gl_Color.gbra;\n"               \
   "   gl_TexCoord[0] = gl_MultiTexCoord0;\n"         \
   "}"
#define FRAGMENT_OF(color) \
   "uniform sampler2D image; void main() { gl_FragColor = " color " + FRAGMENT_TERM; }"
#define COLOR_FRAGMENT FRAGMENT_OF("gl_Color")

struct comparison {
   const char *vertex, *fragment; /* either may be NULL */
   void (*scene)(void);
   unsigned stray_pixels; /* that may differ, where rasterisers or samplers are free to */
   bool has_pixels;       /* rectangles of them, which never take several passes */
};

typedef GLubyte picture[PICTURE_SIZE * PICTURE_SIZE][4];

/* ROUTE_VARYINGS and ROUTE_FRAGMENT, for the stages that fell back since the last picture began. */
extern unsigned stages_on_cpu;
/* Likewise, whether a fragment stage was split. */
extern bool took_passes;

/* These two give the test a new context. The second's surface has PICTURE_SIZE. */
void use_surface_of_size(int size);
void use_large_surface(void);
void use_route(const char *vertex, const char *fragment, enum route route);

#define COMPARE_ROUTES(vertex_source, fragment_source, ...)                    \
   compare_routes(__LINE__, (struct comparison){.vertex = (vertex_source),     \
                                                .fragment = (fragment_source), \
                                                .scene = __VA_ARGS__})
void compare_routes(int line, struct comparison comparison);

void take_picture(void (*scene)(void), picture pixels);
/* The first must show something. */
#define CHECK_SAME(...) check_same(__LINE__, __VA_ARGS__)
bool check_same(int line, picture expected, picture got, unsigned stray_pixels);

/* By an occlusion query, or in the stencil buffer where queries count nothing. */
GLuint count_samples(void (*scene)(void));
/* Draws with the current program, and then on the CPU's routes, which must give the same depth. */
void check_second_passes(int line, const char *vertex, void (*scene)(void));

/* Vertices at seeded random places, in perspective, some of them outside the view. */
struct random_vertex {
   GLfloat position[4], texture_coord[3], normal[3];
   GLubyte color[4];
   GLboolean edge_flag;
};

enum { RANDOM_VERTICES = 36 };

const struct random_vertex *random_vertices(void);
/* `vertices` may be an offset in the bound buffer. */
void point_arrays_at(const struct random_vertex *vertices);
void give_vertex(const struct random_vertex *vertex);

#endif
