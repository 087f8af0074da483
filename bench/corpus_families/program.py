"""A program, and the few edits that make a package's shaders desktop GLSL."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

VERSION = re.compile(r"^[ \t]*#[ \t]*version .*\n", re.M)

# Desktop GLSL has derivatives built in, and no precision.
ONLY_IN_ES = re.compile(r"\bprecision\s+\w+\s+\w+\s*;|(?:# *define +)?\b(?:low|medium|high)p\b ?"
                        r"|#extension GL_OES_standard_derivatives.*")


@dataclass(frozen=True)
class Program:
    name: str
    vertex: str
    fragment: str
    settings: str = ""  # macros for both stages, as `parse_settings` reads them

    def stages(self) -> list[str]:
        macros = "".join(f"#define {name} {value}\n"
                         for name, value in parse_settings(self.settings).items())
        return ["#version 120\n" + macros + for_desktop(source)
                for source in (self.vertex, self.fragment)]

    def shader_test(self) -> str:
        vertex, fragment = self.stages()
        return (f"[require]\nGLSL >= 1.20\n\n[vertex shader]\n{vertex}\n"
                f"[fragment shader]\n{fragment}")


Programs = Iterator[Program]


def parse_settings(settings: str) -> dict[str, str]:
    """Words of the form NAME=VALUE, or NAME for NAME=1. The last of a name counts."""
    words = (word.partition("=") for word in settings.split())
    return {name: value if equals else "1" for name, equals, value in words}


def for_desktop(source: str) -> str:
    source = ONLY_IN_ES.sub("", VERSION.sub("", source.replace("\r", "")))
    source = source.replace("\n[", "\n [")  # or it would start a section
    return source.encode("ascii", "replace").decode().strip() + "\n"


def expand(source: str, directive: str, find: Callable[[str], str]) -> str:
    """Replace each match of the directive, recursively, with the text that its group names."""
    return re.sub(directive, lambda match: expand(find(match[1]), directive, find) + "\n", source)


def quad_vertex(coordinate: str) -> str:
    """The vertex shader of a filter whose package makes its own at run time."""
    return (f"attribute vec2 position;\nvarying vec2 {coordinate};\nvoid main()\n{{\n"
            f"   gl_Position = vec4(position, 0.0, 1.0);\n"
            f"   {coordinate} = 0.5 * position + 0.5;\n}}\n")
