/* How one executable draws under one set of conditions, and the cache of those ways. */
#ifndef GL_DRAW_VARIANT_H
#define GL_DRAW_VARIANT_H

#include "compiler/arb/part.h"
#include "gl/context.h"
#include "gl/draw/fixed_vertex.h"
#include "gl/draw/internal_shader.h"
#include "gl/draw/own_vertex.h"
#include "gl/draw/sampling.h"
#include "gl/draw/steadiness.h"
#include "gl/fallback/handover.h"
#include "gl/fallback/stage.h"

/* What a draw needs of the CPU, even if the host could run the shaders. split.c says why. */
enum need {
   NEED_FLAT_COLORS,
   NEED_SMOOTH_COLORS,
   NEED_SAMPLING,
   NEED_FACING,
   NEED_DASHES,
   NEED_QUADS,
   NEED_PRIMITIVES,
   NEED_FIRST_ALPHA,
   NEED_LEVELS,
   NEED_DERIVATIVES,
   NEED_EXACT_FLATS,
   /* These three are about a fragment stage that takes several passes. */
   NEED_SORTING,
   NEED_NO_SCRATCH,
   NEED_FEW_DRAWS,
   NEED_COUNT
};

/* Compared as bytes, so it has no padding. */
struct variant_key {
   /* These go into arbsl_arb_options. */
   uint8_t clip_planes, sprite_coords;
   bool flip_sprites, two_sided, no_point_size;

   uint8_t internal_shader; /* enum internal_shader */
   struct fixed_vertex_state fixed;
   uint8_t left_out; /* enum arb_part: the stages that the draw does not reach */
   bool has_float_targets;
   bool clips_geometry; /* killing the fragments beyond a plane is impossible, or not enough */
   bool one_sided;      /* on a host where back colours then take texture coordinates */
   bool pins_nothing;   /* it must serve any values of the uniforms */
   uint64_t own_vertex; /* as identify_own_vertex() gives it */
   uint64_t restless;   /* as find_restless() gives it; the cache alone sets it */
   struct wrapped_units wrapped;
   uint16_t only_color;                     /* as in struct arb_request */
   uint16_t alpha_function;                 /* for NEED_FIRST_ALPHA */
   uint32_t needs;                          /* a bit for each enum need */
   uint32_t mipmapped_units, blended_units; /* as in struct arb_request */
   uint32_t filtered_units;                 /* likewise */
   uint32_t formed_units;
   struct arb_lookup_form forms[ARB_FORMED_UNITS]; /* they count only if there are any */
};

static inline size_t key_size(const struct variant_key *key)
{
   return key->formed_units ? sizeof *key : offsetof(struct variant_key, forms);
}

struct variant_stage {
   struct host_program program;
   const struct arbsl_arb_stage *code; /* NULL for a text that is not the compiler's */
   size_t pass;                        /* of the fragment stage */
   GLfloat (*workspace)[4];
   GLfloat (*sent)[4];    /* the host's local parameters, unless the program is shared */
   struct cpu_stage *cpu; /* NULL if the host does all of the stage */
};

struct variant {
   struct variant_key key;
   /* It holds only while these uniforms keep their values. */
   struct pin {
      unsigned index;
      union arbsl_scalar value;
   } * pins;
   size_t pin_count;
   struct own_vertex *own_vertex; /* for that internal shader */
   bool loaded; /* a variant that failed stays in the cache, so as not to be tried again */

   struct arbsl_arb_code *code;
   struct variant_stage stages[ARBSL_STAGE_COUNT];
   /* Those that come before the fragment stage's last. */
   struct variant_stage *scratch_passes;
   size_t scratch_pass_count;
   bool only_sorts;              /* the CPU's vertex stage gives the host nothing */
   unsigned turns_on, turns_off; /* enum enable */
   unsigned coord_replace;
   bool clips_on_cpu;
   unsigned sprite_attribute; /* that has the coordinates of the quads; else 0 */
   bool reads_colors;         /* in a fragment program that has the shader's code */
   struct generic_map generics;
   uint64_t sent_changes; /* the executable's count when the host got its uniforms */

   const struct arb_passed_outputs *passed;
   struct handed_outputs handed;
};

/* What the variants in one cache have in common. */
struct variant_family {
   struct cpu_stage *cpu[ARBSL_STAGE_COUNT]; /* of the executable's own shaders, once needed */
   bool reported_fallback[ARBSL_STAGE_COUNT], reported_passes, reported_refusal;
   struct steadiness steadiness;
};

static inline bool uses_cpu(const struct variant *variant)
{
   return variant->stages[ARBSL_STAGE_VERTEX].cpu || variant->stages[ARBSL_STAGE_FRAGMENT].cpu;
}

static inline bool has_gradients(const struct variant *variant)
{
   return variant->passed->gradients.count;
}

static inline bool has_flats(const struct variant *variant)
{
   return variant->passed->flats.count;
}

static inline bool rounds_flats(const struct variant *variant)
{
   bool rounds = false;
   for (unsigned i = 0; i < variant->passed->flats.count; i++)
      rounds |= variant->passed->flats.list[i].is_rounded;
   return rounds;
}

static inline bool variant_needs(const struct variant *variant, enum need need)
{
   return variant->key.needs >> need & 1;
}

static inline bool pins_hold(const struct variant *variant, const struct executable *executable)
{
   for (size_t i = 0; i < variant->pin_count; i++)
      if (variant->pins[i].value.u != executable->values[variant->pins[i].index].u)
         return false;
   return true;
}

/* ---- variant.c ---- */

/* NULL if memory ran out. */
struct variant *make_variant(struct context *gl, const struct executable *executable,
                             const struct variant_key *key, struct variant_family *family);
/* The host's programs are deleted too if a context of the share group is current. */
void free_variant(struct variant *variant, bool context_current);
/* Says, once for a family, why the current program cannot draw. */
void report_refusal(struct context *gl, struct variant_family *family, const char *reason);

/* ---- variant_cache.c ---- */

/* A variant that is loaded, or NULL with the GL error set. */
struct variant *find_variant(struct context *gl, struct executable *executable,
                             const struct variant_key *key);
/* An executable may go with no context current, so its variants wait in their share group. */
void retire_variants(struct variant_cache *first);
void free_retired_variants(struct share_group *group, bool context_current);

/* ---- parameters.c ---- */

/* Brings the local parameters up to date. The variant's programs are bound. */
void send_parameters(struct context *gl, struct variant *variant,
                     const struct executable *executable);

#endif
