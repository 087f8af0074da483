// vkd3d-compiler -x hlsl -b d3d-asm -p ps_3_0 vkd3d-value-after-loop.hlsl
//
// vkd3d 2.1 multiplies only inside the "rep", and reads that register after "endrep". By then the
// loop's test has overwritten it. Model 4 is right, and so is a loop whose body is inside an `if`.
float x, turns;

float4 main() : SV_Target
{
    float sum = 0.0;
    [loop] for (float i = 0.0; i < turns; i++)
        sum += x * x;
    return sum + x * x;
}
