// vkd3d-compiler -x hlsl -b d3d-asm -p ps_3_0 vkd3d-greater-than-nan.hlsl
//
// Model 3 promises nothing of NaN, and its "cmp" has only >=. vkd3d 2.1 makes this the opposite of
// 0.5 - x >= 0, so it is true for a NaN.
float x;

float4 main() : SV_Target
{
    return x > 0.5;
}
