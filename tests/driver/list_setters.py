#!/usr/bin/env python3
"""list_setters.py GL.XML: list the functions that set an attribute which another may alias."""

import re
import sys
import xml.etree.ElementTree as ET

# By family, the call that spoils the other attribute.
SPOILERS = {
    "Normal": "spoil_generic(2)",
    "Color": "spoil_generic(3)",
    "SecondaryColor": "spoil_generic(4)",
    "FogCoord": "spoil_generic(5)",
    "TexCoord": "spoil_generic(FIRST_COORDINATES)",
    "MultiTexCoord": "spoil_generic(FIRST_COORDINATES + target - GL_TEXTURE0)",
    "VertexAttrib": "spoil_conventional(index)",
}
SETTER = re.compile(rf"gl({'|'.join(SPOILERS)})[1-4]?N?(u?[bsi]|[fd])v?(ARB|EXT)?")


def main() -> None:
    for command in ET.parse(sys.argv[1]).iterfind("commands/command"):
        if setter := SETTER.fullmatch(command.findtext("proto/name", "")):
            parameters = command.findall("param")
            declared = ", ".join("".join(parameter.itertext()) for parameter in parameters)
            passed = ", ".join(parameter.findtext("name", "") for parameter in parameters)
            print(f"SETTER({setter[0]}, ({declared}), ({passed}), {SPOILERS[setter[1]]})")


if __name__ == "__main__":
    main()
