#!/usr/bin/env python3
"""Test the DLLs under Wine, on the test driver as a GMA. scripts/test-windows prepares for it."""

import argparse
import io
import os
import re
import sys
import unittest
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import gl_tests
import shader_tests
import wine

FILES_IN_A_PROCESS = 100


class Outcome(NamedTuple):
    passed: int
    failed: int
    output: str


class Job(NamedTuple):
    group: str
    name: str
    run: Callable[[], Outcome]


def run_program(architecture: str, name: str, *arguments: object,
                variables: dict[str, str]) -> Outcome:
    with wine.installed(architecture, wine.test_program(architecture, name)) as program:
        succeeded, text = wine.run(architecture, program, *arguments, folder=None, **variables)
    return Outcome(succeeded, not succeeded, text)


def gl_jobs(options: argparse.Namespace) -> Iterator[Job]:
    for name, reason in gl_tests.LEFT_OUT.items():
        print(f"Left out: tests/gl/{name}.c. {reason}")
    runs = [(path.stem, architecture, surface) for path in gl_tests.SOURCES
            for architecture in options.architecture for surface in ("window", "pbuffer")
            if re.search(options.match, path.stem)]
    for name, architecture, surface in runs[::options.every_program]:
        yield Job(f"{architecture} gl", f"{name} {surface}",
                  partial(run_program, architecture, f"gl-{name}", surface,
                          variables=gl_tests.VARIABLES.get(name, {})))


def run_shaders(architecture: str, paths: list[Path], variables: dict[str, str]) -> Outcome:
    """If the process does not reach its totals, all its files have failed."""
    text = run_program(architecture, "shader-runner", "wgl", *paths, variables=variables).output
    totals = re.search(r"^(\d+) passed, \d+ failed\n(It ended with status 1\n)?\Z", text, re.M)
    passed = int(totals[1]) if totals else 0
    return Outcome(passed, len(paths) - passed, text)


def shader_jobs(name: str, find: Callable[[], list[Path]], every: int,
                options: argparse.Namespace) -> Iterator[Job]:
    paths = [path for path in find() if re.search(options.match, str(path))]
    paths = shader_tests.runnable(name, paths)[::every]
    for architecture in options.architecture:
        for start in range(0, len(paths), FILES_IN_A_PROCESS):
            yield Job(f"{architecture} {name} files", f"from {paths[start].stem}",
                      partial(run_shaders, architecture, paths[start:start + FILES_IN_A_PROCESS],
                              wine.REFERENCE if options.reference else {}))


def run_unit_tests(suite: unittest.TestSuite) -> Outcome:
    output = io.StringIO()
    result = unittest.TextTestRunner(output).run(suite)
    failed = len(result.failures) + len(result.errors)
    return Outcome(result.testsRun - failed, failed, output.getvalue())


def dll_jobs(options: argparse.Namespace) -> Iterator[Job]:
    for name in "Imports", *(f"Settings{name.upper()}" for name in options.architecture):
        suite = unittest.defaultTestLoader.loadTestsFromName(f"test_dll.{name}")
        yield Job("dll", name, partial(run_unit_tests, suite))


PARTS: dict[str, Callable[[argparse.Namespace], Iterator[Job]]] = {
    "gl": gl_jobs,
    "dll": dll_jobs,
    "own": partial(shader_jobs, "our", shader_tests.own, 1),
    "piglit": lambda options: shader_jobs("piglit's", shader_tests.piglits, options.every, options),
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="run this part (all)")
    parser.add_argument("--architecture", action="append", choices=wine.DRIVERS, help="(both)")
    parser.add_argument("--match", metavar="REGEX", default="", help="take names that hold this")
    parser.add_argument("--every", metavar="N", type=int, default=1,
                        help="take every Nth of piglit's files")
    parser.add_argument("--every-program", metavar="N", type=int, default=1,
                        help="take every Nth run of a GL test")
    parser.add_argument("--reference", action="store_true",
                        help="give the .shader_test files to Mesa's own GLSL instead")
    options = parser.parse_args()
    options.architecture = options.architecture or list(wine.DRIVERS)
    return options


def main() -> int:
    options = parse_options()
    jobs = [job for part in options.part or PARTS for job in PARTS[part](options)]
    passed, failed = Counter[str](), Counter[str]()
    wine.start_wine()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for job, future in [(job, pool.submit(job.run)) for job in jobs]:
            outcome = future.result()
            passed[job.group] += outcome.passed
            failed[job.group] += outcome.failed
            if outcome.failed:
                print(f"FAIL {job.group}: {job.name}\n{outcome.output}", flush=True)
    for group in passed:
        print(f"{group}: {passed[group]} of {passed[group] + failed[group]}")
    print(f"{passed.total()} passed, {failed.total()} failed")
    return 0 if jobs and not failed.total() else 1


if __name__ == "__main__":
    sys.exit(main())
