"""The GL functions that the drop-in libGL.so.1 exports: one for each name of an entry point."""

from entries import arguments, declarations
from registry import Command


def export(name: str, command: Command, index: int) -> str:
    """The label keeps clear of the prototypes in <GL/gl.h>."""
    head = f"{command.result} exported_{name}({declarations(command)})"
    call = f"((__typeof__(exported_{name}) *)entry_points[{index}].function)({arguments(command)})"
    return (f'{head} __asm__("{name}");\n'
            f"{head}\n{{\n   {'' if command.result == 'void' else 'return '}{call};\n}}\n\n")


def source(commands: list[Command], names: list[tuple[str, str]]) -> str:
    """`names` are the rows of entry_points[]: a name, and that of its command."""
    by_name = {command.name: command for command in commands}
    last_rows = {name: (by_name[to], index) for index, (name, to) in enumerate(names)}
    return '#include "gl/dispatch.h"\n\n' + "".join(
        export(name, *row) for name, row in last_rows.items())
