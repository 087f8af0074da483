/* Plays the driver, and the application that follows the library's bindings. */
#include "driver.h"
#include "pipeline.h"
#include "state.h"
#include "textures.h"

static struct value value_of(const float *at)
{
   return (struct value){.at = {at[0], at[1], at[2], at[3]}};
}

static struct value local_parameter(const struct arbsl_arb_stage *stage, float (*locals)[4],
                                    unsigned index, struct noise noise)
{
   for (size_t i = 0; i < stage->state_input_count; i++)
      if (stage->state_inputs[i].local == index)
         return test_state_input(&stage->state_inputs[i]);
   if (index >= stage->local_count)
      return undefined_register();
   struct value value = {0};
   for (int i = 0; i < 4; i++)
      value.at[i] = jitter(locals[index][i], noise);
   return value;
}

static void run_stage(struct arena *arena, const struct translation *translation,
                      enum arbsl_stage stage, const struct draw *draw, struct runner runner,
                      struct invocation *invocations)
{
   const struct assembly *assembly = translation->stages[stage];
   const struct arbsl_arb_stage *info = arbsl_arb_get_stage(translation->code, stage);
   float(*locals)[4] = arena_alloc(arena, info->workspace_count, sizeof *locals);
   arbsl_arb_locals(translation->code, stage, draw->uniforms, locals);

   struct value *values = ARENA_ARRAY(arena, struct value, assembly->parameters.count);
   for (unsigned i = 0; i < assembly->parameters.count; i++) {
      const char *name = assembly->parameters.items[i].name;
      int local = local_index(&assembly->parameters.items[i]);
      if (!name)
         values[i] = value_of(assembly->parameters.items[i].constant);
      else if (local >= 0)
         values[i] = local_parameter(info, locals, local, runner.noise);
      else
         values[i] = strstr(name, "program.env") ? undefined_register() : test_state_binding(name);
   }
   unsigned count = stage == ARBSL_STAGE_VERTEX ? CORNERS : LANES;
   for (unsigned i = 0;
        stage == ARBSL_STAGE_FRAGMENT && runner.noise.seed && i < count * SLOT_CLIP * 4; i++) {
      float *interpolated = &invocations[i % count].attributes[i / count / 4].at[i / count % 4];
      *interpolated = jitter(*interpolated, runner.noise);
   }
   execute_assembly(assembly, &(struct environment){values, sample_test_texture, runner.noise},
                    invocations, count);
   if (runner.uses_driver)
      real_driver_execute(arena, assembly, values, invocations, count);
}

static void feed_vertex(const struct arbsl_arb_bindings *bindings, const float (*given)[4],
                        struct value *attributes)
{
   for (int n = 0; n < VERTEX_GENERIC; n++) {
      attributes[n] = value_of(given[ATTRIBUTE_VERTEX + n]);
      attributes[VERTEX_GENERIC + n] = undefined_register();
   }
   for (int location = 0; location < MAX_GENERIC_ATTRIBUTES; location++) {
      int index = bindings->attribute_index[location];
      if (index >= 0)
         attributes[VERTEX_GENERIC + index] = value_of(given[location]);
      /* Setting a generic attribute spoils its alias, but 0 is the position itself (section 2.7).
       */
      if (index > 0)
         attributes[index] = undefined_register();
   }
}

static void transform_position(struct invocation *vertex)
{
   struct value position = {0};
   for (unsigned i = 0; i < 16; i++)
      position.at[i % 4] += test_state_component(STATE_MODEL_VIEW_PROJECTION_MATRIX, i) *
                            vertex->attributes[VERTEX_POSITION].at[i / 4];
   vertex->results[SLOT_POSITION] = position;
}

static void clamp_colors(struct invocation *vertex)
{
   for (int i = 0; i < 16; i++) {
      float *channel = &vertex->results[SLOT_COLOR + i / 4].at[i % 4];
      *channel = clamp_color(*channel);
   }
}

