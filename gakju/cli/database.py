"""What a command does before it uses the database."""

from gakju.cli.output import showing_progress


def start_database() -> None:
    """With progress, since a first run downloads PostgreSQL, and the first of a new release upgrades the documents."""
    from tools.store.database.connection import open_database
    from tools.store.documents import outdated_documents

    with showing_progress() as progress:
        open_database(progress)
        if outdated_documents():
            from tools.ingest.upgrade import upgrade_documents

            upgrade_documents(progress=progress)
