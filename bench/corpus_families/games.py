"""Materials, terrain and water from games, and from a viewer of meshes."""

import re

from .packages import Files
from .program import Program, Programs, expand, parse_settings

# The values of the shaders' @names. The others are 0.
OPENMW_DEFAULTS = """diffuseMap lightingMethodFFP getLight=gl_LightSource maxLights=2 endLight=2
    startLight=1 alphaFunc=519 shadowNormalOffset=1.0 groundcoverFadeStart=5000.0
    groundcoverFadeEnd=6000.0 groundcoverStompMode=2 groundcoverStompIntensity=1 """
OPENMW = {
    "objects": "maxLights=8 endLight=8 clamp",
    "objects-layers": "darkMap detailMap decalMap emissiveMap radialFog alphaFunc=516",
    "objects-pixel": "forcePPL",
    "objects-normal": "normalMap endLight=1",
    "objects-specular": "normalMap specularMap clamp",
    "objects-parallax": "normalMap parallax specularMap endLight=1",
    "objects-environment": "envMap bumpMap",
    "objects-shadow": "shadows_enabled",
    "objects-cascades": "forcePPL shadows_enabled cascades=3 shadowMapsOverlap "
                        "limitShadowMapDistance endLight=1",
    "objects-lights": "forcePPL maxLights=4 endLight=4 radialFog",
    "objects-full": "normalMap specularMap envMap emissiveMap shadows_enabled radialFog",
    "terrain": "blendMap",
    "terrain-lights": "blendMap normalMap specularMap maxLights=3 endLight=3",
    "terrain-normal": "blendMap normalMap specularMap endLight=1",
    "terrain-parallax": "blendMap normalMap parallax",
    "terrain-shadow": "blendMap shadows_enabled cascades=2 perspectiveShadowMaps radialFog",
    "groundcover": "alphaFunc=518",
    "groundcover-normal": "normalMap alphaFunc=518 shadows_enabled",
    "nv_nolighting": "radialFog",
    "water": "",
    "water-refraction": "refraction_enabled shadows_enabled radialFog",
    "shadowcasting": "alphaFunc=516",
    "s360": "",
}

MINETEST_PRELUDE = """#define mWorldView gl_ModelViewMatrix
#define mWorldViewProj gl_ModelViewProjectionMatrix
#define mTexture (gl_TextureMatrix[0])
#define inVertexPosition gl_Vertex
#define inVertexColor gl_Color
#define inTexCoord0 gl_MultiTexCoord0
#define inVertexNormal gl_Normal
"""
MINETEST_DEFAULTS = """TILE_MATERIAL_WAVING_LEAVES=4 TILE_MATERIAL_WAVING_PLANTS=5
    TILE_MATERIAL_WAVING_LIQUID_BASIC=7 TILE_MATERIAL_WAVING_LIQUID_TRANSPARENT=8
    TILE_MATERIAL_WAVING_LIQUID_OPAQUE=9 TILE_MATERIAL_PLAIN=10 TILE_MATERIAL_PLAIN_ALPHA=11
    MATERIAL_TYPE=0 ENABLE_WAVING_LEAVES ENABLE_WAVING_PLANTS ENABLE_WAVING_WATER
    WATER_WAVE_HEIGHT=1.0 WATER_WAVE_LENGTH=20.0 WATER_WAVE_SPEED=5.0 ENABLE_TONE_MAPPING=0
    FOG_START=0.4 SHADOW_FILTER=0 SOFTSHADOWRADIUS=5.0 """
MINETEST = {
    "nodes": "",
    "nodes-leaves": "MATERIAL_TYPE=4 ENABLE_TONE_MAPPING USE_DISCARD",
    "nodes-water": "MATERIAL_TYPE=8",
    "nodes-shadow": "MATERIAL_TYPE=5 ENABLE_DYNAMIC_SHADOWS",
    "nodes-poisson": "ENABLE_DYNAMIC_SHADOWS POISSON_FILTER SHADOW_FILTER=1",
    "object": "USE_DISCARD_REF ENABLE_TONE_MAPPING",
    "object-shadow": "ENABLE_DYNAMIC_SHADOWS COLORED_SHADOWS",
    "minimap": "",
}

# The first two have no vertex shader of their name, and the last is not valid GLSL.
MESHLAB_LEFT_OUT = {"ambient_occlusion4", "ambient_occlusion8", "slicingplane"}


def openmw_source(files: Files, name: str, values: dict[str, str]) -> str:
    def each_cascade(loop: re.Match[str]) -> str:
        return "".join(loop[1].replace("@shadow_texture_unit_index", str(index))
                       for index in range(int(values.get("cascades", "1"))))

    source = expand(files.text(f"shaders/{name}.glsl"), r'#include "(.*)"', files.text)
    source = re.sub(r"(?s)@foreach[^\n]*(.*?)@endforeach", each_cascade, source)
    return re.sub(r"@(\w+)", lambda match: values.get(match[1], "0"), source)


def openmw(files: Files) -> Programs:
    for name, settings in OPENMW.items():
        shader, values = name.partition("-")[0], parse_settings(OPENMW_DEFAULTS + settings)
        yield Program(name, openmw_source(files, f"{shader}_vertex", values),
                      openmw_source(files, f"{shader}_fragment", values))


def minetest(files: Files) -> Programs:
    for name, settings in MINETEST.items():
        stem = f"{name.partition('-')[0]}_shader/opengl"
        yield Program(name, MINETEST_PRELUDE + files.text(f"{stem}_vertex.glsl"),
                      files.text(f"{stem}_fragment.glsl"), MINETEST_DEFAULTS + settings)


def scorched3d(files: Files) -> Programs:
    for path in files.paths("*.fshader"):
        yield Program(path.stem, files.text(f"{path.stem.partition('-')[0]}.vshader"),
                      files.text(path))


def meshlab(files: Files) -> Programs:
    for path in files.paths("meshlab/shaders/*.frag"):
        if path.stem not in MESHLAB_LEFT_OUT:
            yield Program(path.stem, files.text(path.with_suffix(".vert")), files.text(path))
