"""The families that are read out of packages."""

from collections.abc import Callable
from dataclasses import dataclass

from . import babylon, claygl, emulators, games, quake, three, video, web_filters
from .live_code import chaos_mark, live_code
from .packages import Debian, Files, Npm, download
from .program import Program, Programs


@dataclass(frozen=True)
class Family:
    name: str
    programs: Callable[[Files], Programs]
    packages: list[Debian | Npm]

    def tests(self) -> dict[str, str]:
        """The text of each distinct program, by the stem of its file."""
        distinct: dict[str, Program] = {}
        for program in self.programs(download(*self.packages)):
            distinct.setdefault("".join(map(live_code, program.stages())), program)
        return {f"{self.name}-{program.name}{chaos_mark(code)}": program.shader_test()
                for code, program in distinct.items()}


FAMILIES = [
    Family("darkplaces", quake.darkplaces, [Debian("darkplaces", "0~20180908~beta1")]),
    Family("ioquake3", quake.ioquake3, [Debian("ioquake3", "1.36+u20221123.70d07d9")]),
    Family("openmw", games.openmw, [Debian("openmw-data", "0.47.0")]),
    Family("minetest", games.minetest, [Debian("minetest-data", "5.6.1")]),
    Family("scorched3d", games.scorched3d, [Debian("scorched3d-data", "44")]),
    Family("meshlab", games.meshlab, [Debian("meshlab", "2020.09")]),
    Family("three71", three.r71_materials, [Npm("three", "0.71.0")]),
    Family("three100", three.r100_materials, [Npm("three", "0.100.0")]),
    Family("threefx", three.examples, [Npm("three", "0.100.0")]),
    Family("babylon", babylon.engine, [Npm("babylonjs", "2.5.0")]),
    Family("babylonlib", babylon.library,
           [Npm("babylonjs", "3.3.0"), Npm("babylonjs-materials", "3.3.0")]),
    Family("claygl", claygl.claygl, [Npm("claygl", "1.3.0")]),
    Family("mame", emulators.mame, [Debian("mame-data", "0.251")]),
    Family("fsuae", emulators.fs_uae, [Debian("fs-uae", "3.1.66")]),
    Family("mgba", emulators.mgba, [Debian("mgba-common", "0.10.1")]),
    Family("blastem", emulators.blastem, [Debian("blastem", "0.6.3.4")]),
    Family("mednafen", emulators.mednafen, [Debian("mednafen", "1.29.0")]),
    Family("kodi", video.kodi, [Debian("kodi-data", "2:20.1")]),
    Family("shadertoy", video.shadertoy, [Debian("kodi-screensaver-shadertoy", "20.1.0")]),
    Family("gstreamer", video.gstreamer, [Debian("gstreamer1.0-gl", "1.22.0")]),
    Family("qt", video.qt, [Debian("qml-module-qtgraphicaleffects", "5.15.8")]),
    Family("pixi", web_filters.pixi, [Npm("pixi-filters", "3.2.2")]),
    Family("glfx", web_filters.glfx, [Npm("glfx", "0.0.4")]),
    Family("fabric", web_filters.fabric, [Npm("fabric", "3.6.6")]),
    Family("postprocessing", web_filters.postprocessing,
           [Npm("postprocessing", "4.10.0"), Npm("three", "0.100.0")]),
]
