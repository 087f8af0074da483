/*
 * Direct3D cannot sample integer textures, nor compare depths at a chosen level. These helpers
 * choose the face, the level and the texels themselves (OpenGL ES 3.0 section 3.8.10).
 *
 * They treat every texture as three-dimensional: `spatial` is 1 for an axis that is scaled and
 * wrapped, and 0 for one that counts layers or is not there.
 */
#include "compiler/hlsl/writer.h"

/*
 * $0: the GLSL type, $1: the HLSL type, $2: GetDimensions' sizes, $3: `spatial`,
 * $4: Load's argument from `texel` and `level`, $5: a texel's type,
 * $6: the texel that lies `at` some place.
 */
static const char size_helper[] = "int4 glsl_size_$0($1 image, int level)\n"
                                  "{\n"
                                  "    uint width = 1u, height = 1u, depth = 1u, levels;\n"
                                  "    image.GetDimensions((uint)level, $2, levels);\n"
                                  "    return int4(width, height, depth, levels);\n"
                                  "}\n";

static const char wrap_helper[] =
   "float3 glsl_wrap(float3 texel, float3 size, float3 mode)\n"
   "{\n"
   "    float3 period = mode == 0.0 ? size : 2.0 * size;\n"
   "    float3 repeated = texel - period * floor((texel + 0.5) / period);\n"
   "    float3 mirrored = min(repeated, 2.0 * size - 1.0 - repeated);\n"
   "    return mode == 1.0 ? clamp(texel, 0.0, size - 1.0) : mirrored;\n"
   "}\n";

static const char texel_helper[] =
   "$5 glsl_texel_$0($1 image, float3 modes, $5 border, float3 at, int level)\n"
   "{\n"
   "    float3 size = (float3)glsl_size_$0(image, level).xyz;\n"
   "    float3 mode = lerp((float3)1, modes, $3), place = $6;\n"
   "    int3 texel = (int3)glsl_wrap(place, size, mode);\n"
   "    bool is_border = any((float3)(mode == 3.0) * (place - clamp(place, 0.0, size - 1.0)));\n"
   "    return is_border ? border : image.Load($4);\n"
   "}\n";

static const char integer_helper[] =
   "$5 glsl_texture_$0($1 image, float4 filters, float4 modes, $5 border,\n"
   "    float3 p, float3 offset, float lod)\n"
   "{\n"
   "    float last = filters.w < 2.0 ? 0.0 : (float)(glsl_size_$0(image, 0).w - 1);\n"
   "    int level = (int)clamp(ceil(lod - 0.5), 0.0, last);\n"
   "    float3 scale = lerp((float3)1, (float3)glsl_size_$0(image, level).xyz, $3);\n"
   "    return glsl_texel_$0(image, modes.xyz, border, p * scale + offset, level);\n"
   "}\n";

static const char compare_helper[] =
   "float glsl_compare_$0($1 image, float4 modes, float4 border, float3 p, float3 offset,\n"
   "    int level, float spread, float reference)\n"
   "{\n"
   "    float3 spatial = $3;\n"
   "    float3 scale = lerp((float3)1, (float3)glsl_size_$0(image, level).xyz, spatial);\n"
   "    float3 at = p * scale + offset - 0.5 * spread * spatial;\n"
   "    float4 depths = float4(\n"
   "        glsl_texel_$0(image, modes.xyz, border, at, level).x,\n"
   "        glsl_texel_$0(image, modes.xyz, border, at + spatial * float3(1, 0, 0), level).x,\n"
   "        glsl_texel_$0(image, modes.xyz, border, at + spatial * float3(0, 1, 0), level).x,\n"
   "        glsl_texel_$0(image, modes.xyz, border, at + spatial, level).x);\n"
   "    int4 order = reference < depths ? (int4)1 : reference == depths ? (int4)2 : (int4)4;\n"
   "    float4 passes = (float4)((order & (int)modes.w) != 0);\n"
   "    float2 weight = spread * frac(at.xy);\n"
   "    float2 rows = lerp(passes.xz, passes.yw, weight.x);\n"
   "    return lerp(rows.x, rows.y, weight.y);\n"
   "}\n";

