// vkd3d compiles this correctly. Wine 8 then calls GLSL's lookup in a sampler1DShadow with a vec2,
// where it takes a vec3, and draws nothing. WINEDEBUG=err+all shows Mesa's message.
Texture1D depths;
SamplerComparisonState comparison;

float4 main() : SV_Target
{
    return depths.SampleCmpLevelZero(comparison, 0.5, 0.5).x;
}
