"""Read the strings that JavaScript builds from literals, without running it."""

import re
from collections.abc import Mapping

STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`"""
TOKEN = re.compile(rf"""
    (?P<blank> \s+ | //[^\n]* | /\*.*?\*/ | \+ | \.join\s*\(\s*(?:{STRING})\s*\) )
  | (?P<string> {STRING} )
  | THREE\.ShaderChunk \W+ (?P<chunk> \w+ ) (?: ["']\s*\] )?
  | (?P<name> [\w.]+ )
  | .""", re.S | re.X)
ESCAPES = {"n": "\n", "t": "\t", "r": "", "\n": ""}


def unquote(literal: str) -> str:
    return re.sub(r"(?s)\\(.)", lambda match: ESCAPES.get(match[1], match[1]), literal[1:-1])


def string_at(script: str, start: int, variables: Mapping[str, str] = {}) -> str:
    """The value of a sum of strings, or of an array of lines. Unknown variables count as empty."""
    text, depth = "", 0
    for token in TOKEN.finditer(script, start):
        if token["string"]:
            text += unquote(token[0])
        elif token["chunk"]:
            text += f"\n#include <{token['chunk']}>\n"
        elif token["name"]:
            text += variables.get(token[0], "")
        elif token[0] in "[]":
            depth += 1 if token[0] == "[" else -1
        elif token[0] == "," and depth:
            text += "\n"
        elif not token["blank"] and not depth:
            break
    return text


def string_after(script: str, pattern: str, variables: Mapping[str, str] = {}) -> str:
    match = re.search(pattern, script)
    assert match, pattern
    return string_at(script, match.end(), variables)


def shaders_after(script: str, pattern: str) -> list[str]:
    """Each shader that is written out after a match of the pattern."""
    strings = (string_at(script, match.end()) for match in re.finditer(pattern, script))
    return [text for text in strings if re.search(r"void\s+main", text)]
