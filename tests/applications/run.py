#!/usr/bin/env python3
"""Run real programs through the layer on the test driver, and compare their pictures with Mesa's.

The pictures and the programs' output stay in BUILD/applications. Needs Xvfb, netpbm and the
programs' packages; scripts/applications installs those.
"""

import argparse
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from programs import OUTPUT, PROGRAMS, Program

sys.path.append(str(Path(__file__).resolve().parents[2] / "bench"))
import comparison  # noqa: E402
from comparison import MOST_DIFFERENT  # noqa: E402

FEWEST_COLORS = 3  # of a picture that shows something
SECONDS_FOR_A_RUN = 90
MAGENTA = bytes([255, 0, 255])

HOSTS: dict[str, dict[str, str]] = {
    "default": {},
    "r300": {"OLDGL_CHIP": "r300"},
    "gma": {"OLDGL_CHIP": "gma"},
    "sw": {"ARBSL_BACKEND": "sw"},
    "bare": {"OLDGL_BARE": "1"},
}
# With RG textures, which the test driver lacks, Xephyr draws each letter as a block.
OLD_MESA = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120",
            "MESA_GLES_VERSION_OVERRIDE": "2.0", "MESA_EXTENSION_OVERRIDE": "-GL_ARB_texture_rg"}
# No sound, no buses, and nothing that moves or depends on who runs it.
QUIET = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "GTK_A11Y": "none", "SDL_AUDIODRIVER": "dummy",
         "ALSOFT_DRIVERS": "null", "LC_ALL": "C.UTF-8"}
STATISTICS = re.compile(r"draws of context (\d+): \d+ without GLSL, (\d+) by ARB programs, "
                        r"(\d+) with vertices on the CPU, (\d+) with fragments on the CPU, "
                        r"(\d+) refused")


class Picture(NamedTuple):
    header: bytes
    pixels: list[bytes]


class Draws(NamedTuple):
    on_driver: int
    cpu_vertices: int
    cpu_fragments: int
    refused: int


def convert(*command: object, data: bytes = b"") -> bytes:
    return subprocess.run(list(map(str, command)), input=data, capture_output=True).stdout


def read_picture(path: Path) -> Picture:
    """Without black margins, so that the empty screen does not dilute a difference."""
    data = convert("pngtopnm" if path.suffix == ".png" else "xwdtopnm", path)
    data = convert("pnmcrop", "-black", data=data)
    data = convert("ppmtoppm", data=convert("pnmdepth", 255, data=data))
    header = re.match(rb"P6\s+\d+\s+\d+\s+255\s", data)
    if not header:
        return Picture(b"", [])
    return Picture(header[0], [data[i:i + 3] for i in range(header.end(), len(data), 3)])


def save_picture(picture: Picture, path: Path) -> None:
    path.write_bytes(convert("pnmtopng", data=picture.header + b"".join(picture.pixels)))


def difference(one: Picture, other: Picture) -> float:
    if one.header != other.header:
        return 1
    return comparison.difference(b"".join(one.pixels), b"".join(other.pixels), unit=3)


@contextmanager
def process_group(command: list[str], **options: object) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen(command, start_new_session=True,  # type: ignore[call-overload]
                               stdin=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        for ending in signal.SIGTERM, signal.SIGKILL:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, ending)
                process.wait(5)


