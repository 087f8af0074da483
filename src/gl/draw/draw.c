#include "gl/draw/draw.h"

#include "compiler/program.h"
#include "compiler/tree/tree.h"
#include "gl/context.h"
#include "gl/draw/clip_vertex.h"
#include "gl/draw/levels.h"
#include "gl/draw/mesa_faults.h"
#include "gl/draw/repeats.h"
#include "gl/draw/variant.h"
#include "gl/multipass/passes.h"

/* ---- What the draw asks of the programs ---- */

static const struct {
   bool has_primitives;
   enum arb_part left_out; /* the stage that it does not reach */
} kinds[] = {
   [DRAW_ELEMENTS] = {.has_primitives = true},
   [DRAW_VERTICES] = {.has_primitives = true},
   [DRAW_OPEN_PRIMITIVE] = {.has_primitives = true},
   [DRAW_RASTER_POSITION] = {.left_out = ARB_PART_NO_FRAGMENT},
   [DRAW_PIXELS] = {.left_out = ARB_PART_NO_VERTEX},
};

static bool draws_sprites(struct context *gl, const struct draw *draw)
{
   if (!(gl->host_state.own.enables & ENABLE_POINT_SPRITE) || !kinds[draw->kind].has_primitives)
      return false;
   if (!makes_polygons(draw->mode) || gl->embedded)
      return draw->mode == GL_POINTS;
   const GLint *modes = settings(gl)->polygon_modes;
   return modes[0] == GL_POINT && modes[1] == GL_POINT;
}

bool draws_outlines(struct context *gl, GLenum mode)
{
   const GLint *modes = settings(gl)->polygon_modes;
   return makes_polygons(mode) && (modes[0] != GL_FILL || modes[1] != GL_FILL);
}

static bool has_stage(const struct executable *executable, enum arbsl_stage stage)
{
   return executable && arbsl_program_has_stage(executable->program, stage);
}

/* Of a draw of sprites. A fragment shader can turn their coordinates over itself. */
static bool needs_quads(const struct context *gl, const struct executable *executable)
{
   bool lacks_origin = gl->sprite_origin_lower_left && !host_has(gl, FEATURE_SPRITE_ORIGIN) &&
                       !has_stage(executable, ARBSL_STAGE_FRAGMENT) &&
                       gl->host_state.own.coord_replace;
   /* The host drops a wide point whose centre is off the viewport, and OpenGL ES does not. */
   bool is_unclipped = gl->embedded && executable && gl->caps.backend != BACKEND_ARB &&
                       arbsl_program_features(executable->program) & ARBSL_USES_POINT_SIZE;
   return (lacks_origin || is_unclipped || !host_has(gl, FEATURE_POINT_SPRITES)) &&
          !gl->selects_or_feeds_back;
}

/* What a draw is like, whatever its programs are. */
struct traits {
   bool has_sprites;
   struct repeats repeats;
   unsigned needs; /* that an earlier try has shown */
};

static struct traits find_traits(struct context *gl, const struct draw *draw)
{
   struct traits traits = {.has_sprites = draws_sprites(gl, draw)};
   bool has_primitives = kinds[draw->kind].has_primitives;
   if (draw->kind != DRAW_RASTER_POSITION)
      traits.repeats = find_repeats(gl, has_primitives && makes_polygons(draw->mode));
   traits.repeats.keeps_order &= has_primitives;
   return traits;
}

static unsigned find_first_needs(const struct context *gl, const struct executable *executable,
                                 const struct traits *traits)
{
   return (traits->has_sprites && needs_quads(gl, executable)) << NEED_QUADS |
          traits->repeats.keeps_order << NEED_PRIMITIVES | traits->needs;
}

static bool stipples_strips(struct context *gl, const struct draw *draw)
{
   return (draw->mode == GL_LINE_STRIP || draw->mode == GL_LINE_LOOP) &&
          settings(gl)->stipples_lines && (GLushort)settings(gl)->stipple_pattern != UINT16_MAX;
}

/* A polygon that is drawn as lines or points gets more of them where a plane cuts it. */
static void add_clipping(struct context *gl, const struct executable *executable,
                         const struct draw *draw, struct variant_key *key)
{
   key->clip_planes = gl->host_state.own.enables & ENABLE_CLIP_PLANES;
   key->clips_geometry =
      key->clip_planes && (key->left_out || !has_stage(executable, ARBSL_STAGE_FRAGMENT) ||
                           draws_outlines(gl, draw->mode));
}

