"""One page to a RawPage: what a reader sees on it, as segments, tables and pictures."""

from collections import Counter
from copy import copy
from dataclasses import replace
from functools import partial

import pymupdf

from tools.readers.pdf.page.character_maps import garbled_words
from tools.readers.pdf.page.characters import IMAGE_BLOCK, VECTOR_BLOCK, RawBlock, RawLine, centre_x, letter_count
from tools.readers.pdf.page.check_boxes import name_symbols, read_drawn_boxes
from tools.readers.pdf.page.drawings import Drawings, has_thick_strokes, sort_drawings, with_exact_strokes
from tools.readers.pdf.page.glyphs import SHARED_PRIVATE_CODE, private_code
from tools.readers.pdf.page.hidden_text import drop_hidden_text, has_ocr_layer, is_frame_of
from tools.readers.pdf.page.line_numbers import without_line_numbers
from tools.readers.pdf.page.ocr import Tesseract, is_noise, recognised_words
from tools.readers.pdf.page.stacks import find_stacks, is_vertical_page, lay_level, tab_walls, vertical_letters
from tools.readers.pdf.page.strikes import blank_struck_words
from tools.readers.pdf.page.watermarks import drop_watermarks
from tools.readers.pdf.page.words import Word, read_segments, read_words
from tools.readers.pdf.pages import LineGroup, RawPage, Rect, bounds, lines_of
from tools.readers.pdf.tables.groups import gather_groups
from tools.readers.pdf.tables.marks import has_unread_sign, with_marks
from tools.readers.pdf.tables.sideways import sideways_turns, turned_back
from tools.readers.pdf.workers.display_list import Recording

TURNS_TO_UPRIGHT = {(0, -1): 1, (-1, 0): 2, (0, 1): 3}
VERTICAL_TURNS = 3  # columns from the right become lines from the top

FEW_LETTERS = 40
PAGE_COLOUR = 0.6
SCAN_COVER = 0.5  # of the page, by images
OUTLINED_LETTERS = 300  # curves on a page whose text was turned into drawings
GARBLED_SHARE = 0.3
FRAME = 0.13  # of the page, on each side
THUMBNAIL_PIXELS = 400
FAINTEST_INK = 40  # of 255


def raw_page_of(page: pymupdf.Page, number: int, tesseract: Tesseract | None) -> RawPage:
    recording = Recording(page)
    blocks, outlined = _upright_blocks(recording)
    sideways = _sideways_tables(recording, number, sideways_turns(_lines_in(blocks)))
    return _read(recording, blocks, outlined, number, tesseract, sideways)


def _sideways_tables(recording: Recording, number: int, turns: int) -> list[LineGroup]:
    """Read the page again with further turns, and keep only its tables."""
    if not turns:
        return []
    turned = copy(recording)
    turned.turns = (recording.turns + turns) % 4
    return list(turned_back(_read(turned, *turned.blocks(), number, None, []).items, turns, turned.area))


def _read(
    recording: Recording,
    blocks: list[RawBlock],
    outlined: list[Rect],
    number: int,
    tesseract: Tesseract | None,
    sideways: list[LineGroup],
) -> RawPage:
    page, area = recording.page, recording.area
    raw_page = RawPage(number, area.width, area.height, recording.turns)
    lines, drawings = _seen(recording, blocks, raw_page)
    stacks = find_stacks(lines)
    if vertical_letters(stacks) > FEW_LETTERS:
        raw_page.flaws.add("vertical")
    words = read_words(lines, outlined)
    if not raw_page.turns:
        _tell_private_glyphs_apart(page, words)
    words = _without_garbled(words, raw_page)
    if "unread" in raw_page.flaws or (_is_scan(raw_page, words, drawings) and not _is_blank(page)):
        raw_page.flaws = {"ocr" if tesseract else "unread"}
        if tesseract:
            words = recognised_words(recording.recognise(tesseract))
    # A panel under most of the page is its colour, and frames nothing.
    drawings.panels[:] = [panel for panel in drawings.panels if panel.area < PAGE_COLOUR * area.area]
    walls = drawings.upright_rules + tab_walls(lines, stacks, area)
    segments = read_segments(number, without_line_numbers(words), walls)
    if "ocr" in raw_page.flaws:
        segments = [replace(segment, unspaced=True) for segment in segments if not is_noise(segment)]
    for table in sideways:
        segments = [s for s in segments if not bounds([table]).holds((s.x0 + s.x1) / 2, s.middle)]
    gather = partial(gather_groups, drawings=drawings, words=words, sideways=sideways)
    raw_page.items = with_marks(segments, drawings, recording.shades, gather)
    if has_unread_sign(raw_page.items):
        raw_page.flaws.add("sign")
    raw_page.pictures = drawings.pictures(lines_of(raw_page.items))
    return raw_page


def _upright_blocks(recording: Recording) -> tuple[list[RawBlock], list[Rect]]:
    """Turn the recording so that most of its text reads from left to right, and play it."""
    blocks, outlined = recording.blocks()
    lines = _lines_in(blocks)
    vertical = is_vertical_page(lines, find_stacks(lines))
    if turns := VERTICAL_TURNS if vertical else _turns_to_upright(lines):
        recording.turns = turns
        blocks, outlined = recording.blocks()
    if vertical:
        lay_level(_lines_in(blocks))
    return blocks, outlined


