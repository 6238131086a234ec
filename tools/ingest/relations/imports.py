"""Add a user's own ontology rules and relations to a collection."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.core.errors import InputError
from tools.core.validation import meant_by
from tools.document.edges import Edge
from tools.document.evidence import OntologyRule
from tools.ingest.relations.ontology import Ontology, identifier
from tools.ingest.relations.rows import EXPECTED, RELATION_FIELDS, RULE_FIELDS, ImportedRow, read_rows
from tools.store.database.connection import writing
from tools.store.documents import checked_collection
from tools.store.graph.edges import write_imported
from tools.store.graph.ontology import load_rules, write_rules
from tools.text.names import name_key

LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class Imported:
    rules: tuple[OntologyRule, ...]
    relations: tuple[Edge, ...]
    warnings: tuple[str, ...]


def import_files(paths: Sequence[Path], *, collection: str, replace: bool = False) -> Imported:
    """All of the files or none. With `replace`, what was imported into this collection before is dropped."""
    checked_collection(collection)
    rows = [row for path in paths for row in read_rows(path)]
    read = (_rule(row) for row in rows if not _is_relation(row))
    rules = list({(rule.subject_type, rule.predicate, rule.object_type): rule for rule in read}.values())
    ontology = Ontology(rules if replace else [*rules, *load_rules(collection)])
    stated = (_relation(row, ontology) for row in rows if _is_relation(row))
    relations = list({(name_key(e.source), e.predicate, name_key(e.target)): e for e in stated}.values())
    with writing() as connection:
        write_rules(connection, collection, rules, replace=replace)
        write_imported(connection, collection, relations, replace=replace)
    # A misspelt "confidence" would otherwise make every relation certain, unseen.
    unused = ", ".join(dict.fromkeys(name for row in rows for name in row.unused))
    warning = f"These fields are not used: {unused}. docs/knowledge-graph.md lists those that are."
    return Imported(tuple(rules), tuple(relations), (warning,) if unused else ())


def _is_relation(row: ImportedRow) -> bool:
    return "source" in row.fields or "target" in row.fields


def _required(row: ImportedRow, names: Sequence[str]) -> list[str]:
    for name in names:
        if not name_key(row.fields.get(name, "")):
            raise InputError(f"{row.place} has no {name}. Give each the fields {EXPECTED}.")
        if len(row.fields[name]) > LONGEST_NAME:
            raise InputError(f"{row.place}: {name} is over {LONGEST_NAME} characters. Give a name, not a text.")
    return [row.fields[name] for name in names]


def _rule(row: ImportedRow) -> OntologyRule:
    subject_type, predicate, object_type = map(identifier, _required(row, RULE_FIELDS))
    description = row.fields.get("description", "")
    return OntologyRule(
        subject_type=subject_type, predicate=predicate, object_type=object_type, description=description
    )


def _relation(row: ImportedRow, ontology: Ontology) -> Edge:
    source, predicate, target = _required(row, RELATION_FIELDS)
    predicate = identifier(predicate)
    if not ontology.explaining(predicate):
        near = meant_by(predicate, {rule.predicate for rule in ontology.rules})
        remedy = f"Use {near}, or import a rule for it" if near else "Import a rule for it, before or with this file"
        raise InputError(f"{row.place}: the ontology has no predicate {predicate}. {remedy}.")
    subject_type, object_type = (identifier(row.fields.get(name, "")) for name in ("subject_type", "object_type"))
    if not ontology.allows(subject_type, predicate, object_type):
        pattern = f"{subject_type or 'any'} --[{predicate}]--> {object_type or 'any'}"
        raise InputError(f"{row.place}: no rule allows {pattern}. Correct the types, or import such a rule.")
    evidence = row.fields.get("evidence", "")
    return Edge(None, source, predicate, target, evidence, confidence=_confidence(row), origin="import")


def _confidence(row: ImportedRow) -> float:
    given = unicodedata.normalize("NFKC", row.fields.get("confidence", "1"))
    try:
        confidence = float(given.removesuffix("%").replace(",", ".")) / (100 if given.endswith("%") else 1)
    except ValueError:
        confidence = math.nan
    if not 0 <= confidence <= 1:
        raise InputError(f"{row.place}: confidence is {given[:20]}. Give a number from 0 to 1, or a percentage with %.")
    return round(confidence, 4)
