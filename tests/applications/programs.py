"""The programs that are tried, each run so that it comes to a picture that does not change."""

from pathlib import Path
from typing import NamedTuple

SCENES = Path(__file__).resolve().with_name("scenes")
PHOTO = SCENES.parents[2] / "docs/demo.png"
OUTPUT = "output.png"

DESKTOP = f"{SCENES}/desktop.sh {PHOTO}"
DESKTOP_PACKAGES = "x11-apps x11-xserver-utils xdotool"
NOT_AS_ROOT = "$([ $(id -u) != 0 ] || echo unshare --map-user=nobody)"
STOPPED_CLOCK = "faketime -m -f '1970-01-01 00:00:10' "


class Program(NamedTuple):
    name: str
    packages: str  # of Debian 12
    command: str  # if it does not write OUTPUT and end, its picture is taken from the screen
    # The reference is Mesa without the test driver, for a program that draws with OpenGL ES 2.0 or
    # calls what is not listed.
    needs_plain_mesa: bool = False
    seconds_to_settle: float = 2.5  # longer than any pause on the way to its picture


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
    godot("godot-plain", "plain"),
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
    Program("kicad", "kicad kicad-demos", f"{SCENES}/kicad.sh", seconds_to_settle=10),
    Program("firefox", "firefox-esr",
            f"mkdir profile && cp {SCENES}/firefox/user.js profile && firefox-esr --offline "
            f"--no-remote --profile profile --kiosk {SCENES}/firefox/webgl.html",
            needs_plain_mesa=True, seconds_to_settle=10),
    Program("webkit", "libwebkit2gtk-4.1-0",
            "/usr/lib/*/webkit2gtk-4.1/MiniBrowser --geometry=700x560 "
            f"file://{SCENES}/firefox/webgl.html", needs_plain_mesa=True, seconds_to_settle=6),
    Program("alacritty", "alacritty", f"alacritty -e {SCENES}/colored_text.sh",
            needs_plain_mesa=True),
    Program("picom", f"picom {DESKTOP_PACKAGES}",
            "picom --config /dev/null --backend glx --shadow --inactive-opacity 0.8 "
            f"--corner-radius 12 --blur-background --blur-kern 5x5gaussian & {DESKTOP}",
            needs_plain_mesa=True),
    Program("xephyr", f"xserver-xephyr {DESKTOP_PACKAGES}",
            "Xephyr -displayfd 1 -noreset -nolisten tcp -nocursor -glamor_gles2 -screen 640x480 "
            f"| {{ read number && DISPLAY=:$number {DESKTOP}; }}", needs_plain_mesa=True),
    Program("minetest", "minetest", f"{SCENES}/minetest.sh", needs_plain_mesa=True,
            seconds_to_settle=8),
    Program("pymol", "pymol",  # with Debian's Python
            f"PATH=/usr/bin pymol -qxiF -W 640 -H 480 {SCENES}/molecule.pml",
            needs_plain_mesa=True, seconds_to_settle=8),
    Program("vlc", "vlc-bin vlc-plugin-base vlc-plugin-video-output",
            f"{NOT_AS_ROOT} vlc --intf dummy --no-audio --no-metadata-network-access --vout gl "
            "--no-video-title-show --image-duration 1000 --image-chroma I420 --width 640 "
            f"--height 480 {PHOTO}", needs_plain_mesa=True),
    Program("avogadro", "avogadro", f"avogadro2 {SCENES}/methanol.xyz", needs_plain_mesa=True,
            seconds_to_settle=8),
    Program("mutter", f"mutter dbus x11-utils {DESKTOP_PACKAGES}",
            "dbus-run-session mutter --x11 --sm-disable & until xprop -root _NET_SUPPORTED | "
            f"grep -q =; do sleep 0.1; done; {DESKTOP}",
            needs_plain_mesa=True, seconds_to_settle=6),
    *map(glmark2, ["shading:shading=cel", "jellyfish", "shadow", "refract", "terrain"]),
    glmark2("ideas", f"{SCENES}/five_seconds_in.sh"),  # it begins in the dark
]
