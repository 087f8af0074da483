/* The commands that make textures and set how they are sampled. */
#include "script.h"

enum { CUBE_FACES = 6, MAX_SIDE = 1024 };

struct size {
   unsigned x, y;
};

static struct size read_size(struct script *s)
{
   unsigned x = read_below(s, MAX_SIDE + 1);
   return (struct size){x, read_below(s, MAX_SIDE + 1)};
}

/* As piglit makes them: with the nearest texel, clamped to the edge. */
static struct test_texture *start_texture(struct script *s, enum arbsl_texture_target target,
                                          enum arbsl_base_type base)
{
   s->texture = &s->test->textures[read_below(s, MAX_TEST_UNITS)];
   *s->texture = (struct test_texture){
      .target = target,
      .base = base,
      .sampler =
         {
            .size = sizeof(struct arbsl_sampler),
            .wrap = {ARBSL_WRAP_CLAMP_TO_EDGE, ARBSL_WRAP_CLAMP_TO_EDGE, ARBSL_WRAP_CLAMP_TO_EDGE},
            .min_lod = -1000,
            .max_lod = 1000,
            .compare = ARBSL_COMPARE_LEQUAL,
         },
   };
   return s->texture;
}

/* Returns room for its texels. */
static union arbsl_scalar *add_level(struct script *s, struct size size, unsigned depth)
{
   union arbsl_scalar *words =
      ARENA_ARRAY(s->test->arena, union arbsl_scalar, (size_t)4 * size.x * size.y * depth);
   s->texture->levels[s->texture->level_count++] =
      (struct test_image){.width = size.x, .height = size.y, .depth = depth, .words = words};
   return words;
}

/* ---- Texels that tell where they are ---- */

/* Returns what follows the texel. Small integers look like denormals, and inverted ones like NaN.
 */
static union arbsl_scalar *put_texel(union arbsl_scalar *word, enum arbsl_base_type base,
                                     const unsigned place[4])
{
   if (base == ARBSL_BOOL) {
      word->f = (float)(1 + place[0] + 16 * place[1] + 256 * place[2] + 2048 * place[3]) / 16384;
      return word + 1;
   }
   for (unsigned i = 0; i < 4; i++, word++) {
      if (base == ARBSL_FLOAT)
         word->f = (float)place[i];
      else
         word->u = i == 2 ? ~place[i] : place[i];
   }
   return word;
}

static void run_coordinates(struct script *s)
{
   struct test_texture *texture = start_texture(s, ARBSL_TEXTURE_2D, ARBSL_FLOAT);
   texture->target = READ_CHOICE(s, "1D", "2D", "3D", "Cube", "2DRect", "1DArray", "2DArray");
   texture->base = READ_CHOICE(s, "float", "int", "uint", "depth");
   struct size size = read_size(s);
   unsigned slices = read_below(s, MAX_SIDE + 1);
   slices = texture->target == ARBSL_TEXTURE_CUBE ? CUBE_FACES : MAX2(slices, 1);
   texture->sampler.mag_filter = texture->sampler.min_filter = accept_words(s, "linear");

   bool is_volume = texture->target == ARBSL_TEXTURE_3D;
   unsigned level_count = 1;
   if (texture->target != ARBSL_TEXTURE_RECTANGLE) {
      level_count = 32 - __builtin_clz(size.x | size.y | (is_volume ? slices : 1));
      texture->sampler.mipmap = ARBSL_MIPMAP_NEAREST;
      for (unsigned axis = 0; axis < 3; axis++)
         texture->sampler.wrap[axis] = ARBSL_WRAP_REPEAT;
   }
   for (unsigned level = 0; level < level_count; level++) {
      unsigned width = MAX2(size.x >> level, 1), height = MAX2(size.y >> level, 1);
      unsigned depth = is_volume ? MAX2(slices >> level, 1) : slices;
      union arbsl_scalar *word = add_level(s, (struct size){width, height}, depth);
      for (unsigned i = 0; i < width * height * depth; i++)
         word = put_texel(word, texture->base,
                          (unsigned[]){i % width, i / width % height, i / width / height, level});
   }
}

/* ---- piglit's textures ---- */

static const float rgbw[4][4] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}};

/* Four colours meet at the corner. */
static void add_quarters(struct script *s, struct size size, struct size corner,
                         const float *colors)
{
   union arbsl_scalar *words = add_level(s, size, 1);
   for (size_t i = 0; i < (size_t)size.x * size.y; i++) {
      size_t quarter = (i % size.x >= corner.x) + 2 * (i / size.x >= corner.y);
      memcpy(words + 4 * i, colors + 4 * quarter, 4 * sizeof *words);
   }
}

static void run_rgbw(struct script *s)
{
   start_texture(s, ARBSL_TEXTURE_2D, ARBSL_FLOAT);
   struct size size = read_size(s);
   add_quarters(s, size, (struct size){size.x / 2, size.y / 2}, *rgbw);
}

