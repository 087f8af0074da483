/* What a stage reads and writes when it runs on the CPU. */
#ifndef COMPILER_SIMD_SIGNATURE_H
#define COMPILER_SIMD_SIGNATURE_H

#include <arbsl/arbsl.h>

#include "util/vector.h"

struct state_component {
   uint16_t uniform; /* enum state_uniform */
   uint16_t offset;  /* among its floats: elements, fields and columns follow without gaps */
};

struct sampler_use {
   unsigned uniform; /* the index of the uniform value that holds its texture unit */
   enum arbsl_texture_target target;
};

struct signature {
   /*
    * Components, numbered as in interface.h, in rising order. Each has its variable's type;
    * VARYING_FRONT_FACING and FRAGMENT_DISCARD are the integers 0 and 1. An output that the
    * shader never writes is not listed. Those of a fragment that was discarded hold any bits.
    */
   VECTOR(unsigned) inputs, outputs;
   VECTOR(struct state_component) state;
   VECTOR(struct sampler_use) samplers;
   /* A lane looks at the others of its quad, for a derivative or for a level of detail. */
   bool uses_quads;
   bool has_derivatives; /* so it does that whatever the samplers are like */
};

/* The row of an input or of an output; -1 if it has none. */
int signature_input(const struct signature *signature, unsigned component);
int signature_output(const struct signature *signature, unsigned component);

#endif
