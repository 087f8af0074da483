"""Scalers and imitations of screens, from emulators."""

import re
from pathlib import PurePosixPath

from .binaries import pick, shader_strings
from .packages import Files, decode
from .program import Program, Programs, quad_vertex

FIXED_VERTEX = "void main() { gl_Position = ftransform(); gl_TexCoord[0] = gl_MultiTexCoord0; }"

# Mostly near copies of others, which would give xBR too much weight.
MAME_LEFT_OUT = re.compile(r"hq[34]x|4xbr|3d-pass[12]|hybrid-(v2-|v4-|v4b|sharp)|lv2-[bd]-|noblend"
                           r"|pillarbox_(right|left_vertical)|blit$")

# These are not valid as GLSL 1.20.
FS_UAE_LEFT_OUT = {"crt-guest-1", "test-gamma-screenlines-3"}


def mame(files: Files) -> Programs:
    def source(container: PurePosixPath) -> str:
        return decode(max(re.findall(rb"[\t\n -~]+", files.data(container)), key=len))

    for path in files.paths("glsl/chains/*/fs_*.bin"):
        name = path.stem.removeprefix("fs_")
        if not MAME_LEFT_OUT.search(f"{path.parent.name}/{name}"):
            vertex = re.sub("-deluxe|(?<=blit)_.*", "", name)
            yield Program(name, source(path.with_name(f"vs_{vertex}.bin")), source(path))


def fs_uae(files: Files) -> Programs:
    archive = files.unzip("fs-uae.dat")
    for path in archive.paths("*.shader"):
        vertex, passes = FIXED_VERTEX, 0
        for stage, source in re.findall(r"(?s)<(vertex|fragment)[^>]*><!\[CDATA\[(.*?)\]\]>",
                                        archive.text(path)):
            if stage == "vertex":
                vertex = source
            else:
                passes += 1
                if (name := f"{path.stem}-{passes}") not in FS_UAE_LEFT_OUT:
                    yield Program(name, vertex, source)
                vertex = FIXED_VERTEX


def mgba(files: Files) -> Programs:
    for path in files.paths("*.fs"):
        own = files.paths(f"{path.parent.name}/*.vs")
        yield Program(path.parent.stem if own else path.stem,
                      files.text(own[0]) if own else quad_vertex("texCoord"), files.text(path))


def blastem(files: Files) -> Programs:
    for vertex, fragment in ("crt", "crt"), ("default", "default"), ("default", "sharp"):
        yield Program(fragment, files.text(f"{vertex}.v.glsl"), files.text(f"{fragment}.f.glsl"))


def mednafen(files: Files) -> Programs:
    strings = shader_strings(files.data("games/mednafen"))
    yield Program("scale2x", FIXED_VERTEX, pick(strings, "gl_Frag TexSizeInverse"))
    yield Program("sabr", pick(strings, "gl_Position ruby"), pick(strings, "gl_Frag ruby"))
