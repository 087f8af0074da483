#!/usr/bin/env python3
"""Print the random program that a seed stands for, as the shaders of a .shader_test.

A C compiler takes long over a large program, and long to start. So a file may instead join several
small programs, of which the uniform `part` picks one. Each of those is random in one stage only.

Any line that is whole in its braces, and any block, can be removed without making the program's
result undefined: what a variable or a loop needs is on the line that declares it.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from datatypes import BOOL, FLOAT, INT, VEC4, Type, array, matrix, vector
from expressions import Effects, Expressions, Function, Variable
from values import wrap_function

NEEDS_LOOPS = "# Its loops may have no bound that a compiler can find."
MAX_UNIFORM_INT = 4  # as draw.c sets them
DEPTH = 3

# note() folds what the shader computes, and the way that it takes, into four bytes.
CHECKSUM = [
    "vec4 sum = vec4(0.0);",
    "void note(vec4 x) { sum = fract(sum.yzwx * 3.0 + x / 64.0); }",
]
STAGES = {
    "vertex": {
        "place": "gl_MultiTexCoord0",
        "start": "gl_Position = gl_Vertex;",
        "finish": "vertex_sum = sum;",
    },
    "fragment": {
        "place": "floor(gl_FragCoord.xyxy * vec4(1.0, 1.0, 0.25, 0.5)) - 4.0",
        "start": "sum = floor(vertex_sum * 256.0 + 0.5) / 256.0;",
        "finish": "gl_FragColor = sum * (256.0 / 255.0);",
    },
}


@dataclass(frozen=True)
class Size:
    cost: int
    depth: int  # of the statements in main()
    statements: int
    functions: int
    variables: int
    vectors: int  # in one variable
    nesting_odds: int


LARGE, SMALL = Size(900, 3, 5, 3, 3, 16, 2), Size(100, 2, 2, 1, 1, 3, 5)


def indented(lines: list[str]) -> list[str]:
    return ["  " + line for line in lines]


class Shader(Expressions):
    def __init__(self, random: Random, version: int, stage: str, hides_bounds: bool, size: Size):
        super().__init__(random, version, size.cost)
        self.size = size
        self.stage = stage
        self.hides_bounds = hides_bounds
        self.structs: list[Type] = []
        self.names = 0
        self.loops = 0  # around this place

    def new_name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def any_type(self) -> Type:
        type = self.basic_type()
        if self.structs and self.chance(0.2):
            type = self.random.choice(self.structs)
        if len(type.vectors("")) <= 4 and self.chance(0.25):
            type = array(type, self.random.randint(1, 4))
        return type if len(type.vectors("")) <= self.size.vectors else self.any_type()

    def known_type(self) -> Type:
        return self.random.choice([v for v in self.variables if v.is_writable]).type

    def end_expression(self) -> None:
        self.function.effects.add(self.unordered)
        self.unordered = Effects()

    def full(self, type: Type, depth: int = DEPTH) -> str:
        text = self.storable(type, depth).text
        self.end_expression()
        return text

    def initialize(self, path: str, type: Type) -> str:
        if self.is_operand(type):
            return f"{path} = {self.full(type, 1)};"
        return " ".join(self.initialize(path + step, part) for step, part in type.parts())

    def notes(self, variable: Variable) -> list[str]:
        self.function.effects.add(Effects({variable.name}, {"sum"}))
        vectors = variable.type.vectors(variable.name)
        self.function.cost += self.repeats * len(vectors)
        return [f"note(vec4({path}{', 0' * (4 - type.rows)}));" for path, type in vectors]

    # ---- Statements ----

    def declaration(self, depth: int) -> list[str]:
        variable = Variable(self.new_name("v"), self.any_type())
        line = variable.type.declare(variable.name)
        if self.is_operand(variable.type):
            line += f" = {self.full(variable.type, 2)};"
        else:
            line += "; " + self.initialize(variable.name, variable.type)
        self.variables.append(variable)
        return [line]

    def evaluation(self, depth: int) -> list[str]:
        type = self.known_type()
        result = self.call(None, 1) if self.chance(0.3) else None
        if not result and self.is_operand(type) and self.chance(0.4):
            result = self.assignment(type, DEPTH - 1)
        text = (result or self.effect(DEPTH - 1)).text
        self.end_expression()
        return [text + ";"]

    def observation(self, depth: int) -> list[str]:
        self.function.effects.written.add("sum")
        return [f"note({self.full(VEC4, 2)});"]

    def jump(self, depth: int) -> list[str]:
        kinds = ["return"] + ["break", "continue"] * 3 * (self.loops > 0)
        kind = self.random.choice(kinds + ["discard"] * (self.stage == "fragment"))
        # A jump that ends the shader hides the rest of it, so few pixels may take one.
        is_final = kind == "discard" or (kind == "return" and self.function.name == "main")
        guards = [f"place.{self.random.choice('xy')} == {self.random.randint(-2, 1)}.0"] * is_final
        guards += [self.full(BOOL, 2) for _ in range(self.chance(0.85))]
        action = self.leave() if kind == "return" else kind + ";"
        return [f"if ({' && '.join(guards)}) {{ {action} }}" if guards else action]

    def leave(self) -> str:
        if self.function.name == "main":
            return STAGES[self.stage]["finish"] + " return;"
        return f"return {self.full(self.function.result)};" if self.function.result else "return;"

    def branch(self, depth: int) -> list[str]:
        lines = [f"if ({self.full(BOOL)}) {{", *self.block(depth - 1)]
        if self.chance(0.5):
            lines += ["} else {", *self.block(depth - 1)]
        return lines + ["}"]

    def loop_frame(self, i: str, turns: int) -> tuple[str, str]:
        """The first and the last line of a loop. Inside it, 0 <= i < turns."""
        def test() -> str:
            return f" && {self.full(BOOL, 2)}" if self.chance(0.35) else ""

        forms: list[Callable[[], tuple[str, str]]] = [
            lambda: (f"for (int {i} = 0; {i} < {turns}{test()}; {i}++) {{", "}"),
            lambda: (f"for (int {i} = {turns - 1}; {i} >= 0{test()}; {i} -= 1) {{", "}"),
            lambda: (f"int {i} = -1; while (++{i} < {turns}{test()}) {{", "}"),
            lambda: (f"int {i} = 0; do {{", f"}} while (++{i} < {turns}{test()});"),
            lambda: (f"int {i} = -1; for (;;) {{ if (++{i} == {turns}) break;", "}"),
        ]
        if turns == MAX_UNIFORM_INT:
            forms += [lambda: (f"for (int {i} = 0; {i} < turns{test()}; {i}++) {{", "}")] * 3
        if self.hides_bounds and self.chance(0.6):
            start = f"int {i} = int(mod(place.{self.random.choice('xyzw')}, 2.0))"
            return f"for ({start}; {i} != {turns}{test()}; {i}++) {{", "}"
        return self.random.choice(forms)()

    def loop(self, depth: int) -> list[str]:
        counter, turns = self.new_name("i"), self.random.randint(1, MAX_UNIFORM_INT)
        outer_repeats = self.repeats
        self.repeats *= turns + 1  # the test runs once more than the body
        first, last = self.loop_frame(counter, turns)
        self.variables.append(Variable(counter, INT, is_writable=False, below=turns))
        self.loops += 1
        body = self.block(depth - 1)
        self.loops -= 1
        self.variables.pop()
        self.repeats = outer_repeats
        return [first, *body, last]

    def block(self, depth: int, length: int = 0) -> list[str]:
        length = length or min(self.size.statements, 3)
        outer = len(self.variables)
        lines = []
        for _ in range(self.random.randint(1 + length // 3, length)):
            forms = [self.declaration, self.observation, self.jump] + [self.evaluation] * 3
            if depth > 0 and self.function.cost < self.max_cost:
                forms += [self.branch, self.loop] * self.size.nesting_odds
            lines += self.random.choice(forms)(depth)
        for variable in self.variables[outer:]:
            lines += self.notes(variable)
        del self.variables[outer:]
        return indented(lines)

    # ---- The top level ----

    def struct(self) -> str:
        fields = tuple((name, self.any_type()) for name in "abc"[:self.random.randint(1, 3)])
        self.structs.append(Type(self.new_name("S"), fields=fields))
        members = " ".join(type.declare(name) + ";" for name, type in fields)
        return f"struct {self.structs[-1].name} {{ {members} }};"

    def define_function(self) -> list[str]:
        result = self.any_type()
        has_result = self.is_operand(result) and self.chance(0.8)
        function = self.function = Function(self.new_name("f"), result if has_result else None, [])
        for _ in range(self.random.randint(0, 3)):
            type = self.known_type() if self.chance(0.5) else self.basic_type()
            writers = ["out", "inout", "inout"] if self.is_operand(type) else []
            qualifier = self.random.choice(["in", "const in", *writers])
            parameter = Variable(self.new_name("p"), type, qualifier != "const in")
            function.parameters.append((qualifier, parameter))

        outer = list(self.variables)
        starts = [self.initialize(p.name, p.type) for q, p in function.parameters if q == "out"]
        self.variables += [parameter for _, parameter in function.parameters]
        declared = ", ".join(f"{q} {p.type.declare(p.name)}" for q, p in function.parameters)
        head = f"{result.name if has_result else 'void'} {function.name}({declared}) {{"
        lines = [" ".join([head, *starts]), *self.block(self.size.depth - 1, 2)]
        lines += [self.leave() + " }"]

        self.variables = outer
        shared = {variable.name for variable in outer} | {"sum"}
        function.effects.read &= shared
        function.effects.written &= shared
        self.functions.append(function)
        return lines

    def program(self, name: str, varyings: list[Variable]) -> list[str]:
        """It shares no variable, type or function with another."""
        stage = STAGES[self.stage]
        self.structs, self.functions = [], []
        lines = [self.struct() for _ in range(self.random.randint(0, 2))]
        self.variables = [Variable("place", VEC4, is_writable=False)] * 3
        for type in [FLOAT, INT, self.any_type(), self.any_type()]:
            self.variables.append(Variable(self.new_name(self.stage[0] + "u"), type, False))
            lines.append(f"uniform {type.declare(self.variables[-1].name)};")

        count = self.random.randint(1, self.size.variables)
        types = [FLOAT, INT] + [self.any_type() for _ in range(count)]
        state = [Variable(self.new_name("g"), type) for type in types]
        lines += [variable.type.declare(variable.name) + ";" for variable in state]
        outputs = varyings if self.stage == "vertex" else []
        if not outputs:
            self.variables += [Variable(v.name, v.type, False, True) for v in varyings]
        main = self.function = Function("main", None, [])
        starts = [f"place = {stage['place']};", stage["start"]]
        starts += [self.initialize(variable.name, variable.type) for variable in state + outputs]
        self.variables += state + outputs

        for _ in range(self.random.randint(1, self.size.functions)):
            lines += self.define_function()
        self.function = main
        lines += [" ".join([f"void {name}() {{", *starts])]
        lines += self.block(self.size.depth, self.size.statements)
        lines += indented([note for variable in state for note in self.notes(variable)])
        return lines + [stage["finish"] + " }"]

    def plain_program(self, varying: Variable) -> str:
        stage = STAGES[self.stage]
        if self.stage == "vertex":
            middle = f"{varying.name} = {varying.type.name}({stage['place']});"
        else:
            padded = f"vec4({varying.name}{', 0' * (4 - varying.type.rows)})"
            middle = f"note(floor({padded} * 4.0 + 0.5) * 0.25);"
        return f"{stage['start']} {middle} {stage['finish']}"

    def source(self, varyings: list[Variable], parts: int) -> list[str]:
        lines = ["uniform int turns, part;", "varying vec4 vertex_sum;", "vec4 place;", *CHECKSUM]
        lines += [f"varying {v.type.declare(v.name)};" for v in varyings]
        if parts == 1:
            lines += self.program("main", varyings)
        else:
            own = range(list(STAGES).index(self.stage), parts, len(STAGES))
            for part in own:
                lines += self.program(f"part{part}", varyings)
            choices = "".join(f"if (part == {part}) part{part}(); else " for part in own)
            lines += [f"void main() {{ {choices}{{ {self.plain_program(varyings[0])} }} }}"]
        wrappers = sorted(self.wrapped_types, key=lambda type: (type.columns, type.name))
        return [f"#version {self.version}", *map(wrap_function, wrappers), *lines]


def generate(seed: int, parts: int = 1) -> str:
    random = Random(seed)
    version = random.choice([110, 120, 120])
    hides_bounds = random.random() < 0.15
    # With vertex_sum, these fill at most the eight slots that every driver has.
    vectors = [vector("float", random.randint(1, 4)) for _ in range(3)]
    types = [*vectors[:2], random.choice([array(vectors[2], 3), array(FLOAT, 4), matrix(3, 3)])]
    varyings = [Variable(f"varying{i}", type) for i, type in enumerate(types)]
    if parts > 1:
        varyings = varyings[:1]
    size = SMALL if parts > 1 else LARGE

    lines = [f"# Seed {seed}, parts {parts}."] + [NEEDS_LOOPS] * hides_bounds
    lines += ["[require]", f"GLSL >= {version / 100:.2f}"]
    for stage in STAGES:
        lines += ["", f"[{stage} shader]"]
        lines += Shader(random, version, stage, hides_bounds, size).source(varyings, parts)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("parts", type=int, nargs="?", default=1)
    print(generate(**vars(parser.parse_args())), end="")
