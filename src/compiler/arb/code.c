#include "compiler/arb/code.h"

#include <stdlib.h>

#include "compiler/arb/update.h"

/* ---- Filling it in ---- */

static struct arb_text *write_text(const struct arb_program *p)
{
   struct compiler *c = p->t->c;
   struct text text = {.arena = c->scratch};
   arb_emit(p, &text);
   if (compiler_traces(c, ARBSL_TRACE_ASM))
      compiler_trace(c, p->stage, "asm", text_string(&text));

   VECTOR(struct arbsl_arb_state_input) inputs = {0};
   VECTOR_FOREACH (state, &p->states)
      if (!state->is_bound)
         VECTOR_PUSH(c->arena, &inputs, state->input);
   struct arb_text *result = ARENA_NEW(c->arena, struct arb_text);
   preshader_write(&result->preshader, p);
   result->stage = (struct arbsl_arb_stage){
      .text = arena_strndup(c->arena, text.bytes, text.length),
      .text_length = text.length,
      .local_count = p->local_count,
      .workspace_count = (result->preshader.cell_count + 3) / 4,
      .state_inputs = inputs.items,
      .state_input_count = inputs.count,
   };
   memcpy(result->stage.usage, p->usage, sizeof p->usage);
   memcpy(result->stage.native_usage, p->native_usage, sizeof p->usage);
   return result;
}

int arb_find_source(const struct arbsl_arb_pass *pass, unsigned unit)
{
   for (unsigned i = 0; i < pass->texture_count; i++)
      if (pass->textures[i].unit == unit)
         return pass->textures[i].is_scratch ? -1 : (int)pass->textures[i].source;
   return (int)unit;
}

static void note_fragment_work(struct arbsl_arb_code *code, const struct arb_program *p,
                               const struct arbsl_arb_pass *pass)
{
   code->flat_units = p->t->flat_units | p->t->bindings.saved_coordinate_units;
   code->fetched_units = p->t->fetched_units;
   code->reads_colors |= !!(p->inputs & (1u << VARYING_COLOR | 1u << VARYING_SECONDARY_COLOR));
   VECTOR_FOREACH (item, &p->instructions) {
      const struct arb_value *result = (*item)->results[0];
      int unit = arb_samples(*item) ? arb_find_source(pass, (*item)->texture.unit) : -1;
      if (unit >= 0 && unit < 32) {
         unsigned own = (*item)->texture.unit;
         code->sampled_units |= 1u << unit;
         code->fixed_units |= (uint32_t)(own < ARB_FORMED_UNITS && p->pass.levels[own]) << unit;
      }
      code->kills_or_writes_depth |=
         (*item)->opcode == ARB_KIL ||
         (result && result->file == FILE_OUTPUT && result->index == FRAGMENT_DEPTH);
   }
}

void arb_publish(struct arbsl_arb_code *code, const struct arb_program *p)
{
   if (p->earlier_pass)
      arb_publish(code, p->earlier_pass);
   struct arena *arena = p->t->c->arena;
   struct arb_text *text = write_text(p);
   VECTOR_PUSH(arena, &code->texts[p->stage], text);
   if (p->stage != ARBSL_STAGE_FRAGMENT)
      return;
   const struct arb_pass *pass = &p->pass;
   text->pass = (struct arbsl_arb_pass){
      .fragment = &text->stage,
      .targets = arena_copy(arena, pass->targets, pass->target_count * sizeof *pass->targets),
      .target_count = pass->target_count,
      .textures = arena_copy(arena, pass->textures, pass->texture_count * sizeof *pass->textures),
      .texture_count = pass->texture_count,
      .draw_buffer = pass->draw_buffer,
   };
   memcpy(text->levels, pass->levels, sizeof text->levels);
   note_fragment_work(code, p, &text->pass);
}

/* ---- Reading it ---- */

static size_t count_texts(const struct arbsl_arb_code *code, enum arbsl_stage stage)
{
   return stage < ARBSL_STAGE_COUNT && !arbsl_log_failed(&code->log) ? code->texts[stage].count : 0;
}

/* NULL if there is none. */
static const struct arb_text *find_text(const struct arbsl_arb_code *code, enum arbsl_stage stage,
                                        size_t index)
{
   return index < count_texts(code, stage) ? code->texts[stage].items[index] : NULL;
}

static const struct arb_text *last_text(const struct arbsl_arb_code *code, enum arbsl_stage stage)
{
   return find_text(code, stage, count_texts(code, stage) - 1);
}