static const char shadow_helper[] =
   "float glsl_texture_$0($1 image, float4 filters, float4 modes, float4 border,\n"
   "    float3 p, float3 offset, float lod, float reference)\n"
   "{\n"
   "    float last = filters.w < 2.0 ? 0.0 : (float)(glsl_size_$0(image, 0).w - 1);\n"
   "    float level = clamp(filters.w < 4.0 ? ceil(lod - 0.5) : lod, 0.0, last);\n"
   "    float spread = lod > 0.0 ? 2.0 * frac(0.5 * filters.w) : filters.z;\n"
   "    float depth = saturate(reference);\n"
   "    return lerp(glsl_compare_$0(image, modes, border, p, offset, (int)level, spread, depth),\n"
   "        glsl_compare_$0(image, modes, border, p, offset, (int)ceil(level), spread, depth),\n"
   "        frac(level));\n"
   "}\n";

static const char lod_helper[] =
   "float glsl_lod(float3 across, float3 up, float3 size)\n"
   "{\n"
   "    return log2(max(max(length(across * size), length(up * size)), 1e-30));\n"
   "}\n";

/* `limits` is the second half of struct arbsl_hlsl_sampler_extras. */
static const char limit_helper[] =
   "float glsl_limit_lod(float lod, float4 limits)\n"
   "{\n"
   "    return limits.y != 0.0 ? clamp(lod + limits.x, limits.z, limits.w) : lod + limits.x;\n"
   "}\n";

/* Table 3.21. glsl_face() gives v along the axes of the face that d points at, and that face. */
static const char cube_helpers[] =
   "float4 glsl_face(float3 d, float3 v)\n"
   "{\n"
   "    float3 side = d < 0.0 ? (float3)-1 : (float3)1, back = 0.5 - 0.5 * side, m = abs(d);\n"
   "    float4 x = float4(-side.x * v.z, -v.y, side.x * v.x, back.x);\n"
   "    float4 y = float4(v.x, side.y * v.z, side.y * v.y, 2.0 + back.y);\n"
   "    float4 z = float4(side.z * v.x, -v.y, side.z * v.z, 4.0 + back.z);\n"
   "    return m.z >= max(m.x, m.y) ? z : m.y >= m.x ? y : x;\n"
   "}\n"
   "\n"
   "float3 glsl_cube(float3 d)\n"
   "{\n"
   "    float4 face = glsl_face(d, d);\n"
   "    return float3(clamp(0.5 * face.xy / face.z + 0.5, 0.0, 0.9999999), face.w);\n"
   "}\n"
   "\n"
   "float3 glsl_cube_slope(float3 d, float3 slope)\n"
   "{\n"
   "    float4 face = glsl_face(d, d), change = glsl_face(d, slope);\n"
   "    return float3(0.5 * (change.xy - face.xy / face.z * change.z) / face.z, 0.0);\n"
   "}\n";

/* A texel beyond the edge of a face is the one that lies in the same direction. */
static const char seam_helper[] =
   "float3 glsl_cube_texel(float3 texel, float size)\n"
   "{\n"
   "    float2 v = (2.0 * texel.xy + 1.0) / size - 1.0;\n"
   "    float side = 1.0 - 4.0 * frac(0.5 * texel.z);\n"
   "    float3 p = glsl_cube(texel.z < 2.0 ? float3(side, -v.y, -side * v.x)\n"
   "        : texel.z < 4.0 ? float3(v.x, side, side * v.y) : float3(side * v.x, -v.y, side));\n"
   "    return float3(floor(p.xy * size), p.z);\n"
   "}\n";