/* False after an error. */
static bool add_internal_shader(struct context *gl, const struct executable *executable,
                                const struct draw *draw, struct variant_key *key)
{
   unsigned enables = gl->host_state.own.enables;
   add_clipping(gl, executable, draw, key);
   if (enables & ENABLE_VERTEX_PROGRAM) {
      key->internal_shader = INTERNAL_OWN;
      key->no_point_size = !(enables & ENABLE_POINT_SIZE);
      return identify_own_vertex(gl, &key->own_vertex);
   }
   key->internal_shader = INTERNAL_FIXED;
   find_fixed_vertex_state(gl, &key->fixed);
   key->two_sided = key->fixed.two_sided;
   return true;
}

/* Without its other stage, a stage has the built-in varyings where fixed function has them. */
static enum arb_part stages_left_out(const struct context *gl, const struct draw *draw)
{
   return kinds[draw->kind].left_out | (gl->selects_or_feeds_back ? ARB_PART_NO_FRAGMENT : 0);
}

/* Where the host has one draw buffer. The alpha test goes by the first colour in every pass. */
static void choose_color(struct context *gl, const struct executable *executable,
                         struct variant_key *key)
{
   const struct tree_shader *tree = executable->program->trees[ARBSL_STAGE_FRAGMENT];
   unsigned pass = gl->framebuffers.pass;
   bool has_data = pass && tree && tree_find_output(tree, FRAGMENT_DATA);
   key->only_color = has_data ? 1 + pass : 1;
   if (has_data && settings(gl)->tests_alpha && settings(gl)->alpha_function != GL_ALWAYS) {
      key->needs |= 1 << NEED_FIRST_ALPHA;
      key->alpha_function = settings(gl)->alpha_function;
   }
}

/* State that the program cannot tell apart stays zero, so that it makes no new variant. */
static void find_key(struct context *gl, const struct executable *executable,
                     const struct draw *draw, const struct traits *traits, struct variant_key *key)
{
   memset(key, 0, offsetof(struct variant_key, forms));
   if ((key->formed_units = gl->lookups.formed))
      memcpy(key->forms, gl->lookups.forms, sizeof key->forms);
   if (!host_has(gl, FEATURE_DRAW_BUFFERS))
      choose_color(gl, executable, key);
   unsigned enables = gl->host_state.own.enables;
   unsigned features = arbsl_program_features(executable->program);
   bool has_fragment = has_stage(executable, ARBSL_STAGE_FRAGMENT);

   key->no_point_size = features & ARBSL_USES_POINT_SIZE && !(enables & ENABLE_POINT_SIZE);
   key->left_out = stages_left_out(gl, draw);
   key->has_float_targets = has_float_targets(gl);
   if (!(key->left_out & ARB_PART_NO_FRAGMENT))
      key->wrapped = find_wrapped_units(gl, executable);
   if (clips_by_output(executable->program) && !(key->left_out & ARB_PART_NO_VERTEX))
      add_clipping(gl, executable, draw, key);
   if (key->left_out)
      return;
   if (features & ARBSL_USES_FRONT_FACING) {
      key->two_sided = enables & ENABLE_TWO_SIDE;
      if (!has_stage(executable, ARBSL_STAGE_VERTEX) && enables & ENABLE_VERTEX_PROGRAM &&
          !(gl->caps.profile.capabilities & ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM2))
         key->needs |= 1 << NEED_FACING;
   } else if (has_fragment && host_has_fault(gl, FAULT_INTERPOLATES_BACK_COLORS)) {
      key->one_sided = !(enables & ENABLE_TWO_SIDE);
   }
   key->needs |= find_first_needs(gl, executable, traits);
   bool has_quads = key->needs >> NEED_QUADS & 1;
   if (traits->has_sprites && (has_fragment || has_quads)) {
      key->sprite_coords = gl->host_state.own.coord_replace;
      key->flip_sprites =
         gl->sprite_origin_lower_left && !host_has(gl, FEATURE_SPRITE_ORIGIN) && !has_quads;
   }
}

/* For a variant with several passes. */
static unsigned find_pass_needs(struct context *gl, const struct variant *variant,
                                const struct draw *draw)
{
   struct raster_state state;
   if (!foresee_fragments(gl, draw->mode, variant, &state))
      return 0;
   if (!prepare_passes(gl, variant, &state))
      return 1 << NEED_NO_SCRATCH;
   return (!uses_cpu(variant) && !may_skip_sorting(gl, &state)) << NEED_SORTING;
}

