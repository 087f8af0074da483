"""What the tests of the command share. Meson names the build folder in ARBSL_BUILD."""

import os
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

Result = subprocess.CompletedProcess[str]

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ARBSL_BUILD", SOURCE / "build")).resolve()
ARBSL = BUILD / "src/cli/arbsl"
OLDGL = BUILD / "tests/driver/oldgl"
HAS_RENDER = b"render needs libpng" not in ARBSL.read_bytes()

VERTEX = """\
uniform mat4 transform;
attribute vec4 corner;
varying vec2 place;
void main()
{
    place = corner.xy * 0.375;
    gl_Position = transform * corner;
}
"""

FRAGMENT = """\
uniform sampler2D image;
uniform vec4 tint;
varying vec2 place;
void main()
{
    gl_FragColor = texture2D(image, place) * tint;
}
"""

BROKEN = """\
void main()
{
\tgl_FragColor = colour;
}
"""

EDITORS: dict[str, Callable[[str], bytes]] = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "no last line end": lambda text: text.rstrip().encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "a UTF-8 comment": lambda text: text.replace("{", "{ // größer als π").encode(),
    "a Latin-1 comment": lambda text: text.replace("{", "{ // größer").encode("latin-1"),
    "every byte in a comment": lambda text: text.encode().replace(
        b"{", b"{ /*" + bytes(range(256)).translate(None, b"\r\n") + b"*/ // \0\xff"),
}


def shader_test(vertex: str = VERTEX, fragment: str = FRAGMENT, version: str = "1.10") -> str:
    return (f"[require]\nGLSL >= {version}\n\n[vertex shader]\n{vertex}\n"
            f"[fragment shader]\n{fragment}\n[test]\ndraw rect -1 -1 2 2\n")


class CommandTest(unittest.TestCase):
    """Each test has a folder of its own, with a.vert and a.frag in it."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("a.vert", VERTEX)
        self.write("a.frag", FRAGMENT)

    def write(self, name: str, contents: str | bytes) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return name

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()

    def files_in(self, name: str) -> list[str]:
        return sorted(path.name for path in (self.folder / name).iterdir())

    def execute(self, *command: str | Path, status: int = 0, **variables: str) -> Result:
        """Runs a command, free of the caller's settings for arbsl, and checks its status."""
        inherited = {
            name: value for name, value in os.environ.items()
            if not name.startswith(("ARBSL_", "OLDGL_", "__GLX_", "__EGL_"))
        }
        result = subprocess.run(command, cwd=self.folder, env=inherited | variables,
                                capture_output=True, encoding="utf-8", errors="replace")
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        self.assertNotIn("Sanitizer", result.stderr)  # its reports may end with status 1 too
        self.assertNotIn("runtime error", result.stderr)
        return result

    def arbsl(self, *arguments: str | Path, **options: Any) -> Result:
        return self.execute(ARBSL, *arguments, **options)

    def compile(self, *arguments: str | Path, **options: Any) -> Result:
        return self.arbsl("compile", *arguments, **options)

    def arbsl_with_little_room(self, *arguments: str | Path, **options: Any) -> Result:
        """Writing fails past a file's first 512 bytes."""
        return self.execute("sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$0" "$@"', ARBSL,
                            *arguments, **options)
