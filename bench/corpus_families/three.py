"""three.js: its materials in two generations, and its examples' filters."""

import re
from collections.abc import Callable

from .javascript import shaders_after, string_after
from .packages import Files
from .program import Program, Programs, expand

INCLUDE = r"#include +<(\w+)>"
FRAGMENT_PRELUDE = "uniform mat4 viewMatrix;\nuniform vec3 cameraPosition;\n"
VERTEX_PRELUDE = FRAGMENT_PRELUDE + """uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
attribute vec3 position, normal, color, morphTarget0, morphTarget1, morphTarget2, morphTarget3;
attribute vec3 morphNormal0, morphNormal1, morphNormal2, morphNormal3;
attribute vec2 uv;
attribute vec4 skinIndex, skinWeight;
"""

R71_DEFAULTS = """MAX_DIR_LIGHTS=0 MAX_POINT_LIGHTS=0 MAX_SPOT_LIGHTS=0 MAX_HEMI_LIGHTS=0
    MAX_SHADOWS=1 MAX_BONES=16 GAMMA_FACTOR=2.0 """
CUBE = "USE_ENVMAP ENVMAP_TYPE_CUBE ENVMAP_MODE_REFLECTION "
R71_MATERIALS = {
    "basic-fog": "USE_MAP USE_COLOR USE_FOG FOG_EXP2 USE_LIGHTMAP",
    "basic-sphere": "USE_ENVMAP ENVMAP_TYPE_SPHERE ENVMAP_MODE_REFLECTION ENVMAP_BLENDING_MIX",
    "lambert": "MAX_DIR_LIGHTS=2 MAX_POINT_LIGHTS=2 USE_MAP USE_FOG",
    "lambert-skin": "MAX_DIR_LIGHTS MAX_HEMI_LIGHTS USE_MAP USE_SKINNING GAMMA_INPUT GAMMA_OUTPUT",
    "lambert-morph": CUBE + "ENVMAP_BLENDING_ADD MAX_SPOT_LIGHTS USE_MORPHTARGETS "
                            "USE_MORPHNORMALS DOUBLE_SIDED",
    "lambert-shadow": "MAX_DIR_LIGHTS USE_MAP USE_SHADOWMAP",
    "lambert-pcf": "MAX_DIR_LIGHTS USE_SHADOWMAP SHADOWMAP_TYPE_PCF",
    "lambert-soft": "MAX_SPOT_LIGHTS USE_MAP USE_SHADOWMAP SHADOWMAP_TYPE_PCF_SOFT",
    "phong-sun": "MAX_DIR_LIGHTS",
    "phong-sun-fog": "MAX_DIR_LIGHTS USE_MAP USE_SPECULARMAP USE_FOG",
    "phong-suns": "MAX_DIR_LIGHTS=2 USE_MAP ALPHATEST=0.5",
    "phong-point": "MAX_POINT_LIGHTS USE_MAP USE_COLOR",
    "phong-points": "MAX_POINT_LIGHTS=3 USE_MAP USE_FOG FOG_EXP2",
    "phong-spot": "MAX_SPOT_LIGHTS USE_MAP METAL",
    "phong-sky": "MAX_HEMI_LIGHTS USE_LIGHTMAP",
    "phong-wrap": "MAX_DIR_LIGHTS WRAP_AROUND DOUBLE_SIDED GAMMA_OUTPUT",
    "phong-mirror": CUBE + "ENVMAP_BLENDING_MULTIPLY MAX_DIR_LIGHTS",
    "phong-glass": "USE_ENVMAP ENVMAP_TYPE_EQUIREC ENVMAP_MODE_REFRACTION ENVMAP_BLENDING_MIX "
                   "MAX_POINT_LIGHTS",
    "phong-skin": "MAX_DIR_LIGHTS MAX_POINT_LIGHTS USE_MAP USE_SKINNING",
    "phong-shadow": "MAX_DIR_LIGHTS USE_MAP USE_SHADOWMAP",
    "phong-stage": "MAX_SPOT_LIGHTS MAX_POINT_LIGHTS USE_MAP",
    "phong-outdoors": "MAX_DIR_LIGHTS MAX_HEMI_LIGHTS USE_MAP USE_SPECULARMAP USE_FOG FOG_EXP2",
    "phong-spot-shadow": "MAX_SPOT_LIGHTS USE_COLOR USE_SHADOWMAP GAMMA_OUTPUT",
    "phong-normal": "MAX_DIR_LIGHTS USE_MAP USE_NORMALMAP",
    "depthRGBA": "USE_SKINNING",
}

