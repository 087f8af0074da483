/* ARB instructions between their selection and their text. */
#ifndef COMPILER_ARB_INSTRUCTIONS_H
#define COMPILER_ARB_INSTRUCTIONS_H

#include "compiler/ssa/ssa.h"

enum arb_shape {
   SHAPE_LANES,   /* each result comes from the same lane of each operand */
   SHAPE_SCALAR,  /* one number from scalar operands, in every result */
   SHAPE_DOT,     /* one number from vector operands, in every result */
   SHAPE_FIXED,   /* vector operands, and each result has its own component */
   SHAPE_INDEXED, /* a scalar index, and each result is a column of an array */
   SHAPE_FLOW,    /* a part of a loop or a branch, which nothing moves past */
   SHAPE_COUNT,
};

struct arb_shape_info {
   bool has_scalar_operands;
   bool is_arithmetic;   /* selection gives it one result, and it may go if that is not read */
   bool follows_results; /* its lanes are in the components of their results */
};

extern const struct arb_shape_info arb_shapes[SHAPE_COUNT];

enum arb_opcode_flag {
   OPCODE_COMMUTES = 1 << 0, /* the first two operands */
   OPCODE_TEXTURE = 1 << 1,  /* counts as a texture instruction */
};

/* The languages and their options. Each option includes the ones before it. */
enum arb_dialect {
   DIALECT_VP = 1 << 0,
   DIALECT_VP2 = 1 << 1,
   DIALECT_VP3 = 1 << 2,
   DIALECT_FP = 1 << 3,
   DIALECT_FP1 = 1 << 4,
   DIALECT_FP2 = 1 << 5,
   DIALECTS_ALL = DIALECT_VP | DIALECT_FP,
   DIALECTS_NV = DIALECT_VP2 | DIALECT_FP1, /* which also have |operand| */
   DIALECTS_SATURATING = DIALECT_FP | DIALECT_VP3,
   DIALECTS_LOOPING = DIALECT_VP2 | DIALECT_FP2,
};

