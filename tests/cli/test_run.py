"""`arbsl run` and `arbsl info`."""

import re
import subprocess

from support import ARBSL, BUILD, OLDGL, SOURCE, CommandTest

GLX, EGL = "__GLX_VENDOR_LIBRARY_NAME", "__EGL_VENDOR_LIBRARY_FILENAMES"

HOST_OF_PLUG_IN = """
#include <dlfcn.h>
int main(void) { ((void (*)(void))dlsym(dlopen("./plug_in.so", RTLD_LAZY), "run"))(); }
"""
PLUG_IN = """
#include <GL/glx.h>
#include <stdio.h>
void run(void)
{
   Display *display = XOpenDisplay(NULL);
   int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None}, count;
   int size[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
   GLXFBConfig config = *glXChooseFBConfig(display, 0, wanted, &count);
   glXMakeCurrent(display, glXCreatePbuffer(display, config, size),
                  glXCreateNewContext(display, config, GLX_RGBA_TYPE, NULL, True));
   puts((const char *)glGetString(GL_VERSION));
}
"""


class Run(CommandTest):
    def environment(self, *wrappers, **variables):
        entries = self.execute(*wrappers, "env", "-0", **variables).stdout.split("\0")[:-1]
        return dict(entry.split("=", 1) for entry in entries)

    def test_arguments_and_status_pass_through(self):
        for dashes in [], ["--"]:
            result = self.arbsl("run", *dashes, "sh", "-c", 'echo "$0"; exit 7', "--help", status=7)
            self.assertEqual(result.stdout, "--help\n")

    def test_statuses_of_the_shell(self):
        self.assertIn("./absent", self.arbsl("run", "./absent", status=127).stderr)
        self.assertIn("./a.vert", self.arbsl("run", "./a.vert", status=126).stderr)

    def test_the_previous_vendor_becomes_the_host(self):
        before = {GLX: "other", EGL: "/a.json:/b.json", "LD_LIBRARY_PATH": "/elsewhere"}
        after = self.environment(ARBSL, "run", **before)
        self.assertEqual(after[GLX], "arbsl")
        self.assertEqual(after[EGL], f"{BUILD}/src/gl/arbsl.json")
        self.assertEqual(after["ARBSL_HOST_GLX"], before[GLX])
        self.assertEqual(after["ARBSL_HOST_EGL"], before[EGL])
        self.assertEqual(after["LD_LIBRARY_PATH"], f"{BUILD}/src/gl:/elsewhere")

    def test_no_previous_vendor_names_no_host(self):
        after = self.environment(ARBSL, "run", ARBSL_HOST_GLX="stale", LD_LIBRARY_PATH="")
        self.assertEqual([name for name in after if name.startswith("ARBSL_HOST")], [])
        self.assertEqual(after["LD_LIBRARY_PATH"], f"{BUILD}/src/gl")

    def test_a_nested_run_changes_nothing(self):
        for host in [], [OLDGL]:
            self.assertEqual(self.environment(*host, ARBSL, "run", ARBSL, "run"),
                             self.environment(*host, ARBSL, "run"))

    def test_a_library_that_is_not_libglvnd_gets_the_drop_in(self):
        self.write("gl.c", "void *glXGetProcAddressARB(const char *name) { return 0; }")
        self.execute("cc", "-shared", "gl.c", "-o", "libGL.so.1")
        before = {"LD_LIBRARY_PATH": str(self.folder), "XDG_RUNTIME_DIR": str(self.folder)}
        after = self.environment(ARBSL, "run", **before)
        [link] = self.folder.glob("arbsl-*/*")
        self.assertEqual(link.readlink(), self.folder / "libGL.so.1")
        self.assertEqual(after["LD_LIBRARY_PATH"].split(":"),
                         [f"{BUILD}/src/gl/drop-in", str(link.parent), str(self.folder)])
        self.assertNotIn(GLX, after)
        self.assertEqual(self.environment(ARBSL, "run", ARBSL, "run", **before), after)

        link.parent.chmod(0o777)
        self.assertIn("you alone", self.arbsl("run", "true", status=1, **before).stderr)

    def test_a_script_that_replaces_the_library_path_keeps_the_layer(self):
        script = [ARBSL, "run", "sh", "-c", 'LD_LIBRARY_PATH=./lib exec "$0"',
                  BUILD / "src/cli/arbsl-probe"]
        for variables in {}, {"DISPLAY": ""}:
            self.assertIn("2.1 arbsl", self.execute(*script, **variables).stdout)
        result = self.execute(*script, ARBSL_HOST_GL="libGL.so.1", XDG_RUNTIME_DIR=str(self.folder))
        self.assertIn("runs without arbsl's layer", result.stderr)

    def test_a_script_that_replaces_the_preloads_too_keeps_the_layer(self):
        for script in ('LD_PRELOAD=libm.so.6 LD_LIBRARY_PATH=./lib exec "$@"',
                       'unset LD_PRELOAD; env LD_LIBRARY_PATH=./lib "$@"; true',
                       'env -u LD_PRELOAD -u LD_LIBRARY_PATH "$@"'):
            run = [ARBSL, "run", "sh", "-c", script, "script"]
            self.assertIn("2.1 arbsl", self.execute(*run, BUILD / "src/cli/arbsl-probe").stdout)
            preloads = self.execute(*run, "printenv", "LD_PRELOAD").stdout
            self.assertEqual(preloads.startswith("libm.so.6:"), "libm" in script)
        self.assertEqual(self.arbsl("run", "env", "-i", "env").stdout, "")

    def test_the_calls_of_a_plug_in_reach_the_layer(self):
        self.write("host.c", HOST_OF_PLUG_IN)
        self.write("plug_in.c", PLUG_IN)
        self.execute("cc", "host.c", "-o", "host", "-ldl")
        self.execute("cc", "-shared", "-fPIC", "plug_in.c", "-o", "plug_in.so", "-lGL", "-lX11")
        for variables in {}, {"ARBSL_HOST_GL": "libGL.so.1", "XDG_RUNTIME_DIR": str(self.folder)}:
            self.assertIn("2.1 arbsl",
                          self.execute(OLDGL, ARBSL, "run", "./host", **variables).stdout)

    def test_a_named_library_that_is_missing_is_reported(self):
        self.assertEqual(self.arbsl("run", "true").stderr, "")
        self.assertRegex(self.arbsl("run", "true", ARBSL_HOST_GL="/absent.so").stderr,
                         r"(?s)ARBSL_HOST_GL: /absent\.so.*runs without the layer")

    def test_a_program_of_another_word_size_is_reported(self):
        header = bytearray(ARBSL.read_bytes()[:16])
        header[4] ^= 3
        (self.folder / self.write("bin/other", bytes(header) + b"\n")).chmod(0o755)
        result = subprocess.run([ARBSL, "run", "other"], env={"PATH": self.folder / "bin"},
                                capture_output=True, text=True, errors="replace")
        self.assertIn(f"other is a {32 * header[4]}-bit program, and runs without", result.stderr)

    def test_the_drop_in_exports_what_the_layer_wraps(self):
        def names(*options):
            return set(self.execute(*options, BUILD / "src/gl/drop-in/libGL.so.1").stdout.split())

        exported = names("nm", "-Dj", "--defined-only")
        wrapped = {name for name in names("strings") if re.fullmatch(r"glX[A-Z]\w+", name)}
        only_called = set(re.findall(r"WRAP\((\w+), NULL\)",
                                     (SOURCE / "src/gl/loader/glx.c").read_text()))
        self.assertEqual(wrapped - exported, {f"glX{name}" for name in only_called})
        self.assertEqual([name for name in exported if not re.match("gl[A-Z]", name)], [])
        self.assertLess({"glBegin", "glUseProgram", "glUseProgramObjectARB"}, exported)

    def test_a_driver_without_arb_programs_is_reported(self):
        result = self.execute(OLDGL, "env", "-u", GLX, ARBSL, "run", BUILD / "src/cli/arbsl-probe",
                              MESA_EXTENSION_OVERRIDE="-GL_ARB_fragment_program")
        self.assertIn("the driver lacks ARB vertex or fragment programs", result.stderr)

    def test_the_layer_exports_only_its_entry_point(self):
        for api in "glx", "egl":
            library = BUILD / f"src/gl/lib{api.upper()}_arbsl.so.0"
            names = self.execute("nm", "-Dj", "--defined-only", library).stdout.split()
            self.assertEqual(names, [f"__{api}_Main"])


