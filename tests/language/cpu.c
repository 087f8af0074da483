/*
 * Draws with either tier of the CPU runtime, through the stream API and what reflection says. The
 * rasteriser is the plainest there is: it cuts nothing, so every w must be positive.
 */
#include <arbsl/stream.h>
#include <math.h>
#include <stdlib.h>

#include "runner.h"
#include "util/text.h"

struct cpu {
   struct arbsl_kernel *kernels[ARBSL_STAGE_COUNT];
   struct arbsl_texture *textures[MAX_TEST_UNITS];
   const void *uploaded[MAX_TEST_UNITS];
   float (*pixels)[4];
   struct arena scratch; /* for one draw */
};

typedef VECTOR(struct arbsl_stream) stream_list;

static unsigned size_of(const struct arbsl_variable *variable)
{
   return variable->rows * variable->columns * MAX2(variable->length, 1);
}

static void require(struct test *test, struct arbsl_kernel *kernel, bool has_worked)
{
   if (!has_worked)
      test_fail(test, "%s", arbsl_kernel_error(kernel));
}

/* ---- Values ---- */

static void upload(struct test *test, unsigned unit)
{
   static const enum arbsl_texture_format formats[] = {ARBSL_FORMAT_RGBA32F, ARBSL_FORMAT_RGBA32I,
                                                       ARBSL_FORMAT_RGBA32I, ARBSL_FORMAT_DEPTH32F};
   struct cpu *cpu = test->state;
   const struct test_texture *given = &test->textures[unit];
   const struct test_image *base = given->levels;
   arbsl_texture_free(cpu->textures[unit]);
   cpu->uploaded[unit] = base->words;
   cpu->textures[unit] = arbsl_texture_create(&(struct arbsl_texture_options){
      .size = sizeof(struct arbsl_texture_options),
      .target = given->target,
      .format = formats[given->base],
      .width = base->width,
      .height = base->height,
      .depth = given->target == ARBSL_TEXTURE_CUBE ? 1 : base->depth,
      .levels = given->level_count});
   if (!cpu->textures[unit])
      test_fail(test, "the runtime refuses the texture on unit %u", unit);

   for (unsigned level = 0; level < given->level_count; level++) {
      const union arbsl_scalar *words = given->levels[level].words;
      struct arbsl_texture_image image;
      for (unsigned face = 0;
           (image = arbsl_texture_get_image(cpu->textures[unit], face, level)).texels; face++) {
         size_t count =
            (size_t)image.width * image.height * image.depth * (given->base == ARBSL_BOOL ? 1 : 4);
         memcpy(image.texels, words + face * count, count * sizeof *words);
      }
   }
}

static void set_sampler(struct test *test, struct arbsl_kernel *kernel, const char *name,
                        unsigned unit)
{
   struct cpu *cpu = test->state;
   if (unit >= MAX_TEST_UNITS)
      test_fail(test, "there is no unit %u", unit);
   const struct test_texture *texture = &test->textures[unit];
   if (cpu->uploaded[unit] != texture->levels->words)
      upload(test, unit);
   struct arbsl_sampler sampler = texture->sampler;
   sampler.size = sizeof sampler;
   sampler.texture = cpu->textures[unit];
   require(test, kernel, arbsl_kernel_set_sampler(kernel, name, &sampler));
}

static void set_values(struct test *test, struct arbsl_kernel *kernel)
{
   EACH_VARIABLE (uniform, test, ARBSL_UNIFORMS) {
      if (uniform->location < 0 || uniform->block >= 0)
         continue;
      const union arbsl_scalar *values = &test->uniforms[uniform->location];
      if (uniform->base != ARBSL_SAMPLER)
         require(test, kernel,
                 arbsl_kernel_set_uniform(kernel, uniform->name, values, size_of(uniform)));
      for (unsigned i = 0; uniform->base == ARBSL_SAMPLER && i < size_of(uniform); i++)
         set_sampler(test, kernel, arena_printf(test->arena, "%s[%u]", uniform->name, i),
                     values[i].u);
   }
   const struct arbsl_block *block;
   for (size_t i = 0; (block = arbsl_program_block(test->program, i)); i++)
      require(test, kernel,
              arbsl_kernel_set_block(kernel, block->name, test->blocks[i], block->size));
}

