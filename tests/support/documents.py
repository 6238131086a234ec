"""Files as documents, with no database."""

from types import SimpleNamespace

from tools.readers.pdf.blocks import read_by_layout
from tools.readers.registry import read_content
from tools.structure.document import build_document
from tools.structure.tree.sections import build_tree


def read_document(file, **options):
    return build_document(read_content(file, **options))


def parse_pdf(content, *, name):
    """What was read of the PDF, with its `sections`."""
    read = read_by_layout(content, name=name)
    return SimpleNamespace(**{name: getattr(read, name) for name in read.__slots__}, sections=build_tree(read).sections)
