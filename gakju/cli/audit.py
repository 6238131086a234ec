"""`gakju audit`."""

import datetime
import re
from typing import Annotated, Any

import typer

from gakju.cli.app import JsonOption, app
from gakju.cli.database import start_database
from gakju.cli.output import print_json, stdout

AGO = re.compile(r"(\d{1,5})([mhd])")
UNITS = {"m": "minutes", "h": "hours", "d": "days"}


def _moment(text: str) -> datetime.datetime:
    if ago := AGO.fullmatch(text):
        return datetime.datetime.now(datetime.UTC) - datetime.timedelta(**{UNITS[ago[2]]: int(ago[1])})
    try:
        return datetime.datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError):
        raise typer.BadParameter(f"{text!r} is no time. Write 2026-03-01, 2026-03-01T09:00, 12h or 7d.") from None


@app.command()
def audit(
    user: Annotated[str | None, typer.Option(metavar="NAME", help="Only this user's.")] = None,
    since: Annotated[
        datetime.datetime | None,
        typer.Option(parser=_moment, metavar="TIME", help="A date, a date and time, or how long ago: 30m, 12h, 7d."),
    ] = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the newest.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Show who asked the server what, what was cited, and who changed a document or a key. Oldest first."""
    from tools.store.audit import list_events

    start_database()
    events = list_events(user=user, since=since, limit=limit)
    if as_json:
        print_json({"events": events})
        return
    for event in events:
        at = datetime.datetime.fromisoformat(event["at"]).astimezone()
        stdout.print(f"{at:%Y-%m-%d %H:%M:%S}  {event['user']}  {event['action']}  {_told(event)}", soft_wrap=True)
    if not events:
        stdout.print("No event matches.")


def _told(event: dict[str, Any]) -> str:
    if key := event.get("key"):
        return (
            f"{key['name']}, {key['role']} of {', '.join(key['collections'] or ['all'])}"
            if key["role"]
            else key["name"]
        )
    if document := event.get("document"):
        return f"{event['collection']}: {_edition(document)}"
    question = " ".join((event["question"] or "(erased)").split())
    lines = [f"{event['collection']}: {question}" + (f" [{event['status']}]" if event["status"] else "")]
    lines += [f"of {_edition(edition)}" for edition in event["editions"]]
    lines += dict.fromkeys(f"cited {_place(citation)}" for citation in event["citations"])
    return "\n    ".join(lines)


def _edition(edition: dict[str, Any]) -> str:
    return f"{edition['source']} ({', '.join(filter(None, [edition['effective_date'], edition['sha256'][:12]]))})"


def _place(citation: dict[str, Any]) -> str:
    page = citation.get("page") and f"p.{citation['page']}"
    return ", ".join(
        filter(None, [citation.get("url") or citation.get("source"), *citation.get("path", ())[-2:], page])
    )
