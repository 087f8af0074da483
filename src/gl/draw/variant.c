/* Makes a variant: loads the host's part of a split, and readies the CPU's. */
#include <stdio.h>
#include <stdlib.h>

#include "gl/draw/builder.h"
#include "gl/draw/spare_unit.h"
#include "util/debug.h"
#include "util/hash.h"
#include "util/os.h"

/* ---- Reasons ---- */

void report_refusal(struct context *gl, struct variant_family *family, const char *reason)
{
   unsigned name = shader_state_program_name(&gl->shader);
   if (!family->reported_refusal) {
      log_printf("arbsl: cannot draw with program %u: %s\n", name, reason);
      send_message(gl, MESSAGE_REFUSAL, "cannot draw with program %u: %s", name, reason);
   }
   family->reported_refusal = true;
}

static const char *stage_name(enum arbsl_stage stage)
{
   return stage == ARBSL_STAGE_VERTEX ? "vertex" : "fragment";
}

static void report(const struct builder *b, const char *text)
{
   if (debug_enabled(DEBUG_FALLBACK))
      log_printf("arbsl: %s\n", text);
   send_message(b->gl, MESSAGE_FALLBACK, "%s", text);
}

static void report_fallback(struct builder *b, enum arbsl_stage stage)
{
   if (!*b->reasons[stage] || b->family->reported_fallback[stage])
      return;
   b->family->reported_fallback[stage] = true;
   char text[MAX_MESSAGE_SIZE];
   snprintf(text, sizeof text, "program %u: the %s stage runs on the CPU: %s",
            shader_state_program_name(&b->gl->shader), stage_name(stage), b->reasons[stage]);
   report(b, text);
}

static void report_passes(struct builder *b)
{
   if (!b->variant->scratch_pass_count || b->family->reported_passes)
      return;
   b->family->reported_passes = true;
   char text[MAX_MESSAGE_SIZE];
   snprintf(text, sizeof text, "program %u: the fragment stage takes %zu passes",
            shader_state_program_name(&b->gl->shader), b->variant->scratch_pass_count + 1);
   report(b, text);
}

bool give_up_stage(struct builder *b, enum arbsl_stage stage, const char *reason)
{
   snprintf(b->last_reason, REASON_SIZE, "%s", reason);
   if (!(b->failed >> stage & 1))
      memcpy(b->reasons[stage], b->last_reason, REASON_SIZE);
   b->failed |= 1u << stage;
   return false;
}

static bool check_log(struct builder *b, enum arbsl_stage stage, const struct arbsl_log *log)
{
   const struct arbsl_message *message;
   for (size_t i = 0; (message = arbsl_log_message(log, i)); i++) {
      if (message->severity != ARBSL_ERROR)
         continue;
      char reason[REASON_SIZE];
      snprintf(reason, sizeof reason, message->source_line ? "%s\n   %u:%u: %s" : "%s",
               message->text, message->string, message->line, message->source_line);
      return give_up_stage(b, stage, reason);
   }
   return true;
}

static bool check_memory(struct builder *b, const void *allocation)
{
   b->out_of_memory |= !allocation;
   return allocation;
}

/* ---- The host's part ---- */

static unsigned planes_clipped_by_programs(const struct builder *b, struct split split)
{
   return find_clipper(b, split) == CLIPPER_PROGRAMS ? b->clip_planes : 0;
}

/* No verdict covers the lookups, the arithmetic and the KIL that a driver adds for a rectangle. */
static bool is_extended_by_driver(const struct builder *b)
{
   const struct variant_key *key = &b->variant->key;
   return key->left_out & ARB_PART_NO_VERTEX && host_has_fault(b->gl, FAULT_EXTENDS_PIXEL_PROGRAMS);
}

/* What is added to a fragment program: by the driver for a rectangle, and by the hand-over. */
typedef unsigned room[ARBSL_ARB_RESOURCE_COUNT];
static const room room_for_pixels = {
   [ARBSL_ARB_INSTRUCTIONS] = 8, [ARBSL_ARB_ALU_INSTRUCTIONS] = 5, [ARBSL_ARB_TEX_INSTRUCTIONS] = 3,
   [ARBSL_ARB_INDIRECTIONS] = 2, [ARBSL_ARB_TEMPORARIES] = 2,      [ARBSL_ARB_PARAMETERS] = 4,
};
static const room room_for_handover = {
   [ARBSL_ARB_INSTRUCTIONS] = 12,    [ARBSL_ARB_ALU_INSTRUCTIONS] = 6,
   [ARBSL_ARB_TEX_INSTRUCTIONS] = 6, [ARBSL_ARB_INDIRECTIONS] = 1,
   [ARBSL_ARB_TEMPORARIES] = 3,      [ARBSL_ARB_PARAMETERS] = 5,
};

