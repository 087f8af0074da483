/* What GLSL 1.30 adds around the rasteriser: interpolation, clip distances and gl_VertexID. */
#include "routes.h"

#define V130 "#version 130\n"

static picture expected, got;

static void draw_random_polygons(void)
{
   static const GLenum modes[] = {GL_QUADS, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN, GL_POLYGON};
   point_arrays_at(random_vertices());
   for (size_t i = 0; i < COUNT_OF(modes); i++)
      glDrawArrays(modes[i], 8 * (GLint)i, modes[i] == GL_POLYGON ? 3 : 8);
}

static void draw_random_primitives(void)
{
   draw_random_polygons();
   glDrawArrays(GL_LINE_LOOP, 28, 8);
}

/* ---- flat ---- */

static void flat_varyings_are_as_flat_colours(void)
{
   static const struct {
      const char *fragment;
      unsigned cpu_stages;
   } rows[] = {
#define SHOWS(color) \
   V130 "flat in vec2 reals; flat in ivec2 wholes; void main() { gl_FragColor = " color "; }"
      {.fragment = SHOWS("vec4(reals, vec2(wholes) / -255.0)"), .cpu_stages = ROUTE_VARYINGS},
      {.fragment = SHOWS("vec4(reals + fwidth(vec2(wholes)), vec2(wholes) / -255.0)"),
       .cpu_stages = ROUTE_VARYINGS},
      {.fragment = SHOWS("vec4(reals, vec2(-wholes & 255) / 255.0)"), .cpu_stages = ROUTE_FRAGMENT},
   };
   use_large_surface();
   for (size_t i = 0; i < 2 * COUNT_OF(rows); i++) {
      glClipPlane(GL_CLIP_PLANE0, (const GLdouble[]){1, 0.5, 0, 0.25});
      (i % 2 ? glEnable : glDisable)(GL_CLIP_PLANE0);
      glShadeModel(GL_FLAT);
      glUseProgram(0);
      take_picture(draw_random_primitives, expected);
      glShadeModel(GL_SMOOTH);
      use_program(V130
                  "flat out vec2 reals; flat out ivec2 wholes; void main() {\n"
                  "   gl_Position = ftransform(); gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;"
                  "   reals = gl_Color.rg; wholes = ivec2(round(gl_Color.ba * -255.0)); }",
                  rows[i / 2].fragment);
      take_picture(draw_random_primitives, got);
      CHECK_SAME(expected, got, 20);
      CHECK_EQUAL(stages_on_cpu & ROUTE_FRAGMENT, rows[i / 2].cpu_stages & ROUTE_FRAGMENT);
   }
}

static void draw_in_perspective(void)
{
   static const GLfloat corners[][4] = {{-1, -1, 0, 1}, {3, -3, 0, 3}, {7, 7, 0, 7}, {-3, 3, 0, 3}};
   glVertexPointer(4, GL_FLOAT, 0, corners);
   glEnableClientState(GL_VERTEX_ARRAY);
   glDrawArrays(GL_TRIANGLE_FAN, 0, COUNT_OF(corners));
}

static unsigned count_pixels_without_green(void)
{
   unsigned count = 0;
   for (size_t i = 0; i < COUNT_OF(got); i++)
      count += !got[i][1];
   return count;
}

static void flat_values_that_are_compared_are_exact(void)
{
   static const struct {
      GLfloat value;
      unsigned cpu_stage;
   } rows[] = {{.value = 7},
               {.value = -4093},
               {.value = 0.3f, .cpu_stage = ROUTE_FRAGMENT},
               {.value = 16777215, .cpu_stage = ROUTE_FRAGMENT}};
   use_large_surface();
   for (size_t i = 0; i < COUNT_OF(rows); i++) {
      use_program(V130 "flat out float value;\n"
                       "void main() { gl_Position = gl_Vertex; value = gl_MultiTexCoord0.x; }",
                  V130 "flat in float value; uniform float wanted;\n"
                       "void main() { gl_FragColor = vec4(value == wanted); }");
      glTexCoord1f(rows[i].value);
      glUniform1f(uniform("wanted"), rows[i].value);
      take_picture(draw_in_perspective, got);
      CHECK_EQUAL(count_pixels_without_green(), 0);
      CHECK_EQUAL(stages_on_cpu & ROUTE_FRAGMENT, rows[i].cpu_stage);
   }
}

static void flat_values_of_uniforms_need_no_cpu(void)
{
   use_large_surface();
   use_program(V130 "uniform float given; flat out float real; flat out int whole; void main() {\n"
                    "   gl_Position = gl_Vertex; real = 2.0 * given; whole = int(given) << 1; }",
               V130 "flat in float real; flat in int whole;\n"
                    "void main() { gl_FragColor = vec4(real == 6.2 && whole == 6); }");
   glUniform1f(uniform("given"), 3.1f);
   take_picture(draw_in_perspective, got);
   CHECK_EQUAL(count_pixels_without_green(), 0);
   CHECK(!stages_on_cpu);
}

