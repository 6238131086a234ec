"""The ZIP and OLE containers that office files come in, and the one-line reasons why one cannot be opened."""

import io
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from tools.core.errors import InputError
from tools.document.model import SourceFile

OLE_START, ZIP_START = b"\xd0\xcf\x11\xe0", b"PK"
LARGEST_MARKUP = 128 * 2**20  # bytes of one document once unpacked, without its pictures
# What the parsers raise, ours among them, when a file is not as its format says.
DAMAGE = (
    BadZipFile, zlib.error, struct.error, SyntaxError, ValueError, LookupError, TypeError, ArithmeticError, OSError,
    EOFError, RuntimeError,
)  # fmt: skip


@contextmanager
def reporting_damage(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise InputError(
            f"{name} is damaged, under DRM or not {kind}. Open it in the program that made it, and save a plain copy.",
            code="file_damaged",
        ) from error


def locked(name: str) -> InputError:
    return InputError(f"{name} is locked with a password or DRM. Save a copy without the lock.", code="file_locked")


def too_large(name: str) -> InputError:
    return InputError(
        f"{name} unpacks to over {LARGEST_MARKUP // 2**20} MB of text. Split it into several files.", code="file_large"
    )


def open_package(file: SourceFile) -> ZipFile:
    """Open a document that is a ZIP of XML parts, unless it is locked or would unpack to too much."""
    if file.content.startswith(OLE_START):  # as Office wraps what it encrypts, and as it saved before 2007
        if "EncryptedPackage".encode("utf-16-le") in file.content:
            raise locked(file.name)
        raise InputError(f"{file.name} is in an older format than its ending says. Open it and save it again.")
    package = ZipFile(io.BytesIO(file.content))
    if sum(part.file_size for part in package.infolist() if part.filename.endswith(("xml", "rels"))) > LARGEST_MARKUP:
        raise too_large(file.name)
    return package


def unpacked(archive: ZipFile, member: ZipInfo) -> bytes:
    """Unpack no more than the size that the archive declares, which is what limits are checked against."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile puts no bound on the other methods
        raise BadZipFile("an unusual compression method")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def read_part(package: ZipFile, name: str) -> Element:
    """Parse an XML part. Tags and attributes lose their namespaces, which differ between versions of a format."""
    root = ElementTree.fromstring(unpacked(package, package.getinfo(name)))
    local = _LocalNames()
    for element in root.iter():
        element.tag = local[element.tag]
        if element.keys():
            element.attrib = {local[key]: value for key, value in element.items()}
    return root


class _LocalNames(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return self.setdefault(name, name.rpartition("}")[2])