static bool overrides_shade_model(struct context *gl, const struct executable *executable,
                                  const struct variant *variant)
{
   const struct tree_shader *tree = executable->program->trees[ARBSL_STAGE_FRAGMENT];
   return tree && variant->reads_colors && settings(gl)->shade_model == GL_FLAT &&
          (tree_interpolates(tree, VARYING_COLOR, ARBSL_SMOOTH) ||
           tree_interpolates(tree, VARYING_SECONDARY_COLOR, ARBSL_SMOOTH));
}

/* Some state matters only once the split between host and CPU is known. */
static unsigned find_later_needs(struct context *gl, const struct executable *executable,
                                 const struct variant *variant, const struct draw *draw)
{
   bool has_cpu_fragments = variant->stages[ARBSL_STAGE_FRAGMENT].cpu;
   bool is_taken_apart = has_cpu_fragments || variant_needs(variant, NEED_FLAT_COLORS) ||
                         has_flats(variant) || variant_needs(variant, NEED_PRIMITIVES) ||
                         variant->scratch_pass_count;
   unsigned needs = (is_taken_apart && stipples_strips(gl, draw)) << NEED_DASHES;
   if (has_gradients(variant) && (!makes_polygons(draw->mode) || draws_outlines(gl, draw->mode)))
      return 1 << NEED_DERIVATIVES;
   if (rounds_flats(variant) && draw->kind != DRAW_ELEMENTS) /* no other draw can start again */
      return 1 << NEED_EXACT_FLATS;
   if (!has_cpu_fragments && overrides_shade_model(gl, executable, variant))
      return 1 << NEED_SMOOTH_COLORS;
   if (!can_fix_levels(gl, executable, variant))
      return 1 << NEED_LEVELS;
   if (variant->scratch_pass_count)
      needs |= find_pass_needs(gl, variant, draw);
   if (has_cpu_fragments || gl->caps.backend == BACKEND_ARB ||
       !variant->stages[ARBSL_STAGE_FRAGMENT].code)
      return needs;
   return needs | loses_flat_shading(gl, variant, draw) << NEED_FLAT_COLORS |
          loses_depth_mode(gl, executable) << NEED_SAMPLING;
}

/* NULL after an error. */
static struct variant *choose_variant(struct context *gl, struct executable *executable,
                                      const struct draw *draw, const struct traits *traits)
{
   if (!require(gl, !executable->sampler_conflict, GL_INVALID_OPERATION))
      return NULL;
   struct variant_key key;
   find_key(gl, executable, draw, traits, &key);
   if (key.left_out)
      return find_variant(gl, executable, &key);

   /* gl_FrontFacing travels in a colour, which fixed function would not write. */
   bool has_vertex = has_stage(executable, ARBSL_STAGE_VERTEX);
   bool needs_vertex = !has_vertex && !(gl->host_state.own.enables & ENABLE_VERTEX_PROGRAM) &&
                       arbsl_program_features(executable->program) & ARBSL_USES_FRONT_FACING;
   for (;;) {
      if (!has_vertex && (needs_vertex || key.needs) &&
          !add_internal_shader(gl, executable, draw, &key))
         return NULL;
      has_vertex |= key.internal_shader != INTERNAL_NONE;
      struct variant *variant = find_variant(gl, executable, &key);
      if (!variant)
         return NULL;
      if (add_mipmapped_units(gl, executable, variant, &key) ||
          add_filtered_units(gl, executable, variant, &key))
         continue;
      unsigned news = find_later_needs(gl, executable, variant, draw) & ~key.needs;
      needs_vertex = !has_vertex && variant->stages[ARBSL_STAGE_FRAGMENT].cpu;
      if (!news && !needs_vertex)
         return variant;
      if (key.has_float_targets == has_float_targets(gl))
         key.needs |= news;
      key.has_float_targets = has_float_targets(gl);
   }
}

/* It holds the variants of the draws that need one without GLSL. NULL after an error. */
static struct executable *empty_executable(struct context *gl)
{
   if (!gl->empty_executable) {
      struct arbsl_program *program =
         arbsl_link(&(struct arbsl_link_options){.size = sizeof(struct arbsl_link_options)});
      gl->empty_executable = program ? executable_create(program) : NULL;
   }
   require(gl, gl->empty_executable, GL_OUT_OF_MEMORY);
   return gl->empty_executable;
}

