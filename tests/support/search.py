"""Small documents, stored and searched without a file."""

from tools.document.filters import SearchFilter
from tools.document.model import Document, Passage, Section, SourceFile
from tools.ingest.documents import save_document
from tools.retrieval.hybrid import search


def store(collection, *passages, name="terms.json", title="", sections=()):
    """A passage may be given as its text."""
    passages = tuple(Passage(passage) if isinstance(passage, str) else passage for passage in passages)
    file = SourceFile(name, repr(passages).encode(), replace=True)
    return save_document(file, Document(title, passages, tuple(sections)), collection=collection)[0]


def store_articles(collection, *articles, name="policy.json", title=""):
    """Each article is (contract, heading, text) and perhaps its kind, and has a page of its own."""
    sections = [
        Section((contract, heading), kind[0] if kind else "body", page, page, text, scope=(contract,))
        for page, (contract, heading, text, *kind) in enumerate(articles, 1)
    ]
    passages = [
        Passage(section.text, page=section.page_start, page_end=section.page_end, path=section.path, section=number)
        for number, section in enumerate(sections)
    ]
    return store(collection, *passages, name=name, title=title, sections=sections)


async def hits(collection, query, k=5, **filter):
    return (await search([query], collection=collection, filter=SearchFilter(**filter), k=k)).hits


async def texts(collection, query, k=5, **filter):
    return [hit.content for hit in await hits(collection, query, k, **filter)]


async def pages(collection, query, k=5, **filter):
    return [hit.page for hit in await hits(collection, query, k, **filter)]
