/*
 * Fixed function and ARB fragment programs on textures that a host may lack, where the layer writes
 * them as GLSL. The host draws each scene itself too, with a small texture that looks the same.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fixture.h"

enum { UNITS = 3, PLAIN_SIZE = 4, ODD_SIZE = 12, TOLERANCE = 3, ENVIRONMENTS = 32 };
enum { PIXELS = SURFACE_SIZE * SURFACE_SIZE };

/* ---- Chance ---- */

static unsigned seed;

static unsigned random_below(unsigned end)
{
   seed = seed * 1103515245 + 12345;
   return (seed >> 16) % end;
}

#define ANY_OF(...) \
   ((const GLenum[]){__VA_ARGS__})[random_below(COUNT_OF(((const GLenum[]){__VA_ARGS__})))]

static const GLfloat *random_color(void)
{
   static GLfloat color[4];
   for (unsigned i = 0; i < 4; i++)
      color[i] = random_below(256) / 255.0f;
   return color;
}

/* ---- The scene ---- */

static GLenum formats[UNITS];

/* The texels depend on the unit alone. */
static void load_texture(GLenum target, unsigned unit, unsigned size)
{
   GLubyte texels[ODD_SIZE * ODD_SIZE * 4];
   for (unsigned i = 0; i < size * size * 4; i++) {
      unsigned x = i / 4 % size * PLAIN_SIZE / size, y = i / 4 / size * PLAIN_SIZE / size;
      texels[i] = (x * 71 + y * 113 + unit * 59 + 23) * (2 * (i % 4) + 3);
   }
   glActiveTexture(GL_TEXTURE0 + unit);
   glTexImage2D(target, 0, formats[unit] ? formats[unit] : GL_RGBA8, size, size, 0, GL_RGBA,
                GL_UNSIGNED_BYTE, texels);
   glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
   glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static void start(void)
{
   seed = 1;
   memset(formats, 0, sizeof formats);
   for (unsigned unit = 0; unit < UNITS; unit++) {
      glActiveTexture(GL_TEXTURE0 + unit);
      glBindTexture(GL_TEXTURE_2D, 1 + unit);
   }
   glClearColor(0.1f, 0.2f, 0.3f, 0.4f);
}

/* No pixel's centre comes near the edge of a texel, whether or not q divides. */
static void draw_scene(void)
{
   static const GLfloat colors[4][4] = {{1, 0.6f, 0.2f, 0.9f},
                                        {0.3f, 1, 0.7f, 0.5f},
                                        {0.1f, 0.8f, 1, 0.3f},
                                        {0.8f, 0.4f, 0.5f, 0.7f}};
   glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
   glBegin(GL_TRIANGLE_FAN);
   for (unsigned i = 0; i < 4; i++) {
      GLfloat s = (square[i][0] + 1) / 2, t = (square[i][1] + 1) / 2;
      glColor4fv(colors[i]);
      glSecondaryColor3f(0.3f * s, 0.2f, 0.4f * t);
      glFogCoordf(0.1f + 0.8f * t);
      glVertexAttrib1f(7, 0.5f);
      glMultiTexCoord4f(GL_TEXTURE0, s, t, 0, 1);
      glMultiTexCoord4f(GL_TEXTURE1, 2 * t, 2 * s, 0, 2);
      glMultiTexCoord4f(GL_TEXTURE2, 1 - s, t, 0, 1);
      glVertex3f(square[i][0], square[i][1], -0.1f - 0.8f * s);
   }
   glEnd();
}

struct picture {
   GLubyte colors[PIXELS * 4];
   GLfloat depths[PIXELS];
};

static void take_picture(struct picture *picture)
{
   draw_scene();
   glReadPixels(0, 0, SURFACE_SIZE, SURFACE_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, picture->colors);
   glReadPixels(0, 0, SURFACE_SIZE, SURFACE_SIZE, GL_DEPTH_COMPONENT, GL_FLOAT, picture->depths);
}

static void take_picture_at(unsigned size, struct picture *picture)
{
   for (unsigned unit = 0; unit < UNITS; unit++)
      load_texture(GL_TEXTURE_2D, unit, size);
   take_picture(picture);
}

static bool are_alike(const struct picture *a, const struct picture *b)
{
   bool has_same_depths = true;
   for (unsigned i = 0; i < PIXELS; i++)
      has_same_depths &= abs((int)(255 * (a->depths[i] - b->depths[i]))) <= TOLERANCE;
   return has_same_depths && !count_different_pixels(a->colors, b->colors, PIXELS, TOLERANCE);
}

static bool sizes_agree(void)
{
   struct picture plain, odd;
   take_picture_at(PLAIN_SIZE, &plain);
   take_picture_at(ODD_SIZE, &odd);
   return !glGetError() && are_alike(&plain, &odd);
}

/* It has a varying that nothing reads, and a generic attribute in a place of the test's choice. */
static GLuint use_vertex_shader(void)
{
   GLuint program = assemble_program(
      "uniform vec4 tints[2]; uniform float mist; attribute float part; varying vec4 unread;\n"
      "void main() {\n"
      "   gl_Position = unread = gl_Vertex;\n"
      "   gl_FrontColor = gl_Color.bgra * tints[1] + tints[0] * part;\n"
      "   gl_FrontSecondaryColor = gl_SecondaryColor;\n"
      "   gl_FogFragCoord = mist * gl_FogCoord;\n"
      "   gl_TexCoord[0] = gl_MultiTexCoord0;\n"
      "   gl_TexCoord[1] = gl_MultiTexCoord1;\n"
      "   gl_TexCoord[2] = gl_MultiTexCoord2;\n"
      "}",
      NULL);
   glBindAttribLocation(program, 7, "part");
   link_and_use(program);
   return program;
}

static void choose_uniforms(void)
{
   if (!integer(GL_CURRENT_PROGRAM))
      return;
   glUniform4fv(uniform("tints[0]"), 1, random_color());
   glUniform4fv(uniform("tints[1]"), 1, random_color());
   glUniform1f(uniform("mist"), *random_color());
}

/* ---- Fixed function ---- */

static void set_enabled(GLenum name, bool enabled)
{
   (enabled ? glEnable : glDisable)(name);
}

static GLenum random_source(unsigned units)
{
   return ANY_OF(GL_TEXTURE, GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT, GL_PRIMARY_COLOR,
                 GL_TEXTURE0 + units - 1, GL_TEXTURE0);
}

static void choose_environment(unsigned units)
{
   glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE,
             random_below(2) ? GL_COMBINE
                             : ANY_OF(GL_REPLACE, GL_MODULATE, GL_DECAL, GL_BLEND, GL_ADD));
   glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, random_color());
