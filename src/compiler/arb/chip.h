/* Cost models: how the code that a chip runs differs from the text that its driver is given. */
#ifndef COMPILER_ARB_CHIP_H
#define COMPILER_ARB_CHIP_H

#include <arbsl/arb.h>

#include "compiler/arb/instructions.h"

/* What the driver adds for some feature of a program. */
struct arb_surcharge {
   uint8_t instructions, parameters, coordinate_sets;
};

/* The vertex or the fragment processor of a family. All zero is one that runs the text as it is. */
struct arb_unit {
   bool is_modelled;
   uint8_t expansions[ARB_OPCODE_COUNT]; /* the native instructions beyond the first */

   /*
    * The driver forgets the text's registers. Each instruction's results become a vector of their
    * own, from x on, so an operand that draws on several instructions may need moves. It joins
    * instructions that have the same sources, and spells a test out before each CMP and KIL.
    */
   bool rebuilds_vectors;

   /* Those that are free in x, y and z, up to a NULL; any other needs moves. NULL: all are free. */
   const char *const *swizzles;
   bool reads_one_parameter, reads_one_input; /* in an instruction; each further one needs a move */
   bool spells_units;                         /* 0, 1 and -1 need no parameter */
   bool has_abs;                              /* as a modifier of operands */
   bool presubtracts;                         /* an operand may be a + b, a - b or 1 - a */
   bool scales_results;                       /* by 2, 4 or 8, or their reciprocals */
   bool issues_pairs;                         /* an RGB and an alpha instruction together */
   bool dots_pairs;                           /* a DP3 with a lane of zeros is one instruction */
   bool has_short_floats;                     /* of 24 bits */
   bool lacks_floats;                         /* texels and colours are all within [0, 1] */

   bool inlines_literals; /* each then takes the place of a register in its instruction */
   bool copies_dots;      /* into a vector, where other drivers have them written in place */
   bool dots_spoil_w;     /* in a long program the driver fails on one that writes w alone */

   bool needs_plain_coordinates; /* one that is swizzled, negated or constant needs a move */
   bool keeps_order;             /* ... which stays next to its lookup, and opens an indirection */
   uint8_t lookup_group;         /* the driver starts a phase once so many lookups are ready */

   struct arb_surcharge position, fog;              /* for reading that input */
   struct arb_surcharge depth;                      /* for writing it */
   struct arb_surcharge shadow, rectangle, wrapped; /* instructions for each such lookup */
   uint8_t reserved_temporaries;
   /* Where the driver really has other limits than it reports; zero elsewhere. */
   uint8_t limits[ARBSL_ARB_RESOURCE_COUNT];

   /* How far the estimates may be too low, for where the driver gives no verdict. */
   uint8_t margins[ARBSL_ARB_RESOURCE_COUNT], margin_percents[ARBSL_ARB_RESOURCE_COUNT];
};

struct arbsl_arb_chip {
   const struct arb_unit *units[ARBSL_STAGE_COUNT]; /* NULL for a stage that runs on the CPU */
};

extern const struct arbsl_arb_chip arb_r300, arb_r500, arb_i915, arb_gma, arb_nv30, arb_nv40;

#endif
