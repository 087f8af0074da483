/* The kinds of texture that an old host lacks, against the sampling rules of OpenGL 2.1. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "targets.h"

enum { MOST_TEXELS = 128 };
static const float TOLERANCE = 4; /* of 255, since a filter's weights may have eight bits */
static const GLfloat border[4] = {0.2f, 1, 0.6f, 0.4f};

static const struct kind {
   GLenum target;
   int dimensions, size[3];
   const char *sampler, *lookup;
} line = {.target = GL_TEXTURE_1D,
          .dimensions = 1,
          .size = {5, 1, 1},
          .sampler = "sampler1D",
          .lookup = "texture1D(image, at.s)"},
  flat = {.target = GL_TEXTURE_2D,
          .dimensions = 2,
          .size = {5, 3, 1},
          .sampler = "sampler2D",
          .lookup = "texture2D(image, at.st)"},
  projected = {.target = GL_TEXTURE_2D,
               .dimensions = 2,
               .size = {6, 4, 1},
               .sampler = "sampler2D",
               .lookup = "texture2DProj(image, 3.0 * at)"},
  block = {.target = GL_TEXTURE_3D,
           .dimensions = 3,
           .size = {5, 3, 3},
           .sampler = "sampler3D",
           .lookup = "texture3D(image, at.stp)"},
  rectangle = {.target = GL_TEXTURE_RECTANGLE,
               .dimensions = 2,
               .size = {5, 3, 1},
               .sampler = "sampler2DRect",
               .lookup = "texture2DRect(image, at.st)"},
  cube = {.target = GL_TEXTURE_CUBE_MAP,
          .dimensions = 2,
          .size = {5, 5, 1},
          .sampler = "samplerCube",
          .lookup = "textureCube(image, at.stp)"};

/* What the test believes the bound texture to be. */
static struct {
   struct kind kind;
   GLenum wrap, filter;
   GLubyte texels[MOST_TEXELS][4];
} image;

/* ---- The rules, from section 3.8.8 ---- */

/* -1 for the border. */
static int wrap_index(int index, int size)
{
   int in_two_periods = (index % (2 * size) + 2 * size) % (2 * size);
   if (image.wrap == GL_REPEAT)
      return in_two_periods % size;
   if (image.wrap == GL_MIRRORED_REPEAT)
      return in_two_periods < size ? in_two_periods : 2 * size - 1 - in_two_periods;
   if (image.wrap == GL_CLAMP_TO_EDGE || (image.wrap == GL_CLAMP && image.filter == GL_NEAREST))
      return MIN2(MAX2(index, 0), size - 1);
   return index >= 0 && index < size ? index : -1;
}

/* The place is in texels. */
static float sample(const float place[3], unsigned channel)
{
   float sum = 0;
   for (int corner = 0; corner < 1 << image.kind.dimensions; corner++) {
      float weight = 1;
      int offset = 0;
      bool is_border = false;
      for (int axis = image.kind.dimensions - 1; axis >= 0; axis--) {
         int size = image.kind.size[axis], is_upper = corner >> axis & 1;
         float at = image.wrap == GL_CLAMP ? fminf(fmaxf(place[axis], 0), size) : place[axis];
         at = image.filter == GL_LINEAR ? at - 0.5f : floorf(at);
         int index = wrap_index((int)floorf(at) + is_upper, size);
         weight *= is_upper ? at - floorf(at) : 1 - (at - floorf(at));
         is_border |= index < 0;
         offset = offset * size + index;
      }
      sum += weight * (is_border ? 255 * border[channel] : image.texels[offset][channel]);
   }
   return sum;
}

/* ---- Drawing ---- */

/* The place, in texels, that each pixel of a square samples. */
struct grid {
   int pixels;
   float first[3], right[3], up[3];
};

/* Both reach past each edge. Neither meets the line between two texels. */
static const struct grid centres = {
   .pixels = 16, .first = {-4.5f, -5.5f, 0.5f}, .right = {1, 0, 1}, .up = {0, 1, -1}};
static const struct grid between = {
   .pixels = 16, .first = {-3.3f, -2.7f, -1.3f}, .right = {0.8f, 0, 0.2f}, .up = {0, 0.6f, 0.2f}};

static void find_place(const struct grid *grid, float x, float y, float place[3])
{
   for (unsigned i = 0; i < 3; i++)
      place[i] = grid->first[i] + x * grid->right[i] + y * grid->up[i];
}

static unsigned cube_face;

