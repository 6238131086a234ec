"""Stores embeddings. A vector goes into the cache, under its text's hash, and from there to its passages."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from psycopg import Connection

from tools.core.errors import ModelError
from tools.store.database.connection import transaction, writing
from tools.store.documents import touch_document
from tools.store.index.sides import SIDES, side_texts, text_hash
from tools.store.passages import PassageKey, select_passages

WIDEST_INDEXED = 4_000  # HNSW's limit for halfvec; wider vectors are searched exactly
WIDEST_STORED = 16_000
HAS_TEXT = " OR ".join(f"text_hash_{side} IS NOT NULL" for side in SIDES)
IS_GAP = " OR ".join(f"(text_hash_{side} IS NOT NULL AND embedding_{side} IS NULL)" for side in SIDES)


@dataclass(frozen=True, slots=True)
class EmbeddingModel:
    name: str
    width: int

    def mismatch(self, name: str, width: int | None = None) -> str | None:
        """Why vectors of that model cannot be compared with the stored ones, if they cannot."""
        if name != self.name:
            return (
                f"The stored vectors were made by {self.name}, but the settings name {name}. "
                "Run `gakju db reembed`, or set it back."
            )
        if width not in (None, self.width):
            return (
                f"{name} now gives vectors {width} wide, and the stored ones are {self.width}. Run `gakju db reembed`."
            )
        return None


@dataclass(frozen=True, slots=True)
class ToEmbed:
    """Which passages to embed; the default is those that lack a vector, in the whole database."""

    collection: str | None = None
    document_id: int | None = None
    gaps_only: bool = True

    def where(self) -> tuple[str, list[object]]:
        given = {"collection = %s": self.collection, "document_id = %s": self.document_id}
        conditions = [condition for condition, value in given.items() if value is not None]
        values: list[object] = [value for value in given.values() if value is not None]
        return " AND ".join([f"({IS_GAP if self.gaps_only else HAS_TEXT})", *conditions]), values


@dataclass(frozen=True, slots=True)
class TextBatch:
    """The side texts of some passages, by hash."""

    keys: list[PassageKey]
    texts: dict[bytes, str]


def recorded_model() -> EmbeddingModel | None:
    with transaction() as connection:
        return _recorded(connection)


def count_passages(selection: ToEmbed) -> int:
    condition, values = selection.where()
    with transaction() as connection:
        [(count,)] = connection.execute(f"SELECT count(*) FROM gakju.passages WHERE {condition}", values)
    return int(count)


def next_batch(selection: ToEmbed, *, after: PassageKey, size: int) -> TextBatch:
    condition, values = selection.where()
    condition += " AND (document_id, ordinal) > (%s, %s) ORDER BY document_id, ordinal LIMIT %s"
    with transaction() as connection:
        passages = select_passages(connection, condition, *values, *after, size)
    texts = {text_hash(text): text for passage in passages.values() for text in side_texts(passage).values()}
    return TextBatch(list(passages), texts)


def cached_hashes(model: EmbeddingModel, hashes: Collection[bytes]) -> set[bytes]:
    query = """SELECT text_hash FROM gakju.embedding_cache
               WHERE text_hash = ANY(%s) AND model = %s AND vector_dims(embedding) = %s"""
    with transaction() as connection:
        return {digest for (digest,) in connection.execute(query, (list(hashes), model.name, model.width))}


def cache_vectors(model: EmbeddingModel, vectors: Mapping[bytes, Sequence[float]]) -> None:
    if model.width > WIDEST_STORED:
        raise ModelError(f"{model.name} is {model.width} wide; pgvector holds {WIDEST_STORED}. Use another model.")
    template = "[" + ",".join(["%.5g"] * model.width) + "]"
    rows = [(digest, model.name, template % tuple(vector)) for digest, vector in vectors.items()]
    with writing() as connection:
        connection.cursor().executemany(
            """INSERT INTO gakju.embedding_cache VALUES (%s, %s, %s::halfvec)
               ON CONFLICT (text_hash, model) DO UPDATE SET embedding = excluded.embedding""",
            rows,
        )


def fill_from_cache(model: EmbeddingModel, keys: Sequence[PassageKey]) -> None:
    """The first model to be used becomes the database's."""
    with writing() as connection:
        recorded = _recorded(connection)
        if recorded is None:
            _adopt(connection, model)
        elif problem := recorded.mismatch(model.name, model.width):
            raise ModelError(problem)
        condition = "(document_id, ordinal) IN (SELECT * FROM unnest(%s::bigint[], %s::integer[]))"
        _attach(connection, model, condition, [key[0] for key in keys], [key[1] for key in keys])
        for document_id in {key[0] for key in keys}:
            touch_document(connection, document_id)


