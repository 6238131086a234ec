"""Draws the first table of the figures page, so that each figure is written down once.

python -m evals.benchmarks.plot docs/figures.md > docs/images/figures.svg
"""

import re
import sys
from pathlib import Path
from xml.sax.saxutils import escape

_ROW = re.compile(r"^\| ([^|]+) \| ([\d.]+) \| ([\d.]+) \|", re.MULTILINE)
LABELS, BARS, MARGIN, ROW_HEIGHT, BAR_HEIGHT = 330, 380, 50, 42, 14
COLOURS = {"gakju": "#d99a00", "plain method": "#b4b4b4"}


def draw(page: str) -> str:
    rows = _ROW.findall(page.split("\n#")[1])
    parts = [
        f'<text x="{LABELS + 70 * n}" y="20" fill="{colour}" font-weight="bold">{name}</text>'
        for n, (name, colour) in enumerate(COLOURS.items())
    ]
    for row, (label, *scores) in enumerate(rows, 1):
        parts.append(f'<text x="{LABELS - 10}" y="{row * ROW_HEIGHT + 14}" text-anchor="end">{escape(label)}</text>')
        for n, (score, colour) in enumerate(zip(scores, COLOURS.values(), strict=True)):
            y, width = row * ROW_HEIGHT - 6 + n * (BAR_HEIGHT + 2), round(float(score) * BARS)
            parts.append(f'<rect x="{LABELS}" y="{y}" width="{width}" height="{BAR_HEIGHT}" fill="{colour}"/>')
            parts.append(f'<text x="{LABELS + width + 5}" y="{y + 12}" font-size="11">{score}</text>')
    size = f'width="{LABELS + BARS + MARGIN}" height="{(len(rows) + 1) * ROW_HEIGHT}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13" fill="#222">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>"])


if __name__ == "__main__":
    print(draw(Path(sys.argv[1]).read_text(encoding="utf-8")))