const struct arbsl_log *arbsl_arb_log(const struct arbsl_arb_code *code)
{
   return code ? &code->log : &out_of_memory_log;
}

const struct arbsl_arb_stage *arbsl_arb_get_stage(const struct arbsl_arb_code *code,
                                                  enum arbsl_stage stage)
{
   const struct arb_text *text = last_text(code, stage);
   return text ? &text->stage : NULL;
}

size_t arbsl_arb_pass_count(const struct arbsl_arb_code *code)
{
   return count_texts(code, ARBSL_STAGE_FRAGMENT);
}

const struct arbsl_arb_pass *arbsl_arb_get_pass(const struct arbsl_arb_code *code, size_t index)
{
   const struct arb_text *text = find_text(code, ARBSL_STAGE_FRAGMENT, index);
   return text ? &text->pass : NULL;
}

const struct arbsl_arb_bindings *arbsl_arb_get_bindings(const struct arbsl_arb_code *code)
{
   return &code->bindings;
}

const struct arbsl_arb_varyings *arbsl_arb_get_varyings(const struct arbsl_arb_code *code)
{
   return arbsl_log_failed(&code->log) ? NULL : code->varyings;
}

const struct arb_passed_outputs *arb_get_passed_outputs(const struct arbsl_arb_code *code)
{
   return &code->passed;
}

bool arb_reads_colors(const struct arbsl_arb_code *code)
{
   return code->reads_colors;
}

bool arb_kills_or_writes_depth(const struct arbsl_arb_code *code)
{
   return code->kills_or_writes_depth;
}

uint32_t arb_flat_units(const struct arbsl_arb_code *code)
{
   return code->flat_units;
}

uint32_t arb_fetched_units(const struct arbsl_arb_code *code)
{
   return code->fetched_units;
}

uint32_t arb_fixed_units(const struct arbsl_arb_code *code)
{
   return code->fixed_units;
}

const uint8_t *arb_get_levels(const struct arbsl_arb_code *code, size_t pass)
{
   return code->texts[ARBSL_STAGE_FRAGMENT].items[pass]->levels;
}

uint32_t arb_sampled_units(const struct arbsl_arb_code *code)
{
   return code->sampled_units;
}

enum arbsl_stage arb_failed_stage(const struct arbsl_arb_code *code)
{
   return code->failed_stage;
}

const char *arbsl_arb_json(const struct arbsl_arb_code *code)
{
   return code->json;
}

/* ---- Local parameters ---- */

static void compute_locals(const struct arb_text *text, const union arbsl_scalar *uniforms,
                           float (*workspace)[4])
{
   if (text && text->stage.local_count)
      preshader_run(&text->preshader, uniforms, NULL, (union arbsl_scalar *)workspace);
}

void arbsl_arb_locals(const struct arbsl_arb_code *code, enum arbsl_stage stage,
                      const union arbsl_scalar *uniforms, float (*workspace)[4])
{
   compute_locals(last_text(code, stage), uniforms, workspace);
}

void arbsl_arb_pass_locals(const struct arbsl_arb_code *code, size_t index,
                           const union arbsl_scalar *uniforms, float (*workspace)[4])
{
   compute_locals(find_text(code, ARBSL_STAGE_FRAGMENT, index), uniforms, workspace);
}

static struct index_range update_locals(const struct arb_text *text,
                                        const union arbsl_scalar *uniforms,
                                        const struct index_range *changed, unsigned changed_count,
                                        float (*workspace)[4])
{
   struct index_range cells = preshader_update(&text->preshader, uniforms, changed, changed_count,
                                               (union arbsl_scalar *)workspace);
   return (struct index_range){cells.first / 4, (cells.end + 3) / 4};
}

struct index_range arb_update_locals(const struct arbsl_arb_code *code, enum arbsl_stage stage,
                                     const union arbsl_scalar *uniforms,
                                     const struct index_range *changed, unsigned changed_count,
                                     float (*workspace)[4])
{
   return update_locals(VECTOR_LAST(&code->texts[stage]), uniforms, changed, changed_count,
                        workspace);
}

struct index_range arb_update_pass_locals(const struct arbsl_arb_code *code, size_t index,
                                          const union arbsl_scalar *uniforms,
                                          const struct index_range *changed, unsigned changed_count,
                                          float (*workspace)[4])
{
   return update_locals(code->texts[ARBSL_STAGE_FRAGMENT].items[index], uniforms, changed,
                        changed_count, workspace);
}

void arbsl_arb_free(struct arbsl_arb_code *code)
{
   if (code)
      arena_free(&code->arena);
   free(code);
}
