/* Where GLSL's built-in uniforms are among the `state.*` bindings. */
#include "compiler/arb/backend.h"

enum { VERTEX = 1 << ARBSL_STAGE_VERTEX, FRAGMENT = 1 << ARBSL_STAGE_FRAGMENT, BOTH = 3 };

/* One vector of state. */
struct state_row {
   const char *name;   /* a '#' stands for the array element */
   uint8_t stages;     /* those that may bind it */
   uint8_t input;      /* the enum arbsl_arb_state that the others get */
   uint8_t coordinate; /* of a texture generation plane */
};

/* Components `first` onwards of a variable, or of its element, are in `row` from `start` on. */
struct state_span {
   uint8_t first, start;
   struct state_row row;
};

struct state_layout {
   unsigned size;
   const struct state_span *spans; /* rising, up to one without a name */
};

/* clang-format off */
#define SPANS(...) ((const struct state_span[]){__VA_ARGS__, {0}})
#define BOUND(first, text) {first, 0, {.name = (text), .stages = BOTH}}
#define INPUT(text, binders, state) \
   SPANS({0, 0, {.name = (text), .stages = (binders), .input = (state)}})
/* GLSL's matrices are by columns, which are the rows of the transpose. */
#define COLUMNS(name) {16, SPANS(                                          \
   BOUND(0, "matrix." name ".row[0]"), BOUND(4, "matrix." name ".row[1]"), \
   BOUND(8, "matrix." name ".row[2]"), BOUND(12, "matrix." name ".row[3]"))}
#define MATRICES(name) \
   COLUMNS(name ".transpose"), COLUMNS(name ".invtrans"), COLUMNS(name), COLUMNS(name ".inverse")
#define MATERIAL(side) {17, SPANS(                                                 \
   BOUND(0, "material." side ".emission"), BOUND(4, "material." side ".ambient"),  \
   BOUND(8, "material." side ".diffuse"), BOUND(12, "material." side ".specular"), \
   BOUND(16, "material." side ".shininess"))}
#define LIGHT_PRODUCT(side) {12, SPANS(                                                  \
   BOUND(0, "lightprod[#]." side ".ambient"), BOUND(4, "lightprod[#]." side ".diffuse"), \
   BOUND(8, "lightprod[#]." side ".specular"))}
#define PLANE(name, input, coordinate) \
   {4, SPANS({0, 0, {"texgen[#]." name, VERTEX, input, coordinate}})}
#define PLANES(space, input)                                 \
   PLANE(space ".s", input, 0), PLANE(space ".t", input, 1), \
   PLANE(space ".r", input, 2), PLANE(space ".q", input, 3)

