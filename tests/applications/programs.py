"""The programs that are tried, each run so that it comes to a picture that does not change."""

from pathlib import Path
from typing import NamedTuple

SCENES = Path(__file__).resolve().with_name("scenes")
PHOTO = SCENES.parents[2] / "docs/demo.png"
OUTPUT = "output.png"

STOPPED_CLOCK = "faketime -m -f '1970-01-01 00:00:10' "


class Program(NamedTuple):
    name: str
    packages: str  # of Debian 12
    command: str  # if it does not write OUTPUT and end, its picture is taken from the screen
    embedded: bool = False  # it draws with OpenGL ES 2.0


def glmark2(scene: str, clock: str = STOPPED_CLOCK) -> Program:
    return Program("glmark2-" + scene.split("=")[-1], "glmark2-x11 faketime",
                   f"{clock} glmark2 --size 320x240 --benchmark {scene}")


def gstreamer(name: str, api: str) -> Program:
    return Program(
        name, "gstreamer1.0-gl gstreamer1.0-plugins-base gstreamer1.0-tools",
        f"env GST_GL_API={api} GST_GL_PLATFORM=egl gst-launch-1.0 videotestsrc "
        "pattern=pinwheel foreground-color=0xff2080e0 background-color=0xffe0c030 "
        "! video/x-raw,format=I420,framerate=2/1 "
        "! glupload ! glcolorconvert ! gleffects_twirl ! glcolorbalance hue=0.2 ! gleffects_blur "
        "! gltransformation rotation-y=20 ! glimagesink", api == "gles2")


def godot(name: str, scene: str) -> Program:
    return Program(name, "godot3", f"PICTURE=$PWD/{OUTPUT} godot3 --audio-driver Dummy "
                   f"--path {SCENES}/godot {scene}.tscn")


PROGRAMS = [
    Program("es2gears", "mesa-utils faketime", STOPPED_CLOCK + "es2gears_x11", True),
    Program("sdl2", "libsdl2-2.0-0", f"python3 {SCENES}/sdl2_renderer.py opengl"),
    Program("sdl2-es", "libsdl2-2.0-0", f"python3 {SCENES}/sdl2_renderer.py opengles2", True),
    Program("love", "love", f"love {SCENES}/love"),
    godot("godot-2d", "flat"),
    godot("godot-3d", "solid"),
    Program("mpv", "mpv",
            "mpv --no-config --load-scripts=no --ytdl=no --osc=no --ao=null --vo=gpu --gpu-sw=yes "
            "--gpu-context=x11egl --geometry=500x375 --pause av://lavfi:testsrc2"),
    Program("openscad", "openscad",
            f"openscad -o {OUTPUT} --preview --view=edges {SCENES}/model.scad"),
    Program("gtk4", "gtk-4-examples", "env GSK_RENDERER=gl gtk4-demo", True),
    Program("gtk4-shadows", "gtk-4-examples",
            "env GSK_RENDERER=gl gtk4-demo --run css_shadows", True),
    Program("qt-quick", "qmlscene qml-module-qtquick2 qml-module-qtgraphicaleffects",
            f"/usr/lib/qt5/bin/qmlscene {SCENES}/effects.qml"),
    gstreamer("gstreamer", "opengl"),
    gstreamer("gstreamer-es", "gles2"),
    Program("weston", "weston",
            "weston --no-config --backend=x11-backend.so --shell=kiosk-shell.so --width=640 "
            f"--height=480 & until [ -e wayland-1 ]; do sleep 0.1; done; "
            f"WAYLAND_DISPLAY=wayland-1 weston-image {PHOTO}", True),
    *map(glmark2, ["shading:shading=cel", "jellyfish", "shadow", "refract", "terrain"]),
    glmark2("ideas", f"{SCENES}/five_seconds_in.sh"),  # it begins in the dark
]
