"""The benchmark's rows for whole programs, on the layer and on Mesa's GLSL."""

import re
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from drivers import Driver, layer, mesa
from rows import Contest, WrongPicture

GLMARK2_SECONDS = 0.5  # for each scene


def small_draws(build: Path) -> Contest:
    def lines(driver: Driver) -> list[list[str]]:
        return [line.split() for line in driver.output_instead(f"{build}/bench/draws").splitlines()]

    ours, peer = layer(build).cached(), mesa(build).cached()
    expected = lines(peer)
    if [line[1:] for line in lines(ours)] != [line[1:] for line in expected]:
        raise WrongPicture("draws")
    return Contest("A draw of one triangle", [Path(line[-1]) for line in expected],
                   lambda: [float(line[0]) for line in lines(ours)],
                   lambda: [float(line[0]) for line in lines(peer)], lists_programs=True)


def glmark2(title: str, backend: str, renderer: str = "llvmpipe") -> Callable[[Path], Contest]:
    def score(driver: Driver) -> list[float]:
        """As seconds for a frame: the score is the mean of the scenes' rates."""
        log = driver.output_instead("glmark2", "--benchmark", f":duration={GLMARK2_SECONDS}")
        return [1 / mean(1000 / float(time) for time in re.findall(r"FrameTime: ([\d.]+)", log))]

    def contest(build: Path) -> Contest:
        ours, peer = layer(build, backend).cached(), mesa(build, renderer).cached()
        if "Validation: Failure" in ours.output_instead("glmark2", "--validate"):
            raise WrongPicture("glmark2")
        return Contest(title, [Path("glmark2")], lambda: score(ours), lambda: score(peer))

    return contest


PROGRAM_ROWS = {
    "draws": small_draws,
    "glmark2": glmark2("glmark2's score", "auto"),
    "glmark2-sw": glmark2("glmark2's, on the CPU", "sw"),
    "glmark2-softpipe": glmark2("glmark2's, to softpipe", "sw", "softpipe"),
}
