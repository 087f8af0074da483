#include "gl/draw/evaluator.h"

#include <math.h>
#include <stdlib.h>

#include "gl/context.h"
#include "util/float_mode.h"

enum { MAX_ORDER = 64, MOST_MESH_EVENTS = 1 << 14 };

/* The maps of one or of two dimensions. */
struct evaluator {
   struct evaluator_map {
      unsigned attribute, size; /* its size is 0 if it is disabled */
      GLint orders[2];
      GLfloat domain[2][2];
      const GLfloat *points;
   } maps[EVALUATED_ATTRIBUTES]; /* the position's is the first */
   bool finds_normals;
   GLint grid_steps[2];
   GLfloat grid_domain[2][2];
   uint32_t attributes; /* those that it gives; none if it has no position */
};

/* ---- The maps ---- */

static const GLenum position_maps[] = {GL_MAP1_VERTEX_3, GL_MAP1_VERTEX_4, GL_MAP2_VERTEX_3,
                                       GL_MAP2_VERTEX_4};

bool is_position_map(GLenum capability)
{
   for (size_t i = 0; i < COUNT_OF(position_maps); i++)
      if (position_maps[i] == capability)
         return true;
   return false;
}

bool has_position_map(const struct context *gl)
{
   for (size_t i = 0; gl->evaluation.is_in_use && i < COUNT_OF(position_maps); i++)
      if (host.glIsEnabled(position_maps[i]))
         return true;
   return false;
}

/* Of those for one attribute, the first that is enabled counts. */
static const struct {
   GLenum name;
   unsigned attribute, size, place;
} map_kinds[] = {
   {GL_MAP1_VERTEX_4, ATTRIBUTE_VERTEX, 4, 0},
   {GL_MAP1_VERTEX_3, ATTRIBUTE_VERTEX, 3, 0},
   {GL_MAP1_NORMAL, ATTRIBUTE_NORMAL, 3, 1},
   {GL_MAP1_COLOR_4, ATTRIBUTE_COLOR, 4, 2},
   {GL_MAP1_TEXTURE_COORD_4, ATTRIBUTE_TEX_COORD, 4, 3},
   {GL_MAP1_TEXTURE_COORD_3, ATTRIBUTE_TEX_COORD, 3, 3},
   {GL_MAP1_TEXTURE_COORD_2, ATTRIBUTE_TEX_COORD, 2, 3},
   {GL_MAP1_TEXTURE_COORD_1, ATTRIBUTE_TEX_COORD, 1, 3},
   {GL_MAP1_INDEX, ATTRIBUTE_COLOR_INDEX, 1, 4},
};

/* If memory runs out, it gives nothing. */
static void read_evaluator(struct context *gl, bool two_dimensions, struct evaluator *evaluator)
{
   *evaluator =
      (struct evaluator){.finds_normals = two_dimensions && host.glIsEnabled(GL_AUTO_NORMAL)};
   host.glGetIntegerv(two_dimensions ? GL_MAP2_GRID_SEGMENTS : GL_MAP1_GRID_SEGMENTS,
                      evaluator->grid_steps);
   host.glGetFloatv(two_dimensions ? GL_MAP2_GRID_DOMAIN : GL_MAP1_GRID_DOMAIN,
                    (GLfloat *)evaluator->grid_domain);
   uint32_t attributes = (uint32_t)evaluator->finds_normals << ATTRIBUTE_NORMAL;
   for (size_t i = 0; i < COUNT_OF(map_kinds); i++) {
      GLenum name = map_kinds[i].name + (two_dimensions ? GL_MAP2_COLOR_4 - GL_MAP1_COLOR_4 : 0);
      if (attributes >> map_kinds[i].attribute & 1 || !host.glIsEnabled(name))
         continue;
      struct evaluator_map *map = &evaluator->maps[map_kinds[i].place];
      *map = (struct evaluator_map){.attribute = map_kinds[i].attribute,
                                    .size = map_kinds[i].size,
                                    .orders = {1, 1},
                                    .domain = {{0, 1}, {0, 1}}};
      host.glGetMapiv(name, GL_ORDER, map->orders);
      host.glGetMapfv(name, GL_DOMAIN, (GLfloat *)map->domain);
      GLfloat *points = SCRATCH_ARRAY(&gl->evaluation.points[two_dimensions][map_kinds[i].place],
                                      GLfloat, (size_t)map->orders[0] * map->orders[1] * map->size);
      if (!require(gl, points && MAX2(map->orders[0], map->orders[1]) <= MAX_ORDER,
                   GL_OUT_OF_MEMORY))
         return;
      host.glGetMapfv(name, GL_COEFF, points);
      map->points = points;
      attributes |= 1u << map->attribute;
   }
   evaluator->attributes = evaluator->maps[0].size ? attributes : 0;
}

