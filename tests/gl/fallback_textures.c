/* What the CPU reads of the host's textures, and how it filters them. */
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "routes.h"

enum { SIDE = 256, LAST_LEVEL = 8, ROUNDS = 100 };

static GLuint use_on_cpu(const char *fragment)
{
   use_route(COLOR_VERTEX, fragment, ROUTE_FRAGMENT);
   return integer(GL_CURRENT_PROGRAM);
}

static void define_grey(GLubyte grey)
{
   static GLubyte texels[SIDE * SIDE * 4];
   memset(texels, grey, sizeof texels);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

static bool draws_grey(int line, GLubyte grey)
{
   float value = grey / 255.0f;
   draw_square();
   return check_pixel(line, 3, 3, (const float[]){value, value, value});
}

static void attach(GLuint texture)
{
   glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
   glFramebufferTexture2DEXT(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

static void clear_to_grey(GLubyte grey)
{
   glClearColor(grey / 255.0f, grey / 255.0f, grey / 255.0f, 1);
   glClear(GL_COLOR_BUFFER_BIT);
}

/* ---- Texels that the host has yet to make ---- */

static void generate(GLubyte grey)
{
   define_grey(grey);
   glGenerateMipmapEXT(GL_TEXTURE_2D);
}

static void generate_by_parameter(GLubyte grey)
{
   glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
   define_grey(grey);
}

static void generate_from_a_copy(GLubyte grey)
{
   glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
   clear_to_grey(grey);
   glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 0, 0, SURFACE_SIZE, SURFACE_SIZE, 0);
}

static void generate_from_a_drawing(GLubyte grey)
{
   define_grey(0);
   attach(integer(GL_TEXTURE_BINDING_2D));
   clear_to_grey(grey);
   glBindFramebufferEXT(GL_FRAMEBUFFER, 0);
   glGenerateMipmapEXT(GL_TEXTURE_2D);
}

static void mipmaps_are_awaited(void)
{
   static void (*const ways[])(GLubyte) = {generate, generate_by_parameter, generate_from_a_copy,
                                           generate_from_a_drawing};
   use_on_cpu(FRAGMENT_OF("texture2D(image, gl_FragCoord.xy)")); /* in the last level */
   for (unsigned way = 0; way < COUNT_OF(ways); way++) {
      bool is_right = true;
      for (GLuint texture = 1; is_right && texture <= ROUNDS; texture++) {
         GLubyte grey = 60 + texture * 37 % 190;
         glBindTexture(GL_TEXTURE_2D, texture);
         glClear(GL_COLOR_BUFFER_BIT);
         ways[way](grey);
         is_right = draws_grey(__LINE__, grey);
         glDeleteTextures(1, &texture);
      }
   }
}

static pthread_barrier_t turn;

static void let_the_other_thread_draw(void)
{
   pthread_barrier_wait(&turn);
   pthread_barrier_wait(&turn);
}

static void *change_in_steps(void *surface)
{
   make_current(surface);
   attach(1);
   for (int grey = 50; grey <= 150; grey += 50) {
      clear_to_grey(grey);
      let_the_other_thread_draw();
      glFinish();
      let_the_other_thread_draw();
   }
   make_current(NULL);
   return NULL;
}

/* A draw before the other context has finished may show anything, but the next one may not. */
static void changes_of_another_thread_arrive(void)
{
   use_on_cpu(FRAGMENT_OF("texture2D(image, vec2(0.5))"));
   glBindTexture(GL_TEXTURE_2D, 1);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   define_grey(0);
   glFinish();
   struct surface *other = create_surface((struct context_request){2, 1, .shared = test_surface});
   pthread_t thread;
   pthread_barrier_init(&turn, NULL, 2);
   if (pthread_create(&thread, NULL, change_in_steps, other))
      abort();
   for (int grey = 50; grey <= 150; grey += 50) {
      pthread_barrier_wait(&turn);
      draw_square();
      glFinish();
      pthread_barrier_wait(&turn);
      pthread_barrier_wait(&turn);
      glBindTexture(GL_TEXTURE_2D, 1);
      draws_grey(__LINE__, grey);
      pthread_barrier_wait(&turn);
   }
   pthread_join(thread, NULL);
   pthread_barrier_destroy(&turn);
   destroy_surface(other);
}

/* ---- Filters ---- */

/* Red is in every other column of texels, and green in every other row. */
static void define_stripes(GLenum min_filter, GLfloat anisotropy)
{
   static GLubyte texels[SIDE][SIDE][4];
   for (unsigned i = 0; i < SIDE * SIDE; i++) {
      texels[i / SIDE][i % SIDE][0] = i % 2 * 255;
      texels[i / SIDE][i % SIDE][1] = i / SIDE % 2 * 255;
   }
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   glGenerateMipmapEXT(GL_TEXTURE_2D);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, min_filter);
   glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
}

/* A pixel covers one column and eight rows, and its middle is in an even row. */
static void anisotropy_keeps_stripes_apart(void)
{
   static const struct {
      GLenum min_filter;
      GLfloat anisotropy, reds[2], green;
   } cases[] = {
      {GL_LINEAR_MIPMAP_LINEAR, 1, {0.5f, 0.5f}, 0.5f},
      {GL_LINEAR_MIPMAP_LINEAR, 4, {0.5f, 0.5f}, 0.5f},
      {GL_LINEAR_MIPMAP_LINEAR, 8, {0, 1}, 0.5f},
      {GL_NEAREST_MIPMAP_NEAREST, 16, {0, 1}, 0.5f},
      {GL_LINEAR, 1, {0, 1}, 0},
      {GL_LINEAR, 8, {0, 1}, 0.5f},
      {GL_NEAREST, 8, {0, 1}, 0},
   };
   /* The loop takes it to the CPU. A derivative would too, but would ask for quads by itself. */
   use_route(PLAIN_VERTEX,
             "uniform sampler2D image; uniform vec4 scale; uniform float turns;"
             "void main() {"
             "   vec2 at = gl_FragCoord.xy * scale.xy + scale.zw;"
             "   for (float i = 0.0; i < turns + zero * at.x; i++) at += at;"
             "   gl_FragColor = texture2D(image, at / 256.0);"
             "}",
             ROUTE_HOST);
   glUniform4f(uniform("scale"), 1, 8, 0, 0.5f);
   for (size_t i = 0; i < COUNT_OF(cases); i++) {
      define_stripes(cases[i].min_filter, cases[i].anisotropy);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                      cases[i].min_filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
      draw_square();
      for (int x = 4; x < 6; x++)
         CHECK_PIXEL(x, 5, cases[i].reds[x % 2], cases[i].green, 0);
   }
}

static void draw_past_the_edges(void)
{
   glBegin(GL_QUADS);
   for (unsigned i = 0; i < COUNT_OF(square); i++) {
      glTexCoord2f(0.5f + square[i][0], 0.5f + square[i][1]);
      glVertex2fv(square[i]);
   }
   glEnd();
}

/* Mesa drops them, and takes the border colour. */
static void border_texels_show_as_on_the_host(void)
{
   GLubyte texels[6 * 6][4];
   for (size_t i = 0; i < sizeof texels; i++)
      texels[i / 4][i % 4] = i * 83;
   use_large_surface();
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 6, 6, 1, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
   glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (const GLfloat[]){1, 0.5f, 0, 1});
   COMPARE_ROUTES(COLOR_VERTEX, FRAGMENT_OF("gl_Color * texture2D(image, gl_TexCoord[0].xy)"),
                  draw_past_the_edges);
}

const struct test tests[] = {
   TEST(mipmaps_are_awaited),
   TEST(changes_of_another_thread_arrive),
   TEST(anisotropy_keeps_stripes_apart),
   TEST(border_texels_show_as_on_the_host),
   {0},
};
