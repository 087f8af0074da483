#!/usr/bin/env python3
"""Compare generated code with the interpreter, bit for bit, in each instruction set."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from generate import generate

# On a CPU that lacks one, the runtime takes the widest that it has.
INSTRUCTION_SETS = ["baseline", "avx2", "avx512"]
# With eight registers, what a skipped branch left is spilled between the two reads of a select.
SEEDS_OF_PAST_FAULTS = [3618]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("folders", type=Path, nargs="*", metavar="FOLDER",
                        help="more programs, as .shader_test files")
    parser.add_argument("--count", type=int, default=200, help="how many random programs (200)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for seed in {*range(options.count), *SEEDS_OF_PAST_FAULTS}:
            Path(scratch, f"{seed}.shader_test").write_text(generate(seed))
        files = [path for folder in [Path(scratch), *options.folders]
                 for path in sorted(folder.glob("*.shader_test"))]
        command = [options.build / "tests/runtime/compare-tiers", *files]
        return max(subprocess.run(command, env=os.environ | {"ARBSL_ISA": isa}).returncode != 0
                   for isa in INSTRUCTION_SETS)


if __name__ == "__main__":
    sys.exit(main())
