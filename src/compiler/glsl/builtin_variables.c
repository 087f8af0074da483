/* The built-in variables, constants and structs (GLSL 1.20 section 7). */
#include "compiler/glsl/parser.h"

#define FLOAT VECTOR_TYPE(TYPE_FLOAT, 1)
#define VEC2 VECTOR_TYPE(TYPE_FLOAT, 2)
#define VEC3 VECTOR_TYPE(TYPE_FLOAT, 3)
#define VEC4 VECTOR_TYPE(TYPE_FLOAT, 4)
#define MAT4 MATRIX_TYPE(4, 4)

/* Names a field of struct arbsl_language_limits. */
#define LIMIT(field) offsetof(struct arbsl_language_limits, field)
enum { NO_ARRAY, UNSIZED = 1 << 8 }; /* or-ed with the limit of its length */

/* clang-format off */
#define FIELD(word, of, at) {.name = (word), .type = (of), .offset = (at)}
#define STRUCT(name, size, ...)                                                                 \
   {TYPE_STRUCT, name, size, .fields = (const struct field[]){__VA_ARGS__}, .struct_depth = 1, \
    .length = COUNT_OF(((const struct field[]){__VA_ARGS__}))}

enum { DEPTH_RANGE, POINT, MATERIAL, LIGHT, MODEL, MODEL_PRODUCTS, LIGHT_PRODUCTS, FOG };

static const struct type structs[] = {
   [DEPTH_RANGE] = STRUCT("gl_DepthRangeParameters", 3,
      FIELD("near", FLOAT, 0), FIELD("far", FLOAT, 1), FIELD("diff", FLOAT, 2)),
   [POINT] = STRUCT("gl_PointParameters", 7,
      FIELD("size", FLOAT, 0), FIELD("sizeMin", FLOAT, 1), FIELD("sizeMax", FLOAT, 2),
      FIELD("fadeThresholdSize", FLOAT, 3), FIELD("distanceConstantAttenuation", FLOAT, 4),
      FIELD("distanceLinearAttenuation", FLOAT, 5),
      FIELD("distanceQuadraticAttenuation", FLOAT, 6)),
   [MATERIAL] = STRUCT("gl_MaterialParameters", 17,
      FIELD("emission", VEC4, 0), FIELD("ambient", VEC4, 4), FIELD("diffuse", VEC4, 8),
      FIELD("specular", VEC4, 12), FIELD("shininess", FLOAT, 16)),
   [LIGHT] = STRUCT("gl_LightSourceParameters", 29,
      FIELD("ambient", VEC4, 0), FIELD("diffuse", VEC4, 4), FIELD("specular", VEC4, 8),
      FIELD("position", VEC4, 12), FIELD("halfVector", VEC4, 16), FIELD("spotDirection", VEC3, 20),
      FIELD("spotExponent", FLOAT, 23), FIELD("spotCutoff", FLOAT, 24),
      FIELD("spotCosCutoff", FLOAT, 25), FIELD("constantAttenuation", FLOAT, 26),
      FIELD("linearAttenuation", FLOAT, 27), FIELD("quadraticAttenuation", FLOAT, 28)),
   [MODEL] = STRUCT("gl_LightModelParameters", 4, FIELD("ambient", VEC4, 0)),
   [MODEL_PRODUCTS] = STRUCT("gl_LightModelProducts", 4, FIELD("sceneColor", VEC4, 0)),
   [LIGHT_PRODUCTS] = STRUCT("gl_LightProducts", 12,
      FIELD("ambient", VEC4, 0), FIELD("diffuse", VEC4, 4), FIELD("specular", VEC4, 8)),
   [FOG] = STRUCT("gl_FogParameters", 8,
      FIELD("color", VEC4, 0), FIELD("density", FLOAT, 4), FIELD("start", FLOAT, 5),
      FIELD("end", FLOAT, 6), FIELD("scale", FLOAT, 7)),
};

/* Each gives the features that a variable needs, and its storage. */
#define VERTEX_IN(needs)    FEATURE_VERTEX | (needs), STORAGE_INPUT
#define VERTEX_OUT(needs)   FEATURE_VERTEX | (needs), STORAGE_OUTPUT
#define FRAGMENT_IN(needs)  FEATURE_FRAGMENT | (needs), STORAGE_INPUT
#define FRAGMENT_OUT(needs) FEATURE_FRAGMENT | (needs), STORAGE_OUTPUT
#define ATTRIBUTE           VERTEX_IN(FEATURE_DESKTOP)
#define STATE               FEATURE_DESKTOP, STORAGE_STATE
#define COUNT(name, needs, field)   {name, TYPE_OF_INT, needs, STORAGE_PRIVATE, 1, LIMIT(field)}
#define VECTORS(name, needs, field) {name, TYPE_OF_INT, needs, STORAGE_PRIVATE, 4, LIMIT(field)}
#define FIXED(name, needs, value)   {name, TYPE_OF_INT, needs, STORAGE_PRIVATE, \
                                     .location = (unsigned)(value)}