#define FUNCTIONS GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT
   glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, ANY_OF(FUNCTIONS, GL_DOT3_RGB, GL_DOT3_RGBA));
   glTexEnvi(GL_TEXTURE_ENV, GL_COMBINE_ALPHA, ANY_OF(FUNCTIONS));
   glTexEnvi(GL_TEXTURE_ENV, GL_RGB_SCALE, ANY_OF(1, 1, 1, 2, 4));
   glTexEnvi(GL_TEXTURE_ENV, GL_ALPHA_SCALE, ANY_OF(1, 1, 1, 2, 4));
   for (unsigned i = 0; i < 3; i++) {
      glTexEnvi(GL_TEXTURE_ENV, GL_SRC0_RGB + i, random_source(units));
      glTexEnvi(GL_TEXTURE_ENV, GL_SRC0_ALPHA + i, random_source(units));
      glTexEnvi(GL_TEXTURE_ENV, GL_OPERAND0_RGB + i,
                ANY_OF(GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA));
      glTexEnvi(GL_TEXTURE_ENV, GL_OPERAND0_ALPHA + i,
                ANY_OF(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA));
   }
}

static void choose_fog(void)
{
   set_enabled(GL_FOG, !random_below(3));
   glFogi(GL_FOG_MODE, ANY_OF(GL_LINEAR, GL_EXP, GL_EXP2));
   glFogi(GL_FOG_COORD_SRC, ANY_OF(GL_FOG_COORD, GL_FRAGMENT_DEPTH));
   glFogfv(GL_FOG_COLOR, random_color());
   glFogf(GL_FOG_DENSITY, 0.5f + *random_color());
   glFogf(GL_FOG_START, 0.2f);
   glFogf(GL_FOG_END, 0.7f + *random_color());
}

