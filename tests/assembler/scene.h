/* A .shader_test, linked, and the inputs to try it on. */
#ifndef ASSEMBLER_SCENE_H
#define ASSEMBLER_SCENE_H

#include "compiler/interface.h"
#include "machine.h"
#include "util/shader_test.h"

enum { CORNERS = 3 };

/* A triangle, and one quad of its fragments. */
struct draw {
   const union arbsl_scalar *uniforms;
   float attributes[CORNERS][ATTRIBUTE_SLOT_COUNT][4];
   float weights[LANES][CORNERS - 1]; /* of the corners after the first */
   float window_position[LANES][4];
   float point_coord[LANES][4];
   bool is_back_facing;
};

struct scene {
   const char *error; /* NULL if it linked */
   struct arbsl_program *program;
   VECTOR(struct sampler_name) samplers; /* by unit */
   VECTOR(struct draw) draws;
   unsigned clip_planes;
};

struct scene_style {
   /* Each input is a small multiple of a quarter and the corners are alike, as tests/random needs.
    */
   int is_exact;
   /* Lanes lie so close that textures are magnified, as drivers only estimate a level of detail. */
   int is_close_up;
};

/* The uniforms are those of the file's draws if it sets any, and random otherwise. */
struct scene scene_load(struct arena *arena, const char *path, struct scene_style style);
void scene_free(struct scene *scene);

/* Each IR is checked, on the way to the assembly and to the reference. */
extern const struct arbsl_trace validation;

/* A way to translate. */
struct target {
   const char *name, *profile;
   bool nv_options;
   bool takes_all; /* it has every option, and room for any real program */
};

/* The last has no name. */
extern const struct target test_targets[];

struct arbsl_arb_code *scene_translate(const struct scene *scene, const struct draw *draw,
                                       const struct target *target, bool no_precompute);

static inline unsigned components_of(const struct arbsl_variable *variable)
{
   return variable->base == ARBSL_SAMPLER ? 1 : variable->rows * variable->columns;
}

static inline unsigned elements_of(const struct arbsl_variable *variable)
{
   return variable->length ? variable->length : 1;
}

#endif
