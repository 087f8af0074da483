// vkd3d-compiler -x hlsl -b d3d-asm -p ps_4_0 vkd3d-negated-bits.hlsl
//
// vkd3d 2.1 moves the float's minus through asint(), into "ieq r0.x, -cb0[0].x, ...", where it
// negates an integer.
float x;
int bits;

float4 main() : SV_Target
{
    return asint(-x) == bits;
}
