/* Samples random textures in random states, and compares with reference_sampler.c. */
#include <errno.h>
#include <math.h>
#include <stdio.h>

#include "kernels.h"
#include "reference_sampler.h"

enum { TRIALS = 400, COUNT = 64 };
enum lookup { IMPLICIT, BIASED, EXPLICIT, GRADIENTS };

/* The coordinates are in a.xyz, a bias or a level in a.w, and the gradients in b and c. */
#define SHADER(type, function, gradient_function, at, gradient, suffix)                        \
   "#extension GL_ARB_shader_texture_lod : require\n"                                          \
   "varying vec4 a, b, c; uniform int lookup; uniform " type " image;"                         \
   "void main() {"                                                                             \
   "   if (lookup == 0) gl_FragColor = " function "(image, a." at ");" suffix                  \
   "   else gl_FragColor = " gradient_function "(image, a." at ", b." gradient ", c." gradient \
   ");"                                                                                        \
   "}"
#define MIPMAPPED(type, function, at, gradient)                                      \
   SHADER(type, function, function "GradARB", at, gradient,                          \
          "else if (lookup == 1) gl_FragColor = " function "(image, a." at ", a.w);" \
          "else if (lookup == 2) gl_FragColor = " function "Lod(image, a." at ", a.w);")

static const struct kind {
   enum arbsl_texture_target target;
   bool is_shadow;
   const char *source;
} kinds[] = {
   {ARBSL_TEXTURE_1D, false, MIPMAPPED("sampler1D", "texture1D", "x", "x")},
   {ARBSL_TEXTURE_2D, false, MIPMAPPED("sampler2D", "texture2D", "xy", "xy")},
   {ARBSL_TEXTURE_3D, false, MIPMAPPED("sampler3D", "texture3D", "xyz", "xyz")},
   {ARBSL_TEXTURE_CUBE, false, MIPMAPPED("samplerCube", "textureCube", "xyz", "xyz")},
   {ARBSL_TEXTURE_RECTANGLE, false,
    SHADER("sampler2DRect", "texture2DRect", "texture2DRectGradARB", "xy", "xy", "")},
   {ARBSL_TEXTURE_1D, true, MIPMAPPED("sampler1DShadow", "shadow1D", "xyz", "x")},
   {ARBSL_TEXTURE_2D, true, MIPMAPPED("sampler2DShadow", "shadow2D", "xyz", "xy")},
   {ARBSL_TEXTURE_RECTANGLE, true,
    SHADER("sampler2DRectShadow", "shadow2DRect", "shadow2DRectGradARB", "xyz", "xy", "")},
};

/* ---- Random states, of short binary fractions so that floats pick the same texels ---- */

static float random_eighths(int low, int high)
{
   return (float)random_between(8 * low, 8 * high) / 8;
}

static bool one_in(int n)
{
   return random_between(1, n) == 1;
}

static void fill_image(enum arbsl_texture_format format, struct arbsl_texture_image image)
{
   size_t count = (size_t)image.width * image.height * image.depth;
   for (size_t i = 0; i < count * (format == ARBSL_FORMAT_DEPTH32F ? 1 : 4); i++) {
      if (format == ARBSL_FORMAT_RGBA8 || format == ARBSL_FORMAT_SRGB8_ALPHA8)
         ((uint8_t *)image.texels)[i] = random_between(0, 255);
      else
         ((float *)image.texels)[i] = random_eighths(format == ARBSL_FORMAT_RGBA32F ? -1 : 0, 1);
   }
}

/* A power of two repeats in a way of its own. */
static unsigned random_side(void)
{
   return one_in(3) ? 1 << random_between(0, 5) : random_between(1, 40);
}

