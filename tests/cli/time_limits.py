#!/usr/bin/env python3
"""Print the cost of each extreme shader in its costliest back end, and fail past the promise.

ARBSL_BUILD names the build folder. In that of scripts/test-work the cost is counted work. In any
other it is CPU time, which depends on the machine, and shows whether the two still agree.
"""

import os
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from confined import BACK_ENDS, run_confined
from extremes import HUGE, REFUSED

PROMISED_SECONDS = 5


def time_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def share_of_promise(back_end: list[str], source: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time_of_children()
        result = run_confined(back_end, source, Path(folder))
    if result.returncode not in (0, 1):
        print(result.stderr[-300:], file=sys.stderr)
        return float("inf")
    if work := re.search(r"^work: (\d+) of (\d+)\n\Z", result.stderr, re.MULTILINE):
        return int(work[1]) / int(work[2])
    return (time_of_children() - start) / PROMISED_SECONDS


def main() -> None:
    cases = {name: (source, BACK_ENDS[:1]) for name, (source, _) in REFUSED.items()}
    cases |= {name: (source, BACK_ENDS) for name, source in HUGE.items()}
    late = 0
    with ProcessPoolExecutor(min(len(os.sched_getaffinity(0)), 4)) as pool:
        runs = {name: [(pool.submit(share_of_promise, end, source), end) for end in back_ends]
                for name, (source, back_ends) in cases.items()}
        for name, futures in runs.items():
            share, costliest = max((future.result(), back_end) for future, back_end in futures)
            print(f"{name:36}{share:6.0%}  {' '.join(costliest)}", flush=True)
            late += share > 1
    print(f"{len(cases) - late} passed, {late} failed")
    sys.exit(late > 0)


if __name__ == "__main__":
    main()
