#!/usr/bin/env python3
"""Compare the sizes of two builds' programs over a corpus.

Other options, such as --target nv or --profile r300, go to `arbsl compile`. The status is 1 if a
program that was translated no longer is.
"""

import argparse
import sys
from pathlib import Path

from corpus import find_programs
from sizes import our_sizes

RESOURCES = ("instructions", "indirections", "temporaries", "parameters")
LINE = "{:<24}{:>8}{:>8}{:>9}{:>8}{:>6}"


def change(before: int, after: int) -> str:
    return f"{after / before - 1:+.2%}" if before else "-"


def summarise(title: str, counts: dict[Path, tuple[int, int]], listed: int) -> str:
    """Prints the largest changes, and returns the line of totals."""
    ranked = sorted(counts, key=lambda path: counts[path][1] - counts[path][0])
    helped = [path for path in ranked if counts[path][1] < counts[path][0]]
    hurt = [path for path in reversed(ranked) if counts[path][1] > counts[path][0]]
    for label, paths in ("helped", helped), ("hurt", hurt):
        for path in paths[:listed]:
            old, new = counts[path]
            print(f"{title} {label}: {path.name}: {old} -> {new} ({change(old, new)})")
    before, after = (sum(pair[side] for pair in counts.values()) for side in (0, 1))
    return LINE.format(title, before, after, change(before, after), len(helped), len(hurt))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("before", type=Path, help="a build folder")
    parser.add_argument("after", type=Path, help="another")
    parser.add_argument("--corpus", type=Path, metavar="DIR",
                        help=".shader_test files (gathered into the second build folder)")
    parser.add_argument("--list", type=int, default=5, metavar="N",
                        help="how many of the largest changes to name, each way (5)")
    options, passed_on = parser.parse_known_args()
    for build in options.before, options.after:
        if not (build / "src/cli/arbsl").exists():
            parser.error(f"{build} holds no build of arbsl")

    programs = find_programs(options.corpus, options.after)
    before = our_sizes(options.before, programs, passed_on)
    after = our_sizes(options.after, programs, passed_on)
    shared = [path for path in before if path in after]
    lines = [LINE.format("", "before", "after", "change", "helped", "hurt")]
    for stage in "vertex", "fragment":
        for resource in RESOURCES:
            counts = {path: (before[path][stage][resource], after[path][stage][resource])
                      for path in shared if stage in before[path]}
            if any(map(any, counts.values())):
                lines.append(summarise(f"{stage} {resource}", counts, options.list))
    lost, gained = sorted(before.keys() - after.keys()), sorted(after.keys() - before.keys())
    for label, paths in ("lost", lost), ("gained", gained):
        for path in paths:
            print(f"{label}: {path.name}")
    print(*lines, sep="\n")
    print(f"Of {len(programs)} programs, both translate {len(shared)}: "
          f"{len(lost)} lost, {len(gained)} gained.")
    return int(bool(lost))


if __name__ == "__main__":
    sys.exit(main())
