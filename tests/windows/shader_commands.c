/* Those of piglit's commands that set the state of OpenGL. */
#include "shader_commands.h"

#include "util/text.h"

enum { MAX_SIDE = 1024, CLIP_PLANES = 6 };

/* clang-format off */
#define NAMED(name) {#name, name}
/* clang-format on */

static const struct {
   const char *word;
   GLenum value;
} enums[] = {
   NAMED(GL_CLIP_PLANE0),
   NAMED(GL_CLIP_PLANE1),
   NAMED(GL_CLIP_PLANE2),
   NAMED(GL_CLIP_PLANE3),
   NAMED(GL_CLIP_PLANE4),
   NAMED(GL_CLIP_PLANE5),
   NAMED(GL_DEPTH_TEST),
   NAMED(GL_POINT_SPRITE),
   NAMED(GL_PROGRAM_POINT_SIZE),
   NAMED(GL_VERTEX_PROGRAM_TWO_SIDE),
   {"flat", GL_FLAT},
   {"smooth", GL_SMOOTH},
   {"1D", GL_TEXTURE_1D},
   {"2D", GL_TEXTURE_2D},
   {"Rect", GL_TEXTURE_RECTANGLE},
   {"min", GL_TEXTURE_MIN_FILTER},
   {"mag", GL_TEXTURE_MAG_FILTER},
   {"nearest", GL_NEAREST},
   {"nearest_mipmap_nearest", GL_NEAREST_MIPMAP_NEAREST},
   {"linear", GL_LINEAR},
   {"depth_mode", GL_DEPTH_TEXTURE_MODE},
   {"alpha", GL_ALPHA},
   {"intensity", GL_INTENSITY},
   {"luminance", GL_LUMINANCE},
   {"compare_func", GL_TEXTURE_COMPARE_FUNC},
   {"never", GL_NEVER},
   {"less", GL_LESS},
   {"equal", GL_EQUAL},
   {"lequal", GL_LEQUAL},
   {"greater", GL_GREATER},
   {"notequal", GL_NOTEQUAL},
   {"gequal", GL_GEQUAL},
   {"always", GL_ALWAYS},
};

static GLenum read_enum(struct script *s)
{
   const char *word = read_word(s);
   for (size_t i = 0; i < COUNT_OF(enums); i++)
      if (!strcmp(word, enums[i].word))
         return enums[i].value;
   test_fail(s->test, "'%s' is not known", word);
}

/* ---- Fixed-function state ---- */

static void run_enable(struct script *s)
{
   glEnable(read_enum(s));
}

static void run_disable(struct script *s)
{
   glDisable(read_enum(s));
}

static void run_shade_model(struct script *s)
{
   glShadeModel(read_enum(s));
}

static void run_color(struct script *s)
{
   float color[4];
   read_floats(s, color, 4);
   glColor4fv(color);
}

static void run_clear_depth(struct script *s)
{
   glClearDepth(read_scalar(s, ARBSL_FLOAT).f);
}

static void run_clip_plane(struct script *s)
{
   unsigned plane = read_below(s, CLIP_PLANES);
   float v[4];
   read_floats(s, v, 4);
   glClipPlane(GL_CLIP_PLANE0 + plane, (double[]){v[0], v[1], v[2], v[3]});
}

static void project(PFNGLORTHOPROC multiply, const float v[6])
{
   glMatrixMode(GL_PROJECTION);
   glLoadIdentity();
   multiply(v[0], v[1], v[2], v[3], v[4], v[5]);
}

static void run_ortho(struct script *s)
{
   float planes[] = {0, (float)s->test->width, 0, (float)s->test->height, -1, 1};
   read_floats(s, planes, at_line_end(s) ? 0 : 4);
   project(glOrtho, planes);
}

static void run_frustum(struct script *s)
{
   float planes[6];
   read_floats(s, planes, 6);
   project(glFrustum, planes);
}

/* ---- Textures ---- */

static const float rgbw[4][4] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}};

