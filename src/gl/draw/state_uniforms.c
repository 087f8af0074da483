#include "gl/draw/state_uniforms.h"

#include <math.h>
#include <string.h>

#include "gl/context.h"
#include "util/macros.h"

/* `which` counts from the first uniform that the function serves. */
typedef void state_reader(unsigned which, unsigned element, GLfloat *values);

/* ---- Matrices, by columns ---- */

static double cofactor(const GLfloat *matrix, unsigned column, unsigned row)
{
   const GLfloat *a = matrix + 4 * (column < 1), *b = matrix + 4 * (1 + (column < 2)),
                 *c = matrix + 4 * (2 + (column < 3));
   unsigned rows[3] = {row < 1, 1 + (row < 2), 2 + (row < 3)};
   double sum = 0;
   for (unsigned n = 0; n < 3; n++) {
      unsigned i = rows[n], j = rows[(n + 1) % 3], k = rows[(n + 2) % 3];
      sum += a[i] * ((double)b[j] * c[k] - (double)b[k] * c[j]);
   }
   return (column + row) % 2 ? -sum : sum;
}

/* A matrix that has no inverse gets the identity. */
static void invert(GLfloat *matrix)
{
   double cofactors[16], determinant = 0;
   for (unsigned i = 0; i < 16; i++)
      cofactors[i] = cofactor(matrix, i % 4, i / 4);
   for (size_t row = 0; row < 4; row++)
      determinant += matrix[row] * cofactors[4 * row];
   for (unsigned i = 0; i < 16; i++)
      matrix[i] = determinant ? cofactors[i] / determinant : i % 5 == 0;
}

static void read_model_view_projection(GLfloat *product)
{
   GLfloat left[16], right[16];
   host.glGetFloatv(GL_PROJECTION_MATRIX, left);
   host.glGetFloatv(GL_MODELVIEW_MATRIX, right);
   for (unsigned i = 0; i < 16; i++) {
      product[i] = 0;
      for (unsigned k = 0; k < 4; k++)
         product[i] += left[4 * k + i % 4] * right[i / 4 * 4 + k];
   }
}

void modify_matrix(GLfloat matrix[16], unsigned modifiers, GLfloat *values)
{
   if (modifiers & MATRIX_INVERSE)
      invert(matrix);
   for (unsigned i = 0; i < 16; i++)
      values[i] = matrix[modifiers & MATRIX_TRANSPOSE ? i % 4 * 4 + i / 4 : i];
}

static void read_matrix(unsigned which, unsigned element, GLfloat *values)
{
   static const GLenum names[] = {GL_MODELVIEW_MATRIX, GL_PROJECTION_MATRIX, 0, GL_TEXTURE_MATRIX};
   GLfloat matrix[16];
   (void)element;
   if (names[which / 4])
      host.glGetFloatv(names[which / 4], matrix);
   else
      read_model_view_projection(matrix);
   modify_matrix(matrix, which % 4, values);
}

/* gl_NormalMatrix, or gl_NormalScale: OpenGL 2.1, section 2.11.3. */
static void read_normal_state(unsigned is_scale, unsigned element, GLfloat *values)
{
   GLfloat inverse[16];
   read_matrix(STATE_MODEL_VIEW_MATRIX + 1, element, inverse);
   for (unsigned i = 0; i < 9; i++)
      values[i] = inverse[i % 3 * 4 + i / 3];
   float length = hypotf(hypotf(values[6], values[7]), values[8]);
   if (is_scale)
      values[0] = length > 0 ? 1 / length : 1;
}

/* ---- Lighting ---- */

static const GLenum colors[] = {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR};

static void read_material(unsigned is_back, unsigned element, GLfloat *values)
{
   static const GLenum fields[] = {GL_EMISSION, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_SHININESS};
   (void)element;
   for (size_t i = 0; i < COUNT_OF(fields); i++)
      host.glGetMaterialfv(GL_FRONT + is_back, fields[i], &values[4 * i]);
}

static void normalize(GLfloat *vector)
{
   float length = hypotf(hypotf(vector[0], vector[1]), vector[2]);
   for (unsigned i = 0; i < 3 && length > 0; i++)
      vector[i] /= length;
}

static void read_light(unsigned which, unsigned light, GLfloat *values)
{
   enum { POSITION = 12, HALF = 16, DIRECTION = 20, EXPONENT = 23, CUTOFF, COSINE, ATTENUATION };
   static const GLenum fields[MAX_STATE_SIZE] = {
      [0] = GL_AMBIENT,
      [4] = GL_DIFFUSE,
      [8] = GL_SPECULAR,
      [POSITION] = GL_POSITION,
      [DIRECTION] = GL_SPOT_DIRECTION,
      [EXPONENT] = GL_SPOT_EXPONENT,
      [CUTOFF] = GL_SPOT_CUTOFF,
      [ATTENUATION] = GL_CONSTANT_ATTENUATION,
      GL_LINEAR_ATTENUATION,
      GL_QUADRATIC_ATTENUATION,
   };
   (void)which;
   for (unsigned i = 0; i < MAX_STATE_SIZE; i++)
      if (fields[i])
         host.glGetLightfv(GL_LIGHT0 + light, fields[i], &values[i]);
   values[COSINE] = cos(values[CUTOFF] * M_PI / 180);

   memcpy(&values[HALF], &values[POSITION], 3 * sizeof *values);
   normalize(&values[HALF]);
   values[HALF + 2] += 1;
   normalize(&values[HALF]);
   values[HALF + 3] = 1;
}

