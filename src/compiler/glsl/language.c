#include "compiler/glsl/language.h"

#include "compiler/interface.h"

enum {
   BEYOND_ES_100 = FEATURE_3D_TEXTURES | FEATURE_SHADOWS | FEATURE_DERIVATIVES |
                   FEATURE_FRAG_DEPTH | FEATURE_INTEGER_FUNCTIONS,
   BEYOND_BOTH = BEYOND_ES_100 | FEATURE_INVARIANT | FEATURE_ARRAY_VALUES,
   MODERN = FEATURE_MODERN | FEATURE_INTEGER_OPERATORS | FEATURE_PRECISION,

   GLSL_110_FEATURES = FEATURE_DESKTOP | FEATURE_CLASSIC | BEYOND_ES_100 |
                       FEATURE_LOCAL_PROTOTYPES | FEATURE_EMBEDDED_STRUCTS,
   GLSL_120_FEATURES = FEATURE_DESKTOP | FEATURE_CLASSIC | BEYOND_BOTH | FEATURE_CONVERSIONS,
   GLSL_130_FEATURES = GLSL_120_FEATURES | MODERN | FEATURE_EXPLICIT_LOD,
   ES_100_FEATURES = FEATURE_ES | FEATURE_CLASSIC | FEATURE_INVARIANT | FEATURE_PRECISION,
   ES_300_FEATURES = FEATURE_ES | MODERN | BEYOND_BOTH | FEATURE_LATE_FUNCTIONS |
                     FEATURE_LOCATIONS | FEATURE_BLOCKS | FEATURE_BIT_CASTS | FEATURE_INSTANCE_ID,
   LENIENT_FEATURES = ((GLSL_110_FEATURES | GLSL_130_FEATURES) & ~FEATURE_DESKTOP) |
                      FEATURE_LATE_FUNCTIONS | FEATURE_CG,

   DESKTOP_RULES = RULE_HIDDEN_BUILTINS | RULE_CONSTANT_SEQUENCES | RULE_WRITTEN_POSITION |
                   RULE_MATCHED_QUALIFIERS,
   GLSL_110_RULES = DESKTOP_RULES | RULE_WRITTEN_VARYINGS,
   GLSL_120_RULES = GLSL_110_RULES | RULE_ONE_NAMESPACE,
   GLSL_130_RULES =
      DESKTOP_RULES | RULE_ONE_NAMESPACE | RULE_INVARIANT_FRAGMENTS | RULE_CLIPPED_POSITION,
   ES_RULES = RULE_ONE_NAMESPACE | RULE_CONSTANT_GLOBALS | RULE_DEFINED_MACROS |
              RULE_LINE_NAMES_NEXT | RULE_INVARIANT_FRAGMENTS,
   ES_100_RULES = ES_RULES | RULE_ONE_PROTOTYPE | RULE_FIXED_BUILTINS | RULE_CONSTANT_SEQUENCES |
                  RULE_MATCHED_QUALIFIERS,
   ES_300_RULES = ES_RULES | RULE_RESERVED_BUILTINS | RULE_JOINED_LINES |
                  RULE_FLAT_INTEGER_OUTPUTS | RULE_ALL_PRECISIONS_MATCH,

   DESKTOP = ARBSL_GLSL_110 | ARBSL_GLSL_120 | ARBSL_GLSL_130,
};

const struct language languages[] = {
   {.name = "110",
    .title = "GLSL 1.10",
    .directive = "110",
    .flag = ARBSL_GLSL_110,
    .version = 110,
    .features = GLSL_110_FEATURES,
    .rules = GLSL_110_RULES},
   {.name = "120",
    .title = "GLSL 1.20",
    .directive = "120",
    .flag = ARBSL_GLSL_120,
    .version = 120,
    .features = GLSL_120_FEATURES,
    .rules = GLSL_120_RULES},
   {.name = "130",
    .title = "GLSL 1.30",
    .directive = "130",
    .flag = ARBSL_GLSL_130,
    .version = 130,
    .features = GLSL_130_FEATURES,
    .rules = GLSL_130_RULES},
   {.name = "100es",
    .title = "GLSL ES 1.00",
    .directive = "100",
    .flag = ARBSL_GLSL_ES_100,
    .version = 100,
    .features = ES_100_FEATURES,
    .rules = ES_100_RULES},
   {.name = "300es",
    .title = "GLSL ES 3.00",
    .directive = "300 es",
    .flag = ARBSL_GLSL_ES_300,
    .version = 300,
    .features = ES_300_FEATURES,
    .rules = ES_300_RULES},
   {.name = NULL},
};

