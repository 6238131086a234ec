"""Records in JSON or JSON Lines."""

from tools.document.model import SourceFile
from tools.readers.records.wrappers import records_in, unwrap_records
from tools.text.json_values import json_values
from tools.text.plain_text import decode_text


def load_json(file: SourceFile) -> dict[str, object]:
    """Each record, under the words that tell a user where it stands."""
    values = list(json_values(decode_text(file.content, file.name), file.name))
    if len(values) == 1:
        return unwrap_records(values[0][1])
    return records_in({f"record {number} (line {line})": value for number, (line, value) in enumerate(values, 1)})
