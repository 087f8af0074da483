#include "util/shader_test.h"

#include <string.h>

#include "util/encoding.h"
#include "util/macros.h"

static const char *const stage_headings[ARBSL_STAGE_COUNT] = {
   [ARBSL_STAGE_VERTEX] = "[vertex shader]",
   [ARBSL_STAGE_FRAGMENT] = "[fragment shader]",
};

static const char *const unsupported_headings[] = {
   "[vertex ", "[fragment ", "[geometry ", "[tessellation ", "[compute ",
};

static const struct {
   const char *requirement, *language;
} languages[] = {
   {"GLSL >= 1.10", "110"},      {"GLSL >= 1.20", "120"},      {"GLSL >= 1.30", "130"},
   {"GLSL ES >= 1.00", "100es"}, {"GLSL ES >= 3.00", "300es"},
};

/* The attribute has the name that piglit's drawing commands feed. */
static const char passthrough[] = "#if __VERSION__ >= 130\n"
                                  "#define attribute in\n"
                                  "#endif\n"
                                  "attribute vec4 piglit_vertex;\n"
                                  "void main() { gl_Position = piglit_vertex; }\n";

static bool looking_at(const struct shader_test *test, const char *prefix)
{
   size_t length = strlen(prefix);
   return (size_t)(test->end - test->next) >= length && !memcmp(test->next, prefix, length);
}

static bool accept(struct shader_test *test, const char *prefix)
{
   bool found = looking_at(test, prefix);
   test->next += found ? strlen(prefix) : 0;
   return found;
}

static void skip_line(struct shader_test *test)
{
   while (test->next < test->end && *test->next != '\n' && *test->next != '\r')
      test->next++;
   accept(test, "\r");
   accept(test, "\n");
   test->line++;
}

static bool in_section(const struct shader_test *test)
{
   return test->next < test->end && *test->next != '[';
}

static void read_requirements(struct shader_test *test)
{
   for (skip_line(test); in_section(test); skip_line(test))
      for (size_t i = 0; i < COUNT_OF(languages); i++)
         if (looking_at(test, languages[i].requirement))
            test->language = languages[i].language;
}

static struct shader_source read_shader(struct shader_test *test, enum arbsl_stage stage)
{
   skip_line(test);
   struct shader_source shader = {.stage = stage,
                                  .text = test->next,
                                  .length = 0,
                                  .first_line = test->line,
                                  .language = test->language};
   while (in_section(test))
      skip_line(test);
   shader.length = (size_t)(test->next - shader.text);
   return shader;
}

static bool at_unsupported_section(const struct shader_test *test)
{
   for (size_t i = 0; i < COUNT_OF(unsupported_headings); i++)
      if (looking_at(test, unsupported_headings[i]))
         return !looking_at(test, "[vertex data]");
   return false;
}

struct shader_test shader_test_open(const char *text, size_t length)
{
   return (struct shader_test){
      .next = text + byte_order_mark_length(text, length), .end = text + length, .line = 1};
}

bool shader_test_next(struct shader_test *test, struct shader_source *shader)
{
   for (; test->next < test->end; skip_line(test)) {
      if (looking_at(test, "[require]"))
         read_requirements(test);
      for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
         if (looking_at(test, stage_headings[stage])) {
            *shader = read_shader(test, stage);
            return true;
         }
      }
      if (accept(test, "[vertex shader passthrough]")) {
         *shader = (struct shader_source){.stage = ARBSL_STAGE_VERTEX,
                                          .text = passthrough,
                                          .length = strlen(passthrough),
                                          .first_line = test->line,
                                          .language = test->language};
         return true;
      }
      if (at_unsupported_section(test))
         test->unsupported_line = test->line;
   }
   return false;
}

static void write_shader(FILE *file, const struct shader_source *shader)
{
   fprintf(file, "\n%s\n", stage_headings[shader->stage]);
   char previous = '\n';
   for (size_t i = 0; i < shader->length; previous = shader->text[i++]) {
      if (shader->text[i] == '[' && (previous == '\n' || previous == '\r'))
         fputc(' ', file); /* or it would start a section */
      fputc(shader->text[i], file);
   }
   if (previous != '\n')
      fputc('\n', file);
}

static const char *requirement_of(const char *language)
{
   for (size_t i = 0; language && i < COUNT_OF(languages); i++)
      if (!strcmp(language, languages[i].language))
         return languages[i].requirement;
   return languages[0].requirement;
}

void shader_test_write(FILE *file, const struct shader_source *shaders, size_t count)
{
   /* The requirement sets the language of the shaders that have no #version. */
   fprintf(file, "[require]\n%s\n", requirement_of(count ? shaders[0].language : NULL));
   for (size_t i = 0; i < count; i++)
      write_shader(file, &shaders[i]);
}
