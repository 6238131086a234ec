"""A policy's riders: all of them, or those that cover a thing."""

from collections.abc import Callable, Sequence

from tools.answer.lists.covers import Cover, covers_of, has_all, is_benefit
from tools.answer.lists.entries import CitedList, ListEntry, Lists
from tools.answer.lists.phrases import ListPhrases
from tools.answer.lists.policy import Policy
from tools.document.model import Contract, Section
from tools.domain.contracts import heads_optional_covers
from tools.query.concepts import Concept


def all_riders(policy: Policy, words: ListPhrases) -> Lists:
    """A book with several plans prints each plan's riders after its main terms, and so does the list."""
    if not policy.riders:
        return _optional_covers(policy, words)
    mains = [main for main in policy.main_terms if main]
    plans: dict[str, list[Contract]] = {}
    for rider in policy.riders:
        before = [main.name for main in mains if main.sections.start <= rider.sections.start]
        plans.setdefault(f"{policy.label}, {before[-1]}" if before and len(mains) > 1 else policy.label, []).append(
            rider
        )
    return Lists([
        CitedList(named_entries(policy, riders), words.riders.format(name=name, count=len(riders)))
        for name, riders in plans.items()
    ])  # fmt: skip


def riders_covering(policy: Policy, subject: Sequence[Concept], words: ListPhrases) -> Lists:
    """Each with the clause of its benefit article that fits best. The main terms are among them where they fit."""
    # A rider that has only some of the words may be about something else, unless they name it.
    covers = [each for each in covers_of(policy, subject) if has_all(each, subject) or each.name_fit >= 1]
    if not (covers and policy.riders):
        return Lists()
    named, mentioning = [c for c in covers if c.is_named], [c for c in covers if not c.is_named]
    said = " ".join(concept.word for concept in subject)
    lists = [
        CitedList(
            [_quoting_entry(policy, cover) for cover in group],
            caption.format(name=policy.label, subject=said, count=len(group)),
            part="details" if named and group is mentioning else "summary",
        )
        for group, caption in ((named, words.named_for), (mentioning, words.mentioning))
        if group
    ]
    return Lists(lists, is_sure=all(has_all(cover, subject) for cover in covers))


def named_entries(
    policy: Policy, riders: Sequence[Contract], is_cited: Callable[[Section], bool] = is_benefit
) -> list[ListEntry]:
    """Each rider by name. It cites the first of its articles that `is_cited`, or else its first words."""
    cites = policy.openings_of([(policy.articles(rider, is_cited) or policy.terms[rider])[0] for rider in riders])
    return [ListEntry((cite,), rider.name, is_quoted=False) for rider, cite in zip(riders, cites, strict=True)]


def riders_near(policy: Policy, section: Section, words: ListPhrases) -> list[CitedList]:
    """The rider in which a search found `section`, with the others of its kind. One that only excludes it is none."""
    contract = policy.contract_of(section)
    if not (contract and contract.is_rider) or section.role == "exclusion":
        return []
    riders = policy.of_the_kind_of(contract)
    return [CitedList(named_entries(policy, riders), words.nearest.format(name=policy.label, count=len(riders)))]


def _optional_covers(policy: Policy, words: ListPhrases) -> Lists:
    sections = [section for own in policy.terms.values() for section in own]
    covers = [each for each in sections if len(each.path) > 1 and heads_optional_covers(each.path[-2])]
    cites = policy.openings_of(covers)
    entries = [ListEntry((cite,), cover.title, is_quoted=False) for cover, cite in zip(covers, cites, strict=True)]
    return Lists([CitedList(entries, words.riders.format(name=policy.label, count=len(entries)))] if entries else [])


def _quoting_entry(policy: Policy, cover: Cover) -> ListEntry:
    if not cover.benefit:
        return named_entries(policy, [cover.contract])[0]
    return ListEntry(tuple(each.cite for each in cover.benefit.in_full), cover.contract.name)
