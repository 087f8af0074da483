#!/usr/bin/env python3
"""Check the emitted assembly against the CPU runtime, on several sets of programs."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "bench"), str(ROOT / "tests/random")]
find_programs: Callable[[Path | None, Path], list[Path]] = import_module("corpus").find_programs
generate: Callable[[int], str] = import_module("generate").generate

BATCH = 25
VERDICTS = ("passed", "unsure", "refused", "failed")
TOTALS = re.compile(r"(\S.*?) +" + " +".join(rf"(\d+) {verdict}" for verdict in VERDICTS))
ENDING = re.compile(r"(\d+) passed, (\d+) failed$")


def shader_tests(*folders: Path) -> list[Path]:
    return sorted(path for folder in folders for path in folder.glob("*.shader_test"))


def own_programs(_: argparse.Namespace, scratch: Path) -> list[Path]:
    return shader_tests(ROOT / "tests/assembler/shaders")


def workloads(_: argparse.Namespace, scratch: Path) -> list[Path]:
    return shader_tests(ROOT / "bench/workloads")


def piglit_programs(_: argparse.Namespace, scratch: Path) -> list[Path]:
    pattern = "*/piglit/generated_tests/spec/glsl-1.[12]0/execution/built-in-functions"
    return shader_tests(*Path("/usr/lib").glob(pattern))


def random_programs(options: argparse.Namespace, scratch: Path) -> list[Path]:
    paths = [scratch / f"seed-{seed}.shader_test" for seed in range(options.seeds)]
    for seed in range(0, options.seeds, options.every if options.seeds > BATCH else 1):
        paths[seed].write_text(generate(seed))
    return paths


def corpus_programs(options: argparse.Namespace, scratch: Path) -> list[Path]:
    return find_programs(options.corpus, options.build)


@dataclass
class ProgramSet:
    find: Callable[[argparse.Namespace, Path], list[Path]]
    flags: list[str]


# Real programs get random inputs, at which they may be undefined or chaotic; the others may not.
SETS = {
    "own": ProgramSet(own_programs, ["--must-fit"]),
    "workloads": ProgramSet(workloads, ["--must-fit", "--forgive"]),
    "piglit": ProgramSet(piglit_programs, ["--must-fit"]),
    "random": ProgramSet(random_programs, ["--exact"]),
    "corpus": ProgramSet(corpus_programs, ["--must-fit", "--forgive"]),
}


def check_set(name: str, options: argparse.Namespace, scratch: Path) -> Counter[str]:
    paths = SETS[name].find(options, scratch)
    paths = paths[::options.every] if len(paths) > BATCH else paths
    command = [options.build / "tests/assembler/assembler-differential", *SETS[name].flags]
    command += [f"--target={target}" for target in options.target or []]
    command += [f"--driver={options.driver}"] if options.driver else []

    def run(first: int) -> subprocess.CompletedProcess[str]:
        batch = paths[first:first + BATCH]
        return subprocess.run([*command, *batch], stdout=subprocess.PIPE, text=True)

    ways: dict[str, Counter[str]] = {}
    total = Counter({"failed": int(not paths)})
    print(f"{name}: {len(paths)} programs", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for result in pool.map(run, range(0, len(paths), BATCH)):
            for line in result.stdout.splitlines():
                if match := TOTALS.fullmatch(line):
                    counts = dict(zip(VERDICTS, map(int, match.groups()[1:])))
                    ways.setdefault(match[1], Counter()).update(counts)
                elif line.startswith(VERDICTS[1:] if options.verbose else "failed"):
                    print(line, flush=True)
            if ending := ENDING.search(result.stdout):
                total.update(passed=int(ending[1]), failed=int(ending[2]))
            if result.returncode and not (ending and int(ending[2])):
                print(f"failed: status {result.returncode} from", *result.args)
                total["failed"] += 1
    for way, counter in ways.items():
        print(f"  {way:24}", *(f"{counter[verdict]:5} {verdict}" for verdict in VERDICTS))
    return total


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="DIR")
    parser.add_argument("--set", action="append", choices=SETS, help="check this set (all)")
    parser.add_argument("--target", action="append", metavar="NAME",
                        help="arb, nv, or a profile such as r300 (all)")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="sample the large sets")
    parser.add_argument("--seeds", type=int, default=300, metavar="N", help="random programs (300)")
    parser.add_argument("--corpus", type=Path, metavar="DIR",
                        help=".shader_test files (gathered into the build folder)")
    parser.add_argument("--driver", metavar="VENDOR",
                        help="run on that vendor's EGL driver, not in the interpreter")
    parser.add_argument("--verbose", action="store_true", help="list what is unsure or refused")
    options = parser.parse_args()

    total = Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.set or SETS:
            total += check_set(name, options, Path(scratch))
    print(f"{total['passed']} passed, {total['failed']} failed")
    return int(total["failed"] > 0 or not total["passed"])


if __name__ == "__main__":
    sys.exit(main())
