"""Answers that are whole lists, read from a document's stored structure and not from a search's best hits."""

from collections.abc import Sequence
from dataclasses import dataclass

from tools.answer.claims import Answer
from tools.answer.lists.articles import ArticleLists
from tools.answer.lists.covers import telling_words
from tools.answer.lists.editions import answer_with_changes
from tools.answer.lists.entries import Lists
from tools.answer.lists.phrases import PHRASES
from tools.answer.lists.policy import Policy, load_policies
from tools.answer.lists.riders import all_riders, riders_covering
from tools.answer.quote import choose_provisions
from tools.answer.render.composer import Composer
from tools.answer.render.phrases import phrases_for
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.query.lists import WantedList
from tools.query.query import Query, list_in, read_query
from tools.store.documents import find_document

MOST_DOCUMENTS = 5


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
    """Answer a question that asks for a whole list. None if it does not, or if no document has such a list."""
    asked, meant = read_query(request.question), read_query(request.meaning)
    wanted = list_in(asked, meant)
    policies = load_policies(request.collection, request.filter, MOST_DOCUMENTS) if wanted else []
    if not (wanted and policies):
        return None
    if wanted.kind == "changes":
        stored = [find_document(policy.source, collection=request.collection) for policy in policies]
        is_one_product = len({document.product_id for document in stored}) == 1
        return answer_with_changes(asked, wanted.subject, stored) if is_one_product else None
    given = {policy.label: _lists_of(policy, wanted, meant, request) for policy in policies}
    lists = [each for own in given.values() for each in own.lists]
    is_sure = all(own.is_sure for own in given.values())
    if not lists or (only_if_sure and not is_sure):
        return None
    words = PHRASES[asked.language]
    composer = Composer(request.question, caution="" if is_sure else phrases_for(request.question).loose_match)
    for each in sorted(lists, key=lambda each: each.part != "summary"):
        composer.add_together(each.part, each.statements, each.markdown)
    lacking = [title for title, own in given.items() if not own.lists]
    return composer.close(unanswered=lacking, note=words.see_exclusions if wanted.kind == "riders" else words.whole)


def _lists_of(policy: Policy, wanted: WantedList, meant: Query, request: ListRequest) -> Lists:
    subject, words = telling_words(wanted.subject, policy.label), PHRASES[read_query(request.question).language]
    if wanted.kind == "riders":
        return riders_covering(policy, subject, words) if subject else all_riders(policy, words)
    articles = ArticleLists(policy, wanted.kind, subject, words)
    if wanted.kind != "items" and (lists := articles.by_name(meant.riders)):
        return lists
    # No name says whose list is meant, so it is that of the provision which best answers the question.
    found = [passage for passage in request.found if passage.source == policy.source]
    filter = request.filter.model_copy(update={"sources": (policy.source,)})
    quoting = choose_provisions(request.meaning, found, request.collection, filter)
    near = articles.around(quoting.provisions[0].evidence.path) if quoting.provisions else []
    return Lists(near, is_sure=not near or quoting.confidence >= request.min_confidence)
