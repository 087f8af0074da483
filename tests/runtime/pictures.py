"""PNG files for the tests, by way of netpbm."""

import subprocess
from pathlib import Path


def write_png(path: Path, width: int, pixels: list[tuple[int, int, int]]) -> None:
    """The top row comes first."""
    portable = b"P6 %d %d 255\n" % (width, len(pixels) // width) + b"".join(map(bytes, pixels))
    path.write_bytes(subprocess.check_output(["pnmtopng", "-force"], input=portable))


def read_png(path: Path) -> list[list[tuple[int, ...]]]:
    """Rows of red, green and blue, from the top down."""
    _, size, _, data = subprocess.check_output(["pngtopnm", path]).split(b"\n", 3)
    width = int(size.split()[0])
    pixels = [tuple(data[i:i + 3]) for i in range(0, len(data), 3)]
    return [pixels[i:i + width] for i in range(0, len(pixels), width)]
