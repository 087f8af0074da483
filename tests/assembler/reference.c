/* Runs the GLSL on the CPU runtime, and names its results as an ARB program would. */
#include <err.h>

#include "pipeline.h"
#include "state.h"
#include "textures.h"
#include "util/float_mode.h"
#include "util/macros.h"

struct stage {
   struct kernel *kernel;
   struct binding *binding;
   const struct signature *signature;
};

struct reference {
   struct arena *arena;
   const struct scene *scene;
   struct stage vertex, fragment;
   const char *failure;
};

/* Where the built-in varyings are in an ARB program. */
static const struct conventional {
   enum varying_slot varying;
   enum interpolant slot;
   unsigned count;
} conventionals[] = {
   {VARYING_POSITION, SLOT_POSITION, 1},
   {VARYING_POINT_SIZE, SLOT_POINTSIZE, 1},
   {VARYING_COLOR, SLOT_COLOR, 4},
   {VARYING_FOG_COORD, SLOT_FOGCOORD, 1},
   {VARYING_TEX_COORD, SLOT_TEXCOORD, MAX_TEXTURE_COORDS},
};

/* -1 for one that has no fixed place. */
static int slot_of_varying(unsigned varying)
{
   for (size_t i = 0; i < COUNT_OF(conventionals); i++)
      if (varying - conventionals[i].varying < conventionals[i].count)
         return (int)(conventionals[i].slot + varying - conventionals[i].varying);
   return -1;
}

static struct stage open_stage(struct reference *r, enum arbsl_stage which)
{
   struct stage stage = {0};
   if (!arbsl_program_has_stage(r->scene->program, which))
      return stage;
   stage.kernel = kernel_create(
      r->scene->program,
      &(struct kernel_options){.stage = which, .tier = TIER_INTERPRETER, .trace = &validation});
   if (stage.kernel && arbsl_log_failed(kernel_log(stage.kernel))) {
      r->failure = arena_strdup(r->arena, arbsl_log_text(kernel_log(stage.kernel)));
      return stage;
   }
   stage.binding = stage.kernel ? binding_create(stage.kernel) : NULL;
   if (!stage.binding)
      errx(1, "out of memory");
   stage.signature = kernel_signature(stage.kernel);
   return stage;
}

static void close_stage(struct stage *stage)
{
   binding_free(stage->binding);
   kernel_free(stage->kernel);
}

static union row *start_draw(struct reference *r, struct stage *stage, const struct draw *draw)
{
   const struct signature *signature = stage->signature;
   float *state = ARENA_ARRAY(r->arena, float, signature->state.count);
   for (unsigned i = 0; i < signature->state.count; i++)
      state[i] =
         test_state_component(signature->state.items[i].uniform, signature->state.items[i].offset);
   struct arbsl_sampler *samplers =
      ARENA_ARRAY(r->arena, struct arbsl_sampler, signature->samplers.count);
   for (unsigned i = 0; i < signature->samplers.count; i++) {
      unsigned unit = draw->uniforms[signature->samplers.items[i].uniform].u;
      samplers[i] = test_sampler(r->scene->samplers.items[unit]);
   }
   binding_update(stage->binding, draw->uniforms, state, samplers);
   return binding_inputs(stage->binding, 0);
}

static void finish_draw(struct reference *r, struct stage *stage, unsigned lanes)
{
   float_mode mode = float_mode_enter();
   binding_run(stage->binding, 0, lanes);
   float_mode_leave(mode);
   if (binding_warning(stage->binding))
      r->failure = arena_strdup(r->arena, binding_warning(stage->binding));
}

/* NULL if the shader does not write it. */
static const union row *output_of(const struct stage *stage, unsigned component)
{
   int row = signature_output(stage->signature, component);
   return row < 0 ? NULL : &binding_outputs(stage->binding, 0)[row];
}

static void set_result(struct value *value, unsigned component, float number)
{
   value->at[component % 4] = number;
   value->taints[component % 4] = 0;
}

static void run_vertices(struct reference *r, const struct draw *draw, struct outcome *outcome)
{
   const struct signature *signature = r->vertex.signature;
   union row *rows = start_draw(r, &r->vertex, draw);
   for (unsigned i = 0; i < signature->inputs.count; i++) {
      unsigned input = signature->inputs.items[i];
      for (int corner = 0; corner < CORNERS; corner++)
         rows[i].f[corner] = draw->attributes[corner][input / 4][input % 4];
   }
   finish_draw(r, &r->vertex, CORNERS);
   VECTOR_FOREACH (output, &signature->outputs) {
      int slot = slot_of_varying(*output / 4);
      for (int corner = 0; slot >= 0 && corner < CORNERS; corner++) {
         float x = output_of(&r->vertex, *output)->f[corner];
         bool is_color = slot >= SLOT_COLOR && slot < SLOT_FOGCOORD;
         set_result(&outcome->vertices[corner].results[slot], *output,
                    is_color ? clamp_color(x) : x);
      }
   }
}

