#!/usr/bin/env python3
"""list_gl.py GL.XML: print the types, enums and functions of OpenGL and OpenGL ES, as C."""

import sys
import xml.etree.ElementTree as ET
from collections.abc import Iterator


def text(element: ET.Element) -> str:
    return "".join("__stdcall " * (part.tag == "apientry") + (part.text or "") + (part.tail or "")
                   for part in element.iter()).strip()


def declarations(registry: ET.Element) -> Iterator[str]:
    yield from map(text, registry.iterfind("types/type"))
    for enum in registry.iterfind("enums/enum"):
        if enum.get("api", "gl") == "gl":
            yield f"#define {enum.get('name')} {enum.get('value')}{enum.get('type', '')}"

    exported = {command.get("name") for version in ("1.0", "1.1") for command in
                registry.iterfind(f"feature[@api='gl'][@number='{version}']/require/command")}
    for command in registry.iterfind("commands/command"):
        name = command.findtext("proto/name", "")
        result = text(command[0]).removesuffix(name)
        parameters = ", ".join(map(text, command.iterfind("param"))) or "void"
        pointer = f"PFN{name.upper()}PROC"
        yield f"typedef {result}(GLAPIENTRY *{pointer})({parameters});"
        yield (f"{result}GLAPIENTRY {name}({parameters});" if name in exported
               else f'#define {name} (({pointer})find_gl_function("{name}"))')


if __name__ == "__main__":
    print(*declarations(ET.parse(sys.argv[1]).getroot()), sep="\n")
