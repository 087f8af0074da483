/* The [vertex data] and [test] sections. A line or a name that means nothing fails the test. */
#include <math.h>
#include <stdlib.h>

#include "script.h"
#include "util/text.h"

/* ---- State ---- */

static void run_uniform(struct script *s)
{
   read_word(s);
   const char *name = read_word(s), *bracket = strrchr(name, '[');
   bool has_index = bracket && name[strlen(name) - 1] == ']';
   size_t length = has_index ? (size_t)(bracket - name) : strlen(name);
   unsigned element = has_index ? strtoul(bracket + 1, NULL, 10) : 0;

   EACH_VARIABLE (uniform, s->test, ARBSL_UNIFORMS) {
      if (strlen(uniform->name) != length || strncmp(uniform->name, name, length) != 0 ||
          element >= MAX2(uniform->length, 1))
         continue;
      unsigned size = uniform->rows * uniform->columns;
      for (unsigned k = 0; k < size; k++) {
         union arbsl_scalar value = read_scalar(s, uniform->base);
         value.u = uniform->base == ARBSL_BOOL ? value.u != 0 : value.u;
         s->test->uniforms[uniform->location + element * size + k] = value;
      }
      return;
   }
   test_fail(s->test, "there is no active uniform '%s'", name);
}

/* Counting makes word n the float 2^23 + n, which has n in its low bits. */
static void run_block(struct script *s)
{
   const char *name = read_word(s);
   const struct arbsl_block *block;
   size_t index = 0;
   while ((block = arbsl_program_block(s->test->program, index)) && strcmp(block->name, name) != 0)
      index++;
   if (!block)
      test_fail(s->test, "there is no block '%s'", name);

   uint32_t *words = s->test->blocks[index];
   if (accept_words(s, "counting")) {
      uint32_t first = (union arbsl_scalar){.f = 0x1p23f}.u + read_scalar(s, ARBSL_UINT).u;
      for (unsigned i = 0; i < block->size / sizeof *words; i++)
         words[i] = first + i;
   } else {
      unsigned offset = read_below(s, block->size);
      words[offset / sizeof *words] = read_scalar(s, ARBSL_UINT).u;
   }
}

/* The program has linked, or the test would have ended. */
static void run_link_success(struct script *s)
{
   s->probe_count++;
}

static void run_clear_color(struct script *s)
{
   read_floats(s, s->clear_color, 4);
}

/* ---- Drawing ---- */

static void run_clear(struct script *s)
{
   s->executor->clear(s->test, s->clear_color);
   s->pixels = NULL;
}

enum topology { TRIANGLES, STRIP, FAN, POINTS, LINES };

static void draw_vertices(struct script *s, struct test_draw draw, enum topology topology,
                          unsigned first, unsigned count)
{
   unsigned *indices = ARENA_ARRAY(s->test->arena, unsigned, 3 * (size_t)count);
   bool shares_vertices = topology == STRIP || topology == FAN;
   for (unsigned i = 0; !shares_vertices && i < count; i++)
      indices[draw.index_count++] = first + i;
   for (unsigned i = 0; shares_vertices && i + 2 < count; i++) {
      unsigned is_flipped = topology == STRIP && i % 2;
      indices[draw.index_count++] = first + (topology == FAN ? 0 : i + is_flipped);
      indices[draw.index_count++] = first + i + !is_flipped;
      indices[draw.index_count++] = first + i + 2;
   }
   draw.indices = indices;
   draw.primitive = topology == POINTS  ? TEST_POINTS
                    : topology == LINES ? TEST_LINES
                                        : TEST_TRIANGLES;
   draw.index_count -= draw.primitive == TEST_TRIANGLES ? draw.index_count % 3 : 0;
   if (!s->executor->has_fixed_function && (draw.primitive || draw.instance_count > 1))
      test_fail(s->test, "this executor draws one instance of triangles alone");
   s->executor->draw(s->test, &draw);
   s->pixels = NULL;
}

