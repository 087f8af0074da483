/* Gives the host as much of a program as it can run, and the CPU the rest. */
#include "gl/draw/variant.h"

#include <stdio.h>
#include <stdlib.h>

#include "gl/draw/clip_vertex.h"
#include "util/debug.h"
#include "util/hash.h"

enum { VERTEX = 1 << ARBSL_STAGE_VERTEX, FRAGMENT = 1 << ARBSL_STAGE_FRAGMENT, REASON_SIZE = 512 };
enum {
   PASS_ALL = ARB_PART_PASS_VARYINGS | ARB_PART_PASS_POSITION,
   ONLY_POSITION = ARB_PART_NO_FRAGMENT | ARB_PART_NO_VARYINGS,
};

/* Beyond this many refusals of one variant's texts, the time is better spent on the CPU. */
enum { MOST_REFUSALS = 24 };

/* The first that fits is taken. The position stays on the host if it can, to be invariant. */
static const struct split {
   unsigned cpu_stages;
   unsigned part; /* enum arb_part */
} splits[] = {
   {0, ARB_PART_WHOLE},
   {VERTEX, ARB_PART_PASS_VARYINGS},
   {VERTEX, PASS_ALL},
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
   [NEED_SAMPLING] = {.stage = ARBSL_STAGE_FRAGMENT,
                      .reason = "the driver may ignore GL_DEPTH_TEXTURE_MODE GL_ALPHA"},
   [NEED_FACING] = {.stage = ARBSL_STAGE_FRAGMENT,
                    .reason = "an ARB vertex program does not give gl_FrontFacing"},
   [NEED_DASHES] = {.stage = ARBSL_STAGE_VERTEX,
                    .takes_position = true,
                    .reason = "a stippled strip cannot reach the driver in one piece"},
   [NEED_QUADS] = {.stage = ARBSL_STAGE_VERTEX,
                   .takes_position = true,
                   .reason = "the driver's sprites have their origin at the upper left"},
};

/* Who clips to the user's planes. */
enum clipper { CLIPPER_HOST, CLIPPER_PROGRAMS, CLIPPER_CPU };

struct builder {
   struct context *gl;
   const struct executable *executable;
   struct variant_family *family;
   struct variant *variant;
   struct arbsl_program *fixed_vertex;
   const struct arbsl_program *stand_in; /* that, or the variant's own_vertex, or NULL */
   unsigned clip_planes;                 /* those that gl_ClipVertex is held against */
   enum clip_vertex clip_vertex;
   bool takes_position; /* the CPU must */
   unsigned stages;     /* those that the draw runs GLSL for */
   unsigned failed;     /* those that the host cannot do all of */
   char reasons[ARBSL_STAGE_COUNT][REASON_SIZE], last_reason[REASON_SIZE];
   bool out_of_memory;

   struct arb_request request;
   bool may_retry; /* the split has just failed by a text that it had not come to before */
   /* By the driver, which is not asked twice. */
   struct refused_text {
      uint64_t hash;
      unsigned part; /* of the last split that came to it */
   } refused[MOST_REFUSALS];
   size_t refused_count;
   char objections[ARBSL_STAGE_COUNT][REASON_SIZE]; /* its last ones */
};

/* ---- Reasons ---- */

void report_refusal(struct context *gl, struct variant_family *family, const char *reason)
{
   unsigned name = shader_state_program_name(&gl->shader);
   if (!family->reported_refusal) {
      fprintf(stderr, "arbsl: cannot draw with program %u: %s\n", name, reason);
      send_message(gl, MESSAGE_REFUSAL, "cannot draw with program %u: %s", name, reason);
   }
   family->reported_refusal = true;
}

static const char *stage_name(enum arbsl_stage stage)
{
   return stage == ARBSL_STAGE_VERTEX ? "vertex" : "fragment";
}

static void report_fallback(struct builder *b, enum arbsl_stage stage)
{
   if (!*b->reasons[stage] || b->family->reported_fallback[stage])
      return;
   b->family->reported_fallback[stage] = true;
   char text[MAX_MESSAGE_SIZE];
   snprintf(text, sizeof text, "program %u: the %s stage runs on the CPU: %s",
            shader_state_program_name(&b->gl->shader), stage_name(stage), b->reasons[stage]);
   if (debug_enabled(DEBUG_FALLBACK))
      fprintf(stderr, "arbsl: %s\n", text);
   send_message(b->gl, MESSAGE_FALLBACK, "%s", text);
}

