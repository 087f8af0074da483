/* Runs an assembled program, and follows each undefined value to where it ends up. */
#ifndef ASSEMBLER_MACHINE_H
#define ASSEMBLER_MACHINE_H

#include "numbers.h"

/* Fragments run as a quad: (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1). */
enum { LANES = 4 };

enum taint {
   UNDEFINED = 1 << 0, /* by the specifications of the assembly language */
   /*
    * From an operand outside a function's domain, or a derivative in a quad whose lanes have gone
    * different ways. The GLSL most likely did the same, and then has no defined result either.
    */
   DOUBTFUL = 1 << 1,
};

struct value {
   float at[4];
   uint8_t taints[4];
};

struct lookup {
   struct sampler_name sampler;
   float coordinates[3];
   bool has_gradients;
   float gradients[2][3];
   float lod; /* with gradients, a bias */
};

/* The caller fills the attributes, and reads the rest. */
struct invocation {
   struct value attributes[SLOT_COUNT], results[SLOT_COUNT];
   bool is_killed;
   uint8_t taint;     /* of a value that decided a branch or a KIL */
   const char *fault; /* why the program ended abnormally; NULL if it did not */
};

struct environment {
   const struct value *parameters; /* one for each of the assembly's */
   void (*sample)(const struct lookup *lookup, float *color);
   struct noise noise; /* for each result that had to be rounded */
};

void execute_assembly(const struct assembly *assembly, const struct environment *environment,
                      struct invocation *invocations, unsigned count);

/* Each component is tainted, and holds the garbage, which is zero at first. */
struct value undefined_register(void);
void set_garbage(float number);

#endif
