/* The JSON description of a translation. docs/targets.rst gives its format. */
#include "compiler/arb/preshader.h"
#include "compiler/glsl/names.h"

struct describer {
   const struct translation *t;
   struct text *text;
   bool is_first; /* in the list that is open */
};

static void open_list(struct describer *d, const char *indent, const char *name)
{
   text_printf(d->text, ",\n%s\"%s\": [", indent, name);
   d->is_first = true;
}

static void next_item(struct describer *d, const char *indent)
{
   text_printf(d->text, "%s\n%s  ", d->is_first ? "" : ",", indent);
   d->is_first = false;
}

static void close_list(struct describer *d, const char *indent)
{
   if (!d->is_first)
      text_printf(d->text, "\n%s", indent);
   text_add(d->text, "]");
}

static unsigned element_count(const struct arbsl_variable *variable)
{
   return MAX2(variable->length, 1);
}

/* ---- Variables ---- */

static void describe_uniform(struct describer *d, const struct arbsl_variable *variable)
{
   unsigned size = element_count(variable) * variable->rows * variable->columns;
   text_printf(d->text, ", \"index\": %d, \"%s\": [", variable->location,
               variable->base == ARBSL_SAMPLER ? "units" : "initial");
   const union arbsl_scalar *values =
      variable->base == ARBSL_SAMPLER ? d->t->uniforms : d->t->program->uniforms;
   for (unsigned i = 0; i < size; i++) {
      text_add(d->text, i ? ", " : "");
      type_print_json(d->text, (enum type_kind)variable->base, values[variable->location + i]);
   }
   text_add(d->text, "]");
}

static void describe_attribute(struct describer *d, const struct arbsl_variable *variable)
{
   text_printf(d->text, ", \"location\": %d, \"attribs\": [", variable->location);
   for (unsigned i = 0; i < variable->columns; i++) {
      int index = d->t->bindings.attribute_index[variable->location + i];
      text_add(d->text, i ? ", " : "");
      if (index < 0)
         text_add(d->text, "null");
      else
         text_unsigned(d->text, (unsigned)index);
   }
   text_add(d->text, "]");
}

/* Names are GLSL identifiers with dots and brackets, which need no escapes. */
static void open_variable(struct describer *d, const char *name, const char *type, unsigned length)
{
   next_item(d, "  ");
   text_printf(d->text, "{\"name\": \"%s\", \"type\": \"%s\"", name, type);
   if (length)
      text_printf(d->text, ", \"length\": %u", length);
}

static void describe_varyings(struct describer *d, const char *key, bool of_builtins)
{
   const struct arbsl_arb_varyings *layout = d->t->options.varyings;
   open_list(d, "  ", key);
   for (size_t n = 0; n < layout->count; n++) {
      const struct arbsl_arb_varying *varying = &layout->list[n];
      if (starts_with(varying->name, "gl_") != of_builtins)
         continue;
      open_variable(d, varying->name, varying->type_name, varying->length);
      text_add(d->text, ", \"components\": [");
      for (size_t i = 0; i < varying->component_count; i++) {
         text_add(d->text, i ? ", " : "");
         if (varying->components[i])
            text_printf(d->text, "\"%s\"", varying->components[i]);
         else
            text_add(d->text, "null");
      }
      text_add(d->text, "]}");
   }
   close_list(d, "  ");
}

static void describe_variables(struct describer *d)
{
   static const struct {
      const char *name;
      void (*describe)(struct describer *d, const struct arbsl_variable *variable);
   } lists[] = {
      [ARBSL_UNIFORMS] = {"uniforms", describe_uniform},
      [ARBSL_ATTRIBUTES] = {"attributes", describe_attribute},
   };
   for (size_t list = 0; list < COUNT_OF(lists); list++) {
      open_list(d, "  ", lists[list].name);
      VECTOR_FOREACH (variable, &d->t->program->variables[list]) {
         if (variable->location < 0)
            continue;
         open_variable(d, variable->name, variable->type_name, variable->length);
         lists[list].describe(d, variable);
         text_add(d->text, "}");
      }
      close_list(d, "  ");
   }
}

static void describe_pinned(struct describer *d)
{
   open_list(d, "  ", "pinned");
   for (size_t i = 0; i < d->t->bindings.pinned_uniform_count; i++) {
      text_add(d->text, i ? ", " : "");
      text_unsigned(d->text, d->t->bindings.pinned_uniforms[i]);
   }
   text_add(d->text, "]");
}

/* ---- Stages ---- */

static bool is_step(const struct ssa_value *v)
{
   return !ssa_ops[v->op].is_leaf && v->op != SSA_TABLE;
}

static void describe_terms(struct describer *d, struct ssa_value *const *terms, unsigned count,
                           const unsigned *steps)
{
   text_add(d->text, "[");
   for (unsigned i = 0; i < count; i++) {
      const struct ssa_value *v = terms[i];
      text_add(d->text, i ? ", " : "");
      if (v->op == SSA_CONSTANT)
         type_print_json(d->text, v->type, v->detail.constant);
      else if (v->op == SSA_TABLE)
         describe_terms(d, v->operands, v->operand_count, steps);
      else if (v->op == SSA_UNIFORM)
         text_printf(d->text, "{\"uniform\": %u}", v->detail.index);
      else
         text_printf(d->text, "{\"step\": %u}", steps[v->id]);
   }
   text_add(d->text, "]");
}

