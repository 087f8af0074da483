"""The command for Windows and for 32-bit Linux does what this build's does: scripts/test-ports."""

import os
import shutil
import subprocess
from pathlib import Path

from support import ARBSL, BROKEN, BUILD, FRAGMENT, SOURCE, CommandTest

I386 = SOURCE / "build-i386"
SHADERS = sorted([*SOURCE.glob("tests/*/shaders/*.shader_test"),
                  *SOURCE.glob("bench/workloads/*.shader_test")])
if "ARBSL_CORPUS" in os.environ:
    SHADERS = sorted(Path(os.environ["ARBSL_CORPUS"]).resolve().glob("*.shader_test"))

# C libraries disagree on these functions, and on how to read and to print such numbers.
CONSTANTS = """\
#version 120
varying vec4 v;
void main()
{
    const vec4 x = vec4(0.1, 0.7, 3.1415927, 1e20), y = vec4(0.3, 0.999, -0.2, 1e-20);
    gl_FragColor = v * sin(x) + v.yzwx * cos(x) + v.zwxy * pow(x, y) + v.wxyz * exp(y)
        + v.xxyy * log(x) + v.yyzz * asin(y) + v.zzww * acos(y) + v.wwxx * atan(y, x)
        + v.xyxy * vec4(1e-7, 1.00000005960464477539062500001, 3.4028235e38, 1.17549435e-38);
}
"""

PICTURE = """\
uniform sampler2D image;
varying vec2 place;
void main()
{
    float denormal = (place.x + 1.0) * 1e-30 * (place.y + 1.0) * 1e-10;
    gl_FragColor = vec4(pow(abs(sin(place * 9.0)), place), denormal > 0.0, 1.0)
        + texture2D(image, place * 3.0) / 4.0;
}
"""

# For such an array, generated code calls the library, while many values wait in registers.
LARGE_ARRAY = """\
uniform sampler2D image;
varying vec2 place;
void main()
{
    vec4 taps[20], sum = vec4(0.0);
    for (int i = 0; i < int(20.0 * place.y); i++) {
        taps[i] = texture2D(image, place * float(i));
        sum += taps[i / 2] * sin(sum + place.x);
    }
    gl_FragColor = fract(sum);
}
"""


class Port:
    def on_both(self, *arguments, status=0, **variables):
        """The same is printed, and the same is written into the folder `out`."""
        results = []
        for command in [ARBSL], self.command:
            (self.folder / "out").mkdir()
            result = self.execute(*command, *arguments, status=status, LC_ALL="C.UTF-8",
                                  **variables)
            results.append({"standard output": result.stdout, "standard error": result.stderr,
                            **{str(path): path.read_bytes()
                               for path in self.folder.glob("out/**/*") if path.is_file()}})
            shutil.rmtree(self.folder / "out")
        here, there = results
        different = [name for name in here | there if here.get(name) != there.get(name)]
        if different:
            self.assertEqual(here.get(different[0]), there.get(different[0]), different)
        return there

    def test_every_target(self):
        names = [self.write(f"{index}.shader_test", path.read_bytes())
                 for index, path in enumerate(SHADERS)]
        names.append(self.write("broken.shader_test", f"[fragment shader]\n{BROKEN}"))
        for options in ("--target=arb", "--target=nv", "--target=hlsl9", "--target=hlsl11",
                        "--target=c", "--profile=r300", "--profile=gma"):
            with self.subTest(options):
                written = self.on_both("compile", options, "-o", "out", *names, status=1)
                self.assertGreater(len(written), len(names) / 4)

    def test_constants(self):
        for target in "arb", "hlsl9", "c":
            self.on_both("compile", "--target", target, self.write("k.frag", CONSTANTS))

    def test_pictures(self):
        self.arbsl("render", self.write("p.frag", PICTURE), "--size=16x16", "-o", "tëxture π.png")
        for isa in "baseline", "avx2", "avx512":
            for tier in "interp", "jit", "native":
                self.on_both("render", "p.frag", "--size=100x70", "-o", "out/π.png", "--texture",
                             "image=tëxture π.png,srgb,mipmap", ARBSL_ISA=isa, ARBSL_SW=tier)

    def test_code_is_generated(self):
        self.arbsl("render", self.write("p.frag", PICTURE), "--size=16x16", "-o", "in.png")
        for isa in "baseline", "avx2", "avx512":
            for shader in PICTURE, LARGE_ARRAY:
                pictures = []
                for tier in "interp", "auto":
                    result = self.execute(
                        *self.command, "render", self.write("q.frag", shader), "--size=100x70",
                        "-o", "out.png", "--texture", "image=in.png,mipmap",
                        ARBSL_ISA=isa, ARBSL_SW=tier, ARBSL_DEBUG="fallback")
                    self.assertEqual("interpreted" in result.stderr, tier == "interp")
                    pictures.append((self.folder / "out.png").read_bytes())
                self.assertEqual(*pictures)

    def test_unicode_names(self):
        self.write("色/größe.glsl", FRAGMENT)
        name = self.write("шейдер 😀.frag", '#include "größe.glsl"\n')
        written = self.on_both("compile", "-I", "色", name, "-o", "out/α/β")
        self.assertIn(str(self.folder / "out/α/β/шейдер 😀.fp"), written)
        written = self.on_both("compile", "未.frag", status=2)
        self.assertIn("未.frag: No such file", written["standard error"])
        written = self.on_both("compile", "a.frag", ARBSL_DEBUG="help", ARBSL_LOG="out/日誌")
        self.assertIn(b"ARBSL_DEBUG is", written[str(self.folder / "out/日誌")])

    def test_a_description(self):
        self.compile("a.vert", "-o", "vertex")
        self.on_both("compile", "vertex/a.json", "a.frag")

    def test_only_an_input_is_spared(self):
        self.on_both("render", "a.frag", "-o", "./a.frag", status=2)
        for _ in range(2):
            self.execute(*self.command, "compile", "a.frag", "-o", ".")

    def test_wrong_usage(self):
        for arguments in ["--bad"], ["compile", "-x"], ["compile", "--std"], ["compile", "."]:
            self.on_both(*arguments, status=2)