def _lines_in(blocks: list[RawBlock]) -> list[RawLine]:
    return [line for block in blocks for line in block.get("lines", ())]


def _turns_to_upright(lines: list[RawLine]) -> int:
    turned: Counter[int] = Counter()
    for line in lines:
        if line["dir"][0] < 0.5:
            turned[TURNS_TO_UPRIGHT.get((round(line["dir"][0]), round(line["dir"][1])), 0)] += letter_count([line])
    turns, count = max(turned.items(), key=lambda pair: pair[1], default=(0, 0))
    return turns if count > FEW_LETTERS and count > letter_count(lines) - turned.total() else 0


def _seen(recording: Recording, blocks: list[RawBlock], raw_page: RawPage) -> tuple[list[RawLine], Drawings]:
    """The text that a reader sees and takes to be in force, and the drawings that are not marks on it."""
    lines = _lines_in(blocks)
    vectors = [block for block in blocks if block["type"] == VECTOR_BLOCK]
    images = [Rect(*block["bbox"]) for block in blocks if block["type"] == IMAGE_BLOCK]
    if has_ocr_layer(lines, images, recording.area):
        raw_page.flaws.add("ocr_layer")
    else:
        drop_watermarks(lines)
        for patch in drop_hidden_text(blocks, recording.area, recording.are_blank):
            vectors = [vector for vector in vectors if not is_frame_of(vector, patch)]
    if blank_struck_words(lines, vectors):
        raw_page.flaws.add("struck")
    name_symbols(lines)
    read_drawn_boxes(lines, vectors)
    fields = recording.field_lines()
    for field in fields:
        _clear_blank(lines, Rect(*field["bbox"]))
    if has_thick_strokes(vectors):
        vectors = with_exact_strokes(vectors, recording.page.get_cdrawings(), recording.placing())
    return lines + fields, sort_drawings(vectors, images)


def _clear_blank(lines: list[RawLine], value: Rect) -> None:
    """Take out the underscores that a field's value is written on."""
    for line in lines:
        for span in line["spans"] if value.y0 < line["bbox"][3] and line["bbox"][1] < value.centre[1] else ():
            if any(char["c"] == "_" and value.x0 < centre_x(char) < value.x1 for char in span["chars"]):
                span["chars"] = [char for char in span["chars"] if char["c"] != "_"]


def _tell_private_glyphs_apart(page: pymupdf.Page, words: list[Word]) -> None:
    """Hancom's exporter gives one code to all its circled numbers, but their glyphs still differ."""
    unknown = [word for word in words if SHARED_PRIVATE_CODE in word.text]
    if not unknown:
        return
    glyphs = [
        (origin, private_code(span["font"], glyph))
        for span in page.get_texttrace()
        for code, glyph, origin, _ in span["chars"]
        if code == ord(SHARED_PRIVATE_CODE)
    ]
    for word in unknown:
        for (x, y), code in glyphs:
            if word.x0 - 1 <= x < word.x1 - 1 and abs(y - word.baseline) < word.style.size / 2:
                word.text = word.text.replace(SHARED_PRIVATE_CODE, code, 1)


def _without_garbled(words: list[Word], raw_page: RawPage) -> list[Word]:
    """Leave out what fonts name wrongly, and note on the page whether that is much of its text or a part."""
    garbled = garbled_words(words)
    if not garbled:
        return words
    letters = sum(len(word.text) for word in garbled)
    if letters > max(FEW_LETTERS, GARBLED_SHARE * sum(len(word.text) for word in words)):
        raw_page.flaws.add("unread")
    elif _reach_the_body(garbled, raw_page):
        raw_page.flaws.add("garbled")
    taken = set(map(id, garbled))
    return [word for word in words if id(word) not in taken]


def _reach_the_body(words: list[Word], raw_page: RawPage) -> bool:
    return any(word.text and FRAME / 2 < word.baseline / raw_page.height < 1 - FRAME for word in words)


def _is_scan(raw_page: RawPage, words: list[Word], drawings: Drawings) -> bool:
    """A scan may have a real header or page number stamped on it, but no text further in."""
    if _reach_the_body(words, raw_page):
        return False
    covered = sum(image.area for image in drawings.images)
    return covered > SCAN_COVER * raw_page.width * raw_page.height or len(drawings.curves) > OUTLINED_LETTERS


def _is_blank(page: pymupdf.Page) -> bool:
    """Inside whatever frame decorates it."""
    width, height = page.rect.width, page.rect.height
    middle = page.rect + (FRAME * width, FRAME * height, -FRAME * width, -FRAME * height)  # noqa: RUF005 (a Rect)
    zoom = THUMBNAIL_PIXELS / max(width, height)
    shades = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), clip=middle, colorspace=pymupdf.csGRAY).samples
    return bool(not shades or max(shades) - min(shades) < FAINTEST_INK)
