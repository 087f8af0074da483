#include "routes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SPARE_UNIT = 7, TOLERANCE = 4, LEAST_DRAWN_PIXELS = 30 };

unsigned stages_on_cpu;
bool took_passes;

static void GLAPIENTRY note_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                    GLsizei length, const GLchar *text, const void *user)
{
   (void)source, (void)type, (void)id, (void)severity, (void)length, (void)user;
   if (strstr(text, "vertex stage runs on the CPU"))
      stages_on_cpu |= ROUTE_VARYINGS;
   if (strstr(text, "fragment stage runs on the CPU"))
      stages_on_cpu |= ROUTE_FRAGMENT;
   if (strstr(text, "fragment stage takes"))
      took_passes = true;
}

void use_surface_of_size(int size)
{
   make_current(NULL);
   destroy_surface(test_surface);
   test_surface = create_surface((struct context_request){2, 1, .size = size});
   make_current(test_surface);
   glEnable(GL_DEBUG_OUTPUT);
   glDebugMessageCallback(note_message, NULL);
}

void use_large_surface(void)
{
   use_surface_of_size(PICTURE_SIZE);
}

/* Five dependent lookups, which change nothing. */
static const char passes_term[] =
   "#define STEP(v) clamp(v + (zero + 1e-20) * texture2D(spare, v).xy, 0.0, 1.0)\n"
   "#define START clamp(0.5 * (gl_Color.rg + vec2(gl_FragCoord.z, 0)), 0.0, 1.0)\n"
   "#define FRAGMENT_TERM dot(STEP(STEP(STEP(STEP(STEP(START))))) - START, vec2(2, -2))\n";

static bool has_few_indirections(void)
{
   GLint limit = 0;
   glGetProgramivARB(GL_FRAGMENT_PROGRAM_ARB, GL_MAX_PROGRAM_NATIVE_TEX_INDIRECTIONS_ARB, &limit);
   return limit <= 4;
}

static const char *with_terms(const char *source, enum route route, char *text, size_t size)
{
   const char *lookup = "(zero * texture2DLod(spare, gl_Vertex.xy, 0.0))";
   snprintf(text, size,
            "#version 120\nuniform float zero; uniform sampler2D spare;\n"
            "#define VARYING_TERM %s\n#define POSITION_TERM %s\n%s%s",
            route & ROUTE_VARYINGS ? lookup : "0.0", route & ROUTE_POSITION ? lookup : "0.0",
            route & ROUTE_FRAGMENT ? "#define FRAGMENT_TERM (zero * dFdx(gl_FragCoord.z))\n"
            : route & ROUTE_PASSES ? passes_term
                                   : "#define FRAGMENT_TERM 0.0\n",
            source ? source : "");
   return source ? text : NULL;
}

void use_route(const char *vertex, const char *fragment, enum route route)
{
   char texts[2][4096];
   use_program(with_terms(vertex, route, texts[0], sizeof *texts),
               with_terms(fragment, route, texts[1], sizeof *texts));
   glUniform1i(uniform("spare"), SPARE_UNIT);
}

