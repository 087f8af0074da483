#!/usr/bin/env python3
"""Follow STEM.json as a program without the library would, and check the values that it gives."""

import json
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable

SHADER = """
[vertex shader]
attribute vec2 corner;
varying float depth;
varying vec2 uv;
void main() { gl_Position = vec4(corner, 0.0, 1.0); uv = corner; depth = gl_DepthRange.far; }
[fragment shader]
varying float depth;
varying vec2 uv;
uniform sampler2D first, second;
uniform float gains[3], level;
uniform int which;
void main() {
   float gain = which > 0 ? sqrt(level) * gains[which] : 1.0;
   gl_FragColor = texture2D(first, uv) * gain + texture2D(second, uv) * depth;
}
"""
UNIFORMS: dict[str, list[float]] = {"gains": [10.0, 20.0, 30.0], "level": [0.25], "which": [2]}
OPERATIONS: dict[str, Callable[..., Any]] = {
    "SQRT": math.sqrt,
    "MUL": lambda a, b: a * b,
    "ILT": lambda a, b: a < b,
    "PICK": lambda index, table: table[index],
    "SELECT": lambda condition, yes, no: yes if condition else no,
}


def local_parameters(description: Any, stage: str) -> Any:
    uniforms: dict[int, float] = {}
    for uniform in description["uniforms"]:
        uniforms.update(enumerate(UNIFORMS.get(uniform["name"], []), uniform["index"]))
    steps: list[Any] = []

    def value(term: Any) -> Any:
        if isinstance(term, list):
            return [value(item) for item in term]
        if isinstance(term, dict):
            return uniforms[term["uniform"]] if "uniform" in term else steps[term["step"]]
        return term

    for step in description[stage]["steps"]:
        steps.append(OPERATIONS[step["op"]](*value(step["operands"])))
    return value(description[stage]["locals"])


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "p.shader_test").write_text(SHADER)
    subprocess.run([sys.argv[1], "compile", "-o", folder, folder / "p.shader_test"], check=True)
    described = json.loads((folder / "p.json").read_text())
    vertex, fragment = (folder / "p.vp").read_text(), (folder / "p.fp").read_text()

assert local_parameters(described, "fragment") == [[15.0]]
assert described["vertex"]["state"] == [{"local": 0, "value": "state.depth.range"}]
assert f"vertex.attrib[{described['attributes'][0]['attribs'][0]}]" in vertex
units = sorted(unit for uniform in described["uniforms"] for unit in uniform.get("units", []))
assert units == sorted(map(int, re.findall(r"texture\[(\d)\]", fragment))) == [0, 1]
for varying in described["varyings"]:
    for component in varying["components"]:
        register = component.split(".")[0]
        assert f"result.{register}" in vertex and f"fragment.{register}" in fragment
