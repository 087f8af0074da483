"""The materials and filters of two descendants of Quake's engine."""

import re

from .binaries import joined_array, pick, shader_strings
from .packages import Files
from .program import Program, Programs

# The mode, then the features without their prefix USE.
DARKPLACES = {
    "generic": "GENERIC DIFFUSE SPECULAR VERTEXTEXTUREBLEND",
    "generic-gamma": "GENERIC DIFFUSE VIEWTINT GAMMARAMPS",
    "post-bloom": "POSTPROCESS BLOOM VIEWTINT SATURATION GAMMARAMPS",
    "post-fxaa": "POSTPROCESS FXAA",
    "post-sobel": "POSTPROCESS POSTPROCESSING RVEC1 RVEC2",
    "flat-fog": "FLATCOLOR FOGOUTSIDE GLOW",
    "vertex-blend": "VERTEXCOLOR VERTEXTEXTUREBLEND FOGINSIDE",
    "vertex-offset": "VERTEXCOLOR OFFSETMAPPING ALPHAKILL",
    "lightmap": "LIGHTMAP GLOW COLORMAPPING",
    "lightmap-heightfog": "LIGHTMAP FOGHEIGHTTEXTURE REFLECTCUBE",
    "lightmap-reflection": "LIGHTMAP REFLECTION FOGINSIDE",
    "lightmap-shadow": "LIGHTMAP SHADOWMAP2D SHADOWMAPORTHO SHADOWSAMPLER SHADOWMAPPCF=1",
    "lightmap-bounce": "LIGHTMAP BOUNCEGRID",
    "deluxe": "LIGHTDIRECTIONMAP_MODELSPACE DIFFUSE",
    "deluxe-gloss": "LIGHTDIRECTIONMAP_MODELSPACE DIFFUSE SPECULAR GLOW",
    "deluxe-gloss-fog": "LIGHTDIRECTIONMAP_MODELSPACE DIFFUSE SPECULAR EXACTSPECULARMATH "
                        "FOGOUTSIDE OFFSETMAPPING",
    "deluxe-terrain": "LIGHTDIRECTIONMAP_TANGENTSPACE DIFFUSE SPECULAR VERTEXTEXTUREBLEND",
    "deluxe-relief": "LIGHTDIRECTIONMAP_TANGENTSPACE DIFFUSE OFFSETMAPPING "
                     "OFFSETMAPPING_RELIEFMAPPING",
    "deluxe-cube": "LIGHTDIRECTIONMAP_TANGENTSPACE DIFFUSE SPECULAR REFLECTCUBE FOGINSIDE",
    "forced-cel": "LIGHTDIRECTIONMAP_FORCED_LIGHTMAP DIFFUSE SPECULAR CELSHADING",
    "model": "LIGHTDIRECTION DIFFUSE COLORMAPPING",
    "model-gloss": "LIGHTDIRECTION DIFFUSE SPECULAR COLORMAPPING GLOW REFLECTCUBE",
    "model-shadow": "LIGHTDIRECTION DIFFUSE SPECULAR SHADOWMAP2D SHADOWMAPORTHO",
    "model-bounce": "LIGHTDIRECTION DIFFUSE BOUNCEGRID BOUNCEGRIDDIRECTIONAL",
    "model-deferred": "LIGHTDIRECTION DIFFUSE SPECULAR DEFERREDLIGHTMAP FOGINSIDE",
    "light": "LIGHTSOURCE DIFFUSE",
    "light-gloss": "LIGHTSOURCE DIFFUSE SPECULAR CUBEFILTER FOGOUTSIDE",
    "light-shadow": "LIGHTSOURCE DIFFUSE SHADOWMAP2D SHADOWSAMPLER SHADOWMAPVSDCT",
    "light-gloss-shadow": "LIGHTSOURCE DIFFUSE SPECULAR SHADOWMAP2D SHADOWSAMPLER SHADOWMAPPCF=1",
    "light-pcf": "LIGHTSOURCE DIFFUSE SHADOWMAP2D SHADOWMAPVSDCT SHADOWMAPPCF=1",
    "light-pcf2": "LIGHTSOURCE DIFFUSE SPECULAR SHADOWMAP2D SHADOWMAPPCF=2 DEPTHRGB",
    "light-terrain": "LIGHTSOURCE DIFFUSE SPECULAR EXACTSPECULARMATH VERTEXTEXTUREBLEND "
                     "OFFSETMAPPING FOGHEIGHTTEXTURE",
    "model-full": "LIGHTDIRECTION DIFFUSE SPECULAR EXACTSPECULARMATH COLORMAPPING GLOW REFLECTCUBE "
                  "REFLECTION FOGOUTSIDE",
    "deluxe-shadow": "LIGHTDIRECTIONMAP_MODELSPACE DIFFUSE SPECULAR GLOW FOGINSIDE SHADOWMAP2D "
                     "SHADOWMAPORTHO SHADOWSAMPLER SHADOWMAPPCF=1",
    "refraction": "REFRACTION",
    "water": "WATER",
    "water-scroll": "WATER NORMALMAPSCROLLBLEND ALPHAGENVERTEX FOGINSIDE",
    "gbuffer": "DEFERREDGEOMETRY VERTEXTEXTUREBLEND OFFSETMAPPING",
    "deferred-shadow": "DEFERREDLIGHTSOURCE DIFFUSE SHADOWMAP2D SHADOWSAMPLER",
    "depth": "DEPTH_OR_SHADOW DEPTHRGB",
}

