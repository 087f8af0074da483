#!/usr/bin/env python3
"""Print how the time and the memory of `arbsl compile` grow with the size of a shader."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests/cli"))
from extremes import LONG  # type: ignore[import]  # noqa: E402

ROUNDS = 3


def cost(command: list[str], source: str) -> tuple[float, float]:
    """The least seconds of CPU time, and pages touched: unlike a peak, those are not inherited."""
    with tempfile.NamedTemporaryFile("w", suffix=".frag") as file:
        file.write(source)
        file.flush()
        usages = []
        for _ in range(ROUNDS):
            with subprocess.Popen([*command, file.name], stdout=subprocess.DEVNULL,
                                  stderr=subprocess.DEVNULL) as process:
                usages.append(os.wait4(process.pid, 0)[2])
    return min(u.ru_utime + u.ru_stime for u in usages), min(u.ru_minflt for u in usages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="DIR")
    parser.add_argument("--target", default="arb")
    parser.add_argument("--size", type=int, default=50, help="statements in the smallest (50)")
    options = parser.parse_args()
    command = [str(options.build / "src/cli/arbsl"), "compile", "--target", options.target]
    print(f"{'':32}{'time x10':>10}{'x100':>8}{'memory x10':>12}{'x100':>8}")
    for name, write in LONG.items():
        small, *larger = (cost(command, write(options.size * factor)) for factor in (1, 10, 100))
        times, pages = ([size[i] / small[i] for size in larger] for i in range(2))
        print(f"{name:32}{times[0]:10.1f}{times[1]:8.1f}{pages[0]:12.1f}{pages[1]:8.1f}",
              flush=True)


if __name__ == "__main__":
    main()
