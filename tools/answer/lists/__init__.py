"""Answers that are whole lists, read from a document's stored structure and not from a search's best hits."""

from collections.abc import Sequence
from dataclasses import dataclass

from tools.answer.claims import Answer
from tools.answer.lists.articles import ArticleLists
from tools.answer.lists.covers import telling_words
from tools.answer.lists.editions import answer_with_changes
from tools.answer.lists.entries import Lists, declined
from tools.answer.lists.phrases import PHRASES, ListPhrases
from tools.answer.lists.policy import Policy, load_policies
from tools.answer.lists.riders import all_riders, riders_covering, riders_near
from tools.answer.quote import choose_provisions
from tools.answer.render.composer import Composer
from tools.answer.render.phrases import phrases_for
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.query.lists import WantedList
from tools.query.query import list_in, read_query
from tools.store.documents import find_document

MOST_DOCUMENTS = 10


@dataclass(frozen=True)
class ListRequest:
    """`meaning` is the question with what it refers to spelt out, and `found` is what a search for that gave."""

    question: str
    meaning: str
    found: Sequence[SearchResult]
    collection: str
    filter: SearchFilter
    min_confidence: float


def answer_with_lists(request: ListRequest, *, only_if_sure: bool = False) -> Answer | None:
    """Answer a question that asks for a whole list. None if it does not, or is better answered as any other is."""
    asked = read_query(request.question)
    wanted = list_in(asked, read_query(request.meaning))
    if not (wanted and (policies := _policies(request))):
        return None
    if wanted.kind == "changes":
        stored = [find_document(policy.source, collection=request.collection) for policy in policies]
        is_one_product = len({document.product_id for document in stored}) == 1
        return answer_with_changes(asked, wanted.subject, stored) if is_one_product else None
    words, phrases = PHRASES[asked.language], phrases_for(request.question)
    given = [(policy, _lists_of(policy, wanted, request, words)) for policy in policies]
    sure = [(policy, own) for policy, own in given if own.lists and own.is_sure]
    shown = sure or [(policy, own) for policy, own in given if own.lists and not only_if_sure]
    lacking = [each.label for each in policies if each.contracts and all(each is not policy for policy, _ in shown)]
    if not shown:  # quoting would show some article that happens to say 특약
        is_declined = wanted.kind == "riders" and lacking and not only_if_sure
        return declined(asked, words.no_riders.format(names=", ".join(lacking))) if is_declined else None
    composer = Composer(request.question, caution="" if sure else phrases.loose_match)
    for each in sorted((each for _, own in shown for each in own.lists), key=lambda each: each.part != "summary"):
        composer.add_together(each.part, each.statements, each.markdown)
    return composer.close(unanswered=lacking, note=words.see_exclusions if wanted.kind == "riders" else words.whole)


def _policies(request: ListRequest) -> list[Policy]:
    """Those that the question was put to. Of too many, the policies in which the search found something."""
    if policies := load_policies(request.collection, request.filter, MOST_DOCUMENTS):
        return policies
    matching = tuple(dict.fromkeys(passage.source for passage in request.found if passage.contract))
    filter = request.filter.model_copy(update={"sources": matching})
    return load_policies(request.collection, filter, MOST_DOCUMENTS) if matching else []


def _lists_of(policy: Policy, wanted: WantedList, request: ListRequest, words: ListPhrases) -> Lists:
    subject = telling_words(wanted.subject, policy.label)
    articles = ArticleLists(policy, wanted.kind, subject, words)
    if wanted.kind == "riders":
        if not subject:
            return all_riders(policy, words)
        if (covering := riders_covering(policy, subject, words)).lists:
            return covering
    elif named := articles.by_name(read_query(request.meaning).riders):
        return named
    # No name says whose list is meant, so it is that of the provision which best answers the question.
    found = [passage for passage in request.found if passage.source == policy.source]
    filter = request.filter.model_copy(update={"sources": (policy.source,)})
    quoting = choose_provisions(request.meaning, found, request.collection, filter)
    if not (quoting.provisions and (section := policy.section_at(quoting.provisions[0].evidence.path))):
        return Lists()
    lists = riders_near(policy, section, words) if wanted.kind == "riders" else articles.around(section)
    return Lists(lists, is_sure=quoting.confidence >= request.min_confidence)
