"""Read files out of Debian and npm packages, without installing or running them."""

import fnmatch
import io
import subprocess
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath


def output(*command: str, folder: str) -> bytes:
    result = subprocess.run(command, cwd=folder, capture_output=True)
    if result.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{result.stderr.decode()}")
    return result.stdout


def decode(data: bytes) -> str:
    return data.decode(errors="replace").replace("\r\n", "\n").removeprefix("\ufeff")


@dataclass
class Files:
    """An archive's files. A pattern matches the end of a path, and its * matches slashes too."""

    contents: dict[str, bytes]

    def paths(self, pattern: str) -> list[PurePosixPath]:
        return list(map(PurePosixPath, sorted(fnmatch.filter(self.contents, f"*/{pattern}"))))

    def data(self, pattern: str | PurePosixPath) -> bytes:
        [path] = [pattern] if isinstance(pattern, PurePosixPath) else self.paths(pattern)
        return self.contents[str(path)]

    def text(self, pattern: str | PurePosixPath) -> str:
        return decode(self.data(pattern))

    def unzip(self, pattern: str) -> "Files":
        with zipfile.ZipFile(io.BytesIO(self.data(pattern))) as archive:
            return Files({f"/{name}": archive.read(name) for name in archive.namelist()})


def untar(data: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return Files({f"/{PurePosixPath(member.name)}": file.read() for member in archive
                      if member.isfile() and (file := archive.extractfile(member))})


@dataclass(frozen=True)
class Debian:
    name: str
    version: str  # upstream's alone, because a security update withdraws the revision before it

    def download(self) -> Files:
        with tempfile.TemporaryDirectory() as folder:
            output("apt-get", "download", f"{self.name}={self.version}*", folder=folder)
            [package] = Path(folder).glob("*.deb")
            return untar(output("dpkg-deb", "--fsys-tarfile", package.name, folder=folder))


@dataclass(frozen=True)
class Npm:
    name: str
    version: str

    def download(self) -> Files:
        with tempfile.TemporaryDirectory() as folder:
            output("npm", "pack", "--ignore-scripts", f"{self.name}@{self.version}", folder=folder)
            [package] = Path(folder).glob("*.tgz")
            return untar(package.read_bytes())


def download(*packages: Debian | Npm) -> Files:
    return Files({path: data for package in packages
                  for path, data in package.download().contents.items()})
