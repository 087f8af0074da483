/*
 * Names are unique within a function, and hide no global one. A global name that is given late
 * avoids the local ones so far, so a function gets the same names each time that it is written.
 */
#include "compiler/hlsl/writer.h"
#include "util/hash.h"

/* Keywords, intrinsic functions and the entry point's own names, each between spaces. */
static const char reserved[] =
   " AppendStructuredBuffer BlendState Buffer ByteAddressBuffer CompileShader ComputeShader"
   " ConstantBuffer ConsumeStructuredBuffer DepthStencilState DepthStencilView DomainShader"
   " GeometryShader HullShader InputPatch LineStream NULL OutputPatch PixelShader PointStream"
   " RWBuffer RWByteAddressBuffer RWStructuredBuffer RWTexture1D RWTexture1DArray RWTexture2D"
   " RWTexture2DArray RWTexture3D RasterizerState RenderTargetView SamplerComparisonState"
   " RasterizerOrderedBuffer RasterizerOrderedByteAddressBuffer RasterizerOrderedStructuredBuffer"
   " RasterizerOrderedTexture1D RasterizerOrderedTexture1DArray RasterizerOrderedTexture2D"
   " RasterizerOrderedTexture2DArray RasterizerOrderedTexture3D"
   " SamplerState StructuredBuffer SubpassInput SubpassInputMS Texture1DArray Texture2DArray"
   " Texture2DMS Texture2DMSArray TextureBuffer TextureCubeArray TriangleStream"
   " abort abs acos all any asdouble asfloat asin asint asm_fragment asuint atan atan2 auto case"
   " catch cbuffer ceil centroid char clamp class clip column_major compile compile_fragment"
   " const_cast cos cosh countbits cross ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine default"
   " degrees delete determinant distance dot dst dynamic_cast enum errorf exp exp2 explicit export"
   " extern f16tof32 f32tof16 faceforward firstbithigh firstbitlow floor fma fmod frac frexp"
   " friend fwidth fxgroup globallycoherent goto groupshared inline input interface isfinite isinf"
   " isnan layout ldexp length lerp line lineadj linear lit log log10 log2 long mad main max min"
   " modf msad4 mul mutable namespace new nointerpolation noise noperspective normalize operator"
   " output packoffset pixelfragment point pow precise printf private protected public radians rcp"
   " reflect refract register reinterpret_cast reversebits round row_major rsqrt sample"
   " sampler_state samplerCUBE saturate shared short sign signed sin sincos sinh sizeof smoothstep"
   " snorm sqrt stateblock stateblock_state static static_cast step switch tan tanh tbuffer"
   " technique10 technique11 template tex1D tex1Dbias tex1Dgrad tex1Dlod tex1Dproj tex2D tex2Dbias"
   " tex2Dgrad tex2Dlod tex2Dproj tex3D tex3Dbias tex3Dgrad tex3Dlod tex3Dproj texCUBE texCUBEbias"
   " texCUBEgrad texCUBElod texCUBEproj this throw transpose triangle triangleadj trunc try typedef"
   " typename uniform union unorm unsigned using vertexfragment virtual volatile ";

/* These are reserved in any case of letters. */
static const char *const caseless[] = {
   "asm",         "decl",      "dword",       "float",     "matrix",       "pass",
   "pixelshader", "sampler",   "string",      "technique", "texture",      "texture1D",
   "texture2D",   "texture3D", "textureCube", "vector",    "vertexshader",
};

/* These may be followed by "3" or "3x3". */
static const char *const scalar_types[] = {
   "bool",       "double",   "dword",      "float",    "half",      "int",       "uint",
   "min10float", "min12int", "min16float", "min16int", "min16uint", "float16_t", "float32_t",
   "float64_t",  "int16_t",  "int32_t",    "int64_t",  "uint16_t",  "uint32_t",  "uint64_t",
};

static bool is_dimension(char c)
{
   return c >= '1' && c <= '4';
}

