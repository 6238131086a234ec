"""A stored document's contracts, and the references between its sections."""

from collections.abc import Sequence
from dataclasses import astuple

from psycopg import Connection

from tools.document.edges import Predicate
from tools.document.model import Contract, Reference
from tools.store.database.connection import transaction
from tools.store.documents import checked_collection

CONTRACT_COLUMNS = (
    "name, kind, section_start, section_end, passage_start, passage_end, parent, is_part, inherits, carves_out"
)
REFERENCE_COLUMNS = "section, span_start, span_end, predicate, target, target_start, label, confidence, miss, to_table"


def write_contracts(connection: Connection, document_id: int, contracts: Sequence[Contract]) -> None:
    query = f"COPY gakju.contracts (document_id, ordinal, {CONTRACT_COLUMNS}) FROM STDIN"
    with connection.cursor().copy(query) as copy:
        for ordinal, each in enumerate(contracts):
            extent = each.sections.start, each.sections.stop, each.passages.start, each.passages.stop
            ties = each.parent, each.is_part, list(each.inherits), list(each.carves_out)
            copy.write_row((document_id, ordinal, each.name, each.kind, *extent, *ties))


def read_contracts(connection: Connection, document_id: int) -> list[Contract]:
    """In reading order, so a contract's position is its ordinal."""
    query = f"SELECT {CONTRACT_COLUMNS} FROM gakju.contracts WHERE document_id = %s ORDER BY ordinal"
    return [
        Contract(name, kind, range(*extent[:2]), range(*extent[2:]), parent, is_part, tuple(inherits), tuple(carved))
        for name, kind, *extent, parent, is_part, inherits, carved in connection.execute(query, [document_id])
    ]


def load_contracts(document_id: int) -> list[Contract]:
    with transaction() as connection:
        return read_contracts(connection, document_id)


def documents_with_terms(collection: str) -> set[int]:
    """The ids of the documents that have main terms or a rider."""
    query = """SELECT id FROM gakju.documents d WHERE collection = %s AND EXISTS (
                   SELECT FROM gakju.contracts WHERE document_id = d.id AND kind IN ('main', 'rider', 'add_on'))"""
    with transaction() as connection:
        return {document_id for (document_id,) in connection.execute(query, [checked_collection(collection)])}


def write_references(connection: Connection, document_id: int, references: Sequence[Reference]) -> None:
    query = f"COPY gakju.cross_references (document_id, ordinal, {REFERENCE_COLUMNS}) FROM STDIN"
    with connection.cursor().copy(query) as copy:
        for ordinal, reference in enumerate(references):
            section, start, end, predicate, *rest = astuple(reference)
            copy.write_row((document_id, ordinal, section, start, end, str(predicate), *rest))


def read_references(connection: Connection, document_id: int, section: int | None = None) -> list[Reference]:
    """In reading order: those of one section, or else all."""
    query = f"""SELECT {REFERENCE_COLUMNS} FROM gakju.cross_references
                WHERE document_id = %s AND section = coalesce(%s, section) ORDER BY ordinal"""
    return [
        Reference(index, start, end, Predicate(predicate), *rest)
        for index, start, end, predicate, *rest in connection.execute(query, [document_id, section])
    ]


def load_references(document_id: int, section: int) -> list[Reference]:
    with transaction() as connection:
        return read_references(connection, document_id, section)
