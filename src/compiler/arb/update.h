/* arbsl_arb_locals() for a caller that keeps the workspace, and knows which uniforms changed. */
#ifndef COMPILER_ARB_UPDATE_H
#define COMPILER_ARB_UPDATE_H

#include <arbsl/arb.h>

#include "compiler/index_range.h"

/* Returns the local parameters that may have changed. The code has the stage. */
struct index_range arb_update_locals(const struct arbsl_arb_code *code, enum arbsl_stage stage,
                                     const union arbsl_scalar *uniforms,
                                     const struct index_range *changed, unsigned changed_count,
                                     float (*workspace)[4]);
/* Likewise for a pass that it has. */
struct index_range arb_update_pass_locals(const struct arbsl_arb_code *code, size_t index,
                                          const union arbsl_scalar *uniforms,
                                          const struct index_range *changed, unsigned changed_count,
                                          float (*workspace)[4]);

#endif
