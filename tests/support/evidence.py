"""A little evidence, and drafts checked against it."""

from tools.answer.check.drafts import DraftReader
from tools.answer.check.sentences import check_sentence
from tools.answer.context import Evidence
from tools.answer.render.composer import Composer
from tools.document.evidence import SearchResult
from tools.structure.tree.evidence import with_structure


def passage(content, **fields):
    known = {"chunk_id": "1", "doc_id": "bike", "doc_title": "자전거보험", "source": "bike.pdf", "page": 4}
    place = {"path": ("도난 특별약관", "제3조(보상한도)"), "scope": ("도난 특별약관",)}
    return with_structure(SearchResult(content=content, **(known | place | fields)))


def check(draft, chunks=(), relations=(), question="보상되나요?"):
    reader, evidence = DraftReader(), Evidence.numbered(chunks, relations)
    return [check_sentence(sentence, evidence, question) for sentence in [*reader.feed(draft), *reader.flush()]]


def compose(draft, chunks=(), relations=(), question="보상되나요?", **options):
    composer = Composer(question, chunks, **options)
    for statement in check(draft, chunks, relations, question):
        composer.add(statement)
    return composer.close()
