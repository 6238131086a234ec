"""Paths to the files that they stand for."""

import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from tools.core.errors import InputError
from tools.document.model import SourceFile
from tools.readers.pdf.reader import check_size
from tools.readers.registry import PAGED_ENDINGS, ending_of
from tools.text.plain_text import clean_text, decode_text

JUNK_NAMES = {"thumbs.db", "desktop.ini", "icon\r", "__macosx", "__pycache__", "node_modules", "$recycle.bin"}
JUNK_STARTS = (".", "~$")  # hidden files, and the locks that Office leaves
JUNK_ENDS = ("~", ".tmp", ".bak", ".swp", ".lnk", ".crdownload", ".part")
LARGEST_FILE = 500 * 2**20  # bytes; PostgreSQL must take the original as one value
LONGEST_NAME = 255


@dataclass(frozen=True, slots=True)
class FoundFile:
    path: Path
    in_folder: bool = False

    @property
    def name(self) -> str:
        """The name as text. An archive made on Korean Windows unpacks into CP949 names, which do not print."""
        if self.path.name.isprintable():
            return clean_text(self.path.name)
        try:
            return decode_text(os.fsencode(self.path.name), "")
        except InputError:
            return _printable(self.path.name)

    def read(self) -> SourceFile:
        try:
            found = self.path.stat()
            if stat.S_ISDIR(found.st_mode):
                os.scandir(self.path).close()
                raise InputError(f"{_printable(self.path)} holds no files. Give a folder that has documents in it.")
            if ending_of(self.name) in PAGED_ENDINGS:
                check_size(found.st_size, name=self.name)
            if not stat.S_ISREG(found.st_mode):
                raise InputError(f"{self.name} is a pipe or a device. Save its content as a file.")
            if found.st_size > LARGEST_FILE:
                raise InputError(
                    f"{self.name} is over {LARGEST_FILE // 2**20} MB. Split it into several files.", code="file_large"
                )
            return SourceFile(self.name, self.path.read_bytes(), _printable(self.path.resolve()))
        except OSError as error:
            raise InputError(f"Cannot read {_printable(self.path)}: {error.strerror}. Check the path.") from None


def find_files(paths: Iterable[str | os.PathLike[str]]) -> list[FoundFile]:
    """Each file once. A path that cannot be read, or a folder with no files, is kept so that `read` says why."""
    found: dict[str, FoundFile] = {}
    for path in map(Path, paths):
        inside = [FoundFile(file, in_folder=True) for file in _walk(path, set())] if _is_folder(path) else []
        for file in inside or [FoundFile(path)]:
            found.setdefault(os.path.realpath(file.path), file)
    return list(found.values())


def plain_name(name: str) -> str:
    """A file's name as it is stored: without the folder that some browsers send, and on one line."""
    base = clean_text(name).replace("\\", "/").rpartition("/")[2]
    base = "".join(character if character.isprintable() else " " for character in base).strip()
    if not PurePosixPath(base).stem.strip(". ") or len(base) > LONGEST_NAME:
        raise InputError(
            f"{base[:40]!r} cannot name a document. Rename the file, in at most {LONGEST_NAME} characters.",
            code="file_name",
        )
    return base


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    """Links are followed, each folder once."""
    if folder.resolve() in visited:
        return
    visited.add(folder.resolve())
    try:
        entries = sorted(entry for entry in folder.iterdir() if not is_junk(entry.name))
    except OSError:
        yield folder
        return
    for entry in entries:
        yield from _walk(entry, visited) if _is_folder(entry) else [entry]


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def is_junk(name: str) -> bool:
    return name.lower() in JUNK_NAMES or name.startswith(JUNK_STARTS) or name.lower().endswith(JUNK_ENDS)


def _printable(path: Path | str) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")
