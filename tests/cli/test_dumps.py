"""ARBSL_DEBUG, ARBSL_DUMP_PATH and ARBSL_READ_PATH."""

import os
import re
import shutil

from support import ARBSL, SOURCE, CommandTest

PROGRAM = ("a.vert", "a.frag")


class Dumps(CommandTest):
    def test_each_dump_goes_to_standard_error(self):
        plain = self.compile(*PROGRAM).stdout
        for flag in "source", "ast", "tree", "ssa", "asm":
            with self.subTest(flag):
                result = self.compile(*PROGRAM, ARBSL_DEBUG=f"validate,{flag}")
                self.assertEqual(result.stdout, plain)
                self.assertEqual(set(re.findall(r"^---- (.*) ----$", result.stderr, re.MULTILINE)),
                                 {f"vertex {flag}", f"fragment {flag}"})

    def test_stats(self):
        self.assertEqual(self.compile(*PROGRAM, ARBSL_DEBUG="stats").stderr,
                         self.compile("--stats", *PROGRAM).stdout)

    def test_the_manual_has_each_flag_of_the_help(self):
        flags = re.findall(r"^  (\w+)", self.compile(*PROGRAM, ARBSL_DEBUG="help").stderr, re.M)
        self.assertIn("passes", flags)
        manual = (SOURCE / "docs/environment.rst").read_text()
        self.assertEqual([flag for flag in flags if f"``{flag}``" not in manual], [])

    def test_an_unknown_flag_is_named(self):
        self.assertIn("'asp'", self.compile(*PROGRAM, ARBSL_DEBUG="asp").stderr)

    def test_a_dumped_program_compiles_to_the_same_text(self):
        plain = self.compile(*PROGRAM, ARBSL_DUMP_PATH="dump").stdout
        [dumped] = self.folder.glob("dump/*.shader_test")
        self.assertEqual(self.compile(dumped).stdout, plain)

    def test_edited_dumps_replace_the_source(self):
        for suffix in "vert", "shader_test":
            with self.subTest(suffix):
                self.compile(*PROGRAM, ARBSL_DUMP_PATH=suffix)
                [dumped] = self.folder.glob(f"{suffix}/*.{suffix}")
                dumped.write_text(dumped.read_text().replace("0.375", "0.625"))
                result = self.compile(*PROGRAM, ARBSL_DUMP_PATH=suffix, ARBSL_READ_PATH=suffix)
                self.assertIn("0.625", result.stdout)
                self.assertIn(dumped.name, result.stderr)

    def test_a_folder_that_cannot_be_made_costs_only_a_message(self):
        result = self.compile(*PROGRAM, ARBSL_DUMP_PATH="a.vert/dump")
        self.assertIn("ARBSL_DUMP_PATH", result.stderr)
        self.assertIn("!!ARBfp1.0", result.stdout)

    def test_a_privileged_process_ignores_the_variables(self):
        """Setgid counts as setuid does, and leaves the folder within the process's reach."""
        groups = set(os.getgroups() if os.geteuid() else [1, 2]) - {os.getgid()}
        if not groups or os.statvfs(self.folder).f_flag & os.ST_NOSUID:
            self.skipTest("a setgid program takes a second group, and a file system that allows it")
        plain = self.compile(*PROGRAM, ARBSL_DUMP_PATH="edited").stdout
        [dumped] = self.folder.glob("edited/*.vert")
        dumped.write_text(dumped.read_text().replace("0.375", "0.625"))
        command = shutil.copy(ARBSL, self.folder)
        os.chown(command, -1, min(groups))

        for mode, obeys in (0o2710, False), (0o700, True):
            os.chmod(command, mode)
            result = self.execute(command, "compile", *PROGRAM, ARBSL_DEBUG="asm",
                                  ARBSL_DUMP_PATH="dump", ARBSL_READ_PATH="edited")
            self.assertEqual(result.stdout != plain, obeys)
            self.assertEqual(bool(result.stderr), obeys)
            self.assertEqual((self.folder / "dump").exists(), obeys)
