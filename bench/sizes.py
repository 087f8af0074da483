"""The sizes of programs: ours from `arbsl compile --stats`, and Mesa's from softpipe."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from drivers import mesa

Stages = dict[str, dict[str, int]]  # for each stage, how much of each resource
STATS_LINE = re.compile(r"(.*): (vertex|fragment): (.*)")
# Softpipe prints a GLSL shader's NIR, which has its name, and then the vec4 code made from that.
MESA_SHADER = re.compile(r"^name: GLSL\d+$.*?^FRAG$(.*?)^ *\d+: END$", re.MULTILINE | re.DOTALL)
MESA_OPCODE = re.compile(r"^ *\d+: +(\w+)", re.MULTILINE)


def our_sizes(build: Path, programs: list[Path], options: list[str]) -> dict[Path, Stages]:
    """Leaves out the programs that are refused."""
    command = [f"{build}/src/cli/arbsl", "compile", "--stats", *options, *map(str, programs)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode not in (0, 1):
        sys.exit(result.stderr or f"{command[0]} ended with status {result.returncode}")
    sizes: dict[Path, Stages] = {}
    for path, stage, counts in STATS_LINE.findall(result.stdout):
        usage = {name: int(count) for name, count in re.findall(r"(\w+)=(\d+)", counts)}
        sizes.setdefault(Path(path), {})[stage] = usage
    return sizes


def mesa_opcodes(build: Path, programs: list[Path]) -> dict[Path, list[str]]:
    """The instructions of each program's fragment shader, without the END."""
    driver = mesa(build, "softpipe")
    environment = {**os.environ, **driver.settings, "SOFTPIPE_DEBUG": "fs"}
    environment["MESA_SHADER_CACHE_DISABLE"] = "true"
    with tempfile.TemporaryDirectory() as folder:
        command = [f"{build}/tests/driver/oldgl", f"{build}/bench/client", "1", "1", folder]
        result = subprocess.run([*command, *programs], env=environment, capture_output=True,
                                text=True, check=True)
    shaders = MESA_SHADER.findall(result.stderr)
    if len(shaders) != len(programs):
        sys.exit(f"Mesa printed {len(shaders)} fragment shaders for {len(programs)} programs")
    return {path: MESA_OPCODE.findall(shader) for path, shader in zip(programs, shaders)}
