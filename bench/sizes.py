"""The sizes of programs, from `arbsl compile --stats`."""

import re
import subprocess
import sys
from pathlib import Path

Stages = dict[str, dict[str, int]]  # for each stage, how much of each resource
STATS_LINE = re.compile(r"(.*): (vertex|fragment): (.*)")


def our_sizes(build: Path, programs: list[Path], options: list[str]) -> dict[Path, Stages]:
    """Leaves out the programs that are refused."""
    command = [f"{build}/src/cli/arbsl", "compile", "--stats", *options, *map(str, programs)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode not in (0, 1):
        sys.exit(result.stderr or f"{command[0]} ended with status {result.returncode}")
    sizes: dict[Path, Stages] = {}
    for path, stage, counts in STATS_LINE.findall(result.stdout):
        usage = {name: int(count) for name, count in re.findall(r"(\w+)=(\d+)", counts)}
        sizes.setdefault(Path(path), {})[stage] = usage
    return sizes
