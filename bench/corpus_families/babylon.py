"""Babylon.js: its own materials and filters, and its library of further materials."""

import json
import re

from .javascript import string_after
from .packages import Files
from .program import Program, Programs

LIGHTS = 3
DEFAULTS = "NORMAL UV1 NUM_BONE_INFLUENCERS=0 BonesPerMesh=16 "
SUN, LAMP = "LIGHT0 DIRLIGHT0 ", "LIGHT0 POINTLIGHT0 "
CUBE = "REFLECTION REFLECTIONMAP_3D REFLECTIONMAP_CUBIC "
MATERIALS = {
    "default-sky": "LIGHT0 HEMILIGHT0 DIFFUSE SPECULARTERM",
    "default-sun-fog": SUN + "DIFFUSE SPECULARTERM SPECULAR GLOSSINESS FOG",
    "default-lamp": LAMP + "DIFFUSE AMBIENT EMISSIVE ALPHATEST VERTEXCOLOR",
    "default-spot": "LIGHT0 SPOTLIGHT0 SPECULARTERM DIFFUSE",
    "default-two": SUN + "LIGHT1 POINTLIGHT1 DIFFUSE SPECULARTERM",
    "default-three": LAMP + "LIGHT1 SPOTLIGHT1 LIGHT2 HEMILIGHT2 DIFFUSE SPECULARTERM FOG",
    "default-skin": SUN + "DIFFUSE SPECULARTERM NUM_BONE_INFLUENCERS=4",
    "default-fresnel": SUN + CUBE + "FRESNEL REFLECTIONFRESNEL EMISSIVEFRESNEL OPACITYFRESNEL",
    "default-mirror": LAMP + "REFLECTION REFLECTIONMAP_PLANAR DIFFUSE CLIPPLANE",
    "default-panorama": SUN + "REFLECTION REFLECTIONMAP_EQUIRECTANGULAR SPECULARTERM",
    "default-glass": SUN + "REFRACTION REFRACTIONMAP_3D FRESNEL REFRACTIONFRESNEL SPECULARTERM",
    "default-lightmap": "LIGHT0 HEMILIGHT0 DIFFUSE LIGHTMAP UV2 OPACITY OPACITYRGB INSTANCES",
    "default-shadow": SUN + "DIFFUSE SHADOWS SHADOW0",
    "default-variance": "LIGHT0 SPOTLIGHT0 DIFFUSE SHADOWS SHADOW0 SHADOWVSM0",
    "default-pcf": SUN + "DIFFUSE SPECULARTERM SHADOWS SHADOW0 SHADOWPCF0",
    "default-cubeshadow": LAMP + "SHADOWS SHADOW0 SHADOWPCF0",
    "default-room": LAMP + CUBE + "LIGHT1 SPOTLIGHT1 DIFFUSE SPECULARTERM SPECULAR",
    "default-yard": SUN + "LIGHT1 HEMILIGHT1 DIFFUSE SPECULARTERM SHADOWS SHADOW0 FOG",
    "default-curves": SUN + "DIFFUSE CAMERACOLORCURVES",
    "default-bump": LAMP + "DIFFUSE BUMP SPECULARTERM",
    "pbr-sun": SUN + "ALBEDO SPECULARTERM",
    "pbr-matte": LAMP + "ALBEDO USEPHYSICALLIGHTFALLOFF",
    "pbr-probe": CUBE + "ALBEDO REFLECTIVITY USESPHERICALFROMREFLECTIONMAP CAMERATONEMAP "
                        "CAMERACONTRAST",
    "shadowMap": "VSM ALPHATEST NUM_BONE_INFLUENCERS=2",
    "particles": "CLIPPLANE",
    "sprites": "FOG",
}

# After a hyphen comes a pass of that shader.
FILTERS = {
    "anaglyph": "", "blur": "", "chromaticAberration": "", "colorCorrection": "",
    "convolution": "", "depthBoxBlur": "OFFSET=1", "depthOfField": "", "fxaa": "",
    "glowBlurPostProcess": "", "lensHighlights": "", "refraction": "", "ssao": "SSAO SAMPLES=8",
    "hdr-blur": "GAUSSIAN_BLUR_H", "hdr-luminance": "LUMINANCE_GENERATOR",
    "hdr-downsample": "DOWN_SAMPLE", "hdr-bright": "BRIGHT_PASS", "hdr-quarter": "DOWN_SAMPLE_X4",
    "hdr-final": "HDR", "standard-flare": "LENS_FLARE", "standard-compose": "LENS_FLARE_COMPOSE",
    "tonemap-hable": "HABLE_TONEMAPPING", "tonemap-hejl": "OPTIMIZED_HEJIDAWSON_TONEMAPPING",
    "stereoscopicInterlace": "", "volumetricLightScattering": "NUM_SAMPLES=20",
    "vrDistortionCorrection": "",
}

