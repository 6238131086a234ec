"""A document's headings, from its contents' entries and from the body itself. Both engines end here."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tools.domain.contracts import family_of, part_family
from tools.readers.pdf.contents.entries import Entry
from tools.readers.pdf.headings.body import Body, PrintedHeading
from tools.readers.pdf.headings.entry_matches import find_entries, title_key, with_ancestors
from tools.readers.pdf.headings.policy import policy_headings
from tools.readers.pdf.headings.typography import styled_headings
from tools.readers.pdf.pages import Pdf
from tools.text.numbering.headings import split_title, title_words

FRONT_PAGES = 4


@dataclass(frozen=True, slots=True)
class Outline:
    """`headings` are in reading order, and there are none if the document has no structure."""

    headings: tuple[PrintedHeading, ...] = field(repr=False)
    has_articles: bool = False
    toc_pages: tuple[int, ...] = ()
    missing: tuple[Entry, ...] = ()


def locate(pdf: Pdf, *, toc_pages: Sequence[int] = (), entries: Sequence[Entry] = ()) -> Outline:
    """A heading's title is always the body's own words, so an entry that is not there never becomes a section."""
    body = Body(pdf, set(toc_pages))
    wanted = with_ancestors(entries)
    listed = [heading for heading in find_entries(body, wanted) if heading]
    of_articles = policy_headings(body, listed)
    headings = of_articles or styled_headings(body, listed, _front_pages(pdf, toc_pages))
    return Outline(tuple(headings), bool(of_articles), tuple(toc_pages), _missing(entries, headings))


def _front_pages(pdf: Pdf, toc_pages: Sequence[int]) -> int:
    """Up to the contents, if they are near the front."""
    first = min(toc_pages, default=0)
    return first if first <= max(FRONT_PAGES, len(pdf.pages) // 10) else 0


def _missing(entries: Sequence[Entry], headings: Sequence[PrintedHeading]) -> tuple[Entry, ...]:
    """Not counting what is listed twice and found once, or a title that only groups others in the contents."""

    def identity(entry: Entry) -> tuple[str, ...]:
        return tuple(map(title_key, entry.path[-2:] if title_words(entry.jo) else entry.path[-1:]))

    found = [heading.entry for heading in headings if heading.entry]
    known = {identity(entry) for entry in found} | {(title_key(heading.title),) for heading in headings}
    known |= {(title_key(split_title(heading.title)[0]),) for heading in headings}  # 제5조 for 제5조 삭제
    groups = {
        title for entry in found for title in entry.path[:-1] if part_family(title) or family_of(title) != "rider"
    }
    return tuple(dict.fromkeys(e for e in entries if e.path and identity(e) not in known and e.title not in groups))
