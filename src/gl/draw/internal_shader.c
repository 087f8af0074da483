#include "gl/draw/internal_shader.h"

#include <stdio.h>
#include <stdlib.h>

#include "compiler/program.h"
#include "gl/draw/attributes.h"
#include "util/debug.h"

int internal_uniform_number(const struct arbsl_variable *uniform, const char *prefix)
{
   size_t length = strlen(prefix);
   return strncmp(uniform->name, prefix, length) ? -1
                                                 : (int)strtol(uniform->name + length, NULL, 10);
}

/* ---- Building ---- */

/* Compiles the source into the first of the shaders, and links them. */
static struct arbsl_program *build(enum arbsl_stage stage, const char *source, const char *name,
                                   struct arbsl_shader **shaders, struct arbsl_link_options options)
{
   *shaders = arbsl_compile(&(struct arbsl_compile_options){
      .size = sizeof(struct arbsl_compile_options),
      .stage = stage,
      .strings = &source,
      .string_count = 1,
      .name = name,
      .trace = debug_trace(),
   });
   if (!*shaders)
      return NULL;
   options.size = sizeof options;
   options.shaders = shaders;
   struct arbsl_program *program = arbsl_link(&options);
   arbsl_shader_free(*shaders);
   return program;
}

struct arbsl_program *build_internal_shader(const char *source, const char *name)
{
   char names[GENERIC_COUNT][sizeof "generic15"];
   struct arbsl_attribute_binding bindings[GENERIC_COUNT];
   for (unsigned i = 0; i < GENERIC_COUNT; i++) {
      snprintf(names[i], sizeof names[i], "generic%u", i);
      bindings[i] = (struct arbsl_attribute_binding){.name = names[i], .location = i};
   }
   struct arbsl_shader *shader;
   struct arbsl_link_options options = {
      .shader_count = 1, .bindings = bindings, .binding_count = GENERIC_COUNT};
   return build(ARBSL_STAGE_VERTEX, source, name, &shader, options);
}

struct arbsl_program *build_internal_fragment(struct arena *arena, const char *source,
                                              const char *name, const struct arbsl_program *vertex)
{
   VECTOR(struct arbsl_shader *) shaders = {0};
   VECTOR(struct arbsl_attribute_binding) bindings = {0};
   VECTOR_PUSH(arena, &shaders, NULL);
   if (vertex) {
      VECTOR_FOREACH (shader, &vertex->shaders)
         VECTOR_PUSH(arena, &shaders, *shader);
      VECTOR_FOREACH (attribute, &vertex->variables[ARBSL_ATTRIBUTES])
         if (attribute->location >= 0)
            VECTOR_PUSH(arena, &bindings,
                        {.name = attribute->name, .location = attribute->location});
   }
   struct arbsl_link_options options = {
      .shader_count = shaders.count, .bindings = bindings.items, .binding_count = bindings.count};
   struct arbsl_program *program =
      build(ARBSL_STAGE_FRAGMENT, source, name, shaders.items, options);
   if (program)
      program->projects_as_txp = true;
   return program;
}

/* ---- Lookups and fog ---- */

static const struct {
   const char *name, *components;
   bool can_compare;
} targets[] = {
   [ARBSL_TEXTURE_1D] = {.name = "1D", .components = "x", .can_compare = true},
   [ARBSL_TEXTURE_2D] = {.name = "2D", .components = "xy", .can_compare = true},
   [ARBSL_TEXTURE_3D] = {.name = "3D", .components = "xyz"},
   [ARBSL_TEXTURE_CUBE] = {.name = "Cube", .components = "xyz"},
   [ARBSL_TEXTURE_RECTANGLE] = {.name = "2DRect", .components = "xy", .can_compare = true},
};

static bool is_shadow(struct internal_lookup lookup)
{
   return lookup.compares && targets[lookup.target].can_compare;
}

void declare_sampler(struct text *text, struct internal_lookup lookup)
{
   text_printf(text, "uniform sampler%s%s " SAMPLER_PREFIX "%u;\n", targets[lookup.target].name,
               is_shadow(lookup) ? "Shadow" : "", lookup.unit);
}

/* GLSL has no projection for a cube, and no bias for a rectangle, which has one level. */
const char *spell_lookup(struct arena *arena, struct internal_lookup lookup, const char *coord)
{
   bool is_proj = lookup.projects && lookup.target != ARBSL_TEXTURE_CUBE;
   struct text text = {.arena = arena};
   text_printf(&text, "%s%s%s(" SAMPLER_PREFIX "%u, %s", is_shadow(lookup) ? "shadow" : "texture",
               targets[lookup.target].name, is_proj ? "Proj" : "", lookup.unit, coord);
   if (!is_proj)
      text_printf(&text, ".%s", is_shadow(lookup) ? "xyz" : targets[lookup.target].components);
   if (lookup.projects && !is_proj)
      text_printf(&text, " / %s.w", coord);
   if (lookup.is_biased && lookup.target != ARBSL_TEXTURE_RECTANGLE)
      text_printf(&text, ", %s.w", coord);
   text_add(&text, ")");
   return text_string(&text);
}

/*
 * OpenGL 2.1, section 3.10. Fixed function leaves the distance or the fog coordinate in
 * gl_FogFragCoord, and what a vertex program or shader leaves there counts as it is.
 */
void write_fog(struct text *text, GLenum mode, const char *color)
{
   const char *factor = mode == GL_LINEAR ? "(gl_Fog.end - gl_FogFragCoord) * gl_Fog.scale"
                        : mode == GL_EXP  ? "exp(-gl_Fog.density * gl_FogFragCoord)"
                                          : "exp(-thickness * thickness)";
   text_printf(text,
               "float thickness = gl_Fog.density * gl_FogFragCoord;\n"
               "%s.rgb = mix(gl_Fog.color.rgb, %s.rgb, clamp(%s, 0.0, 1.0));\n",
               color, color, factor);
}