class Info(CommandTest):
    def check_info(self, *command, api="GLX", **variables):
        text = self.execute(OLDGL, *command, "info", OLDGL_CHIP="r300", **variables).stdout
        host, layer = text.split(f"Layer, through {api}")
        self.assertRegex(host, r"OpenGL +1\.5 oldgl\n +GLSL +none\n")
        self.assertRegex(host, r"Instructions +256 +96\n")
        self.assertRegex(layer, r"OpenGL +2\.1.*\n +GLSL +1\.20")
        self.assertIn("GL_ARB_shader_objects", layer)

    def test_through_glx(self):
        self.check_info(ARBSL)

    def test_what_a_bare_driver_lacks(self):
        self.assertRegex(self.execute(OLDGL, ARBSL, "info").stdout, r"any size +native\n")
        text = self.execute(OLDGL, ARBSL, "info", OLDGL_BARE="1").stdout
        self.assertRegex(text, r"any size +emulated: resampled")
        self.assertRegex(text, r"Framebuffer objects +emulated: on pbuffers")

    def test_through_egl_without_a_display(self):
        self.check_info(ARBSL, api="EGL", DISPLAY="")

    def test_under_the_layer(self):
        self.check_info(ARBSL, "run", ARBSL)

    def test_through_the_drop_in(self):
        for command in [ARBSL], [ARBSL, "run", ARBSL]:
            self.check_info(*command, ARBSL_HOST_GL="libGL.so.1", XDG_RUNTIME_DIR=str(self.folder))
