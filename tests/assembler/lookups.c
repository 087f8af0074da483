/*
 * The forms of a lookup. This plays the layer, which pads an image and chooses the form, and the
 * host. What the programs then give must be what the CPU's sampler gives for the image itself.
 */
#include <err.h>
#include <math.h>
#include <stdio.h>

#include "../support/harness.h"
#include "compiler/arb/part.h"
#include "compiler/types.h"
#include "random.h"
#include "textures.h"
#include "util/text.h"

enum { UNIT = 1, POINTS = 48, FACES = 6 };

#define TOLERANCE 0.001f
#define BORDER 0.75f

/* Where a lookup's coordinate comes from, and which stage makes it. */
enum place { FROM_UNIFORM, FROM_VARYING, IN_LOOP, IN_VERTEX_STAGE, WITH_POSITIVE_DIVISOR };

/* `p` is the coordinate, `dx` and `dy` are gradients, and `s` is the sampler. */
struct call {
   const char *sampler, *text;
   enum arbsl_texture_target target;
   bool shadow, projects, has_gradients;
};

struct trial {
   const struct call *call;
   enum place place;
   const char *profile;
   bool host_compares;
   int size[3];
   struct arbsl_sampler sampler; /* the application's, without its texture */
   bool is_srgb;
   bool falls_back; /* to the nearest comparison */
};

struct host {
   int size[3];
   struct arbsl_sampler sampler;
   struct arb_lookup_form forms[ARB_FORMED_UNITS];
};

static struct arena arena;
static struct host host;
static unsigned trials; /* so far, which seeds the next */

static void *checked(void *object)
{
   if (!object)
      errx(1, "out of memory");
   return object;
}

/* ---- Textures ---- */

static struct arbsl_texture *new_texture(enum arbsl_texture_target target, bool is_depth,
                                         const int *size)
{
   return checked(arbsl_texture_create(&(struct arbsl_texture_options){
      .size = sizeof(struct arbsl_texture_options),
      .target = target,
      .format = is_depth ? ARBSL_FORMAT_DEPTH32F : ARBSL_FORMAT_RGBA32F,
      .width = size[0],
      .height = size[1],
      .depth = size[2],
   }));
}

/* Depths are quarters, so that some equal the reference. Half of all colours are dark. */
static float texel_channel(const struct call *call, int face, const int *at, int channel)
{
   uint32_t seed = (((face * 16 + at[2]) * 16 + at[1]) * 16 + at[0]) * 4 + channel;
   if (call->shadow)
      return (float)random_integer(&seed, 0, 4) / 4;
   return random_float(&seed, 0, random_integer(&seed, 0, 1) ? 1 : 0.08f);
}

static bool pads_with_border(enum arbsl_wrap wrap)
{
   return wrap == ARBSL_WRAP_CLAMP || wrap == ARBSL_WRAP_CLAMP_TO_BORDER;
}

/* Moves a texel of the padding to the one that it copies. Returns false for the border. */
static bool find_original(const struct trial *trial, int *at)
{
   for (int axis = 0; axis < 3; axis++) {
      enum arbsl_wrap wrap = trial->sampler.wrap[axis];
      if (at[axis] < trial->size[axis])
         continue;
      if (pads_with_border(wrap))
         return false;
      at[axis] = wrap == ARBSL_WRAP_REPEAT ? 0 : trial->size[axis] - 1;
   }
   return true;
}

static struct arbsl_texture *make_texture(const struct trial *trial,
                                          enum arbsl_texture_target target, const int *size)
{
   struct arbsl_texture *texture = new_texture(target, trial->call->shadow, size);
   for (int face = 0; face < (target == ARBSL_TEXTURE_CUBE ? FACES : 1); face++) {
      float *to = arbsl_texture_get_image(texture, face, 0).texels;
      for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
         int at[] = {i % size[0], i / size[0] % size[1], i / size[0] / size[1]};
         bool is_inside = find_original(trial, at);
         for (int channel = 0; channel < (trial->call->shadow ? 1 : 4); channel++)
            *to++ = is_inside ? texel_channel(trial->call, face, at, channel) : BORDER;
      }
   }
   return texture;
}

/* ---- The layer ---- */

