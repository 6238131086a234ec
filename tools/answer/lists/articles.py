"""Articles that are lists, given whole: the exclusions, the documents for a claim, the cases that are paid."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tools.answer.lists.covers import covers_of, fit_of, has_all, is_benefit, is_exclusion, name_terms
from tools.answer.lists.entries import CitedList, ListEntry, Lists
from tools.answer.lists.phrases import ListPhrases
from tools.answer.lists.policy import Policy
from tools.answer.lists.riders import named_entries
from tools.answer.placed_clauses import PlacedClause
from tools.document.model import Contract, Section, ancestors_of
from tools.domain.topics import article_topics
from tools.query.concepts import Concept
from tools.query.lists import ListKind
from tools.query.riders import RiderMention, riders_named
from tools.store.contracts import load_references


def _is_for_a_claim(section: Section) -> bool:
    return any(topic.name == "claim_documents" for topic in article_topics(section.title))


def _says_what_is_covered(section: Section) -> bool:
    """Articles on procedure deny payment too, to those who fail in a duty. That is no exclusion from the cover."""
    is_about_things = any(topic.name == "insured_property" for topic in article_topics(section.title))
    return section.role in ("benefit", "detail") or is_about_things


_ARTICLES: dict[ListKind, Callable[[Section], bool]] = {
    "exclusions": is_exclusion,
    "benefits": is_benefit,
    "claim_documents": _is_for_a_claim,
}
# A rider may also state such a list in the middle of another article.
_IN_OTHER_ARTICLES: dict[ListKind, re.Pattern[str]] = {
    "exclusions": re.compile(r"(?:보[상장]|지급|포함)(?:하|되|(?:하여|해)\s?드리)지\s?(?:않|아니)"),
    "claim_documents": re.compile(r"(?:다음|아래).{0,30}서류"),
}


@dataclass(frozen=True)
class ArticleLists:
    """Finds the lists of one kind in one policy. `subject` is the question's words that tell contracts apart."""

    policy: Policy
    kind: ListKind
    subject: Sequence[Concept]
    words: ListPhrases

    def by_name(self, mentions: Sequence[RiderMention]) -> Lists | None:
        """Those of the rider that the question names, or of the main terms. None if its words do not say whose."""
        riders = self.policy.riders
        named = riders_named(mentions, [(rider.name, rider.kind) for rider in riders])
        if named.words:
            return self._of_closest([next(rider for rider in riders if rider.name == name) for name in named.riders])
        if not self.subject:
            lists = [each for main in self.policy.main_terms for each in self._of_contract(main)]
            return Lists([*lists, *self._riders_with_exclusions()])
        covers = [cover for cover in covers_of(self.policy, self.subject) if has_all(cover, self.subject)]
        by_name = sorted((cover.contract for cover in covers if cover.is_named), key=lambda rider: len(rider.name))
        fitting = [*(cover.contract for cover in covers if not cover.contract.is_rider), *by_name]
        return self._of_closest(fitting) if fitting else None

    def around(self, section: Section) -> Sequence[CitedList]:
        """Those of the contract that holds the section."""
        contract = self.policy.contract_of(section)
        return self._of_closest([contract]).lists if contract else self._of_contract(None)

    def _of_closest(self, contracts: Sequence[Contract]) -> Lists:
        """The first one's lists. The rest, and riders of its kind, are named: the asker may have meant one of them."""
        if not (contracts and (lists := self._of_contract(contracts[0]))):
            return Lists()
        alike = (*self.policy.of_the_kind_of(contracts[0]), *contracts)
        others = {each.name: each for each in alike if each.name != contracts[0].name}
        if others and contracts[0].is_rider:
            entries = named_entries(self.policy, list(others.values()), _ARTICLES[self.kind])
            lists.append(CitedList(entries, self.words.like_riders.format(name=self.policy.label), "details", "detail"))
        return Lists(lists)

    def _of_contract(self, contract: Contract | None) -> list[CitedList]:
        """Its own articles with those that they cite. A rider that has none follows the terms that it inherits."""
        own = self.policy.articles(contract, _ARTICLES[self.kind])
        elsewhere = self._in_other_articles(contract) if contract and contract.is_rider else []
        if own:
            return [*self._whole(own), *(replace(each, part="details") for each in elsewhere), *self._cited_by(own)]
        return [*elsewhere, *(self._inherited_by(contract) if contract and self.kind != "benefits" else ())]

    def _in_other_articles(self, rider: Contract) -> list[CitedList]:
        pattern = _IN_OTHER_ARTICLES.get(self.kind)
        if not pattern:
            return []
        others = self.policy.articles(rider, _says_what_is_covered)
        stating = (each for each in self.policy.clauses_of(others) if pattern.search(each.clause.text))
        clauses = dict.fromkeys(part for each in stating if not each.clause.aside for part in each.in_full)
        return [_article(run) for _, run in groupby(clauses, lambda each: each.passage.path)]

    def _inherited_by(self, rider: Contract) -> list[CitedList]:
        for _, chain in ancestors_of(rider, self.policy.contracts):
            carved_out = [self.policy.sections[index] for heir in chain[:-1] for index in heir.carves_out]
            articles = self.policy.articles(chain[-1], _ARTICLES[self.kind])
            if lists := self._whole([each for each in articles if each not in carved_out]):
                return [replace(each, remark=self.words.inherited.format(rider=rider.name)) for each in lists]
        return []

    def _cited_by(self, own: Sequence[Section]) -> list[CitedList]:
        """A rider's exclusions often begin by citing those of the main terms."""
        sections = self.policy.sections
        references = [each for section in own for each in load_references(self.policy.id, sections.index(section))]
        targets = [sections[index] for index in sorted({each.target for each in references if each.target is not None})]
        cited = [each for each in targets if _ARTICLES[self.kind](each) and each not in own and self.kind != "benefits"]
        return [replace(each, part="details", role="inherited", remark=self.words.cited) for each in self._whole(cited)]

    def _whole(self, sections: Sequence[Section]) -> list[CitedList]:
        """A list for each heading. Where the subject picks out some headings, as 질병입원 does, only for those."""
        headed = [(path, [*run]) for path, run in groupby(self.policy.clauses_of(sections), lambda c: c.passage.path)]
        fits = [fit_of(self.subject, frozenset().union(*map(name_terms, path))) for path, _ in headed]
        return [_article(clauses) for (_, clauses), fit in zip(headed, fits, strict=True) if fit == max(fits)]

    def _riders_with_exclusions(self) -> list[CitedList]:
        """All their exclusions would fill dozens of pages, so each is named, with a citation of its article."""
        riders = [rider for rider in self.policy.riders if self.policy.articles(rider, is_exclusion)]
        if self.kind != "exclusions" or not riders:
            return []
        caption = self.words.riders_exclude.format(name=self.policy.label, count=len(riders))
        return [CitedList(named_entries(self.policy, riders, is_exclusion), caption, "details", "exclusion")]


def _article(clauses: Iterable[PlacedClause]) -> CitedList:
    return CitedList([ListEntry((each.cite,), leads=not each.clause.lead) for each in clauses])
