"""Small documents, stored and searched without a file."""

from dataclasses import replace

from tools.document.blocks import Content
from tools.document.filters import SearchFilter
from tools.document.identity import Identity
from tools.document.model import Document, Passage, Section, SourceFile
from tools.ingest.documents import save_document
from tools.retrieval.hybrid import search
from tools.structure.document import build_document
from tools.structure.tree.contracts import tree_of


def store(collection, *passages, name="terms.json", title=""):
    """A passage may be given as its text."""
    passages = tuple(Passage(passage) if isinstance(passage, str) else passage for passage in passages)
    file = SourceFile(name, repr(passages).encode(), replace=True)
    return save_document(file, Document(Identity(title), passages), collection=collection)[0]


def store_articles(collection, *articles, name="policy.json", title=""):
    """Each article is (contract, heading, text) and perhaps its kind, and has a page of its own."""
    sections = []
    for page, (contract, heading, text, *kind) in enumerate(articles, 1):
        article = Section((contract, heading), kind[0] if kind else "body", page, page, text, scope=(contract,))
        if not sections or sections[-1].scope != article.scope:
            sections.append(replace(article, path=article.scope, text=""))
        sections.append(article)
    document = build_document(Content(name, title=title, page_labels=(None,) * len(articles)), tree_of(sections))
    return save_document(SourceFile(name, repr(articles).encode(), replace=True), document, collection=collection)[0]


async def hits(collection, query, k=5, **filter):
    return (await search([query], collection=collection, filter=SearchFilter(**filter), k=k)).hits


async def texts(collection, query, k=5, **filter):
    return [hit.content for hit in await hits(collection, query, k, **filter)]


async def pages(collection, query, k=5, **filter):
    return [hit.page for hit in await hits(collection, query, k, **filter)]
