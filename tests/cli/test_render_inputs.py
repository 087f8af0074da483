"""What `arbsl render` reads: PNG files of each kind, and Shadertoy's shaders of each age."""

import struct
import subprocess
import unittest
import zlib

from support import ARBSL, HAS_RENDER, CommandTest

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
COLOUR_CHUNKS = [
    [],
    [(b"gAMA", struct.pack(">I", 100000))],
    [(b"sRGB", b"\0")],
    [(b"iCCP", b"p\0\0" + zlib.compress(b"no profile"))],
    [(b"gAMA", struct.pack(">I", 30000)),
     (b"cHRM", struct.pack(">8I", 31270, 32900, 70800, 29200, 17000, 79700, 13100, 4600))],
]


def png(kind, depth, samples, chunks=(), interlaced=False):
    """Two pixels side by side, which interlacing puts in two passes."""
    def row(values):
        bits = "".join(f"{value:0{depth}b}" for value in values)
        return b"\0" + bytes(int(bits[i:i + 8].ljust(8, "0"), 2) for i in range(0, len(bits), 8))

    half = len(samples) // 2
    data = row(samples[:half]) + row(samples[half:]) if interlaced else row(samples)
    chunks = [(b"IHDR", struct.pack(">2I5B", 2, 1, depth, kind, 0, 0, interlaced)), *chunks,
              (b"IDAT", zlib.compress(data)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in chunks)


@unittest.skipUnless(HAS_RENDER, "this build lacks libpng")
class RenderTest(CommandTest):
    def attempt(self, source, *options, status=0):
        return self.arbsl("render", self.write("a.frag", source), "-o", "out.png", "--size=1x1",
                          *options, status=status, ARBSL_SW="interp").stderr

    def pixel(self):
        pam = subprocess.check_output(["pngtopam", "-alphapam", self.folder / "out.png"])
        return tuple(pam[-4:])

    def render(self, source, *options):
        self.assertEqual(self.attempt(source, *options), "")
        return self.pixel()


class Textures(RenderTest):
    def sample(self, contents, colour="t", options=""):
        """`t` is the texel on the right."""
        source = ("uniform sampler2D map; void main() {"
                  f"vec4 t = texture2D(map, vec2(0.75)); gl_FragColor = {colour}; }}")
        return self.render(source, "--texture", f"map={self.write('in.png', contents)}{options}")

    def test_texels_are_the_numbers_in_the_file(self):
        palette = [(b"PLTE", bytes([1, 2, 3, 50, 100, 150]))]
        for kind, depth, samples, chunks, expected in [
            (RGB, 8, [0, 0, 0, 127, 10, 200], [], (127, 10, 200, 255)),
            (RGBA, 8, [0, 0, 0, 0, 127, 10, 200, 0], [], (127, 10, 200, 0)),
            (RGBA, 16, [0] * 4 + [257 * n for n in (127, 10, 200, 3)], [], (127, 10, 200, 3)),
            (RGB, 8, [0, 0, 0, 9, 8, 7], [(b"tRNS", bytes([0, 9, 0, 8, 0, 7]))], (9, 8, 7, 0)),
            (GREY, 1, [0, 1], [], (255, 255, 255, 255)),
            (GREY, 2, [3, 1], [], (85, 85, 85, 255)),
            (GREY, 4, [0, 2], [(b"tRNS", b"\0\2")], (34, 34, 34, 0)),
            (GREY, 16, [0, 257 * 90], [], (90, 90, 90, 255)),
            (GREY_ALPHA, 8, [0, 0, 90, 60], [], (90, 90, 90, 60)),
            (PALETTE, 1, [0, 1], palette, (50, 100, 150, 255)),
            (PALETTE, 8, [0, 1], palette + [(b"tRNS", bytes([255, 40]))], (50, 100, 150, 40)),
        ]:
            for number, colour in enumerate(COLOUR_CHUNKS):
                with self.subTest(kind=kind, depth=depth, colour=number):
                    contents = png(kind, depth, samples, colour + chunks, number % 2)
                    self.assertEqual(self.sample(contents), expected)

    def test_all_16_bits_arrive(self):
        contents = png(GREY, 16, [0x1230, 0x1238])
        low_byte = "(t * 65535.0 - 4608.0) / 255.0"
        self.assertEqual(self.sample(contents, low_byte)[0], 0x38)
        far = "(texture2D(map, gl_FragCoord.xy, 9.0) * 65535.0 - 4608.0) / 255.0"
        self.assertEqual(self.sample(contents, far, ",mipmap,nearest")[0], 0x34)

    def test_srgb_decodes_either_depth_but_not_alpha(self):
        for depth, half in (8, 128), (16, 128 * 257):
            contents = png(GREY_ALPHA, depth, [0, 0, half, half])
            self.assertEqual(self.sample(contents, options=",srgb"), (55, 55, 55, 128))

    def test_integer_and_shadow_samplers(self):
        self.write("in.png", png(GREY, 16, [0, 40000]))
        source = ("#version 130\nuniform usampler2D n; uniform sampler2DShadow s; void main() {"
                  "gl_FragColor = vec4(texture(n, vec2(0.75)).r == 40000u,"
                  "texture(s, vec3(0.75, 0.5, 0.61)), texture(s, vec3(0.75, 0.5, 0.62)), 1); }")
        self.assertEqual(self.render(source, "--texture=n=in.png", "--texture=s=in.png"),
                         (255, 255, 0, 255))

    def test_a_sampler_without_a_texture_is_named(self):
        self.write("in.png", png(GREY, 8, [0, 0]))
        source = ("uniform sampler2D maps[2], unused; void main() { vec2 p = vec2(0.5);"
                  "gl_FragColor = texture2D(maps[0], p) + texture2D(maps[1], p); }")
        self.assertRegex(self.attempt(source, "--texture=maps=in.png"),
                         r"\Aa.frag: warning: the sampler 'maps\[1\]' has no texture.*\n\Z")
        toy = "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel2, p); }"
        self.assertRegex(self.attempt(toy), r"\A.*'iChannel2' has no texture.*\n\Z")

    def test_faults(self):
        contents = png(RGB, 8, [1, 2, 3, 4, 5, 6])
        source = ('#include "part"\nuniform sampler2D m;'
                  "void main() { gl_FragColor = texture2D(m, vec2(0)); }")
        self.write("part", "")
        self.write("in.png", contents)
        self.write("cut.png", contents[:-24])
        self.assertIn("cut.png", self.attempt(source, "--texture=m=cut.png", status=2))
        for path in "in.png", "part":
            self.assertIn("would overwrite",
                          self.attempt(source, "--texture=m=in.png,clamp", "-o", path, status=2))
        self.assertEqual((self.folder / "in.png").read_bytes(), contents)

    def test_a_dash_is_a_standard_stream(self):
        self.write("a.frag", "void main() { gl_FragColor = vec4(0.2); }")
        self.execute("sh", "-c", '"$0" render - -o - --size 1x1 <a.frag >out.png', ARBSL)
        self.assertEqual(self.pixel(), (51, 51, 51, 51))
        self.assertEqual(self.files_in("."), ["a.frag", "a.vert", "out.png"])


class Shadertoy(RenderTest):
    def check(self, source, *options):
        with self.subTest(source):
            self.assertEqual(self.render(source, *options), (0, 51, 0, 255))

    def test_only_a_main_that_is_compiled_counts(self):
        toy = "void mainImage(out vec4 c, vec2 p) { c = vec4(0, 0.2 * iResolution.x, 0, 0); }\n"
        main = "void main() { gl_FragColor = vec4(iResolution, 1.0); }"
        self.write("lib/main.glsl", main)
        self.write("lib/toy.glsl", "#extension GL_GOOGLE_include_directive : enable\n"
                                   "#extension all : disable\n" + toy)
        for rest in [f"#ifdef STANDALONE\n{main}\n#endif", f"#ifndef GL_ES\n{main}\n#endif",
                     f"/* {main} */", f"#define UNUSED {main}", "void main();",
                     '#if 0\n#include "lib/main.glsl"\n#endif',
                     "#ifdef STANDALONE\nuniform vec3 iResolution;\n#endif",
                     f"#if HW_PERFORMANCE == 1\n{main}\n#endif"]:
            self.check(toy + rest)
        self.check("#include <toy.glsl>", "-Ilib")
        self.write("own.glsl", "void main() { gl_FragColor = vec4(0, 0.2, 0, 1); }")
        self.check('void mainImage(out vec4 c, vec2 p) { c = vec4(1); }\n#include "own.glsl"')

    def test_either_name_of_a_uniform_sets_both(self):
        for old, new in [("iGlobalTime", "iTime"), ("iGlobalDelta", "iTimeDelta"),
                         ("iGlobalFrame", "iFrame")]:
            for green in f"2 * int({old})", f"2 * int({new})", f"{old} + {new}":
                for given in old, new:
                    self.check("void mainImage(out vec4 c, vec2 p) {"
                               f"c = vec4(0, float({green}) / 20.0, 0, 0); }}",
                               f"--uniform={given}=2")

    def test_older_shaders(self):
        self.write("in.png", png(RGB, 8, [0, 51, 0] * 2))
        for head, colour in [
            ("", "texture2DLodEXT(iChannel0, p, 0.0)"),
            ("", "texture2DGradEXT(iChannel0, p, dFdx(p), dFdy(p))"),
            ("", "texture2DProj(iChannel0, vec3(p, 1.0))"),
            ("vec4 texture(vec2 p) { return texture2D(iChannel0, p); }", "texture(p)"),
            ("float round(float x) { return x; }", "texture2D(iChannel0, p) * round(1.0)"),
            ("float t = iGlobalTime;", "texture2DLodEXT(iChannel0, p, t)"),
            ("precision highp float; float t = iGlobalTime;", "texture2D(iChannel0, p, t)"),
            ("#define iTime (iTime + 1.0)", "texture2D(iChannel0, p) * iTime"),
            ("#define iGlobalTime iTime", "texture2D(iChannel0, p + iGlobalTime)"),
            ("#define HW_PERFORMANCE 1", "texture(iChannel0, p) * float(HW_PERFORMANCE)"),
        ]:
            for form in ["void mainImage(out vec4 c, vec2 p) { c = %s; }",
                         "void main(void) { vec2 p = gl_FragCoord.xy / iResolution.xy;"
                         "gl_FragColor = vec4((%s).rgb, 0.0); }"]:
                self.check(f"{head}\n{form % colour}", "--texture=iChannel0=in.png")

    def test_a_plain_shader_may_have_such_names(self):
        source = "void main() { float iTime = 0.2; gl_FragColor = vec4(iTime); }"
        self.assertEqual(self.render(source), (51, 51, 51, 51))

    def test_messages_keep_their_lines(self):
        self.write("toy.glsl", "\nvoid mainImage(out vec4 c, vec2 p) { c = iNone * iTime; }")
        self.assertIn("toy.glsl:2:42: error", self.attempt('#include "toy.glsl"', status=1))
        oldest = "\n\nvoid main() { gl_FragColor = iNone * iGlobalTime; }"
        self.assertRegex(self.attempt(oldest, status=1),
                         r"\Aa.frag:3:30: error: 'iNone'.*\n.*\n.*\n\Z")
