#!/usr/bin/env python3
"""Write a profile for `piglit run`: piglit's tests of OpenGL 2.1 and ES 2.0 shaders, and ours.

Give piglit the absolute path of the output, whose name must end in .xml.gz.
"""

import argparse
import ast
import gzip
import re
import sys
import xml.etree.ElementTree as ET
from collections.abc import Callable, Iterator
from pathlib import Path

OWN_SHADERS = Path(__file__).resolve().with_name("shaders")

NEWEST_GL, NEWEST_GLSL = 2.1, 1.2
EXTENSIONS = {"GL_ARB_draw_buffers", "GL_ARB_draw_instanced", "GL_ARB_shader_texture_lod",
              "GL_ARB_texture_rectangle"}

# piglit's C programs declare no requirements, so they are chosen by group.
API_GROUPS = re.compile(
    r"shaders@|spec@(!opengl 2\.[01]|glsl-1\.[12]0|arb_shader_objects|arb_shader_texture_lod"
    r"|arb_half_float_vertex|arb_vertex_array_object|khr_debug|arb_draw_instanced"
    r"|arb_instanced_arrays|oes_read_format)@"
)
ES_GROUPS = re.compile(
    r"spec@(!opengl es 2\.0|glsl-es-1\.00|oes_standard_derivatives|ext_draw_buffers"
    r"|ext_frag_depth|oes_texture_float|oes_vertex_half_float)@"
)
# The features that the layer provides where the host lacks them.
OBJECT_GROUPS = re.compile(
    r"hiz@.*-fbo-|glx@glx-fbo-binding|fast_color_clear@fcc-read-to-pbo"
    r"|spec@(ext_framebuffer_object|arb_framebuffer_object|ext_framebuffer_blit"
    r"|ext_packed_depth_stencil|arb_depth_texture|arb_texture_rectangle"
    r"|arb_point_sprite|arb_pixel_buffer_object|ext_texture_srgb|arb_fragment_program_shadow"
    r"|arb_occlusion_query|arb_vertex_buffer_object|sgis_generate_mipmap)@"
    r"|spec@(!opengl 1\.[0-5]|arb_texture_(compression|cube_map)|ext_texture_compression_s3tc)@"
    r".*(fbo|npot|pbo|mipmap|blendminmax|blendsquare|getteximage|copyteximage|copytexsubimage)"
)

LEFT_OUT = [
    # Whether these run or skip depends on an extension being absent.
    r".*@preprocessor@disabled-(un)?defined-",
    # These need more than OpenGL 2.1, but do not declare it.
    r"spec@arb_(arrays_of_arrays|explicit_attrib_location|get_program_binary)@",
    r"spec@!opengl 2\.[01]@(attribs$|fbo-mrt-alphatest-no-buffer-zero-write)",
    r"shaders@(activeprogram|createshaderprogram|useshaderprogram|sso)-",
    r"shaders@(gpu_shader4_attribs|point-vertex-id|version-mixing vs-gs)",
    r"shaders@glsl-(arb-fragment-coord-conventions|bug-110796|vs-int-attrib)",
    r"shaders@glsl-fs-(discard-mrt|shader-stencil-export)",
    r"shaders@zero-tex-coord (?!bias|texture2d)",
    r".*@(glsl-1\.10-built-in-uniform-state|tex-miplevel-selection )",
    r".*@varying-packing@simple (u?int|[iu]vec|.* arrays_of_arrays)",
    r".*@(getteximage-targets |pbo-getteximage|vbo-map-unsync|texsubimage (cube_map_)?array)",
    r".*@texwrap formats.* (offset|bordercolor-swizzled)$",
    r".*@(.*-depth-stencil-blit .*32f|fbo-depthstencil-.*-32f_24_8_rev)",
    r".*@fbo-((attachments-)?blit-scaled-linear|blending-snorm|fast-clear)",
    r".*@fbo-generatemipmap-(3d|cubemap|swizzle|1d rgb9_e5)",
    # These need more than OpenGL ES 2.0 and the layer's extensions.
    r".*@(enabled-es\.(comp|geom|tes.)|fbo_discard_gles2|precision-bool-02\.frag)$",
    # These do not pass with Mesa's own GLSL on the test driver.
    r".*@(glsl-fs-conditional-output-write|fs-discard-deep-branch|arb_shader_texture_lod-texgrad)$",
    r".*@(fbo-blit-check-limits|ext_framebuffer_object-error-handling)$",
    # These skip with Mesa, which has no separate depth and stencil buffers, or lacks their visual.
    r"hiz@.*-d24-s8$|.*@depthstencil-render-miplevels \d+ (d=z24(_s8)?_s=|s=z24_s8_d=)",
    r".*@gl-1\.4-rgba-mipmap-texture-with-rgb-visual",
    # These need multisampling or several draw buffers, which the layer never emulates.
    r".*@(copyteximage .* samples=|multisample-f|fbo-drawbuffers)",
    # These grow exponentially in a compiler that inlines or unrolls everything.
    r".*@glsl-[vf]s-(inline|unroll)-explosion",
]
IS_LEFT_OUT = re.compile("|".join(LEFT_OUT))


