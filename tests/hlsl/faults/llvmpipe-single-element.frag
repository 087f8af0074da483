// What Wine makes of an indexable temporary of one register. This is (1, 0, 1, 1) on softpipe, and
// on Mesa 22.3's llvmpipe if the array has two elements. With one, llvmpipe gives 0.
#version 130
vec4 single[1];

void main()
{
   int zero = int(gl_FragCoord.x) / 10000;
   single[0] = vec4(1.0, 0.0, 1.0, 1.0);
   for (int i = zero; i != 1; i++)
      single[i].xz = vec2(1.0);
   single[0].y = gl_FragCoord.y == 5.5 ? 1.0 : 0.0;
   for (int i = zero; i != 4; i++) {
      vec4 copy = single[0];
      if (copy.z == 0.0)
         break;
      single[0].zw = copy[i] != 0.0 ? vec2(1.0) : copy.zw;
   }
   gl_FragColor = single[0];
}
