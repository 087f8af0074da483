#!/usr/bin/env python3
"""corpus.py DIR: gather real programs there as .shader_test files.

It needs a display, glmark2, npm, cc, and apt's lists for Debian 12. The programs belong to their
authors, so keep DIR out of the repository.
"""

import hashlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from corpus_families.live_code import CHAOTIC
from corpus_families.table import FAMILIES
from corpus_families.verbatim import glmark2_tests, transition_tests

__all__ = ["CHAOTIC", "find_programs", "is_held_out"]

STAMP = ".recipe"


def recipe() -> str:
    """A digest of the code that gathers, by which to tell a corpus that is out of date."""
    modules = sorted(Path(__file__).with_name("corpus_families").glob("*.py"))
    return hashlib.sha1(b"".join(module.read_bytes() for module in modules)).hexdigest()


def gather() -> dict[str, str]:
    sources = [glmark2_tests, transition_tests, *(family.tests for family in FAMILIES)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(source) for source in sources]
    return {name: text for job in jobs for name, text in job.result().items()}


def update(folder: Path) -> None:
    """Gather into the folder unless it is up to date. The stamp lists the files written there."""
    stamp = folder / STAMP
    last_recipe, *last_files = stamp.read_text().splitlines() if stamp.exists() else [""]
    if last_recipe == recipe() and all((folder / name).exists() for name in last_files):
        return
    files = {f"{name}.shader_test": text for name, text in gather().items()}
    folder.mkdir(parents=True, exist_ok=True)
    for name in last_files:
        (folder / name).unlink(missing_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    stamp.write_text("\n".join([recipe(), *sorted(files)]) + "\n")


def find_programs(given: Path | None, build: Path) -> list[Path]:
    """Those in the given folder, or else the corpus, which is gathered into the build folder."""
    folder = given or build / "corpus"
    if not given:
        update(folder)
    return sorted(folder.glob("*.shader_test")) or sys.exit(f"{folder} has no .shader_test file")


def is_held_out(path: Path) -> bool:
    """Whether the program is in the third that is measured, but never tuned on."""
    return int.from_bytes(hashlib.sha1(path.name.encode()).digest()[:4], "big") % 3 == 0


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    update(Path(sys.argv[1]))
