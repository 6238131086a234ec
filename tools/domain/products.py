"""Names of products: how one is shown with its issuer, and which part of it names only an edition."""

import datetime
import re
from collections.abc import Iterator

from tools.domain.insurers import find_insurers, insurers_called
from tools.text.dates import find_dates, full_year
from tools.text.names import letters

FIRST_CODED_YEAR = 2013  # before it, 2012 may as well be a year as December 2020

# Insurers write the month in which an edition went on sale into its name: (25.01), (2501), Hi2504.
_EDITION_CODE = re.compile(r"(?<![\d.])(?<!\d-)(?P<year>[1-3]\d)\.?(?P<month>0[1-9]|1[0-2])(?![\d가-힣]|[.-]\d)")
_EDITION_WORDS = re.compile(
    r"(?<!\d)(?:19|20)\d\d(?!\d)\s?(?:년도?)?판?|(?<![a-z])(?:v|ver|version|rev)\.?\s?\d+(?:\.\d+)*|제?\s?\d{1,8}\s?(?:차|판)"
    r"|개정판?|시행|최종|(?<![a-z])(?:edition|revised|final|old|new)(?![a-z])",
    re.IGNORECASE,
)
_NO_PART_OF_A_NAME = re.compile(r"\(무\)|무배당|(?:(?<![가-힣])보험|보통)?\s?약\s?관")


def product_label(issuer: str, title: str) -> str:
    """The issuer with the product, saying the issuer once: 캐롯손해보험 해외여행보험 for 캐롯 해외여행보험."""
    if letters(issuer) in letters(title):
        return title
    own = [mention for mention in find_insurers(title) if set(mention.insurers) & set(insurers_called(issuer))]
    if own and not own[0].start and title[own[0].end :].startswith(" "):
        return issuer + title[own[0].end :]
    return title if any(not mention.is_short for mention in own) else f"{issuer} {title}"


def edition_codes(name: str) -> Iterator[tuple[datetime.date, re.Match[str]]]:
    """The months that the name's codes stand for."""
    for code in _EDITION_CODE.finditer(name):
        if FIRST_CODED_YEAR <= (year := full_year(code["year"])) <= datetime.date.today().year + 1:
            yield datetime.date(year, int(code["month"]), 1), code


def product_key(title: str, issuer: str) -> str:
    """The letters that a product's name keeps from one edition to the next."""
    spans = [(date.start, date.end) for date in find_dates(title)]
    spans += [code.span() for _, code in edition_codes(title)]
    spans += [match.span() for words in (_EDITION_WORDS, _NO_PART_OF_A_NAME) for match in words.finditer(title)]
    spans += [(mention.start, mention.end) for mention in find_insurers(title)]
    dropped = {place for start, end in spans for place in range(start, end)}
    kept = "".join(character for place, character in enumerate(title) if place not in dropped)
    return letters(kept).removeprefix(letters(issuer))


def same_company(issuer: str, other: str) -> bool:
    """Whether two issuers are one, under any of its names."""
    return letters(issuer) == letters(other) or bool(set(insurers_called(issuer)) & set(insurers_called(other)))
