"""Other ways to get and to build arbsl. Each builds it anew, so scripts/test-builds runs them."""

import json
import shutil

from support import OLDGL, SOURCE, CommandTest

HERE = SOURCE / "tests/install"
QUICKLY = ["-Dbuildtype=plain", "-Dtests=false", "-Ddemos=disabled"]
STRICTLY = ["--werror", "-Ddebug=false"]


class BuildTest(CommandTest):
    def build(self, source, *options, **variables):
        self.execute("meson", "setup", "build", source, *options, **variables)
        self.execute("ninja", "-C", "build")

    def run_tests_of_executables(self, *options, **variables):
        """Scripts are left out, since they start the command and the C compiler by themselves."""
        tests = json.loads(self.execute("meson", "introspect", "--tests", "build").stdout)
        names = [test["name"] for test in tests if test["cmd"][0].startswith(str(self.folder))]
        self.assertGreater(len(names), 15)
        self.execute("meson", "test", "-C", "build", "--print-errorlogs", *options, *names,
                     **variables)


class Release(BuildTest):
    """These take what is committed."""

    def setUp(self):
        super().setUp()
        self.execute("git", "clone", "--quiet", SOURCE.as_uri(), "clone")

    def install_and_validate(self, source, *options):
        prefix = self.folder / "a préfix"
        self.build(source, "--prefix", prefix, *QUICKLY, *options)
        self.execute("meson", "install", "-C", "build")
        for folder in "build", source:
            shutil.rmtree(self.folder / folder)
        log = self.execute(OLDGL, prefix / "bin/arbsl", "run", "glmark2", "--validate").stdout
        self.assertRegex(log, r"GL_VERSION: +2\.1 arbsl")
        self.assertEqual((log.count("Validation: Success"), log.count("Validation: Failure")),
                         (27, 0), log)

    def test_a_clone(self):
        self.install_and_validate("clone", "--libdir=lib64", "--bindir=bin")

    def test_an_archive(self):
        self.execute("meson", "setup", "clone/build", "clone", *QUICKLY)
        self.execute("meson", "dist", "-C", "clone/build", "--no-tests")
        [archive] = self.folder.glob("clone/build/meson-dist/*.tar.xz")
        self.execute("tar", "-xf", archive)
        shutil.rmtree(self.folder / "clone")
        self.install_and_validate(archive.name.removesuffix(".tar.xz"))


class Builds(BuildTest):
    def test_as_a_static_subproject(self):
        shutil.copytree(HERE / "user", self.folder / "user")
        shutil.copytree(SOURCE, self.folder / "user/subprojects/arbsl",
                        ignore=lambda folder, names: [name for name in names if name[0] == "."
                                                      or (SOURCE / name / "build.ninja").exists()])
        self.build("user", "-Dbuildtype=plain", "-Ddefault_library=static")
        self.assertEqual(self.execute("build/user").stdout, "255 0 64 255\n")
        self.assertIn("!!ARBfp1.0", self.read("build/tint.fp"))

    def test_with_clang(self):
        self.build(SOURCE, *STRICTLY, "--auto-features=enabled", CC="clang")
        self.execute("meson", "test", "-C", "build", "--print-errorlogs", "--suite=gl")
        self.run_tests_of_executables(ARBSL_CC="clang")

    def test_with_no_library_at_all(self):
        self.build(SOURCE, *STRICTLY, "-Doptimization=0", PKG_CONFIG_LIBDIR="/nonexistent",
                   PKG_CONFIG_PATH="", CMAKE="false")
        self.assertNotRegex(self.execute("ninja", "-C", "build", "-t", "deps").stdout,
                            r"/include/(E?GL|X11|glvnd|epoxy|libpng|jansson)")
        self.assertIn("!!ARBfp1.0", self.execute("build/src/cli/arbsl", "compile", "a.frag").stdout)
        for command, lack in ("render", "libpng"), ("info", "without the layer"):
            self.assertIn(lack, self.execute("build/src/cli/arbsl", command, status=1).stderr)
        self.assertIn("needs Jansson", self.execute("build/src/cli/arbsl", "compile", "a.frag",
                                                    self.write("a.json", "{}"), status=2).stderr)
        self.run_tests_of_executables()

    def test_for_aarch64(self):
        self.build(SOURCE, *STRICTLY, "--cross-file", HERE / "aarch64.ini")
        self.run_tests_of_executables("--timeout-multiplier=10", ARBSL_CC="aarch64-linux-gnu-gcc")