static void choose_wrap(struct arb_lookup_form *form, int axis, bool is_padded)
{
   enum arbsl_wrap *wrap = &host.sampler.wrap[axis];
   if (*wrap == ARBSL_WRAP_CLAMP && (is_padded || form->filters_comparisons)) {
      form->wraps[axis] = ARB_WRAP_CLAMP;
      *wrap = form->filters_comparisons ? ARBSL_WRAP_CLAMP_TO_BORDER : ARBSL_WRAP_CLAMP;
   } else if (is_padded && (*wrap == ARBSL_WRAP_REPEAT || *wrap == ARBSL_WRAP_MIRRORED_REPEAT)) {
      form->wraps[axis] = *wrap == ARBSL_WRAP_REPEAT ? ARB_WRAP_REPEAT : ARB_WRAP_MIRROR;
      *wrap = ARBSL_WRAP_CLAMP_TO_EDGE;
   }
}

static void set_up_host(const struct trial *trial)
{
   host = (struct host){.sampler = trial->sampler};
   struct arb_lookup_form *form = &host.forms[UNIT];
   form->decodes_srgb = trial->is_srgb;
   if (trial->call->shadow && !trial->host_compares) {
      form->compare = trial->sampler.compare;
      form->depth_mode = trial->sampler.depth_mode;
      form->filters_comparisons = form->compare && trial->sampler.mag_filter == ARBSL_FILTER_LINEAR;
      host.sampler.compare = ARBSL_COMPARE_NONE;
      host.sampler.depth_mode = form->compare ? ARBSL_DEPTH_LUMINANCE : form->depth_mode;
   }
   for (int axis = 0; axis < 3; axis++) {
      for (host.size[axis] = 1; host.size[axis] < trial->size[axis];)
         host.size[axis] *= 2;
      /* A side of one texel is padded too, though it need not be. */
      if (trial->size[axis] == 1 && axis == 0)
         host.size[axis] = 2;
      if (trial->call->target == ARBSL_TEXTURE_CUBE && axis == 1)
         host.size[axis] = host.size[0];
      bool is_padded = host.size[axis] != trial->size[axis];
      form->is_padded |= is_padded;
      choose_wrap(form, axis, is_padded);
   }
   bool is_rectangle = trial->call->target == ARBSL_TEXTURE_RECTANGLE;
   host.sampler.texture = make_texture(
      trial, is_rectangle && form->is_padded ? ARBSL_TEXTURE_2D : trial->call->target, host.size);
}

static struct arbsl_program *link_sources(const char *const *sources)
{
   struct arbsl_shader *shaders[ARBSL_STAGE_COUNT];
   for (int stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      shaders[stage] = checked(arbsl_compile(&(struct arbsl_compile_options){
         .size = sizeof(struct arbsl_compile_options),
         .stage = stage,
         .strings = &sources[stage],
         .string_count = 1,
      }));
      if (arbsl_log_failed(arbsl_shader_log(shaders[stage])))
         errx(1, "%s%s", arbsl_log_text(arbsl_shader_log(shaders[stage])), sources[stage]);
   }
   struct arbsl_program *program = checked(arbsl_link(&(struct arbsl_link_options){
      .size = sizeof(struct arbsl_link_options),
      .shaders = shaders,
      .shader_count = ARBSL_STAGE_COUNT,
   }));
   for (int stage = 0; stage < ARBSL_STAGE_COUNT; stage++)
      arbsl_shader_free(shaders[stage]);
   return program;
}

