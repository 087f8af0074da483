/* A [test] section as it is read. What is not there to read fails the test. */
#ifndef TESTS_LANGUAGE_SCRIPT_H
#define TESTS_LANGUAGE_SCRIPT_H

#include "runner.h"

struct script {
   struct test *test;
   const struct executor *executor;
   const char *at; /* in the line */
   VECTOR(struct test_attribute) attributes;
   unsigned vertex_count;
   float clear_color[4];
   const float *pixels; /* NULL if they may have changed */
   unsigned probe_count;
   struct test_texture *texture; /* the last that was made */
};

/* A table of them ends with an empty one. The first whose words start the line counts. */
struct command {
   const char *words;
   void (*run)(struct script *s);
};

extern const struct command texture_commands[], fixed_function_commands[];

bool at_line_end(struct script *s);
bool accept_words(struct script *s, const char *words);
const char *read_word(struct script *s);
/* The index of the next word. */
#define READ_CHOICE(s, ...) \
   read_choice(s, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))
unsigned read_choice(struct script *s, const char *const *words, size_t count);
union arbsl_scalar read_scalar(struct script *s, enum arbsl_base_type base);
void read_floats(struct script *s, float *values, unsigned count);
unsigned read_below(struct script *s, size_t bound);

#endif
