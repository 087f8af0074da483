/*
 * A plan: the SSA graph of one stage as a list of steps over vector registers. The interpreter runs
 * it, and the x86 generator and the C emitter translate it, so all that could change a result is
 * decided here.
 */
#ifndef COMPILER_SIMD_PLAN_H
#define COMPILER_SIMD_PLAN_H

#include "compiler/simd/arrays.h"
#include "compiler/simd/signature.h"
#include "compiler/simd/steps.h"
#include "compiler/ssa/preshader.h"

/* A step that takes any bits calls them floats. */
enum lane_type { LANE_vfloat, LANE_vint, LANE_vbool };

enum step_op {
#define X(name, ...) STEP_##name,
   UNARY_STEPS(X) BINARY_STEPS(X) TERNARY_STEPS(X)
#undef X
      STEP_LOAD, /* from `row` */
   STEP_STORE,   /* to `row` */
   STEP_PICK,    /* the entry of `table` at that index, clamped */
   STEP_SAMPLE,  /* `lookup`, from and to the lookup's rows */
   STEP_ARRAY,   /* an access to `array`, likewise */
   STEP_LANES,   /* which lanes the batch has */
   STEP_IF,      /* the steps up to `partner`, an END, matter only to lanes whose operand is true */
   STEP_END,
   STEP_LOOP,  /* `partner` is its REPEAT */
   STEP_WHILE, /* as IF, but `partner` is the REPEAT, and each pass spends an iteration of `loop` */
   STEP_REPEAT, /* `partner` is its LOOP */
   STEP_OP_COUNT,
};

struct step_info {
   const char *name;
   uint8_t arity;
   bool has_result;
   uint8_t type, operand_types[3]; /* enum lane_type */
   uint8_t cost;
};

extern const struct step_info step_infos[STEP_OP_COUNT];

union step_detail {
   unsigned row;
   struct {
      unsigned first, count; /* parameters */
   } table;
   struct {
      unsigned unit, form;
   } lookup;
   struct {
      unsigned first_row, size : 30, access : 2; /* enum array_access */
   } array;
   struct {
      unsigned partner, loop;
   };
};

struct step {
   enum step_op op;
   unsigned result, operands[3]; /* registers; only a loop writes one more than once */
   union step_detail detail;
};

enum register_kind {
   REGISTER_PARAMETER, /* `index` among them, in every lane; never a bool */
   REGISTER_INPUT,     /* row `index`; never a bool */
   REGISTER_SHARED,    /* the same in all lanes, as a loop's counter is */
   REGISTER_VARYING,
};

struct plan_register {
   uint8_t kind, type; /* enum register_kind, enum lane_type */
   bool is_constant;   /* a parameter that is known already */
   union arbsl_scalar constant;
   unsigned index;
};

struct plan {
   struct signature signature;
   struct preshader parameters; /* its results are the scalars that last for a draw */
   VECTOR(struct plan_register) registers;
   VECTOR(struct step) steps;
   VECTOR(const char *) loop_places; /* "FILE:LINE" */
   unsigned array_rows;              /* they follow the outputs */
};

struct plan_options {
   enum arbsl_stage stage;
   /* The output components to compute, in any order. NULL for all that the shader writes. */
   const unsigned *wanted;
   unsigned wanted_count;
   /*
    * It stands in for an ARB program. So it gives the same for the root or power of a negative
    * number, and a loop that can never end is no error, but is stopped like any long one.
    */
   bool is_fallback;
};

/* The plan lives in c->arena. Fails the compile if the program lacks the stage. */
struct plan *plan_stage(struct compiler *c, const struct arbsl_program *program,
                        const struct plan_options *options);

/* Parameters are pN, shared registers sN, and varying ones vN. */
void plan_print(struct text *text, const struct plan *plan);
/* Fails the compile if the plan breaks one of the rules in validate.c. */
void plan_validate(struct compiler *c, const struct plan *plan);

static inline unsigned plan_first_output_row(const struct plan *plan)
{
   return LOOKUP_ROWS + plan->signature.inputs.count;
}

static inline unsigned plan_first_array_row(const struct plan *plan)
{
   return plan_first_output_row(plan) + plan->signature.outputs.count;
}

static inline unsigned plan_row_count(const struct plan *plan)
{
   return plan_first_array_row(plan) + plan->array_rows;
}

#endif