static struct arbsl_program *link_call(const struct call *call, enum place place)
{
   static const char *const bodies[][ARBSL_STAGE_COUNT] = {
      [FROM_UNIFORM] = {"", "vec4 p = point; gl_FragColor = CALL;"},
      [FROM_VARYING] = {"v = gl_MultiTexCoord0;", "vec4 p = v; gl_FragColor = CALL;"},
      [IN_LOOP] = {"", "vec4 c = point; for (float i = dy.w; i < 2.0; i++) {"
                       "vec4 p = point + c * dx.w; c = CALL; } gl_FragColor = c;"},
      [IN_VERTEX_STAGE] = {"vec4 p = point; v = CALL;", "gl_FragColor = v;"},
      [WITH_POSITIVE_DIVISOR] = {"v = gl_MultiTexCoord0; v.w = abs(v.w) + 1.0;",
                                 "vec4 p = v; gl_FragColor = dy * (CALL);"},
   };
   const char *sources[ARBSL_STAGE_COUNT];
   for (int stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      struct text text = {.arena = &arena};
      text_printf(&text,
                  "#version 120\n#extension GL_ARB_texture_rectangle : enable\n"
                  "#extension GL_ARB_shader_texture_lod : enable\n#define CALL %s\n"
                  "uniform %s s; uniform vec4 point, dx, dy; varying vec4 v;\n"
                  "void main() { %s %s }\n",
                  call->text, call->sampler,
                  stage == ARBSL_STAGE_VERTEX ? "gl_Position = gl_Vertex;" : "",
                  bodies[place][stage]);
      sources[stage] = text_string(&text);
   }
   return link_sources(sources);
}

struct shader {
   struct arbsl_program *program;
   union arbsl_scalar uniforms[16];
   struct arbsl_arb_code *code;
   const struct assembly *stages[ARBSL_STAGE_COUNT];
};

static void set_uniform(struct shader *shader, const char *name, const void *values, size_t count)
{
   const struct arbsl_variable *uniform;
   for (size_t i = 0; (uniform = arbsl_program_variable(shader->program, ARBSL_UNIFORMS, i)); i++)
      if (!strcmp(uniform->name, name) && uniform->location >= 0)
         memcpy(&shader->uniforms[uniform->location], values, count * sizeof(union arbsl_scalar));
}

/* Returns an error, or NULL. */
static const char *translate(struct shader *shader, const struct trial *trial)
{
   static const struct arbsl_trace validation = {.flags = ARBSL_TRACE_VALIDATE};
   struct arbsl_arb_profile profile = *arbsl_arb_find_profile(trial->profile);
   profile.capabilities &= ~ARBSL_ARB_HAS_SHADOW;
   profile.capabilities |= trial->host_compares ? ARBSL_ARB_HAS_SHADOW : 0;
   if (trial->falls_back)
      profile.limits[ARBSL_STAGE_FRAGMENT][ARBSL_ARB_TEX_INSTRUCTIONS] = 1;
   shader->program = link_call(trial->call, trial->place);
   set_uniform(shader, "s", &(int){UNIT}, 1);
   struct arbsl_arb_options options = {.size = sizeof options,
                                       .profile = &profile,
                                       .uniforms = shader->uniforms,
                                       .nv_options = true,
                                       .trace = &validation};
   shader->code = checked(
      arb_translate_part(shader->program, &options, &(struct arb_request){.forms = host.forms}));
   if (arbsl_log_failed(arbsl_arb_log(shader->code)))
      return arbsl_log_text(arbsl_arb_log(shader->code));
   for (int stage = 0; stage < ARBSL_STAGE_COUNT; stage++) {
      const char *text = arbsl_arb_get_stage(shader->code, stage)->text;
      shader->stages[stage] = assemble(&arena, stage, text, &profile);
      if (shader->stages[stage]->error)
         return shader->stages[stage]->error;
   }
   return NULL;
}

/* ---- The host ---- */

static void sample_host(const struct lookup *lookup, float *color)
{
   if (lookup->sampler.unit != UNIT)
      errx(1, "a lookup on unit %u", lookup->sampler.unit);
   /* On an edge of a cube, this host chooses another face than the CPU does. */
   struct lookup biased = *lookup;
   if (lookup->sampler.target == ARBSL_TEXTURE_CUBE && host.forms[UNIT].is_padded)
      biased.coordinates[0] *= 1 + 0x1p-20f;
   sample_with(host.sampler, &biased, color);
}

