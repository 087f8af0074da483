/* Translating the part of a program that stays on the GPU while the CPU does the rest. */
#ifndef COMPILER_ARB_PART_H
#define COMPILER_ARB_PART_H

#include <arbsl/arb.h>

#include "compiler/interface.h"

/* Bits, which may be combined. */
enum arb_part {
   ARB_PART_WHOLE = 0,
   /* The vertex program reads from attributes what the vertex stage computes: gl_Position ... */
   ARB_PART_PASS_POSITION = 1 << 0,
   /* ... and all its other outputs. */
   ARB_PART_PASS_VARYINGS = 1 << 1,
   /* As if the program had no fragment shader. */
   ARB_PART_NO_FRAGMENT = 1 << 2,
   /*
    * With the last: the only results are the position, the point size, and the distance from each
    * clip plane n, in component n % 4 of texture coordinate n / 4.
    */
   ARB_PART_NO_VARYINGS = 1 << 3,
   /* For a pixel rectangle: as if there were no vertex shader, and all fragments face front. */
   ARB_PART_NO_VERTEX = 1 << 4,
   /* The fragment program writes just the depth, and discards only to clip. */
   ARB_PART_ONLY_DEPTH = 1 << 5,
   /* With ARB_PART_PASS_VARYINGS: but for those that are invariant, or that the depth reads. */
   ARB_PART_KEEP_INVARIANTS = 1 << 6,
   /* It passes nothing, but the CPU feeds it the attributes, and finds the vertices too. */
   ARB_PART_SORTED = 1 << 7,
};

/*
 * A varying v is a / b, where b is 1 / w and both are linear in the window. Along an axis it
 * changes by (a' - v b') w, and both of those factors interpolate as v does.
 */
enum arb_gradient_kind { ARB_GRADIENT_X, ARB_GRADIENT_Y, ARB_GRADIENT_FACTOR };

/* Slots that follow the vertex stage's own outputs. The CPU fills them for each triangle. */
struct arb_gradients {
   unsigned first_slot, count;
   struct arb_gradient {
      unsigned slot; /* of the varying */
      enum arb_gradient_kind kind;
   } list[2 * MAX_TEXTURE_COORDS];
};

/* Output components of the vertex stage that all corners of a primitive take from one of them. */
struct arb_flats {
   unsigned count;
   struct arb_flat {
      unsigned component;
      bool is_integer; /* it is passed as a float all the same */
      bool is_rounded; /* so it has to be a whole number, of at most ARB_LARGEST_FLAT */
   } list[4 * (MAX_TEXTURE_COORDS + 4)];
};

/* With an R300's 16 bits of mantissa, an error of a few last bits is then less than a half. */
enum { ARB_LARGEST_FLAT = 1 << 13 };

/* NULL if it is not among them. */
const struct arb_flat *arb_find_flat(const struct arb_flats *flats, unsigned component);

/* A vertex program that the CPU feeds reads only vertex.attrib[n]. This says what goes in each. */
struct arb_passed_outputs {
   /* 0 for none, or else 1 + the attribute_slot that it stands for. */
   unsigned attributes[MAX_GENERIC_ATTRIBUTES];
   /* 0 for nothing, or else 1 + the number of an output component of the vertex stage. */
   unsigned components[MAX_GENERIC_ATTRIBUTES][4];
   struct arb_gradients gradients;
   struct arb_flats flats;
};

enum { ARB_FORMED_UNITS = 32 };

enum { ARB_HIGHEST_LEVEL = 16 };

/* What a pass must find in a texture. */
enum arb_level {
   ARB_ANY_LEVEL,
   ARB_MAGNIFIED,
   ARB_MINIFIED,                                          /* + n: level n, and no other */
   ARB_UNFILTERED = ARB_MINIFIED + ARB_HIGHEST_LEVEL + 1, /* likewise, with the nearest texel */
};

/* What the program does to a coordinate of a padded image, and what the padding must hold. */
enum arb_wrap {
   ARB_WRAP_BY_HOST, /* nothing: copies of the last texel, or the border colour */
   ARB_WRAP_REPEAT,  /* a copy of the first texel */
   ARB_WRAP_MIRROR,  /* a copy of the last texel */
   ARB_WRAP_CLAMP,   /* as GL_CLAMP does: the border colour */
};

/*
 * A coordinate that the program wraps jumps or stands still, so the host misjudges the scale. So
 * where one filter is GL_NEAREST and the other is not, the host filters linearly, and the program
 * chooses.
 */
enum arb_filters { ARB_FILTERS_BY_HOST, ARB_NEAREST_IF_MAGNIFIED, ARB_NEAREST_IF_MINIFIED };

