"""Small office files, built as their formats' specifications say."""

import io
import struct
import zlib
from zipfile import ZIP_DEFLATED, ZipFile

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from syhwp._crypt import section_key

from tests.support.documents import read_document
from tools.document.model import SourceFile
from tools.readers.registry import read_content

NONE, END = 0xFFFFFFFF, 0xFFFFFFFE
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def texts_of(name, content):
    """Each section's text under its path."""
    document = read_document(SourceFile(name, content.encode() if isinstance(content, str) else content))
    return {" > ".join(section.path): section.text for section in document.sections}


def warnings_of(name, content):
    return read_content(SourceFile(name, content.encode() if isinstance(content, str) else content)).warnings


def zipped(members):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def docx(body, **parts):
    relation = '<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/></Relationships>'
    parts["document"] = f"<w:body>{body}</w:body>"
    xml = {f"word/{name}.xml": f"<w:{name} {WORD}>{part}</w:{name}>" for name, part in parts.items()}
    return zipped({"_rels/.rels": relation, **xml})


def hwpx(body, header="", others=()):
    parts = {"Contents/header.xml": f"<head>{header}</head>", "Contents/section0.xml": f'<sec xmlns="x">{body}</sec>'}
    return zipped(parts | dict(others))


def record(tag, level, data):
    return struct.pack("<I", tag | level << 10 | len(data) << 20) + data


def hwp(body, info=b"", flags=1):
    """`flags` are the header's: 1 compressed, 2 with a password, 4 for distribution."""
    info, body = (zlib.compress(stream, wbits=-15) for stream in (record(17, 0, b"") + info, body))
    if flags & 4:
        key = bytes(range(256))
        encryptor = Cipher(algorithms.AES(section_key(key)), modes.ECB()).encryptor()
        body = record(28, 0, key) + encryptor.update(body + bytes(-len(body) % 16))
    header = b"HWP Document File".ljust(36, b"\0") + struct.pack("<I", flags)
    entries = [
        _entry("Root Entry", 5, child=1),
        _entry("FileHeader", 2, right=2, start=3),
        _entry("DocInfo", 2, right=3, start=11),
        _entry("ViewText" if flags & 4 else "BodyText", 1, child=4),
        _entry("Section0", 2, start=19),
    ]
    chains = [0xFFFFFFFD, 2, END, *(END if sector % 8 == 2 else sector + 1 for sector in range(3, 27))]
    start = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H10x9I", 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, END, 0, END, 0, 0)  # fmt: skip
    tables = start.ljust(512, b"\xff") + struct.pack("<27I", *chains).ljust(512, b"\xff")
    return tables + b"".join(entries).ljust(1024, b"\0") + b"".join(s.ljust(4096, b"\0") for s in (header, info, body))


def _entry(name, kind, right=NONE, child=NONE, start=END):
    """Of an OLE directory. A stream of 4,096 bytes is the least that needs no table of short sectors."""
    fields = (name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, NONE, right, child, start, 4096 * (kind == 2))
    return struct.pack("<64sHBB3I36xIQ", *fields)
