// vkd3d-compiler -x hlsl -b d3d-asm -p ps_4_0 vkd3d-negative-frac.hlsl
//
// vkd3d 2.1 folds this to -0.5, where it is 0.5.
float4 main() : SV_Target
{
    return frac(-0.5);
}