LIBRARY = {
    "cell": SUN + "DIFFUSE NDOTL",
    "cell-basic": LAMP + "DIFFUSE NDOTL CELLBASIC FOG",
    "fire": "DIFFUSE",
    "fur": SUN + "DIFFUSE HIGHLEVEL",
    "gradient": "LIGHT0 HEMILIGHT0 LIGHT1 POINTLIGHT1",
    "lava": LAMP + "DIFFUSE FOG",
    "mix": SUN + "DIFFUSE MIXMAP2 SPECULARTERM",
    "simple-poisson": "LIGHT0 SPOTLIGHT0 DIFFUSE SHADOWS SHADOW0 SHADOWPOISSON0",
    "simple-exponential": SUN + "DIFFUSE SHADOWS SHADOW0 SHADOWESM0 SHADOWFLOAT",
    "simple-lamps": LAMP + "LIGHT1 SPOTLIGHT1 LIGHT2 DIRLIGHT2 DIFFUSE FOG",
    "sky": "",
    "terrain-shadow": SUN + "LIGHT1 HEMILIGHT1 DIFFUSE SPECULARTERM SHADOWS SHADOW0",
    "terrain": SUN + "DIFFUSE SPECULARTERM FOG",
    "terrain-lamps": LAMP + "LIGHT1 POINTLIGHT1 DIFFUSE",
    "triplanar": SUN + "DIFFUSEX DIFFUSEY DIFFUSEZ",
    "triplanar-bump": LAMP + "DIFFUSEX DIFFUSEY DIFFUSEZ BUMPX BUMPY BUMPZ SPECULARTERM",
    "water": SUN + "BUMP REFLECTION SPECULARTERM",
    "water-fresnel": "LIGHT0 HEMILIGHT0 BUMP REFLECTION FRESNELSEPARATE BUMPSUPERIMPOSE "
                     "BUMPAFFECTSREFLECTION FOG",
}


def store(script: str, name: str) -> dict[str, str]:
    match = re.search(rf'Effect\.{name} *= *(?=\{{")', script)
    assert match
    return dict(json.JSONDecoder().raw_decode(script, match.end())[0])


def with_includes(source: str, includes: dict[str, str]) -> str:
    def include(match: re.Match[str]) -> str:
        name, old, new, index = match.groups()
        text = includes[re.sub("__decl__(.*)", r"\1Declaration", name)]
        text = with_includes(text.replace(old, new) if old else text, includes)
        text = re.sub(r"light\{X\}\.(\w+)", r"\1{X}", text)  # as without uniform buffers
        lights = range(LIGHTS) if index and ".." in index else [int(index or 0)]
        return "\n".join(text.replace("{X}", str(light)) for light in lights)

    return re.sub(r"#include<(\w+)>(?:\((\w+),(\w+)\))?(?:\[(.*)\])?", include, source)


def engine(files: Files) -> Programs:
    script = files.text("babylon.max.js")
    shaders, includes = store(script, "ShadersStore"), store(script, "IncludesShadersStore")

    def source(name: str) -> str:
        return with_includes(shaders[name], includes)

    for name, settings in MATERIALS.items():
        shader = name.partition("-")[0]
        yield Program(name, source(f"{shader}VertexShader"), source(f"{shader}PixelShader"),
                      DEFAULTS + settings)
    for name, settings in FILTERS.items():
        yield Program(name, source("postprocessVertexShader"),
                      source(f"{name.partition('-')[0]}PixelShader"), settings)


def library(files: Files) -> Programs:
    script = files.text("babylonjs.materials.js")
    includes = store(files.text("babylon.max.js"), "IncludesShadersStore")
    for name, settings in LIBRARY.items():
        vertex, fragment = (
            string_after(script, rf"ShadersStore\['{name.partition('-')[0]}{stage}Shader'\] =")
            for stage in ("Vertex", "Pixel"))
        yield Program(name, with_includes(vertex, includes), with_includes(fragment, includes),
                      DEFAULTS + settings)
