"""What the benchmark measures. A new row is one more function in ROWS."""

import os
import re
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean

from drivers import Driver, Result, layer, mesa

FRAME_SIZE, FRAMES = 512, 8
FIRST_FRAME_SIZE = 64
SHADER_SECTION = re.compile(r"^\[(vertex|fragment) shader\]\n(.*?)(?=^\[|\Z)", re.M | re.DOTALL)


class WrongPicture(Exception):
    pass


@dataclass
class Subjects:
    build: Path
    programs: list[Path]  # all but those that the layer draws wrongly
    checked: list[Path]  # those for which it draws Mesa's picture


@dataclass
class Contest:
    """Each side measures once when called, and returns seconds: for each program, or their mean."""

    title: str
    programs: list[Path]
    ours: Callable[[], list[float]]
    peer: Callable[[], list[float]]
    lists_programs: bool = False
    scale: float = 1000  # for printing: to milliseconds, unless the sides count something else


def run_all(driver: Driver, programs: list[Path], size: int, frames: int) -> list[Result]:
    results = driver.run(programs, size, frames)
    return [results[path] for path in programs]


def time_process(command: list[str | Path], count: int, **settings: str) -> list[float]:
    """Seconds for each of `count` programs."""
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=os.environ | settings)
    return [(time.perf_counter() - start) / count]


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def compile_command(subjects: Subjects) -> list[str | Path]:
    return [subjects.build / "src/cli/arbsl", "compile"]


def source_to_text(title: str, subjects: Subjects, **settings: str) -> Contest:
    """All of an `arbsl compile` process, against only the GL calls on Mesa."""
    command = compile_command(subjects)
    programs = [path for path in subjects.programs if succeeds(*command, path)]

    def peer() -> list[float]:
        return [mean(result.build for result in run_all(mesa(subjects.build), programs, 1, 0))]

    return Contest(title, programs,
                   lambda: time_process([*command, *programs], len(programs), **settings), peer)


def save_stages(program: Path, folder: Path) -> list[Path]:
    paths = []
    for number, (stage, source) in enumerate(SHADER_SECTION.findall(program.read_text())):
        paths.append(folder / f"{program.stem}-{number}.{stage[:4]}")
        paths[-1].write_text(source)
    return paths


def against_glslang(subjects: Subjects) -> Contest:
    """One thread each. glslang only checks the shaders: it neither links them nor emits code."""
    folder = subjects.build / "bench/glslang"
    folder.mkdir(exist_ok=True)
    command, peer = compile_command(subjects), ["glslangValidator", "-d"]
    stages = {path: save_stages(path, folder) for path in subjects.programs}
    programs = [path for path in stages
                if succeeds(*command, path) and succeeds(*peer, *stages[path])]
    files = [file for path in programs for file in stages[path]]
    return Contest("Source to text, to glslang", programs,
                   lambda: time_process([*command, *programs], len(programs), ARBSL_THREADS="1"),
                   lambda: time_process([*peer, *files], len(programs)))


def on_both_drivers(title: str, subjects: Subjects,
                    measure: Callable[[Driver], list[float]]) -> Contest:
    ours, peer = layer(subjects.build), mesa(subjects.build)
    return Contest(title, subjects.checked, lambda: measure(ours), lambda: measure(peer))


def first_frame(subjects: Subjects) -> Contest:
    def measure(driver: Driver) -> list[float]:
        results = run_all(driver, subjects.checked, FIRST_FRAME_SIZE, 1)
        return [result.build + result.first_frame for result in results]

    return on_both_drivers("Source to first frame", subjects, measure)


def frames(subjects: Subjects) -> Contest:
    def measure(driver: Driver) -> list[float]:
        results = run_all(driver.cached(), subjects.checked, FRAME_SIZE, FRAMES)
        return [result.fastest_frame for result in results]

    return on_both_drivers(f"A frame, {FRAME_SIZE}x{FRAME_SIZE}", subjects, measure)


ROWS: dict[str, Callable[[Subjects], Contest]] = {
    "compile": partial(source_to_text, "Source to ARB text"),
    "compile-serial": partial(source_to_text, "Source to text, one thread", ARBSL_THREADS="1"),
    "glslang": against_glslang,
    "first-frame": first_frame,
    "frames": frames,
}
