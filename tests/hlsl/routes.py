"""The two ways from HLSL to pixels. All of the software on them is other people's."""

import os
import re
import subprocess
import tempfile
from abc import ABC, abstractmethod
from functools import cache
from pathlib import Path

from device import Device, Failure

SECONDS_FOR_A_COMPILE = 120
# The draws are small, so most of llvmpipe's time would go into optimising and waking threads.
MESA_SETTINGS = {"GALLIVM_PERF": "nopt", "LP_NUM_THREADS": "0", "MESA_SHADER_CACHE_DISABLE": "true"}


def run_tool(*command: str | Path) -> None:
    try:
        result = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=SECONDS_FOR_A_COMPILE
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"the HLSL does not compile in {SECONDS_FOR_A_COMPILE} seconds")
    if result.returncode:
        lines = result.stdout.decode(errors="replace").strip().splitlines()
        errors = [line for line in lines if ": W" not in line and "WARNING" not in line]
        raise Failure(f"the HLSL does not compile ({result.returncode}): " + " ".join(errors[:3]))


class Route(ABC):
    def __init__(self, build: Path, model: int) -> None:
        self.build = build
        self.model = model
        self.has_half_pixel = False

    @cache
    def compile(self, text: str, stage: int) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            source, output = Path(folder, "shader.hlsl"), Path(folder, "output")
            source.write_text(text)
            self.compile_file(source, output, stage)
            return output.read_bytes()

    @abstractmethod
    def compile_file(self, source: Path, output: Path, stage: int) -> None:
        """Raises Failure."""

    @abstractmethod
    def open(self) -> Device:
        """Starts an executor."""


class Glslang(Route):
    """glslang, spirv-cross and Mesa's OpenGL."""

    SLOTS = 16

    def compile_file(self, source: Path, output: Path, stage: int) -> None:
        module = source.with_suffix(".spv")
        first_slot = str(self.SLOTS * stage)
        options = ["--auto-map-bindings", "--auto-map-locations", "--hlsl-dx-position-w"]
        for kind in ("cbuffer", "texture", "sampler"):
            options += [f"--shift-{kind}-binding", first_slot]
        if self.model == 3:
            options += ["--hlsl-dx9-compatible", "-DPOSITION=SV_Position", "-DDEPTH=SV_Depth"]
            text = source.read_text()
            source.write_text(re.sub(r"float2 (\w+) : VPOS", r"float4 \1 : SV_Position", text))
        run_tool("glslangValidator", "-D", "-V", "-S", ("vert", "frag")[stage], "-e", "main",
                 *options, source, "-o", module)
        run_tool("spirv-cross", module, "--version", "450", "--no-es",
                 "--combined-samplers-inherit-bindings", "--output", output)
        # OpenGL would take two stages' buffers or samplers of one name to be the same.
        text = re.sub(r"(std140\) uniform \w+)", rf"\1_{stage}", output.read_text())
        for name in re.findall(r"uniform \w*sampler\w+ (\w+)", text):
            text = re.sub(rf"\b{name}\b", f"{name}_{stage}", text)
        output.write_text(re.sub(r"\d+(?=, std140\) uniform _Global)", first_slot, text))

    def open(self) -> Device:
        executor = self.build / "tests/hlsl/opengl-executor"
        return Device([str(executor)], {**MESA_SETTINGS, **os.environ})


class Wine(Route):
    """vkd3d's compiler and Wine's Direct3D, which scripts/test-direct3d puts in BUILD/direct3d."""

    def __init__(self, build: Path, model: int) -> None:
        super().__init__(build, model)
        self.folder = build / "direct3d"
        self.has_half_pixel = model == 3

    def compile_file(self, source: Path, output: Path, stage: int) -> None:
        run_tool(self.folder / "vkd3d-compiler", "-x", "hlsl", "-e", "main",
                 "-b", "d3dbc" if self.model == 3 else "dxbc-tpf",
                 "-p", f"{'vp'[stage]}s_{self.model}_0", "-o", output, source)

    def open(self) -> Device:
        executor = self.folder / ("d3d9.exe" if self.model == 3 else "d3d11.exe")
        # Wine's drawing thread would spin while the next test is being compiled.
        settings = {"WINEDEBUG": "-all", "WINE_D3D_CONFIG": "csmt=0", **MESA_SETTINGS}
        environment = {**settings, **os.environ, "WINEPREFIX": str(self.folder / "prefix")}
        return Device(["wine", str(executor)], environment)


ROUTES: dict[str, type[Glslang | Wine]] = {"glslang": Glslang, "wine": Wine}
