/* A fragment shader on the CPU, after the program's own ARB vertex program. */
#include <stdio.h>
#include <string.h>

#include "routes.h"

#define TRANSFORM                                                       \
   "PARAM mvp[4] = {state.matrix.mvp};\n"                               \
   "DP4 result.position.x, mvp[0], vertex.position;\n"                  \
   "DP4 result.position.y, mvp[1], vertex.position;\n"                  \
   "DP4 result.position.z, state.matrix.mvp.row[2], vertex.position;\n" \
   "DP4 result.position.w, mvp[3], vertex.position;\n"
#define INVARIANT_OPTION "OPTION ARB_position_invariant;\n"

static void load(const char *body)
{
   char text[2048];
   int length = snprintf(text, sizeof text, "!!ARBvp1.0\r\n%s # comment\r\nEND", body);
   glProgramStringARB(GL_VERTEX_PROGRAM_ARB, GL_PROGRAM_FORMAT_ASCII_ARB, length, text);
   if (!CHECK_ERROR(GL_NO_ERROR))
      fprintf(stderr, "   for %s\n", body);
}

static void start(void)
{
   use_large_surface();
   point_arrays_at(random_vertices());
   glBindProgramARB(GL_VERTEX_PROGRAM_ARB, 1);
   glEnable(GL_VERTEX_PROGRAM_ARB);
   for (GLuint i = 0; i < 12; i++) {
      const struct random_vertex *v = &random_vertices()[i];
      glProgramEnvParameter4fvARB(GL_VERTEX_PROGRAM_ARB, i, v->position);
      glProgramLocalParameter4fARB(GL_VERTEX_PROGRAM_ARB, i, v->normal[0], v->normal[1],
                                   v->normal[2], v->texture_coord[0]);
   }
}

static void triangles(void)
{
   glDrawArrays(GL_TRIANGLES, 0, RANDOM_VERTICES);
}

/* Each piece of text leaves a value in r, which is compared with the one that the host finds. */
static void compare_values(const char *const *pieces, size_t count)
{
   GLuint programs[2];
   for (unsigned on_cpu = 0; on_cpu < 2; on_cpu++) {
      use_route(NULL, FRAGMENT_OF("0.5 + 0.2 * gl_TexCoord[2]"), on_cpu ? ROUTE_FRAGMENT : 0);
      programs[on_cpu] = integer(GL_CURRENT_PROGRAM);
   }
   for (size_t i = 0; i < count; i++) {
      static picture pictures[2];
      char body[1024];
      snprintf(body, sizeof body,
               INVARIANT_OPTION
               "ATTRIB n = vertex.normal; TEMP r, t; MOV r, 0; MOV t, vertex.texcoord;"
               "%s; OUTPUT o = result.texcoord[2]; MOV o, r;",
               pieces[i]);
      load(body);
      for (unsigned on_cpu = 0; on_cpu < 2; on_cpu++) {
         glUseProgram(programs[on_cpu]);
         take_picture(triangles, pictures[on_cpu]);
      }
      if (!CHECK_SAME(pictures[0], pictures[1], 12) || !CHECK_ERROR(GL_NO_ERROR))
         fprintf(stderr, "   for %s\n", pieces[i]);
   }
}

static void instructions(void)
{
   static const char *const pieces[] = {
      "ABS r.xz, n; ADD r.yw, -n.wzyx, +t",
      "DP3 r.x, n, t; DP4 r.y, n, t.yzwx; DPH r.z, t, n.x; SUB r.w, n.x, 0.5",
      "DST r, n, t.wzyx",
      "EX2 r.x, n.y; LG2 r.y, vertex.color.x; RCP r.z, vertex.position.w; RSQ r.w, -t.x",
      "EXP r, t.x",
      "LOG r, -t.y",
      "FLR r.xy, t; FRC r.zw, t.xxyz",
      "MOV t, n; MOV t.w, 2.5; LIT r, t",
      "LIT r, {1, 0, 0, 0}",
      "MAD r.xy, n, t, {.5, -1e0}; MAX r.z, n.x, t.y; MIN r.w, n.x, t.y",
      "MUL r, n, {2}; POW r.y, vertex.color.x, t.y",
      "SGE r.xy, n, t; SLT r.zw, n.xxyz, t",
      "SWZ r, n, -z, 1, -1, +x; SWZ r.y, t, x, 0, x, x",
      "XPD r.xyz, n, t",
      "MOV r, t; MOV r.xy, r.yxzw; ALIAS $s = r; ADD $s, $s, r.w",
   };
   start();
   compare_values(pieces, COUNT_OF(pieces));
}