/* ---- One vertex ---- */

/* The Bernstein polynomials of an order at one place, and their derivatives. */
struct basis {
   float values[MAX_ORDER], slopes[MAX_ORDER];
};

static void find_basis(int order, float t, struct basis *basis)
{
   *basis = (struct basis){.values = {1}};
   for (int degree = 1; degree < order; degree++) {
      for (int i = degree; i >= 0; i--) {
         float before = i ? basis->values[i - 1] : 0;
         basis->slopes[i] = (float)degree * (before - basis->values[i]);
         basis->values[i] = (1 - t) * basis->values[i] + t * before;
      }
   }
}

/* `tangents` are by each of the map's parameters. */
static void evaluate_map(const struct evaluator_map *map, const float place[2], float value[4],
                         float tangents[2][4])
{
   struct basis bases[2];
   for (unsigned axis = 0; axis < 2; axis++) {
      const GLfloat *domain = map->domain[axis];
      find_basis(map->orders[axis], (place[axis] - domain[0]) / (domain[1] - domain[0]),
                 &bases[axis]);
   }
   for (unsigned c = 0; c < 4; c++) {
      value[c] = c == 3 && map->size < 4;
      tangents[0][c] = tangents[1][c] = 0;
      for (int n = 0; c < map->size && n < map->orders[0] * map->orders[1]; n++) {
         int i = n / map->orders[1], j = n % map->orders[1];
         float point = map->points[n * map->size + c];
         value[c] += bases[0].values[i] * bases[1].values[j] * point;
         tangents[0][c] += bases[0].slopes[i] * bases[1].values[j] * point;
         tangents[1][c] += bases[0].values[i] * bases[1].slopes[j] * point;
      }
   }
}

static void find_normal(const float position[4], float tangents[2][4], float normal[4])
{
   /* Those of the position divided by w, but for a positive factor. */
   for (unsigned axis = 0; axis < 2; axis++)
      for (unsigned c = 0; c < 3; c++)
         tangents[axis][c] = tangents[axis][c] * position[3] - tangents[axis][3] * position[c];
   for (unsigned c = 0; c < 3; c++)
      normal[c] = tangents[0][(c + 1) % 3] * tangents[1][(c + 2) % 3] -
                  tangents[0][(c + 2) % 3] * tangents[1][(c + 1) % 3];
   float length = hypotf(hypotf(normal[0], normal[1]), normal[2]);
   for (unsigned c = 0; c < 3 && length > 0; c++)
      normal[c] /= length;
}

static void evaluate(const struct evaluator *evaluator, const struct event *event,
                     GLfloat values[ATTRIBUTE_COUNT][4])
{
   float place[2] = {event->value[0], event->value[1]}, tangents[2][4];
   for (unsigned axis = 0; axis < 2 && event->kind >= EVENT_EVAL_POINT_1; axis++) {
      const GLfloat *domain = evaluator->grid_domain[axis];
      float share = place[axis] / (float)MAX2(evaluator->grid_steps[axis], 1);
      place[axis] = (1 - share) * domain[0] + share * domain[1];
   }
   for (const struct evaluator_map *map = evaluator->maps + EVALUATED_ATTRIBUTES;
        map-- > evaluator->maps;)
      if (map->size)
         evaluate_map(map, place, values[map->attribute], tangents);
   if (evaluator->finds_normals)
      find_normal(values[ATTRIBUTE_VERTEX], tangents, values[ATTRIBUTE_NORMAL]);
}

/* ---- Primitives ---- */

/* The position completes a vertex, so it goes last. */
static void push_values(struct context *gl, uint32_t attributes, GLfloat values[ATTRIBUTE_COUNT][4])
{
   for (unsigned attribute = ATTRIBUTE_TEX_COORD; attributes; attribute--) {
      if (!(attributes >> attribute & 1))
         continue;
      struct event event = {.kind = attribute};
      memcpy(event.value, values[attribute], sizeof event.value);
      push_event(gl, &gl->evaluation.results, &event);
      attributes &= ~(1u << attribute);
   }
}

