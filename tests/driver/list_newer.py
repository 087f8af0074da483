#!/usr/bin/env python3
"""list_newer.py GL.XML: list the functions beyond OpenGL 1.5, each with what provides it."""

import sys
import xml.etree.ElementTree as ET

# Only the reference lists this extension, so it can stand for OpenGL 2.0 and 2.1.
STANDS_FOR_GL2 = "GL_ARB_shading_language_100"


def commands(element: ET.Element) -> list[str]:
    return [command.attrib["name"] for command in element.iterfind("require/command")]


def find_providers(registry: ET.Element) -> dict[str, list[str]]:
    providers: dict[str, list[str]] = {
        str(name.text): [] for name in registry.iterfind("commands/command/proto/name")
    }
    for extension in registry.iterfind("extensions/extension"):
        for name in commands(extension):
            providers[name].append(extension.attrib["name"])
    for feature in registry.iterfind("feature[@api='gl']"):
        version = float(feature.attrib["number"])
        for name in commands(feature):
            if version <= 1.5:
                providers.pop(name, None)
            elif version <= 2.1 and name in providers:
                providers[name].append(STANDS_FOR_GL2)
    return providers


def main() -> None:
    for name, extensions in sorted(find_providers(ET.parse(sys.argv[1]).getroot()).items()):
        words = "".join(extension + " " for extension in extensions)
        print(f'NEWER({name}, "{words}")')


if __name__ == "__main__":
    main()
