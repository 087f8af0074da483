/* From primitives to shapes: OpenGL 2.1, sections 3.3 to 3.5. */
#include "runtime/raster/shape.h"

#include <math.h>

#include "runtime/raster/clip.h"

/* Drivers draw points and lines by different rules, so those have a wider fringe. In pixels. */
#define POINT_FRINGE 0.5f
#define LINE_FRINGE 1.0f
/* Keeps the arithmetic of an edge within 32 bits for a tile. */
#define MAX_COORDINATE 32768.0f

struct window_vertex {
   float x, y;
   float linear[LINEAR_COUNT];
};

struct setup {
   struct shape_list *list;
   const struct mesh *mesh;
   const struct raster_state *state;
   /* Of the point, line or triangle at hand: */
   unsigned primitive;
   uint32_t vertices[3], flat_vertex;
   enum face face;
   float depth_offset;
};

/* False for a place that is not a number, or is at the eye. */
static inline bool project(const struct raster_state *state, const struct outline_corner *corner,
                           struct window_vertex *vertex)
{
   float inverse_w = 1 / corner->position[3], window[3];
   for (unsigned axis = 0; axis < 3; axis++)
      window[axis] = corner->position[axis] * inverse_w * state->viewport_scale[axis] +
                     state->viewport_centre[axis];
   *vertex = (struct window_vertex){
      window[0],
      window[1],
      {window[2], inverse_w, corner->weights[0] * inverse_w, corner->weights[1] * inverse_w},
   };
   return fabsf(window[0]) < MAX_COORDINATE && fabsf(window[1]) < MAX_COORDINATE;
}

static int snap(float coordinate)
{
   /* Adding this leaves no bits for a fraction, so the sum is rounded. */
   const double rounder = 0x1.8p52;
   return (int)((double)(coordinate - 0.5f) * SUBPIXELS + rounder - rounder);
}

/* Twice the area, positive for anticlockwise corners. */
static int64_t snapped_area(const struct shape *shape)
{
   const int(*corners)[2] = shape->corners;
   return (int64_t)(corners[2][0] - corners[0][0]) * (corners[3][1] - corners[1][1]) -
          (int64_t)(corners[2][1] - corners[0][1]) * (corners[3][0] - corners[1][0]);
}

/* Adds a shape whose linear values are yet to be set. NULL if it comes near no pixel. */
static ALWAYS_INLINE struct shape *add_shape(struct setup *setup, const float (*corners)[2],
                                             unsigned count, float fringe)
{
   struct shape_list *list = setup->list;
   if ((list->count + 1) * sizeof(struct shape) > list->shapes.size &&
       !SCRATCH_ARRAY(&list->shapes, struct shape, list->count + 1)) {
      list->failed = true;
      return NULL;
   }
   struct shape *shape = (struct shape *)list->shapes.bytes + list->count;

   struct box hull = NO_BOX;
#pragma GCC unroll 4
   for (unsigned i = 0; i < SHAPE_CORNERS; i++) {
      int x = shape->corners[i][0] = i < count ? snap(corners[i][0]) : shape->corners[0][0];
      int y = shape->corners[i][1] = i < count ? snap(corners[i][1]) : shape->corners[0][1];
      hull = box_union(hull, (struct box){x, y, x, y});
   }
   shape->fringe = fringe * SUBPIXELS;
   shape->box = box_intersection(pixels_within(hull, shape->fringe), setup->state->bounds);
   if (box_is_empty(shape->box))
      return NULL;

   int64_t area = snapped_area(shape);
   for (unsigned axis = 0; area < 0 && axis < 2; axis++) {
      int second = shape->corners[1][axis];
      shape->corners[1][axis] = shape->corners[count - 1][axis];
      shape->corners[count - 1][axis] = second;
   }
   shape->only_fringe = count == 3 && (!area || setup->state->culls[setup->face]);
   shape->is_line = false;
   shape->primitive = setup->primitive;
   shape->peel = 0;
   for (unsigned i = 0; i < 3; i++)
      shape->interpolants.vertices[i] = setup->vertices[i] * setup->mesh->stride;
   shape->interpolants.flat_vertex = setup->flat_vertex * setup->mesh->stride;
   shape->interpolants.face = setup->face;
   shape->interpolants.is_point = false;
   list->extent = box_union(list->extent, shape->box);
   list->hull = box_union(list->hull, hull);
   list->count++;
   return shape;
}