static void give_coordinates(const float place[3])
{
   float at[3];
   for (unsigned i = 0; i < 3; i++)
      at[i] = image.kind.target == GL_TEXTURE_RECTANGLE ? place[i] : place[i] / image.kind.size[i];
   float s = 2 * at[0] - 1, t = 2 * at[1] - 1;
   const float ways[6][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                             {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
   glTexCoord3fv(image.kind.target == GL_TEXTURE_CUBE_MAP ? ways[cube_face] : at);
}

static void draw_grid(const struct grid *grid)
{
   glViewport(0, 0, grid->pixels, grid->pixels);
   glBegin(GL_TRIANGLE_FAN);
   for (unsigned i = 0; i < 4; i++) {
      float place[3], half = grid->pixels / 2.0f;
      find_place(grid, (square[i][0] + 1) * half - 0.5f, (square[i][1] + 1) * half - 0.5f, place);
      give_coordinates(place);
      glVertex2fv(square[i]);
   }
   glEnd();
}

#define CHECK_GRID(grid) check_grid(__LINE__, grid)

static void check_grid(int at_line, const struct grid *grid)
{
   GLubyte pixels[SURFACE_SIZE][SURFACE_SIZE][4];
   draw_grid(grid);
   glReadPixels(0, 0, SURFACE_SIZE, SURFACE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
   for (int i = 0; i < 4 * grid->pixels * grid->pixels; i++) {
      int channel = i % 4, x = i / 4 % grid->pixels, y = i / 4 / grid->pixels;
      float place[3];
      find_place(grid, x, y, place);
      float expected = sample(place, channel);
      if (!check(at_line, fabsf(pixels[y][x][channel] - expected) <= TOLERANCE, "the sample")) {
         fprintf(stderr, "   %s %s, wrap %#x, filter %#x: at (%g, %g, %g) %d, not %.0f\n",
                 integer(GL_CURRENT_PROGRAM) ? "GLSL" : "fixed function", image.kind.lookup,
                 image.wrap, image.filter, place[0], place[1], place[2], pixels[y][x][channel],
                 expected);
         return;
      }
   }
}

static void use_lookup(const char *sampler, const char *lookup)
{
   char source[300];
   snprintf(source, sizeof source,
            "#extension GL_ARB_texture_rectangle : require\n"
            "uniform %s image; void main() { vec4 at = gl_TexCoord[0]; gl_FragColor = %s; }",
            sampler, lookup);
   use_program("void main() { gl_Position = gl_Vertex; gl_TexCoord[0] = gl_MultiTexCoord0; }",
               source);
}

static void use_fixed_function(GLenum target)
{
   const GLenum all[] = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D, GL_TEXTURE_RECTANGLE};
   for (size_t i = 0; i < COUNT_OF(all); i++)
      glDisable(all[i]);
   glEnable(target);
   glUseProgram(0);
}

static void set_sampling(GLenum wrap, GLenum filter)
{
   GLenum target = image.kind.target;
   glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
   glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
   glTexParameteri(target, GL_TEXTURE_WRAP_R, wrap);
   glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
   glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
   glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, border);
   image.wrap = wrap, image.filter = filter;
}

static void invent_texels(unsigned seed)
{
   for (unsigned i = 0; i < sizeof image.texels; i++)
      image.texels[i / 4][i % 4] = (i + seed) * (i + 7) * 37 + i / 4 * 101;
}

static void upload(GLenum target, GLenum format)
{
   const int *size = image.kind.size;
   if (image.kind.dimensions == 1)
      glTexImage1D(target, 0, format, size[0], 0, GL_RGBA, GL_UNSIGNED_BYTE, image.texels);
   else if (image.kind.dimensions == 2)
      glTexImage2D(target, 0, format, size[0], size[1], 0, GL_RGBA, GL_UNSIGNED_BYTE, image.texels);
   else
      glTexImage3D(target, 0, format, size[0], size[1], size[2], 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   image.texels);
}

/* A linear, clamped texture with no image yet, and a program that shows it. */
static void prepare(const struct kind *kind)
{
   image.kind = *kind;
   make_texture(kind->target);
   set_sampling(GL_CLAMP_TO_EDGE, GL_LINEAR);
   invent_texels(0);
   use_lookup(kind->sampler, kind->lookup);
}

static void start(const struct kind *kind)
{
   prepare(kind);
   upload(kind->target, GL_RGBA8);
}

/* ---- Any size ---- */

static const GLenum clamping[] = {GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_CLAMP, GL_NONE};
static const GLenum repeating[] = {GL_REPEAT, GL_MIRRORED_REPEAT, GL_NONE};

static void check_modes(int at_line, const GLenum *wraps, const struct grid *grid)
{
   for (; *wraps; wraps++) {
      for (GLenum filter = GL_NEAREST; filter <= GL_LINEAR; filter++) {
         set_sampling(*wraps, filter);
         check_grid(at_line, grid);
      }
   }
}

static void check_both_ways(int at_line, const struct kind *kind, const GLenum *wraps,
                            const struct grid *grid)
{
   start(kind);
   check_modes(at_line, wraps, grid);
   use_fixed_function(kind->target);
   check_modes(at_line, wraps, grid);
}

static void clamped(void)
{
   const struct kind *kinds[] = {&line, &flat, &projected, &block, &rectangle};
   for (size_t i = 0; i < COUNT_OF(kinds); i++)
      check_both_ways(__LINE__, kinds[i], clamping, &between);
}

static void repeated_at_centres(void)
{
   const struct kind *kinds[] = {&line, &flat, &block};
   for (size_t i = 0; i < COUNT_OF(kinds); i++)
      check_both_ways(__LINE__, kinds[i], repeating, &centres);
}

static void repeated_between_texels(void)
{
   start(&flat);
   check_modes(__LINE__, repeating, &between);
}

static void check_two_filters(int at_line, const struct grid *grid, GLenum used)
{
   const GLenum wraps[] = {GL_CLAMP, GL_CLAMP_TO_BORDER, GL_REPEAT, GL_MIRRORED_REPEAT};
   size_t count = image.kind.target == GL_TEXTURE_RECTANGLE ? 2 : COUNT_OF(wraps);
   for (const GLenum *wrap = wraps; wrap < wraps + count; wrap++) {
      for (GLenum filter = GL_NEAREST; filter <= GL_LINEAR; filter++) {
         set_sampling(*wrap, filter == GL_LINEAR ? GL_NEAREST : GL_LINEAR);
         glTexParameteri(image.kind.target, used, image.filter = filter);
         check_grid(at_line, grid);
      }
   }
}

static void wrapped_with_two_filters(void)
{
   const struct grid sparse = {
      .pixels = 16, .first = {-6.45f, -7.35f, 0.3f}, .right = {1.3f, 0, 0}, .up = {0, 0.2f, 0}};
   const struct kind *kinds[] = {&line, &projected, &block, &flat};
   for (size_t i = 0; i <= COUNT_OF(kinds); i++) {
      if (i < COUNT_OF(kinds))
         start(kinds[i]);
      else
         use_fixed_function(image.kind.target);
      check_two_filters(__LINE__, &between, GL_TEXTURE_MAG_FILTER);
      check_two_filters(__LINE__, &sparse, GL_TEXTURE_MIN_FILTER);
   }
   use_lookup("sampler2D", "texture2D(image, at.st, -at.q)");
   check_two_filters(__LINE__, &sparse, GL_TEXTURE_MAG_FILTER);

   /* Mesa's own rectangles count as minified until a pixel is much smaller than a texel. */
   const struct grid dense = {
      .pixels = 16, .first = {4.25f, 2.35f}, .right = {0.1f}, .up = {0, 0.1f}};
   start(&rectangle);
   check_two_filters(__LINE__, &dense, GL_TEXTURE_MAG_FILTER);
   check_two_filters(__LINE__, &sparse, GL_TEXTURE_MIN_FILTER);
}

/* The other unit's bias must not be lost. No seam is in view. */
static void two_filters_on_two_units(void)
{
   const struct grid inside = {
      .pixels = 6, .first = {1.35f, 1.25f}, .right = {0.4f}, .up = {0, 0.2f}};
   start(&flat);
   set_sampling(GL_REPEAT, GL_NEAREST);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
   GLuint texture = integer(GL_TEXTURE_BINDING_2D);
   glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, 3);
   glActiveTexture(GL_TEXTURE1);
   glBindTexture(GL_TEXTURE_2D, texture);
   use_lookup("sampler2D other,",
              "texture2D(image, at.st) + texture2D(other, at.st) * (at.q - 1.0)");
   glUniform1i(uniform("other"), 1);
   CHECK_GRID(&inside);
}

