"""Whole programs draw through the layer what they draw with Mesa's own GLSL."""

import sys

from support import ARBSL, BUILD, OLDGL, SOURCE, CommandTest, shader_test

sys.path.append(str(SOURCE / "bench"))
from comparison import difference  # noqa: E402

HOSTS = {"the test driver": [OLDGL], "Mesa": [OLDGL, "env", "-u", "__GLX_VENDOR_LIBRARY_NAME"]}


class Programs(CommandTest):
    def test_glmark2(self):
        for host, command in HOSTS.items():
            with self.subTest(host):
                log = self.execute(*command, ARBSL, "run", "glmark2", "--validate",
                                   ARBSL_BACKEND="arb").stdout
                self.assertRegex(log, r"GL_VERSION: +2\.1")
                self.assertEqual(log.count("Validation: Failure"), 0, log)
                self.assertEqual(log.count("Validation: Success"), 27, log)

    def test_glmark2_on_the_cpu(self):
        done = self.execute(OLDGL, ARBSL, "run", "glmark2", "--validate", ARBSL_BACKEND="sw",
                            ARBSL_SW="interp", ARBSL_DEBUG="stats")
        self.assertEqual(done.stdout.count("Validation: Success"), 27, done.stdout)
        self.assertNotRegex(done.stderr, r"[1-9]\d* by ARB programs")

    def test_glmark2_for_opengl_es(self):
        log = self.execute(OLDGL, ARBSL, "run", "glmark2-es2", "--validate").stdout
        self.assertRegex(log, r"GL_VERSION: +OpenGL ES 2\.0")
        self.assertEqual(log.count("Validation: Failure"), 0, log)
        self.assertEqual(log.count("Validation: Success"), 27, log)

    def test_a_texture_is_read_back_once(self):
        log = self.execute(OLDGL, ARBSL, "run", "glmark2", "--benchmark", "texture:nframes=5",
                           ARBSL_BACKEND="sw", ARBSL_SW="interp", ARBSL_DEBUG="stats").stderr
        self.assertRegex(log, r" 5 with fragments on the CPU.* 1 textures read back")

    def test_the_demo(self):
        def pixels(*wrapper, **variables):
            self.execute(OLDGL, *wrapper, BUILD / "demo/demo", "demo.png", **variables)
            self.execute("sh", "-c", "pngtopnm demo.png >demo.ppm")
            return (self.folder / "demo.ppm").read_bytes()

        ours, reference = pixels(ARBSL, "run"), pixels(OLDGL_REFERENCE="1")
        self.assertGreater(len(set(reference)), 200)
        self.assertLess(difference(ours, reference), 0.001)

    def test_the_benchmark_checks_pictures_and_prints_each_row(self):
        self.write("corpus/plain.shader_test", shader_test())
        self.write("corpus/flat.shader_test", shader_test(fragment="void main() { discard; }"))
        self.write("heavy/one.shader_test",
                   (SOURCE / "bench/workloads/outline.shader_test").read_text())
        text = self.execute(SOURCE / "bench/run.py", "--build", BUILD, "--corpus", "corpus",
                            "--workloads", "heavy", "--rounds", "1", "--skip", "glmark2",
                            "--skip", "glmark2-sw", "--skip", "glmark2-softpipe",
                            "--skip", "jit-sse2-32", "--skip", "real-sse2-32",
                            "--skip", "split-length").stdout
        self.assertIn("Of 2 programs, 1 have a picture to compare with: 1 match", text)
        self.assertRegex(text, r"\nSource to ARB text +2 ")
        self.assertRegex(text, r"\nA frame, \w+ +1 ")
        self.assertRegex(text, r"\nA draw of one triangle +2 ")
        self.assertRegex(text, r"\nReal shaders, SSE2 +1 ")
        self.assertRegex(text, r"\nSmall primitives, SSE2 +3 .*\n  mesh +\d")
        self.assertRegex(text, r"\nSplitting, 95th percentile +2 ")
        self.assertRegex(text, r"\nNative tier +1 .*\n  one +\d")