static void make_texture(struct reference *r, const struct kind *kind)
{
   enum arbsl_texture_target target = kind->target;
   unsigned width = random_side();
   r->is_shadow = kind->is_shadow;
   r->shape = (struct arbsl_texture_options){
      .size = sizeof r->shape,
      .target = target,
      .format = r->is_shadow ? ARBSL_FORMAT_DEPTH32F
                : one_in(2)  ? ARBSL_FORMAT_RGBA8
                             : random_between(0, 3),
      .width = width,
      .height = target == ARBSL_TEXTURE_1D     ? 1
                : target == ARBSL_TEXTURE_CUBE ? width
                                               : random_side(),
      .depth = target == ARBSL_TEXTURE_3D ? random_between(1, 6) : 1,
      .levels = target == ARBSL_TEXTURE_RECTANGLE ? 1
                : one_in(8)                       ? 2
                                                  : 99,
      .border = target != ARBSL_TEXTURE_RECTANGLE && one_in(4),
   };
   r->texture = arbsl_texture_create(&r->shape);
   for (unsigned face = 0; face < 6; face++)
      for (unsigned level = 0; level < 6; level++)
         fill_image(r->shape.format, arbsl_texture_get_image(r->texture, face, level));
}

static void make_sampler(struct reference *r)
{
   struct arbsl_sampler *s = &r->sampler;
   *s = (struct arbsl_sampler){.size = sizeof *s, .texture = r->texture};
   bool is_rectangle = r->shape.target == ARBSL_TEXTURE_RECTANGLE, is_usual = one_in(2);
   s->mag_filter = one_in(3) ? ARBSL_FILTER_NEAREST : ARBSL_FILTER_LINEAR;
   s->min_filter = is_usual ? s->mag_filter : (enum arbsl_filter)random_between(0, 1);
   for (int i = 0; i < 3; i++)
      s->wrap[i] = random_between(is_rectangle ? ARBSL_WRAP_CLAMP_TO_EDGE : ARBSL_WRAP_REPEAT,
                                  is_usual ? ARBSL_WRAP_CLAMP_TO_EDGE : ARBSL_WRAP_MIRROR_CLAMP);
   for (int i = 0; i < 4; i++)
      s->border[i] = r->is_shadow ? random_eighths(0, 1) : (float)random_between(0, 255) / 255;
   s->compare = random_between(ARBSL_COMPARE_NONE, ARBSL_COMPARE_ALWAYS);
   s->depth_mode = random_between(ARBSL_DEPTH_LUMINANCE, ARBSL_DEPTH_RED);
   /* Its samples may lie anywhere, and there a nearest filter could round either way. */
   if (s->mag_filter && s->min_filter && one_in(3))
      s->max_anisotropy = random_eighths(1, 20);
   if (is_rectangle)
      return;
   s->mipmap = random_between(ARBSL_MIPMAP_NONE, ARBSL_MIPMAP_LINEAR);
   s->base_level = one_in(4) ? random_between(1, 2) : 0;
   s->level_count = one_in(4) ? random_between(1, 3) : 0;
   s->lod_bias = one_in(3) ? random_eighths(-2, 2) : 0;
   s->clamps_lod = one_in(4);
   s->min_lod = random_eighths(-1, 2);
   s->max_lod = s->min_lod + random_eighths(0, 2);
}

/* A square of pixels on a plane, as a triangle has them; or else quads that lie anywhere. */
static void make_fragments(const struct reference *r, struct fragment *fragments)
{
   bool is_scattered = one_in(3), is_cube = r->shape.target == ARBSL_TEXTURE_CUBE;
   struct fragment plane = {0};
   for (int i = 0; i < COUNT; i++) {
      if (i % (is_scattered ? 4 : COUNT) == 0) {
         float stride = ldexpf(1, random_between(-8, -1));
         plane.a[3] = random_eighths(-2, 4);
         for (int k = 0; k < 3; k++) {
            float unit = r->shape.target == ARBSL_TEXTURE_RECTANGLE && k < 2 ? 16 : 1;
            plane.a[k] = unit * (one_in(2) ? random_eighths(0, 1) : random_eighths(-2, 3));
            plane.b[k] = unit * stride * random_eighths(-1, 1);
            plane.c[k] = unit * stride * random_eighths(-1, 1);
         }
      }
      int x = (i & 1) | (i >> 1 & 2) | (i >> 2 & 4), y = (i >> 1 & 1) | (i >> 2 & 2) | (i >> 3 & 4);
      fragments[i] = plane;
      for (int k = 0; k < 3; k++)
         fragments[i].a[k] += (float)x * plane.b[k] + (float)y * plane.c[k];
      /* A direction is divided, so it must keep off the edges of texels, and off zero. */
      for (int k = 0; is_cube && k < 3; k++)
         fragments[i].a[k] += (float)(k + 1) * 0x1p-13f;
   }
}