bool can_draw(struct context *gl)
{
   struct pending_errors errors = set_errors_aside(gl);
   struct executable *executable = shader_state_executable(&gl->shader);
   bool accepted =
      find_lookups(gl, &executable, true) &&
      choose_variant(gl, executable, &(struct draw){DRAW_ELEMENTS, .mode = GL_TRIANGLES},
                     &(struct traits){0});
   bring_errors_back(gl, errors);
   return accepted;
}

/* ---- Setting the host up ---- */

static bool runs_stage(const struct variant *variant, enum arbsl_stage stage)
{
   return variant && variant->stages[stage].program.name;
}

/* `variant` is NULL for a draw without GLSL. A stage that it lacks is as the program left it. */
static void send_state(struct context *gl, const struct variant *variant, bool sprites)
{
   unsigned enables = gl->host_state.own.enables;
   for (enum arbsl_stage stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      if (runs_stage(variant, stage))
         bind_layer_program(gl, stage, variant->stages[stage].program.name);
      else if (enables & program_enable(stage))
         bind_own_program(gl, stage);
   }
   if (variant)
      enables = (enables | variant->turns_on) & ~variant->turns_off;
   set_host_enables(gl, ~ENABLE_TWO_SIDED_STENCIL, enables);

   if (sprites)
      set_host_coord_replace(gl, runs_stage(variant, ARBSL_STAGE_FRAGMENT)
                                    ? variant->coord_replace
                                    : gl->host_state.own.coord_replace);
}

static struct generic_map generics_read(const struct context *gl, const struct variant *variant,
                                        const struct draw *draw)
{
   if (runs_stage(variant, ARBSL_STAGE_VERTEX))
      return variant->generics;
   struct generic_map map = identity_map(0);
   map.conventional_places = SHARED_PLACES;
   if (gl->host_state.own.enables & ENABLE_VERTEX_PROGRAM) {
      /* The program's own may read either of a pair, so the one that was set last goes last. */
      unsigned given = draw->kind == DRAW_VERTICES ? draw->vertices.generics : 0;
      unsigned arrays = gl->vertex_arrays.bound->set.enabled & ALL_GENERICS;
      map.read |= gl->generics.touched | arrays | given;
      map.conventional_places &= ~(gl->aliases.generic_is_newer | arrays);
   }
   return map;
}

/* A host may put a conventional array in the place of a generic attribute's one value. */
static uint32_t conventional_arrays(const struct context *gl, const struct variant *variant)
{
   unsigned places = runs_stage(variant, ARBSL_STAGE_VERTEX)
                        ? host_places(&variant->generics, ~readable_arrays(gl)) & shared_places(gl)
                        : 0;
   return ~places << ATTRIBUTE_VERTEX;
}

/* ---- Drawing ---- */

void GLAPIENTRY send_raster_position(const GLfloat *position)
{
   /* A driver may keep generic attribute 0 apart, and a vertex program may read either. */
   host.glVertexAttrib4fv(0, position);
   host.glRasterPos4fv(position);
}

static void send_vertices(struct context *gl, const struct vertices *vertices,
                          const struct generic_map *map)
{
   if (vertices->host_list && !map->moves_any && !(vertices->generics & ~map->read) &&
       !(vertices->places & map->generic_places)) {
      host.glCallList(vertices->host_list);
      note_conventional_values(gl, vertices->places);
   } else {
      send_events(gl, vertices, map);
   }
   forget_generic_values(gl, map, vertices->generics);
}

static void send_draw(struct context *gl, const struct draw *draw, const struct variant *variant)
{
   const struct generic_map read = generics_read(gl, variant, draw), *map = &read;
   send_generic_values(gl, map, draw->kind == DRAW_ELEMENTS ? ~readable_arrays(gl) : ~0u);
   switch (draw->kind) {
   case DRAW_ELEMENTS: {
      struct elements elements = draw->elements;
      if (send_program_arrays(gl, map, conventional_arrays(gl, variant), &elements))
         send_elements(gl, draw->mode, &elements);
      break;
   }
   case DRAW_VERTICES:
      send_vertices(gl, &draw->vertices, map);
      break;
   case DRAW_OPEN_PRIMITIVE:
      gl->primitive.generics = read;
      if (!runs_stage(variant, ARBSL_STAGE_VERTEX) &&
          gl->host_state.own.enables & ENABLE_VERTEX_PROGRAM)
         gl->primitive.generics.read = ~0u; /* the program's own may read any */
      send_program_arrays(gl, map, conventional_arrays(gl, variant), NULL); /* for glArrayElement */
      host.glBegin(draw->mode);
      break;
   case DRAW_RASTER_POSITION:
      send_raster_position(draw->raster_position);
      break;
   case DRAW_PIXELS:
      run_host_call(gl, draw->call);
      break;
   }
}

