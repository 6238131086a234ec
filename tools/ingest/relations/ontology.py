"""Which kinds of thing each predicate may join: the shipped insurance rules, and a collection's own."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files

from tools.document.evidence import OntologyRule
from tools.store.graph.ontology import load_rules


def identifier(name: str) -> str:
    """Types and predicates are compared in this spelling: "Synergizes With" is synergizes_with."""
    return re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name)).strip("_").casefold()


@cache
def shipped_rules() -> tuple[OntologyRule, ...]:
    text = files("tools.domain").joinpath("insurance_ontology.csv").read_text(encoding="utf-8")
    return tuple(OntologyRule(**row) for row in csv.DictReader(text.splitlines()))


@dataclass(frozen=True)
class Ontology:
    own: Sequence[OntologyRule] = ()
    shipped: Sequence[OntologyRule] = field(default_factory=shipped_rules)

    @classmethod
    def of(cls, collection: str) -> "Ontology":
        return cls(load_rules(collection))

    @cached_property
    def rules(self) -> list[OntologyRule]:
        return [*self.own, *self.shipped]

    def allows(self, subject_type: str, predicate: str, object_type: str) -> bool:
        """An empty type stands for any."""
        return any(
            rule.predicate == predicate
            and subject_type in ("", rule.subject_type)
            and object_type in ("", rule.object_type)
            for rule in self.rules
        )

    def explaining(self, predicate: str) -> list[OntologyRule]:
        """Where a user has given a predicate a meaning, the shipped one is not shown."""
        own = [rule for rule in self.own if rule.predicate == predicate]
        return own or [rule for rule in self.shipped if rule.predicate == predicate]
