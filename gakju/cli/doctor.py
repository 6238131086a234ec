"""`gakju doctor`."""

import typer
from rich.table import Column, Table
from rich.text import Text

from gakju.cli.app import JsonOption, app
from gakju.cli.output import print_json, showing_progress, stdout

COLORS = {"ok": "green", "warning": "yellow", "broken": "bold red"}


@app.command()
def doctor(as_json: JsonOption = False) -> None:
    """Check the settings and the database, call each model once, and say what to fix. Exits 1 if one is broken."""
    from gakju.diagnosis import diagnose

    with showing_progress() as progress:
        diagnosis = diagnose(progress)
    if as_json:
        print_json(diagnosis.model_dump(mode="json"))
    else:
        table = Table.grid(Column(no_wrap=True), Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
        for check in diagnosis.checks:
            table.add_row(Text(check.status, COLORS[check.status]), check.name, Text(check.detail))
        stdout.print(table)
    if not diagnosis.ok:
        raise typer.Exit(1)