static void run_stage(struct test *test, enum arbsl_stage stage, stream_list streams)
{
   struct cpu *cpu = test->state;
   struct arbsl_kernel *kernel = cpu->kernels[stage];
   set_values(test, kernel);
   require(test, kernel, arbsl_kernel_run(kernel, streams.items, streams.count));
}

static union arbsl_scalar *add_stream(struct test *test, stream_list *streams,
                                      const struct arbsl_variable *variable, size_t length)
{
   struct arena *arena = &((struct cpu *)test->state)->scratch;
   union arbsl_scalar *data = ARENA_ARRAY(arena, union arbsl_scalar, length * size_of(variable));
   VECTOR_PUSH(arena, streams, {variable->name, data, length, .components = size_of(variable)});
   return data;
}

/* NULL if there is no such stream. */
static const union arbsl_scalar *find_vertex(stream_list streams, const char *name, size_t index,
                                             unsigned *size)
{
   VECTOR_FOREACH (stream, &streams) {
      *size = stream->components;
      if (!strcmp(stream->name, name))
         return (const union arbsl_scalar *)stream->data + index * stream->components;
   }
   *size = 0;
   return NULL;
}

/* ---- Vertices ---- */

static stream_list shade_vertices(struct test *test, const struct test_draw *draw)
{
   stream_list streams = {0};
   EACH_VARIABLE (input, test, ARBSL_ATTRIBUTES) {
      union arbsl_scalar *data = add_stream(test, &streams, input, draw->vertex_count);
      for (unsigned i = 0; !strcmp(input->name, "gl_VertexID") && i < draw->vertex_count; i++)
         data[i].u = i;
      for (const struct test_attribute *given = draw->attributes;
           given < draw->attributes + draw->attribute_count; given++)
         if (!strcmp(given->name, input->name))
            VECTOR_LAST(&streams) =
               (struct arbsl_stream){.name = input->name,
                                     .data = (void *)given->values,
                                     .length = draw->vertex_count,
                                     .stride = given->components * sizeof *data,
                                     .components = MIN2(given->components, size_of(input))};
   }
   EACH_VARIABLE (output, test, ARBSL_VARYINGS)
      if (output->stages >> ARBSL_STAGE_VERTEX & 1)
         add_stream(test, &streams, output, draw->vertex_count);
   run_stage(test, ARBSL_STAGE_VERTEX, streams);
   return streams;
}

/* ---- Fragments ---- */

struct fragment {
   unsigned x, y;
   bool is_covered;
   float weights[2][3]; /* of the corners: with perspective, and without */
   float inverse_w;
};

struct triangle {
   stream_list vertices;
   const unsigned *indices;
   double window[3][4], area; /* x, y, z and 1 / w */
   VECTOR(struct fragment) fragments;
};

