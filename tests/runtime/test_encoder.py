"""The code generator's instructions, for every target, against objdump."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

LISTER = Path(os.environ["ARBSL_BUILD"], "tests/runtime/list-instructions")
VECTORS = ["xmm", "ymm", "zmm"]
GENERAL = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"]


def read_operand(text: str) -> str:
    """In the form that list_instructions.c prints."""
    if place := re.search(r"\[[er](\w\w)(\+[er]ax\*4)?(?:\+(0x\w+))?\]", text):
        return f"[{GENERAL.index(place[1])},{int(bool(place[2]))},{int(place[3] or '0', 16)}]"
    if text.startswith("0x"):
        return f"#{int(text, 16)}"
    if text[1:] in GENERAL:
        return str(GENERAL.index(text[1:]))
    return re.sub(r"^([xyz]mm|k)", "", text)


def disassemble(code: bytes, bits: int) -> list[tuple[int, str]]:
    with tempfile.NamedTemporaryFile() as file:
        file.write(code)
        file.flush()
        listing = subprocess.check_output(
            ["objdump", "-D", "-b", "binary", "-M", "intel", "--no-show-raw-insn",
             "-m", "i386:x86-64" if bits == 64 else "i386", file.name], text=True)
    return [(int(at, 16), text) for at, text in re.findall(r"^ *(\w+):\t(.*)", listing, re.M)]


class Encoder(unittest.TestCase):
    def check(self, line: str, end: int, text: str, vector: str) -> None:
        _, name, *expected = line.split()
        mnemonic, _, rest = text.partition(" ")
        operands = [read_operand(part.strip()) for part in rest.split(",") if part.strip()]
        if mnemonic.startswith("j"):
            operands = [f"#{int(operands[0][1:]) - end}"]
        # AVX-512 has other names for two of them.
        name = name.split("_")[0].lower().replace("roundps", "r(ound|ndscale)ps")
        self.assertRegex(mnemonic, f"^v?{name.replace('pand', 'pandd?')}$", line)
        self.assertEqual(operands, expected, f"{line} is {text}")
        self.assertLessEqual(set(re.findall("[xyz]mm", text)), {vector}, f"{line} is {text}")

    def test_each_instruction(self) -> None:
        for isa, vector in enumerate(VECTORS):
            for bits in 32, 64:
                with self.subTest(vector=vector, bits=bits):
                    command = [str(LISTER), str(isa), str(bits)]
                    lines = subprocess.check_output(command, text=True).splitlines()
                    code = bytes.fromhex("".join(line.split()[0] for line in lines))
                    found = disassemble(code, bits)
                    self.assertGreater(len(lines), 5000)
                    self.assertEqual(len(found), len(lines))
                    ends = [at for at, _ in found[1:]] + [len(code)]
                    for line, (_, text), end in zip(lines, found, ends):
                        self.check(line, end, text, vector)