static void run_stage(const struct shader *shader, const struct trial *trial,
                      enum arbsl_stage stage, struct invocation *invocations, unsigned count)
{
   const struct arbsl_arb_stage *info = arbsl_arb_get_stage(shader->code, stage);
   float(*locals)[4] =
      arena_alloc(&arena, info->workspace_count + info->state_input_count, sizeof *locals);
   arbsl_arb_locals(shader->code, stage, shader->uniforms, locals);
   for (size_t i = 0; i < info->state_input_count; i++) {
      struct arbsl_arb_state_input input = info->state_inputs[i];
      if (input.state != ARB_STATE_TEXTURE || arb_texture_state_unit(input.index) != UNIT)
         errx(1, "a state input that is not about the texture");
      arb_texture_state(input.index, trial->call->target, trial->size, host.size,
                        locals[input.local]);
   }
   const struct assembly *assembly = shader->stages[stage];
   struct value *values = ARENA_ARRAY(&arena, struct value, assembly->parameters.count);
   for (unsigned i = 0; i < assembly->parameters.count; i++) {
      const struct parameter *parameter = &assembly->parameters.items[i];
      memcpy(values[i].at, parameter->name ? locals[local_index(parameter)] : parameter->constant,
             sizeof values[i].at);
   }
   execute_assembly(assembly, &(struct environment){.parameters = values, .sample = sample_host},
                    invocations, count);
}

/* All lanes are alike, so the texture is magnified unless there are gradients. */
static struct value draw(struct shader *shader, const struct trial *trial,
                         const struct lookup *lookup, float q)
{
   struct value point = {.at[3] = q};
   for (int i = 0; i < 3; i++)
      point.at[i] = lookup->coordinates[i] * q;
   set_uniform(shader, "point", point.at, 4);
   set_uniform(shader, "dx", lookup->gradients[0], 3);
   set_uniform(shader, "dy", lookup->gradients[1], 3);
   struct invocation vertex = {.attributes[VERTEX_TEXCOORD] = point}, fragments[LANES] = {0};
   run_stage(shader, trial, ARBSL_STAGE_VERTEX, &vertex, 1);
   for (int lane = 0; lane < LANES; lane++)
      memcpy(fragments[lane].attributes, vertex.results, sizeof vertex.results);
   run_stage(shader, trial, ARBSL_STAGE_FRAGMENT, fragments, LANES);
   return fragments[0].results[RESULT_COLOR];
}

/* ---- Trials ---- */

/* The first points are corners of the image and its repeats, or the edges and corners of a cube. */
static struct lookup choose_point(const struct trial *trial, int index, uint32_t *seed)
{
   const struct call *call = trial->call;
   struct lookup lookup = {.sampler = {UNIT, call->target, call->shadow},
                           .has_gradients = call->has_gradients};
   for (unsigned axis = 0; axis < texture_dimensions(call->target); axis++) {
      float side = (float)trial->size[call->target == ARBSL_TEXTURE_CUBE ? 0 : axis];
      float extent = call->target == ARBSL_TEXTURE_RECTANGLE ? side : 1;
      float x = index % 2 ? random_float(seed, -2.5f, 2.5f) : random_float(seed, -0.2f, 1.2f);
      if (call->target == ARBSL_TEXTURE_CUBE && index < POINTS / 2)
         x = index % 4 == (int)axis ? x / 3 : random_integer(seed, 0, 1) ? 1 : -1;
      else if (index < POINTS / 4)
         x = (float)random_integer(seed, -2, 3);
      lookup.coordinates[axis] = x * extent;
      for (int i = 0; i < 2 && call->has_gradients; i++)
         lookup.gradients[i][axis] = random_float(seed, -1.2f, 1.2f) * extent / side;
   }
   if (call->shadow)
      lookup.coordinates[2] = (float)random_integer(seed, -2, 10) / 8;
   return lookup;
}

static float linear_of(float x)
{
   return (float)(x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4));
}

static const char *compare_points(struct shader *shader, const struct trial *trial,
                                  struct arbsl_sampler sampler)
{
   static const float divisors[] = {1, 2, 0.25f, -4};
   uint32_t seed = trials;
   for (int index = 0; index < POINTS; index++) {
      struct lookup lookup = choose_point(trial, index, &seed);
      float expected[4], q = trial->call->projects ? divisors[random_integer(&seed, 0, 3)] : 1;
      sample_with(sampler, &lookup, expected);
      struct value actual = draw(shader, trial, &lookup, q);
      for (int i = 0; i < 4; i++) {
         bool is_encoded = trial->is_srgb && i < 3;
         float wanted = is_encoded ? linear_of(expected[i]) : expected[i];
         float tolerance = is_encoded ? linear_of(expected[i] + TOLERANCE) - wanted : TOLERANCE;
         if (fabsf(actual.at[i] - wanted) <= tolerance && !actual.taints[i])
            continue;
         struct text text = {.arena = &arena};
         text_printf(&text, "channel %d at (%g, %g, %g) is %g (taint %d), not %g", i,
                     lookup.coordinates[0], lookup.coordinates[1], lookup.coordinates[2],
                     actual.at[i], actual.taints[i], wanted);
         return text_string(&text);
      }
   }
   return NULL;
}