/* Mesa does not clamp the sum before fog, as OpenGL does. */
static void choose_color_sum(void)
{
   bool may_sum = !glIsEnabled(GL_FOG);
   set_enabled(GL_COLOR_SUM, may_sum && !random_below(3));
   set_enabled(GL_LIGHTING, may_sum && !integer(GL_CURRENT_PROGRAM) && !random_below(3));
   glEnable(GL_LIGHT0);
   glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, ANY_OF(GL_SINGLE_COLOR, GL_SEPARATE_SPECULAR_COLOR));
   glMaterialfv(GL_FRONT, GL_SPECULAR, (const GLfloat[]){0.3f, 0.1f, 0.2f, 1});
}

static void compare_environments(void)
{
   for (unsigned round = 0; round < ENVIRONMENTS; round++) {
      unsigned units = 1 + random_below(UNITS);
      for (unsigned unit = 0; unit < UNITS; unit++) {
         glActiveTexture(GL_TEXTURE0 + unit);
         set_enabled(GL_TEXTURE_2D, unit < units);
         formats[unit] = ANY_OF(GL_ALPHA8, GL_LUMINANCE8, GL_LUMINANCE8_ALPHA8, GL_INTENSITY8,
                                GL_RGB8, GL_RGBA8, GL_RGBA8);
         choose_environment(units);
      }
      choose_fog();
      choose_color_sum();
      choose_uniforms();
      if (!CHECK(sizes_agree()))
         printf("in round %u\n", round);
   }
}

static void environments(void)
{
   start();
   compare_environments();
}

static void environments_after_a_vertex_shader(void)
{
   start();
   seed = 2;
   use_vertex_shader();
   compare_environments();
}

static void environments_follow_lists_and_pops(void)
{
   start();
   glActiveTexture(GL_TEXTURE0);
   glEnable(GL_TEXTURE_2D);
   glNewList(1, GL_COMPILE);
   glActiveTexture(GL_TEXTURE0);
   glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_ADD);
   glEndList();
   CHECK(sizes_agree());
   glPushAttrib(GL_TEXTURE_BIT);
   CHECK(sizes_agree());
   glCallList(1);
   CHECK(sizes_agree());
   glPopAttrib();
   CHECK(sizes_agree());
}

static void vertex_shaders_come_and_go(void)
{
   start();
   glActiveTexture(GL_TEXTURE0);
   glEnable(GL_TEXTURE_2D);
   for (unsigned round = 0; round < 3; round++) {
      GLuint program = use_vertex_shader();
      for (unsigned draw = 0; draw < 3; draw++) {
         choose_uniforms();
         CHECK(sizes_agree());
      }
      glUseProgram(0);
      glDeleteProgram(program);
      CHECK(sizes_agree());
   }
}

/* ---- ARB fragment programs ---- */

#define FETCH "TEMP t, u; TEX t, fragment.texcoord, texture, 2D;\n"