static void run_quads(struct script *s)
{
   start_texture(s, ARBSL_TEXTURE_2D, ARBSL_FLOAT);
   read_below(s, 1); /* the level */
   struct size size = read_size(s), corner = read_size(s);
   float colors[4 * 4];
   read_floats(s, colors, COUNT_OF(colors));
   add_quarters(s, size, corner, colors);
}

static void run_checkerboard(struct script *s)
{
   start_texture(s, ARBSL_TEXTURE_2D, ARBSL_FLOAT);
   read_below(s, 1); /* the level */
   struct size size = read_size(s);
   float colors[4 * 4];
   read_floats(s, colors, 2 * 4);
   memcpy(colors + 8, colors + 4, 4 * sizeof *colors);
   memcpy(colors + 12, colors, 4 * sizeof *colors);
   add_quarters(s, size, (struct size){size.x / 2, size.y / 2}, colors);
}

static void run_miptree(struct script *s)
{
   start_texture(s, ARBSL_TEXTURE_2D, ARBSL_FLOAT)->sampler.mipmap = ARBSL_MIPMAP_NEAREST;
   for (unsigned level = 0; level < COUNT_OF(rgbw); level++) {
      struct size size = {8 >> level, 8 >> level};
      add_quarters(s, size, size, rgbw[level]);
   }
}

/* The depth grows from 0 on the left to 1 on the right. */
static void make_shadow(struct script *s, enum arbsl_texture_target target)
{
   start_texture(s, target, ARBSL_BOOL)->sampler.compare = ARBSL_COMPARE_GREATER;
   struct size size =
      target == ARBSL_TEXTURE_1D ? (struct size){read_below(s, MAX_SIDE + 1), 1} : read_size(s);
   union arbsl_scalar *depths = add_level(s, size, 1);
   for (unsigned i = 0; i < size.x * size.y; i++)
      depths[i].f = (float)(i % size.x) / (float)(size.x - 1);
}

static void run_shadow_1d(struct script *s)
{
   make_shadow(s, ARBSL_TEXTURE_1D);
}

static void run_shadow_2d(struct script *s)
{
   make_shadow(s, ARBSL_TEXTURE_2D);
}

static void run_shadow_rectangle(struct script *s)
{
   make_shadow(s, ARBSL_TEXTURE_RECTANGLE);
}

/* ---- Parameters, which go to the texture that was made last ---- */

static void run_parameter(struct script *s)
{
   if (!s->texture)
      test_fail(s->test, "there is no texture yet");
   struct arbsl_sampler *sampler = &s->texture->sampler;
   read_word(s); /* the target */
   if (accept_words(s, "min")) {
      unsigned filter =
         READ_CHOICE(s, "nearest", "linear", "nearest_mipmap_nearest", "linear_mipmap_nearest",
                     "nearest_mipmap_linear", "linear_mipmap_linear");
      sampler->min_filter = filter % 2;
      sampler->mipmap = filter / 2;
   } else if (accept_words(s, "mag")) {
      sampler->mag_filter = READ_CHOICE(s, "nearest", "linear");
   } else if (accept_words(s, "compare_func")) {
      sampler->compare =
         ARBSL_COMPARE_NEVER + READ_CHOICE(s, "never", "less", "equal", "lequal", "greater",
                                           "notequal", "gequal", "always");
   } else if (accept_words(s, "depth_mode")) {
      sampler->depth_mode = READ_CHOICE(s, "luminance", "intensity", "alpha");
   } else if (accept_words(s, "border")) {
      /* That of an integer texture is kept as bits, since a float would round it. */
      enum arbsl_base_type base = s->texture->base == ARBSL_BOOL ? ARBSL_FLOAT : s->texture->base;
      for (unsigned i = 0; i < 4; i++)
         sampler->border[i] = read_scalar(s, base).f;
   } else if (accept_words(s, "lod_bias")) {
      read_floats(s, &sampler->lod_bias, 1);
   } else if (accept_words(s, "min_lod")) {
      read_floats(s, &sampler->min_lod, 1);
      sampler->clamps_lod = true;
   } else if (accept_words(s, "max_lod")) {
      read_floats(s, &sampler->max_lod, 1);
      sampler->clamps_lod = true;
   } else {
      unsigned axis = READ_CHOICE(s, "wrap_s", "wrap_t", "wrap_r");
      sampler->wrap[axis] =
         READ_CHOICE(s, "repeat", "mirrored_repeat", "clamp_to_edge", "clamp_to_border");
   }
}

const struct command texture_commands[] = {
   {"texture coordinates", run_coordinates},
   {"texture rgbw", run_rgbw},
   {"texture quads", run_quads},
   {"texture checkerboard", run_checkerboard},
   {"texture miptree", run_miptree},
   {"texture shadow1D", run_shadow_1d},
   {"texture shadow2D", run_shadow_2d},
   {"texture shadowRect", run_shadow_rectangle},
   {"texparameter", run_parameter},
   {0},
};