enum {
   DESKTOP = FEATURE_DESKTOP,
   GLSL_130 = FEATURE_DESKTOP | FEATURE_MODERN,
   ES_300 = FEATURE_ES | FEATURE_MODERN,
};

#define MATRICES(name, first, limit)                    \
   {name,                    MAT4, STATE, (first),     limit}, \
   {name "Inverse",          MAT4, STATE, (first) + 1, limit}, \
   {name "Transpose",        MAT4, STATE, (first) + 2, limit}, \
   {name "InverseTranspose", MAT4, STATE, (first) + 3, limit}
#define PLANES(name, first)                                     \
   {name "S", VEC4, STATE, (first),     LIMIT(texture_coords)}, \
   {name "T", VEC4, STATE, (first) + 1, LIMIT(texture_coords)}, \
   {name "R", VEC4, STATE, (first) + 2, LIMIT(texture_coords)}, \
   {name "Q", VEC4, STATE, (first) + 3, LIMIT(texture_coords)}
#define TEX_COORD(unit) \
   {"MultiTexCoord" #unit, VEC4, ATTRIBUTE, .location = ATTRIBUTE_TEX_COORD + (unit)}

static const struct builtin {
   const char *name; /* after "gl_" */
   const struct type *type;
   unsigned needs;
   enum storage storage;
   unsigned location; /* of a constant: what divides its limit, or its value if it has none */
   unsigned limit; /* that is an array's length, or a constant's value */
} builtins[] = {
   {"Position",            VEC4,  VERTEX_OUT(0),       .location = VARYING_POSITION},
   {"PointSize",           FLOAT, VERTEX_OUT(0),       .location = VARYING_POINT_SIZE},
   {"ClipVertex",          VEC4,  VERTEX_OUT(DESKTOP), .location = VARYING_CLIP_VERTEX},
   {"FrontColor",          VEC4,  VERTEX_OUT(DESKTOP), .location = VARYING_COLOR},
   {"BackColor",           VEC4,  VERTEX_OUT(DESKTOP), .location = VARYING_BACK_COLOR},
   {"FrontSecondaryColor", VEC4,  VERTEX_OUT(DESKTOP), .location = VARYING_SECONDARY_COLOR},
   {"BackSecondaryColor",  VEC4,  VERTEX_OUT(DESKTOP), .location = VARYING_BACK_SECONDARY_COLOR},
   {"FogFragCoord",        FLOAT, VERTEX_OUT(DESKTOP), .location = VARYING_FOG_COORD},
   {"TexCoord",     VEC4,  VERTEX_OUT(DESKTOP),  .location = VARYING_TEX_COORD,
    .limit = UNSIZED | LIMIT(texture_coords)},
   {"ClipDistance", FLOAT, VERTEX_OUT(GLSL_130), .location = VARYING_CLIP_DISTANCE,
    .limit = UNSIZED | LIMIT(clip_planes)},

   {"FragColor",    VEC4,  FRAGMENT_OUT(FEATURE_CLASSIC), .location = FRAGMENT_COLOR},
   {"FragData",     VEC4,  FRAGMENT_OUT(FEATURE_CLASSIC), .location = FRAGMENT_DATA,
    .limit = LIMIT(draw_buffers)},
   {"FragDepth",    FLOAT, FRAGMENT_OUT(FEATURE_FRAG_DEPTH), .location = FRAGMENT_DEPTH},
   {"FragDepthEXT", FLOAT, FRAGMENT_OUT(FEATURE_EXT_FRAG_DEPTH), .location = FRAGMENT_DEPTH},

   {"FragCoord",      VEC4,         FRAGMENT_IN(0),       .location = VARYING_POSITION},
   {"FrontFacing",    TYPE_OF_BOOL, FRAGMENT_IN(0),       .location = VARYING_FRONT_FACING},
   {"Color",          VEC4,         FRAGMENT_IN(DESKTOP), .location = VARYING_COLOR},
   {"SecondaryColor", VEC4,         FRAGMENT_IN(DESKTOP), .location = VARYING_SECONDARY_COLOR},
   {"FogFragCoord",   FLOAT,        FRAGMENT_IN(DESKTOP), .location = VARYING_FOG_COORD},
   /* OpenGL 2.0 has it, although the text of GLSL 1.10 does not. */
   {"PointCoord",     VEC2,         FRAGMENT_IN(0),       .location = VARYING_POINT_COORD},
   {"TexCoord",     VEC4,  FRAGMENT_IN(DESKTOP), .location = VARYING_TEX_COORD,
    .limit = UNSIZED | LIMIT(texture_coords)},
   {"ClipDistance", FLOAT, FRAGMENT_IN(GLSL_130), .location = VARYING_CLIP_DISTANCE,
    .limit = UNSIZED | LIMIT(clip_planes)},

   {"VertexID",   TYPE_OF_INT, VERTEX_IN(FEATURE_MODERN), .location = ATTRIBUTE_VERTEX_ID},
   {"InstanceID", TYPE_OF_INT, VERTEX_IN(FEATURE_INSTANCE_ID), .location = ATTRIBUTE_INSTANCE_ID},
   {"InstanceIDARB", TYPE_OF_INT, VERTEX_IN(FEATURE_INSTANCE_ID | DESKTOP),
    .location = ATTRIBUTE_INSTANCE_ID},
   {"InstanceIDEXT", TYPE_OF_INT, VERTEX_IN(FEATURE_EXT_INSTANCE_ID),
    .location = ATTRIBUTE_INSTANCE_ID},
   {"Vertex",         VEC4,  ATTRIBUTE, .location = ATTRIBUTE_VERTEX},
   {"Normal",         VEC3,  ATTRIBUTE, .location = ATTRIBUTE_NORMAL},
   {"Color",          VEC4,  ATTRIBUTE, .location = ATTRIBUTE_COLOR},
   {"SecondaryColor", VEC4,  ATTRIBUTE, .location = ATTRIBUTE_SECONDARY_COLOR},
   {"FogCoord",       FLOAT, ATTRIBUTE, .location = ATTRIBUTE_FOG_COORD},
   TEX_COORD(0), TEX_COORD(1), TEX_COORD(2), TEX_COORD(3),
   TEX_COORD(4), TEX_COORD(5), TEX_COORD(6), TEX_COORD(7),

   MATRICES("ModelViewMatrix", STATE_MODEL_VIEW_MATRIX, NO_ARRAY),
   MATRICES("ProjectionMatrix", STATE_PROJECTION_MATRIX, NO_ARRAY),
   MATRICES("ModelViewProjectionMatrix", STATE_MODEL_VIEW_PROJECTION_MATRIX, NO_ARRAY),
   MATRICES("TextureMatrix", STATE_TEXTURE_MATRIX, LIMIT(texture_coords)),
   PLANES("EyePlane", STATE_EYE_PLANE),
   PLANES("ObjectPlane", STATE_OBJECT_PLANE),
   {"NormalMatrix", MATRIX_TYPE(3, 3), STATE, .location = STATE_NORMAL_MATRIX},
   {"NormalScale", FLOAT, STATE, .location = STATE_NORMAL_SCALE},
   {"DepthRange", &structs[DEPTH_RANGE], 0, STORAGE_STATE, .location = STATE_DEPTH_RANGE},
   {"ClipPlane", VEC4, STATE, .location = STATE_CLIP_PLANE, .limit = LIMIT(clip_planes)},
   {"Point", &structs[POINT], STATE, .location = STATE_POINT},
   {"FrontMaterial", &structs[MATERIAL], STATE, .location = STATE_FRONT_MATERIAL},
   {"BackMaterial", &structs[MATERIAL], STATE, .location = STATE_BACK_MATERIAL},
   {"LightSource", &structs[LIGHT], STATE, .location = STATE_LIGHT_SOURCE, .limit = LIMIT(lights)},
   {"LightModel", &structs[MODEL], STATE, .location = STATE_LIGHT_MODEL},
   {"FrontLightModelProduct", &structs[MODEL_PRODUCTS], STATE,
    .location = STATE_FRONT_LIGHT_MODEL_PRODUCT},
   {"BackLightModelProduct", &structs[MODEL_PRODUCTS], STATE,
    .location = STATE_BACK_LIGHT_MODEL_PRODUCT},
   {"FrontLightProduct", &structs[LIGHT_PRODUCTS], STATE, .location = STATE_FRONT_LIGHT_PRODUCT,
    .limit = LIMIT(lights)},
   {"BackLightProduct", &structs[LIGHT_PRODUCTS], STATE, .location = STATE_BACK_LIGHT_PRODUCT,
    .limit = LIMIT(lights)},
   {"TextureEnvColor", VEC4, STATE, .location = STATE_TEXTURE_ENV_COLOR,
    .limit = LIMIT(texture_units)},
   {"Fog", &structs[FOG], STATE, .location = STATE_FOG},

   COUNT("MaxLights", DESKTOP, lights),
   COUNT("MaxClipPlanes", DESKTOP, clip_planes),
   COUNT("MaxTextureUnits", DESKTOP, texture_units),
   COUNT("MaxTextureCoords", DESKTOP, texture_coords),
   COUNT("MaxVertexUniformComponents", DESKTOP, uniform_components[ARBSL_STAGE_VERTEX]),
   COUNT("MaxFragmentUniformComponents", DESKTOP, uniform_components[ARBSL_STAGE_FRAGMENT]),
   COUNT("MaxVaryingFloats", DESKTOP, varying_floats),
   COUNT("MaxVaryingComponents", GLSL_130, varying_floats),
   COUNT("MaxClipDistances", GLSL_130, clip_planes),
   COUNT("MaxVertexAttribs", 0, vertex_attribs),
   COUNT("MaxVertexTextureImageUnits", 0, texture_image_units[ARBSL_STAGE_VERTEX]),
   COUNT("MaxTextureImageUnits", 0, texture_image_units[ARBSL_STAGE_FRAGMENT]),
   COUNT("MaxCombinedTextureImageUnits", 0, combined_texture_image_units),
   COUNT("MaxDrawBuffers", 0, draw_buffers),
   VECTORS("MaxVertexUniformVectors", FEATURE_ES, uniform_components[ARBSL_STAGE_VERTEX]),
   VECTORS("MaxFragmentUniformVectors", FEATURE_ES, uniform_components[ARBSL_STAGE_FRAGMENT]),
   VECTORS("MaxVaryingVectors", FEATURE_ES | FEATURE_CLASSIC, varying_floats),
   VECTORS("MaxVertexOutputVectors", ES_300, varying_floats),
   VECTORS("MaxFragmentInputVectors", ES_300, varying_floats),
   FIXED("MinProgramTexelOffset", FEATURE_MODERN, MIN_TEXEL_OFFSET),
   FIXED("MaxProgramTexelOffset", FEATURE_MODERN, MAX_TEXEL_OFFSET),
};
/* clang-format on */

static unsigned limit_value(const struct parser *p, unsigned offset)
{
   unsigned value;
   memcpy(&value, (const char *)&p->limits + offset, sizeof value);
   return value;
}

static struct ast_variable *make_builtin(struct parser *p, const char *name,
                                         const struct builtin *builtin)
{
   struct arena *arena = p->c->arena;
   struct ast_variable *variable = ARENA_NEW(arena, struct ast_variable);
   variable->name = name;
   variable->position = token_position(p);
   variable->type = builtin->type;
   variable->storage = builtin->storage;
   variable->location = builtin->location;
   variable->is_global = variable->is_builtin = true;
   if (has_features(p, FEATURE_ES) && type_is_numeric(builtin->type) && builtin->storage)
      variable->precision = ARBSL_HIGHP;

   if (builtin->storage == STORAGE_PRIVATE) {
      union arbsl_scalar value = {.u = builtin->location};
      if (builtin->limit)
         value.u = limit_value(p, builtin->limit) / value.u;
      variable->is_constant = variable->is_read_only = true;
      variable->value = arena_copy(arena, &value, sizeof value);
   } else if (builtin->limit & UNSIZED) {
      variable->longest = limit_value(p, builtin->limit & ~UNSIZED);
      variable->type = type_array(arena, builtin->type, 0);
   } else if (builtin->limit != NO_ARRAY) {
      variable->type = type_array(arena, builtin->type, MAX2(limit_value(p, builtin->limit), 1));
   }
   VECTOR_PUSH(arena, &p->shader->globals, variable);
   return variable;
}

bool find_builtin_variable(struct parser *p, const char *name, struct binding *binding)
{
   for (const struct builtin *b = builtins; b < builtins + COUNT_OF(builtins); b++) {
      if (same_text(b->name, name + strlen("gl_")) && may_use_features(p, b->needs)) {
         if (!has_features(p, b->needs))
            require_features(p, token_position(p), b->needs, name);
         binding->variable = make_builtin(p, name, b);
         return true;
      }
   }
   for (const struct type *type = structs; type < structs + COUNT_OF(structs); type++)
      if (same_text(type->name, name) &&
          (type == &structs[DEPTH_RANGE] || has_features(p, DESKTOP)))
         binding->type = type;
   return binding->type;
}
