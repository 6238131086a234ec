import random
from collections import Counter

from tools.readers.pdf.page.drawings import sort_drawings
from tools.readers.pdf.page.words import Word, read_segments
from tools.readers.pdf.pages import Style, lines_of
from tools.readers.pdf.tables.groups import gather_groups
from tools.readers.pdf.tables.page_breaks import PrintedTable, across_page_breaks

TEXTS = ["{}", "{}", "${},000", "item{}", "Plan{}", "{}만원", "({})", "{}."]


def random_page(number, chance):
    """Words roughly in columns, each with a number of its own, under a scatter of rules."""
    xs, words = sorted(chance.sample(range(50, 450, 50), chance.randint(2, 5))), []
    for y in sorted(chance.sample(range(100, 300, 7), chance.randint(2, 12))):
        for x in (x for x in xs if chance.random() < 0.8):
            text, start = chance.choice(TEXTS).format(100 * number + len(words)), x + chance.choice([2, 2, 2, 20])
            style = Style("serif", 9, chance.random() < 0.1, 0)
            words.append(Word(text, start, start + chance.choice([20, 25, 44, 70]), y, style, len(words)))
    ends, ys = [*xs, 520], range(88, 320, 28)
    boxes = [(a, y, b, y) for y in ys for a, b in [sorted(chance.sample(ends, 2))] if chance.random() < 0.6]
    boxes += [(x, a, x, b) for x in ends for a, b in [sorted(chance.sample(ys, 2))] if chance.random() < 0.6]
    vectors = [{"bbox": box, "isrect": True} for box in boxes if number % 3]
    return words, sort_drawings(vectors, [])


def test_no_word_is_lost_whatever_the_layout():
    for seed in range(150):
        chance, lines, wanted = random.Random(seed), [], Counter()
        for number in (1, 2, 3):
            words, drawings = random_page(number, chance)
            segments = read_segments(number, words, drawings.upright_rules)
            wanted.update("".join(segment.text for segment in segments).replace(" ", ""))
            lines += lines_of(gather_groups(segments, drawings, words, []))
        kept = {
            id(line): line.text
            for part in across_page_breaks(lines)
            for line in ([x for row in part.rows for c in row for x in c] if isinstance(part, PrintedTable) else [part])
        }
        assert not wanted - Counter("".join(kept.values())), seed
