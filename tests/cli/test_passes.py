"""`arbsl compile --passes`. The layer's tests draw with such passes."""

import json
import re

from support import CommandTest

BLUR = """\
uniform sampler2D image;
void main()
{
    gl_FragColor = vec4(0.0);
    for (int i = 0; i < 70; i++)
        gl_FragColor += texture2D(image, gl_TexCoord[0].st + float(i) / 512.0) / 70.0;
}
"""
THREE_TEXTURES = """\
uniform sampler2D a, b, c;
void main()
{
    vec2 at = gl_TexCoord[0].st;
    gl_FragColor = texture2D(a, at).r * texture2D(b, at).r * texture2D(c, at);
}
"""


class Passes(CommandTest):
    def split(self, profile: str, source: str):
        self.compile("--profile", profile, "--passes", "-o", profile, self.write("p.frag", source))
        description = json.loads(self.read(f"{profile}/p.json"))
        count = len(description["passes"])
        self.assertCountEqual(self.files_in(profile),
                              [*(f"p.{n}.fp" for n in range(count)), "p.json"])
        return description, [self.read(f"{profile}/p.{n}.fp") for n in range(count)]

    def test_each_target_is_drawn_before_it_is_read(self):
        for profile, format in ("r300", "RGBA32F"), ("gma", "RGBA8"):
            description, texts = self.split(profile, BLUR)
            self.assertEqual(description["scratch"]["format"], format)
            drawn, taps = set(), 0
            for each, text in zip(description["passes"], texts):
                read = {texture["target"] for texture in each["textures"]}
                self.assertLessEqual(read, drawn - set(each["targets"]))
                self.assertLessEqual(each["usage"]["tex"], 32)
                self.assertEqual(not each["targets"], text is texts[-1])
                drawn |= set(each["targets"])
                taps += text.count("texture[0]")
            self.assertEqual(drawn, set(range(description["scratch"]["count"])))
            self.assertGreaterEqual(taps, 70)

    def test_a_program_that_fits_is_the_same(self):
        _, texts = self.split("r300", THREE_TEXTURES)
        self.assertEqual(texts, [self.compile("--profile", "r300", "p.frag").stdout])

    def test_a_texture_moves_to_a_unit_that_there_is(self):
        description, texts = self.split("minimum", THREE_TEXTURES)
        self.assertEqual(set(re.findall(r"texture\[(\d+)]", "".join(texts))), {"0", "1"})
        self.assertIn(2, [texture.get("from_unit") for each in description["passes"]
                          for texture in each["textures"]])

    def test_one_draw_buffer_takes_a_pass_for_each_colour(self):
        description, texts = self.split(
            "gma", "void main() { gl_FragData[0] = vec4(0.25); gl_FragData[1] = gl_Color; }")
        self.assertEqual([each["draw_buffer"] for each in description["passes"]], [0, 1])
        self.assertEqual(["fragment.color" in text for text in texts], [False, True])

    def test_stats_have_a_line_for_each_pass(self):
        stats = self.compile("--profile", "r300", "--passes", "--stats", self.write("p.frag", BLUR))
        self.assertRegex(stats.stdout, r"\Ap.frag: pass 0: instructions=.*\np.frag: pass 1: ")