static void count_draw(struct draw_statistics *counts, const struct variant *variant)
{
   counts->in_passes += variant && variant->scratch_pass_count;
   if (variant && uses_cpu(variant) && !variant->only_sorts)
      counts->on_cpu[variant->stages[ARBSL_STAGE_FRAGMENT].cpu ? ARBSL_STAGE_FRAGMENT
                                                               : ARBSL_STAGE_VERTEX]++;
   else
      ++*(variant ? &counts->shaded : &counts->unshaded);
}

bool repeat_draw(struct context *gl, const struct draw *draw)
{
   struct variant *variant = gl->last_draw.variant;
   if (!variant || gl->last_draw.mode != draw->mode)
      return false;
   const struct executable *executable = shader_state_executable(&gl->shader);
   if (gl->last_draw.links != gl->shader.links || executable->sampler_conflict ||
       !pins_hold(variant, executable) || !begin_fragments(gl, 0))
      return false;
   if (gl->pbuffers.current) /* an image may have been painted in */
      send_state(gl, variant, false);
   send_parameters(gl, variant, executable);
   send_elements(gl, draw->mode, &draw->elements);
   end_fragments(gl, 0);
   gl->statistics.shaded++;
   return true;
}

/* A draw, and all that has been decided about it. */
struct plan {
   const struct draw *draw;
   struct traits traits;
   struct executable *executable; /* these two are NULL for a draw that the host can do as it is */
   struct variant *variant;
   bool on_cpu;
};

/* False after an error. */
static bool make_plan(struct context *gl, const struct draw *draw, unsigned needs,
                      struct plan *plan)
{
   *plan = (struct plan){.draw = draw,
                         .traits = find_traits(gl, draw),
                         .executable = shader_state_executable(&gl->shader)};
   plan->traits.needs = needs;
   if (!find_lookups(gl, &plan->executable, !(stages_left_out(gl, draw) & ARB_PART_NO_FRAGMENT)))
      return false;
   if (!plan->executable && !find_first_needs(gl, NULL, &plan->traits))
      return true;
   if ((!plan->executable && !(plan->executable = empty_executable(gl))) ||
       !(plan->variant = choose_variant(gl, plan->executable, draw, &plan->traits)))
      return false;
   plan->on_cpu = draw->kind == DRAW_PIXELS
                     ? plan->variant->stages[ARBSL_STAGE_FRAGMENT].cpu != NULL
                     : uses_cpu(plan->variant);
   return true;
}

static void send_iteration(struct context *gl, const void *data, bool is_last)
{
   const struct plan *plan = data;
   if (!is_last && !begin_rehearsal(gl))
      return;
   if (plan->on_cpu)
      draw_on_cpu(gl, plan->draw, plan->variant, plan->executable, (struct repeats){0});
   else
      send_draw(gl, plan->draw, plan->variant);
   if (runs_stage(plan->variant, ARBSL_STAGE_FRAGMENT))
      finish_bitmap(gl, plan->draw);
   if (!is_last)
      end_rehearsal(gl);
}

static void rehearse(struct context *gl, const void *data)
{
   const struct plan *plan = data;
   send_iteration(gl, plan, plan->draw->kind == DRAW_ELEMENTS); /* those change no current value */
}

static void send_in_passes(struct context *gl, const struct plan *plan)
{
   struct raster_state state;
   bool has_fragments = foresee_fragments(gl, plan->draw->mode, plan->variant, &state);
   const struct scratch_draw draw = {
      .variant = plan->variant,
      .executable = plan->executable,
      .state = &state,
      .has_polygons = makes_polygons(plan->draw->mode),
      .area = state.bounds,
      .send = rehearse,
      .data = plan,
   };
   if (has_fragments && !draw_scratch_passes(gl, &draw))
      return;
   repeat(gl, plan->traits.repeats, send_iteration, plan);
   if (has_fragments)
      finish_passes(gl, &draw);
}

static bool has_passes(const struct plan *plan)
{
   return plan->variant && plan->variant->scratch_pass_count;
}

