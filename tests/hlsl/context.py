"""Draws as OpenGL would, by what docs/hlsl.rst and STEM.json tell a Direct3D program to do."""

import dataclasses
import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from device import Device, Format, Semantic, Shape, Texture, Vector, pack

STAGES = ("vertex", "fragment")
REGISTER = 16
UNIFORM_BUFFER, DRIVER_BUFFER = 0, 1
POINT_SIZES = (1, 64)
NEVER = 8  # as a comparison

Binding = dict[str, Any]
# The value of one element of a uniform, or None to leave it as it starts.
UniformSource = Callable[[Binding, int], Vector | None]
# The value of one column of an attribute at one vertex.
AttributeSource = Callable[[Binding, int, int], Vector]


@dataclass
class Program:
    description: Binding
    code: list[bytes]


def shape_of(type_name: str) -> tuple[int, int]:
    """Columns and rows."""
    digits = [int(digit) for digit in re.findall(r"\d", type_name)] or [1]
    return digits[0] if type_name.startswith("mat") else 1, digits[-1]


def format_of(type_name: str) -> Format:
    return {"i": Format.INT, "b": Format.INT, "u": Format.UINT}.get(type_name[0], Format.FLOAT)


class Context:
    def __init__(self, device: Device, has_half_pixel: bool, is_flipped: bool) -> None:
        self.device = device
        self.has_half_pixel = has_half_pixel
        self.is_flipped = is_flipped
        self.description: Binding = {}
        self.blocks: dict[str, bytearray] = {}
        self.textures: dict[int, Texture] = {}
        self.tests_depth = self.is_two_sided = False
        self.sent: dict[tuple[str, int, int], object] = {}

    def use(self, program: Program, width: int, height: int, targets: int = 1) -> None:
        self.description = program.description
        for stage in STAGES:
            for block in self.description[stage]["blocks"]:
                self.blocks[block["name"]] = bytearray(block["size"])
        self.device.set_targets(width, height, targets)
        self.device.set_shaders(program.code)
        self.device.clear((0, 0, 0, 0), 1)

    @property
    def is_model3(self) -> bool:
        return bool(self.description["target"] == "hlsl9")

    def driver_constants(self, draws_points: bool) -> bytes:
        width, height = self.device.size
        half = 0.5 * self.has_half_pixel
        up = 1 if self.is_flipped else -1
        clip = [-2 * half / width, 2 * half / height, -up, 0]
        window = [half, half if self.is_flipped else height - half, up, up]
        points = [draws_points / width, draws_points / height, *POINT_SIZES]
        return pack(Format.FLOAT, [*clip, *window, 0, 1, 1, 0, *points, 0, 0, self.is_two_sided, 0])

    def store(self, buffer: bytearray, uniform: Binding, source: UniformSource) -> None:
        columns, rows = shape_of(uniform["type"])
        form = Format.FLOAT if self.is_model3 else format_of(uniform["type"])
        size = columns * rows
        for element in range(uniform.get("length", 1)):
            values = source(uniform, element) or uniform.get("initial", [])[element * size:]
            numbers = [float(value) for value in [*values, *[0] * size][:size]]
            if uniform["type"].startswith("b"):
                numbers = [number != 0 for number in numbers]
            vectors = [numbers[column * rows:][:rows] for column in range(columns)]
            for index, vector in enumerate(vectors):
                start = uniform["offset"] + element * uniform.get("array_stride", 0)
                start += index * REGISTER
                buffer[start:start + 4 * len(vector)] = pack(form, vector)

    def changes(self, key: tuple[str, int, int], value: object) -> bool:
        old, self.sent[key] = self.sent.get(key), value
        return old != value

    def bind_sampler(self, stage: int, sampler: Binding, unit: int, uniforms: bytearray) -> None:
        black = Texture(Shape.FLAT, (1, 1, 1), [pack(Format.FLOAT, (0, 0, 0, 1))])
        texture = self.textures.get(unit, black)
        if "state_offset" in sampler:
            state = [*texture.size[:2], texture.magnify, texture.minify, *texture.wrap]
            data = pack(Format.FLOAT, [*state, texture.comparison or NEVER])
            if not self.is_model3:
                lods = [texture.lod_bias, 1, texture.min_lod, texture.max_lod]
                data += pack(texture.form, texture.border) + pack(Format.FLOAT, lods)
            uniforms[sampler["state_offset"]:sampler["state_offset"] + len(data)] = data
        shape = texture.shape
        if shape == Shape.CUBE and "sampler" not in sampler:
            shape = Shape.FLATS
        elif shape == Shape.LINE and self.is_model3:
            shape = Shape.FLAT
        levels = texture.levels if texture.minify >= 2 or not self.is_model3 else texture.levels[:1]
        texture = dataclasses.replace(texture, shape=shape, levels=levels, wrap=[*texture.wrap])
        slot = int((sampler.get("texture") or sampler["sampler"])[1:])
        if self.changes(("texture", stage, slot), texture):
            self.device.set_texture(stage, slot, texture)

    def bind_stage(self, stage: int, source: UniformSource, draws_points: bool) -> None:
        bindings = self.description[STAGES[stage]]
        buffers = {int(b["register"][1:]): self.blocks[b["name"]] for b in bindings["blocks"]}
        uniforms = buffers[UNIFORM_BUFFER] = bytearray(bindings["uniform_size"])
        constants = self.driver_constants(draws_points)
        if self.is_model3:
            uniforms[:len(constants)] = constants
        else:
            buffers[DRIVER_BUFFER] = bytearray(constants)
        for uniform in bindings["uniforms"]:
            if self.is_model3 or uniform["register"] == f"b{UNIFORM_BUFFER}":
                self.store(uniforms, uniform, source)
        for sampler in bindings["samplers"]:
            self.bind_sampler(stage, sampler, int((source(sampler, 0) or [0])[0]), uniforms)
        for slot, buffer in buffers.items():
            if buffer and self.changes(("constants", stage, slot), bytes(buffer)):
                self.device.set_constants(stage, slot, bytes(buffer))

    def draw(
        self,
        uniforms: UniformSource,
        attributes: AttributeSource,
        indices: list[int],
        draws_points: bool = False,
        instances: int = 1,
    ) -> None:
        """A list of triangles, or of points."""
        for stage in range(len(STAGES)):
            self.bind_stage(stage, uniforms, draws_points)
        # Direct3D takes a flat value from a triangle's first vertex, and OpenGL from its last.
        order = [indices[i - i % 3 + (i + 2) % 3] for i in range(len(indices) // 3 * 3)]
        vertices = indices if draws_points else range(max(indices) + 1)
        layout, streams = [], []
        for attribute in self.description["vertex"]["attributes"]:
            form = Format.FLOAT if self.is_model3 else format_of(attribute["type"])
            for column in range(shape_of(attribute["type"])[0]):
                semantic = Semantic[attribute["semantic"]]
                layout.append((int(semantic), attribute["index"] + column, int(form)))
                values = [attributes(attribute, column, vertex) for vertex in vertices]
                streams.append([pack(form, [*v, *(0, 0, 0, 1)[len(v):]]) for v in values])
        data = b"".join(itertools.chain(*zip(*streams))) or bytes(REGISTER * len(vertices))
        head = [draws_points, self.tests_depth, len(vertices), len(order), instances]
        self.device.draw(head, layout or [(0, 0, 0)], data + pack(Format.UINT, order))

    def read(self, target: int = 0) -> list[bytes]:
        """Rows of RGBA bytes, from OpenGL's bottom."""
        return self.device.read(target)[::1 if self.is_flipped else -1]
