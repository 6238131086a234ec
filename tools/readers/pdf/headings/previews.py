"""The list of its appendices or riders with which a part of a policy may open."""

from collections import defaultdict
from itertools import takewhile

from tools.readers.pdf.headings.body import PrintedHeading
from tools.text.names import letters

FEWEST_PREVIEWED = 3


def without_previews(titles: list[PrintedHeading]) -> list[PrintedHeading]:
    """Drop the titles that stand in a row and come again later, where they are headings."""
    runs: list[list[PrintedHeading]] = []
    for title in titles:
        if runs and runs[-1][-1].last + 1 == title.start:
            runs[-1].append(title)
        else:
            runs.append([title])
    printings = defaultdict(list)
    for title in titles:
        printings[letters(title.title)].append(title)
    previews: set[int] = set()
    for run in runs:
        pairs = [
            (title, again)
            for title in run[:-1]
            if (again := next((each for each in printings[letters(title.title)] if each.start > title.start), None))
        ]
        for title, again in pairs if len(pairs) >= FEWEST_PREVIEWED else ():
            again.entry = again.entry or title.entry
            previews.add(title.start)
        if run[0].start not in previews:  # the part's title takes its list with it, as the contents are left out
            for title in takewhile(lambda each: each.start in previews, run[1:]):
                run[0].last, run[0].split = title.last, title.split
    return [title for title in titles if title.start not in previews]