static const struct state_layout layouts[STATE_UNIFORM_COUNT] = {
   [STATE_MODEL_VIEW_MATRIX] = MATRICES("modelview"),
   [STATE_PROJECTION_MATRIX] = MATRICES("projection"),
   [STATE_MODEL_VIEW_PROJECTION_MATRIX] = MATRICES("mvp"),
   [STATE_TEXTURE_MATRIX] = MATRICES("texture[#]"),
   [STATE_NORMAL_MATRIX] = {9, SPANS(
      BOUND(0, "matrix.modelview.inverse.row[0]"),
      BOUND(3, "matrix.modelview.inverse.row[1]"),
      BOUND(6, "matrix.modelview.inverse.row[2]"))},
   [STATE_NORMAL_SCALE] = {1, INPUT("normalscale", 0, ARBSL_STATE_NORMAL_SCALE)},
   [STATE_DEPTH_RANGE] = {3, INPUT("depth.range", FRAGMENT, ARBSL_STATE_DEPTH_RANGE)},
   [STATE_CLIP_PLANE] = {4, INPUT("clip[#].plane", VERTEX, ARBSL_STATE_CLIP_PLANE)},
   [STATE_POINT] = {7, SPANS(
      {0, 0, {"point.size", VERTEX, .input = ARBSL_STATE_POINT_SIZE}},
      {4, 0, {"point.attenuation", VERTEX, .input = ARBSL_STATE_POINT_ATTENUATION}})},
   [STATE_FRONT_MATERIAL] = MATERIAL("front"),
   [STATE_BACK_MATERIAL] = MATERIAL("back"),
   [STATE_LIGHT_SOURCE] = {29, SPANS(
      BOUND(0, "light[#].ambient"),
      BOUND(4, "light[#].diffuse"),
      BOUND(8, "light[#].specular"),
      BOUND(12, "light[#].position"),
      BOUND(16, "light[#].half"),
      BOUND(20, "light[#].spot.direction"),
      {23, 3, {"light[#].attenuation", .stages = BOTH}},
      {24, 0, {"light[#].spot.cutoff", 0, .input = ARBSL_STATE_SPOT_CUTOFF}},
      {25, 3, {"light[#].spot.direction", .stages = BOTH}},
      BOUND(26, "light[#].attenuation"))},
   [STATE_LIGHT_MODEL] = {4, SPANS(BOUND(0, "lightmodel.ambient"))},
   [STATE_FRONT_LIGHT_MODEL_PRODUCT] = {4, SPANS(BOUND(0, "lightmodel.front.scenecolor"))},
   [STATE_BACK_LIGHT_MODEL_PRODUCT] = {4, SPANS(BOUND(0, "lightmodel.back.scenecolor"))},
   [STATE_FRONT_LIGHT_PRODUCT] = LIGHT_PRODUCT("front"),
   [STATE_BACK_LIGHT_PRODUCT] = LIGHT_PRODUCT("back"),
   [STATE_TEXTURE_ENV_COLOR] = {4, SPANS(
      {0, 0, {"texenv[#].color", FRAGMENT, .input = ARBSL_STATE_TEXTURE_ENV_COLOR}})},
   [STATE_EYE_PLANE] = PLANES("eye", ARBSL_STATE_EYE_PLANE),
   [STATE_OBJECT_PLANE] = PLANES("object", ARBSL_STATE_OBJECT_PLANE),
   [STATE_FOG] = {8, SPANS(BOUND(0, "fog.color"), BOUND(4, "fog.params"))},
   [STATE_TEXTURE_MEASURES] = {4, INPUT("texture[#]", 0, ARB_STATE_TEXTURE)},
   [STATE_TEXTURE_SIZE] = {4, INPUT("texture[#].size", 0, ARB_STATE_TEXTURE_SIZE)},
   [STATE_TEXEL_SIZE] = {4, INPUT("texture[#].texel", 0, ARB_STATE_TEXEL_SIZE)},
   [STATE_SCRATCH_SCALE] = {4, INPUT("scratch.scale", 0, ARBSL_STATE_SCRATCH_SCALE)},
};
/* clang-format on */

static unsigned find_vector(struct arb_program *p, const struct state_row *row, unsigned element)
{
   for (unsigned i = p->states.count; i--;)
      if (p->states.items[i].element == element && !strcmp(p->states.items[i].row->name, row->name))
         return i;
   struct arb_state_vector vector = {.row = row,
                                     .element = element,
                                     .is_bound = row->stages >> p->stage & 1,
                                     .input = {.state = row->input, .index = element}};
   if (row->input == ARBSL_STATE_EYE_PLANE || row->input == ARBSL_STATE_OBJECT_PLANE)
      vector.input.index = 4 * element + row->coordinate;
   VECTOR_PUSH(p->arena, &p->states, vector);
   return p->states.count - 1;
}

struct arb_value *arb_state_value(struct arb_program *p, const struct ssa_value *state)
{
   const struct state_layout *layout = &layouts[state->detail.state.uniform];
   unsigned offset = state->detail.state.offset % layout->size;
   const struct state_span *span = layout->spans;
   while (span[1].row.name && span[1].first <= offset)
      span++;
   unsigned index = find_vector(p, &span->row, state->detail.state.offset / layout->size);
   return arb_new_value(p->arena, FILE_STATE, (int)index,
                        (int)(span->start + offset - span->first));
}

void arb_print_state(struct text *text, const struct arb_state_vector *vector)
{
   const char *name = vector->row->name, *element = strchr(name, '#');
   text_add(text, "state.");
   if (element) {
      text_append(text, name, (size_t)(element - name));
      text_unsigned(text, vector->element);
   }
   text_add(text, element ? element + 1 : name);
}