def switch_model(model: EmbeddingModel) -> None:
    """Exchange every vector for its cached one from `model`, all at once, so that no search compares the two."""
    with writing() as connection:
        _adopt(connection, model)
        connection.execute("DELETE FROM gakju.embedding_cache WHERE model <> %s", (model.name,))
        connection.execute("UPDATE gakju.documents SET updated_at = clock_timestamp()")


def clear_cache(model: EmbeddingModel) -> None:
    with writing() as connection:
        connection.execute("DELETE FROM gakju.embedding_cache WHERE model = %s", (model.name,))


def attach_cached(connection: Connection, document_id: int) -> None:
    if model := _recorded(connection):
        _attach(connection, model, "document_id = %s", document_id)


def share_vectors(connection: Connection, hashes: Sequence[tuple[bytes | None, bytes | None]]) -> None:
    """Let the second text of each pair have the cached vector of the first."""
    connection.cursor().executemany(
        """INSERT INTO gakju.embedding_cache SELECT %(new)s, model, embedding FROM gakju.embedding_cache
           WHERE text_hash = %(old)s ON CONFLICT DO NOTHING""",
        [{"old": old, "new": new} for old, new in hashes if old and new],
    )


def hashes_of(connection: Connection, document_id: int) -> list[bytes]:
    query = """SELECT DISTINCT c.text_hash FROM gakju.passages p, unnest(ARRAY[text_hash_ko, text_hash_en]) AS used
               JOIN gakju.embedding_cache c ON c.text_hash = used WHERE document_id = %s"""
    return [digest for (digest,) in connection.execute(query, (document_id,))]


def forget_unused(connection: Connection, hashes: list[bytes]) -> None:
    """Drop from the cache those of `hashes` that no passage has any more."""
    if hashes:
        connection.execute(
            """DELETE FROM gakju.embedding_cache WHERE text_hash IN (
                   SELECT unnest(%s::bytea[])
                   EXCEPT SELECT unnest(ARRAY[text_hash_ko, text_hash_en]) FROM gakju.passages)""",
            (hashes,),
        )


def _recorded(connection: Connection) -> EmbeddingModel | None:
    row = connection.execute("SELECT model, width FROM gakju.embedding_model").fetchone()
    return EmbeddingModel(*row) if row else None


def _adopt(connection: Connection, model: EmbeddingModel) -> None:
    """HNSW needs a column of fixed width, and is built faster over full columns than row by row.

    The columns are made anew, with their indexes. Changing their type would rewrite the table, which then looks empty
    to a search that began before.
    """
    for side in SIDES:
        column = f"embedding_{side}"
        connection.execute(f"ALTER TABLE gakju.passages DROP {column}, ADD {column} halfvec({model.width:d})")
    _attach(connection, model, "true")
    connection.execute(f"CREATE INDEX passages_lacking_vectors ON gakju.passages (document_id) WHERE {IS_GAP}")
    for side in SIDES if model.width <= WIDEST_INDEXED else ():
        connection.execute(
            f"CREATE INDEX passages_embedding_{side} ON gakju.passages USING hnsw (embedding_{side} halfvec_cosine_ops)"
        )
    connection.execute("DELETE FROM gakju.embedding_model")
    connection.execute("INSERT INTO gakju.embedding_model (model, width) VALUES (%s, %s)", (model.name, model.width))


def _attach(connection: Connection, model: EmbeddingModel, condition: str, *values: object) -> None:
    """Both sides in one statement, since every new version of a row is inserted into both indexes."""
    cached = "gakju.embedding_cache WHERE model = %s AND vector_dims(embedding) = %s AND text_hash"
    connection.execute(
        f"""UPDATE gakju.passages
            SET embedding_ko = coalesce(embedding_ko, (SELECT embedding FROM {cached} = text_hash_ko)),
                embedding_en = coalesce(embedding_en, (SELECT embedding FROM {cached} = text_hash_en))
            WHERE ({IS_GAP}) AND EXISTS (SELECT FROM {cached} IN (text_hash_ko, text_hash_en)) AND {condition}""",
        (*(model.name, model.width) * 3, *values),
    )
