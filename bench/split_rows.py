"""The benchmark's rows for fragment stages of several passes, on an R300."""

import re
import resource
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import quantiles

from rows import Contest

VERDICTS = Path(__file__).resolve().parents[1] / "tests/fakegpu/verdicts.py"
ON_THE_GPU = re.compile(r"^(\S+)\tgpu vertex=\d+ fragment=(\d+) draws=(\d+)", re.MULTILINE)
FEW_PASSES = range(2, 5)


def native_lengths(build: Path, chip: str, programs: list[Path],
                   passes: range) -> dict[str, int]:
    """By Mesa's driver, for the programs that take so many passes: the sum over those."""
    if not programs:
        return {}
    command: list[str | Path] = [sys.executable, VERDICTS, "--build", build, "--verbose"]
    listing = subprocess.check_output([*command, "--chip", chip, *programs], text=True)
    return {name: int(length) for name, length, draws in ON_THE_GPU.findall(listing)
            if int(draws) in passes}


def length(build: Path, programs: list[Path]) -> Contest:
    """An R400 has the same instructions, and room for the whole program."""
    split = native_lengths(build, "r300", programs, FEW_PASSES)
    programs = [path for path in programs if path.name in split]
    whole = native_lengths(build, "r400", programs, range(1, 2))
    programs = [path for path in programs if path.name in whole]
    return Contest("Instructions in 2-4 passes", programs,
                   lambda: [split[path.name] for path in programs],
                   lambda: [whole[path.name] for path in programs], scale=1)


def time_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def splitting(build: Path, programs: list[Path]) -> Contest:
    command = [f"{build}/src/cli/arbsl", "compile", "--profile", "r300"]

    def slow_end(*options: str) -> list[float]:
        times = []
        for path in programs:
            start = time_of_children()
            subprocess.run([*command, *options, path], capture_output=True)
            times.append(time_of_children() - start)
        return [quantiles(times, n=20)[-1]]

    return Contest("Splitting, 95th percentile", programs, lambda: slow_end("--passes"), slow_end)


SPLIT_ROWS: dict[str, Callable[[Path, list[Path]], Contest]] = {
    "split-length": length,
    "split-time": splitting,
}