/* Name, operands, shape, flags, and the dialects that bring it. */
/* clang-format off */
#define ARB_OPCODES(X)                                                                             \
   X(MOV,  1, LANES,   0,               DIALECTS_ALL)                                              \
   X(SWZ,  1, LANES,   0,               DIALECTS_ALL)                                              \
   X(ABS,  1, LANES,   0,               DIALECTS_ALL)                                              \
   X(FLR,  1, LANES,   0,               DIALECTS_ALL)                                              \
   X(FRC,  1, LANES,   0,               DIALECTS_ALL)                                              \
   X(SSG,  1, LANES,   0,               DIALECT_VP2)                                               \
   X(DDX,  1, LANES,   0,               DIALECT_FP1)                                               \
   X(DDY,  1, LANES,   0,               DIALECT_FP1)                                               \
   X(ADD,  2, LANES,   OPCODE_COMMUTES, DIALECTS_ALL)                                              \
   X(MUL,  2, LANES,   OPCODE_COMMUTES, DIALECTS_ALL)                                              \
   X(MIN,  2, LANES,   OPCODE_COMMUTES, DIALECTS_ALL)                                              \
   X(MAX,  2, LANES,   OPCODE_COMMUTES, DIALECTS_ALL)                                              \
   X(SLT,  2, LANES,   0,               DIALECTS_ALL)                                              \
   X(SGE,  2, LANES,   0,               DIALECTS_ALL)                                              \
   X(SEQ,  2, LANES,   OPCODE_COMMUTES, DIALECTS_NV)                                               \
   X(SNE,  2, LANES,   OPCODE_COMMUTES, DIALECTS_NV)                                               \
   X(MAD,  3, LANES,   OPCODE_COMMUTES, DIALECTS_ALL)                                              \
   X(CMP,  3, LANES,   0,               DIALECT_FP)                                                \
   X(LRP,  3, LANES,   0,               DIALECT_FP)                                                \
   X(KIL,  1, LANES,   OPCODE_TEXTURE,  DIALECT_FP)                                                \
   X(RCP,  1, SCALAR,  0,               DIALECTS_ALL)                                              \
   X(RSQ,  1, SCALAR,  0,               DIALECTS_ALL)                                              \
   X(EX2,  1, SCALAR,  0,               DIALECTS_ALL)                                              \
   X(LG2,  1, SCALAR,  0,               DIALECTS_ALL)                                              \
   X(SIN,  1, SCALAR,  0,               DIALECT_FP | DIALECT_VP2)                                  \
   X(COS,  1, SCALAR,  0,               DIALECT_FP | DIALECT_VP2)                                  \
   X(POW,  2, SCALAR,  0,               DIALECTS_ALL)                                              \
   X(DP2,  2, DOT,     0,               DIALECT_FP2)                                               \
   X(DP3,  2, DOT,     0,               DIALECTS_ALL)                                              \
   X(DP4,  2, DOT,     0,               DIALECTS_ALL)                                              \
   X(DPH,  2, DOT,     0,               DIALECTS_ALL)                                              \
   X(XPD,  2, FIXED,   0,               DIALECTS_ALL)                                              \
   X(NRM,  1, FIXED,   0,               DIALECT_FP2)                                               \
   X(TEX,  1, FIXED,   OPCODE_TEXTURE,  DIALECT_FP | DIALECT_VP3)                                  \
   X(TXP,  1, FIXED,   OPCODE_TEXTURE,  DIALECT_FP | DIALECT_VP3)                                  \
   X(TXB,  1, FIXED,   OPCODE_TEXTURE,  DIALECT_FP | DIALECT_VP3)                                  \
   X(TXL,  1, FIXED,   OPCODE_TEXTURE,  DIALECT_FP2 | DIALECT_VP3)                                 \
   X(TXD,  3, FIXED,   OPCODE_TEXTURE,  DIALECT_FP1)                                               \
   X(ARL,  1, INDEXED, 0,               DIALECT_VP) /* and the MOV from the array */               \
   X(IF,   1, FLOW,    0,               DIALECT_FP2) /* the operand is negative */                 \
   X(ELSE, 0, FLOW,    0,               DIALECT_FP2)                                               \
   X(ENDIF,0, FLOW,    0,               DIALECT_FP2)                                               \
   X(REP,  0, FLOW,    0,               DIALECTS_LOOPING) /* or a label */                         \
   X(BRK,  1, FLOW,    0,               DIALECTS_LOOPING) /* if the operand is 0 */                \
   X(END,  0, FLOW,    0,               DIALECTS_LOOPING) /* of the loop */
/* clang-format on */

enum arb_opcode {
   ARB_NONE,
#define X(name, ...) ARB_##name,
   ARB_OPCODES(X)
#undef X
      ARB_OPCODE_COUNT,
};

struct arb_opcode_info {
   char name[6];
   uint8_t arity, shape, flags, dialects;
};

extern const struct arb_opcode_info arb_opcodes[ARB_OPCODE_COUNT];

enum arb_file {
   FILE_TEMPORARY,
   FILE_INPUT,     /* `index` is an attribute_slot or a varying_slot */
   FILE_OUTPUT,    /* `index` is a varying_slot or a fragment_slot */
   FILE_STATE,     /* `index` is among the program's state vectors */
   FILE_PARAMETER, /* a literal, or what the CPU makes of uniforms; it may be in any parameters */
   FILE_INDEXED,   /* a load's result that is read straight from array `index`, so needs no MOV */
};

enum { UNPLACED = -1 };

/* One number. */
struct arb_value {
   uint8_t file;
   int8_t component; /* a temporary's may be UNPLACED until registers are allocated */
   uint8_t row;      /* the component that it would like */
   bool is_coordinate, is_invariant;
   int index;
   uint32_t readers; /* a hash of the vector operations that read it */
   unsigned use_count, first_write, last_use;
   unsigned address_span; /* for address.c: the one in which it is loaded and read */
   struct ssa_value *parameter;
   struct arb_instruction *writer;
   /* A ring of at most four temporaries that must share a register: a bundle. */
   struct arb_value *next_in_bundle;
   struct arb_value *next_to_die; /* at the same instruction */
};

enum arb_modifier { MODIFIER_NEGATE = 1 << 0, MODIFIER_ABS = 1 << 1 };

