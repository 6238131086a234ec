"""Where a PDF comes from. A name given by a remote caller goes through `find_pdf`, never `read_file`."""

import unicodedata
from pathlib import Path

from tools.core.errors import InputError, NotFoundError
from tools.core.settings import get_settings
from tools.document.model import SourceFile
from tools.readers.pdf.reader import check_size


def read_file(path: Path) -> SourceFile:
    # A name that is not valid UTF-8 could not be written to JSON.
    name = unicodedata.normalize("NFC", path.name.encode(errors="replace").decode())
    try:
        check_size(path.stat().st_size, name=name)
        return SourceFile(name, path.read_bytes(), origin=str(path.resolve()))
    except OSError as error:
        raise InputError(
            f"Cannot read {name or path}: {error.strerror}. Give the path of a PDF or another document."
        ) from error


def find_pdf(doc_id: str, *, collection: str) -> SourceFile:
    """The stored document of that name, or else the PDF under GAKJU_DOCS_DIR."""
    from tools.store.documents import find_document, load_original

    path = find_in_docs_dir(doc_id)
    try:
        stored = find_document(doc_id, collection=collection)
    except NotFoundError as error:
        if path is None:
            raise NotFoundError(f"{error} A PDF under GAKJU_DOCS_DIR may be named too.") from None
        return read_file(path)
    # The folder has the newest form of a document that was stored from it.
    return read_file(path) if path and stored.origin == str(path) else load_original(stored)


def find_in_docs_dir(name: str) -> Path | None:
    """The PDF of that name under GAKJU_DOCS_DIR. A name that leads outside it, by `..` or a link, is not found."""
    folder = get_settings().gakju_docs_dir
    if folder is None or Path(name).is_absolute() or ".." in Path(name).parts:
        return None
    # Files from a Mac have their Korean names decomposed.
    spellings = (name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name))
    for candidate in (spelling + ending for spelling in spellings for ending in ("", ".pdf", ".PDF")):
        try:
            path = (folder / candidate).resolve()
            if path.is_relative_to(folder.resolve()) and path.suffix.lower() == ".pdf" and path.is_file():
                return path
        except (OSError, RuntimeError, ValueError):  # too long, a loop of links, a NUL: no file has such a name
            continue
    return None
