#include "gl/stencil.h"

#include <string.h>

#include "gl/context.h"
#include "util/macros.h"

static const struct {
   GLenum query, back_query;
   GLint initial;
} values[STENCIL_VALUE_COUNT] = {
#define QUERIES(what) GL_STENCIL_##what, GL_STENCIL_BACK_##what
   [STENCIL_FUNCTION] = {QUERIES(FUNC), GL_ALWAYS},
   [STENCIL_REFERENCE] = {QUERIES(REF), 0},
   [STENCIL_VALUE_MASK] = {QUERIES(VALUE_MASK), ~0},
   [STENCIL_FAIL] = {QUERIES(FAIL), GL_KEEP},
   [STENCIL_DEPTH_FAIL] = {QUERIES(PASS_DEPTH_FAIL), GL_KEEP},
   [STENCIL_DEPTH_PASS] = {QUERIES(PASS_DEPTH_PASS), GL_KEEP},
   [STENCIL_WRITE_MASK] = {QUERIES(WRITEMASK), ~0},
#undef QUERIES
};

/* No face of GL's: what the commands that take no face apply to. */
enum { ACTIVE_FACES = -1 };

void stencil_init(struct stencil_state *stencil)
{
   for (unsigned face = 0; face < STENCIL_FACE_COUNT; face++)
      for (unsigned i = 0; i < STENCIL_VALUE_COUNT; i++)
         stencil->faces[face][i] = values[i].initial;
}

static void send_face(const GLint *face)
{
   host.glStencilFunc(face[STENCIL_FUNCTION], face[STENCIL_REFERENCE], face[STENCIL_VALUE_MASK]);
   host.glStencilOp(face[STENCIL_FAIL], face[STENCIL_DEPTH_FAIL], face[STENCIL_DEPTH_PASS]);
   host.glStencilMask(face[STENCIL_WRITE_MASK]);
}

static void send_separate_back(const GLint *face)
{
   host.glStencilFuncSeparate(GL_BACK, face[STENCIL_FUNCTION], face[STENCIL_REFERENCE],
                              face[STENCIL_VALUE_MASK]);
   host.glStencilOpSeparate(GL_BACK, face[STENCIL_FAIL], face[STENCIL_DEPTH_FAIL],
                            face[STENCIL_DEPTH_PASS]);
   host.glStencilMaskSeparate(GL_BACK, face[STENCIL_WRITE_MASK]);
}

static const GLint *face_in_force(const struct context *gl, enum stencil_face face)
{
   bool by_extension = gl->host_state.own.enables & ENABLE_TWO_SIDED_STENCIL;
   return gl->stencil.faces[face == STENCIL_BACK && by_extension ? STENCIL_EXTENSION_BACK : face];
}

static void send_faces(struct context *gl, const GLint *front, const GLint *back)
{
   bool differ = memcmp(front, back, sizeof *gl->stencil.faces);
   send_face(front);
   if (host_has(gl, FEATURE_STENCIL_FACES)) {
      set_host_enables(gl, ENABLE_TWO_SIDED_STENCIL, differ ? ENABLE_TWO_SIDED_STENCIL : 0);
      if (differ) {
         host.glActiveStencilFaceEXT(GL_BACK);
         send_face(back);
         host.glActiveStencilFaceEXT(GL_FRONT);
      }
   } else if (differ && host_has(gl, FEATURE_SEPARATE_STENCIL)) {
      send_separate_back(back);
   }
}

void send_stencil(struct context *gl)
{
   const GLint *front = face_in_force(gl, STENCIL_FRONT), *back = face_in_force(gl, STENCIL_BACK);
   gl->stencil.host_lacks_back =
      !host_has(gl, FEATURE_SEPARATE_STENCIL) && memcmp(front, back, sizeof *gl->stencil.faces);
   send_faces(gl, front, back);
}

void send_stencil_face(struct context *gl, enum stencil_face face)
{
   send_faces(gl, face_in_force(gl, face), face_in_force(gl, STENCIL_BACK));
}

void send_stencil_unwritten(struct context *gl, enum stencil_face face)
{
   GLint faces[2][STENCIL_VALUE_COUNT];
   memcpy(faces[0], face_in_force(gl, face), sizeof *faces);
   memcpy(faces[1], face_in_force(gl, STENCIL_BACK), sizeof *faces);
   faces[0][STENCIL_WRITE_MASK] = faces[1][STENCIL_WRITE_MASK] = 0;
   send_faces(gl, faces[0], faces[1]);
}

bool writes_stencil(const struct context *gl)
{
   bool writes = false;
   for (enum stencil_face face = STENCIL_FRONT; face <= STENCIL_BACK; face++) {
      const GLint *own = face_in_force(gl, face);
      for (enum stencil_value i = STENCIL_FAIL; i <= STENCIL_DEPTH_PASS; i++)
         writes |= own[i] != GL_KEEP && own[STENCIL_WRITE_MASK];
   }
   return writes;
}