static void a_colour_with_a_qualifier_ignores_the_shade_model(void)
{
#define COLORED(qualifier)                                                                        \
   .vertex = V130 qualifier " out vec4 gl_FrontColor;\n"                                          \
                            "void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color; }", \
   .fragment = V130 qualifier " in vec4 gl_Color; void main() { gl_FragColor = gl_Color; }"
   static const struct {
      const char *vertex, *fragment;
      GLenum like, other;
   } rows[] = {
      {COLORED("flat"), .like = GL_FLAT, .other = GL_SMOOTH},
      {COLORED("smooth"), .like = GL_SMOOTH, .other = GL_FLAT},
   };
   use_large_surface();
   for (size_t i = 0; i < COUNT_OF(rows); i++) {
      glUseProgram(0);
      glShadeModel(rows[i].like);
      take_picture(draw_random_polygons, expected);
      use_program(rows[i].vertex, rows[i].fragment);
      glShadeModel(rows[i].other);
      take_picture(draw_random_polygons, got);
      CHECK_SAME(expected, got, 20);
   }
}

/* ---- noperspective ---- */

static void a_varying_without_perspective_follows_the_window(void)
{
   static const char *const fragments[] = {
      V130 "noperspective in vec2 at; void main() { gl_FragColor = vec4(at, 0, 1); }",
      V130 "noperspective in vec2 at;\n"
           "void main() { gl_FragColor = vec4(at, int(at.x) & int(at.y), 1); }",
   };
   use_large_surface();
   use_program(PLAIN_VERTEX, "uniform float size;\n"
                             "void main() { gl_FragColor = vec4(gl_FragCoord.xy / size, 0, 1); }");
   glUniform1f(uniform("size"), PICTURE_SIZE);
   take_picture(draw_in_perspective, expected);
   for (size_t on_cpu = 0; on_cpu < COUNT_OF(fragments); on_cpu++) {
      use_program(V130 "noperspective out vec2 at; void main() {\n"
                       "   gl_Position = gl_Vertex; at = gl_Vertex.xy / gl_Vertex.w * 0.5 + 0.5; }",
                  fragments[on_cpu]);
      take_picture(draw_in_perspective, got);
      CHECK_SAME(expected, got, 0);
      CHECK_EQUAL(stages_on_cpu != 0, on_cpu);
   }
}

/* ---- gl_ClipDistance ---- */

static void clip_distances_are_as_a_clip_vertex(void)
{
   static const char *const fragments[] = {
      NULL,
      V130 "void main() { gl_FragColor = gl_Color + min(gl_ClipDistance[2] + 0.1, 0.0); }",
      V130 "void main() { gl_FragColor = gl_Color + float(int(gl_Color.r) & 2); }",
   };
   use_large_surface();
   glClipPlane(GL_CLIP_PLANE2, (const GLdouble[]){0, -1, 0, 0.43});
   glEnable(GL_CLIP_PLANE0);
   glEnable(GL_CLIP_PLANE2);
   for (size_t i = 0; i < COUNT_OF(fragments); i++) {
      glClipPlane(GL_CLIP_PLANE0, (const GLdouble[]){1, 0.5, 0, 0.253});
      use_program(
         "void main() { gl_Position = gl_ClipVertex = gl_Vertex; gl_FrontColor = gl_Color; }",
         fragments[i] ? "void main() { gl_FragColor = gl_Color; }" : NULL);
      take_picture(draw_random_primitives, expected);
      glClipPlane(GL_CLIP_PLANE0, (const GLdouble[]){0, 0, 0, -1});
      use_program(V130 "void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color;\n"
                       "   gl_ClipDistance[0] = dot(gl_Vertex, vec4(1, 0.5, 0, 0.253));\n"
                       "   gl_ClipDistance[1] = -1.0;\n"
                       "   gl_ClipDistance[2] = dot(gl_Vertex, vec4(0, -1, 0, 0.43)); }",
                  fragments[i]);
      take_picture(draw_random_primitives, got);
      CHECK_SAME(expected, got, 0);
      CHECK_EQUAL(stages_on_cpu == 0, i == 1);
   }
}

/* ---- gl_VertexID ---- */

/* Vertices 10 to 12 make a triangle over the whole surface, whose blue is the last one's number. */
static void vertices_have_their_indices(void)
{
   use_program(V130 "flat out int id; void main() { id = gl_VertexID;\n"
                    "   gl_Position = vec4(id == 11 ? 3 : -1, id == 12 ? 3 : -1, 0, 1); }",
               V130 "flat in int id; void main() { gl_FragColor = vec4(0, 0, id - 8, 4) / 4.0; }");
   glDrawArrays(GL_TRIANGLES, 10, 3);
   CHECK_COLOR(0, 0, 1);
   glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (const GLubyte[]){11, 12, 10});
   CHECK_COLOR(0, 0, 0.5f);
   glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (const GLubyte[]){12, 200, 11});
   CHECK_COLOR(0, 0, 0.75f);
   glDrawElementsBaseVertex(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (const GLubyte[]){4, 5, 2}, 7);
   CHECK_COLOR(0, 0, 0.25f);
   glDrawElementsBaseVertex(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (const GLubyte[]){11, 12, 13}, -1);
   CHECK_COLOR(0, 0, 1);
}

const struct test tests[] = {
   TEST(flat_varyings_are_as_flat_colours),
   TEST(flat_values_that_are_compared_are_exact),
   TEST(flat_values_of_uniforms_need_no_cpu),
   TEST(a_colour_with_a_qualifier_ignores_the_shade_model),
   TEST(a_varying_without_perspective_follows_the_window),
   TEST(clip_distances_are_as_a_clip_vertex),
   TEST(vertices_have_their_indices),
   {0},
};
