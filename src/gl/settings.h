/*
 * The state of rasterisation and of the per-fragment operations. The program's commands go straight
 * to the host, which checks them. The layer reads an attribute group again after one that may have
 * changed it: generate/api.py says which those are. Whoever changes such state for a moment reads
 * it first, and puts it back from here.
 */
#ifndef GL_SETTINGS_H
#define GL_SETTINGS_H

#include <GL/gl.h>
#include <stdbool.h>
#include <stdint.h>

#include "runtime/raster/box.h"
#include "util/macros.h"

struct context;

struct settings {
   GLint viewport[4];
   GLfloat depth_range[2];
   GLboolean scissors;
   GLint scissor[4];

   GLint polygon_modes[2], culled_face, front_face;
   GLboolean culls, smooths_polygons, stipples_polygons;
   GLboolean offsets[3]; /* for points, lines and filled polygons */
   GLfloat offset_factor, offset_units;

   GLfloat line_width;
   GLboolean smooths_lines, stipples_lines;
   GLint stipple_pattern, stipple_repeat;

   GLfloat point_size, least_point_size, most_point_size;
   GLboolean smooths_points;

   GLint shade_model, vertex_color_clamping, fragment_color_clamping;
   GLboolean sums_colors, multisamples, covers_by_alpha;
   GLfloat zoom[2];

   GLboolean tests_alpha, tests_stencil, tests_depth, writes_depth;
   GLint alpha_function, depth_function;
   GLfloat alpha_reference;

   GLboolean color_mask[4], blends, applies_logic;
   GLint color_factors[2], alpha_factors[2]; /* of the source and the destination */
   GLint color_equation, alpha_equation;
};

struct settings_state {
   struct settings values;
   GLbitfield known; /* attribute groups */
   /* The host tells only of the first draw buffer, so the others may blend, and write any channel.
    */
   bool differ_by_buffer;
};

const struct settings *settings(struct context *gl);
/* The host has just been told so by the program. */
void note_enable(struct context *gl, GLenum capability, bool enabled);

/* A bit for each of red, green, blue and alpha. */
static inline unsigned written_channels(const struct settings *s)
{
   return s->color_mask[0] | s->color_mask[1] << 1 | s->color_mask[2] << 2 | s->color_mask[3] << 3;
}

/* Of a viewport or a scissor. */
static inline struct box box_of(const GLint box[4])
{
   return (struct box){box[0], box[1], (int)MIN2((int64_t)box[0] + box[2], INT32_MAX),
                       (int)MIN2((int64_t)box[1] + box[3], INT32_MAX)};
}

/* Whether the colours of vertices are clamped, for the framebuffer that is drawn to. */
bool clamps_vertex_colors(struct context *gl);

/* These change the host alone. */
void mask_channels(unsigned channels);
void restore_scissor(const struct settings *s);

#endif