static void run_draw_rect(struct script *s)
{
   bool is_in_pixels = accept_words(s, "ortho");
   bool has_coordinates = accept_words(s, "tex");
   float box[4], image[4] = {0}, size[] = {(float)s->test->width, (float)s->test->height};
   read_floats(s, box, 4);
   read_floats(s, image, has_coordinates ? 4 : 0);
   union arbsl_scalar corners[4][4] = {0}, coordinates[4][2];
   for (unsigned i = 0; i < 4; i++) {
      for (unsigned axis = 0; axis < 2; axis++) {
         float place = box[axis] + (i >> axis & 1 ? box[2 + axis] : 0);
         corners[i][axis].f = is_in_pixels ? 2 * place / size[axis] - 1 : place;
         coordinates[i][axis].f = image[axis] + (i >> axis & 1 ? image[2 + axis] : 0);
      }
      corners[i][3].f = 1;
   }
   struct test_attribute attributes[] = {
      {"gl_Vertex", ARBSL_FLOAT, 4, corners[0]},
      {"piglit_vertex", ARBSL_FLOAT, 4, corners[0]},
      {"gl_MultiTexCoord0", ARBSL_FLOAT, 2, coordinates[0]},
      {"piglit_texcoord", ARBSL_FLOAT, 2, coordinates[0]},
   };
   /* piglit feeds location 0, which is where a lone attribute of any name goes. */
   if (!arbsl_program_variable(s->test->program, ARBSL_ATTRIBUTES, 1))
      EACH_VARIABLE (attribute, s->test, ARBSL_ATTRIBUTES)
         attributes[1].name = attribute->location == 0 ? attribute->name : attributes[1].name;
   struct test_draw draw = {.attributes = attributes,
                            .attribute_count = has_coordinates ? 4 : 2,
                            .vertex_count = 4,
                            .instance_count = 1};
   draw_vertices(s, draw, STRIP, 0, 4);
}

static void run_draw_arrays(struct script *s)
{
   bool is_instanced = accept_words(s, "instanced");
   enum topology topology = READ_CHOICE(s, "GL_TRIANGLES", "GL_TRIANGLE_STRIP", "GL_TRIANGLE_FAN",
                                        "GL_POINTS", "GL_LINES");
   unsigned first = read_scalar(s, ARBSL_UINT).u, count = read_scalar(s, ARBSL_UINT).u;
   if (s->attributes.count && (first > s->vertex_count || count > s->vertex_count - first))
      test_fail(s->test, "there are not so many vertices");
   struct test_draw draw = {
      .attributes = s->attributes.items,
      .attribute_count = s->attributes.count,
      .vertex_count = MAX2(s->vertex_count, first + count),
      .instance_count = is_instanced ? read_scalar(s, ARBSL_UINT).u : 1,
   };
   draw_vertices(s, draw, topology, first, count);
}

/* ---- Probes ---- */

static bool is_near(const float *pixel, const float *expected, unsigned channels)
{
   for (unsigned i = 0; i < channels; i++)
      if (!(fabsf(pixel[i] - expected[i]) <= 0.01f))
         return false;
   return true;
}

static void probe(struct script *s, const float box[4], unsigned channels)
{
   struct test *test = s->test;
   float expected[4] = {0};
   read_floats(s, expected, channels);
   unsigned x0 = (unsigned)box[0], y0 = (unsigned)box[1];
   unsigned x1 = x0 + (unsigned)box[2], y1 = y0 + (unsigned)box[3];
   if (x1 > test->width || y1 > test->height || x0 >= x1 || y0 >= y1)
      test_fail(test, "the probe is outside the window");
   if (!s->pixels)
      s->pixels = s->executor->read(test);
   for (size_t y = y0; y < y1; y++) {
      for (size_t x = x0; x < x1; x++) {
         const float *pixel = s->pixels + 4 * (y * test->width + x);
         if (!is_near(pixel, expected, channels))
            test_fail(test, "pixel (%zu, %zu) is %g %g %g %g, not %g %g %g %g", x, y, pixel[0],
                      pixel[1], pixel[2], pixel[3], expected[0], expected[1], expected[2],
                      expected[3]);
      }
   }
   s->probe_count++;
   s->at += strcspn(s->at, "\n"); /* some of piglit's have a value too many */
}