struct vertices evaluate_vertices(struct context *gl, const struct vertices *vertices)
{
   struct evaluator evaluators[2];
   for (unsigned i = 0; i < 2; i++)
      read_evaluator(gl, i, &evaluators[i]);
   const uint32_t position = 1u << ATTRIBUTE_VERTEX;
   GLfloat current[ATTRIBUTE_COUNT][4] = {0}, values[ATTRIBUTE_COUNT][4] = {0};
   FOREACH_BIT (attribute, (evaluators[0].attributes | evaluators[1].attributes) & ~position)
      read_conventional_value(gl, attribute, current[attribute]);

   /* Evaluation must leave the current values alone, so those that it set are given again. */
   uint32_t overwritten = 0;
   gl->evaluation.results.count = 0;
   float_mode programs = float_mode_enter();
   for (const struct event *event = vertices->events; event < vertices->events + vertices->count;
        event++) {
      const struct evaluator *evaluator =
         &evaluators[event->kind == EVENT_EVAL_COORD_2 || event->kind == EVENT_EVAL_POINT_2];
      uint32_t given = is_evaluation(event->kind) ? evaluator->attributes : 0;
      push_values(gl, overwritten & ~given, current);
      overwritten = given & ~position;
      if (given) {
         evaluate(evaluator, event, values);
         push_values(gl, given, values);
      }
      if (event->kind < ATTRIBUTE_COUNT)
         memcpy(current[event->kind], event->value, sizeof event->value);
      if (!is_evaluation(event->kind))
         push_event(gl, &gl->evaluation.results, event);
   }
   float_mode_leave(programs);
   push_values(gl, overwritten, current);
   return buffered_vertices(&gl->evaluation.results);
}

void evaluation_finish(struct evaluation *evaluation)
{
   free(evaluation->mesh.events);
   free(evaluation->results.events);
   for (unsigned i = 0; i < 2 * EVALUATED_ATTRIBUTES; i++)
      scratch_free(&evaluation->points[i % 2][i / 2]);
}

/* ---- Meshes ---- */

/* The points of the grid from `first` to `last`, along each axis. */
struct grid_part {
   GLint first[2], last[2];
   unsigned kind; /* of the events */
};

/* A primitive along one axis, for each line of the grid across it. */
static void draw_strips(struct context *gl, GLenum mode, const struct grid_part *part,
                        unsigned along)
{
   struct event_buffer *buffer = &gl->evaluation.mesh;
   int width = mode != GL_POINTS && mode != GL_LINE_STRIP;
   for (int64_t line = part->first[!along]; line + width <= part->last[!along]; line++) {
      push_event(gl, buffer, &(struct event){EVENT_BEGIN, .name = mode});
      for (int64_t step = part->first[along]; step <= part->last[along]; step++) {
         for (int side = 0; side <= width; side++) {
            struct event point = {.kind = part->kind};
            point.value[along] = (GLfloat)step;
            point.value[!along] = (GLfloat)(line + side);
            push_event(gl, buffer, &point);
         }
      }
      push_event(gl, buffer, &(struct event){.kind = EVENT_END});
      if (buffer->count >= MOST_MESH_EVENTS || line + width == part->last[!along]) {
         struct vertices vertices = buffered_vertices(buffer);
         execute_vertices(gl, mode, &vertices);
         buffer->count = 0;
      }
   }
}

void layer_glEvalMesh1(struct context *gl, GLenum mode, GLint i1, GLint i2)
{
   const struct grid_part part = {.first = {i1}, .last = {i2}, .kind = EVENT_EVAL_POINT_1};
   if (require(gl, mode == GL_POINT || mode == GL_LINE, GL_INVALID_ENUM) && has_position_map(gl))
      draw_strips(gl, mode == GL_POINT ? GL_POINTS : GL_LINE_STRIP, &part, 0);
}

void layer_glEvalMesh2(struct context *gl, GLenum mode, GLint i1, GLint i2, GLint j1, GLint j2)
{
   const struct grid_part part = {.first = {i1, j1}, .last = {i2, j2}, .kind = EVENT_EVAL_POINT_2};
   if (!require(gl, mode == GL_POINT || mode == GL_LINE || mode == GL_FILL, GL_INVALID_ENUM) ||
       !has_position_map(gl))
      return;
   GLenum filled = host_has_fault(gl, FAULT_MESHES_TRIANGLES) ? GL_TRIANGLE_STRIP : GL_QUAD_STRIP;
   draw_strips(gl,
               mode == GL_POINT  ? GL_POINTS
               : mode == GL_LINE ? GL_LINE_STRIP
                                 : filled,
               &part, 0);
   if (mode == GL_LINE)
      draw_strips(gl, GL_LINE_STRIP, &part, 1);
}