IOQUAKE3_PRELUDE = "#define shadow2D(a, b) shadow2D(a, b).r\n"
IOQUAKE3_CONSTANTS = """M_PI=3.14159265358979323846 DGEN_WAVE_SIN=1 DGEN_WAVE_SQUARE=2
    DGEN_WAVE_TRIANGLE=3 DGEN_WAVE_SAWTOOTH=4 DGEN_WAVE_INVERSE_SAWTOOTH=5 DGEN_BULGE=7 DGEN_MOVE=8
    TCGEN_LIGHTMAP=2 TCGEN_TEXTURE=3 TCGEN_ENVIRONMENT_MAPPED=4 TCGEN_FOG=5 TCGEN_VECTOR=6
    CGEN_LIGHTING_DIFFUSE=9 AGEN_LIGHTING_SPECULAR=6 AGEN_PORTAL=8 MAX_GLSL_BONES=20
    r_FBufScale=vec2(0.000977,0.001302) r_shadowMapSize=1024.0 r_shadowCascadeZFar=1024.0
    r_deluxeSpecular=0.3 r_parallaxMapOffset=0.0 ROUGHNESS_MIPS=5.0 GLOSS_IS_GLOSS """

# Words by which to find the vertex and the fragment shader.
IOQUAKE3_SHADERS = {
    "bokeh": ("u_ModelViewProjectionMatrix var_TexCoords", "u_InvTexRes u_Color c[7]"),
    "levels": ("u_ModelViewProjectionMatrix var_TexCoords", "FIRST_PASS"),
    "downsample": ("u_ModelViewProjectionMatrix var_TexCoords", "u_TextureMap u_InvTexRes"),
    "depthblur": ("u_ViewInfo var_ScreenTex", "BLUR_SIZE"),
    "dlight": ("u_DlightInfo", "u_AlphaTest var_Tex1"),
    "fog": ("u_FogEyeT var_Scale", "var_Scale"),
    "generic": ("u_FogColorMask", "u_AlphaTest var_DiffuseTex"),
    "lightall": ("u_EnableTextures", "u_DeluxeMap"),
    "pshadow": ("var_Position var_Normal", "u_LightForward"),
    "shadowfill": ("u_DeformGen var_Position", "u_LightRadius USE_DEPTH"),
    "shadowmask": ("u_ViewForward", "u_ShadowMap2"),
    "ssao": ("var_ScreenTex", "NUM_SAMPLES"),
    "tonemap": ("u_ToneMinAvgMaxLinear", "u_LevelsMap"),
}

# The features, without their prefix USE_.
IOQUAKE3 = {
    "bokeh": "", "levels": "", "downsample": "", "ssao": "", "tonemap": "",
    "depthblur": "VERTICAL_BLUR DEPTH",
    "depthblur-plain": "HORIZONTAL_BLUR",
    "dlight": "DEFORM_VERTEXES",
    "fog": "DEFORM_VERTEXES VERTEX_ANIMATION",
    "generic": "TCGEN TCMOD FOG RGBAGEN",
    "generic-bones": "BONE_ANIMATION RGBAGEN",
    "pshadow": "PCF DISCARD",
    "shadowfill": "DEPTH VERTEX_ANIMATION",
    "shadowmask": "SHADOW_FILTER",
    "shadowmask-cascade": "SHADOW_FILTER SHADOW_CASCADE",
    "lightall-fast": "LIGHT FAST_LIGHT LIGHTMAP TCGEN TCMOD",
    "lightall-lightmap": "LIGHT LIGHTMAP",
    "lightall-deluxe": "LIGHT LIGHTMAP DELUXEMAP NORMALMAP",
    "lightall-specular": "LIGHT LIGHTMAP DELUXEMAP NORMALMAP SPECULARMAP",
    "lightall-vertex": "LIGHT LIGHT_VERTEX NORMALMAP",
    "lightall-model": "LIGHT LIGHT_VECTOR MODELMATRIX VERTEX_ANIMATION SPECULARMAP",
    "lightall-bones": "LIGHT LIGHT_VECTOR MODELMATRIX BONE_ANIMATION NORMALMAP PBR SPECULARMAP",
    "lightall-sun": "LIGHT LIGHTMAP NORMALMAP SHADOWMAP PRIMARY_LIGHT",
    "lightall-sun-gloss": "LIGHT LIGHT_VERTEX NORMALMAP SPECULARMAP SHADOWMAP PRIMARY_LIGHT",
    "lightall-parallax": "LIGHT LIGHTMAP NORMALMAP PARALLAXMAP",
}


def darkplaces(files: Files) -> Programs:
    source = joined_array(files.data("games/darkplaces"), b"// ambient+diffuse+specular+normalmap")
    # Or a driver with newer extensions would compile other code than arbsl does.
    source = re.sub(r"\bGL_(?=ARB_|EXT_|AMD_)", "ABSENT_", source)
    for name, words in DARKPLACES.items():
        yield Program(name, "#define VERTEX_SHADER\n" + source,
                      "#define FRAGMENT_SHADER\n" + source,
                      "GLSL120 MODE_" + " USE".join(words.split()))


def ioquake3(files: Files) -> Programs:
    strings = shader_strings(files.data("renderer_opengl2_*.so"))
    for name, features in IOQUAKE3.items():
        vertex, fragment = IOQUAKE3_SHADERS[name.partition("-")[0]]
        yield Program(name, pick(strings, f"gl_Position {vertex}"),
                      IOQUAKE3_PRELUDE + pick(strings, f"gl_Frag {fragment}"),
                      IOQUAKE3_CONSTANTS + " ".join(f"USE_{word}" for word in features.split()))
