"""Runs a program under Wine on the test driver, in a folder that has a copy of the DLL."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILT = ROOT / "build-windows"
DRIVERS = {"x86": ROOT / "build-i386/tests/driver/oldgl", "x64": ROOT / "build/tests/driver/oldgl"}
LAYER = {"WINEDLLOVERRIDES": "opengl32=n,b", "OLDGL_CHIP": "gma"}
REFERENCE = {"WINEDLLOVERRIDES": "opengl32=b", "OLDGL_CHIP": "", "OLDGL_REFERENCE": "1"}
SECONDS_FOR_A_RUN = int(os.environ.get("ARBSL_TEST_SECONDS", 300))


def start_wine() -> None:
    """Its services would otherwise start with each command, and hold on to its output."""
    for command in ["wineserver64", "--persistent=10"], ["wine", "wineboot"]:
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def test_program(architecture: str, name: str) -> Path:
    return BUILT / f"meson-{architecture}/tests/windows/{name}.exe"


@contextmanager
def installed(architecture: str, program: Path) -> Iterator[Path]:
    """A copy of the program, in a new folder with the DLL."""
    with tempfile.TemporaryDirectory(prefix="arbsl-wine-") as folder:
        shutil.copy(BUILT / architecture / "opengl32.dll", folder)
        yield Path(shutil.copy(program, folder))


def run(architecture: str, program: Path, *arguments: object, folder: Path | None = None,
        **variables: str) -> tuple[bool, str]:
    """Whether it succeeded, and what it printed. An empty variable is removed."""
    environment = {"LC_ALL": "C.UTF-8", **LAYER, **os.environ, **variables}
    environment["WINEDLLOVERRIDES"] = (LAYER | variables)["WINEDLLOVERRIDES"] + ";winedbg.exe="
    command = ["timeout", SECONDS_FOR_A_RUN, DRIVERS[architecture], "wine", program, *arguments]
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        status = subprocess.call(list(map(str, command)), cwd=folder or program.parent,
                                 env={name: text for name, text in environment.items() if text},
                                 stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        output.seek(0)
        text = output.read() + (f"It ended with status {status}\n" if status else "")
    return not status and not re.search("Unhandled", text), text
