"""A stored document's sections."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from psycopg import Connection
from psycopg.rows import dict_row
from psycopg.types.json import Jsonb

from tools.core.errors import NotFoundError
from tools.document.geometry import Box
from tools.document.line_boxes import pack_lines, unpack_lines
from tools.document.model import Picture, Section
from tools.document.tables import Cell, Table
from tools.store.database.connection import transaction
from tools.text.numbering.grammar import Number

PLAIN_COLUMNS = (
    "kind", "level_1", "level_2", "level_3", "kwan", "jo", "page_start", "page_end", "has_table",
    "parent", "contract", "name", "label", "role",
)  # fmt: skip
OUTLINE_COLUMNS = ", ".join(("path", "scope", "number", "keys", "passage_start", "passage_end", *PLAIN_COLUMNS))
COLUMNS = f"text, lines, figures, tables, {OUTLINE_COLUMNS}"


def write_sections(connection: Connection, document_id: int, sections: Sequence[Section]) -> None:
    with connection.cursor().copy(f"COPY gakju.sections (document_id, ordinal, {COLUMNS}) FROM STDIN") as copy:
        for ordinal, section in enumerate(sections):
            pictures, tables = [*map(asdict, section.pictures)], [*map(_packed_table, section.tables)]
            row = (
                *(document_id, ordinal, section.text, pack_lines(section.lines), Jsonb(pictures), Jsonb(tables)),
                *(list(section.path), list(section.scope), section.number and list(section.number), list(section.keys)),
                *(section.passages.start, section.passages.stop),
                *(getattr(section, name) for name in PLAIN_COLUMNS),
            )
            copy.write_row(row)


def load_sections(document_id: int) -> list[Section]:
    """In reading order, so a section's position is its ordinal."""
    with transaction() as connection:
        return _select(connection, COLUMNS, "document_id = %s ORDER BY ordinal", document_id)


def load_section(document_id: int, ordinal: int) -> Section:
    with transaction() as connection:
        if found := _select(connection, COLUMNS, "document_id = %s AND ordinal = %s", document_id, ordinal):
            return found[0]
    raise NotFoundError(f"The document has no section {ordinal + 1}. List its sections to see their numbers.")


def read_outline(connection: Connection, document_id: int) -> list[Section]:
    """The same as `load_sections`, without their text, boxes, pictures and tables."""
    return _select(connection, OUTLINE_COLUMNS, "document_id = %s ORDER BY ordinal", document_id)


def _select(connection: Connection, columns: str, condition: str, *values: int) -> list[Section]:
    cursor = connection.cursor(row_factory=dict_row)
    return [_section(row) for row in cursor.execute(f"SELECT {columns} FROM gakju.sections WHERE {condition}", values)]


def _section(row: dict[str, Any]) -> Section:
    return Section(
        path=tuple(row["path"]),
        scope=tuple(row["scope"]),
        number=row["number"] and Number(*row["number"]),
        keys=tuple(row["keys"]),
        passages=range(row["passage_start"], row["passage_end"]),
        text=row.get("text", ""),
        lines=unpack_lines(row.get("lines", b"")),
        pictures=tuple(Picture(Box(**each["box"]), each["caption"]) for each in row.get("figures", ())),
        tables=tuple(map(_table, row.get("tables", ()))),
        **{name: row[name] for name in PLAIN_COLUMNS},
    )


def _packed_table(table: Table) -> list[object]:
    rows = [[[cell.text, cell.row_span, cell.column_span] for cell in row] for row in table.rows]
    return [rows, table.header_rows, table.start, table.end]


def _table(packed: list[Any]) -> Table:
    rows, *rest = packed
    return Table(tuple(tuple(Cell(text, (), *spans) for text, *spans in row) for row in rows), *rest)