static void parameters(void)
{
#define PICK "ADDRESS a; MUL t, t, 0.9; ARL a.x, t.x;"
   static const char *const pieces[] = {
      "PARAM k = -2; PARAM l = {1, 2, -1}; MAD r, program.env[3], 0.2, k; MAD r, "
      "program.local[11], l, r",
      PICK "PARAM p[] = {program.local[2..4], {1, -1}, program.env[7]}; MOV r, p[a.x + 2]",
      PICK "PARAM p[ 6 ] = {state.matrix.texture[1].row[1..2], 0.5, program.local[0], "
           "state.matrix.program[2].invtrans.row[0 .. 1]}; ADD r, p[a.x+1], -p[5].wzyx",
      PICK "ADD t, t, 3; ARL a.x, t.y; PARAM p[] = {state.matrix.program[2]}; MOV r, p[a.x - 2]",
      "ADD r, state.matrix.modelview.inverse.row[1], state.matrix.modelview[0].transpose.row[3];"
      "ADD r, r, state.matrix.texture[1].invtrans.row[0]; SUB r, r, state.matrix.projection.row[2]",
      "ADD r, state.material.back.diffuse, state.material.shininess;"
      "SUB r, r, state.material.front.ambient; ADD r, r, state.lightprod[1].back.diffuse",
      "ADD r, state.light[1].position, state.light[1].attenuation; SUB r, r, state.light[1].half;"
      "ADD r, r, state.light[1].spot.direction; SUB r, r, state.light[1].diffuse",
      "ADD r, state.lightmodel.ambient, state.lightmodel.back.scenecolor;"
      "SUB r, r, state.texgen[1].eye.t; ADD r, r, state.texgen.object.s",
      "SUB r, state.fog.params, state.fog.color; ADD r, r, state.clip[2].plane;"
      "MAD r.xyw, state.point.size, 0.1, r; SUB r, r, state.point.attenuation",
      "ADD r, vertex.attrib[7], vertex.fogcoord; SUB r.xyz, r, vertex.color.secondary;"
      "MAD r, vertex.color.primary, vertex.texcoord[3], r",
   };
   const GLfloat values[] = {0.3f, 0.7f, 0.2f, 0.6f, 0.9f, 0.1f};
   start();
   glRotatef(20, 1, 2, 3);
   glTranslatef(0.1f, 0.2f, 0);
   glMatrixMode(GL_MATRIX2_ARB);
   glRotatef(50, 3, 1, 2);
   glTranslatef(1, 0.5f, -1);
   glActiveTexture(GL_TEXTURE1);
   glMatrixMode(GL_TEXTURE);
   glRotatef(70, 2, 3, 1);
   glMaterialfv(GL_BACK, GL_DIFFUSE, values);
   glMaterialf(GL_FRONT, GL_SHININESS, 0.75f);
   glLightfv(GL_LIGHT1, GL_DIFFUSE, values + 1);
   glLightfv(GL_LIGHT1, GL_POSITION, (GLfloat[]){0.3f, -0.5f, 0.6f, 0});
   glLightf(GL_LIGHT1, GL_SPOT_CUTOFF, 40);
   glLightf(GL_LIGHT1, GL_LINEAR_ATTENUATION, 0.4f);
   glFogf(GL_FOG_END, 2);
   glClipPlane(GL_CLIP_PLANE2, (GLdouble[]){0.5, -1, -2, 0.25});
   glVertexAttrib4fv(7, values + 2);
   glFogCoordf(0.8f);
   glSecondaryColor3fv(values);
   glMultiTexCoord4fv(GL_TEXTURE3, values + 1);
   compare_values(pieces, COUNT_OF(pieces));
   CHECK_EQUAL(integer(GL_MATRIX_MODE), GL_TEXTURE);
}

static void changing_parameters(void)
{
   for (int i = 0; i < 3; i++) {
      glProgramLocalParameter4fARB(GL_VERTEX_PROGRAM_ARB, 0, 0.3f * (float)i, 0.1f, 0, 0);
      glBegin(GL_TRIANGLES);
      for (int corner = 0; corner < 6; corner++)
         give_vertex(&random_vertices()[6 * i + corner]);
      glEnd();
   }
}

