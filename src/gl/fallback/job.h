/* What the steps of one draw on the CPU share. */
#ifndef GL_FALLBACK_JOB_H
#define GL_FALLBACK_JOB_H

#include "gl/draw/variant.h"
#include "gl/fallback/geometry.h"
#include "runtime/raster/raster.h"

/* Where one float of each shaded vertex comes from. */
struct column {
   enum {
      FROM_CONSTANT,
      FROM_ATTRIBUTE,
      FROM_WORD,
      FROM_OUTPUT,
      FROM_CLAMPED_OUTPUT,
      FROM_INTEGER_OUTPUT,
   } from;
   unsigned index; /* the attribute's component or word, or the kernel's row */
   float constant;
   bool follows_shade_model;
   bool is_flat;     /* whatever the shade model is */
   bool is_rounded;  /* as in struct arb_flat */
   bool is_gradient; /* it has the varying itself, until the triangles are known */
   enum arb_gradient_kind gradient_kind;
};

struct job {
   struct context *gl;
   const struct variant *variant;
   const struct executable *executable;
   struct cpu_stage *vertex, *fragment; /* either may be NULL */
   const struct settings *settings;
   struct repeats repeats;
   unsigned enables;   /* enum enable, as they apply to the CPU's stages */
   bool clamps_colors; /* of vertices */
   bool outlines;      /* polygons may be drawn as lines or points */
   struct geometry geometry;
   bool came_indexed;              /* with indices, or from a list of the host's */
   bool avoids_indices;            /* the host must get the primitives without any */
   const struct host_call *pixels; /* for a pixel rectangle */

   /* The layout of the shaded vertices. */
   struct column *columns;
   struct mesh mesh;                  /* its stride counts the columns */
   struct generic_arrays host_arrays; /* whose pointers are offsets in a vertex */
   unsigned clip_vertex;              /* 0 if any distances from the planes are the position's */
   bool has_shaded_distances;         /* they are gl_ClipDistance */
   unsigned sprite_coords;
   struct runs runs; /* that are to be drawn */

   struct raster_state raster_state;
   struct shading shading;
   bool needs_fragments; /* false if nothing can come of their values */
   bool has_drawn;
   bool may_give_up;
   unsigned missed_needs; /* with which the draw starts again, if it has given up */
};

#define JOB_SCRATCH(job, which, type, count) \
   SCRATCH_ARRAY(&(job)->gl->fallback.scratch[which], type, count)

/* Every result of false below means that memory ran out. */

/* Whether the CPU must know which pixels the primitives cover. */
static inline bool rasterises(const struct job *job)
{
   return job->fragment || job->variant->scratch_pass_count;
}

bool draw_runs(struct job *job);
/* Has the host draw a mesh, in the form that the variant needs. */
bool draw_as_needed(struct job *job, const struct mesh *mesh);
/* Runs `step` while the fragment stage has its uniforms and textures. */
bool with_fragment_stage(struct job *job, bool (*step)(struct job *job));

/* ---- vertices.c ---- */

/* The attributes that the draw reads, a bit each. */
uint32_t wanted_attributes(const struct job *job);
/* Starts the layout with what the rasteriser and the host need. */
bool lay_out_vertices(struct job *job);
/* Appends a component of the vertex stage's outputs, and returns its place. */
unsigned add_output_column(struct job *job, unsigned component);
/* Fills the mesh's vertices. */
bool shade_vertices(struct job *job);
/* Whether the host's rounding will give each flat value back. */
bool has_roundable_flats(const struct job *job);
/* Sets the raster position from the first. */
void send_shaded_position(const struct job *job);
/* Has the host draw a mesh of the job's layout, and of its vertices. */
void draw_shaded(const struct job *job, const struct mesh *mesh);
/* Likewise, but each primitive gets vertices of its own, which share its flat values. */
bool draw_apart(const struct job *job, const struct mesh *mesh);

/* ---- clipping.c, dashes.c and sprites.c: for a job whose positions are the CPU's ---- */

/* Whether the vertex lies beyond one of the user's planes. */
bool is_clipped(const struct mesh *mesh, const float *vertex);
/* These two replace the runs and the mesh's vertices. */
bool clip_to_planes(struct job *job);
bool cut_into_dashes(struct job *job);
bool draw_sprites(struct job *job);

/* ---- quads.c ---- */

/* Gives a mesh of filled quads the form in which the host cuts them as it would the program's. */
bool arrange_quads(struct job *job);

/* ---- gradients.c ---- */

/* Replaces a mesh of polygons, with its vertices. */
bool add_gradients(struct job *job);

/* ---- fragments.c ---- */

/* Fills in the raster state and the shading, and adds the varyings to the layout. */
bool prepare_fragments(struct job *job);
/* Shades the mesh's fragments, and has the host draw it with them. */
bool draw_fragments(struct job *job);
/* The primitives that the rasteriser has put in a peel. */
bool find_peel_mesh(const struct job *job, unsigned peel, struct mesh *mesh);

/* ---- passes.c ---- */

/* False too if it gives up. */
bool draw_peel_in_passes(struct job *job, unsigned peel);

/* ---- copy.c ---- */

/* Whether the fragments do no more than replace pixels, and may be enough to be worth copying. */
bool may_copy_fragments(const struct job *job, struct box extent);
/* With the rows and channels in the order that the framebuffer is likely to have. */
struct shading laid_out_like_target(const struct job *job);
/* Puts a part of the image that was just handed over into the framebuffer. */
void copy_fragments(const struct context *gl, const struct shading *shading, struct box extent,
                    struct box part);

/* ---- raster_state.c ---- */

/* Its bounds may be of any size. */
void read_raster_state(struct job *job);
/* From the viewport that the state has, and the host's scissor. */
void find_bounds(const struct job *job, struct raster_state *state, float margin);

/* ---- pixels.c ---- */

struct fragment_input pixel_input(const struct job *job, unsigned component);
bool draw_pixels_on_cpu(struct job *job);

#endif
