"""A ZIP archive to the files in it. They are unpacked in memory, one at a time, so no name in it reaches the disk."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

from tools.core.errors import InputError, NotADocumentError
from tools.document.model import SourceFile
from tools.readers.files import LARGEST_FILE, is_junk
from tools.readers.office.containers import locked, reporting_damage, unpacked
from tools.readers.registry import ARCHIVE_ENDING, ending_of
from tools.text.plain_text import clean_text, decode_text

MOST_FILES = 1_000
LARGEST_UNPACKED = 2**30  # bytes, with those of the archives inside it
DEEPEST = 2  # an archive in an archive
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # flags of a member


@dataclass(frozen=True, slots=True)
class PackedFile:
    """`path` leads from the outermost archive's name to the file. `origin` does from that archive's own origin."""

    path: str
    origin: str | None
    archive: ZipFile = field(repr=False)
    member: ZipInfo = field(repr=False)
    in_folder: bool = True

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    def read(self) -> SourceFile:
        ending_of(self.name)
        if self.member.flag_bits & ENCRYPTED:
            raise locked(self.path)
        if self.member.file_size > LARGEST_FILE:
            raise InputError(
                f"{self.path} is over {LARGEST_FILE // 2**20} MB. Split it into several files.", code="file_large"
            )
        with reporting_damage(self.path, "packed in the usual way"):
            return SourceFile(self.name, unpacked(self.archive, self.member), self.origin)


def is_archive(name: str) -> bool:
    return name.lower().endswith(ARCHIVE_ENDING)


def files_in(file: SourceFile) -> list[PackedFile]:
    """List an archive's files, and those of the archives in it. One that passes a limit is refused whole."""
    files = list(_Listing(file.name).files(file.content, file.name, file.origin, depth=1))
    if not files:
        raise NotADocumentError(f"{file.name} holds no files.")
    return files


@dataclass(slots=True)
class _Listing:
    name: str
    count: int = 0
    size: int = 0

    def files(self, content: bytes, path: str, origin: str | None, depth: int) -> Iterator[PackedFile]:
        if depth > DEEPEST:
            raise InputError(
                f"{path} is an archive {depth} deep. Unpack {self.name}, and ingest the folder.", code="archive_large"
            )
        with reporting_damage(path, "a ZIP archive"):
            archive = ZipFile(io.BytesIO(content))
        members = [
            PackedFile(f"{path}/{name}", origin and f"{origin}/{name}", archive, member)
            for name, member in _named_members(archive, path)
        ]
        self._count(members)
        for packed in members:
            if is_archive(packed.name):
                yield from self.files(packed.read().content, packed.path, packed.origin, depth + 1)
            else:
                yield packed

    def _count(self, members: list[PackedFile]) -> None:
        self.count += len(members)
        self.size += sum(packed.member.file_size for packed in members)
        if self.count > MOST_FILES or self.size > LARGEST_UNPACKED:
            excess = f"{MOST_FILES:,} files" if self.count > MOST_FILES else f"{LARGEST_UNPACKED // 2**30} GB"
            raise InputError(
                f"{self.name} unpacks to over {excess}. Unpack it, and ingest the folder.", code="archive_large"
            )


def _named_members(archive: ZipFile, path: str) -> Iterator[tuple[str, ZipInfo]]:
    """Korean Windows writes names in CP949 and a Mac in UTF-8, and neither says so. They are decoded as one text."""
    members = archive.infolist()
    unmarked = [member for member in members if not member.flag_bits & UTF8_NAME]
    raw = b"\n".join(b" ".join(member.filename.encode("cp437").splitlines()) for member in unmarked)
    decoded = dict(zip(unmarked, decode_text(raw, f"The list of files in {path}").split("\n"), strict=False))
    for member in members:
        name = clean_text(decoded.get(member, member.filename)).replace("\\", "/")
        if not name.endswith("/") and not any(is_junk(part) for part in name.split("/") if part.strip(".")):
            yield name, member
