#!/usr/bin/env python3
"""Compare every frame of real programs through the 32-bit DLL, on a GMA, with Mesa's own GLSL.

scripts/windows-applications builds the programs. The frames stay in build-windows/applications.
"""

import argparse
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import wine

sys.path.append(str(Path(__file__).resolve().parents[2] / "bench"))
from comparison import MOST_DIFFERENT, difference  # noqa: E402

PIXEL = 3  # bytes
FEWEST_COLORS = 3  # of a frame that shows something
FRAMES = 4

SCENES = [
    "build:use-vbo=false", "build:use-vbo=true", "texture:texture-filter=mipmap",
    "shading:shading=gouraud", "shading:shading=phong", "shading:shading=cel",
    "bump:bump-render=normals", "bump:bump-render=height", "effect2d", "pulsar",
    "desktop:effect=blur", "desktop:effect=shadow", "buffer:update-method=map", "ideas",
    "jellyfish", "terrain", "shadow", "conditionals:fragment-steps=5", "function",
    "loop:fragment-uniform=true",
]
# Each name, with its command.
PROGRAMS = {
    "glfw-simple": "glfw-simple",
    "glfw-sharing": "glfw-sharing",
    "sdl-shader": "sdl-testshader",
    "sdl-target": "sdl-testrendertarget --renderer opengl",
    "sdl-target-es2": "sdl-testrendertarget --renderer opengles2",
    **{f"glmark2-{re.sub(':.*=', '-', scene)}": f"glmark2 --size 400x300 --benchmark {scene}"
       for scene in SCENES},
    # It magnifies rounding so much that Mesa's rasterisers disagree. With sides that are powers of
    # two, both runs sample the same texels in the same way.
    "glmark2-refract": "glmark2 --size 512x256 --benchmark refract",
}
DATA = {"glmark2": "glmark2/data", "sdl": "sdl/test/*.bmp"}


class Frame(NamedTuple):
    header: bytes
    data: bytes

    def color_count(self) -> int:
        return len({self.data[i:i + PIXEL] for i in range(0, len(self.data), PIXEL)})

    def difference(self, other: "Frame") -> float:
        return difference(self.data, other.data, PIXEL) if self.header == other.header else 1


def read_frame(path: Path) -> Frame:
    return Frame(*path.read_bytes().split(b"\n", 1))


def film(built: Path, command: str, folder: Path, variables: dict[str, str]) -> list[Frame]:
    """No frames, unless the program ended well."""
    name, *arguments = command.split()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for path in built.glob(DATA.get(name.split("-")[0], "nothing")):
        (folder / path.name).symlink_to(path)
    with wine.installed("x86", built / f"{name}.exe") as program:
        succeeded, text = wine.run("x86", program, *arguments, folder=folder, FRAMES=str(FRAMES),
                                   **variables)
    (folder / "output.txt").write_text(text)
    return [read_frame(path) for path in sorted(folder.glob("*.ppm")) if succeeded]


def try_program(built: Path, name: str) -> bool:
    folder = wine.BUILT / "applications" / name
    desktop = PROGRAMS[name].replace("opengles2", "opengl")  # Wine itself has no OpenGL ES
    theirs = film(built, desktop, folder / "mesa", wine.REFERENCE)
    ours = film(built, PROGRAMS[name], folder / "layer", {"ARBSL_DEBUG": "errors,fallback"})
    shows = any(frame.color_count() >= FEWEST_COLORS for frame in theirs)
    worst = max(map(Frame.difference, ours, theirs)) if len(ours) == len(theirs) == FRAMES else 1
    passed = shows and worst <= MOST_DIFFERENT
    print(f"{'pass' if passed else 'FAIL'}  {name:28}{worst:7.2%} differ"
          f"{'' if shows else ', and Mesa shows nothing'}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", type=Path, help="the folder that holds the programs")
    parser.add_argument("--match", metavar="REGEX", default="", help="take names that hold this")
    options = parser.parse_args()
    wine.start_wine()
    results = [try_program(options.built.resolve(), name) for name in PROGRAMS
               if re.search(options.match, name)]
    print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
