"""Expressions whose size is known, so that arithmetic on them can be kept exact.

A variable holds a multiple of 1/4. Assignment brings a larger or finer value back within
WRAPPED, and after that only steps of at most 1 change it, MAX_STEPS times in a run of a shader.
"""

from dataclasses import dataclass

from datatypes import Type

WRAPPED = 16
MAX_STEPS = 112
STORED = WRAPPED + MAX_STEPS
QUARTERS = 4
EXACT = 2**22  # leaves a float's last bits to drivers that rearrange a formula


@dataclass(frozen=True)
class Value:
    text: str
    type: Type
    bound: float = STORED  # of the magnitude of each component
    denominator: int = QUARTERS  # each component is a multiple of its inverse
    is_copy: bool = True  # it is no larger than WRAPPED, or than some variable

    @property
    def is_storable(self) -> bool:
        return self.denominator <= QUARTERS and (self.is_copy or self.bound <= WRAPPED)

    @property
    def is_exact(self) -> bool:
        return self.bound * self.denominator <= EXACT


def small(text: str, type: Type, bound: float = 1) -> Value:
    return Value(text, type, bound, QUARTERS if type.base == "float" else 1)


def selection(text: str, type: Type, operands: list[Value]) -> Value:
    """A result whose components are those of the operands, or nearer to zero."""
    return Value(
        text,
        type,
        max(operand.bound for operand in operands),
        max(operand.denominator for operand in operands),
        all(operand.is_storable for operand in operands),
    )


def total(text: str, type: Type, operands: list[Value]) -> Value:
    denominator = max(operand.denominator for operand in operands)
    return Value(text, type, sum(operand.bound for operand in operands), denominator, False)


def product(text: str, type: Type, operands: list[Value], terms: int = 1) -> Value:
    """A sum of `terms` products."""
    a, b = operands
    return Value(text, type, terms * a.bound * b.bound, a.denominator * b.denominator, False)


def wrap_function(type: Type) -> str:
    """GLSL for wrap(), which makes any exact value storable."""
    if type.columns > 1:
        columns = ", ".join(f"wrap(x[{i}])" for i in range(type.columns))
        result = f"{type.name}({columns})"
    elif type.base == "int":
        result = "x - x / 16 * 16"
    else:
        result = "mod(floor(x * 4.0) * 0.25 + 8.0, 16.0) - 8.0"
    return f"{type.name} wrap({type.name} x) {{ return {result}; }}"
