/* Interpolates the inputs of a batch of fragments. */
#include "runtime/raster/queue.h"

/* A piece starts at any lane. Its last vector spills into the next piece, which is filled later. */
typedef vfloat loose_vfloat __attribute__((aligned(sizeof(float))));
#define FROM_LANE(floats, lane) (*(loose_vfloat *)&(floats)[lane])

#define EACH_PIECE(piece, queue)                                                             \
   for (const struct piece *piece = (queue)->pieces, *end_ = (piece) + (queue)->piece_count; \
        (piece) < end_; (piece)++)
#define EACH_LANE_OF(lane, piece)                                               \
   for (size_t lane = (piece)->first, last_ = (piece)[1].first; (lane) < last_; \
        (lane) += VECTOR_LANES)

/* ---- Planes ---- */

/* A value that is linear in the window. */
struct plane {
   vfloat x, y, at_xy, per_x, per_y;
};

VECTOR_INLINE struct plane find_plane(const struct interpolants *shape, enum linear which)
{
   return (struct plane){splat(shape->x), splat(shape->y), splat(shape->at_xy[which]),
                         splat(shape->per_x[which]), splat(shape->per_y[which])};
}

/* What a row of blocks shares comes first, so that the compiler takes it out of the loop. */
VECTOR_INLINE vfloat on_plane(struct plane plane, vfloat xs, vfloat ys)
{
   return mad(plane.per_x, xs - plane.x, mad(plane.per_y, ys - plane.y, plane.at_xy));
}

/* One plane goes to one row. Or else two, each divided by a third, go to two rows. */
struct filling {
   float *rows[2];
   struct plane planes[2], divisor;
   bool divides;
};

VECTOR_INLINE void fill_vector(const struct filling *filling, size_t lane, vfloat xs, vfloat ys)
{
   vfloat scale = filling->divides ? 1 / on_plane(filling->divisor, xs, ys) : splat(1);
   FROM_LANE(filling->rows[0], lane) = on_plane(filling->planes[0], xs, ys) * scale;
   if (filling->divides)
      FROM_LANE(filling->rows[1], lane) = on_plane(filling->planes[1], xs, ys) * scale;
}

/* Returns the lane after it. */
VECTOR_INLINE size_t fill_run(const struct filling *filling, size_t lane, const struct run *run,
                              unsigned rows)
{
   vfloat xs = (to_float(LANE_X(lane_numbers())) + 0.5f) + run->x;
   const vfloat ys = (to_float(LANE_Y(lane_numbers())) + 0.5f) + run->y;
   for (size_t end = lane + (size_t)run->columns * rows * VECTOR_LANES; lane < end;) {
#pragma GCC unroll 2
      for (unsigned row = 0; row < rows; row++, lane += VECTOR_LANES)
         fill_vector(filling, lane, xs, row ? ys + (float)(row * BLOCK_HEIGHT) : ys);
      xs += (float)BLOCK_WIDTH;
   }
   return lane;
}

VECTOR_INLINE void fill_planes(const struct filling *filling, const struct queue *queue,
                               const struct piece *piece)
{
   if (!queue->run_count) {
      EACH_LANE_OF (lane, piece)
         fill_vector(filling, lane, FROM_LANE(queue->xs, lane), FROM_LANE(queue->ys, lane));
      return;
   }
   const struct run *run = &queue->runs[piece->first_run];
   for (size_t lane = piece->first, end = piece[1].first; lane < end; run++)
      lane = run->rows == 1 ? fill_run(filling, lane, run, 1)
                            : fill_run(filling, lane, run, STRIP_ROWS);
}

VECTOR_INLINE void fill_plane(float *row, const struct queue *queue, const struct piece *piece,
                              struct plane plane)
{
   fill_planes(&(struct filling){.rows = {row}, .planes = {plane}}, queue, piece);
}

/* ---- Inputs ---- */

typedef float loose_row[BATCH_LANES + VECTOR_LANES];

/* Of each lane of a shape with perspective, the shares of its last two vertices. */
struct weights {
   _Alignas(vfloat) loose_row of[2];
};

static void weigh(const struct queue *queue, struct weights *weights)
{
   EACH_PIECE (piece, queue)
      if (piece->shape->has_perspective)
         fill_planes(&(struct filling){.rows = {weights->of[0], weights->of[1]},
                                       .planes = {find_plane(piece->shape, LINEAR_WEIGHT_1),
                                                  find_plane(piece->shape, LINEAR_WEIGHT_2)},
                                       .divisor = find_plane(piece->shape, LINEAR_INVERSE_W),
                                       .divides = true},
                     queue, piece);
}

/* A value at a shape's first vertex, and what it gains towards the other two. */
struct slope {
   float start, gains[2];
};

VECTOR_INLINE struct slope find_slope(const float *floats, const struct interpolants *shape)
{
   float start = floats[shape->vertices[0]];
   return (struct slope){start,
                         {floats[shape->vertices[1]] - start, floats[shape->vertices[2]] - start}};
}

VECTOR_INLINE float gain_of(struct slope slope, const float *linears)
{
   return slope.gains[0] * linears[LINEAR_WEIGHT_1] + slope.gains[1] * linears[LINEAR_WEIGHT_2];
}