static void check_cube(int at_line, const struct grid *grid)
{
   const GLenum to_edge[] = {GL_CLAMP_TO_EDGE, GL_NONE};
   prepare(&cube);
   for (unsigned face = 0; face < 6; face++) {
      invent_texels(face);
      upload(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, GL_RGBA8);
   }
   for (unsigned i = 0; i < 12; i++) {
      if (i == 6)
         use_fixed_function(GL_TEXTURE_CUBE_MAP);
      cube_face = i % 6;
      invent_texels(cube_face);
      check_modes(at_line, to_edge, grid);
   }
}

static void cube_at_centres(void)
{
   check_cube(__LINE__,
              &(struct grid){.pixels = 5, .first = {0.5f, 0.5f}, .right = {1, 0}, .up = {0, 1}});
}

static void cube_between_texels(void)
{
   check_cube(
      __LINE__,
      &(struct grid){.pixels = 12, .first = {0.3f, 0.3f}, .right = {0.4f, 0}, .up = {0, 0.4f}});
}

/* Padding must not show in the matrix, nor affect a later image whose size is a power of two. */
static void texture_matrix_is_the_programs(void)
{
   start(&flat);
   use_fixed_function(GL_TEXTURE_2D);
   CHECK_GRID(&between);
   GLfloat matrix[16];
   glGetFloatv(GL_TEXTURE_MATRIX, matrix);
   CHECK(matrix[0] == 1 && matrix[5] == 1);
   image.kind.size[0] = image.kind.size[1] = 4;
   upload(GL_TEXTURE_2D, GL_RGBA8);
   CHECK_GRID(&between);
}

