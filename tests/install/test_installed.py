"""What `meson install` gives. It goes to another place than its prefix, as if it had been moved."""

import re

from support import BUILD, OLDGL, SOURCE, CommandTest


class InstalledTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.execute("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir",
                     self.folder / "root")
        [self.command] = self.folder.glob("root/**/bin/arbsl")
        [self.description] = self.folder.glob("root/**/pkgconfig/arbsl.pc")
        self.prefix, self.libraries = self.command.parents[1], self.description.parents[1]


class Installed(InstalledTest):
    def test_the_files(self):
        """The loader and libglvnd look in none of these places for a vendor."""
        version = self.execute(self.command, "--version").stdout.split()[1]
        soname = f"libarbsl.so.{version.split('.')[0]}"
        libraries = ["libarbsl.so", soname, f"libarbsl.so.{version}", "pkgconfig/arbsl.pc",
                     "arbsl/arbsl-probe", "arbsl/arbsl.json", "arbsl/libEGL_arbsl.so",
                     "arbsl/libEGL_arbsl.so.0", "arbsl/libGLX_arbsl.so", "arbsl/libGLX_arbsl.so.0",
                     "arbsl/libarbsl-preload.so",
                     "arbsl/drop-in/arbsl-find-gl", "arbsl/drop-in/libGL.so",
                     "arbsl/drop-in/libGL.so.1"]
        others = ["bin/arbsl", "share/man/man1/arbsl.1",
                  *(path.relative_to(SOURCE) for path in SOURCE.glob("include/arbsl/*.h"))]
        self.assertEqual({path for path in self.folder.glob("root/**/*") if not path.is_dir()},
                         {self.libraries / name for name in libraries}
                         | {self.prefix / name for name in others})
        self.assertIn(f"soname: [{soname}]", self.dynamic_section(self.libraries / soname))
        self.assertIn(f"\nVersion: {version}\n", self.description.read_text())

    def dynamic_section(self, path):
        return self.execute("readelf", "--dynamic", path, LC_ALL="C").stdout

    def test_the_command_and_the_library_need_no_opengl(self):
        for path in self.command, self.libraries / "libarbsl.so":
            self.assertNotRegex(self.dynamic_section(path), r"lib(E?GL|X11|OpenGL)|R(UN)?PATH")

    def test_a_vendor_library_exports_its_entry_point_alone(self):
        for api in "GLX", "EGL":
            library = self.libraries / f"arbsl/lib{api}_arbsl.so.0"
            self.assertEqual(self.execute("nm", "-D", "--defined-only", "-j", library).stdout,
                             f"__{api.lower()}_Main\n")

    def test_the_layer_is_the_installed_one(self):
        for api, variables in ("GLX", {}), ("EGL", {"DISPLAY": ""}):
            result = self.execute(OLDGL, self.command, "info", LD_DEBUG="files", **variables)
            self.assertRegex(result.stdout, rf"(?s)Layer, through {api}.*OpenGL +2\.1 arbsl")
            self.assertEqual(set(re.findall(r"init: (.*)/lib..._arbsl\.so", result.stderr)),
                             {f"{self.libraries}/arbsl"})

    def test_the_man_page(self):
        result = self.execute("groff", "-man", "-ww", "-Tascii", "-P-cbu",
                              self.prefix / "share/man/man1/arbsl.1")
        self.assertEqual(result.stderr, "")
        sources = "".join(path.read_text() for path in SOURCE.glob("src/**/*.c"))
        variables = set(re.findall(r'"(ARBSL_(?!HOST_)[A-Z_]+)"', sources))
        self.assertIn("ARBSL_DEBUG", variables)
        for text in result.stdout, (SOURCE / "docs/environment.rst").read_text():
            self.assertEqual(variables - set(re.findall(r"\w+", text)), set())
