/*
 * What the files split*.c share. They take passes off the front of a fragment graph, one cut at a
 * time. A cut is a set of values that go to scratch targets. In what is left of the graph, lookups
 * in those targets stand for the values, and whatever else both sides need is computed by both.
 */
#ifndef COMPILER_ARB_SPLIT_H
#define COMPILER_ARB_SPLIT_H

#include "compiler/arb/backend.h"

/* ---- split_encoding.c: how a value is kept in the channels of a scratch target ---- */

enum encoding {
   ENCODING_PLAIN, /* in a float target */
   ENCODING_WHOLE, /* one of up to 256 whole numbers in a row */
   ENCODING_BYTE,  /* as a fraction of its range */
   ENCODING_WORD,  /* likewise, in two bytes */
   ENCODING_CLOSE, /* a float that may lose its last three bits */
   ENCODING_EXACT,
   ENCODING_COUNT,
};

struct encoding_info {
   unsigned channels;
   float write_work, read_work; /* in instructions, which serve all such values in one target */
   /* Of floats within the range. New values go in the graph's row, and in those after it. */
   void (*write)(struct ssa_graph *g, struct ssa_value *x, struct ssa_range range,
                 struct ssa_value **channels);
   struct ssa_value *(*read)(struct ssa_graph *g, value_list channels, struct ssa_range range);
};

extern const struct encoding_info encodings[ENCODING_COUNT];

/* ---- split_precision.c: what may be saved, and how precisely ---- */

/* How far a colour may yet be off, in each channel, through all the rounding of saved values. */
struct error_budget {
   float left[4];
};

struct value_needs {
   bool must_stay; /* in the pass of its readers */
   bool must_be_exact;
   uint32_t steered_units; /* those whose level of detail depends on it; bit 31 has the rest too */
   float gains[4];         /* the most that each channel of a colour moves, if it moves by 1 */
};

struct error_budget whole_error_budget(void);
/* By id. For 8-bit targets it also narrows the ranges of the graph's values. */
const struct value_needs *find_value_needs(const struct translation *t, struct ssa_graph *g);
/* The shortest that will do. Takes its error from the budget. */
enum encoding choose_encoding(const struct translation *t, const struct ssa_value *v,
                              const struct value_needs *needs, struct error_budget *budget);

/* ---- split_nodes.c: the graph as instructions, roughly ---- */

struct node;
typedef VECTOR(struct node *) node_list;

/* One step of a vector operation, a lookup, or a whole loop. */
struct node {
   struct ssa_value *values[4];
   unsigned value_count;
   node_list operands;
   unsigned reader_count; /* the outputs count as one */
   unsigned index;        /* in the order of the list */
   unsigned height, phase;
   float work;              /* in native instructions */
   int sampler;             /* the index of a lookup's among the uniforms; else -1 */
   unsigned level;          /* enum arb_level */
   bool has_own_coordinate; /* a lookup that has to wait for arithmetic */
   bool is_output;

   /* What saving it takes, unless it must stay. */
   bool must_stay;
   unsigned channels;
   uint8_t pieces[5]; /* how many runs of so many channels */
   float write_work, read_work;
};

/* What is left of a fragment stage. */
struct remainder {
   struct translation *t;
   struct ssa_graph *g;
   unsigned last_load_origin; /* values up to this origin only read what was saved */
   struct error_budget budget;
   const struct value_needs *needs;
   float unit_work; /* what reading a target costs beyond its lookup, by taking up a texture unit */
   node_list nodes; /* depth first from the outputs, so each comes after its operands */
};

/* Scratch target n has the sampler with this index, plus n. */
static inline unsigned first_scratch_sampler(const struct translation *t)
{
   return t->program->uniform_count;
}

/* Fills in those of its fields that follow `budget`. */
void find_nodes(struct remainder *r);

/* ---- split_cut.c: where to cut ---- */

/* What some nodes take of a pass, or what a pass has room for. */
struct load {
   float work;
   unsigned phases, lookups, late_lookups, units;
   bool mixes_levels; /* of one texture, which no pass can */
};

struct cut {
   node_list nodes;  /* empty if none was found */
   struct load load; /* of each pass that saves them */
   float score;
};

struct cut_goal {
   struct load room;
   unsigned buffers; /* the targets of one pass */
   float relief;     /* the remainder need not lose more work than this */
};

struct load measure_remainder(const struct remainder *r);
bool load_fits(struct load load, struct load room);
struct cut find_cut(const struct remainder *r, const struct cut_goal *goal);

/* ---- split_graphs.c: making a cut ---- */

struct saved_value {
   struct ssa_value *value;
   enum encoding encoding;
   unsigned target, channel; /* targets are numbered as they come, and none is used again */
};

struct saving {
   VECTOR(struct saved_value) values;
   unsigned first_target, target_count;
   struct error_budget budget; /* what it leaves */
};

struct saving plan_saving(const struct remainder *r, const struct cut *cut, unsigned first_target);
/* The graph of a pass that draws to `count` of the targets, from `first` on. */
struct ssa_graph *make_saving_graph(const struct remainder *r, const struct saving *saving,
                                    unsigned first, unsigned count);
/* Replaces the remainder's graph by one that reads the saved values. */
void load_saved_values(struct remainder *r, const struct saving *saving);
/* The graph with gl_FragData[buffer] as its one colour. */
struct ssa_graph *make_buffer_graph(const struct remainder *r, unsigned buffer);

#endif