VECTOR_INLINE void fill_with(float *row, const struct piece *piece, vfloat value)
{
   EACH_LANE_OF (lane, piece)
      FROM_LANE(row, lane) = value;
}

VECTOR_INLINE void fill_smoothly(float *row, const struct queue *queue, const struct piece *piece,
                                 struct slope slope, const struct weights *weights)
{
   const struct interpolants *shape = piece->shape;
   if (slope.gains[0] == 0 && slope.gains[1] == 0) {
      fill_with(row, piece, splat(slope.start));
      return;
   }
   if (!shape->has_perspective) {
      fill_plane(row, queue, piece,
                 (struct plane){.x = splat(shape->x),
                                .y = splat(shape->y),
                                .at_xy = splat(slope.start + gain_of(slope, shape->at_xy)),
                                .per_x = splat(gain_of(slope, shape->per_x)),
                                .per_y = splat(gain_of(slope, shape->per_y))});
      return;
   }
   const vfloat start = splat(slope.start),
                gains[] = {splat(slope.gains[0]), splat(slope.gains[1])};
   EACH_LANE_OF (lane, piece)
      FROM_LANE(row, lane) = mad(FROM_LANE(weights->of[1], lane), gains[1],
                                 mad(FROM_LANE(weights->of[0], lane), gains[0], start));
}

/* The rarer inputs share one copy of those loops. */
static NOINLINE void fill_along(float *row, const struct queue *queue, const struct piece *piece,
                                const struct slope *slope, const struct weights *weights)
{
   fill_smoothly(row, queue, piece, *slope, weights);
}

static void fill_from_window(float *row, const struct queue *queue, const struct piece *piece,
                             unsigned component)
{
   fill_plane(row, queue, piece,
              component < 2
                 ? (struct plane){.per_x = splat(component == 0), .per_y = splat(component == 1)}
                 : find_plane(piece->shape, LINEAR_Z + component - 2));
}

static void fill_from_picture(float *row, const struct queue *queue, const struct piece *piece,
                              const float *floats, const struct weights *weights,
                              const struct picture *picture, unsigned component)
{
   loose_row places[2];
   for (unsigned i = 0; i < 2; i++) {
      struct slope slope = find_slope(floats + i, piece->shape);
      fill_along(places[i], queue, piece, &slope, weights);
   }
   EACH_LANE_OF (lane, piece) {
      vint x = to_int(clamp(FROM_LANE(places[0], lane), splat(0), splat(picture->width - 1)));
      vint y = to_int(clamp(FROM_LANE(places[1], lane), splat(0), splat(picture->height - 1)));
      FROM_LANE(row, lane) =
         (vfloat)gather((const int *)picture->colors + component, (y * picture->width + x) * 4);
   }
}

static NOINLINE void fill_piece(float *row, const struct canvas *canvas, const struct queue *queue,
                                const struct piece *piece, const struct fragment_input *input,
                                const struct weights *weights)
{
   static const struct slope sprite_slopes[] = {{.gains = {1, 0}}, {.gains = {0, 1}}};
   const struct interpolants *shape = piece->shape;
   const float *floats = canvas->mesh->vertices + input->offsets[shape->face];
   unsigned component = input->component;
   switch (input->sprite_on_points && shape->is_point ? SOURCE_SPRITE : input->source) {
   case SOURCE_CONSTANT:
      fill_with(row, piece, splat(input->constant));
      break;
   case SOURCE_SMOOTH:
      fill_along(row, queue, piece, (struct slope[]){find_slope(floats, shape)}, weights);
      break;
   case SOURCE_FLAT:
      fill_with(row, piece, splat(floats[shape->flat_vertex]));
      break;
   case SOURCE_WINDOW:
      fill_from_window(row, queue, piece, component);
      break;
   case SOURCE_SPRITE:
      if (component < 2)
         fill_along(row, queue, piece, &sprite_slopes[component], weights);
      else
         fill_with(row, piece, splat(component == 3));
      break;
   case SOURCE_FACING:
      fill_with(row, piece, (vfloat)splat_int(shape->face == FACE_FRONT));
      break;
   case SOURCE_PICTURE:
      fill_from_picture(row, queue, piece, floats, weights, &canvas->shading->picture, component);
      break;
   }
}

/* Row by row, since the last vector of one may spill into the next. */
void ISA_NAME(fill_inputs)(const struct canvas *canvas, struct queue *queue, union row *rows)
{
   if (!queue->run_count)
      FROM_LANE(queue->xs, queue->lanes) = FROM_LANE(queue->ys, queue->lanes) = splat(0);
   struct weights weights;
   weigh(queue, &weights);
   for (unsigned i = 0; i < canvas->shading->input_count; i++) {
      const struct fragment_input *input = &canvas->shading->inputs[i];
      const float *floats = canvas->mesh->vertices + input->offsets[FACE_FRONT];
      if (input->source == SOURCE_SMOOTH && !input->sprite_on_points &&
          input->offsets[FACE_FRONT] == input->offsets[FACE_BACK])
         EACH_PIECE (piece, queue)
            fill_smoothly((float *)&rows[i], queue, piece, find_slope(floats, piece->shape),
                          &weights);
      else
         EACH_PIECE (piece, queue)
            fill_piece((float *)&rows[i], canvas, queue, piece, input, &weights);
   }
}
