/* A whole program as one C file that needs no runtime, and its description. */
#include <arbsl/c.h>
#include <stdlib.h>

#include "compiler/c/emit.h"
#include "compiler/program.h"
#include "compiler/simd/variables.h"

struct arbsl_c_code {
   struct arena arena;
   struct arbsl_log log;
   const struct arbsl_program *program; /* while it is being made */
   const char *text, *json;
};

/* ---- The description ---- */

static int find_state(const struct signature *signature, unsigned uniform, unsigned offset)
{
   VECTOR_FOREACH (state, &signature->state)
      if (state->uniform == uniform && state->offset == offset)
         return (int)(state - signature->state.items);
   return -1;
}

static int find_unit(const struct signature *signature, unsigned uniform)
{
   VECTOR_FOREACH (sampler, &signature->samplers)
      if (sampler->uniform == uniform)
         return (int)(sampler - signature->samplers.items);
   return -1;
}

enum list { LIST_INPUTS, LIST_OUTPUTS, LIST_UNIFORMS, LIST_STATE, LIST_SAMPLERS, LIST_COUNT };

static enum list list_of(const struct named_variable *variable)
{
   static const enum list lists[] = {[STORAGE_INPUT] = LIST_INPUTS,
                                     [STORAGE_OUTPUT] = LIST_OUTPUTS,
                                     [STORAGE_UNIFORM] = LIST_UNIFORMS,
                                     [STORAGE_STATE] = LIST_STATE};
   return variable->base == ARBSL_SAMPLER ? LIST_SAMPLERS : lists[variable->storage];
}

static int row_at(unsigned first, int index)
{
   return index < 0 ? -1 : (int)first + index;
}

/* Where a variable's nth component is; -1 if it is nowhere. */
static int place_of(const struct plan *plan, const struct named_variable *variable, unsigned n)
{
   const struct signature *signature = &plan->signature;
   switch (list_of(variable)) {
   case LIST_INPUTS:
      return row_at(LOOKUP_ROWS, signature_input(signature, variable_component(variable, n)));
   case LIST_OUTPUTS:
      return row_at(plan_first_output_row(plan),
                    signature_output(signature, variable_component(variable, n)));
   case LIST_STATE:
      return find_state(signature, variable->location, n);
   case LIST_SAMPLERS:
      return find_unit(signature, variable->location + n);
   default:
      return (int)(variable->location + n);
   }
}

static void describe_stage(struct text *json, enum arbsl_stage stage, const struct plan *plan,
                           variable_list variables)
{
   static const char *const titles[LIST_COUNT] = {"inputs", "outputs", "uniforms", "state",
                                                  "samplers"};
   text_printf(json, "  \"%s\": {\n    \"rows\": %u,\n    \"parameters\": %u", stage_name(stage),
               plan_row_count(plan), plan->parameters.cell_count);
   if (stage == ARBSL_STAGE_FRAGMENT)
      text_printf(json, ",\n    \"discard\": %d",
                  row_at(plan_first_output_row(plan),
                         signature_output(&plan->signature, 4 * FRAGMENT_DISCARD)));
   for (enum list list = 0; list < LIST_COUNT; list++) {
      text_printf(json, ",\n    \"%s\": {", titles[list]);
      const char *separator = "";
      VECTOR_FOREACH (variable, &variables) {
         if (list_of(variable) != list)
            continue;
         text_printf(json, "%s\n      \"%s\": [", separator, variable->name);
         for (unsigned n = 0; n < variable->size; n++)
            text_printf(json, n ? ", %d" : "%d", place_of(plan, variable, n));
         text_add(json, "]");
         separator = ",";
      }
      text_add(json, *separator ? "\n    }" : "}");
   }
   text_add(json, "\n  }");
}

/* ---- Programs ---- */

static void translate(struct compiler *c, void *data)
{
   struct arbsl_c_code *code = data;
   struct text text = {.arena = c->arena}, json = {.arena = c->arena};
   program_require_linked(c, code->program);
   text_printf(&text, "#include <float.h>\n#include <math.h>\n#include <stdint.h>\n\n%s%s",
               c_prelude, c_preshader_prelude);
   text_add(&json, "{");
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      if (!code->program->trees[stage])
         continue;
      const struct plan *plan =
         plan_stage(c, code->program, &(struct plan_options){.stage = stage});
      const char *name = arena_printf(c->scratch, "arbsl_%s", stage_name(stage));
      c_trace(c, stage, plan);
      text_add(&text, "\n");
      c_emit_preshader(&text, &plan->parameters, name);
      c_emit_function(&text, plan, name);
      text_add(&json, json.length > 1 ? ",\n" : "\n");
      describe_stage(&json, stage, plan, list_variables(c, code->program, stage));
   }
   text_add(&json, "\n}\n");
   code->text = text.bytes;
   code->json = json.bytes;
}

struct arbsl_c_code *arbsl_c_translate(const struct arbsl_program *program,
                                       const struct arbsl_c_options *options)
{
   struct arbsl_c_options o;
   read_options(&o, sizeof o, options);
   struct arbsl_c_code *code = calloc(1, sizeof *code);
   if (!code)
      return NULL;
   code->program = program;
   if (compiler_run(&code->arena, &code->log, o.trace, translate, code))
      return code;
   arbsl_c_free(code);
   return NULL;
}

const struct arbsl_log *arbsl_c_log(const struct arbsl_c_code *code)
{
   return code ? &code->log : &out_of_memory_log;
}

const char *arbsl_c_text(const struct arbsl_c_code *code)
{
   return code->text;
}

const char *arbsl_c_json(const struct arbsl_c_code *code)
{
   return code->json;
}

void arbsl_c_free(struct arbsl_c_code *code)
{
   if (code)
      arena_free(&code->arena);
   free(code);
}