static void describe_locals(struct describer *d, const struct arb_program *p)
{
   const bool *is_needed = preshader_inputs(p->g, arb_local_values(p), 4 * p->local_count);
   unsigned *steps = ARENA_ARRAY(p->arena, unsigned, p->g->values.count), step_count = 0;
   open_list(d, "    ", "steps");
   VECTOR_FOREACH (item, &p->g->values) {
      const struct ssa_value *v = *item;
      if (!is_needed[v->id] || !is_step(v))
         continue;
      steps[v->id] = step_count++;
      next_item(d, "    ");
      text_printf(d->text, "{\"op\": \"%s\", \"operands\": ", ssa_ops[v->op].name);
      describe_terms(d, v->operands, v->operand_count, steps);
      text_add(d->text, "}");
   }
   close_list(d, "    ");

   open_list(d, "    ", "locals");
   VECTOR_FOREACH (parameter, &p->parameters) {
      if (parameter->is_literal)
         continue;
      next_item(d, "    ");
      describe_terms(d, parameter->values, parameter->count, steps);
   }
   close_list(d, "    ");
}

static void describe_usage(struct describer *d, const char *name, const unsigned *usage)
{
   static const char *const keys[ARBSL_ARB_RESOURCE_COUNT] = {
      "instructions", "alu", "tex", "indirections", "temporaries", "parameters", "attributes",
   };
   text_printf(d->text, "\n    \"%s\": {", name);
   for (size_t i = 0; i < ARBSL_ARB_RESOURCE_COUNT; i++)
      text_printf(d->text, "%s\"%s\": %u", i ? ", " : "", keys[i], usage[i]);
   text_add(d->text, "}");
}

/* Closes the object that is open. */
static void describe_program(struct describer *d, const struct arb_program *p)
{
   describe_usage(d, "usage", p->usage);
   if (d->t->profile.chip) {
      text_add(d->text, ",");
      describe_usage(d, "native_usage", p->native_usage);
   }
   describe_locals(d, p);

   open_list(d, "    ", "state");
   VECTOR_FOREACH (state, &p->states) {
      if (state->is_bound)
         continue;
      next_item(d, "    ");
      text_printf(d->text, "{\"local\": %u, \"value\": \"", state->input.local);
      arb_print_state(d->text, state);
      text_add(d->text, "\"}");
   }
   close_list(d, "    ");
   text_add(d->text, "\n  }");
}

/* ---- Passes ---- */

/* After those that come before it. */
static void describe_pass(struct describer *d, const struct arb_program *p)
{
   const struct arb_pass *pass = &p->pass;
   if (p->earlier_pass)
      describe_pass(d, p->earlier_pass);
   text_printf(d->text, "%s{\n    \"targets\": [", p->earlier_pass ? ", " : "");
   for (unsigned i = 0; i < pass->target_count; i++)
      text_printf(d->text, "%s%u", i ? ", " : "", pass->targets[i]);
   text_add(d->text, "]");
   if (pass->draw_buffer >= 0)
      text_printf(d->text, ",\n    \"draw_buffer\": %d", pass->draw_buffer);
   open_list(d, "    ", "textures");
   for (unsigned i = 0; i < pass->texture_count; i++) {
      const struct arbsl_arb_pass_texture *texture = &pass->textures[i];
      next_item(d, "    ");
      text_printf(d->text, "{\"unit\": %u, \"%s\": %u}", texture->unit,
                  texture->is_scratch ? "target" : "from_unit", texture->source);
   }
   close_list(d, "    ");
   text_add(d->text, ",");
   describe_program(d, p);
}

static void describe_passes(struct describer *d, const struct arb_program *last)
{
   const struct translation *t = d->t;
   text_printf(d->text, ",\n  \"scratch\": {\"format\": \"%s\", \"count\": %u}",
               t->options.float_scratch ? "RGBA32F" : "RGBA8", t->bindings.scratch_target_count);
   open_list(d, "  ", "saved_coordinate_units");
   FOREACH_BIT (unit, t->bindings.saved_coordinate_units) {
      text_printf(d->text, "%s%u", d->is_first ? "" : ", ", unit);
      d->is_first = false;
   }
   text_add(d->text, "],\n  \"passes\": [");
   describe_pass(d, last);
   text_add(d->text, "]");
}

static void describe_stage(struct describer *d, const struct arb_program *p)
{
   if (p->stage == ARBSL_STAGE_FRAGMENT && d->t->options.max_passes > 1) {
      describe_passes(d, p);
      return;
   }
   text_printf(d->text, ",\n  \"%s\": {", stage_name(p->stage));
   describe_program(d, p);
}

void arb_describe(const struct translation *t, struct arb_program *const *programs,
                  struct text *text)
{
   struct describer d = {.t = t, .text = text};
   text_add(text, "{\n  \"target\": \"arb\"");
   describe_variables(&d);
   describe_varyings(&d, "varyings", false);
   describe_varyings(&d, "builtin_varyings", true);
   describe_pinned(&d);
   text_printf(text, ",\n  \"two_side\": %s", t->bindings.needs_two_side ? "true" : "false");
   if (t->bindings.has_clip_distances)
      text_add(text, ",\n  \"clip_distances\": true");
   if (t->bindings.point_coord_unit >= 0)
      text_printf(text, ",\n  \"point_coord_unit\": %d", t->bindings.point_coord_unit);
   for (size_t stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (programs[stage])
         describe_stage(&d, programs[stage]);
   text_add(text, "\n}\n");
}