static void rectangle_rules(void)
{
   GLint value = 0;
   glBindTexture(GL_TEXTURE_RECTANGLE, 1);
   glBindTexture(GL_TEXTURE_2D, 2);
   CHECK(integer(GL_TEXTURE_BINDING_RECTANGLE) == 1 && integer(GL_TEXTURE_BINDING_2D) == 2);
   glGetTexParameteriv(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_S, &value);
   CHECK_EQUAL(value, GL_CLAMP_TO_EDGE);
   glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_S, GL_REPEAT);
   CHECK_ERROR(GL_INVALID_ENUM);
   glTexImage2D(GL_TEXTURE_RECTANGLE, 1, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL);
   CHECK_ERROR(GL_INVALID_VALUE);
   glBindTexture(GL_TEXTURE_2D, 1);
   CHECK_ERROR(GL_INVALID_OPERATION);
}

static void rectangle_and_2d_on_one_unit(void)
{
   start(&flat);
   start(&rectangle);
   invent_texels(1);
   upload(GL_TEXTURE_RECTANGLE, GL_RGBA8);
   use_fixed_function(GL_TEXTURE_2D);
   glPushAttrib(GL_ENABLE_BIT);
   glEnable(GL_TEXTURE_RECTANGLE);
   CHECK_GRID(&between);
   glPopAttrib();
   image.kind = flat;
   invent_texels(0);
   CHECK_GRID(&between);
}

/* ---- Changes and formats ---- */

static void changes_at_the_edges(void)
{
   start(&flat);
   CHECK_GRID(&between);
   memset(image.texels[14], 255, 4);
   glTexSubImage2D(GL_TEXTURE_2D, 0, 4, 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, image.texels[14]);
   CHECK_GRID(&between);
   clear_to(0);
   glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 2, 0, 0, 5, 1);
   memset(image.texels[10], 0, 5 * sizeof *image.texels);
   CHECK_GRID(&between);

   start(&block);
   memset(image.texels[30], 200, 15 * sizeof *image.texels);
   glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 2, 5, 3, 1, GL_RGBA, GL_UNSIGNED_BYTE, image.texels[30]);
   CHECK_GRID(&between);

   start(&line);
   memset(image.texels[4], 30, 4);
   glTexSubImage1D(GL_TEXTURE_1D, 0, 4, 1, GL_RGBA, GL_UNSIGNED_BYTE, image.texels[4]);
   CHECK_GRID(&between);
}

static void defined_in_a_list(void)
{
   const struct kind *kinds[] = {&flat, &rectangle};
   for (size_t i = 0; i < COUNT_OF(kinds); i++) {
      GLenum target = kinds[i]->target;
      GLint width = -1;
      prepare(kinds[i]);
      glNewList(1, GL_COMPILE);
      upload(target, GL_RGBA8);
      glTexSubImage2D(target, 0, 4, 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, (GLubyte[4]){0});
      glEndList();
      glGetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &width);
      CHECK_EQUAL(width, 0);

      invent_texels(1);
      glPixelStorei(GL_UNPACK_SKIP_PIXELS, 2);
      glCallList(1);
      glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
      invent_texels(0);
      memset(image.texels[14], 0, 4);
      CHECK_GRID(&between);
   }
}

