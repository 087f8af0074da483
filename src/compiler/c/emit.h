/* Prints a plan as C with vector types, for GCC or Clang. */
#ifndef COMPILER_C_EMIT_H
#define COMPILER_C_EMIT_H

#include "compiler/simd/plan.h"

/* What must come before the functions. It picks its vectors by the C compiler's target. */
extern const char c_prelude[];

/* Adds `void NAME(struct batch *)`. Only numbers come from the shader, never its text. */
void c_emit_function(struct text *text, const struct plan *plan, const char *name);
/* Dumps that function, if the trace asks for it. */
void c_trace(struct compiler *c, enum arbsl_stage stage, const struct plan *plan);

/* What must come before a preshader, after <float.h>, <math.h> and <stdint.h>. */
extern const char c_preshader_prelude[];

/* Adds `void NAME_parameters(uniforms, state, cells)`, which does as preshader_run() does. */
void c_emit_preshader(struct text *text, const struct preshader *preshader, const char *name);

#endif
