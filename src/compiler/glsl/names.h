/* Interned identifiers. What a name means at the moment hangs on it, so no look-up is needed. */
#ifndef COMPILER_GLSL_NAMES_H
#define COMPILER_GLSL_NAMES_H

#include "compiler/compiler.h"

struct name {
   const char *text; /* lives as long as the object being made */
   uint32_t length, hash;
   struct name *next_in_bucket;

   struct macro *macro;
   unsigned macro_parameter; /* from 1, while the #define that has it is read */
   uint8_t word_lists;       /* a bit for each enum arbsl_word_list that has it */
   bool is_included_once;    /* of a file's name */

   uint8_t token_kind; /* 0 until `keyword` has been looked up */
   bool is_block_name;
   bool may_be_declared; /* it is a keyword or reserved, but a lenient compile lets it be a name */
   const struct keyword *keyword;
   struct binding *binding; /* the innermost variable or struct */
   struct overload *overloads;
   bool is_excused; /* an error may have kept it from being declared, so its uses raise none */
};

/* All zero is an empty table. It lives in the scratch arena. */
struct name_table {
   struct name **buckets;
   unsigned count, bucket_count;
};

struct name *name_intern(struct compiler *c, struct name_table *table, const char *text,
                         size_t length);

static inline bool starts_with(const char *text, const char *prefix)
{
   return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* strcmp() for scanning a table, where nearly every row differs in its first letter. */
static inline bool same_text(const char *a, const char *b)
{
   return a[0] == b[0] && strcmp(a, b) == 0;
}

#endif
