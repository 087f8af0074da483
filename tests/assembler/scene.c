#include "scene.h"

#include <err.h>
#include <stdlib.h>

#include "random.h"
#include "util/file.h"
#include "util/text.h"

enum { LEAST_DRAWS = 8, WINDOW_SIZE = 250, EXACT_WINDOW_SIZE = 16, SOME_PLANES = 0x5 };

const struct target test_targets[] = {
   {.name = "arb"},
   {.name = "minimum", .profile = "minimum"},
   {.name = "i915", .profile = "i915"},
   {.name = "gma", .profile = "gma"},
   {.name = "r300", .profile = "r300"},
   {.name = "r400", .profile = "r400"},
   {.name = "r500", .profile = "r500"},
   {.name = "nv30", .profile = "nv30", .nv_options = true},
   {.name = "nv40", .profile = "nv40", .nv_options = true, .takes_all = true},
   {.name = "nv", .profile = NULL, .nv_options = true, .takes_all = true},
   {0},
};

const struct arbsl_trace validation = {.flags = ARBSL_TRACE_VALIDATE};

struct loader {
   struct arena *arena;
   struct scene *scene;
   struct scene_style style;
   uint32_t seed;
   union arbsl_scalar *uniforms;
   size_t uniform_count;
};

static void *checked(void *object)
{
   if (!object)
      errx(1, "out of memory");
   return object;
}

static void note_error(struct loader *l, const struct arbsl_log *log)
{
   if (!l->scene->error && arbsl_log_failed(log))
      l->scene->error = arena_strdup(l->arena, arbsl_log_text(log));
}

static void link_program(struct loader *l, const char *text)
{
   VECTOR(struct arbsl_shader *) shaders = {0};
   struct shader_test test = shader_test_open(text, strlen(text));
   for (struct shader_source source; shader_test_next(&test, &source);) {
      struct arbsl_shader *shader =
         checked(arbsl_compile(&(struct arbsl_compile_options){SHADER_SOURCE_OPTIONS(&source)}));
      note_error(l, arbsl_shader_log(shader));
      VECTOR_PUSH(l->arena, &shaders, shader);
   }
   l->scene->program = checked(arbsl_link(&(struct arbsl_link_options){
      .size = sizeof(struct arbsl_link_options),
      .shaders = shaders.items,
      .shader_count = shaders.count,
   }));
   note_error(l, arbsl_program_log(l->scene->program));
   VECTOR_FOREACH (shader, &shaders)
      arbsl_shader_free(*shader);
}

/* ---- Uniforms ---- */

static const struct arbsl_variable *uniform_at(const struct loader *l, size_t index)
{
   return arbsl_program_variable(l->scene->program, ARBSL_UNIFORMS, index);
}

/* Backwards, so that a translation which ignores the values cannot be right by default. */
static void number_samplers(struct loader *l)
{
   size_t count = 0;
   while (uniform_at(l, count))
      count++;
   while (count--) {
      const struct arbsl_variable *uniform = uniform_at(l, count);
      for (unsigned e = 0; uniform->base == ARBSL_SAMPLER && e < elements_of(uniform); e++) {
         struct sampler_name name = {l->scene->samplers.count, uniform->target, uniform->shadow};
         l->uniforms[uniform->location + e].u = name.unit;
         VECTOR_PUSH(l->arena, &l->scene->samplers, name);
      }
   }
}

static union arbsl_scalar random_component(struct loader *l, const struct arbsl_variable *uniform,
                                           unsigned index)
{
   if (uniform->base == ARBSL_BOOL)
      return (union arbsl_scalar){.i = random_integer(&l->seed, 0, 1)};
   if (uniform->base != ARBSL_FLOAT)
      return (union arbsl_scalar){.i = random_integer(&l->seed, l->style.is_exact ? -1 : 1, 4)};
   if (l->style.is_exact)
      return (union arbsl_scalar){(float)random_integer(&l->seed, -24, 24) / 4};
   if (uniform->columns == 1)
      return (union arbsl_scalar){random_float(&l->seed, 0.1f, 0.9f)};
   bool is_diagonal = index / uniform->rows == index % uniform->rows;
   return (union arbsl_scalar){is_diagonal + random_float(&l->seed, -0.2f, 0.2f)};
}

static void randomise_uniforms(struct loader *l)
{
   const struct arbsl_variable *uniform;
   for (size_t u = 0; (uniform = uniform_at(l, u)); u++) {
      if (uniform->location < 0 || uniform->base == ARBSL_SAMPLER)
         continue;
      unsigned size = components_of(uniform);
      for (unsigned i = 0; i < elements_of(uniform) * size; i++)
         l->uniforms[uniform->location + i] = random_component(l, uniform, i % size);
   }
}

/* "TYPE NAME VALUE...", where the name may end in an index. */
static void assign_uniform(struct loader *l, char *line)
{
   char *values = NULL;
   strtok_r(line, " \t", &values);
   const char *name = strtok_r(NULL, " \t", &values);
   const struct arbsl_variable *uniform;
   for (size_t u = 0; name && (uniform = uniform_at(l, u)); u++) {
      size_t length = strlen(uniform->name);
      if (strncmp(name, uniform->name, length) != 0 || !strchr("[", name[length]))
         continue;
      size_t element = name[length] ? strtoul(name + length + 1, NULL, 10) : 0;
      if (uniform->location < 0 || uniform->base == ARBSL_SAMPLER ||
          element >= elements_of(uniform))
         continue;
      union arbsl_scalar *to = l->uniforms + uniform->location + element * components_of(uniform);
      for (unsigned i = 0; i < components_of(uniform); i++) {
         double value = strtod(values, &values);
         if (uniform->base == ARBSL_FLOAT)
            to[i].f = (float)value;
         else
            to[i].i = uniform->base == ARBSL_BOOL ? value != 0 : (int32_t)(int64_t)value;
      }
   }
}

