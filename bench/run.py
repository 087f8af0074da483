#!/usr/bin/env python3
"""Check arbsl's pictures against Mesa's GLSL, then time arbsl and Mesa in turns."""

import argparse
import sys
from pathlib import Path
from statistics import geometric_mean, median

from chart import draw_chart
from corpus import find_programs
from cpu_rows import CPU_ROWS
from drivers import check_pictures, layer, reference_pictures
from generator_rows import GENERATOR_ROWS, Subject
from program_rows import PROGRAM_ROWS
from rows import ROWS, Contest, Subjects, WrongPicture
from split_rows import SPLIT_ROWS

LINE = "{:<26}{:>9}{:>11}{:>11}{:>8}  {}"
ROW_NAMES = [*ROWS, *PROGRAM_ROWS, *SPLIT_ROWS, *CPU_ROWS, *GENERATOR_ROWS]

Times = list[tuple[float, float]]  # ours and the peer's, for each round


def run_round(contest: Contest, ours_first: bool) -> tuple[list[float], list[float]]:
    if ours_first:
        return contest.ours(), contest.peer()
    peer = contest.peer()
    return contest.ours(), peer


def ratios_of(times: Times) -> list[float]:
    return [peer / ours for ours, peer in times]


def print_line(title: str, count: int | str, times: Times, scale: float) -> None:
    ratios = ratios_of(times)
    figures = (f"{scale * median(side):.4f}" for side in zip(*times))
    print(LINE.format(title, count, *figures, f"{median(ratios):.2f}",
                      f"{min(ratios):.2f} to {max(ratios):.2f}"), flush=True)


def run_contest(contest: Contest, rounds: int) -> dict[str, list[float]]:
    """Returns the ratios under the title, if there are any."""
    if rounds <= 0 or not contest.programs:
        return {}
    times = [run_round(contest, ours_first=number % 2 == 0) for number in range(rounds)]
    means = [(geometric_mean(ours), geometric_mean(peer)) for ours, peer in times]
    print_line(contest.title, len(contest.programs), means, contest.scale)
    for i, path in enumerate(contest.programs if contest.lists_programs else []):
        print_line(f"  {path.stem}", "", [(ours[i], peer[i]) for ours, peer in times],
                   contest.scale)
    return {contest.title: ratios_of(means)}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    default_build = Path(__file__).resolve().parents[1] / "build"
    parser.add_argument("--build", type=Path, default=default_build, metavar="DIR")
    parser.add_argument("--corpus", type=Path, metavar="DIR",
                        help=".shader_test files (gathered into the build folder)")
    parser.add_argument("--workloads", type=Path, default=Path(__file__).parent / "workloads",
                        metavar="DIR", help=".shader_test files for the CPU (bench/workloads)")
    parser.add_argument("--row", action="append", choices=ROW_NAMES,
                        help="measure this row (all)")
    parser.add_argument("--skip", action="append", choices=ROW_NAMES, default=[], metavar="ROW",
                        help="leave this row out")
    parser.add_argument("--rounds", type=int, default=5, metavar="N",
                        help="0 only checks the pictures (5)")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="draw the ratios there")
    return parser.parse_args()


def check_corpus(build: Path, programs: list[Path]) -> tuple[Subjects, bool]:
    """Also returns whether all is well."""
    references = reference_pictures(build, programs)
    verdict = check_pictures(layer(build), references)
    for label, paths in ("refused", verdict.refused), ("wrong", verdict.wrong):
        for path in paths:
            print(f"{label}: {path.name}")
    print(f"Of {len(programs)} programs, {len(references)} have a picture to compare with: "
          f"{len(verdict.right)} match, {len(verdict.wrong)} are wrong, "
          f"{len(verdict.refused)} are refused.", flush=True)
    subjects = Subjects(build, [p for p in programs if p not in verdict.wrong], verdict.right)
    return subjects, bool(verdict.right and not verdict.wrong)


def main() -> int:
    options = parse_options()
    build = options.build.resolve()
    names = [name for name in options.row or ROW_NAMES if name not in options.skip]
    subjects, is_well = Subjects(build, [], []), True
    if ROWS.keys() & names:
        subjects, is_well = check_corpus(build, find_programs(options.corpus, build))

    if options.rounds > 0:
        print("\n" + LINE.format("", "programs", "arbsl, ms", "peer, ms", "ratio", "spread"))
    ratios: dict[str, list[float]] = {}
    for name in names:
        try:
            if name in CPU_ROWS:
                workloads = find_programs(options.workloads, build)
                ratios |= run_contest(CPU_ROWS[name].contest(build, workloads), options.rounds)
            elif name in GENERATOR_ROWS:
                row = GENERATOR_ROWS[name]
                folder = options.workloads if row.subject == Subject.WORKLOADS else options.corpus
                files = [] if row.subject == Subject.SCENES else find_programs(folder, build)
                ratios |= run_contest(row.contest(build, files), options.rounds)
            elif name in SPLIT_ROWS:
                programs = find_programs(options.corpus, build)
                ratios |= run_contest(SPLIT_ROWS[name](build, programs), options.rounds)
            elif name in PROGRAM_ROWS:
                ratios |= run_contest(PROGRAM_ROWS[name](build), options.rounds)
            elif subjects.checked:
                ratios |= run_contest(ROWS[name](subjects), options.rounds)
        except WrongPicture as workload:
            print(f"wrong: {workload}, in the row {name}")
            is_well = False
    if options.chart:
        options.chart.write_text(draw_chart(ratios))
    return 0 if is_well else 1


if __name__ == "__main__":
    sys.exit(main())
