"""Runs clients on the fake device, and reads what the judge and the layer say of each program."""

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# By chip, the profile of its family.
CHIPS = {"r300": "r300", "r400": "r400", "r500": "r500", "rs480": "r300", "i915": "i915",
         "nv30": "nv30", "nv40": "nv40"}
REFUSED = "refused"  # by OpenGL, with an error
END_OF_PROGRAM = re.compile(rf"^({REFUSED}|[\d.]+ [\d.]+ [\d.]+) .*$", re.MULTILINE)
DRAW = re.compile(r"^judge: draw: vertex=(\d+) fragment=(\d+) (.*)$", re.MULTILINE)


@dataclass
class Result:
    fault: str  # empty if the driver compiled all that was drawn with
    on_cpu: bool
    draws: int
    lengths: dict[str, int]  # by stage, the native instructions of all draws; 0 if unknown
    failed_trials: int

    @property
    def works_on_gpu(self) -> bool:
        return not self.fault and not self.on_cpu


def read_result(log: str, fault: str = "") -> Result:
    draws = DRAW.findall(log)
    faults = [said for _, _, said in draws if said != "ok"] if draws else ["no draw"]
    return Result(
        fault=fault or next(iter(faults), ""),
        on_cpu="runs on the CPU" in log,
        draws=len(draws),
        lengths={"vertex": sum(int(draw[0]) for draw in draws),
                 "fragment": sum(int(draw[1]) for draw in draws)},
        failed_trials=len(re.findall(r"a trial of the \w+ stage failed", log)),
    )


def run_judged(build: Path, chip: str, command: Sequence[str | Path]) -> tuple[int, str]:
    """The exit status, and all that was printed."""
    environment = {**os.environ, "FAKEGPU_JUDGE": "1", "ARBSL_DEBUG": "fallback"}
    process = subprocess.run([build / "tests/fakegpu/fakegpu", chip, *command], env=environment,
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    return process.returncode, process.stdout


def judge_each(build: Path, chip: str, client: Sequence[str | Path],
               programs: list[Path]) -> dict[Path, Result]:
    """After a crash, the client starts again with the next program."""
    results: list[Result] = []
    while len(results) < len(programs):
        _, log = run_judged(build, chip, [*client, *programs[len(results):]])
        parts = END_OF_PROGRAM.split(log)
        for said, ending in zip(parts[::2], parts[1::2]):
            results.append(read_result(said, REFUSED if ending == REFUSED else ""))
        if len(results) < len(programs):
            results.append(read_result(parts[-1], "crashed"))
    return dict(zip(programs, results, strict=True))


def judge_shaders(build: Path, chip: str, wrapper: Sequence[str | Path],
                  programs: list[Path]) -> dict[Path, Result]:
    with tempfile.TemporaryDirectory() as pictures:
        return judge_each(build, chip, [*wrapper, build / "bench/client", "8", "1", pictures],
                          programs)


def through_layer(build: Path, chip: str, programs: list[Path],
                  *settings: str) -> dict[Path, Result]:
    return judge_shaders(build, chip, ["env", *settings, build / "src/cli/arbsl", "run"], programs)


def with_mesa_glsl(build: Path, chip: str, programs: list[Path]) -> dict[Path, Result]:
    return judge_shaders(build, chip, ["env", "MESA_GL_VERSION_OVERRIDE=2.1"], programs)


def compiled_offline(build: Path, chip: str, programs: list[Path]) -> dict[Path, Result]:
    """Of the programs that `arbsl compile` accepts under the chip's profile."""
    with tempfile.TemporaryDirectory() as folder:
        command: list[str | Path] = [build / "src/cli/arbsl", "compile", "--profile", CHIPS[chip]]
        process = subprocess.run([*command, "-o", folder, *programs], capture_output=True,
                                 text=True)
        if process.returncode not in (0, 1):
            raise RuntimeError(f"arbsl compile ended with {process.returncode}: {process.stderr}")
        stems = {Path(folder, path.stem): path for path in programs
                 if Path(folder, f"{path.stem}.json").exists()}
        results = judge_each(build, chip, [build / "tests/fakegpu/load"], list(stems))
    return {stems[stem]: result for stem, result in results.items()}
