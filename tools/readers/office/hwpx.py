"""HWPX, the XML format of the Hangul word processor."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from tools.document.blocks import Block, Content
from tools.document.model import SourceFile
from tools.readers.office.containers import locked, open_package, read_part, reporting_damage
from tools.readers.office.counters import Level, numeral
from tools.readers.office.grids import MarkupCell, grid_blocks
from tools.readers.office.hangul import SERIES, UNITS_IN_A_POINT, Head, Shapes, equation, overlapped
from tools.readers.office.outline import content_of
from tools.readers.office.paragraphs import with_mark
from tools.readers.omissions import Look

CHARACTERS = {"tab": " ", "lineBreak": "\n", "nbSpace": " ", "fwSpace": " ", "hyphen": "-"}
NOT_SHOWN = ("header", "footer", "hiddenComment", "fieldBegin", "linesegarray")  # a memo's text is in its fieldBegin
MANIFEST = "META-INF/manifest.xml"
_SECTION = re.compile(r"Contents/section(\d+)\.xml")


def read_hwpx(file: SourceFile) -> Content:
    with reporting_damage(file.name, "a Hangul document"), open_package(file) as package:
        if MANIFEST in package.namelist() and read_part(package, MANIFEST).find(".//encryption-data") is not None:
            raise locked(file.name)
        reader = _Reader(_shapes(read_part(package, "Contents/header.xml")))
        blocks = [block for name in _sections(package) for block in reader.blocks(read_part(package, name))]
    return content_of(file.name, blocks, reader.shapes.omissions)


def _sections(package: ZipFile) -> list[str]:
    numbered = {int(match[1]): match[0] for match in map(_SECTION.fullmatch, package.namelist()) if match}
    return [numbered[number] for number in sorted(numbered)]


def _shapes(header: Element) -> Shapes:
    def level(head: Element) -> Level:
        return Level(head.text or "", SERIES.get(head.get("numFormat", ""), "1"), max(1, _number(head, "start")))

    return Shapes(
        looks={_number(shape, "id"): _look(shape) for shape in header.iter("charPr")},
        heads={
            _number(shape, "id"): Head(head.get("type", "NONE"), _number(head, "idRef"), _number(head, "level"))
            for shape in header.iter("paraPr")
            for head in shape.iter("heading")
        },
        numberings={
            _number(each, "id"): {_number(head, "level") - 1: level(head) for head in each.iter("paraHead")}
            for each in header.iter("numbering")
        },
    )


def _look(shape: Element) -> Look:
    # Hangul writes "3D" on text that has no line through it.
    if any(not line.get("shape", "NONE").endswith(("NONE", "3D")) for line in shape.iter("strikeout")):
        return "struck"
    return "plain" if shape.find("supscript") is None else "raised"


def _number(element: Element | None, attribute: str) -> int:
    return 0 if element is None else int(element.get(attribute) or 0)


class _Reader:
    def __init__(self, shapes: Shapes) -> None:
        self.shapes = shapes
        self.is_deleted = False  # by a tracked change, which may run over paragraphs

    def blocks(self, parent: Element) -> list[Block]:
        blocks: list[Block] = []
        for element in parent:
            if element.tag == "p":
                anchored: list[Block] = []
                text = "".join(self._texts(element, 0, anchored))
                blocks += [*self.shapes.paragraph(text, _number(element, "paraPrIDRef")), *anchored]
            else:
                blocks += self.blocks(element)
        return blocks

    def _texts(self, parent: Element, shape: int, anchored: list[Block]) -> Iterator[str]:
        """The text of a paragraph's runs. Its tables, text boxes and notes are added to `anchored`."""
        for element in parent:
            if element.tag == "t":
                yield from self._characters(element, shape)
            elif element.tag == "tbl":
                anchored += self._table(element)
            elif element.tag == "subList":
                anchored += self.blocks(element)
            elif element.tag in ("footNote", "endNote"):
                yield (mark := self.shapes.next_note_mark())
                anchored += with_mark(mark, self.blocks(element))
            elif element.tag == "switch":  # its branches are one thing, for newer and older programs
                yield from self._texts(element[-1], shape, anchored)
            elif element.tag not in NOT_SHOWN:
                yield self._object(element)
                yield from self._texts(element, _number(element, "charPrIDRef") or shape, anchored)

    def _characters(self, text: Element, shape: int) -> Iterator[str]:
        yield self._shown(text.text, shape)
        for mark in text:
            if mark.tag in ("deleteBegin", "deleteEnd"):
                self.is_deleted = mark.tag == "deleteBegin"
            yield CHARACTERS.get(mark.tag, "") + self._shown(mark.tail, shape)

    def _shown(self, text: str | None, shape: int) -> str:
        if self.is_deleted:
            return self.shapes.omissions.shown(text or "", "struck")
        return self.shapes.shown(text or "", shape)

    def _object(self, element: Element) -> str:
        """The text that an object stands for in its line."""
        match element.tag:
            case "secPr":
                self.shapes.outline = _number(element, "outlineShapeIDRef")
            case "pic":
                self.shapes.omissions.add_picture(_number(element.find("sz"), "width") / UNITS_IN_A_POINT)
            case "script":
                return f" {equation(element.text or '')} "
            case "compose":
                return overlapped(element.get("composeText", ""))
            case "mainText":
                return element.text or ""
            case "checkBtn" | "radioBtn":
                return f"{'☑' if element.get('value') == 'CHECKED' else '☐'} {element.get('caption', '')} "
            case "autoNum" if element.get("numType") in ("TABLE", "PICTURE", "EQUATION"):
                return numeral(_number(element, "num"), "1")
        return ""

    def _table(self, table: Element) -> list[Block]:
        caption = [block for each in table.iterfind("caption") for block in self.blocks(each)]
        return [*caption, *grid_blocks([self._cell(cell) for cell in table.iterfind("tr/tc")])]

    def _cell(self, cell: Element) -> MarkupCell:
        address, span = cell.find("cellAddr"), cell.find("cellSpan")
        return MarkupCell(
            _number(address, "rowAddr"),
            _number(address, "colAddr"),
            self.blocks(cell),
            _number(span, "rowSpan") or 1,
            _number(span, "colSpan") or 1,
        )
