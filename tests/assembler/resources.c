/* The rules for a whole program: sections 2.14.3.7 and 3.11.3.6 of the ARB specifications. */
#include "reader.h"

const char *const resource_titles[] = {
   [ARBSL_ARB_INSTRUCTIONS] = "instructions",
   [ARBSL_ARB_ALU_INSTRUCTIONS] = "ALU instructions",
   [ARBSL_ARB_TEX_INSTRUCTIONS] = "texture instructions",
   [ARBSL_ARB_INDIRECTIONS] = "indirections",
   [ARBSL_ARB_TEMPORARIES] = "temporaries",
   [ARBSL_ARB_PARAMETERS] = "parameters",
   [ARBSL_ARB_ATTRIBUTES] = "attributes",
};

static bool are_identical(const struct parameter *a, const struct parameter *b)
{
   if (a->name || b->name)
      return a->name && b->name && !strcmp(a->name, b->name);
   for (int i = 0; i < 4; i++)
      if (a->constant[i] != b->constant[i])
         return false;
   return true;
}

/* Of identical ones, those in indexed arrays count, or else the first. */
static unsigned count_parameters(struct reader *r)
{
   unsigned count = 0;
   VECTOR_FOREACH (parameter, &r->out->parameters) {
      bool counts = true;
      VECTOR_FOREACH (other, &r->out->parameters) {
         if (other == parameter || !are_identical(parameter, other))
            continue;
         if (parameter->name && parameter->is_indexed && other->is_indexed)
            fail_load(r, "%s is bound twice for relative addressing", parameter->name);
         counts &= parameter->is_indexed || (!other->is_indexed && other > parameter);
      }
      count += counts;
   }
   return count;
}

/* ARB_fragment_program section 3.11.6 */
static unsigned count_indirections(struct reader *r)
{
   /* For each temporary, the last node in which that happened to it. */
   unsigned *written = ARENA_ARRAY(r->arena, unsigned, r->out->temporary_count + 1);
   unsigned *used_by_alu = ARENA_ARRAY(r->arena, unsigned, r->out->temporary_count + 1);
   unsigned node = 1;
   VECTOR_FOREACH (instruction, &r->out->instructions) {
      const struct operand *result = &instruction->result, *sources = instruction->sources;
      bool is_texture = instruction->opcode->class == IS_TEXTURE;
      bool writes = instruction->write_mask && result->file == FILE_TEMPORARY;
      bool is_dependent = writes && used_by_alu[result->index] == node;
      for (unsigned i = 0; i < instruction->source_count; i++) {
         if (sources[i].file != FILE_TEMPORARY)
            continue;
         is_dependent |= i == 0 && written[sources[i].index] == node;
         if (!is_texture)
            used_by_alu[sources[i].index] = node;
      }
      node += is_texture && is_dependent;
      if (writes)
         written[result->index] = node;
      if (writes && !is_texture)
         used_by_alu[result->index] = node;
   }
   return node;
}

static void check_samplers(struct reader *r)
{
   const struct sampler_name *units[IMAGE_UNITS] = {0};
   unsigned count = 0;
   VECTOR_FOREACH (instruction, &r->out->instructions) {
      if (!strchr(instruction->opcode->operands, 't'))
         continue;
      const struct sampler_name *sampler = &instruction->sampler, *before = units[sampler->unit];
      if (before && (before->target != sampler->target || before->shadow != sampler->shadow))
         fail_load(r, "texture[%u] has two targets", sampler->unit);
      count += !before;
      units[sampler->unit] = sampler;
   }
   /* NV_vertex_program3 section 2.14.3.7 */
   unsigned limit = r->profile->vertex_texture_image_units;
   if (speaks(r, VP) && limit && count > limit)
      fail_load(r, "%u vertex textures are over the limit of %u", count, limit);
}

static void count_usage(struct reader *r)
{
   unsigned *usage = r->out->usage;
   usage[ARBSL_ARB_INSTRUCTIONS] = r->out->instructions.count;
   usage[ARBSL_ARB_TEMPORARIES] = r->out->temporary_count;
   usage[ARBSL_ARB_PARAMETERS] = count_parameters(r);
   usage[ARBSL_ARB_ATTRIBUTES] = __builtin_popcount(r->out->attributes);
   if (!speaks(r, FP))
      return;
   usage[ARBSL_ARB_INDIRECTIONS] = count_indirections(r);
   /* No specification says that flow control is ALU work, but to count it so is the stricter. */
   VECTOR_FOREACH (instruction, &r->out->instructions)
      usage[instruction->opcode->class == IS_TEXTURE ? ARBSL_ARB_TEX_INSTRUCTIONS
                                                     : ARBSL_ARB_ALU_INSTRUCTIONS]++;
}

/* What the options for fog and for an invariant position use. */
static unsigned reserved(const struct reader *r, enum arbsl_arb_resource resource)
{
   static const unsigned for_fog[ARBSL_ARB_RESOURCE_COUNT] = {
      [ARBSL_ARB_TEMPORARIES] = 1, [ARBSL_ARB_PARAMETERS] = 2, [ARBSL_ARB_ATTRIBUTES] = 1};
   if (resource == ARBSL_ARB_INSTRUCTIONS || resource == ARBSL_ARB_ALU_INSTRUCTIONS)
      return r->reserved_instructions;
   return speaks(r, FOG) ? for_fog[resource] : 0;
}

void check_whole_program(struct reader *r)
{
   uint32_t aliased = r->out->attributes & r->out->attributes >> VERTEX_GENERIC;
   if (speaks(r, VP) && aliased)
      fail_load(r, "vertex.attrib[%d] aliases another attribute", __builtin_ctz(aliased));
   if (r->out->address_count > (speaks(r, VP2) ? 2 : 1))
      fail_load(r, "there are too many address registers");
   check_samplers(r);
   count_usage(r);
   for (int i = 0; i < ARBSL_ARB_RESOURCE_COUNT; i++) {
      unsigned limit = r->profile->limits[r->out->stage][i];
      r->out->usage[i] += reserved(r, i);
      if (limit && r->out->usage[i] > limit)
         fail_load(r, "%u %s are over the limit of %u", r->out->usage[i], resource_titles[i],
                   limit);
   }
}
