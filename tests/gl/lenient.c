/* What the shaders compute that only ARBSL_GLSL=lenient takes. */
#include <stdio.h>

#include "fixture.h"

/* With u = (0.25, 0.5, 0.75, 1), and v the same from the vertex stage, each gives that colour. */
static const struct {
   const char *globals, *body;
} cases[] = {
   {"", "vec3 shorter = u; gl_FragColor = vec4(shorter, 1);"},
   {"", "vec4 filled = u.x; gl_FragColor = filled * vec4(1, 2, 3, 4);"},
   {"", "int cut = u.z * 3.5; gl_FragColor = u * cut / 2;"},
   {"", "gl_FragColor = vec4(u * vec3(1), 1);"},
   {"", "gl_FragColor = u.x ? u : vec4(0);"},
   {"", "gl_FragColor = u.x.xxxx * vec4(1, 2, 3, u.length());"},
   {"", "gl_FragColor = u * (float)(int)(u.y * 3.0);"},
   {"", "float4 c = lerp(float4(0), saturate(2 * u - u), rsqrt(u.w)); gl_FragColor = frac(c);"},
   {"", "float a[2] = {u.x, u.y}; gl_FragColor = vec4(a[0], a[1], u.zw);"},
   {"", "gl_FragColor = u * float(int(4 * u.z) % 2);"},
   {"const vec4 k = 2.0 * u;", "gl_FragColor = k / 2;"},
   {"const int n = int(sqrt(4.0)); float a[n];", "a[1] = u.w; gl_FragColor = u * a[n - 1];"},
   {"void halve() { v /= 2; }", "v *= 2; halve(); gl_FragColor = v;"},
   {"", "u.xy = u.yx; u.xy = u.yx; gl_FragColor = u;"},
   {"float one() { return 1; }", "gl_FragColor = u * one();"},
   {"float max(float a, float b, float c) { return max(a, max(b, c)); }",
    "gl_FragColor = vec4(u.xy, max(u.x, u.z, u.y), 1);"},
   {"varying vec4 unwritten;", "gl_FragColor = u + unwritten;"},
   {"", "vec4 input = u; float flat = u.w; gl_FragColor = input * flat;"},
};

static void each_has_its_plain_meaning(void)
{
   for (size_t i = 0; i < COUNT_OF(cases); i++) {
      char source[400];
      snprintf(source, sizeof source, "uniform vec4 u; varying vec4 v; %s\nvoid main() { %s }",
               cases[i].globals, cases[i].body);
      use_program("uniform vec4 u; varying vec4 v;\n"
                  "void main() { v = u; gl_Vertex.z = 0; gl_Position = gl_Vertex; }",
                  source);
      glUniform4f(uniform("u"), 0.25f, 0.5f, 0.75f, 1);
      glClear(GL_COLOR_BUFFER_BIT);
      draw_square();
      if (!CHECK_COLOR(0.25f, 0.5f, 0.75f))
         puts(source);
   }
}

const struct test tests[] = {TEST(each_has_its_plain_meaning), {0}};
