/* The text of a shader, or of a file that it includes, and places in it. */
#ifndef COMPILER_SOURCE_H
#define COMPILER_SOURCE_H

#include <stdbool.h>
#include <stdint.h>

#include "util/vector.h"

/* The byte at `offset` is on that line of that source string. */
struct line_mark {
   uint32_t offset;
   unsigned string, line;
};

struct source {
   const char *name; /* may be NULL */
   const char *text; /* all strings, joined and ended by a NUL */
   uint32_t length;
   uint32_t base; /* of its tokens' offsets, which count through all the sources of a shader */
   VECTOR(uint32_t) string_starts; /* of the strings after the first */
   VECTOR(struct line_mark) marks; /* the start of the text, each #line, and source_index()'s */
};

/* All zero is "nowhere". Lines are counted only when a message needs them. */
struct position {
   const struct source *source;
   uint32_t offset;
};

struct source_location {
   unsigned string, line, column;
   const char *line_text;
   size_t line_length;
};

/* Adds marks to a long source, once it has all its #line's, so that lines are quick to count. */
void source_index(struct arena *arena, struct source *source);
/* The string and the line of a position that is somewhere. */
struct line_mark source_line(struct position position);
/* That, and its column, which takes a walk over the whole line. */
struct source_location source_locate(struct position position);
/* Counts lines from `known` up to `offset`, which must not lie before it. */
struct line_mark source_advance(const struct source *source, struct line_mark known,
                                uint32_t offset);

static inline bool is_line_end(char c)
{
   return c == '\n' || c == '\r';
}

/* Steps over the line end at `at`. A CR and an LF together are one (GLSL 1.20 section 3.1). */
static inline const char *skip_line_end(const char *at)
{
   return at + (is_line_end(at[1]) && at[1] != at[0] ? 2 : 1);
}

#endif
