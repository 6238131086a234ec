"""What an answer says first: riders that are not held, products that are missing, and the edition that it rests on."""

import asyncio
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tools.answer.citations import Citation
from tools.answer.claims import Answer
from tools.answer.render.markdown import escape, source_label
from tools.answer.render.phrases import phrases_for
from tools.answer.scope.earlier_editions import editions_that_differ
from tools.answer.scope.phrases import ScopePhrases, scope_phrases
from tools.answer.scope.rivals import are_rivals
from tools.core.errors import NotFoundError
from tools.document.scope import ReportedScope
from tools.query.conversation import Conversation
from tools.query.editions import ContractDate, doubt_about
from tools.query.query import read_query
from tools.query.scope import Scope
from tools.query.shelf import Edition, Shelf
from tools.query.subjects import subject_words_in
from tools.retrieval.survey import survey

MOST_LABELS = 10


@dataclass(frozen=True)
class Concluded:
    answer: Answer
    scope: ReportedScope
    not_held: list[str]


@dataclass(frozen=True)
class _Notice:
    """One that `is_caution` is bold, and makes the answer partial."""

    text: str
    is_caution: bool = False


def reply_without_search(scope: Scope, question: str) -> Answer:
    """The question back, or the decline for a product that is not at hand."""
    phrases = scope_phrases(question)
    if asked := scope.clarification:
        choices = "\n".join(f"{number}. {escape(choice.label)}" for number, choice in enumerate(asked.choices, 1))
        blocks = [f"## {escape(question)}", f"**{asked.question}**", choices, phrases.how_to_choose]
    else:
        blocks = [phrases_for(question).cannot_answer, phrases.how_to_add if scope.focus.missing else ""]
    return Answer(status="no_answer", markdown="\n\n".join(filter(None, blocks)))


def may_need_notices(scope: Scope, shelf: Shelf) -> bool:
    """False only if `conclude` will leave any answer as it is, so that it can be streamed."""
    focus, has_editions = scope.focus, any(len(shelf.by_source[source].editions) > 1 for source in scope.sources)
    is_told = focus.missing or focus.unchosen or focus.reason in ("only_match", "agreed", "conversation")
    return bool(is_told or has_editions or scope.date or scope.held or scope.is_undecided)


async def conclude(answer: Answer, scope: Scope, conversation: Conversation) -> Concluded:
    """The answer with its notices under its heading, and each citation of a rider that is not held marked as such."""
    phrases = scope_phrases(conversation.question)
    lacked = {cite: name for cite in answer.citations if (name := scope.rider_not_held(cite.source, cite.contract))}
    not_held = _rested_on(lacked, answer, conversation.words) or list(dict.fromkeys(scope.asked_about))
    notices = [_Notice(phrases.not_held.format(names=_listed(not_held)), is_caution=True)] if not_held else []
    if scope.has_notices and not scope.clarification:
        shelf = (await asyncio.to_thread(survey, conversation.collection, None)).shelf
        if any(source not in shelf.by_source for source in (*scope.sources, *scope.agreed)):
            raise NotFoundError("A document was removed while the question was being answered. Ask again.")
        notices += [
            *_of_products(answer, scope, shelf, phrases),
            *await _of_editions(answer, scope, conversation, shelf),
        ]
    heading, _, body = answer.markdown.partition("\n\n")
    for label in dict.fromkeys(map(source_label, lacked)):
        body = body.replace(label, f"{label} **({phrases.not_held_mark})**")
    lines = [f"**{escape(notice.text)}**" if notice.is_caution else escape(notice.text) for notice in notices]
    is_unsure = answer.status == "answered" and any(notice.is_caution for notice in notices)
    update = {
        "markdown": "\n\n".join(filter(None, [heading, *lines, body])),
        "status": "partial" if is_unsure else answer.status,
    }
    reported = ReportedScope(
        sources=tuple(dict.fromkeys([*scope.sources, *(cite.source for cite in answer.citations if cite.version)])),
        reason=scope.focus.reason,
        question=conversation.words,
        missing=scope.focus.missing,
        agreed=scope.agreed,
        as_of=scope.date.first if scope.date else None,
        holds=scope.held.only,
        notices=tuple(notice.text for notice in notices),
    )
    return Concluded(answer.model_copy(update=update), reported, not_held)


def _rested_on(lacked: Mapping[Citation, str], answer: Answer, words: str) -> list[str]:
    """Of the cited riders that are not held, those in the key answer, and those that the question is about.

    A key answer from a summary or an appendix is in no contract, and rests on whatever is cited beside it.
    """
    key = _key_citations(answer)
    is_placed = any(cite.contract for cite in key)
    names = (name for cite, name in lacked.items() if cite in key or not is_placed or subject_words_in(words, name))
    return list(dict.fromkeys(names))


