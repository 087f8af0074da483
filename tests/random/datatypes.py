"""GLSL types, and the parts that a value of each has."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Type:
    name: str
    base: str = ""  # "float", "int" or "bool"; empty for an array or a struct
    rows: int = 0
    columns: int = 0
    element: "Type | None" = None  # what [] gives
    length: int = 0  # how many of those there are
    fields: tuple[tuple[str, "Type"], ...] = ()

    @property
    def is_array(self) -> bool:
        return not self.base and not self.fields

    @property
    def is_vector(self) -> bool:
        return self.rows > 1 and self.columns == 1

    @property
    def has_array(self) -> bool:
        return self.is_array or any(field.has_array for _, field in self.fields)

    def parts(self) -> list[tuple[str, "Type"]]:
        """Each field or element, with the text that selects it."""
        if self.element:
            return [(f"[{i}]", self.element) for i in range(self.length)]
        return [(f".{name}", field) for name, field in self.fields]

    def vectors(self, path: str) -> list[tuple[str, "Type"]]:
        """Each scalar and vector in the value called `path`."""
        if self.columns == 1:
            return [(path, self)]
        return [leaf for step, part in self.parts() for leaf in part.vectors(path + step)]

    def declare(self, name: str) -> str:
        if self.is_array and self.element:
            return f"{self.element.name} {name}[{self.length}]"
        return f"{self.name} {name}"


@cache
def vector(base: str, rows: int) -> Type:
    if rows == 1:
        return Type(base, base, 1, 1)
    prefix = "" if base == "float" else base[0]
    return Type(f"{prefix}vec{rows}", base, rows, 1, vector(base, 1), rows)


def matrix(columns: int, rows: int) -> Type:
    """With one row or one column, it is a vector."""
    if 1 in (columns, rows):
        return vector("float", columns * rows)
    name = f"mat{columns}" if columns == rows else f"mat{columns}x{rows}"
    return Type(name, "float", rows, columns, vector("float", rows), columns)


def array(element: Type, length: int) -> Type:
    return Type(f"{element.name}[{length}]", element=element, length=length)


@cache
def contains(whole: Type, wanted: Type) -> bool:
    """Whether fields, indices and swizzles lead from one to the other."""
    if whole.is_vector:
        return wanted.base == whole.base and wanted.columns == 1 and wanted.rows <= whole.rows
    return whole == wanted or any(contains(part, wanted) for _, part in whole.parts())


FLOAT, INT, BOOL = vector("float", 1), vector("int", 1), vector("bool", 1)
VEC4 = vector("float", 4)
