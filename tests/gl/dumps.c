/* ARBSL_DUMP_PATH and ARBSL_READ_PATH, in a running program. */
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fixture.h"

#define GREEN_FRAGMENT "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }"

static char folder[] = P_tmpdir "/arbsl-dumps-XXXXXX";

/* The layer reads the variables once, so they are set before the first context is made. */
static __attribute__((constructor)) void make_folder(void)
{
   if (!mkdtemp(folder))
      exit(EXIT_FAILURE);
   setenv("ARBSL_DUMP_PATH", folder, true);
   setenv("ARBSL_READ_PATH", folder, true);
}

static __attribute__((destructor)) void remove_folder(void)
{
   rmdir(folder);
}

static glob_t find_dumps(const char *pattern)
{
   char path[PATH_MAX];
   snprintf(path, sizeof path, "%s/%s", folder, pattern);
   glob_t found = {0};
   glob(path, 0, NULL, &found);
   return found;
}

static void remove_dumps(void)
{
   glob_t found = find_dumps("*");
   for (size_t i = 0; i < found.gl_pathc; i++)
      remove(found.gl_pathv[i]);
   globfree(&found);
}

/* Overwrites the one dump that matches. */
static void edit_dump(const char *pattern, const char *text)
{
   glob_t found = find_dumps(pattern);
   FILE *file = found.gl_pathc == 1 ? fopen(*found.gl_pathv, "w") : NULL;
   CHECK(file);
   if (file) {
      fputs(text, file);
      fclose(file);
   }
   globfree(&found);
}

static void draw_red(void)
{
   use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
   glUniform4f(uniform("color"), 1, 0, 0, 1);
   draw_square();
}

static void check_edit_draws_green(const char *pattern, const char *text)
{
   draw_red();
   CHECK_COLOR(1, 0, 0);
   edit_dump(pattern, text);
   draw_red();
   CHECK_COLOR(0, 1, 0);
   remove_dumps();
}

static void edited_shader(void)
{
   check_edit_draws_green("*.frag", GREEN_FRAGMENT);
}

static void edited_program(void)
{
   check_edit_draws_green("*.shader_test",
                          "[vertex shader]\n" PLAIN_VERTEX "\n[fragment shader]\n" GREEN_FRAGMENT);
}

static void edit_that_does_not_compile(void)
{
   GLuint program = use_program(PLAIN_VERTEX, UNIFORM_FRAGMENT);
   edit_dump("*.shader_test", "[fragment shader]\nvoid main() { missing; }");
   glLinkProgram(program);
   GLint linked;
   glGetProgramiv(program, GL_LINK_STATUS, &linked);
   CHECK(!linked);
   remove_dumps();
}

const struct test tests[] = {
   TEST(edited_shader),
   TEST(edited_program),
   TEST(edit_that_does_not_compile),
   {0},
};
