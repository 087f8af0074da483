#include "gl/fallback/evaluator.h"

#include <math.h>

#include "gl/context.h"

enum { MAX_ORDER = 64 };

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
};

bool read_evaluator(struct context *gl, bool two_dimensions, struct evaluator *evaluator)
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
      *map = (struct evaluator_map){
         map_kinds[i].attribute, map_kinds[i].size, {1, 1}, {{0, 1}, {0, 1}}};
      host.glGetMapiv(name, GL_ORDER, map->orders);
      host.glGetMapfv(name, GL_DOMAIN, (GLfloat *)map->domain);
      unsigned slot = SCRATCH_MAPS + two_dimensions * EVALUATED_ATTRIBUTES + map_kinds[i].place;
      GLfloat *points = SCRATCH_ARRAY(&gl->fallback.scratch[slot], GLfloat,
                                      (size_t)map->orders[0] * map->orders[1] * map->size);
      if (!points || MAX2(map->orders[0], map->orders[1]) > MAX_ORDER)
         return false;
      host.glGetMapfv(name, GL_COEFF, points);
      map->points = points;
      attributes |= 1u << map->attribute;
   }
   evaluator->attributes = evaluator->maps[0].size ? attributes : 0;
   return true;
}

/* The Bernstein polynomials of an order at one place, and their derivatives. */
struct basis {
   float values[MAX_ORDER], slopes[MAX_ORDER];
};

static void find_basis(int order, float t, struct basis *basis)
{
   *basis = (struct basis){{1}};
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

void evaluate(const struct evaluator *evaluator, const struct event *event,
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

/* A primitive along one axis, for each line of the grid across it. */
static void add_strips(struct context *gl, GLenum mode, const struct grid_part *part,
                       unsigned along, struct event_buffer *buffer)
{
   unsigned kind = part->has_two_dimensions ? EVENT_EVAL_POINT_2 : EVENT_EVAL_POINT_1;
   int width = mode == GL_QUAD_STRIP;
   for (int64_t line = part->first[!along]; line + width <= part->last[!along]; line++) {
      push_event(gl, buffer, &(struct event){EVENT_BEGIN, .name = mode});
      for (int64_t step = part->first[along]; step <= part->last[along]; step++) {
         for (int side = 0; side <= width; side++) {
            struct event point = {kind};
            point.value[along] = (GLfloat)step;
            point.value[!along] = (GLfloat)(line + side);
            push_event(gl, buffer, &point);
         }
      }
      push_event(gl, buffer, &(struct event){EVENT_END});
   }
}

void expand_mesh(struct context *gl, GLenum mode, const struct grid_part *part,
                 struct event_buffer *buffer)
{
   buffer->count = 0;
   add_strips(gl, mode, part, 0, buffer);
   if (part->has_two_dimensions && mode == GL_LINE_STRIP)
      add_strips(gl, mode, part, 1, buffer);
}