static void leave_room(struct arbsl_arb_profile *profile, const room needed)
{
   unsigned *limits = profile->limits[ARBSL_STAGE_FRAGMENT];
   for (size_t i = 0; i < ARBSL_ARB_RESOURCE_COUNT; i++)
      if (limits[i] > needed[i])
         limits[i] -= needed[i];
}

static bool has_back_colors(const struct arbsl_program *program)
{
   const struct arbsl_variable *varying;
   for (size_t i = 0; (varying = arbsl_program_variable(program, ARBSL_VARYINGS, i)); i++)
      if (!strcmp(varying->name, "gl_BackColor") || !strcmp(varying->name, "gl_BackSecondaryColor"))
         return true;
   return false;
}

static struct arbsl_arb_code *translate(const struct builder *b, struct split split)
{
   const struct variant_key *key = &b->variant->key;
   struct arbsl_arb_profile profile = b->gl->caps.profile;
   if (is_extended_by_driver(b))
      leave_room(&profile, room_for_pixels);
   if (split.part & ONLY_DEPTH) {
      leave_room(&profile, room_for_handover);
      tighten(&profile.texture_coords, MAX_TEXTURE_COORDS - 1); /* for fragment.position */
   }
   if (key->one_sided && has_back_colors(b->executable->program))
      tighten(&profile.texture_coords, b->gl->host.profile.texture_coords - 2);
   /* The program's own vertex program has uniforms, which an internal shader may not. */
   bool is_own = key->internal_shader == INTERNAL_OWN;
   const union arbsl_scalar *values = b->spread_values ? b->spread_values : b->executable->values;
   const struct arbsl_arb_options options = {
      .size = sizeof options,
      .profile = &profile,
      .uniforms = key->pins_nothing || is_own ? NULL : values,
      .stand_in = b->fixed_vertex,
      .clip_planes = planes_clipped_by_programs(b, split),
      .sprite_coords = key->sprite_coords,
      .sprite_origin_lower_left = key->flip_sprites,
      .two_sided = key->two_sided,
      .no_precompute = debug_enabled(DEBUG_NO_PRECOMPUTE),
      .no_point_size = key->no_point_size,
      .nv_options = true,
      .trace = debug_trace(),
      .max_passes = key->left_out || split.cpu_stages & FRAGMENT ? 1 : MOST_PASSES,
      .float_scratch = key->has_float_targets,
      .scratch_buffers = count_scratch_buffers(b->gl),
   };
   return arb_translate_part(is_own ? b->internal_shader : b->executable->program, &options,
                             &b->request);
}

static bool add_pins(struct builder *b, const unsigned *indices, size_t count)
{
   struct variant *variant = b->variant;
   if (variant->key.pins_nothing)
      return !count;
   struct pin *pins = reallocarray(variant->pins, variant->pin_count + count + 1, sizeof *pins);
   if (!check_memory(b, pins))
      return false;
   variant->pins = pins;
   for (size_t i = 0; i < count; i++)
      pins[variant->pin_count++] = (struct pin){indices[i], b->executable->values[indices[i]]};
   return true;
}

/* Those of a split that failed count too, since it may fit with other values. */
static bool note_pins(struct builder *b, const struct arbsl_arb_code *code)
{
   const struct arbsl_arb_bindings *bindings = arbsl_arb_get_bindings(code);
   return add_pins(b, bindings->pinned_uniforms, bindings->pinned_uniform_count);
}

/* NULL, or why the driver refuses it. */
static const char *offer_text(struct builder *b, enum arbsl_stage index,
                              struct variant_stage *stage, const char *text, bool may_share)
{
   const struct variant *variant = b->variant;
   const char *fault = load_host_program(b->gl, index, text, may_share, &stage->program);
   if (fault || index != ARBSL_STAGE_FRAGMENT || !stage->code)
      return fault;
   lend_textures(b->gl);
   fault = try_with_textures(b->gl, b->executable, arbsl_arb_get_bindings(variant->code),
                             variant->key.wrapped.all, stage->program.name);
   return_textures(b->gl);
   return fault;
}

