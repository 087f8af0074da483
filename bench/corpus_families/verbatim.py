"""The two families that are desktop GLSL 1.10 as they come."""

import hashlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

from .live_code import chaos_mark
from .packages import Npm

TRANSITIONS = Npm("gl-transitions", "1.71.0")
ONLY_VALID_AS_GLSL_ES = {"TVStatic"}

# What the package expects around each transition.
TRANSITION_PROGRAM = """[require]
GLSL >= 1.10

[vertex shader]
attribute vec2 position;
varying vec2 _uv;
void main() { gl_Position = vec4(position, 0.0, 1.0); _uv = 0.5 * position + 0.5; }

[fragment shader]
varying vec2 _uv;
uniform sampler2D from, to;
uniform float progress, ratio;
vec4 getFromColor(vec2 uv) { return texture2D(from, uv); }
vec4 getToColor(vec2 uv) { return texture2D(to, uv); }
%s
void main() { gl_FragColor = transition(_uv); }
"""


def glmark2_tests() -> dict[str, str]:
    """It builds its shaders at run time, so Mesa captures them."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = {**os.environ, "MESA_SHADER_CAPTURE_PATH": scratch}
        subprocess.check_output(["glmark2", "--validate"], env=environment)
        captures = [capture.read_bytes() for capture in Path(scratch).glob("*.shader_test")]
    return {f"glmark2-{hashlib.sha1(text).hexdigest()[:8]}": text.decode() for text in captures}


def transition_tests() -> dict[str, str]:
    transitions = json.loads(TRANSITIONS.download().data("package/gl-transitions.json"))
    return {f"transition-{each['name']}{chaos_mark(each['glsl'])}":
            TRANSITION_PROGRAM % each["glsl"]
            for each in transitions if each["name"] not in ONLY_VALID_AS_GLSL_ES}
