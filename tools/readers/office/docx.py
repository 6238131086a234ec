"""Word documents. The XML is read here because the converters drop automatic numbers, by which articles are cited."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from tools.document.blocks import Block, Content
from tools.document.model import SourceFile
from tools.readers.office.containers import open_package, read_part, reporting_damage
from tools.readers.office.docx_styles import Styles, is_on, value_of
from tools.readers.office.grids import MarkupCell, grid_blocks
from tools.readers.office.outline import content_of
from tools.readers.office.paragraphs import paragraph_blocks, with_mark
from tools.readers.omissions import Look, Omissions

CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
TICKS = {"F0FE": "☑", "F052": "☑", "F0FC": "✓", "F0A8": "☐", "F06F": "☐", "F0A3": "☐"}  # in the Wingdings fonts
NOT_SHOWN = ("pPr", "rPr", "sdtPr", "moveFrom", "Fallback", "rt")  # a Fallback repeats the Choice before it
NOTES = ("footnote", "endnote")
EMU_IN_A_POINT = 12_700
_WIDTH = re.compile(r"width:(\d+)[\d.]*pt")


def read_docx(file: SourceFile) -> Content:
    with reporting_damage(file.name, "a Word document"), open_package(file) as package:
        relations = read_part(package, "_rels/.rels")
        main = next(
            (each.attrib["Target"] for each in relations if each.attrib["Type"].endswith("/officeDocument")), ""
        )
        document = read_part(package, main.lstrip("/"))
        if document.tag != "document":
            raise ValueError(f"its main part is a {document.tag}")
        reader = _Reader(package)
        blocks = reader.blocks(document)
    return content_of(file.name, blocks, reader.omissions)


class _Reader:
    def __init__(self, package: ZipFile) -> None:
        def part(name: str) -> Element:
            return read_part(package, f"word/{name}.xml") if f"word/{name}.xml" in package.namelist() else Element(name)

        self.omissions = Omissions()
        self.styles = Styles(part("styles"), part("numbering"))
        self.notes = {(kind, note.get("id")): note for kind in NOTES for note in part(f"{kind}s")}
        self.notes_read = 0

    def blocks(self, parent: Element) -> list[Block]:
        blocks: list[Block] = []
        for element in _within(parent, "p", "tbl"):
            blocks += self._paragraph(element) if element.tag == "p" else self._table(element)
        return blocks

    def _paragraph(self, paragraph: Element) -> list[Block]:
        """With its text boxes and notes after it."""
        anchored: list[Block] = []
        text = "".join(self._texts(paragraph, "plain", anchored))
        if not text.strip() and paragraph.find("pPr/rPr/del") is not None:  # it no longer takes a number
            return anchored
        label, level = self.styles.next_label(paragraph), self.styles.level_of(paragraph)
        return [*paragraph_blocks(text, label=label, level=level), *anchored]

    def _texts(self, parent: Element, look: Look, anchored: list[Block]) -> Iterator[str]:
        for element in parent:
            tag = element.tag
            if tag in ("t", "delText"):
                yield self.omissions.shown(element.text or "", look if tag == "t" else "struck")
            elif tag == "r":
                yield from self._texts(element, self.styles.look_of(element), anchored)
            elif tag in NOT_SHOWN or look in ("hidden", "struck"):
                continue
            elif tag in ("footnoteReference", "endnoteReference"):
                yield self._note(tag.removesuffix("Reference"), element.get("id"), anchored)
            elif tag == "txbxContent":
                anchored += self.blocks(element)
            elif tag == "f" and len(element) > 1:  # a fraction, whose parts would run together
                yield "/".join(f"({''.join(self._texts(part, look, anchored))})" for part in element[-2:])
            else:
                self.omissions.add_picture(_picture_width(element))
                yield _character(element)
                yield from self._texts(element, "raised" if tag == "sup" else look, anchored)

    def _note(self, kind: str, note_id: str | None, anchored: list[Block]) -> str:
        """Add the note's text to `anchored`, and return its mark."""
        self.notes_read += 1
        mark = self.omissions.shown(str(self.notes_read), "raised")
        anchored += with_mark(mark, self.blocks(self.notes.pop((kind, note_id), Element(kind))))
        return mark

    def _table(self, table: Element) -> list[Block]:
        cells: list[MarkupCell] = []
        latest: dict[int, int] = {}  # for each column, the position in `cells` of its lowest cell
        for number, row in enumerate(_within(table, "tr")):
            column = int(value_of(row, "trPr/gridBefore") or 0)
            for cell in _within(row, "tc"):
                span, blocks = int(value_of(cell, "tcPr/gridSpan") or 1), self.blocks(cell)
                goes_on = cell.find("tcPr/vMerge") is not None and value_of(cell, "tcPr/vMerge") != "restart"
                if goes_on and column in latest:
                    above = cells[latest[column]]
                    cells[latest[column]] = replace(above, row_span=number - above.row + 1)
                else:
                    latest[column] = len(cells)
                    cells.append(MarkupCell(number, column, blocks, column_span=span))
                column += span
        return grid_blocks(cells)


def _within(parent: Element, *tags: str) -> Iterator[Element]:
    """The children with these tags, also where content controls or tracked changes wrap them."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in NOT_SHOWN:
            yield from _within(child, *tags)


def _character(element: Element) -> str:
    if element.tag == "checkBox":
        state = element.find("checked")
        return "☑" if is_on(element.find("default") if state is None else state) else "☐"
    if element.tag == "sym":
        return TICKS.get(element.get("char", "").upper(), " ")
    return CHARACTERS.get(element.tag, "")


def _picture_width(element: Element) -> float:
    if element.tag == "pic" and (size := element.find("spPr/xfrm/ext")) is not None:
        return int(size.get("cx", 0)) / EMU_IN_A_POINT
    width = _WIDTH.search(element.get("style", "")) if element.find("imagedata") is not None else None
    return int(width[1]) if width else 0
