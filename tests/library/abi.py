#!/usr/bin/env python3
"""Hold the library's symbols, and the public structs and constants, to abi.txt.

Programs that were built against an earlier release rely on every line of that file. After an
addition, run this with --update, which adds lines and never takes one away.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

PINNED = Path(__file__).with_name("abi.txt")
INCLUDE = Path(__file__).resolve().parents[2] / "include"
HEADERS = sorted(INCLUDE.glob("arbsl/*.h"))


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def read_declarations() -> str:
    """The headers on one line, without comments and directives."""
    text = "".join(header.read_text() for header in HEADERS)
    return " ".join(re.sub(r"(?s:/\*.*?\*/)|^#.*", "", text, flags=re.MULTILINE).split())


def read_functions(text: str) -> dict[str, str]:
    """Their prototypes, without the names of the parameters."""
    return {name: re.sub(r" ?\b(?!void\b)\w+(?=[,)])", "", prototype)
            for prototype, name in re.findall(r"ARBSL_API ([^;(]*?(\w+)\([^;]*);", text)}


def print_statements(text: str, functions: dict[str, str]) -> Iterator[str]:
    """C that prints a line for each constant and field, and for each size that cannot grow."""
    for body in re.findall(r"enum (?:\w+ )?\{(.*?)\}", text):
        for name in re.findall(r"(?:^|,) (\w+)", body):
            if not name.endswith("_LIST_COUNT"):
                yield f'printf("{name} = %d\\n", {name});'
    for kind, body in re.findall(r"((?:struct|union) \w+) \{ (.*?); \}", text):
        for declaration in body.split("; "):
            names = (re.findall(r"\(\*(\w+)\)", declaration)
                     or re.findall(r"(\w+)(?:\[\w+\])*(?:,|$)", declaration))
            offsets = "".join(f", offsetof({kind}, {name})" for name in names)
            yield f'printf("{kind}: {declaration}; at{" %zu" * len(names)}\\n"{offsets});'
        is_handed_out = any(line.startswith(f"const {kind} *") for line in functions.values())
        if not body.startswith("size_t size;") and not is_handed_out:
            yield f'printf("{kind}: %zu bytes\\n", sizeof({kind}));'


def describe_types(text: str, functions: dict[str, str]) -> list[str]:
    includes = "".join(f"#include <arbsl/{header.name}>\n" for header in HEADERS)
    body = "\n".join(print_statements(text, functions))
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "abi.c"), Path(folder, "abi")
        source.write_text(f"{includes}#include <stdio.h>\nint main(void) {{\n{body}\n}}\n")
        output_of("cc", f"-I{INCLUDE}", source, "-o", program)
        return output_of(program).splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, nargs="?", default=Path("build/libarbsl.so"))
    parser.add_argument("--update", action="store_true", help="add what is new to abi.txt")
    options = parser.parse_args()

    text = read_declarations()
    functions = read_functions(text)
    exported = set(output_of("nm", "-D", "--defined-only", "-j", options.library).split())
    current = [*describe_types(text, functions), *functions.values()]
    pinned = PINNED.read_text().splitlines()

    faults = [f"exported, but not declared: {name}" for name in exported - functions.keys()]
    faults += [f"declared, but not exported: {name}" for name in functions.keys() - exported]
    faults += [f"changed or gone: {line}" for line in pinned if line not in current]
    if options.update and not faults:
        PINNED.write_text("".join(f"{line}\n" for line in current))
    elif not options.update:
        faults += [f"new, so run tests/library/abi.py --update: {line}"
                   for line in current if line not in pinned]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