/* gl_LightModel, or the product of it and the front or the back material. */
static void read_light_model(unsigned which, unsigned element, GLfloat *values)
{
   host.glGetFloatv(GL_LIGHT_MODEL_AMBIENT, values);
   if (!which)
      return;
   GLfloat material[5][4];
   read_material(which - 1, element, *material);
   for (unsigned i = 0; i < 3; i++)
      values[i] = material[0][i] + material[1][i] * values[i];
   values[3] = material[2][3];
}

/* As in ARB programs, the alpha is the material's. */
static void read_light_product(unsigned is_back, unsigned light, GLfloat *values)
{
   for (size_t i = 0; i < COUNT_OF(colors); i++) {
      GLfloat color[4];
      host.glGetLightfv(GL_LIGHT0 + light, colors[i], color);
      host.glGetMaterialfv(GL_FRONT + is_back, colors[i], &values[4 * i]);
      for (unsigned channel = 0; channel < 3; channel++)
         values[4 * i + channel] *= color[channel];
   }
}

/* ---- The rest ---- */

static void read_depth_range(unsigned which, unsigned element, GLfloat *values)
{
   (void)which, (void)element;
   host.glGetFloatv(GL_DEPTH_RANGE, values);
   values[2] = values[1] - values[0];
}

static void read_clip_plane(unsigned which, unsigned element, GLfloat *values)
{
   GLdouble plane[4] = {0};
   (void)which;
   host.glGetClipPlane(GL_CLIP_PLANE0 + element, plane);
   for (unsigned i = 0; i < 4; i++)
      values[i] = plane[i];
}

static void read_point(unsigned which, unsigned element, GLfloat *values)
{
   static const GLenum fields[] = {GL_POINT_SIZE, GL_POINT_SIZE_MIN, GL_POINT_SIZE_MAX,
                                   GL_POINT_FADE_THRESHOLD_SIZE, GL_POINT_DISTANCE_ATTENUATION};
   (void)which, (void)element;
   for (unsigned i = 0; i < COUNT_OF(fields); i++)
      host.glGetFloatv(fields[i], &values[i]);
}

static void read_environment_color(unsigned which, unsigned element, GLfloat *values)
{
   (void)which, (void)element;
   host.glGetTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, values);
}

static void read_generation_plane(unsigned which, unsigned element, GLfloat *values)
{
   (void)element;
   host.glGetTexGenfv(GL_S + which % 4, which < 4 ? GL_EYE_PLANE : GL_OBJECT_PLANE, values);
}

static void read_fog(unsigned which, unsigned element, GLfloat *values)
{
   enum { DENSITY = 4, START, END, SCALE };
   (void)which, (void)element;
   host.glGetFloatv(GL_FOG_COLOR, values);
   host.glGetFloatv(GL_FOG_DENSITY, &values[DENSITY]);
   host.glGetFloatv(GL_FOG_START, &values[START]);
   host.glGetFloatv(GL_FOG_END, &values[END]);
   values[SCALE] = 1 / (values[END] - values[START]);
}

/* A row serves the uniforms up to the next row's. */
static const struct state_kind {
   unsigned first, size;
   state_reader *read;
   unsigned first_which;
   bool by_texture_unit;
} kinds[] = {
   {.first = STATE_MODEL_VIEW_MATRIX, .size = 16, .read = read_matrix},
   {.first = STATE_TEXTURE_MATRIX,
    .size = 16,
    .read = read_matrix,
    .first_which = STATE_TEXTURE_MATRIX,
    .by_texture_unit = true},
   {.first = STATE_NORMAL_MATRIX, .size = 9, .read = read_normal_state},
   {.first = STATE_NORMAL_SCALE, .size = 1, .read = read_normal_state, .first_which = 1},
   {.first = STATE_DEPTH_RANGE, .size = 3, .read = read_depth_range},
   {.first = STATE_CLIP_PLANE, .size = 4, .read = read_clip_plane},
   {.first = STATE_POINT, .size = 7, .read = read_point},
   {.first = STATE_FRONT_MATERIAL, .size = 17, .read = read_material},
   {.first = STATE_LIGHT_SOURCE, .size = MAX_STATE_SIZE, .read = read_light},
   {.first = STATE_LIGHT_MODEL, .size = 4, .read = read_light_model},
   {.first = STATE_FRONT_LIGHT_PRODUCT, .size = 12, .read = read_light_product},
   {.first = STATE_TEXTURE_ENV_COLOR,
    .size = 4,
    .read = read_environment_color,
    .first_which = 0,
    .by_texture_unit = true},
   {.first = STATE_EYE_PLANE,
    .size = 4,
    .read = read_generation_plane,
    .first_which = 0,
    .by_texture_unit = true},
   {.first = STATE_FOG, .size = 8, .read = read_fog},
};

static const struct state_kind *kind_of(enum state_uniform uniform)
{
   const struct state_kind *kind = &kinds[COUNT_OF(kinds) - 1];
   while (kind->first > uniform)
      kind--;
   return kind;
}

unsigned state_uniform_size(enum state_uniform uniform)
{
   return kind_of(uniform)->size;
}

void read_state_uniform(const struct context *gl, enum state_uniform uniform, unsigned element,
                        GLfloat values[MAX_STATE_SIZE])
{
   const struct state_kind *kind = kind_of(uniform);
   if (kind->by_texture_unit)
      host.glActiveTexture(GL_TEXTURE0 + element);
   kind->read(kind->first_which + uniform - kind->first, element, values);
   if (kind->by_texture_unit)
      restore_active_unit(gl);
}
