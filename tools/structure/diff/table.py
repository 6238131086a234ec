"""A difference as an old and new table (신구조문대비표) in XLSX."""

import re
from collections.abc import Iterator
from itertools import groupby

from tools.structure.diff.changes import Change, Difference, Side
from tools.text.language import language_of
from tools.text.workbooks import CellText, Run, workbook_bytes

WIDTHS = (6, 10, 30, 60, 60, 14)
LONGEST_WHOLE_TEXT = 1_000  # characters; of a longer section, only the changed lines are shown

_KOREAN = {
    "Changes": "신구조문대비표", "No.": "순서", "Change": "구분", "Provision": "조문", "Old": "현행", "New": "개정",
    "Concerns": "비고", "added": "신설", "removed": "삭제", "changed": "변경", "renumbered": "번호 변경",
    "amount": "금액", "period": "기간", "exclusion": "면책", "moved": "문장 이동",
    "<added>": "<신 설>", "<removed>": "<삭 제>", "(unchanged)": "(생 략)", "(as before)": "(현행과 같음)",
}  # fmt: skip


def old_and_new_table(difference: Difference, old_name: str, new_name: str) -> bytes:
    """A row for each change, with the changed words underlined. Its own words are in the documents' language."""
    sample = " ".join(side.text[:200] for change in difference.changes[:20] for side in change.sides)
    words = _KOREAN if language_of(f"{old_name} {new_name} {sample}") == "ko" else {word: word for word in _KOREAN}
    header: list[CellText] = [words[word] for word in ("No.", "Change", "Provision")]
    header += [f"{words['Old']}: {old_name}", f"{words['New']}: {new_name}", words["Concerns"]]
    return workbook_bytes(words["Changes"], WIDTHS, [header, *(_row(change, words) for change in difference.changes)])


def _row(change: Change, words: dict[str, str]) -> list[CellText]:
    return [
        str(change.order),
        words[change.kind],
        change.sides[-1].label,
        list(_cell(change.old, words["(unchanged)"])) if change.old else words["<added>"],
        list(_cell(change.new, words["(as before)"])) if change.new else words["<removed>"],
        ", ".join(words[remark] for remark in [*change.concerns, *["moved"] * bool(change.moved)]),
    ]


def _cell(side: Side, left_out: str) -> Iterator[Run]:
    yield Run(side.path[-1] + (f" (p.{side.page})" if side.page else ""))
    is_marked = bytearray(len(side.text))
    for start, end in side.marks:
        is_marked[start:end] = b"\1" * (end - start)
    lines = re.finditer(".+", side.text)
    is_whole = len(side.text) <= LONGEST_WHOLE_TEXT
    for is_shown, group in groupby(lines, key=lambda line: is_whole or 1 in is_marked[line.start() : line.end()]):
        if not is_shown:
            yield Run(f"\n{left_out}")
            continue
        for line in group:
            yield Run("\n")
            for is_stressed, places in groupby(range(*line.span()), key=is_marked.__getitem__):
                yield Run("".join(side.text[place] for place in places), bool(is_stressed))
