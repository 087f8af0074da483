/* The shader sections of piglit's .shader_test format. */
#ifndef UTIL_SHADER_TEST_H
#define UTIL_SHADER_TEST_H

#include <arbsl/arbsl.h>
#include <stdio.h>

/* The text of one shader. It need not end in a NUL. */
struct shader_source {
   enum arbsl_stage stage;
   const char *text;
   size_t length;
   unsigned first_line;  /* in the file that it was cut from; 0 if it was not */
   const char *language; /* as arbsl_compile_options has it; NULL for the default */
};

/* Starts the initializer of the arbsl_compile_options for one. */
#define SHADER_SOURCE_OPTIONS(source)                                                       \
   .size = sizeof(struct arbsl_compile_options), .stage = (source)->stage,                  \
   .strings = &(source)->text, .lengths = &(int){(int)(source)->length}, .string_count = 1, \
   .first_line = (source)->first_line, .language = (source)->language

/* Reads in place, and allocates nothing. */
struct shader_test {
   const char *next, *end;
   unsigned line;
   const char *language;      /* from [require]; NULL if that names none */
   unsigned unsupported_line; /* of a section such as [geometry shader]; 0 if none was passed */
};

struct shader_test shader_test_open(const char *text, size_t length);
/* False after the last shader. */
bool shader_test_next(struct shader_test *test, struct shader_source *shader);

void shader_test_write(FILE *file, const struct shader_source *shaders, size_t count);

#endif