static void sixteen_bits(void)
{
   GLushort given[15][4], read[15][4];
   prepare(&flat);
   for (unsigned i = 0; i < 4 * COUNT_OF(given); i++)
      given[i / 4][i % 4] = 0x4000 + image.texels[i / 4][i % 4];
   glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16, 5, 3, 0, GL_RGBA, GL_UNSIGNED_SHORT, given);
   use_lookup("sampler2D", "(texture2D(image, at.st) * 65535.0 - 16384.0) / 255.0");
   CHECK_GRID(&between);
   set_sampling(GL_REPEAT, GL_NEAREST);
   CHECK_GRID(&centres);
   glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_SHORT, read);
   CHECK(!memcmp(read, given, sizeof given));
}

static void compressed(void)
{
   /* Every texel of a block has its first colour. */
   GLushort blocks[2][3][4] = {{{0xf800}, {0x07e0}, {0x001f}}, {{0xffe0}, {0x07ff}, {0xf81f}}};
   GLushort read[2][3][4];
   const GLenum format = GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
   struct kind kind = flat;
   kind.size[0] = 10, kind.size[1] = 6;
   prepare(&kind);
   glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 10, 6, 0, sizeof blocks, blocks);
   blocks[1][2][0] = 0xffff;
   glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 8, 4, 2, 2, format, sizeof **blocks, blocks[1][2]);
   for (unsigned i = 0; i < 60; i++) {
      GLushort color = blocks[i / 10 / 4][i % 10 / 4][0];
      const GLubyte texel[4] = {color >> 15 ? 255 : 0, color & 0x20 ? 255 : 0, color & 1 ? 255 : 0,
                                255};
      memcpy(image.texels[i], texel, sizeof texel);
   }
   CHECK_GRID((&(struct grid){16, {-0.7f, -1.3f}, {0.8f, 0}, {0, 0.6f}}));
   glGetCompressedTexImage(GL_TEXTURE_2D, 0, read);
   CHECK(!memcmp(read, blocks, sizeof blocks));
}

/* Unfiltered, since a driver may filter before or after it decodes. */
static void check_srgb(int width, int height)
{
   GLubyte read[MOST_TEXELS][4];
   GLint format = 0;
   struct kind kind = flat;
   kind.size[0] = width, kind.size[1] = height;
   prepare(&kind);
   set_sampling(GL_CLAMP_TO_EDGE, GL_NEAREST);
   upload(GL_TEXTURE_2D, GL_SRGB8_ALPHA8);
   memset(image.texels[0], 128, 4);
   glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, image.texels);
   glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, read);
   CHECK(!memcmp(read, image.texels, sizeof *read * width * height));
   glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &format);
   CHECK_EQUAL(format, GL_SRGB8_ALPHA8);

   for (int i = 0; i < 3 * width * height; i++) {
      GLubyte *channel = &image.texels[i / 3][i % 3];
      float value = *channel / 255.0f;
      value = value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
      *channel = lroundf(255 * value);
   }
   CHECK_GRID(&between);
   use_fixed_function(GL_TEXTURE_2D);
   CHECK_GRID(&between);
}

static void srgb(void)
{
   check_srgb(4, 4);
   check_srgb(5, 3);
}

/* ---- Shadow lookups ---- */

/* The reference is 0.5 throughout. */
static void check_comparisons(int at_line, GLenum target)
{
   const GLenum functions[] = {GL_LEQUAL, GL_GEQUAL, GL_LESS, GL_GREATER, GL_ALWAYS, GL_NEVER};
   const bool passes[][2] = {{0, 1}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 0}};
   for (size_t i = 0; i < COUNT_OF(functions); i++) {
      glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC, functions[i]);
      draw_grid(&(struct grid){.pixels = 16, .first = {0.1f, 0.5f, 0.5f}, .right = {0.375f}});
      check_box(at_line, BOX(0, 0, 8, 16), passes[i][0] ? WHITE : BLACK);
      check_box(at_line, BOX(8, 0, 8, 16), passes[i][1] ? WHITE : BLACK);
   }
}

