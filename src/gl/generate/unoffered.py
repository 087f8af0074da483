"""A function for each command of gl.xml that the layer lacks. loader/unoffered.h says why."""

from registry import Command, machine_type


def function(command: Command) -> str:
    name, result = command.name, machine_type(command.result)
    types = [machine_type(p.type) for p in command.parameters]
    declared = ", ".join(f"{text} a{i}" for i, text in enumerate(types)) or "void"
    call = f"(({result} (*)({declared}))found)({', '.join(f'a{i}' for i in range(len(types)))})"
    run = f"if (found) {call};" if result == "void" else f"return found ? {call} : 0;"
    return (f"static {result} unoffered_{name}({declared})\n{{\n"
            f"   static void *_Atomic kept;\n"
            f'   void *found = refuse_or_find("{name}", &kept);\n'
            f"   {run}\n}}\n"
            f'extern __typeof__(unoffered_{name}) {name} '
            f'__attribute__((alias("unoffered_{name}")));\n\n')


def source(commands: list[Command]) -> str:
    rows = "".join(f'   {{"{c.name}", (void (*)(void))unoffered_{c.name}}},\n' for c in commands)
    return ('#include "gl/loader/unoffered.h"\n\n' + "".join(map(function, commands))
            + f"const struct unoffered_function unoffered_functions[] = {{\n{rows}}};\n"
            + f"const size_t unoffered_function_count = {len(commands)};\n")
