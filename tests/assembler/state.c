#include "state.h"

#include <stdio.h>

#include "driver.h"
#include "random.h"
#include "util/macros.h"

enum { MAX_NAME = 80 };

/* clang-format off */
#define COLORS(uniform, name)                                                                      \
   {uniform, name ".ambient", "xyzw"},                                                             \
   {uniform, name ".diffuse", "xyzw"},                                                             \
   {uniform, name ".specular", "xyzw"}
#define MATERIAL(uniform, name)                                                                    \
   {uniform, name ".emission", "xyzw"}, COLORS(uniform, name), {uniform, name ".shininess", "x"}
#define PLANES(uniform, name)                                                                      \
   {uniform, name ".s", "xyzw"}, {uniform + 1, name ".t", "xyzw"},                                 \
   {uniform + 2, name ".r", "xyzw"}, {uniform + 3, name ".q", "xyzw"}
/* clang-format on */

/* The fields of GLSL 1.20 section 7.5, in order. A name without "state." has no binding. */
static const struct field {
   enum state_uniform uniform;
   const char *name; /* with %u for the array element */
   const char *components;
} fields[] = {
   {STATE_NORMAL_SCALE, "normal scale", "x"},
   {STATE_DEPTH_RANGE, "state.depth.range", "xyz"},
   {STATE_CLIP_PLANE, "state.clip[%u].plane", "xyzw"},
   {STATE_POINT, "state.point.size", "xyzw"},
   {STATE_POINT, "state.point.attenuation", "xyz"},
   MATERIAL(STATE_FRONT_MATERIAL, "state.material.front"),
   MATERIAL(STATE_BACK_MATERIAL, "state.material.back"),
   COLORS(STATE_LIGHT_SOURCE, "state.light[%u]"),
   {STATE_LIGHT_SOURCE, "state.light[%u].position", "xyzw"},
   {STATE_LIGHT_SOURCE, "state.light[%u].half", "xyzw"},
   {STATE_LIGHT_SOURCE, "state.light[%u].spot.direction", "xyz"},
   {STATE_LIGHT_SOURCE, "state.light[%u].attenuation", "w"},
   {STATE_LIGHT_SOURCE, "spot cutoff %u", "x"},
   {STATE_LIGHT_SOURCE, "state.light[%u].spot.direction", "w"},
   {STATE_LIGHT_SOURCE, "state.light[%u].attenuation", "xyz"},
   {STATE_LIGHT_MODEL, "state.lightmodel.ambient", "xyzw"},
   {STATE_FRONT_LIGHT_MODEL_PRODUCT, "state.lightmodel.front.scenecolor", "xyzw"},
   {STATE_BACK_LIGHT_MODEL_PRODUCT, "state.lightmodel.back.scenecolor", "xyzw"},
   COLORS(STATE_FRONT_LIGHT_PRODUCT, "state.lightprod[%u].front"),
   COLORS(STATE_BACK_LIGHT_PRODUCT, "state.lightprod[%u].back"),
   {STATE_TEXTURE_ENV_COLOR, "state.texenv[%u].color", "xyzw"},
   PLANES(STATE_EYE_PLANE, "state.texgen[%u].eye"),
   PLANES(STATE_OBJECT_PLANE, "state.texgen[%u].object"),
   {STATE_FOG, "state.fog.color", "xyzw"},
   {STATE_FOG, "state.fog.params", "xyzw"},
};

/* Near the identity. An inverse is a matrix of its own, as no translation may rely on more. */
static struct value matrix_row(const char *name)
{
   char matrix[MAX_NAME];
   const char *start = name + strlen("state.matrix.");
   snprintf(matrix, sizeof matrix, "%.*s%s", (int)strcspn(start, "."), start,
            strstr(name, ".inv") ? " inverse" : "");
   int row = strrchr(name, '[')[1] - '0';
   struct value value = {0};
   for (int i = 0; i < 4; i++) {
      uint32_t seed = seed_of(matrix) + (strstr(name, "trans") ? 4 * i + row : 4 * row + i);
      value.at[i] = (i == row) + random_float(&seed, -0.2f, 0.2f);
   }
   return value;
}

