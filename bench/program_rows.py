"""The benchmark's rows for whole programs, on the layer and on Mesa's GLSL."""

import re
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from drivers import Driver, layer, mesa
from rows import Contest, WrongPicture

GLMARK2_SECONDS = 0.5  # for each scene


def own_program(title: str, ours: Driver, peer: Driver, name: str, *arguments: str) -> Contest:
    """The program prints a line for each case: its seconds, a colour that it drew, and its name."""
    def lines(driver: Driver) -> list[list[str]]:
        output = driver.cached().output_instead(f"{driver.build}/bench/{name}", *arguments)
        return [line.split() for line in output.splitlines()]

    expected = lines(peer)
    if [line[1:] for line in lines(ours)] != [line[1:] for line in expected]:
        raise WrongPicture(name)
    return Contest(title, [Path(line[-1]) for line in expected],
                   lambda: [float(line[0]) for line in lines(ours)],
                   lambda: [float(line[0]) for line in lines(peer)],
                   lists_programs=len(expected) > 1)


def small_draws(build: Path) -> Contest:
    return own_program("A draw of one triangle", layer(build), mesa(build), "draws")


def render_to_texture(build: Path) -> Contest:
    """Both sides are the layer, and only the peer's host has framebuffer objects."""
    peer = layer(build).with_settings(ARBSL_PROFILE="gma")
    return own_program("A frame through a texture", peer.with_settings(OLDGL_CHIP="gma"), peer,
                       "textures", "target")


def glyph_atlas(build: Path) -> Contest:
    return own_program("500 glyphs into an atlas", layer(build, "sw"), mesa(build),
                       "textures", "atlas")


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
    "render-to-texture": render_to_texture,
    "atlas": glyph_atlas,
    "glmark2": glmark2("glmark2's score", "auto"),
    "glmark2-sw": glmark2("glmark2's, on the CPU", "sw"),
    "glmark2-softpipe": glmark2("glmark2's, to softpipe", "sw", "softpipe"),
}
