"""A stored document's sections."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from psycopg import Connection
from psycopg.rows import dict_row
from psycopg.types.json import Jsonb

from tools.core.errors import NotFoundError
from tools.document.geometry import Box
from tools.document.model import Picture, Section
from tools.store.database.connection import transaction
from tools.store.line_boxes import pack_lines, unpack_lines

PLAIN_COLUMNS = ("kind", "level_1", "level_2", "level_3", "kwan", "jo", "page_start", "page_end", "text", "has_table")
COLUMNS = ", ".join(("path", "scope", "lines", "figures", *PLAIN_COLUMNS))


def write_sections(connection: Connection, document_id: int, sections: Sequence[Section]) -> None:
    with connection.cursor().copy(f"COPY gakju.sections (document_id, ordinal, {COLUMNS}) FROM STDIN") as copy:
        for ordinal, section in enumerate(sections):
            figures = Jsonb([asdict(figure) for figure in section.figures])
            packed = list(section.path), list(section.scope), pack_lines(section.lines), figures
            copy.write_row((document_id, ordinal, *packed, *(getattr(section, name) for name in PLAIN_COLUMNS)))


def load_sections(document_id: int) -> list[Section]:
    """In reading order, so a section's position is its ordinal."""
    return _select("document_id = %s ORDER BY ordinal", document_id)


def load_section(document_id: int, ordinal: int) -> Section:
    if found := _select("document_id = %s AND ordinal = %s", document_id, ordinal):
        return found[0]
    raise NotFoundError("The document has no such section. List its sections to see their numbers.")


def _select(condition: str, *values: int) -> list[Section]:
    with transaction() as connection:
        cursor = connection.cursor(row_factory=dict_row)
        rows = cursor.execute(f"SELECT {COLUMNS} FROM gakju.sections WHERE {condition}", values).fetchall()
    return [_section(row) for row in rows]


def _section(row: dict[str, Any]) -> Section:
    return Section(
        path=tuple(row["path"]),
        scope=tuple(row["scope"]),
        lines=unpack_lines(row["lines"]),
        figures=tuple(Picture(Box(**figure["box"]), figure["caption"]) for figure in row["figures"]),
        **{name: row[name] for name in PLAIN_COLUMNS},
    )
