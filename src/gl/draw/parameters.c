/* The local parameters of a variant: uniforms, and built-in state that ARB programs cannot bind. */
#include "gl/draw/state_uniforms.h"
#include "gl/draw/variant.h"

static void read_texture_state(const struct context *gl, unsigned index, GLfloat value[4])
{
   const struct lookup *lookup = &gl->lookups.units[arb_texture_state_unit(index)];
   int size[AXES], host_size[AXES];
   for (unsigned axis = 0; axis < AXES; axis++) { /* there may be no image */
      size[axis] = MAX2(lookup->shape.size[axis], 1);
      host_size[axis] = MAX2(lookup->shape.host_size[axis], 1);
   }
   arb_texture_state(index, lookup->texture->target, size, host_size, value);
}

/* An incomplete texture counts as one texel. */
static void read_size(const struct texture *texture, bool is_reciprocal, GLfloat value[4])
{
   for (unsigned axis = 0; axis < AXES; axis++) {
      GLfloat size = is_complete(texture) ? (GLfloat)base_image(texture)->size[axis] : 1;
      value[axis] = is_reciprocal ? 1 / size : size;
   }
}

static void read_state(const struct context *gl, const struct executable *executable,
                       const struct arbsl_arb_state_input *input, GLfloat value[4])
{
   static const struct {
      uint8_t uniform, offset;
      uint8_t uniform_count; /* the lowest part of the index chooses among these */
   } places[] = {
      [ARBSL_STATE_NORMAL_SCALE] = {STATE_NORMAL_SCALE, 0, 1},
      [ARBSL_STATE_SPOT_CUTOFF] = {STATE_LIGHT_SOURCE, 24, 1},
      [ARBSL_STATE_DEPTH_RANGE] = {STATE_DEPTH_RANGE, 0, 1},
      [ARBSL_STATE_TEXTURE_ENV_COLOR] = {STATE_TEXTURE_ENV_COLOR, 0, 1},
      [ARBSL_STATE_CLIP_PLANE] = {STATE_CLIP_PLANE, 0, 1},
      [ARBSL_STATE_POINT_SIZE] = {STATE_POINT, 0, 1},
      [ARBSL_STATE_POINT_ATTENUATION] = {STATE_POINT, 4, 1},
      [ARBSL_STATE_EYE_PLANE] = {STATE_EYE_PLANE, 0, 4},
      [ARBSL_STATE_OBJECT_PLANE] = {STATE_OBJECT_PLANE, 0, 4},
   };
   if (input->state == ARB_STATE_TEXTURE) {
      read_texture_state(gl, input->index, value);
      return;
   }
   if (input->state == ARB_STATE_TEXTURE_SIZE || input->state == ARB_STATE_TEXEL_SIZE) {
      read_size(texture_on_unit(gl, executable, input->index), input->state == ARB_STATE_TEXEL_SIZE,
                value);
      return;
   }
   if (input->state == ARBSL_STATE_SCRATCH_SCALE) {
      for (unsigned axis = 0; axis < 2; axis++)
         value[axis] = 1.0f / (float)MAX2(gl->scratch_targets.size[axis], 1);
      return;
   }
   unsigned count = places[input->state].uniform_count;
   GLfloat values[MAX_STATE_SIZE] = {0};
   read_state_uniform(gl, places[input->state].uniform + input->index % count, input->index / count,
                      values);
   memcpy(value, &values[places[input->state].offset], 4 * sizeof *value);
}

/* Sends those that differ from the host's; if it can, in one call with those between them. */
static void send_locals(const struct context *gl, GLenum target, struct variant_stage *stage,
                        unsigned first, unsigned count, GLfloat (*values)[4])
{
   struct index_range changed = {0};
   for (unsigned i = first; i < first + count; i++, values++) {
      if (!stage->program.is_shared && same_bits(stage->sent[i], *values, 4))
         continue;
      memcpy(stage->sent[i], *values, sizeof *values);
      if (host_has(gl, FEATURE_PARAMETER_ARRAYS))
         changed = (struct index_range){changed.end ? changed.first : i, i + 1};
      else
         host.glProgramLocalParameter4fvARB(target, i, *values);
   }
   if (changed.end)
      host.glProgramLocalParameters4fvEXT(target, changed.first, changed.end - changed.first,
                                          stage->sent[changed.first]);
}

/* Brings the workspace up to date. Returns the locals that the host may lack. */
static struct index_range update_locals(const struct variant *variant, enum arbsl_stage index,
                                        struct variant_stage *stage,
                                        const struct executable *executable)
{
   const struct arbsl_arb_code *code = variant->code;
   const union arbsl_scalar *values = executable->values;
   uint64_t missed = executable->changes - variant->sent_changes;
   if (stage->program.is_shared || !variant->sent_changes || missed > REMEMBERED_CHANGES) {
      if (index == ARBSL_STAGE_VERTEX)
         arbsl_arb_locals(code, index, values, stage->workspace);
      else
         arbsl_arb_pass_locals(code, stage->pass, values, stage->workspace);
      return (struct index_range){0, stage->code->local_count};
   }
   if (!missed)
      return (struct index_range){0};
   struct index_range changed[REMEMBERED_CHANGES];
   for (unsigned i = 0; i < missed; i++)
      changed[i] = executable->changed[(variant->sent_changes + i) % REMEMBERED_CHANGES];
   return index == ARBSL_STAGE_VERTEX
             ? arb_update_locals(code, index, values, changed, missed, stage->workspace)
             : arb_update_pass_locals(code, stage->pass, values, changed, missed, stage->workspace);
}

/* Its program is bound. */
static void send_stage(struct context *gl, const struct variant *variant, enum arbsl_stage index,
                       struct variant_stage *stage, const struct executable *executable)
{
   GLenum target = program_target(index);
   if (stage->code->local_count) {
      struct index_range locals = update_locals(variant, index, stage, executable);
      if (locals.end)
         send_locals(gl, target, stage, locals.first, locals.end - locals.first,
                     stage->workspace + locals.first);
   }
   /* Few programs have these, and asking is cheaper than watching every way to change them. */
   for (size_t i = 0; i < stage->code->state_input_count; i++) {
      GLfloat value[4] = {0};
      read_state(gl, executable, &stage->code->state_inputs[i], value);
      send_locals(gl, target, stage, stage->code->state_inputs[i].local, 1, &value);
   }
}

void send_parameters(struct context *gl, struct variant *variant,
                     const struct executable *executable)
{
   if (variant->own_vertex) {
      executable = variant->own_vertex->executable;
      variant->sent_changes = 0;
      if (!variant->stages[ARBSL_STAGE_VERTEX].code)
         send_own_locals(variant->own_vertex);
   }
   for (enum arbsl_stage index = 0; index < ARBSL_STAGE_COUNT; index++)
      if (variant->stages[index].code)
         send_stage(gl, variant, index, &variant->stages[index], executable);
   for (size_t i = 0; i < variant->scratch_pass_count; i++) {
      struct variant_stage *stage = &variant->scratch_passes[i];
      bind_layer_program(gl, ARBSL_STAGE_FRAGMENT, stage->program.name);
      send_stage(gl, variant, ARBSL_STAGE_FRAGMENT, stage, executable);
   }
   if (variant->scratch_pass_count)
      bind_layer_program(gl, ARBSL_STAGE_FRAGMENT,
                         variant->stages[ARBSL_STAGE_FRAGMENT].program.name);
   variant->sent_changes = executable->changes;
}