R100_DEFAULTS = """NUM_DIR_LIGHTS=0 NUM_POINT_LIGHTS=0 NUM_SPOT_LIGHTS=0 NUM_HEMI_LIGHTS=0
    NUM_RECT_AREA_LIGHTS=0 NUM_CLIPPING_PLANES=0 UNION_CLIPPING_PLANES=0 MAX_BONES=16
    GAMMA_FACTOR=2.0 mapTexelToLinear=LinearToLinear envMapTexelToLinear=LinearToLinear
    emissiveMapTexelToLinear=LinearToLinear matcapTexelToLinear=LinearToLinear
    linearToOutputTexel=LinearToLinear """
R100_MATERIALS = {
    "meshbasic-clip": "USE_MAP USE_AOMAP NUM_CLIPPING_PLANES=2 UNION_CLIPPING_PLANES=2 USE_FOG",
    "meshlambert-srgb": "NUM_DIR_LIGHTS USE_MAP mapTexelToLinear=sRGBToLinear "
                        "linearToOutputTexel=LinearTosRGB",
    "meshlambert-filmic": "NUM_POINT_LIGHTS=2 USE_MAP USE_EMISSIVEMAP TONE_MAPPING "
                          "toneMapping=Uncharted2ToneMapping",
    "meshlambert-shadow": "NUM_DIR_LIGHTS USE_SHADOWMAP SHADOWMAP_TYPE_PCF",
    "meshlambert-cubeshadow": "NUM_POINT_LIGHTS USE_SHADOWMAP",
    "meshmatcap": "USE_MATCAP USE_MAP",
    "meshphong-sun": "NUM_DIR_LIGHTS NUM_HEMI_LIGHTS USE_MAP",
    "meshphong-point": "NUM_POINT_LIGHTS USE_SPECULARMAP PHYSICALLY_CORRECT_LIGHTS",
    "meshphong-spot": "NUM_SPOT_LIGHTS USE_SHADOWMAP USE_FOG",
    "meshphong-normal": "NUM_DIR_LIGHTS USE_MAP USE_NORMALMAP OBJECTSPACE_NORMALMAP",
    "meshphong-toon": "NUM_DIR_LIGHTS TOON USE_GRADIENTMAP USE_SKINNING",
    "meshphong-lamp": "NUM_DIR_LIGHTS NUM_POINT_LIGHTS USE_MAP USE_FOG FOG_EXP2",
    "meshphong-mirror": CUBE + "ENVMAP_BLENDING_MIX NUM_DIR_LIGHTS USE_MAP USE_LIGHTMAP "
                               "linearToOutputTexel=LinearTosRGB",
    "meshphysical-sky": "STANDARD NUM_DIR_LIGHTS NUM_HEMI_LIGHTS USE_MAP USE_EMISSIVEMAP",
    "meshphysical-sun": "STANDARD NUM_DIR_LIGHTS",
    "meshphysical-maps": "STANDARD NUM_POINT_LIGHTS USE_MAP USE_ROUGHNESSMAP USE_METALNESSMAP "
                         "USE_AOMAP TONE_MAPPING toneMapping=ReinhardToneMapping",
    "meshphysical-probe": CUBE + "STANDARD envMapTexelToLinear=RGBEToLinear",
    "meshphysical-coat": "NUM_DIR_LIGHTS=2 NUM_SPOT_LIGHTS USE_MAP",
    "equirect": "",
}

