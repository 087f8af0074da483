/* Gives the host as much of a program as it can run, and the CPU the rest. */
#include "compiler/program.h"
#include "compiler/tree/tree.h"
#include "gl/draw/builder.h"

/*
 * The first that fits is taken. The position and the depth stay on the host if they can, so that
 * they are the same as in a program that is wholly there.
 */
static const struct split splits[] = {
   {0, ARB_PART_WHOLE},
   {0, ARB_PART_SORTED},
   {VERTEX, ARB_PART_PASS_VARYINGS | ARB_PART_KEEP_INVARIANTS},
   {VERTEX, ARB_PART_PASS_VARYINGS},
   {VERTEX, PASS_ALL},
   {VERTEX | FRAGMENT, ONLY_DEPTH},
   {VERTEX | FRAGMENT, ONLY_DEPTH | ARB_PART_PASS_VARYINGS},
   {VERTEX | FRAGMENT, ONLY_DEPTH | PASS_ALL},
   {VERTEX | FRAGMENT, ONLY_POSITION},
   {VERTEX | FRAGMENT, ONLY_POSITION | ARB_PART_PASS_VARYINGS},
   {VERTEX | FRAGMENT, ONLY_POSITION | PASS_ALL},
};

static const struct {
   enum arbsl_stage stage; /* that it puts on the CPU */
   bool takes_position;
   const char *reason;
} needs[NEED_COUNT] = {
   [NEED_FLAT_COLORS] = {.stage = ARBSL_STAGE_VERTEX,
                         .reason = "the driver does not shade flat under a fragment program"},
   [NEED_SMOOTH_COLORS] = {.stage = ARBSL_STAGE_FRAGMENT,
                           .reason = "a 'smooth' colour must ignore the shade model"},
   [NEED_SAMPLING] = {.stage = ARBSL_STAGE_FRAGMENT,
                      .reason = "the driver may ignore GL_DEPTH_TEXTURE_MODE GL_ALPHA"},
   [NEED_FACING] = {.stage = ARBSL_STAGE_FRAGMENT,
                    .reason = "an ARB vertex program does not give gl_FrontFacing"},
   [NEED_DASHES] = {.stage = ARBSL_STAGE_VERTEX,
                    .takes_position = true,
                    .reason = "a stippled strip cannot reach the driver in one piece"},
   [NEED_QUADS] = {.stage = ARBSL_STAGE_VERTEX,
                   .takes_position = true,
                   .reason = "the driver has no such point sprites"},
   [NEED_PRIMITIVES] =
      {.stage = ARBSL_STAGE_VERTEX,
       .reason = "the driver has to draw each primitive twice, to blend or for the stencil"},
   [NEED_FIRST_ALPHA] = {.stage = ARBSL_STAGE_FRAGMENT,
                         .reason =
                            "the driver has one draw buffer, and the alpha test reads another"},
   [NEED_LEVELS] = {.stage = ARBSL_STAGE_FRAGMENT,
                    .reason = "ARB programs have no lookups with an explicit level of detail, and "
                              "this texture's cannot be set"},
   [NEED_DERIVATIVES] =
      {.stage = ARBSL_STAGE_FRAGMENT,
       .reason = "ARB programs have no derivatives, and only filled polygons have gradients"},
   [NEED_EXACT_FLATS] = {.stage = ARBSL_STAGE_FRAGMENT,
                         .reason = "a 'flat' varying must be exact, and is not known to be a small "
                                   "whole number"},
   [NEED_SORTING] = {.stage = ARBSL_STAGE_VERTEX,
                     .reason = "the primitives must be sorted for the fragment stage's passes"},
   [NEED_NO_SCRATCH] = {.stage = ARBSL_STAGE_FRAGMENT,
                        .reason =
                           "it needs several passes, and there is no room for their targets"},
   [NEED_FEW_DRAWS] = {.stage = ARBSL_STAGE_FRAGMENT,
                       .reason = "it needs several passes, and too many primitives overlap"},
};

static const struct tree_variable *find_output(const struct builder *b, enum arbsl_stage stage,
                                               unsigned slot)
{
   return b->stages >> stage & 1 ? tree_find_output(b->executable->program->trees[stage], slot)
                                 : NULL;
}

/* ---- What the CPU must do ---- */

static void find_stages(struct builder *b)
{
   const struct variant_key *key = &b->variant->key;
   const struct arbsl_program *program = b->executable->program;
   if (b->internal_shader || (arbsl_program_has_stage(program, ARBSL_STAGE_VERTEX) &&
                              !(key->left_out & ARB_PART_NO_VERTEX)))
      b->stages |= VERTEX;
   if (arbsl_program_has_stage(program, ARBSL_STAGE_FRAGMENT) &&
       !(key->left_out & ARB_PART_NO_FRAGMENT))
      b->stages |= FRAGMENT;
}

/* Only one program's uniforms reach the host, so the program's own cannot feed a shader there. */
static void find_cpu_stages(struct builder *b)
{
   const struct variant_key *key = &b->variant->key;
   bool takes_fragments = key->internal_shader == INTERNAL_OWN && b->stages & FRAGMENT;
   /* The host can do all of a sorted stage, unless its materials may change within a primitive. */
   bool only_sorts = key->internal_shader != INTERNAL_OWN && !key->fixed.lighting;
   FOREACH_BIT (need, key->needs & ~((unsigned)only_sorts << NEED_SORTING)) {
      give_up_stage(b, takes_fragments ? ARBSL_STAGE_FRAGMENT : needs[need].stage,
                    needs[need].reason);
      b->takes_position |= needs[need].takes_position;
   }
   if (takes_fragments)
      b->failed |= FRAGMENT;
   if (b->gl->caps.backend == BACKEND_SOFTWARE)
      FOREACH_BIT (stage, b->stages)
         give_up_stage(b, stage, "ARBSL_BACKEND is sw");
}

