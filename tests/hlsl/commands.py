"""The [test] section of a .shader_test: as much of piglit's commands as Direct3D can follow."""

import itertools
import re
import struct
from collections.abc import Callable
from dataclasses import dataclass, field

from context import Binding, Context, Program, format_of, shape_of
from device import Failure, Format, Shape, Texture, Vector, pack

TOLERANCE = 0.01
FILTERS = ["nearest", "linear", "nearest_mipmap_nearest", "linear_mipmap_nearest",
           "nearest_mipmap_linear", "linear_mipmap_linear"]
WRAPS = ["repeat", "clamp_to_edge", "mirrored_repeat", "clamp_to_border"]
COMPARISONS = ["never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always"]
SHAPES = {"1D": Shape.LINE, "2D": Shape.FLAT, "2DRect": Shape.FLAT, "3D": Shape.VOLUME,
          "Cube": Shape.CUBE, "1DArray": Shape.LINES, "2DArray": Shape.FLATS}
RED, GREEN, BLUE, WHITE = (1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1), (1, 1, 1, 1)
IDENTITY = [1.0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
POSITIONS = ("gl_Vertex", "piglit_vertex")
CONSTANT_ATTRIBUTES = {"gl_Color": WHITE, "gl_Normal": (0, 0, 1)}


class Unsupported(Failure):
    """The test needs what this runner lacks."""


def sections(text: str) -> dict[str, str]:
    parts = re.split(r"^\[(.*)\].*\n", text, flags=re.M)
    return dict(zip(parts[1::2], parts[2::2]))


def to_number(word: str, form: Format = Format.FLOAT) -> float:
    if not word.startswith("0x"):
        number = float(re.sub(r"(?<=[\d.])[uf]$", "", word))
        return number if abs(number) < 3.4028235677973366e38 else number * float("inf")
    bits = int(word.rstrip("u"), 16)
    return float(*struct.unpack("f", pack(Format.UINT, [bits]))) if form == Format.FLOAT else bits


def numbers_in(text: str) -> list[float]:
    return [to_number(word) for word in re.findall(r"[-+]?[\d.]+(?:e[-+]?\d+)?", text)]


def image(width: int, height: int, texel: Callable[[int, int], Vector]) -> bytes:
    return b"".join(pack(Format.FLOAT, texel(x, y)) for y in range(height) for x in range(width))


def quadrants(width: int, height: int, corner: Vector, colors: list[Vector]) -> bytes:
    return image(width, height, lambda x, y: colors[(x >= corner[0]) + 2 * (y >= corner[1])])


def telltale(form: Format, x: int, y: int, z: int, level: int) -> Vector:
    if form == Format.DEPTH:
        return [(1 + x + 16 * y + 256 * z + 2048 * level) / 16384]
    return x, y, z if form == Format.FLOAT else ~z, level


def read_vertex_data(text: str) -> dict[str, list[Vector]]:
    rows = [words for line in text.splitlines() if (words := line.split("#")[0].split())]
    columns: dict[str, list[Vector]] = {}
    start = 0
    for heading in rows[0] if rows else []:
        name, kind, size, *column = heading.split("/")
        end = start + (int(size) if size.isdigit() else shape_of(size)[1])
        name += f"/{column[0]}" if column and column != ["0"] else ""
        columns[name] = [[to_number(w, format_of(kind)) for w in r[start:end]] for r in rows[1:]]
        start = end
    return columns


@dataclass
class Script:
    """Each method whose name starts with do_ is the command of those words."""

    context: Context
    vertex_data: dict[str, list[Vector]]
    uniforms: dict[str, Vector] = field(default_factory=dict)
    clear_color: Vector = (0, 0, 0, 0)
    clear_depth: float = 1
    clip_planes: dict[int, Vector] = field(default_factory=dict)
    enabled: set[str] = field(default_factory=set)
    unit: int = 0
    target: int = 0
    rows: list[bytes] | None = None

    def run(self, line: str) -> None:
        words = line.split()
        for count in (3, 2, 1):
            if command := getattr(self, "do_" + "_".join(words[:count]), None):
                command(" ".join(words[count:]))
                return
        raise Unsupported(line)

    # State

    def do_uniform(self, text: str) -> None:
        kind, name, *words = re.findall(r"[^\s(),]+", text)
        self.uniforms[name] = [to_number(word, format_of(kind)) for word in words]

    def do_block(self, text: str) -> None:
        """As in tests/language: one word of a block, or all as floats from 2^23 + `value` on."""
        name, offset, value = text.split()
        block = self.context.blocks[name]
        if offset == "counting":
            block[:] = pack(Format.FLOAT, [2**23 + int(value) + i for i in range(len(block) // 4)])
        else:
            block[int(offset):int(offset) + 4] = pack(Format.UINT, [int(value, 0)])

    def do_ortho(self, text: str) -> None:
        width, height = self.context.device.size
        left, right, bottom, top = numbers_in(text) or (0, width, 0, height)
        matrix = [2 / (right - left), 0, 0, 0, 0, 2 / (top - bottom), 0, 0, 0, 0, -1, 0]
        matrix += [(left + right) / (left - right), (bottom + top) / (bottom - top), 0, 1]
        for name in ("gl_ProjectionMatrix", "gl_ModelViewProjectionMatrix"):
            self.uniforms[name] = matrix

    def do_clip_plane(self, text: str) -> None:
        plane, *equation = numbers_in(text)
        self.clip_planes[int(plane)] = equation

    def do_enable(self, name: str) -> None:
        self.enabled.add(name)

    def do_disable(self, name: str) -> None:
        self.enabled.discard(name)

    def do_link_success(self, text: str) -> None:
        """It would not have got here otherwise."""

    def uniform(self, binding: Binding, element: int) -> Vector | None:
        name = binding["name"]
        if name == "dx_clipEnabled":
            return [f"GL_CLIP_PLANE{4 * element + i}" in self.enabled for i in range(4)]
        if name in ("dx_clipPlanes", "gl_ClipPlane"):
            is_on = name == "gl_ClipPlane" or f"GL_CLIP_PLANE{element}" in self.enabled
            return self.clip_planes.get(element) if is_on else None
        if name.startswith("gl_") and binding["type"] == "mat4":
            return self.uniforms.get(name, IDENTITY)
        first = None if element else self.uniforms.get(name.removesuffix("[0]"))
        return self.uniforms.get(f"{name}[{element}]", first or self.uniforms.get(name))

    # Textures

    def add_texture(self, unit: float, texture: Texture) -> None:
        self.unit = int(unit)
        self.context.textures[self.unit] = texture

    def do_texture_rgbw(self, text: str) -> None:
        unit, width, height = map(int, numbers_in(text)[:3])
        texels = quadrants(width, height, (width // 2, height // 2), [RED, GREEN, BLUE, WHITE])
        self.add_texture(unit, Texture(Shape.FLAT, (width, height, 1), [texels]))

    def do_texture_quads(self, text: str) -> None:
        unit, _, width, height, x, y, *colors = numbers_in(text)
        corners: list[Vector] = [colors[i:i + 4] for i in (0, 4, 8, 12)]
        texels = quadrants(int(width), int(height), (x, y), corners)
        self.add_texture(unit, Texture(Shape.FLAT, (int(width), int(height), 1), [texels]))

    def do_texture_miptree(self, text: str) -> None:
        colors = [RED, GREEN, BLUE, WHITE]
        levels = [pack(Format.FLOAT, color) * (64 >> 2 * i) for i, color in enumerate(colors)]
        self.add_texture(int(text), Texture(Shape.FLAT, (8, 8, 1), levels, minify=2))

    def do_texture_shadow2D(self, text: str, shape: Shape = Shape.FLAT) -> None:
        unit, width, height = map(int, [*numbers_in(text), 1][:3])
        texels = image(width, height, lambda x, y: [x / (width - 1)])
        texture = Texture(shape, (width, height, 1), [texels], Format.DEPTH)
        texture.comparison = COMPARISONS.index("greater")
        self.add_texture(unit, texture)

    do_texture_shadowRect = do_texture_shadow2D

    def do_texture_shadow1D(self, text: str) -> None:
        self.do_texture_shadow2D(text, Shape.LINE)

    def do_texture_coordinates(self, text: str) -> None:
        """As in tests/language: each texel holds its own place and level."""
        unit, target, base, rest = text.split(maxsplit=3)
        width, height, depth = map(int, numbers_in(rest))
        shape, form = SHAPES[target], Format[base.upper()]
        depth = 6 if shape == Shape.CUBE else depth
        is_volume, is_rectangle = shape == Shape.VOLUME, target == "2DRect"
        levels = []
        largest = 1 if is_rectangle else max(width, height, depth * is_volume)
        for level in range(largest.bit_length()):
            sides = (depth >> level * is_volume, height >> level, width >> level)
            places = itertools.product(*(range(max(side, 1)) for side in sides))
            texels = (pack(form, telltale(form, x, y, z, level)) for z, y, x in places)
            levels.append(b"".join(texels))
        texture = Texture(shape, (width, height, depth), levels, form, wrap=[is_rectangle] * 3)
        texture.magnify = "linear" in rest
        texture.minify = texture.magnify + 2 * (not is_rectangle)
        self.add_texture(int(unit), texture)

    def do_texparameter(self, text: str) -> None:
        _, name, value = text.split(maxsplit=2)
        texture = self.context.textures[self.unit]
        if name in ("min", "mag"):
            setattr(texture, {"min": "minify", "mag": "magnify"}[name], FILTERS.index(value))
        elif name.startswith("wrap_") and value in WRAPS:
            texture.wrap["str".index(name[-1])] = WRAPS.index(value)
        elif name == "compare_func":
            texture.comparison = COMPARISONS.index(value)
        elif name == "border":
            texture.border = numbers_in(value)
        elif name in ("lod_bias", "min_lod", "max_lod"):
            setattr(texture, name, float(value))
        elif (name, value) != ("depth_mode", "luminance"):
            raise Unsupported(f"texparameter {text}")

    # Drawing

    def do_clear_color(self, text: str) -> None:
        self.clear_color = numbers_in(text)

    def do_clear_depth(self, text: str) -> None:
        self.clear_depth = float(text)

    def do_clear(self, text: str) -> None:
        self.context.device.clear(self.clear_color, self.clear_depth)
        self.rows = None

    def draw(self, arrays: dict[str, list[Vector]], indices: list[int], are_points: bool = False,
             instances: int = 1) -> None:
        def attribute(binding: Binding, column: int, vertex: int) -> Vector:
            name = binding["name"] + (f"/{column}" if column else "")
            values = arrays.get(name)
            is_first = binding["semantic"] == "TEXCOORD" and binding["index"] == 0
            if not values and (name in POSITIONS or (is_first and not name.startswith("gl_"))):
                values = arrays.get("piglit_vertex")
            return values[vertex] if values else CONSTANT_ATTRIBUTES.get(name, ())

        self.context.tests_depth = "GL_DEPTH_TEST" in self.enabled
        self.context.is_two_sided = "GL_VERTEX_PROGRAM_TWO_SIDE" in self.enabled
        self.context.draw(self.uniform, attribute, indices, are_points, instances)
        self.rows = None

    def draw_rectangle(self, numbers: Vector) -> None:
        def corners(x: float, y: float, width: float, height: float) -> list[Vector]:
            return [(x, y), (x + width, y), (x, y + height), (x + width, y + height)]

        arrays = {"piglit_vertex": corners(*numbers[:4])}
        if len(numbers) > 4:
            arrays["gl_MultiTexCoord0"] = arrays["piglit_texcoord"] = corners(*numbers[4:])
        self.draw(arrays, [0, 1, 2, 2, 1, 3])

    def do_draw_rect(self, text: str) -> None:
        self.draw_rectangle(numbers_in(text))

    def do_draw_rect_ortho(self, text: str) -> None:
        size = self.context.device.size
        self.draw_rectangle([2 * n / size[i % 2] - (i < 2) for i, n in enumerate(numbers_in(text))])

    def do_draw_arrays(self, text: str) -> None:
        mode, first, count, instances, *_ = [*text.removeprefix("instanced").split(), "1"]
        ends = range(2, int(count))
        indices = {
            "GL_POINTS": [*range(int(count))],
            "GL_TRIANGLES": [*range(int(count))],
            "GL_TRIANGLE_FAN": [i for n in ends for i in (0, n - 1, n)],
            "GL_TRIANGLE_STRIP": [i for n in ends for i in (n - 2 + n % 2, n - 1 - n % 2, n)],
        }.get(mode)
        if indices is None:
            raise Unsupported(f"draw arrays {mode}")
        self.draw(self.vertex_data, [int(first) + i for i in indices], mode == "GL_POINTS",
                  int(instances))

    # Probes

    def do_read_target(self, text: str) -> None:
        """Not one of piglit's: the probes that follow look at that render target."""
        self.target, self.rows = int(text), None

    def probe(self, x: float, y: float, width: float, height: float, color: Vector) -> None:
        self.rows = self.rows or self.context.read(self.target)
        rows = {row[4 * int(x):4 * int(x + width)] for row in self.rows[int(y):int(y + height)]}
        assert rows
        for pixel in {pixel for row in rows for pixel in memoryview(row).cast("I")}:
            seen = [byte / 255 for byte in pixel.to_bytes(4, "little")]
            if any(abs(a - b) > TOLERANCE for a, b in zip(seen, color)):
                raise Failure(f"({x:g}, {y:g}) has {[round(a, 3) for a in seen]}, not {color}")

    def do_probe_rgba(self, text: str, channels: int = 4) -> None:
        x, y, *color = numbers_in(text)
        self.probe(x, y, 1, 1, color[:channels])

    def do_probe_rgb(self, text: str) -> None:
        self.do_probe_rgba(text, 3)

    def do_probe_all(self, text: str) -> None:
        self.probe(0, 0, *self.context.device.size, numbers_in(text)[:len(text.split()[0])])

    def do_probe_rect(self, text: str) -> None:
        x, y, width, height, *color = numbers_in(text)
        self.probe(x, y, width, height, color)

    def do_relative_probe(self, text: str) -> None:
        numbers, size = numbers_in(text), self.context.device.size
        count = 4 if text.startswith("rect") else 2
        x, y, width, height, *_ = [n * size[i % 2] for i, n in enumerate(numbers[:count])] + [1, 1]
        self.probe(min(x, size[0] - 1), min(y, size[1] - 1), width, height, numbers[count:])


def run_script(context: Context, program: Program, text: str) -> None:
    parts = sections(text)
    size = re.search(r"^SIZE (\d+) (\d+)", parts.get("require", ""), re.M)
    width, height = map(int, size.groups()) if size else (250, 250)
    outputs = program.description["fragment"]["outputs"]
    targets = max([1, *(output["index"] + output.get("length", 1) for output in outputs)])
    context.use(program, width, height, min(targets, 4))
    script = Script(context, read_vertex_data(parts.get("vertex data", "")))
    if "GL_CLIP_PLANE" not in text:
        script.enabled = {f"GL_CLIP_PLANE{plane}" for plane in range(8)}
    for line in parts.get("test", "").splitlines():
        if command := line.split("#")[0].strip(" \t;"):
            script.run(command)
