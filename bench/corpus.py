#!/usr/bin/env python3
"""corpus.py DIR: gather real programs there as .shader_test files. It needs a display, and npm.

They are glmark2's, as Mesa captures them, and the npm package gl-transitions. They belong to
their authors, so keep DIR out of the repository.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

TRANSITIONS = "gl-transitions@1.71.0"
ONLY_VALID_AS_GLSL_ES = {"TVStatic"}

# Such a shader hashes by rounding error, so no two compilers need agree on its picture.
HASHES_WITH_SINE = re.compile(r"43758|fract\s*\(\s*(sin|cos)")
CHAOTIC = "-chaotic"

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


def glmark2_programs(scratch: Path) -> Iterator[tuple[str, bytes]]:
    environment = {**os.environ, "MESA_SHADER_CAPTURE_PATH": str(scratch)}
    subprocess.run(["glmark2", "--validate"], env=environment, check=True, stdout=subprocess.PIPE)
    for capture in scratch.glob("*.shader_test"):
        text = capture.read_bytes()
        yield f"glmark2-{hashlib.sha1(text).hexdigest()[:8]}", text


def transition_programs(scratch: Path) -> Iterator[tuple[str, bytes]]:
    command = ["npm", "pack", "--loglevel=error", TRANSITIONS]
    subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.PIPE)
    with tarfile.open(next(scratch.glob("*.tgz"))) as package:
        index = package.extractfile("package/gl-transitions.json")
        assert index
        transitions = json.load(index)
    for transition in transitions:
        name, source = transition["name"], transition["glsl"]
        if name not in ONLY_VALID_AS_GLSL_ES:
            mark = CHAOTIC if HASHES_WITH_SINE.search(source) else ""
            yield f"transition-{name}{mark}", (TRANSITION_PROGRAM % source).encode()


def gather(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        programs = [*glmark2_programs(Path(scratch)), *transition_programs(Path(scratch))]
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in programs:
        (folder / f"{name}.shader_test").write_bytes(text)


def find_programs(given: Path | None, build: Path) -> list[Path]:
    """Those in the given folder, or else the corpus, which is gathered into the build folder."""
    folder = given or build / "corpus"
    if not given and not folder.exists():
        gather(folder)
    return sorted(folder.glob("*.shader_test")) or sys.exit(f"{folder} has no .shader_test file")


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    gather(Path(sys.argv[1]))