static float varying(struct reference *r, const struct draw *draw, unsigned component,
                     unsigned lane, struct outcome *outcome)
{
   int slot = slot_of_varying(component / 4);
   const union row *row = r->vertex.kernel ? output_of(&r->vertex, component) : NULL;
   float corners[CORNERS] = {0};
   for (int i = 0; i < CORNERS; i++) {
      const struct value *fixed = slot >= 0 ? &outcome->vertices[i].results[slot] : NULL;
      if (fixed && !fixed->taints[component % 4])
         corners[i] = fixed->at[component % 4];
      else if (row)
         corners[i] = row->f[i];
      else
         outcome->reads_unwritten_varying = true;
   }
   return interpolate_corners(draw, lane, corners);
}

static bool is_clipped(struct reference *r, const struct draw *draw, unsigned lane,
                       struct outcome *outcome)
{
   bool is_given = arbsl_program_features(r->scene->program) & ARBSL_USES_CLIP_DISTANCE;
   FOREACH_BIT (plane, r->scene->clip_planes) {
      float distance =
         is_given ? varying(r, draw, 4 * VARYING_CLIP_DISTANCE + plane, lane, outcome) : 0;
      for (unsigned i = 0; !is_given && i < 4; i++)
         distance += test_state_component(STATE_CLIP_PLANE, 4 * plane + i) *
                     varying(r, draw, 4 * VARYING_CLIP_VERTEX + i, lane, outcome);
      if (distance < 0)
         return true;
   }
   return false;
}

static void collect_fragment(const struct stage *stage, unsigned lane, struct invocation *fragment)
{
   VECTOR_FOREACH (output, &stage->signature->outputs) {
      const union row *row = output_of(stage, *output);
      unsigned slot = *output / 4;
      if (slot == FRAGMENT_DISCARD)
         fragment->is_killed |= row->i[lane];
      else if (slot == FRAGMENT_DEPTH)
         set_result(&fragment->results[RESULT_DEPTH], 2, clamp_color(row->f[lane]));
      else
         set_result(&fragment->results[RESULT_COLOR + MAX2(slot, FRAGMENT_DATA) - FRAGMENT_DATA],
                    *output, row->f[lane]);
   }
}

static void run_fragments(struct reference *r, const struct draw *draw, struct outcome *outcome)
{
   const struct signature *signature = r->fragment.signature;
   union row *rows = start_draw(r, &r->fragment, draw);
   for (unsigned i = 0; i < signature->inputs.count; i++) {
      unsigned input = signature->inputs.items[i];
      for (unsigned lane = 0; lane < LANES; lane++) {
         if (input / 4 == VARYING_FRONT_FACING)
            rows[i].i[lane] = !draw->is_back_facing;
         else if (input / 4 == VARYING_POSITION)
            rows[i].f[lane] = draw->window_position[lane][input % 4];
         else if (input / 4 == VARYING_POINT_COORD)
            rows[i].f[lane] = draw->point_coord[lane][input % 4];
         else
            rows[i].f[lane] = varying(r, draw, input, lane, outcome);
      }
   }
   finish_draw(r, &r->fragment, LANES);
   for (unsigned lane = 0; lane < LANES; lane++) {
      outcome->fragments[lane].is_killed = is_clipped(r, draw, lane, outcome);
      collect_fragment(&r->fragment, lane, &outcome->fragments[lane]);
   }
}

static void forget_results(struct invocation *invocations, unsigned count, int first_slot)
{
   for (unsigned i = 0; i < count; i++)
      for (int slot = first_slot; slot < SLOT_COUNT; slot++)
         invocations[i].results[slot] = undefined_register();
}

static void run_draw(struct reference *r, const struct draw *draw, struct outcome *outcome)
{
   forget_results(outcome->vertices, CORNERS, 0);
   forget_results(outcome->fragments, LANES, 0);
   if (r->vertex.signature)
      run_vertices(r, draw, outcome);
   else
      pass_corners_through(draw, outcome->vertices);
   if (!r->fragment.signature)
      return;
   run_fragments(r, draw, outcome);
   /* With both stages, the translation may put the varyings where it likes. */
   for (int corner = 0; corner < CORNERS; corner++) {
      struct value size = outcome->vertices[corner].results[SLOT_POINTSIZE];
      forget_results(&outcome->vertices[corner], 1, SLOT_POSITION + 1);
      outcome->vertices[corner].results[SLOT_POINTSIZE] = size;
   }
}

const struct outcome *run_reference(struct arena *arena, const struct scene *scene,
                                    const char **reason)
{
   struct reference r = {.arena = arena, .scene = scene};
   r.vertex = open_stage(&r, ARBSL_STAGE_VERTEX);
   r.fragment = open_stage(&r, ARBSL_STAGE_FRAGMENT);
   struct outcome *outcomes = ARENA_ARRAY(arena, struct outcome, scene->draws.count);
   for (unsigned i = 0; i < scene->draws.count && !r.failure; i++)
      run_draw(&r, &scene->draws.items[i], &outcomes[i]);
   close_stage(&r.vertex);
   close_stage(&r.fragment);
   *reason = r.failure;
   return r.failure ? NULL : outcomes;
}
