/* Texture lookups, fetches and sizes. */
#include "compiler/ssa/builder.h"

static void sample(struct ssa_graph *g, union ssa_detail detail, unsigned count,
                   struct ssa_value **operands, struct ssa_value **result)
{
   struct ssa_value *sampler = operands[SSA_TEXTURE_SAMPLER];
   if (sampler->op == SSA_SAMPLER) {
      ssa_begin_row(g, 0);
      struct ssa_value *texture = ssa_intern(g, SSA_TEXTURE, TYPE_FLOAT, detail, count, operands);
      enum type_kind type = detail.lookup.is_integer ? TYPE_INT : TYPE_FLOAT;
      for (unsigned i = 0; i < 4; i++)
         result[i] = ssa_intern(g, SSA_TEXEL, type, (union ssa_detail){.index = i}, 1, &texture);
      return;
   }

   /* A sampler that is chosen at run time: sample each candidate, and choose among the texels. */
   bool is_pick = sampler->op == SSA_PICK;
   size_t choices = is_pick ? sampler->operands[1]->operand_count : 2;
   value_list candidates = is_pick ? sampler->operands[1]->operands : &sampler->operands[1];
   struct ssa_value **texels = ARENA_ARRAY(g->c->scratch, struct ssa_value *, 4 * choices);
   for (size_t k = 0; k < choices; k++) {
      operands[SSA_TEXTURE_SAMPLER] = candidates[k];
      sample(g, detail, count, operands, result);
      for (size_t i = 0; i < 4; i++)
         texels[i * choices + k] = result[i];
   }
   for (size_t i = 0; i < 4; i++, texels += choices) {
      ssa_begin_row(g, i);
      result[i] = is_pick ? ssa_pick(g, sampler->operands[0], choices, texels)
                          : SSA(g, SELECT, sampler->operands[0], texels[0], texels[1]);
   }
}

static struct ssa_value *as_float(struct ssa_graph *g, struct ssa_value *v)
{
   return v->type == TYPE_FLOAT ? v : SSA(g, I2F, v);
}

static void set_coordinate(struct ssa_graph *g, struct texture_form form,
                           const struct operand *operands, struct ssa_value **s)
{
   const struct type *sampler = operands[0].type;
   struct ssa_value *const *given = operands[1].components;
   unsigned count = texture_dimensions(sampler->target);
   for (unsigned i = 0; i < count; i++)
      s[SSA_TEXTURE_S + i] = as_float(g, given[i]);
   if (texture_has_layers(sampler->target))
      s[SSA_TEXTURE_R] = as_float(g, given[count++]);
   if (sampler->shadow)
      s[ssa_texture_reference(sampler->target)] = given[MAX2(count, 2)];
   if (form.projective)
      s[SSA_TEXTURE_Q] = given[operands[1].type->size - 1];
}

void build_texture(struct ssa_graph *g, struct texture_form form, const struct operand *operands,
                   const struct type *type, struct ssa_value **result)
{
   const struct type *sampler = operands[0].type;
   const struct operand *lod = &operands[form.access == TEXTURE_SIZE ? 1 : 2];
   struct ssa_value *s[SSA_TEXTURE_MAX_OPERANDS] = {operands[0].components[0]};
   for (unsigned i = SSA_TEXTURE_S; i < SSA_TEXTURE_MAX_OPERANDS; i++)
      s[i] = ssa_float(g, i == SSA_TEXTURE_Q ? 1 : 0);

   if (form.access != TEXTURE_SIZE)
      set_coordinate(g, form, operands, s);
   if (form.lod != LOD_IMPLICIT)
      s[SSA_TEXTURE_LOD] = as_float(g, lod->components[0]);
   for (unsigned i = 0; form.lod == LOD_GRADIENT && i < lod->type->size; i++) {
      s[SSA_TEXTURE_LOD + i] = lod[0].components[i];
      s[SSA_TEXTURE_LOD + 3 + i] = lod[1].components[i];
   }

   union ssa_detail detail = {0};
   detail.lookup.target = sampler->target;
   detail.lookup.shadow = sampler->shadow;
   detail.lookup.is_integer = type->kind != TYPE_FLOAT;
   detail.lookup.access = form.access;
   detail.lookup.lod = form.access == TEXTURE_SAMPLE ? form.lod : LOD_EXPLICIT;
   for (unsigned i = 0; i < COUNT_OF(form.offset); i++)
      detail.lookup.offsets |= (form.offset[i] & 0xfU) << 4 * i;

   struct ssa_value *texels[4];
   sample(g, detail, form.lod == LOD_GRADIENT ? SSA_TEXTURE_MAX_OPERANDS : SSA_TEXTURE_LOD + 1, s,
          texels);
   if (form.access == TEXTURE_SIZE && sampler->target == ARBSL_TEXTURE_1D_ARRAY)
      texels[1] = texels[2];
   for (unsigned i = 0; i < type->size; i++)
      result[i] = texels[i];
}
