"""`gakju docs`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from gakju.cli.app import CollectionOption, JsonOption, app
from gakju.cli.database import start_database
from gakju.cli.output import print_json, stdout
from tools.core.defaults import DEFAULT_COLLECTION

if TYPE_CHECKING:
    from tools.document.model import Section
    from tools.store.documents import StoredDocument

docs = typer.Typer(help="List, show, edit and remove stored documents.", no_args_is_help=True)
app.add_typer(docs, name="docs")


@docs.command("list")
def list_documents(collection: CollectionOption = DEFAULT_COLLECTION, as_json: JsonOption = False) -> None:
    """List a collection's documents."""
    from rich.table import Column, Table

    from tools.store.documents import list_collections, summarize_collection

    start_database()
    documents, collections = summarize_collection(collection).documents, list_collections()
    if as_json:
        listed = [document.as_json() for document in documents]
        print_json({"collection": collection, "documents": listed, "collections": collections})
        return
    names = (Column(name, overflow="fold") for name in ("source", "issuer", "title", "effective"))
    table = Table(
        *names, Column("pages", justify="right"), Column("passages", justify="right"), box=None, pad_edge=False
    )
    for document in documents:
        cells = document.effective_date or "", document.page_count or "", document.passage_count
        table.add_row(document.source, document.issuer, document.title, *map(str, cells))
    empty = f"Collection {collection!r} has no documents. Add some with `gakju ingest PATH`."
    stdout.print(table if documents else empty)
    for product_id, sources in _editions(documents).items():
        stdout.print(f"Editions of {product_id}: {', '.join(sources)}", style="dim", soft_wrap=True)
    if not all(document.issuer and document.effective_date for document in documents):
        stdout.print(
            "Fill an empty field with `gakju docs set NAME --issuer ... --effective-date ...`.",
            style="dim",
            soft_wrap=True,
        )
    if others := [f"{name} ({count})" for name, count in collections.items() if name != collection]:
        stdout.print(f"Other collections: {', '.join(others)}", style="dim")


@docs.command()
def show(
    name: Annotated[str, typer.Argument(metavar="DOCUMENT", help="Its file name, with or without the ending.")],
    section: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Print the text of the outline's section N.")
    ] = None,
    collection: CollectionOption = DEFAULT_COLLECTION,
    as_json: JsonOption = False,
) -> None:
    """Show a document's facts and outline, or one section's text."""
    from tools.store.documents import find_document
    from tools.store.sections import load_section, load_sections

    start_database()
    document = find_document(name, collection=collection)
    has_pages = document.page_count > 0
    if section is not None:
        chosen = load_section(document.id, section - 1)
        if as_json:
            print_json({**_outline_entry(section, chosen, has_pages), "text": chosen.text})
        else:
            stdout.print(" > ".join(chosen.path), style="bold", soft_wrap=True)
            stdout.print(chosen.text, soft_wrap=True)
        return
    sections = list(enumerate(load_sections(document.id), 1))
    if as_json:
        print_json({**document.as_json(), "sections": [_outline_entry(*numbered, has_pages) for numbered in sections]})
        return
    _print_facts(document)
    for number, entry in sections:
        page = f"  p.{entry.page_start}" if has_pages else ""
        stdout.print(f"{number:5}  {'  ' * (len(entry.path) - 1)}{entry.title}{page}", soft_wrap=True)


@docs.command("set")
def set_identity(
    name: Annotated[str, typer.Argument(metavar="DOCUMENT", help="Its file name, with or without the ending.")],
    issuer: Annotated[str | None, typer.Option(metavar="NAME", help="The insurer or maker.")] = None,
    title: Annotated[str | None, typer.Option(metavar="NAME", help="The product's name.")] = None,
    aliases: Annotated[
        list[str] | None, typer.Option("--alias", metavar="NAME", help="What else people call it. Repeat it for each.")
    ] = None,
    effective_date: Annotated[str | None, typer.Option(metavar="DATE", help="As 2026-04-01 or 2026년 4월.")] = None,
    product_id: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Another document's, to make them editions; a new one, to part them."),
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Drop the earlier edits.")] = False,
    collection: CollectionOption = DEFAULT_COLLECTION,
    as_json: JsonOption = False,
) -> None:
    """Say whose document it is, what it is and since when. An edit outlives a new ingest; "" empties a field."""
    from tools.core.validation import checked
    from tools.store.identities import IdentityEdit, edit_identity

    given = {"issuer": issuer, "title": title, "aliases": aliases, "effective_date": effective_date}
    edit = checked(IdentityEdit, {**given, "product_id": product_id, "reset": reset or None})
    if not edit.model_fields_set:
        raise typer.BadParameter("Give --issuer, --title, --alias, --effective-date, --product-id or --reset.")
    start_database()
    document = edit_identity(name, edit, collection=collection)
    if as_json:
        print_json(document.as_json())
    else:
        _print_facts(document)


@docs.command()
def remove(
    names: Annotated[list[str] | None, typer.Argument(metavar="DOCUMENT", help="With or without the ending.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every document of the collection.")] = False,
    collection: CollectionOption = DEFAULT_COLLECTION,
    as_json: JsonOption = False,
) -> None:
    """Remove documents with all that came from them. Your files are not touched."""
    from tools.store.documents import find_document, summarize_collection
    from tools.store.writes import remove_document

    if bool(names) == everything:
        raise typer.BadParameter("Give DOCUMENTs or --all.")
    start_database()
    names = names or [document.doc_id for document in summarize_collection(collection).documents]
    # All are found first, so that a misspelt name removes nothing.
    sources = list(dict.fromkeys(find_document(name, collection=collection).source for name in names))
    for source in sources:
        remove_document(source, collection=collection)
        if not as_json:
            stdout.print(f"removed  {source}", soft_wrap=True)
    if as_json:
        print_json({"collection": collection, "removed": sources})


def _editions(documents: Sequence["StoredDocument"]) -> dict[str, list[str]]:
    """The sources of each product that has several."""
    products: dict[str, list[str]] = {}
    for document in documents:
        products.setdefault(document.product_id, []).append(document.source)
    return {product_id: sources for product_id, sources in products.items() if len(sources) > 1}


def _print_facts(document: "StoredDocument") -> None:
    for label, value in document.as_json().items():
        if value:
            stdout.print(f"{label:15} {', '.join(value) if isinstance(value, list) else value}", soft_wrap=True)


def _outline_entry(number: int, section: "Section", has_pages: bool) -> dict[str, object]:
    return {
        "n": number,
        "title": section.title,
        "path": section.path,
        "kind": section.kind,
        "page_start": section.page_start if has_pages else None,
        "page_end": section.page_end if has_pages else None,
    }
