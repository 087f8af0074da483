/* What the assembler's files share. The first fault ends the reading. */
#ifndef ASSEMBLER_READER_H
#define ASSEMBLER_READER_H

#include "assembly.h"
#include "util/text.h"

enum token_kind { TOKEN_END, TOKEN_WORD, TOKEN_INTEGER, TOKEN_FLOAT, TOKEN_SYMBOL };

struct token {
   enum token_kind kind;
   const char *text;
   const char *start, *rest; /* in the program */
   unsigned line;
};

struct label {
   const char *name;
   unsigned instruction;
};

enum { NAME_BUCKETS = 256 };

struct reader {
   struct arena *arena;
   jmp_buf escape;
   const struct arbsl_arb_profile *profile;
   struct assembly *out;
   struct token token;
   const char *passed; /* the end of the token before */
   unsigned options, reserved_instructions;
   uint32_t sized_results[2]; /* a bit for each that is written as LONG, and as SHORT */
   VECTOR(struct variable) variables[NAME_BUCKETS]; /* by the hash of the name */
   VECTOR(struct label) labels;
   VECTOR(unsigned) blocks; /* the IF, ELSE, LOOP and REP instructions that are open */
};

/* scan.c */
_Noreturn void fail_load(struct reader *r, const char *format, ...) PRINTF_LIKE(2, 3);
struct token scan_peek(struct reader *r);
/* Returns the text that it passed. */
const char *scan_advance(struct reader *r);
bool scan_at(const struct reader *r, const char *text);
bool scan_take(struct reader *r, const char *text);
void scan_expect(struct reader *r, const char *text);
int scan_integer(struct reader *r);
float scan_number(struct reader *r);
/* Whether it was a minus. */
bool scan_sign(struct reader *r);
/* The place of `word` among the choices, which '|' separates and a space ends; -1 if it is none. */
int find_choice(const char *choices, const char *word);

/* bindings.c */
bool is_at_binding(const struct reader *r);
/* A constant, or a name such as state.fog.color. Only in a list may it be several vectors. */
struct variable assemble_binding(struct reader *r, bool in_list);

/* declarations.c */
bool assemble_declaration(struct reader *r);
const char *assemble_identifier(struct reader *r);
struct variable assemble_variable(struct reader *r);

/* operands.c */
/* Reads "A0.x + 1", and returns the offset. */
int assemble_relative_index(struct reader *r, struct relative *relative);
void assemble_operands(struct reader *r, struct instruction *instruction);

/* instructions.c */
/* False if the language has no such instruction. */
bool decode_mnemonic(const struct reader *r, const char *word, struct instruction *instruction);
void assemble_instruction(struct reader *r);
bool is_in_block(const struct reader *r, enum mnemonic block);
void assemble_label(struct reader *r);
void resolve_branch_labels(struct reader *r);

/* resources.c */
void check_whole_program(struct reader *r);

static inline bool speaks(const struct reader *r, unsigned languages)
{
   return r->out->language & languages;
}

#endif
