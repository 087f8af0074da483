/*
 * The layer's half of wglShareLists and wglCopyContext. Wine shares with no context that has been
 * current, and Mesa copies none, so tests/windows cannot reach it.
 */
#include <stdlib.h>

#include "../support/harness.h"
#include "linked_layer.h"

enum { TEXTURE = 5, GENERIC = 6, LIST_BASE = 7 };

static struct linked_context first;

/* The host's context shares from the start, since EGL cannot make it do so later. */
static struct linked_context create_apart(void)
{
   return linked_context_create(&(struct linked_context){.host = first.host}, 0);
}

static GLint integer(GLenum name)
{
   GLint value = -1;
   layer.glGetIntegerv(name, &value);
   return value;
}

static int red_drawn_by(GLuint program)
{
   GLubyte pixel[4] = {0};
   layer.glUseProgram(program);
   layer.glRectf(-1, -1, 1, 1);
   layer.glReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
   CHECK(!layer.glGetError());
   return *pixel;
}

/* It adds the bound texture's 0.2 to a generic attribute's 0.4. */
static GLuint fill_first_context(void)
{
   GLuint program = layer.glCreateProgram();
   attach_sources(program,
                  "attribute float given; varying float red;"
                  "void main() { gl_Position = gl_Vertex; red = given; }",
                  "uniform sampler2D image; varying float red;"
                  "void main() { gl_FragColor = texture2D(image, vec2(0.5)) + red; }");
   layer.glBindAttribLocation(program, GENERIC, "given");
   layer.glLinkProgram(program);
   layer.glBindTexture(GL_TEXTURE_2D, TEXTURE);
   layer.glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RED, GL_FLOAT, &(GLfloat){0.2f});
   layer.glVertexAttrib1f(GENERIC, 0.4f);
   layer.glListBase(LIST_BASE);
   CHECK(red_drawn_by(program) == 153);
   return program;
}

/* ---- Sharing ---- */

static void check_joining_keeps_state(GLuint program)
{
   struct linked_context late = create_apart();
   layer.glVertexAttrib1f(GENERIC, 0.6f);
   CHECK(!host.glIsTexture(late.gl->textures.defaults[ARBSL_TEXTURE_RECTANGLE]->named.host_name));
   CHECK(!layer.glIsProgram(program) && context_can_join(late.gl, first.gl));
   context_join(late.gl, first.gl);
   layer.glBindTexture(GL_TEXTURE_2D, TEXTURE);
   CHECK(red_drawn_by(program) == 204);
   linked_context_destroy(&late);
}

static void check_objects_prevent_joining(void)
{
   struct linked_context late = create_apart();
   layer.glCreateProgram();
   CHECK(!context_can_join(late.gl, first.gl));
   linked_context_destroy(&late);
}

/* ---- Copying ---- */

static bool answer_as_host(void *copied)
{
   return *(bool *)copied;
}

static bool copy_first_to(const struct linked_context *target, GLbitfield groups, bool host_copies)
{
   linked_context_use(&first);
   bool copied = copy_state(first.gl, target->gl, groups, answer_as_host, &host_copies);
   linked_context_use(target);
   return copied;
}

static void check_copying_by_groups(GLuint program)
{
   struct linked_context copy = linked_context_create(&first, 0);
   CHECK(!copy_first_to(&copy, GL_ALL_ATTRIB_BITS, false) && !integer(GL_LIST_BASE));
   CHECK(copy_first_to(&copy, GL_LIST_BIT, true) && integer(GL_LIST_BASE) == LIST_BASE);
   CHECK(red_drawn_by(program) == 0);
   CHECK(copy_first_to(&copy, GL_TEXTURE_BIT | GL_CURRENT_BIT, true));
   CHECK(red_drawn_by(program) == 153);
   linked_context_destroy(&copy);
}

static void check_unshared_textures_stay(void)
{
   struct linked_context copy = create_apart();
   CHECK(copy_first_to(&copy, GL_ALL_ATTRIB_BITS, true) && integer(GL_LIST_BASE) == LIST_BASE);
   CHECK(!integer(GL_TEXTURE_BINDING_2D) && !layer.glIsTexture(TEXTURE));
   linked_context_destroy(&copy);
}

static void joining_and_copying(void)
{
   first = linked_context_create(NULL, 0);
   GLuint program = fill_first_context();
   check_joining_keeps_state(program);
   check_objects_prevent_joining();
   check_copying_by_groups(program);
   check_unshared_textures_stay();
   linked_context_destroy(&first);
}

const struct test tests[] = {
   TEST(joining_and_copying),
   {0},
};
