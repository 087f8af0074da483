"""`arbsl compile --target c`, and the manual's examples of the runtime."""

import json
import shutil

from support import CommandTest

HOSTILE = """\
#line 1 2
uniform float system, abort[2]; /* */ // */ #include "/etc/passwd"
varying float execve;
void main()
{
    float popen = 0.0;
    while (popen < execve) popen += system * 2.0;
    gl_FragColor = vec4(popen, abort[int(execve)], 0.0, 1.0);
}
"""

DRIVER = """\
#include "a.c"
#include <stdio.h>

int main(void)
{{
   static union row rows[{rows}];
   union word uniforms[3], parameters[{parameters}];
   uniforms[{uniforms[system][0]}].f = 1.5f;
   uniforms[{uniforms[abort][1]}].f = 9;
   arbsl_fragment_parameters(uniforms, NULL, parameters);
   rows[{inputs[execve][0]}].f[0] = 7;
   rows[{inputs[execve][0]}].f[1] = 1;
   arbsl_fragment(&(struct batch){{rows, &parameters->i, NULL, .lanes = 2, .turn_limit = 100}});
   printf("%g %g %g", rows[{outputs[gl_FragColor][0]}].f[0], rows[{outputs[gl_FragColor][0]}].f[1],
          rows[{outputs[gl_FragColor][1]}].f[1]);
}}
"""

# Its parameters take a run of uniforms, state, a select, a pick, and a copy into a table.
PARAMETERS = """\
uniform float table[3];
uniform int at;
varying float lane;
void main()
{
    float tiny = at < 0 ? table[0] * 1e-20 * 1e-20 : gl_Fog.end;
    gl_FragColor = vec4(table[at], tiny, vec2(tiny, 1.0)[int(lane)], table[int(lane)]);
}
"""

PARAMETERS_DRIVER = """\
#include "a.c"
#include <stdio.h>

int main(void)
{{
   static union row rows[{rows}];
   union word uniforms[4], parameters[{parameters}];
   for (int i = 0; i < 3; i++)
      uniforms[{uniforms[table][0]} + i].f = 0.25f * (i + 1);
   for (int at = -1; at <= 3; at += 2) {{
      uniforms[{uniforms[at][0]}].i = at;
      arbsl_fragment_parameters(uniforms, &(float){{7}}, parameters);
      arbsl_fragment(&(struct batch){{rows, &parameters->i, NULL, .lanes = 1}});
      for (int i = 0; i < 4; i++)
         printf("%g ", rows[{outputs[gl_FragColor][0]} + i].f[0]);
   }}
}}
"""


class Target(CommandTest):
    def test_the_code_runs_alone_as_its_description_says(self):
        self.compile("--target", "c", "-o", ".", self.write("a.frag", HOSTILE))
        self.write("main.c", DRIVER.format(**json.loads(self.read("a.json"))["fragment"]))
        for compiler in filter(shutil.which, ["cc", "clang"]):
            for options in [], ["-march=native"]:
                with self.subTest(compiler, options=options):
                    self.execute(compiler, "-Werror", *options, "main.c", "-lm")
                    self.assertEqual(self.execute("./a.out").stdout, "9 3 9")

    def test_parameters_clamp_indices_and_flush_denormals_as_the_library_does(self):
        self.compile("--target", "c", "-o", ".", self.write("a.frag", PARAMETERS))
        description = json.loads(self.read("a.json"))["fragment"]
        self.write("main.c", PARAMETERS_DRIVER.format(**description))
        self.execute("cc", "-Werror", "main.c", "-lm")
        self.assertEqual(self.execute("./a.out").stdout,
                         "0.25 0 0 0.25 0.5 7 7 0.25 0.75 7 7 0.25 ")

    def test_a_loop_that_can_never_end_is_an_error(self):
        source = "void main() {\nfor (int i = 0; i < 4;) {}\ngl_FragColor = vec4(1.0); }"
        result = self.compile("--target", "c", self.write("a.frag", source), status=1)
        self.assertIn("a.frag:2:1: error: this loop can never end", result.stderr)

    def test_no_text_of_the_shader_reaches_the_code(self):
        code = self.compile("--target", "c", self.write("fork.frag", HOSTILE)).stdout
        self.assertNotRegex(code, "system|abort|passwd|execve|popen|fork")
