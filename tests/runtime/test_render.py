"""`arbsl render`."""

import os
import pty
import subprocess

from pictures import read_png, write_png
from support import ARBSL, BROKEN, CommandTest

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


class Render(CommandTest):
    def setUp(self):
        super().setUp()
        write_png(self.folder / "in, put.png", 2, [RED, GREEN, BLUE, WHITE])

    def attempt(self, source, *options, status=0):
        return self.arbsl("render", self.write("a.frag", source), "-o", "out.png", *options,
                          status=status, ARBSL_SW="interp").stderr

    def render(self, source, size, *options):
        self.assertEqual(self.attempt(source, "--size", size, *options), "")
        return read_png(self.folder / "out.png")

    def sample(self, options, lookup, size="1x1"):
        source = "uniform sampler2D image; varying vec2 at; void main() { gl_FragColor = %s; }"
        return self.render(source % lookup, size, "--texture", "image=in, put.png" + options)

    def test_the_origin_is_at_the_bottom_left(self):
        source = "varying vec2 at; void main() { gl_FragColor = vec4(at, gl_FragCoord.y - 1., 1); }"
        self.assertEqual(self.render(source, "2x2"),
                         [[(64, 191, 128), (191, 191, 128)], [(64, 64, 0), (191, 64, 0)]])

    def test_the_default_size(self):
        self.attempt("void main() { gl_FragColor = gl_Color; }")
        self.assertEqual(read_png(self.folder / "out.png"), [[WHITE] * 512] * 512)

    def test_uniforms_and_macros(self):
        source = ("uniform vec2 tint; uniform int n[2]; uniform float kept = 0.2;"
                  "void main() { gl_FragColor = vec4(tint.y, float(n[1] + N) / 255., kept, 1); }")
        options = ["--std", "120", "--uniform", "tint=0,1", "--uniform", "n[1]=30", "-DN=4"]
        self.assertEqual(self.render(source, "1x1", *options), [[(255, 34, 51)]])

    def test_a_texture_comes_out_as_it_went_in(self):
        self.assertEqual(self.sample("", "texture2D(image, at)", "2x2"),
                         [[RED, GREEN], [BLUE, WHITE]])

    def test_texture_options(self):
        edge = "texture2D(image, vec2(0.0, 0.75))"
        self.assertEqual(self.sample("", edge), [[(128, 128, 0)]])
        self.assertEqual(self.sample(",clamp", edge), [[RED]])
        self.assertEqual(self.sample(",nearest", edge), [[RED]])
        small = "texture2D(image, 4.5 * at)"
        self.assertEqual(self.sample(",mipmap", small), [[(128, 128, 128)]])
        self.assertEqual(self.sample(",mipmap,srgb", small), [[(55, 55, 55)]])

    def test_shadertoy(self):
        source = ("// void main() is not here\n"
                  "void mainImage(out vec4 color, in vec2 at) {\n"
                  "    color = texture(iChannel0, at / iResolution.xy) * iTime;\n"
                  "    color.b = iChannelResolution[0].x / 255.0;\n"
                  "}\n")
        options = ["--texture", "iChannel0=in, put.png", "--uniform", "iTime=0.2"]
        self.assertEqual(self.render(source, "2x2", *options)[0], [(51, 0, 2), (0, 51, 2)])
        self.assertIn("a.frag:4:15: error: 'iNone' is not declared",
                      self.attempt(source.replace("iChannelResolution", "iNone"), status=1))

    def test_shadertoy_is_es_300_unless_told_otherwise(self):
        source = ("const uint primes[] = uint[](0x9e3779b9u, 5u);\n"
                  "void mainImage(out vec4 color, vec2 at) {\n"
                  "    uint hash = uint(at.x) * primes[0];\n"
                  "    ivec2 texel = ivec2(at) % textureSize(iChannel1, 0);\n"
                  "    color.r = float(hash >> 24) / 255.0;\n"
                  "    color.g = texelFetch(iChannel1, texel, 0).g;\n"
                  "    color.b = round(tanh(inverse(mat2(0.25))[0][0]));\n"
                  "}\n")
        self.assertEqual(self.render(source, "2x1", "--texture", "iChannel1=in, put.png"),
                         [[(0, 0, 255), (0x9e, 255, 255)]])
        older = "void mainImage(out vec4 c, vec2 at) {\nc = texture2D(iChannel0, at) + 1; }"
        self.assertIn("a.frag:2:30: error", self.attempt(older, status=1))
        for language in "120", "130":
            self.assertEqual(self.render(older, "1x1", "--std", language,
                                         "--texture", "iChannel0=in, put.png"), [[WHITE]])
        self.assertIn("a.frag:3:30: error", self.attempt("#version 100\n" + older, status=1))

    def test_shadertoy_fits_around_what_the_shader_has(self):
        green = "void mainImage(out vec4 c, vec2 at) { c = vec4(0, iTime * iResolution.x, 0, 1); }"
        for source in [
            "float f(vec3 iResolution, sampler2D iChannel0) { float iTime; return 0.; }" + green,
            "struct Clock { float iTime; };" + green,
            "uniform highp float iTimeDelta, iTime; uniform samplerCube iChannel0;" + green,
            "layout(std140) uniform Inputs { int iFrame; float iTime; };" + green,
            "#ifdef GL_OES_texture_3D\n#extension GL_OES_texture_3D : enable\n#endif\n" + green,
            "#define texture2D(s, p) texture(s, p)\n" + green,
            "vec4 textureCube(samplerCube s, vec3 p) { return texture(s, p); }" + green,
            green + "\n#define color 1\n#define rgb 2\n#define xy 3",
            "#define mainImage(c, at) \\\n c.g = at.x + at.y * iTime",
            "\ufeff" + green,
        ]:
            with self.subTest(source):
                self.assertEqual(self.render(source, "1x1", "--uniform", "iTime=1"), [[GREEN]])

    def test_cubes_and_volumes(self):
        write_png(self.folder / "column.png", 2, [(10 * i, 0, 0) for i in range(24)])

        def reds(lookup, options):
            source = "void mainImage(out vec4 c, vec2 at) { int x = int(at.x); c = %s; }" % lookup
            row, = self.render(source, "3x1", "--texture", "iChannel2=column.png" + options)
            return [pixel[0] for pixel in row]

        ways = "vec3[](vec3(1, .5, .5), vec3(-1, -.5, .5), vec3(.5, .5, -1))[x]"
        self.assertEqual(reds(f"texture(iChannel2, {ways})", ",cube"), [0, 70, 200])
        self.assertEqual(reds(f"textureLod(iChannel2, {ways}, 1.)", ",cube,mipmap"), [15, 55, 215])
        self.assertEqual(reds("texelFetch(iChannel2, ivec3(1, 0, x), 0)", ",volume"),
                         [230, 190, 150])
        self.assertEqual(reds("texelFetch(iChannel2, ivec3(0, 0, x), 1)", ",mipmap,volume"),
                         [195, 115, 35])
        sizes = "vec4(iChannelResolution[2][x] + float(textureSize(iChannel2, 0)[x])) / 255."
        self.assertEqual(reds(sizes, ",volume"), [4, 4, 12])
        source = "uniform samplerCube s; void main() { gl_FragColor = textureCube(s, vec3(1)); }"
        self.assertIn("a column of six squares",
                      self.attempt(source, "--texture", "s=in, put.png", status=2))

    def test_faults_leave_no_picture(self):
        fine = "uniform sampler2D image; void main() { gl_FragColor = texture2D(image, vec2(0)); }"
        for source, options, status, message in [
            (BROKEN, [], 1, "a.frag:3:17: error: 'colour' is not declared"),
            (fine, ["--size", "0x4"], 2, "--size takes WxH"),
            (fine, ["--texture", "image=absent.png"], 2, "absent.png"),
            (fine, ["--texture", "image=a.vert"], 2, "a.vert"),
            (fine, ["-o", "/dev/full"], 2, "/dev/full: No space left"),
            (fine, ["-o", "./a.frag"], 2, "the output './a.frag' would overwrite it"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.attempt(source, *options, status=status))
                self.assertFalse((self.folder / "out.png").exists())
                self.assertEqual(self.read("a.frag"), source)

    def test_a_full_disk_leaves_no_partial_picture(self):
        self.write("a.frag", "void main() { gl_FragColor = sin(gl_FragCoord.xyxy); }")
        self.arbsl_with_little_room("render", "a.frag", "-o", "out.png", status=2,
                                    ARBSL_SW="interp")
        self.assertFalse((self.folder / "out.png").exists())

    def test_an_endless_loop_ends_with_a_message_and_a_picture(self):
        source = "uniform float x;\nvoid main() {\nwhile (x < 1.0) gl_FragColor.r++;\n}"
        self.assertRegex(self.attempt(source, "--size", "256x256", status=1),
                         r"^a.frag:3: warning: a loop .* stopped after 4194304 iterations\n$")
        self.assertEqual(read_png(self.folder / "out.png")[100][100][0], 255)

    def test_a_terminal_shows_progress(self):
        self.write("a.frag", "void main() { for (int i = 0; i < 2000; i++)"
                             "gl_FragColor = sin(gl_FragColor + gl_FragCoord); }")
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        command = [ARBSL, "render", "a.frag", "-o", "out.png", "--size", "8192x8192"]
        settings = {"ARBSL_SW": "interp", "ARBSL_THREADS": "1"}
        with subprocess.Popen(command, cwd=self.folder, env=os.environ | settings,
                              stderr=theirs) as process:
            os.close(theirs)
            try:
                self.assertRegex(os.read(ours, 100), rb"^\r\[#* +\] \d+%")
            finally:
                process.kill()