void take_picture(void (*scene)(void), picture pixels)
{
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
   stages_on_cpu = 0;
   took_passes = false;
   scene();
   glReadPixels(0, 0, PICTURE_SIZE, PICTURE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

static unsigned count_differences(picture a, picture b)
{
   return count_different_pixels(a, b, sizeof(picture) / sizeof *a, TOLERANCE);
}

bool check_same(int line, picture expected, picture got, unsigned stray_pixels)
{
   static picture blank;
   unsigned differences = count_differences(expected, got);
   return check(line, count_differences(expected, blank) >= LEAST_DRAWN_PIXELS,
                "that something shows") &&
          (differences <= stray_pixels ||
           check_equal(line, differences, stray_pixels, "the count of wrong pixels"));
}

static bool has_terms(const struct comparison *comparison, enum route route)
{
   const char *vertex = comparison->vertex ? comparison->vertex : "";
   return (!(route & ROUTE_VARYINGS) || strstr(vertex, "VARYING_TERM")) &&
          (!(route & ROUTE_POSITION) || strstr(vertex, "POSITION_TERM")) &&
          (!(route & (ROUTE_FRAGMENT | ROUTE_PASSES)) || comparison->fragment) &&
          (!(route & ROUTE_PASSES) || (has_few_indirections() && !comparison->has_pixels));
}

void compare_routes(int line, struct comparison comparison)
{
   static const enum route routes[] = {ROUTE_VARYINGS, ROUTE_POSITION,
                                       ROUTE_FRAGMENT, ROUTE_POSITION | ROUTE_FRAGMENT,
                                       ROUTE_PASSES,   ROUTE_POSITION | ROUTE_PASSES};
   static picture expected, got;
   use_route(comparison.vertex, comparison.fragment, ROUTE_HOST);
   take_picture(comparison.scene, expected);
   check(line, !(stages_on_cpu & ROUTE_FRAGMENT), "that the host shades the first picture");
   for (const enum route *route = routes; route < routes + COUNT_OF(routes); route++) {
      if (!has_terms(&comparison, *route))
         continue;
      use_route(comparison.vertex, comparison.fragment, *route);
      take_picture(comparison.scene, got);
      /* Behind the program's own vertex program, the CPU shades whatever it has to sort. */
      if (!(*route & ROUTE_PASSES && glIsEnabled(GL_VERTEX_PROGRAM_ARB)))
         check_equal(line, stages_on_cpu & ROUTE_FRAGMENT, *route & ROUTE_FRAGMENT,
                     "the fragment stage's place");
      check(line, *route & ROUTE_PASSES ? took_passes : stages_on_cpu, "that the route was taken");
      if (!check_same(line, expected, got, comparison.stray_pixels))
         fprintf(stderr, "   on route %d\n", *route);
   }
}

static GLuint count_in_stencil(void (*scene)(void))
{
   static GLuint counts[PICTURE_SIZE * PICTURE_SIZE];
   glPushAttrib(GL_STENCIL_BUFFER_BIT);
   glClear(GL_STENCIL_BUFFER_BIT);
   glEnable(GL_STENCIL_TEST);
   glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
   scene();
   glPopAttrib();
   glReadPixels(0, 0, PICTURE_SIZE, PICTURE_SIZE, GL_STENCIL_INDEX, GL_UNSIGNED_INT, counts);
   GLuint samples = 0;
   for (size_t i = 0; i < COUNT_OF(counts); i++)
      samples += counts[i];
   return samples;
}

GLuint count_samples(void (*scene)(void))
{
   GLint bits = 0;
   glGetQueryiv(GL_SAMPLES_PASSED, GL_QUERY_COUNTER_BITS, &bits);
   if (!bits)
      return count_in_stencil(scene);
   GLuint samples = 0;
   glBeginQuery(GL_SAMPLES_PASSED, 1);
   scene();
   glEndQuery(GL_SAMPLES_PASSED);
   glGetQueryObjectuiv(1, GL_QUERY_RESULT, &samples);
   return samples;
}

void check_second_passes(int line, const char *vertex, void (*scene)(void))
{
   glEnable(GL_DEPTH_TEST);
   glDepthFunc(GL_LESS);
   glClear(GL_DEPTH_BUFFER_BIT);
   scene();
   glDepthFunc(GL_EQUAL);
   GLuint covered = count_samples(scene);
   check(line, covered > PICTURE_SIZE * PICTURE_SIZE / 20, "that something shows");
   use_route(vertex, COLOR_FRAGMENT, ROUTE_FRAGMENT);
   check_equal(line, count_samples(scene), covered, "the count with fragments on the CPU");
   use_route(vertex, COLOR_FRAGMENT, ROUTE_VARYINGS);
   check_equal(line, count_samples(scene), covered, "the count with varyings on the CPU");
}

/* ---- Vertices ---- */

const struct random_vertex *random_vertices(void)
{
   static struct random_vertex vertices[RANDOM_VERTICES];
   unsigned short seed[3] = {1, 2, 3};
   for (struct random_vertex *v = vertices; v < vertices + RANDOM_VERTICES; v++) {
      v->position[3] = 1 + 2 * erand48(seed);
      for (unsigned i = 0; i < 3; i++) {
         v->position[i] = (2.4 * erand48(seed) - 1.2) * v->position[3];
         v->texture_coord[i] = 3 * erand48(seed) - 1;
         v->normal[i] = 2 * erand48(seed) - 1;
      }
      for (unsigned i = 0; i < 4; i++)
         v->color[i] = 40 + nrand48(seed) % 200;
      v->edge_flag = nrand48(seed) % 3 != 0;
   }
   return vertices;
}

void point_arrays_at(const struct random_vertex *vertices)
{
#define FIELD(name) \
   sizeof *vertices, (const void *)((uintptr_t)vertices + offsetof(struct random_vertex, name))
   glVertexPointer(4, GL_FLOAT, FIELD(position));
   glTexCoordPointer(3, GL_FLOAT, FIELD(texture_coord));
   glNormalPointer(GL_FLOAT, FIELD(normal));
   glColorPointer(4, GL_UNSIGNED_BYTE, FIELD(color));
   glEdgeFlagPointer(FIELD(edge_flag));
#undef FIELD
   glEnableClientState(GL_VERTEX_ARRAY);
   glEnableClientState(GL_TEXTURE_COORD_ARRAY);
   glEnableClientState(GL_NORMAL_ARRAY);
   glEnableClientState(GL_COLOR_ARRAY);
}

void give_vertex(const struct random_vertex *vertex)
{
   glTexCoord3fv(vertex->texture_coord);
   glNormal3fv(vertex->normal);
   glColor4ubv(vertex->color);
   glVertex4fv(vertex->position);
}
