"""Includes point one way: cli and gl use runtime, which uses compiler, which uses util.

Only the boundary in util/os, the loaders, and the command's `run` and `info` know the system.
"""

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
COMPUTING = r"(ctype|fenv|float|inttypes|limits|math|setjmp|std\w+|string|\w+intrin|arm_neon)\.h"
PURE = rf"{COMPUTING} | util/(?!file|debug|pool|os|c_compiler|complaints)\w+\.h"
# What every system has.
PORTABLE = rf"{COMPUTING} | (errno|time)\.h | util/\w+\.h"
COMMAND = rf"{PORTABLE} | (err|getopt|strings|png|jansson)\.h | {PUBLIC} | cli/\w+\.h"
FRONT_END = rf"{PURE} | arbsl/arbsl\.h | compiler/((glsl|tree|ssa)/)?\w+\.h"


def back_end(*names: str) -> str:
    return "|".join([FRONT_END, *(rf"compiler/{name}/.*|arbsl/{name}\.h" for name in names)])


# What a file may include. The first path that it starts with counts.
ALLOWED = {
    "include/": rf"{PUBLIC} | std(bool|def|int)\.h",
    "src/util/os/windows/include/GL/": r"GL/glext\.h",
    "src/util/os/": rf"{SYSTEM} | util/.*",
    "src/util/os.h": rf"{PORTABLE} | util/os/\w+/types\.h",
    "src/util/": rf"{PORTABLE} | arbsl/arbsl\.h | sanitizer/\w+\.h",
    "src/compiler/arb/": back_end("arb"),
    "src/compiler/c/": back_end("c", "simd"),
    "src/compiler/hlsl/": back_end("hlsl"),
    "src/compiler/simd/": back_end("simd"),
    "src/compiler/": FRONT_END,
    "src/runtime/": rf"{PORTABLE} | {PUBLIC} | (compiler|runtime)/.*",
    "src/gl/loader/": rf"{SYSTEM} | (util|gl)/.* | {OPENGL}",
    "src/gl/": rf"{PORTABLE} | {PUBLIC} | (compiler|runtime|gl(?!/loader))/.* | GL/gl(ext)?\.h",
    "src/cli/probe.": rf"{COMMAND} | gl/host/description\.h",
    "src/cli/posix/": rf"{SYSTEM} | {PUBLIC} | (util|cli)/.* | {OPENGL}",
    "src/cli/windows/": rf"{SYSTEM} | (util|cli)/.*",
    "src/cli/": COMMAND,
}

# What those headers also declare, but goes past the boundary; and the only paths that may use it.
KNOWS_THE_SYSTEM = ("src/util/os", "src/gl/loader/", "src/cli/posix/", "src/cli/windows/")
RESERVED = {
    r"_WIN(32|64)|__MINGW\w+|__linux__|pthread_\w+": KNOWS_THE_SYSTEM,
    r"(secure_)?getenv\(|(fopen|realpath|basename|aligned_alloc)\(": KNOWS_THE_SYSTEM,
    r"stderr\b|perror\(": ("src/util/os", "src/cli/"),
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
    ("src/cli/posix/run.c", "gl/context.h"),
    ("src/util/pool.c", "pthread.h"),
    ("src/runtime/native.c", "dlfcn.h"),
    ("src/gl/context.c", "util/os/windows/wide.h"),
    ("src/gl/table.c", "windows.h"),
    ("src/cli/output.c", "unistd.h"),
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
        for words, paths in RESERVED.items():
            if not name.startswith(paths) and (word := re.search(rf"\b({words})", line)):
                yield f"{name}:{number}: error: use util/os.h in place of {word[0].rstrip('(')}"


def main() -> None:
    paths = sorted([*ROOT.glob("include/**/*.h"), *ROOT.glob("src/**/*.[ch]")])
    found = [fault for path in paths for fault in faults(path)]
    found += [f"error: the rules let {name} include {header}"
              for name, header in FORBIDDEN if may_include(name, header)]
    print("\n".join([*found, f"{len(paths)} files, {len(found)} faults"]))
    sys.exit(bool(found) or not paths)


if __name__ == "__main__":
    main()
