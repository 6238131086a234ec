"""What a command does before it uses the database."""

from gakju.cli.output import showing_progress


def start_database() -> None:
    """With progress, since a first run downloads PostgreSQL."""
    from tools.store.database.connection import open_database

    with showing_progress() as progress:
        open_database(progress)