EXAMPLES = ["shaders/*.js", "ShaderSkin.js", "ShaderGodRays.js", "ShaderToon.js", "objects/*.js",
            "effects/AnaglyphEffect.js", "postprocessing/OutlinePass.js",
            "postprocessing/UnrealBloomPass.js"]

# Trivial, near copies of others, incomplete until run time, or for WebGL 2.
EXAMPLES_LEFT_OUT = re.compile(r"Basic|Copy|Vertical|Lensflare|Refractor|Ocean"
                               r"|Volume|OutlinePass-1|Fire-[1-4]|Mirror|UnpackDepth|Colorify")
USES_ENCODINGS = re.compile("encodings_fragment|linearToOutputTexel|ToGamma|ToLinear")
EXAMPLE_SETTINGS = {
    "FXAAShader": "FXAA_GATHER4_ALPHA=0 FXAA_FAST_PIXEL_OFFSET=0",  # WebGL has neither
    "BokehShader2": "RINGS=3 SAMPLES=4",
    "ShaderSkin": "NUM_DIR_LIGHTS",
    "OutlinePass": "MAX_RADIUS=4",
    "UnrealBloomPass": "KERNEL_RADIUS=5 SIGMA=5 NUM_MIPS=5",
}


def program(name: str, vertex: str, fragment: str, settings: str,
            chunk: Callable[[str], str]) -> Program:
    return Program(name, VERTEX_PRELUDE + expand(vertex, INCLUDE, chunk),
                   FRAGMENT_PRELUDE + expand(fragment, INCLUDE, chunk), settings)


def r71_materials(files: Files) -> Programs:
    script = files.text("three.js")

    def chunk(name: str) -> str:
        return string_after(script, rf"THREE.ShaderChunk\[ '{name}' ?\] =")

    for name, settings in R71_MATERIALS.items():
        entry = rf"(?s)THREE.ShaderLib = .*?'{name.partition('-')[0]}': .*?"
        vertex = "attribute vec2 uv2;\n" + string_after(script, entry + "vertexShader:")
        yield program(name, vertex, string_after(script, entry + "fragmentShader:"),
                      R71_DEFAULTS + settings, chunk)


def r100_chunks(files: Files) -> Callable[[str], str]:
    return lambda name: string_after(files.text(f"shaders/*/{name}.glsl.js"), "export default")


def r100_materials(files: Files) -> Programs:
    for name, settings in R100_MATERIALS.items():
        shader = name.partition("-")[0]
        chunks = ["encodings_pars_fragment", f"{shader}_frag"]
        if "TONE_MAPPING" in settings:
            chunks.insert(0, "tonemapping_pars_fragment")
        yield program(name, f"#include <{shader}_vert>",
                      "\n".join(f"#include <{chunk}>" for chunk in chunks),
                      R100_DEFAULTS + settings, r100_chunks(files))


def own_defines(script: str) -> str:
    blocks = "".join(re.findall(r"defines: \{([^}]*)\}", script))
    pairs = re.findall(r"""(?m)^\s*["']?(\w+)["']?:\s*["']?([^"'\n]*?)["']?,?$""", blocks)
    return " ".join(f"{name}={value.replace(' ', '')}" for name, value in pairs)


def examples(files: Files) -> Programs:
    for path in (path for pattern in EXAMPLES for path in files.paths(f"examples/js/{pattern}")):
        script = files.text(path)
        settings = f"{R100_DEFAULTS} {own_defines(script)} {EXAMPLE_SETTINGS.get(path.stem, '')}"
        pairs = list(zip(shaders_after(script, "vertexShader:"),
                         shaders_after(script, "fragmentShader:")))
        for number, (vertex, fragment) in enumerate(pairs, 1):
            name = path.stem.replace("Shader", "") + (f"-{number}" if len(pairs) > 1 else "")
            if not EXAMPLES_LEFT_OUT.search(name):
                if USES_ENCODINGS.search(fragment):
                    fragment = "#include <encodings_pars_fragment>\n" + fragment
                yield program(name, vertex, fragment, settings, r100_chunks(files))
