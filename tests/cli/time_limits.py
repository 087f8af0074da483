#!/usr/bin/env python3
"""Print the CPU time of each extreme shader in its slowest back end, and fail past 5 s.

Time depends on the machine, so this is no part of the tests. ARBSL_BUILD names the build folder.
"""

import os
import sys
import tempfile
from pathlib import Path

from confined import BACK_ENDS, run_confined
from extremes import HUGE, REFUSED

PROMISED_SECONDS = 5


def time_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def seconds_for(back_end: list[str], source: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time_of_children()
        result = run_confined(back_end, source, Path(folder))
        return time_of_children() - start if result.returncode in (0, 1) else float("inf")


def main() -> None:
    sources = {name: source for name, (source, _) in REFUSED.items()} | HUGE
    late = 0
    for name, source in sources.items():
        seconds, slowest = max((seconds_for(back_end, source), back_end) for back_end in BACK_ENDS)
        print(f"{name:36}{seconds:6.2f} s  {' '.join(slowest)}", flush=True)
        late += seconds > PROMISED_SECONDS
    print(f"{len(sources) - late} passed, {late} failed")
    sys.exit(late > 0)


if __name__ == "__main__":
    main()
