"""The other end of executor/main.c."""

import struct
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

Vector = Sequence[float]
MAX_ATTRIBUTES = 16

Command = IntEnum("Command", "TARGETS SHADERS CONSTANTS TEXTURE CLEAR DRAW READ", start=0)
Format = IntEnum("Format", "FLOAT INT UINT DEPTH", start=0)
Shape = IntEnum("Shape", "LINE FLAT VOLUME CUBE LINES FLATS", start=0)
Semantic = IntEnum("Semantic", "POSITION NORMAL COLOR FOG TEXCOORD", start=0)


class Failure(Exception):
    """A test has failed, for this reason."""


def pack(form: Format, numbers: Vector) -> bytes:
    if form in (Format.INT, Format.UINT):
        return struct.pack(f"{len(numbers)}I", *(int(n) & 0xFFFFFFFF for n in numbers))
    return struct.pack(f"{len(numbers)}f", *numbers)


@dataclass
class Texture:
    """With its sampler, whose numbers are those of arbsl_hlsl_sampler_state."""

    shape: Shape
    size: tuple[int, int, int]
    levels: list[bytes]
    form: Format = Format.FLOAT
    magnify: int = 0
    minify: int = 0
    wrap: list[int] = field(default_factory=lambda: [1, 1, 1])
    comparison: int = 3
    # Only for arbsl_hlsl_sampler_extras: the executors' samplers have none of these.
    border: Vector = (0, 0, 0, 0)
    lod_bias: float = 0
    min_lod: float = -1000
    max_lod: float = 1000


class Device:
    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self.process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.size, self.target_count = (0, 0), 0

    def close(self) -> None:
        self.process.communicate()

    def send(self, command: Command, words: Sequence[int], data: bytes = b"") -> None:
        assert self.process.stdin
        body = pack(Format.UINT, words) + data
        self.process.stdin.write(pack(Format.UINT, [command, len(body)]) + body)

    def receive(self, size: int) -> bytes:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.flush()
        data = self.process.stdout.read(size)
        if len(data) < size:
            raise BrokenPipeError
        return data

    def set_targets(self, width: int, height: int, count: int) -> None:
        if (self.size, self.target_count) != ((width, height), count):
            self.size, self.target_count = (width, height), count
            self.send(Command.TARGETS, [width, height, count])

    def set_shaders(self, code: Sequence[bytes]) -> None:
        self.send(Command.SHADERS, [len(stage) for stage in code], b"".join(code))
        if self.receive(1) == b"\0":
            raise Failure("the device refuses the compiled shaders")

    def set_constants(self, stage: int, slot: int, data: bytes) -> None:
        self.send(Command.CONSTANTS, [stage, slot], data)

    def set_texture(self, stage: int, slot: int, texture: Texture) -> None:
        image = [texture.shape, texture.form, *texture.size, len(texture.levels)]
        sampler = [texture.magnify, texture.minify, *texture.wrap, texture.comparison]
        self.send(Command.TEXTURE, [stage, slot, *image, *sampler], b"".join(texture.levels))

    def clear(self, color: Vector, depth: float) -> None:
        self.send(Command.CLEAR, [], pack(Format.FLOAT, [*color, depth]))

    def draw(self, head: list[int], attributes: list[tuple[int, int, int]], data: bytes) -> None:
        """`head` is the start of struct draw, up to its instance count."""
        padded = attributes + [(0, 0, 0)] * (MAX_ATTRIBUTES - len(attributes))
        words = [word for attribute in padded for word in attribute]
        self.send(Command.DRAW, [*head, len(attributes), *words], data)

    def read(self, target: int) -> list[bytes]:
        """Rows of RGBA bytes, from the top."""
        self.send(Command.READ, [target])
        pitch = 4 * self.size[0]
        data = self.receive(pitch * self.size[1])
        return [data[start:start + pitch] for start in range(0, len(data), pitch)]
