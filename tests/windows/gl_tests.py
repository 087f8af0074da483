#!/usr/bin/env python3
"""Print the sources of the programs that use the harness of tests/gl and can exist on Windows."""

from pathlib import Path

HERE = Path(__file__).resolve().parent

LEFT_OUT = {
    "copies": "It reads the test driver's counters, which are on the Linux side of Wine",
    "growth": "It measures the heap with the GNU C library's mallinfo2()",
    "host_formats": "It needs extensions that a GMA lacks",
    "passes": "It limits the test driver's memory, which is on the Linux side of Wine",
    "scarcity": "It changes the test driver's limits, which are on the Linux side of Wine",
    "unix": "It tests fork(), EGL and X11's pixmaps",
}
# As in tests/gl/meson.build, which has the reasons.
VARIABLES = {
    "fallback_textures": {"LP_NUM_THREADS": "2"},
    "lenient": {"ARBSL_GLSL": "lenient"},
    "projection": {"OLDGL_TXP": "1"},
    "small_stack": {"GALLIUM_DRIVER": "softpipe", "DRAW_USE_LLVM": "false"},
    "threads": {"GALLIUM_DRIVER": "softpipe"},
}


def is_opengl_program(source: str) -> bool:
    """The others link the layer's own code, and take the harness without OpenGL's fixture."""
    return "const struct test tests[]" in source and "support/harness.h" not in source


SOURCES = [path for folder in (HERE.parent / "gl", HERE) for path in sorted(folder.glob("*.c"))
           if is_opengl_program(path.read_text()) and path.stem not in LEFT_OUT]

if __name__ == "__main__":
    print(*SOURCES, sep="\n")