/* As for shadow volumes. */
bool stencil_commutes(const struct context *gl)
{
   bool commutes = true;
   for (enum stencil_face face = STENCIL_FRONT; face <= STENCIL_BACK; face++) {
      const GLint *own = face_in_force(gl, face);
      commutes &= own[STENCIL_FUNCTION] == GL_ALWAYS && (GLubyte)own[STENCIL_WRITE_MASK] == 0xff;
      for (enum stencil_value i = STENCIL_DEPTH_FAIL; i <= STENCIL_DEPTH_PASS; i++)
         commutes &= own[i] == GL_KEEP || own[i] == GL_INCR_WRAP || own[i] == GL_DECR_WRAP;
   }
   return commutes;
}

static bool is_valid(enum stencil_value which, GLint value)
{
   if (which == STENCIL_FUNCTION)
      return value >= GL_NEVER && value <= GL_ALWAYS;
   if (which < STENCIL_FAIL || which > STENCIL_DEPTH_PASS)
      return true;
   return value == GL_ZERO || value == GL_INVERT || (value >= GL_KEEP && value <= GL_DECR) ||
          value == GL_INCR_WRAP || value == GL_DECR_WRAP;
}

/* A bit for each enum stencil_face; none for a bad name. */
static unsigned faces_named(const struct stencil_state *stencil, int64_t name)
{
   if (name == ACTIVE_FACES && stencil->active == STENCIL_EXTENSION_BACK)
      return 1 << STENCIL_EXTENSION_BACK;
   bool both = name == ACTIVE_FACES || name == GL_FRONT_AND_BACK;
   return (both || name == GL_FRONT) << STENCIL_FRONT | (both || name == GL_BACK) << STENCIL_BACK;
}

static void set_values(struct context *gl, int64_t face_name, enum stencil_value first,
                       const GLint *given, unsigned count)
{
   unsigned faces = faces_named(&gl->stencil, face_name);
   for (unsigned i = 0; i < count; i++)
      if (!is_valid(first + i, given[i]))
         faces = 0;
   if (!require(gl, faces, GL_INVALID_ENUM))
      return;
   for (unsigned face = 0; face < STENCIL_FACE_COUNT; face++)
      if (faces >> face & 1)
         memcpy(&gl->stencil.faces[face][first], given, count * sizeof *given);
   send_stencil(gl);
}

void layer_glStencilFuncSeparate(struct context *gl, GLenum face, GLenum func, GLint ref,
                                 GLuint mask)
{
   set_values(gl, face, STENCIL_FUNCTION, (GLint[]){func, ref, mask}, 3);
}

void layer_glStencilFuncSeparateATI(struct context *gl, GLenum frontfunc, GLenum backfunc,
                                    GLint ref, GLuint mask)
{
   bool are_valid = is_valid(STENCIL_FUNCTION, frontfunc) && is_valid(STENCIL_FUNCTION, backfunc);
   if (require(gl, are_valid, GL_INVALID_ENUM)) {
      layer_glStencilFuncSeparate(gl, GL_FRONT, frontfunc, ref, mask);
      layer_glStencilFuncSeparate(gl, GL_BACK, backfunc, ref, mask);
   }
}

void layer_glStencilOpSeparate(struct context *gl, GLenum face, GLenum sfail, GLenum dpfail,
                               GLenum dppass)
{
   set_values(gl, face, STENCIL_FAIL, (GLint[]){sfail, dpfail, dppass}, 3);
}

void layer_glStencilMaskSeparate(struct context *gl, GLenum face, GLuint mask)
{
   set_values(gl, face, STENCIL_WRITE_MASK, (GLint[]){mask}, 1);
}

void layer_glStencilFunc(struct context *gl, GLenum func, GLint ref, GLuint mask)
{
   set_values(gl, ACTIVE_FACES, STENCIL_FUNCTION, (GLint[]){func, ref, mask}, 3);
}

void layer_glStencilOp(struct context *gl, GLenum fail, GLenum zfail, GLenum zpass)
{
   set_values(gl, ACTIVE_FACES, STENCIL_FAIL, (GLint[]){fail, zfail, zpass}, 3);
}

void layer_glStencilMask(struct context *gl, GLuint mask)
{
   set_values(gl, ACTIVE_FACES, STENCIL_WRITE_MASK, (GLint[]){mask}, 1);
}

void layer_glActiveStencilFaceEXT(struct context *gl, GLenum face)
{
   if (face == GL_FRONT || face == GL_BACK)
      gl->stencil.active = face == GL_FRONT ? STENCIL_FRONT : STENCIL_EXTENSION_BACK;
   else
      set_error(gl, GL_INVALID_ENUM);
}

bool query_stencil(struct context *gl, GLenum name, GLint *value)
{
   const struct stencil_state *stencil = &gl->stencil;
   if (name == GL_ACTIVE_STENCIL_FACE_EXT && host_has(gl, FEATURE_STENCIL_FACES)) {
      *value = stencil->active == STENCIL_FRONT ? GL_FRONT : GL_BACK;
      return true;
   }
   for (unsigned i = 0; i < STENCIL_VALUE_COUNT; i++) {
      if (name != values[i].query && name != values[i].back_query)
         continue;
      *value = stencil->faces[name == values[i].query ? stencil->active : STENCIL_BACK][i];
      if (i == STENCIL_REFERENCE) {
         GLint largest = (1 << framebuffer_integer(gl, GL_STENCIL_BITS)) - 1;
         *value = MAX2(0, MIN2(*value, largest));
      }
      return true;
   }
   return false;
}