static unsigned read_channels(struct script *s)
{
   return 3 + READ_CHOICE(s, "rgb", "rgba");
}

static void run_probe(struct script *s)
{
   float box[4] = {0, 0, (float)s->test->width, (float)s->test->height};
   unsigned given = accept_words(s, "all")    ? 0
                    : accept_words(s, "rect") ? 4
                                              : 2,
            channels = read_channels(s);
   if (given == 2)
      box[2] = box[3] = 1;
   read_floats(s, box, given);
   probe(s, box, channels);
}

static void run_relative_probe(struct script *s)
{
   unsigned channels = read_channels(s);
   float box[4] = {0, 0, 1, 1}, size[] = {(float)s->test->width, (float)s->test->height};
   read_floats(s, box, 2);
   for (unsigned axis = 0; axis < 2; axis++)
      box[axis] = fminf(box[axis] * size[axis], size[axis] - 1);
   probe(s, box, channels);
}

/* ---- Sections ---- */

static const struct command commands[] = {
   {"uniform", run_uniform},
   {"block", run_block},
   {"link success", run_link_success},
   {"clear color", run_clear_color},
   {"clear", run_clear},
   {"draw rect", run_draw_rect},
   {"draw arrays", run_draw_arrays},
   {"probe", run_probe},
   {"relative probe", run_relative_probe},
   {0},
};

static bool run_command(struct script *s, const struct command *table)
{
   for (; table->words; table++) {
      if (accept_words(s, table->words)) {
         table->run(s);
         return true;
      }
   }
   return false;
}

/* Steps to the next line that says something. False at the end of the section. */
static bool next_line(struct script *s)
{
   do {
      s->at += strcspn(s->at, "\n");
      if (!*s->at || *++s->at == '[')
         return false;
   } while (at_line_end(s));
   return true;
}

static void read_vertices(struct script *s)
{
   struct arena *arena = s->test->arena;
   for (next_line(s); !at_line_end(s);) {
      struct test_attribute attribute = {.name = read_word(s)};
      attribute.base = READ_CHOICE(s, "float", "int", "uint");
      attribute.components = read_below(s, 5);
      VECTOR_PUSH(arena, &s->attributes, attribute);
   }
   VECTOR(union arbsl_scalar) *columns = arena_alloc(arena, s->attributes.count, sizeof *columns);
   for (; next_line(s); s->vertex_count++) {
      for (unsigned i = 0; i < s->attributes.count; i++) {
         struct test_attribute *attribute = &s->attributes.items[i];
         for (unsigned k = 0; k < attribute->components; k++)
            VECTOR_PUSH(arena, &columns[i], read_scalar(s, attribute->base));
         attribute->values = columns[i].items;
      }
   }
}

static bool find_section(struct script *s, const char *text, const char *heading)
{
   s->at = strstr(text, heading);
   return s->at && s->at++;
}

void run_commands(struct test *test, const struct executor *executor, const char *text,
                  const char **line)
{
   struct script s = {.test = test, .executor = executor};
   test->fixed = (struct fixed_state){.color = {1, 1, 1, 1}, .clear_depth = 1};
   for (unsigned i = 0; i < 4; i++)
      test->fixed.projection[i][i] = 1;
   if (find_section(&s, text, "\n[vertex data]"))
      read_vertices(&s);
   for (bool has_section = find_section(&s, text, "\n[test]"); has_section && next_line(&s);) {
      *line = s.at;
      if (!(executor->has_fixed_function && run_command(&s, fixed_function_commands)) &&
          !run_command(&s, texture_commands) && !run_command(&s, commands))
         test_fail(test, "this command is not known");
      if (!at_line_end(&s))
         test_fail(test, "this command has too many words");
   }
   if (!s.probe_count)
      test_fail(test, "the test probes nothing");
}
