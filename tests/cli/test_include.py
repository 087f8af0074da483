"""#include and -I."""

import os
import re

from support import EDITORS, CommandTest, shader_test

MAIN = "void main() { gl_FragColor = gl_FragCoord * level(); }\n"


def level(value):
    return f"float level()\n{{\n    return {value};\n}}\n"


class Include(CommandTest):
    def output(self, head, *options):
        result = self.compile(self.write("src/b.frag", head + "\n" + MAIN), *options)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def check(self, head, value, *options):
        self.assertEqual(self.output(head, *options), self.output(level(value)))

    def fault(self, head, *options):
        return self.compile(self.write("b.frag", head + "\n" + MAIN), *options, status=1).stderr

    def test_the_order_of_the_search(self):
        for folder, value in ("src", 0.25), ("one", 0.375), ("two", 0.625), (".", 0.75):
            self.write(f"{folder}/l.glsl", level(value))
        self.write("two/only.glsl", '#include "l.glsl"')
        self.write("src/deep/er.glsl", '#include "../l.glsl"')
        (self.folder / "one/only.glsl").mkdir()
        for path, value in {'"l.glsl"': 0.25, "<l.glsl>": 0.375, '"only.glsl"': 0.625,
                            "<deep//er.glsl> // why": 0.25, '"deep\\er.glsl"': 0.25,
                            '"/l.glsl"': 0.375, f'"{self.folder}/l.glsl"': 0.75}.items():
            with self.subTest(path):
                self.check(f"#include {path}", value, "-Ione", "-I", "two")

    def test_the_extensions_are_taken_anywhere(self):
        for name in "GL_GOOGLE_include_directive", "GL_ARB_shading_language_include":
            line = f"#extension {name} : require\n"
            self.write("src/l.glsl", line + level(0.25))
            self.check(f'#version 120\n{line}float x;\n#if {name}\n#include "l.glsl"\n#endif', 0.25)

    def test_a_disabled_group_includes_nothing(self):
        self.check('#if 0\n#include "absent"\n#include it\'s\n#endif\n/*\n#include "absent" */'
                   + level(0.25), 0.25)

    def test_guards_and_once(self):
        self.write("src/x.glsl", '#ifndef X\n#define X\n#include "y.glsl"\nfloat x;\n#endif')
        self.write("src/y.glsl", '#pragma once\n#include "x.glsl"\n' + level(0.25))
        (self.folder / "src/link.glsl").symlink_to("y.glsl")
        paths = "x.glsl", "y.glsl", "../src/./y.glsl", "link.glsl", "x.glsl", "b.frag"
        self.check("#pragma once\n" + "".join(f'#include "{path}"\n' for path in paths), 0.25)

    def test_files_as_editors_save_them(self):
        for editor, save in EDITORS.items():
            with self.subTest(editor):
                self.write("src/l.glsl", save("#if 1\n" + level(0.25) + "#endif // end\n"))
                self.write("src/ü ber.glsl", save('#include "l.glsl"\n'))
                self.check('#include "ü ber.glsl"', 0.25)

    def test_es_300_joins_the_lines_of_an_included_file(self):
        self.write("l.glsl", "const highp float le\\\nvel = 0.375;")
        self.write("b.frag", '#version 300 es\n#include "l.glsl"\nout highp vec4 c;\n'
                             "void main() { c = vec4(level); }")
        self.assertIn("0.375", self.compile("b.frag").stdout)

    def test_each_message_has_its_file_and_line(self):
        self.write("lib/inner.glsl", "\n#define BAD (1.0 + true)\nfloat i = j;\n#line 90\n")
        self.write("lib/outer.glsl", '#include "inner.glsl"\n\n\nfloat k = BAD;\nfloat m = 1.0 +')
        printed = self.fault('\n#include "lib/outer.glsl"\ntrue;\nfloat o = p;\n' + level(0.25))
        self.assertEqual(re.findall(r"^(\S+): error", printed, re.MULTILINE),
                         ["lib/inner.glsl:3:11", "lib/outer.glsl:4:11", "lib/outer.glsl:5:15",
                          "b.frag:4:11"])
        self.assertIn("\nfloat i = j;\n", printed)

    def test_later_steps_know_the_file_too(self):
        self.write("l.glsl", "\n" * 20000 + level("dFdx(gl_Color.x)"))
        self.assertIn("l.glsl:20003:12: error", self.fault('#include "l.glsl"'))
        text = self.compile("b.frag", "--target=hlsl11", "--line-directives").stdout
        self.assertRegex(text, r'(?s)#line 20003 "l.glsl".*#line 2 "b.frag"')

    def test_line_numbers_belong_to_each_file(self):
        self.write("src/l.glsl", "\n\nconst int inner = __LINE__;")
        self.check('#include "l.glsl"\nconst int outer = __LINE__;'
                   + level("float(10 * inner + outer)"), 32.0)

    def test_faults(self):
        self.write("one.glsl", '#include "two.glsl"')
        self.write("two.glsl", '#include "one.glsl"')
        self.write("fat.glsl", " " * 1500000 + '\n#include "fat.glsl"')
        self.write("big.glsl", " " * 1500000)
        self.write("open.glsl", "#if 1\n")
        self.write("shut.glsl", "#endif\n")
        self.write("comment.glsl", "/*")
        self.write("wide.glsl", level(0.25).encode("utf-16"))
        os.mkfifo(self.folder / "pipe")
        for n in range(70):
            self.write(f"deep{n}", f'#include "deep{n + 1}"')
            self.write(f"twice{n}", f'#include "twice{n + 1}"\n' * 2 * (n < 40))
        for head, message in {
            '\n#include "absent"': "b.frag:2:10: error: cannot include 'absent': there is no such",
            '#include "pipe"': "cannot include 'pipe'",
            "#include one.glsl": '"FILE" or <FILE>',
            '#include "one.glsl': '"FILE" or <FILE>',
            "#include": '"FILE" or <FILE>',
            '#include "big.glsl" x': "expected the end of the line",
            '#include "one.glsl"': "'one.glsl' includes itself",
            '#include "fat.glsl"': "'fat.glsl' includes itself",
            '#include "big.glsl"\n' * 3: "b.frag:3:10: error: with 'big.glsl' the source is longer",
            '#include "deep0"': "deeper than the limit of 64",
            '#include "twice0"': "the limit of 10000 #include",
            '#include "open.glsl"\n#endif': "open.glsl:1:2: error: this conditional has no #endif",
            '#if 1\n#include "shut.glsl"': "shut.glsl:1:2: error: #endif without #if",
            '#include "comment.glsl"\n*/': "comment.glsl:1:1: error: this comment has no end",
            '#include "wide.glsl"': "'wide.glsl' is in UTF-16",
        }.items():
            with self.subTest(head):
                self.assertIn(message, self.fault(head))

    def test_an_included_file_is_not_overwritten(self):
        self.write("src/b.fp", level(0.25))
        self.write("src/b.frag", '#include "b.fp"\n' + MAIN)
        self.assertIn("would overwrite", self.compile("src/b.frag", "-o", "src", status=2).stderr)
        self.assertEqual(self.read("src/b.fp"), level(0.25))

    def test_a_shader_test_includes_too(self):
        self.write("src/l.glsl", level(0.625))
        self.write("src/b.shader_test", shader_test(fragment='#include "l.glsl"\n' + MAIN))
        self.assertIn("0.625", self.compile("src/b.shader_test").stdout)

    def test_dumps_stand_alone_and_can_be_edited(self):
        self.write("src/l.glsl", "#pragma once\n" + level("0.375 * SCALE") + "// \0 end")
        self.write("src/b.frag", "#version 120\n#extension GL_GOOGLE_include_directive : require\n"
                   + '#include "l.glsl"\n' * 2 + MAIN)
        command = "src/b.frag", "-DSCALE=1"
        plain = self.compile(*command, ARBSL_DUMP_PATH="dump").stdout
        for suffix in "shader_test", "frag":
            [dumped] = self.folder.glob(f"dump/*.{suffix}")
            self.assertNotIn("include", dumped.read_text())
            self.assertEqual(self.compile(dumped).stdout, plain)
            dumped.write_text(dumped.read_text().replace("0.375", "0.625"))
            self.assertIn("0.625", self.compile(*command, ARBSL_READ_PATH="dump").stdout)
        self.write("src/l.glsl", "#pragma once\n" + level(0.875))
        self.assertIn("0.875", self.compile(*command, ARBSL_READ_PATH="dump").stdout)