static const char *const programs[] = {
   FETCH "MUL result.color, t, fragment.color;",
   FETCH "TXP u, fragment.texcoord[1], texture[1], 2D; LRP result.color, fragment.color, t, u;",
   "TEMP t; MOV t, fragment.texcoord[2]; MOV t.a, 0.5; TXB_SAT result.color, t, texture[2], 2D;",
   FETCH "SUB u, t, 0.5; CMP result.color, u, fragment.color.bgra, fragment.color.secondary;",
   FETCH "SUB u, t, {0.3, 0, 0, 0}; KIL u; MOV result.color, t.gbra;",
   FETCH "SCS u.xy, t.r; SIN u.z, t.g; COS u.w, -t.b; MOV result.color, u;",
   FETCH "MAD_SAT u, t, 3, -1; MUL result.color.rgb, u, 0.5; DP3_SAT result.color.a, t, u;",
   FETCH "MAD result.color, fragment.position, {0.03, 0.02, 0.4, 0.1}, t; MOV result.depth, t;",
   FETCH "SWZ u, t, -r, 1, a, 0; ABS u, u; XPD u.xyz, u, t; ADD result.color, u, 0.4;",
   FETCH "ADD t, t, 0.1; POW u.x, t.x, t.y; EX2 u.y, -t.z; LG2 u.z, t.w; RSQ u.w, t.y;\n"
         "MAD result.color, u, 0.2, 0.3;",
   FETCH "LIT u, t; DST t, t, u; MUL t, t, 3.1; FRC u, t; FLR t, t; MAD result.color, t, 0.1, u;",
   FETCH
   "PARAM p[] = {program.env[1..2], {0.5}, program.local[3]}; PARAM q[2] = {program.env[0..1]};\n"
   "MAD u, p[0], p[3], p[2]; MUL t, t, q[0]; LRP result.color, program.local[0], t, u;",
   FETCH "ATTRIB f = fragment.fogcoord; OUTPUT o = result.color; ALIAS v = u;\n"
         "MUL v, state.texenv[1].color, state.depth.range.z; MAD t, t, f.x, v;\n"
         "DP4 t.w, state.matrix.projection.row[1], state.fog.color; MOV o, t;",
   "OPTION ARB_fog_linear; OPTION ARB_precision_hint_nicest;" FETCH "ADD result.color, t, t;",
   "OPTION ARB_fog_exp; OPTION ARB_precision_hint_fastest;" FETCH "MOV result.color, t;",
   "OPTION ARB_fog_exp2; # , texture[0], CUBE\n" FETCH "MOV result.color, t;",
};

/* The dead instructions keep Mesa from a crash: see gl/host/padding.h. */
static const char *load_program(const char *body)
{
   static char text[1024];
   const char *dead = "MOV dead, dead; MOV dead, dead; MOV dead, dead;";
   int length =
      snprintf(text, sizeof text, "!!ARBfp1.0\n%s\nTEMP dead; %s %s\nEND\n", body, dead, dead);
   glProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, length, text);
   return text;
}

static void choose_parameters(void)
{
   for (unsigned i = 0; i < 4; i++) {
      glProgramEnvParameter4fvARB(GL_FRAGMENT_PROGRAM_ARB, i, random_color());
      glProgramLocalParameter4fvARB(GL_FRAGMENT_PROGRAM_ARB, i, random_color());
   }
   glActiveTexture(GL_TEXTURE1);
   glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, random_color());
   choose_fog();
   choose_uniforms();
}

static void compare_programs(void)
{
   glEnable(GL_FRAGMENT_PROGRAM_ARB);
   glEnable(GL_DEPTH_TEST);
   glDepthRange(0.2, 0.9);
   for (unsigned i = 0; i < COUNT_OF(programs); i++) {
      glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, 1 + i); /* Mesa crashes if a program loses a unit */
      load_program(programs[i]);
      for (unsigned round = 0; round < 2; round++) {
         choose_parameters();
         if (!CHECK(sizes_agree()))
            printf("%s\n", programs[i]);
      }
   }
}

static void own_programs(void)
{
   start();
   compare_programs();
}

static void own_programs_after_a_vertex_shader(void)
{
   start();
   use_vertex_shader();
   compare_programs();
}

