"""Stages that are compiled in separate runs, and files that hold both."""

import json
import random
import unittest

from support import ARBSL, BUILD, CommandTest

HAS_JSON = b"needs Jansson" not in ARBSL.read_bytes()
SIZES = {"float": 1, "vec2": 2, "vec3": 3, "vec4": 4, "mat2": 4}


def vertex(declarations, body):
    return f"{declarations}\nvoid main() {{ vec4 v = gl_Vertex; gl_Position = v; {body} }}\n"


def fragment(declarations, colour):
    return f"{declarations}\nvoid main() {{ gl_FragColor = vec4({colour}); }}\n"


def scalars(name, kind, length):
    parts = {"float": [""], "mat2": ["[0][0]", "[0][1]", "[1][0]", "[1][1]"]}.get(
        kind, [f".{c}" for c in "xyzw"[:SIZES[kind]]])
    elements = [f"[{i}]" for i in range(length)] or [""]
    return [name + element + part for element in elements for part in parts]


def declare(varyings):
    return "".join(f"varying {kind} {name}{f'[{length}]' if length else ''};\n"
                   for name, kind, length in varyings)


class StageTest(CommandTest):
    def run_stages(self, vp="v/a.vp", fp="f/a.fp", *side):
        """gl_Vertex is (1, 2, 3, 4)."""
        printed = self.execute(BUILD / "tests/cli/run-stages", vp, fp, *side).stdout
        return [float(line) for line in printed.split()]

    def compile_vertex(self, source, *options, **keywords):
        return self.compile("-o", "v", self.write("a.vert", source), *options, **keywords).stderr

    def compile_fragment(self, source, *options, **keywords):
        return self.compile("-o", "f", self.write("a.frag", source), *options, **keywords).stderr

    def description(self, folder):
        return json.loads(self.read(f"{folder}/a.json"))