@contextmanager
def screen(folder: str) -> Iterator[str]:
    """An X display for one program alone, whose pixels are in a file in the folder."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-nocursor",
               "-screen", "0", "800x600x24", "-fbdir", folder]
    with process_group(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        yield ":" + server.stdout.readline().decode().strip()


def watch(path: Path, process: subprocess.Popen[bytes],
          is_final: Callable[[Picture, float], bool]) -> Picture:
    """`is_final` is also told for how many seconds the picture has stayed the same."""
    start = changed = time.monotonic()
    data, picture = b"", Picture(b"", [])
    while True:
        time.sleep(0.5)
        ended, now = process.poll() is not None, time.monotonic()
        if path.exists() and (latest := path.read_bytes()) != data:
            data, picture, changed = latest, read_picture(path), now
        if ended or now > start + SECONDS_FOR_A_RUN or is_final(picture, now - changed):
            return picture


@cache
def isolation() -> list[str]:
    """A prefix for a command; empty where the system allows no namespaces.

    The command has no network, and a /dev/shm of its own: a faketime that is killed leaves a
    semaphore there, and a later one with the same process ID would refuse to start."""
    prefix = ["unshare", "--map-root-user", "--net", "--mount", "sh", "-c",
              'ip link set lo up && mount -t tmpfs tmpfs /dev/shm && exec "$@"', "-"]
    return [] if subprocess.run([*prefix, "true"], capture_output=True).returncode else prefix


def photograph(program: Program, wrapper: list[str], variables: dict[str, str], stem: Path,
               is_final: Callable[[Picture, float], bool]) -> Picture:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, screen(home) as display:
        environment = {"PATH": os.environ["PATH"], "HOME": home, "XDG_RUNTIME_DIR": home,
                       "DISPLAY": display, **QUIET, **variables}
        writes = OUTPUT in program.command
        with stem.with_suffix(".log").open("w") as log, process_group(
            [*isolation(), *wrapper, "sh", "-c", program.command], env=environment, cwd=home,
            stdout=log, stderr=log
        ) as process:
            picture = watch(Path(home, OUTPUT if writes else "Xvfb_screen0"), process,
                            (lambda picture, seconds: False) if writes else is_final)
    save_picture(picture, stem.with_suffix(".png"))
    return picture


def shows_something(picture: Picture) -> bool:
    return len(set(picture.pixels)) >= FEWEST_COLORS


def reference_picture(program: Program, build: Path, stem: Path) -> Picture:
    wrapper, variables = [str(build / "tests/driver/oldgl")], {"OLDGL_REFERENCE": "1"}
    if program.needs_plain_mesa:
        wrapper, variables = [], OLD_MESA
    return photograph(program, wrapper, variables, stem, lambda picture, seconds:
                      seconds >= program.seconds_to_settle and shows_something(picture))


def through_layer(build: Path) -> list[str]:
    return [str(build / "tests/driver/oldgl"), str(build / "src/cli/arbsl"), "run"]


def is_drawn_by_programs(program: Program, host: str, build: Path, stem: Path) -> bool:
    """Whether the picture comes from the layer, and not from a fall-back of the program's own."""
    def is_marked(picture: Picture) -> bool:
        return picture.pixels.count(MAGENTA) > MOST_DIFFERENT * len(picture.pixels)

    return is_marked(photograph(
        program, through_layer(build), {**HOSTS[host], "OLDGL_MAGENTA": "1"}, stem,
        lambda picture, seconds: seconds >= program.seconds_to_settle and is_marked(picture)))


def count_draws(log: Path) -> Draws:
    found = STATISTICS.findall(log.read_text(errors="replace"))
    contexts = {context: counts for context, *counts in found}
    return Draws(*(sum(int(counts[i]) for counts in contexts.values()) for i in range(4)))


def try_program(program: Program, host: str, reference: Picture, build: Path, stem: Path) -> bool:
    def is_final(picture: Picture, seconds: float) -> bool:
        """A wrong picture gets longer to come right."""
        return seconds > 0 and difference(picture, reference) <= MOST_DIFFERENT or (
            seconds >= 12 + program.seconds_to_settle and shows_something(picture))

    variables = {**HOSTS[host], "ARBSL_DEBUG": "errors,fallback,stats"}
    picture = photograph(program, through_layer(build), variables, stem, is_final)
    different, draws = difference(picture, reference), count_draws(stem.with_suffix(".log"))
    total = draws.on_driver + draws.cpu_vertices + draws.cpu_fragments
    fault = ("Mesa shows nothing" if not shows_something(reference)
             else "too different" if different > MOST_DIFFERENT
             else "no GLSL" if not total
             else f"{draws.refused} draws refused" if draws.refused
             else "" if is_drawn_by_programs(program, host, build, Path(f"{stem}-magenta"))
             else "not drawn by the layer")
    shares = (f", {draws.on_driver / total:4.0%} of {total} GLSL draws on the driver, "
              f"{draws.cpu_fragments / total:.0%} with fragments on the CPU" if total else "")
    print(f"{'FAIL' if fault else 'pass'}  {program.name:18}{host:8}{different:7.2%} differ"
          f"{shares}{fault and ': '}{fault}", flush=True)
    return not fault


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    parser.add_argument("--match", metavar="REGEX", default="", help="take names that hold this")
    parser.add_argument("--host", action="append", choices=HOSTS, help="(default and r300)")
    parser.add_argument("--packages", action="store_true", help="only list the Debian packages")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    programs = [program for program in PROGRAMS if re.search(options.match, program.name)]
    if options.packages:
        print(*sorted({name for program in programs for name in program.packages.split()}))
        return 0
    build = options.build.resolve()
    folder = build / "applications"
    folder.mkdir(exist_ok=True)
    results = []
    for program in programs:
        reference = reference_picture(program, build, folder / f"{program.name}-mesa")
        for host in options.host or ["default", "r300"]:
            stem = folder / f"{program.name}-{host}"
            results.append(try_program(program, host, reference, build, stem))
    print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