static bool load_text(struct builder *b, enum arbsl_stage index, struct variant_stage *stage,
                      const char *text, bool may_share)
{
   b->variant->turns_on |= program_enable(index);
   uint64_t hash = hash_bytes(text, strlen(text));
   size_t known = 0;
   while (known < b->refused_count && b->refused_texts[known] != hash)
      known++;
   bool is_new = known == b->refused_count;
   if (is_new) {
      const char *fault = offer_text(b, index, stage, text, may_share);
      if (!fault)
         return true;
      snprintf(b->objections[index], REASON_SIZE, "%s", fault);
      if (debug_enabled(DEBUG_FALLBACK))
         log_printf("arbsl: program %u: a trial of the %s stage failed: %s\n",
                    shader_state_program_name(&b->gl->shader), stage_name(index), fault);
   }
   if (is_new ? known == MOST_REFUSALS : b->refused_parts[known] == b->request.part)
      return give_up_stage(b, index, b->objections[index]);
   b->refused_texts[known] = hash;
   b->refused_parts[known] = b->request.part;
   b->request.refused_text_count = b->refused_count += is_new;
   b->request.refusals[index] += !b->variant->scratch_pass_count || index == ARBSL_STAGE_VERTEX;
   b->may_retry = true;
   return false;
}

static bool load_stage(struct builder *b, enum arbsl_stage index, const char *text, bool may_share)
{
   return load_text(b, index, &b->variant->stages[index], text, may_share);
}

/* The program only copies, so it has room to copy the coordinates of the quads too. */
static bool load_for_quads(struct builder *b, const char *code)
{
   struct variant *variant = b->variant;
   const struct arb_passed_outputs *passed = arb_get_passed_outputs(variant->code);
   while (variant->sprite_attribute + 1 < GENERIC_COUNT &&
          *passed->components[++variant->sprite_attribute])
      continue;
   size_t length = strstr(code, "\nEND\n") - code, size = length + (size_t)64 * MAX_TEXTURE_COORDS;
   char *text = malloc(size);
   if (!check_memory(b, text))
      return false;
   memcpy(text, code, length);
   int point_coord = arbsl_arb_get_bindings(variant->code)->point_coord_unit;
   unsigned units = !(b->stages & FRAGMENT) ? variant->key.sprite_coords
                    : point_coord < 0       ? 0
                                            : 1u << point_coord;
   FOREACH_BIT (unit, units)
      length +=
         snprintf(text + length, size - length, "\nMOV result.texcoord[%u], vertex.attrib[%u];",
                  unit, variant->sprite_attribute);
   snprintf(text + length, size - length, "\nEND\n");
   bool loaded = load_stage(b, ARBSL_STAGE_VERTEX, text, true);
   free(text);
   return loaded;
}

/* The compiler has found that the host can have the position, and where the attributes go. */
static bool can_keep_own_text(const struct builder *b)
{
   const int *indices = arbsl_arb_get_bindings(b->variant->code)->attribute_index;
   bool can_keep = b->variant->own_vertex && b->request.part == ONLY_POSITION;
   for (int i = 0; i < GENERIC_COUNT; i++)
      can_keep &= indices[i] < 0 || indices[i] == i;
   return can_keep;
}

static unsigned count_locals(const struct arbsl_arb_stage *code)
{
   unsigned count = code->local_count;
   for (size_t i = 0; i < code->state_input_count; i++)
      count = MAX2(count, code->state_inputs[i].local + 1);
   return count;
}

static bool make_parameters(struct builder *b, struct variant_stage *stage)
{
   unsigned count = count_locals(stage->code);
   /* Zero, as are the parameters of a new program. */
   stage->sent = calloc(count + stage->code->workspace_count + 1, sizeof *stage->sent);
   if (!check_memory(b, stage->sent))
      return false;
   stage->workspace = stage->sent + count;
   return true;
}

