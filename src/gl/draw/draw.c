#include "gl/draw/draw.h"

#include "gl/context.h"
#include "gl/draw/mesa_faults.h"
#include "gl/draw/variant.h"

/* ---- What the draw asks of the programs ---- */

static const struct {
   bool has_primitives, reads_arrays;
   enum arb_part left_out; /* the stage that it does not reach */
} kinds[] = {
   [DRAW_ELEMENTS] = {.has_primitives = true, .reads_arrays = true},
   [DRAW_VERTICES] = {.has_primitives = true},
   [DRAW_OPEN_PRIMITIVE] = {.has_primitives = true, .reads_arrays = true},
   [DRAW_RASTER_POSITION] = {.left_out = ARB_PART_NO_FRAGMENT},
   [DRAW_PIXELS] = {.left_out = ARB_PART_NO_VERTEX},
};

static bool draws_sprites(const struct context *gl, const struct draw *draw)
{
   if (!(gl->host_state.own.enables & ENABLE_POINT_SPRITE) || !kinds[draw->kind].has_primitives)
      return false;
   if (!makes_polygons(draw->mode) || gl->embedded)
      return draw->mode == GL_POINTS;
   GLint modes[2] = {0};
   host.glGetIntegerv(GL_POLYGON_MODE, modes);
   return modes[0] == GL_POINT && modes[1] == GL_POINT;
}

bool draws_outlines(GLenum mode)
{
   GLint modes[2] = {GL_FILL, GL_FILL};
   if (makes_polygons(mode))
      host.glGetIntegerv(GL_POLYGON_MODE, modes);
   return modes[0] != GL_FILL || modes[1] != GL_FILL;
}

static bool has_stage(const struct executable *executable, enum arbsl_stage stage)
{
   return executable && arbsl_program_has_stage(executable->program, stage);
}

/* Of a draw of sprites. A fragment shader can turn their coordinates over itself. */
static bool needs_quads(struct context *gl, const struct executable *executable)
{
   return gl->sprite_origin_lower_left && !host_has(gl, FEATURE_SPRITE_ORIGIN) &&
          !has_stage(executable, ARBSL_STAGE_FRAGMENT) && !gl->selects_or_feeds_back &&
          own_coord_replace(gl);
}

static bool stipples_strips(const struct draw *draw)
{
   return (draw->mode == GL_LINE_STRIP || draw->mode == GL_LINE_LOOP) &&
          host.glIsEnabled(GL_LINE_STIPPLE) &&
          (GLushort)host_integer(GL_LINE_STIPPLE_PATTERN) != UINT16_MAX;
}

/* A polygon that is drawn as lines or points gets more of them where a plane cuts it. */
static void add_clipping(const struct context *gl, const struct executable *executable,
                         const struct draw *draw, struct variant_key *key)
{
   key->clip_planes = gl->host_state.own.enables & ENABLE_CLIP_PLANES;
   key->clips_geometry =
      key->clip_planes &&
      (key->left_out || !has_stage(executable, ARBSL_STAGE_FRAGMENT) || draws_outlines(draw->mode));
}

/* False after an error. */
static bool add_stand_in(struct context *gl, const struct executable *executable,
                         const struct draw *draw, struct variant_key *key)
{
   unsigned enables = gl->host_state.own.enables;
   add_clipping(gl, executable, draw, key);
   if (enables & ENABLE_VERTEX_PROGRAM) {
      key->stand_in = STAND_IN_OWN;
      key->no_point_size = !(enables & ENABLE_POINT_SIZE);
      return identify_own_vertex(gl, &key->own_vertex);
   }
   key->stand_in = STAND_IN_FIXED;
   find_fixed_vertex_state(gl, &key->fixed);
   key->two_sided = key->fixed.two_sided;
   return true;
}

/* Without its other stage, a stage has the built-in varyings where fixed function has them. */
static enum arb_part stages_left_out(const struct context *gl, const struct draw *draw)
{
   return kinds[draw->kind].left_out | (gl->selects_or_feeds_back ? ARB_PART_NO_FRAGMENT : 0);
}

