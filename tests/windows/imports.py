"""What a 32-bit program or DLL needs, and Windows XP lacks."""

import re
import subprocess
from pathlib import Path

XP_VERSION = (5, 1)


def read_exports() -> set[tuple[str, str]]:
    text = re.sub("#.*", "", Path(__file__).with_name("xp.txt").read_text())
    return {(library, name) for library, names in re.findall(r"^(\S+)\n((?: .*\n)+)", text, re.M)
            for name in names.split()}


def beyond_xp(path: Path) -> list[str]:
    headers = subprocess.check_output(["i686-w64-mingw32-objdump", "-p", path], text=True)
    imports = {(library.lower(), name)
               for library, rows in re.findall(r"DLL Name: (.+)\n.*\n((?:\t.*\n)*)", headers)
               for name in re.findall(r"^\t\w+\s+\w+\s+(\S+)", rows, re.M)}
    faults = [f"{name} of {library}" for library, name in sorted(imports - read_exports())]
    version = tuple(map(int, re.findall(r"^M\w+SubsystemVersion\s+(\d+)", headers, re.M)))
    if not imports or not version or version > XP_VERSION:
        faults.append(f"subsystem {version}, with {len(imports)} imports")
    return faults