class Alone(StageTest):
    def test_any_declarations_fit_in_any_order_and_with_any_use(self):
        chance = random.Random(1)
        for trial in range(60):
            options, room = chance.choice([([], 32), (["--target=nv"], 32),
                                           (["--profile=minimum"], 8), (["--profile=gma"], 32)])
            varyings, names = [], []
            for number in range(chance.randint(1, 20)):
                varying = f"v{number}", chance.choice(list(SIZES)), chance.choice([0, 0, 0, 2, 3])
                if len(names) + len(scalars(*varying)) <= room or not names:
                    varyings.append(varying)
                    names += scalars(*varying)
            if len(names) > room:
                continue
            written = chance.sample(names, chance.randint(1, len(names)))
            read = chance.choices(range(len(written)), k=4)
            body = "".join(f"{name} = v.y * {i + 1}.0;" for i, name in enumerate(written))
            with self.subTest(trial):
                self.compile_vertex(vertex(declare(varyings), body), *options)
                chance.shuffle(varyings)
                colour = ", ".join(written[i] for i in read)
                self.compile_fragment(fragment(declare(varyings), colour), *options)
                self.assertEqual(self.run_stages(), [2 * (i + 1) for i in read])
                self.assertEqual(self.description("v")["varyings"],
                                 self.description("f")["varyings"])

    def test_the_sets_start_at_0_and_are_shared_only_when_few_are_left(self):
        self.compile_vertex(vertex("varying vec2 b, a;", "b = v.xy;"))
        self.assertEqual([(v["name"], *v["components"]) for v in self.description("v")["varyings"]],
                         [("a", "texcoord[0].x", "texcoord[0].y"),
                          ("b", "texcoord[1].x", "texcoord[1].y")])

    def test_a_constant_a_struct_and_a_split_vector_travel(self):
        shared = "#version 300 es\nprecision highp float; struct S { vec3 z, a; float b; };"
        self.compile_vertex(shared + "out S s; out vec3 t[8]; in vec4 v; void main() {"
                            "s.a = v.xyz; s.b = 0.5; t[7] = v.wzy; t[0] = v.xxx; }")
        self.compile_fragment(shared + "in vec3 t[8]; in S s; out vec4 c;"
                              "void main() { c = vec4(s.a.z, s.b, t[7].x, t[7].z); }")
        self.assertEqual(self.run_stages(), [3, 0.5, 4, 2])

    def test_built_in_varyings_fit_beside_them_whichever_each_stage_uses(self):
        declarations = "varying vec4 tint;"
        warning = self.compile_vertex(vertex(declarations, """
            tint = v; gl_TexCoord[0] = 10.0 * v; gl_TexCoord[1] = 100.0 * v;
            gl_FrontColor = v / 8.0; gl_FogFragCoord = v.z;"""))
        self.assertIn("gl_TexCoord[0] travels in set 7", warning)
        for colour, expected in [
            ("tint.x, gl_TexCoord[0].y, gl_Color.w, gl_FogFragCoord", [1, 20, 0.5, 3]),
            ("tint.xy, gl_TexCoord[1].zw", [1, 2, 300, 400]),
            ("gl_TexCoord[0]", [10, 20, 30, 40]),
            ("tint", [1, 2, 3, 4]),
        ]:
            self.compile_fragment(fragment(declarations, colour))
            self.assertEqual(self.run_stages(), expected)

    def test_fixed_function_finds_each_coordinate_in_its_own_set(self):
        self.assertEqual(self.compile_fragment(fragment("", "gl_TexCoord[0]")), "")
        self.assertIn("fragment.texcoord[0]", self.read("f/a.fp"))
        for source, *options in [
            [vertex("", "gl_TexCoord[0] = v;")],
            [vertex("varying vec4 unused[9];", "gl_TexCoord[0] = v;")],
            [vertex("varying vec4 t[9];", "t[8] = -v; gl_TexCoord[0] = v;"), "--fixed-function"],
        ]:
            self.assertEqual(self.compile_vertex(source, *options), "")
            self.assertEqual(self.run_stages(), [1, 2, 3, 4])

    def test_the_point_coordinate_takes_a_set_that_no_varying_has(self):
        self.compile_fragment(fragment("varying vec4 a, b;", "b.xy, gl_PointCoord"))
        self.assertEqual(self.description("f")["point_coord_unit"], 2)

    def test_nv_options_need_no_partner(self):
        self.compile_vertex(vertex("varying vec4 a;", "a = v;"))
        self.compile_fragment(fragment("varying vec4 a;", "gl_FrontFacing ? a : -a"), "--target=nv")
        self.assertEqual(self.run_stages("v/a.vp", "f/a.fp", "back"), [-1, -2, -3, -4])
        self.compile_vertex(vertex("", "gl_ClipVertex = v;"), "--target=nv", "--clip-planes=0,2")
        self.assertRegex(self.read("v/a.vp"), r"(?s)result.clip\[0\].*result.clip\[2\]")
        self.assertTrue(self.description("v")["clip_distances"])

    def test_clip_planes_are_named_or_missed(self):
        self.write("a.vert", vertex("", "gl_ClipVertex = v;"))
        self.write("a.frag", fragment("", "1.0"))
        self.assertIn("--clip-planes", self.compile("a.vert", "a.frag").stderr)
        for planes, kills in ("none", False), ("3", True):
            result = self.compile("a.vert", "a.frag", "--clip-planes", planes)
            self.assertEqual((result.stderr, "KIL" in result.stdout), ("", kills))

    def test_what_cannot_be_kept_is_an_error(self):
        for name, source, options, message in [
            ("b.vert", vertex("varying vec4 a, b;\nvarying float c;", "a = v;"),
             ["--profile=minimum"],
             "b.vert:2:15: error: with 'c' the varyings need more than the 2 texture coordinates"),
            ("b.frag", fragment("varying vec4 a[9];", "a[0]"), [], "more than the 8"),
            ("b.vert", vertex("varying vec4 a[];", "a[1] = v;"), [], "'a' needs a length"),
            ("b.vert", vertex("#version 130\nflat out int a;", "a = 1;"), [], "no 'flat' varyings"),
            ("b.vert", vertex("varying vec4 a[8];", "gl_TexCoord[0] = v;"), [],
             "no texture coordinate for gl_TexCoord[0]"),
            ("b.vert", vertex("varying vec4 a;", "gl_TexCoord[0] = v; gl_TexCoord[7] = -v;"), [],
             "no texture coordinate for gl_TexCoord[7]"),
            ("b.vert", vertex("", "gl_ClipVertex = v;"), ["--clip-planes=0"], "both stages"),
            ("b.frag", fragment("", "gl_FrontFacing"), [], "gl_FrontFacing"),
            ("b.frag", fragment("", "gl_FrontFacing"), ["--fixed-function"], "gl_FrontFacing"),
            ("b.frag", fragment("#version 130", "gl_ClipDistance[0]"), [], "gl_ClipDistance"),
        ]:
            with self.subTest(message):
                result = self.compile(self.write(name, source), *options, status=1)
                self.assertIn(message, result.stderr)

    def test_c_keeps_the_outputs_by_name(self):
        self.compile_vertex(vertex("varying vec2 a;", "a = v.xy;"), "--target=c")
        self.assertGreaterEqual(min(self.description("v")["vertex"]["outputs"]["a"]), 0)


