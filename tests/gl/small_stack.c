/* Extreme shaders on a thread with a 256 KB stack: each is drawn, or its log names a limit. */
#include <stdlib.h>
#include <string.h>

#include "../support/repetition.h"
#include "../support/small_stack.h"
#include "fixture.h"

#define MAIN(body) "void main() { vec4 x = gl_Color; " body
#define END "gl_FragColor = x; }"

static const struct extreme {
   struct repetition source;
   unsigned count;
   const char *message; /* NULL for one that draws its colour */
} extremes[] = {
   {.source = {MAIN("x = "), "(", "x", ")", ";" END},
    .count = 200000,
    .message = "deeper than the limit of 200"},
   {.source = {MAIN("x = "), "abs(", "x", ")", ";" END}, .count = 190},
   {.source = {MAIN(""), "if (x.a > -$.0) {", "gl_FragColor = x;", "}", "}"}, .count = 95},
   {.source = {MAIN("x = x"), " + x", "", "", ";" END},
    .count = 300000,
    .message = "than the limit of 10000"},
   {.source = {MAIN("x = (x"), " + x", "", "", ") / 10000.0;" END}, .count = 9999},
   {.source = {"#define M0 x\n", "#define M$ (M@ + M@)\n", "", "", MAIN("x = M50;") END},
    .count = 50,
    .message = "macros expand to more than the limit of"},
   {.source = {"vec4 f0(vec4 p) { return p * p; }", "vec4 f$(vec4 p) { return f@(f@(p)); }", "", "",
               MAIN("x = f50(x);") END},
    .count = 50,
    .message = "limit of 2000000 nodes"},
   {.source = {"vec4 f0(vec4 p) { return p; }", "vec4 f$(vec4 p) { return abs(f@(p)); }", "", "",
               MAIN("x = f90(x);") END},
    .count = 90},
   {.source = {MAIN(""), "for (int i@ = 0; i@ < 1000; i@++)", "x = min(x * x, x.xyzx + x);", "",
               END},
    .count = 5},
   {.source = {MAIN("float a[2000000000];"), "", "", "", END},
    .count = 0,
    .message = "limit of 1048576 components"},
};

static void check_refusal(const char *source, const char *message)
{
   GLuint program = glCreateProgram(), shader = glCreateShader(GL_FRAGMENT_SHADER);
   glShaderSource(shader, 1, &source, NULL);
   glCompileShader(shader);
   glAttachShader(program, shader);
   glLinkProgram(program);
   GLint linked;
   char compile_log[1024], link_log[1024];
   glGetProgramiv(program, GL_LINK_STATUS, &linked);
   glGetShaderInfoLog(shader, sizeof compile_log, NULL, compile_log);
   glGetProgramInfoLog(program, sizeof link_log, NULL, link_log);
   check(__LINE__, !linked && (strstr(compile_log, message) || strstr(link_log, message)), message);
}

static void check_drawing(const char *source)
{
   use_program(NULL, source);
   glClear(GL_COLOR_BUFFER_BIT);
   glColor3f(0, 1, 0);
   draw_square();
   CHECK_COLOR(0, 1, 0);
}

static void try_extremes(void)
{
   make_current(test_surface);
   for (const struct extreme *e = extremes; e < extremes + COUNT_OF(extremes); e++) {
      char *source = repetition_text(&e->source, e->count);
      if (e->message)
         check_refusal(source, e->message);
      else
         check_drawing(source);
      free(source);
   }
   CHECK_ERROR(GL_NO_ERROR);
   make_current(NULL);
}

static void extremes_on_a_small_stack(void)
{
   make_current(NULL);
   on_small_stack(try_extremes);
   make_current(test_surface);
}

const struct test tests[] = {
   TEST(extremes_on_a_small_stack),
   {0},
};
