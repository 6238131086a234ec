"""`gakju graph`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from gakju.cli.app import CollectionOption, JsonOption, app
from gakju.cli.database import start_database
from gakju.cli.output import print_json, stdout, warn
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import NotFoundError


@app.command()
def graph(
    term: Annotated[str | None, typer.Argument(metavar="TERM", help="A rider, an article, a term or a title.")] = None,
    source: Annotated[list[str] | None, typer.Option("--source", metavar="FILE", help="Only this document.")] = None,
    limit: Annotated[int, typer.Option("--limit", min=1, help="The most relations to show.")] = 30,
    mermaid: Annotated[bool, typer.Option("--mermaid", help="Print a Mermaid flowchart.")] = False,
    unresolved: Annotated[bool, typer.Option("--unresolved", help="List references that lead nowhere.")] = False,
    rules: Annotated[bool, typer.Option("--rules", help="List the ontology's rules.")] = False,
    imports: Annotated[
        list[Path] | None, typer.Option("--import", metavar="FILE", help="Add rules and relations from JSON or CSV.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="With --import: drop what was imported before.")] = False,
    collection: CollectionOption = DEFAULT_COLLECTION,
    as_json: JsonOption = False,
) -> None:
    """Show what the knowledge graph holds within two hops of a term."""
    if sum((term is not None, unresolved, rules, bool(imports))) != 1:
        raise typer.BadParameter("Give one of TERM, --unresolved, --rules and --import.")
    if mermaid and (as_json or term is None):
        raise typer.BadParameter("--mermaid needs a TERM, and cannot go with --json.")
    if replace and not imports:
        raise typer.BadParameter("--replace goes with --import.")
    if source and (rules or imports):
        raise typer.BadParameter("--source goes with a TERM or --unresolved.")

    start_database()
    if term is not None:
        _show_neighbourhood(term, collection, tuple(source or ()), limit, mermaid=mermaid, as_json=as_json)
    elif imports:
        _import(imports, collection, replace=replace, as_json=as_json)
    elif rules:
        _show_rules(collection, as_json=as_json)
    else:
        _show_unresolved(collection, tuple(source or ()), as_json=as_json)


def _show_neighbourhood(
    term: str, collection: str, sources: tuple[str, ...], limit: int, *, mermaid: bool, as_json: bool
) -> None:
    from tools.answer.render.mermaid import as_mermaid
    from tools.document.filters import SearchFilter
    from tools.retrieval.graph.walk import relations_for, rules_for
    from tools.store.passages import load_chunks

    found = relations_for(
        term, collection=collection, filter=SearchFilter(sources=sources), center_term=term, limit=limit
    )
    if not (found.center_term and found.relations):
        raise NotFoundError(
            f"The graph has no relation of {term!r}. Use a name as `gakju docs show` or a search gives it."
        )
    if mermaid:
        print(as_mermaid(found.center_term, found.relations))
        return
    passages = load_chunks([r.chunk_id for r in found.relations if r.chunk_id], collection=collection)
    found_in = {passage.chunk_id: (passage.source, passage.page) for passage in passages}
    placed = [(relation, found_in.get(relation.chunk_id or "", (None, None))) for relation in found.relations]
    if as_json:
        relations = [relation.model_dump() | {"document": name, "page": page} for relation, (name, page) in placed]
        used = [rule.model_dump() for rule in rules_for(found.relations, collection=collection)]
        print_json({"center_term": found.center_term, "relations": relations, "rules": used})
        return
    stdout.print(found.center_term, style="bold", soft_wrap=True)
    for relation, (name, page) in placed:
        line = f"  {relation.source} --[{relation.predicate}]--> {relation.target}"
        doubt = f", confidence {relation.confidence:.2f}" if relation.confidence < 1 else ""
        stdout.print(f"{line}  ({_place(name or 'imported', page)}{doubt})", soft_wrap=True)


def _import(paths: list[Path], collection: str, *, replace: bool, as_json: bool) -> None:
    from tools.ingest.relations.imports import import_files

    imported = import_files(paths, collection=collection, replace=replace)
    for warning in imported.warnings:
        warn(warning)
    if as_json:
        print_json({"collection": collection, "rules": len(imported.rules), "relations": len(imported.relations)})
    else:
        stdout.print(f"Imported into {collection}. Rules: {len(imported.rules)}. Relations: {len(imported.relations)}.")


def _show_rules(collection: str, *, as_json: bool) -> None:
    from tools.ingest.relations.ontology import Ontology

    rules = Ontology.of(collection).rules
    if as_json:
        print_json({"rules": [rule.model_dump() for rule in rules]})
        return
    for rule in rules:
        stdout.print(
            f"{rule.subject_type} --[{rule.predicate}]--> {rule.object_type}  {rule.description}", soft_wrap=True
        )


def _show_unresolved(collection: str, sources: tuple[str, ...], *, as_json: bool) -> None:
    from tools.retrieval.graph.unresolved import unresolved_references

    found = unresolved_references(collection=collection, sources=sources)
    if as_json:
        print_json({"unresolved": [asdict(reference) for reference in found]})
        return
    for each in found:
        stdout.print(f"{_place(each.source, each.page)}: {each.section} cites {each.reference}", soft_wrap=True)
    if not found:
        stdout.print("No reference leads nowhere.")


def _place(document: str, page: int | None) -> str:
    return f"{document} p.{page}" if page else document
