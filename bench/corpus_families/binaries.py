"""Find the shaders that are compiled into a program or library."""

import re
import struct

from .packages import decode


def shader_strings(binary: bytes) -> list[str]:
    return [decode(text) for text in re.findall(rb"[\t\n\r -~]{60,}", binary)
            if b"gl_Frag" in text or b"gl_Position" in text]


def pick(strings: list[str], words: str) -> str:
    """The shortest of the strings that has all the words."""
    return min((text for text in strings if all(word in text for word in words.split())), key=len)


def joined_array(elf: bytes, first_words: bytes) -> str:
    """A null-terminated array of C strings, in a position-independent 64-bit ELF file.

    The linker has merged equal strings, so only the relocations tell their order.
    """
    table, size, count = struct.unpack_from("<40xQ10xHH", elf)
    pointers: dict[int, int] = {}
    for header in range(table, table + size * count, size):
        kind, start, length = struct.unpack_from("<4xI16xQQ", elf, header)
        if kind == 4:  # SHT_RELA
            for slot, target in struct.iter_unpack("<Q8xq", elf[start:start + length]):
                pointers[slot] = target
    first = elf.index(first_words)
    slot = next(slot for slot, target in pointers.items() if target == first)
    text = b""
    while slot in pointers:
        text += elf[pointers[slot]:elf.index(0, pointers[slot])]
        slot += 8
    return decode(text)
