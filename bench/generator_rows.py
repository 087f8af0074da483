"""The benchmark's rows for the layer's CPU path as users have it: with no C compiler.

Our side draws on the fake device, where the driver's half of a frame costs nothing, as on a real
chip. Its pictures are therefore checked on the test driver first.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from comparison import alike
from corpus import is_held_out
from drivers import (Driver, Result, check_pictures, layer, mesa, on_fake_device,
                     reference_pictures)
from rows import FIRST_FRAME_SIZE, FRAME_SIZE, FRAMES, Contest, WrongPicture, run_all

CHECKED_SIZE = 256
SAMPLE_SIZE = 50
SCENES = [Path("mesh"), Path("particles"), Path("sprites")]
SSE2 = {"ARBSL_ISA": "baseline", "LP_NATIVE_VECTOR_WIDTH": "128",
        "GALLIUM_OVERRIDE_CPU_CAPS": "sse2"}
# The 32-bit clients have no windows, so none has.
SETTINGS = {"ARBSL_SW": "auto", "ARBSL_CC": "false", "EGL_PLATFORM": "surfaceless"}


class Subject(Enum):
    WORKLOADS = auto()
    CORPUS = auto()
    SCENES = auto()


def check_each(ours: Driver, references: list[Driver], programs: list[Path]) -> list[Path]:
    """Agreeing with one reference is enough, since llvmpipe filters in 8 bits."""
    for path, result in zip(programs, run_all(ours, programs, CHECKED_SIZE, 1)):
        if not any(alike(result.picture, run_all(reference, [path], CHECKED_SIZE, 1)[0].picture)
                   for reference in references):
            raise WrongPicture(path.name)
    return programs


def check_sample(build: Path, ours: Driver, corpus: list[Path]) -> list[Path]:
    """Those with a picture to compare with, in a sample of what is held out from tuning."""
    sample = corpus if len(corpus) <= SAMPLE_SIZE else [*filter(is_held_out, corpus)]
    sample = sample[::max(len(sample) // SAMPLE_SIZE, 1)]
    verdict = check_pictures(ours, reference_pictures(build, sample))
    for path in verdict.wrong + verdict.refused:
        raise WrongPicture(path.name)
    return verdict.right


@dataclass
class Row:
    title: str
    subject: Subject
    is_sse2: bool = True
    is_32_bit: bool = False
    is_first_frame: bool = False

    def measure(self, driver: Driver, programs: list[Path]) -> Callable[[], list[float]]:
        def seconds(result: Result) -> float:
            if self.is_first_frame:
                return result.build + result.first_frame
            return result.fastest_frame

        size, frames = (FIRST_FRAME_SIZE, 1) if self.is_first_frame else (FRAME_SIZE, FRAMES)
        return lambda: [*map(seconds, run_all(driver, programs, size, frames))]

    def contest(self, native_build: Path, files: list[Path]) -> Contest:
        build = Path(f"{native_build}-i386") if self.is_32_bit else native_build
        settings = SETTINGS | (SSE2 if self.is_sse2 else {})
        client = "scenes" if self.subject == Subject.SCENES else "client"
        ours, shown, peer, witness = (
            driver.with_settings(**settings).with_client(client)
            for driver in (on_fake_device(build), layer(build, "sw"), mesa(build),
                           mesa(build, "softpipe")))
        if self.subject == Subject.CORPUS:
            programs = check_sample(native_build, shown.cached(), files)
        else:
            programs = check_each(shown.cached(), [peer, witness], files or SCENES)
        return Contest(self.title, programs, self.measure(ours, programs),
                       self.measure(peer, programs), lists_programs=self.subject != Subject.CORPUS)


GENERATOR_ROWS = {
    "jit-sse2": Row("Workloads, SSE2", Subject.WORKLOADS),
    "jit-sse2-32": Row("Workloads, SSE2, 32 bits", Subject.WORKLOADS, is_32_bit=True),
    "jit": Row("Workloads, widest", Subject.WORKLOADS, is_sse2=False),
    "real-sse2": Row("Real shaders, SSE2", Subject.CORPUS),
    "real-sse2-32": Row("Real, SSE2, 32 bits", Subject.CORPUS, is_32_bit=True),
    "real": Row("Real shaders, widest", Subject.CORPUS, is_sse2=False),
    "scenes-sse2": Row("Small primitives, SSE2", Subject.SCENES),
    "jit-first-frame": Row("First frame, SSE2", Subject.CORPUS, is_first_frame=True),
}
