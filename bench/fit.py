#!/usr/bin/env python3
"""Count the corpus's fragment instructions against Mesa's, and the programs that fit each chip.

It needs a display.
"""

import argparse
import re
import tempfile
from pathlib import Path

from corpus import find_programs
from drivers import layer
from sizes import mesa_opcodes, our_sizes

BEYOND_ARB = ("BGNLOOP", "DDX", "DDY", "TXD", "TXL")
VERTEX_SHADERS = re.compile(r"^\[vertex shader.*?(?=^\[|\Z)", re.MULTILINE | re.DOTALL)
CHIPS = ("r300", "r400")


def fragment_instructions(build: Path, programs: list[Path]) -> dict[Path, int]:
    """Where a program is refused, perhaps for its vertex shader, the other is translated alone."""
    sizes = our_sizes(build, programs, [])
    with tempfile.TemporaryDirectory() as folder:
        for path in set(programs) - sizes.keys():
            alone = Path(folder, path.name)
            alone.write_text(VERTEX_SHADERS.sub("", path.read_text()))
            sizes.update({path: stages for stages in our_sizes(build, [alone], []).values()})
    return {path: stages["fragment"]["instructions"] for path, stages in sizes.items()}


def compare_with_mesa(build: Path, programs: list[Path]) -> None:
    theirs = {path: len(opcodes) for path, opcodes in mesa_opcodes(build, programs).items()
              if not any(opcode.startswith(BEYOND_ARB) for opcode in opcodes)}
    sizes = fragment_instructions(build, list(theirs))
    for path in theirs.keys() - sizes.keys():
        print(f"refused, and left out of both totals: {path.name}")
    ours = sum(sizes.values())
    peer = sum(theirs[path] for path in sizes)
    print(f"Fragment instructions in the {len(sizes)} programs for which Mesa has no loop, "
          f"derivative or LOD: {ours}, and Mesa {peer}; ratio {ours / max(peer, 1):.3f}")


def count_fits(build: Path, family: str, programs: list[Path], names_misfits: bool) -> None:
    for chip in CHIPS:
        driver = layer(build)
        driver.settings["OLDGL_CHIP"] = chip
        ways = {
            "offline": set(our_sizes(build, programs, ["--profile", chip])),
            "in the layer": set(driver.run(programs, 1, 1)),
        }
        fits = ", ".join(f"{len(paths)} {way}" for way, paths in ways.items())
        print(f"Of {len(programs)} {family} programs, {chip} takes {fits}")
        for way, paths in ways.items() if names_misfits else ():
            print(f"  not {way}:", *(path.stem for path in programs if path not in paths))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default_build = Path(__file__).resolve().parents[1] / "build"
    parser.add_argument("--build", type=Path, default=default_build, metavar="DIR")
    parser.add_argument("--corpus", type=Path, metavar="DIR",
                        help=".shader_test files (gathered into the build folder)")
    parser.add_argument("--verbose", action="store_true", help="name those that do not fit")
    options = parser.parse_args()
    build = options.build.resolve()
    programs = find_programs(options.corpus, build)

    compare_with_mesa(build, programs)
    families: dict[str, list[Path]] = {}
    for path in programs:
        family = path.stem.split("-")[0] if "-" in path.stem else "other"
        families.setdefault(family, []).append(path)
    for family, paths in families.items():
        count_fits(build, family, paths, options.verbose)


if __name__ == "__main__":
    main()
