"""ClayGL: forward and deferred lighting, and its compositor's filters."""

import re

from .javascript import string_after, unquote
from .packages import Files
from .program import Program, Programs, expand

# A declaration may end in a default value or a meaning, which the engine takes off.
ANNOTATION = re.compile(r"((?:uniform|attribute)\s[^:;\n]*):[^;\n]*;")

SUN = "DIRECTIONAL_LIGHT_COUNT "
MATERIALS = {
    "basic": "DIFFUSEMAP_ENABLED SRGB_DECODE GAMMA_ENCODE ALPHA_TEST",
    "lambert-sun": SUN + "AMBIENT_LIGHT_COUNT DIFFUSEMAP_ENABLED",
    "lambert-lamps": "POINT_LIGHT_COUNT=2 AMBIENT_LIGHT_COUNT DIFFUSEMAP_ENABLED",
    "lambert-spot": "SPOT_LIGHT_COUNT VERTEX_COLOR SKINNING JOINT_COUNT=16",
    "lambert-harmonics": SUN + "AMBIENT_SH_LIGHT_COUNT DIFFUSEMAP_ENABLED",
    "lambert-shadow": SUN + "DIRECTIONAL_LIGHT_SHADOWMAP_COUNT",
    "standard-sun": SUN + "AMBIENT_LIGHT_COUNT",
    "standard-normal": SUN + "DIFFUSEMAP_ENABLED NORMALMAP_ENABLED",
    "standard-metal": "POINT_LIGHT_COUNT USE_METALNESS USE_ROUGHNESS METALNESSMAP_ENABLED "
                      "ROUGHNESSMAP_ENABLED DIFFUSEMAP_ENABLED",
    "standard-spot": "SPOT_LIGHT_COUNT NORMALMAP_ENABLED SPOT_LIGHT_SHADOWMAP_COUNT USE_VSM",
    "standard-outdoors": SUN + "AMBIENT_SH_LIGHT_COUNT DIFFUSEMAP_ENABLED NORMALMAP_ENABLED "
                               "EMISSIVEMAP_ENABLED AOMAP_ENABLED",
    "standard-suns": "DIRECTIONAL_LIGHT_COUNT=2 DIFFUSEMAP_ENABLED SRGB_DECODE",
    "standard-mirror": "AMBIENT_LIGHT_COUNT ENVIRONMENTMAP_ENABLED PARALLAX_CORRECTED",
    "skybox": "EQUIRECTANGULAR RGBM_DECODE TONEMAPPING SRGB_ENCODE",
}
FILTERS = {
    "compositor.coloradjust": "", "compositor.lut": "", "compositor.gaussian_blur": "",
    "compositor.hdr.log_lum": "", "compositor.lensflare": "",
    "compositor.hdr.composite": "BLOOM_ENABLED LENSFLARE_ENABLED VIGNETTE RGBM_DECODE",
    "compositor.upsample": "", "compositor.downsample": "RGBM", "compositor.fxaa": "",
    "compositor.fxaa3": "", "compositor.bright": "ANTI_FLICKER", "compositor.vignette": "",
    "deferred.ambient_sh_light": "", "deferred.directional_light": "", "deferred.point_light": "",
    "deferred.spot_light": "", "deferred.sphere_light": "", "deferred.tube_light": "",
}


def exports(files: Files) -> dict[str, str]:
    lights = files.text("src/shader/source/header/light.js")
    variables = {name: unquote(text) for name, text in re.findall(r"var (\w+) = ('.*');", lights)}
    variables["calcAmbientSHLightEssl"] = files.text("header/calcAmbientSHLight.glsl")
    texts = [string_after(lights, "export default", variables),
             *map(files.text, files.paths("package/src/shader/source/*.glsl"))]
    return dict(re.findall(r"(?s)@export\s+clay\.([\w.]+)(.*?)@end", "\n".join(texts)))


def claygl(files: Files) -> Programs:
    chunks = exports(files)

    def source(name: str) -> str:
        text = expand(chunks[name], r"@import\s+clay\.([\w.]+)", chunks.__getitem__)
        return ANNOTATION.sub(r"\1;", text)

    for name, settings in MATERIALS.items():
        shader = name.partition("-")[0]
        yield Program(name, source(f"{shader}.vertex"), source(f"{shader}.fragment"), settings)
    for name, settings in FILTERS.items():
        yield Program(name.replace(".", "-"), source("compositor.vertex"), source(name), settings)
