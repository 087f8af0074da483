"""Runs the benchmark's clients on Mesa's GLSL, the layer or the library, and checks pictures."""

import os
import subprocess
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from comparison import alike
from corpus import CHAOTIC

CHECKED_SIZE = 64


@dataclass
class Result:
    """One program on one driver. Times are in seconds."""

    build: float
    first_frame: float
    fastest_frame: float
    picture: bytes


@dataclass
class Driver:
    """A client of the benchmark, with all that it runs on."""

    build: Path
    settings: dict[str, str]
    command: list[str]

    def with_settings(self, **settings: str) -> "Driver":
        return replace(self, settings={**self.settings, **settings})

    def with_client(self, name: str) -> "Driver":
        return replace(self, command=[*self.command[:-1], f"{self.build}/bench/{name}"])

    def cached(self) -> "Driver":
        """With Mesa's shader cache on, for rows that do not count the time to compile."""
        return self.with_settings(MESA_SHADER_CACHE_DISABLE="false")

    def output(self, command: list[str]) -> str:
        environment = {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true",
                       "XDG_CACHE_HOME": f"{self.build}/bench/cache", **self.settings}
        return subprocess.check_output(command, env=environment, text=True)

    def output_instead(self, *command: str) -> str:
        """Of another program in the client's place."""
        return self.output([*self.command[:-1], *command])

    def run(self, programs: list[Path], size: int, frames: int) -> dict[Path, Result]:
        """Leaves out the programs that the driver refuses."""
        results = {}
        with tempfile.TemporaryDirectory() as folder:
            command = [*self.command, str(size), str(frames), folder, *map(str, programs)]
            for line in self.output(command).splitlines():
                if line.startswith("refused "):
                    continue
                build, first, fastest, name = line.split(maxsplit=3)
                path = Path(name)
                picture = Path(folder, f"{path.name}.rgba").read_bytes() if frames else b""
                results[path] = Result(float(build), float(first), float(fastest), picture)
        return results


def on_test_driver(build: Path, settings: dict[str, str], *wrapper: str) -> Driver:
    command = [f"{build}/tests/driver/oldgl", *wrapper, f"{build}/bench/client"]
    return Driver(build, settings, command)


def mesa(build: Path, renderer: str = "llvmpipe") -> Driver:
    return on_test_driver(build, {"OLDGL_REFERENCE": "1", "GALLIUM_DRIVER": renderer})


def layer(build: Path, backend: str = "arb") -> Driver:
    settings = {"ARBSL_BACKEND": backend, "GALLIUM_DRIVER": "llvmpipe"}
    return on_test_driver(build, settings, f"{build}/src/cli/arbsl", "run")


def on_fake_device(build: Path) -> Driver:
    """The layer with every stage on the CPU, over a driver that draws nothing."""
    return Driver(build, {"ARBSL_BACKEND": "sw"},
                  [f"{build}/tests/fakegpu/fakegpu", "r300", f"{build}/src/cli/arbsl", "run",
                   f"{build}/bench/client"])


def library(build: Path, settings: dict[str, str]) -> Driver:
    """The stream API, with no OpenGL."""
    return Driver(build, settings, [f"{build}/bench/library-client"])


def reference_pictures(build: Path, programs: list[Path]) -> dict[Path, bytes]:
    """Mesa's pictures, where they show something and two of its renderers agree on them."""
    witness = mesa(build, "softpipe").run(programs, CHECKED_SIZE, 1)
    return {
        path: result.picture
        for path, result in mesa(build).cached().run(programs, CHECKED_SIZE, 1).items()
        if CHAOTIC not in path.name
        and result.picture != result.picture[:4] * CHECKED_SIZE**2
        and path in witness
        and alike(result.picture, witness[path].picture)
    }


@dataclass
class Verdict:
    right: list[Path] = field(default_factory=list)
    wrong: list[Path] = field(default_factory=list)
    refused: list[Path] = field(default_factory=list)


def check_pictures(driver: Driver, references: dict[Path, bytes]) -> Verdict:
    results = driver.run(list(references), CHECKED_SIZE, 1)
    verdict = Verdict()
    for path, reference in references.items():
        if path not in results:
            verdict.refused.append(path)
        elif alike(reference, results[path].picture):
            verdict.right.append(path)
        else:
            verdict.wrong.append(path)
    return verdict
