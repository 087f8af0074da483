/* OpenGL 2.1, sections 3.8.13, 3.9 and 3.10. */
#include "gl/draw/fixed_fragment.h"

#include "gl/context.h"
#include "gl/draw/internal_shader.h"

#define DOT3 "vec4(4.0 * dot(a.rgb - 0.5, b.rgb - 0.5))"

/* The arguments are a, b and c. */
static const struct function {
   GLenum name;
   unsigned argument_count;
   const char *result;
   bool stays_in_range, gives_alpha, ignores_scale;
} functions[] = {
   {.name = GL_REPLACE, .argument_count = 1, .result = "a", .stays_in_range = true},
   {.name = GL_MODULATE, .argument_count = 2, .result = "a * b", .stays_in_range = true},
   {.name = GL_ADD, .argument_count = 2, .result = "a + b"},
   {.name = GL_ADD_SIGNED, .argument_count = 2, .result = "a + b - 0.5"},
   {.name = GL_INTERPOLATE, .argument_count = 3, .result = "mix(b, a, c)", .stays_in_range = true},
   {.name = GL_SUBTRACT, .argument_count = 2, .result = "a - b"},
   {.name = GL_DOT3_RGB, .argument_count = 2, .result = DOT3},
   {.name = GL_DOT3_RGBA, .argument_count = 2, .result = DOT3, .gives_alpha = true},
   {.name = GL_DOT3_RGB_EXT, .argument_count = 2, .result = DOT3, .ignores_scale = true},
   {.name = GL_DOT3_RGBA_EXT,
    .argument_count = 2,
    .result = DOT3,
    .gives_alpha = true,
    .ignores_scale = true},
};

/* The first stands for those of extensions that the layer does not offer. */
static const struct function *find_function(GLenum name)
{
   const struct function *function = &functions[COUNT_OF(functions) - 1];
   while (function > functions && function->name != name)
      function--;
   return function;
}

/* ---- Reading the state ---- */

static GLint environment_value(GLenum name)
{
   GLint value = 0;
   host.glGetTexEnviv(GL_TEXTURE_ENV, name, &value);
   return value;
}

static struct combiner read_combiner(GLenum function, GLenum scale, GLenum source, GLenum operand)
{
   struct combiner combiner = {.function = environment_value(function),
                               .scale = environment_value(scale)};
   for (unsigned i = 0; i < find_function(combiner.function)->argument_count; i++) {
      combiner.sources[i] = environment_value(source + i);
      combiner.operands[i] = environment_value(operand + i);
   }
   return combiner;
}

/* Of the active unit. */
static struct texture_environment read_environment(void)
{
   struct texture_environment environment = {.mode = environment_value(GL_TEXTURE_ENV_MODE)};
   if (environment.mode != GL_COMBINE)
      return environment;
   environment.color = read_combiner(GL_COMBINE_RGB, GL_RGB_SCALE, GL_SRC0_RGB, GL_OPERAND0_RGB);
   const struct function *function = find_function(environment.color.function);
   if (function->gives_alpha) {
      environment.alpha = environment.color;
      environment.alpha.scale = environment_value(GL_ALPHA_SCALE);
   } else {
      environment.alpha =
         read_combiner(GL_COMBINE_ALPHA, GL_ALPHA_SCALE, GL_SRC0_ALPHA, GL_OPERAND0_ALPHA);
   }
   return environment;
}

static const struct texture_environment *find_environment(struct context *gl, unsigned unit)
{
   struct texture_environments *environments = &gl->environments;
   if (!(environments->known >> unit & 1)) {
      host.glActiveTexture(GL_TEXTURE0 + unit);
      environments->units[unit] = read_environment();
      restore_active_unit(gl);
      environments->known |= 1u << unit;
   }
   return &environments->units[unit];
}

/* Lighting always has the sum made, but of one colour it leaves nothing to add. */
static bool lights_apart(const struct context *gl)
{
   return !(gl->host_state.own.enables & ENABLE_VERTEX_PROGRAM) && host.glIsEnabled(GL_LIGHTING) &&
          host_integer(GL_LIGHT_MODEL_COLOR_CONTROL) == GL_SEPARATE_SPECULAR_COLOR;
}

void find_fixed_fragment_state(struct context *gl, const struct fixed_unit *units,
                               bool has_vertex_shader, struct fixed_fragment_state *state)
{
   for (unsigned unit = 0; unit < MAX_TEXTURE_COORDS; unit++) {
      if (units[unit].target) {
         state->units[unit] = units[unit];
         state->environments[unit] = *find_environment(gl, unit);
      }
   }
   state->sums_colors = settings(gl)->sums_colors || (!has_vertex_shader && lights_apart(gl));
   if (host.glIsEnabled(GL_FOG))
      state->fog_mode = host_integer(GL_FOG_MODE);
}

/* ---- The modes of OpenGL 1.1, as combiners ---- */

/* clang-format off */
#define COMBINER(function, ...) \
   {function, 1, {__VA_ARGS__}, {GL_SRC_COLOR, GL_SRC_COLOR, GL_SRC_COLOR}}
/* clang-format on */

static const struct combiner keeps = COMBINER(GL_REPLACE, GL_PREVIOUS),
                             replaces = COMBINER(GL_REPLACE, GL_TEXTURE),
                             modulates = COMBINER(GL_MODULATE, GL_PREVIOUS, GL_TEXTURE),
                             adds = COMBINER(GL_ADD, GL_PREVIOUS, GL_TEXTURE),
                             blends =
                                COMBINER(GL_INTERPOLATE, GL_CONSTANT, GL_PREVIOUS, GL_TEXTURE);
