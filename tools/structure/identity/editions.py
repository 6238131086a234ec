"""Whether two documents are editions of one product: by their issuer, their name and the text that they share."""

import heapq
import re
import zlib
from dataclasses import dataclass

from tools.document.model import Document
from tools.domain.products import same_company
from tools.text.names import letters

SKETCH_SIZE = 256
SHORTEST_PHRASE = 8  # letters

# The least share of text. Standard terms give different insurers' policies of one name up to three quarters in common.
SHARED_BY_ONE_ISSUER = 0.35
SHARED_BY_POLICIES = 0.82  # where an issuer is unknown
SHARED_BY_OTHERS = 0.6

_PHRASE_END = re.compile(r"[\n|,]|(?<=[다음함a-z])\.")
_NAMES_INSURANCE = re.compile("보험|특약|특별|insurance")


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """`product_key` is what its name keeps from one edition to the next, and `sketch` a sample of its phrases."""

    issuer: str
    product_key: str
    sketch: tuple[int, ...]


def sketch_of(document: Document) -> tuple[int, ...]:
    """The smallest hashes of its phrases. Printed statutes are left out, since all policies print the same."""
    texts = [section.text for section in document.sections if section.kind != "statute"]
    texts = texts or [passage.page_content for passage in document.passages]
    phrases = {letters(phrase) for text in texts for phrase in _PHRASE_END.split(text)}
    hashes = {zlib.crc32(phrase.encode()) >> 1 for phrase in phrases if len(phrase) >= SHORTEST_PHRASE}
    return tuple(heapq.nsmallest(SKETCH_SIZE, hashes))


def shared_text(one: Fingerprint, other: Fingerprint) -> float:
    """An estimate of the share of their phrases that both have, from 0 to 1."""
    sample = set(heapq.nsmallest(SKETCH_SIZE, {*one.sketch, *other.sketch}))
    own, others = sample.intersection(one.sketch), sample.intersection(other.sketch)
    return 2 * len(own & others) / (len(own) + len(others)) if sample else 0


def issuers_differ(one: str, other: str) -> bool:
    return bool(one and other) and not same_company(one, other)


def are_editions(one: Fingerprint, other: Fingerprint) -> bool:
    """The name must agree, since an insurer's similar products share as much text as editions do."""
    if not one.product_key or one.product_key != other.product_key or issuers_differ(one.issuer, other.issuer):
        return False
    if one.issuer and other.issuer:
        return shared_text(one, other) >= SHARED_BY_ONE_ISSUER
    least = SHARED_BY_POLICIES if _NAMES_INSURANCE.search(one.product_key) else SHARED_BY_OTHERS
    return shared_text(one, other) >= least
