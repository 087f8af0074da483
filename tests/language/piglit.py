"""Chooses tests of GLSL 1.30 and GLSL ES from the installed piglit."""

import ast
import gzip
import re
import sys
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path

EXTENSIONS = {"GL_OES_standard_derivatives", "GL_EXT_draw_buffers", "GL_EXT_frag_depth",
              "GL_EXT_shader_texture_lod"}


def folder() -> Path:
    profile = next(Path("/usr/lib").glob("*/piglit/tests/glslparser.xml.gz"), None)
    if not profile:
        sys.exit("piglit is not installed")
    return profile.parent.parent


def compiler_tests() -> Iterator[tuple[Path, list[str]]]:
    """Each file, with glslparsertest's arguments: the verdict, the version and any flags."""
    root = folder()
    with gzip.open(root / "tests/glslparser.xml.gz") as file:
        for _, test in ET.iterparse(file):
            if test.tag != "Test":
                continue
            options = {option.attrib["name"]: option.attrib["value"] for option in test}
            if (options.get("shader_version") in ("1.0", "1.3", "3.0")
                    and ast.literal_eval(options.get("extensions", "set()")) <= EXTENSIONS
                    # Whether these run depends on an extension being absent.
                    and not re.search(r"disabled-(un)?defined-", test.attrib["name"])):
                _, path, *arguments = ast.literal_eval(options["command"])
                if path.endswith((".vert", ".frag")) and not any("!" in a for a in arguments):
                    yield root / path, arguments
            test.clear()


def shader_tests(*patterns: str) -> list[Path]:
    """The .shader_test files in those folders that need no extension and no other stage."""
    paths = (path for pattern in patterns for path in folder().glob(f"{pattern}/*.shader_test"))
    unwanted = re.compile(r"^(GL_|\[(geometry|tessellation|compute)|GLSL >= 1\.[45])", re.MULTILINE)
    return sorted(path for path in paths if not unwanted.search(path.read_text()))
