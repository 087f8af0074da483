"""A test of every form of lookup, for each kind of sampler in each stage and language.

A texel of the runner's "texture coordinates" holds its own place and level, so the expected one
follows from the specification alone. Each form draws a small square, and probes one pixel of it.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

PLACE, OFFSET = (0.41, 0.66, 0.3), (1, -2, 3)
LAYER, FACE = 1.7, 2  # rounds to layer 2; +Y
DIVISOR = 2.0
SQUARE, SCALE, DEPTHS = 4, 32, 16384
SIZES = {"1D": (16, 1, 1), "2D": (16, 8, 1), "3D": (16, 8, 4), "Cube": (16, 16, 1),
         "2DRect": (16, 8, 1), "1DArray": (16, 1, 3), "2DArray": (16, 8, 3)}
PREFIXES = {"float": "", "int": "i", "uint": "u", "depth": ""}


def vector(prefix: str, parts: Sequence[object]) -> str:
    name = f"{prefix}vec{len(parts)}" if len(parts) > 1 else {"": "float", "i": "int"}[prefix]
    return f"{name}({', '.join(map(str, parts))})"


@dataclass
class Form:
    lod: str  # "", "bias", "Lod" or "Grad"
    projective: int  # 0, or the components of the coordinate
    has_offset: bool


@dataclass
class Sampler:
    target: str
    base: str

    def __post_init__(self) -> None:
        self.is_shadow, self.is_array = self.base == "depth", "Array" in self.target
        self.is_cube, self.is_rectangle = self.target == "Cube", self.target == "2DRect"
        self.axes = 2 if self.is_cube else int(self.target[0])
        self.name = f"{PREFIXES[self.base]}sampler{self.target}{'Shadow' * self.is_shadow}"

    def exists(self, is_es: bool) -> bool:
        return not (self.name == "sampler3DShadow"
                    or (self.is_rectangle and self.base in ("int", "uint"))
                    or (is_es and (self.axes == 1 or self.is_rectangle)))

    def takes(self, form: Form) -> bool:
        if self.is_cube and form.has_offset:
            return False
        if form.projective:
            shortest = 4 if self.is_shadow else self.axes + 1
            if self.is_cube or self.is_array or form.projective not in (shortest, 4):
                return False
        if self.name == "sampler2DArrayShadow":
            return form.lod == "Grad" or not (form.lod or form.has_offset)
        if self.is_rectangle:
            return form.lod in ("", "Grad")
        return not (self.name == "samplerCubeShadow" and form.lod == "Lod")

    def size(self, level: int) -> list[int]:
        return [max(side >> level, 1) for side in SIZES[self.target][:self.axes]]

    def texel(self, level: int, offset: Sequence[int]) -> list[int]:
        """x, y, z and the level. A rectangle clamps, and the others repeat."""
        place = [math.floor(PLACE[i] * side) + offset[i] for i, side in enumerate(self.size(level))]
        place = [min(max(at, 0), side - 1) if self.is_rectangle else at % side
                 for at, side in zip(place, self.size(level))] + [0] * (3 - self.axes)
        if self.is_array or self.is_cube:
            place[2] = FACE if self.is_cube else round(LAYER)
        return place + [level]

    def direction(self, parts: Sequence[str], is_gradient: bool) -> list[str]:
        """What to pass for those fractions of s, t and r."""
        if self.is_cube:
            s, t = (f"2.0 * {part}" + ("" if is_gradient else " - 1.0") for part in parts[:2])
            return [s, "0.0" if is_gradient else "1.0", t]
        return [f"{side}.0 * {part}" if self.is_rectangle else part
                for part, side in zip(parts, self.size(0))]

    def call(self, form: Form, reference: float) -> str:
        parts = self.direction(["at.s", "at.t", "at.p"], False) + [str(LAYER)] * self.is_array
        if self.is_shadow:
            parts += ["0.0"] * (len(parts) == 1) + [str(reference / DEPTHS)]
        coordinate = vector("", parts)
        if form.projective:
            parts += ["0.0"] * (form.projective - len(parts) - 1) + ["1.0"]
            coordinate = f"{vector('', parts)} * {DIVISOR}"
        arguments = ["s", coordinate] + ["level"] * (form.lod == "Lod")
        if form.lod == "Grad":  # the second is the longer, and asks for level 2
            arguments += [vector("", self.direction([f"level / {n}.0", "0.0", "0.0"], True))
                          for n in (64, 8)]
        arguments += [vector("i", OFFSET[:self.axes])] * form.has_offset
        arguments += ["level - 1.0"] * (form.lod == "bias")
        suffix = "Proj" * bool(form.projective) + form.lod.replace("bias", "")
        return f"texture{suffix}{'Offset' * form.has_offset}({', '.join(arguments)})"


Case = tuple[str, Sequence[float]]  # an expression that gives a vec4, and its value


def lookups(sampler: Sampler, is_fragment: bool) -> Iterator[Case]:
    lods = ["", "Lod", "Grad"] + ["bias"] * is_fragment
    for form in itertools.starmap(Form, itertools.product(lods, (0, 2, 3, 4), (False, True))):
        if not sampler.takes(form):
            continue
        level = 0 if sampler.is_rectangle else 2 if form.lod else int(is_fragment)
        x, y, z, _ = texel = sampler.texel(level, OFFSET if form.has_offset else (0, 0, 0))
        if sampler.is_shadow:
            depth = 1 + x + 16 * y + 256 * z + 2048 * level
            calls = ", ".join(sampler.call(form, depth + change) for change in (-0.5, 0.5))
            yield f"vec4({calls}, 0.0, 0.0)", (1, 0, 0, 0)
        else:
            yield f"decode({sampler.call(form, 0)})", texel


def fetches(sampler: Sampler) -> Iterator[Case]:
    level, lod = (0, "") if sampler.is_rectangle else (1, ", int(level) - 1")
    size = sampler.size(level) + [SIZES[sampler.target][2]] * sampler.is_array
    zeros = [0] * (4 - len(size))
    yield f"vec4(textureSize(s{lod}){', 0' * len(zeros)})", size + zeros
    if sampler.is_cube or sampler.is_shadow:
        return
    texel = sampler.texel(level, (0, 0, 0))
    for suffix, offset in (("", (0, 0, 0)), ("Offset", OFFSET)):
        place = [texel[i] - offset[i] for i in range(sampler.axes)] + texel[2:3] * sampler.is_array
        extra = f", {vector('i', offset[:sampler.axes])}" if suffix else ""
        yield f"decode(texelFetch{suffix}(s, {vector('i', place)} + form / 99{lod}{extra}))", texel


def write_test(sampler: Sampler, version: str, is_fragment: bool) -> str:
    cases = [*lookups(sampler, is_fragment), *fetches(sampler)]
    prefix = PREFIXES[sampler.base]
    header = f"#version {version}\nprecision highp float;\nprecision highp int;\n"
    function = "\n".join([
        f"uniform highp {sampler.name} s;",
        "uniform int form;",
        "uniform float level;",
        "uniform vec3 place;",
        f"vec4 decode({prefix}vec4 t) {{ return vec4(t.xy, {'~' * bool(prefix)}t.z, t.w); }}",
        "vec4 look(vec3 at)",
        "{",
        "   vec4 result = vec4(0.0);",
        "   switch (form) {",
        *(f"   case {i}: result = {text}; break;" for i, (text, _) in enumerate(cases)),
        "   }",
        f"   return result / {SCALE}.0;",
        "}\n",
    ])
    # Two texels a pixel ask for level 1.
    moving = f"look(place + vec3((gl_FragCoord.x - float({SQUARE} * form) - 1.5) / 8.0, 0.0, 0.0))"
    lines = [
        "[require]", f"SIZE {SQUARE * len(cases)} {SQUARE}",
        "[vertex shader]", header + function * (not is_fragment),
        "in vec4 piglit_vertex;", "out vec4 color;",
        "void main()", "{", "   gl_Position = piglit_vertex;",
        f"   color = {'vec4(0.0)' if is_fragment else 'look(place)'};", "}",
        "[fragment shader]", header + function * is_fragment,
        "in vec4 color;", "out vec4 pixel;",
        f"void main() {{ pixel = {moving if is_fragment else 'color'}; }}",
        "[test]", f"texture coordinates 3 {sampler.target} {sampler.base} {SIZES[sampler.target]}",
        "uniform int s 3", "uniform float level 2", f"uniform vec3 place {PLACE}",
    ]
    for i, (text, value) in enumerate(cases):
        lines += [f"# {text}", f"uniform int form {i}",
                  f"draw rect ortho {SQUARE * i} 0 {SQUARE} {SQUARE}",
                  f"probe rgba {SQUARE * i + 1} 1 {tuple(part / SCALE for part in value)}"]
    return "\n".join(lines) + "\n"


def tests() -> Iterator[tuple[str, str]]:
    for version, stage, target, base in itertools.product(("130", "300 es"), ("vs", "fs"), SIZES,
                                                          PREFIXES):
        sampler = Sampler(target, base)
        if sampler.exists(is_es=version != "130"):
            yield (f"lookups-{version[:3]}-{stage}-{sampler.name}",
                   write_test(sampler, version, stage == "fs"))
