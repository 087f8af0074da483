"""Whatever befalls the cache or the C compiler changes nothing but speed."""

import os
import platform
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

from pictures import read_png
from support import ARBSL, CommandTest

SHADER = "void main() { gl_FragColor = vec4(floor(gl_FragCoord.xy), %d, 255) / 255.0; }"
CC = shutil.which("cc")
IS_X86 = platform.machine() in ("x86_64", "i686")
# Leaves the output's path in $output.
FIND_OUTPUT = 'for word; do [ "$last" = -o ] && output=$word; last=$word; done\n'
IGNORING_CHILDREN = ["env", "--ignore-signal=CHLD"]


class Cache(CommandTest):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "cache/arbsl"

    def render(self, blue=7, name="a", wrapper=(), **variables):
        """Checks the picture, and returns why the shader was interpreted, or "" if it was not."""
        self.write(f"{name}.frag", SHADER % blue)
        settings = {"ARBSL_SW": "native", "ARBSL_DEBUG": "fallback",
                    "XDG_CACHE_HOME": str(self.cache.parent)}
        result = self.execute(*wrapper, ARBSL, "render", f"{name}.frag", "-o", f"{name}.png",
                              "--size", "2x1", **settings | variables)
        self.assertEqual(read_png(self.folder / f"{name}.png"), [[(0, 0, blue), (1, 0, blue)]])
        return result.stderr.removeprefix("arbsl: the shader was interpreted: ").strip()

    def compiler(self, script):
        path = self.folder / self.write("my cc; exit", f"#!/bin/sh\n{FIND_OUTPUT}{script}\n")
        path.chmod(0o755)
        return str(path)

    def test_an_entry_is_private_and_needs_no_compiler(self):
        self.assertEqual(self.render(wrapper=["sh", "-c", 'umask 0; exec "$@"', "sh"]), "")
        [entry] = self.cache.iterdir()
        self.assertEqual([path.stat().st_mode & 0o77 for path in (self.cache, entry)], [0, 0])
        self.assertEqual(self.render(ARBSL_CC="absent"), "")
        self.assertEqual(self.render(8, ARBSL_CC="absent"), "the C compiler could not be started")

    def test_the_home_folder_stands_in(self):
        self.assertEqual(self.render(XDG_CACHE_HOME="relative", HOME=str(self.folder)), "")
        self.assertEqual(len(self.files_in(".cache/arbsl")), 1)

    def test_each_instruction_set_has_its_own_entry(self):
        with open("/proc/cpuinfo") as description:
            flags = set(description.read().split())
        for isa in "baseline", "avx2", "avx512":
            self.assertEqual(self.render(ARBSL_ISA=isa), "")
        self.assertEqual(len(self.files_in(self.cache)), 1 + len(flags & {"avx2", "avx512vl"}))

    def test_a_damaged_or_stale_entry_is_replaced(self):
        self.render(8)
        [other] = self.cache.iterdir()
        self.render()
        [entry] = set(self.cache.iterdir()) - {other}
        whole = entry.read_bytes()
        middle = len(whole) // 2
        for label, contents in {
            "empty": b"",
            "cut short": whole[:middle],
            "without its last byte": whole[:-1],
            "changed": whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1:],
            "another shader's": other.read_bytes(),
        }.items():
            with self.subTest(label):
                entry.write_bytes(contents)
                self.assertEqual(self.render(), "")
                self.assertEqual(entry.read_bytes(), whole)

    def test_what_others_may_write_is_not_loaded(self):
        self.render()
        next(self.cache.iterdir()).chmod(0o766)
        self.assertEqual(self.render(ARBSL_CC="false"), "the C compiler failed")
        self.cache.chmod(0o777)
        self.assertEqual(self.render(), "there is no private cache folder")

    def test_no_place_for_a_cache(self):
        for root in str(self.folder / "a.vert"), "":
            self.assertEqual(self.render(XDG_CACHE_HOME=root, HOME=""),
                             "there is no private cache folder")

    def test_a_read_only_cache_is_still_read(self):
        self.render()
        self.cache.chmod(0o500)
        # Root writes anywhere, for as long as it has the capability.
        wrapper = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
        self.assertEqual(self.render(wrapper=wrapper), "")
        self.assertEqual(self.render(8, wrapper=wrapper), "the cache folder cannot be written")

    def test_processes_write_one_entry_at_once(self):
        with ThreadPoolExecutor() as pool:
            self.assertEqual(list(pool.map(lambda name: self.render(name=name), "abcd")), [""] * 4)
        self.assertEqual(len(self.files_in(self.cache)), 1)
        self.assertEqual(self.render(ARBSL_CC="absent"), "")

    def test_the_oldest_entries_make_room(self):
        self.cache.mkdir(0o700, parents=True)
        names = ["0" * 16 + ".so.draft1", "1" * 16 + ".so", "2" * 16 + ".so", "not ours"]
        for age, name in enumerate(reversed(names)):
            with open(self.cache / name, "wb") as file:
                file.truncate(30 << 20)
            os.utime(self.cache / name, (1000 - age, 1000 - age))
        self.assertEqual(self.render(), "")
        self.assertEqual([(self.cache / name).exists() for name in names], [False] + [True] * 3)

    def test_a_compiler_that_goes_wrong(self):
        cut_short = f'{CC} "$@"; truncate -s 5000 "$output"; '
        for label, script in {
            "fails": "echo noise; echo noise >&2; exit 1",
            "finds the disk full": f'ulimit -f 1; exec {CC} "$@"',
            "writes nothing": "exit 0",
            "writes no library": 'yes | head -1000 >"$output"',
            "is killed": cut_short + "kill -KILL $$",
        }.items():
            # A program that ignores SIGCHLD hides the compiler's status.
            for wrapper in [], IGNORING_CHILDREN:
                with self.subTest(label, wrapper=wrapper):
                    why = self.render(wrapper=wrapper, ARBSL_CC=self.compiler(script))
                    self.assertRegex(why, "^the (C compiler|compiled code) [a-z ]+$")
                    self.assertEqual(self.files_in(self.cache), [])
        self.assertEqual(self.render(wrapper=IGNORING_CHILDREN), "")

    def test_the_compiler_gets_no_environment_and_no_files(self):
        script = f'env >environment; ls -l /proc/$$/fd >files; exec {CC} "$@"'
        path = os.environ.get("LD_LIBRARY_PATH", "/nowhere")
        self.assertEqual(self.render(ARBSL_CC=self.compiler(script), LD_LIBRARY_PATH=path,
                                     wrapper=["sh", "-c", 'exec "$@" 7<a.vert', "sh"]), "")
        self.assertNotRegex(self.read("environment"), "ARBSL|LD_|XDG")
        self.assertNotIn("a.vert", self.read("files"))

    def test_the_other_tiers_start_no_compiler(self):
        for tier in "interp", "jit", "auto":
            said = self.render(ARBSL_SW=tier, ARBSL_CC=self.compiler(">started"))
            self.assertEqual(bool(said), tier == "interp" or not IS_X86)
        self.assertFalse((self.folder / "started").exists())

    def test_a_busy_kernel(self):
        """On x86 it needs no compiler. Elsewhere the program may end before the compiler does."""
        self.write("a.frag", "void main() { gl_FragColor = sin(gl_FragCoord); }")
        os.mkfifo(self.folder / "gate")
        settings = {"ARBSL_SW": "auto", "XDG_CACHE_HOME": str(self.cache.parent),
                    "ARBSL_CC": self.compiler("read line <gate")}
        gate = os.open(self.folder / "gate", os.O_RDWR)
        self.addCleanup(os.close, gate)
        subprocess.run([ARBSL, "render", "a.frag", "-o", "/dev/null", "--size", "4096x2048"],
                       cwd=self.folder, env=os.environ | settings, check=True)
        if IS_X86:
            self.assertFalse(self.cache.exists())
        else:
            self.assertRegex(self.files_in(self.cache)[0], r"\.so\.\w{6}$")