/* Twice the area of the triangle that a place makes with the edge opposite that corner. */
static double edge_area(const struct triangle *t, unsigned corner, double x, double y)
{
   const double *a = t->window[(corner + 1) % 3], *b = t->window[(corner + 2) % 3];
   return (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
}

static struct fragment make_fragment(const struct triangle *t, unsigned x, unsigned y)
{
   struct fragment fragment = {.x = x, .y = y, .is_covered = true};
   for (unsigned i = 0; i < 3; i++) {
      float weight = fragment.weights[1][i] = (float)(edge_area(t, i, x + 0.5, y + 0.5) / t->area);
      fragment.is_covered &= weight >= 0;
      fragment.inverse_w += fragment.weights[0][i] = weight * (float)t->window[i][3];
   }
   for (unsigned i = 0; i < 3; i++)
      fragment.weights[0][i] /= fragment.inverse_w;
   return fragment;
}

/* Lists the quads of the triangle's box that it reaches. */
static void rasterize(struct test *test, struct triangle *t)
{
   struct cpu *cpu = test->state;
   unsigned size[] = {test->width, test->height}, low[2], high[2];
   for (unsigned axis = 0; axis < 2; axis++) {
      double a = t->window[0][axis], b = t->window[1][axis], c = t->window[2][axis];
      low[axis] = (unsigned)fmin(fmax(fmin(fmin(a, b), c), 0), size[axis]) & ~1U;
      high[axis] = (unsigned)fmin(fmax(ceil(fmax(fmax(a, b), c)), 0), size[axis]);
   }
   for (unsigned y = low[1]; y < high[1]; y += 2) {
      for (unsigned x = low[0]; x < high[0]; x += 2) {
         bool is_reached = false;
         for (unsigned i = 0; i < 4; i++) {
            struct fragment fragment = make_fragment(t, x + i % 2, y + i / 2);
            is_reached |= fragment.is_covered &= fragment.x < size[0] && fragment.y < size[1];
            VECTOR_PUSH(&cpu->scratch, &t->fragments, fragment);
         }
         t->fragments.count -= is_reached ? 0 : 4;
      }
   }
}

/* `data` has `size` components for each fragment. */
static void interpolate(const struct triangle *t, const char *name,
                        enum arbsl_interpolation interpolation, unsigned size,
                        union arbsl_scalar *data)
{
   const union arbsl_scalar *corners[3];
   unsigned given;
   for (unsigned i = 0; i < 3; i++)
      corners[i] = find_vertex(t->vertices, name, t->indices[i], &given);
   for (const struct fragment *f = t->fragments.items; f < t->fragments.items + t->fragments.count;
        f++, data += size) {
      const float *weights = f->weights[interpolation == ARBSL_NOPERSPECTIVE];
      for (unsigned k = 0; k < MIN2(size, given); k++) {
         data[k] = corners[2][k];
         if (interpolation != ARBSL_FLAT)
            data[k].f += weights[0] * (corners[0][k].f - corners[2][k].f) +
                         weights[1] * (corners[1][k].f - corners[2][k].f);
      }
   }
}

static void fill_input(const struct triangle *t, const struct arbsl_variable *input,
                       union arbsl_scalar *data)
{
   if (!strcmp(input->name, "gl_FrontFacing")) {
      for (unsigned i = 0; i < t->fragments.count; i++)
         data[i].f = t->area > 0 ? 1 : 0;
   } else if (!strcmp(input->name, "gl_FragCoord")) {
      VECTOR_FOREACH (f, &t->fragments) {
         float place[4] = {(float)f->x + 0.5f, (float)f->y + 0.5f, 0, f->inverse_w};
         for (unsigned i = 0; i < 3; i++)
            place[2] += f->weights[1][i] * (float)t->window[i][2];
         memcpy(data + 4 * (f - t->fragments.items), place, sizeof place);
      }
   } else {
      interpolate(t, strcmp(input->name, "gl_Color") ? input->name : "gl_FrontColor",
                  input->interpolation, size_of(input), data);
   }
}

static void clip(struct test *test, struct triangle *t)
{
   unsigned size;
   if (!find_vertex(t->vertices, "gl_ClipDistance", 0, &size))
      return;
   size_t count = (size_t)size * t->fragments.count;
   union arbsl_scalar *distances =
      ARENA_ARRAY(&((struct cpu *)test->state)->scratch, union arbsl_scalar, count);
   interpolate(t, "gl_ClipDistance", ARBSL_SMOOTH, size, distances);
   for (size_t i = 0; i < count; i++)
      t->fragments.items[i / size].is_covered &= distances[i].f >= 0;
}

/* The colours start as the pixels, which a discarded fragment then leaves as they were. */
static void shade_fragments(struct test *test, const struct triangle *t)
{
   struct cpu *cpu = test->state;
   stream_list streams = {0};
   EACH_VARIABLE (input, test, ARBSL_VARYINGS)
      if (input->stages >> ARBSL_STAGE_FRAGMENT & 1)
         fill_input(t, input, add_stream(test, &streams, input, t->fragments.count));
   float(*colors)[4] = arena_alloc(&cpu->scratch, t->fragments.count, sizeof *colors);
   EACH_VARIABLE (output, test, ARBSL_OUTPUTS)
      if (output->location <= 0 && output->rows > 1)
         VECTOR_PUSH(&cpu->scratch, &streams,
                     {output->name, colors, t->fragments.count, sizeof *colors, output->rows});

   VECTOR_FOREACH (f, &t->fragments)
      if (f->is_covered)
         memcpy(colors[f - t->fragments.items], cpu->pixels[f->y * test->width + f->x],
                sizeof *colors);
   run_stage(test, ARBSL_STAGE_FRAGMENT, streams);
   VECTOR_FOREACH (f, &t->fragments) {
      const float *color = colors[f - t->fragments.items];
      for (unsigned i = 0; f->is_covered && i < 4; i++)
         cpu->pixels[f->y * test->width + f->x][i] = MIN2(MAX2(color[i], 0), 1);
   }
}

static void draw_triangle(struct test *test, struct triangle *t)
{
   const double sizes[] = {test->width, test->height, 1};
   for (unsigned i = 0, size; i < 3; i++) {
      const union arbsl_scalar *position =
         find_vertex(t->vertices, "gl_Position", t->indices[i], &size);
      if (!position || !(position[3].f > 0))
         test_fail(test, "a vertex has no positive w");
      t->window[i][3] = 1.0 / position[3].f;
      for (unsigned axis = 0; axis < 3; axis++)
         t->window[i][axis] = (position[axis].f * t->window[i][3] + 1) / 2 * sizes[axis];
   }
   t->area = edge_area(t, 0, t->window[0][0], t->window[0][1]);
   rasterize(test, t);
   clip(test, t);
   shade_fragments(test, t);
}

/* ---- The executors ---- */

static void draw(struct test *test, const struct test_draw *draw)
{
   stream_list vertices = shade_vertices(test, draw);
   for (unsigned i = 0; i < draw->index_count; i += 3)
      draw_triangle(test, &(struct triangle){.vertices = vertices, .indices = draw->indices + i});
   arena_free(&((struct cpu *)test->state)->scratch);
}

static void start(struct test *test, enum arbsl_tier tier)
{
   static const struct arbsl_trace trace = {.flags = ARBSL_TRACE_VALIDATE};
   struct cpu *cpu = test->state = ARENA_NEW(test->arena, struct cpu);
   cpu->scratch.escape = test->arena->escape;
   cpu->pixels = arena_alloc(test->arena, (size_t)test->width * test->height, sizeof *cpu->pixels);
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      struct arbsl_kernel_options options = {
         .size = sizeof options, .stage = stage, .tier = tier, .trace = &trace};
      struct arbsl_kernel *kernel = cpu->kernels[stage] =
         arbsl_kernel_create(test->program, &options);
      if (arbsl_log_failed(arbsl_kernel_log(kernel)))
         test_fail(test, "%s", arbsl_log_text(arbsl_kernel_log(kernel)));
      if (tier == ARBSL_TIER_NATIVE && arbsl_kernel_why_interpreted(kernel))
         test_fail(test, "there is no native code: %s", arbsl_kernel_why_interpreted(kernel));
   }
}

