/*
 * The built-in code generator: from a plan, and the state of its textures, to x86 machine code.
 *
 * The code keeps all that it needs in a frame, which the caller owns. So it holds no address, and
 * takes no more of the stack than a few saved registers do.
 */
#ifndef RUNTIME_X86_GENERATE_H
#define RUNTIME_X86_GENERATE_H

#include "compiler/simd/plan.h"
#include "runtime/sampler.h"
#include "runtime/x86/instructions.h"

/* Arguments come in registers. On Windows, the C compiler saves what its own convention keeps. */
#if defined(__x86_64__)
#define X86_CONVENTION __attribute__((sysv_abi))
#elif defined(__i386__)
#define X86_CONVENTION __attribute__((regparm(2)))
#else
#define X86_CONVENTION
#endif

/* The start of a frame. Vectors follow it. */
struct x86_frame {
   _Alignas(64) char *group_rows; /* the batch's, moved on to the first lane of the group at hand */
   int lanes_left;                /* from that lane on */
   /* Does the plan's step of that index for the group at hand, from and to the batch's rows. */
   X86_CONVENTION void (*call_out)(struct x86_frame *frame, unsigned step);
   unsigned iteration_limit, overrun_loop;
};

typedef X86_CONVENTION void x86_function(struct x86_frame *frame);

/* What the caller must put in the frame before the code's set-up. */
struct x86_given {
   enum x86_given_kind {
      GIVEN_CONSTANT,     /* `bits`, in each pair of lanes */
      GIVEN_PARAMETER,    /* the one that `bits` numbers, in each lane */
      GIVEN_UNIT_WORD,    /* the word that lies `bits` bytes into the units, in each lane */
      GIVEN_UNIT_POINTER, /* the pointer that lies there */
      GIVEN_PARAMETERS,   /* a pointer to them; a word after the last must be readable */
      GIVEN_LANE_NUMBERS, /* from `bits` up */
   } kind;
   uint64_t bits;
   uint32_t offset; /* in the frame */
};

enum sampler_way { SAMPLER_CALLED, SAMPLER_INCOMPLETE, SAMPLER_COMPILED };

/* All of a unit's state that shapes the code of its lookups. The rest is read from the unit. */
struct sampler_key {
   uint8_t way; /* enum sampler_way; the rest is zero unless they are compiled */
   uint8_t format, mag_filter, min_filter, mipmap, depth_mode;
   uint8_t folds[3];
   int8_t lows[3], highs[3]; /* twice those of struct wrapping */
   bool masks[3];
   bool has_echo, has_border, needs_lod, compares;
   uint8_t passes;
};

struct sampler_key x86_sampler_key(const struct unit *unit);

struct x86_code {
   const uint8_t *bytes; /* in the scratch arena */
   size_t size;
   /* Two functions: the set-up, once for a draw, starts at 0, and that for a batch here. */
   size_t batch_entry;
   unsigned group_lanes; /* those that run side by side */
   size_t frame_size;
   VECTOR(struct x86_given) givens;
};

/* `keys` has one for each of the plan's samplers, or is NULL for code that calls them all. */
struct x86_code x86_generate(struct compiler *c, struct x86_target target, const struct plan *plan,
                             const struct sampler_key *keys);

#endif