static bool samples_on_host(const struct plan *plan)
{
   const struct variant_stage *stages = plan->variant ? plan->variant->stages : NULL;
   return stages && (!stages[ARBSL_STAGE_FRAGMENT].cpu || stages[ARBSL_STAGE_FRAGMENT].code);
}

/* Returns 0, or the needs that the plan has turned out to miss; then nothing was drawn. */
static unsigned follow_plan(struct context *gl, const struct plan *plan)
{
   struct variant *variant = plan->variant;
   if (variant && variant->own_vertex)
      read_own_parameters(gl, variant->own_vertex);
   send_state(gl, variant, plan->traits.has_sprites);
   if (variant)
      send_parameters(gl, variant, plan->executable);
   bool lends = needs_lending(&gl->lookups) && samples_on_host(plan);
   bool tests_alpha_itself = variant && variant_needs(variant, NEED_FIRST_ALPHA);
   if (tests_alpha_itself)
      host.glDisable(GL_ALPHA_TEST);
   bool is_ready = !lends || lend_textures(gl);
   unsigned missed = 0;
   bool fixes_levels = is_ready && variant && !has_passes(plan);
   if (fixes_levels)
      fix_levels(gl, plan->executable, variant, 0, true);
   if (is_ready && plan->on_cpu && kinds[plan->draw->kind].has_primitives)
      missed = draw_on_cpu(gl, plan->draw, variant, plan->executable, plan->traits.repeats);
   else if (is_ready && has_passes(plan))
      send_in_passes(gl, plan);
   else if (is_ready)
      repeat(gl, plan->traits.repeats, send_iteration, plan);
   if (fixes_levels)
      fix_levels(gl, plan->executable, variant, 0, false);
   if (lends)
      return_textures(gl);
   if (tests_alpha_itself)
      host.glEnable(GL_ALPHA_TEST);
   return missed;
}

/* Whether the host can be left as the draw has set it up. */
static bool leaves_host_ready(const struct context *gl, const struct plan *plan)
{
   const struct lookups *lookups = &gl->lookups;
   bool borrows = lookups->moved | lookups->viewed | lookups->adjusted |
                  (plan->variant ? arb_fixed_units(plan->variant->code) : 0);
   return !plan->on_cpu && !borrows && !has_passes(plan) && !has_repeats(plan->traits.repeats);
}

static bool can_be_repeated(const struct context *gl, const struct plan *plan)
{
   /* The cache has to see each draw with values that may settle. */
   if (plan->variant && plan->variant->key.restless)
      return false;
   return plan->draw->kind == DRAW_ELEMENTS && plan->executable == gl->shader.executable &&
          !gl->lookups.reads_target && !staged_arrays(gl) && host_has(gl, FEATURE_BUFFERS);
}

static bool draw_with_needs(struct context *gl, const struct draw *draw, unsigned needs)
{
   struct plan plan;
   bool is_open = draw->kind == DRAW_OPEN_PRIMITIVE;
   if (!make_plan(gl, draw, needs, &plan)) {
      gl->statistics.refused += !is_open;
      return false;
   }
   bool stays_ready = leaves_host_ready(gl, &plan),
        has_fragments = draw->kind != DRAW_RASTER_POSITION;
   unsigned stencil =
      draw->kind == DRAW_PIXELS ? planes_of(draw->call->facts.format) & 1 << PLANE_STENCIL : 0;
   if ((is_open && !stays_ready) || (has_fragments && !begin_fragments(gl, stencil)))
      return false;
   unsigned missed = follow_plan(gl, &plan);
   if (has_fragments && !is_open)
      end_fragments(gl, stencil);
   if (missed)
      return draw_with_needs(gl, draw, missed);
   count_draw(&gl->statistics, plan.variant);
   if (stays_ready && can_be_repeated(gl, &plan))
      gl->last_draw = (struct last_draw){plan.variant, draw->mode, gl->shader.links};
   return true;
}

bool draw_once(struct context *gl, const struct draw *draw)
{
   return draw_with_needs(gl, draw, 0);
}

bool draw(struct context *gl, const struct draw *draw)
{
   unsigned passes = stages_left_out(gl, draw) & ARB_PART_NO_FRAGMENT ? 1 : drawing_passes(gl);
   gl->last_draw.variant = NULL;
   if (passes == 1)
      return draw_once(gl, draw);
   bool succeeded = draw->kind != DRAW_OPEN_PRIMITIVE && draw_in_passes(gl, draw, passes);
   gl->last_draw.variant = NULL;
   return succeeded;
}