/* How the shares of the second and the third vertex grow along x and along y. */
struct gradients {
   float per_x[2], per_y[2];
};

static inline struct gradients triangle_gradients(const struct window_vertex *a,
                                                  const struct window_vertex *b,
                                                  const struct window_vertex *c)
{
   float bx = b->x - a->x, by = b->y - a->y, cx = c->x - a->x, cy = c->y - a->y;
   float area = bx * cy - by * cx, scale = fabsf(area) > 1e-12f ? 1 / area : 0;
   return (struct gradients){{cy * scale, -by * scale}, {-cx * scale, bx * scale}};
}

static inline void set_linear_values(const struct setup *setup, struct shape *shape,
                                     const struct window_vertex *a, const struct window_vertex *b,
                                     const struct window_vertex *c, struct gradients gradients)
{
   struct interpolants *out = &shape->interpolants;
   out->x = a->x;
   out->y = a->y;
   for (unsigned i = 0; i < LINEAR_COUNT; i++) {
      float to_b = b->linear[i] - a->linear[i], to_c = c->linear[i] - a->linear[i];
      out->at_xy[i] = a->linear[i];
      out->per_x[i] = to_b * gradients.per_x[0] + to_c * gradients.per_x[1];
      out->per_y[i] = to_b * gradients.per_y[0] + to_c * gradients.per_y[1];
   }
   out->at_xy[LINEAR_Z] += setup->depth_offset;
   out->has_perspective = out->at_xy[LINEAR_INVERSE_W] != 1 || out->per_x[LINEAR_INVERSE_W] != 0 ||
                          out->per_y[LINEAR_INVERSE_W] != 0;
}

static float whole_size(float size)
{
   return fmaxf(floorf(size + 0.5f), 1);
}

static void add_point(struct setup setup, const struct window_vertex *centre, uint32_t vertex)
{
   const struct raster_state *state = setup.state;
   const struct mesh *mesh = setup.mesh;
   float size = mesh->point_size ? mesh_vertex(mesh, vertex)[mesh->point_size] : state->point_size;
   size = fminf(fmaxf(size, state->point_size_range[0]), state->point_size_range[1]);

   float side = state->exact_points ? size : whole_size(size);
   float x = centre->x - side / 2, y = centre->y - side / 2;
   if (!state->exact_points) {
      x = floorf(x + 0.5f);
      y = floorf(y + 0.5f);
   }
   setup.vertices[0] = setup.vertices[1] = setup.vertices[2] = vertex;
   const float corners[][2] = {{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}};
   struct shape *shape = add_shape(&setup, corners, 4, state->fringe + POINT_FRINGE);
   if (!shape)
      return;

   float inverse_w = centre->linear[LINEAR_INVERSE_W], step = inverse_w / size;
   set_linear_values(&setup, shape, centre, centre, centre, (struct gradients){0});
   struct interpolants *out = &shape->interpolants;
   out->at_xy[LINEAR_WEIGHT_1] = out->at_xy[LINEAR_WEIGHT_2] = inverse_w / 2;
   out->per_x[LINEAR_WEIGHT_1] = step;
   out->per_y[LINEAR_WEIGHT_2] = state->sprite_origin_lower_left ? step : -step;
   out->is_point = true;
}

