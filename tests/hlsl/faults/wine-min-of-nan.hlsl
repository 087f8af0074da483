// vkd3d-compiler -x hlsl -b d3d-asm -p ps_4_0 wine-min-of-nan.hlsl
//
// This rightly becomes a "min", which in model 4 gives the operand that is not NaN. Wine 8 makes
// GLSL's min() of it, which promises no such thing, and for a negative x the result is NaN.
float x;

float4 main() : SV_Target
{
    return min(-abs(log2(x)), 0.75);
}
