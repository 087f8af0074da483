"""Any shader gets an answer within 1 GiB and a 256 KB stack. time_limits.py shows how soon."""

import re
import unittest

from confined import BACK_ENDS, IS_SANITIZED, run_confined
from extremes import HUGE, LONG, REFUSED
from support import CommandTest


class Limits(CommandTest):
    def answer(self, back_end, source):
        """The messages; none for a success."""
        result = run_confined(back_end, source, self.folder)
        result.stderr = re.sub(r".*warning: the sampler 's' has no texture.*\n", "", result.stderr)
        self.assertEqual(result.returncode, int(bool(result.stderr)), result.stderr[:1000])
        self.assertRegex(result.stderr, r"\A(\Z|big\.frag)")
        self.assertNotRegex(result.stderr, "Sanitizer|out of memory|internal error")
        return result.stderr

    def test_the_front_end_names_its_limit(self):
        for name, (source, message) in REFUSED.items():
            with self.subTest(name):
                self.assertIn(message, self.answer(BACK_ENDS[0], source))

    def test_unrolling_names_its_limit(self):
        self.assertIn("limit of 16000", self.answer(BACK_ENDS[0], HUGE["five loops of 1000"]))

    @unittest.skipIf(IS_SANITIZED, "it is about memory")
    def test_work_and_result_share_their_limit(self):
        source = LONG["cases that fall through"](105000)
        self.assertIn("limit of 512 MB", self.answer(["compile", "--target", "c"], source))

    def test_comments_without_an_end(self):
        for back_end in BACK_ENDS:
            self.assertIn("has no end", self.answer(back_end, "/* " * 400000))

    def check_every_back_end(self, name, source):
        for back_end in BACK_ENDS:
            with self.subTest(name, back_end=back_end):
                self.assertRegex(self.answer(back_end, source), r"\A\Z|limit|loop|registers")

    def test_huge_shaders(self):
        for name, source in HUGE.items():
            if not (IS_SANITIZED and len(source) > 20000):
                self.check_every_back_end(name, source)

    def test_long_shaders(self):
        for name, write in list(LONG.items())[::4 if IS_SANITIZED else 1]:
            self.check_every_back_end(name, write(300))