/* Six texels, of which the first three are at 0.25 and the others at 0.75. */
static void start_shadow(GLenum target, const char *sampler, const char *lookup)
{
   const GLfloat depths[] = {0.25f, 0.25f, 0.25f, 0.75f, 0.75f, 0.75f};
   prepare(&(struct kind){
      .target = target, .dimensions = 2, .size = {6, 1, 1}, .sampler = sampler, .lookup = lookup});
   set_sampling(GL_CLAMP_TO_EDGE, GL_NEAREST);
   if (target == GL_TEXTURE_1D)
      glTexImage1D(target, 0, GL_DEPTH_COMPONENT, 6, 0, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
   else
      glTexImage2D(target, 0, GL_DEPTH_COMPONENT, 6, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
   glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
}

static void shadow_lookups(void)
{
   start_shadow(GL_TEXTURE_1D, "sampler1DShadow", "shadow1D(image, at.stp)");
   check_comparisons(__LINE__, GL_TEXTURE_1D);
   start_shadow(GL_TEXTURE_RECTANGLE, "sampler2DRectShadow", "shadow2DRect(image, at.stp)");
   check_comparisons(__LINE__, GL_TEXTURE_RECTANGLE);
   start_shadow(GL_TEXTURE_2D, "sampler2DShadow", "shadow2DProj(image, 3.0 * at)");
   check_comparisons(__LINE__, GL_TEXTURE_2D);
   use_fixed_function(GL_TEXTURE_2D);
   check_comparisons(__LINE__, GL_TEXTURE_2D);
}

static void shadow_modes(void)
{
   const struct grid grid = {.pixels = 16, .first = {0.1f, 0.5f, 0.5f}, .right = {0.375f}};
   start_shadow(GL_TEXTURE_2D, "sampler2DShadow", "shadow2D(image, at.stp)");
   glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, GL_INTENSITY);
   draw_grid(&grid);
   CHECK_QUARTERS(WINDOW, 0, WHITE, 0, WHITE);
   GLint mode = 0;
   glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, &mode);
   CHECK_EQUAL(mode, GL_COMPARE_R_TO_TEXTURE);

   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_NONE);
   use_lookup(flat.sampler, flat.lookup);
   draw_grid(&grid);
   CHECK_QUARTERS(WINDOW, 0x40404040, 0xbfbfbfbf, 0x40404040, 0xbfbfbfbf);
}

static void check_level(GLenum face, GLint level, GLint side, GLubyte shade)
{
   static GLubyte texels[66 * 66][4];
   GLint width = -1;
   glGetTexLevelParameteriv(face, level, GL_TEXTURE_WIDTH, &width);
   if (!CHECK_EQUAL(width, side) || !side)
      return;
   memset(texels, 0, sizeof texels);
   glGetTexImage(face, level, GL_RGBA, GL_UNSIGNED_BYTE, texels);
   CHECK(abs(texels[0][0] - shade) <= 4 && abs(texels[side * side - 1][0] - shade) <= 4);
   CHECK(!level || !texels[(size_t)side * side][3]);
}

/* Each of these sides halves evenly at first, and then does not. */
static void generated_levels_have_their_sizes(void)
{
   static GLubyte texels[66 * 66][4];
   static const GLint sides[] = {12, 40, 66};
   for (size_t i = 0; i < 2 * COUNT_OF(sides); i++) {
      GLenum target = i % 2 ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
      GLenum first = i % 2 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target, end = first + (i % 2 ? 6 : 1);
      GLint side = sides[i / 2];
      make_texture(target);
      for (GLenum face = first; face < end; face++) {
         memset(texels, 40 * (int)(end - face), sizeof texels);
         glTexImage2D(face, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
      }
      glGenerateMipmap(target);
      for (GLenum face = first; face < end; face++)
         for (GLint level = 0; !level || side >> (level - 1); level++)
            check_level(face, level, side >> level, (GLubyte)(40 * (end - face)));
   }
}

const struct test tests[] = {
   TEST(clamped),
   TEST(repeated_at_centres),
   TEST(repeated_between_texels),
   TEST(wrapped_with_two_filters),
   TEST(two_filters_on_two_units),
   TEST(cube_at_centres),
   TEST(cube_between_texels),
   TEST(texture_matrix_is_the_programs),
   TEST(rectangle_rules),
   TEST(rectangle_and_2d_on_one_unit),
   TEST(changes_at_the_edges),
   TEST(defined_in_a_list),
   TEST(generated_levels_have_their_sizes),
   TEST(sixteen_bits),
   TEST(compressed),
   TEST(srgb),
   TEST(shadow_lookups),
   TEST(shadow_modes),
   {0},
};
