"""`gakju diff`."""

import os
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gakju.cli.app import CollectionOption, JsonOption, app
from gakju.cli.database import start_database
from gakju.cli.output import print_json, showing_progress, stdout, warn, write_file
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.errors import NotFoundError

if TYPE_CHECKING:
    from tools.retrieval.differences import DocumentDifference, Operand
    from tools.structure.diff import Change, Side

AROUND = 30  # characters that are shown on each side of changed words


@app.command()
def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A file, or else a stored document.", show_default=False)],
    new: Annotated[str, typer.Argument(metavar="NEW", show_default=False)],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.xlsx", help="Also write an old and new table (신구조문대비표).")
    ] = None,
    collection: CollectionOption = DEFAULT_COLLECTION,
    as_json: JsonOption = False,
) -> None:
    """Show what changed between two editions, or how two products differ, article by article."""
    from tools.retrieval.differences import diff_operands

    if out and out.suffix.lower() != ".xlsx":
        raise typer.BadParameter("Give a name that ends in .xlsx.", param_hint="--out")
    difference = diff_operands(_operand(old, collection), _operand(new, collection))
    for warning in difference.warnings:
        warn(warning)
    if out:
        _write_table(difference, out)
    if as_json:
        print_json(difference.model_dump(mode="json"))
        return
    stdout.print(f"old  {difference.old.name}\nnew  {difference.new.name}\n", soft_wrap=True)
    for change in difference.changes:
        _show(change)
    stdout.print(f"Sections that differ: {len(difference.changes)}. Unchanged: {difference.unchanged}.")


def _operand(name: str, collection: str) -> "Operand":
    from tools.readers.files import FoundFile
    from tools.retrieval.differences import file_operand, stored_operand
    from tools.store.documents import find_document

    if os.path.isfile(name) or Path(name).name != name:  # noqa: PTH113 (Path raises for a name that is too long)
        with showing_progress() as progress:
            return file_operand(FoundFile(Path(name)).read(), progress)
    start_database()
    try:
        return stored_operand(find_document(name, collection=collection))
    except NotFoundError as error:
        raise NotFoundError(f"There is no such file here. {error}") from None


def _write_table(difference: "DocumentDifference", out: Path) -> None:
    from tools.structure.diff.table import old_and_new_table

    write_file(out, old_and_new_table(difference, difference.old.name, difference.new.name))


def _show(change: "Change") -> None:
    places = " → ".join(dict.fromkeys(side.label for side in change.sides))
    pages = " → ".join(f"p.{side.page}" for side in change.sides if side.page)
    stdout.print(
        "  ".join(filter(None, [change.kind, places, pages, ", ".join(change.concerns)])), style="bold", soft_wrap=True
    )
    for sign, side, colour in (("-", change.old, "red"), ("+", change.new, "green")):
        for excerpt in _excerpts(side, sign, is_marked=change.kind == "changed") if side else ():
            stdout.print(f"  {sign} {excerpt}", style=colour, soft_wrap=True)
    for sentence in change.moved:
        stdout.print(f"  moved: {sentence.strip()}", style="dim", soft_wrap=True)
    stdout.print()


def _excerpts(side: "Side", sign: str, *, is_marked: bool) -> list[str]:
    """The changed runs in their lines, bracketed as `git diff --word-diff` does. Near ones share an excerpt."""
    opening, closing = ("", "") if not is_marked else ("[-", "-]") if sign == "-" else ("{+", "+}")
    excerpts: list[str] = []
    shown_to = 0
    for (start, end), (following, _) in pairwise([*side.marks, (len(side.text), 0)]):
        if not excerpts or shown_to < start:
            excerpts.append(side.text[max(0, start - AROUND) : start].rpartition("\n")[2])
        shown_to = following if following - end <= 2 * AROUND else end + AROUND
        after = side.text[end:shown_to].partition("\n")[0]
        excerpts[-1] += f"{opening}{side.text[start:end]}{closing}{after}"
        shown_to = end + len(after)
    return [excerpt.strip().replace("\n", "\n    ") for excerpt in excerpts]