static void texts_follow_lists_failures_and_deletions(void)
{
   start();
   glEnable(GL_FRAGMENT_PROGRAM_ARB);
   glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, 0);
   load_program(programs[0]);
   glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, 1);
   load_program(programs[4]);
   glNewList(1, GL_COMPILE);
   load_program(programs[3]);
   glEndList();
   CHECK(sizes_agree());
   glCallList(1);
   CHECK(sizes_agree());
   load_program(FETCH "MOV result.color, missing;");
   CHECK_ERROR(GL_INVALID_OPERATION);
   CHECK(sizes_agree());
   glDeleteProgramsARB(1, (const GLuint[]){1});
   CHECK(sizes_agree());
}

/* ---- Rectangles, which load on any host ---- */

static void rectangle_texts_come_back(void)
{
   glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, 1);
   const char *text = load_program("TEMP t; TEX t, fragment.texcoord, texture [ 1 ] ,RECT;\n"
                                   "TXP result.color, t, texture[1], RECT;");
   CHECK_ERROR(GL_NO_ERROR);
   char returned[1024] = "";
   glGetProgramStringARB(GL_FRAGMENT_PROGRAM_ARB, GL_PROGRAM_STRING_ARB, returned);
   CHECK(!strcmp(returned, text));

   load_program("TEMP t; TEX t, t, texture,   2D; MOV t, missing;");
   GLint position = integer(GL_PROGRAM_ERROR_POSITION_ARB);
   CHECK_ERROR(GL_INVALID_OPERATION);
   load_program("TEMP t; TEX t, t, texture, RECT; MOV t, missing;");
   CHECK_EQUAL(integer(GL_PROGRAM_ERROR_POSITION_ARB), position);
   CHECK_ERROR(GL_INVALID_OPERATION);
}

static void a_unit_has_one_target(void)
{
   static const char *const pairs[][2] = {
      {"RECT", "2D"}, {"2D", "RECT"}, {"RECT", "1D"}, {"CUBE", "RECT"}};
   for (size_t i = 0; i < COUNT_OF(pairs); i++) {
      char body[256];
      snprintf(
         body, sizeof body,
         "TEMP t; TEX t, fragment.texcoord, texture, %s; TEX result.color, t, texture[0], %s;",
         pairs[i][0], pairs[i][1]);
      load_program(body);
      CHECK_ERROR(GL_INVALID_OPERATION);
   }
}

static void rectangles_are_sampled(void)
{
   if (!NEEDS("GL_ARB_texture_rectangle"))
      return;
   start();
   struct picture plain, rectangle;
   glEnable(GL_FRAGMENT_PROGRAM_ARB);
   load_program(programs[0]);
   take_picture_at(PLAIN_SIZE, &plain);
   glBindProgramARB(GL_FRAGMENT_PROGRAM_ARB, 1);
   load_program("TEMP t; MUL t, fragment.texcoord, 12; TEX t, t, texture, RECT;\n"
                "MUL result.color, t, fragment.color;");
   load_texture(GL_TEXTURE_RECTANGLE, 0, ODD_SIZE);
   take_picture(&rectangle);
   CHECK(are_alike(&plain, &rectangle));

   glDisable(GL_FRAGMENT_PROGRAM_ARB);
   glEnable(GL_TEXTURE_RECTANGLE);
   glMatrixMode(GL_TEXTURE);
   glScalef(ODD_SIZE, ODD_SIZE, 1);
   take_picture(&rectangle);
   CHECK(are_alike(&plain, &rectangle));
}

const struct test tests[] = {
   TEST(environments),
   TEST(environments_after_a_vertex_shader),
   TEST(environments_follow_lists_and_pops),
   TEST(vertex_shaders_come_and_go),
   TEST(own_programs),
   TEST(own_programs_after_a_vertex_shader),
   TEST(texts_follow_lists_failures_and_deletions),
   TEST(rectangle_texts_come_back),
   TEST(a_unit_has_one_target),
   TEST(rectangles_are_sampled),
   {0},
};