static void start_interpreter(struct test *test)
{
   start(test, ARBSL_TIER_INTERPRETER);
}

static void start_native(struct test *test)
{
   start(test, ARBSL_TIER_NATIVE);
}

static void start_jit(struct test *test)
{
   start(test, ARBSL_TIER_JIT);
}

static void clear(struct test *test, const float color[4])
{
   struct cpu *cpu = test->state;
   for (unsigned i = 0; i < test->width * test->height; i++)
      memcpy(cpu->pixels[i], color, sizeof *cpu->pixels);
}

static const float *read_pixels(struct test *test)
{
   return *((struct cpu *)test->state)->pixels;
}

static void finish(struct test *test)
{
   struct cpu *cpu = test->state;
   for (unsigned i = 0; i < ARBSL_STAGE_COUNT; i++)
      arbsl_kernel_free(cpu->kernels[i]);
   for (unsigned i = 0; i < MAX_TEST_UNITS; i++)
      arbsl_texture_free(cpu->textures[i]);
   arena_free(&cpu->scratch);
}

int main(int argc, char **argv)
{
#define TIER(word, first)                                                                  \
   {                                                                                       \
      .name = (word), .start = (first), .clear = clear, .draw = draw, .read = read_pixels, \
      .finish = finish                                                                     \
   }
   static const struct executor tiers[] = {
      TIER("interp", start_interpreter),
      TIER("native", start_native),
      TIER("jit", start_jit),
   };
   return run_shader_tests(argc, argv, tiers, COUNT_OF(tiers));
}