/* ---- Comparing ---- */

/* The runtime's level of detail, and its place on a cube, may be rounded the other way. */
static bool matches(const struct reference *r, enum lookup lookup, const struct fragment *f,
                    double expected[4])
{
   double nudge = r->shape.target == ARBSL_TEXTURE_CUBE ? 1e-6 : 0;
   for (int attempt = 0; attempt < 24; attempt++) {
      double at[3], gradients[2][3];
      for (int k = 0; k < 3; k++) {
         at[k] = f->a[k] * (attempt / 3 >> k & 1 ? 1 + nudge : 1);
         gradients[0][k] = f->b[k];
         gradients[1][k] = f->c[k];
      }
      struct footprint footprint = {.count = 1};
      if (lookup != EXPLICIT) {
         footprint = reference_footprint(r, at, gradients);
         footprint.lod += (const double[]){0, 1e-5, -1e-5}[attempt % 3];
      }
      footprint.lod += lookup == BIASED || lookup == EXPLICIT ? f->a[3] : 0;
      reference_sample(r, at, &footprint, expected);
      double error = 0;
      for (int k = 0; k < 4; k++)
         error += fabs(expected[k] - f->color[k]);
      if (error < 2e-4)
         return true;
   }
   return false;
}

static void check_trial(struct twins twins, const struct kind *kind, int trial)
{
   struct reference r;
   struct fragment fragments[COUNT];
   make_texture(&r, kind);
   make_sampler(&r);
   make_fragments(&r, fragments);
   int32_t lookup = kind->target == ARBSL_TEXTURE_RECTANGLE ? trial % 2 * GRADIENTS : trial % 4;
   twins_set_uniform(twins, "lookup", &lookup, 1);
   for (size_t i = 0; i < COUNT_OF(twins.kernels); i++)
      CHECK(arbsl_kernel_set_sampler(twins.kernels[i], "image", &r.sampler));
   twins_run(twins, fragments, COUNT);

   for (const struct fragment *f = fragments; f < fragments + COUNT; f++) {
      double e[4];
      bool is_right = matches(&r, lookup, f, e);
      if (!EXPECT(is_right, "kind %td, trial %d: (%g, %g, %g) gives %g %g %g %g, not %g %g %g %g",
                  kind - kinds, trial, f->a[0], f->a[1], f->a[2], f->color[0], f->color[1],
                  f->color[2], f->color[3], e[0], e[1], e[2], e[3]))
         break;
   }

   /* Whatever the coordinates, a lookup stays inside the texture. */
   static const float wild[] = {NAN, INFINITY, -INFINITY, 3e9f, -3e38f, -1e-9f, 0, 1};
   for (int i = 0; i < 4 * COUNT; i++)
      fragments[i / 4].a[i % 4] = wild[(trial % 3 ? random_between(0, 7) : trial + i % 4) % 8];
   twins_run(twins, fragments, COUNT);
   for (int i = 0; i < 4 * COUNT; i++)
      CHECK(fabsf(fragments[i / 4].color[i % 4]) < 1.001f);
   arbsl_texture_free(r.texture);
}

/* Also a projective lookup, and one of a single channel. */
static void check_vertex_lookups(void)
{
   struct arbsl_kernel *kernel =
      make_kernel(ARBSL_STAGE_VERTEX, ARBSL_TIER_INTERPRETER,
                  "uniform sampler2D image; uniform sampler3D other; uniform sampler1D unset;"
                  "void main() { gl_Position = vec4(texture2DProj(image, gl_Vertex).g,"
                  "   texture2DLod(image, gl_Vertex.xy, 1.0).b, texture3D(other, gl_Vertex.xyz).g,"
                  "   texture1D(unset, gl_Vertex.x).a); }");
   struct arbsl_texture_options shape = {sizeof shape, ARBSL_TEXTURE_2D, .width = 2, .levels = 2};
   struct arbsl_texture *texture = arbsl_texture_create(&shape);
   ((uint8_t *)arbsl_texture_get_image(texture, 0, 0).texels)[4 + 1] = 255;
   ((uint8_t *)arbsl_texture_get_image(texture, 0, 1).texels)[2] = 255;
   struct arbsl_sampler sampler = {sizeof sampler, texture, .mipmap = ARBSL_MIPMAP_NEAREST};
   CHECK(arbsl_kernel_set_sampler(kernel, "image", &sampler));
   CHECK(arbsl_kernel_set_sampler(kernel, "other", &sampler));
   float v[2][4] = {{3, 0, 0, 4}, {90, 0, 0, 400}};
   CHECK(arbsl_kernel_run(kernel,
                          (struct arbsl_stream[]){{.name = "gl_Vertex", .data = v, .length = 2},
                                                  {.name = "gl_Position", .data = v, .length = 2}},
                          2));
   CHECK(v[0][0] == 1 && v[0][1] == 1 && v[0][2] == 0 && v[0][3] == 1 && v[1][0] == 0);
   arbsl_texture_free(texture);
   arbsl_kernel_free(kernel);
}

