/*
 * A sequence of GL calls through the layer. Each line of the input is the name of one in
 * gl_calls.h, and numbers that choose its arguments.
 */
#include "gl_calls.h"

#include <limits.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "fuzz.h"
#include "gl/host/padding.h"
#include "gl_shaders.h"
#include "linked_layer.h"

enum { ARGUMENT_COUNT = 7, LONGEST_LINE = 80, MOST_NEW_LINES = 40 };

/* ---- What the calls point to ---- */

/*
 * It lies at the same address as its copy does in a buffer object. A pointer into it is then good
 * whatever is bound, or deleted later.
 */
static struct memory {
   GLuint indices[64];
   GLfloat floats[4096];
} * memory;
enum { MEMORY_START = 1 << 16, MEMORY_END = MEMORY_START + sizeof *memory };
static char buffer_contents[MEMORY_END];

static GLuint selections[16];
static GLfloat feedback[64];

static void fill_memory(void)
{
   memory = mmap((void *)MEMORY_START, sizeof *memory, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
   REQUIRE(memory != MAP_FAILED);
   for (unsigned i = 0; i < COUNT_OF(memory->indices); i++)
      memory->indices[i] = i * 7 % 13;
   for (unsigned i = 0; i < COUNT_OF(memory->floats); i++)
      memory->floats[i] = i % 4 == 3 ? 1 : 1.3f * sinf((float)(i * i));
   memcpy(&memory->floats[70], (GLfloat[]){1e30f, NAN, -INFINITY, 0, 0, 1e-42f, 300}, 28);
   memcpy(buffer_contents + MEMORY_START, memory, sizeof *memory);
}

/* The sanitizer sees a write past them. */
static void *end_of_results(int bytes)
{
   static GLfloat results[16];
   return (char *)results + sizeof results - MAX2(bytes, 0);
}

/* ---- Steps of several calls ---- */

static struct {
   const char *backend, *profile;
   enum context_flag flags;
   bool shares;
   struct linked_context linked;
} contexts[] = {
   {.backend = "ARBSL_BACKEND=auto", .profile = "ARBSL_PROFILE="},
   {.backend = "ARBSL_BACKEND=auto",
    .profile = "ARBSL_PROFILE=",
    .flags = CONTEXT_DEBUG,
    .shares = true},
   {.backend = "ARBSL_BACKEND=sw", .profile = "ARBSL_PROFILE="},
   {.backend = "ARBSL_BACKEND=auto", .profile = "ARBSL_PROFILE=minimum"},
   {.backend = "ARBSL_BACKEND=arb", .profile = "ARBSL_PROFILE=r300"},
   {.backend = "ARBSL_BACKEND=auto",
    .profile = "ARBSL_PROFILE=",
    .flags = CONTEXT_EMBEDDED | CONTEXT_DEBUG},
};

static void use_context(unsigned index)
{
   if (contexts[index].linked.gl) {
      linked_context_use(&contexts[index].linked);
      return;
   }
   putenv((char *)contexts[index].backend);
   putenv((char *)contexts[index].profile);
   contexts[index].linked = linked_context_create(
      contexts[index].shares ? &contexts[0].linked : NULL, contexts[index].flags);
}

static void destroy_context(unsigned index)
{
   if (contexts[index].linked.gl)
      linked_context_destroy(&contexts[index].linked);
}

static void use_new_program(const char *vertex, const char *fragment)
{
   GLuint program = layer.glCreateProgram();
   attach_sources(program, vertex, fragment);
   layer.glBindAttribLocation(program, 0, "place");
   layer.glLinkProgram(program);
   layer.glUseProgram(program);
}

static GLint find_uniform(const char *name)
{
   GLint program = 0;
   layer.glGetIntegerv(GL_CURRENT_PROGRAM, &program);
   return layer.glGetUniformLocation(program, name);
}

static void load_assembly(GLenum target, unsigned choice)
{
   static const char *const programs[] = {
      "!!ARBvp1.0 MOV result.position, vertex.position; MOV result.color, vertex.attrib[6]; END",
      "!!ARBfp1.0 ADD result.color, fragment.color, program.local[0]; END",
   };
   const char *text = programs[choice % COUNT_OF(programs)];
   char *padded = choice % COUNT_OF(programs) ? pad_fragment_program(text) : NULL;
   text = padded ? padded : text;
   /* With the NUL, which Mesa looks for in the copy that a display list keeps. */
   layer.glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, (GLsizei)strlen(text) + 1, text);
   free(padded);
}