def _of_products(answer: Answer, scope: Scope, shelf: Shelf, phrases: ScopePhrases) -> Iterator[_Notice]:
    focus = scope.focus
    cited = list(dict.fromkeys(shelf.by_source[source] for source in _cited(answer, scope)))
    labels = _listed(product.label for product in cited if product.is_terms)
    if scope.unknown_riders:
        yield _Notice(phrases.unknown_riders.format(names=_listed(scope.unknown_riders)), is_caution=True)
    if scope.sources and not focus.sources and (focus.missing or focus.unchosen):
        yield _Notice(phrases.unidentified.format(names=_listed(focus.missing or focus.unchosen)), is_caution=True)
        return
    if focus.missing:
        related = phrases.related.format(labels=_listed(focus.related)) if focus.related else ""
        yield _Notice(f"{phrases.missing.format(names=_listed(focus.missing))} {related}".strip(), is_caution=True)
    if focus.unchosen:
        yield _Notice(phrases.unchosen.format(labels=_listed(focus.unchosen)), is_caution=True)
    if labels and scope.agreed:
        agreeing = _listed(shelf.by_source[source].label for source in scope.agreed)
        yield _Notice(phrases.agreed.format(count=len(scope.agreed), labels=agreeing))
    elif labels and focus.reason == "only_match":
        yield _Notice(phrases.only_match.format(labels=labels))
    elif scope.is_undecided and any(
        are_rivals(one, shelf.by_source[other]) for one in cited for other in scope.sources
    ):
        yield _Notice(phrases.one_of_several.format(labels=labels), is_caution=True)
    elif focus.reason == "conversation" and scope.is_searched and not answer.citations:
        yield _Notice(phrases.stayed.format(labels=_listed(shelf.by_source[source].label for source in scope.sources)))


async def _of_editions(answer: Answer, scope: Scope, conversation: Conversation, shelf: Shelf) -> list[_Notice]:
    """For each cited product, or after a decline for the one that was asked: an earlier edition may have the cover."""
    if (await asyncio.to_thread(read_query, conversation.question)).asks_for_changes and not scope.compared:
        return []  # the answer names its two editions itself
    phrases, notices = scope_phrases(conversation.question), []
    policies = [source for source in scope.sources if shelf.by_source[source].is_terms]
    for source in _cited(answer, scope) or (policies if len(policies) == 1 else []):
        product, used = shelf.by_source[source], shelf.edition(source)
        words = {"label": product.label, "edition": _called(used, phrases), "when": _written(scope.date)}
        if not (product.is_terms or len(product.editions) > 1) or source in scope.focus.files:
            continue
        if doubt := doubt_about(used, product.editions, scope.date):
            notices.append(_Notice(phrases.doubts[doubt].format(**words), is_caution=True))
        elif scope.date:
            notices.append(
                _Notice((phrases.named_edition if scope.date.names_edition else phrases.in_force).format(**words))
            )
        elif len(product.editions) > 1 and used is product.editions[-1]:
            quoted = [cite for cite in _key_citations(answer) if cite.source == source]
            differing = await editions_that_differ(quoted, product, conversation, shelf.version)
            differs = phrases.earlier_differs.format(editions=_listed(_called(each, phrases) for each in differing))
            notices.append(_Notice(f"{phrases.newest.format(**words)} {differs if differing else ''}".strip()))
    return notices


def _cited(answer: Answer, scope: Scope) -> list[str]:
    return list(dict.fromkeys(cite.source for cite in answer.citations if cite.source in scope.sources))


def _key_citations(answer: Answer) -> list[Citation]:
    return [answer.citations[n - 1] for claim in answer.claims if claim.part == "summary" for n in claim.citations]


def _called(edition: Edition, phrases: ScopePhrases) -> str:
    return phrases.edition.format(date=edition.effective_date) if edition.effective_date else edition.source


def _written(date: ContractDate | None) -> str:
    """As exactly as it was given: 2023, 2023-05 or 2023-05-17."""
    if date is None or date.first == date.last:
        return str(date.first) if date else ""
    return f"{date.first:%Y-%m}" if date.first.month == date.last.month else str(date.first.year)


def _listed(names: Iterable[str]) -> str:
    distinct: Sequence[str] = list(dict.fromkeys(names))
    return ", ".join([*distinct[:MOST_LABELS], *(["…"] if len(distinct) > MOST_LABELS else [])])
