"""The DLL as a user meets it: its imports, its settings, and drivers that it cannot serve."""

import subprocess
import tempfile
import unittest
from pathlib import Path

import wine
from imports import beyond_xp

SHADED, CLEARED = "pixel 0 0 255", "pixel 255 0 0"
FALLBACK = "fragment stage runs on the CPU"


class Imports(unittest.TestCase):
    def test_xp_has_all_that_is_shipped(self):
        for name in "opengl32.dll", "arbsl.exe", "library/libarbsl-0.dll":
            self.assertEqual(beyond_xp(wine.BUILT / "x86" / name), [], name)

    def test_later_functions_are_found(self):
        source = """#include <windows.h>
            #include <dwmapi.h>
            int main(int count, char **words) {
                return GetTickCount64() + DwmFlush() + strcpy_s(*words, count, "");
            }"""
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["i686-w64-mingw32-gcc-win32", "-xc", "-", "-ldwmapi",
                            "-Wl,--subsystem,console:6.0"], input=source, text=True, cwd=folder,
                           check=True)
            self.assertRegex("\n".join(beyond_xp(Path(folder, "a.exe"))),
                             r"(?s)DwmFlush.*GetTickCount64.*strcpy_s.*subsystem \(6, 0\)")


class Settings:
    def setUp(self):
        self.program = self.enterContext(
            wine.installed(self.architecture, wine.test_program(self.architecture, "describe")))
        self.folder = self.program.parent
        self.elsewhere = self.folder / "elsewhere"
        self.elsewhere.mkdir()

    def describe(self, **variables):
        succeeded, text = wine.run(self.architecture, self.program, folder=self.elsewhere,
                                   **variables)
        self.assertTrue(succeeded, text)
        return text

    def write_settings(self, text, encoding="utf-8"):
        (self.folder / "arbsl.ini").write_text(text, encoding, newline="\r\n")

    def test_the_shipped_file_changes_nothing(self):
        self.write_settings((wine.BUILT / self.architecture / "arbsl.ini").read_text())
        self.assertRegex(self.describe(), rf"\Aversion 2\.1 arbsl.*\n{SHADED}\nextensions .*\n\Z")
        self.assertEqual(len(list(self.folder.rglob("*"))), 4)

    def test_log_from_the_environment(self):
        self.assertNotIn(FALLBACK, self.describe(ARBSL_DEBUG="fallback", ARBSL_LOG="журнал.txt"))
        self.assertIn(FALLBACK, (self.elsewhere / "журнал.txt").read_text())

    def test_log_from_the_file_in_notepads_encodings(self):
        for encoding in "utf-8", "utf-8-sig", "utf-16", "cp1252":
            name = f"größe {encoding}.log"
            self.write_settings(f"ARBSL_LOG = {name}\n; ARBSL_BACKEND=arb\nARBSL_DEBUG=fallback",
                                encoding)
            self.assertIn(SHADED, self.describe())
            self.assertIn(FALLBACK, (self.folder / name).read_text())

    def test_the_environment_wins(self):
        self.write_settings("ARBSL_BACKEND=arb\n")
        self.assertIn(CLEARED, self.describe())
        self.assertIn(SHADED, self.describe(ARBSL_BACKEND="sw"))

    def test_nonsense_in_the_file(self):
        self.write_settings(f"[arbsl]\n=\nARBSL_\nARBSL_THREADS=many\n{'x' * 99999}\nARBSL_LOG=?/?")
        self.assertIn(SHADED, self.describe(ARBSL_DEBUG="fallback"))

    def test_a_driver_without_arb_programs_is_left_alone(self):
        for lacking in "GL_ARB_fragment_program", "GL_ARB_fragment_program GL_ARB_vertex_program":
            text = self.describe(OLDGL_WITHOUT=lacking, ARBSL_LOG="log")
            self.assertIn(CLEARED, text)
            self.assertEqual(text, self.describe(OLDGL_WITHOUT=lacking,
                                                 WINEDLLOVERRIDES="opengl32=b"))
            self.assertIn("the driver lacks ARB vertex or fragment programs",
                          (self.elsewhere / "log").read_text())
            (self.elsewhere / "log").unlink()


class SettingsX86(Settings, unittest.TestCase):
    architecture = "x86"


class SettingsX64(Settings, unittest.TestCase):
    architecture = "x64"