/* State that the program cannot tell apart stays zero, so that it makes no new variant. */
static void find_key(struct context *gl, const struct executable *executable,
                     const struct draw *draw, bool sprites, struct variant_key *key)
{
   memset(key, 0, sizeof *key);
   unsigned enables = gl->host_state.own.enables;
   unsigned features = arbsl_program_features(executable->program);
   bool has_fragment = has_stage(executable, ARBSL_STAGE_FRAGMENT);

   key->no_point_size = features & ARBSL_USES_POINT_SIZE && !(enables & ENABLE_POINT_SIZE);
   key->left_out = stages_left_out(gl, draw);
   if (!(key->left_out & ARB_PART_NO_FRAGMENT))
      key->wrapped = find_wrapped_units(gl, executable);
   if (features & ARBSL_USES_CLIP_VERTEX && !(key->left_out & ARB_PART_NO_VERTEX))
      add_clipping(gl, executable, draw, key);
   if (key->left_out)
      return;
   if (features & ARBSL_USES_FRONT_FACING) {
      key->two_sided = enables & ENABLE_TWO_SIDE;
      if (!has_stage(executable, ARBSL_STAGE_VERTEX) && enables & ENABLE_VERTEX_PROGRAM &&
          !(gl->offer.profile.capabilities & ARBSL_ARB_HAS_NV_FRAGMENT_PROGRAM2))
         key->needs = 1 << NEED_FACING;
   } else if (has_fragment && host_has_fault(gl, FAULT_INTERPOLATES_BACK_COLORS)) {
      key->one_sided = !(enables & ENABLE_TWO_SIDE);
   }
   if (sprites && needs_quads(gl, executable))
      key->needs = 1 << NEED_QUADS;
   if (sprites && (has_fragment || key->needs)) {
      key->sprite_coords = own_coord_replace(gl);
      key->flip_sprites = gl->sprite_origin_lower_left && !host_has(gl, FEATURE_SPRITE_ORIGIN);
   }
}

/* Some state matters only once the split between host and CPU is known. */
static unsigned find_later_needs(const struct context *gl, const struct executable *executable,
                                 const struct variant *variant, const struct draw *draw)
{
   if (variant->stages[ARBSL_STAGE_FRAGMENT].cpu || variant_needs(variant, NEED_FLAT_COLORS))
      return stipples_strips(draw) << NEED_DASHES;
   if (gl->offer.backend == BACKEND_ARB || !variant->stages[ARBSL_STAGE_FRAGMENT].code)
      return 0;
   return loses_flat_shading(gl, variant, draw) << NEED_FLAT_COLORS |
          loses_depth_mode(gl, executable) << NEED_SAMPLING;
}

/* NULL after an error. */
static struct variant *choose_variant(struct context *gl, struct executable *executable,
                                      const struct draw *draw, bool sprites)
{
   if (!require(gl, !executable->sampler_conflict, GL_INVALID_OPERATION))
      return NULL;
   struct variant_key key;
   find_key(gl, executable, draw, sprites, &key);
   if (key.left_out)
      return find_variant(gl, executable, &key);

   /* gl_FrontFacing travels in a colour, which fixed function would not write. */
   bool has_vertex = has_stage(executable, ARBSL_STAGE_VERTEX);
   bool needs_vertex = !has_vertex && !(gl->host_state.own.enables & ENABLE_VERTEX_PROGRAM) &&
                       arbsl_program_features(executable->program) & ARBSL_USES_FRONT_FACING;
   for (;;) {
      if (!has_vertex && (needs_vertex || key.needs) && !add_stand_in(gl, executable, draw, &key))
         return NULL;
      has_vertex |= key.stand_in != STAND_IN_NONE;
      struct variant *variant = find_variant(gl, executable, &key);
      if (!variant)
         return NULL;
      unsigned news = find_later_needs(gl, executable, variant, draw) & ~key.needs;
      needs_vertex = !has_vertex && variant->stages[ARBSL_STAGE_FRAGMENT].cpu;
      if (!news && !needs_vertex)
         return variant;
      key.needs |= news;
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
   collect_host_errors(gl);
   GLenum error = gl->error, unreported = gl->messages.unreported_error;
   bool accepted = choose_variant(gl, shader_state_executable(&gl->shader),
                                  &(struct draw){DRAW_ELEMENTS}, false);
   gl->error = error;
   gl->messages.unreported_error = unreported;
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

   if (sprites && runs_stage(variant, ARBSL_STAGE_FRAGMENT))
      set_host_coord_replace(gl, variant->coord_replace);
   else if (sprites && gl->host_state.coord_replace_known)
      set_host_coord_replace(gl, own_coord_replace(gl));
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
      map.read |= gl->generics.touched | gl->generics.own.enabled | given;
      map.conventional_places &= ~(gl->aliases.generic_is_newer | gl->generics.own.enabled);
   }
   return map;
}