/* No buffer stays empty: Mesa, like any driver, may crash on an array that overruns its buffer. */
static void bind_buffer(GLenum target, GLuint name)
{
   GLint size = 1;
   layer.glBindBuffer(target, name);
   layer.glGetBufferParameteriv(target, GL_BUFFER_SIZE, &size);
   if (!size)
      layer.glBufferData(target, MEMORY_END, buffer_contents, GL_STATIC_DRAW);
}

static void enable_generic(GLuint index)
{
   layer.glVertexAttribPointer(index, 4, GL_FLOAT, false, 0, memory->floats);
   layer.glEnableVertexAttribArray(index);
}

static void draw_primitive(GLenum mode, int count, const GLfloat *values)
{
   layer.glBegin(mode);
   for (int i = 0; i < count; i++)
      layer.glVertex4fv(values + 4 * i);
   layer.glEnd();
}

/* Mesa reads outside its own buffer if it changes a window's pixels on their way to a texture. */
static void end_pixel_transfer(void)
{
   layer.glPixelTransferf(GL_RED_SCALE, 1);
   layer.glPixelTransferf(GL_MAP_COLOR, 0);
}

static unsigned lists_that_call; /* a bit for each name */

/* A list that calls itself twice asks for 2^64 calls, of any driver. */
static bool may_call_list(void)
{
   GLuint open = current_context->list.name;
   bool may = !open || !(lists_that_call >> open & 1);
   lists_that_call |= 1u << open;
   return may;
}

/* ---- The input ---- */

#define DEFINE_STEP(name, ...)               \
   static void call_##name(const uint8_t *a) \
   {                                         \
      (void)a;                               \
      __VA_ARGS__;                           \
   }
#define DEFINE_GL(name, ...) DEFINE_STEP(name, layer.gl##name(__VA_ARGS__))
CALLS(DEFINE_GL, DEFINE_STEP)

#define AS_ROW(name, ...) {#name, call_##name},
static const struct call {
   const char *name;
   void (*make)(const uint8_t *a);
} calls[] = {CALLS(AS_ROW, AS_ROW)};

/* Any other line does nothing. */
static void run_line(char *line)
{
   work_done = 0;
   const char *name = strsep(&line, " ");
   uint8_t arguments[ARGUMENT_COUNT] = {0};
   for (unsigned i = 0; line && i < ARGUMENT_COUNT; i++)
      arguments[i] = strtoul(line, &line, 10);
   for (const struct call *call = calls; call < calls + COUNT_OF(calls); call++)
      if (!strcmp(name, call->name))
         call->make(arguments);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
   if (!memory)
      fill_memory();
   char *text = strndup(size ? (const char *)data : "", size);
   lists_that_call = 0;
   use_context(0);
   for (char *rest = text; rest;)
      run_line(strsep(&rest, "\n"));
   for (unsigned i = 0; i < COUNT_OF(contexts); i++)
      destroy_context(i);
   free(text);
   return 0;
}

/* ---- Mutation ---- */

static int write_new_line(char *text, unsigned *seed)
{
   static const char *const common[] = {"Program",   "AttribArray",  "Enable",  "DrawArrays",
                                        "Primitive", "DrawElements", "EndList", "CallList"};
   int length = sprintf(text, "%s",
                        rand_r(seed) % 4 ? calls[rand_r(seed) % COUNT_OF(calls)].name
                                         : common[rand_r(seed) % COUNT_OF(common)]);
   for (unsigned i = 0; i < ARGUMENT_COUNT; i++)
      length += sprintf(text + length, " %d", rand_r(seed) % (rand_r(seed) % 2 ? 4 : 256));
   return length + sprintf(text + length, "\n");
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
   enum { CHANGE_NUMBER, REMOVE_LINE, INSERT_LINE } change = MIN2(rand_r(&seed) % 4, INSERT_LINE);
   const char *stops = change == CHANGE_NUMBER ? " \n" : "\n";
   size_t start = rand_r(&seed) % (size + 1), end = start;
   while (start && !strchr(stops, data[start - 1]))
      start--;
   while (end < size && !strchr(stops, data[end]))
      end++;

   char text[MOST_NEW_LINES * LONGEST_LINE];
   int length = 0;
   if (change == REMOVE_LINE) {
      end += end < size;
   } else if (change == CHANGE_NUMBER && start && data[start - 1] == ' ') {
      length = sprintf(text, "%d", rand_r(&seed) % 256);
   } else {
      end = start;
      /* A run is slow, for its contexts, so it may as well try many calls. */
      for (int count = 1 + rand_r(&seed) % MOST_NEW_LINES; count--;)
         length += write_new_line(text + length, &seed);
   }
   if (start + length + size - end > capacity)
      return size;
   memmove(data + start + length, data + end, size - end);
   memcpy(data + start, text, length);
   return start + length + size - end;
}