static void points(void)
{
   glDrawArrays(GL_POINTS, 0, RANDOM_VERTICES);
}

static void results(void)
{
   start();
   load("ADD result.position, vertex.attrib[0], program.local[0];"
        "MOV result.color, vertex.color; MOV result.color.back, vertex.color.yzxw;"
        "MOV result.color.secondary, vertex.normal; MOV result.color.back.secondary, 0.25;"
        "MOV result.fogcoord.x, vertex.color.y; MUL result.pointsize, vertex.color.z, 20;");
   const char *fragment = FRAGMENT_OF("vec4(gl_Color.rg, gl_SecondaryColor.b, gl_FogFragCoord)");
   COMPARE_ROUTES(NULL, fragment, changing_parameters, 12);
   glEnable(GL_VERTEX_PROGRAM_TWO_SIDE);
   COMPARE_ROUTES(NULL, fragment, triangles, 12);
   glEnable(GL_VERTEX_PROGRAM_POINT_SIZE);
   COMPARE_ROUTES(NULL, fragment, points, 12);
}

static void depth_is_invariant(void)
{
   static const char *const bodies[] = {
      INVARIANT_OPTION,
      TRANSFORM,
      "TEMP t; PARAM m[] = {state.matrix.mvp.transpose}; MUL t, m[0], vertex.position.x;"
      "MAD t, m[1], vertex.position.y, t; MAD t, m[2], vertex.position.z, t;"
      "MAD result.position, m[3], vertex.position.w, t;",
      "ADDRESS a; ARL a.x, vertex.texcoord.x; PARAM bones[] = {program.local[0..9]};"
      "MOV result.position, vertex.position; DP4 result.position.z, bones[a.x + 1], vertex.normal;",
   };
   start();
   glRotatef(33, 1, 2, 3);
   for (size_t i = 0; i < COUNT_OF(bodies); i++) {
      load(bodies[i]);
      glUseProgram(0);
      check_second_passes(__LINE__, NULL, triangles);
   }
}

static void clip_planes(void)
{
   start();
   glClipPlane(GL_CLIP_PLANE1, (GLdouble[]){1, 0.5, 0.3, 0.2});
   glEnable(GL_CLIP_PLANE1);
   load(INVARIANT_OPTION "MOV result.color, vertex.color;");
   COMPARE_ROUTES(NULL, COLOR_FRAGMENT, triangles, 12);
   load(TRANSFORM "MOV result.color, vertex.color;");
   COMPARE_ROUTES(NULL, COLOR_FRAGMENT, triangles, 12);
}

static void facing_and_flat_colors(void)
{
   start();
   load(TRANSFORM "MOV result.color, vertex.texcoord;");
   glDisableClientState(GL_TEXTURE_COORD_ARRAY);
   glTexCoord2f(0.5f, 0.25f);
   use_route(NULL, FRAGMENT_OF("vec4(gl_Color.rg, gl_FrontFacing, 1.0)"), ROUTE_HOST);
   glRectf(-1, -1, 0, 1);
   glRectf(1, -1, 0, 1);
   CHECK_PIXEL(10, 10, 0.5f, 0.25f, 1);
   CHECK_PIXEL(140, 10, 0.5f, 0.25f, 0);

   use_route(NULL, COLOR_FRAGMENT, ROUTE_HOST);
   glShadeModel(GL_FLAT);
   glBegin(GL_QUADS);
   for (int i = 0; i < 4; i++) {
      glTexCoord2f(0.25f * (float)i, 0);
      glVertex2fv(square[i]);
   }
   glEnd();
   CHECK_PIXEL(140, 10, 0.75f, 0, 0);
}

static void no_text(void)
{
   start();
   use_route(NULL, COLOR_FRAGMENT, ROUTE_FRAGMENT);
   triangles();
   CHECK_ERROR(GL_INVALID_OPERATION);
}

const struct test tests[] = {
   TEST(instructions), TEST(parameters),
   TEST(results),      TEST(depth_is_invariant),
   TEST(clip_planes),  TEST(facing_and_flat_colors),
   TEST(no_text),      {0},
};