/* The conventional arrays that a host may put in the place of a generic attribute's one value. */
static uint32_t intruding_arrays(const struct context *gl, const struct variant *variant,
                                 const struct draw *draw)
{
   if (!runs_stage(variant, ARBSL_STAGE_VERTEX) || !kinds[draw->kind].reads_arrays)
      return 0;
   unsigned places = host_places(&variant->generics, ~readable_arrays(&gl->generics.own));
   return enabled_conventional_arrays((places & shared_places(gl)) << ATTRIBUTE_VERTEX);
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
   send_generic_values(gl, map,
                       draw->kind == DRAW_ELEMENTS ? ~readable_arrays(&gl->generics.own) : ~0u);
   switch (draw->kind) {
   case DRAW_ELEMENTS: {
      struct elements elements = draw->elements;
      if (send_generic_arrays(gl, map, &elements))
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
      send_generic_arrays(gl, map, NULL);   /* for glArrayElement */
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
   if (variant && uses_cpu(variant))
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
       !pins_hold(variant, executable))
      return false;
   send_parameters(gl, variant, executable);
   send_elements(gl, draw->mode, &draw->elements);
   note_rendering(gl);
   gl->statistics.shaded++;
   return true;
}

bool draw(struct context *gl, const struct draw *draw)
{
   gl->last_draw.variant = NULL;
   struct executable *executable = shader_state_executable(&gl->shader);
   bool sprites = draws_sprites(gl, draw);
   if (!executable && sprites && needs_quads(gl, NULL) && !(executable = empty_executable(gl)))
      return false;
   struct variant *variant = executable ? choose_variant(gl, executable, draw, sprites) : NULL;
   if (executable && !variant) {
      gl->statistics.refused += draw->kind != DRAW_OPEN_PRIMITIVE;
      return false;
   }
   bool on_cpu =
      variant && (draw->kind == DRAW_PIXELS ? variant->stages[ARBSL_STAGE_FRAGMENT].cpu != NULL
                                            : uses_cpu(variant));
   uint32_t intruders = on_cpu ? 0 : intruding_arrays(gl, variant, draw);
   bool lends_unit = variant && variant->spare.index;
   bool needs_restoring = on_cpu || intruders || lends_unit;
   if (needs_restoring && draw->kind == DRAW_OPEN_PRIMITIVE)
      return false;

   if (variant && variant->own_vertex)
      read_own_parameters(gl, variant->own_vertex);
   send_state(gl, variant, sprites);
   if (variant)
      send_parameters(gl, variant, executable);
   set_conventional_arrays(intruders, false);
   if (lends_unit)
      lend_spare_unit(&variant->spare);
   if (on_cpu)
      draw_on_cpu(gl, draw, variant, executable);
   else
      send_draw(gl, draw, variant);
   set_conventional_arrays(intruders, true);
   if (runs_stage(variant, ARBSL_STAGE_FRAGMENT))
      finish_bitmap(gl, draw);
   if (lends_unit)
      restore_spare_unit(&variant->spare);
   if (draw->kind != DRAW_OPEN_PRIMITIVE)
      note_rendering(gl);
   count_draw(&gl->statistics, variant);
   if (draw->kind == DRAW_ELEMENTS && !needs_restoring && !staged_arrays(gl))
      gl->last_draw = (struct last_draw){variant, draw->mode, gl->shader.links};
   return true;
}
