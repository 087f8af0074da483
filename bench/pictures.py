#!/usr/bin/env python3
"""Check that the code for each chip draws Mesa's pictures, on the test driver. It needs a display.

A program that does not link is past the limits that the profile reports. Any other must draw.
"""

import argparse
import sys
from pathlib import Path

from corpus import find_programs
from drivers import check_pictures, layer, reference_pictures

PROFILES = ("minimum", "i915", "gma", "r300", "r400", "r500", "nv30", "nv40")


def check_profile(build: Path, profile: str, references: dict[Path, bytes]) -> bool:
    driver = layer(build, "auto").cached()
    driver.settings |= {"ARBSL_PROFILE": profile, "OLDGL_ALIAS": "1", "OLDGL_TXP": "1"}
    verdict = check_pictures(driver, references)
    undrawn = list(driver.run(verdict.refused, 1, 0)) if verdict.refused else []
    for label, paths in ("not drawn", undrawn), ("wrong", verdict.wrong):
        for path in paths:
            print(f"{label}: {path.name}")
    print(f"{profile}: {len(verdict.right)} match, {len(verdict.wrong)} are wrong, {len(undrawn)} "
          f"are not drawn, {len(verdict.refused) - len(undrawn)} do not link", flush=True)
    return bool(verdict.right) and not verdict.wrong and not undrawn


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    default_build = Path(__file__).resolve().parents[1] / "build"
    parser.add_argument("--build", type=Path, default=default_build, metavar="DIR")
    parser.add_argument("--corpus", type=Path, action="append", metavar="DIR",
                        help=".shader_test files (gathered into the build folder)")
    parser.add_argument("--profile", action="append", choices=PROFILES, help="(all)")
    options = parser.parse_args()
    build = options.build.resolve()
    programs = [path for given in options.corpus or [None] for path in find_programs(given, build)]

    references = reference_pictures(build, programs)
    print(f"Of {len(programs)} programs, {len(references)} have a picture to compare with")
    passed = [check_profile(build, profile, references) for profile in options.profile or PROFILES]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
