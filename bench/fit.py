#!/usr/bin/env python3
"""Say how much of the corpus works on Mesa's real drivers, and how long its native code is.

The figures are those of tests/fakegpu/verdicts.py, for all programs and for the held-out third.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from corpus import find_programs, is_held_out

ROOT = Path(__file__).resolve().parents[1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     epilog="Other options, such as --chip, go to verdicts.py.")
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="DIR")
    parser.add_argument("--corpus", type=Path, metavar="DIR",
                        help=".shader_test files (gathered into the build folder)")
    options, passed_on = parser.parse_known_args()
    programs = find_programs(options.corpus, options.build.resolve())

    verdicts = [sys.executable, ROOT / "tests/fakegpu/verdicts.py", "--build", options.build]
    statuses = []
    for title, paths in ("All", programs), ("Held out", list(filter(is_held_out, programs))):
        print(f"{title}:", flush=True)
        statuses.append(subprocess.run([*verdicts, *passed_on, *paths]).returncode)
    return int(any(statuses))


if __name__ == "__main__":
    sys.exit(main())