static bool load_scratch_passes(struct builder *b)
{
   struct variant *variant = b->variant;
   size_t count = MAX2(arbsl_arb_pass_count(variant->code), 1) - 1;
   if (count &&
       !check_memory(b, variant->scratch_passes = calloc(count, sizeof(struct variant_stage))))
      return false;
   variant->scratch_pass_count = variant->stages[ARBSL_STAGE_FRAGMENT].pass = count;
   for (size_t i = 0; i < count; i++) {
      struct variant_stage *stage = &variant->scratch_passes[i];
      *stage =
         (struct variant_stage){.code = arbsl_arb_get_pass(variant->code, i)->fragment, .pass = i};
      if (!make_parameters(b, stage) ||
          !load_text(b, ARBSL_STAGE_FRAGMENT, stage, stage->code->text, false))
         return false;
   }
   return true;
}

static bool load_code(struct builder *b, enum arbsl_stage index, bool may_share)
{
   struct variant_stage *stage = &b->variant->stages[index];
   if (index == ARBSL_STAGE_VERTEX && can_keep_own_text(b))
      return load_stage(b, index, b->variant->own_vertex->position_text, false);
   const struct arbsl_arb_stage *code = stage->code = arbsl_arb_get_stage(b->variant->code, index);
   if (!code)
      return true;
   if (!make_parameters(b, stage))
      return false;
   if (index == ARBSL_STAGE_FRAGMENT && b->request.part & ONLY_DEPTH)
      return true; /* it becomes a part of the hand-over's program */
   return index == ARBSL_STAGE_VERTEX && variant_needs(b->variant, NEED_QUADS)
             ? load_for_quads(b, code->text)
             : load_stage(b, index, code->text, may_share);
}

static void note_bindings(struct variant *variant, enum clipper clipper)
{
   const struct arbsl_arb_bindings *bindings = arbsl_arb_get_bindings(variant->code);
   variant->reads_colors = arb_reads_colors(variant->code);
   if (bindings->needs_two_side)
      variant->turns_on |= ENABLE_TWO_SIDE;
   if (variant->key.internal_shader == INTERNAL_FIXED)
      variant->turns_on |= ENABLE_POINT_SIZE | (variant->key.two_sided ? ENABLE_TWO_SIDE : 0);
   variant->clips_on_cpu = clipper == CLIPPER_CPU;
   if (clipper != CLIPPER_HOST && !bindings->has_clip_distances)
      variant->turns_off |= ENABLE_CLIP_PLANES;
   if (bindings->point_coord_unit >= 0)
      variant->coord_replace = 1u << bindings->point_coord_unit;

   variant->generics = identity_map(0);
   for (int i = 1; i < GENERIC_COUNT; i++) {
      if (bindings->attribute_index[i] >= 0) {
         variant->generics.read |= 1u << i;
         variant->generics.host_index[i] = bindings->attribute_index[i];
         variant->generics.moves_any |= bindings->attribute_index[i] != i;
      }
      variant->generics.conventional_places |= place_of(variant->passed->attributes[i] - 1);
   }
   variant->generics.generic_places = host_places(&variant->generics, ~0u) & SHARED_PLACES;
}

/* ---- The CPU's part ---- */

/* An internal shader writes every built-in varying. The draw needs few, and sorting none. */
static unsigned find_wanted_outputs(const struct variant *variant, unsigned *wanted)
{
   const struct cpu_stage *fragment = variant->stages[ARBSL_STAGE_FRAGMENT].cpu;
   unsigned count = 0;
   for (unsigned component = 0; component < 4 * VARYING_USER; component++) {
      bool is_back =
         component / 4 == VARYING_BACK_COLOR || component / 4 == VARYING_BACK_SECONDARY_COLOR;
      unsigned input = component - (is_back ? 4 * (VARYING_BACK_COLOR - VARYING_COLOR) : 0);
      bool is_distance = input - 4 * VARYING_CLIP_DISTANCE < MAX_CLIP_PLANES;
      if (input < 4 * VARYING_COLOR || is_distance ||
          (fragment ? signature_input(fragment->signature, input) >= 0 : !variant->only_sorts))
         wanted[count++] = component;
   }
   return count;
}

/* Otherwise it is the family's. */
static bool has_own_cpu_vertex(const struct variant *variant)
{
   return variant->key.internal_shader || variant->only_sorts;
}

