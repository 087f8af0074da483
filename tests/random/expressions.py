"""Random expressions that have one right value: exact, in range, and free of ordering doubts."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

from datatypes import BOOL, FLOAT, INT, Type, contains, matrix, vector
from values import MAX_STEPS, STORED, Value, product, selection, small, total


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type
    is_writable: bool = True
    is_interpolated: bool = False
    below: int = 0  # for a loop's counter, which is never negative: what it stays below


@dataclass
class Effects:
    """The variables that some code touches."""

    read: set[str] = field(default_factory=set)
    written: set[str] = field(default_factory=set)

    def copy(self) -> "Effects":
        return Effects(set(self.read), set(self.written))

    def add(self, other: "Effects") -> None:
        self.read |= other.read
        self.written |= other.written

    def conflicts(self, other: "Effects") -> bool:
        return bool(other.written & (self.read | self.written) or other.read & self.written)


@dataclass
class Function:
    name: str
    result: Type | None
    parameters: list[tuple[str, Variable]]  # each with its qualifier
    effects: Effects = field(default_factory=Effects)
    cost: int = 0
    steps: int = 0


class Expressions:
    """Each form of expression is a method, which returns None where it does not apply."""

    def __init__(self, random: Random, version: int, max_cost: int):
        self.random = random
        self.max_cost = max_cost  # expressions in a function, with calls inlined and loops unrolled
        self.version = version
        self.variables: list[Variable] = []
        self.functions: list[Function] = []
        self.wrapped_types: set[Type] = set()
        self.function = Function("", None, [])  # the one being written
        self.repeats = 1  # how often the loops around this place may turn
        # Of the operands that GLSL may evaluate before or after the one being written.
        self.unordered = Effects()

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def matrix_size(self, other: int) -> int:
        return self.random.randint(2, 4) if self.version >= 120 else other

    def basic_type(self) -> Type:
        if self.chance(0.12):
            columns = self.random.randint(2, 4)
            return matrix(columns, self.matrix_size(columns))
        base = self.random.choice(["float", "float", "float", "int", "int", "bool"])
        return vector(base, self.random.choice([1, 1, 1, 2, 3, 4]))

    def is_operand(self, type: Type) -> bool:
        return self.version >= 120 or not type.has_array

    # ---- Whole expressions ----

    def value(self, type: Type, depth: int) -> Value:
        self.function.cost += self.repeats
        forms: list[Callable[[Type, int], Value | None]] = []
        if depth > 0 and self.function.cost < self.max_cost:
            forms = [self.access, self.construct, self.conditional, self.assignment, self.step]
            forms += [self.call, self.call] + [self.sequence] * self.chance(0.3)
            if type.base == "bool":
                forms += [self.comparison] * 5 + [self.logic] * 4
            elif type.base:
                forms += [self.arithmetic] * 5 + [self.builtin] * 2 + [self.linear_algebra] * 2
            self.random.shuffle(forms)
        for form in forms + [self.access] * self.chance(0.85):
            if result := form(type, depth - 1):
                return result
        return self.constant(type)

    def storable(self, type: Type, depth: int) -> Value:
        return self.wrap(self.value(type, depth))

    def wrap(self, value: Value) -> Value:
        if value.is_storable:
            return value
        self.wrapped_types |= {value.type, vector(value.type.base, value.type.rows)}
        return small(f"wrap({value.text})", value.type, 16)

    def exactly(self, build: Callable[[list[Value]], Value], operands: list[Value]) -> Value:
        result = build(operands)
        return result if result.is_exact else build([self.wrap(value) for value in operands])

    def in_order(self, *operands: Callable[[], Value]) -> list[Value]:
        """For the operands of &&, ||, ?: and the comma, which may depend on one another."""
        before, after, values = self.unordered, self.unordered.copy(), []
        for operand in operands:
            self.unordered = before.copy()
            values.append(operand())
            after.add(self.unordered)
        self.unordered = after
        return values

    def constant(self, type: Type) -> Value:
        if type == BOOL:
            return small(self.random.choice(["true", "false"]), type)
        if type in (INT, FLOAT):
            number = self.random.randint(-3, 6)
            if type == FLOAT:
                return small(f"({number / self.random.choice([1, 1, 2, 4])})", type, 6)
            return small(f"({number})", type, 6)
        parts = ", ".join(self.constant(part).text for _, part in type.parts())
        return small(f"{type.name}({parts})", type, 6)

    # ---- Variables ----

    def index(self, length: int, depth: int) -> str:
        counters = [v.name for v in self.variables if 0 < v.below <= length]
        if counters and self.chance(0.6):
            return self.random.choice(counters)
        if depth < 0 or length == 1 or self.chance(0.35):
            return str(self.random.randrange(length))
        self.function.cost += self.repeats * length
        if self.chance(0.3):
            return f"int({self.value(BOOL, depth).text})"
        if length in (2, 4) and self.chance(0.6):
            return f"int(mod({self.storable(FLOAT, depth).text}, {length}.0))"
        return f"int(clamp(float({self.value(INT, depth).text}), 0.0, {length - 1}.0))"

    def path(self, type: Type, wanted: Type, depth: int, is_target: bool) -> str:
        """The fields, indices and swizzles that lead from a value of `type` to a part of it."""
        if type.is_vector and self.chance(0.2 if type == wanted else 0.6):
            letters = "xyzw"[:type.rows]
            if is_target:
                return "." + "".join(self.random.sample(letters, wanted.rows))
            return "." + "".join(self.random.choices(letters, k=wanted.rows))
        if type == wanted:
            return ""
        if type.is_vector and wanted.is_vector:
            return "." + "xyzw"[type.rows - wanted.rows:type.rows]
        step, part = self.random.choice([p for p in type.parts() if contains(p[1], wanted)])
        if type.element:
            step = f"[{self.index(type.length, depth)}]"
        return step + self.path(part, wanted, depth, is_target)

    def candidates(self, type: Type, is_target: bool) -> list[Variable]:
        busy = self.unordered.written | (self.unordered.read if is_target else set())
        return [
            v
            for v in self.variables
            if contains(v.type, type) and v.name not in busy and (v.is_writable or not is_target)
        ]

    def access(self, type: Type, depth: int) -> Value | None:
        candidates = self.candidates(type, False)
        if not candidates:
            return None
        variable = self.random.choice(candidates)
        if variable.is_interpolated and type.columns != 1:
            return None
        self.unordered.read.add(variable.name)
        text = variable.name + self.path(variable.type, type, depth, False)
        if variable.is_interpolated:
            return Value(f"(floor({text} * 4.0 + 0.5) * 0.25)", type, is_copy=False)
        return small(text, type, 1 if type.base == "bool" else STORED)

    def write(self, type: Type, depth: int, finish: Callable[[str], str]) -> Value | None:
        """Picks a target. What `finish` adds to its text may read the target, but not write it."""
        candidates = self.candidates(type, True)
        if not candidates:
            return None
        variable = self.random.choice(candidates)
        self.unordered.read.add(variable.name)
        text = finish(variable.name + self.path(variable.type, type, depth, True))
        self.unordered.written.add(variable.name)
        return small(text, type, STORED)

    def assignment(self, type: Type, depth: int) -> Value | None:
        return self.write(type, depth, lambda to: f"({to} = {self.storable(type, depth).text})")

    def step(self, type: Type, depth: int) -> Value | None:
        def finish(target: str) -> str:
            if self.chance(0.5):
                return self.random.choice(["({}++)", "({}--)", "(++{})", "(--{})"]).format(target)
            operator = self.random.choice(["+=", "-=", "*="])
            return f"({target} {operator} {type.base}(sign(float({amount()}))))"

        def amount() -> str:
            return self.value(vector(type.base, 1), depth).text

        if type.base not in ("float", "int") or self.function.steps + self.repeats > MAX_STEPS:
            return None
        self.function.steps += self.repeats
        return self.write(type, depth, finish)

    def call(self, type: Type | None, depth: int) -> Value | None:
        """With no type, it calls any function for its effects."""
        candidates = [
            f
            for f in self.functions
            if (not type or f.result and contains(f.result, type))
            and not self.unordered.conflicts(f.effects)
            and self.function.cost + self.repeats * f.cost < self.max_cost
            and self.function.steps + self.repeats * f.steps <= MAX_STEPS
        ]
        if not candidates:
            return None
        callee = self.random.choice(candidates)
        self.function.cost += self.repeats * callee.cost
        self.function.steps += self.repeats * callee.steps
        arguments = []
        for qualifier, parameter in callee.parameters:
            if "out" in qualifier:
                # Mesa evaluates the index of a vector again after the call.
                self.unordered.written |= callee.effects.written
                argument = self.write(parameter.type, depth, str)
            elif self.is_operand(parameter.type):
                argument = self.storable(parameter.type, depth)
            else:
                argument = self.access(parameter.type, depth)
            if not argument:
                return None
            arguments.append(argument.text)
        self.unordered.add(callee.effects)
        text = f"{callee.name}({', '.join(arguments)})"
        if type and callee.result:
            text += self.path(callee.result, type, depth, False)
        return small(text, type or BOOL, STORED)

    # ---- Operators ----

    def construct(self, type: Type, depth: int) -> Value:
        types = [part for _, part in type.parts()]
        if type.columns == 1 and (not types or self.chance(0.4)):
            types = [vector(self.random.choice(["float", "int", "bool"]), type.rows)]
        elif type.base and self.chance(0.25):
            types = [vector(type.base, 1)]
        elif type.columns > 1 and self.version >= 120 and self.chance(0.3):
            # Given a constant, Mesa leaves a gap in the diagonal if that has fewer rows than
            # columns, and puts a stray 1 in a mat4x2 if it has two columns.
            sides = [3, 4] if type == matrix(4, 2) else [2, 3, 4]
            types = [matrix(*sorted(self.random.choices(sides, k=2)))]
        elif type.is_vector and type.rows > 2 and self.chance(0.5):
            types = self.random.sample([vector(type.base, type.rows - 1), INT], 2)
        parts = [self.storable(part, depth - (len(types) > 2)) for part in types]
        return small(f"{type.name}({', '.join(part.text for part in parts)})", type, STORED)

    def conditional(self, type: Type, depth: int) -> Value | None:
        if type.has_array:
            return None
        test, yes, no = self.in_order(
            lambda: self.value(BOOL, depth), *[lambda: self.storable(type, depth)] * 2
        )
        return selection(f"({test.text} ? {yes.text} : {no.text})", type, [yes, no])

    def effect(self, depth: int) -> Value:
        """An expression that most likely changes something."""
        type = self.basic_type()
        form = self.random.choice([self.assignment, self.assignment, self.step, self.call])
        return form(type, depth) or self.assignment(type, depth) or self.value(type, depth)

    def sequence(self, type: Type, depth: int) -> Value | None:
        if type.has_array:
            return None
        first, last = self.in_order(lambda: self.effect(depth), lambda: self.value(type, depth))
        return replace(last, text=f"({first.text}, {last.text})")

    def comparison(self, type: Type, depth: int) -> Value:
        compared = vector(self.random.choice(["float", "int"]), type.rows)
        if type != BOOL:
            names = ["lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual", "notEqual"]
            pattern = self.random.choice(names + ["equal"]) + "({}, {})"
        elif self.chance(0.8):
            pattern = f"({{}} {self.random.choice(['<', '<=', '>', '>='])} {{}})"
        else:
            other = self.random.choice(self.variables).type
            compared = other if self.is_operand(other) else compared
            pattern = f"({{}} {self.random.choice(['==', '!='])} {{}})"
        return small(pattern.format(*(self.value(compared, depth).text for _ in range(2))), type)

    def logic(self, type: Type, depth: int) -> Value:
        if type != BOOL:
            return small(f"not({self.value(type, depth).text})", type)
        operator = self.random.choice(["&&", "&&", "||", "||", "^^", "!", "any", "all"])
        if operator in ("&&", "||"):
            a, b = self.in_order(*[lambda: self.value(BOOL, depth)] * 2)
        elif operator == "^^":
            a, b = self.value(BOOL, depth), self.value(BOOL, depth)
        else:
            operand = BOOL if operator == "!" else vector("bool", self.random.randint(2, 4))
            return small(f"({operator}({self.value(operand, depth).text}))", type)
        return small(f"({a.text} {operator} {b.text})", type)

    def arithmetic(self, type: Type, depth: int) -> Value:
        operator = self.random.choice("++--**/")
        if operator == "/":
            a = self.storable(type, depth)
            if type.base == "float":
                return Value(f"({a.text} / 2.0)", type, a.bound, 2 * a.denominator, False)
            divisor = f"({self.value(BOOL, depth).text} ? 3 : {self.random.randint(1, 9)})"
            return replace(a, text=f"({a.text} / {divisor})")

        types = [type, type]
        if self.chance(0.3) or (operator == "*" and type.columns > 1):
            converts = self.version >= 120 and type.base == "float" and self.chance(0.3)
            types[self.random.randrange(2)] = INT if converts else vector(type.base, 1)

        def combine(operands: list[Value]) -> Value:
            text = f"({operands[0].text} {operator} {operands[1].text})"
            return product(text, type, operands) if operator == "*" else total(text, type, operands)

        return self.exactly(combine, [self.value(operand, depth) for operand in types])

    def builtin(self, type: Type, depth: int) -> Value:
        patterns = ["(-{0})"]
        if type.base == "float" and type.columns == 1:
            patterns += ["abs({0})", "sign({0})", "fract({0})", "floor({0})", "ceil({0})"]
            patterns += ["min({0}, {1})", "max({0}, {1})", "step({0}, {1})", "mod({0}, 4.0)"]
            patterns += ["clamp({0}, 0.0, 1.0)", "clamp({0}, -2.0, 3.5)", "mix({0}, {1}, 0.5)"]
        pattern = self.random.choice(patterns)
        operands = [self.storable(type, depth) for _ in range(pattern.count("{"))]
        result = selection(pattern.format(*(operand.text for operand in operands)), type, operands)
        denominator = result.denominator * (2 if pattern.startswith("mix") else 1)
        return replace(result, bound=max(result.bound, 4) + 1, denominator=denominator)

    def linear_algebra(self, type: Type, depth: int) -> Value | None:
        if type.base != "float":
            return None
        terms = self.random.randint(2, 4) if type == FLOAT else self.matrix_size(type.rows)
        column = vector("float", terms)
        if type == FLOAT:
            forms = [("dot({}, {})", column, column)]
        else:
            forms = [("({} * {})", matrix(terms, type.rows), matrix(type.columns, terms))]
        if type.is_vector:
            forms += [("({} * {})", column, matrix(type.rows, terms))]
            forms += [("cross({}, {})", type, type)] * (type.rows == 3)
        elif type.columns > 1:
            forms += [("matrixCompMult({}, {})", type, type)]
            sides = vector("float", type.columns), vector("float", type.rows)
            forms += [("transpose(outerProduct({}, {}))", *sides)] * (self.version >= 120)
        pattern, left, right = self.random.choice(forms)
        return self.exactly(
            lambda v: product(pattern.format(v[0].text, v[1].text), type, v, terms),
            [self.value(left, depth), self.value(right, depth)],
        )
