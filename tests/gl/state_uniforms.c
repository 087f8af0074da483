/* Every built-in state uniform, in both stages, before and after its state changes. */
#include <math.h>
#include <stdio.h>

#include "fixture.h"

/* Draws green where `expression`, as a vec4, is what the uniform `expected` holds. */
static GLuint comparing_program(GLenum stage, const char *expression)
{
   char source[512];
   snprintf(source, sizeof source,
            "uniform vec4 expected;\n"
            "void main() {\n"
            "   bool near = distance(vec4(%s), expected) < 0.002;\n"
            "   %s = near ? vec4(0.0, 1.0, 0.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);\n"
            "}",
            expression,
            stage == GL_VERTEX_SHADER ? "gl_Position = gl_Vertex; gl_FrontColor" : "gl_FragColor");
   return stage == GL_VERTEX_SHADER ? use_program(source, NULL) : use_program(PLAIN_VERTEX, source);
}

/* Sets some state from four numbers between 0 and 1, and turns them into what the shader sees. */
typedef void setter(GLenum target, GLenum name, GLfloat value[4]);

static void check_uniform(const char *expression, setter *set, GLenum target, GLenum name)
{
   const GLenum stages[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
   for (size_t i = 0; i < COUNT_OF(stages); i++) {
      glDeleteProgram(comparing_program(stages[i], expression));
      for (unsigned round = 1; round <= 2; round++) {
         GLfloat value[4] = {0.125f * round, 0.375f * round, 0.25f * round, 0.5f * round};
         set(target, name, value);
         glUniform4fv(uniform("expected"), 1, value);
         glClear(GL_COLOR_BUFFER_BIT);
         draw_square();
         if (!CHECK_COLOR(0, 1, 0))
            fprintf(stderr, "   %s in stage %zu, round %u\n", expression, i, round);
      }
   }
}

static void spread(GLfloat value[4], GLfloat scalar)
{
   value[0] = value[1] = value[2] = value[3] = scalar;
}

/* ---- Matrices ---- */

/* Scales by (x, y, z) and then moves along x by w, so that it differs from its transpose. */
static void load_matrix(GLenum mode, const GLfloat value[4])
{
   glActiveTexture(GL_TEXTURE1);
   glMatrixMode(mode);
   glLoadIdentity();
   glTranslatef(value[3], 0, 0);
   glScalef(value[0], value[1], value[2]);
   glActiveTexture(GL_TEXTURE0);
}

static void set_matrix(GLenum mode, GLenum inverted, GLfloat value[4])
{
   load_matrix(mode, value);
   if (inverted) {
      value[3] /= -value[0];
      for (unsigned i = 0; i < 3; i++)
         value[i] = 1 / value[i];
   }
}

static void check_matrix(const char *name, const char *index, GLenum mode)
{
   const char *const forms[] = {"", "Inverse", "Transpose", "InverseTranspose"};
   for (size_t i = 0; i < COUNT_OF(forms); i++) {
      char matrix[64], expression[320];
      snprintf(matrix, sizeof matrix, "gl_%sMatrix%s%s", name, forms[i], index);
      snprintf(expression, sizeof expression, "%s[0].x, %s[1].y, %s[2].z, %s%s", matrix, matrix,
               matrix, matrix, i < 2 ? "[3].x" : "[0].w");
      check_uniform(expression, set_matrix, mode, i % 2);
   }
   glLoadIdentity();
}

static void set_normal_scale(GLenum mode, GLenum name, GLfloat value[4])
{
   (void)name;
   glEnable(GL_RESCALE_NORMAL);
   load_matrix(mode, value);
   spread(value, value[2]);
}

static void matrices(void)
{
   check_matrix("ModelView", "", GL_MODELVIEW);
   check_matrix("Projection", "", GL_PROJECTION);
   check_matrix("ModelViewProjection", "", GL_PROJECTION);
   check_matrix("Texture", "[1]", GL_TEXTURE);
   check_uniform("gl_NormalMatrix * vec3(1.0), expected.w", set_matrix, GL_MODELVIEW, true);
   check_uniform("gl_NormalScale", set_normal_scale, GL_MODELVIEW, 0);
}

/* ---- Lighting ---- */

static void set_light(GLenum light, GLenum name, GLfloat value[4])
{
   if (name == GL_SPOT_CUTOFF)
      value[0] *= 240;
   glLightfv(light, name, value);
   if (name >= GL_SPOT_EXPONENT)
      spread(value, value[0]);
}

static void set_spot_cosine(GLenum light, GLenum name, GLfloat value[4])
{
   set_light(light, name, value);
   spread(value, cosf(value[0] * (float)M_PI / 180));
}

static void set_half_vector(GLenum light, GLenum name, GLfloat value[4])
{
   glLightfv(light, name, (GLfloat[]){value[0], 0, value[1] - 0.5f, 0});
   GLfloat half = atan2f(value[0], value[1] - 0.5f) / 2;
   value[0] = sinf(half);
   value[1] = 0;
   value[2] = cosf(half);
}

static void set_material(GLenum face, GLenum name, GLfloat value[4])
{
   glMaterialfv(face, name, value);
   if (name == GL_SHININESS)
      spread(value, value[0]);
}

static void set_product(GLenum face, GLenum name, GLfloat value[4])
{
   glMaterialfv(face, name, value);
   glLightfv(GL_LIGHT2, name, (GLfloat[]){0.5f, 0.5f, 0.5f, 1});
   for (unsigned i = 0; i < 3; i++)
      value[i] *= 0.5f;
}

static void set_model_ambient(GLenum target, GLenum name, GLfloat value[4])
{
   (void)target;
   glLightModelfv(name, value);
}

static void set_scene_color(GLenum face, GLenum name, GLfloat value[4])
{
   glLightModelfv(name, value);
   glMaterialfv(face, GL_AMBIENT, (GLfloat[]){0.5f, 0.5f, 0.5f, 1});
   glMaterialfv(face, GL_EMISSION, value);
   for (unsigned i = 0; i < 3; i++)
      value[i] *= 1.5f;
}

static void lights(void)
{
#define LIGHT(member, set, name) check_uniform("gl_LightSource[1]." member, set, GL_LIGHT1, name)
   LIGHT("ambient", set_light, GL_AMBIENT);
   LIGHT("diffuse", set_light, GL_DIFFUSE);
   LIGHT("specular", set_light, GL_SPECULAR);
   LIGHT("position", set_light, GL_POSITION);
   LIGHT("halfVector.xyz, expected.w", set_half_vector, GL_POSITION);
   LIGHT("spotDirection, expected.w", set_light, GL_SPOT_DIRECTION);
   LIGHT("spotExponent", set_light, GL_SPOT_EXPONENT);
   LIGHT("spotCutoff", set_light, GL_SPOT_CUTOFF);
   LIGHT("spotCosCutoff", set_spot_cosine, GL_SPOT_CUTOFF);
   LIGHT("constantAttenuation", set_light, GL_CONSTANT_ATTENUATION);
   LIGHT("linearAttenuation", set_light, GL_LINEAR_ATTENUATION);
   LIGHT("quadraticAttenuation", set_light, GL_QUADRATIC_ATTENUATION);
#undef LIGHT
   check_uniform("gl_LightModel.ambient", set_model_ambient, 0, GL_LIGHT_MODEL_AMBIENT);
}

static void materials(void)
{
#define BOTH_FACES(member, set, name)                     \
   check_uniform("gl_Front" member, set, GL_FRONT, name); \
   check_uniform("gl_Back" member, set, GL_BACK, name)
   BOTH_FACES("Material.emission", set_material, GL_EMISSION);
   BOTH_FACES("Material.ambient", set_material, GL_AMBIENT);
   BOTH_FACES("Material.diffuse", set_material, GL_DIFFUSE);
   BOTH_FACES("Material.specular", set_material, GL_SPECULAR);
   BOTH_FACES("Material.shininess", set_material, GL_SHININESS);
   BOTH_FACES("LightProduct[2].ambient", set_product, GL_AMBIENT);
   BOTH_FACES("LightProduct[2].diffuse", set_product, GL_DIFFUSE);
   BOTH_FACES("LightProduct[2].specular", set_product, GL_SPECULAR);
   BOTH_FACES("LightModelProduct.sceneColor.rgb, expected.w", set_scene_color,
              GL_LIGHT_MODEL_AMBIENT);
#undef BOTH_FACES
}

/* ---- The rest ---- */

/* Of unit 1, which must not stay active. */
static void set_texture_state(GLenum target, GLenum name, GLfloat value[4])
{
   CHECK_EQUAL(integer(GL_ACTIVE_TEXTURE), GL_TEXTURE0);
   glActiveTexture(GL_TEXTURE1);
   (target == GL_TEXTURE_ENV ? glTexEnvfv : glTexGenfv)(target, name, value);
   glActiveTexture(GL_TEXTURE0);
}

static void texture_units(void)
{
   check_uniform("gl_TextureEnvColor[1]", set_texture_state, GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR);
   for (unsigned i = 0; i < 4; i++) {
      char name[32];
      snprintf(name, sizeof name, "gl_EyePlane%c[1]", "STRQ"[i]);
      check_uniform(name, set_texture_state, GL_S + i, GL_EYE_PLANE);
      snprintf(name, sizeof name, "gl_ObjectPlane%c[1]", "STRQ"[i]);
      check_uniform(name, set_texture_state, GL_S + i, GL_OBJECT_PLANE);
   }
}

static void set_fog(GLenum target, GLenum name, GLfloat value[4])
{
   (void)target;
   if (name == GL_FOG_COLOR) {
      glFogfv(name, value);
      return;
   }
   glFogf(GL_FOG_START, value[0]);
   glFogf(GL_FOG_END, value[1]);
   glFogf(GL_FOG_DENSITY, value[2]);
   value[3] = 1 / (value[1] - value[0]);
}

static void set_point(GLenum target, GLenum name, GLfloat value[4])
{
   (void)target;
   if (name == GL_POINT_DISTANCE_ATTENUATION) {
      glPointParameterfv(name, value);
      return;
   }
   glPointSize(value[0]);
   glPointParameterf(GL_POINT_SIZE_MAX, value[1]);
   glPointParameterf(GL_POINT_SIZE_MIN, value[2]);
   glPointParameterf(GL_POINT_FADE_THRESHOLD_SIZE, value[3]);
}

static void set_depth_range(GLenum target, GLenum name, GLfloat value[4])
{
   (void)target, (void)name;
   glDepthRange(value[0], value[1]);
}

static void set_clip_plane(GLenum plane, GLenum name, GLfloat value[4])
{
   (void)name;
   glClipPlane(plane, (GLdouble[]){value[0], value[1], value[2], value[3]});
}

static void fog_points_depth_and_planes(void)
{
   check_uniform("gl_Fog.color", set_fog, 0, GL_FOG_COLOR);
   check_uniform("gl_Fog.start, gl_Fog.end, gl_Fog.density, gl_Fog.scale", set_fog, 0, 0);
   check_uniform("gl_Point.size, gl_Point.sizeMax, gl_Point.sizeMin, gl_Point.fadeThresholdSize",
                 set_point, 0, 0);
   check_uniform("gl_Point.distanceConstantAttenuation, gl_Point.distanceLinearAttenuation,"
                 "gl_Point.distanceQuadraticAttenuation, expected.w",
                 set_point, 0, GL_POINT_DISTANCE_ATTENUATION);
   check_uniform("gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff, expected.w",
                 set_depth_range, 0, 0);
   check_uniform("gl_ClipPlane[3]", set_clip_plane, GL_CLIP_PLANE3, 0);
}

const struct test tests[] = {
   TEST(matrices),
   TEST(lights),
   TEST(materials),
   TEST(texture_units),
   TEST(fog_points_depth_and_planes),
   {0},
};
