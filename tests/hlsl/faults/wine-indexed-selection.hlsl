// vkd3d-compiler -x hlsl -b d3d-asm -p ps_4_0 wine-indexed-selection.hlsl
//
// This rightly becomes a "movc" whose condition is indexed by the register that it writes. Wine 8
// makes a statement of each component, so the first changes the index for the others.
bool4 flags[3];
int index;

float4 main() : SV_Target
{
    return flags[index + 1];
}