static bool make_cpu_stage(struct builder *b, enum arbsl_stage stage)
{
   struct kernel_options options = {
      stage,
      /* A vertex shader turns a texel's last bit into a distance, so it must read the host's. */
      .filters_in_bytes =
         stage == ARBSL_STAGE_VERTEX && host_has_fault(b->gl, FAULT_FILTERS_IN_BYTES),
      .is_fallback = true,
      .trace = debug_trace(),
   };
   struct cpu_stage **cpu = &b->variant->stages[stage].cpu;
   if (stage == ARBSL_STAGE_VERTEX && has_own_cpu_vertex(b->variant)) {
      unsigned wanted[4 * VARYING_USER];
      options.wanted = wanted;
      options.wanted_count = find_wanted_outputs(b->variant, wanted);
      *cpu = cpu_stage_create(b->internal_shader ? b->internal_shader : b->executable->program,
                              &options);
   } else {
      if (!b->family->cpu[stage])
         b->family->cpu[stage] = cpu_stage_create(b->executable->program, &options);
      *cpu = b->family->cpu[stage];
   }
   return check_memory(b, *cpu) && check_log(b, stage, kernel_log((*cpu)->kernel));
}

static bool make_cpu_fragment_stage(struct builder *b, unsigned clip_planes)
{
   if (!make_cpu_stage(b, ARBSL_STAGE_FRAGMENT))
      return false;
   struct variant *variant = b->variant;
   const struct variant_stage *stage = &variant->stages[ARBSL_STAGE_FRAGMENT];
   const struct arbsl_arb_stage *depth = stage->code;
   variant->handed =
      find_handed_outputs(b->gl, &variant->key, stage->cpu->signature, depth ? variant->code : NULL,
                          depth ? count_locals(depth) : 0);
   if (depth && count_handover_units(&variant->handed) > b->gl->caps.profile.texture_image_units)
      return give_up_stage(b, ARBSL_STAGE_FRAGMENT, "the depth leaves too few texture units");
   char *text =
      write_handover_program(b->gl, &variant->handed, depth ? depth->text : NULL, clip_planes);
   bool loaded = check_memory(b, text) && load_stage(b, ARBSL_STAGE_FRAGMENT, text, !depth);
   free(text);
   return loaded;
}

/* ---- Variants ---- */

static void clear_stage(struct variant_stage *stage, bool context_current)
{
   if (context_current)
      delete_host_program(&stage->program);
   free(stage->sent);
}

/* Leaves just what comes before `loaded`. */
static void clear_variant(struct variant *variant, bool context_current)
{
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      clear_stage(&variant->stages[stage], context_current);
   for (size_t i = 0; i < variant->scratch_pass_count; i++)
      clear_stage(&variant->scratch_passes[i], context_current);
   free(variant->scratch_passes);
   if (has_own_cpu_vertex(variant))
      cpu_stage_free(variant->stages[ARBSL_STAGE_VERTEX].cpu);
   arbsl_arb_free(variant->code);
   memset(&variant->loaded, 0, sizeof *variant - offsetof(struct variant, loaded));
}

/* Once the driver has refused a stage's texts, that says more than that no other text is left. */
static bool check_translation(struct builder *b, const struct arbsl_arb_code *code)
{
   enum arbsl_stage stage = arb_failed_stage(code);
   if (b->request.refusals[stage] && arbsl_log_failed(arbsl_arb_log(code)))
      return give_up_stage(b, stage, b->objections[stage]);
   return check_log(b, stage, arbsl_arb_log(code));
}

static bool try_translation(struct builder *b, struct split split)
{
   struct variant *variant = b->variant;
   struct arbsl_arb_code *code = variant->code = translate(b, split);
   variant->only_sorts = split.part & ARB_PART_SORTED;
   unsigned cpu_stages = split.cpu_stages & b->stages;
   unsigned clip_planes = planes_clipped_by_programs(b, split);
   if (!check_memory(b, code) || !note_pins(b, code) || !check_translation(b, code) ||
       !load_scratch_passes(b) || !load_code(b, ARBSL_STAGE_FRAGMENT, false) ||
       !load_code(b, ARBSL_STAGE_VERTEX, cpu_stages))
      return false;
   variant->passed = arb_get_passed_outputs(code);
   note_bindings(variant, find_clipper(b, split));
   return (!(cpu_stages & FRAGMENT) || make_cpu_fragment_stage(b, clip_planes)) &&
          (!(cpu_stages & VERTEX || variant->only_sorts) || make_cpu_stage(b, ARBSL_STAGE_VERTEX));
}

