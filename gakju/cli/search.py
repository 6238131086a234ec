"""`gakju search`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from gakju.cli.app import BatchOption, CollectionOption, JsonOption, app
from gakju.cli.database import start_database
from gakju.cli.output import print_error, print_json, stdout, warn
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import InputError

if TYPE_CHECKING:
    from gakju.cli.batch import BatchLine
    from tools.document.evidence import SearchResult
    from tools.document.filters import SearchFilter

EXCERPT_LETTERS = 300
QUERIES_PER_REQUEST = 100
ENTITY_HELP = "Also find tables and figures: TYPE, title=TEXT or keyword=WORD."


@app.command()
def search(
    query: Annotated[str | None, typer.Argument(help="Leave it out to list what the filters match.")] = None,
    k: Annotated[int, typer.Option("-k", min=1, max=10_000, metavar="N", help="How many passages.")] = 5,
    source: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this document.")] = None,
    page: Annotated[list[int] | None, typer.Option(min=1, metavar="N", help="Only this physical page.")] = None,
    category: Annotated[list[str] | None, typer.Option(metavar="KIND", help="Only table, figure, list, ...")] = None,
    caption: Annotated[str | None, typer.Option(metavar="TEXT", help="Only with this in the caption.")] = None,
    within: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this rider or section.")] = None,
    entity: Annotated[list[str] | None, typer.Option(metavar="WHAT", help=ENTITY_HELP)] = None,
    collection: CollectionOption = DEFAULT_COLLECTION,
    batch: BatchOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the passages that match a query. Every filter but --caption may be repeated."""
    import asyncio

    from gakju.cli.batch import read_batch

    filter = _read_filter(
        sources=source, pages=page, categories=category, caption=caption, within=within, entity=_read_entity(entity)
    )
    if batch and query is not None:
        raise typer.BadParameter("Give a QUERY or --batch, not both.")
    if not (batch or (query or "").strip() or filter.model_fields_set):
        raise typer.BadParameter("Give a QUERY, a filter or --batch.")
    lines = read_batch(batch) if batch else []
    start_database()
    if not batch:
        asyncio.run(_search_one(query or "", collection, filter, k, as_json))
    elif not asyncio.run(_search_each(lines, collection, filter, k)):
        raise typer.Exit(1)


def _read_filter(**fields: object) -> SearchFilter:
    from pydantic import ValidationError

    from tools.document.filters import SearchFilter

    try:
        return SearchFilter.model_validate({name: value for name, value in fields.items() if value})
    except ValidationError as error:
        problem = error.errors()[0]
        raise typer.BadParameter(f"{problem['input']!r} in {problem['loc'][0]}: {problem['msg']}.") from None


def _read_entity(options: list[str] | None) -> dict[str, object]:
    given: dict[str, list[str]] = {"type": [], "title": [], "keyword": []}
    for option in options or ():
        name, value = option.split("=", 1) if "=" in option else ("type", option)
        if name not in given or not value or (given[name] and name != "keyword"):
            raise typer.BadParameter("Give one TYPE, one title=TEXT, and any keyword=WORD.", param_hint="--entity")
        given[name].append(value)
    fields = {"type": "".join(given["type"]), "title": "".join(given["title"]), "keywords": given["keyword"]}
    return {name: value for name, value in fields.items() if value}


async def _search_one(query: str, collection: str, filter: SearchFilter, k: int, as_json: bool) -> None:
    from tools.retrieval import hybrid
    from tools.retrieval.hits import hits_of

    found = await hybrid.search([query], collection=collection, filter=filter, k=k)
    for warning in found.warnings:
        warn(warning)
    if as_json:
        print_json(hits_of(found).model_dump())
    elif not found.hits:
        stdout.print("Nothing found.")
    else:
        for rank, result in enumerate(found.hits, 1):
            _show(rank, result)


async def _search_each(lines: list[BatchLine], collection: str, filter: SearchFilter, k: int) -> bool:
    """A line that cannot be searched gets an `error`, and the rest go on. True if none did."""
    from tools.retrieval import hybrid
    from tools.retrieval.hits import hits_of

    warned: set[str] = set()
    lasting: list[str] = []  # once embedding has failed, the other lines do not wait for it to fail again
    all_done = True
    for number, line in enumerate(lines):
        if number % QUERIES_PER_REQUEST == 0 and not lasting:
            await hybrid.embed_queries([line.query for line in lines[number : number + QUERIES_PER_REQUEST]])
        own = line.filter.over(filter)
        try:
            if not line.query.strip():
                raise InputError("The query is empty. Give each line one.")
            found = await hybrid.search([line.query], collection=collection, filter=own, k=k, use_vectors=not lasting)
        except InputError as error:
            print_error(f"{line.id}: {error}")
            print_json({"id": line.id, "hits": [], "warnings": [], "error": str(error)})
            all_done = False
            continue
        warnings = [*found.warnings, *lasting]
        lasting = list(found.embedding_warnings) or lasting
        for warning in [warning for warning in warnings if warning not in warned]:
            warn(warning)
        warned.update(warnings)
        print_json({"id": line.id, **hits_of(found).model_dump(), "warnings": warnings})
    return all_done


def _show(rank: int, result: SearchResult) -> None:
    pages = "-".join(str(page) for page in dict.fromkeys((result.page, result.page_end)) if page)
    place = [result.source, f"p.{pages}" if pages else result.record_id, " > ".join(result.path)]
    stdout.print(f"{rank}. {'  '.join(filter(None, place))}  ({result.search_type})", style="bold", soft_wrap=True)
    text = " ".join((result.content or result.caption).split())
    stdout.print(text if len(text) <= EXCERPT_LETTERS else f"{text[:EXCERPT_LETTERS]}…", end="\n\n", soft_wrap=True)
