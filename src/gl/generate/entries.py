"""The C function that a program reaches when it calls a GL command."""

import re
from typing import Optional

import api
from registry import Command, Parameter

FAMILY = re.compile(
    rf"gl(?P<family>{'|'.join([*api.VERTEX_FAMILIES, *api.FLOAT_FORMS])})"
    r"(?P<count>[1-4]?)(?P<scaled>N?)(?P<type>u?[bsi]|[fd]|)(?P<vector>v?)"
)


def matches(pattern: str, command: Command) -> bool:
    return bool(re.fullmatch(f"gl({pattern})", command.name, re.VERBOSE))


def is_listed(command: Command) -> bool:
    return command.result == "void" and not matches(api.UNLISTED, command)


def declarations(command: Command, *first: str) -> str:
    return ", ".join([*first, *(f"{p.type} {p.name}" for p in command.parameters)]) or "void"


def arguments(command: Command, *first: str, prefix: str = "") -> str:
    return ", ".join([*first, *(prefix + p.name for p in command.parameters)])


def function(head: str, lines: list[str]) -> str:
    return f"static {head}\n{{\n" + "".join(f"   {line}\n" for line in lines) + "}\n\n"


def entry(command: Command, lines: list[str]) -> str:
    return function(f"{command.result} GLAPIENTRY entry_{command.name}({declarations(command)})",
                    lines)


def guarded_call(command: Command, condition: str, call: str) -> str:
    if command.result == "void":
        return f"if ({condition}) {call};"
    return f"return {condition} ? {call} : 0;"


def host_call(command: Command, condition: str) -> str:
    return guarded_call(command, condition, f"host.{command.name}({arguments(command)})")


def adapted_call(command: Command, prefix: str = "") -> str:
    if "adapt" in command.definitions:
        return f"adapt_{command.name}({arguments(command, 'gl', prefix=prefix)})"
    return f"host.{command.name}({arguments(command, prefix=prefix)})"


def offer_condition(command: Command) -> Optional[str]:
    """What must hold for a context to have the command; None if each has it."""
    core = {p.embedded for p in command.providers if not p.extension}
    terms = ["gl->embedded" if embedded else "!gl->embedded" for embedded in core]
    terms += sorted({f"offers_extension(gl, EXTENSION_{p.extension.removeprefix('GL_')})"
                     for p in command.providers if p.extension and p.embedded not in core})
    return None if len(core) == 2 else " || ".join(terms)


def es_conditions(command: Command) -> list[str]:
    """What must hold for the command to run in OpenGL ES. Each sets the error if it does not."""
    if not any(provider.embedded for provider in command.providers):
        return []
    conditions = [f"require(gl, is_es_enum(gl, {p.name}), GL_INVALID_ENUM)"
                  for p in command.parameters
                  if p.type == "GLenum" and p.name not in api.IGNORED_WITHOUT_OBJECT]
    if "es_allows" in command.definitions:
        conditions.append(f"es_allows_{command.name}({arguments(command, 'gl')})")
    return conditions


def forget_settings(command: Command) -> list[str]:
    lines = [f"gl->settings.known &= ~({groups});"
             for groups, names in api.SETTINGS.items() if matches(names, command)]
    if matches(api.SETTINGS_BY_BUFFER, command):
        lines.append("gl->settings.differ_by_buffer = true;")
    return lines


def context_entry(command: Command, lines: list[str]) -> str:
    """Runs `lines` in a context of the layer. Any other, as of OpenGL ES 1, is the host's."""
    leave = " return;" if command.result == "void" else ""
    start = ["struct context *gl = current_context;",
             f"if (!gl) {{ {host_call(command, f'host.{command.name}')}{leave} }}",
             f'WATCH_ERRORS(gl, "{command.name}");']
    if offered := offer_condition(command):
        start.append(f"if (!require(gl, {offered}, GL_INVALID_OPERATION)){leave or ' return 0;'}")
    if conditions := es_conditions(command):
        start.append(f"if (gl->embedded && !({' && '.join(conditions)})){leave or ' return 0;'}")
    if not matches(api.KEEP_HOST_READY, command):
        start.append("gl->last_draw.variant = NULL;")
    if kind := api.LABELS_DELETED.get(command.name):
        start.append(f"forget_labels({arguments(command, 'gl', kind)});")
    return entry(command, start + lines + forget_settings(command))


