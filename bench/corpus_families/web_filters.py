"""Filters for pictures and video, from web libraries."""

import json
import re

from . import three
from .javascript import shaders_after, string_after, string_at
from .packages import Files
from .program import Program, Programs, quad_vertex

# What the filters paste into their source, at their default options.
PIXI_PARAMETERS = {
    "__DIST__": "2.0", "__ANGLE_STEP_SIZE__": "1.0000000", "%maxColors%": "4",
    "${angleStep}": "0.6283185", "${maxKernelSize}": "16.0",
}

FABRIC = {
    "blur": "fragmentSource", "pixelate": "fragmentSource", "removecolor": "fragmentSource",
    "saturate": "fragmentSource", "gamma": "fragmentSource", "convolute-3": "Convolute_3_1",
    "convolute-3-opaque": "Convolute_3_0", "convolute-5": "Convolute_5_1",
}

POSTPROCESSING_CONSTANTS = """EDGE_THRESHOLD=0.1 MAX_SEARCH_STEPS_INT=8 MAX_SEARCH_STEPS_FLOAT=8.0
    AREATEX_MAX_DISTANCE=16.0 AREATEX_PIXEL_SIZE=(1.0/vec2(160.0,560.0))
    AREATEX_SUBTEX_SIZE=(1.0/7.0) """
POSTPROCESSING = {
    "adaptive-luminosity": "MIP_LEVEL_1X1=8.0", "color-edges": "", "convolution": "",
    "film": "SCREEN_MODE NOISE SCANLINES VIGNETTE SEPIA",
    "god-rays": "NUM_SAMPLES_INT=16 NUM_SAMPLES_FLOAT=16.0", "luminosity": "RANGE COLOR",
    "outline-blend": "USE_PATTERN X_RAY", "outline-edges": "", "pixelation": "", "shock-wave": "",
    "smaa-blend": "", "tone-mapping": "ADAPTED_LUMINANCE",
}


def pixi(files: Files) -> Programs:
    source_map = json.loads(files.text("pixi-filters.js.map"))
    for path, script in zip(source_map["sources"], source_map["sourcesContent"]):
        for number, source in enumerate(shaders_after(script, r'=\s*(?=")')):
            if "gl_FragColor" in source:
                if "${perlin}" in source:
                    source = source.replace("${perlin}", string_after(script, '(?="vec3 mod289)'))
                for parameter, value in PIXI_PARAMETERS.items():
                    source = source.replace(parameter, value)
                name = path.split("/")[3] + (f"-{number}" if number > 1 else "")
                yield Program(name, quad_vertex("vTextureCoord"), source)


def glfx(files: Files) -> Programs:
    """The script is minified: h is its class of shaders, and s its function for jitter."""
    script = files.text("glfx.js")
    variables = {"s": string_after(script, r'\bs=(?="float random)'),
                 "e": string_after(script, r'\be=(?="uniform sampler2D texture0)')}
    variables["e"] = string_after(script, r'\be=(?="uniform sampler2D texture0)', variables)
    for match in re.finditer(r"a\.(\w+)\|\|\s*\(?new h\(null,", script):
        yield Program(match[1], quad_vertex("texCoord"), string_at(script, match.end(), variables))


def fabric(files: Files) -> Programs:
    vertex = string_after(files.text("base_filter.class.js"), "vertexSource:")
    for name, key in FABRIC.items():
        script = files.text(f"{name.partition('-')[0]}_filter.class.js")
        yield Program(name, vertex, string_after(script, f"{key}:"))


def postprocessing(files: Files) -> Programs:
    for name, settings in POSTPROCESSING.items():
        yield three.program(name, files.text(f"glsl/{name}/shader.vert"),
                            files.text(f"glsl/{name}/shader.frag"),
                            POSTPROCESSING_CONSTANTS + settings, three.r100_chunks(files))