const struct extension extensions[] = {
   /* Older than #extension, so its specification has it on from the start. */
   {.name = "GL_ARB_texture_rectangle",
    .flag = ARBSL_ARB_TEXTURE_RECTANGLE,
    .languages = DESKTOP,
    .features = FEATURE_RECTANGLES,
    .starts_enabled = true},
   {.name = "GL_ARB_shader_texture_lod",
    .flag = ARBSL_ARB_SHADER_TEXTURE_LOD,
    .languages = DESKTOP,
    .features = FEATURE_EXPLICIT_LOD | FEATURE_GRADIENTS},
   {.name = "GL_ARB_draw_instanced",
    .flag = ARBSL_ARB_DRAW_INSTANCED,
    .languages = DESKTOP,
    .features = FEATURE_INSTANCE_ID},
   {.name = "GL_EXT_draw_instanced",
    .flag = ARBSL_ARB_DRAW_INSTANCED,
    .languages = ARBSL_GLSL_ES_100,
    .features = FEATURE_EXT_INSTANCE_ID},
   /* The languages have gl_FragData already. */
   {.name = "GL_ARB_draw_buffers", .flag = ARBSL_ARB_DRAW_BUFFERS, .languages = DESKTOP},
   {.name = "GL_EXT_draw_buffers", .flag = ARBSL_EXT_DRAW_BUFFERS, .languages = ARBSL_GLSL_ES_100},
   {.name = "GL_NV_draw_buffers", .flag = ARBSL_EXT_DRAW_BUFFERS, .languages = ARBSL_GLSL_ES_100},
   {.name = "GL_OES_standard_derivatives",
    .flag = ARBSL_OES_STANDARD_DERIVATIVES,
    .languages = ARBSL_GLSL_ES_100,
    .features = FEATURE_DERIVATIVES},
   {.name = "GL_OES_texture_3D",
    .flag = ARBSL_OES_TEXTURE_3D,
    .languages = ARBSL_GLSL_ES_100,
    .features = FEATURE_3D_TEXTURES},
   {.name = "GL_EXT_frag_depth",
    .flag = ARBSL_EXT_FRAG_DEPTH,
    .languages = ARBSL_GLSL_ES_100,
    .features = FEATURE_EXT_FRAG_DEPTH},
   {.name = "GL_EXT_shader_texture_lod",
    .flag = ARBSL_EXT_SHADER_TEXTURE_LOD,
    .languages = ARBSL_GLSL_ES_100,
    .features = FEATURE_EXT_LOOKUPS},
   {.name = "GL_ARB_explicit_attrib_location",
    .flag = ARBSL_ARB_EXPLICIT_ATTRIB_LOCATION,
    .languages = ARBSL_GLSL_130,
    .features = FEATURE_LOCATIONS},
   {.name = "GL_ARB_uniform_buffer_object",
    .flag = ARBSL_ARB_UNIFORM_BUFFER_OBJECT,
    .languages = ARBSL_GLSL_130,
    .features = FEATURE_BLOCKS},
   {.name = "GL_ARB_shader_bit_encoding",
    .flag = ARBSL_ARB_SHADER_BIT_ENCODING,
    .languages = ARBSL_GLSL_130,
    .features = FEATURE_BIT_CASTS},
   {.name = "GL_EXT_gpu_shader4",
    .flag = ARBSL_EXT_GPU_SHADER4,
    .languages = DESKTOP,
    .features = FEATURE_INTEGER_OPERATORS | FEATURE_SHADER4 | FEATURE_EXPLICIT_LOD,
    .is_partial = true},
   /* #include works without them. */
   {.name = "GL_GOOGLE_include_directive",
    .flag = ARBSL_INCLUDE_DIRECTIVE,
    .languages = ALL_LANGUAGES},
   {.name = "GL_ARB_shading_language_include",
    .flag = ARBSL_INCLUDE_DIRECTIVE,
    .languages = ALL_LANGUAGES},
   {.name = NULL},
};

