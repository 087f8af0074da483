#!/usr/bin/env python3
"""list_registry.py functions|enums|screens GL.XML [SOURCE]: write a table from the registry.

functions  Those beyond OpenGL 1.1, each with the version and the extensions that provide it
enums      The same for the values of enums
screens    The functions that take enums, up to OpenGL 2.1 and in the extensions that SOURCE names
"""

import re
import sys
import xml.etree.ElementTree as ET
from dataclasses import dataclass, field
from pathlib import Path

OLDEST, NEWEST, NEVER = 11, 21, 99
# The values of later enums. Smaller ones are also bits, or continue a series as the clip planes do.
LATER_VALUES = {0x140B, 0x140C, *range(0x8000, 0x10000)}
TAKES_ENUM_AS_NUMBER = re.compile(r"glTexParameter[if]v?")


@dataclass
class Origin:
    version: int = NEVER
    extensions: set[str] = field(default_factory=set)

    def __str__(self) -> str:
        return f'{self.version}, "{" ".join(sorted(self.extensions))}"'


def find_origins(registry: ET.Element, tag: str, keys: dict[str, str]) -> dict[str, Origin]:
    """Names that have the same key share an origin."""
    origins = {key: Origin() for key in keys.values()}
    for provider in *registry.iterfind("feature[@api='gl']"), *registry.iterfind("*/extension"):
        for item in provider.iterfind(f"require/{tag}"):
            origin = origins[keys[item.attrib["name"]]]
            if provider.tag == "feature":
                origin.version = min(origin.version, int(provider.attrib["number"][::2]))
            else:
                origin.extensions.add(provider.attrib["name"])
    return origins


def function_origins(registry: ET.Element) -> dict[str, Origin]:
    names = [str(name.text) for name in registry.iterfind("commands/command/proto/name")]
    return find_origins(registry, "command", dict(zip(names, names)))


def list_functions(registry: ET.Element) -> None:
    for name, origin in sorted(function_origins(registry).items()):
        if origin.version > OLDEST:
            print(f"NEWER({name}, {origin})")


def list_enums(registry: ET.Element) -> None:
    values = {enum.attrib["name"]: hex(int(enum.attrib["value"], 0))
              for enum in registry.iterfind("enums/enum")}
    for value, origin in sorted(find_origins(registry, "enum", values).items()):
        if int(value, 0) in LATER_VALUES and origin.version > OLDEST:
            print(f"{{{value}, {{{origin}}}}},")


def screen_argument(function: str, parameter: ET.Element) -> str:
    name = parameter.findtext("name", "")
    if name == "internalformat":
        return f"screen_format({name})"
    if name == "pname" and TAKES_ENUM_AS_NUMBER.fullmatch(function):
        return f"screen_parameter({name}, {'*params' if function.endswith('v') else 'param'})"
    return f"screen({name})" if "".join(parameter.itertext()) == f"GLenum {name}" else name


def list_screens(registry: ET.Element) -> None:
    named = set(re.findall(r"GL_\w+", Path(sys.argv[3]).read_text()))
    origins = function_origins(registry)
    for command in registry.iterfind("commands/command"):
        name, parameters = command.findtext("proto/name", ""), command.findall("param")
        result = "".join(command.findall("proto")[0].itertext()).removesuffix(name).strip()
        declared = ", ".join("".join(parameter.itertext()) for parameter in parameters)
        passed = ", ".join(screen_argument(name, parameter) for parameter in parameters)
        if "screen" in passed and (origins[name].version <= NEWEST
                                   or origins[name].extensions & named):
            keyword = "" if result == "void" else "return"
            print(f"SCREENED({result}, {name}, ({declared}), ({passed}), {keyword})")


if __name__ == "__main__":
    tables = {"functions": list_functions, "enums": list_enums, "screens": list_screens}
    tables[sys.argv[1]](ET.parse(sys.argv[2]).getroot())
