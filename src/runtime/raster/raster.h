/*
 * Shades the fragments of a mesh into images, for another rasteriser to draw the mesh with.
 *
 * An image holds one fragment a pixel, so the primitives are sorted into peels. Those of a peel
 * do not overlap, and drawing the peels in turn keeps the order of the fragments at every pixel.
 * As two rasterisers never quite agree, a primitive is also shaded in a fringe around it, wherever
 * no fragment of its peel lies.
 *
 *    raster_set_up(); raster_shade(), and for each peel that it gives: raster_peel_corners()
 */
#ifndef RUNTIME_RASTER_RASTER_H
#define RUNTIME_RASTER_RASTER_H

#include "runtime/kernel.h"
#include "runtime/raster/box.h"
#include "runtime/raster/mesh.h"

enum { RASTER_MAX_SIZE = 2048, RASTER_ALIGNMENT = 4 };

enum face { FACE_FRONT, FACE_BACK, FACE_COUNT };
/* In the order of GL_POINT, GL_LINE and GL_FILL. */
enum polygon_mode { POLYGON_POINT, POLYGON_LINE, POLYGON_FILL, POLYGON_MODE_COUNT };

/* Which of the fragments at a pixel can show. If only one, just rivals (rivals.h) need peels. */
enum visible {
   VISIBLE_ALL,
   VISIBLE_LAST,
   VISIBLE_FIRST_NEAREST,
   VISIBLE_LAST_NEAREST,
   VISIBLE_FIRST_FARTHEST,
   VISIBLE_LAST_FARTHEST,
};

struct raster_state {
   struct box bounds; /* at most RASTER_MAX_SIZE each way, from multiples of RASTER_ALIGNMENT */
   float viewport_centre[3], viewport_scale[3];
   unsigned depth_bits;
   enum visible visible;
   bool is_smooth; /* a primitive also has a share in pixels whose centres it misses */
   float fringe;   /* how far a polygon's edge may lie from where it is found here, in pixels */

   bool front_is_clockwise, culls[FACE_COUNT];
   enum polygon_mode polygon_modes[FACE_COUNT];
   bool offsets[POLYGON_MODE_COUNT];
   float offset_factor, offset_units;

   float line_width;
   float point_size, point_size_range[2];
   /* Sizes are not rounded, and a line is a rectangle: sprites, smoothing and multisampling. */
   bool exact_lines, exact_points;
   bool sprite_origin_lower_left;
};

/* Where a row of a fragment kernel's inputs comes from. */
struct fragment_input {
   enum fragment_source {
      SOURCE_CONSTANT,
      SOURCE_SMOOTH,
      SOURCE_FLAT,
      SOURCE_WINDOW, /* a component of gl_FragCoord */
      SOURCE_SPRITE, /* a component of (s, t, 0, 1) */
      SOURCE_FACING,
      SOURCE_PICTURE, /* a component of the picture, at the place that a vertex has at `offsets` */
   } source;
   bool sprite_on_points; /* the source is SOURCE_SPRITE where a point is drawn */
   unsigned component;
   unsigned offsets[FACE_COUNT]; /* in a vertex */
   float constant;
};

enum image_format {
   IMAGE_RGBA8,
   IMAGE_RGBA32F,
   /* A 32-bit word: the depth times 2^24, or all ones if discarded. Its rows are those two. */
   IMAGE_DEPTH_AND_DISCARD,
};

enum { RASTER_MAX_IMAGES = MAX_DRAW_BUFFERS + 1 };

struct shading {
   struct binding *binding;
   bool uses_quads;
   const struct fragment_input *inputs;
   unsigned input_count;
   bool has_other_inputs; /* which may differ wherever two primitives do not share a corner */
   struct image {
      enum image_format format;
      int rows[4]; /* of the kernel's outputs; -1 gives zero */
   } images[RASTER_MAX_IMAGES];
   unsigned image_count;
   bool top_down; /* the images are upside down within the extent */
   /* The colours of a pixel rectangle. */
   struct picture {
      const float (*colors)[4];
      int width, height;
   } picture;
};

struct shaded_peel {
   unsigned index;
   bool is_complete;                      /* or else more boxes of it will follow */
   const void *pixels[RASTER_MAX_IMAGES]; /* from the corner of the extent */
   unsigned row_length;
   const struct box *boxes; /* the parts that were written, counted from that corner */
   unsigned box_count;
   /* The rectangle that the fragments make up, for any rasteriser; or else it is empty. */
   struct box filled;
};

struct raster;

/* NULL if memory ran out, which is also what false means below. */
struct raster *raster_create(void);
/* Accepts NULL. */
void raster_free(struct raster *raster);

/* Clips, culls and sorts. The arguments must stay until the last peel is done. */
bool raster_set_up(struct raster *raster, const struct mesh *mesh, const struct raster_state *state,
                   const struct shading *shading);
/* Zero if nothing lies within the bounds. Shading the first peel may add to them. */
unsigned raster_peel_count(const struct raster *raster);
/* The part of the bounds that the peels lie in. */
struct box raster_extent(const struct raster *raster);
/* That in which one of them lies. */
struct box raster_peel_extent(const struct raster *raster, unsigned peel);

/*
 * Gives `take` each peel in turn, a large one in parts, while other threads shade what comes next.
 * It stops if that returns false. There must be a peel.
 */
bool raster_shade(struct raster *raster, const struct shading *shading,
                  bool (*take)(void *data, const struct shaded_peel *peel), void *data);
/* The peel's primitives, as indices for mesh_separate_topology(). NULL if memory ran out. */
const uint32_t *raster_peel_corners(struct raster *raster, unsigned peel, unsigned *count);

#endif
