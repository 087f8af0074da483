/* What the files that make a variant share: split.c chooses, and variant.c loads. */
#ifndef GL_DRAW_BUILDER_H
#define GL_DRAW_BUILDER_H

#include "gl/draw/clip_vertex.h"
#include "gl/draw/variant.h"

enum { VERTEX = 1 << ARBSL_STAGE_VERTEX, FRAGMENT = 1 << ARBSL_STAGE_FRAGMENT, REASON_SIZE = 512 };
enum {
   PASS_ALL = ARB_PART_PASS_VARYINGS | ARB_PART_PASS_POSITION,
   ONLY_POSITION = ARB_PART_NO_FRAGMENT | ARB_PART_NO_VARYINGS,
   ONLY_DEPTH = ARB_PART_ONLY_DEPTH,
};

/* Beyond this many refusals of one variant's texts, the time is better spent on the CPU. */
enum { MOST_REFUSALS = 24 };
/* Likewise for the passes of a fragment stage. */
enum { MOST_PASSES = 16 };

struct split {
   unsigned cpu_stages;
   unsigned part; /* enum arb_part */
};

/* Who clips to the user's planes. */
enum clipper { CLIPPER_HOST, CLIPPER_PROGRAMS, CLIPPER_CPU };

struct builder {
   struct context *gl;
   const struct executable *executable;
   struct variant_family *family;
   struct variant *variant;
   struct arbsl_program *fixed_vertex;
   const struct arbsl_program *internal_shader; /* that, or the variant's own_vertex, or NULL */
   unsigned clip_planes;                        /* those that gl_ClipVertex is held against */
   enum clip_vertex clip_vertex;
   bool takes_position;               /* the CPU must */
   unsigned stages;                   /* those that the draw runs GLSL for */
   union arbsl_scalar *spread_values; /* with the spare unit; NULL if there is none */
   unsigned failed;                   /* those that the host cannot do all of */
   char reasons[ARBSL_STAGE_COUNT][REASON_SIZE], last_reason[REASON_SIZE];
   bool out_of_memory;

   struct arb_request request;
   bool may_retry; /* the split has just failed by a text that it had not come to before */
   /* By the driver, which is not asked twice. */
   uint64_t refused_texts[MOST_REFUSALS];
   unsigned refused_parts[MOST_REFUSALS]; /* of the last split that came to each */
   size_t refused_count;
   char objections[ARBSL_STAGE_COUNT][REASON_SIZE]; /* its last ones */
};

/* ---- split.c ---- */

/* Loads the variant with the first split that fits, if any does. */
void choose_split(struct builder *b);
enum clipper find_clipper(const struct builder *b, struct split split);

/* ---- variant.c ---- */

/* Notes that the host cannot do all of the stage, and returns false. */
bool give_up_stage(struct builder *b, enum arbsl_stage stage, const char *reason);
/* Whether the compiler finds that the split fits. Nothing is loaded. */
bool may_fit(struct builder *b, struct split split);
bool try_split(struct builder *b, struct split split);

#endif