static bool is_numeric_type(const char *name)
{
   for (size_t i = 0; i < COUNT_OF(scalar_types); i++) {
      size_t length = strlen(scalar_types[i]);
      if (strncmp(name, scalar_types[i], length))
         continue;
      const char *rest = name + length;
      if (is_dimension(rest[0]))
         rest += rest[1] == 'x' && is_dimension(rest[2]) ? 3 : 1;
      if (!*rest)
         return true;
   }
   return false;
}

static bool is_reserved(const char *name)
{
   size_t length = strlen(name);
   for (const char *at = reserved; (at = strstr(at, name)); at++)
      if (at[-1] == ' ' && at[length] == ' ')
         return true;
   for (size_t i = 0; i < COUNT_OF(caseless); i++)
      if (!strcasecmp(name, caseless[i]))
         return true;
   return is_numeric_type(name);
}

static const char *legalized(struct writer *w, const char *name)
{
   /* The writer's own prefixes, and that of the preprocessor's macros. */
   if (!strncmp(name, "dx_", 3) || !strncmp(name, "glsl_", 5) || !strncmp(name, "__", 2))
      return FORMAT(w, "user_%s", name);
   return is_reserved(name) ? FORMAT(w, "%s_", name) : name;
}

const void *hlsl_text_key(const char *text)
{
   return (const void *)(uintptr_t)(hash_bytes(text, strlen(text)) | 1); /* NOLINT: never read */
}

/* Two names with one key cost the second a needless suffix, and nothing more. */
struct name {
   unsigned last_suffix;
   bool is_type;
};

enum name_kind { NAME_GLOBAL, NAME_TYPE, NAME_LOCAL, NAME_FIELD };

static bool is_taken(const struct writer *w, enum name_kind kind, const struct map *scope,
                     const void *key)
{
   const struct name *global = map_get(&w->global_names, key);
   if (map_get(scope, key))
      return true;
   switch (kind) {
   case NAME_FIELD:
      return global && global->is_type;
   case NAME_LOCAL:
      return global;
   default:
      return map_get(&w->local_names, key) || (kind == NAME_TYPE && map_get(&w->field_names, key));
   }
}

static struct name *enter(struct writer *w, struct map *scope, const void *key)
{
   struct name *name = map_get(scope, key);
   if (!name)
      map_put(w->arena, scope, key, name = ARENA_NEW(w->arena, struct name));
   return name;
}

static const char *give_name(struct writer *w, enum name_kind kind, struct map *scope,
                             const char *stem)
{
   const char *name = stem = legalized(w, stem);
   const void *key = hlsl_text_key(name);
   if (is_taken(w, kind, scope, key)) {
      struct name *first = enter(w, scope, key);
      do
         key = hlsl_text_key(name = FORMAT(w, "%s_%u", stem, ++first->last_suffix));
      while (is_taken(w, kind, scope, key));
   }
   enter(w, scope, key)->is_type = kind == NAME_TYPE;
   if (kind == NAME_LOCAL)
      enter(w, &w->local_names, key);
   else if (kind == NAME_FIELD)
      enter(w, &w->field_names, key);
   return name;
}

const char *hlsl_global_name(struct writer *w, const char *stem)
{
   return give_name(w, NAME_GLOBAL, &w->global_names, stem);
}

const char *hlsl_type_name(struct writer *w, const char *stem)
{
   return give_name(w, NAME_TYPE, &w->global_names, stem);
}

const char *hlsl_local_name(struct writer *w, const char *stem)
{
   return give_name(w, NAME_LOCAL, &w->function->names, stem);
}

const char *hlsl_field_name(struct writer *w, struct map *siblings, const char *stem)
{
   return give_name(w, NAME_FIELD, siblings, stem);
}

const char *hlsl_flattened(struct writer *w, const char *path)
{
   struct text text = {.arena = w->arena};
   for (; *path; path++)
      if (*path != ']')
         text_append(&text, strchr("[.", *path) ? "_" : path, 1);
   return text.bytes;
}
