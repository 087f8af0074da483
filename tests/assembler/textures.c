#include "textures.h"

#include <err.h>

#include "compiler/operations.h"
#include "random.h"
#include "runtime/sampler.h"

enum { WIDEST_VECTOR = 16 }; /* the runtime samples whole vectors of lanes */
enum { SIZE = 16, LEVELS = 5, FACES = 6, TARGETS = ARBSL_TEXTURE_RECTANGLE + 1 };

static struct arbsl_texture *make_texture(struct sampler_name name)
{
   struct arbsl_texture *texture = arbsl_texture_create(&(struct arbsl_texture_options){
      .size = sizeof(struct arbsl_texture_options),
      .target = name.target,
      .format = name.shadow ? ARBSL_FORMAT_DEPTH32F : ARBSL_FORMAT_RGBA32F,
      .width = SIZE,
      .height = name.target == ARBSL_TEXTURE_1D ? 1 : SIZE,
      .depth = name.target == ARBSL_TEXTURE_3D ? SIZE : 1,
      .levels = name.target == ARBSL_TEXTURE_RECTANGLE ? 1 : LEVELS,
   });
   if (!texture)
      err(1, "a texture");
   uint32_t seed = name.unit * TARGETS + name.target;
   for (unsigned i = 0; i < FACES * LEVELS; i++) {
      struct arbsl_texture_image image = arbsl_texture_get_image(texture, i % FACES, i / FACES);
      float *channels = image.texels;
      for (unsigned c = 0; c < image.width * image.height * image.depth * (name.shadow ? 1 : 4);
           c++)
         channels[c] = (float)random_integer(&seed, 0, 255) / 255;
   }
   return texture;
}

struct arbsl_texture *test_texture(struct sampler_name name)
{
   static struct arbsl_texture *textures[IMAGE_UNITS][TARGETS][2];
   struct arbsl_texture **texture = &textures[name.unit][name.target][name.shadow];
   if (!*texture)
      *texture = make_texture(name);
   return *texture;
}

struct arbsl_sampler test_sampler(struct sampler_name name)
{
   bool is_rectangle = name.target == ARBSL_TEXTURE_RECTANGLE;
   enum arbsl_wrap wrap = is_rectangle || name.target == ARBSL_TEXTURE_CUBE
                             ? ARBSL_WRAP_CLAMP_TO_EDGE
                             : ARBSL_WRAP_REPEAT;
   /* How comparisons are filtered is up to the driver. */
   enum arbsl_filter filter = name.shadow ? ARBSL_FILTER_NEAREST : ARBSL_FILTER_LINEAR;
   return (struct arbsl_sampler){
      .size = sizeof(struct arbsl_sampler),
      .texture = test_texture(name),
      .mag_filter = filter,
      .min_filter = filter,
      .mipmap = is_rectangle || name.shadow ? ARBSL_MIPMAP_NONE : ARBSL_MIPMAP_LINEAR,
      .wrap = {wrap, wrap, wrap},
      .compare = name.shadow ? ARBSL_COMPARE_LEQUAL : ARBSL_COMPARE_NONE,
   };
}

void sample_with(struct arbsl_sampler sampler, const struct lookup *lookup, float *color)
{
   static union row rows[LOOKUP_ROWS];
   for (int i = 0; i < 3; i++) {
      rows[ROW_S + i].f[0] = lookup->coordinates[i];
      rows[ROW_DX + i].f[0] = lookup->gradients[0][i];
      rows[ROW_DY + i].f[0] = lookup->gradients[1][i];
   }
   if (lookup->has_gradients)
      sampler.lod_bias = lookup->lod;
   else
      rows[ROW_LOD].f[0] = lookup->lod;

   struct unit unit;
   unit_bind(&unit, lookup->sampler.target, &sampler, false);
   unsigned form = (lookup->has_gradients ? LOD_GRADIENT : LOD_EXPLICIT) | FORM_ALL_CHANNELS;
   unit.base.sample(&unit.base, form | (lookup->sampler.shadow ? FORM_SHADOW : 0), rows, 0,
                    WIDEST_VECTOR);
   for (int i = 0; i < 4; i++)
      color[i] = rows[ROW_TEXEL + i].f[0];
}

void sample_test_texture(const struct lookup *lookup, float *color)
{
   sample_with(test_sampler(lookup->sampler), lookup, color);
}
