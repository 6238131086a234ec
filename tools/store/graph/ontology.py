"""The ontology rules that a user has added to a collection."""

from collections.abc import Sequence

from psycopg import Connection

from tools.document.evidence import OntologyRule
from tools.store.database.connection import transaction
from tools.store.documents import checked_collection


def load_rules(collection: str) -> list[OntologyRule]:
    query = """SELECT subject_type, predicate, object_type, description FROM gakju.ontology_rules
               WHERE collection = %s ORDER BY predicate, subject_type, object_type"""
    with transaction() as connection:
        rows = connection.execute(query, [checked_collection(collection)]).fetchall()
    return [OntologyRule(subject_type=s, predicate=p, object_type=o, description=d) for s, p, o, d in rows]


def write_rules(connection: Connection, collection: str, rules: Sequence[OntologyRule], *, replace: bool) -> None:
    if replace:
        connection.execute("DELETE FROM gakju.ontology_rules WHERE collection = %s", [collection])
    connection.cursor().executemany(
        """INSERT INTO gakju.ontology_rules VALUES (%s, %s, %s, %s, %s)
           ON CONFLICT (collection, subject_type, predicate, object_type)
           DO UPDATE SET description = excluded.description""",
        [(collection, rule.subject_type, rule.predicate, rule.object_type, rule.description) for rule in rules],
    )
