/* Several draw buffers, which a host with one gets in a pass for each. */
#include <string.h>

#include "targets.h"

#define LEFT BOX(0, 0, SURFACE_SIZE / 2, SURFACE_SIZE)
#define RIGHT BOX(SURFACE_SIZE / 2, 0, SURFACE_SIZE / 2, SURFACE_SIZE)
#define THREE_COLORS(term)                                            \
   "uniform vec4 color; void main() { gl_FragData[0] = color + " term \
   "; gl_FragData[1] = color.brga;"                                   \
   "gl_FragData[2] = vec4(color.gbr, 0.0); }"

enum { BUFFERS = 3 };
static const GLenum all[BUFFERS] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                    GL_COLOR_ATTACHMENT2};

static void start(void)
{
   make_programs();
   make_target(SURFACE_SIZE, SURFACE_SIZE, GL_DEPTH24_STENCIL8);
   for (unsigned i = 1; i < BUFFERS; i++)
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, all[i], GL_RENDERBUFFER,
                                make_renderbuffer(GL_RGBA8, SURFACE_SIZE, SURFACE_SIZE));
   glDrawBuffers(BUFFERS, all);
   CHECK_COMPLETE();
   clear_to(BLACK);
   glViewport(0, 0, SURFACE_SIZE, SURFACE_SIZE);
}

#define CHECK_BUFFERS(box, ...) check_buffers(__LINE__, box, (const rgba[BUFFERS]){__VA_ARGS__})

static void check_buffers(int line, struct box box, const rgba expected[BUFFERS])
{
   for (unsigned i = 0; i < BUFFERS; i++) {
      glReadBuffer(all[i]);
      check_box(line, box, expected[i]);
   }
}

static void draw_red(const char *fragment)
{
   use_program(PLAIN_VERTEX, fragment);
   glUniform4f(uniform("color"), 1, 0, 0, 1);
   draw_square();
}

static void each_gets_its_own_color(void)
{
   start();
   draw_red(THREE_COLORS("0.0"));
   CHECK_BUFFERS(WINDOW, RED, GREEN, 0x0000ff00);
   clear_to(WHITE);
   CHECK_BUFFERS(WINDOW, WHITE, WHITE, WHITE);
   draw_red(THREE_COLORS("dFdx(color.x * floor(gl_FragCoord.z / 64.0))")); /* on the CPU */
   CHECK_BUFFERS(WINDOW, RED, GREEN, 0x0000ff00);
}

static void one_color_goes_to_all_that_are_chosen(void)
{
   start();
   draw_red(UNIFORM_FRAGMENT);
   CHECK_BUFFERS(WINDOW, RED, RED, RED);
   glDrawBuffers(BUFFERS, (GLenum[]){GL_NONE, all[2], all[1]});
   CHECK_EQUAL(integer(GL_DRAW_BUFFER0), GL_NONE);
   CHECK_EQUAL(integer(GL_DRAW_BUFFER2), all[1]);
   clear_to(YELLOW);
   CHECK_BUFFERS(WINDOW, RED, YELLOW, YELLOW);
   draw_red(THREE_COLORS("0.0"));
   CHECK_BUFFERS(WINDOW, RED, 0x0000ff00, GREEN);
}

/* The first vertices take the colour that was current, in every pass. */
static void every_pass_starts_alike(void)
{
   start();
   glUseProgram(0);
   glEnable(GL_DEPTH_TEST);
   glEnable(GL_STENCIL_TEST);
   glStencilFunc(GL_GEQUAL, 1, ~0u);
   glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
   glColor3f(0, 1, 0);
   glBegin(GL_QUADS);
   for (unsigned i = 0; i < 4; i++)
      glVertex3f(square[i][0], square[i][1], 0.5f);
   glColor3f(0, 0, 1);
   for (unsigned i = 0; i < 8; i++) /* a nearer half, and then one that is too far */
      glVertex3f(square[i % 4][0] > 0 ? 0 : -1, square[i % 4][1], i < 4 ? 0 : 0.9f);
   glEnd();
   CHECK_BUFFERS(LEFT, BLUE, BLUE, BLUE);
   CHECK_BUFFERS(RIGHT, GREEN, GREEN, GREEN);
   GLubyte counts[SURFACE_SIZE];
   glReadPixels(0, 0, SURFACE_SIZE, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, counts);
   CHECK(counts[0] == 2 && counts[SURFACE_SIZE - 1] == 1);
}

static void the_alpha_test_reads_the_first(void)
{
   start();
   glEnable(GL_ALPHA_TEST);
   glAlphaFunc(GL_GREATER, 0.5f);
   draw_red(THREE_COLORS("vec4(0.0, 0.0, 0.0, gl_FragCoord.x < 8.0 ? -1.0 : 0.0)"));
   CHECK_BUFFERS(LEFT, BLACK, BLACK, BLACK);
   CHECK_BUFFERS(RIGHT, RED, GREEN, 0x0000ff00);
}

static void blits_reach_all(void)
{
   start();
   GLuint several = integer(GL_FRAMEBUFFER_BINDING);
   make_target(SURFACE_SIZE, SURFACE_SIZE, GL_NONE);
   clear_to(YELLOW);
   glBindFramebuffer(GL_DRAW_FRAMEBUFFER, several);
   glBlitFramebuffer(0, 0, 8, SURFACE_SIZE, 0, 0, 8, SURFACE_SIZE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
   bind_framebuffer(several);
   CHECK_BUFFERS(LEFT, YELLOW, YELLOW, YELLOW);
   CHECK_BUFFERS(RIGHT, BLACK, BLACK, BLACK);
}

static void own_programs_number_their_colors(void)
{
   static const char text[] =
      "!!ARBfp1.0\nOPTION ARB_draw_buffers;\nMOV result.color[0], {1, 1, 0, 1};\n"
      "MOV result.color [ 1 ], {0, 1, 0, 1};\nMOV result.color[2], 1;\nEND\n";
   start();
   glUseProgram(0);
   glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, sizeof text - 1, text);
   char kept[sizeof text] = "";
   glGetProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_STRING_ARB, kept);
   CHECK(!strcmp(kept, text));
   glEnable(GL_FRAGMENT_PROGRAM_ARB);
   draw_square();
   CHECK_BUFFERS(WINDOW, YELLOW, GREEN, WHITE);
}

static void bad_lists_change_nothing(void)
{
   start();
   glDrawBuffers(2, (GLenum[]){all[1], all[1]});
   CHECK_ERROR(GL_INVALID_OPERATION);
   glDrawBuffers(2, (GLenum[]){all[1], GL_BACK_LEFT});
   CHECK_ERROR(GL_INVALID_OPERATION);
   glDrawBuffers(integer(GL_MAX_DRAW_BUFFERS) + 1, (GLenum[16]){0});
   CHECK_ERROR(GL_INVALID_VALUE);
   clear_to(GREEN);
   CHECK_BUFFERS(WINDOW, GREEN, GREEN, GREEN);
}

const struct test tests[] = {
   TEST(each_gets_its_own_color),  TEST(one_color_goes_to_all_that_are_chosen),
   TEST(every_pass_starts_alike),  TEST(the_alpha_test_reads_the_first),
   TEST(blits_reach_all),          TEST(own_programs_number_their_colors),
   TEST(bad_lists_change_nothing), {0},
};
