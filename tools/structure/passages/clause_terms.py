"""All that choosing an answer needs to know of a clause, worked out when its passage is indexed."""

import re
from collections.abc import Sequence

from tools.document.clauses import Clause, Setting
from tools.document.evidence import SearchResult
from tools.document.model import RIDER_KINDS, ContractKind
from tools.domain.diseases import codes_within
from tools.domain.sums import units_by_reference
from tools.domain.topics import article_topics, cover_topics, topics_of_clauses
from tools.structure.passages.clauses import clauses_of, word_spans, words_of
from tools.text.quantities import find_quantities
from tools.text.terms import Terms, terms_of_each, terms_with_parts

# Reading figures is slow, and most clauses have none but the numbers of articles.
_MAY_HOLD_A_FIGURE = re.compile(
    r"\d(?!\d*\s?[조항호관])|[한두세네] [달번해]"
    r"|\b(?i:one|two|three|four|five|six|seven|eight|nine|ten|twelve|half|\w{3,5}(?:teen|ty))\b"
)
_IN_EVERY_NAME = re.compile(r"특별|약관|특약|추가|보장|담보|보험|무배당|갱신|계약|[\d제].*|.")


def setting_of(path: Sequence[str], terms: Sequence[Terms], kind: ContractKind | None, contract: str) -> Setting:
    """`terms` are those of each heading in `path`. `kind` and `contract` are its contract's kind and name."""
    topics = [*(topic for title in path for topic in cover_topics(title)), *(article_topics(path[-1]) if path else ())]
    names = [own for title, own in zip(path, terms, strict=True) if kind in RIDER_KINDS and contract in title]
    return Setting(
        title=terms[-1].distinct if terms else frozenset(),
        above=frozenset[str]().union(*(each.distinct for each in terms[:-1])),
        rider=frozenset(word for name in names[-1:] for word in name.words if not _IN_EVERY_NAME.fullmatch(word)),
        topics=frozenset(topic.name for topic in topics),
    )


def fill_in(clauses: Sequence[Clause], terms: Sequence[Terms], setting: Setting) -> None:
    """`terms` are those of each clause."""
    texts = [words_of(clause) for clause in clauses]
    for clause, words, own, topics in zip(clauses, texts, terms, topics_of_clauses(texts), strict=True):
        figures = find_quantities(words) if _MAY_HOLD_A_FIGURE.search(words) else ()
        clause.terms = own.distinct.union(codes_within(words))
        clause.reversed_terms = own.reversed
        clause.units = units_by_reference(words).union(figure.unit for figure in figures)
        clause.topics = frozenset(topic.name for topic in topics)
        clause.setting = setting


def analysed_clauses(passages: Sequence[SearchResult]) -> list[list[Clause]]:
    """The clauses of passages that are not stored, as ingest would have made them."""
    found = [clauses_of(passage.own_words) for passage in passages]
    texts = (
        (passage.own_words, [word_spans(clause, passage.own_words) for clause in clauses])
        for passage, clauses in zip(passages, found, strict=True)
    )
    for passage, clauses, (_, terms) in zip(passages, found, terms_with_parts(texts), strict=True):
        headings = list(terms_of_each(passage.path))
        fill_in(clauses, terms, setting_of(passage.path, headings, passage.contract_kind, passage.contract))
    return found
