/*
 * A strict assembler for ARB programs and NVIDIA's options to them. It follows the specifications
 * alone and shares no code with the back end, so that the two do not share mistakes.
 */
#ifndef ASSEMBLER_ASSEMBLY_H
#define ASSEMBLER_ASSEMBLY_H

#include <arbsl/arb.h>

#include "opcodes.h"
#include "util/vector.h"

enum file { FILE_TEMPORARY, FILE_PARAMETER, FILE_ATTRIBUTE, FILE_RESULT, FILE_ADDRESS };

/* A conventional attribute aliases the generic one of its number (table X.2.1). */
enum vertex_attribute {
   VERTEX_POSITION,
   VERTEX_WEIGHT,
   VERTEX_NORMAL,
   VERTEX_COLOR, /* primary, secondary */
   VERTEX_FOGCOORD = 5,
   VERTEX_TEXCOORD = 8,
   VERTEX_GENERIC = 16,
};

/* A vertex program's results, and a fragment program's attributes. */
enum interpolant {
   SLOT_POSITION,
   SLOT_COLOR, /* primary, secondary */
   SLOT_BACK_COLOR = SLOT_COLOR + 2,
   SLOT_FOGCOORD = SLOT_BACK_COLOR + 2,
   SLOT_POINTSIZE,
   SLOT_FACING,
   SLOT_TEXCOORD,
   SLOT_CLIP = SLOT_TEXCOORD + 8,
};

enum fragment_result { RESULT_DEPTH, RESULT_COLOR };

enum {
   SLOT_COUNT = 32,
   CLIP_DISTANCES = 6,
   IMAGE_UNITS = 32,
   DRAW_BUFFER_COUNT = 8,
   /* The least that the NV options promise. */
   MAX_IF_DEPTH = 48,
   MAX_LOOP_DEPTH = 4,
   MAX_CALL_DEPTH = 4,
   MAX_LOOP_COUNT = 255,
   MAX_EXECUTED = 65536,
};

enum { SELECT_ZERO = 4, SELECT_ONE }; /* in a swizzle */

/* With relative addressing, the index that goes with this includes the offset. */
struct relative {
   int first, count; /* of the array; the count is 0 with absolute addressing */
   unsigned address, component;
};

struct operand {
   enum file file;
   int index;
   uint8_t swizzle[4];
   unsigned negated; /* a bit for each component */
   bool absolute;
   bool is_short;
   struct relative relative;
};

enum condition_code { CODE_LT = 1, CODE_EQ = 2, CODE_GT = 4, CODE_UN = 8, CODE_ANY = 15 };

struct condition {
   unsigned passes; /* enum condition_code */
   unsigned code_register;
   uint8_t swizzle[4];
};

enum precision { PRECISION_SINGLE, PRECISION_HALF, PRECISION_FIXED };

struct sampler_name {
   unsigned unit;
   enum arbsl_texture_target target;
   bool shadow;
};

struct instruction {
   const struct opcode *opcode;
   unsigned line;
   struct operand result, sources[3];
   unsigned write_mask, source_count;
   enum precision precision;
   bool has_precision;        /* a suffix gave it */
   bool saturates, is_signed; /* _SAT, and with both _SSAT */
   bool sets_codes;
   unsigned code_register;
   struct condition condition;
   struct sampler_name sampler;
   const char *label;
   unsigned jump; /* the instruction at the label, or the one that ends the block */
};

struct parameter {
   const char *name; /* with its defaults spelled out; NULL for a constant */
   float constant[4];
   bool is_indexed; /* it is in an array that is accessed with relative addressing */
};

/* What a name stands for. */
struct variable {
   const char *name;
   enum file file;
   int index, length; /* the length is 0 for all but an array */
   bool is_short;
   struct relative relative; /* of a binding such as vertex.texcoord[A0.x] */
};

struct mention {
   const char *start, *end;
   int slot;
};

struct assembly {
   const char *error;             /* NULL if the program loads */
   const char *text, *statements; /* the second points past the options */
   enum arbsl_stage stage;
   unsigned language; /* enum language */
   VECTOR(struct instruction) instructions;
   VECTOR(struct parameter) parameters; /* one for each mention */
   VECTOR(struct mention) result_mentions;
   unsigned entry;
   unsigned temporary_count, address_count;
   uint32_t attributes; /* a bit for each one that is bound */
   unsigned usage[ARBSL_ARB_RESOURCE_COUNT];
};

/* With no profile, only the limits that every driver shares hold, and every option is there. */
const struct assembly *assemble(struct arena *arena, enum arbsl_stage stage, const char *text,
                                const struct arbsl_arb_profile *profile);

/* n of program.local[n]; -1 for any other parameter. */
int local_index(const struct parameter *parameter);

extern const char *const resource_titles[ARBSL_ARB_RESOURCE_COUNT];

#endif