static bool follows_driver;

void test_state_follow_driver(void)
{
   follows_driver = true;
}

struct value test_state_binding(const char *name)
{
   if (follows_driver && strstr(name, "state."))
      return real_driver_state(name);
   if (strstr(name, ".matrix."))
      return matrix_row(name);
   uint32_t seed = seed_of(name);
   struct value value = {0};
   for (int i = 0; i < 4; i++)
      value.at[i] = random_float(&seed, strstr(name, ".plane") ? -0.5f : 0.1f, 1);
   return value;
}

static float matrix_component(enum state_uniform uniform, unsigned element, unsigned column,
                              unsigned row)
{
   static const char *const matrices[] = {"modelview[0]", "projection", "mvp", "texture[%u]"};
   static const char *const modifiers[] = {"", ".inverse", ".transpose", ".invtrans"};
   char matrix[MAX_NAME / 4], name[MAX_NAME];
   snprintf(matrix, sizeof matrix, matrices[uniform / 4], element);
   snprintf(name, sizeof name, "state.matrix.%s%s.row[%u]", matrix, modifiers[uniform % 4], row);
   return test_state_binding(name).at[column];
}

float test_state_component(enum state_uniform uniform, unsigned offset)
{
   if (uniform < STATE_NORMAL_MATRIX)
      return matrix_component(uniform, offset / 16, offset / 4 % 4, offset % 4);
   if (uniform == STATE_NORMAL_MATRIX)
      return matrix_component(STATE_MODEL_VIEW_MATRIX + 3, 0, offset / 3, offset % 3);
   for (unsigned element = 0;; element++) {
      for (const struct field *field = fields; field < fields + COUNT_OF(fields); field++) {
         size_t size = field->uniform == uniform ? strlen(field->components) : 0;
         if (offset < size) {
            char name[MAX_NAME];
            snprintf(name, sizeof name, field->name, element);
            return test_state_binding(name)
               .at[strcspn("xyzw", (char[]){field->components[offset], 0})];
         }
         offset -= size;
      }
   }
}

struct value test_state_input(const struct arbsl_arb_state_input *input)
{
   static const struct {
      enum state_uniform uniform;
      unsigned count, offset, stride;
      bool is_plane;
   } places[] = {
      [ARBSL_STATE_NORMAL_SCALE] = {.uniform = STATE_NORMAL_SCALE, .count = 1},
      [ARBSL_STATE_SPOT_CUTOFF] = {.uniform = STATE_LIGHT_SOURCE,
                                   .count = 1,
                                   .offset = 24,
                                   .stride = 29},
      [ARBSL_STATE_DEPTH_RANGE] = {.uniform = STATE_DEPTH_RANGE, .count = 3},
      [ARBSL_STATE_TEXTURE_ENV_COLOR] = {.uniform = STATE_TEXTURE_ENV_COLOR,
                                         .count = 4,
                                         .offset = 0,
                                         .stride = 4},
      [ARBSL_STATE_CLIP_PLANE] = {.uniform = STATE_CLIP_PLANE,
                                  .count = 4,
                                  .offset = 0,
                                  .stride = 4},
      [ARBSL_STATE_POINT_SIZE] = {.uniform = STATE_POINT, .count = 4},
      [ARBSL_STATE_POINT_ATTENUATION] = {.uniform = STATE_POINT, .count = 3, .offset = 4},
      [ARBSL_STATE_EYE_PLANE] =
         {.uniform = STATE_EYE_PLANE, .count = 4, .offset = 0, .stride = 4, .is_plane = true},
      [ARBSL_STATE_OBJECT_PLANE] =
         {.uniform = STATE_OBJECT_PLANE, .count = 4, .offset = 0, .stride = 4, .is_plane = true},
   };
   __typeof__(*places) *place = &places[input->state];
   unsigned planes = place->is_plane ? 4 : 1;
   unsigned start = place->offset + input->index / planes * place->stride;
   struct value value = undefined_register();
   for (unsigned i = 0; i < place->count; i++) {
      value.at[i] = test_state_component(place->uniform + input->index % planes, start + i);
      value.taints[i] = 0;
   }
   return value;
}
