// Direct3D gives the vertex shader's w here. Wine 8 gives OpenGL's gl_FragCoord.w, which is 1 / w.
float4 main(float4 position : SV_Position) : SV_Target
{
    return position.w;
}
