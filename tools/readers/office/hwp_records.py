"""The streams of an HWP 5 file, as trees of records."""

import io
import re
import struct
import zlib
from dataclasses import dataclass, field
from typing import Any

from olefile import OleFileIO
from syhwp import SyhwpError
from syhwp._hwp5 import _open_distributed
from syhwp._records import iter_records

from tools.core.errors import InputError
from tools.document.model import SourceFile
from tools.readers.office.containers import LARGEST_MARKUP, locked, too_large

SIGNATURE = b"HWP Document File"
COMPRESSED, PASSWORD, DISTRIBUTED, DRM, CERTIFICATE, CERTIFICATE_DRM, TRACKED = (
    1 << bit for bit in (0, 1, 2, 4, 8, 10, 14)
)
MOST_RECORDS = 3_000_000  # a rule book of 5,000 articles has a tenth of that


@dataclass(slots=True)
class Record:
    tag: int
    data: bytes
    children: list["Record"] = field(default_factory=list)

    def numbers(self, layout: str, offset: int = 0) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self.data, offset)

    def string(self, offset: int) -> str:
        """The text at `offset`, which starts with its length."""
        (length,) = self.numbers("H", offset)
        return self.data[offset + 2 : offset + 2 + 2 * length].decode("utf-16-le", "ignore")

    def all(self, tag: int) -> list["Record"]:
        return [child for child in self.children if child.tag == tag]


@dataclass(frozen=True, slots=True)
class HwpFile:
    shapes: Record
    sections: list[Record]
    tracks_changes: bool


def open_hwp(file: SourceFile) -> HwpFile:
    """A file for distribution (배포용) has its text in other streams, under a key that it carries."""
    if file.content.startswith(SIGNATURE):
        raise InputError(f"{file.name} is in the format of Hangul 97 or earlier. Open it and save it as HWPX.")
    with OleFileIO(io.BytesIO(file.content)) as ole:
        header = ole.openstream("FileHeader").read()
        (flags,) = struct.unpack_from("<I", header, 36)
        if flags & (PASSWORD | DRM | CERTIFICATE | CERTIFICATE_DRM):
            raise locked(file.name)
        section = re.compile(rf"{'ViewText' if flags & DISTRIBUTED else 'BodyText'}/Section(\d+)", re.IGNORECASE)
        names = {int(match[1]): match[0] for path in ole.listdir() if (match := section.fullmatch("/".join(path)))}
        info, *bodies = (ole.openstream(name).read() for name in ("DocInfo", *(names[n] for n in sorted(names))))
    try:
        streams = [info, *(map(_open_distributed, bodies) if flags & DISTRIBUTED else bodies)]
    except SyhwpError as error:
        raise ValueError(error) from error
    shapes, *sections = _trees(_inflated(streams, file.name) if flags & COMPRESSED else streams, file.name)
    return HwpFile(shapes, sections, bool(flags & TRACKED))


def _inflated(streams: list[bytes], name: str) -> list[bytes]:
    inflated, room = [], LARGEST_MARKUP
    for stream in streams:
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        inflated.append(inflater.decompress(stream, room + 1))
        room -= len(inflated[-1])
        if room < 0:
            raise too_large(name)
        if not inflater.eof:
            raise EOFError("a stream is cut short")
    return inflated


def _trees(streams: list[bytes], name: str) -> list[Record]:
    roots, count = [], 0
    for stream in streams:
        lineage = [Record(0, b"")]
        for tag, level, data in iter_records(stream):
            if (count := count + 1) > MOST_RECORDS:
                raise too_large(name)
            del lineage[level + 1 :]
            lineage[-1].children.append(record := Record(tag, data))
            lineage.append(record)
        roots.append(lineage[0])
    return roots