/* ---- Clipping ---- */

static bool has_invariant_position(const struct builder *b)
{
   const struct tree_variable *position = find_output(b, ARBSL_STAGE_VERTEX, VARYING_POSITION);
   return position && position->is_invariant && b->gl->caps.backend != BACKEND_ARB;
}

/* Cutting a triangle changes its depths a little and killing does not, so passes must agree. */
enum clipper find_clipper(const struct builder *b, struct split split)
{
   const struct variant_key *key = &b->variant->key;
   /* ARB_vertex_program promises to clip only a position that is invariant. */
   bool host_can =
      host_has_fault(b->gl, FAULT_CLIPS_EVERY_PROGRAM)
         ? b->clip_vertex != CLIP_VERTEX_OTHER
         : b->clip_vertex == CLIP_VERTEX_FIXED && !(split.part & ARB_PART_PASS_POSITION);
   if (!b->clip_planes || (host_can && !variant_needs(b->variant, NEED_QUADS)))
      return CLIPPER_HOST;
   return key->clips_geometry || has_invariant_position(b) ? CLIPPER_CPU : CLIPPER_PROGRAMS;
}

static bool find_clipping(struct builder *b)
{
   const struct variant_key *key = &b->variant->key;
   const struct arbsl_program *program =
      b->internal_shader ? b->internal_shader : b->executable->program;
   if (clips_by_output(program))
      b->clip_planes = key->clip_planes;
   if (b->internal_shader)
      b->clip_vertex = CLIP_VERTEX_FIXED;
   else if (b->clip_planes && !classify_clip_vertex(program, &b->clip_vertex))
      b->out_of_memory = true;
   return !b->out_of_memory;
}

static bool can_clip(struct builder *b, struct split split)
{
   return split.part & ARB_PART_PASS_POSITION || find_clipper(b, split) != CLIPPER_CPU ||
          give_up_stage(b, ARBSL_STAGE_VERTEX,
                        "the driver cannot cut primitives where the shader says");
}

/* ---- Invariance ---- */

static bool can_keep_depth(const struct builder *b)
{
   const struct variant_key *key = &b->variant->key;
   return find_output(b, ARBSL_STAGE_FRAGMENT, FRAGMENT_DEPTH) && !key->left_out &&
          key->internal_shader != INTERNAL_OWN && !variant_needs(b->variant, NEED_SAMPLING) &&
          b->gl->caps.backend == BACKEND_AUTO;
}

static bool has_invariant_varyings(const struct builder *b)
{
   const struct tree_shader *tree = b->executable->program->trees[ARBSL_STAGE_VERTEX];
   return tree && !variant_needs(b->variant, NEED_FLAT_COLORS) &&
          (tree_has_invariant_output(tree) || find_output(b, ARBSL_STAGE_FRAGMENT, FRAGMENT_DEPTH));
}

/* Who computes an invariant depth must follow from the depth alone. */
static void place_invariant_depth(struct builder *b)
{
   if (can_keep_depth(b) && find_output(b, ARBSL_STAGE_FRAGMENT, FRAGMENT_DEPTH)->is_invariant &&
       !may_fit(b, (struct split){VERTEX | FRAGMENT, ONLY_DEPTH | PASS_ALL}))
      give_up_stage(b, ARBSL_STAGE_FRAGMENT, "the invariant depth leaves the driver no room");
}

/* Likewise, the CPU takes the fragments sooner than an invariant position that fits by itself. */
static bool would_lose_position(struct builder *b, struct split split)
{
   const struct split alone = {VERTEX | FRAGMENT, ONLY_POSITION};
   if (!has_invariant_position(b) || !(b->stages & FRAGMENT) || b->takes_position ||
       !(split.part & ARB_PART_PASS_POSITION) || split.part & ARB_PART_NO_FRAGMENT ||
       find_clipper(b, alone) == CLIPPER_CPU || !may_fit(b, alone))
      return false;
   give_up_stage(b, ARBSL_STAGE_FRAGMENT, "its varyings do not fit beside the invariant position");
   return true;
}

/* ---- Choosing ---- */

static bool is_worth_trying(const struct builder *b, struct split split)
{
   unsigned latest = split.cpu_stages & FRAGMENT ? FRAGMENT : split.cpu_stages;
   bool sorts = split.part & ARB_PART_SORTED;
   return !(b->failed & ~split.cpu_stages) &&
          (split.cpu_stages || sorts == variant_needs(b->variant, NEED_SORTING)) &&
          !(latest & ~b->stages) && (split.part & ARB_PART_PASS_POSITION || !b->takes_position) &&
          (!(split.part & ONLY_DEPTH) || can_keep_depth(b)) &&
          (!(split.part & ARB_PART_KEEP_INVARIANTS) || has_invariant_varyings(b)) &&
          (!split.cpu_stages || b->gl->caps.backend != BACKEND_ARB);
}

void choose_split(struct builder *b)
{
   if (!find_clipping(b))
      return;
   find_stages(b);
   find_cpu_stages(b);
   place_invariant_depth(b);
   for (size_t i = 0; i < COUNT_OF(splits) && !b->variant->loaded && !b->out_of_memory; i++)
      b->variant->loaded = is_worth_trying(b, splits[i]) && can_clip(b, splits[i]) &&
                           !would_lose_position(b, splits[i]) && try_split(b, splits[i]);
}