static void add_line(struct setup *setup, const struct window_vertex *a,
                     const struct window_vertex *b)
{
   const struct raster_state *state = setup->state;
   float dx = b->x - a->x, dy = b->y - a->y, length = sqrtf(dx * dx + dy * dy);
   if (length < 1e-6f)
      return;
   float along_x = dx / length, along_y = dy / length;

   float side_x = -along_y * state->line_width / 2, side_y = along_x * state->line_width / 2;
   if (!state->exact_lines) {
      bool x_major = fabsf(dx) >= fabsf(dy);
      side_x = x_major ? 0 : whole_size(state->line_width) / 2;
      side_y = x_major ? whole_size(state->line_width) / 2 : 0;
   }
   /* A step back makes the first pixel the line's own, and leaves the last to the next line. */
   float x = a->x - along_x * 2 / SUBPIXELS, y = a->y - along_y * 2 / SUBPIXELS;
   const float corners[][2] = {{x - side_x, y - side_y},
                               {x + dx - side_x, y + dy - side_y},
                               {x + dx + side_x, y + dy + side_y},
                               {x + side_x, y + side_y}};
   struct shape *shape = add_shape(setup, corners, 4, state->fringe + LINE_FRINGE);
   if (!shape)
      return;
   shape->is_line = setup->list->has_lines = true;
   set_linear_values(setup, shape, a, b, a,
                     (struct gradients){{along_x / length}, {along_y / length}});
}

static void add_triangle(struct setup *setup, const struct window_vertex *a,
                         const struct window_vertex *b, const struct window_vertex *c)
{
   const float corners[][2] = {{a->x, a->y}, {b->x, b->y}, {c->x, c->y}};
   struct shape *shape = add_shape(setup, corners, 3, setup->state->fringe);
   if (shape)
      set_linear_values(setup, shape, a, b, c, triangle_gradients(a, b, c));
}

static float polygon_offset(const struct raster_state *state, const struct window_vertex *vertices)
{
   struct gradients gradients = triangle_gradients(&vertices[0], &vertices[1], &vertices[2]);
   float to_b = vertices[1].linear[LINEAR_Z] - vertices[0].linear[LINEAR_Z];
   float to_c = vertices[2].linear[LINEAR_Z] - vertices[0].linear[LINEAR_Z];
   float slope = fmaxf(fabsf(to_b * gradients.per_x[0] + to_c * gradients.per_x[1]),
                       fabsf(to_b * gradients.per_y[0] + to_c * gradients.per_y[1]));
   return slope * state->offset_factor + ldexpf(state->offset_units, -(int)state->depth_bits);
}

/* Sets the face and its depth offset. False if the polygon is sure to be culled. */
static inline bool find_face(struct setup *setup, const struct window_vertex *vertices,
                             unsigned count)
{
   const struct raster_state *state = setup->state;
   float area = 0, girth = 0;
   for (unsigned i = 1; i + 1 < count; i++) {
      float bx = vertices[i].x - vertices[0].x, by = vertices[i].y - vertices[0].y;
      float cx = vertices[i + 1].x - vertices[0].x, cy = vertices[i + 1].y - vertices[0].y;
      area += bx * cy - by * cx;
      girth += fabsf(bx) + fabsf(by) + fabsf(cx) + fabsf(cy);
   }
   setup->face = (area < 0) == state->front_is_clockwise ? FACE_FRONT : FACE_BACK;
   enum polygon_mode mode = state->polygon_modes[setup->face];
   bool could_turn = fabsf(area) <= girth * MIN2(state->fringe, 1.0f / 16);
   if (state->culls[setup->face] && !(could_turn && mode == POLYGON_FILL))
      return false;
   setup->depth_offset = state->offsets[mode] ? polygon_offset(state, vertices) : 0;
   return true;
}

static void add_polygon(struct setup *setup, const struct outline *outline,
                        const struct window_vertex *vertices)
{
   unsigned count = outline->count;
   if (!find_face(setup, vertices, count))
      return;
   enum polygon_mode mode = setup->state->polygon_modes[setup->face];
   for (unsigned i = 0; i < count; i++) {
      const struct outline_corner *corner = &outline->corners[i];
      unsigned nearest = corner->weights[1] > 0.5f ? 2 : corner->weights[0] > 0.5f;
      if (mode == POLYGON_FILL && i + 2 < count)
         add_triangle(setup, &vertices[0], &vertices[i + 1], &vertices[i + 2]);
      else if (mode == POLYGON_LINE && corner->starts_edge)
         add_line(setup, &vertices[i], &vertices[(i + 1) % count]);
      else if (mode == POLYGON_POINT && corner->starts_edge)
         add_point(*setup, &vertices[i], setup->vertices[nearest]);
   }
}

