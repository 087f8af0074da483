/* Four threads in one share group. scripts/test-threads runs this under ThreadSanitizer. */
#include <pthread.h>
#include <stdatomic.h>

#include "fixture.h"

enum { THREADS = 4, ROUNDS = 12 };

#define COLOR_VERTEX "void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_Color; }"

/* The second needs the CPU, and a texture that is read back. */
static const char *const common_fragments[] = {
   "void main() { gl_FragColor = gl_Color; }",
   "uniform sampler2D white;"
   "void main() { gl_FragColor = gl_Color * dFdx(gl_FragCoord.x + gl_FragCoord.z) * "
   "texture2D(white, vec2(0)); }",
};

static pthread_barrier_t barrier;
static atomic_uint common;
static GLuint texture, list;

struct worker {
   pthread_t thread;
   struct surface *surface;
   unsigned index;
};

static void draw_with_own_program(float shade)
{
   GLuint own = use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
   glObjectLabel(GL_PROGRAM, own, -1, "own");
   glUniform4f(uniform("color"), shade, 0, 0, 1);
   glDeleteProgram(own);
   glCallList(list);
   CHECK_COLOR(shade, 0, 0);
}

/* One thread makes the program, and another deletes it while all of them draw with it. */
static void draw_with_common_program(unsigned index, unsigned round, float shade)
{
   if (index == round % THREADS)
      common = use_program(COLOR_VERTEX, common_fragments[round % COUNT_OF(common_fragments)]);
   pthread_barrier_wait(&barrier);
   GLuint program = common;
   glUseProgram(program);
   pthread_barrier_wait(&barrier);
   for (unsigned turn = 1; turn <= THREADS; turn++) {
      if (turn == 2 && index == (round + 1) % THREADS)
         glDeleteProgram(program);
      glColor3f(0, shade, turn / 4.0f);
      draw_square();
      CHECK_COLOR(0, shade, turn / 4.0f);
   }
}

static void *work(void *data)
{
   const struct worker *worker = data;
   float shade = (worker->index + 1) / 4.0f;
   for (unsigned round = 0; round < ROUNDS; round++) {
      make_current(worker->surface);
      glBindTexture(GL_TEXTURE_2D, texture);
      draw_with_own_program(shade);
      draw_with_common_program(worker->index, round, shade);
      CHECK_ERROR(GL_NO_ERROR);
      make_current(NULL);
   }
   return NULL;
}

static void programs_deleted_while_in_use(void)
{
   glGenTextures(1, &texture);
   glBindTexture(GL_TEXTURE_2D, texture);
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_FLOAT, (GLfloat[]){1, 1, 1});
   glNewList(list = glGenLists(1), GL_COMPILE);
   draw_square();
   glEndList();
   glFinish();

   struct worker workers[THREADS];
   pthread_barrier_init(&barrier, NULL, THREADS);
   for (unsigned i = 0; i < THREADS; i++)
      workers[i] = (struct worker){
         .surface = create_surface((struct context_request){2, 1, .shared = test_surface}), i};
   for (unsigned i = 0; i < THREADS; i++)
      pthread_create(&workers[i].thread, NULL, work, &workers[i]);
   for (unsigned i = 0; i < THREADS; i++)
      pthread_join(workers[i].thread, NULL);
   CHECK(glIsProgram(common));
   for (unsigned i = 0; i < THREADS; i++)
      destroy_surface(workers[i].surface);
   CHECK(!glIsProgram(common));
   pthread_barrier_destroy(&barrier);
}

const struct test tests[] = {
   TEST(programs_deleted_while_in_use),
   {0},
};