static void report(const struct trial *trial, const char *error)
{
   const struct arbsl_sampler *s = &trial->sampler;
   trials++;
   EXPECT(!error, "%s, place %d, %s, %dx%dx%d, wraps %d %d %d, filter %d, compare %d: %s",
          trial->call->text, trial->place, trial->profile, trial->size[0], trial->size[1],
          trial->size[2], s->wrap[0], s->wrap[1], s->wrap[2], s->mag_filter, s->compare, error);
}

static void release(struct shader *shader)
{
   arbsl_arb_free(shader->code);
   arbsl_program_free(shader->program);
   arbsl_texture_free((struct arbsl_texture *)host.sampler.texture);
   arena_free(&arena);
}

static void run_trial(const struct trial *trial)
{
   struct shader shader = {0};
   struct arbsl_texture *original = make_texture(trial, trial->call->target, trial->size);
   struct arbsl_sampler sampler = trial->sampler;
   sampler.texture = original;
   if (trial->falls_back)
      sampler.min_filter = sampler.mag_filter = ARBSL_FILTER_NEAREST;
   set_up_host(trial);
   const char *error = translate(&shader, trial);
   report(trial, error ? error : compare_points(&shader, trial, sampler));
   arbsl_texture_free(original);
   release(&shader);
}

#define CALL(type, target_name, call, ...)                                                        \
   {                                                                                              \
      .sampler = "sampler" type, .text = call, .target = ARBSL_TEXTURE_##target_name, __VA_ARGS__ \
   }

static const struct call calls[] = {
   CALL("1D", 1D, "texture1D(s, p.x)"),
   CALL("1D", 1D, "texture1DProj(s, p)", .projects = true),
   CALL("2D", 2D, "texture2D(s, p.xy)"),
   CALL("2D", 2D, "texture2DProj(s, p)", .projects = true),
   CALL("2D", 2D, "texture2DGradARB(s, p.xy, dx.xy, dy.xy)", .has_gradients = true),
   CALL("3D", 3D, "texture3D(s, p.xyz)"),
   CALL("3D", 3D, "texture3DProj(s, p)", .projects = true),
   CALL("Cube", CUBE, "textureCube(s, p.xyz)"),
   CALL("Cube", CUBE, "textureCubeGradARB(s, p.xyz, dx.xyz, dy.xyz)", .has_gradients = true),
   CALL("2DRect", RECTANGLE, "texture2DRect(s, p.xy)"),
   CALL("2DRect", RECTANGLE, "texture2DRectProj(s, p)", .projects = true),
   CALL("2DRect", RECTANGLE, "texture2DRectGradARB(s, p.xy, dx.xy, dy.xy)", .has_gradients = true),
   CALL("1DShadow", 1D, "shadow1D(s, p.xyz)", .shadow = true),
   CALL("2DShadow", 2D, "shadow2D(s, p.xyz)", .shadow = true),
   CALL("2DShadow", 2D, "shadow2DProj(s, p)", .shadow = true, .projects = true),
   CALL("2DRectShadow", RECTANGLE, "shadow2DRect(s, p.xyz)", .shadow = true),
   CALL("2DRectShadow", RECTANGLE, "shadow2DRectProj(s, p)", .shadow = true, .projects = true),
};

static const int sides[] = {1, 3, 7, 5, 4, 11, 13};

