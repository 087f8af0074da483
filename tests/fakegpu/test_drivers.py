"""The layer on Mesa's real drivers. Meson names the build folder in ARBSL_BUILD."""

import os
import tempfile
import unittest
from pathlib import Path

from judged import CHIPS, DRAW, judge_each, run_judged, through_layer
from verdicts import random_programs

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ARBSL_BUILD", SOURCE / "build")).resolve()
ARBSL = BUILD / "src/cli/arbsl"


class DriverTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))


class Judge(DriverTest):
    """It must see each kind of fault, or its silence would mean nothing."""

    def fault(self, chip, **bodies):
        for suffix, body in bodies.items():
            (self.folder / f"a.{suffix}").write_text(f"!!ARB{suffix}1.0\n{body}\nEND\n")
        stem = self.folder / "a"
        return judge_each(BUILD, chip, [BUILD / "tests/fakegpu/load"], [stem])[stem].fault

    def test_a_good_program(self):
        for chip in CHIPS:
            self.assertEqual(self.fault(chip, fp="MOV result.color, fragment.color;"), "", chip)

    def test_too_long_once_expanded(self):
        sines = "TEMP t; MOV t, fragment.color;" + "SIN t, t.x;" * 40 + "MOV result.color, t;"
        self.assertEqual(self.fault("r300", fp=sines), "Too many ALU")
        self.assertEqual(self.fault("i915", fp=sines), "MESA: error")

    def test_swizzles_that_cost_indirections(self):
        lookups = "".join(f"TEX u, fragment.texcoord[{unit}].zwxy, texture[{unit}], 2D; "
                          "MAD t, t, t, u;" for unit in range(5))
        text = f"TEMP t, u; MOV t, fragment.color; {lookups} MOV result.color, t;"
        self.assertEqual(self.fault("i915", fp=text), "more than 4 indirections")

    def test_what_only_a_draw_shows(self):
        sets = [f"texcoord[{unit}]" for unit in range(8)]
        vertex = "".join(f"MOV result.{name}, vertex.position;" for name in ["position", *sets])
        sums = "".join(f"ADD t, t, fragment.{name};" for name in sets)
        fragment = f"TEMP t; MOV t, fragment.position; {sums} MOV result.color, t;"
        self.assertEqual(self.fault("r300", vp=vertex, fp=fragment), "unassigned")


class Layer(DriverTest):
    def test_each_chip_is_recognised(self):
        for chip, profile in CHIPS.items():
            status, log = run_judged(BUILD, chip, [ARBSL, "info"])
            self.assertEqual(status, 0, log)
            self.assertRegex(log, rf"\n +Chip +{profile}\n")

    def check_scenes(self, backend):
        for chip in CHIPS:
            with self.subTest(chip):
                status, log = run_judged(BUILD, chip, [
                    "env", f"ARBSL_BACKEND={backend}", "ARBSL_SW=interp", ARBSL, "run",
                    BUILD / "tests/fakegpu/scenes", "surfaceless"])
                self.assertEqual(status, 0, log[-4000:])
                scene, verdicts = "", set()
                for line in log.splitlines():
                    scene = line if line.isidentifier() else scene
                    if draw := DRAW.match(line):
                        verdicts.add("ok" if draw[3] == "ok" else f"{scene}: {draw[3]}")
                self.assertEqual(verdicts, {"ok"})

    def test_scenes(self):
        self.check_scenes("auto")

    def test_scenes_on_the_cpu(self):
        self.check_scenes("sw")

    def test_a_swizzle_that_the_driver_only_complains_of(self):
        programs = random_programs(self.folder, [483, 780])
        for path, result in through_layer(BUILD, "r400", programs).items():
            self.assertEqual(result.fault, "", path.stem)

    def test_a_scale_that_crashes_the_driver(self):
        for result in through_layer(BUILD, "r500", random_programs(self.folder, [134])).values():
            self.assertTrue(result.works_on_gpu, result.fault)

    def test_the_demo(self):
        programs = [self.folder / f"{name}.shader_test" for name in ("knot", "backdrop")]
        for path in programs:
            files = [("vertex", f"{path.stem}.vert"), ("fragment", f"{path.stem}.frag"),
                     ("fragment", "sky.frag")]
            path.write_text("".join(f"[{stage} shader]\n{(SOURCE / 'demo' / name).read_text()}"
                                    for stage, name in files))
        for chip in CHIPS:
            for path, result in through_layer(BUILD, chip, programs).items():
                self.assertEqual(result.fault, "", f"{path.stem} on {chip}")
