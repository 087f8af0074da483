"""Draws what script_runner.c asks for, while that runs the [test] section of a .shader_test."""

import json
import struct
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from context import Binding, Context, Program, format_of, shape_of
from device import Failure, Format, Shape, Texture, Vector, pack

# By enum arbsl_texture_target, and by enum arbsl_wrap.
SHAPES = (Shape.LINE, Shape.FLAT, Shape.VOLUME, Shape.CUBE, Shape.FLAT, Shape.LINES, Shape.FLATS)
WRAPS = (0, 2, 1, 3)
MOST_TARGETS = 4
IDENTITY = [1.0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
POSITIONS = ("gl_Vertex", "piglit_vertex")
PROJECTIONS = ("gl_ProjectionMatrix", "gl_ModelViewProjectionMatrix")

Request = dict[str, Any]


def numbers(words: list[int], form: Format = Format.FLOAT) -> Vector:
    letter = {Format.INT: "i", Format.UINT: "I"}.get(form, "f")
    return struct.unpack(f"{len(words)}{letter}", pack(Format.UINT, words))


@dataclass
class Drawing:
    """Each method whose name starts with do_ serves the request of that name."""

    context: Context
    program: Program
    enables_all_planes: bool
    uniforms: Request = field(default_factory=dict)
    fixed: Request = field(default_factory=dict)

    def do_start(self, request: Request) -> None:
        outputs = self.program.description["fragment"]["outputs"]
        targets = max([1, *(output["index"] + output.get("length", 1) for output in outputs)])
        self.context.use(self.program, request["width"], request["height"],
                         min(targets, MOST_TARGETS))

    def do_clear(self, request: Request) -> None:
        self.context.device.clear(numbers(request["color"]), *numbers(request["depth"]))

    def do_uniforms(self, request: Request) -> None:
        self.uniforms = request
        for name, block in self.context.blocks.items():
            block[:] = pack(Format.UINT, request[f"block {name}"])

    def do_fixed_function(self, request: Request) -> None:
        self.fixed = request
        self.context.tests_depth = bool(request["GL_DEPTH_TEST"])
        self.context.is_two_sided = bool(request["GL_VERTEX_PROGRAM_TWO_SIDE"])

    def do_texture(self, request: Request) -> None:
        magnify, minify, mipmap, comparison, depth_mode = request["sampler"]
        if depth_mode:
            raise Failure("Direct3D has no depth mode")
        width, height, depth = request["size"]
        lod_bias, min_lod, max_lod = numbers(request["lods"])
        self.context.textures[request["unit"]] = Texture(
            shape=SHAPES[request["target"]], size=(width, height, depth),
            levels=[pack(Format.UINT, level["words"]) for level in request["levels"]],
            form=Format(request["base"]), magnify=magnify, minify=minify + 2 * mipmap,
            wrap=[WRAPS[wrap] for wrap in request["wrap"]], comparison=comparison - 1,
            border=numbers(request["border"], Format(request["base"])),
            lod_bias=lod_bias, min_lod=min_lod, max_lod=max_lod)

    def is_plane_on(self, plane: int) -> bool:
        return self.enables_all_planes or bool(self.fixed.get(f"GL_CLIP_PLANE{plane}"))

    def uniform(self, binding: Binding, element: int) -> Vector | None:
        name = binding["name"]
        if name == "dx_clipEnabled":
            return [self.is_plane_on(4 * element + i) for i in range(4)]
        if name in ("dx_clipPlanes", "gl_ClipPlane"):
            is_on = name == "gl_ClipPlane" or self.is_plane_on(element)
            return numbers(self.fixed["clip_planes"][4 * element:][:4]) if is_on else None
        if name.startswith("gl_") and binding["type"] == "mat4":
            return numbers(self.fixed["projection"]) if name in PROJECTIONS else IDENTITY
        if "sampler" in binding["type"]:
            # Each element of an array of samplers has a binding of its own.
            array, _, index = name.removesuffix("]").rpartition("[")
            name, element = (array, int(index)) if name.endswith("]") else (name, 0)
            return numbers(self.uniforms.get(f"uniform {name}", [])[element:], Format.INT)
        columns, rows = shape_of(binding["type"])
        words = self.uniforms.get(f"uniform {name}", [])[element * columns * rows:]
        return numbers(words[:columns * rows], format_of(binding["type"]))

    def do_draw(self, request: Request) -> None:
        arrays = {array["name"]: array for array in request["attributes"]}
        position = arrays.get("piglit_vertex") or arrays.get("gl_Vertex")
        constants = {"gl_Color": numbers(self.fixed["color"]), "gl_Normal": (0, 0, 1)}

        def attribute(binding: Binding, column: int, vertex: int) -> Vector:
            name = binding["name"]
            is_first = binding["semantic"] == "TEXCOORD" and binding["index"] == 0
            is_position = name in POSITIONS or (is_first and not name.startswith("gl_"))
            array = arrays.get(name) or (position if is_position else None)
            if not array or column:
                return constants.get(name, ())
            size = array["components"]
            return numbers(array["words"][vertex * size:][:size], Format(array["base"]))

        self.context.draw(self.uniform, attribute, request["indices"], bool(request["points"]),
                          request["instances"])

    def do_read(self, request: Request) -> bytes:
        return b"".join(self.context.read(request["target"]))


def check_script(build: Path, context: Context, program: Program, file: Path) -> bool:
    drawing = Drawing(context, program, b"GL_CLIP_PLANE" not in file.read_bytes())
    complaints = []
    with subprocess.Popen([build / "tests/hlsl/script-runner", "json", file],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as runner:
        assert runner.stdin and runner.stdout
        for line in runner.stdout:
            if not line.startswith(b"{"):
                complaints.append(line.decode(errors="replace").removeprefix(str(file)).strip())
                continue
            request = json.loads(line)
            runner.stdin.write(getattr(drawing, f"do_{request['do']}")(request) or b"")
            runner.stdin.flush()
    if runner.returncode:
        raise Failure(complaints[0] if complaints else f"the runner ended with {runner.returncode}")
    return True