static const struct combiner covers = {
   .function = GL_INTERPOLATE,
   .scale = 1,
   .sources = {GL_TEXTURE, GL_PREVIOUS, GL_TEXTURE},
   .operands = {GL_SRC_COLOR, GL_SRC_COLOR, GL_SRC_ALPHA},
};

/* GL_DECAL is undefined for a texture without colours. It then changes nothing, as on Mesa. */
static struct combiner plain_color(GLenum mode, GLenum format)
{
   if (mode == GL_DECAL)
      return format == GL_RGBA ? covers : format == GL_RGB ? replaces : keeps;
   if (format == GL_ALPHA)
      return keeps;
   return mode == GL_REPLACE ? replaces
          : mode == GL_BLEND ? blends
          : mode == GL_ADD   ? adds
                             : modulates;
}

/* To modulate by an alpha of 1 is free beside the colours, where to keep it would take a move. */
static struct combiner plain_alpha(GLenum mode, GLenum format)
{
   if (format == GL_INTENSITY)
      return plain_color(mode, format);
   if (mode == GL_DECAL || (mode != GL_MODULATE && (format == GL_RGB || format == GL_LUMINANCE)))
      return keeps;
   return mode == GL_REPLACE ? replaces : modulates;
}

static struct texture_environment as_combiners(struct texture_environment environment,
                                               GLenum format)
{
   if (environment.mode != GL_COMBINE) {
      environment.color = plain_color(environment.mode, format);
      environment.alpha = plain_alpha(environment.mode, format);
   }
   return environment;
}

/* ---- Writing the shader ---- */

static bool is_crossbar(GLenum source)
{
   return source >= GL_TEXTURE0 && source <= GL_TEXTURE31;
}

static bool has_sources(const struct fixed_fragment_state *state, const struct combiner *combiner)
{
   for (size_t i = 0; i < COUNT_OF(combiner->sources); i++) {
      unsigned unit = combiner->sources[i] - GL_TEXTURE0;
      if (is_crossbar(combiner->sources[i]) &&
          (unit >= MAX_TEXTURE_COORDS || !state->units[unit].target))
         return false;
   }
   return true;
}

static const char *spell_source(struct arena *arena, GLenum source, unsigned unit)
{
   if (source == GL_TEXTURE || is_crossbar(source))
      return arena_printf(arena, "texel%u", source == GL_TEXTURE ? unit : source - GL_TEXTURE0);
   if (source == GL_CONSTANT)
      return arena_printf(arena, "gl_TextureEnvColor[%u]", unit);
   return source == GL_PRIMARY_COLOR ? "gl_Color" : "previous";
}

static void write_combiner(struct text *text, const struct combiner *combiner, unsigned unit,
                           const char *components)
{
   const struct function *function = find_function(combiner->function);
   for (unsigned i = 0; i < function->argument_count; i++) {
      GLenum operand = combiner->operands[i];
      bool inverts = operand == GL_ONE_MINUS_SRC_COLOR || operand == GL_ONE_MINUS_SRC_ALPHA;
      bool is_alpha = operand == GL_SRC_ALPHA || operand == GL_ONE_MINUS_SRC_ALPHA;
      text_printf(text, "%c = %s%s%s;\n", "abc"[i], inverts ? "1.0 - " : "",
                  spell_source(text->arena, combiner->sources[i], unit), is_alpha ? ".aaaa" : "");
   }
   unsigned scale = function->ignores_scale ? 1 : combiner->scale;
   text_printf(text, "a = %s;\n", function->result);
   if (scale > 1 || !function->stays_in_range)
      text_printf(text, "a = clamp(a * %u.0, 0.0, 1.0);\n", scale);
   text_printf(text, "color.%s = a.%s;\n", components, components);
}

/* By ARB_texture_env_crossbar, a unit that takes from one that is off does no blending. */
static void write_unit(struct text *text, const struct fixed_fragment_state *state, unsigned unit)
{
   struct texture_environment environment =
      as_combiners(state->environments[unit], state->units[unit].base_format);
   if (!has_sources(state, &environment.color) || !has_sources(state, &environment.alpha))
      return;
   text_add(text, "previous = color;\n");
   write_combiner(text, &environment.color, unit, "rgb");
   write_combiner(text, &environment.alpha, unit, "a");
}

const char *write_fixed_fragment(struct arena *arena, const struct fixed_fragment_state *state)
{
   struct text declarations = {.arena = arena}, text = {.arena = arena};
   for (unsigned unit = 0; unit < MAX_TEXTURE_COORDS; unit++) {
      if (!state->units[unit].target)
         continue;
      struct internal_lookup lookup = {.unit = unit,
                                       .target = state->units[unit].target - 1,
                                       .compares = state->units[unit].compares};
      lookup.projects = lookup.target != ARBSL_TEXTURE_CUBE;
      declare_sampler(&declarations, lookup);
      text_printf(&text, "vec4 texel%u = %s;\n", unit,
                  spell_lookup(arena, lookup, arena_printf(arena, "gl_TexCoord[%u]", unit)));
   }
   text_add(&text, "vec4 color = gl_Color, previous, a, b, c;\n");
   for (unsigned unit = 0; unit < MAX_TEXTURE_COORDS; unit++)
      if (state->units[unit].target)
         write_unit(&text, state, unit);
   if (state->sums_colors)
      text_add(&text, "color.rgb = clamp(color.rgb + gl_SecondaryColor.rgb, 0.0, 1.0);\n");
   if (state->fog_mode)
      write_fog(&text, state->fog_mode, "color");
   return arena_printf(arena, FRAGMENT_OPENING "%svoid main() {\n%sgl_FragColor = color;\n}\n",
                       text_string(&declarations), text_string(&text));
}