static void define(struct writer *w, const struct sampler *sampler, const char *pattern)
{
   static const char *const sizes[] = {"width", "width, height", "width, height, depth"};
   static const char *const axes[] = {"float3(1, 0, 0)", "float3(1, 1, 0)", "float3(1, 1, 1)"};
   static const char *const texels[] = {"int2(texel.x, level)", "int3(texel.xy, level)",
                                        "int4(texel, level)"};
   const struct type *type = sampler->type;
   bool is_cube = type->target == ARBSL_TEXTURE_CUBE;
   unsigned spatial = is_cube ? 2 : texture_dimensions(type->target);
   unsigned all = spatial + (texture_has_layers(type->target) || (is_cube && sampler->is_loaded));
   const char *place = is_cube && type->shadow ? "glsl_cube_texel(floor(at), size.x)" : "floor(at)";
   hlsl_define(w, hlsl_fill(w, pattern,
                            (const char *[]){type->name, hlsl_texture_type(w, sampler),
                                             sizes[all - 1], axes[spatial - 1], texels[all - 1],
                                             hlsl_type(w, VECTOR_TYPE(type->sampled, 4)), place}));
}

const char *hlsl_texture_size(struct writer *w, const struct sampler *sampler, const char *level)
{
   define(w, sampler, size_helper);
   return FORMAT(w, "glsl_size_%s(%s, %s)", sampler->type->name, sampler->name, level);
}

static const char *widened(struct writer *w, const char *components, unsigned count)
{
   static const char *const paddings[] = {", 0.0, 0.0", ", 0.0", ""};
   return FORMAT(w, "float3(%s%s)", components, paddings[count - 1]);
}

static const char *level_of(struct writer *w, const struct sampler *sampler,
                            const struct lookup *lookup)
{
   if (lookup->form.lod == LOD_EXPLICIT)
      return lookup->level;
   const char *slopes[2];
   for (unsigned i = 0; i < 2; i++) {
      const char *slope = lookup->gradients[i];
      slope = slope ? slope : FORMAT(w, "dd%c(%s)", 'x' + i, lookup->position);
      slopes[i] = lookup->sampler->target == ARBSL_TEXTURE_CUBE
                     ? FORMAT(w, "glsl_cube_slope(%s, %s)", lookup->position, slope)
                     : widened(w, slope, lookup->dimensions);
   }
   hlsl_define(w, lod_helper);
   const char *lod = FORMAT(w, "glsl_lod(%s, %s, (float3)%s.xyz)", slopes[0], slopes[1],
                            hlsl_texture_size(w, sampler, "0"));
   return lookup->level ? FORMAT(w, "%s + %s", lookup->level, lod) : lod;
}

const char *hlsl_loaded_lookup(struct writer *w, struct sampler *sampler,
                               const struct lookup *lookup)
{
   bool is_cube = lookup->sampler->target == ARBSL_TEXTURE_CUBE;
   if (is_cube)
      hlsl_define(w, cube_helpers);
   if (is_cube && lookup->reference)
      hlsl_define(w, seam_helper);
   hlsl_define(w, limit_helper);
   hlsl_define(w, wrap_helper);
   define(w, sampler, size_helper);
   define(w, sampler, texel_helper);
   if (lookup->reference)
      define(w, sampler, compare_helper);
   define(w, sampler, lookup->reference ? shadow_helper : integer_helper);

   const char *state = hlsl_sampler_state(w, sampler), *modes = FORMAT(w, "%s[1]", state);
   const char *position;
   if (is_cube) {
      position = FORMAT(w, "glsl_cube(%s)", lookup->position);
      modes = FORMAT(w, "float4(1, 1, 1, %s.w)", modes);
   } else if (lookup->layer) {
      position = widened(w, FORMAT(w, "%s, %s + 0.5", lookup->position, lookup->layer),
                         lookup->dimensions + 1);
   } else {
      position = widened(w, lookup->position, lookup->dimensions);
   }
   const int8_t *offset = lookup->form.offset;
   const char *border =
      FORMAT(w, "as%s(%s[2])", hlsl_type(w, VECTOR_TYPE(sampler->type->sampled, 1)), state);
   const char *level = FORMAT(w, "glsl_limit_lod(%s, %s[3])", level_of(w, sampler, lookup), state);
   return FORMAT(w, "glsl_texture_%s(%s, %s[0], %s, %s, %s, float3(%d, %d, %d), %s%s%s)",
                 sampler->type->name, sampler->name, state, modes, border, position, offset[0],
                 offset[1], offset[2], level, lookup->reference ? ", " : "",
                 lookup->reference ? lookup->reference : "");
}