/* Every later version, and the extensions of all versions in the family. */
static unsigned find_lenient_features(const struct dialect *dialect)
{
   unsigned features = LENIENT_FEATURES;
   unsigned family = dialect->language->flag & DESKTOP ? DESKTOP : ALL_LANGUAGES & ~DESKTOP;
   for (const struct extension *extension = extensions; extension->name; extension++)
      if ((extension->languages & family) && (extension->flag & dialect->offered))
         features |= extension->features;
   return features;
}

void dialect_update(struct dialect *dialect)
{
   unsigned quiet = dialect->language->features, warned = 0;
   quiet |= dialect->stage == ARBSL_STAGE_VERTEX ? FEATURE_VERTEX | FEATURE_EXPLICIT_LOD
                                                 : FEATURE_FRAGMENT;
   dialect->supported = 0;
   for (const struct extension *extension = extensions; extension->name; extension++) {
      if (!(extension->languages & dialect->language->flag))
         continue;
      dialect->supported |= extension->flag & dialect->offered;
      if (dialect->warned & extension->flag)
         warned |= extension->features;
      else if (dialect->enabled & extension->flag)
         quiet |= extension->features;
   }
   dialect->features = quiet | warned;
   dialect->warned_features = warned & ~quiet;
   dialect->lenient_features = dialect->is_lenient ? find_lenient_features(dialect) : 0;
}

static const struct language *first_language_with(unsigned features)
{
   for (const struct language *language = languages; language->name; language++)
      if ((language->features & features) == features)
         return language;
   return NULL;
}

const char *feature_requirement(struct arena *arena, const struct dialect *dialect,
                                unsigned features)
{
   unsigned lacking = features & (~dialect->features | dialect->warned_features);
   if (lacking & (FEATURE_VERTEX | FEATURE_FRAGMENT))
      return lacking & FEATURE_VERTEX ? "a vertex shader" : "a fragment shader";
   if (lacking & FEATURE_CG)
      return "a compiler that also takes Cg";
   for (const struct extension *extension = extensions; extension->name; extension++)
      if ((extension->features & lacking) && (extension->languages & dialect->language->flag) &&
          (!extension->is_partial || lacking & (FEATURE_SHADER4 | dialect->warned_features)))
         return arena_printf(arena, "the extension %s", extension->name);
   if (lacking == FEATURE_EXPLICIT_LOD)
      return "a vertex shader";

   features &= ~(FEATURE_VERTEX | FEATURE_FRAGMENT);
   unsigned family = dialect->language->features & (FEATURE_DESKTOP | FEATURE_ES);
   const struct language *language = first_language_with(features | family);
   if (!language)
      language = first_language_with(features);
   return language ? language->title : "an extension of another version of GLSL";
}

struct arbsl_language_limits read_language_limits(const struct arbsl_language_limits *limits)
{
   static const struct arbsl_language_limits largest = {
      .size = sizeof largest,
      .lights = MAX_LIGHTS,
      .clip_planes = MAX_CLIP_PLANES,
      .texture_units = MAX_TEXTURE_COORDS,
      .texture_coords = MAX_TEXTURE_COORDS,
      .vertex_attribs = MAX_GENERIC_ATTRIBUTES,
      .draw_buffers = MAX_DRAW_BUFFERS,
      .varying_floats = 128,
      .uniform_components = {16384, 16384},
      .texture_image_units = {32, 32},
      .combined_texture_image_units = 64,
   };
   if (!limits)
      return largest;

   struct arbsl_language_limits copy;
   read_options(&copy, sizeof copy, limits);
   /* These have a fixed number of slots. */
   copy.lights = MIN2(copy.lights, largest.lights);
   copy.clip_planes = MIN2(copy.clip_planes, largest.clip_planes);
   copy.texture_units = MIN2(copy.texture_units, largest.texture_units);
   copy.texture_coords = MIN2(copy.texture_coords, largest.texture_coords);
   copy.vertex_attribs = MIN2(copy.vertex_attribs, largest.vertex_attribs);
   copy.draw_buffers = MIN2(copy.draw_buffers, largest.draw_buffers);
   return copy;
}
