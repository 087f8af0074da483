#!/usr/bin/env python3
"""Translate .shader_test files to HLSL, compile that with an outside compiler, and run it."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from context import Binding, Context, Program
from corpus_pictures import check_picture, draw_with_mesa
from device import Failure
from random_programs import check_random, write_programs
from routes import ROUTES, Route
from script import check_script

HERE = Path(__file__).resolve().parent
LANGUAGE_TESTS = HERE.parent / "language/run.py"
LISTS = ("own", "classic", "execute")
OWN_FOLDERS = [HERE / "shaders", HERE.parent / "piglit/shaders"]
# What OpenGL does in the place of a stage that a program lacks, as far as the tests need it.
STAND_INS = {
    "vertex shader": """void main() {
        gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
        gl_FrontColor = gl_Color;
        gl_TexCoord[0] = gl_MultiTexCoord0;
    }""",
    "fragment shader": "void main() { gl_FragColor = gl_Color; }",
}
MODERN = re.compile(r"^(GLSL (ES )?>=|#version) (1\.?30|3\.?00)", re.M)
FITS_MODEL_3 = "# Fits model 3."

# Draws, and raises Failure. Returns whether it had anything to check.
Check = Callable[[Context, Program, Path], bool]


def fits_model_3(text: str) -> bool:
    return text.startswith(FITS_MODEL_3) or not MODERN.search(text)


def find_tests(options: argparse.Namespace, scratch: str) -> list[Path]:
    files = list(options.files)
    for name in options.list:
        # With printf for a runner, the language's tests name their files.
        command = [LANGUAGE_TESTS, "printf", "%s\n", "--list", name, "--keep", scratch]
        files += map(Path, subprocess.check_output(command, text=True).splitlines())
    if "own" in options.list:
        files += sorted(path for folder in OWN_FOLDERS for path in folder.glob("*.shader_test"))
    files = [file for file in files if re.search(options.match, str(file))]
    if options.model == 3:
        files = [f for f in files if fits_model_3(f.read_text(errors="replace"))]
    return files[::options.every]


def compile_glsl(options: argparse.Namespace, text: str, folder: str) -> Binding:
    """Leaves the HLSL in the folder, and returns the bindings."""
    copy = Path(folder, "test.shader_test")
    copy.write_text(text)
    target = "hlsl9" if options.model == 3 else "hlsl11"
    command = [options.build / "src/cli/arbsl", "compile", "--target", target, "-o", folder, copy]
    result = subprocess.run(command, stderr=subprocess.PIPE, text=True)
    if result.returncode:
        raise Failure(f"arbsl ended with {result.returncode}: {result.stderr[:300]}")
    return dict(json.loads(copy.with_suffix(".json").read_text()))


def translate(options: argparse.Namespace, route: Route, file: Path) -> Program | Failure:
    text = file.read_text(errors="replace")
    for heading, source in STAND_INS.items():
        if not re.search(rf"^\[{heading}", text, re.M):
            text += f"\n[{heading}]\n{source}\n"
    runs = [text]
    if options.apart or file.stem.startswith("apart-"):
        parts = re.split(r"^(?=\[)", text, flags=re.M)
        runs = ["".join(p for p in parts if not p.startswith(f"[{other}")) for other in STAND_INS]
    with tempfile.TemporaryDirectory() as folder:
        try:
            description: Binding = {}
            for run in runs:
                description |= compile_glsl(options, run, folder)
            texts = [Path(folder, f"test.{kind}.hlsl").read_text() for kind in ("vs", "ps")]
            return Program(description, [route.compile(t, stage) for stage, t in enumerate(texts)])
        except Failure as failure:
            return failure


def read_faults(options: argparse.Namespace) -> list[str]:
    """Patterns for the tests that the route is known to fail."""
    patterns = []
    for line in (HERE / "faults" / f"{options.route}.txt").read_text().splitlines():
        if line.startswith(" "):
            models, pattern = line.split()
            patterns += [pattern] * (str(options.model) in models)
    return patterns


def run_tests(options: argparse.Namespace, files: list[Path], check: Check) -> Counter[str]:
    route = ROUTES[options.route](options.build, options.model)
    faults = read_faults(options)
    verdicts = Counter[str]()
    device = route.open()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for file, program in zip(files, pool.map(lambda f: translate(options, route, f), files)):
            reason = ""
            try:
                if isinstance(program, Failure):
                    raise program
                context = Context(device, route.has_half_pixel, not options.upright)
                has_counted = check(context, program, file)
                verdict = "passed" if has_counted else "drew, with no picture to compare with"
            except (Failure, BrokenPipeError) as failure:
                verdict, reason = "failed", str(failure) or "the executor ended"
                if isinstance(failure, BrokenPipeError):
                    device = route.open()
            if any(re.fullmatch(pattern, file.stem) for pattern in faults):
                is_expected, reason = verdict == "failed", "it passes, but is listed as a fault"
                verdict = "met a listed fault of the route" if is_expected else "failed"
            verdicts[verdict] += 1
            if verdict == "failed":
                print(f"{file}: {reason}", flush=True)
    device.close()
    return verdicts


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE")
    parser.add_argument("--route", choices=ROUTES, default="glslang")
    parser.add_argument("--model", type=int, choices=(3, 4, 5), default=4, help="3 is hlsl9 (4)")
    parser.add_argument("--list", action="append", choices=LISTS, default=[])
    parser.add_argument("--match", default="", metavar="REGEX", help="only these paths")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth test")
    parser.add_argument("--upright", action="store_true", help="draw as into a window")
    parser.add_argument("--apart", action="store_true",
                        help="translate each stage alone, as for tests whose names start with that")
    parser.add_argument("--pictures", type=Path, metavar="DIR",
                        help="compare with Mesa's pictures, kept there, in place of probing")
    parser.add_argument("--random", type=int, nargs=2, metavar=("FIRST", "END"),
                        help="compare the random programs of these seeds with Mesa")
    options = parser.parse_intermixed_args()
    options.build = options.build.resolve()
    return options


def main() -> int:
    options = parse_arguments()
    scratch = tempfile.TemporaryDirectory()
    files = find_tests(options, scratch.name)
    check: Check = partial(check_script, options.build)
    if options.pictures:
        draw_with_mesa(options.build, files, options.pictures)
        check = partial(check_picture, options.pictures)
    elif options.random:
        files = write_programs(range(*options.random), Path(scratch.name))
        check = partial(check_random, options.build)
    verdicts = run_tests(options, files, check)
    passed, failed = verdicts.pop("passed", 0), verdicts.pop("failed", 0)
    for verdict, count in verdicts.items():
        print(count, verdict)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or not passed)


if __name__ == "__main__":
    sys.exit(main())
