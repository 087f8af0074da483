"""Colour conversion, scaling, deinterlacing and effects, from video players and toolkits."""

import hashlib
import re

from .binaries import shader_strings
from .packages import Files
from .program import Program, Programs, quad_vertex

KODI_DEFAULTS = "XBMC_texture_rectangle=0 XBMC_STRETCH=0 "
KODI_CONVERSIONS = {
    "yv12": "XBMC_YV12",
    "nv12-stretch": "XBMC_NV12 XBMC_STRETCH",
    "yuy2": "XBMC_YUY2",
    "uyvy-rectangle": "XBMC_UYVY XBMC_texture_rectangle",
    "yv12-primaries-dither": "XBMC_YV12 XBMC_COL_CONVERSION XBMC_DITHER XBMC_FULLRANGE",
    "nv12-lut": "XBMC_NV12 KODI_3DLUT XBMC_DITHER",
}
KODI_SCALERS = {
    "float": "HAS_FLOAT_TEXTURE",
    "stretch-dither": "XBMC_STRETCH XBMC_DITHER XBMC_FULLRANGE",
}
KODI_ES_CONVERSIONS = {
    "basic-aces": "XBMC_YV12 XBMC_COL_CONVERSION KODI_TONE_MAPPING_ACES",
    "basic-hable": "XBMC_NV12_RRG XBMC_COL_CONVERSION KODI_TONE_MAPPING_HABLE",
    "bob-yv12": "XBMC_YV12",
    "bob-nv12": "XBMC_NV12 XBMC_COL_CONVERSION",
}

SHADERTOY_PRELUDE = """
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iGlobalTime, iSampleRate, iChannelTime[4];
uniform vec4 iMouse, iDate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
#define texture texture2D
"""
SHADERTOY_MAIN = "\nvoid main() { vec4 c; mainImage(c, gl_FragCoord.xy); gl_FragColor = c; }"
SHADERTOYS = """bleepyblocks blobs cellular colorcircles dancefloor dotdotdot ether
    juliatrap layersplasma noiseanimlava plasmacircles plasmatriangle rgbplasma
    sinebands silexarst sphere warp watercaustic wiggly""".split()


def kodi(files: Files) -> Programs:
    def desktop(*names: str) -> str:
        return "\n".join(files.text(f"GL/1.2/gl_{name}.glsl") for name in names)

    def es(*names: str) -> str:
        return "\n".join(files.text(f"GLES/2.0/gles_{name}") for name in names)

    for name, settings in KODI_CONVERSIONS.items():
        yield Program(name, desktop("yuv2rgb_vertex"), desktop("yuv2rgb_basic", "output"),
                      KODI_DEFAULTS + settings)
    for size in "4x4", "6x6":
        for name, settings in KODI_SCALERS.items():
            yield Program(f"scale-{size}-{name}", desktop("videofilter_vertex"),
                          desktop(f"convolution-{size}", "output"), KODI_DEFAULTS + settings)
        yield Program(f"es-scale-{size}", es("videofilter.vert"), es(f"convolution-{size}.frag"))
    for name, settings in KODI_ES_CONVERSIONS.items():
        yield Program(f"es-{name}", es("yuv2rgb.vert"),
                      es("tonemap.frag", f"yuv2rgb_{name.partition('-')[0]}.frag"), settings)
    for name in "rgba_bob", "multi_blendcolor":
        yield Program(f"es-{name}", es("shader.vert"), es(f"shader_{name}.frag"),
                      "KODI_LIMITED_RANGE")


def shadertoy(files: Files) -> Programs:
    for name in SHADERTOYS:
        fragment = SHADERTOY_PRELUDE + files.text(f"{name}.frag.glsl") + SHADERTOY_MAIN
        yield Program(name, quad_vertex("unused"), fragment)


def unnamed_filters(library: bytes, coordinate: str) -> Programs:
    """Those that have this one varying, but for the smallest, and for templates of printf."""
    for source in shader_strings(library):
        source = re.sub(r"^\S(?=varying|uniform)", "", source)  # a Qt resource follows its length
        varyings = re.findall(r"varying[^;]* (\w+);", source)
        if "gl_Frag" in source and varyings == [coordinate] and len(source) > 280:
            if "%s" not in source:
                name = hashlib.sha1(source.encode()).hexdigest()[:8]
                yield Program(name, quad_vertex(coordinate), source)


def gstreamer(files: Files) -> Programs:
    return unnamed_filters(files.data("libgstopengl.so"), "v_texcoord")


def qt(files: Files) -> Programs:
    return unnamed_filters(files.data("libqtgraphicaleffectsplugin.so"), "qt_TexCoord0")
