"""Includes point one way: cli and gl use runtime, which uses compiler, which uses util."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# Patterns for the names of headers.
PUBLIC = r"arbsl/.*"
OPENGL = r"(GL|EGL|GLES\d?|KHR|X11|glvnd|epoxy)/.*"
SYSTEM = rf"(?!{OPENGL}|(arbsl|util|compiler|runtime|gl|cli)/)[\w/-]+\.h"
# What computes without the operating system. <stdio.h> is there for snprintf().
PURE = r"""(ctype|fenv|float|inttypes|limits|math|setjmp|std\w+|string|\w+intrin|arm_neon)\.h
         | util/(?!file|debug|pool|os|c_compiler)\w+\.h"""
FRONT_END = rf"{PURE} | arbsl/arbsl\.h | compiler/((glsl|tree|ssa)/)?\w+\.h"


def back_end(*names: str) -> str:
    return "|".join([FRONT_END, *(rf"compiler/{name}/.*|arbsl/{name}\.h" for name in names)])


# What a file may include. The first path that it starts with counts.
ALLOWED = {
    "include/": rf"{PUBLIC} | std(bool|def|int)\.h",
    "src/util/os/windows/include/GL/": r"GL/glext\.h",
    "src/util/": rf"{SYSTEM} | util/.* | arbsl/arbsl\.h",
    "src/compiler/arb/": back_end("arb"),
    "src/compiler/c/": back_end("c", "simd"),
    "src/compiler/hlsl/": back_end("hlsl"),
    "src/compiler/simd/": back_end("simd"),
    "src/compiler/": FRONT_END,
    "src/runtime/": rf"{SYSTEM} | {PUBLIC} | (util|compiler|runtime)/.*",
    "src/gl/loader/": rf"{SYSTEM} | (util|gl)/.* | {OPENGL}",
    "src/gl/": rf"{SYSTEM} | {PUBLIC} | (util|compiler|runtime|gl(?!/loader))/.* | GL/gl(ext)?\.h",
    "src/cli/probe.": rf"{SYSTEM} | (util|cli)/.* | gl/host/description\.h",
    "src/cli/posix/": rf"{SYSTEM} | {PUBLIC} | (util|cli)/.* | {OPENGL}",
    "src/cli/": rf"{SYSTEM} | {PUBLIC} | (util|cli)/.*",
}

# The rules are checked too: they must refuse each of these.
FORBIDDEN = [
    ("include/arbsl/arb.h", "compiler/types.h"),
    ("src/util/text.c", "compiler/types.h"),
    ("src/compiler/source.c", "unistd.h"),
    ("src/compiler/ssa/build.c", "compiler/arb/backend.h"),
    ("src/compiler/c/emit.c", "runtime/kernel.h"),
    ("src/runtime/kernel.c", "GL/gl.h"),
    ("src/runtime/kernel.c", "runtime/../gl/host.h"),
    ("src/gl/context.c", "GL/glx.h"),
    ("src/gl/context.c", "gl/loader/loader.h"),
    ("src/cli/run.c", "gl/context.h"),
]


def may_include(name: str, header: str) -> bool:
    allowed = next((rule for start, rule in ALLOWED.items() if name.startswith(start)), "")
    return ".." not in header and bool(re.fullmatch(allowed, header, re.VERBOSE))


def faults(path: Path) -> Iterator[str]:
    name = str(path.relative_to(ROOT))
    for number, line in enumerate(path.read_text().splitlines(), 1):
        include = re.match(r'\s*#\s*include\s*[<"](.*?)[>"]', line)
        if include and not may_include(name, include[1]):
            yield f"{name}:{number}: error: this part may not include {include[1]}"


def main() -> None:
    paths = sorted([*ROOT.glob("include/**/*.h"), *ROOT.glob("src/**/*.[ch]")])
    found = [fault for path in paths for fault in faults(path)]
    found += [f"error: the rules let {name} include {header}"
              for name, header in FORBIDDEN if may_include(name, header)]
    print("\n".join([*found, f"{len(paths)} files, {len(found)} faults"]))
    sys.exit(bool(found) or not paths)


if __name__ == "__main__":
    main()