static void start_request(struct builder *b, struct split split)
{
   const struct variant_key *key = &b->variant->key;
   b->request = (struct arb_request){
      .part = split.part | key->left_out,
      .has_verdicts = gives_verdicts(b->gl, ARBSL_STAGE_FRAGMENT) && !is_extended_by_driver(b),
      .refused_texts = b->refused_texts,
      .refused_text_count = b->refused_count,
      .has_unit_texels = !b->gl->host.has_wide_texels,
      .has_help = !key->left_out && !(split.cpu_stages & FRAGMENT),
      .mipmapped_units = key->mipmapped_units,
      .blended_units = key->blended_units,
      .filtered_units = key->filtered_units,
      .wrapped_units = key->wrapped.all,
      .forms = key->formed_units ? key->forms : NULL,
      .only_color = key->only_color,
      .is_restless = key->restless ? b->family->steadiness.is_restless : NULL,
      .most_lookups =
         b->gl->caps.backend == BACKEND_ARB ? 0 : b->gl->host.chip->driver->most_lookups,
      .most_instructions = b->gl->caps.backend == BACKEND_ARB ? 0 : LONGEST_HOST_PROGRAM,
      .may_meet_cpu = b->gl->caps.backend != BACKEND_ARB,
   };
}

bool may_fit(struct builder *b, struct split split)
{
   start_request(b, split);
   struct arbsl_arb_code *code = translate(b, split);
   bool fits =
      check_memory(b, code) && note_pins(b, code) && !arbsl_log_failed(arbsl_arb_log(code));
   arbsl_arb_free(code);
   return fits;
}

/* Each refusal by the driver leads to the compiler's next text. */
bool try_split(struct builder *b, struct split split)
{
   start_request(b, split);
   do {
      b->may_retry = false;
      if (try_translation(b, split))
         return true;
      clear_variant(b->variant, true);
   } while (b->may_retry);
   return false;
}

/* False if the variant cannot be made. */
static bool make_internal_shader(struct builder *b)
{
   struct variant *variant = b->variant;
   if (variant->key.internal_shader == INTERNAL_FIXED)
      return check_memory(b, b->internal_shader = b->fixed_vertex =
                                make_fixed_vertex_program(&variant->key.fixed));
   if (variant->key.internal_shader == INTERNAL_NONE)
      return true;
   const struct own_vertex *own = variant->own_vertex = make_own_vertex(b->gl);
   if (!check_memory(b, own))
      return false;
   b->internal_shader = own->executable ? own->executable->program : NULL;
   return b->internal_shader || give_up_stage(b, ARBSL_STAGE_VERTEX, own->fault);
}

/* Which unit is spare depends on every sampler. False if memory ran out. */
static bool spread_samplers(struct builder *b)
{
   const struct executable *executable = b->executable;
   unsigned spare = b->variant->key.pins_nothing ? 0 : find_spare_unit(b->gl, executable);
   if (!spare)
      return true;
   for (size_t i = 0; i < executable->sampler_count; i++)
      if (!add_pins(b, &executable->slots[i].first_value, 1))
         return false;
   return check_memory(b, b->spread_values = values_with_spare_unit(executable, spare));
}

static void build(struct builder *b)
{
   struct variant *variant = b->variant;
   if (make_internal_shader(b) && spread_samplers(b))
      choose_split(b);

   if (!variant->loaded && !b->out_of_memory)
      report_refusal(b->gl, b->family, b->last_reason);
   /*
    * An internal shader for fixed function comes next, and with it the host may keep the fragments.
    */
   bool is_final = b->stages & VERTEX || variant->key.left_out ||
                   b->gl->host_state.own.enables & ENABLE_VERTEX_PROGRAM;
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (variant->stages[stage].cpu && is_final)
         report_fallback(b, stage);
   report_passes(b);
}

struct variant *make_variant(struct context *gl, const struct executable *executable,
                             const struct variant_key *key, struct variant_family *family)
{
   struct builder b = {.gl = gl,
                       .executable = executable,
                       .family = family,
                       .variant = calloc(1, sizeof *b.variant)};
   if (!b.variant)
      return NULL;
   memcpy(&b.variant->key, key, key_size(key));
   build(&b);
   arbsl_program_free(b.fixed_vertex);
   free(b.spread_values);
   gl->statistics.variants++;
   if (!b.out_of_memory)
      return b.variant;
   free_variant(b.variant, true);
   return NULL;
}

void free_variant(struct variant *variant, bool context_current)
{
   clear_variant(variant, context_current);
   free_own_vertex(variant->own_vertex);
   free(variant->pins);
   free(variant);
}
