"""Draws the programs of tests/random with the inputs of its draw.c, and compares with Mesa."""

import ctypes
import os
import subprocess
from functools import partial
from pathlib import Path

from context import Binding, Context, Program
from device import Failure, Vector

SIZE, CELLS = 16, 4
CORNERS = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
GENERATOR = Path(__file__).resolve().parents[1] / "random/generate.py"
rand_r = ctypes.CDLL(None).rand_r


def write_programs(seeds: range, folder: Path) -> list[Path]:
    files = [folder / f"random-{seed}.shader_test" for seed in seeds]
    for seed, file in zip(seeds, files):
        file.write_bytes(subprocess.check_output([GENERATOR, str(seed)]))
    return files


def uniform(seed: int, binding: Binding, element: int) -> Vector:
    state = ctypes.c_uint(seed)
    for byte in (binding["name"] + f"[{element}]" * (element > 0)).encode():
        state.value = state.value * 31 + byte
    numbers = [rand_r(ctypes.byref(state)) for _ in range(32)]
    if binding["type"].startswith("b"):
        return [number % 2 for number in numbers[1::2]]
    if binding["type"].startswith("i"):
        return [number % 6 - 1 for number in numbers[1::2]]
    return [(number % 49 - 24) / 4 for number in numbers[::2]]


def attribute(binding: Binding, column: int, vertex: int) -> Vector:
    cell, (right, up) = vertex // len(CORNERS), CORNERS[vertex % len(CORNERS)]
    x, y = cell % CELLS - CELLS // 2, cell // CELLS - CELLS // 2
    if binding["name"] == "gl_Vertex":
        return 2 * (x + right) / CELLS, 2 * (y + up) / CELLS
    return x, y, cell % 5, cell - CELLS


def check_random(build: Path, context: Context, program: Program, file: Path) -> bool:
    context.use(program, SIZE, SIZE)
    seed = int(file.stem.removeprefix("random-"))
    context.draw(partial(uniform, seed), attribute, [*range(CELLS * CELLS * len(CORNERS))])
    picture = b"".join(context.read()).hex()
    # Each has faults of its own, so agreeing with either will do.
    for driver in ("softpipe", "llvmpipe"):
        environment = {**os.environ, "GALLIUM_DRIVER": driver, "LIBGL_ALWAYS_SOFTWARE": "1"}
        command = [build / "tests/random/random-draw", file]
        if subprocess.check_output(command, env=environment, text=True).strip() == picture:
            return True
    raise Failure("the picture is not Mesa's")
