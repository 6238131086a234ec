"""`gakju keys`."""

from typing import Annotated

import typer
from rich.table import Table

from gakju.cli.app import JsonOption, app
from gakju.cli.database import start_database
from gakju.cli.output import print_json, stderr, stdout, warn
from tools.core.users import UserRole

keys = typer.Typer(help="Give people keys to the server, and take them back.", no_args_is_help=True)
app.add_typer(keys, name="keys")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The user's name, which the audit trail shows.")]


@keys.command()
def add(
    name: Name,
    role: Annotated[UserRole, typer.Option(help="A reader asks, an editor changes documents too, an admin keys.")],
    collection: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Repeat it for more.", show_default="all")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a key, and print its token this once. From the first key on, the server lets in nobody without one."""
    from tools.store.documents import list_collections
    from tools.store.keys import add_key

    start_database()
    key = add_key(name, role, collection or None)
    for empty in sorted(set(key.collections or ()) - list_collections().keys()):
        warn(f"The collection {empty!r} has no documents yet. `gakju docs list` shows the others.")
    if as_json:
        print_json(key.model_dump(mode="json"))
        return
    stderr.print(f"The token of {key.name}. It is not stored, so pass it on now:")
    print(key.token)


@keys.command("list")
def list_(as_json: JsonOption = False) -> None:
    """Show every key, without its token."""
    from tools.store.keys import list_keys

    start_database()
    found = list_keys()
    if as_json:
        print_json({"keys": [key.model_dump(mode="json") for key in found]})
    elif not found:
        stdout.print("There are no keys. `gakju keys add NAME --role admin` makes the first.")
    else:
        table = Table("name", "role", "collections", "added", "revoked", box=None, pad_edge=False)
        for key in found:
            dates = (f"{at.astimezone():%Y-%m-%d}" if at else "" for at in (key.created_at, key.revoked_at))
            table.add_row(key.name, key.role, key.role and ", ".join(key.collections or ["(all)"]), *dates)
        stdout.print(table)


@keys.command()
def revoke(name: Name, as_json: JsonOption = False) -> None:
    """End a key at once, on every instance. oidc:NAME ends the tokens that the issuer has given that user so far."""
    from tools.store.keys import revoke_key

    start_database()
    key = revoke_key(name)
    if as_json:
        print_json(key.model_dump(mode="json"))
    else:
        stdout.print(f"Revoked {key.name}.")
