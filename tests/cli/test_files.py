"""Files as editors save them."""

import json
import re
import unittest

from support import BROKEN, EDITORS, FRAGMENT, HAS_RENDER, VERTEX, CommandTest, shader_test


class Files(CommandTest):
    def check_editors(self, name, text, status):
        def outcome(contents):
            result = self.compile("a.vert", self.write(name, contents), status=status)
            return result.stdout, result.stderr.splitlines()[:1]

        expected = outcome(text)
        for editor, save in EDITORS.items():
            with self.subTest(editor):
                self.assertEqual(outcome(save(text)), expected)

    def test_a_shader_gives_the_same_program(self):
        self.check_editors("b.frag", "#version 120\n#define UNUSED 1\n" + FRAGMENT, 0)

    def test_a_shader_test_gives_the_same_program(self):
        text = shader_test(fragment="float x = 1;\n" + FRAGMENT, version="1.20")
        self.check_editors("b.shader_test", text, 0)

    def test_an_error_keeps_its_place(self):
        self.check_editors("b.frag", BROKEN, 1)
        self.check_editors("b.shader_test", shader_test(fragment=BROKEN), 1)

    @unittest.skipUnless(HAS_RENDER, "this build lacks libpng")
    def test_a_shadertoy_gives_the_same_picture(self):
        def picture(contents):
            self.arbsl("render", self.write("b.frag", contents), "-o", "b.png", ARBSL_SW="interp")
            return (self.folder / "b.png").read_bytes()

        text = ("#version 300 es\n// A ramp.\n#define RAMP(p) \\\n (p / iResolution.xy)\n"
                "void mainImage(out vec4 c, vec2 p)\n{\n"
                "    c = vec4(RAMP(p), float(__LINE__) / 8.0, 1);\n}\n")
        expected = picture(text)
        for editor, save in EDITORS.items():
            with self.subTest(editor):
                self.assertEqual(picture(save(text).replace(b"\\ \t", b"\\")), expected)

    def test_utf16_is_named_as_the_cause(self):
        for name, text in ("b.frag", FRAGMENT), ("b.shader_test", shader_test()):
            result = self.compile(self.write(name, text.encode("utf-16")), status=1)
            self.assertEqual(result.stderr.count("error"), 1)
            self.assertIn("is in UTF-16", result.stderr)

    def test_each_suffix_tells_its_stage(self):
        expected = self.compile("a.vert", "a.frag").stdout
        for vertex, fragment in ("vs", "fs"), ("vsh", "fsh"), ("vert.glsl", "fs.glsl"):
            names = self.write(f"b.{vertex}", VERTEX), self.write(f"b.{fragment}", FRAGMENT)
            self.assertEqual(self.compile(*names).stdout, expected)
        self.assertIn("--stage", self.compile(self.write("b.glsl", FRAGMENT), status=2).stderr)
        self.assertEqual(self.compile("--stage", "fragment", "a.vert", "b.glsl").stdout, expected)

    def test_names_with_spaces_and_capitals(self):
        self.compile("-o", "out", "a.vert", self.write("My Shaders/SKY.FRAG", FRAGMENT))
        self.compile("-o", "out", self.write("My Shaders/night sky.v2.shader_test", shader_test()))
        self.assertIn("night sky.v2.fp", self.files_in("out"))

    def test_an_awkward_path_breaks_no_output(self):
        folder = 'ünï "q" \\ */ ??/ %s\nEND'
        fragment = "void main() { while (gl_FragColor.x < gl_FragCoord.x) gl_FragColor++; }"
        for target, *options in [["nv"], ["hlsl9", "--line-directives"], ["hlsl11"], ["c"]]:
            outputs = []
            for place in "plain", folder:
                names = [self.write(f"{place}/{name}.shader_test", shader_test(fragment=fragment))
                         for name in "ab"]
                text = self.compile("--target", target, *options, *names).stdout
                self.compile("--target", target, *options, "-o", "out", *names)
                # A path may only be in a comment or a #line, which it must not leave.
                outputs.append([line for line in text.splitlines()
                                if not re.fullmatch(r'(#|//) .*[^\\]|#line \d+ "[^"\\]*"', line)])
                outputs.append(json.loads(self.read("out/a.json")))
            self.assertEqual(outputs[:2], outputs[2:], target)

    def test_a_name_in_a_heading_is_escaped(self):
        names = self.write("b.shader_test", shader_test()), self.write("é\n\\", FRAGMENT)
        text = self.compile("--target", "c", "--stage", "fragment", *names).stdout
        self.assertIn("\n// %C3%A9%0A%5C\n#include", text)

    def test_an_empty_file_is_an_error(self):
        self.assertIn("b.frag:1:1: error", self.compile(self.write("b.frag", ""), status=1).stderr)

    def test_a_folder_is_no_file(self):
        (self.folder / "b.frag").mkdir()
        self.assertIn("b.frag: Is a directory", self.compile("b.frag", status=2).stderr)
