"""The benchmark's rows for shaders on the CPU, which run a few heavy workloads."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from comparison import alike
from drivers import Driver, Result, layer, library, mesa
from rows import Contest, WrongPicture, run_all

CHECKED_SIZE = 256


@cache
def mesa_picture(build: Path, renderer: str, workload: Path) -> bytes:
    return run_all(mesa(build, renderer).cached(), [workload], CHECKED_SIZE, 1)[0].picture


@dataclass
class Row:
    title: str
    ours: Callable[[Path], Driver]
    peer: Callable[[Path], Driver] = lambda build: mesa(build).cached()
    size: int = 1024
    frames: int = 6
    seconds: Callable[[Result], float] = lambda result: result.fastest_frame

    def contest(self, build: Path, workloads: list[Path]) -> Contest:
        ours, peer = self.ours(build), self.peer(build)
        for path, result in zip(workloads, run_all(ours, workloads, CHECKED_SIZE, 1)):
            # llvmpipe filters in 8 bits, which shows in the derivative of a texel.
            if not any(alike(result.picture, mesa_picture(build, renderer, path))
                       for renderer in ("llvmpipe", "softpipe")):
                raise WrongPicture(path.name)

        def side(driver: Driver) -> Callable[[], list[float]]:
            return lambda: [*map(self.seconds, run_all(driver, workloads, self.size, self.frames))]

        return Contest(self.title, workloads, side(ours), side(peer), lists_programs=True)


def runtime(tier: str, isa: str = "", threads: int = 0) -> Callable[[Path], Driver]:
    return lambda build: library(build, {
        "ARBSL_SW": tier,
        "ARBSL_ISA": isa,
        "ARBSL_THREADS": str(threads or len(os.sched_getaffinity(0))),
    })


def fallback(build: Path) -> Driver:
    driver = layer(build, "sw").cached()
    driver.settings["ARBSL_SW"] = "native"
    return driver


CPU_ROWS = {
    "native": Row("Native tier", runtime("native")),
    "native-avx2": Row("Native tier, AVX2", runtime("native", "avx2")),
    "interpreter": Row("Interpreter", runtime("interp")),
    "interpreter-avx2": Row("Interpreter, AVX2", runtime("interp", "avx2")),
    "softpipe": Row("Interpreter, to softpipe", runtime("interp"),
                    lambda build: mesa(build, "softpipe"), size=256, frames=2),
    "fallback": Row("Fallback in the layer", fallback),
    "cpu-first-frame": Row("First frame on the CPU", runtime("auto"), mesa, size=256, frames=1,
                           seconds=lambda result: result.build + result.first_frame),
    "threads": Row("Two threads, to one", runtime("native", threads=2),
                   runtime("native", threads=1), frames=12),
}
