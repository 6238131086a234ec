"""A parsed PDF against a key of its sections and contents pages."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from evals.cases import Json, KeySection, SectionKey
from evals.evaluators.facts import bare, holds
from evals.evaluators.figures import Score

TITLE_SLACK = 12  # letters that a title may have beyond the key's: its number, say
OPENING = 120  # letters within which a section's first words must come
MOST_NAMED = 5

_RIDER = re.compile(r"(?:특별약관|특약|특약약관)$")


class Verdict(NamedTuple):
    located: bool = False
    cut: bool = False
    placed: bool = False
    ends: bool = False


def score_sections(key: SectionKey, output: Json) -> Iterator[Score]:
    if key.toc_pages is not None:
        found, wanted = set(output.get("toc_pages", ())) - set(key.toc_optional), set(key.toc_pages)
        f1 = 1 - len(found ^ wanted) / max(1, len(found) + len(wanted))
        yield Score("toc_pages", f1, f"found {sorted(found)}, not {sorted(wanted)}")
    judged = [(section, _best_verdict(section, output.get("sections", ()))) for section in key.sections]
    results = {
        "section_accuracy": [(section, v.located and v.cut and v.placed) for section, v in judged],
        "sections_located": [(section, v.located) for section, v in judged],
        "sections_cut": [(section, v.cut) for section, v in judged],
        "sections_placed": [(section, v.placed) for section, v in judged],
        "section_ends": [(section, v.ends) for section, v in judged if section.page_end],
    }
    for figure, checks in results.items():
        if checks:
            wrong = [f"p.{section.page_start} {section.title}" for section, passed in checks if not passed]
            yield Score(figure, 1 - len(wrong) / len(checks), ", ".join(wrong[:MOST_NAMED]), len(checks))


def _best_verdict(key: KeySection, sections: Sequence[Json]) -> Verdict:
    """Two riders on one page may have an article of the same title."""
    verdicts = (
        _verdict(key, section, sections[position + 1 :])
        for position, section in enumerate(sections)
        if section["page_start"] == key.page_start and _is_titled(section["title"], key.title)
    )
    return max(verdicts, key=sum, default=Verdict())


def _is_titled(title: str, wanted: str) -> bool:
    return holds(title, wanted) and len(bare(title)) <= len(bare(wanted)) + TITLE_SLACK


def _verdict(key: KeySection, section: Json, later: Sequence[Json]) -> Verdict:
    """A key does not know how finely the parser cuts, so a section is judged together with those under it."""
    path = section["path"]
    under = list(takewhile(lambda other: other["path"][:-1][: len(path)] == path, later))
    text = bare("".join([section["text"], *(other["title"] + other["text"] for other in under)]))
    runs_on = bool(key.next and bare(key.next)) and bare(key.next or "") in text
    return Verdict(
        located=True,
        cut=bare(key.starts) in text[: OPENING + len(key.starts)] and bare(key.ends) in text and not runs_on,
        placed=_is_placed(key, path[:-1]),
        ends=max(part["page_end"] for part in [section, *under]) == key.page_end,
    )


def _is_placed(key: KeySection, above: Sequence[str]) -> bool:
    """With no `scope`, it belongs to the main terms."""
    if not key.scope and any(_RIDER.search(name) and "보통약관" not in name for name in map(bare, above)):
        return False
    return all(holds(" ".join(above), name) for name in (key.scope, key.kwan))
