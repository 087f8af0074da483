#!/usr/bin/env python3
"""Run the profile with `piglit run` on the test driver, and hold it to the expectations.

A test must pass, or do what its back end's expectations list. Anything else fails the run: an
unlisted failure or skip, a listed pass, a crash or a timeout.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import textwrap
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from make_profile import add_selection_options, select_tests, write_profile

HERE = Path(__file__).resolve().parent
EXPECTATIONS = HERE / "expectations"
REFERENCE = "mesa"  # not a back end: Mesa's own GLSL, which checks the tests and the driver
BACKENDS = {
    "auto": {"ARBSL_BACKEND": "auto"},
    "arb": {"ARBSL_BACKEND": "arb"},
    "sw": {"ARBSL_BACKEND": "sw", "ARBSL_SW": "interp"},
    "jit": {"ARBSL_BACKEND": "sw", "ARBSL_SW": "jit"},
    "native": {"ARBSL_BACKEND": "sw", "ARBSL_SW": "native"},
}
PROFILES = ("minimum", "i915", "gma", "r300", "r400", "r500", "nv30", "nv40")
CHIPS = ("minimum", "gma", "r300", "r400")  # that the driver can pretend to be
# With a profile, the driver is also as unkind as the specifications let a chip be.
UNKIND_DRIVER = {"OLDGL_ALIAS": "1", "OLDGL_TXP": "1"}
SECONDS_FOR_A_TEST = 300
LINES_SHOWN = 6
PIGLIT_SETTINGS = {
    "PIGLIT_COMPRESSION": "none",
    "PIGLIT_NO_FAST_SKIP": "1",  # every test runs, and says for itself why it skips
    "PYTHONWARNINGS": "ignore:Fast Skipping",
}


class Expectation(NamedTuple):
    result: str
    reason: str


TO_PASS = Expectation("pass", "")


def read_expectations(path: Path) -> dict[str, Expectation]:
    """A reason starts in the first column; its tests follow, indented."""
    expectations: dict[str, Expectation] = {}
    reason = ""
    for number, line in enumerate(path.read_text().splitlines(), 1):
        text = line.strip()
        result, name = re.findall(r"^(?:(skip|warn|either): )?(.*)", text)[0]
        if not text or text.startswith("#"):
            continue
        if not line[0].isspace():
            reason = text
        elif not reason or name in expectations:
            sys.exit(f"{path}:{number}: '{name}' needs exactly one reason")
        else:
            expectations[name] = Expectation(result or "fail", reason)
    return expectations


def run_piglit(options: argparse.Namespace, profile: Path, results: Path) -> dict[str, Any]:
    build, backend = options.build.resolve(), options.backend
    environment = {**os.environ, **PIGLIT_SETTINGS}
    if options.profile:
        environment |= {"ARBSL_PROFILE": options.profile, **UNKIND_DRIVER}
    if options.chip:
        environment["OLDGL_CHIP"] = options.chip
    command = [] if options.driver else [str(build / "tests/driver/oldgl")]
    if backend == REFERENCE:
        environment["OLDGL_REFERENCE"] = "1"
    else:
        environment |= BACKENDS[backend]
        command += [str(build / "src/cli/arbsl"), "run"]
    command += ["piglit", "run", "--overwrite", f"--timeout={SECONDS_FOR_A_TEST}"]
    command += ["--log-level", "quiet" if sys.stdout.isatty() else "dummy"]
    subprocess.run([*command, profile, results], env=environment, check=True)
    tests: dict[str, Any] = json.loads((results / "results.json").read_text())["tests"]
    return tests


def judge(name: str, test: dict[str, Any], expected: Expectation) -> str:
    """Returns "passed", "expected" or "failed", and shows why for the last."""
    result = test.get("result", "notrun")
    if test.get("returncode") not in (None, 0, 1):  # piglit calls the driver's trap a failure
        result = "crash"
    if result == expected.result or (expected.result == "either" and result in ("pass", "fail")):
        return "passed" if expected == TO_PASS else "expected"
    print(f"{result}: {name}")
    lines = (test.get("err", "") + test.get("out", "")).strip().splitlines()[:LINES_SHOWN]
    if expected != TO_PASS:
        lines.insert(0, f"expected to {expected.result}: {expected.reason}")
    print(textwrap.indent("\n".join([*lines, f"$ {test.get('command')}"]), "    "))
    return "failed"


def parse_options() -> argparse.Namespace:
    backends = sorted(path.stem for path in EXPECTATIONS.glob("*.txt"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build", metavar="DIR")
    parser.add_argument("--backend", choices=backends, default="auto", help="(auto)")
    parser.add_argument("--profile", choices=PROFILES,
                        help="compile for this chip, as ARBSL_PROFILE does")
    parser.add_argument("--chip", choices=CHIPS,
                        help="make the driver this chip's, as OLDGL_CHIP does")
    parser.add_argument("--driver", metavar="NAME",
                        help="run on the environment's driver, which has this name in expectations")
    add_selection_options(parser)
    options = parser.parse_args()
    if options.profile and options.backend != "auto":
        parser.error("--profile goes with the back end auto alone")
    return options


def main() -> int:
    options = parse_options()
    host = options.chip or options.driver
    title = (options.profile or options.backend) + (f"-on-{host}" if host else "")
    listed = read_expectations(EXPECTATIONS / f"{options.backend}.txt")
    for name in (f"profiles/{options.profile}.txt", f"chips/{options.chip}.txt",
                 f"drivers/{options.driver}.txt"):
        if (EXPECTATIONS / name).exists():
            listed |= read_expectations(EXPECTATIONS / name)
    tests = select_tests(options)
    if not tests:
        sys.exit("no test is selected")

    folder = options.build.resolve() / "piglit" / title
    folder.mkdir(parents=True, exist_ok=True)
    write_profile(tests, folder / "profile.xml.gz")
    print(f"Running {len(tests)} piglit tests on '{title}'", flush=True)
    results = run_piglit(options, folder / "profile.xml.gz", folder / "results")

    tally = Counter(judge(name, results.get(name, {}), listed.get(name, TO_PASS)) for name in tests)
    if not (options.list or options.match or options.offset or options.every > 1):
        for name in sorted(listed.keys() - tests.keys()):
            print(f"listed, but not in the profile: {name}")
            tally["failed"] += 1
    print(f"{tally['expected']} failed or skipped as listed, and are not counted")
    print(f"piglit: {tally['passed']} passed, {tally['failed']} failed")
    return 1 if tally["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
