"""A collection as a question sees it: products, each with its editions and its names."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from tools.document.model import Category
from tools.domain.insurers import find_insurers, insurers_called
from tools.domain.product_kinds import COMPANY, kinds_in, own_words
from tools.domain.products import edition_codes
from tools.text.dates import find_dates
from tools.text.names import letters

_FIRST_WORD = re.compile(r"[A-Za-z]{3,}\b")


@dataclass(frozen=True, slots=True)
class Edition:
    """`id` is its stored document's."""

    source: str
    id: int = 0
    effective_date: datetime.date | None = None
    page_count: int = 0
    label: str = ""


@dataclass(frozen=True, eq=False)
class Product:
    """What a name in a question can stand for. Any document is one, and so is each source that records name.

    `editions` has the undated ones first, and then the oldest. `file` is the document that holds a records' source.
    """

    label: str
    editions: tuple[Edition, ...]
    titles: tuple[str, ...] = ()
    issuer: str = ""
    aliases: tuple[str, ...] = ()
    has_contracts: bool = False
    file: str | None = None

    @property
    def source(self) -> str:
        """Of its newest edition."""
        return self.editions[-1].source

    @cached_property
    def company_names(self) -> tuple[str, ...]:
        """Its issuer, or failing that the companies in its titles and file names."""
        if self.issuer:
            return (self.issuer,)
        listed = [
            name[each.start : each.end] for name in self._names for each in find_insurers(name) if not each.is_everyday
        ]
        return tuple(listed or (found[0] for name in self._names if (found := COMPANY.match(name))))

    @cached_property
    def companies(self) -> frozenset[str]:
        return frozenset(company for name in self.company_names for company in companies_called(name))

    @cached_property
    def is_policy(self) -> bool:
        return self.has_contracts or any(insurer.line for insurer in insurers_called(self.issuer))

    @property
    def is_terms(self) -> bool:
        """Whether it speaks for one company's product, and not for the world at large as a report or a law does."""
        return self.is_policy or bool(self.issuer)

    @cached_property
    def kinds(self) -> frozenset[str]:
        return next(filter(None, map(kinds_in, self._bare_names)), frozenset())

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of its titles that tell it from its company's other products."""
        return frozenset(word for title in self._bare_names[: len(self.titles)] for word in own_words(title))

    @cached_property
    def brand(self) -> str:
        """The first word of an English title, by which people call it: Brisa."""
        first = _FIRST_WORD.match(self.titles[0]) if self.titles and not self.file else None
        return first[0].lower() if first and own_words(first[0]) else ""

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return *self.titles, *(PurePosixPath(edition.source).stem for edition in self.editions)

    @cached_property
    def _bare_names(self) -> list[str]:
        """Without companies and dates. The 화재 of 삼성화재 makes no product a fire policy."""
        names = []
        for name in self._names:
            spans = [(each.start, each.end) for each in find_insurers(name)]
            spans += [(date.start, date.end) for date in find_dates(name)]
            for start, end in [*spans, *(code.span() for _, code in edition_codes(name))]:
                name = name[:start] + " " * (end - start) + name[end:]
            for company in self.company_names:
                name = name.replace(company, " ")
            names.append(name)
        return names


def companies_called(name: str) -> frozenset[str]:
    """The keys of the companies that a name may stand for: their names in the table of insurers, or its letters."""
    return frozenset(insurer.name for insurer in insurers_called(name)) or frozenset([letters(name)])


@dataclass(frozen=True, eq=False)
class Shelf:
    """`version` changes whenever a document does. The lookups are built once, so no question scans the products."""

    products: Sequence[Product] = ()
    records: Sequence[Product] = field(default=(), repr=False)
    categories: tuple[Category, ...] = ()
    entity_types: tuple[str, ...] = ()
    version: str = ""

    def edition(self, source: str) -> Edition:
        return next(each for each in self.by_source[source].editions if each.source == source)

    @cached_property
    def by_source(self) -> dict[str, Product]:
        return {edition.source: each for each in (*self.records, *self.products) for edition in each.editions}

    @cached_property
    def by_company(self) -> dict[str, list[Product]]:
        return _grouped((company, each) for each in self._all for company in each.companies)

    @cached_property
    def by_kind(self) -> dict[str, list[Product]]:
        return _grouped((kind, each) for each in self.products if each.is_terms for kind in each.kinds)

    @cached_property
    def by_word(self) -> dict[str, list[Product]]:
        words = ((each, each.words if each.is_terms else {each.brand}) for each in self.products)
        return _grouped((word, each) for each, own in words for word in own)

    @cached_property
    def by_alias(self) -> dict[str, list[Product]]:
        return _grouped((letters(alias), each) for each in self.products for alias in each.aliases)

    @cached_property
    def by_file_name(self) -> dict[str, list[str]]:
        """Sources. A file called 상해.pdf is named only with its ending."""
        names = defaultdict(list)
        for source in self.by_source:
            path = PurePosixPath(source.lower())
            for name in {path.name, path.stem}:
                if not (name.isalpha() or name.isdecimal()):
                    names[name].append(source)
        return dict(names)

    @cached_property
    def unlisted_companies(self) -> dict[str, str]:
        """The key of each stored company that the table of insurers lacks, by its name and by its brand: 구름."""
        names = {name for each in self._all for name in each.company_names if not insurers_called(name)}
        brands = {letters(found["brand"] or ""): letters(name) for name in names if (found := COMPANY.match(name))}
        return {key: company for key, company in (brands | {letters(n): letters(n) for n in names}).items() if key}

    @cached_property
    def document_count(self) -> int:
        return sum(len(each.editions) for each in self.products)

    @cached_property
    def has_policies(self) -> bool:
        return any(each.is_policy for each in self.products)

    @property
    def _all(self) -> list[Product]:
        return [*self.products, *self.records]


def _grouped(pairs: Iterable[tuple[str, Product]]) -> dict[str, list[Product]]:
    groups = defaultdict(list)
    for key, product in pairs:
        if key:
            groups[key].append(product)
    return dict(groups)
