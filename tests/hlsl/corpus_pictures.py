"""Draws a program with the inputs of bench/inputs.c, and compares the picture with Mesa's."""

import math
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from context import Binding, Context, Program
from device import Failure, Format, Shape, Texture, Vector, pack

sys.path.append(str(Path(__file__).resolve().parents[2] / "bench"))
from comparison import alike  # noqa: E402

SIZE, TEXELS, CELLS, UNITS_2D = 64, 32, 4, 4
CORNERS = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
GRID = [((cell % CELLS + x) / CELLS, (cell // CELLS + y) / CELLS)
        for cell in range(CELLS * CELLS) for x, y in CORNERS]
# After those of sampler2D, with their layers.
OTHER_UNITS = {
    "samplerCube": (Shape.CUBE, 6),
    "sampler3D": (Shape.VOLUME, 4),
    "sampler1D": (Shape.LINE, 1),
}
DRIVERS = ("llvmpipe", "softpipe")


def noise(name: str, salt: int) -> float:
    state = 2166136261 + salt * 7919
    for byte in name.split("[")[0].encode():
        state = ((state ^ byte) * 16777619) & 0xFFFFFFFF
    return (state >> 8 & 1023) / 1024


def uniform(binding: Binding, element: int) -> Vector:
    name, kind = binding["name"], binding["type"]
    if name.startswith("gl_") and kind in ("mat3", "mat4"):
        side = int(kind[-1])
        return [i % (side + 1) == 0 for i in range(side * side)]
    floats = [0.15 + 0.7 * noise(name, 16 * element + i) for i in range(9)]
    if "size" in name.lower():
        floats = [SIZE if "output" in name.lower() else TEXELS] * 9
    integers: Vector = [1 + int(3 * noise(name, 12 + i)) for i in range(4)]
    if kind in OTHER_UNITS:
        return [UNITS_2D + list(OTHER_UNITS).index(kind)]
    special: dict[str, Vector] = {
        "sampler2D": [int(UNITS_2D * noise(name, element))],
        "bool": [integers[0] > 1],
        "mat3": [(i % 4 == 0) + 0.1 * floats[i] for i in range(9)],
        "mat4": [0.02 * noise(name, 1) if i == 4 else i % 5 == 0 for i in range(16)],
    }
    return special.get(kind, integers if kind.startswith("i") else floats)


def attribute(binding: Binding, column: int, vertex: int) -> Vector:
    u, v = GRID[vertex]
    if any(word in binding["name"].lower() for word in ("pos", "vertex")):
        return 2 * u - 1, 2 * v - 1, 0.25 * u + 0.1, 1
    if "tangent" in binding["name"].lower():
        return 0.8, 0.3 * v, -0.5 - 0.2 * u, 1
    return u, v, 0.7 - 0.5 * u * v, 1


@cache
def texture(unit: int) -> Texture:
    shape, layers = [*[(Shape.FLAT, 1)] * UNITS_2D, *OTHER_UNITS.values()][unit]
    step = 2 * math.pi / TEXELS
    stream = pack(Format.FLOAT, [
        int(140 + 55 * math.sin(step * x * (1 + c) + unit) + 55 * math.cos(step * y + c)) / 255
        for y in range(4 * TEXELS) for x in range(TEXELS) for c in range(4)
    ])
    height = 1 if shape == Shape.LINE else TEXELS
    layer = 16 * TEXELS * height
    # Each face of the cube starts one texel further on.
    stride = 16 if shape == Shape.CUBE else layer
    texels = b"".join(stream[i * stride:][:layer] for i in range(layers))
    return Texture(shape, (TEXELS, height, layers), [texels], magnify=1, minify=1, wrap=[0, 0, 0])


def draw_with_mesa(build: Path, files: list[Path], folder: Path) -> None:
    for driver in DRIVERS:
        (folder / driver).mkdir(parents=True, exist_ok=True)
        command = [build / "bench/client", str(SIZE), "1", folder / driver, *files]
        environment = {**os.environ, "GALLIUM_DRIVER": driver, "LIBGL_ALWAYS_SOFTWARE": "1"}
        subprocess.run([*map(str, command)], env=environment, check=True, stdout=subprocess.PIPE)


def check_picture(folder: Path, context: Context, program: Program, file: Path) -> bool:
    """False if there is nothing to compare with: Mesa's picture is flat, or is not defined."""
    context.textures = {unit: texture(unit) for unit in range(UNITS_2D + len(OTHER_UNITS))}
    context.use(program, SIZE, SIZE)
    context.draw(uniform, attribute, [*range(len(GRID))])
    picture = b"".join(context.read())
    name = f"{file.name}.rgba"
    (folder / name).write_bytes(picture)

    reference, witness = ((folder / driver / name).read_bytes() for driver in DRIVERS)
    is_flat = len(set(memoryview(reference).cast("I"))) == 1
    if "chaotic" in name or is_flat or not alike(reference, witness):
        return False
    if not alike(reference, picture):
        raise Failure("the picture is not Mesa's")
    return True
