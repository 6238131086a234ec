"""The answer to "what changed since the 2024 edition?", from the difference of the two editions."""

from collections.abc import Sequence
from dataclasses import replace

from tools.answer.claims import Answer
from tools.answer.lists.changes import ChangeLists, speaks_of
from tools.answer.lists.covers import telling_words
from tools.answer.lists.entries import declined
from tools.answer.lists.phrases import PHRASES, ListPhrases
from tools.answer.lists.policy import load_policies
from tools.answer.render.composer import Composer
from tools.answer.render.markdown import escape
from tools.document.filters import SearchFilter
from tools.query.concepts import Concept
from tools.query.editions import doubt_about, edition_in_force
from tools.query.query import Query
from tools.retrieval.differences import diff_stored
from tools.store.documents import StoredDocument
from tools.store.products import editions_of

MOST_CHANGES = 20


def answer_with_changes(question: Query, subject: Sequence[Concept], asked: Sequence[StoredDocument]) -> Answer:
    """`asked` are the editions that the question was put to, all of one product."""
    words, editions = PHRASES[question.language], editions_of(asked[0])
    known = {"name": editions[-1].label, "editions": ", ".join(map(_called, editions))}
    if len(editions) < 2:
        return declined(question, words.one_edition.format(**known))
    named = [(edition_in_force(editions, date), date) for date in question.editions]
    if any(doubt_about(edition, editions, date) == "too_early" for edition, date in named):
        return declined(question, words.no_such_edition.format(**known))
    meant = {edition.id for edition in [edition for edition, _ in named] or asked}
    old, new = _pair([edition for edition in editions if edition.id in meant], editions)
    return _answer(question, telling_words(subject, new.label), old, new, words)


def _pair(meant: Sequence[StoredDocument], editions: Sequence[StoredDocument]) -> tuple[StoredDocument, StoredDocument]:
    """One edition alone is set against the newest, and the newest against the one before it."""
    if len(meant) > 1:
        return meant[0], meant[-1]
    return editions[-2] if meant[0] is editions[-1] else meant[0], editions[-1]


def _answer(
    question: Query, subject: Sequence[Concept], old: StoredDocument, new: StoredDocument, words: ListPhrases
) -> Answer:
    every = diff_stored(old, new).changes
    changes = [change for change in every if change.added or change.removed]
    names = {"name": new.label, "old": _called(old), "new": _called(new)}
    notes = [words.only_renumbered.format(count=len(every) - len(changes))] if len(every) > len(changes) else []
    if not changes:
        blocks = [f"## {escape(question.asked)}", escape(" ".join([words.no_change.format(**names), *notes]))]
        return Answer(status="answered", markdown="\n\n".join(blocks))
    is_dated = old.effective_date and old.effective_date != new.effective_date
    cautions = [] if is_dated else [words.undated]
    fits = [speaks_of(change, subject) if subject else 1 for change in changes]
    if max(fits):
        changes = [change for change, fit in zip(changes, fits, strict=True) if round(fit) == round(max(fits))]
    else:
        cautions.append(words.none_on_subject.format(subject=" ".join(concept.word for concept in subject)))
    policies = {
        each.source: each for each in load_policies(new.collection, SearchFilter(sources=(old.source, new.source)))
    }
    lists = [
        *filter(None, map(ChangeLists(policies[old.source], policies[new.source], words).of, changes[:MOST_CHANGES]))
    ]
    composer = Composer(question.asked, caution=escape(" ".join(cautions)))
    for each in lists:
        remark = words.editions.format(**names, count=len(changes)) if each is lists[0] else ""
        composer.add_together("summary", each.statements, replace(each, remark=remark).markdown)
    rest = [words.more_changes.format(count=len(changes) - len(lists))] if len(lists) < len(changes) else []
    return composer.close(note=" ".join([*rest, *notes]))


def _called(edition: StoredDocument) -> str:
    return str(edition.effective_date or edition.source)