class Windows(Port):
    @classmethod
    def setUpClass(cls):
        """Wine's services would otherwise start with each command, and hold on to its output."""
        for command in ["wineserver64", "--persistent=10"], ["wine", "wineboot"]:
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    @property
    def command(self):
        return ["wine", SOURCE / "build-windows" / self.architecture / "arbsl.exe"]

    def test_wildcards(self):
        self.assertIn("!!ARBfp", self.execute(*self.command, "compile", "*.frag").stdout)

    def test_info_shows_the_layer_beside_it(self):
        text = self.execute(*self.command, "info", WINEDLLOVERRIDES="opengl32=n,b").stdout
        self.assertRegex(text, r"(?s)Host driver, through WGL.*OpenGL +.*Mesa"
                               r".*Layer, through WGL.*OpenGL +2\.1 arbsl")

    def test_info_without_the_layer(self):
        shutil.copy(self.command[1], self.folder)
        self.assertRegex(self.execute("wine", "arbsl.exe", "info").stdout,
                         r"(?s)Its ARB programs.*there is no opengl32\.dll beside")


class WindowsX86(Windows, CommandTest):
    architecture = "x86"


class WindowsX64(Windows, CommandTest):
    architecture = "x64"


class LinuxI386(Port, CommandTest):
    command = [I386 / "src/cli/arbsl"]

    def test_the_native_tier(self):
        result = self.execute(*self.command, "render", "a.frag", "-o", "a.png", ARBSL_SW="native",
                              ARBSL_DEBUG="fallback", XDG_CACHE_HOME=str(self.folder))
        self.assertNotIn("interpreted", result.stderr)
        [library] = self.folder.glob("arbsl/*.so")
        self.assertRegex(self.execute("objdump", "-d", library).stdout, r"(?s)elf32-i386.*mulps")

    def test_run_serves_both_kinds_of_program(self):
        def run(build):
            return self.execute(command, "run", build / "src/cli/arbsl-probe", "layer")

        self.execute("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", self.folder)
        [command] = self.folder.glob("**/bin/arbsl")
        alone = run(I386)
        self.assertIn("is a 32-bit program", alone.stderr)
        self.assertNotIn("2.1 arbsl", alone.stdout)

        self.execute("meson", "install", "-C", I386, "--no-rebuild", "--destdir", self.folder,
                     "--tags", "layer")
        for build in BUILD, I386:
            result = run(build)
            self.assertEqual(result.stderr, "")
            self.assertIn("2.1 arbsl", result.stdout)