static void start_texture(struct script *s, GLenum target)
{
   GLuint texture;
   glActiveTexture(GL_TEXTURE0 + read_below(s, MAX_TEST_UNITS));
   glGenTextures(1, &texture);
   glBindTexture(target, texture);
   glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
   glTexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
   glTexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

struct size {
   unsigned x, y;
};

static struct size read_size(struct script *s)
{
   unsigned x = read_below(s, MAX_SIDE + 1);
   return (struct size){x, read_below(s, MAX_SIDE + 1)};
}

/* Four colours meet at the corner. */
static void fill_level(struct script *s, unsigned level, struct size size, struct size corner,
                       const float *colors)
{
   float(*texels)[4] = arena_alloc(s->test->arena, (size_t)size.x * size.y, sizeof *texels);
   for (unsigned i = 0; i < size.x * size.y; i++) {
      size_t quarter = (i % size.x >= corner.x) + 2 * (i / size.x >= corner.y);
      memcpy(texels[i], colors + 4 * quarter, sizeof *texels);
   }
   glTexImage2D(GL_TEXTURE_2D, (GLint)level, GL_RGBA, (GLsizei)size.x, (GLsizei)size.y, 0, GL_RGBA,
                GL_FLOAT, texels);
}

static void run_rgbw(struct script *s)
{
   start_texture(s, GL_TEXTURE_2D);
   struct size size = read_size(s);
   fill_level(s, 0, size, (struct size){size.x / 2, size.y / 2}, *rgbw);
}

static void run_quads(struct script *s)
{
   start_texture(s, GL_TEXTURE_2D);
   unsigned level = read_below(s, MAX_TEST_LEVELS);
   struct size size = read_size(s), corner = read_size(s);
   float colors[4 * 4];
   read_floats(s, colors, COUNT_OF(colors));
   fill_level(s, level, size, corner, colors);
}

static void run_checkerboard(struct script *s)
{
   start_texture(s, GL_TEXTURE_2D);
   unsigned level = read_below(s, MAX_TEST_LEVELS);
   struct size size = read_size(s);
   float colors[4 * 4];
   read_floats(s, colors, 2 * 4);
   memcpy(colors + 8, colors + 4, 4 * sizeof *colors);
   memcpy(colors + 12, colors, 4 * sizeof *colors);
   fill_level(s, level, size, (struct size){size.x / 2, size.y / 2}, colors);
}

static void run_miptree(struct script *s)
{
   start_texture(s, GL_TEXTURE_2D);
   glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
   for (unsigned level = 0; level < COUNT_OF(rgbw); level++) {
      struct size size = {8 >> level, 8 >> level};
      fill_level(s, level, size, size, rgbw[level]);
   }
}

/* The depth grows from 0 on the left to 1 on the right. */
static void make_shadow(struct script *s, GLenum target)
{
   start_texture(s, target);
   struct size size =
      target == GL_TEXTURE_1D ? (struct size){read_below(s, MAX_SIDE + 1), 1} : read_size(s);
   float *depths = ARENA_ARRAY(s->test->arena, float, (size_t)size.x *size.y);
   for (unsigned i = 0; i < size.x * size.y; i++)
      depths[i] = (float)(i % size.x) / (float)(size.x - 1);
   if (target == GL_TEXTURE_1D)
      glTexImage1D(target, 0, GL_DEPTH_COMPONENT, (GLsizei)size.x, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                   depths);
   else
      glTexImage2D(target, 0, GL_DEPTH_COMPONENT, (GLsizei)size.x, (GLsizei)size.y, 0,
                   GL_DEPTH_COMPONENT, GL_FLOAT, depths);
   glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
   glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC, GL_GREATER);
}

static void run_shadow_1d(struct script *s)
{
   make_shadow(s, GL_TEXTURE_1D);
}

static void run_shadow_2d(struct script *s)
{
   make_shadow(s, GL_TEXTURE_2D);
}

static void run_shadow_rectangle(struct script *s)
{
   make_shadow(s, GL_TEXTURE_RECTANGLE);
}

static void run_texture_parameter(struct script *s)
{
   GLenum target = read_enum(s), name = read_enum(s);
   glTexParameteri(target, name, (GLint)read_enum(s));
}

/* ---- Drawing ---- */

static void draw_arrays(struct script *s, GLenum mode)
{
   unsigned first = read_below(s, s->vertex_count);
   unsigned count = read_below(s, s->vertex_count - first + 1);
   unsigned *indices = ARENA_ARRAY(s->test->arena, unsigned, count);
   for (unsigned i = 0; i < count; i++)
      indices[i] = first + i;
   struct test_draw draw = {s->attributes.items, s->attributes.count, s->vertex_count, indices,
                            count};
   draw_in_mode(s->test, &draw, mode);
   s->pixels = NULL;
}

static void run_draw_points(struct script *s)
{
   draw_arrays(s, GL_POINTS);
}

static void run_draw_lines(struct script *s)
{
   draw_arrays(s, GL_LINES);
}

const struct command opengl_commands[] = {
   {"enable", run_enable},
   {"disable", run_disable},
   {"shade model", run_shade_model},
   {"color", run_color},
   {"clear depth", run_clear_depth},
   {"clip plane", run_clip_plane},
   {"ortho", run_ortho},
   {"frustum", run_frustum},
   {"texture rgbw", run_rgbw},
   {"texture quads", run_quads},
   {"texture checkerboard", run_checkerboard},
   {"texture miptree", run_miptree},
   {"texture shadow1D", run_shadow_1d},
   {"texture shadow2D", run_shadow_2d},
   {"texture shadowRect", run_shadow_rectangle},
   {"texparameter", run_texture_parameter},
   {"draw arrays GL_POINTS", run_draw_points},
   {"draw arrays GL_LINES", run_draw_lines},
   {0},
};
