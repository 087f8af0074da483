#!/usr/bin/env python3
"""Say what Mesa's real drivers for the old chips make of each program.

Each is drawn once through the layer and once with Mesa's own GLSL. It is broken if a draw used an
ARB program that the driver's compiler had refused. Those are named, and make the exit status 1.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from judged import CHIPS, REFUSED, Result, compiled_offline, through_layer, with_mesa_glsl

ROOT = Path(__file__).resolve().parents[2]
SHARE_THAT_MAY_BE_REFUSED = 0.01


def random_programs(folder: Path, seeds: Sequence[int]) -> list[Path]:
    paths = [folder / f"random-{seed}.shader_test" for seed in seeds]
    for seed, path in zip(seeds, paths):
        command = [sys.executable, str(ROOT / "tests/random/generate.py"), str(seed)]
        path.write_bytes(subprocess.check_output(command))
    return paths


def name_faults(label: str, results: dict[Path, Result]) -> int:
    faults = {path: result.fault for path, result in results.items() if result.fault}
    for path, fault in faults.items():
        print(f"{label}\t{path.name}\t{fault}")
    return len(faults)


def length_ratio(stage: str, pairs: list[tuple[Result, Result]]) -> str:
    ratios = [ours.lengths[stage] / mesa.lengths[stage] for ours, mesa in pairs
              if ours.works_on_gpu and mesa.works_on_gpu
              and ours.lengths[stage] and mesa.lengths[stage]]
    return f"{geometric_mean(ratios):.2f}" if ratios else "unknown"


def list_programs(ours: dict[Path, Result], mesa: dict[Path, Result]) -> None:
    def summary(result: Result) -> str:
        place = "broken" if result.fault else "cpu" if result.on_cpu else "gpu"
        return f"{place} vertex={result.lengths['vertex']} fragment={result.lengths['fragment']}"

    for path, result in ours.items():
        print(f"{path.name}\t{summary(result)} draws={result.draws} "
              f"trials={result.failed_trials}\tmesa: {summary(mesa[path])}")


def judge_layer(build: Path, chip: str, programs: list[Path], verbose: bool) -> bool:
    mesa = with_mesa_glsl(build, chip, programs)
    # What both refuse is past the limits that OpenGL reports.
    ours = {path: result for path, result in through_layer(build, chip, programs).items()
            if not result.fault == mesa[path].fault == REFUSED}
    if verbose:
        list_programs(ours, mesa)
    broken = name_faults("broken", ours)
    working = [result for result in ours.values() if result.works_on_gpu]
    pairs = [(result, mesa[path]) for path, result in ours.items()]
    print(f"{chip}: programs={len(ours)} gpu={len(working)}",
          f"cpu={len(ours) - len(working) - broken} broken={broken}",
          f"draws={sum(result.draws for result in working)}",
          f"mesa={sum(result.works_on_gpu for result in mesa.values())}",
          f"length={length_ratio('fragment', pairs)}",
          f"vertex_length={length_ratio('vertex', pairs)}",
          f"failed_trials={sum(result.failed_trials for result in ours.values())}", flush=True)
    return bool(ours) and not broken


def judge_profile(build: Path, chip: str, programs: list[Path]) -> bool:
    results = compiled_offline(build, chip, programs)
    refused = name_faults("refused", results)
    print(f"{chip}: programs={len(programs)} accepted={len(results)} refused={refused}",
          f"share={refused / max(len(results), 1):.1%}", flush=True)
    return bool(results) and refused <= SHARE_THAT_MAY_BE_REFUSED * len(results)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="*", metavar="PATH",
                        help="a .shader_test file, or a folder of them")
    parser.add_argument("--build", type=Path, default=ROOT / "build", metavar="DIR")
    parser.add_argument("--chip", action="append", choices=CHIPS, help="(all)")
    parser.add_argument("--random", type=int, default=0, metavar="N",
                        help="also the first N programs of tests/random")
    parser.add_argument("--offline", action="store_true",
                        help="load what `arbsl compile --profile` accepts instead, and fail if the "
                             "driver refuses more than 1%% of it")
    parser.add_argument("--verbose", action="store_true", help="print a line for each program")
    options = parser.parse_args()
    if not options.paths and not options.random:
        parser.error("no programs")
    return options


def main() -> int:
    options = parse_options()
    build = options.build.resolve()
    with tempfile.TemporaryDirectory() as folder:
        programs = [file for path in options.paths
                    for file in (sorted(path.glob("*.shader_test")) if path.is_dir() else [path])]
        programs += random_programs(Path(folder), range(options.random))
        passed = [judge_profile(build, chip, programs) if options.offline
                  else judge_layer(build, chip, programs, options.verbose)
                  for chip in options.chip or CHIPS]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