static bool fail(struct builder *b, enum arbsl_stage stage, const char *reason)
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
      return fail(b, stage, reason);
   }
   return true;
}

static bool check_memory(struct builder *b, const void *allocation)
{
   b->out_of_memory |= !allocation;
   return allocation;
}

/* ---- The host's part ---- */

static enum clipper find_clipper(const struct builder *b, struct split split)
{
   const struct variant_key *key = &b->variant->key;
   if (!b->clip_planes)
      return CLIPPER_HOST;
   if (!key->clips_geometry && !(key->stand_in && split.part == ONLY_POSITION))
      return CLIPPER_PROGRAMS;
   /* ARB_vertex_program promises to clip only a position that is invariant. */
   bool host_can =
      host_has_fault(b->gl, FAULT_CLIPS_EVERY_PROGRAM)
         ? b->clip_vertex != CLIP_VERTEX_OTHER
         : b->clip_vertex == CLIP_VERTEX_FIXED && !(split.part & ARB_PART_PASS_POSITION);
   return host_can && !variant_needs(b->variant, NEED_QUADS) ? CLIPPER_HOST : CLIPPER_CPU;
}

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

static void leave_room_for_pixels(struct arbsl_arb_profile *profile)
{
   static const unsigned room[ARBSL_ARB_RESOURCE_COUNT] = {
      [ARBSL_ARB_INSTRUCTIONS] = 8,     [ARBSL_ARB_ALU_INSTRUCTIONS] = 5,
      [ARBSL_ARB_TEX_INSTRUCTIONS] = 3, [ARBSL_ARB_INDIRECTIONS] = 2,
      [ARBSL_ARB_TEMPORARIES] = 2,      [ARBSL_ARB_PARAMETERS] = 4,
   };
   unsigned *limits = profile->limits[ARBSL_STAGE_FRAGMENT];
   for (size_t i = 0; i < ARBSL_ARB_RESOURCE_COUNT; i++)
      if (limits[i] > room[i])
         limits[i] -= room[i];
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
   struct arbsl_arb_profile profile = b->gl->offer.profile;
   if (is_extended_by_driver(b))
      leave_room_for_pixels(&profile);
   if (key->one_sided && has_back_colors(b->executable->program))
      tighten(&profile.texture_coords, b->gl->host.profile.texture_coords - 2);
   /* The program's own vertex program has uniforms, which a stand-in may not. */
   bool is_own = key->stand_in == STAND_IN_OWN;
   const struct arbsl_arb_options options = {
      .size = sizeof options,
      .profile = &profile,
      .uniforms = key->pins_nothing || is_own ? NULL : b->executable->values,
      .stand_in = b->fixed_vertex,
      .clip_planes = planes_clipped_by_programs(b, split),
      .sprite_coords = key->sprite_coords,
      .sprite_origin_lower_left = key->flip_sprites,
      .two_sided = key->two_sided,
      .no_precompute = debug_enabled(DEBUG_NO_PRECOMPUTE),
      .no_point_size = key->no_point_size,
      .nv_options = true,
      .trace = debug_trace(),
   };
   return arb_translate_part(is_own ? b->stand_in : b->executable->program, &options, &b->request);
}

/* Those of a split that failed count too, since it may fit with other values. */
static bool add_pins(struct builder *b, const struct arbsl_arb_bindings *bindings)
{
   struct variant *variant = b->variant;
   if (variant->key.pins_nothing)
      return !bindings->pinned_uniform_count;
   struct pin *pins = reallocarray(
      variant->pins, variant->pin_count + bindings->pinned_uniform_count + 1, sizeof *pins);
   if (!check_memory(b, pins))
      return false;
   variant->pins = pins;
   for (size_t i = 0; i < bindings->pinned_uniform_count; i++) {
      unsigned index = bindings->pinned_uniforms[i];
      pins[variant->pin_count++] = (struct pin){index, b->executable->values[index]};
   }
   return true;
}

