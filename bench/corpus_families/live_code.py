"""What a shader really runs, without the engine's unused branches and library functions."""

import re
import subprocess

# Such a shader hashes by rounding error, so no two compilers need agree on its picture.
HASHES_WITH_SINE = re.compile(r"43758|fract\s*\(\s*(sin|cos)")
CHAOTIC = "-chaotic"

FUNCTION_HEAD = re.compile(r"(\w+)\s*\([^(){};]*\)\s*\{")


def preprocess(source: str) -> str:
    source = re.sub(r"(?m)^\s*#\s*(version|extension|pragma|line).*", "", source)
    command = ["cc", "-E", "-P", "-w", "-undef", "-nostdinc", "-x", "c", "-"]
    return subprocess.check_output(command, input=source, text=True)


def function_bodies(code: str) -> dict[str, str]:
    bodies: dict[str, str] = {}
    end = 0
    while head := FUNCTION_HEAD.search(code, end):
        depth = 1
        for brace in re.compile("[{}]").finditer(code, head.end()):
            depth += 1 if brace[0] == "{" else -1
            end = brace.end()
            if not depth:
                break
        bodies[head[1]] = bodies.get(head[1], "") + code[head.end():end]
    return bodies


def live_code(source: str) -> str:
    """The bodies of main and of all that it calls, without white space."""
    bodies = function_bodies(preprocess(source))
    reached = ["main"]
    for function in reached:
        for name in re.findall(r"(\w+)\s*\(", bodies[function]):
            if name in bodies and name not in reached:
                reached.append(name)
    return re.sub(r"\s", "", "".join(bodies[function] for function in reached))


def chaos_mark(code: str) -> str:
    return CHAOTIC if HASHES_WITH_SINE.search(code) else ""