/* The point, line or triangle at some corners of the primitive. Bit n of `edges` is for the nth. */
static void add_part(struct setup *setup, const unsigned corners[3], unsigned count, unsigned edges)
{
   const struct mesh *mesh = setup->mesh;
   const float *vertices[3];
   for (unsigned i = 0; i < 3; i++) {
      setup->vertices[i] = mesh_corner(mesh, setup->primitive, corners[i]);
      vertices[i] = mesh_vertex(mesh, setup->vertices[i]);
   }
   struct outline outline;
   if (!clip_primitive(mesh, vertices, count, edges, ALL_PLANES, &outline))
      return;
   INVARIANT(outline.count >= count && count);
   struct window_vertex projected[MAX_OUTLINE_CORNERS];
   for (unsigned i = 0; i < outline.count; i++)
      if (!project(setup->state, &outline.corners[i], &projected[i]))
         return;

   if (count == 1)
      add_point(*setup, &projected[0], setup->vertices[0]);
   else if (count == 2)
      add_line(setup, &projected[0], &projected[1]);
   else
      add_polygon(setup, &outline, projected);
}

/*
 * Most primitives are filled triangles within the view, and need no clipping.
 * False, with nothing done, for any other.
 */
static bool add_plain_triangle(struct setup *setup)
{
   const struct raster_state *state = setup->state;
   struct window_vertex vertices[3];
#pragma GCC unroll 3
   for (unsigned i = 0; i < 3; i++) {
      setup->vertices[i] = mesh_corner(setup->mesh, setup->primitive, i);
      const float *at = mesh_vertex(setup->mesh, setup->vertices[i]);
      const struct outline_corner corner = {.position = {at[0], at[1], at[2], at[3]},
                                            .weights = {i == 1, i == 2}};
      if (!(fabsf(at[0]) <= at[3] && fabsf(at[1]) <= at[3] && fabsf(at[2]) <= at[3]) ||
          !project(state, &corner, &vertices[i]))
         return false;
   }
   setup->flat_vertex = setup->vertices[2];
   if (find_face(setup, vertices, 3))
      add_triangle(setup, &vertices[0], &vertices[1], &vertices[2]);
   return true;
}

static void add_primitive(struct setup *setup, unsigned count)
{
   unsigned flat = mesh_flat_corner(setup->mesh);
   setup->flat_vertex = mesh_corner(setup->mesh, setup->primitive, flat);
   if (count < 3)
      add_part(setup, (const unsigned[]){0, flat, 0}, count, 0);
   for (unsigned i = 0; i + 2 < count; i++) {
      unsigned corners[3], edges = mesh_triangle(setup->mesh, i, corners);
      add_part(setup, corners, 3, edges);
   }
}

void make_shapes(struct shape_list *list, const struct mesh *mesh, const struct raster_state *state,
                 unsigned first, unsigned end)
{
   *list = (struct shape_list){list->shapes, .extent = NO_BOX, .hull = NO_BOX};
   struct setup setup = {.list = list, .mesh = mesh, .state = state};
   unsigned corner_count = mesh_corner_count(mesh);
   bool is_plain = mesh_separate_topology(mesh) == TOPOLOGY_TRIANGLES &&
                   !mesh->clip_distance_count && state->polygon_modes[FACE_FRONT] == POLYGON_FILL &&
                   state->polygon_modes[FACE_BACK] == POLYGON_FILL;
   for (setup.primitive = first; setup.primitive < end; setup.primitive++)
      if (!is_plain || !add_plain_triangle(&setup))
         add_primitive(&setup, corner_count);
}
