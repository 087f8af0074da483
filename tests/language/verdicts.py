#!/usr/bin/env python3
"""verdicts.py ARBSL: check arbsl's verdict on piglit's compiler tests of GLSL 1.30 and GLSL ES."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import piglit

ENVIRONMENT = os.environ | {"ARBSL_DEBUG": "validate"}


def complaint(options: list[str], paths: list[Path], should_pass: bool) -> str:
    """Empty if the verdict is right."""
    result = subprocess.run([sys.argv[1], "compile", *options, *paths], env=ENVIRONMENT,
                            capture_output=True, text=True, errors="replace")
    is_sound = "internal error" not in result.stderr and "Sanitizer" not in result.stderr
    if is_sound and result.returncode == (0 if should_pass else 1):
        return ""
    return f"{paths[0]} should {'pass' if should_pass else 'fail'}\n{result.stderr[-2000:]}"


def main() -> None:
    jobs, valid, count = [], [], 0
    for count, (path, (verdict, version, *flags)) in enumerate(piglit.compiler_tests(), 1):
        options = ["--target", "c"] if "--check-link" in flags else ["--check"]
        if version == "1.00":
            options += ["--std", "100es"]
        if verdict == "pass" and options == ["--check"]:
            valid.append(path)
        else:
            jobs.append((options, [path], verdict == "pass"))
    if complaint(["--check"], valid, True):
        jobs += [(["--check"], [path], True) for path in valid]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = [text for text in pool.map(lambda job: complaint(*job), jobs) if text]
    print(*failures, f"{count - len(failures)} passed, {len(failures)} failed", sep="\n")
    sys.exit(bool(failures) or not count)


if __name__ == "__main__":
    main()
