"""Text that the file holds and the page does not show: unpainted, in the colour of its ground, or under a patch.

Colours and the order of painting make letters suspect. Only the rendered page convicts them, since masks, patterns and
blending can show what the geometry hides.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tools.readers.pdf.page.characters import (
    IMAGE_BLOCK,
    OPAQUE,
    TEXT_BLOCK,
    WHITE,
    RawBlock,
    RawChar,
    RawLine,
    RawSpan,
    centre_x,
    contrast,
    ink_box,
    is_level,
    letter_count,
)
from tools.readers.pdf.pages import Rect

PAINTED = 16 | 32  # filled or stroked, among a span's `char_flags`
FAINTEST_TEXT = 32  # contrast, of 255
SMALLEST_TEXT = 1.5  # points
SMALLEST_PATCH = 3.5  # points
WHOLE_PAGE = 0.5  # of the page; so large an image is a scan or a watermark, not a patch
OVERPRINTED = 0.3  # of a letter's width
OVERPRINT_REACH = 0.8  # ems between baselines
SAMPLED_LETTERS = 12

AreBlank = Callable[[Sequence[Rect]], list[bool]]


@dataclass(frozen=True, slots=True)
class _Suspect:
    span: RawSpan
    chars: list[RawChar]
    patch: int | None = None  # the index of the block that is painted over them

    @property
    def sample(self) -> list[Rect]:
        letters = [char for char in self.chars if char["c"].strip()]
        return [ink_box(char, self.span["size"]) for char in letters[:: 1 + len(letters) // SAMPLED_LETTERS]]


def has_ocr_layer(lines: Sequence[RawLine], images: Sequence[Rect], page: Rect) -> bool:
    """Whether the page is a scan with unpainted text laid over it, which says what the picture shows."""
    if sum(image.area for image in images) < WHOLE_PAGE * page.area:
        return False
    unpainted = sum(len(span["chars"]) for line in lines for span in line["spans"] if _is_unpainted(span))
    return unpainted > letter_count(lines) / 2


def drop_hidden_text(blocks: Sequence[RawBlock], page: Rect, are_blank: AreBlank) -> set[Rect]:
    """Take hidden characters out of their spans, and return the patches that hid any.

    `are_blank` says whether the page shows nothing in each area.
    """
    suspects = list(_suspects(blocks, page))
    samples = [suspect.sample for suspect in suspects]
    blanks = iter(are_blank([box for sample in samples for box in sample]))
    faint = {id(suspect.span) for suspect in suspects if suspect.patch is None}
    hidden: set[int] = set()
    for suspect, sample in zip(suspects, samples, strict=True):
        unseen = [next(blanks) or _is_overprinted(box, suspect, blocks, faint) for box in sample]
        if sum(unseen) > len(unseen) / 2:
            hidden.update(map(id, suspect.chars))
    for suspect in suspects if hidden else ():
        suspect.span["chars"] = [char for char in suspect.span["chars"] if id(char) not in hidden]
    return {
        Rect(*blocks[suspect.patch]["bbox"])
        for suspect in suspects
        if suspect.patch is not None and id(suspect.chars[0]) in hidden
    }


def is_frame_of(vector: RawBlock, patch: Rect) -> bool:
    """Whether the vector is the patch or its outline, which would set the words typed on it apart from their line."""
    return all(abs(edge - other) < SMALLEST_PATCH for edge, other in zip(vector["bbox"], patch, strict=True))


def _suspects(blocks: Sequence[RawBlock], page: Rect) -> Iterator[_Suspect]:
    grounds: list[RawBlock] = []
    colors = frozenset([WHITE])
    texts: list[RawBlock] = []
    for index, block in enumerate(blocks):
        if block["type"] == TEXT_BLOCK:
            texts.append(block)
            for span in _level_spans([block]):
                if _is_unpainted(span) or (
                    _is_like_any(span["color"], span["alpha"], colors) and _blends(span, grounds)
                ):
                    yield _Suspect(span, span["chars"])
                elif span["size"] < SMALLEST_TEXT > (span["bbox"][2] - span["bbox"][0]) / len(span["chars"]):
                    span["chars"] = []
            continue
        x0, y0, x1, y1 = block["bbox"]
        is_image = block["type"] == IMAGE_BLOCK
        if y1 - y0 < SMALLEST_PATCH or x1 - x0 < SMALLEST_PATCH or not (is_image or _is_opaque(block)):
            continue
        grounds.append(block)
        if not is_image and block["color"] not in colors:
            colors |= {block["color"]}
        if not is_image or (x1 - x0) * (y1 - y0) < WHOLE_PAGE * page.area:
            under = [t for t in texts if (box := t["bbox"])[3] > y0 and box[1] < y1 and box[2] > x0 and box[0] < x1]
            yield from _covered(under, Rect(x0, y0, x1, y1), index) if under else ()


def _level_spans(blocks: Sequence[RawBlock]) -> list[RawSpan]:
    return [span for block in blocks for line in block.get("lines", ()) if is_level(line) for span in line["spans"]]


def _is_unpainted(span: RawSpan) -> bool:
    return not (span["char_flags"] & PAINTED and span["alpha"])


def _is_opaque(vector: RawBlock) -> bool:
    return not vector["stroked"] and vector["alpha"] == OPAQUE


@lru_cache(maxsize=4096)
def _is_like_any(color: int, alpha: int, grounds: frozenset[int]) -> bool:
    return any(contrast(color, ground, alpha) < FAINTEST_TEXT for ground in grounds)


def _blends(span: RawSpan, grounds: Sequence[RawBlock]) -> bool:
    """Whether the span may have the colour of what is behind it. An image's colour is not known."""
    x, y = ink_box(span, span["size"]).centre
    behind = next((ground for ground in reversed(grounds) if Rect(*ground["bbox"]).holds(x, y)), {})
    return contrast(span["color"], behind.get("color", WHITE), span["alpha"]) < FAINTEST_TEXT


def _covered(texts: Sequence[RawBlock], patch: Rect, index: int) -> Iterator[_Suspect]:
    for span in _level_spans(texts):
        middle = ink_box(span, span["size"]).centre[1]
        if patch.y0 < middle < patch.y1 and (chars := [c for c in span["chars"] if patch.x0 < centre_x(c) < patch.x1]):
            yield _Suspect(span, chars, index)


def _is_overprinted(box: Rect, suspect: _Suspect, blocks: Sequence[RawBlock], faint: set[int]) -> bool:
    """Whether the ink in the box is that of other letters, such as a new figure typed on the patch."""
    size, middle = suspect.span["size"], box.centre[1]
    near = [block for block in blocks[suspect.patch :] if block["bbox"][1] < middle < block["bbox"][3]]
    return any(
        min(box.x1, char["bbox"][2]) - max(box.x0, char["bbox"][0]) > OVERPRINTED * box.width
        for span in _level_spans(near)
        if id(span) not in faint and span["size"] < 2 * size
        if abs(span["origin"][1] - box.y1) < OVERPRINT_REACH * size
        for char in span["chars"]
    )