static void check_impossible_shapes(void)
{
   static const struct arbsl_texture_options shapes[] = {
      {.size = sizeof *shapes, .target = ARBSL_TEXTURE_1D, .height = 2},
      {.size = sizeof *shapes, .target = ARBSL_TEXTURE_2D, .depth = 2},
      {.size = sizeof *shapes, .target = ARBSL_TEXTURE_2D, .width = ARBSL_MAX_TEXTURE_SIZE + 1},
      {.size = sizeof *shapes, .target = ARBSL_TEXTURE_CUBE, .width = 2},
      {.size = sizeof *shapes, .target = ARBSL_TEXTURE_RECTANGLE, .width = 2, .levels = 2},
      {.size = sizeof *shapes, .target = ARBSL_TEXTURE_2D, .format = 99},
      {.size = sizeof *shapes, .target = ARBSL_TEXTURE_2D, .border = 2},
      {.size = sizeof *shapes, .target = ARBSL_TEXTURE_RECTANGLE, .border = 1},
   };
   for (size_t i = 0; i < COUNT_OF(shapes); i++)
      EXPECT(!arbsl_texture_create(&shapes[i]) && errno == EINVAL, "shape %zu is accepted", i);
   struct arbsl_texture_options huge = {.size = sizeof huge,
                                        .target = ARBSL_TEXTURE_3D,
                                        .format = 0,
                                        .width = 32768,
                                        .height = 32768,
                                        .depth = 2};
   CHECK(!arbsl_texture_create(&huge) && errno == ENOMEM);
}

/* Of white and black texels by turns, 4 to a pixel. What the first release lacked needs a size. */
static void check_structs_without_a_size(void)
{
   struct twins twins = make_twins(kinds[0].source);
   struct arbsl_texture *texture = arbsl_texture_create(
      &(struct arbsl_texture_options){.target = ARBSL_TEXTURE_1D, .width = 2, .border = 1});
   struct arbsl_texture_image image = arbsl_texture_get_image(texture, 0, 0);
   CHECK(image.width == 2);
   *(uint8_t *)image.texels = 255;
   twins_set_uniform(twins, "lookup", &(int32_t){GRADIENTS}, 1);
   for (size_t has_size = 0; has_size < 2; has_size++) {
      struct arbsl_sampler sampler = {.size = has_size * sizeof sampler,
                                      .texture = texture,
                                      .mag_filter = ARBSL_FILTER_LINEAR,
                                      .min_filter = ARBSL_FILTER_LINEAR,
                                      .max_anisotropy = 4};
      for (size_t i = 0; i < COUNT_OF(twins.kernels); i++)
         CHECK(arbsl_kernel_set_sampler(twins.kernels[i], "image", &sampler));
      struct fragment fragment = {.a = {0.25f}, .b = {2}};
      twins_run(twins, &fragment, 1);
      CHECK(fabsf(*fragment.color - (has_size ? 0.5f : 1)) < 1e-5f);
   }
   arbsl_texture_free(texture);
   twins_free(twins);
}

void test_sampler(void)
{
   for (const struct kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
      struct twins twins = make_twins(kind->source);
      for (int trial = 0; trial < TRIALS; trial++) {
         /* The last trials use up the kernel's code for single states. */
         if (trial % 16 == 0 && trial < TRIALS - 64)
            twins_renew(&twins, kind->source);
         check_trial(twins, kind, trial);
      }
      twins_free(twins);
   }
   check_vertex_lookups();
   check_impossible_shapes();
   check_structs_without_a_size();
}
