/* Draws that are large enough to go to the driver in parts, while the rest is still shaded. */
#include "routes.h"

enum { SIZE = 700, CELLS = 5 };

static const char vertex[] = "varying vec2 place;\n"
                             "void main() {\n"
                             "   gl_Position = gl_Vertex;\n"
                             "   place = 0.5 * gl_Vertex.xy / gl_Vertex.w + 0.5;\n"
                             "   gl_FrontColor = gl_Color;\n"
                             "}";
static const char fragment[] =
   "varying vec2 place;\n"
   "void main() { gl_FragColor = gl_Color * vec4(place, 0.5, 1) + FRAGMENT_TERM; }";

static void use_huge_surface(void)
{
   use_surface_of_size(SIZE);
   use_route(vertex, fragment, ROUTE_FRAGMENT);
}

/* Cells that fill the surface. With a `w` of 1 they have no perspective. */
static void give_cells(float shade, float w)
{
   static const int corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
   glColor3f(shade, shade, shade);
   for (int i = 0; i < 4 * CELLS * CELLS; i++) {
      int column = i / 4 % CELLS + corners[i % 4][0], row = i / 4 / CELLS + corners[i % 4][1];
      glVertex4f(w * (2.0f * column / CELLS - 1), w * (2.0f * row / CELLS - 1), 0, w);
   }
}

static void check_gradient(int line, float shade)
{
   static GLubyte expected[SIZE][SIZE][4], got[SIZE][SIZE][4];
   glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, got);
   for (int y = 0; y < SIZE; y++) {
      for (int x = 0; x < SIZE; x++) {
         const float color[] = {(x + 0.5f) / SIZE, (y + 0.5f) / SIZE, 0.5f};
         for (int i = 0; i < 3; i++)
            expected[y][x][i] = (GLubyte)(255 * shade * color[i]);
         expected[y][x][3] = got[y][x][3];
      }
   }
   check_equal(line, count_different_pixels(expected, got, (size_t)SIZE * SIZE, 3), 0,
               "wrong pixels");
}

/* A part that was left out would show what the draw before it gave. */
static void each_draw_replaces_the_last(void)
{
   use_huge_surface();
   for (int i = 1; i <= 4; i++) {
      glBegin(GL_QUADS);
      give_cells(0.25f * i, i % 2 ? 1 : 2);
      glEnd();
      check_gradient(__LINE__, 0.25f * i);
   }
}

static void peels_keep_apart(void)
{
   use_huge_surface();
   glClear(GL_COLOR_BUFFER_BIT);
   glEnable(GL_BLEND);
   glBlendFunc(GL_ONE, GL_ONE);
   glBegin(GL_QUADS);
   give_cells(0.1f, 1);
   give_cells(0.6f, 2);
   give_cells(0.2f, 1);
   glEnd();
   check_gradient(__LINE__, 0.9f);
}

/* The first shading finds the ties, and is then done again in peels. */
static void ties_start_again(void)
{
   use_huge_surface();
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
   glEnable(GL_DEPTH_TEST);
   glDepthFunc(GL_LEQUAL);
   glBegin(GL_QUADS);
   give_cells(0.3f, 1);
   give_cells(0.8f, 1);
   glEnd();
   check_gradient(__LINE__, 0.8f);
}

const struct test tests[] = {
   TEST(each_draw_replaces_the_last),
   TEST(peels_keep_apart),
   TEST(ties_start_again),
   {0},
};
