"""--help, --version and wrong usage."""

import re

from support import ARBSL, SOURCE, CommandTest, shader_test


class Usage(CommandTest):
    def test_version(self):
        self.assertRegex(self.arbsl("--version").stdout, r"\Aarbsl \d+\.\d+\.\d+\n\Z")

    def test_each_command_has_help_and_the_manual_and_the_man_page_have_each_option(self):
        manual = "".join(path.read_text() for path in SOURCE.glob("docs/*.rst"))
        man_page = (SOURCE / "docs/arbsl.1").read_text().replace("\\-", "-")
        commands = re.findall(r"^  ([a-z]+) +(?! |Not in)", self.arbsl("--help").stdout, re.M)
        self.assertLessEqual({"run", "compile", "info"}, set(commands))
        for command in commands:
            text = self.arbsl(command, "--help").stdout
            self.assertTrue(text.startswith(f"Usage: arbsl {command}"), text)
            for option in re.findall(r"^  (-[-\w]+)", text, re.MULTILINE):
                self.assertTrue(f"``{option}" in manual, option)
                self.assertTrue(re.search(rf"^\.B[IR]? {option}\b", man_page, re.MULTILINE), option)

    def test_wrong_usage_names_its_cause(self):
        self.write("a.txt", "")
        self.write("a.cg", "")
        self.write("one/b.shader_test", shader_test())
        self.write("two/b.shader_test", shader_test())
        cases = {
            "": "a command is missing",
            "frobnicate": "'frobnicate'",
            "--frobnicate": "--frobnicate",
            "run": "a program to run is missing",
            "info extra": "no arguments",
            "compile": "a file to compile is missing",
            "compile --frobnicate a.frag": "--frobnicate",
            "compile a.frag -o": "'-o'",
            "compile --target spirv a.frag": "'spirv'",
            "compile --profile voodoo a.frag": "'voodoo'",
            "compile --std 460 a.frag": "'460'",
            "compile --stage geometry a.txt": "'geometry'",
            "compile --uniform tint a.frag": "NAME=VALUE",
            "compile --uniform tint=1,2 a.vert a.frag": "vec4 'tint'",
            "compile --uniform image=0.5 a.vert a.frag": "sampler2D 'image'",
            "compile --check -o out a.frag": "--check",
            "compile --target c --stats a.frag": "--target c",
            "compile --target hlsl9 --profile r300 absent.frag": "--target hlsl9",
            "compile a.txt": "--stage",
            "compile a.cg": "reads no Cg",
            "compile -oglsl a.frag": "cgc's option",
            "compile --clip-planes 8 a.frag": "'8'",
            "compile --target c --fixed-function a.frag": "--target c",
            "compile absent.frag": "absent.frag: No such file",
            "compile -o a.txt/out a.vert a.frag": "a.txt/out",
            "compile -o out one/b.shader_test two/b.shader_test": "overwrite",
        }
        for arguments, cause in cases.items():
            with self.subTest(arguments):
                result = self.arbsl(*arguments.split(), status=2)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_cg_is_named_as_the_cause(self):
        self.write("a.cg", "float4 main(float4 c : COLOR) : COLOR { return c; }")
        result = self.compile("--stage", "fragment", "a.cg", status=1)
        self.assertTrue(result.stderr.startswith("a.cg: error: arbsl reads no Cg"), result.stderr)

    def test_a_dash_is_a_standard_stream(self):
        piped = 'cat a.frag | "$0" compile --stage fragment a.vert - -o -'
        self.assertEqual(self.execute("sh", "-c", piped, ARBSL).stdout,
                         self.compile("a.vert", "a.frag").stdout)
        self.execute("sh", "-c", '"$0" compile --stage fragment - -o . <a.frag', ARBSL)
        self.assertEqual(self.files_in("."), ["a.frag", "a.vert", "stdin.fp", "stdin.json"])

    def test_a_full_disk_is_not_a_success(self):
        result = self.execute("sh", "-c", '"$0" compile a.vert >/dev/full', ARBSL, status=2)
        self.assertIn("standard output", result.stderr)
