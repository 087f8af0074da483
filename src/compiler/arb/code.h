/* The result of a translation, which outlives all that made it. */
#ifndef COMPILER_ARB_CODE_H
#define COMPILER_ARB_CODE_H

#include "compiler/arb/preshader.h"

/* The vertex program, or a pass of the fragment stage. */
struct arb_text {
   struct arbsl_arb_stage stage;
   struct preshader preshader;
   struct arbsl_arb_pass pass;
   uint8_t levels[ARB_FORMED_UNITS];
};

struct arbsl_arb_code {
   struct arena arena;
   struct arbsl_log log;
   VECTOR(struct arb_text *) texts[ARBSL_STAGE_COUNT];
   struct arbsl_arb_bindings bindings;
   struct arb_passed_outputs passed;
   const struct arbsl_arb_varyings *varyings;
   enum arbsl_stage failed_stage;
   bool reads_colors, kills_or_writes_depth;
   uint32_t sampled_units, flat_units, fetched_units, fixed_units;
   const char *json;
};

/* Adds the program's text, after those of the passes before it. */
void arb_publish(struct arbsl_arb_code *code, const struct arb_program *p);

#endif