def saved_call(command: Command, lines: list[str]) -> str:
    """A struct for the arguments, and a command_function that has them as `saved`."""
    members = "".join(f" {p.type} {p.name};" for p in command.parameters) or " char none;"
    start = [f"const struct saved_{command.name} *saved = arguments;", "(void)gl, (void)saved;"]
    lines = lines + forget_settings(command)
    return f"struct saved_{command.name} {{{members} }};\n" + function(
        f"void run_{command.name}(struct context *gl, const void *arguments)", start + lines)


def save_arguments(command: Command) -> str:
    return f"struct saved_{command.name} saved = {{{arguments(command) or 0}}};"


def passed_entry(command: Command) -> str:
    condition = f"admit_host_command(gl, {int(is_listed(command))})"
    return context_entry(command, [guarded_call(command, condition, adapted_call(command))])


def hooked_entry(command: Command, hook: str) -> str:
    run = f"{adapted_call(command, 'saved->')};"
    facts = "".join(f", .facts.{p.name} = {p.name}" for p in command.parameters
                    if p.name in api.CALL_FACTS.get(hook, []))
    call = f"&(struct host_call){{.run = run_{command.name}, .arguments = &saved{facts}}}"
    return saved_call(command, [run]) + context_entry(command, [
        save_arguments(command),
        f"call_through_hook(gl, {hook}, {call}, {int(is_listed(command))});"])


def array_size(array: Parameter) -> str:
    if array.length == "COMPSIZE(pname)":
        return f"parameter_count(pname), sizeof *{array.name}"
    shape = re.fullmatch(r"(\w+)(\*\d+)?", array.length or "")
    if not shape:
        raise ValueError(f"cannot record an array of length {array.length}")
    return f"{shape[1]}, sizeof *{array.name}{shape[2] or ''}"


def recorded_entry(command: Command) -> str:
    array = next((p for p in command.parameters if p.is_pointer), None)
    replayed = [f"({p.type})(saved + 1)" if p is array else f"saved->{p.name}"
                for p in command.parameters]
    run = f"if (outside_primitive(gl)) layer_{command.name}({', '.join(['gl', *replayed])});"
    data = f"{array.name}, {array_size(array)}" if array else "NULL, 0, 0"
    return saved_call(command, [run]) + context_entry(command, [
        "if (is_recording(gl)) {",
        f"   {save_arguments(command)}",
        f"   list_record(gl, run_{command.name}, &saved, sizeof saved, {data});",
        "}",
        f"if (is_executing(gl) && outside_primitive(gl)) "
        f"layer_{command.name}({arguments(command, 'gl')});"])


def defined_entry(command: Command) -> str:
    self_recording = matches(api.SELF_RECORDING, command)
    if is_listed(command) and not self_recording:
        return recorded_entry(command)
    condition = "true" if self_recording else "admit_unlisted_command(gl)"
    call = f"layer_{command.name}({arguments(command, 'gl')})"
    return context_entry(command, [guarded_call(command, condition, call)])


def four_floats(command: Command, form: re.Match[str], scaled: bool) -> str:
    given = [p for p in command.parameters if p.name not in ("target", "index")]
    values = [p.name for p in given]
    if form["vector"]:
        values = [f"{p.name}[{i}]" for p in given for i in range(int(p.length or form["count"]))]
    if (scaled or form["scaled"]) and form["type"] not in ("f", "d"):
        values = [f"scale_{form['type']}({value})" for value in values]
    return ", ".join(values + ["0", "0", "0", "1"][len(values):])


def converted_entry(command: Command, form: re.Match[str]) -> str:
    family = form["family"]
    if family in api.FLOAT_FORMS:
        return entry(command,
                     [f"entry_{api.FLOAT_FORMS[family]}({four_floats(command, form, False)});"])
    attribute, scaled = api.VERTEX_FAMILIES[family]
    # The host keeps the conventional attributes; the layer keeps the generic ones.
    attribute = attribute.format(count=form["count"])
    direct = "!gl"
    if family != "VertexAttrib":
        direct += f" || !(takes_vertices(gl) || is_watched(&gl->aliases, {attribute}))"
    return entry(command, [
        "struct context *gl = current_context;",
        host_call(command, direct),
        f"else vertex_command(gl, {attribute}, {four_floats(command, form, scaled)});"])


def hook_of(command: Command) -> Optional[str]:
    return next((hook for hook, names in api.HOOKS.items() if matches(names, command)), None)


def entry_for(command: Command) -> str:
    if "layer" in command.definitions:
        return defined_entry(command)
    if form := FAMILY.fullmatch(command.name):
        return converted_entry(command, form)
    if hook := hook_of(command):
        return hooked_entry(command, hook)
    return passed_entry(command)
