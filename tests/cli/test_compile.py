"""The options and the outputs of `arbsl compile`."""

import json
import os
import re

from support import ARBSL, BROKEN, FRAGMENT, SOURCE, CommandTest, shader_test

LOOP = """\
uniform int turns;
void main()
{
    float x = gl_FragCoord.x;
    for (int i = 0; i < turns; i++)
        x = cos(x);
    gl_FragColor = vec4(x);
}
"""


class Leniency(CommandTest):
    def test_a_failure_names_the_option_once_if_it_would_help(self):
        for name in "one", "two":
            self.write(f"{name}.frag", "void main() { gl_FragColor = gl_Color * 2; }")
        failed = self.compile("--check", "one.frag", "two.frag", status=1)
        self.assertEqual(failed.stderr.count("would compile with --lenient"), 1)
        self.assertIn("warning", self.compile("--lenient", "one.frag").stderr)
        self.write("broken.frag", BROKEN)
        self.assertNotIn("lenient", self.compile("broken.frag", status=1).stderr)


class Outputs(CommandTest):
    def test_standard_output_has_both_programs(self):
        result = self.compile("a.frag", "a.vert")
        self.assertRegex(result.stdout, r"(?s)\A!!ARBvp1.0\n.*0\.375.*END\n!!ARBfp1.0\n.*END\n\Z")
        self.assertEqual(result.stderr, "")

    def test_files_hold_what_would_be_printed(self):
        self.assertEqual(self.compile("-o", "new/out", "a.vert", "a.frag").stdout, "")
        self.assertEqual(self.files_in("new/out"), ["a.fp", "a.json", "a.vp"])
        self.assertEqual(self.read("new/out/a.vp") + self.read("new/out/a.fp"),
                         self.compile("a.vert", "a.frag").stdout)

    def test_one_stage_alone(self):
        self.compile("-o", "out", self.write("sky.frag.glsl", "void main() { discard; }"))
        self.assertEqual(self.files_in("out"), ["sky.fp", "sky.json"])

    def test_json_names_every_variable(self):
        self.compile("-o", ".", "a.vert", "a.frag")
        description = json.dumps(json.loads(self.read("a.json")))
        for name in "transform", "corner", "place", "image", "tint":
            self.assertIn(f'"{name}"', description)

    def test_json_keeps_a_large_uint_positive(self):
        self.write("b.frag", "#version 130\nuniform uint n = 4000000000u;\n"
                             "void main() { gl_FragColor = vec4(n); }")
        for target in "arb", "hlsl11":
            self.compile("--target", target, "-o", "out", "b.frag")
            self.assertIn('"initial": [4000000000]', self.read("out/b.json"))

    def test_json_parses_for_all_our_shaders(self):
        shaders = sorted(SOURCE.glob("tests/piglit/shaders/*.shader_test"))
        self.compile("-o", "out", *shaders, status=1)  # ARB programs cannot express them all
        descriptions = list(self.folder.glob("out/*.json"))
        self.assertGreater(len(descriptions), len(shaders) // 2)
        for path in descriptions:
            self.assertIsInstance(json.loads(path.read_text(), parse_constant=self.fail), dict)

    def test_stats_count_the_instructions_that_are_printed(self):
        self.compile("-o", ".", "a.vert", "a.frag")
        lines = self.compile("--stats", "a.vert", "a.frag").stdout.splitlines()
        for line, stage, name in zip(lines, ("vertex", "fragment"), ("a.vp", "a.fp"), strict=True):
            count = len(re.findall(r"^\s*[A-Z][A-Z0-9]{2}(_SAT)? ", self.read(name), re.MULTILINE))
            self.assertTrue(line.startswith(f"a.vert: {stage}: instructions={count} "), line)

    def test_no_attribute_aliases_the_colour_that_a_material_may_follow(self):
        self.write("b.vert", "attribute vec4 a, b, c, d;\n"
                             "void main() { gl_Position = a + b + c + d * SCALE; }")
        self.assertIn("attrib[3]", self.compile("-DSCALE=2.0", "b.vert").stdout)
        text = self.compile("-DSCALE=gl_FrontMaterial.diffuse", "b.vert").stdout
        self.assertNotIn("attrib[3]", text)
        self.assertEqual(len(set(re.findall(r"attrib\[\d+\]", text))), 4)

    def test_a_chip_adds_native_counts(self):
        self.write("b.frag", "void main() { gl_FragColor = vec4(sin(gl_Color.x)); }")
        self.assertNotIn("native", self.compile("--stats", "b.frag").stdout)
        line = self.compile("--stats", "--profile", "r300", "b.frag").stdout
        counts = {name: int(count) for name, count in re.findall(r"(\w+)=(\d+)", line)}
        self.assertGreater(counts["native_instructions"], counts["instructions"])
        self.compile("--profile", "r300", "-o", ".", "b.frag")
        stage = json.loads(self.read("b.json"))["fragment"]
        self.assertEqual(stage["usage"]["instructions"], counts["instructions"])
        self.assertEqual(stage["native_usage"]["instructions"], counts["native_instructions"])

    def test_a_stage_that_fails_leaves_no_file_of_the_other(self):
        self.write("b.frag", "void main() { gl_FragColor = dFdx(gl_Color); }")
        self.compile("-o", "out", "a.vert", "b.frag", status=1)
        self.assertFalse((self.folder / "out").exists())

    def test_a_file_that_cannot_be_written_takes_the_others_with_it(self):
        self.write("out/a.json/in the way", "")
        self.compile("-o", "out", "a.vert", "a.frag", status=2)
        self.assertEqual(self.files_in("out"), ["a.json"])

    def test_the_longest_name_can_be_written(self):
        stem = "n" * (os.pathconf(self.folder, "PC_NAME_MAX") - len(".json"))
        self.compile("-o", "out", self.write(f"{stem}.fs", FRAGMENT), "a.vert")
        self.assertEqual(self.files_in("out"), [f"{stem}.fp", f"{stem}.json", f"{stem}.vp"])
        result = self.compile("-o", "over", self.write(f"{stem}n.fs", FRAGMENT), "a.vert", status=2)
        self.assertIn("n.json: File name too long", result.stderr)
        self.assertEqual(self.files_in("over"), [])

    def test_the_draft_of_a_killed_process_is_not_in_the_way(self):
        self.execute("sh", "-c", 'mkdir out; echo old >out/.arbsl-$$-0; exec "$0" "$@"', ARBSL,
                     "compile", "-o", "out", "a.vert", ARBSL_THREADS="1")
        draft, *written = self.files_in("out")
        self.assertEqual((self.read(f"out/{draft}"), written), ("old\n", ["a.json", "a.vp"]))

    def test_a_source_is_not_overwritten(self):
        self.write("own/a.fp", FRAGMENT)
        result = self.compile("--stage", "fragment", "-o", "./own", "a.vert", "own/a.fp", status=2)
        self.assertIn("own/a.fp: error: the output './own/a.fp' would overwrite it", result.stderr)
        self.assertEqual((self.files_in("own"), self.read("own/a.fp")), (["a.fp"], FRAGMENT))

    def test_a_full_disk_leaves_no_partial_file(self):
        self.arbsl_with_little_room("compile", "--target=c", "-o", "out", "a.vert", status=2)
        self.assertEqual(self.files_in("out"), [])

    def test_a_failed_program_does_not_stop_the_others(self):
        self.write("bad.shader_test", shader_test(fragment=BROKEN))
        self.write("good.shader_test", shader_test())
        self.compile("-o", "out", "bad.shader_test", "good.shader_test", status=1)
        self.assertEqual(self.files_in("out"), ["good.fp", "good.json", "good.vp"])
        printed = self.compile("bad.shader_test", "good.shader_test", status=1).stdout
        self.assertTrue(printed.startswith("# good.shader_test\n!!ARBvp1.0\n"), printed)

    def test_threads_keep_the_order_of_the_files(self):
        names = [self.write(f"{n}.shader_test", shader_test() if n % 3 else
                            shader_test(fragment=BROKEN)) for n in range(150)]
        alone, together = (self.compile(*names, status=1, ARBSL_THREADS=n) for n in "14")
        self.assertEqual(together.stdout.count("!!ARBfp1.0"), 100)
        self.assertEqual((together.stdout, together.stderr), (alone.stdout, alone.stderr))


class Messages(CommandTest):
    def test_the_caret_follows_tabs(self):
        lines = self.compile(self.write("b.frag", BROKEN), status=1).stderr.splitlines()
        self.assertRegex(lines[0], r"^b.frag:3:17: error: .*'colour'")
        self.assertEqual(lines[1:], ["\tgl_FragColor = colour;", "\t               ^"])

    def test_the_caret_counts_characters(self):
        source = "/* größer */ float x = y;"
        lines = self.compile(self.write("b.frag", source), status=1).stderr.splitlines()
        self.assertEqual(lines[1:], [source, " " * source.index("y") + "^"])

    def test_a_long_line_is_cut_around_the_caret(self):
        source = " " * 5000 + "float x = y;" + " " * 5000 + "// end"
        _, excerpt, caret = self.compile(self.write("b.frag", source), status=1).stderr.splitlines()
        self.assertLess(len(excerpt), 300)
        self.assertEqual(excerpt[caret.index("^")], "y")

    def test_lines_count_from_the_top_of_a_shader_test(self):
        text = shader_test(fragment=BROKEN)
        line = text[:text.index("colour")].count("\n") + 1
        result = self.compile(self.write("b.shader_test", text), status=1)
        self.assertIn(f"b.shader_test:{line}:17: error:", result.stderr)

    def test_the_errors_of_every_file_show(self):
        self.write("b.vert", "float x = y;\nfloat z = w;\n")
        result = self.compile("b.vert", self.write("b.frag", BROKEN), status=1)
        self.assertEqual(re.findall(r"^(\S+): error", result.stderr, re.MULTILINE),
                         ["b.vert:1:11", "b.vert:2:11", "b.frag:3:17"])

    def test_what_arb_lacks_is_placed(self):
        self.write("b.frag", "void main()\n{\n    gl_FragColor = dFdx(gl_Color);\n}\n")
        self.assertRegex(self.compile("b.frag", status=1).stderr, r"\Ab.frag:3:\d+: error: ")

    def test_a_shader_test_needs_glsl_that_we_know(self):
        self.write("empty.shader_test", "[require]\nGLSL >= 1.10\n")
        self.assertIn("no [vertex shader]", self.compile("empty.shader_test", status=1).stderr)
        self.write("gs.shader_test", "\n[geometry shader]\n" + shader_test())
        self.assertIn("gs.shader_test:2:1: error", self.compile("gs.shader_test", status=1).stderr)


class Options(CommandTest):
    def test_check_does_not_link(self):
        self.write("part.frag", "float half_of(float x) { return x / 2.0; }")
        result = self.compile("--check", "part.frag", "a.frag", "a.frag")
        self.assertEqual(result.stdout + result.stderr, "")
        self.assertIn("main", self.compile("part.frag", status=1).stderr)
        self.compile("--check", self.write("b.frag", BROKEN), status=1)

    def test_define(self):
        self.write("b.frag", "#if ON\nvoid main() { gl_FragColor = vec4(LEVEL); }\n#endif\n")
        self.assertIn("0.625", self.compile("-DON", "-D", "LEVEL=0.625", "b.frag").stdout)

    def test_std_yields_to_version(self):
        converts = "float x = 1;\n"
        self.compile("--check", self.write("b.frag", converts), status=1)
        self.compile("--check", "--std", "120", "b.frag")
        self.write("b.frag", "#version 110\n" + converts)
        self.compile("--check", "--std", "120", "b.frag", status=1)

    def test_require_sets_the_language(self):
        fragment = "float x = 1;\n" + FRAGMENT
        self.compile(self.write("b.shader_test", shader_test(fragment=fragment, version="1.20")))

    def test_stage(self):
        printed = self.compile("--stage", "fragment", "a.vert", self.write("b.txt", FRAGMENT))
        self.assertEqual(printed.stdout, self.compile("a.vert", "a.frag").stdout)

    def test_profile_names_the_limit(self):
        self.write("b.frag", LOOP)
        self.compile("--profile", "r400", "--uniform", "turns=60", "b.frag")
        result = self.compile("--profile", "minimum", "--uniform", "turns=60", "b.frag", status=1)
        self.assertIn("instructions", result.stderr)

    def test_uniform_bounds_a_loop(self):
        self.assertIn("b.frag:5:", self.compile(self.write("b.frag", LOOP), status=1).stderr)
        self.assertEqual(self.compile("--uniform", "turns=7", "b.frag").stdout.count("COS "), 7)

    def test_a_bound_that_is_not_given_is_not_taken_as_zero(self):
        scaled = LOOP.replace("vec4(x)", "vec4(x * gain[2].y)")
        self.write("b.frag", "uniform vec2 gain[3];\n" + scaled)
        result = self.compile("--uniform", "gain[1]=1,2,3,4", "b.frag", status=1)
        self.assertIn("'turns'", result.stderr)

    def test_uniform_gives_a_sampler_its_unit(self):
        self.assertIn("texture[0]", self.compile("a.vert", "a.frag").stdout)
        self.assertIn("texture[5]", self.compile("--uniform=image=5", "a.vert", "a.frag").stdout)

    def test_uniform_that_is_not_there(self):
        result = self.compile("--uniform", "imago=5", "a.vert", "a.frag")
        self.assertIn("warning: there is no active uniform 'imago'", result.stderr)

    def test_no_precompute(self):
        self.write("b.frag", "uniform float x; void main() { gl_FragColor = gl_Color * cos(x); }")
        self.assertNotIn("COS ", self.compile("b.frag").stdout)
        self.assertIn("COS ", self.compile("--no-precompute", "b.frag").stdout)