/* NULL, or why the driver refuses it. */
static const char *offer_text(struct builder *b, enum arbsl_stage stage, const char *text,
                              bool may_share)
{
   struct variant *variant = b->variant;
   struct host_program *program = &variant->stages[stage].program;
   const char *fault = load_host_program(b->gl, stage, text, may_share, program);
   if (fault || stage != ARBSL_STAGE_FRAGMENT || !variant->stages[stage].code)
      return fault;
   return try_with_textures(b->gl, b->executable, arbsl_arb_get_bindings(variant->code),
                            variant->key.wrapped.all, program->name);
}

static bool load_stage(struct builder *b, enum arbsl_stage stage, const char *text, bool may_share)
{
   b->variant->turns_on |= program_enable(stage);
   uint64_t hash = hash_bytes(text, strlen(text));
   struct refused_text *known = b->refused;
   while (known < b->refused + b->refused_count && known->hash != hash)
      known++;
   bool is_new = known == b->refused + b->refused_count;
   if (is_new) {
      const char *fault = offer_text(b, stage, text, may_share);
      if (!fault)
         return true;
      snprintf(b->objections[stage], REASON_SIZE, "%s", fault);
      if (debug_enabled(DEBUG_FALLBACK))
         fprintf(stderr, "arbsl: program %u: a trial of the %s stage failed: %s\n",
                 shader_state_program_name(&b->gl->shader), stage_name(stage), fault);
   }
   if (is_new ? b->refused_count == MOST_REFUSALS : known->part == b->request.part)
      return fail(b, stage, b->objections[stage]);
   *known = (struct refused_text){.hash = hash, .part = b->request.part};
   b->refused_count += is_new;
   b->request.refusals[stage]++;
   b->may_retry = true;
   return false;
}

