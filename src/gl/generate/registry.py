"""Reads the commands of an API from Khronos's gl.xml."""

import re
import xml.etree.ElementTree as ET
from dataclasses import dataclass, field
from typing import Container, Iterable, Iterator, Optional


@dataclass(frozen=True)
class Parameter:
    type: str
    name: str
    length: Optional[str]  # of the array that it points to, as gl.xml spells it

    @property
    def is_pointer(self) -> bool:
        return "*" in self.type


@dataclass(frozen=True)
class Provider:
    """A name for a command, and the version (as 15 for 1.5) or the extension that brings it."""

    name: str
    version: int = 0
    extension: Optional[str] = None
    embedded: bool = False  # these are of OpenGL ES


@dataclass
class Command:
    name: str
    result: str
    parameters: list[Parameter]
    providers: list[Provider] = field(default_factory=list)
    definitions: set[str] = field(default_factory=set)  # such as "layer" for layer_glName


@dataclass(frozen=True)
class Api:
    name: str  # "gl" or "gles2"
    version: int
    extensions: list[str]
    own_commands: dict[str, list[str]]  # by extension, in place of those in gl.xml


def _declaration(element: ET.Element) -> tuple[str, str]:
    name = element.findtext("name", "")
    return "".join(element.itertext()).removesuffix(name).strip(), name


def _command(element: ET.Element) -> Command:
    result, name = _declaration(element[0])
    parameters = [Parameter(*_declaration(p), p.get("len")) for p in element.iterfind("param")]
    return Command(name, result, parameters)


def _required(root: ET.Element, api: Api, kind: str) -> Iterator[Provider]:
    """The names of the API's commands, or of its enums."""
    def names(element: ET.Element) -> Iterator[str]:
        for requirement in element.iterfind("require"):
            if requirement.get("api", api.name) == api.name:
                yield from (item.attrib["name"] for item in requirement.iterfind(kind))

    embedded = api.name != "gl"
    for feature in root.iterfind(f"feature[@api='{api.name}']"):
        number = int(feature.attrib["number"].replace(".", ""))
        if number <= api.version:
            yield from (Provider(name, number, None, embedded) for name in names(feature))
    by_name = {element.get("name"): element for element in root.iterfind("extensions/extension")}
    for extension in api.extensions:
        if kind == "command" and extension in api.own_commands:
            yield from (Provider(n, 0, extension, embedded) for n in api.own_commands[extension])
        elif extension in by_name:
            yield from (Provider(n, 0, extension, embedded) for n in names(by_name[extension]))


def read_commands(
    root: ET.Element, apis: Iterable[Api], apart: Container[str], more_aliases: dict[str, str]
) -> list[Command]:
    """Aliases are folded into one command, but for the names in `apart`."""
    elements = {e.findtext("proto/name", ""): e for e in root.iterfind("commands/command")}
    commands: dict[str, Command] = {}
    for provider in (p for api in apis for p in _required(root, api, "command")):
        alias = elements[provider.name].find("alias")
        name = provider.name if alias is None or provider.name in apart else alias.attrib["name"]
        name = more_aliases.get(name, name)
        commands.setdefault(name, _command(elements[name])).providers.append(provider)
    return sorted(commands.values(), key=lambda command: command.name)


def machine_type(declared: str) -> str:
    """The plain C type that is passed in the same way."""
    for pattern, plain in [(r"\*|PROC|ptr|GLsync|GLegl|GLvdpau", "intptr_t"), ("64", "int64_t"),
                           ("float|clampf", "float"), ("double|clampd", "double"),
                           ("void", "void")]:
        if re.search(pattern, declared):
            return plain
    return "int"


def _signature(command: Command) -> list[str]:
    return [machine_type(text) for text in [command.result, *(p.type for p in command.parameters)]]


def read_other_names(root: ET.Element, commands: list[Command],
                     false_aliases: Container[str]) -> tuple[dict[str, str], list[Command]]:
    """Of the names that no provider has: those that are aliases of `commands`, and the rest.

    gl.xml misses many aliases, so a name also is one if only its vendor's suffix differs."""
    known = {name: c for c in commands for name in [c.name, *(p.name for p in c.providers)]}
    provided = {p.name for command in commands for p in command.providers}
    aliases, rest = {}, []
    for element in root.iterfind("commands/command"):
        other, alias = _command(element), element.find("alias")
        if other.name in provided:
            continue
        stem = re.sub(r"(\dD)?[A-Z]{2,}$", r"\1", other.name)
        same = known.get(other.name) or known.get(stem if alias is None else alias.attrib["name"])
        if same and other.name not in false_aliases and _signature(same) == _signature(other):
            aliases[other.name] = same.name
        else:
            rest.append(other)
    return aliases, sorted(rest, key=lambda command: command.name)


def read_enums(root: ET.Element, api: Api, others: Iterable[str]) -> dict[int, set[Optional[str]]]:
    """The extensions that have each value, with None for the API itself. A bit is no enum."""
    values = {enum.attrib["name"]: int(enum.attrib["value"], 0)
              for group in root.iterfind("enums") if group.get("type") != "bitmask"
              for enum in group.iterfind("enum") if enum.get("type") != "ull"}
    enums: dict[int, set[Optional[str]]] = {}
    for provider in [*map(Provider, others), *_required(root, api, "enum")]:
        if provider.name in values:
            enums.setdefault(values[provider.name], set()).add(provider.extension)
    return enums
