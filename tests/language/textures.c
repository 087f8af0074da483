/* The texels of the "texture coordinates" command. */
#include "runner.h"

enum { CUBE_FACES = 6 };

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

void make_test_texture(struct arena *arena, struct test_texture *texture, const unsigned size[3])
{
   bool is_volume = texture->target == ARBSL_TEXTURE_3D;
   unsigned largest = MAX2(MAX2(size[0], size[1]), is_volume ? size[2] : 1);
   unsigned slices = texture->target == ARBSL_TEXTURE_CUBE ? CUBE_FACES : size[2];
   texture->level_count =
      texture->target == ARBSL_TEXTURE_RECTANGLE ? 1 : 32 - __builtin_clz(largest);
   for (unsigned level = 0; level < texture->level_count; level++) {
      unsigned width = MAX2(size[0] >> level, 1), height = MAX2(size[1] >> level, 1);
      unsigned depth = is_volume ? MAX2(slices >> level, 1) : slices,
               count = width * height * depth;
      union arbsl_scalar *word = ARENA_ARRAY(arena, union arbsl_scalar, 4 * (size_t)count);
      texture->levels[level] = (struct test_image){width, height, depth, word};
      for (unsigned i = 0; i < count; i++)
         word = put_texel(word, texture->base,
                          (unsigned[]){i % width, i / width % height, i / width / height, level});
   }
}
