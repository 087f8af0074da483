"""Each public header compiles alone, as C and as C++."""

import subprocess
import unittest
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"


class Headers(unittest.TestCase):
    def check_all(self, *compiler):
        headers = sorted(INCLUDE.glob("arbsl/*.h"))
        self.assertTrue(headers)
        for header in headers:
            with self.subTest(header.name):
                flags = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only"]
                source = f"#include <arbsl/{header.name}>\n" * 2
                subprocess.run([*compiler, *flags, f"-I{INCLUDE}", "-"], input=source, text=True,
                               check=True)

    def test_c(self):
        self.check_all("cc", "-xc", "-std=c99")

    def test_cxx(self):
        self.check_all("c++", "-xc++", "-std=c++11")


if __name__ == "__main__":
    unittest.main()