/* A nearest lookup never meets the border under GL_CLAMP, so the layer clamps to the edge. */
static enum arbsl_wrap legal_wrap(const struct trial *trial, enum arbsl_wrap wrap)
{
   enum arbsl_texture_target target = trial->call->target;
   bool repeats = wrap == ARBSL_WRAP_REPEAT || wrap == ARBSL_WRAP_MIRRORED_REPEAT;
   bool is_linear = trial->sampler.min_filter == ARBSL_FILTER_LINEAR && !trial->falls_back;
   bool is_legal = target != ARBSL_TEXTURE_CUBE && (is_linear || wrap != ARBSL_WRAP_CLAMP) &&
                   !(repeats && target == ARBSL_TEXTURE_RECTANGLE);
   return is_legal ? wrap : ARBSL_WRAP_CLAMP_TO_EDGE;
}

static void choose_machine(struct trial *trial, uint32_t *seed)
{
   static const char *const profiles[] = {"minimum", "gma", "i915", "r300", "nv40"};
   const struct call *call = trial->call;
   trial->place = random_integer(seed, FROM_UNIFORM, IN_VERTEX_STAGE);
   trial->profile = profiles[random_integer(seed, 0, COUNT_OF(profiles) - 1)];
   if (trial->place == IN_VERTEX_STAGE && call->has_gradients)
      trial->place = FROM_VARYING;
   if (trial->place == IN_LOOP || trial->place == IN_VERTEX_STAGE || call->has_gradients)
      trial->profile = "nv40";
   bool may_vary = call->shadow && trial->place != IN_VERTEX_STAGE;
   trial->host_compares = may_vary && !random_integer(seed, 0, 5);
   trial->falls_back =
      may_vary && !trial->host_compares && trial->sampler.compare && !random_integer(seed, 0, 4);
}

/* The first axis is as given, and the rest is left to chance. */
static void try_call(const struct call *call, int side, enum arbsl_wrap wrap,
                     enum arbsl_filter filter, enum arbsl_compare compare)
{
   uint32_t seed = scramble(trials);
   struct trial trial = {
      .call = call,
      .size = {side, call->target == ARBSL_TEXTURE_CUBE ? side : 1, 1},
      .sampler = {.size = sizeof trial.sampler,
                  .mag_filter = filter,
                  /* Gradients show only in which filter they choose. */
                  .min_filter = call->has_gradients ? ARBSL_FILTER_NEAREST : filter,
                  .border = {BORDER, BORDER, BORDER, BORDER},
                  .compare = compare,
                  .depth_mode = random_integer(&seed, ARBSL_DEPTH_LUMINANCE, ARBSL_DEPTH_RED)},
      .is_srgb = !call->shadow && !random_integer(&seed, 0, 2),
   };
   choose_machine(&trial, &seed);
   for (unsigned axis = 0; axis < 3; axis++) {
      bool is_used = axis < texture_dimensions(call->target);
      trial.sampler.wrap[axis] = is_used ? legal_wrap(&trial, wrap) : ARBSL_WRAP_CLAMP_TO_EDGE;
      wrap = random_integer(&seed, ARBSL_WRAP_REPEAT, ARBSL_WRAP_CLAMP);
      if (axis && is_used && call->target != ARBSL_TEXTURE_CUBE)
         trial.size[axis] = sides[random_integer(&seed, 0, COUNT_OF(sides) - 1)];
   }
   run_trial(&trial);
}

static void try_samplers(const struct call *call, int side)
{
   int last_compare = call->shadow ? ARBSL_COMPARE_ALWAYS : ARBSL_COMPARE_NONE;
   for (int wrap = ARBSL_WRAP_REPEAT; wrap <= ARBSL_WRAP_CLAMP; wrap++)
      for (int filter = ARBSL_FILTER_NEAREST; filter <= ARBSL_FILTER_LINEAR; filter++)
         for (int compare = ARBSL_COMPARE_NONE; compare <= last_compare; compare++)
            try_call(call, side, wrap, filter, compare);
}

/* ---- Costs ---- */

#define TAP(x, y) "texture2D(s, p.xy + vec2(" #x ", " #y ") * dx.xy)"
#define THREE_TAPS(y) TAP(-1, y) "+" TAP(0, y) "+" TAP(1, y)