/* What a program does around each lookup on a unit. All zero is a plain one. Compared as bytes. */
struct arb_lookup_form {
   /* The image lies in the lower corner of the host's, which is 2D in place of a rectangle. */
   bool is_padded;
   uint8_t
      wraps[3]; /* enum arb_wrap; for a padded image that is not a cube, or filtered comparisons */
   uint8_t filters; /* enum arb_filters */
   bool decodes_srgb;
   /* For a shadow sampler on a host without ARBSL_ARB_HAS_SHADOW. The depth is the texel's red. */
   uint8_t compare;    /* enum arbsl_compare */
   uint8_t depth_mode; /* enum arbsl_depth_mode */
   bool filters_comparisons;
};

static inline bool arb_wraps_in_program(const struct arb_lookup_form *form)
{
   return form->wraps[0] || form->wraps[1] || form->wraps[2];
}

/* The kind of state input that forms read their sizes from. The public API never yields it. */
#define ARB_STATE_TEXTURE ((enum arbsl_arb_state)(ARBSL_STATE_SCRATCH_SCALE + 1))

/* Likewise: the size of the base level on unit `index`, and its reciprocal. */
#define ARB_STATE_TEXTURE_SIZE ((enum arbsl_arb_state)(ARB_STATE_TEXTURE + 1))
#define ARB_STATE_TEXEL_SIZE ((enum arbsl_arb_state)(ARB_STATE_TEXTURE + 2))

/* The unit that the `index` of an ARB_STATE_TEXTURE is about. */
unsigned arb_texture_state_unit(unsigned index);
/* Its value, from the sizes of the image and of the host's. An axis that is not used has 1. */
void arb_texture_state(unsigned index, enum arbsl_texture_target target, const int size[3],
                       const int host_size[3], float value[4]);

/* What the layer knows beyond the public options. */
struct arb_request {
   unsigned part; /* enum arb_part */
   /*
    * How many texts of each stage the driver has refused. The translation is the next one that
    * may fit, and fails when none is left.
    */
   unsigned refusals[ARBSL_STAGE_COUNT];
   /* The hash_bytes() of each text of a pass that it has refused. No pass will have one of them. */
   const uint64_t *refused_texts;
   size_t refused_text_count;
   /* No texture that the program samples holds a value outside [0, 1]. 8-bit passes need that. */
   bool has_unit_texels;
   /* The layer can choose a texture's level for a pass, and supply gradients and flat values. */
   bool has_help;
   /* The level of detail matters on these units; on the second it blends two levels. */
   uint32_t mipmapped_units, blended_units;
   /* A lookup on these may give something other than one texel of the base level. */
   uint32_t filtered_units;
   /* The driver gives a verdict on each upload, so the cost model need keep no margin. */
   bool has_verdicts;
   /* Bit n: the driver adds code that repeats or mirrors the coordinates of texture unit n. */
   uint32_t wrapped_units;
   /* Another program with the same invariant position may have its fragments on the CPU. */
   bool may_meet_cpu;
   /* Unless it is 0: gl_FragData[only_color - 1] is the one colour that the program writes. */
   unsigned only_color;
   const struct arb_lookup_form *forms; /* NULL, or ARB_FORMED_UNITS of them, by unit */
   /* NULL, or by uniform index: the value keeps changing, so the text must not depend on it. */
   const bool *is_restless;
   /* In a stage, however many passes it has; 0 is no limit. */
   unsigned most_lookups, most_instructions;
};

struct arbsl_arb_code *arb_translate_part(const struct arbsl_program *program,
                                          const struct arbsl_arb_options *options,
                                          const struct arb_request *request);
/* Whether the last pass has a KIL, for `discard` or to clip, or writes the depth. No other does. */
bool arb_kills_or_writes_depth(const struct arbsl_arb_code *code);
/* Whether there is a pass that reads fragment.color or fragment.color.secondary. */
bool arb_reads_colors(const struct arbsl_arb_code *code);
/* A bit for each of the first 32 texture units of the program that some pass samples. */
uint32_t arb_sampled_units(const struct arbsl_arb_code *code);
/* Those on which the code gets the level of detail wrong, unless the request has them mipmapped. */
uint32_t arb_flat_units(const struct arbsl_arb_code *code);
/* Those on which it gets texelFetch() wrong, unless the request has them filtered. */
uint32_t arb_fetched_units(const struct arbsl_arb_code *code);
/* Those on which some pass needs a certain level. */
uint32_t arb_fixed_units(const struct arbsl_arb_code *code);
/* An enum arb_level for each of the first 32 units of the pass. */
const uint8_t *arb_get_levels(const struct arbsl_arb_code *code, size_t pass);
/* The unit of the program whose texture the pass has on that unit; -1 for a scratch target. */
int arb_find_source(const struct arbsl_arb_pass *pass, unsigned unit);
const struct arb_passed_outputs *arb_get_passed_outputs(const struct arbsl_arb_code *code);
/*
 * After a failure: the fragment stage if that cannot run on the GPU whatever feeds it (which too
 * many varyings also mean), or else the vertex stage.
 */
enum arbsl_stage arb_failed_stage(const struct arbsl_arb_code *code);

#endif
