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
   [DRAW_MESH] = {.has_primitives = true},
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

static void add_stand_in(struct context *gl, struct variant_key *key)
{
   key->has_stand_in = true;
   find_fixed_vertex_state(gl, &key->stand_in);
   key->two_sided = key->stand_in.two_sided;
   key->clip_planes = gl->host_state.own.enables & ENABLE_CLIP_PLANES;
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
   const struct arbsl_program *program = executable->program;
   unsigned enables = gl->host_state.own.enables, features = arbsl_program_features(program);
   bool has_vertex = arbsl_program_has_stage(program, ARBSL_STAGE_VERTEX);
   bool has_fragment = arbsl_program_has_stage(program, ARBSL_STAGE_FRAGMENT);

   key->no_point_size = features & ARBSL_USES_POINT_SIZE && !(enables & ENABLE_POINT_SIZE);
   key->left_out = stages_left_out(gl, draw);
   if (!(key->left_out & ARB_PART_NO_FRAGMENT))
      key->wrapped = find_wrapped_units(gl, executable);
   if (key->left_out)
      return;
   if (features & ARBSL_USES_FRONT_FACING) {
      key->two_sided = enables & ENABLE_TWO_SIDE;
      if (!has_vertex && !(enables & ENABLE_VERTEX_PROGRAM))
         add_stand_in(gl, key);
   } else if (has_fragment && host_has_fault(gl, FAULT_INTERPOLATES_BACK_COLORS)) {
      key->one_sided = !(enables & ENABLE_TWO_SIDE);
   }
   if (features & ARBSL_USES_CLIP_VERTEX && has_fragment)
      key->clip_planes = enables & ENABLE_CLIP_PLANES;
   if (sprites && has_fragment) {
      key->sprite_coords = own_coord_replace(gl);
      key->flip_sprites = gl->sprite_origin_lower_left && !host_has(gl, FEATURE_SPRITE_ORIGIN);
   }
}

/* Whether vertices go through an ARB program that is not the layer's. */
static bool has_own_vertex_program(const struct context *gl, const struct executable *executable)
{
   return gl->host_state.own.enables & ENABLE_VERTEX_PROGRAM &&
          !arbsl_program_has_stage(executable->program, ARBSL_STAGE_VERTEX);
}

static bool cpu_can_shade(const struct context *gl, const struct executable *executable,
                          const struct variant *variant, const struct draw *draw)
{
   return draw->kind == DRAW_PIXELS ? can_shade_pixels(variant, &draw->call->facts)
                                    : !has_own_vertex_program(gl, executable);
}

/* Some state matters only once the split between host and CPU is known. False if none does. */
static bool refine_key(struct context *gl, const struct executable *executable,
                       const struct variant *variant, const struct draw *draw,
                       struct variant_key *key)
{
   if (!variant->stages[ARBSL_STAGE_FRAGMENT].cpu) {
      if (gl->offer.backend == BACKEND_ARB || !variant->stages[ARBSL_STAGE_FRAGMENT].code ||
          !kinds[draw->kind].has_primitives || has_own_vertex_program(gl, executable))
         return false;
      key->shares_colors = loses_flat_shading(gl, variant, draw);
      key->samples_on_cpu = loses_depth_mode(gl, executable);
      if (!key->shares_colors && !key->samples_on_cpu)
         return false;
   } else if (!cpu_can_shade(gl, executable, variant, draw)) {
      key->needs_host = true;
      return true;
   } else if (variant->stages[ARBSL_STAGE_VERTEX].cpu || draw->kind == DRAW_PIXELS) {
      return false;
   }
   if (!arbsl_program_has_stage(executable->program, ARBSL_STAGE_VERTEX))
      add_stand_in(gl, key);
   return true;
}

/* NULL after an error. */
static struct variant *choose_variant(struct context *gl, struct executable *executable,
                                      const struct draw *draw, bool sprites)
{
   if (!require(gl, !executable->sampler_conflict, GL_INVALID_OPERATION))
      return NULL;
   struct variant_key key;
   find_key(gl, executable, draw, sprites, &key);
   struct variant *variant = find_variant(gl, executable, &key);
   if (variant && refine_key(gl, executable, variant, draw, &key))
      variant = find_variant(gl, executable, &key);
   return variant;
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

static void send_elements(GLenum mode, const struct elements *elements)
{
   if (elements->has_range)
      host.glDrawRangeElements(mode, elements->lowest, elements->highest, elements->count,
                               elements->index_type, elements->indices);
   else if (elements->index_type)
      host.glDrawElements(mode, elements->count, elements->index_type, elements->indices);
   else
      host.glDrawArrays(mode, elements->first, elements->count);
}

static void send_mesh(GLenum primitive, const struct grid_part *part)
{
   GLenum mode = primitive == GL_POINTS ? GL_POINT : primitive == GL_LINE_STRIP ? GL_LINE : GL_FILL;
   if (part->has_two_dimensions)
      host.glEvalMesh2(mode, part->first[0], part->last[0], part->first[1], part->last[1]);
   else
      host.glEvalMesh1(mode, part->first[0], part->last[0]);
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
   case DRAW_ELEMENTS:
      if (send_generic_arrays(gl, map, &draw->elements))
         send_elements(draw->mode, &draw->elements);
      break;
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
   case DRAW_MESH:
      send_mesh(draw->mode, &draw->mesh);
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
   send_elements(draw->mode, &draw->elements);
   note_rendering(gl);
   gl->statistics.shaded++;
   return true;
}

bool draw(struct context *gl, const struct draw *draw)
{
   gl->last_draw.variant = NULL;
   struct executable *executable = shader_state_executable(&gl->shader);
   bool sprites = draws_sprites(gl, draw);
   struct variant *variant = executable ? choose_variant(gl, executable, draw, sprites) : NULL;
   if (executable && !variant) {
      gl->statistics.refused += draw->kind != DRAW_OPEN_PRIMITIVE;
      return false;
   }
   bool on_cpu =
      variant && (draw->kind == DRAW_PIXELS ? variant->stages[ARBSL_STAGE_FRAGMENT].cpu != NULL
                                            : uses_cpu(variant));
   uint32_t intruders = on_cpu ? 0 : intruding_arrays(gl, variant, draw);
   if ((on_cpu || intruders) && draw->kind == DRAW_OPEN_PRIMITIVE)
      return false;

   send_state(gl, variant, sprites);
   if (variant)
      send_parameters(gl, variant, executable);
   set_conventional_arrays(intruders, false);
   if (on_cpu)
      draw_on_cpu(gl, draw, variant, executable);
   else
      send_draw(gl, draw, variant);
   set_conventional_arrays(intruders, true);
   if (runs_stage(variant, ARBSL_STAGE_FRAGMENT))
      finish_bitmap(gl, draw);
   if (draw->kind != DRAW_OPEN_PRIMITIVE)
      note_rendering(gl);
   count_draw(&gl->statistics, variant);
   if (draw->kind == DRAW_ELEMENTS && !on_cpu && !intruders && !staged_arrays(gl))
      gl->last_draw = (struct last_draw){variant, draw->mode, gl->shader.links};
   return true;
}
