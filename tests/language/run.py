#!/usr/bin/env python3
"""Run lists of .shader_test files with one executor of a runner."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import generate_blocks
import generate_lookups
import piglit

BUILT_INS = "generated_tests/spec/{}/execution/built-in-functions"

ARGUMENT = re.compile(r"^uniform (\w+) (arg\d);$", re.MULTILINE)


def per_lane(path: Path, scratch: Path) -> Path:
    """A copy whose arguments seem to differ between lanes, so that vector code computes with them.

    What depends on uniforms alone is computed once for a draw, in the same way for both tiers.
    """
    always = f"{'gl_FragCoord' if path.name.startswith('fs-') else 'gl_Position'}.x != 1e6"
    copy = scratch / f"{path.parts[-4]}-{path.name}"
    copy.write_text(ARGUMENT.sub(
        rf"uniform \1 \2, unset_\2;\n#define \2 ({always} ? \2 : unset_\2)", path.read_text()))
    return copy


def own_tests(scratch: Path) -> list[Path]:
    for name, text in (*generate_blocks.tests(), *generate_lookups.tests()):
        (scratch / f"{name}.shader_test").write_text(text)
    return sorted([*Path(__file__).with_name("shaders").iterdir(), *scratch.iterdir()],
                  key=lambda path: path.name)


LISTS: dict[str, Callable[[Path], list[Path]]] = {
    "own": own_tests,
    "execute": lambda _: piglit.shader_tests(BUILT_INS.format("glsl-1.30"),
                                             BUILT_INS.format("glsl-es-3.00"),
                                             "tests/spec/glsl-1.30/execution/switch"),
    "classic": lambda _: piglit.shader_tests(BUILT_INS.format("glsl-1.[12]0")),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runner", help="such as build/tests/language/cpu-runner")
    parser.add_argument("executor", help="such as interp or native")
    parser.add_argument("--list", action="append", choices=LISTS, help="take this list (all)")
    parser.add_argument("--match", metavar="REGEX", default="", help="take names that hold this")
    parser.add_argument("--every", metavar="N", type=int, default=1, help="take every Nth test")
    parser.add_argument("--keep", metavar="DIR", type=Path, help="leave the generated tests there")
    parser.add_argument("--per-lane", action="store_true",
                        help="hide from the compiler that piglit's arguments are uniform")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = options.keep or Path(temporary)
        scratch.mkdir(exist_ok=True)
        paths = [path for name in options.list or LISTS for path in LISTS[name](scratch)
                 if re.search(options.match, path.stem)]
        paths = [per_lane(path, scratch) if options.per_lane else path
                 for path in paths[::options.every]]
        sys.exit(subprocess.call([options.runner, options.executor, *paths]))


if __name__ == "__main__":
    main()