void pass_corners_through(const struct draw *draw, struct invocation *vertices)
{
   for (int corner = 0; corner < CORNERS; corner++) {
      const float(*given)[4] = draw->attributes[corner];
      struct value *results = vertices[corner].results;
      for (int slot = 0; slot < SLOT_COUNT; slot++)
         results[slot] = undefined_register();
      for (int i = 0; i < 4; i++)
         results[SLOT_COLOR + i] = value_of(given[ATTRIBUTE_COLOR + i % 2]);
      for (int i = 0; i < MAX_TEXTURE_COORDS; i++)
         results[SLOT_TEXCOORD + i] = value_of(given[ATTRIBUTE_TEX_COORD + i]);
      results[SLOT_FOGCOORD] = value_of(given[ATTRIBUTE_FOG_COORD]);
      clamp_colors(&vertices[corner]);
   }
}

/* Exact if the corners are alike. */
float interpolate_corners(const struct draw *draw, unsigned lane, const float *corners)
{
   double sum = corners[0];
   for (int i = 1; i < CORNERS; i++)
      sum += draw->weights[lane][i - 1] * ((double)corners[i] - corners[0]);
   return (float)sum;
}

static struct value interpolate_slot(const struct draw *draw, unsigned lane,
                                     const struct invocation *vertices, int slot)
{
   struct value value = {0};
   for (int i = 0; i < 4; i++) {
      float corners[CORNERS];
      for (int corner = 0; corner < CORNERS; corner++) {
         corners[corner] = vertices[corner].results[slot].at[i];
         value.taints[i] |= vertices[corner].results[slot].taints[i] | vertices[corner].taint;
      }
      value.at[i] = interpolate_corners(draw, lane, corners);
   }
   return value;
}

static void feed_fragment(const struct arbsl_arb_bindings *bindings, const struct draw *draw,
                          unsigned lane, struct outcome *outcome)
{
   struct invocation *fragment = &outcome->fragments[lane];
   struct value *attributes = fragment->attributes;
   for (int slot = 0; slot < SLOT_CLIP + CLIP_DISTANCES; slot++)
      attributes[slot] = interpolate_slot(draw, lane, outcome->vertices, slot);
   for (int i = 0; bindings->needs_two_side && draw->is_back_facing && i < 2; i++)
      attributes[SLOT_COLOR + i] = attributes[SLOT_BACK_COLOR + i];
   struct value fog = attributes[SLOT_FOGCOORD];
   attributes[SLOT_FOGCOORD] = (struct value){{fog.at[0], 0, 0, 1}, {fog.taints[0]}};
   attributes[SLOT_POSITION] = value_of(draw->window_position[lane]);
   attributes[SLOT_FACING] = (struct value){.at = {draw->is_back_facing ? -1 : 1, 0, 0, 1}};
   if (bindings->point_coord_unit >= 0)
      attributes[SLOT_TEXCOORD + bindings->point_coord_unit] = value_of(draw->point_coord[lane]);
}

static void clip_fragment(struct invocation *fragment)
{
   for (int plane = 0; plane < CLIP_DISTANCES; plane++) {
      fragment->is_killed |= fragment->attributes[SLOT_CLIP + plane].at[0] < 0;
      fragment->taint |= fragment->attributes[SLOT_CLIP + plane].taints[0];
   }
}

void run_translation(struct arena *arena, const struct translation *translation,
                     const struct draw *draw, struct runner runner, struct outcome *outcome)
{
   const struct arbsl_arb_bindings *bindings = arbsl_arb_get_bindings(translation->code);
   const struct assembly *vertex_program = translation->stages[ARBSL_STAGE_VERTEX];
   *outcome = (struct outcome){0};
   if (vertex_program) {
      for (int corner = 0; corner < CORNERS; corner++)
         feed_vertex(bindings, draw->attributes[corner], outcome->vertices[corner].attributes);
      run_stage(arena, translation, ARBSL_STAGE_VERTEX, draw, runner, outcome->vertices);
      for (int corner = 0; corner < CORNERS; corner++) {
         clamp_colors(&outcome->vertices[corner]);
         if (vertex_program->language & POSITION_INVARIANT)
            transform_position(&outcome->vertices[corner]);
      }
   } else {
      pass_corners_through(draw, outcome->vertices);
   }
   if (!translation->stages[ARBSL_STAGE_FRAGMENT])
      return;
   for (unsigned lane = 0; lane < LANES; lane++)
      feed_fragment(bindings, draw, lane, outcome);
   run_stage(arena, translation, ARBSL_STAGE_FRAGMENT, draw, runner, outcome->fragments);
   for (unsigned lane = 0; bindings->has_clip_distances && lane < LANES; lane++)
      clip_fragment(&outcome->fragments[lane]);
}
