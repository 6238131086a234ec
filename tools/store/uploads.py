"""Files that a server has received. One replaces no document, and no search sees it, until it has been indexed."""

from tools.documents import SourceFile
from tools.errors import NotFoundError
from tools.store.connection import transaction
from tools.store.documents import checked_collection
from tools.text.decoding import clean_text


def stage_upload(file: SourceFile, *, collection: str) -> str:
    """Returns the upload's id. Also drops uploads that a crash left behind."""
    with transaction() as connection:
        connection.execute("DELETE FROM gakju.uploads WHERE created_at < now() - interval '1 day'")
        [(upload_id,)] = connection.execute(
            "INSERT INTO gakju.uploads (collection, name, content, replace) VALUES (%s, %s, %b, %s) RETURNING id",
            (checked_collection(collection), clean_text(file.name), file.content, file.replace),
        )
    return str(upload_id)


def load_upload(upload_id: str, *, collection: str) -> SourceFile:
    query = "SELECT name, content, replace FROM gakju.uploads WHERE id = %s AND collection = %s"
    with transaction() as connection:
        row = connection.execute(query, (clean_text(upload_id), checked_collection(collection)), binary=True).fetchone()
    if row is None:
        raise NotFoundError(f"Collection {collection!r} has no upload {upload_id!r}. Upload the file again.")
    return SourceFile(name=row[0], content=row[1], replace=row[2])


def discard_upload(upload_id: str) -> None:
    """Call it when indexing has ended, well or badly."""
    with transaction() as connection:
        connection.execute("DELETE FROM gakju.uploads WHERE id = %s", (clean_text(upload_id),))