/* What the form adds to the fragment program under the profile "gma", at most. */
static const struct cost {
   struct call call;
   bool is_srgb;
   unsigned instructions, indirections;
} costs[] = {
   {.call = CALL("2D", 2D, "texture2D(s, p.xy)")},
   {.call = CALL("2DRect", RECTANGLE, "texture2DRect(s, p.xy)")},
   {.call = CALL("3D", 3D, "texture3D(s, p.xyz)")},
   {.call = CALL("2D", 2D, "texture2D(s, p.xy) * p")},
   {.call = CALL("2D", 2D, "texture2DProj(s, p)")},
   {.call = CALL("2D", 2D, THREE_TAPS(0) "+" TAP(0, 1) "+" TAP(0, -1))},
   {.call = CALL("2D", 2D, THREE_TAPS(-1) "+" THREE_TAPS(0) "+" THREE_TAPS(1))},
   {.call = CALL("2D", 2D, THREE_TAPS(-1) "+" THREE_TAPS(0) "+" THREE_TAPS(1) "+" THREE_TAPS(2)),
    .instructions = 2,
    .indirections = 1},
   {.call = CALL("2D", 2D, "texture2D(s, p.xy)"), .is_srgb = true, .instructions = 12},
   {.call = CALL("2D", 2D, "texture2D(s, p.xy).gaaa"), .is_srgb = true, .instructions = 9},
   {.call = CALL("Cube", CUBE, "textureCube(s, p.xyz)"), .instructions = 12, .indirections = 1},
   {.call = CALL("2DShadow", 2D, "shadow2DProj(s, p)", .shadow = true),
    .instructions = 26,
    .indirections = 1},
};

static void measure(const struct cost *cost, struct trial *trial, int side, unsigned *usage)
{
   bool is_plain = side == 4;
   *trial = (struct trial){.call = &cost->call,
                           .place = WITH_POSITIVE_DIVISOR,
                           .profile = "gma",
                           .size = {side, side, cost->call.target == ARBSL_TEXTURE_3D ? side : 1},
                           .sampler = {.mag_filter = ARBSL_FILTER_LINEAR,
                                       .compare = is_plain ? 0 : ARBSL_COMPARE_LEQUAL},
                           .is_srgb = cost->is_srgb && !is_plain};
   for (int axis = 0; axis < 3; axis++)
      trial->sampler.wrap[axis] = ARBSL_WRAP_CLAMP_TO_EDGE;
   struct shader shader = {0};
   set_up_host(trial);
   const char *error = translate(&shader, trial);
   if (error)
      errx(1, "%s: %s", cost->call.text, error);
   const struct arbsl_arb_stage *stage = arbsl_arb_get_stage(shader.code, ARBSL_STAGE_FRAGMENT);
   memcpy(usage, stage->native_usage, sizeof stage->native_usage);
   release(&shader);
}

static void check_cost(const struct cost *cost)
{
   struct trial trial;
   unsigned plain[ARBSL_ARB_RESOURCE_COUNT], formed[ARBSL_ARB_RESOURCE_COUNT];
   measure(cost, &trial, 4, plain);
   measure(cost, &trial, 5, formed);
   char error[100];
   snprintf(error, sizeof error, "%u instructions and %u indirections became %u and %u",
            plain[ARBSL_ARB_INSTRUCTIONS], plain[ARBSL_ARB_INDIRECTIONS],
            formed[ARBSL_ARB_INSTRUCTIONS], formed[ARBSL_ARB_INDIRECTIONS]);
   bool is_cheap =
      formed[ARBSL_ARB_INSTRUCTIONS] <= plain[ARBSL_ARB_INSTRUCTIONS] + cost->instructions &&
      formed[ARBSL_ARB_INDIRECTIONS] <= plain[ARBSL_ARB_INDIRECTIONS] + cost->indirections;
   report(&trial, is_cheap ? NULL : error);
}

static void lookups_match_the_cpu(void)
{
   for (const struct call *call = calls; call < calls + COUNT_OF(calls); call++)
      for (size_t i = 0; i < COUNT_OF(sides); i++)
         try_samplers(call, sides[i]);
}

static void lookups_are_cheap(void)
{
   for (const struct cost *cost = costs; cost < costs + COUNT_OF(costs); cost++)
      check_cost(cost);
}

const struct test tests[] = {
   TEST(lookups_match_the_cpu),
   TEST(lookups_are_cheap),
   {0},
};