/* ---- Draws ---- */

/* What may be a position spans much of the window, and the rest lies between 0 and 1. */
static void make_attribute(struct loader *l, unsigned slot, unsigned corner, float *to)
{
   static const float triangle[CORNERS][4] = {
      {-0.7f, -0.7f, 0, 1}, {0.7f, -0.7f, 0, 1}, {0, 0.7f, 0, 1}};
   for (int i = 0; i < 4; i++)
      to[i] = l->style.is_exact          ? (float)random_integer(&l->seed, -4, 4)
              : slot <= ATTRIBUTE_VERTEX ? triangle[corner][i] + random_float(&l->seed, -0.3f, 0.3f)
                                         : random_float(&l->seed, 0.05f, 1);
   /* These have no more components in OpenGL. */
   if (slot == ATTRIBUTE_NORMAL || slot == ATTRIBUTE_SECONDARY_COLOR || slot == ATTRIBUTE_FOG_COORD)
      to[3] = 1;
   if (slot == ATTRIBUTE_FOG_COORD)
      to[1] = to[2] = 0;
}

static void place_quad(struct loader *l, struct draw *draw)
{
   int size = l->style.is_exact ? EXACT_WINDOW_SIZE : WINDOW_SIZE;
   float depth = random_float(&l->seed, 0.1f, 0.9f),
         inverse_w = l->style.is_exact ? 0.5f : random_float(&l->seed, 0.5f, 1);
   for (int axis = 0; axis < 2; axis++) {
      int pixel = 2 * random_integer(&l->seed, 0, size / 2 - 1);
      float weight = random_float(&l->seed, 0.02f, 0.42f);
      for (int lane = 0; lane < LANES; lane++) {
         float step = lane >> axis & 1;
         draw->weights[lane][axis] = weight + (l->style.is_close_up ? 0.002f : 0.07f) * step;
         draw->point_coord[lane][axis] = 2 * draw->weights[lane][axis];
         draw->point_coord[lane][3] = 1;
         draw->window_position[lane][axis] = pixel + step + 0.5f;
         draw->window_position[lane][2 + axis] = axis ? inverse_w : depth;
      }
   }
}

static void add_draw(struct loader *l, const union arbsl_scalar *uniforms)
{
   struct draw draw = {
      .uniforms = arena_copy(l->arena, uniforms, l->uniform_count * sizeof *uniforms),
      .is_back_facing = l->scene->draws.count % 2,
   };
   for (unsigned corner = 0; corner < CORNERS; corner++)
      for (unsigned slot = 0; slot < ATTRIBUTE_SLOT_COUNT; slot++)
         make_attribute(l, slot, corner, draw.attributes[corner][slot]);
   for (unsigned corner = 1; l->style.is_exact && corner < CORNERS; corner++)
      memcpy(draw.attributes[corner], draw.attributes[0], sizeof draw.attributes[0]);
   place_quad(l, &draw);
   VECTOR_PUSH(l->arena, &l->scene->draws, draw);
}

static void add_draws(struct loader *l, const char *text)
{
   const char *section = strstr(text, "\n[test]");
   char *rest = arena_strdup(l->arena, section ? section : "");
   bool sets_uniforms = false;
   for (char *line; (line = strsep(&rest, "\n"));) {
      line += strspn(line, " \t");
      if (!strncmp(line, "uniform ", strlen("uniform "))) {
         assign_uniform(l, line + strlen("uniform "));
         sets_uniforms = true;
      } else if (sets_uniforms && !strncmp(line, "draw ", strlen("draw "))) {
         add_draw(l, l->uniforms);
      }
   }
   for (unsigned given = l->scene->draws.count, i = given; i < LEAST_DRAWS; i++) {
      if (!sets_uniforms)
         randomise_uniforms(l);
      add_draw(l, given ? l->scene->draws.items[i % given].uniforms : l->uniforms);
   }
}

struct scene scene_load(struct arena *arena, const char *path, struct scene_style style)
{
   size_t length;
   char *contents = file_read(path, &length);
   if (!contents)
      err(2, "%s", path);
   const char *text = arena_strdup(arena, contents);
   free(contents);

   struct scene scene = {0};
   struct loader l = {.arena = arena, .scene = &scene, .style = style, .seed = seed_of(text)};
   link_program(&l, text);
   if (scene.error)
      return scene;
   const union arbsl_scalar *initial = arbsl_program_uniforms(scene.program, &l.uniform_count);
   l.uniforms = arena_copy(arena, initial, l.uniform_count * sizeof *initial);
   number_samplers(&l);
   add_draws(&l, text);
   if (arbsl_program_features(scene.program) &
          (ARBSL_USES_CLIP_VERTEX | ARBSL_USES_CLIP_DISTANCE) &&
       arbsl_program_has_stage(scene.program, ARBSL_STAGE_FRAGMENT))
      scene.clip_planes = SOME_PLANES;
   return scene;
}

void scene_free(struct scene *scene)
{
   arbsl_program_free(scene->program);
}

struct arbsl_arb_code *scene_translate(const struct scene *scene, const struct draw *draw,
                                       const struct target *target, bool no_precompute)
{
   struct arbsl_arb_options options = {
      .size = sizeof options,
      .profile = target->profile ? arbsl_arb_find_profile(target->profile) : NULL,
      .uniforms = draw->uniforms,
      .clip_planes = scene->clip_planes,
      .no_precompute = no_precompute,
      .nv_options = target->nv_options,
      .trace = &validation,
   };
   return checked(arbsl_arb_translate(scene->program, &options));
}