def needs_only_gl21(test: ET.Element) -> bool:
    options = {
        option.attrib["name"]: ast.literal_eval(option.attrib["value"])
        for option in test.iterfind("option")
    }
    return (
        test.get("type") in ("shader", "glsl_parser")
        and options["command"][0] in ("shader_runner", "glslparsertest")
        and 0 < options.get("shader_version", 0) <= NEWEST_GLSL
        and options.get("api_version", 0) <= NEWEST_GL
        and options.get("extensions", set()) <= EXTENSIONS
    )


def in_api_group(test: ET.Element) -> bool:
    return bool(API_GROUPS.match(test.attrib["name"]))


def in_object_group(test: ET.Element) -> bool:
    return bool(OBJECT_GROUPS.match(test.attrib["name"])) and not needs_only_gl21(test)


def es_tests() -> Iterator[ET.Element]:
    for profile in "glslparser", "shader", "opengl":
        yield from piglit_tests(profile, lambda test: bool(ES_GROUPS.match(test.attrib["name"])))


def object_tests() -> Iterator[ET.Element]:
    for profile in "shader", "opengl":
        yield from piglit_tests(profile, in_object_group)


def piglit_tests(profile: str, wanted: Callable[[ET.Element], bool]) -> Iterator[ET.Element]:
    path = next(Path("/usr/lib").glob(f"*/piglit/tests/{profile}.xml.gz"), None)
    if not path:
        sys.exit("piglit is not installed")
    with gzip.open(path) as file:
        for _, test in ET.iterparse(file):
            if test.tag != "Test":
                continue
            if not IS_LEFT_OUT.match(test.attrib["name"]) and wanted(test):
                yield test
            else:
                test.clear()


def own_tests() -> Iterator[ET.Element]:
    for path in OWN_SHADERS.rglob("*.shader_test"):
        name = "@".join(("arbsl", *path.relative_to(OWN_SHADERS).with_suffix("").parts))
        test = ET.Element("Test", type="shader", name=name.lower())
        ET.SubElement(test, "option", name="command", value=repr(["shader_runner", str(path)]))
        yield test


LISTS: dict[str, Callable[[], Iterator[ET.Element]]] = {
    "compile": lambda: piglit_tests("glslparser", needs_only_gl21),
    "execute": lambda: piglit_tests("shader", needs_only_gl21),
    "api": lambda: piglit_tests("opengl", in_api_group),
    "es2": es_tests,
    "objects": object_tests,
    "own": own_tests,
}


def add_selection_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--list", action="append", choices=LISTS, help="take this list (all)")
    parser.add_argument("--match", metavar="REGEX", default="", help="take names that hold this")
    parser.add_argument("--every", metavar="N", type=int, default=1, help="take every Nth test")
    parser.add_argument("--offset", metavar="N", type=int, default=0, help="start at this test")


def select_tests(options: argparse.Namespace) -> dict[str, ET.Element]:
    """The tests that the options of add_selection_options() ask for, by name."""
    tests = {test.attrib["name"]: test for name in options.list or LISTS for test in LISTS[name]()}
    names = [name for name in sorted(tests) if re.search(options.match, name, re.IGNORECASE)]
    return {name: tests[name] for name in names[options.offset::options.every]}


def write_profile(tests: dict[str, ET.Element], path: Path) -> None:
    root = ET.Element("PiglitTestList", count=str(len(tests)), name="arbsl")
    root.extend(list(tests.values()))
    path.write_bytes(gzip.compress(ET.tostring(root)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    add_selection_options(parser)
    options = parser.parse_args()
    write_profile(select_tests(options), options.output)


if __name__ == "__main__":
    main()
