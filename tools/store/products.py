"""Which stored documents are editions of one product, and so share a `product_id`."""

import itertools
from dataclasses import dataclass

from psycopg import Connection

from tools.store.database.connection import transaction
from tools.store.documents import StoredDocument, select_documents
from tools.structure.identity.editions import Fingerprint, are_editions, issuers_differ, shared_text
from tools.text.names import letters

LONGEST_MADE_ID = 80


@dataclass(frozen=True, slots=True)
class _Product:
    """One that a user has put a document into `is_settled`, and is never merged with another."""

    id: str
    issuers: list[str]
    is_settled: bool

    def admits(self, issuers: list[str]) -> bool:
        return not any(issuers_differ(own, other) for own in self.issuers for other in issuers)


def editions_of(document: StoredDocument) -> list[StoredDocument]:
    """The documents of its product, itself among them: the undated ones, and then the oldest first."""
    with transaction() as connection:
        condition = "collection = %s AND product_id = %s"
        editions = select_documents(connection, condition, document.collection, document.product_id)
    return sorted(editions, key=lambda edition: str(edition.effective_date or ""))


def load_fingerprint(connection: Connection, document_id: int) -> Fingerprint:
    query = "SELECT issuer, product_key, sketch FROM gakju.documents WHERE id = %s"
    [(issuer, key, sketch)] = connection.execute(query, (document_id,))
    return Fingerprint(issuer, key, tuple(sketch))


def assign_product(connection: Connection, document: StoredDocument, *, stays_in: str | None) -> None:
    """Put the document with its other editions, or else into a product of its own.

    It `stays_in` a product unless another issuer's documents are there. Products that it is an edition of become one,
    so the order in which files come does not matter.
    """
    own = load_fingerprint(connection, document.id)
    kept = [_product(connection, document, stays_in)] if stays_in else []
    others = [_product(connection, document, id) for id in _products_like(connection, document, own) if id != stays_in]
    fitting = [product for product in (*kept, *others) if product.admits([own.issuer])]
    chosen, *rest = fitting or [_Product(_new_id(connection, document, own), [], is_settled=False)]
    merged: list[str] = []
    issuers = chosen.issuers
    for product in rest:
        if not (chosen.is_settled or product.is_settled) and product.admits(issuers):
            merged, issuers = [*merged, product.id], [*issuers, *product.issuers]
    connection.execute(
        """UPDATE gakju.documents SET product_id = %s, updated_at = clock_timestamp()
           WHERE collection = %s AND (id = %s OR product_id = ANY(%s))""",
        (chosen.id, document.collection, document.id, merged),
    )


def _products_like(connection: Connection, document: StoredDocument, own: Fingerprint) -> list[str]:
    """The ids of the products that hold an edition of it, the most alike first."""
    rows = connection.execute(
        """SELECT product_id, issuer, sketch FROM gakju.documents
           WHERE collection = %s AND product_key = %s AND id <> %s AND sketch && %s::integer[]""",
        (document.collection, own.product_key, document.id, list(own.sketch)),
    )
    others = [(product_id, Fingerprint(issuer, own.product_key, tuple(sketch))) for product_id, issuer, sketch in rows]
    ranked = sorted((-shared_text(own, other), product_id) for product_id, other in others if are_editions(own, other))
    return list(dict.fromkeys(product_id for _, product_id in ranked))


def _product(connection: Connection, document: StoredDocument, product_id: str) -> _Product:
    """As it is without this document."""
    [(issuers, is_settled)] = connection.execute(
        """SELECT coalesce(array_agg(DISTINCT issuer), '{}'), coalesce(bool_or(edits ? 'product_id'), false)
           FROM gakju.documents WHERE collection = %s AND product_id = %s AND id <> %s""",
        (document.collection, product_id, document.id),
    )
    return _Product(product_id, issuers, is_settled)


def _new_id(connection: Connection, document: StoredDocument, own: Fingerprint) -> str:
    name = f"{letters(own.issuer)}-{own.product_key}" if own.issuer and own.product_key else document.doc_id
    name = name[:LONGEST_MADE_ID]
    query = "SELECT product_id FROM gakju.documents WHERE collection = %s AND id <> %s AND starts_with(product_id, %s)"
    taken = {product_id for (product_id,) in connection.execute(query, (document.collection, document.id, name))}
    return next(id for id in itertools.chain([name], (f"{name}-{n}" for n in itertools.count(2))) if id not in taken)