@unittest.skipUnless(HAS_JSON, "this build lacks Jansson")
class AgainstADescription(StageTest):
    VERTEX = vertex("varying vec4 a; varying vec2 b[3]; varying float c;",
                    "a = v; b[0] = v.xy * 5.0; b[2] = v.zw * 10.0; c = -v.y;"
                    "gl_TexCoord[0] = v * 100.0; gl_FrontColor = v / 4.0;")

    def test_several_fragment_shaders_share_a_vertex_program(self):
        self.compile_vertex(self.VERTEX)
        for declarations, colour, expected in [
            ("varying float c;", "c", [-2] * 4),
            ("varying float c, unused; varying vec2 b[3];", "b[2], b[0].y, c", [30, 40, 10, -2]),
            ("varying vec2 b[];", "b[0], b[0]", [5, 10, 5, 10]),
            ("", "gl_TexCoord[0].xy, gl_Color.xy", [100, 200, 0.25, 0.5]),
        ]:
            self.assertEqual(self.compile_fragment(fragment(declarations, colour), "v/a.json"), "")
            self.assertEqual(self.run_stages(), expected)
        self.assertEqual(self.compile("v/a.json", "a.frag").stdout, self.read("f/a.fp"))

    def test_a_linked_vertex_program_offers_what_it_kept(self):
        first = fragment("varying vec4 a; varying float c;",
                         "gl_FrontFacing ? a * a : gl_TexCoord[0] * c")
        self.compile_vertex(self.VERTEX, self.write("first.frag", first))
        second = fragment("varying float c;", "c, gl_TexCoord[0].zw, gl_FrontFacing")
        self.compile_fragment(second, "v/a.json")
        self.assertTrue(self.description("f")["two_side"])
        self.assertEqual(self.run_stages(), [-2, 300, 400, 1])
        self.assertEqual(self.run_stages("v/a.vp", "f/a.fp", "back"), [-2, 300, 400, 0])
        for source, name in [(fragment("varying vec2 b[3];", "b[0].x"), "'b'"),
                             (fragment("", "gl_Color"), "gl_Color")]:
            self.assertIn(name, self.compile_fragment(source, "v/a.json", status=1))

    def test_the_keys_of_the_first_release_are_enough_however_the_file_is_saved(self):
        self.write("v/a.vp", "!!ARBvp1.0\nMOV result.texcoord[3], vertex.position;\nEND\n")
        text = json.dumps({"target": "arb", "vertex": {}, "fragment": {}, "varyings": [
            {"name": "p", "type": "vec3", "components": ["texcoord[3].w", "texcoord[3].y", None]},
        ]}, indent=1, sort_keys=True)
        self.write("old.json", text.replace("\n", "\r\n").encode("utf-8-sig"))
        self.compile_fragment(fragment("varying vec3 p;", "p.xyyx"), "old.json")
        self.assertEqual(self.run_stages(), [4, 2, 2, 4])

    def test_a_mismatch_is_an_error(self):
        self.compile_vertex(self.VERTEX)
        for declarations, colour, options, message in [
            ("varying vec4 d;", "d", [], "reads the varying 'd', which the vertex program does"),
            ("varying vec3 a;", "a.x", [], "a.frag:1:14: error: 'a' is vec3 here, but vec4 in the"),
            ("varying vec2 b;", "b.x", [], "'b' is vec2 here, but vec2[3]"),
            ("varying vec2 b[2];", "b[0].x", [], "but vec2[3]"),
            ("varying float c;", "c", ["--profile=minimum"], "set 4, but there are only 2"),
            ("", "gl_FrontFacing", [], "gl_FrontFacing"),
            ("", "1.0", ["a.vert"], "another vertex stage"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.compile_fragment(fragment(declarations, colour),
                                                             "v/a.json", *options, status=1))

    def test_wrong_usage(self):
        self.compile_vertex(self.VERTEX)
        self.compile_fragment(fragment("", "1.0"))
        self.compile("--target=c", "-o", "c", "a.vert")
        good = self.read("v/a.json")
        self.write("cut.json", good[:100])
        self.write("odd.json", good.replace('"components"', '"parts"'))
        for arguments, message in {
            "a.frag cut.json": "this is not JSON",
            "a.frag odd.json": '"components"',
            "a.frag c/a.json": "not the STEM.json of an ARB",
            "a.frag f/a.json": "no vertex program",
            "a.frag v/a.json f/a.json": "cannot both",
            "v/a.json": "needs a fragment shader",
            "a.frag v/a.json --target=hlsl9": "--target hlsl9",
            "a.frag v/a.json -o v": "would overwrite it",
        }.items():
            with self.subTest(arguments):
                self.assertIn(message, self.compile(*arguments.split(), status=2).stderr)
        self.assertEqual(self.read("v/a.json"), good)
        self.write("odd.json", good.replace("texcoord[0].x", "texcoord[9].x"))
        self.assertIn("texcoord[9].x", self.compile("a.frag", "odd.json", status=1).stderr)


class OneFile(StageTest):
    def both(self, first="#ifdef VERTEX", second="#endif\n#ifdef FRAGMENT"):
        return self.write("a.glsl", f"#version 120\nvarying vec4 a;\n{first}\n"
                          f"{vertex('', 'a = v * 2;')}{second}\n{fragment('', 'a + 1')}#endif\n")

    def test_each_way_to_write_it(self):
        for first, second in [
            ("#ifdef VERTEX", "#endif\n#ifdef PIXEL"),
            ("#if defined(VERTEX)", "#elif defined(FRAGMENT)"),
            ("#ifdef VERTEX_SHADER", "#else"),
            ("#ifndef _FRAGMENT_", "#else"),
            ("#if COMPILING_VS", "#elif COMPILING_FS"),
            ("#ifndef PIXEL\n#define PIXEL 0.5\n#endif\n#ifdef VERTEX", "#else"),
            ("#ifdef VERTEX_COLOR\n#error\n#endif\n#ifdef VERT", "#elif defined FRAG"),
        ]:
            with self.subTest(first):
                self.assertEqual(self.compile("-o", ".", self.both(first, second)).stderr, "")
                self.assertEqual(self.run_stages("a.vp", "a.fp"), [3, 5, 7, 9])

    def test_one_stage_can_be_chosen(self):
        self.write("a.vert", self.read(self.both()))
        self.write("a.frag", '#version 120\n#include "body.glsl"')
        self.write("body.glsl", self.read("a.glsl").removeprefix("#version 120"))
        for first, second in [
            ("a.glsl --stage vertex", "a.glsl --stage fragment"),
            ("a.glsl --stage vertex -DVERTEX", "a.glsl --stage fragment -DFRAGMENT=1"),
            ("a.glsl -DVERTEX", "a.glsl -DFRAGMENT"),
            ("a.vert", "a.frag"),
        ]:
            self.compile("-o", "v", *first.split())
            self.compile("-o", "f", *second.split())
            self.assertEqual(self.files_in("v") + self.files_in("f"),
                             ["a.json", "a.vp", "a.fp", "a.json"])
            self.assertEqual(self.run_stages(), [3, 5, 7, 9])

    def test_a_switch_with_such_a_name_stays_off(self):
        source = "#ifdef PIXEL\n#error\n#endif\n" + fragment("", "1.0")
        self.compile_fragment(source)
        self.assertIn("--stage", self.compile(self.write("b.glsl", source), status=2).stderr)
        self.assertIn("!!ARBvp1.0", self.compile(self.both(), "-DPS=4").stdout)

    def test_a_shared_fault_is_reported_once(self):
        result = self.compile(self.both("float x = y;\n#ifdef VERTEX"), status=1)
        self.assertEqual(result.stderr.count("a.glsl:3:11: error"), 1)

    def test_its_dumps_compile_by_themselves(self):
        plain = self.compile(self.both(), ARBSL_DUMP_PATH="dump").stdout
        self.assertEqual(self.compile(*self.folder.glob("dump/*.shader_test")).stdout, plain)
        self.assertEqual(self.compile(*self.folder.glob("dump/*.[vf]*")).stdout, plain)
