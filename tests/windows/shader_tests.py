"""Chooses the .shader_test files that run under Wine."""

import gzip
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from wine import ROOT

# By what the text holds. Anything else that the runner does not know is a failure.
LEFT_OUT = {
    "have no probe, which is all that the runner judges by": r"\A(?![\s\S]*^\s*(relative )?probe )",
    "need GLSL 1.30 or GLSL ES 3.00": r"^GLSL (>= 1\.30|ES >= 3)",
    "need more than 32 varying floats": r"GL_MAX_VARYING_COMPONENTS >= (3[3-9]|[4-9]\d)",
    "need several draw buffers": r"^read target",
    "cannot be linked, being for stages compiled apart": r"\A# The stages use different ones",
    "give a vec4 three values": r"^uniform vec4 +\S+( +\S+){3} *$",
    "use one of piglit's rare commands": (
        r"^(hint|light|probe (warn|depth)|relative probe rect|texture rgbw [13]D) "),
}


def own() -> list[Path]:
    return sorted([*ROOT.glob("tests/*/shaders/*.shader_test"),
                   *ROOT.glob("bench/workloads/*.shader_test")])


def piglits() -> list[Path]:
    """The execute list of tests/piglit."""
    with tempfile.NamedTemporaryFile(suffix=".xml.gz") as profile:
        subprocess.run([ROOT / "tests/piglit/make_profile.py", "--list=execute", profile.name],
                       check=True, stdout=subprocess.DEVNULL)
        text = gzip.decompress(Path(profile.name).read_bytes()).decode()
    folder = next(Path("/usr/lib").glob("*/piglit"))
    return sorted({folder / name for name in re.findall(r"'([^']+\.shader_test)'", text)})


def runnable(name: str, paths: Iterable[Path]) -> list[Path]:
    """Also prints how many are left out, and why."""
    reasons = {path: next((reason for reason, pattern in LEFT_OUT.items()
                           if re.search(pattern, path.read_text(errors="replace"), re.M)), "")
               for path in paths}
    for reason, count in Counter(filter(None, reasons.values())).items():
        print(f"Left out: {count} of {name} files {reason}")
    return [path for path, reason in reasons.items() if not reason]
