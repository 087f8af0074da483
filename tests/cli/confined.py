"""Runs a back end of the command with the memory and the stack that any shader must do with."""

import os
import resource
import subprocess
from pathlib import Path

from support import ARBSL, HAS_RENDER, Result

BACK_ENDS = [
    ["compile", "--target", "arb"],
    ["compile", "--target", "nv", "--profile", "nv40"],
    ["compile", "--target", "hlsl9", "--line-directives"],
    ["compile", "--target", "hlsl11"],
    ["compile", "--target", "c"],
] + [["render", "--size", "1x1", "-o", "out.png"]] * HAS_RENDER
# The sanitizers take more of everything.
IS_SANITIZED = b"__asan_init" in ARBSL.read_bytes()
HANG_SECONDS = 600  # of CPU time: over a hundred times what the slowest shader takes


def confine() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (HANG_SECONDS, HANG_SECONDS))
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_STACK, (256 << 10, 256 << 10))
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))


def run_confined(back_end: list[str], source: str, folder: Path) -> Result:
    (folder / "big.frag").write_text(source)
    return subprocess.run([ARBSL, *back_end, "big.frag"], cwd=folder, preexec_fn=confine,
                          env=os.environ | {"ARBSL_SW": "interp", "ARBSL_THREADS": "1"},
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