/* The program only copies, so it has room to copy the coordinates of the quads too. */
static bool load_for_quads(struct builder *b, const char *code)
{
   struct variant *variant = b->variant;
   const struct arb_passed_outputs *passed = arb_get_passed_outputs(variant->code);
   while (variant->sprite_attribute + 1 < GENERIC_COUNT &&
          *passed->components[++variant->sprite_attribute])
      continue;
   size_t length = strrchr(code, ';') + 1 - code, size = length + (size_t)64 * MAX_TEXTURE_COORDS;
   char *text = malloc(size);
   if (!check_memory(b, text))
      return false;
   memcpy(text, code, length);
   FOREACH_BIT (unit, variant->key.sprite_coords)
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

static bool load_code(struct builder *b, enum arbsl_stage index, bool may_share)
{
   struct variant_stage *stage = &b->variant->stages[index];
   if (index == ARBSL_STAGE_VERTEX && can_keep_own_text(b))
      return load_stage(b, index, b->variant->own_vertex->position_text, false);
   const struct arbsl_arb_stage *code = stage->code = arbsl_arb_get_stage(b->variant->code, index);
   if (!code)
      return true;
   unsigned count = code->local_count;
   for (size_t i = 0; i < code->state_input_count; i++)
      count = MAX2(count, code->state_inputs[i].local + 1);
   /* Zero, as are the parameters of a new program. */
   stage->sent = calloc(count + code->workspace_count + 1, sizeof *stage->sent);
   if (!check_memory(b, stage->sent))
      return false;
   stage->workspace = stage->sent + count;
   return variant_needs(b->variant, NEED_QUADS) ? load_for_quads(b, code->text)
                                                : load_stage(b, index, code->text, may_share);
}

static void note_bindings(struct variant *variant, enum clipper clipper)
{
   const struct arbsl_arb_bindings *bindings = arbsl_arb_get_bindings(variant->code);
   variant->reads_colors = arb_reads_colors(variant->code);
   if (bindings->needs_two_side)
      variant->turns_on |= ENABLE_TWO_SIDE;
   if (variant->key.stand_in == STAND_IN_FIXED)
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

/* A stand-in writes every built-in varying, of which the draw needs few. */
static unsigned find_wanted_outputs(const struct variant *variant, unsigned *wanted)
{
   const struct cpu_stage *fragment = variant->stages[ARBSL_STAGE_FRAGMENT].cpu;
   unsigned count = 0;
   for (unsigned component = 0; component < 4 * VARYING_USER; component++) {
      bool is_back =
         component / 4 == VARYING_BACK_COLOR || component / 4 == VARYING_BACK_SECONDARY_COLOR;
      unsigned input = component - (is_back ? 4 * (VARYING_BACK_COLOR - VARYING_COLOR) : 0);
      if (!fragment || input < 4 * VARYING_COLOR ||
          signature_input(fragment->signature, input) >= 0)
         wanted[count++] = component;
   }
   return count;
}

static bool make_cpu_stage(struct builder *b, enum arbsl_stage stage)
{
   struct kernel_options options = {
      stage,
      /* A vertex shader turns a texel's last bit into a distance, so it must read the host's. */
      .filters_in_bytes =
         stage == ARBSL_STAGE_VERTEX && host_has_fault(b->gl, FAULT_FILTERS_IN_BYTES),
      .trace = debug_trace(),
   };
   struct cpu_stage **cpu = &b->variant->stages[stage].cpu;
   if (stage == ARBSL_STAGE_VERTEX && b->stand_in) {
      unsigned wanted[4 * VARYING_USER];
      options.wanted = wanted;
      options.wanted_count = find_wanted_outputs(b->variant, wanted);
      *cpu = cpu_stage_create(b->stand_in, &options);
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
   char text[HANDOVER_PROGRAM_SIZE];
   variant->handed = find_handed_outputs(variant->stages[ARBSL_STAGE_FRAGMENT].cpu->signature);
   write_handover_program(b->gl, variant->handed, clip_planes, text);
   return load_stage(b, ARBSL_STAGE_FRAGMENT, text, true);
}

/* ---- Variants ---- */

/* Leaves just what comes before `loaded`. */
static void clear_variant(struct variant *variant, bool context_current)
{
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      if (context_current)
         delete_host_program(&variant->stages[stage].program);
      free(variant->stages[stage].sent);
   }
   if (variant->key.stand_in)
      cpu_stage_free(variant->stages[ARBSL_STAGE_VERTEX].cpu);
   arbsl_arb_free(variant->code);
   memset(&variant->loaded, 0, sizeof *variant - offsetof(struct variant, loaded));
}

/* Once the driver has refused a stage's texts, that says more than that no other text is left. */
static bool check_translation(struct builder *b, const struct arbsl_arb_code *code)
{
   enum arbsl_stage stage = arb_failed_stage(code);
   if (b->request.refusals[stage] && arbsl_log_failed(arbsl_arb_log(code)))
      return fail(b, stage, b->objections[stage]);
   return check_log(b, stage, arbsl_arb_log(code));
}

static bool try_translation(struct builder *b, struct split split)
{
   struct variant *variant = b->variant;
   struct arbsl_arb_code *code = variant->code = translate(b, split);
   unsigned cpu_stages = split.cpu_stages & b->stages;
   unsigned clip_planes = planes_clipped_by_programs(b, split);
   if (!check_memory(b, code) || !add_pins(b, arbsl_arb_get_bindings(code)) ||
       !check_translation(b, code) || !load_code(b, ARBSL_STAGE_FRAGMENT, false) ||
       !load_code(b, ARBSL_STAGE_VERTEX, cpu_stages))
      return false;
   variant->passed = arb_get_passed_outputs(code);
   note_bindings(variant, find_clipper(b, split));
   return (!(cpu_stages & FRAGMENT) || make_cpu_fragment_stage(b, clip_planes)) &&
          (!(cpu_stages & VERTEX) || make_cpu_stage(b, ARBSL_STAGE_VERTEX));
}

/* Each refusal by the driver leads to the compiler's next text. */
static bool try_split(struct builder *b, struct split split)
{
   const struct variant_key *key = &b->variant->key;
   b->request = (struct arb_request){
      .part = split.part | key->left_out,
      .has_verdicts = gives_verdicts(b->gl, ARBSL_STAGE_FRAGMENT) && !is_extended_by_driver(b),
      .wrapped_units = key->wrapped.all,
   };
   do {
      b->may_retry = false;
      if (try_translation(b, split))
         return true;
      clear_variant(b->variant, true);
   } while (b->may_retry);
   return false;
}

static bool is_worth_trying(const struct builder *b, struct split split)
{
   unsigned latest = split.cpu_stages & FRAGMENT ? FRAGMENT : split.cpu_stages;
   return !(b->failed & ~split.cpu_stages) && !(latest & ~b->stages) &&
          (split.part & ARB_PART_PASS_POSITION || !b->takes_position) &&
          (!split.cpu_stages || b->gl->offer.backend != BACKEND_ARB);
}

static void find_stages(struct builder *b)
{
   const struct variant_key *key = &b->variant->key;
   const struct arbsl_program *program = b->executable->program;
   if (b->stand_in || (arbsl_program_has_stage(program, ARBSL_STAGE_VERTEX) &&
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
   bool takes_fragments = key->stand_in == STAND_IN_OWN && b->stages & FRAGMENT;
   FOREACH_BIT (need, key->needs) {
      fail(b, takes_fragments ? ARBSL_STAGE_FRAGMENT : needs[need].stage, needs[need].reason);
      b->takes_position |= needs[need].takes_position;
   }
   if (takes_fragments)
      b->failed |= FRAGMENT;
   if (b->gl->offer.backend == BACKEND_SOFTWARE)
      FOREACH_BIT (stage, b->stages)
         fail(b, stage, "ARBSL_BACKEND is sw");
}

/* False if the variant cannot be made. */
static bool make_stand_in(struct builder *b)
{
   struct variant *variant = b->variant;
   if (variant->key.stand_in == STAND_IN_FIXED)
      return check_memory(b, b->stand_in = b->fixed_vertex =
                                make_fixed_vertex_program(&variant->key.fixed));
   if (variant->key.stand_in == STAND_IN_NONE)
      return true;
   const struct own_vertex *own = variant->own_vertex = make_own_vertex(b->gl);
   if (!check_memory(b, own))
      return false;
   b->stand_in = own->executable ? own->executable->program : NULL;
   return b->stand_in || fail(b, ARBSL_STAGE_VERTEX, own->fault);
}

static bool find_clipping(struct builder *b)
{
   const struct variant_key *key = &b->variant->key;
   const struct arbsl_program *program = b->stand_in ? b->stand_in : b->executable->program;
   if (arbsl_program_features(program) & ARBSL_USES_CLIP_VERTEX)
      b->clip_planes = key->clip_planes;
   if (b->stand_in)
      b->clip_vertex = CLIP_VERTEX_FIXED;
   else if (key->clips_geometry && !classify_clip_vertex(program, &b->clip_vertex))
      b->out_of_memory = true;
   return !b->out_of_memory;
}

static bool can_clip(struct builder *b, struct split split)
{
   return split.part & ARB_PART_PASS_POSITION || find_clipper(b, split) != CLIPPER_CPU ||
          fail(b, ARBSL_STAGE_VERTEX, "the driver cannot cut primitives by gl_ClipVertex");
}

static void build(struct builder *b)
{
   struct variant *variant = b->variant;
   if (make_stand_in(b) && find_clipping(b)) {
      find_stages(b);
      find_cpu_stages(b);
      for (size_t i = 0; i < COUNT_OF(splits) && !variant->loaded && !b->out_of_memory; i++)
         variant->loaded =
            is_worth_trying(b, splits[i]) && can_clip(b, splits[i]) && try_split(b, splits[i]);
   }

   if (!variant->loaded && !b->out_of_memory)
      report_refusal(b->gl, b->family, b->last_reason);
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      if (variant->stages[stage].cpu)
         report_fallback(b, stage);
}

struct variant *make_variant(struct context *gl, const struct executable *executable,
                             const struct variant_key *key, struct variant_family *family)
{
   struct builder b = {gl, executable, family, calloc(1, sizeof *b.variant)};
   if (!b.variant)
      return NULL;
   memcpy(&b.variant->key, key, sizeof *key);
   build(&b);
   arbsl_program_free(b.fixed_vertex);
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
