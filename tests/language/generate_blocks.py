"""Tests of std140 offsets, on random uniform blocks (OpenGL ES 3.0 section 2.12.6.4).

The runner's "block counting" makes each word tell its own number. The shader compares every
component of the block with the number that the rules give, and shows how many differ.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

TEST_COUNT = 16
FLOAT_2_23 = 0x4B000000
SCALARS = {"": "float", "i": "int", "u": "uint", "b": "bool"}


@dataclass
class Member:
    name: str
    type_name: str
    length: int  # 0 if it is no array
    prefix: str = ""
    rows: int = 0
    columns: int = 1
    fields: list["Member"] = field(default_factory=list)
    layout: str = ""

    def declaration(self) -> str:
        layout = f"layout({self.layout}) " if self.layout else ""
        return f"{layout}{self.type_name} {self.name}{f'[{self.length}]' * bool(self.length)};"


def random_members(chance: random.Random, structs: list[str], depth: int) -> list[Member]:
    members = []
    for i in range(chance.randint(1, 3) if depth else 8):
        member = Member(f"m{i}", "", chance.choice((0, 0, 0, 1, 2)))
        shape = chance.choice(["vector"] * 4 + ["matrix"] + ["struct"] * (depth < 2))
        if shape == "struct":
            member.fields = random_members(chance, structs, depth + 1)
            member.type_name = f"S{len(structs)}"
            body = " ".join(inner.declaration() for inner in member.fields)
            structs.append(f"struct {member.type_name} {{ {body} }};")
        elif shape == "matrix":
            member.columns, member.rows = chance.randint(2, 4), chance.randint(2, 4)
            member.type_name = f"mat{member.columns}x{member.rows}"
        else:
            member.prefix, member.rows = chance.choice(list(SCALARS)), chance.randint(1, 4)
            member.type_name = (f"{member.prefix}vec{member.rows}" if member.rows > 1
                                else SCALARS[member.prefix])
        if not depth and shape != "vector":
            member.layout = chance.choice(("", "row_major", "column_major"))
        members.append(member)
    return members


class Layout:
    """Places components, in words."""

    def __init__(self) -> None:
        self.end = 0
        self.components: list[tuple[str, str, int]] = []  # an expression, its prefix, its word

    def align(self, words: int) -> None:
        self.end += -self.end % words

    def place_element(self, text: str, member: Member, is_row_major: bool) -> None:
        for inner in member.fields:
            self.place(f"{text}.", inner, is_row_major)
        is_matrix = member.columns > 1
        for column in range(member.columns):
            for row in range(member.rows):
                word = 4 * row + column if is_matrix and is_row_major else 4 * column + row
                indices = f"[{column}]" * is_matrix + f"[{row}]" * (member.rows > 1)
                self.components.append((text + indices, member.prefix, self.end + word))
        vectors = member.rows if is_row_major else member.columns
        self.end += 4 * vectors if is_matrix else member.rows

    def place(self, owner: str, member: Member, is_row_major: bool) -> None:
        is_padded = member.length or member.fields or member.columns > 1
        self.align(4 if is_padded or member.rows > 2 else member.rows)
        for i in range(member.length or 1):
            self.place_element(owner + member.name + f"[{i}]" * bool(member.length), member,
                               member.layout == "row_major" if member.layout else is_row_major)
            self.align(4 if is_padded else 1)


def write_test(number: int) -> str:
    chance = random.Random(number)
    structs: list[str] = []
    members = random_members(chance, structs, 0)
    is_fragment, is_row_major = number % 2 == 0, number % 4 > 1
    declarator, instances = [
        ("", {"Data": ""}),
        ("data", {"Data": "data."}),
        ("data[2]", {"Data[0]": "data[0].", "Data[1]": "data[1]."}),
    ][number % 3]

    checks, commands = [], []
    for index, (block, owner) in enumerate(instances.items()):
        layout, first = Layout(), 1000 * index
        for member in members:
            layout.place(owner, member, is_row_major)
        commands.append(f"block {block} counting {first}")
        for text, prefix, word in layout.components:
            if prefix == "b":
                truth = chance.choice((0, 0, 1, 256))
                commands.append(f"block {block} {4 * word} {truth}")
                value = str(bool(truth)).lower()
            else:
                value = {"": f"{2**23 + first + word}.0", "i": f"{FLOAT_2_23 + first + word}",
                         "u": f"{FLOAT_2_23 + first + word}u"}[prefix]
            checks.append(f"   wrong += float({text} != {value});")

    header = "#version 300 es\nprecision highp float;\nprecision highp int;\n"
    function = "\n".join([
        *structs, f"layout(std140{', row_major' * is_row_major}) uniform Data {{",
        *(f"   {member.declaration()}" for member in members), f"}} {declarator};",
        "vec4 check()", "{", "   float wrong = 0.0;", *checks,
        "   return vec4(wrong / 16.0, 1.0, 0.0, 1.0);", "}\n",
    ])
    return "\n".join([
        "[require]", "SIZE 4 4",
        "[vertex shader]", header + function * (not is_fragment),
        "in vec4 piglit_vertex;", "out vec4 color;", "void main()", "{",
        "   gl_Position = piglit_vertex;",
        f"   color = {'vec4(0.0)' if is_fragment else 'check()'};", "}",
        "[fragment shader]", header + function * is_fragment, "in vec4 color;", "out vec4 pixel;",
        f"void main() {{ pixel = {'check()' if is_fragment else 'color'}; }}",
        "[test]", *commands, "draw rect -1 -1 2 2", "probe all rgba 0 1 0 1\n",
    ])


def tests() -> Iterator[tuple[str, str]]:
    return ((f"std140-{number:02}", write_test(number)) for number in range(TEST_COUNT))