struct arb_operand {
   struct arb_value *values[4]; /* NULL where any number will do */
   uint8_t modifiers[4];        /* a literal has none, and no parameter has MODIFIER_ABS */
   bool is_opaque;              /* a literal that the driver is not to see: it goes in a local */
   /* Of a parameter, once those are laid out. */
   uint8_t components[4];
   bool is_stored_negated;
   unsigned parameter;
};

struct arb_instruction {
   uint8_t opcode;
   bool saturates;
   bool follows_lookup;            /* it is one, or depends on one */
   uint8_t width;                  /* the lanes in use; KIL has lanes but no results */
   uint8_t rows;                   /* a bit for each component of `origin` that it does */
   unsigned block, origin, depth;  /* a block ends at each SHAPE_FLOW */
   unsigned earliest_phase, phase; /* of texture indirection */
   unsigned mark;
   struct arb_side *side; /* for branch.c */
   const struct position *position;
   union {
      struct {
         unsigned unit;
         uint8_t target, shadow;
      } texture;
      struct {
         unsigned array;
         uint8_t columns[4]; /* by lane */
         bool keeps_address; /* that of the load before it, so it needs no ARL */
      } load;
      const struct ssa_loop *loop;
   };
   struct arb_value *results[4];
   struct arb_operand operands[3];
};

static inline const struct arb_opcode_info *arb_info(const struct arb_instruction *instruction)
{
   return &arb_opcodes[instruction->opcode];
}

static inline bool arb_is_texture(const struct arb_instruction *instruction)
{
   return arb_info(instruction)->flags & OPCODE_TEXTURE;
}

static inline bool arb_samples(const struct arb_instruction *instruction)
{
   return arb_is_texture(instruction) && instruction->opcode != ARB_KIL;
}

/* Whether its lanes are in the components of their results, and not in an order of their own. */
static inline bool arb_follows_results(const struct arb_instruction *instruction)
{
   return arb_shapes[arb_info(instruction)->shape].follows_results && instruction->results[0];
}

static inline void arb_copy_lane(struct arb_operand *to, unsigned lane,
                                 const struct arb_operand *from, unsigned from_lane)
{
   to->values[lane] = from->values[from_lane];
   to->modifiers[lane] = from->modifiers[from_lane];
}

static inline bool arb_same_operand(const struct arb_operand *a, const struct arb_operand *b)
{
   return !memcmp(a->modifiers, b->modifiers, sizeof a->modifiers) &&
          !memcmp(a->values, b->values, sizeof a->values);
}

static inline bool arb_is_literal(const struct arb_value *value)
{
   return value->file == FILE_PARAMETER && value->parameter->op == SSA_CONSTANT;
}

/* Whether SWZ can spell it. */
static inline bool arb_is_zero_or_unit(const struct arb_value *value)
{
   return value->file == FILE_PARAMETER &&
          (ssa_is(value->parameter, 0) || ssa_is(value->parameter, 1) ||
           ssa_is(value->parameter, -1));
}

/* The lane that tells the operand's register and sign: the first that is no literal, if any. */
static inline unsigned arb_leading_lane(const struct arb_operand *operand)
{
   for (unsigned lane = 0; lane < 4; lane++)
      if (operand->values[lane] && !arb_is_literal(operand->values[lane]))
         return lane;
   return 0;
}

/* Declares `value` as each that the instruction reads, in turn. */
#define ARB_FOREACH_SOURCE(value, instruction)                                                \
   for (unsigned at_ = 0; at_ < 4u * arb_info(instruction)->arity; at_++)                     \
      for (struct arb_value *value = (instruction)->operands[at_ / 4].values[at_ % 4]; value; \
           (value) = NULL)

struct arb_value *arb_new_value(struct arena *arena, enum arb_file file, int index, int component);
/* With one lane, and nothing in it. */
struct arb_instruction *arb_new_instruction(struct arena *arena, enum arb_opcode opcode,
                                            const struct position *position);
void arb_add_result(struct arb_instruction *instruction, unsigned lane, struct arb_value *value);

unsigned arb_bundle_size(const struct arb_value *value);
bool arb_in_one_bundle(const struct arb_value *a, const struct arb_value *b);
/* Whether two different bundles fit in one register. */
bool arb_bundles_fit(const struct arb_value *a, const struct arb_value *b);
/* Joins two bundles; a second call parts them again. */
void arb_splice_bundles(struct arb_value *a, struct arb_value *b);

#endif
