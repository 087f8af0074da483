"""The manual's examples, run against the installed tree.

A code block whose first line is a comment with a file's name is that file. In a `console` block,
each line that starts with "$ " is run, and must print what follows it, where "..." stands for any
text.
"""

import doctest
import os
import re
import textwrap
import unittest

import test_installed
from support import OLDGL, SOURCE

BLOCK = re.compile(r"^\.\. code:: (\w+)\n\n((?:\n|   .*\n)+)", re.MULTILINE)
FILE_NAME = re.compile(r"(?://|/\*) (\w+\.\w+)\b")
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK = re.compile(r"<([^<>\s]+)>`_")

SANITIZER_LINK_WARNING = re.compile(r"^.*/libasan\.so.*: warning: .*\n", re.MULTILINE)


class Manual(test_installed.InstalledTest):
    def run_commands(self, block):
        for command, expected in COMMAND.findall(block):
            printed = self.execute(
                OLDGL, "bash", "-c", f"exec 2>&1; {command}", status=int(": error: " in expected),
                PATH=f"{self.command.parent}:{os.environ['PATH']}",
                LD_LIBRARY_PATH=str(self.libraries), PKG_CONFIG_PATH=str(self.description.parent),
                PKG_CONFIG_SYSROOT_DIR=str(self.folder / "root"),
                XDG_CACHE_HOME=str(self.folder)).stdout
            printed = SANITIZER_LINK_WARNING.sub("", printed)
            self.assertTrue(
                doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS),
                f"$ {command}\n{printed}")

    def run_page(self, text):
        for language, indented in BLOCK.findall(text):
            block = textwrap.dedent(indented).rstrip() + "\n"
            if language == "console":
                self.run_commands(block)
            elif name := FILE_NAME.match(block):
                self.write(name[1], block)
                self.assertTrue(re.search(rf"^   \$ .*{name[1]}", text, re.MULTILINE), name[1])
            else:
                self.assertNotIn("int main(", block, "a program needs a name, so that it is run")

    def test_each_page(self):
        pages = {path.name: path.read_text() for path in SOURCE.glob("docs/*.rst")}
        for name in "command", "environment", "layer", "library", "targets":
            self.assertIn(".. code:: console", pages[f"{name}.rst"])
        for name, text in pages.items():
            with self.subTest(name):
                self.run_page(text)


class Pages(unittest.TestCase):
    readme = (SOURCE / "README.rst").read_text()
    pages = [SOURCE / "README.rst", *SOURCE.glob("docs/*.rst")]

    def test_the_first_screen_has_both_commands_and_the_picture(self):
        screen = "\n".join(self.readme.splitlines()[:24])
        self.assertRegex(screen, r"(?s)GLSL compiler.*scripts/run .*scripts/test ")
        self.assertTrue((SOURCE / re.search(r"image:: (.*)", screen)[1]).is_file())

    def test_the_readme_lists_each_page(self):
        pages = {str(path.relative_to(SOURCE)) for path in SOURCE.glob("docs/*.rst")}
        self.assertEqual(pages - set(LINK.findall(self.readme)), set())

    def test_each_line_fits_in_100_columns(self):
        self.assertEqual([(page.name, line) for page in self.pages
                          for line in page.read_text().splitlines() if len(line) > 100], [])

    def test_each_link_leads_to_a_file(self):
        for page in self.pages:
            for link in LINK.findall(page.read_text()):
                self.assertTrue("://" in link or (page.parent / link).is_file(), (page, link))
