#!/usr/bin/env python3
"""Draw random programs with Mesa's GLSL and through the layer, and compare the pixels.

A program that differs is saved in the output folder under its seed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from generate import NEEDS_LOOPS, generate

BATCH = 50
SECONDS_FOR_A_BATCH = 600
# Softpipe compiles fastest. Each has faults of its own, so agreeing with either will do.
REFERENCES = [f"OLDGL_REFERENCE=1,GALLIUM_DRIVER={name}" for name in ("softpipe", "llvmpipe")]
WITHOUT_LOOPS = "ARBSL_BACKEND=arb"
FEW_RESOURCES = "OLDGL_CHIP="
NATIVE = "ARBSL_SW=native"
FAULTS = ("unlinked", "refused", "crashed")


def part_of(pictures: str, part: int) -> list[str]:
    """Empty if the driver crashed."""
    return pictures.split(",")[part:part + 1]


@dataclass
class Painter:
    build: Path
    is_quiet: bool = False
    split_count: int = 0  # of the programs drawn so far whose fragment stage took several passes

    def run(self, setting: str, files: list[Path]) -> list[str]:
        command = [self.build / "tests/driver/oldgl"]
        if setting not in REFERENCES:
            command += [self.build / "src/cli/arbsl", Path("run")]
        variables = dict(pair.split("=", 1) for pair in setting.split(","))
        defaults = {"GALLIUM_DRIVER": "softpipe", "XDG_CACHE_HOME": str(files[0].parent)}
        log = files[0].with_suffix(".log")
        if FEW_RESOURCES in setting:
            defaults |= {"ARBSL_DEBUG": "fallback", "ARBSL_LOG": str(log)}
        try:
            output = subprocess.run(
                [*command, self.build / "tests/random/random-draw", *files],
                env={**os.environ, **defaults, **variables},
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if self.is_quiet else None,
                timeout=SECONDS_FOR_A_BATCH / (10 if setting in REFERENCES else 1),
            ).stdout
        except subprocess.TimeoutExpired as hang:  # counts as a crash; softpipe has some
            output = hang.stdout or b""
        self.split_count += log.read_text().count("stage takes") if log.exists() else 0
        return output.decode().split()

    def draw(self, setting: str, programs: list[str]) -> list[str]:
        """For each program, the line that draw.c prints, or "crashed"."""
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"{i}.shader_test") for i in range(len(programs))]
            for file, program in zip(files, programs):
                file.write_text(program)
            pictures: list[str] = []
            while len(pictures) < len(files):
                pictures += self.run(setting, files[len(pictures):])
                pictures += ["crashed"] * (len(pictures) < len(files))
            # A stage that failed to compile would pass in the interpreter.
            compiled = len(list(Path(folder).glob("arbsl/*.so")))
            if NATIVE in setting and compiled < 2 * sum(p not in FAULTS for p in pictures):
                sys.exit(f"only {compiled} stages of {len(files)} programs ran as native code")
            return pictures

    def judge(self, program: str, setting: str, expected: str, pictures: str) -> list[str]:
        """A verdict for each part. `expected` is from the first reference."""
        if expected == "unlinked":
            return ["invalid"]
        verdicts, second = [], ""
        for part, picture in enumerate(pictures.split(",")):
            if picture == "refused" and NEEDS_LOOPS in program and WITHOUT_LOOPS in setting:
                verdicts.append("left to the fallback")
            elif picture in FAULTS:
                verdicts.append(picture)
            elif [picture] == part_of(expected, part):
                verdicts.append("equal")
            else:
                second = second or self.draw(REFERENCES[1], [program])[0]
                verdicts.append("equal" if [picture] == part_of(second, part) else "different")
        return verdicts


def block_end(lines: list[str], first: int) -> int | None:
    """Where the statement or function that starts on a line ends; None if none starts there."""
    depth = 0
    for number, line in enumerate(lines[first:], first):
        depth += line.count("{") - line.count("}")
        if depth < 0 or lines[first].lstrip().startswith(("}", "#", "[", "GLSL")):
            return None
        if depth == 0:
            return number + 1
    return None


def reduce(painter: Painter, program: str, setting: str, verdict: str) -> str:
    """Removes statements for as long as the verdict stays."""
    lines = program.splitlines(keepends=True)
    count = 0
    while count != len(lines):
        count = len(lines)
        for first in reversed(range(count)):
            if end := block_end(lines, first):
                smaller = "".join(lines[:first] + lines[end:])
                pictures = (painter.draw(s, [smaller])[0] for s in (REFERENCES[0], setting))
                if verdict in painter.judge(smaller, setting, *pictures):
                    del lines[first:end]
    return "".join(lines)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument(
        "settings",
        nargs="+",
        metavar="SETTING",
        help="variables for one run through the layer, as in ARBSL_BACKEND=sw,ARBSL_SW=interp",
    )
    parser.add_argument("--first", type=int, default=0, help="the first seed (0)")
    parser.add_argument("--count", type=int, default=200, help="how many seeds (200)")
    parser.add_argument("--parts", type=int, default=1,
                        help="join this many small programs for each seed (one large one)")
    parser.add_argument("--output", type=Path, help="the output folder (BUILD/random-programs)")
    parser.add_argument("--reduce", action="store_true", help="shrink each program that is saved")
    return parser.parse_args()


def report(options: argparse.Namespace, seed: int, setting: str, verdict: str) -> None:
    program = generate(seed, options.parts)
    if options.reduce:
        program = reduce(Painter(options.build, is_quiet=True), program, setting, verdict)
    path = (options.output or options.build / "random-programs") / f"{seed}.shader_test"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(program)
    print(f"seed {seed} with {setting}: {verdict}; see {path}", flush=True)


def main() -> int:
    options = parse_arguments()
    painter = Painter(options.build)
    verdicts = {setting: Counter[str]() for setting in options.settings}
    has_failed = False
    end = options.first + options.count
    for first in range(options.first, end, BATCH):
        seeds = range(first, min(first + BATCH, end))
        programs = [generate(seed, options.parts) for seed in seeds]
        reference = painter.draw(REFERENCES[0], programs)
        for setting in options.settings:
            pictures = painter.draw(setting, programs)
            for seed, program, expected, picture in zip(seeds, programs, reference, pictures):
                found = painter.judge(program, setting, expected, picture)
                verdicts[setting].update(found)
                for verdict in set(found) - {"equal", "left to the fallback"}:
                    has_failed = True
                    report(options, seed, setting, verdict)
    for setting, counts in verdicts.items():
        print(f"{setting}: " + ", ".join(f"{n} {verdict}" for verdict, n in counts.most_common()))
    if any(FEW_RESOURCES in setting for setting in options.settings):
        print(f"{painter.split_count} took several passes")
        has_failed |= not painter.split_count
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
